//! One layer of a search from the goals, while it is under way.

use crate::grid::{Grid, NOWHERE, tile};
use crate::search::mark::{GOAL, STEP};

/// The fewest moves by which a search advances between two checks of whether it is done.
const LEAST_STRIDE: u64 = 8;
/// It also goes this fraction of the distance so far, so that a long search checks seldom.
const STRIDE_PART: u64 = 32;

macro_rules! priority {
    ($marks:expr, $costs:expr, $state:expr) => {
        match *$costs {
            [] => ($marks[$state] | 15) as u64,
            _ => ($costs[$state] as u64) << 32u32 | ($marks[$state] | 15) as u64,
        }
    };
}

pub(in crate::search) use priority;

pub struct Sweep<'a> {
    pub grid: &'a Grid<'a>,
    pub held: u64,
    pub marks: &'a mut [u32],
    /// Empty where all moves cost the same.
    pub costs: &'a mut [u32],
    /// The states in the order in which they were reached or, on the wheel, two links for each.
    pub order: &'a mut [u32],
    /// How many states are in the order or, on the wheel, one more than the last that has yet to be filed.
    pub tail: usize,
    /// How many of them have made their first offer, and how many their second.
    pub heads: [usize; 2],
    /// The priority of the last state that was reached.
    pub last: u64,
    /// An offer was dropped because its cost would overflow.
    pub overflowed: bool,
    /// The cell on which play starts in this layer, or `NOWHERE`.
    start: usize,
    /// How many of the states by which play may enter are known to be final.
    entries: usize,
}

impl<'a> Sweep<'a> {
    pub const fn new(
        grid: &'a Grid<'a>,
        held: u64,
        start: usize,
        arrays: [&'a mut [u32]; 3],
    ) -> Self {
        let [marks, costs, order] = arrays;
        Self {
            grid,
            held,
            marks,
            costs,
            order,
            tail: 0,
            heads: [0; 2],
            last: u64::MAX,
            overflowed: false,
            start,
            entries: 0,
        }
    }

    /// Terrain makes too many different costs for a cursor each. Free steps cost nothing on any terrain.
    pub const fn uses_wheel(&self) -> bool {
        self.grid.movement.terrain && self.grid.movement.step_cost != 0
    }

    /// Adds a state that has its mark.
    pub const fn add(&mut self, state: usize) {
        if self.grid.movement.terrain && self.uses_wheel() {
            self.order[2 * state] = self.tail as u32;
            self.tail = state + 1;
        } else {
            self.order[self.tail] = state as u32;
            self.tail += 1;
        }
    }

    /// Makes a state a goal, unless it has a mark.
    pub const fn seed(&mut self, state: usize) {
        if self.marks[state] == 0 {
            self.marks[state] = GOAL;
            if let [_, ..] = self.costs {
                self.costs[state] = u32::MAX;
            }
            self.add(state);
        }
    }

    /// How far to search from this priority before checking again whether all is done.
    pub const fn stride(&self, priority: u64) -> u64 {
        let movement = &self.grid.movement;
        let floor = if matches!(self.costs, []) {
            let mark = priority as u32;
            (mark as u64).saturating_sub(LEAST_STRIDE * STEP as u64 + !mark as u64 / STRIDE_PART)
        } else {
            let left = priority >> 32;
            let come = u32::MAX as u64 - left;
            left.saturating_sub(LEAST_STRIDE * movement.step_cost as u64 + come / STRIDE_PART) << 32
        };
        if floor == 0 { 1 } else { floor }
    }

    /// Whether no offer from this priority down can change a state on the start, or on a latch that is set.
    pub const fn entries_are_final(&mut self, horizon: u64) -> bool {
        let latch_cells = self.grid.specials.latch_cells;
        let headings: usize = 1 + 3 * (self.grid.movement.turn_cost != 0) as usize;
        while self.entries < (latch_cells.len() + 1) * headings {
            let at = match self.entries / headings {
                0 => self.start,
                number => {
                    let at = latch_cells[number - 1] as usize;
                    let latch = tile!(self.grid, at).latch & self.grid.specials.latches;
                    if latch != 0 && latch & !self.held == 0 {
                        at
                    } else {
                        NOWHERE
                    }
                }
            };
            if at != NOWHERE {
                let state = at * headings + self.entries % headings;
                let is_final = match self.costs {
                    [] => self.marks[state] as u64 > horizon,
                    _ => self.costs[state] as u64 > horizon >> 32,
                };
                if !is_final {
                    return false;
                }
            }
            self.entries += 1;
        }
        true
    }
}
