use super::cell::Cell;
use super::limits::BACKTRACK_STEPS;
use core::fmt;

/// Why a search or a change to a grid gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No goal can be reached from the start.
    NoRoute,
    /// The buffer is shorter than the job needs.
    BufferTooSmall {
        /// The length that would do, in the buffer's own elements.
        needed: usize,
    },
    /// This cell is not in the grid.
    OutsideGrid(Cell),
    /// This start or goal is a wall.
    OnWall(Cell),
    /// A cost reached `u32::MAX`.
    CostOverflow,
    /// The backtracking search used up its budget of 250,000 steps.
    TooMuchWork,
    /// A game has more states than its search may meet, or than fit in memory.
    TooManyStates,
    /// The grid has no cells, or more than 2²⁷ search states.
    BadSize,
    /// These settings do not go together, for the reason given.
    Unsupported(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRoute => f.write_str("no route leads from the start to a goal"),
            Self::BufferTooSmall { needed } => {
                write!(f, "the buffer is too small: it needs a length of {needed}")
            }
            Self::OutsideGrid(cell) => write!(f, "{cell} is outside the grid"),
            Self::OnWall(cell) => write!(f, "{cell} is a wall"),
            Self::CostOverflow => f.write_str("the cost overflows 32 bits"),
            Self::TooMuchWork => write!(
                f,
                "backtracking gave up after {BACKTRACK_STEPS} steps: search breadth-first"
            ),
            Self::TooManyStates => f.write_str("the game has too many states to search"),
            Self::BadSize => f.write_str("the grid is empty, or too large to search"),
            Self::Unsupported(reason) => f.write_str(reason),
        }
    }
}

impl core::error::Error for Error {}
