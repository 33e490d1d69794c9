//! `constmaze solve`: runs now what the compiler would run.

use crate::print::Printer;
use crate::status::{Failure, Outcome, Status};
use crate::{args, mazes};
use clap::ArgMatches;
use constmaze::__cli_support::level::Level;
use constmaze::__cli_support::problem::Problem;
use constmaze::__cli_support::{Checked, Spec};
use std::io::Write;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let path = args::path(matches, "FILE");
    let stem = mazes::locate(path)
        .0
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    mazes::each(mazes::load(path, matches)?, |part, level| {
        refuse_puzzle(level)?;
        let mut printer = Printer::new(matches);
        printer.is_one_of_several = part.is_some();
        let name = part.map(|part| {
            if stem == "-" {
                part.to_owned()
            } else {
                format!("{stem}/{part}")
            }
        });
        printer
            .extra
            .extend(name.map(|name| ("name".to_owned(), name.into())));
        level.with_spec(|spec| solve(spec, printer, out))
    })
}

fn solve(spec: &Spec<'_>, mut printer: Printer<'_>, out: &mut impl Write) -> Outcome {
    let checked = judge(spec, printer.is_json())?;
    printer.extra.extend(
        checked
            .unique
            .map(|unique| ("unique".to_owned(), unique.into())),
    );
    printer.extra.extend(
        checked
            .routes
            .map(|routes| ("routes".to_owned(), routes.into())),
    );
    printer.extra.extend(
        checked
            .losing()
            .map(|losing| ("losing".to_owned(), losing.to_string().into())),
    );
    // JSON states what was found even where a rule is broken. Other forms would pass for an accepted route.
    if checked.route().is_none() {
        printer.keep_place(out)?;
    }
    let printed = if printer.is_json() || checked.message.is_none() {
        printer.print(&spec.grid, &spec.ends, checked.route(), out)
    } else {
        Ok(Status::Broken)
    };
    if checked.message.is_some() {
        let _ = out.flush();
    }
    broken(&checked).and(printed)
}

/// A walking route would be an answer about another game.
pub fn refuse_puzzle(level: &Level) -> Result<(), Failure> {
    let Some(puzzle) = &level.puzzle else {
        return Ok(());
    };
    let cause = format!(
        "this is a puzzle, and the command cannot run its rules in `{}`",
        puzzle.rules
    );
    let help = if puzzle.is_embedded {
        "`cargo build` proves it, and its module has the solution as `MOVES`"
    } else {
        "`cargo test` proves it, and its module has `solve`"
    };
    Err(level.report(&Problem::new(cause, help)).into())
}

/// Checks every rule, as the compiler would. It fails only if a search cannot finish.
pub fn judge(spec: &Spec<'_>, want_unique: bool) -> Result<Checked, Failure> {
    finished(Checked::new(spec, want_unique).map_err(|problem| problem.about(spec.source.file))?)
}

pub fn finished(checked: Checked) -> Result<Checked, Failure> {
    match checked.message {
        Some(message) if checked.stopped => Err(Failure::Verdict(Status::Unusable, message)),
        _ => Ok(checked),
    }
}

/// Fails with the first rule that is broken.
pub fn broken(checked: &Checked) -> Result<(), Failure> {
    checked.message.clone().map_or(Ok(()), |message| {
        Err(Failure::Verdict(Status::Broken, message))
    })
}
