//! Fills the lookup tables while rustc runs.

use super::field::{Field, MOVE, STEP};
use super::state::Space;
use crate::grid::board::{Grid, WALL};
use crate::grid::inline::unrolled;
use crate::grid::limits::NEXT_HOP_CELLS;
use crate::grid::spec::Spec;
use crate::grid::tables::HopLayout;

/// One search from the goals, which the distance and flow tables share.
pub struct Flooded<const WORDS: usize> {
    buffer: [u32; WORDS],
    cells: usize,
    /// The cost of every move, if all cost the same.
    step_cost: Option<u32>,
    farthest: u64,
}

impl<const WORDS: usize> Flooded<WORDS> {
    pub const fn new(spec: &Spec<'_>) -> Self {
        let movement = spec.grid.movement;
        let step_cost = if movement.is_weighted() {
            None
        } else {
            Some(movement.step_cost)
        };
        let mut flooded = Self {
            buffer: [0; WORDS],
            cells: spec.grid.cells.len(),
            step_cost,
            farthest: 0,
        };
        flooded.farthest = Field::spread(
            &Space::new(&spec.grid),
            spec.ends.goals,
            None,
            &mut flooded.buffer,
        )
        .0
        .farthest();
        flooded
    }

    pub const fn distance_len(&self) -> usize {
        match self.farthest {
            ..0xff => self.cells,
            0xff..0xffff => 2 * self.cells,
            _ => 4 * self.cells,
        }
    }

    pub const fn distance<const LEN: usize>(&self) -> [u8; LEN] {
        let (mut bytes, mut at, width) = ([0; LEN], 0, LEN / self.cells);
        unrolled!(while (at < self.cells) {
            let mark = self.buffer[at];
            if mark != 0 {
                let value = 1 + match self.step_cost {
                    Some(cost) => (mark / STEP - 1) * cost,
                    None => self.buffer[self.cells + at],
                };
                let first = at * width;
                bytes[first] = value as u8;
                if width > 1 {
                    bytes[first + 1] = (value >> 8) as u8;
                }
                if width > 2 {
                    bytes[first + 2] = (value >> 16) as u8;
                    bytes[first + 3] = (value >> 24) as u8;
                }
            }
            at += 1;
        });
        bytes
    }

    pub const fn flow<const LEN: usize>(&self) -> [u8; LEN] {
        let (mut bytes, mut at) = ([0; LEN], 0);
        unrolled!(while (at < self.cells) {
            let mark = self.buffer[at];
            if mark >= const { 2 * STEP } {
                bytes[at / 2] |= ((mark & MOVE) as u8 + 1) << (at % 2 * 4);
            }
            at += 1;
        });
        bytes
    }
}

/// Adds the rows for the targets `first..end` to a next-hop table. A large table is filled by several const items in
/// turn, because rustc counts the work of each item afresh.
pub const fn hop_rows<const WORDS: usize, const LEN: usize>(
    grid: &Grid<'_>,
    mut bytes: [u8; LEN],
    first: usize,
    end: usize,
) -> [u8; LEN] {
    let space = Space::new(grid);
    let (mut open, mut count, mut at) = ([0; NEXT_HOP_CELLS], 0, 0);
    unrolled!(while (at < space.cells) {
        if grid.cells[at] != WALL {
            open[count] = at;
            count += 1;
            (bytes[2 * at], bytes[2 * at + 1]) = (count as u8, (count >> 8) as u8);
        }
        at += 1;
    });

    let HopLayout {
        regions,
        moves,
        per_byte,
        row_len,
    } = HopLayout::new(space.cells, count, space.directions);
    let (mut buffer, mut target, bits) = ([0; WORDS], first, 8 / per_byte);
    while target < end {
        Field::spread(&space, &[grid.size.cell(open[target])], None, &mut buffer);
        // A region is named after the last of its cells.
        let (mut rank, mut region, row) = (0, 0, moves + target * row_len);
        unrolled!(while (rank < count) {
            let mark = buffer[open[rank]];
            if mark != 0 {
                buffer[open[rank]] = 0;
                bytes[row + rank / per_byte] |= ((mark & MOVE) as u8) << (rank % per_byte * bits);
                region = rank;
            }
            rank += 1;
        });
        (bytes[regions + 2 * target], bytes[regions + 2 * target + 1]) =
            (region as u8, (region >> 8) as u8);
        target += 1;
    }
    bytes
}
