//! What a search from the goals leaves behind, and the walk downhill through it.

use super::heap::Planes;
use super::state::{OVERFLOW, Space};
use super::{breadth, cheapest};
use crate::grid::cell::Cell;
use crate::grid::error::Error;
use crate::grid::inline::{NOWHERE, unrolled};
use crate::grid::route::{Route, pack, per_word};

// A mark is 0 for a state not reached. Otherwise it is `(steps to go + 1) * STEP`, plus `FORK` if several moves are
// equally cheap, plus the move that the tie rule picks.
pub(super) const STEP: u32 = 16;
pub(super) const FORK: u32 = 8;
pub(super) const MOVE: u32 = 7;

/// The mark of a state that has two equally cheap moves: the one that the tie rule picks, with `FORK` set.
macro_rules! tied {
    ($old:expr, $new:expr) => {{
        let old = $old | $crate::search::field::FORK;
        let new = $new | $crate::search::field::FORK;
        if new < old { new } else { old }
    }};
}

pub(super) use tied;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'g, 'b> {
    pub(super) space: Space<'g>,
    pub(super) marks: &'b [u32],
    /// Empty where all moves cost the same.
    pub(super) costs: &'b [u32],
}

/// The first place at which another route is as cheap.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    pub(crate) step: usize,
    pub(crate) cell: Cell,
    /// The first and last state that the route may be in there.
    states: (usize, usize),
}

impl<'g, 'b> Field<'g, 'b> {
    /// Searches outward from the goals, all the way or until the route from `start` is known. The marks, at the head
    /// of the buffer, must be zeroed. Also returns the part of the buffer that is free again.
    pub(crate) const fn spread(
        space: &Space<'g>,
        goals: &[Cell],
        start: Option<usize>,
        buffer: &'b mut [u32],
    ) -> (Self, &'b mut [u32]) {
        let weighted = space.grid.movement.is_weighted();
        let (marks, rest) = buffer.split_at_mut(space.states);
        let (costs, free) = rest.split_at_mut(if weighted { space.states } else { 0 });
        let (frontier, places) = free.split_at_mut(space.states);

        let (layers, cols) = (space.states / space.cells, space.grid.size.cols);
        let (mut seeds, mut index, count) = (0, 0, goals.len() * layers);
        unrolled!(while (index < count) {
            let (goal, layer) = (goals[index / layers], index % layers);
            let state = (layer / space.headings * space.cells + goal.row * cols + goal.col)
                * space.headings
                + layer % space.headings;
            if marks[state] == 0 {
                marks[state] = STEP;
                frontier[seeds] = state as u32;
                if weighted {
                    costs[state] = 0;
                }
                seeds += 1;
            }
            index += 1;
        });

        let stops = match start {
            Some(at) => space.starts(at),
            None => (NOWHERE, NOWHERE),
        };
        if space.grid.is_plain() {
            breadth::spread(&space.grid, seeds, stops.0, marks, frontier);
        } else {
            cheapest::spread(
                space,
                seeds,
                stops,
                &mut Planes {
                    marks,
                    costs,
                    frontier,
                    places,
                },
            );
        }
        (
            Self {
                space: *space,
                marks,
                costs,
            },
            free,
        )
    }

    /// The cost from a state to a goal, which may be `OVERFLOW` or more.
    pub(super) const fn cost(&self, state: usize) -> Option<u64> {
        if state == NOWHERE || self.marks[state] == 0 {
            None
        } else if self.costs.is_empty() {
            Some((self.marks[state] / STEP - 1) as u64 * self.space.grid.movement.step_cost as u64)
        } else {
            Some(self.costs[state] as u64)
        }
    }

    /// The greatest cost from any state that was reached.
    pub(super) const fn farthest(&self) -> u64 {
        let values = if self.costs.is_empty() {
            self.marks
        } else {
            self.costs
        };
        let (mut state, mut farthest, mut greatest) = (0, NOWHERE, 0);
        unrolled!(while (state < self.space.states) {
            if values[state] >= greatest && self.marks[state] != 0 {
                (farthest, greatest) = (state, values[state]);
            }
            state += 1;
        });
        match self.cost(farthest) {
            Some(cost) => cost,
            None => 0,
        }
    }

    /// The route from the cell `start`, packed into `words`.
    pub(crate) const fn route<'w>(
        &self,
        start: usize,
        words: &'w mut [u32],
    ) -> Result<(Route<'w>, Option<Fork>), Error> {
        let states = self.space.starts(start);
        let (mut best, mut least, mut tied, mut state) = (NOWHERE, u64::MAX, false, states.0);
        while state <= states.1 {
            match self.cost(state) {
                Some(cost) if cost < least => (best, least, tied) = (state, cost, false),
                Some(cost) if cost == least => {
                    tied = self.marks[state] >= 2 * STEP;
                    if self.marks[state] & !FORK < self.marks[best] & !FORK {
                        best = state;
                    }
                }
                _ => {}
            }
            state += 1;
        }
        if best == NOWHERE {
            return Err(Error::NoRoute);
        }
        if least >= OVERFLOW as u64 {
            return Err(Error::CostOverflow);
        }
        let (steps, goal, fork) = self.walk(best, 0, words);
        let size = self.space.grid.size;
        let per_word = per_word(self.space.directions);
        let route = Route {
            size,
            start: size.cell(start),
            goal,
            steps,
            cost: least as u32,
            words,
            per_word,
        };
        Ok((
            route,
            if tied {
                Some(Fork {
                    step: 0,
                    cell: route.start,
                    states,
                })
            } else {
                fork
            },
        ))
    }

    /// A route as cheap as `route` that leaves it at `fork`, packed into `words`.
    pub(crate) const fn rival<'w>(
        &self,
        route: &Route<'_>,
        fork: Fork,
        words: &'w mut [u32],
    ) -> Option<Route<'w>> {
        let Some(taken) = route.direction(fork.step) else {
            return None;
        };
        let Some(least) = self.cost(self.space.start_for(fork.states, taken as usize)) else {
            return None;
        };
        let mut dir = 0;
        while dir < self.space.directions {
            let step = self
                .space
                .advance(self.space.start_for(fork.states, dir), dir);
            if dir != taken as usize
                && matches!(self.cost(step.state), Some(rest) if rest + step.cost == least)
            {
                let shared = route.used_words();
                words.split_at_mut(shared.len()).0.copy_from_slice(shared);
                pack!(words, route.per_word, fork.step, dir);
                let (steps, goal, _) = self.walk(step.state, fork.step + 1, words);
                return Some(Route {
                    steps,
                    goal,
                    words,
                    ..*route
                });
            }
            dir += 1;
        }
        None
    }

    /// Follows the marks from a state, writing moves from `step` on. Gives the steps in all, the goal and the first fork.
    const fn walk(
        &self,
        mut state: usize,
        mut step: usize,
        words: &mut [u32],
    ) -> (usize, Cell, Option<Fork>) {
        let (marks, cols, plain) = (
            self.marks,
            self.space.grid.size.cols,
            self.space.grid.is_plain(),
        );
        let per_word = per_word(self.space.directions);
        let steps = step + (marks[state] / STEP - 1) as usize;
        let mut fork = None;
        unrolled!(while (step < steps) {
            let mark = marks[state];
            if mark & FORK != 0 && fork.is_none() {
                fork = Some(Fork {
                    step,
                    cell: self.space.grid.size.cell(self.space.cell(state)),
                    states: (state, state),
                });
            }
            let dir = (mark & MOVE) as usize;
            pack!(words, per_word, step, dir);
            step += 1;
            state = match dir {
                _ if !plain => self.space.advance(state, dir).state,
                0 => state - cols,
                1 => state + cols,
                2 => state + 1,
                _ => state - 1,
            };
        });
        (
            steps,
            self.space.grid.size.cell(self.space.cell(state)),
            fork,
        )
    }
}
