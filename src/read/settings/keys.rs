//! The one table of settings. Each row is a key of `mazes.toml` and a flag of the command.

use super::path::is_path;
use super::ranges::is_range;
use super::value::Value;
use super::{Format, Meaning, Settings, Tables, key_symbols};
use crate::grid::direction::Direction;
use crate::grid::limits::MOST_KEYS;
use crate::grid::movement::Diagonals;
use crate::grid::spec::Solvable;
use crate::job::Strategy;
use crate::read::problem::{Problem, closest};
use Shape::{Links, Number, Pair, Pairs, Switch, Symbols, Table, Word, Words};

/// The error says what the key takes.
type Set = fn(&mut Settings, &Value) -> Result<(), String>;

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub help: &'static str,
    /// What the symbols in its value become.
    pub role: Option<Meaning>,
    pub(super) set: Set,
}

/// How a value is written. It decides how the flag is parsed, and where the symbols stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Switch,
    Number,
    /// One of some words, such as this.
    Word(&'static str),
    /// A list of them.
    Words(&'static str),
    Symbols,
    /// Two numbers, which the flag's help names so.
    Pair(&'static str),
    /// A row and a column, or a list of them.
    Pairs,
    /// A value for each symbol: how the flag's help names them, and an example.
    Table(&'static str, &'static str),
    /// A second symbol for each symbol, or the field that links it to other objects.
    Links(&'static str),
}

/// A `Set` that assigns one field of the settings.
macro_rules! set {
    ($value:ident => $($field:ident).+ = $read:expr) => {
        |settings, $value| {
            settings.$($field).+ = $read;
            Ok(())
        }
    };
}

const fn key(name: &'static str, shape: Shape, help: &'static str, set: Set) -> Key {
    Key {
        name,
        shape,
        help,
        role: None,
        set,
    }
}

pub static KEYS: &[Key] = &[
    key(
        "format",
        Word("\"text\""),
        "matrix, text, thin, micromouse, movingai, pacman, sokoban or png, where the content leaves it open",
        set!(value => format = Some(value.choice(FORMATS)?)),
    ),
    key(
        "lines",
        Pair("FIRST,LAST"),
        "The grid's first and last line, from 1, or negative from the end",
        set_lines,
    ),
    key(
        "cell-width",
        Number,
        "The characters that a cell takes in a character grid, separators included",
        set_cell_width,
    ),
    key(
        "cell-size",
        Number,
        "The pixels that a picture has for each side of a cell",
        set!(value => cell_size = Some(value.whole(1)?)),
    ),
    key(
        "several",
        Switch,
        "The file holds several mazes",
        set!(value => several = value.switch()?),
    ),
    key(
        "join",
        Switch,
        "An LDtk world's levels are one maze",
        set!(value => join = value.switch()?),
    ),
    key(
        "wall-bits",
        SIDE_BITS,
        "Each cell is a number, and these are the bits of its thin walls",
        set!(value => wall_bits = Some(value.side_bits()?)),
    ),
    key(
        "passage-bits",
        SIDE_BITS,
        "The same, but a set bit is an open side",
        set!(value => passage_bits = Some(value.side_bits()?)),
    ),
    key(
        "wall",
        Symbols,
        "The symbols that are walls",
        set!(value => wall = Some(value.symbols()?)),
    )
    .naming(Meaning::Wall),
    key(
        "floor",
        Symbols,
        "The symbols that are floor",
        set!(value => floor = Some(value.symbols()?)),
    )
    .naming(Meaning::Floor),
    key(
        "other",
        Word("\"floor\""),
        "floor or wall: what every symbol is that nothing names",
        set!(value => other = Some(value.choice(OTHERS)?)),
    ),
    key(
        "opens",
        Symbols,
        "The names in an editor's map that make a cell floor, though a wall lies under them",
        set!(value => opens = value.symbols()?),
    )
    .naming(Meaning::Floor),
    key(
        "player-width",
        Number,
        "The narrowest gap between walls, in pixels, that the player of an editor's map can pass",
        set!(value => player_width = Some(value.whole(0)?)),
    ),
    key(
        "intended",
        Symbols,
        "The names in an editor's map that look like a mistake, and are none",
        set!(value => intended = value.symbols()?),
    ),
    key(
        "start",
        Symbols,
        "The symbol that marks the start",
        set!(value => start = Some(value.symbols()?)),
    )
    .naming(Meaning::Start),
    key(
        "goal",
        Symbols,
        "The symbols that mark goals",
        set!(value => goal = Some(value.symbols()?)),
    )
    .naming(Meaning::Goal),
    key(
        "start-at",
        Pair("ROW,COL"),
        "The start's row and column, negative from the end",
        set!(value => start_at = Some(value.position()?)),
    ),
    key(
        "goal-at",
        Pairs,
        "A goal's row and column, or several; the nearest wins",
        set!(value => goal_at = Some(value.positions()?)),
    ),
    key(
        "skip",
        Switch,
        "Leave the file out",
        set!(value => skip = value.switch()?),
    ),
    key(
        "solvable",
        Word("false"),
        "Whether there must be a route: true, false or any",
        set_solvable,
    ),
    key(
        "unique",
        Switch,
        "There must be exactly one shortest route",
        set!(value => rules.unique = value.switch()?),
    ),
    key(
        "connected",
        Switch,
        "Every open cell must be reachable",
        set!(value => rules.connected = value.switch()?),
    ),
    key(
        "min-steps",
        Number,
        "The fewest steps that the shortest route may have",
        set!(value => rules.min_steps = value.whole(0)?),
    ),
    key(
        "max-steps",
        Number,
        "The most steps that the shortest route may have",
        set!(value => rules.max_steps = value.whole(0)?),
    ),
    key(
        "items",
        Symbols,
        "Symbols that must all be reachable",
        set_items,
    )
    .naming(Meaning::Floor),
    key(
        "doors",
        Links("DOOR=KEY"),
        "Each door's symbol and its key's, or the field that links it to levers",
        set_doors,
    )
    .naming(Meaning::Floor),
    key(
        "spent",
        Symbols,
        "The keys that a door uses up",
        set!(value => spent = value.symbols()?),
    ),
    key(
        "one-way",
        Table("SYMBOL=DIRECTION", "{ \">\" = \"right\" }"),
        "Symbols and the directions in which each can be left",
        set!(value => one_way = value.by_symbol(Value::directions)?),
    )
    .naming(Meaning::Floor),
    key(
        "portals",
        Links("PORTAL=TARGET"),
        "Each portal's symbol and its target's, or the field that holds its target",
        set_portals,
    )
    .naming(Meaning::Floor),
    key(
        "collect",
        Symbols,
        "Symbols that the route must step on, every one",
        set!(value => collect = value.symbols()?),
    )
    .naming(Meaning::Floor),
    key(
        "through-goal",
        Switch,
        "Whether play may pass through a goal",
        set!(value => goal_ends_play = !value.switch()?),
    ),
    key(
        "never-stuck",
        Switch,
        "The level must stay winnable whatever the player does",
        set!(value => rules.never_stuck = value.switch()?),
    ),
    key(
        "diagonals",
        Word("\"no-walls\""),
        "never, or past no-walls, past one-wall, or always",
        set!(value => movement.diagonals = value.choice(DIAGONALS)?),
    ),
    key(
        "costs",
        Table("SYMBOL=N", "{ \"~\" = 3 }"),
        "Symbols and the factor on the cost of entering each",
        set!(value => costs = value.by_symbol(|factor| factor.whole(1))?),
    )
    .naming(Meaning::Floor),
    key(
        "step-cost",
        Number,
        "The cost of a straight move",
        set!(value => movement.step_cost = value.whole(0)?),
    ),
    key(
        "diagonal-cost",
        Number,
        "The cost of a diagonal move",
        set!(value => movement.diagonal_cost = Some(value.whole(0)?)),
    ),
    key(
        "turn-cost",
        Number,
        "The cost of each 90° turn",
        set!(value => movement.turn_cost = value.whole(0)?),
    ),
    key(
        "heading",
        Word("\"up\""),
        "The way faced at the start: up, down, left, right or any",
        set!(value => movement.heading = value.choice(HEADINGS)?),
    ),
    key(
        "wrap",
        Switch,
        "Opposite edges join: true for both pairs, left-right or up-down",
        set_wrap,
    ),
    key(
        "tables",
        Words("[\"distance\", \"flow\"]"),
        "Any of distance, flow and next-hop",
        set_tables,
    ),
    key(
        "search",
        Word("\"dfs\""),
        "bfs, dfs to walk every simple route or, for a game, guided or replay",
        set_search,
    ),
    key(
        "puzzle",
        Word("\"crate::boxes\""),
        "The Rust module whose rules prove the maze in a build, in place of walking",
        set!(value => puzzle = rust_path(value, "module")?),
    ),
    key(
        "game",
        Word("\"crate::rules::Yard\""),
        "The Rust type, a Game, by which a build script proves the maze in place of walking",
        set!(value => game = rust_path(value, "type")?),
    ),
    key(
        "max-states",
        Number,
        "The most states that the search of a puzzle or a game may meet",
        set!(value => max_states = Some(value.whole(1)?)),
    ),
    key(
        "embed",
        Switch,
        "Whether the build proves a puzzle or a game. If not, a generated test does",
        set!(value => is_tested = !value.switch()?),
    ),
];

const SIDE_BITS: Shape = Table("SIDE=BIT", "{ up = 1, right = 2, down = 4, left = 8 }");
const FORMATS: &[(&str, Format)] = &[
    ("matrix", Format::Matrix),
    ("text", Format::Text),
    ("thin", Format::Thin),
    ("micromouse", Format::Micromouse),
    ("movingai", Format::MovingAi),
    ("pacman", Format::Pacman),
    ("sokoban", Format::Sokoban),
    ("png", Format::Png),
];
const OTHERS: &[(&str, Meaning)] = &[("floor", Meaning::Floor), ("wall", Meaning::Wall)];
const DIAGONALS: &[(&str, Diagonals)] = &[
    ("never", Diagonals::Never),
    ("no-walls", Diagonals::NoWalls),
    ("one-wall", Diagonals::OneWall),
    ("always", Diagonals::Always),
];
const HEADINGS: &[(&str, Option<Direction>)] = &[
    ("up", Some(Direction::Up)),
    ("down", Some(Direction::Down)),
    ("left", Some(Direction::Left)),
    ("right", Some(Direction::Right)),
    ("any", None),
];
/// Whether each backtracks, and how it finds the win of a game.
const SEARCHES: &[(&str, (bool, Strategy))] = &[
    ("bfs", (false, Strategy::Shortest)),
    ("dfs", (true, Strategy::Shortest)),
    ("guided", (false, Strategy::Guided)),
    ("replay", (false, Strategy::Replay)),
];

fn set_lines(settings: &mut Settings, value: &Value) -> Result<(), String> {
    let lines = value.position().ok().filter(|lines| !lines.contains(&0));
    settings.lines =
        Some(lines.ok_or("a first and a last line, counted from 1, or from -1 at the end")?);
    Ok(())
}

fn set_cell_width(settings: &mut Settings, value: &Value) -> Result<(), String> {
    let width = value
        .whole(1)
        .ok()
        .and_then(|width| u8::try_from(width).ok());
    settings.cell_width = Some(width.ok_or("a whole number from 1 to 255")?);
    Ok(())
}

fn set_solvable(settings: &mut Settings, value: &Value) -> Result<(), String> {
    settings.rules.solvable = match value {
        Value::Text(text) if text == "any" => Solvable::Any,
        Value::Bool(true) => Solvable::Yes,
        Value::Bool(false) => Solvable::No,
        _ => return Err("true, false or \"any\"".to_owned()),
    };
    Ok(())
}

fn set_wrap(settings: &mut Settings, value: &Value) -> Result<(), String> {
    let (left_right, up_down): (bool, bool) = match value {
        Value::Bool(both) => (*both, *both),
        Value::Text(text) if text == "left-right" => (true, false),
        Value::Text(text) if text == "up-down" => (false, true),
        _ => return Err("true, false, \"left-right\" or \"up-down\"".to_owned()),
    };
    settings.movement = settings
        .movement
        .wrap_left_right(left_right)
        .wrap_up_down(up_down);
    Ok(())
}

fn set_items(settings: &mut Settings, value: &Value) -> Result<(), String> {
    let former = std::mem::replace(&mut settings.items, value.symbols()?);
    if settings.items.is_empty() {
        settings.former_items.extend(former);
    }
    Ok(())
}

fn set_doors(settings: &mut Settings, value: &Value) -> Result<(), String> {
    [settings.doors, settings.linked_doors] = value.links()?;
    let keys = key_symbols(&settings.doors);
    if keys.iter().filter(|key| !is_range(key)).count() > MOST_KEYS {
        return Err(format!(
            "at most {MOST_KEYS} keys, since each one may double the search"
        ));
    }
    Ok(())
}

fn set_portals(settings: &mut Settings, value: &Value) -> Result<(), String> {
    [settings.portals, settings.linked_portals] = value.links()?;
    Ok(())
}

fn set_search(settings: &mut Settings, value: &Value) -> Result<(), String> {
    (settings.rules.backtrack, settings.strategy) = value.choice(SEARCHES)?;
    Ok(())
}

fn rust_path(value: &Value, item: &str) -> Result<Option<String>, String> {
    match value {
        Value::Text(path) if is_path(path) => Ok(Some(path.clone())),
        Value::Bool(false) => Ok(None),
        _ => Err(format!(
            "the path of a Rust {item}, from `crate` or another crate, or false"
        )),
    }
}

fn set_tables(settings: &mut Settings, value: &Value) -> Result<(), String> {
    let asked =
        value.each(|table| table.choice(&[("distance", 0), ("flow", 1), ("next-hop", 2)]))?;
    let [distance, flow, next_hop] = [0, 1, 2].map(|table| asked.contains(&table));
    settings.tables = Tables {
        distance,
        flow,
        next_hop,
    };
    Ok(())
}

impl Key {
    const fn naming(self, role: Meaning) -> Self {
        Self {
            role: Some(role),
            ..self
        }
    }

    pub fn named(name: &str) -> Result<&'static Self, Problem> {
        if let Some(key) = KEYS.iter().find(|key| key.name == name) {
            return Ok(key);
        }
        let names: Vec<&str> = KEYS.iter().map(|key| key.name).collect();
        let help = match closest(name, names.iter().copied().chain(["files", "maze"])) {
            Some(_) if name == "files" => "put it under a `[[maze]]` line".to_owned(),
            Some("maze") => "did you mean `[[maze]]`?".to_owned(),
            Some(close) => format!("did you mean `{close}`?"),
            None => format!("the settings are {}", names.join(", ")),
        };
        Err(Problem::new(format!("there is no setting `{name}`"), help))
    }

    /// The error for a value that is not what is `wanted`.
    pub(super) fn takes(&self, wanted: &str) -> Problem {
        let example = match self.shape {
            Switch => "true",
            Number => "4",
            Symbols => "[\"a\", \"4\"]",
            Pair(_) | Pairs => "[3, -2]",
            Links(_) => "{ A = \"a\" }",
            Word(example) | Words(example) | Table(_, example) => example,
        };
        Problem::new(
            format!("`{}` takes {wanted}", self.name),
            format!("for example: {} = {example}", self.name),
        )
    }

    /// The symbols to which a value of this key gives its role.
    pub(super) fn symbols(&self, value: &Value) -> Vec<String> {
        if self.role.is_none() {
            return Vec::new();
        }
        let Ok(table) = value.by_symbol(|second| Ok(second.symbol())) else {
            return value.symbols().unwrap_or_default();
        };
        let mut symbols = Vec::new();
        for (first, second) in table {
            symbols.push(first);
            // A portal may lead to the start or the goal, which stay what they are.
            if let (Links(_), Ok(second)) = (self.shape, second)
                && !(self.name == "portals" && (second == "S" || second == "G"))
            {
                symbols.push(second);
            }
        }
        symbols
    }
}
