//! Which layer of a search belongs to which set of latches.
//!
//! Where all sets are likely to be met, a set is its own layer's number and the table is empty. Otherwise the table
//! holds the sets that are met: their count, then each set in two words, then slots that find a set by its hash.

use crate::grid::buffer_size::TABLE_WORDS;
use crate::grid::limits::RUN_TIME_STATES;
use crate::grid::{Error, Grid, NOWHERE, min};

/// 2⁶⁴ over the golden ratio, which spreads near sets far apart.
const SCATTER: u128 = 0x9e37_79b9_7f4a_7c15;

/// The layers that a buffer has room for, and the length of their table.
pub const fn plan(grid: &Grid<'_>, words: usize) -> Result<(usize, usize), Error> {
    let spare = (words as u64).saturating_sub(grid.work_words());
    let most = RUN_TIME_STATES / grid.layer_states();
    if most < grid.fewest_layers() {
        return Err(Error::BadSize);
    }
    // An explanation may waive latches, and the sets that have one of those are never met.
    let has_gaps = grid.specials.latches.count_ones() < grid.specials.bits();
    if !grid.may_be_sparse()
        && !has_gaps
        && grid.sets() <= most
        && grid.sets() <= spare / grid.layer_words()
    {
        return Ok((grid.sets() as usize, 0));
    }
    match grid.layers_in(words) {
        0 => Err(too_small(grid)),
        layers => {
            let layers = min!(layers, most);
            Ok((layers as usize, (layers * TABLE_WORDS + 2) as usize))
        }
    }
}

/// The error for more sets than `layers`.
pub const fn outgrown(grid: &Grid<'_>, layers: usize) -> Error {
    if layers as u64 >= RUN_TIME_STATES / grid.layer_states() {
        Error::BadSize
    } else {
        too_small(grid)
    }
}

const fn too_small(grid: &Grid<'_>) -> Error {
    let needed: usize = grid.buffer_len();
    Error::BufferTooSmall { needed }
}

/// The set of a layer.
pub const fn set(table: &[u32], layer: usize) -> u64 {
    if table.is_empty() {
        layer as u64
    } else {
        table[1 + 2 * layer] as u64 | (table[2 + 2 * layer] as u64) << 32
    }
}

/// The place of the slot that holds a set's layer, from 1, or of the empty slot that is to.
const fn slot(table: &[u32], held: u64) -> usize {
    let first = table.len() / 2;
    let mut slot = first + ((held as u128 * SCATTER) as u64 >> 32) as u32 as usize % first;
    while table[slot] != 0 && set(table, table[slot] as usize - 1) != held {
        slot = if slot + 1 == table.len() {
            first
        } else {
            slot + 1
        };
    }
    slot
}

/// The layer of a set, or `NOWHERE` if it is not met.
pub const fn find(table: &[u32], held: u64) -> usize {
    if table.is_empty() {
        return held as usize;
    }
    match table[slot(table, held)] {
        0 => NOWHERE,
        layer => layer as usize - 1,
    }
}

/// The layer of a set, which is added if it is new. `NOWHERE` if there is no room for it.
pub const fn insert(table: &mut [u32], held: u64) -> usize {
    if table.is_empty() {
        return held as usize;
    }
    let slot = slot(table, held);
    if table[slot] == 0 {
        let layer = table[0] as usize;
        if layer == table.len() / TABLE_WORDS as usize {
            return NOWHERE;
        }
        (table[1 + 2 * layer], table[2 + 2 * layer]) = (held as u32, (held >> 32) as u32);
        table[0] += 1;
        table[slot] = table[0];
    }
    table[slot] as usize - 1
}

/// Goes through the layers so that each set comes after all its subsets, or else before them.
pub struct Order {
    upward: bool,
    /// With a table, a round for each number of latches.
    round: u32,
    rounds: u32,
    done: usize,
    /// Without one, the number of layers.
    layers: usize,
}

impl Order {
    pub const fn new(grid: &Grid<'_>, layers: usize, upward: bool) -> Self {
        Self {
            upward,
            round: 0,
            rounds: grid.specials.bits(),
            done: 0,
            layers,
        }
    }

    pub const fn next(&mut self, table: &[u32]) -> Option<usize> {
        if table.is_empty() {
            self.done += 1;
            return match self.layers.checked_sub(self.done) {
                Some(_) if self.upward => Some(self.done - 1),
                layer => layer,
            };
        }
        while self.round <= self.rounds {
            let latches = if self.upward {
                self.round
            } else {
                self.rounds - self.round
            };
            while self.done < table[0] as usize {
                self.done += 1;
                if (table[2 * self.done - 1] as u64 | (table[2 * self.done] as u64) << 32)
                    .count_ones()
                    == latches
                {
                    return Some(self.done - 1);
                }
            }
            (self.round, self.done) = (self.round + 1, 0);
        }
        None
    }
}
