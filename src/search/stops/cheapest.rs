//! The cost to go from each stop on a cheapest route. It marks a layer's exits, so the layers above need no search.

use super::states::{COST, NONE, TO_GO, TableLayout};
use crate::grid::{Cell, Grid, each, tile, try_some};
use crate::search::field::Field;
use crate::search::layer_buffer::LayerBuffer;
use crate::search::mark::Target;
use crate::space::State;

/// The states of the cheapest routes, and a buffer in which to search one layer.
pub struct Cheapest<'b> {
    found: Option<(u32, TableLayout)>,
    stops: &'b [u32],
    table: &'b [u32],
    goals: &'b [Cell],
    target: Target,
    scratch: LayerBuffer<'b>,
}

impl<'b> Cheapest<'b> {
    /// Reads the buffer that was searched in. Also gives a part of it with room for two routes.
    pub const fn new(
        grid: &Grid<'_>,
        summary: Searched,
        (goals, target): (&'b [Cell], Target),
        buffer: &'b mut [u32],
    ) -> (Self, &'b mut [u32]) {
        let (words, scratch, rest) = split_buffer(grid, buffer);
        let (stops, rest) = rest.split_at(summary.stops);
        let cheapest = Self {
            found: summary.found,
            stops,
            table: rest.split_at(summary.gap).1,
            goals,
            target,
            scratch,
        };
        (cheapest, words)
    }

    /// Searches the layer of a state, until its mark is final. The marks are right on every cheapest route. Elsewhere
    /// they may be too costly or missing.
    #[inline]
    pub const fn field<'f>(&'f mut self, grid: &Grid<'f>, from: State) -> Option<Field<'f>> {
        let (cheapest, index): (u32, TableLayout) = try_some!(self.found);
        let headings = grid.movement.headings();
        self.scratch.clear();
        each!(for vertex in 0..self.stops.len() * headings {
            let at = self.stops[vertex / headings] as usize;
            let state = at * headings + vertex % headings;
            let held = from.held | tile!(grid, at).latch & grid.specials.latches;
            let record = index.find(self.table, vertex as u32, held);
            let to_go: u32 = match record {
                0 => NONE,
                _ => self.table[record + TO_GO],
            };
            if to_go == 0 || held != from.held && to_go != NONE {
                self.scratch
                    .add_exit(state, cheapest - self.table[record + COST], to_go);
            } else if held != from.held {
                self.scratch.block(state, 1);
            }
        });
        let goals = match self.target {
            Target::Goal => Some(self.goals),
            Target::Stuck => None,
        };
        Some(self.scratch.flood_layer(grid, from, goals))
    }
}

/// What a search found, and where in the buffer it left the rest.
#[derive(Clone, Copy)]
pub struct Searched {
    /// The cost of the cheapest route, if there is one, and the table of its states.
    pub found: Option<(u32, TableLayout)>,
    pub stops: usize,
    /// The words between the stops and that table.
    pub gap: usize,
    pub overflowed: bool,
}

/// Splits a buffer: the words for two routes at its end, a `LayerBuffer` at its head, and the rest.
pub const fn split_buffer<'b>(
    grid: &Grid<'_>,
    buffer: &'b mut [u32],
) -> (&'b mut [u32], LayerBuffer<'b>, &'b mut [u32]) {
    let (rest, words) = buffer.split_at_mut(buffer.len() - 2 * grid.route_len());
    let (scratch, rest) = LayerBuffer::new(grid, rest);
    (words, scratch, rest)
}
