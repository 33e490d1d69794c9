//! `constmaze verify`: has the library judge someone's answers.

use crate::answer::{Answers, Claim};
use crate::status::{CommandError, CommandResult, GOOD, Status};
use crate::{args, mazes, print, solve};
use clap::ArgMatches;
use constmaze::__cli_support::{
    Checked, Document, Level, Loaded, Purpose, Report, SettingsSource, Spec, counted, decode,
    plain, printable, read_file, read_stream, shown, verify,
};
use constmaze::{MistakeKind, Route};
use std::io::Write;
use std::path::Path;

const NO_ROUTE: &str = "the maze has no route";

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let maze: &Path = args::path(matches, "FILE");
    let path: &Path = args::path(matches, "ANSWER");
    if maze == Path::new("-") && path == maze {
        return Err(CommandError::usage(
            "the maze and the answer cannot both be standard input",
            "give one of them as a file",
        ));
    }
    let loaded: Vec<Loaded> = mazes::load(maze, matches)?;
    let count: usize = loaded.len();
    let no_route: Option<&str> = args::no_route(matches);
    let is_whole_file: bool = mazes::locate(maze).1.is_none();
    // A maze that cannot be read stops all, before any answer is asked for.
    for Loaded { part, level } in &loaded {
        let is_a_case: bool = no_route.is_some() || part.is_some() && is_whole_file;
        match level {
            Ok(level) => solve::refuse_puzzle(level)?,
            Err(report) if report.is_end_on_wall && is_a_case => {}
            Err(report) => return Err(report.clone().into()),
        }
    }
    let (name, document): (String, Document) = read(path)?;
    let mut judge = Judge {
        name: &name,
        document: &document,
        answers: Answers::new(&document.text, no_route, count != 1),
        wants_route: matches.get_flag("route"),
        no_route,
    };
    let mut verdict: String = String::new();
    for Loaded { part, level } in &loaded {
        let case: String = match part {
            Some(part) if count > 1 => format!("maze {}: ", printable(part)),
            _ => String::new(),
        };
        verdict = match level {
            Ok(level) => judge.next(&case, level)?,
            Err(_) => judge.next_for_wall(&case)?,
        };
    }
    if let Some(line) = judge.answers.next_line() {
        let truth: String = format!("the file holds {}", counted(count, "maze"));
        return Err(judge.wrong(line, "this answer is for no maze", &truth));
    }
    if count != 1 {
        verdict = format!("the answers for all {count} mazes");
    }
    writeln!(out, "{GOOD}ok{GOOD:#}: {verdict}")?;
    Ok(Status::Fine)
}

/// The name and the text of the answers.
fn read(path: &Path) -> Result<(String, Document), Report> {
    let (name, bytes): (String, Vec<u8>) = if path == Path::new("-") {
        let name: &str = "<stdin>";
        let read = read_stream(mazes::stdin("a route"), 0, Purpose::Run);
        (name.to_owned(), read.map_err(|why| why.about(name))?)
    } else {
        (shown(path), read_file(path, Purpose::Run)?)
    };
    Ok((name, Document::new(plain(decode(&bytes)))))
}

/// Goes through the answers, and stops at the first that is wrong: the later ones may be out of step.
struct Judge<'a> {
    name: &'a str,
    document: &'a Document,
    answers: Answers<'a>,
    wants_route: bool,
    no_route: Option<&'a str>,
}

impl Judge<'_> {
    /// What is right about the next answer. `case` begins what is said of a wrong one.
    fn next(&mut self, case: &str, level: &Level) -> Result<String, CommandError> {
        level.with_spec(|spec| {
            // The maze's own rules are for `check`. An answer only has to be a shortest route.
            let checked = Checked::without_rules(spec).map_err(|problem| level.report(&problem))?;
            let checked: Checked = solve::finished(checked)?;
            let shortest: Option<Route<'_>> = checked.route();
            let truth: String = match shortest {
                Some(route) => {
                    let (start, goal, length) = (route.start(), route.goal(), print::length(route));
                    format!("a shortest route goes from {start} to {goal} in {length}")
                }
                None => self.lacking(NO_ROUTE),
            };
            let claim = self.answers.take_claim(spec, shortest).map_err(|problem| {
                problem.report(self.name, self.document, &SettingsSource::Flags)
            })?;
            let found: Result<String, (usize, String)> = match claim {
                Some(claim) => self.judge(&claim, spec, shortest),
                None => Err(self.missing()),
            };
            found.map_err(|(line, mistake)| self.wrong(line, &format!("{case}{mistake}"), &truth))
        })
    }

    /// What is right about the next answer, for a maze with an end on a wall.
    fn next_for_wall(&mut self, case: &str) -> Result<String, CommandError> {
        let truth: String = format!("an end is a wall, so {NO_ROUTE}");
        if self.answers.take_denial() {
            return Ok(truth);
        }
        let (line, mistake): (usize, String) = match self.answers.next_line() {
            Some(line) => (line, "the answer does not deny a route".to_owned()),
            None => self.missing(),
        };
        Err(self.wrong(line, &format!("{case}{mistake}"), &self.lacking(&truth)))
    }

    fn missing(&self) -> (usize, String) {
        (self.answers.last_line(), "the answer is missing".to_owned())
    }

    /// Adds the words for a maze without a route, where the problem has its own.
    fn lacking(&self, truth: &str) -> String {
        match self.no_route {
            Some(text) => format!("{truth}, for which the answer is `{}`", printable(text)),
            None => truth.to_owned(),
        }
    }

    fn wrong(&self, line: usize, mistake: &str, truth: &str) -> CommandError {
        let message: String = format!("{}:{line}: {mistake}\nnote: {truth}", self.name);
        CommandError::Verdict(Status::Broken, message)
    }

    /// What is right about an answer, or the line on which it is wrong and how.
    fn judge(
        &self,
        claim: &Claim,
        spec: &Spec<'_>,
        shortest: Option<Route<'_>>,
    ) -> Result<String, (usize, String)> {
        let wrong = |line: usize, how: &str| Err((line, format!("the answer {how}")));
        match (claim.is_misworded, claim.denies, shortest) {
            (true, ..) => {
                let how: &str = "denies a route, but not in the words of `--no-route`";
                return wrong(claim.line, how);
            }
            (_, true, None) => return Ok(NO_ROUTE.to_owned()),
            (_, true, Some(_)) => return wrong(claim.line, "says that there is no route"),
            _ => {}
        }
        let cost: Option<u64> = shortest.map(|route| route.cost().into());
        let wrong_length = |length: u64| format!("the answer gives the length {length}");
        if let (Some((length, line)), []) = (claim.length, &claim.cells[..]) {
            // A route of no moves has nothing to write.
            let has_moves: bool = shortest.is_some_and(|route| route.steps() > 0);
            return if cost != Some(length) {
                Err((line, wrong_length(length)))
            } else if self.wants_route && has_moves {
                wrong(line, "gives no route, which `--route` demands")
            } else {
                Ok("the length of a shortest route".to_owned())
            };
        }
        if let Err(mistake) = verify(&spec.grid, &spec.ends, shortest, &claim.cells, &claim.moves) {
            let line: usize = *claim.lines.get(mistake.index()).unwrap_or(&claim.line);
            return Err(match (mistake.kind(), &claim.moves[..]) {
                (MistakeKind::Longer { .. } | MistakeKind::WrongEnd(_), _) | (_, []) => {
                    (line, mistake.to_string())
                }
                _ => (line, format!("move {}: {mistake}", mistake.index())),
            });
        }
        // Before a route, the number may also count its moves.
        let steps: usize = claim.cells.len() - 1;
        match claim.length {
            Some((length, line)) if length != steps as u64 && Some(length) != cost => {
                Err((line, wrong_length(length)))
            }
            _ => Ok(format!("a shortest route, of {}", counted(steps, "step"))),
        }
    }
}
