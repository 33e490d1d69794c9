//! What a search from the goals leaves behind, and the walk downhill through it.

use super::mark::{FORK, direction, steps};
use crate::grid::board::{Grid, SPECIAL, WALL};
use crate::grid::direction::{COL_SHIFT, ROW_SHIFT};
use crate::grid::inline::{NOWHERE, unrolled};
use crate::grid::route::{Route, pack};
use crate::space::{self, ANY_HEADING, State, layers};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field<'b> {
    pub(super) grid: Grid<'b>,
    pub(super) table: &'b [u32],
    pub(super) marks: &'b [u32],
    /// Empty where all moves cost the same.
    pub(super) costs: &'b [u32],
}

/// The first place at which another route is as cheap.
#[derive(Clone, Copy)]
pub(crate) struct Fork {
    pub(crate) step: usize,
    pub(crate) state: State,
}

impl Field<'_> {
    /// Where the layer of a set of latches begins.
    const fn base(&self, held: u64) -> usize {
        match layers::find(self.table, held) {
            NOWHERE => NOWHERE,
            layer => layer * self.grid.layer_states() as usize,
        }
    }

    /// The cost to a goal from the state with this index, if it was reached.
    pub(super) const fn cost_at(&self, index: usize) -> Option<u64> {
        if self.marks[index] == 0 {
            None
        } else if self.costs.is_empty() {
            Some(steps!(self.marks[index]) as u64 * self.grid.movement.step_cost as u64)
        } else {
            Some(!self.costs[index] as u64)
        }
    }

    /// Whether a cell without a mark has a move to one with a mark. There must be neither latches nor headings.
    pub(super) const fn is_cut_short(&self) -> bool {
        let directions = self.grid.movement.directions();
        let mut index = 0;
        while index < self.marks.len() * directions {
            let at = index / directions;
            let dir = index % directions;
            if self.marks[at] == 0
                && self.grid.cells[at] != WALL
                && let Ok(step) = space::step(
                    &self.grid,
                    State {
                        at,
                        held: 0,
                        heading: dir,
                    },
                    dir,
                )
                && self.marks[step.state.at] != 0
            {
                return true;
            }
            index += 1;
        }
        false
    }

    /// The cost to a goal from a state and its mark. One who may face any way takes the best, and forks if several are.
    const fn rate(&self, state: State) -> Option<(u64, u32)> {
        let headings = self.grid.movement.headings();
        let base = self.base(state.held);
        let mut best = None;
        let mut heading = 0;
        while heading < headings && base != NOWHERE {
            let index = base + state.at * headings + heading;
            if (headings == 1 || state.heading == ANY_HEADING || state.heading == heading)
                && let Some(cost) = self.cost_at(index)
            {
                let mark = self.marks[index];
                best = match best {
                    Some((least, other)) if least == cost => {
                        Some((cost, super::mark::tied!(other, mark)))
                    }
                    Some((least, _)) if least < cost => best,
                    _ => Some((cost, mark)),
                };
            }
            heading += 1;
        }
        best
    }

    /// The route from the cell `start`, packed into `words`, and its cost, which may not fit a route's.
    pub(crate) const fn route<'w>(
        &self,
        start: usize,
        words: &'w mut [u32],
    ) -> Option<(Route<'w>, u64, Option<Fork>)> {
        let state = space::start(&self.grid, start);
        let Some((cost, mark)) = self.rate(state) else {
            return None;
        };
        let size = self.grid.size;
        let begun = Route {
            cost: cost as u32,
            ..Route::empty(size, size.cell(start), self.grid.movement.directions())
        };
        let (route, fork) = self.walk(begun, state, mark, words);
        Some((route, cost, fork))
    }

    /// A route as cheap as `route` that leaves it at `fork`, packed into `words`.
    pub(crate) const fn rival<'w>(
        &self,
        route: &Route<'_>,
        fork: Fork,
        words: &'w mut [u32],
    ) -> Option<Route<'w>> {
        let (Some(taken), Some((least, _))) = (route.direction(fork.step), self.rate(fork.state))
        else {
            return None;
        };
        let mut dir = 0;
        while dir < self.grid.movement.directions() {
            if dir != taken as usize
                && let Ok(step) = space::step(&self.grid, fork.state, dir)
                && let Some((rest, mark)) = self.rate(step.state)
                && rest + step.cost == least
            {
                let shared = route.used_words();
                words.split_at_mut(shared.len()).0.copy_from_slice(shared);
                pack!(words, route.per_word, fork.step, dir);
                let begun = Route {
                    steps: fork.step + 1,
                    words: &[],
                    ..*route
                };
                return Some(self.walk(begun, step.state, mark, words).0);
            }
            dir += 1;
        }
        None
    }

    /// Follows the marks from a state, whose own is `mark`, to finish a route that has come so far.
    const fn walk<'w>(
        &self,
        begun: Route<'_>,
        from: State,
        mut mark: u32,
        words: &'w mut [u32],
    ) -> (Route<'w>, Option<Fork>) {
        let grid = &self.grid;
        let marks = self.marks;
        let cells = grid.cells;
        let cols = grid.size.cols;
        let headings = grid.movement.headings();
        let State {
            mut at,
            mut held,
            mut heading,
        } = from;
        let mut base = self.base(held);
        let mut step = begun.steps;
        let steps = step + steps!(mark) as usize;
        let mut fork = None;
        let mut forked = false;
        unrolled!(while (step < steps) {
            if mark & FORK != 0 && !forked {
                (fork, forked) = (
                    Some(Fork {
                        step,
                        state: State { at, held, heading },
                    }),
                    true,
                );
            }
            let dir = direction!(mark) as usize;
            pack!(words, begun.per_word, step, dir);
            step += 1;
            let next = if let 0 = cells[at] & SPECIAL {
                at + ROW_SHIFT[dir] * cols + COL_SHIFT[dir] - cols - 1
            } else {
                at
            };
            if let 0 = cells[next] & SPECIAL {
                at = next;
            } else if let Ok(moved) = space::step(grid, State { at, held, heading }, dir) {
                at = moved.state.at;
                if moved.state.held != held {
                    held = moved.state.held;
                    base = self.base(held);
                }
            }
            heading = dir;
            mark = marks[if let 1 = headings {
                base + at
            } else {
                base + at * headings + dir
            }];
        });
        (
            Route {
                steps,
                goal: grid.size.cell(at),
                ..begun
            }
            .stored(words, grid.specials.portals),
            fork,
        )
    }
}
