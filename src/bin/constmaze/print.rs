//! The forms of `--print`, and the phrases that several commands share.

use crate::status::{CommandError, CommandResult, Status, note};
use clap::ArgMatches;
use constmaze::__cli_support::{self as cli_support, Ends, Origin, OwnRules, counted};
use constmaze::{Cell, Diagonals, Direction, Grid, Route};
use serde::ser::{SerializeMap, Serializer};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

/// Why a maze has no route to print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unanswered {
    NoRoute,
    /// It has one, but breaks a rule.
    Broken,
    /// It cannot be read or searched, so it may have one.
    Error,
}

pub struct Printer<'a> {
    form: &'a str,
    /// More members for the JSON object.
    pub extra: Map<String, Value>,
}

impl<'a> Printer<'a> {
    pub fn new(matches: &'a ArgMatches) -> Self {
        let form: &String = matches.get_one("print").expect("it has a default");
        Self {
            form,
            extra: Map::new(),
        }
    }

    pub fn is_json(&self) -> bool {
        self.form == "json"
    }

    /// The line of a maze that gets no answer, which keeps the later ones of its file in their places.
    pub fn keep_place(&self, why: Unanswered, out: &mut impl Write) -> io::Result<()> {
        if self.is_json() {
            let mut members: Map<String, Value> = self.extra.clone();
            let solvable: Option<bool> = (why == Unanswered::NoRoute).then_some(false);
            members.insert("solvable".to_owned(), json!(solvable));
            members.insert("error".to_owned(), json!(true));
            return writeln!(out, "{}", Value::Object(members));
        }
        match why {
            Unanswered::NoRoute => writeln!(out, "-1"),
            Unanswered::Broken => writeln!(out, "broken"),
            Unanswered::Error => writeln!(out, "error"),
        }
    }

    pub fn print(
        self,
        grid: &Grid<'_>,
        ends: &Ends<'_>,
        route: Option<Route<'_>>,
        out: &mut impl Write,
    ) -> CommandResult {
        match (self.form, route) {
            ("json", _) => json(grid, ends, route, self.extra, out)?,
            (_, None) if ends.is_puzzle() => {
                note("the level is a puzzle, which is not walked, so there is no route to print")
            }
            (_, None) if !cli_support::has_aim(grid, ends) => {
                note("the level has no goal, so there is no route to print")
            }
            (_, None) => note("the maze has no route, which its settings allow"),
            ("moves", Some(route)) => writeln!(out, "{route}")?,
            ("steps", Some(route)) => writeln!(out, "{}", route.steps())?,
            ("cost", Some(route)) => writeln!(out, "{}", route.cost())?,
            ("mouse", _) if grid.movement().get_diagonals() != Diagonals::Never => {
                return Err(CommandError::usage(
                    "`--print mouse` turns by 90° only, and this maze allows diagonals",
                    "use `--print moves`",
                ));
            }
            ("mouse", Some(route)) => writeln!(out, "{}", mouse(route, grid))?,
            (_, Some(route)) => route.cells().try_for_each(|cell| writeln!(out, "{cell}"))?,
        }
        Ok(Status::Fine)
    }
}

fn json(
    grid: &Grid<'_>,
    ends: &Ends<'_>,
    route: Option<Route<'_>>,
    extra: Map<String, Value>,
    out: &mut impl Write,
) -> io::Result<()> {
    let pair = |cell: Cell| [cell.row(), cell.col()];
    let solvable: Option<bool> = cli_support::has_aim(grid, ends).then_some(route.is_some());
    let mut writer = serde_json::Serializer::new(&mut *out);
    let mut object = writer.serialize_map(None)?;
    object.serialize_entry("rows", &grid.rows())?;
    object.serialize_entry("cols", &grid.cols())?;
    object.serialize_entry("start", &pair(ends.start))?;
    object.serialize_entry("solvable", &solvable)?;
    if let Some(route) = route {
        object.serialize_entry("goal", &pair(route.goal()))?;
        object.serialize_entry("steps", &route.steps())?;
        object.serialize_entry("cost", &route.cost())?;
    }
    for (key, value) in &extra {
        object.serialize_entry(key, value)?;
    }
    if let Some(route) = route {
        object.serialize_entry("cells", &Vec::from_iter(route.cells().map(pair)))?;
    }
    object.end()?;
    writeln!(out)
}

fn mouse(route: Route<'_>, grid: &Grid<'_>) -> String {
    let mut heading: Direction = grid.movement().get_heading().unwrap_or(Direction::Up);
    let command = |direction: Direction| match std::mem::replace(&mut heading, direction) {
        faced if faced == direction => "F",
        faced if faced.turn_right() == direction => "RF",
        faced if faced.turn_left() == direction => "LF",
        _ => "RRF",
    };
    route.moves().map(command).collect()
}

pub fn size(grid: &Grid<'_>) -> String {
    format!("{}×{}", grid.rows(), grid.cols())
}

/// The size, the route's length, and the ends.
pub fn summary(grid: &Grid<'_>, ends: &Ends<'_>, route: Option<Route<'_>>) -> String {
    let length = route.map_or_else(|| without_route(grid, ends).to_owned(), length);
    format!("{}, {length}, {}", size(grid), self::ends(ends))
}

/// The size of a puzzle, and what proves it, since the command cannot.
pub fn unproved(grid: &Grid<'_>, puzzle: &OwnRules) -> String {
    let prover: &str = ["`cargo test`", "the build"][usize::from(puzzle.is_embedded)];
    let (size, rules): (String, &str) = (size(grid), &puzzle.rules);
    format!("{size}, not proved here: {prover} proves it by `{rules}`")
}

pub fn without_route(grid: &Grid<'_>, ends: &Ends<'_>) -> &'static str {
    if ends.is_puzzle() {
        "puzzle"
    } else if cli_support::has_aim(grid, ends) {
        "no route"
    } else {
        "no goal"
    }
}

pub fn length(route: Route<'_>) -> String {
    let steps = counted(route.steps(), "step");
    if route.cost() as usize == route.steps() {
        steps
    } else {
        format!("{steps}, cost {}", route.cost())
    }
}

/// The ends, and where they came from.
pub fn ends(ends: &Ends<'_>) -> String {
    let source = |origin: Origin| match origin {
        Origin::Setting => "the settings",
        Origin::Mark => "the marks",
        Origin::Micromouse => "the micromouse rules",
        Origin::Opening => "the openings in the border",
        Origin::Corner => "the corners",
        Origin::Puzzle => "its own rules",
    };
    if ends.is_puzzle() {
        return format!("by {}", source(Origin::Puzzle));
    }
    let (start, by, goals_by) = (ends.start, source(ends.from.0), source(ends.from.1));
    let goals: String = match ends.goals {
        [] => return format!("from {start}, by {by}"),
        [goal] => goal.to_string(),
        goals => counted(goals.len(), "goal"),
    };
    if by == goals_by {
        format!("{start} to {goals}, by {by}")
    } else {
        format!("{start} by {by}, to {goals} by {goals_by}")
    }
}
