//! `constmaze verify`: has the library judge someone's answer.

use crate::answer::{Claim, parse};
use crate::status::{Failure, GOOD, Outcome, Status};
use crate::{args, mazes, print, solve};
use clap::ArgMatches;
use constmaze::__cli_support::disk::{read_file, read_stream, shown};
use constmaze::__cli_support::limits::Purpose;
use constmaze::__cli_support::problem::{Document, counted};
use constmaze::__cli_support::unicode::{decode, plain};
use constmaze::__cli_support::{Checked, SettingsSource, Spec, verify};
use constmaze::{MistakeKind, Route};
use std::io::Write;
use std::path::Path;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let maze = args::path(matches, "FILE");
    let path = args::path(matches, "ANSWER");
    let stdin = Path::new("-");
    if maze == stdin && path == stdin {
        return Err(Failure::usage(
            "the maze and the answer cannot both be standard input",
            "give one of them as a file",
        ));
    }
    let level = mazes::load_one(maze, matches)?;
    solve::refuse_puzzle(&level)?;
    let name = if path == stdin {
        "<stdin>".to_owned()
    } else {
        shown(path)
    };
    let bytes = if path == stdin {
        read_stream(mazes::stdin("a route"), 0, Purpose::Run)
            .map_err(|problem| problem.about(&name))
    } else {
        read_file(path, Purpose::Run)
    };
    let document = Document::new(plain(decode(&bytes?)));
    level.with_spec(|spec| {
        let answer = parse(&document.text, spec)
            .map_err(|problem| problem.report(&name, &document, &SettingsSource::Flags))?;
        // The maze's own rules are for `check`. An answer only has to be a shortest route.
        let checked = solve::finished(
            Checked::without_rules(spec).map_err(|problem| level.report(&problem))?,
        )?;
        let shortest = checked.route();
        let (line, mistake) = match judge(&answer, spec, shortest) {
            Ok(verdict) => {
                return Ok(writeln!(out, "{GOOD}ok{GOOD:#}: {verdict}").map(|()| Status::Fine)?);
            }
            Err(wrong) => wrong,
        };
        let truth = shortest.map_or("the maze has no route".to_owned(), |route| {
            format!(
                "a shortest route goes from {} to {} in {}",
                route.start(),
                route.goal(),
                print::length(route)
            )
        });
        Err(Failure::Verdict(
            Status::Broken,
            format!("{name}:{line}: {mistake}\nnote: {truth}"),
        ))
    })
}

/// What is right about an answer, or the line on which it is wrong and how.
fn judge(
    answer: &Claim,
    spec: &Spec<'_>,
    shortest: Option<Route<'_>>,
) -> Result<String, (usize, String)> {
    if answer.denies {
        return shortest.map_or(Ok("the maze has no route".to_owned()), |_| {
            Err((1, "the answer says that there is no route".to_owned()))
        });
    }
    let only_length = answer.cells.is_empty() && answer.length.is_some();
    if !only_length
        && let Err(mistake) = verify(
            &spec.grid,
            &spec.ends,
            shortest,
            &answer.cells,
            &answer.moves,
        )
    {
        let whole = matches!(
            mistake.kind(),
            MistakeKind::Longer { .. } | MistakeKind::WrongEnd(_)
        );
        let which = if answer.moves.is_empty() || whole {
            String::new()
        } else {
            format!("move {}: ", mistake.index())
        };
        return Err((
            *answer.lines.get(mistake.index()).unwrap_or(&1),
            format!("{which}{mistake}"),
        ));
    }
    let steps = answer
        .cells
        .len()
        .checked_sub(1)
        .or(shortest.map(|route| route.steps()))
        .unwrap_or(0);
    match answer.length {
        Some((length, line))
            if !shortest.is_some_and(|route| {
                length == steps as u64 || length == u64::from(route.cost())
            }) =>
        {
            Err((line, format!("the answer gives the length {length}")))
        }
        _ if only_length => Ok("the length of a shortest route".to_owned()),
        _ => Ok(format!("a shortest route, of {}", counted(steps, "step"))),
    }
}
