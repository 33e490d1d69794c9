//! Writes a large grid's cells as blocks of bits.

use crate::grid::blocks::{Blocks, EMPTY, EVEN_COLS, FULL, MIXED, SIDE, TOP};
use crate::grid::{Cell, FLOOR, Grid, WALL, tile};

/// Each block's two colours.
pub struct Bits(pub Vec<[u128; 2]>);

impl Bits {
    pub fn open(grid: &Grid<'_>) -> Self {
        const { assert!(FLOOR & 0x40 != 0 && WALL & 0x40 == 0) };
        let blocks = Blocks::new(grid.size);
        let mut bits: Vec<[u128; 2]> = vec![[0; 2]; blocks.count];
        for (row, cells) in grid.cells.chunks(grid.size.cols).enumerate() {
            let (whole, rest) = cells.as_chunks::<SIDE>();
            let mut last = [0; SIDE];
            last[..rest.len()].copy_from_slice(rest);
            let (colour, first, _) = blocks.place(Cell::new(row, 0));
            for (block, cells) in bits[first..].iter_mut().zip(whole.iter().chain([&last])) {
                let open = (u128::from_le_bytes(*cells) >> 6 & TOP) << (row % SIDE / 2);
                block[colour] |= open & EVEN_COLS;
                block[colour ^ 1] |= open & !EVEN_COLS;
            }
        }
        Self(bits)
    }

    pub fn items(grid: &Grid<'_>) -> Self {
        let blocks = Blocks::new(grid.size);
        let mut bits: Vec<[u128; 2]> = vec![[0; 2]; blocks.count];
        for at in 0..grid.cells.len() {
            if grid.cells[at] != WALL && tile!(grid, at).item {
                let (colour, block, bit) = blocks.place(grid.size.cell(at));
                bits[block][colour] |= bit;
            }
        }
        Self(bits)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut kinds: Vec<u8> = Vec::new();
        let mut words: Vec<u8> = Vec::new();
        for block in &self.0 {
            kinds.push(match block {
                [0, 0] => EMPTY,
                [u128::MAX, u128::MAX] => FULL,
                [one, other] => {
                    words.extend_from_slice(&one.to_le_bytes());
                    words.extend_from_slice(&other.to_le_bytes());
                    MIXED
                }
            });
        }
        [kinds, words].concat()
    }

    /// About how many cells lie in squares of 2×2.
    pub fn roomy(&self) -> usize {
        let squares =
            |&[one, other]: &[u128; 2]| (one & other & (one & other) >> 8).count_ones() as usize;
        // Only the squares that begin on an even row are counted.
        2 * self.0.iter().map(squares).sum::<usize>()
    }

    /// All the cells of the blocks that are not empty.
    pub fn area(&self) -> usize {
        SIDE * SIDE * self.0.iter().filter(|&&block| block != [0; 2]).count()
    }
}
