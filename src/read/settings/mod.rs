//! The keys of `mazes.toml` and of the command line, and what each accepts.

pub mod config;
pub mod config_files;
pub mod conflicts;
mod patterns;
pub mod usage;

use crate::grid::direction::{Direction, NAMES};
use crate::grid::limits::MOST_KEYS;
use crate::grid::movement::{Diagonals, Movement};
use crate::grid::spec::{Rules, Solvable};
use crate::read::files::unicode::plain;
use crate::read::problem::{Problem, closest, is_invisible};
use crate::read::sheet::symbols::canonical;

/// Each key, an example of its value, and what it means.
pub const KEYS: [(&str, &str, &str); 35] = [
    (
        "format",
        "\"text\"",
        "matrix, text, thin, micromouse, movingai, pacman or png, where the content leaves it open",
    ),
    (
        "lines",
        "[3, -2]",
        "The grid's first and last line, from 1, or negative from the end",
    ),
    (
        "cell-size",
        "4",
        "The pixels that a picture has for each side of a cell",
    ),
    ("several", "true", "The file holds several mazes"),
    ("join", "true", "An LDtk world's levels are one maze"),
    (
        "wall-bits",
        "{ up = 1, right = 2, down = 4, left = 8 }",
        "Each cell is a number, and these are the bits of its thin walls",
    ),
    ("wall", "[\"1\", \"4\"]", "The symbols that are walls"),
    ("floor", "[\"0\", \"2\"]", "The symbols that are floor"),
    ("start", "\"S\"", "The symbol that marks the start"),
    ("goal", "\"G\"", "The symbols that mark goals"),
    (
        "start-at",
        "[0, 0]",
        "The start's row and column, negative from the end",
    ),
    (
        "goal-at",
        "[-1, -1]",
        "A goal's row and column, or several; the nearest wins",
    ),
    ("skip", "true", "Leave the file out"),
    (
        "solvable",
        "false",
        "Whether there must be a route: true, false or any",
    ),
    ("unique", "true", "There must be exactly one shortest route"),
    ("connected", "true", "Every open cell must be reachable"),
    (
        "min-steps",
        "10",
        "The fewest steps that the shortest route may have",
    ),
    (
        "max-steps",
        "100",
        "The most steps that the shortest route may have",
    ),
    ("items", "[\"c\"]", "Symbols that must all be reachable"),
    ("doors", "{ A = \"a\" }", "Each door's symbol and its key's"),
    ("spent", "[\"k\"]", "The keys that a door uses up"),
    (
        "one-way",
        "{ \">\" = \"right\" }",
        "Symbols and the directions in which each can be left",
    ),
    (
        "portals",
        "{ T = \"t\" }",
        "Each portal's symbol and its target's",
    ),
    (
        "collect",
        "[\"c\"]",
        "Symbols that the route must step on, every one",
    ),
    (
        "through-goal",
        "false",
        "Whether play may pass through a goal",
    ),
    (
        "never-stuck",
        "true",
        "The level must stay winnable whatever the player does",
    ),
    (
        "diagonals",
        "\"no-walls\"",
        "never, or past no-walls, past one-wall, or always",
    ),
    (
        "costs",
        "{ \"~\" = 3 }",
        "Symbols and the factor on the cost of entering each",
    ),
    ("step-cost", "70", "The cost of a straight move"),
    ("diagonal-cost", "99", "The cost of a diagonal move"),
    ("turn-cost", "2", "The cost of each 90° turn"),
    (
        "heading",
        "\"up\"",
        "The way faced at the start: up, down, left, right or any",
    ),
    ("wrap", "true", "Opposite edges join"),
    (
        "tables",
        "[\"distance\", \"flow\"]",
        "Any of distance, flow and next-hop",
    ),
    (
        "search",
        "\"dfs\"",
        "bfs, or dfs to walk every simple route",
    ),
];

/// A setting's value, from TOML or from a flag.
#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
    /// A float or a date, which no key takes.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Matrix,
    Text,
    Thin,
    Micromouse,
    MovingAi,
    Pacman,
    Png,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tables {
    pub distance: bool,
    pub flow: bool,
    pub next_hop: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub format: Option<Format>,
    pub lines: Option<[i64; 2]>,
    pub cell_size: Option<usize>,
    pub several: bool,
    pub join: bool,
    /// The bit of each straight direction's wall.
    pub wall_bits: Option<[u32; 4]>,
    pub wall: Option<Vec<String>>,
    pub floor: Option<Vec<String>>,
    pub start: Option<Vec<String>>,
    pub goal: Option<Vec<String>>,
    pub start_at: Option<[i64; 2]>,
    pub goal_at: Option<Vec<[i64; 2]>>,
    pub skip: bool,
    pub rules: Rules,
    pub items: Vec<String>,
    /// Each door and its key.
    pub doors: Vec<(String, String)>,
    pub spent: Vec<String>,
    /// Each symbol, and a bit for each direction in which it can be left.
    pub one_way: Vec<(String, u8)>,
    /// Each portal and its target.
    pub portals: Vec<(String, String)>,
    pub collect: Vec<String>,
    /// The opposite of `through-goal`.
    pub goal_ends_play: bool,
    pub costs: Vec<(String, u32)>,
    pub movement: Movement,
    pub tables: Tables,
}

impl Settings {
    /// Replaces what a key held.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<(), Problem> {
        let Some((_, example, _)) = KEYS.iter().find(|(name, ..)| *name == key) else {
            return Err(unknown_key(key));
        };
        self.assign(key, value).map_err(|wanted| {
            Problem::new(
                format!("`{key}` takes {wanted}"),
                format!("for example: {key} = {example}"),
            )
        })
    }

    pub fn has_no_goal(&self) -> bool {
        self.goal.as_ref().is_some_and(Vec::is_empty) && self.goal_at.is_none()
    }

    /// Every symbol that is named, with the key that names it.
    pub fn symbols(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let roles = [
            ("start", &self.start),
            ("goal", &self.goal),
            ("wall", &self.wall),
            ("floor", &self.floor),
        ];
        let roles = roles
            .into_iter()
            .flat_map(|(key, list)| list.iter().flatten().map(move |symbol| (key, symbol)));
        roles
            .chain(self.items.iter().map(|item| ("items", item)))
            .chain(
                self.doors
                    .iter()
                    .flat_map(|(door, key)| [("doors", door), ("doors", key)]),
            )
            .chain(self.collect.iter().map(|coin| ("collect", coin)))
            .chain(self.one_way.iter().map(|(ledge, _)| ("one-way", ledge)))
            .chain(self.portals.iter().map(|(portal, _)| ("portals", portal)))
            // A portal may lead to the start or the goal, which stay what they are.
            .chain(
                self.portals
                    .iter()
                    .filter(|(_, target)| target != "S" && target != "G")
                    .map(|(_, target)| ("portals", target)),
            )
            .chain(self.costs.iter().map(|(costly, _)| ("costs", costly)))
            .map(|(key, symbol)| (key, symbol.as_str()))
    }

    /// The error says what the key takes.
    fn assign(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match key {
            "format" => {
                use Format::*;
                let names = [
                    "matrix",
                    "text",
                    "thin",
                    "micromouse",
                    "movingai",
                    "pacman",
                    "png",
                ];
                self.format = Some(value.choice(
                    names,
                    [Matrix, Text, Thin, Micromouse, MovingAi, Pacman, Png],
                )?);
            }
            "lines" => {
                let range = value.position().ok().filter(|range| !range.contains(&0));
                self.lines = Some(
                    range
                        .ok_or("a first and a last line, counted from 1, or from -1 at the end")?,
                );
            }
            "cell-size" => self.cell_size = Some(value.whole(1)? as usize),
            "several" => self.several = value.switch()?,
            "join" => self.join = value.switch()?,
            "wall-bits" => {
                self.wall_bits = Some(
                    value
                        .wall_bits()
                        .ok_or("a different power of two for each of up, right, down and left")?,
                )
            }
            "wall" => self.wall = Some(value.each(Value::symbol)?),
            "floor" => self.floor = Some(value.each(Value::symbol)?),
            "start" => self.start = Some(value.each(Value::symbol)?),
            "goal" => self.goal = Some(value.each(Value::symbol)?),
            "start-at" => self.start_at = Some(value.position()?),
            "goal-at" => {
                self.goal_at = Some(match value {
                    Value::List(list) if matches!(list.first(), Some(Value::List(_))) => {
                        value.each(Value::position)?
                    }
                    _ => vec![value.position()?],
                });
            }
            "skip" => self.skip = value.switch()?,
            "solvable" => {
                self.rules.solvable = match value {
                    Value::Text(text) if text == "any" => Solvable::Any,
                    Value::Bool(true) => Solvable::Yes,
                    Value::Bool(false) => Solvable::No,
                    _ => return Err("true, false or \"any\"".to_owned()),
                }
            }
            "unique" => self.rules.unique = value.switch()?,
            "connected" => self.rules.connected = value.switch()?,
            "min-steps" => self.rules.min_steps = value.whole(0)?,
            "max-steps" => self.rules.max_steps = value.whole(0)?,
            "items" => self.items = value.each(Value::symbol)?,
            "doors" => {
                self.doors = value.by_symbol(Value::symbol)?;
                if key_symbols(&self.doors).len() > MOST_KEYS {
                    return Err(format!(
                        "at most {MOST_KEYS} keys, since each one doubles the search"
                    ));
                }
            }
            "spent" => self.spent = value.each(Value::symbol)?,
            "one-way" => self.one_way = value.by_symbol(Value::directions)?,
            "portals" => self.portals = value.by_symbol(Value::symbol)?,
            "collect" => self.collect = value.each(Value::symbol)?,
            "through-goal" => self.goal_ends_play = !value.switch()?,
            "never-stuck" => self.rules.never_stuck = value.switch()?,
            "diagonals" => {
                use Diagonals::*;
                self.movement.diagonals = value.choice(
                    ["never", "no-walls", "one-wall", "always"],
                    [Never, NoWalls, OneWall, Always],
                )?;
            }
            "costs" => self.costs = value.by_symbol(|factor| factor.whole(1))?,
            "step-cost" => self.movement.step_cost = value.whole(0)?,
            "diagonal-cost" => self.movement.diagonal_cost = Some(value.whole(0)?),
            "turn-cost" => self.movement.turn_cost = value.whole(0)?,
            "heading" => {
                use Direction::*;
                self.movement.heading = value.choice(
                    ["up", "down", "left", "right", "any"],
                    [Some(Up), Some(Down), Some(Left), Some(Right), None],
                )?;
            }
            "wrap" => self.movement.wrap = value.switch()?,
            "tables" => {
                let asked = value
                    .each(|table| table.choice(["distance", "flow", "next-hop"], [0, 1, 2]))?;
                self.tables = Tables {
                    distance: asked.contains(&0),
                    flow: asked.contains(&1),
                    next_hop: asked.contains(&2),
                };
            }
            "search" => self.rules.backtrack = value.choice(["bfs", "dfs"], [false, true])?,
            _ => unreachable!("`{key}` is in KEYS"),
        }
        Ok(())
    }
}

/// The different keys of these doors, in order.
pub fn key_symbols<'a>(doors: impl IntoIterator<Item = &'a (String, String)>) -> Vec<&'a str> {
    let mut keys: Vec<&str> = doors.into_iter().map(|(_, key)| key.as_str()).collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

fn unknown_key(key: &str) -> Problem {
    let names = KEYS.map(|(name, ..)| name);
    let help = match closest(key, names.into_iter().chain(["files", "maze"])) {
        Some(_) if key == "files" => "put it under a `[[maze]]` line".to_owned(),
        Some("maze") => "did you mean `[[maze]]`?".to_owned(),
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the settings are {}", names.join(", ")),
    };
    Problem::new(format!("there is no setting `{key}`"), help)
}

impl Value {
    fn switch(&self) -> Result<bool, String> {
        match self {
            Self::Bool(on) => Ok(*on),
            _ => Err("true or false".to_owned()),
        }
    }

    fn whole(&self, least: u32) -> Result<u32, String> {
        match *self {
            Self::Int(number) if (least.into()..=u32::MAX.into()).contains(&number) => {
                Ok(number as u32)
            }
            _ => Err(format!("a whole number from {least} to {}", u32::MAX)),
        }
    }

    fn choice<T: Copy, const N: usize>(
        &self,
        names: [&str; N],
        values: [T; N],
    ) -> Result<T, String> {
        let place = names
            .iter()
            .position(|name| matches!(self, Self::Text(text) if text == name));
        place
            .map(|place| values[place])
            .ok_or_else(|| format!("one of \"{}\"", names.join("\", \"")))
    }

    fn symbol(&self) -> Result<String, String> {
        match self {
            Self::Int(number) => Ok(number.to_string()),
            Self::Text(text) if !plain(text.clone()).is_empty() && !text.contains(is_invisible) => {
                Ok(canonical(&plain(text.clone())).into_owned())
            }
            _ => Err("symbols: each a visible character or a number".to_owned()),
        }
    }

    /// A bit for each direction that is named.
    fn directions(&self) -> Result<u8, String> {
        let bits = self.each(|name| {
            name.choice(NAMES, Direction::ALL.map(|direction| 1 << direction as u8))
        })?;
        bits.into_iter()
            .reduce(|all, bit| all | bit)
            .ok_or_else(|| "at least one direction for each symbol".to_owned())
    }

    fn wall_bits(&self) -> Option<[u32; 4]> {
        let sides = self
            .by_symbol(|bit| bit.whole(1))
            .ok()
            .filter(|sides| sides.len() == 4)?;
        let bits = [0, 1, 2, 3].map(|dir| {
            sides
                .iter()
                .find(|(name, bit)| name == NAMES[dir] && bit.is_power_of_two())
                .map_or(0, |side| side.1)
        });
        (bits.iter().fold(0, |all, bit| all | bit).count_ones() == 4).then_some(bits)
    }

    fn position(&self) -> Result<[i64; 2], String> {
        match self {
            Self::List(list) if matches!(list[..], [Self::Int(_), Self::Int(_)]) => {
                Ok([0, 1].map(|index| {
                    if let Self::Int(number) = list[index] {
                        number
                    } else {
                        0
                    }
                }))
            }
            _ => Err("a row and a column, counted from 0, or from -1 at the end".to_owned()),
        }
    }

    /// A list of values, or a single one.
    fn each<T>(&self, read: impl Fn(&Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        match self {
            Self::List(list) => list.iter().map(read).collect(),
            _ => Ok(vec![read(self)?]),
        }
    }

    fn by_symbol<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, String>,
    ) -> Result<Vec<(String, T)>, String> {
        let Self::Map(map) = self else {
            return Err("a table whose keys are symbols".to_owned());
        };
        map.iter()
            .map(|(symbol, value)| Ok((Self::Text(symbol.clone()).symbol()?, read(value)?)))
            .collect()
    }
}
