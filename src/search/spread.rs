//! The search from the goals, a layer at a time.
//!
//! Latches are only ever set, so a layer needs only those above it. A key or a coin that is not held in a layer is a
//! "layer exit" there: whoever steps on it moves up a layer, so it shows the mark that it has in that one.

use super::field::Field;
use super::frontier::{self, Sweep, priority};
use super::mark::{BLOCKED, GOAL};
use super::reach::discover;
use crate::grid::{
    Cell, Error, Grid, NOWHERE, SPECIAL, WALL, clear, each, part, part_mut, tile, try_ok, unrolled,
};
use crate::space::layers::{self, Order};
use crate::space::{self, State};

/// The states from which to spread.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    /// These cells once all is collected or, if there are none, any cell then.
    Goals(&'a [Cell]),
    /// Those that the last search did not reach. All moves must cost the same.
    Unreached,
}

/// A buffer, split up for the searches of one grid from one start.
pub struct Workspace<'b> {
    grid: Grid<'b>,
    /// `None` where the marks of every cell are wanted.
    start: Option<State>,
    table: &'b [u32],
    layers: usize,
    marks: &'b mut [u32],
    costs: &'b mut [u32],
    work: &'b mut [u32],
}

impl<'b> Workspace<'b> {
    #[inline]
    pub const fn new(
        grid: &Grid<'b>,
        start: Option<State>,
        buffer: &'b mut [u32],
    ) -> Result<Self, Error> {
        let (table, layers, rest) = try_ok!(discover(grid, start, buffer));
        let states = layers * grid.layer_states() as usize;
        let (marks, rest) = rest.split_at_mut(states);
        let (costs, work) = rest.split_at_mut(states * grid.movement.is_weighted() as usize);
        clear(marks, states);
        clear(costs, states);
        Ok(Self {
            grid: *grid,
            start,
            table,
            layers,
            marks,
            costs,
            work,
        })
    }

    /// Marks the states, and with `stop_early` only those that the route from the start may need.
    #[inline]
    pub const fn spread(&mut self, aim: Aim<'_>, stop_early: bool) -> Extent {
        let grid = &self.grid;
        let states = grid.layer_states() as usize;
        let priced = if self.costs.is_empty() { 0 } else { states };
        let (start, first_held): (usize, u64) = match self.start {
            Some(start) => (start.at, start.held),
            None => (NOWHERE, 0),
        };
        let exits: usize = grid.specials.latch_cells.len() * grid.movement.headings();
        let (layer_exits, order) = self.work.split_at_mut(exits);
        let mut extent = Extent {
            last: u64::MAX,
            overflowed: false,
        };
        let mut layers = Order::new(grid, self.layers, false);
        while let Some(layer) = layers.next(self.table) {
            let held = layers::set(self.table, layer);
            if held & !grid.specials.latches != 0 || first_held & !held != 0 {
                continue;
            }
            let base = layer * states;
            let unreached = match aim {
                Aim::Unreached => invert(grid, held, self.marks.split_at_mut(base).1, order),
                Aim::Goals(_) => 0,
            };
            let arrays: [&mut [u32]; 3] = [self.marks, self.costs, layer_exits];
            let count: usize = mark_layer_exits(grid, self.table, held, base, arrays);
            let marks: &mut [u32] = part_mut(self.marks, base, states);
            let costs: &mut [u32] = part_mut(self.costs, layer * priced, priced);
            let layer_exits = layer_exits.split_at_mut(count).0;
            sort(layer_exits, marks, costs);
            let entry: usize = if held == first_held { start } else { NOWHERE };
            let mut sweep = Sweep::new(grid, held, entry, [marks, costs, order]);
            match aim {
                Aim::Goals(goals) if space::is_complete(grid, held) => {
                    seed(grid, goals, &mut sweep)
                }
                Aim::Goals(_) => {}
                Aim::Unreached => sweep.tail = unreached,
            }
            frontier::spread(&mut sweep, layer_exits, stop_early);
            extent.last = sweep.last;
            extent.overflowed |= sweep.overflowed;
        }
        extent
    }

    /// Whether the marks from the goals prove that no play gets stuck, where only spent keys could make it.
    ///
    /// Within a layer every move can then be undone, so a player can always walk back to the latch by which the layer
    /// was entered. It is enough that a goal is reached from each latch that is set.
    #[inline]
    pub const fn shows_that_none_sticks(&self) -> bool {
        let grid = &self.grid;
        let latch_cells = grid.specials.latch_cells;
        if grid.specials.is_directed() || grid.specials.spenders == 0 {
            return false;
        }
        let headings = grid.movement.headings();
        each!(for layer in 0..self.layers {
            let unset = grid.specials.latches & !layers::set(self.table, layer);
            unrolled!(for index in 0..latch_cells.len() {
                let at = latch_cells[index] as usize;
                if self.marks[(layer * grid.cells.len() + at) * headings] == 0
                    && tile!(grid, at).latch & unset == 0
                {
                    return false;
                }
            });
        });
        true
    }

    /// The marks, and the part of the buffer that is free again.
    pub const fn finish(self) -> (Layers<'b>, &'b mut [u32]) {
        let layers = Layers {
            table: self.table,
            marks: self.marks,
            costs: self.costs,
        };
        (layers, self.work)
    }
}

/// The marks of every layer.
#[derive(Clone, Copy)]
pub struct Layers<'b> {
    table: &'b [u32],
    marks: &'b [u32],
    costs: &'b [u32],
}

impl<'b> Layers<'b> {
    /// Those of one set of latches, if play meets it.
    pub const fn field(&self, grid: &Grid<'b>, held: u64) -> Option<Field<'b>> {
        let layer = layers::find(self.table, held);
        if layer == NOWHERE {
            return None;
        }
        let states = grid.layer_states() as usize;
        let priced = if self.costs.is_empty() { 0 } else { states };
        Some(Field {
            grid: *grid,
            marks: part(self.marks, layer * states, states),
            costs: part(self.costs, layer * priced, priced),
        })
    }
}

/// How far a search came in its last layer.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The priority of the farthest state.
    pub last: u64,
    /// In any layer, it stopped at a cost that would overflow.
    pub overflowed: bool,
}

#[inline]
pub const fn seed(grid: &Grid<'_>, goals: &[Cell], sweep: &mut Sweep<'_>) {
    let headings = grid.movement.headings();
    let anywhere = goals.is_empty() && grid.specials.coins != 0;
    let count: usize = headings * [goals.len(), grid.cells.len()][anywhere as usize];
    unrolled!(for index in 0..count {
        let at: usize = match goals {
            [] => index / headings,
            _ => goals[index / headings].row * grid.size.cols + goals[index / headings].col,
        };
        if grid.cells[at] != WALL {
            sweep.seed(at * headings + index % headings);
        }
    });
}

/// Makes a goal of each state that has no mark, lists those in `order`, and clears the other marks.
#[inline]
const fn invert(grid: &Grid<'_>, held: u64, marks: &mut [u32], order: &mut [u32]) -> usize {
    let cells = grid.cells;
    let unset = grid.specials.latches & !held;
    let mut count = 0;
    unrolled!(for at in 0..cells.len() {
        if let 1.. = marks[at] {
            marks[at] = 0;
        } else if cells[at] != WALL
            && (cells[at] & SPECIAL == 0 || tile!(grid, at).latch & unset == 0)
        {
            marks[at] = GOAL;
            order[count] = at as u32;
            count += 1;
        }
    });
    count
}

/// Gives each layer exit of the layer that begins at `base` its mark, and lists those that reach a goal.
#[inline]
const fn mark_layer_exits(
    grid: &Grid<'_>,
    table: &[u32],
    held: u64,
    base: usize,
    [marks, costs, layer_exits]: [&mut [u32]; 3],
) -> usize {
    let headings = grid.movement.headings();
    let states = grid.cells.len() * headings;
    let mut count = 0;
    each!(for &cell in grid.specials.latch_cells {
        let at = cell as usize;
        let above = held | tile!(grid, at).latch & grid.specials.latches;
        if above == held || grid.cells[at] == WALL {
            continue;
        }
        let layer: usize = match table {
            [] => above as usize,
            _ => layers::find(table, above),
        };
        let mut state = at * headings;
        unrolled!(while (state < (at + 1) * headings) {
            let mark: u32 = match layer {
                NOWHERE => 0,
                _ => marks[layer * states + state],
            };
            marks[base + state] = if mark == 0 { BLOCKED } else { mark };
            if let [_, ..] = costs {
                costs[base + state] = match mark {
                    0 => u32::MAX,
                    _ => costs[layer * states + state],
                };
            }
            if mark != 0 {
                layer_exits[count] = state as u32;
                count += 1;
            }
            state += 1;
        });
    });
    count
}

/// Shell's sort, by falling priorities.
#[inline]
pub const fn sort(states: &mut [u32], marks: &[u32], costs: &[u32]) {
    let count = states.len();
    let mut gap = count / 3 + 1;
    loop {
        unrolled!(for next in gap..count {
            let state = states[next];
            let priority = priority!(marks, costs, state as usize);
            let mut hole = next;
            while hole >= gap && priority!(marks, costs, states[hole - gap] as usize) < priority {
                states[hole] = states[hole - gap];
                hole -= gap;
            }
            states[hole] = state;
        });
        if gap == 1 {
            return;
        }
        gap = gap / 3 + 1;
    }
}
