//! `constmaze verify`: reads someone's route and has the library judge it.

use crate::status::{Failure, GOOD, Outcome, Status};
use crate::{args, print, solve};
use clap::ArgMatches;
use constmaze::__front::disk::{read_file, read_stream, shown};
use constmaze::__front::problem::{Problem, counted};
use constmaze::__front::purpose::Purpose;
use constmaze::__front::unicode::{decode, plain};
use constmaze::__front::{self as front, Home, Judged, Spec, verify};
use constmaze::{Cell, Direction, Grid, MistakeKind};
use std::io::Write;
use std::path::Path;

/// An answer's cells, and the line on which each is given or entered.
#[derive(Default)]
struct Answer {
    cells: Vec<Cell>,
    lines: Vec<usize>,
    as_moves: bool,
    moves: Vec<Direction>,
}

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let (maze, path, stdin) = (
        args::path(matches, "FILE"),
        args::path(matches, "ANSWER"),
        Path::new("-"),
    );
    if maze == stdin && path == stdin {
        return Err(Failure::usage(
            "the maze and the answer cannot both be standard input",
            "give one of them as a file",
        ));
    }
    let level = solve::load(maze, matches)?;
    let name = if path == stdin {
        "<stdin>".to_owned()
    } else {
        shown(path)
    };
    let bytes = if path == stdin {
        read_stream(solve::stdin("a route"), 0, Purpose::Run)
            .map_err(|problem| problem.about(&name))
    } else {
        read_file(path, Purpose::Run)
    };
    let text = plain(decode(&bytes?));
    level.with_spec(|spec| {
        let answer =
            parse(&text, spec).map_err(|problem| problem.report(&name, &text, &Home::Flags))?;
        // The maze's own rules are for `check`. An answer only has to be a shortest route.
        let judged = solve::finished(
            Judged::without_rules(spec).map_err(|problem| level.report(&problem))?,
        )?;
        let shortest = judged.route();
        let Err(mistake) = verify(
            &spec.grid,
            &spec.ends,
            shortest,
            &answer.cells,
            &answer.moves,
        ) else {
            writeln!(
                out,
                "{GOOD}ok{GOOD:#}: a shortest route, of {}",
                counted(answer.cells.len() - 1, "step")
            )?;
            return Ok(Status::Fine);
        };
        let whole = matches!(
            mistake.kind(),
            MistakeKind::Longer { .. } | MistakeKind::WrongEnd(_)
        );
        let which = if answer.as_moves && !whole {
            format!("move {}: ", mistake.index())
        } else {
            String::new()
        };
        let truth = shortest.map_or("the maze has no route".to_owned(), |route| {
            format!(
                "a shortest route goes from {} to {} in {}",
                route.start(),
                route.goal(),
                print::length(route)
            )
        });
        Err(Failure::Message(
            Status::Broken,
            format!(
                "{name}:{}: {which}{mistake}\nnote: {truth}",
                answer.lines[mistake.index()]
            ),
        ))
    })
}

fn parse(text: &str, spec: &Spec<'_>) -> Result<Answer, Problem> {
    let mut answer = Answer {
        as_moves: !text.contains(|character: char| character.is_ascii_digit()),
        ..Answer::default()
    };
    if answer.as_moves {
        answer.cells.push(spec.ends.start);
        answer.lines.push(1);
    }
    let mut start = 0;
    for (index, line) in text.split('\n').enumerate() {
        let walk = |moves: Vec<Direction>| {
            answer.moves.extend(&moves);
            let land = |at: &mut Cell, direction: Direction| {
                *at = front::lands(&spec.grid, *at, direction);
                Some(*at)
            };
            moves
                .into_iter()
                .scan(answer.cells[answer.cells.len() - 1], land)
                .collect()
        };
        let cells = if answer.as_moves {
            moves(line, &spec.grid).map(walk)
        } else {
            cells(line)
        };
        let Some(cells) = cells else {
            let cause = if answer.as_moves {
                "this line is not moves"
            } else {
                "this line is not a cell"
            };
            return Err(Problem::new(
                cause,
                "write one `(row, column)` a line, or moves such as `DDRR`",
            )
            .at(start..start + line.len()));
        };
        answer.cells.extend(cells);
        answer.lines.resize(answer.cells.len(), index + 1);
        start += line.len() + 1;
    }
    Ok(answer)
}

/// `(0, 0)`, `(0,0)`, `0 0`, or several of them. A negative number is outside every grid.
fn cells(line: &str) -> Option<Vec<Cell>> {
    let line = line.replace("->", " ");
    let words = line
        .split([' ', '\t', ',', '(', ')', '[', ']'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words
        .map(|word| {
            word.parse::<i128>()
                .ok()
                .map(|number| number.try_into().unwrap_or(usize::MAX))
        })
        .collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return None;
    };
    Some(
        pairs
            .iter()
            .map(|&[row, col]| Cell::new(row, col))
            .collect(),
    )
}

/// A line of moves. `DR` is one move where diagonals are allowed, or where it stands among
/// single moves with spaces between them.
fn moves(line: &str, grid: &Grid<'_>) -> Option<Vec<Direction>> {
    let named = |word: &str| {
        Direction::ALL
            .into_iter()
            .find(|direction| direction.to_string().eq_ignore_ascii_case(word))
    };
    let words: Vec<&str> = line
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let spaced = front::has_diagonals(grid)
        || (words.iter().any(|word| word.len() == 1)
            && words.iter().all(|word| named(word).is_some()));
    let mut moves = Vec::new();
    for word in words {
        let letters = || {
            word.chars()
                .map(|letter| named(letter.encode_utf8(&mut [0; 4])))
                .collect::<Option<Vec<_>>>()
        };
        moves.extend(
            named(word)
                .filter(|_| spaced)
                .map(|direction| vec![direction])
                .or_else(letters)?,
        );
    }
    Some(moves)
}
