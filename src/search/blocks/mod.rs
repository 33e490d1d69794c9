//! Floods of a large plain grid, 128 cells at once.
//!
//! rustc's interpreter takes no longer over a `u128` than over a `u8`, so these serve a build. They need the grid as
//! `grid/blocks.rs` describes it, in the bytes that the build script writes.
//! `BLOCKS` is the number of blocks. The arrays are locals, which the interpreter indexes fastest.

pub mod fill;
pub mod rings;
mod tables;
mod walk;

use crate::grid::blocks::{EVEN_COLS, FULL, MIXED, TOP};
use crate::grid::macros::unrolled;

/// The bits of one colour that lie on a block's first row, on its other even rows, on its odd rows but the last, and on
/// its last.
const fn rows(colour: usize) -> [u128; 4] {
    let even = if colour == 0 { EVEN_COLS } else { !EVEN_COLS };
    let bottom = TOP << 7;
    [even & TOP, even & !TOP, !even & !bottom, !even & bottom]
}

/// The neighbours that some cells have in their own block.
macro_rules! within {
    ($cells:ident, $even:ident, $odd:ident) => {
        ($cells
            | $cells << 8u32
            | $cells >> 8u32
            | ($cells & $odd) << 1u32
            | ($cells & $even) >> 1u32)
    };
}

/// Calls `$offer!(block, bits)` with the neighbours that they have in each block beside it.
macro_rules! beyond {
    ($cells:ident, $block:ident, $width:ident, $first:ident, $last:ident, $offer:ident) => {
        match $cells & 0xff {
            0 => {}
            edge => {
                let left = $block - 1;
                $offer!(left, edge << 120u32)
            }
        }
        if $cells > 0x00ff_ffff_ffff_ffff_ffff_ffff_ffff_ffff {
            let right = $block + 1;
            $offer!(right, $cells >> 120u32)
        }
        match $cells & $first {
            0 => {}
            edge => {
                let above = $block - $width;
                $offer!(above, edge << 7u32)
            }
        }
        match $cells & $last {
            0 => {}
            edge => {
                let below = $block + $width;
                $offer!(below, edge >> 7u32)
            }
        }
    };
}

use {beyond, within};

/// The bits of each colour, from the build script's bytes.
const fn unpack<const BLOCKS: usize>(bytes: &[u8]) -> [[u128; BLOCKS]; 2] {
    let (kinds, words) = bytes.split_at(BLOCKS);
    let words = words.as_chunks::<16>().0;
    let (mut bits0, mut bits1) = ([0; BLOCKS], [0; BLOCKS]);
    let mut word: usize = 0;
    unrolled!(for block in 0..BLOCKS {
        match kinds[block] {
            FULL => (bits0[block], bits1[block]) = (u128::MAX, u128::MAX),
            MIXED => {
                bits0[block] = u128::from_le_bytes(words[word]);
                bits1[block] = u128::from_le_bytes(words[word | 1]);
                word += 2;
            }
            _ => {}
        }
    });
    [bits0, bits1]
}
