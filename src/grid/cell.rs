use super::macros::each;
use core::fmt;

/// A place in a grid, counted from 0 at the top left.
///
/// ```
/// let cell = constmaze::Cell::new(2, 4);
/// assert_eq!((cell.row(), cell.col()), (2, 4));
/// assert_eq!(cell.to_string(), "(2, 4)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub(crate) row: usize,
    pub(crate) col: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The row, growing downward.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, growing to the right.
    pub const fn col(self) -> usize {
        self.col
    }

    pub(crate) const fn is(self, other: Self) -> bool {
        self.row == other.row && self.col == other.col
    }

    pub(crate) const fn is_among(self, cells: &[Self]) -> bool {
        each!(for &cell in cells {
            if self.is(cell) {
                return true;
            }
        });
        false
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// The rows and columns of a grid, whose cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The index of a cell that is known to be in the grid.
    pub const fn at(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    pub const fn index(self, cell: Cell) -> Option<usize> {
        if cell.row < self.rows && cell.col < self.cols {
            Some(cell.row * self.cols + cell.col)
        } else {
            None
        }
    }

    pub const fn cell(self, index: usize) -> Cell {
        Cell {
            row: index / self.cols,
            col: index % self.cols,
        }
    }
}
