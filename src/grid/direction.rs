use super::cell::{Cell, Size};
use super::tile::landing;
use core::fmt;

/// One move. Among equally short routes, the one whose moves come first in this order is chosen.
///
/// ```
/// use constmaze::Direction;
///
/// assert!(Direction::Down < Direction::Right);
/// assert_eq!(Direction::DownRight.to_string(), "DR");
/// assert_eq!(Direction::Up.opposite(), Direction::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the row below.
    Down,
    /// To the next column.
    Right,
    /// To the previous column.
    Left,
    /// Up and right at once.
    UpRight,
    /// Up and left at once.
    UpLeft,
    /// Down and right at once.
    DownRight,
    /// Down and left at once.
    DownLeft,
}

// The searches hold a direction as its place in `Direction::ALL`. These tables are references because rustc's
// interpreter copies a const array each time it is indexed.

/// The directions before this one are straight.
pub(crate) const STRAIGHT: usize = Direction::UpRight as usize;

/// As the settings spell them.
pub(crate) const NAMES: [&str; 8] = [
    "up",
    "down",
    "right",
    "left",
    "up-right",
    "up-left",
    "down-right",
    "down-left",
];
/// One more than the change of row.
pub(crate) const ROW_SHIFT: &[usize; 8] = &[0, 2, 1, 1, 0, 0, 2, 2];
/// One more than the change of column.
pub(crate) const COL_SHIFT: &[usize; 8] = &[1, 1, 2, 0, 2, 0, 2, 0];
pub(crate) const OPPOSITE: &[usize; 8] = &[1, 0, 3, 2, 7, 6, 5, 4];

impl Direction {
    /// All eight, in the order that breaks ties. The first four are the straight ones.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Right,
        Self::Left,
        Self::UpRight,
        Self::UpLeft,
        Self::DownRight,
        Self::DownLeft,
    ];

    /// The move that undoes this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[OPPOSITE[self as usize]]
    }

    /// The direction after a turn of 90° to the left, as seen from above.
    #[must_use]
    pub const fn turn_left(self) -> Self {
        self.turn_right().opposite()
    }

    /// The direction after a turn of 90° to the right, as seen from above.
    #[must_use]
    pub const fn turn_right(self) -> Self {
        match self {
            Self::Up => Self::Right,
            Self::Right => Self::Down,
            Self::Down => Self::Left,
            Self::Left => Self::Up,
            Self::UpRight => Self::DownRight,
            Self::DownRight => Self::DownLeft,
            Self::DownLeft => Self::UpLeft,
            Self::UpLeft => Self::UpRight,
        }
    }

    /// The change of row and of column, each -1, 0 or 1.
    pub const fn offset(self) -> (isize, isize) {
        let (row, col): (usize, usize) = (ROW_SHIFT[self as usize], COL_SHIFT[self as usize]);
        (row as isize - 1, col as isize - 1)
    }

    pub(crate) const fn letters(self) -> &'static str {
        ["U", "D", "R", "L", "UR", "UL", "DR", "DL"][self as usize]
    }

    /// Where a move that is known to be legal ends, given each portal's cell and then its target's.
    pub(crate) const fn lands(self, from: Cell, size: Size, portals: &[u32]) -> Cell {
        let next = self.leads(from, size);
        if portals.is_empty() {
            next
        } else {
            size.cell(landing(portals, next.row * size.cols + next.col))
        }
    }

    /// The cell that such a move enters. Only a grid that wraps has one over its edge.
    pub(crate) const fn leads(self, from: Cell, size: Size) -> Cell {
        Cell {
            row: (from.row + size.rows + ROW_SHIFT[self as usize] - 1) % size.rows,
            col: (from.col + size.cols + COL_SHIFT[self as usize] - 1) % size.cols,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letters())
    }
}
