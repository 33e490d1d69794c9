//! The frontier for terrain, which has any number of costs: a timer wheel.
//!
//! An offer waits in a list chosen by the highest hexadecimal digit in which its cost differs from the present one, and
//! by that digit. The lists of the lowest digit hold one cost each. When another list's time comes, its offers are
//! filed again by their lower digits.

use super::offers::{ahead, diagonal, priced, straight};
use super::sweep::Sweep;
use crate::grid::STRAIGHT;
use crate::search::logarithm::logarithm;
use crate::space::{OVERFLOW, factor};

const LISTS: usize = 8 * 16;

/// An offer is twice its state, plus 1 for a diagonal or a turn. Heads and links are one more than that, or 0.
pub struct Wheel {
    heads: [u32; LISTS],
    /// A bit for each list that is not empty.
    filled: u128,
    /// The present cost.
    time: u32,
}

impl Wheel {
    pub const fn new() -> Self {
        Self {
            heads: [0; LISTS],
            filled: 0,
            time: 0,
        }
    }

    /// Makes the offers whose priorities have at least the cost word of `floor`, and gives a priority above the next, or 0.
    #[inline]
    pub const fn run(&mut self, sweep: &mut Sweep<'_>, floor: u64) -> u64 {
        let grid = sweep.grid;
        let cells = grid.cells;
        let cols = grid.size.cols;
        let row = 4 * cols;
        let turns = grid.movement.turn_cost != 0;
        let twice = turns || grid.movement.directions() > STRAIGHT;
        let step_cost = grid.movement.step_cost as u64;
        let diagonal_cost = grid.movement.diagonal() as u64;
        let marks = &mut *sweep.marks;
        let costs = &mut *sweep.costs;
        let links = &mut *sweep.order;
        let heads = &mut self.heads;
        let mut filled = self.filled;
        let mut time = self.time;
        let limit = !((floor >> 32) as u32);
        // The states that have been reached and not filed, and the offers that are due now.
        let mut fresh = sweep.tail as u32;
        let mut batch = 0;
        let mut now = !time;
        let mut last = (sweep.last >> 32) as u32;

        macro_rules! file {
            ($offer:expr, $state:ident, $price:expr) => {{
                let due = !costs[$state] as u64 + $price;
                if due < OVERFLOW as u64 {
                    let due = due as u32;
                    let list = match due ^ time {
                        ..0x10 => due & 15,
                        0x10..0x100 => due >> 4u32 & 15 | 0x10,
                        0x100..0x1000 => due >> 8u32 & 15 | 0x20,
                        differs => {
                            let digit = differs.ilog2() / 4;
                            due >> (4 * digit) & 15 | digit << 4
                        }
                    } as usize;
                    let offer = $offer;
                    links[offer] = heads[list];
                    heads[list] = offer as u32 + 1;
                    filled |= 1 << list;
                } else {
                    sweep.overflowed = true;
                }
            }};
        }
        macro_rules! first_price {
            ($state:ident) => {
                factor!(grid, if turns { $state >> 2u32 } else { $state }) * step_cost
            };
        }
        macro_rules! second_price {
            ($state:ident) => {
                if turns {
                    grid.movement.turn_cost as u64
                } else {
                    factor!(grid, $state) * diagonal_cost
                }
            };
        }
        macro_rules! take {
            ($state:expr, $mark:expr $(, $allowed:expr)?) => {{
                let state = $state;
                priced!(marks, costs, now, state, $mark, [$($allowed)?], {
                    links[state << 1u32] = fresh;
                    fresh = state as u32 + 1;
                    last = now;
                })
            }};
        }

        let next = loop {
            while let 1.. = fresh {
                let state = fresh as usize - 1;
                let first = state << 1u32;
                fresh = links[first];
                file!(first, state, first_price!(state));
                if twice {
                    file!(first | 1, state, second_price!(state));
                }
            }
            if let 0 = batch {
                if let 0 = filled {
                    break 0;
                }
                let lowest = filled & !(filled - 1);
                let list = logarithm!(lowest) as u32;
                let shift = list >> 4u32 << 2u32;
                let begins = (time >> shift & !15 | list & 15) << shift;
                if begins > limit {
                    break (!begins as u64) << 32 | u32::MAX as u64;
                }
                time = begins;
                now = !begins;
                filled ^= lowest;
                batch = heads[list as usize];
                heads[list as usize] = 0;
                if list >= 16 {
                    while let 1.. = batch {
                        let offer = batch as usize - 1;
                        let state = offer >> 1u32;
                        batch = links[offer];
                        let price: u64 = match offer & 1 {
                            0 => first_price!(state),
                            _ => second_price!(state),
                        };
                        file!(offer, state, price);
                    }
                    continue;
                }
            }
            let due = batch as usize - 1;
            let state = due >> 1u32;
            batch = links[due];
            let ceiling = (marks[state] | 15) - 16;
            macro_rules! offer {
                ($state:expr, $low:expr $(, $allowed:expr)?) => {
                    take!($state, ceiling ^ $low $(, $allowed)?)
                };
            }
            match (due & 1, turns) {
                (0, false) => straight!(sweep, cells, cols, state, offer),
                (0, true) => ahead!(sweep, cells, row, state, offer),
                (_, false) => diagonal!(sweep, cells, cols, state, offer),
                (_, true) => {
                    let mark = marks[state];
                    take!(state ^ 2, mark);
                    take!(state ^ 3, mark);
                }
            }
        };
        (self.filled, self.time) = (filled, time);
        (sweep.tail, sweep.last) = (0, (last as u64) << 32);
        next
    }
}
