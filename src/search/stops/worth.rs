//! What each latch is worth, which gives a layer its ghosts without the layers above it.

use super::states::{COST, NONE, TO_GO, TableLayout};
use super::{Searched, Target, part};
use crate::grid::board::Grid;
use crate::grid::cell::Cell;
use crate::grid::inline::tile;
use crate::search::field::Field;
use crate::search::plane::Plane;
use crate::space::State;

/// The states of the cheapest routes, and a plane in which to search one layer.
pub(in crate::search) struct Worth<'b> {
    found: Option<(u32, TableLayout)>,
    stops: &'b [u32],
    table: &'b [u32],
    goals: &'b [Cell],
    target: Target,
    plane: Plane<'b>,
}

impl<'b> Worth<'b> {
    /// Reads the buffer that was searched in. Also gives a part of it with room for two routes.
    pub(in crate::search) const fn new(
        grid: &Grid<'_>,
        summary: Searched,
        (goals, target): (&'b [Cell], Target),
        buffer: &'b mut [u32],
    ) -> (Self, &'b mut [u32]) {
        let (words, plane, rest) = part(grid, buffer);
        let (stops, rest) = rest.split_at(summary.stops);
        let worth = Self {
            found: summary.found,
            stops,
            table: rest.split_at(summary.gap).1,
            goals,
            target,
            plane,
        };
        (worth, words)
    }

    /// Searches the layer of a state, until its mark is final. The marks are right on every cheapest route, and elsewhere
    /// may be too dear or missing.
    pub(in crate::search) const fn field<'f>(
        &'f mut self,
        grid: &Grid<'f>,
        from: State,
    ) -> Option<Field<'f>> {
        let Some((cheapest, index)) = self.found else {
            return None;
        };
        let headings = grid.movement.headings();
        self.plane.clear();
        let mut vertex = 0;
        while vertex < self.stops.len() * headings {
            let at = self.stops[vertex / headings] as usize;
            let state = at * headings + vertex % headings;
            let held = from.held | tile!(grid, at).latch & grid.specials.latches;
            let record = index.find(self.table, vertex as u32, held);
            let to_go = if record == 0 {
                NONE
            } else {
                self.table[record + TO_GO]
            };
            if to_go == 0 || held != from.held && to_go != NONE {
                self.plane
                    .ghost(state, cheapest - self.table[record + COST], to_go);
            } else if held != from.held {
                self.plane.block(state, 1);
            }
            vertex += 1;
        }
        let goals = match self.target {
            Target::Goal => Some(self.goals),
            Target::Stuck => None,
        };
        Some(self.plane.flood_layer(grid, from, goals))
    }
}
