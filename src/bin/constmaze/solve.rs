//! `constmaze solve`: runs now what the compiler would run.

use crate::print::{Printer, Unanswered};
use crate::status::{CommandError, CommandResult, Status};
use crate::{args, mazes};
use clap::ArgMatches;
use constmaze::__cli_support::{Checked, Level, Problem, Report, Spec, allowing_no_route};
use std::io::Write;
use std::path::Path;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let path = args::path(matches, "FILE");
    let file: &Path = mazes::locate(path).0;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    mazes::each(mazes::load(path, matches)?, |part, level| {
        let mut printer = Printer::new(matches);
        if let Some(part) = part {
            let name: String = match &*stem {
                "-" => part.to_owned(),
                stem => format!("{stem}/{part}"),
            };
            printer.extra.insert("name".to_owned(), name.into());
        }
        let case = Answering {
            printer,
            no_route: args::no_route(matches),
            is_one_of_several: part.is_some(),
        };
        match level {
            Ok(level) => level.with_spec(|spec| case.solve(&level, spec, out)),
            Err(report) => case.unread(report, out),
        }
    })
}

/// How one maze of the input is to be answered.
struct Answering<'a> {
    printer: Printer<'a>,
    no_route: Option<&'a str>,
    is_one_of_several: bool,
}

impl Answering<'_> {
    fn unread(self, report: Report, out: &mut impl Write) -> CommandResult {
        match (report.is_end_on_wall, self.no_route) {
            (true, Some(text)) => {
                writeln!(out, "{text}")?;
                return Ok(Status::Fine);
            }
            (true, None) => self.keep_place(Unanswered::NoRoute, out)?,
            (false, _) => self.keep_place(Unanswered::Error, out)?,
        }
        Err(report.into())
    }

    fn solve(mut self, level: &Level, spec: &Spec<'_>, out: &mut impl Write) -> CommandResult {
        let is_json: bool = self.printer.is_json();
        let asked: Spec<'_> = match self.no_route {
            Some(_) => allowing_no_route(spec),
            None => *spec,
        };
        let checked: Checked = match refuse_puzzle(level).and_then(|()| judge(&asked, is_json)) {
            Ok(checked) => checked,
            Err(failure) => return self.keep_place(Unanswered::Error, out).and(Err(failure)),
        };
        if let (Some(text), None, true) = (self.no_route, checked.route(), spec.has_aim()) {
            writeln!(out, "{text}")?;
            return Ok(Status::Fine);
        }
        let extra = &mut self.printer.extra;
        if let Some(unique) = checked.unique {
            extra.insert("unique".to_owned(), unique.into());
        }
        if let Some(routes) = checked.routes {
            extra.insert("routes".to_owned(), routes.into());
        }
        if let Some(losing) = checked.losing() {
            extra.insert("losing".to_owned(), losing.to_string().into());
        }
        // JSON states what was found even where a rule is broken. Other forms would pass for an accepted route.
        match (checked.route(), &checked.message) {
            (None, _) if !is_json => self.keep_place(Unanswered::NoRoute, out)?,
            (_, Some(_)) if !is_json => self.keep_place(Unanswered::Broken, out)?,
            _ => {}
        }
        let printed: CommandResult = if is_json || checked.message.is_none() {
            self.printer
                .print(&spec.grid, &spec.ends, checked.route(), out)
        } else {
            Ok(Status::Broken)
        };
        if checked.message.is_some() {
            let _ = out.flush();
        }
        broken(&checked).and(printed)
    }

    fn keep_place(&self, why: Unanswered, out: &mut impl Write) -> Result<(), CommandError> {
        if self.is_one_of_several {
            self.printer.keep_place(why, out)?;
            out.flush()?;
        }
        Ok(())
    }
}

/// A walking route would be an answer about another game.
pub fn refuse_puzzle(level: &Level) -> Result<(), CommandError> {
    let Some(puzzle) = &level.puzzle else {
        return Ok(());
    };
    let rules: &str = &puzzle.rules;
    let cause: String =
        format!("this is a puzzle, and the command cannot run its rules in `{rules}`");
    let help: &str = if puzzle.is_embedded {
        "`cargo build` proves it, and its module has the solution as `MOVES`"
    } else {
        "`cargo test` proves it"
    };
    Err(level.report(&Problem::new(cause, help)).into())
}

/// Checks every rule, as the compiler would. It fails only if a search cannot finish.
pub fn judge(spec: &Spec<'_>, want_unique: bool) -> Result<Checked, CommandError> {
    finished(Checked::new(spec, want_unique).map_err(|problem| problem.about(spec.source.file))?)
}

pub fn finished(checked: Checked) -> Result<Checked, CommandError> {
    match checked.message {
        Some(message) if checked.stopped => Err(CommandError::Verdict(Status::Unusable, message)),
        _ => Ok(checked),
    }
}

/// Fails with the first rule that is broken.
pub fn broken(checked: &Checked) -> Result<(), CommandError> {
    checked.message.clone().map_or(Ok(()), |message| {
        Err(CommandError::Verdict(Status::Broken, message))
    })
}
