//! Search states, and the price of going from one to the next.
//!
//! A state is numbered `(keys held * cells + cell) * headings + heading`. There are four headings where turns cost
//! something, and otherwise one.

use crate::grid::board::Grid;
use crate::grid::inline::{NOWHERE, entered, tile};

/// Costs stop growing here, and a route that reaches it is an error.
pub(crate) const OVERFLOW: u32 = u32::MAX;

/// The cost of entering the cell `$at` with a move whose base cost is `$base`, as a `u64` no more than `OVERFLOW`.
macro_rules! entry_cost {
    ($grid:expr, $at:expr, $tile:expr, $base:expr) => {{
        let factor = match $grid.factors {
            Some(factors) if factors[$at] == 0 => 1,
            Some(factors) => factors[$at] as u64,
            None => $tile.factor as u64,
        };
        let cost = factor * $base as u64;
        if cost < $crate::search::state::OVERFLOW as u64 {
            cost
        } else {
            $crate::search::state::OVERFLOW as u64
        }
    }};
}

/// The number of 90° turns between two straight directions. Opposite ones differ in the lowest bit alone.
macro_rules! turns {
    ($from:expr, $to:expr) => {
        match $from ^ $to {
            0 => 0,
            1 => 2,
            _ => 1,
        }
    };
}

pub(super) use {entry_cost, turns};

/// How a grid's states are numbered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space<'a> {
    pub(crate) grid: Grid<'a>,
    pub(crate) cells: usize,
    pub(crate) headings: usize,
    pub(crate) states: usize,
    pub(crate) directions: usize,
    pub(crate) diagonal_cost: u32,
}

/// Where a move ends and what it costs. The state is `NOWHERE` if the move is not legal.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) state: usize,
    pub(crate) cost: u64,
}

impl<'a> Space<'a> {
    pub(crate) const fn new(grid: &Grid<'a>) -> Self {
        Self {
            grid: *grid,
            cells: grid.cells.len(),
            headings: if grid.movement.turn_cost == 0 { 1 } else { 4 },
            states: grid.states() as usize,
            directions: grid.movement.directions(),
            diagonal_cost: grid.movement.diagonal(),
        }
    }

    /// The first and last state in which a route may start on the cell `at`: four of them if it may face any way.
    pub(crate) const fn starts(&self, at: usize) -> (usize, usize) {
        let first = (tile!(self.grid, at).key as usize * self.cells + at) * self.headings;
        match self.grid.movement.heading {
            Some(heading) if self.headings == 4 => {
                (first + heading as usize, first + heading as usize)
            }
            _ => (first, first + self.headings - 1),
        }
    }

    /// The state from which to make the first move `dir`, out of those that `starts` gave.
    pub(crate) const fn start_for(&self, (first, last): (usize, usize), dir: usize) -> usize {
        if first == last { first } else { first + dir }
    }

    pub(crate) const fn cell(&self, state: usize) -> usize {
        state / self.headings % self.cells
    }

    pub(crate) const fn advance(&self, state: usize, dir: usize) -> Step {
        let place = state / self.headings;
        let (keys, at) = (place / self.cells, place % self.cells);
        let next = entered!(self.grid, at, dir);
        if next == NOWHERE {
            return Step {
                state: NOWHERE,
                cost: 0,
            };
        }
        let tile = tile!(self.grid, next);
        if tile.door as usize & !keys != 0 {
            return Step {
                state: NOWHERE,
                cost: 0,
            };
        }
        let place = (keys | tile.key as usize) * self.cells + next;
        let cost = entry_cost!(
            self.grid,
            next,
            tile,
            if dir < 4 {
                self.grid.movement.step_cost
            } else {
                self.diagonal_cost
            }
        );
        if self.headings == 1 {
            Step { state: place, cost }
        } else {
            Step {
                state: place * 4 + dir,
                cost: cost + turns!(state % 4, dir) * self.grid.movement.turn_cost as u64,
            }
        }
    }
}
