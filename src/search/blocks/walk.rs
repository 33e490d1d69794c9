//! The route through the rings: from each cell, the first move to a nearer one.

use super::rings::Rings;
use crate::grid::blocks::{Blocks, SIDE};
use crate::grid::{Cell, Error, Spec, unrolled};
use crate::search::answer::Answer;

// The loop spells the side of a block as a literal.
const _: () = assert!(SIDE == 16);

impl<const BLOCKS: usize, const BITS: usize> Rings<BLOCKS, BITS> {
    /// The route from the start, packed into `words`.
    pub const fn answer<'w>(
        &self,
        spec: &Spec<'_>,
        words: &'w mut [u32],
    ) -> Result<Answer<'w>, Error> {
        match self.of_start.checked_sub(1) {
            Some(steps) => walk(spec, self.second.as_flattened(), steps, words),
            None => Err(Error::NoRoute),
        }
    }
}

/// `second` has the second bit of each cell's ring: all the blocks of colour 0, and then those of colour 1.
#[inline]
const fn walk<'w>(
    spec: &Spec<'_>,
    second: &[u128],
    steps: u32,
    words: &'w mut [u32],
) -> Result<Answer<'w>, Error> {
    let (size, cells, start) = (spec.grid.size, spec.grid.cells, spec.ends.start);
    let blocks = Blocks::new(size);
    let (cols, width, count) = (size.cols, blocks.width, blocks.count);
    let mut at = start.row * cols + start.col;
    let (colour, mut block, _) = blocks.place(start);
    block += colour * count;
    // Within the block, 16 times the column plus the row. Half of that is the cell's bit.
    let mut place = start.col % SIDE * SIDE + start.row % SIDE;
    // The sides but the one that leads back.
    let mut onward = 15;
    // Whether a second move to a nearer ring is still looked for.
    let mut unique = spec.rules.unique;
    let mut word: u32 = 0;
    let mut step = 0;
    unrolled!(while (step < steps) {
        let sides = cells[at] & onward;
        let nearer = ((steps - step) >> 1u32 & 1) as u128;
        let from_block = if block < count {
            block + count
        } else {
            block - count
        };
        let from = place;
        let mut moved = false;
        'look: {
            macro_rules! look {
                ($side:literal, $way:literal, $back:literal, $next:expr, $inside:expr => $near:expr, $beside:expr, $far:expr) => {
                    if let $side = sides & $side {
                        let to_block;
                        let to;
                        if $inside {
                            to_block = from_block;
                            to = $near;
                        } else {
                            to_block = $beside;
                            to = $far;
                        }
                        if second[to_block] >> (to >> 1u32) & 1 == nearer {
                            if moved {
                                unique = false;
                            } else {
                                at = $next;
                                block = to_block;
                                place = to;
                                onward = 15 ^ $back;
                                word = word >> 2u32 | $way;
                            }
                            if !unique {
                                break 'look;
                            }
                            moved = true;
                        }
                    }
                };
            }
            look!(8, 0, 4, at - cols, from & 15 > 0 => from - 1, from_block - width, from | 15);
            look!(4, 0x4000_0000, 8, at + cols, from & 15 < 15 => from + 1, from_block + width, from ^ 15);
            look!(2, 0x8000_0000, 1, at + 1, from < 240 => from + 16, from_block + 1, from & 15);
            look!(1, 0xc000_0000, 2, at - 1, from > 15 => from - 16, from_block - 1, from | 240);
            assert!(moved, "a ring borders on the one before it");
        }
        step += 1;
        if let 0 = step & 15 {
            words[(step >> 4u32) as usize - 1] = word;
        }
    });
    if let rest @ 1.. = steps % 16 {
        words[steps as usize / 16] = word >> (32 - 2 * rest);
    }
    let unique: Option<bool> = spec.rules.if_unique_is_asked(unique);
    let ends: [Cell; 2] = [start, size.cell(at)];
    Answer::plain(&spec.grid, ends, steps as usize, words, unique)
}
