//! What a search from the goals leaves behind, and the walk downhill through it.

use super::mark::{FORK, direction, steps, tied};
use crate::grid::route::per_word;
use crate::grid::{COL_SHIFT, Grid, ROW_SHIFT, Route, SPECIAL, Size, WALL, each, pack, unrolled};
use crate::space::{self, ANY_HEADING, State};

/// The marks of one layer.
#[derive(Clone, Copy)]
pub struct Field<'b> {
    pub grid: Grid<'b>,
    pub marks: &'b [u32],
    /// Empty where all moves cost the same.
    pub costs: &'b [u32],
}

/// The first place at which another route is as cheap.
#[derive(Clone, Copy)]
pub struct Fork {
    pub step: usize,
    pub state: State,
}

/// A route as far as it has been walked.
pub struct Walk {
    pub state: State,
    pub steps: usize,
    pub fork: Option<Fork>,
}

impl Walk {
    pub const fn new(state: State, steps: usize) -> Self {
        Self {
            state,
            steps,
            fork: None,
        }
    }

    /// The finished route from the cell `start`, whose moves are in `words`.
    pub const fn route<'w>(
        &self,
        grid: &Grid<'_>,
        start: usize,
        cost: u64,
        words: &'w mut [u32],
    ) -> Route<'w> {
        let size: Size = grid.size;
        let mut route = Route::empty(size, size.cell(start), grid.movement.directions());
        (route.goal, route.steps, route.cost) = (size.cell(self.state.at), self.steps, cost as u32);
        route.stored(words, grid.specials.portals)
    }
}

impl Field<'_> {
    /// The cost to a goal from the state with this index, if it was reached.
    pub const fn cost_at(&self, index: usize) -> Option<u64> {
        if self.marks[index] == 0 {
            None
        } else if self.costs.is_empty() {
            Some(steps!(self.marks[index]) as u64 * self.grid.movement.step_cost as u64)
        } else {
            Some(!self.costs[index] as u64)
        }
    }

    /// Whether a cell without a mark has a move to one with a mark. There must be neither latches nor headings.
    #[inline]
    pub const fn is_cut_short(&self) -> bool {
        let directions = self.grid.movement.directions();
        each!(for index in 0..self.marks.len() * directions {
            let (at, held, heading) = (index / directions, 0, index % directions);
            if self.marks[at] == 0
                && self.grid.cells[at] != WALL
                && let Ok(step) = space::step(&self.grid, State { at, held, heading }, heading)
                && self.marks[step.state.at] != 0
            {
                return true;
            }
        });
        false
    }

    /// The cost to a goal from a state and its mark. One who may face any way takes the best, and forks if several are.
    pub const fn cost_and_mark(&self, state: State) -> Option<(u64, u32)> {
        let headings = self.grid.movement.headings();
        let mut best = None;
        each!(for heading in 0..headings {
            let index = state.at * headings + heading;
            if (headings == 1 || state.heading == ANY_HEADING || state.heading == heading)
                && let Some(cost) = self.cost_at(index)
            {
                let mark = self.marks[index];
                best = match best {
                    Some((least, other)) if least == cost => Some((cost, tied!(other, mark))),
                    Some((least, _)) if least < cost => best,
                    _ => Some((cost, mark)),
                };
            }
        });
        best
    }

    /// Follows the marks from the walk's state, whose own is `mark`, and packs the moves into `words`. Stops on a goal,
    /// which gives true, or on a new latch.
    #[inline]
    pub const fn descend(&self, walk: &mut Walk, mut mark: u32, words: &mut [u32]) -> bool {
        let grid = &self.grid;
        let marks = self.marks;
        let cells = grid.cells;
        let cols = grid.size.cols;
        let headings = grid.movement.headings();
        let per_word = per_word(grid.movement.directions());
        let (mut at, held, mut heading) = (walk.state.at, walk.state.held, walk.state.heading);
        let mut step = walk.steps;
        let steps = step + steps!(mark) as usize;
        let mut forked = walk.fork.is_some();
        unrolled!(while (step < steps) {
            if mark & FORK != 0 && !forked {
                let state = State { at, held, heading };
                (walk.fork, forked) = (Some(Fork { step, state }), true);
            }
            let dir = direction!(mark) as usize;
            pack!(words, per_word, step, dir);
            step += 1;
            let next = if let 0 = cells[at] & SPECIAL {
                at + ROW_SHIFT[dir] * cols + COL_SHIFT[dir] - cols - 1
            } else {
                at
            };
            if let 0 = cells[next] & SPECIAL {
                at = next;
            } else if let Ok(moved) = space::step(grid, State { at, held, heading }, dir) {
                if moved.state.held != held {
                    (walk.state, walk.steps) = (moved.state, step);
                    return step == steps;
                }
                at = moved.state.at;
            }
            heading = dir;
            mark = marks[if let 1 = headings {
                at
            } else {
                at * headings + dir
            }];
        });
        (walk.state, walk.steps) = (State { at, held, heading }, step);
        true
    }
}
