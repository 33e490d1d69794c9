//! Finds the region of a cell. Steps are not counted, so a block is filled to its edges before the next is begun.

use super::{beyond, rows, unpack, within};
use crate::grid::blocks::Blocks;
use crate::grid::{Spec, unrolled};

/// Whether the start reaches every cell that is `wanted`, given those that are `open`. No bytes want them all.
pub const fn reaches_all<const BLOCKS: usize>(spec: &Spec<'_>, open: &[u8], wanted: &[u8]) -> bool {
    if spec.grid.open_index(spec.ends.start).is_err() {
        return false;
    }
    let blocks = Blocks::new(spec.grid.size);
    let width = blocks.width;
    let [first0, even0, odd0, last0] = rows(0);
    let [first1, even1, odd1, last1] = rows(1);
    let [mut free0, mut free1]: [[u128; BLOCKS]; 2] = unpack(open);
    // The cells by which each block is entered, and a stack of the blocks that have some.
    let mut entered0 = [0; BLOCKS];
    let mut entered1 = [0; BLOCKS];
    let mut below = [0; BLOCKS];
    let (colour, mut top, bit) = blocks.place(spec.ends.start);
    if colour == 0 {
        entered0[top] = bit;
    } else {
        entered1[top] = bit;
    }

    macro_rules! offer {
        ($free:ident, $entered:ident, $block:expr, $bits:expr) => {{
            let block = $block;
            if let bits @ 1.. = $bits & $free[block] {
                if let 0 = entered0[block] | entered1[block] {
                    below[block] = top;
                    top = block;
                }
                $entered[block] |= bits;
            }
        }};
    }
    macro_rules! offer0 {
        ($block:expr, $bits:expr) => {
            offer!(free0, entered0, $block, $bits)
        };
    }
    macro_rules! offer1 {
        ($block:expr, $bits:expr) => {
            offer!(free1, entered1, $block, $bits)
        };
    }

    while let block @ 1.. = top {
        top = below[block];
        let (open0, open1) = (free0[block], free1[block]);
        let (mut cells0, mut cells1) = (entered0[block], entered1[block]);
        (entered0[block], entered1[block]) = (0, 0);
        if let u128::MAX = open0 & open1 {
            (cells0, cells1) = (open0, open1);
        }
        unrolled!(twice loop {
            cells1 |= within!(cells0, even0, odd0) & open1;
            let more = cells0 | within!(cells1, even1, odd1) & open0;
            if more == cells0 {
                break;
            }
            cells0 = more;
        });
        (free0[block], free1[block]) = (open0 ^ cells0, open1 ^ cells1);
        beyond!(cells0, block, width, first0, last0, offer1);
        beyond!(cells1, block, width, first1, last1, offer0);
    }

    let [wanted0, wanted1]: [[u128; BLOCKS]; 2] = if wanted.is_empty() {
        [free0, free1]
    } else {
        unpack(wanted)
    };
    unrolled!(for block in 0..BLOCKS {
        if free0[block] & wanted0[block] | free1[block] & wanted1[block] != 0 {
            return false;
        }
    });
    true
}
