//! The one table of settings. Each row is a key of `mazes.toml` and a flag of the command.

use super::Syntax::{Links, Number, Pair, Pairs, Switch, Symbols, Table, Word, Words};
use super::path::is_path;
use super::ranges::is_range;
use super::value::Value;
use super::{Format, Key, Settings, Syntax, key_symbols};
use crate::grid::{Diagonals, Direction, Solvable};
use crate::job::Strategy;
use crate::read::limits::MOST_KEYS;
use crate::read::problem::{Problem, Result, closest, problem};
use crate::read::sheet::defaults::Meaning;

/// Makes a `Key` of each row: its name, how it is written, the role that it gives to symbols, what it does, and its help. It
/// either assigns one field of the settings, or is applied `by` a function.
macro_rules! keys {
    (|$value:ident| $($name:literal: $syntax:expr, $(naming $role:ident,)? { $($set:tt)+ }, $help:literal;)*) => {
        &[$(Key {
            name: $name,
            syntax: $syntax,
            help: $help,
            role: keys!(role $($role)?),
            set: keys!(set $value $($set)+),
        }),*]
    };
    (role) => { None };
    (role $role:ident) => { Some(Meaning::$role) };
    (set $value:ident by $function:ident) => { $function };
    (set $value:ident $($field:ident).+ = $read:expr) => {
        |settings, $value| {
            settings.$($field).+ = $read;
            Ok(())
        }
    };
}

pub static KEYS: &[Key] = keys! { |value|
    "format": Word("\"text\""), { format = Some(value.choice(FORMATS)?) },
        "matrix, text, thin, micromouse, movingai, pacman, sokoban or png, where the content leaves it open";
    "lines": Pair("FIRST,LAST"), { by set_lines },
        "The grid's first and last line, from 1, or negative from the end";
    "cell-width": Number, { by set_cell_width },
        "The characters that a cell takes in a character grid, separators included";
    "cell-size": Number, { cell_size = Some(value.whole(1)?) },
        "The pixels that a picture has for each side of a cell";
    "several": Switch, { several = value.switch()? },
        "The file holds several mazes";
    "join": Switch, { join = value.switch()? },
        "An LDtk world's levels are one maze";
    "wall-bits": SIDE_BITS, { wall_bits = Some(value.side_bits()?) },
        "Each cell is a number, and these are the bits of its thin walls";
    "passage-bits": SIDE_BITS, { passage_bits = Some(value.side_bits()?) },
        "Each cell is a number, and these are the bits of its open sides";
    "wall": Symbols, naming Wall, { wall = Some(value.symbols()?) },
        "The symbols that are walls";
    "floor": Symbols, naming Floor, { floor = Some(value.symbols()?) },
        "The symbols that are floor";
    "other": Word("\"floor\""), { other = Some(value.choice(OTHERS)?) },
        "floor or wall: what every symbol is that nothing names";
    "opens": Symbols, naming Floor, { opens = value.symbols()? },
        "The names in an editor's map that make a cell floor, though a wall lies under them";
    "player-width": Number, { player_width = Some(value.whole(0)?) },
        "The narrowest gap between walls, in pixels, that the player of an editor's map can pass";
    "intended": Symbols, { intended = value.symbols()? },
        "The names in an editor's map that look like a mistake, and are none";
    "start": Symbols, naming Start, { start = Some(value.symbols()?) },
        "The symbol that marks the start";
    "goal": Symbols, naming Goal, { goal = Some(value.symbols()?) },
        "The symbols that mark goals";
    "start-at": Pair("ROW,COL"), { start_at = Some(value.position()?) },
        "The start's row and column, negative from the end";
    "goal-at": Pairs, { goal_at = Some(value.positions()?) },
        "A goal's row and column, or several; the nearest wins";
    "skip": Switch, { skip = value.switch()? },
        "Leave the file out";
    "solvable": Word("false"), { by set_solvable },
        "Whether there must be a route: true, false or any";
    "unique": Switch, { rules.unique = value.switch()? },
        "There must be exactly one shortest route";
    "connected": Switch, { rules.connected = value.switch()? },
        "Every open cell must be reachable";
    "min-steps": Number, { rules.min_steps = value.whole(0)? },
        "The fewest steps that the shortest route may have";
    "max-steps": Number, { rules.max_steps = value.whole(0)? },
        "The most steps that the shortest route may have";
    "items": Symbols, naming Floor, { by set_items },
        "Symbols that must all be reachable";
    "doors": Links("DOOR=KEY"), naming Floor, { by set_doors },
        "Each door's symbol and its key's, or the field that links it to levers";
    "spent": Symbols, { spent = value.symbols()? },
        "The keys that a door uses up";
    "one-way": Table("SYMBOL=DIRECTION", "{ \">\" = \"right\" }"), naming Floor,
        { one_way = value.by_symbol(Value::directions)? },
        "Symbols and the directions in which each can be left";
    "portals": Links("PORTAL=TARGET"), naming Floor, { by set_portals },
        "Each portal's symbol and its target's, or the field that holds its target";
    "collect": Symbols, naming Floor, { collect = value.symbols()? },
        "Symbols that the route must step on, every one";
    "through-goal": Switch, { goal_ends_play = !value.switch()? },
        "Whether play may pass through a goal";
    "never-stuck": Switch, { rules.never_stuck = value.switch()? },
        "The level must stay winnable whatever the player does";
    "diagonals": Word("\"no-walls\""), { movement.diagonals = value.choice(DIAGONALS)? },
        "never, or past no-walls, past one-wall, or always";
    "costs": Table("SYMBOL=N", "{ \"~\" = 3 }"), naming Floor,
        { costs = value.by_symbol(|factor| factor.whole(1))? },
        "Symbols and the factor on the cost of entering each";
    "step-cost": Number, { movement.step_cost = value.whole(0)? },
        "The cost of a straight move";
    "diagonal-cost": Number, { movement.diagonal_cost = Some(value.whole(0)?) },
        "The cost of a diagonal move";
    "turn-cost": Number, { movement.turn_cost = value.whole(0)? },
        "The cost of each 90° turn";
    "heading": Word("\"up\""), { movement.heading = value.choice(HEADINGS)? },
        "The way faced at the start: up, down, left, right or any";
    "wrap": Switch, { by set_wrap },
        "Opposite edges join: true for both pairs, left-right or up-down";
    "tables": Words("[\"distance\", \"flow\"]"), { by set_tables },
        "Any of distance, flow and next-hop";
    "search": Word("\"dfs\""), { by set_search },
        "bfs, dfs to walk every simple route or, for a game, guided or replay";
    "puzzle": Word("\"crate::boxes\""), { puzzle = rust_path(value, "module")? },
        "The Rust module whose rules prove the maze in a build, in place of walking";
    "game": Word("\"crate::rules::Yard\""), { game = rust_path(value, "type")? },
        "The Rust type, a Game, by which a build script proves the maze in place of walking";
    "max-states": Number, { max_states = Some(value.whole(1)?) },
        "The most states that the search of a puzzle or a game may meet";
    "embed": Switch, { is_tested = !value.switch()? },
        "Whether the build proves a puzzle or a game. If not, a generated test does";
};

const SIDE_BITS: Syntax = Table("SIDE=BIT", "{ up = 1, right = 2, down = 4, left = 8 }");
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
    let width: Option<u8> = value.whole(1).ok().and_then(|width| width.try_into().ok());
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
    settings.movement.wrap_left_right = left_right;
    settings.movement.wrap_up_down = up_down;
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
    let names: &[(&str, u8)] = &[("distance", 0), ("flow", 1), ("next-hop", 2)];
    let asked = value.each(|table| table.choice(names))?;
    let tables = &mut settings.tables;
    [tables.distance, tables.flow, tables.next_hop] = [0, 1, 2].map(|at| asked.contains(&at));
    Ok(())
}

impl Key {
    pub fn named(name: &str) -> Result<&'static Self> {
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
        let example = match self.syntax {
            Switch => "true",
            Number => "4",
            Symbols => "[\"a\", \"4\"]",
            Pair(_) | Pairs => "[3, -2]",
            Links(_) => "{ A = \"a\" }",
            Word(example) | Words(example) | Table(_, example) => example,
        };
        problem!(
            "`{}` takes {wanted}",
            self.name,
            help = format!("for example: {} = {example}", self.name)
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
            if let (Links(_), Ok(second)) = (self.syntax, second)
                && !(self.name == "portals" && (second == "S" || second == "G"))
            {
                symbols.push(second);
            }
        }
        symbols
    }
}
