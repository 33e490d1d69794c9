//! The arrays for flooding one layer, which the search between stops uses again and again.

use super::field::Field;
use super::frontier::{self, Sweep};
use super::mark::{BLOCKED, GOAL, STEP};
use super::spread::{seed, sort};
use crate::grid::{Cell, Grid, MOST_STOPS, NOWHERE, clear, each};
use crate::space::{self, State};

pub struct LayerBuffer<'b> {
    pub marks: &'b mut [u32],
    /// Empty where all moves cost the same.
    pub costs: &'b mut [u32],
    order: &'b mut [u32],
    /// The states that were given a mark to spread from.
    layer_exits: &'b mut [u32],
    count: usize,
}

impl<'b> LayerBuffer<'b> {
    pub const fn words(grid: &Grid<'_>) -> u64 {
        grid.layer_words()
            + 2 * grid.layer_states()
            + (MOST_STOPS * grid.movement.headings()) as u64
    }

    /// Takes its words from the head of a buffer, and gives the rest.
    pub const fn new(grid: &Grid<'_>, buffer: &'b mut [u32]) -> (Self, &'b mut [u32]) {
        let states = grid.layer_states() as usize;
        let (marks, rest) = buffer.split_at_mut(states);
        let (costs, rest) = rest.split_at_mut(grid.layer_words() as usize - states);
        let (order, rest) = rest.split_at_mut(2 * states);
        let (layer_exits, rest) = rest.split_at_mut(MOST_STOPS * grid.movement.headings());
        let scratch = Self {
            marks,
            costs,
            order,
            layer_exits,
            count: 0,
        };
        (scratch, rest)
    }

    pub const fn clear(&mut self) {
        clear(self.marks, usize::MAX);
        clear(self.costs, usize::MAX);
        self.count = 0;
    }

    /// Keeps a flood out of some states, from this one on.
    pub const fn block(&mut self, first: usize, count: usize) {
        each!(for state in first..first + count {
            self.marks[state] = BLOCKED;
            if let [_, ..] = self.costs {
                self.costs[state] = u32::MAX;
            }
        });
    }

    /// Gives a state its cost and steps to go.
    pub const fn add_exit(&mut self, state: usize, cost: u32, steps: u32) {
        self.marks[state] = GOAL - STEP * steps;
        if let [_, ..] = self.costs {
            self.costs[state] = !cost;
        }
        self.layer_exits[self.count] = state as u32;
        self.count += 1;
    }

    /// Floods from one state or else from the goals, for one who has every latch. Gives whether a cost overflowed.
    #[inline]
    pub const fn flood_to(
        &mut self,
        grid: &Grid<'_>,
        state: Option<usize>,
        goals: &[Cell],
    ) -> bool {
        let arrays: [&mut [u32]; 3] = [self.marks, self.costs, self.order];
        let mut sweep = Sweep::new(grid, u64::MAX, NOWHERE, arrays);
        if let Some(state) = state {
            sweep.marks[state] = 0;
            sweep.seed(state);
        } else {
            seed(grid, goals, &mut sweep);
        }
        frontier::spread(&mut sweep, &[], false);
        sweep.overflowed
    }

    /// Floods a state's layer from the layer exits and any goals, until the state's mark is final.
    #[inline]
    pub const fn flood_layer<'f>(
        &'f mut self,
        grid: &Grid<'f>,
        from: State,
        goals: Option<&[Cell]>,
    ) -> Field<'f> {
        // No other state enters this layer, so none is waited for.
        let mut alone = *grid;
        alone.specials.latch_cells = &[];
        let layer_exits = self.layer_exits.split_at_mut(self.count).0;
        sort(layer_exits, self.marks, self.costs);
        let arrays: [&mut [u32]; 3] = [self.marks, self.costs, self.order];
        let mut sweep = Sweep::new(&alone, from.held, from.at, arrays);
        if let Some(goals) = goals
            && space::is_complete(grid, from.held)
        {
            seed(grid, goals, &mut sweep);
        }
        frontier::spread(&mut sweep, layer_exits, true);
        let (grid, marks, costs) = (*grid, &*self.marks, &*self.costs);
        Field { grid, marks, costs }
    }
}
