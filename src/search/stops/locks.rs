//! What each stop asks of the latches, and what it does to them.

use super::list::Stops;
use crate::grid::{Cell, Grid, LAST, MOST_STOPS, Tile, each, tile};
use crate::space::{self, State, is_door};

/// Sets of stops have a bit for each. The stop after the last that has a cell stands for the goals.
pub struct Locks<'g> {
    pub count: usize,
    /// The latches that entering sets.
    pub latches: [u64; MOST_STOPS],
    /// The tile of each door.
    pub doors: [Option<&'g Tile<'g>>; MOST_STOPS],
    pub coins: u64,
    /// The stops that are shut until all is collected, and then cannot be left.
    pub last: u128,
    /// The stops on which a route ends once all is collected.
    pub ends: u128,
}

impl<'g> Locks<'g> {
    pub const fn new(grid: &Grid<'g>, stops: &Stops, goals: &[Cell]) -> Self {
        let specials = &grid.specials;
        let mut locks = Self {
            count: stops.count,
            latches: [0; MOST_STOPS],
            doors: [None; MOST_STOPS],
            coins: specials.coins,
            last: 1 << stops.count,
            ends: 1 << stops.count,
        };
        each!(for stop in 0..stops.count {
            let at = stops.cells[stop] as usize;
            let tile = tile!(grid, at);
            locks.latches[stop] = tile.latch & specials.latches;
            if is_door!(grid, tile, at) {
                locks.doors[stop] = Some(tile);
            }
            locks.last |= ((tile.last && specials.features & LAST != 0) as u128) << stop;
            let (held, heading): (u64, usize) = (u64::MAX, 0);
            let state = State { at, held, heading };
            locks.ends |= (space::is_goal(grid, goals, state) as u128) << stop;
        });
        locks
    }
}
