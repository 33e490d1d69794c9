//! Holds what a search found to the rules. Const rules and a `Game` share it.

use crate::grid::{Rules, Solvable};

/// Why a search ended before it could answer.
#[derive(Clone, Copy)]
pub(crate) enum Halt {
    /// It has met all the states that it may.
    Full,
    /// rustc would warn of a long evaluation.
    Count,
}

#[derive(Clone, Copy)]
pub(crate) struct Findings {
    pub(crate) halt: Option<Halt>,
    pub(crate) states: usize,
    /// Whether a move may cost other than 1.
    pub(crate) is_priced: bool,
    /// The cost and the number of moves of the shortest solution.
    pub(crate) win: Option<(u32, u32)>,
    /// Whether `unique` is asked, and another solution costs as little.
    pub(crate) has_rival: bool,
    /// Whether `never-stuck` is asked, and some state cannot be won from.
    pub(crate) can_get_stuck: bool,
}

/// The first rule that a puzzle breaks.
#[derive(Clone, Copy)]
pub(crate) enum Broken {
    Halted(Halt),
    Unwinnable,
    CostOverflow,
    Winnable,
    NotUnique,
    TooShort,
    TooLong,
    Stuck,
}

/// A list of moves that a message may show.
#[derive(Clone, Copy)]
pub(crate) enum Play {
    Solution,
    Rival,
    Losing,
}

impl Findings {
    /// Those of a search that has found no win yet.
    pub(crate) const fn new(halt: Option<Halt>, states: usize, is_priced: bool) -> Self {
        Self {
            halt,
            states,
            is_priced,
            win: None,
            has_rival: false,
            can_get_stuck: false,
        }
    }

    pub(crate) const fn verdict(&self, rules: Rules) -> Option<Broken> {
        if let Some(halt) = self.halt {
            return Some(Broken::Halted(halt));
        }
        let Some((cost, steps)) = self.win else {
            return match rules.solvable {
                Solvable::Yes => Some(Broken::Unwinnable),
                Solvable::No | Solvable::Any => None,
            };
        };
        Some(if cost == u32::MAX {
            Broken::CostOverflow
        } else if let Solvable::No = rules.solvable {
            Broken::Winnable
        } else if self.has_rival {
            Broken::NotUnique
        } else if steps < rules.min_steps {
            Broken::TooShort
        } else if steps > rules.max_steps {
            Broken::TooLong
        } else if self.can_get_stuck {
            Broken::Stuck
        } else {
            return None;
        })
    }
}

impl Broken {
    /// Whether its message has a picture, given the cells of the states.
    pub(crate) const fn is_drawn(self) -> bool {
        !matches!(self, Self::Halted(_) | Self::CostOverflow)
    }

    /// The plays that its message shows, each with the ink of its cells.
    pub(crate) const fn plays(self) -> &'static [(Play, u8)] {
        match self {
            Self::Halted(_) | Self::Unwinnable | Self::CostOverflow => &[],
            Self::Winnable | Self::TooShort | Self::TooLong => &[(Play::Solution, b'*')],
            Self::NotUnique => &[(Play::Solution, b'1'), (Play::Rival, b'2')],
            Self::Stuck => &[(Play::Losing, b'*')],
        }
    }
}
