//! `constmaze solve`: runs now what the compiler would run.

use crate::print::Printer;
use crate::status::{Failure, Outcome, Status, note, warn};
use crate::{args, flags};
use clap::ArgMatches;
use constmaze::__front::level::Level;
use constmaze::__front::{Judged, Spec};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let mut printer = Printer::new(matches);
    load(args::path(matches, "FILE"), matches)?.with_spec(|spec| {
        let judged = judge(spec, printer.is_json())?;
        printer.extra.extend(
            judged
                .unique
                .map(|unique| ("unique".to_owned(), unique.into())),
        );
        printer.extra.extend(
            judged
                .routes
                .map(|routes| ("routes".to_owned(), routes.into())),
        );
        printer.extra.extend(
            judged
                .losing()
                .map(|losing| ("losing".to_owned(), losing.to_string().into())),
        );
        // JSON states what was found even where a rule is broken. Other forms would pass for an accepted route.
        if !printer.is_json() {
            broken(&judged)?;
        }
        let printed = printer.print(&spec.grid, &spec.ends, judged.route(), out);
        broken(&judged).and(printed)
    })
}

/// Reads a maze from a file, or from standard input for `-`.
pub fn load(path: &Path, matches: &ArgMatches) -> Result<Level, Failure> {
    let mut loader = flags::loader(matches)?;
    let level = if path == Path::new("-") {
        loader.stream("<stdin>", stdin("a maze"))
    } else {
        loader.file(path)
    };
    warn(&loader.warnings(None));
    Ok(level.inspect(|level| warn(&level.account.warnings))?)
}

pub fn stdin(what: &str) -> io::Stdin {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) {
            "Ctrl+Z and Enter"
        } else {
            "Ctrl+D"
        };
        note(&format!(
            "Type or paste {what}, then press {keys} on a new line. Or give a file's name."
        ));
    }
    io::stdin()
}

/// Checks every rule, as the compiler would. It fails only if a search cannot finish.
pub fn judge(spec: &Spec<'_>, want_unique: bool) -> Result<Judged, Failure> {
    finished(Judged::new(spec, want_unique).map_err(|problem| problem.about(spec.source.file))?)
}

pub fn finished(judged: Judged) -> Result<Judged, Failure> {
    match judged.message {
        Some(message) if judged.stopped => Err(Failure::Message(Status::Unusable, message)),
        _ => Ok(judged),
    }
}

/// Fails with the first rule that is broken.
pub fn broken(judged: &Judged) -> Result<(), Failure> {
    judged.message.clone().map_or(Ok(()), |message| {
        Err(Failure::Message(Status::Broken, message))
    })
}
