//! `constmaze solve`: runs now what the compiler would run.

use crate::print::Printer;
use crate::status::{Failure, Outcome, Status, note, warn};
use crate::{args, flags};
use clap::ArgMatches;
use constmaze::__private::level::Level;
use constmaze::__private::purpose::{has_room, no_memory};
use constmaze::__private::{Answer, Fault, Spec, Verdict, explain, judge, stranded};
use constmaze::Grid;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let mut printer = Printer::new(matches);
    load(args::path(matches, "FILE"), matches)?.with_spec(|spec| {
        with_verdict(spec, printer.is_json(), |answer, failure| {
            if let Some(answer) = answer {
                printer.extra.extend(
                    answer
                        .unique
                        .map(|unique| ("unique".to_owned(), unique.into())),
                );
                printer.extra.extend(
                    answer
                        .routes
                        .map(|routes| ("routes".to_owned(), routes.into())),
                );
            }
            // JSON states what was found even where a rule is broken. Other forms would pass for an accepted route.
            let printed = match failure {
                Some(Failure::Message(status, _))
                    if status == Status::Unusable || !printer.is_json() =>
                {
                    Ok(status)
                }
                _ => printer.print(
                    &spec.grid,
                    spec.ends.start,
                    answer.map(|answer| answer.route),
                    out,
                ),
            };
            failure.map_or(printed, Err)
        })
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
        note(&format!(
            "Type or paste {what}, then press {} on a new line. Or give a file's name.",
            if cfg!(windows) {
                "Ctrl+Z and Enter"
            } else {
                "Ctrl+D"
            }
        ));
    }
    io::stdin()
}

/// The system hands out zeroed pages as they are touched, so this costs only what a search uses.
pub fn buffer(grid: &Grid<'_>, name: &str) -> Result<Vec<u32>, Failure> {
    if has_room(size_of::<u32>() as u64 * grid.buffer_len() as u64) {
        Ok(vec![0; grid.buffer_len()])
    } else {
        Err(no_memory("search it").about(name).into())
    }
}

/// Checks every rule in the compiler's order, and hands over the answer and the first rule that is broken.
pub fn with_verdict<T>(
    spec: &Spec<'_>,
    want_unique: bool,
    use_it: impl FnOnce(Option<Answer<'_>>, Option<Failure>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let buffer = || buffer(&spec.grid, spec.source.file);
    let mut searched = buffer()?;
    let Verdict { answer, fault } = judge(spec, want_unique, &mut searched);
    let text = match fault {
        Some(fault) => Some(explain(
            spec,
            fault,
            answer.map(|answer| answer.route),
            &mut buffer()?,
        )),
        None if answer.is_some() && (spec.rules.items || spec.rules.connected) => {
            stranded(spec, &mut buffer()?)
        }
        None => None,
    };
    let status = if matches!(fault, Some(Fault::Stopped(_))) {
        Status::Unusable
    } else {
        Status::Broken
    };
    use_it(
        answer,
        text.map(|text| Failure::Message(status, text.as_str().to_owned())),
    )
}
