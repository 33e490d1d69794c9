//! The settings of one maze, from `mazes.toml` and from flags.

pub mod change;
pub mod config;
pub mod config_files;
pub mod conflicts;
pub mod keys;
pub mod path;
mod patterns;
pub mod ranges;
pub mod usage;
pub mod value;

use super::problem::{Problem, Result, quoted_list};
use super::sheet::defaults::Meaning;
use super::sort::sort;
use crate::grid::{Movement, Rules};
use crate::job::Strategy;
use std::collections::BTreeMap;
use value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Matrix,
    Text,
    Thin,
    Micromouse,
    MovingAi,
    Pacman,
    Sokoban,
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
    pub cell_width: Option<u8>,
    pub cell_size: Option<u32>,
    pub several: bool,
    pub join: bool,
    /// The bit of each straight direction's wall.
    pub wall_bits: Option<[u32; 4]>,
    /// The bit of each straight direction that is open.
    pub passage_bits: Option<[u32; 4]>,
    pub wall: Option<Vec<String>>,
    pub floor: Option<Vec<String>>,
    /// The role of every symbol that nothing names.
    pub other: Option<Meaning>,
    /// The names that make a cell of an editor's map floor, though a wall lies under them.
    pub opens: Vec<String>,
    /// In pixels.
    pub player_width: Option<u32>,
    /// The names in an editor's map whose doubtful use is no mistake.
    pub intended: Vec<String>,
    pub start: Option<Vec<String>>,
    pub goal: Option<Vec<String>>,
    pub start_at: Option<[i64; 2]>,
    pub goal_at: Option<Vec<[i64; 2]>>,
    pub skip: bool,
    pub rules: Rules,
    pub items: Vec<String>,
    /// What `items` named before it was emptied. They are floor, unless anything else gives them a role.
    pub former_items: Vec<String>,
    /// Each door and its key.
    pub doors: Vec<(String, String)>,
    /// Each door that levers open, and the field that links them.
    pub linked_doors: Vec<(String, String)>,
    pub spent: Vec<String>,
    /// Each symbol, and a bit for each direction in which it can be left.
    pub one_way: Vec<(String, u8)>,
    /// Each portal and its target.
    pub portals: Vec<(String, String)>,
    /// Each portal, and the field that holds its target.
    pub linked_portals: Vec<(String, String)>,
    pub collect: Vec<String>,
    /// The opposite of `through-goal`.
    pub goal_ends_play: bool,
    pub costs: Vec<(String, u32)>,
    pub movement: Movement,
    pub tables: Tables,
    /// The path of the module that has the game's own rules.
    pub puzzle: Option<String>,
    /// The path of the type that has them, as a `Game`.
    pub game: Option<String>,
    pub strategy: Strategy,
    pub max_states: Option<u32>,
    /// The opposite of `embed`.
    pub is_tested: bool,
    /// Each symbol that is named, and the keys that name it in order of precedence.
    pub(super) named: BTreeMap<String, Vec<&'static Key>>,
    /// Each key in force that names a range, with its value as it is written.
    pub(super) ranged: Vec<(&'static Key, Value)>,
}

impl Settings {
    pub fn has_no_goal(&self) -> bool {
        self.goal.as_ref().is_some_and(Vec::is_empty) && self.goal_at.is_none()
    }

    pub fn list(&self, role: Meaning) -> Option<&[String]> {
        match role {
            Meaning::Wall => &self.wall,
            Meaning::Floor => &self.floor,
            Meaning::Start => &self.start,
            Meaning::Goal => &self.goal,
        }
        .as_deref()
    }

    /// The keys that name a symbol. The first gives its role.
    pub fn keys_of(&self, symbol: &str) -> &[&'static Key] {
        self.named.get(symbol).map_or(&[], Vec::as_slice)
    }

    /// The role of every symbol that nothing names: what `other` says, or a wall where only the floor is declared,
    /// since that can open no way. Only a list that `applies` to the file counts.
    pub fn other_symbols(&self, applies: impl Fn(&[String]) -> bool) -> Option<Meaning> {
        let is_declared = |role: Meaning| self.list(role).is_some_and(&applies);
        let only_floor: bool = is_declared(Meaning::Floor) && !is_declared(Meaning::Wall);
        self.other.or(only_floor.then_some(Meaning::Wall))
    }

    /// The role of a text's symbols that nothing names. A puzzle's rules read them, so there they are floor by default.
    /// Where they have a role, the legend is open.
    pub fn unnamed_symbols(&self) -> Option<Meaning> {
        let are_for_rules: bool = self.own_rules().is_some() && self.floor.is_none();
        self.other_symbols(|_| true)
            .or(are_for_rules.then_some(Meaning::Floor))
    }

    /// The path in `puzzle` or in `game`. A maze that has either is called a puzzle, and is not walked.
    pub fn own_rules(&self) -> Option<&str> {
        self.puzzle.as_deref().or(self.game.as_deref())
    }

    /// Whether a key names a symbol.
    pub fn names(&self, key: &str, symbol: &str) -> bool {
        self.keys_of(symbol).iter().any(|naming| naming.name == key)
    }

    /// Whether a cell of an editor's map is a wall unless it has a floor.
    pub fn needs_floor(&self) -> bool {
        self.other_symbols(|_| true) == Some(Meaning::Wall)
    }

    /// Whether a declared name of an editor's map makes a difference. A mere floor makes none, unless cells need one.
    pub fn matters(&self, name: &str) -> bool {
        let keys: &[&Key] = self.keys_of(name);
        !keys.is_empty() && self.needs_floor() || keys.iter().any(|key| key.name != "floor")
    }

    /// Refuses what looks like a mistake in an editor's map, unless its name is `intended`. The `outcome` says what the
    /// proof would then take it for.
    pub fn doubt(
        &self,
        name: &str,
        outcome: &str,
        problem: impl FnOnce() -> Problem,
    ) -> Result<()> {
        if self.intended.iter().any(|intended| intended == name) {
            return Ok(());
        }
        let names = self.intended.iter().map(String::as_str).chain([name]);
        Err(problem()
            .or(format!("if {outcome}"))
            .set("intended", quoted_list(names)))
    }

    /// The symbols of doors of either kind.
    pub fn door_symbols(&self) -> impl Iterator<Item = &String> {
        let doors = self.doors.iter().chain(&self.linked_doors);
        doors.map(|(door, _)| door)
    }

    pub fn declared(&self) -> impl Iterator<Item = &str> {
        self.named.keys().map(String::as_str)
    }

    pub fn declares(&self, symbol: &str) -> bool {
        !self.keys_of(symbol).is_empty()
    }

    /// Whether `wall` or `floor` is set.
    pub fn has_legend(&self) -> bool {
        self.wall.is_some() || self.floor.is_some()
    }

    /// Whether any of these names is a door that has a key.
    pub fn is_locked(&self, names: &[String]) -> bool {
        self.doors.iter().any(|(door, _)| names.contains(door))
    }
}

/// The different keys of these doors, in order.
pub fn key_symbols<'a>(doors: impl IntoIterator<Item = &'a (String, String)>) -> Vec<&'a str> {
    let mut keys: Vec<&str> = doors.into_iter().map(|(_, key)| key.as_str()).collect();
    sort(&mut keys);
    keys.dedup();
    keys
}

/// The error says what the key takes.
type Set = fn(&mut Settings, &Value) -> Result<(), String>;

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub syntax: Syntax,
    pub help: &'static str,
    /// What the symbols in its value become.
    pub role: Option<Meaning>,
    set: Set,
}

/// How a value is written. It decides how the flag is parsed, and where the symbols stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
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
