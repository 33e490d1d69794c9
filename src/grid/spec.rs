//! The question that a maze poses. The readers make it; rustc and the command line answer it with the same code.

use super::cell::Cell;
use super::grid::Grid;
use super::macros::min;

#[derive(Clone, Copy, Debug)]
pub struct Spec<'a> {
    pub grid: Grid<'a>,
    /// The number of cells that are not walls.
    pub open: usize,
    pub ends: Ends<'a>,
    pub rules: Rules,
    pub source: Source<'a>,
}

impl Spec<'_> {
    pub const fn has_aim(&self) -> bool {
        self.grid.has_aim(self.ends.goals)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ends<'a> {
    pub start: Cell,
    pub goals: &'a [Cell],
    /// Where the start came from, and where the goals did.
    pub from: (Origin, Origin),
}

impl Ends<'_> {
    pub const fn is_puzzle(&self) -> bool {
        matches!(self.from.1, Origin::Puzzle)
    }

    /// The start, unless it is a puzzle's that nothing marks.
    pub const fn known_start(&self) -> Option<Cell> {
        match self.from.0 {
            Origin::Puzzle => None,
            _ => Some(self.start),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Setting,
    Mark,
    Micromouse,
    Opening,
    Corner,
    /// The game's own rules say. A puzzle's goals always do, and its start unless one is marked.
    Puzzle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub solvable: Solvable,
    pub unique: bool,
    pub connected: bool,
    pub items: bool,
    pub min_steps: u32,
    pub max_steps: u32,
    pub backtrack: bool,
    pub never_stuck: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvable {
    Yes,
    No,
    Any,
}

impl Rules {
    pub const DEFAULT: Self = Self {
        solvable: Solvable::Yes,
        unique: false,
        connected: false,
        items: false,
        min_steps: 0,
        max_steps: u32::MAX,
        backtrack: false,
        never_stuck: false,
    };

    /// Whether any rule is about play, beyond the shortest route. The command and a build both go by this, and a new
    /// rule does not compile until it is placed here.
    pub const fn are_about_play(self) -> bool {
        let Self {
            connected,
            items,
            never_stuck,
            solvable: _,
            unique: _,
            min_steps: _,
            max_steps: _,
            backtrack: _,
        } = self;
        connected || items || never_stuck
    }

    /// What a search has learnt that looks for a second route only where `unique` asks for that.
    pub(crate) const fn if_unique_is_asked(self, is_unique: bool) -> Option<bool> {
        if self.unique { Some(is_unique) } else { None }
    }
}

/// A bound that a macro is given, as any type of integer. One too large for 32 bits is more than any search meets.
pub const fn bound(value: u128) -> u32 {
    min!(value, u32::MAX as u128) as u32
}

impl Default for Rules {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a message needs in order to point at a maze and at its settings. All its text is safe to print.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub file: &'a str,
    pub lines: Lines<'a>,
    pub settings: SettingsSource<&'a str>,
}

/// The line of the file on which each cell stands.
#[derive(Clone, Copy, Debug)]
pub enum Lines<'a> {
    /// A picture, a binary file or a grid made in memory.
    None,
    /// An editor's map: the x and y that the editor shows for its first cell, and whether `player-width` bars a move.
    Editor(i32, i32, bool),
    /// Only the line on which the maze begins is known.
    Only(u32),
    /// The first row's line, and the distance from one row to the next.
    Every(u32, u32),
    Rows(&'a [u32]),
    Cells(&'a [u32]),
}

/// Where a maze's settings are written.
#[derive(Clone, Copy, Debug)]
pub enum SettingsSource<Text> {
    /// The path of a `mazes.toml`, and the TOML string that selects this maze in it.
    Toml(Text, Text),
    Flags,
    Builder,
    Macro,
}
