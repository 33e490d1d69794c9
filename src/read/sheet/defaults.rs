//! What a format's symbols mean, and where its ends are, when the settings do not say.

use crate::grid::symbols::{FLOORS, GOALS, STARTS, WALLS};

type SymbolList = &'static [&'static str];

#[derive(Debug, PartialEq, Eq)]
pub struct Defaults {
    pub wall: SymbolList,
    pub floor: SymbolList,
    pub start: SymbolList,
    pub goal: SymbolList,
    /// Symbols that the format's reader writes itself, and that no setting changes.
    pub fixed: &'static [(&'static str, Meaning)],
    pub ends: Convention,
}

/// Where the ends are when nothing marks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The two openings of the border.
    Openings,
    /// Two such openings, or else the top left and the bottom right.
    Corners,
    /// The bottom left and the centre.
    Micromouse,
    /// The goal's symbol is floor, and marks the goal only where it stands once.
    LoneDot,
}

/// An editor's map, in which a cell has several names.
pub const NONE: &Defaults = &Defaults {
    wall: &[],
    floor: &[],
    start: &[],
    goal: &[],
    fixed: &[],
    ends: Convention::Openings,
};
pub const CHARACTERS: &Defaults = &Defaults {
    wall: WALLS,
    floor: FLOORS,
    start: STARTS,
    goal: GOALS,
    fixed: &[],
    ends: Convention::Corners,
};
pub const NUMBERS: &Defaults = &Defaults {
    wall: &["1"],
    floor: &["0"],
    ..*CHARACTERS
};
pub const THIN: &Defaults = &Defaults {
    wall: &[],
    fixed: &[(" ", Meaning::Floor)],
    ends: Convention::Openings,
    ..*CHARACTERS
};
pub const MICROMOUSE: &Defaults = &Defaults {
    ends: Convention::Micromouse,
    ..*THIN
};
/// `W` is water, which cannot be entered from land.
pub const MOVING_AI: &Defaults = &Defaults {
    wall: &["@", "O", "T", "W"],
    floor: &[".", "G", "S"],
    ..*NONE
};
pub const PACMAN: &Defaults = &Defaults {
    wall: &["%"],
    floor: &[" ", ".", "o", "G", "1", "2", "3", "4"],
    start: &["P"],
    goal: &["."],
    fixed: &[],
    ends: Convention::LoneDot,
};
pub const SOKOBAN: &Defaults = &Defaults {
    wall: &["#"],
    floor: &[" ", "$", ".", "*"],
    start: &["@", "+"],
    ..*NONE
};
#[cfg(feature = "png")]
pub const PICTURE: &Defaults = &Defaults {
    fixed: &[("#", Meaning::Wall), (" ", Meaning::Floor)],
    ..*NONE
};

impl Defaults {
    pub fn list(&self, role: Meaning) -> SymbolList {
        match role {
            Meaning::Start => self.start,
            Meaning::Goal => self.goal,
            Meaning::Wall => self.wall,
            Meaning::Floor => self.floor,
        }
    }

    pub fn role(&self, symbol: &str) -> Option<Meaning> {
        [Meaning::Floor, Meaning::Wall, Meaning::Start, Meaning::Goal]
            .into_iter()
            .find(|&role| self.list(role).contains(&symbol))
    }
}

/// What a symbol is. Where several keys name one, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Start,
    Goal,
    Wall,
    Floor,
}

impl Meaning {
    /// It is also the name of its key.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Wall => "wall",
            Self::Floor => "floor",
        }
    }
}
