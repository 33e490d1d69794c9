//! Finds the stops of a level.

use crate::grid::tile::is_target;
use crate::grid::{
    ANY_WAY, Grid, MOST_STOPS, NOWHERE, ONE_WAY, SPECIAL, WALL, beside, each, tile, unrolled,
};
use crate::space::is_door;

/// The cells of the stops. The first is the start, which no leg enters. After the last comes one for all the goals.
pub struct Stops {
    pub cells: [u32; MOST_STOPS],
    /// How many have a cell.
    pub count: usize,
    /// What one flood costs, in ordinary states.
    pub flood_states: u64,
}

impl Stops {
    /// The latches and the doors and, with `traps`, every cell on which a move may end that cannot be undone. `None` if
    /// they are too many, or if a door is a portal or a target, so that whoever passes it need not stand on it.
    #[inline]
    pub const fn list(grid: &Grid<'_>, start: usize, traps: bool) -> Option<Self> {
        let mut stops = Self {
            cells: [start as u32; MOST_STOPS],
            count: 1,
            flood_states: 0,
        };
        let cells = grid.cells;
        let specials = &grid.specials;
        let (mut open, mut special) = (0, 0);
        unrolled!(for at in 0..cells.len() {
            match cells[at] {
                WALL => {}
                cell if cell & SPECIAL == 0 => open += 1,
                _ => {
                    special += 1;
                    let tile = tile!(grid, at);
                    let door = is_door!(grid, tile, at);
                    if door && (tile.portal || is_target(specials.portals, at)) {
                        return None;
                    }
                    let ledge = traps && tile.exits != ANY_WAY && specials.features & ONE_WAY != 0;
                    if (door || ledge || tile.latch & specials.latches != 0) && !stops.push(at) {
                        return None;
                    }
                }
            }
        });
        stops.flood_states = grid.embedded_work(open + special, special).0;
        if !traps {
            return Some(stops);
        }
        // One may arrive on a portal, or start on a goal that is shut, and then cannot step back onto it.
        let mut portals = specials.portals;
        while let [_, target, later @ ..] = portals {
            let target = *target as usize;
            if !stops.add(grid, target) || tile!(grid, target).portal && !stops.ring(grid, target) {
                return None;
            }
            portals = later;
        }
        let first = tile!(grid, start);
        if (first.portal || first.last) && !stops.ring(grid, start) {
            return None;
        }
        Some(stops)
    }

    /// False if there is no room.
    const fn push(&mut self, at: usize) -> bool {
        self.cells[self.count] = at as u32;
        self.count += 1;
        self.count < MOST_STOPS
    }

    /// Adds a cell unless it is a wall, or is listed already. False if there is no room.
    const fn add(&mut self, grid: &Grid<'_>, at: usize) -> bool {
        let mut stop = 1;
        while stop < self.count && self.cells[stop] as usize != at {
            stop += 1;
        }
        stop < self.count || grid.cells[at] == WALL || self.push(at)
    }

    /// Adds the neighbours of a cell.
    const fn ring(&mut self, grid: &Grid<'_>, at: usize) -> bool {
        each!(for dir in 0..grid.movement.directions() {
            let next = beside!(grid, at, dir);
            if next != NOWHERE && !self.add(grid, next) {
                return false;
            }
        });
        true
    }
}
