//! Walls that lie between the cells, however a format gives them.

use crate::grid::{ALL_SIDES, DOWN, FLOOR, LEFT, RIGHT, SIDES, Size, UP};

pub struct ThinWalls {
    size: Size,
    /// Each cell's byte. Openings in the border are still open.
    pub cells: Vec<u8>,
}

impl ThinWalls {
    pub fn none(size: Size) -> Self {
        Self {
            size,
            cells: vec![FLOOR | ALL_SIDES; size.rows * size.cols],
        }
    }

    /// From a number for each cell, in which `bits` are its walls up, down, right and left.
    pub fn listed(size: Size, numbers: impl Iterator<Item = u32>, bits: [u32; 4]) -> Self {
        let cell = |number: u32| {
            let open = (0..4).filter(|&way| number & bits[way] == 0);
            open.fold(FLOOR, |cell, way| cell | SIDES[way])
        };
        Self {
            size,
            cells: numbers.map(cell).collect(),
        }
    }

    /// The row after the last stands for the bottom border.
    pub fn close_above(&mut self, row: usize, col: usize) {
        let at = row * self.size.cols + col;
        if row < self.size.rows {
            self.cells[at] &= !UP;
        }
        if row > 0 {
            self.cells[at - self.size.cols] &= !DOWN;
        }
    }

    /// The column after the last stands for the right border.
    pub fn close_left_of(&mut self, row: usize, col: usize) {
        let at = row * self.size.cols + col;
        if col < self.size.cols {
            self.cells[at] &= !LEFT;
        }
        if col > 0 {
            self.cells[at - 1] &= !RIGHT;
        }
    }

    /// The first two neighbours that disagree about the wall between them.
    pub fn disagreement(&self) -> Option<[usize; 2]> {
        let cols = self.size.cols;
        (0..self.cells.len()).find_map(|at| {
            if at % cols > 0 && self.differ(at, LEFT, at - 1, RIGHT) {
                Some([at - 1, at])
            } else {
                (at >= cols && self.differ(at, UP, at - cols, DOWN)).then(|| [at - cols, at])
            }
        })
    }

    fn differ(&self, at: usize, side: u8, other: usize, back: u8) -> bool {
        (self.cells[at] & side == 0) != (self.cells[other] & back == 0)
    }

    /// Where opposite edges join, a way through needs a gap in both.
    pub fn join_edges(&mut self) {
        let Size { rows, cols } = self.size;
        let across = (0..rows).map(|row| (row * cols, LEFT, row * cols + cols - 1, RIGHT));
        let down = (0..cols).map(|col| (col, UP, (rows - 1) * cols + col, DOWN));
        for (first, first_side, last, last_side) in across.chain(down) {
            if self.differ(first, first_side, last, last_side) {
                self.cells[first] &= !first_side;
                self.cells[last] &= !last_side;
            }
        }
    }
}
