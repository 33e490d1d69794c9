//! A grid's open cells as bits, in blocks of 16×16. This is arithmetic: `search/blocks` floods them.
//!
//! Colour the cells like a chessboard. A block is two `u128`, one for each colour, in which a cell has the bit
//! `8 * col + row / 2`. A cell and the one above or below it thus share a bit, and each column has a byte.

use super::cell::{Cell, Size};

pub(crate) const SIDE: usize = 16;
/// The bits of the even columns. In those, colour 0 lies on the even rows.
pub(crate) const EVEN_COLS: u128 = u128::MAX / 0xffff * 0xff;
/// The bit of each column's first two rows.
pub(crate) const TOP: u128 = u128::MAX / 0xff;

// As bytes, the blocks are first one of these each. Then come the two words of each that is mixed, the lowest byte first.
#[cfg_attr(not(feature = "build"), allow(dead_code))]
pub(crate) const EMPTY: u8 = b'0';
pub(crate) const FULL: u8 = b'1';
pub(crate) const MIXED: u8 = b'2';

/// Blocks are numbered from 1, row by row, with empty ones above, below and between the rows.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    /// From a block to the one below.
    pub(crate) width: usize,
    /// One more than the last number.
    pub(crate) count: usize,
}

impl Blocks {
    pub(crate) const fn new(size: Size) -> Self {
        let width = size.cols.div_ceil(SIDE) + 1;
        Self {
            width,
            count: (size.rows.div_ceil(SIDE) + 2) * width + 1,
        }
    }

    /// A cell's colour, block and bit.
    pub(crate) const fn place(self, Cell { row, col }: Cell) -> (usize, usize, u128) {
        let block = (row / SIDE + 1) * self.width + col / SIDE + 1;
        let bit: u128 = 1 << (col % SIDE * 8 + row % SIDE / 2);
        ((row + col) % 2, block, bit)
    }
}
