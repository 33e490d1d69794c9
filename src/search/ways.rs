//! The routes that a search from the goals has made known, which are walked a layer at a time.

use super::field::{Field, Fork, Walk};
use super::mark::Target;
use super::spread::{Aim, Layers, Workspace};
use super::stops::{self, Cheapest, Unfinished};
use crate::grid::{Cell, Direction, Error, Grid, Route, copy_to, each, pack, try_ok, try_some};
use crate::space::{self, State, layers};

/// Where the marks of a layer come from.
enum MarkSource<'b> {
    /// Every layer has been searched.
    Layers(Layers<'b>),
    /// Each is searched when the walk comes to it.
    Stops(Cheapest<'b>),
}

pub struct Ways<'b> {
    grid: Grid<'b>,
    start: State,
    source: MarkSource<'b>,
    /// A route may have been missed because its cost would overflow.
    pub overflowed: bool,
    /// The search happened to show that no play gets stuck.
    pub cannot_stick: bool,
}

impl<'b> Ways<'b> {
    /// The cheapest ways to the target, and a part of the buffer with room for two routes.
    #[inline]
    pub const fn new(
        grid: &Grid<'b>,
        start: State,
        goals: &'b [Cell],
        target: Target,
        buffer: &'b mut [u32],
    ) -> Result<(Self, &'b mut [u32]), Error> {
        let capacity: u64 = grid.layers_in(buffer.len());
        let overflowed: bool;
        let mut cannot_stick: bool = false;
        let (source, words) = match stops::search(grid, start, goals, target, buffer) {
            Ok(searched) => {
                overflowed = searched.overflowed;
                let (cheapest, words) = Cheapest::new(grid, searched, (goals, target), buffer);
                (MarkSource::Stops(cheapest), words)
            }
            Err(Unfinished { sets }) if sets as u64 > capacity => {
                return Err(layers::outgrown(grid, capacity as usize));
            }
            Err(_) => {
                let mut workspace = try_ok!(Workspace::new(grid, Some(start), buffer));
                let is_a_route: bool = matches!(target, Target::Goal);
                overflowed = workspace.spread(Aim::Goals(goals), is_a_route).overflowed;
                if is_a_route {
                    cannot_stick = workspace.shows_that_none_sticks();
                } else {
                    workspace.spread(Aim::Unreached, false);
                }
                let (layers, words) = workspace.finish();
                (MarkSource::Layers(layers), words)
            }
        };
        let ways = Self {
            grid: *grid,
            start,
            source,
            overflowed,
            cannot_stick,
        };
        Ok((ways, words))
    }

    /// The marks of a state's layer, with the state's own cost and mark, if the target is reached from it.
    #[inline]
    const fn cost_and_mark(&mut self, state: State) -> Option<(Field<'_>, u64, u32)> {
        let field = match &mut self.source {
            MarkSource::Layers(layers) => layers.field(&self.grid, state.held),
            MarkSource::Stops(cheapest) => cheapest.field(&self.grid, state),
        };
        let field = try_some!(field);
        let (cost, mark): (u64, u32) = try_some!(field.cost_and_mark(state));
        Some((field, cost, mark))
    }

    /// Walks on to a goal, and gives the cost of that.
    #[inline]
    const fn finish(&mut self, walk: &mut Walk, words: &mut [u32]) -> Option<u64> {
        let mut whole = None;
        while let Some((field, cost, mark)) = self.cost_and_mark(walk.state) {
            if whole.is_none() {
                whole = Some(cost);
            }
            if field.descend(walk, mark, words) {
                return whole;
            }
        }
        assert!(whole.is_none(), "the marks of one layer lead to the next");
        None
    }

    /// The route from the start, packed into `words`, and its cost, which may not fit a route's.
    #[inline]
    pub const fn route<'w>(
        &mut self,
        words: &'w mut [u32],
    ) -> Option<(Route<'w>, u64, Option<Fork>)> {
        let mut walk = Walk::new(self.start, 0);
        let cost = try_some!(self.finish(&mut walk, words));
        let route = walk.route(&self.grid, self.start.at, cost, words);
        Some((route, cost, walk.fork))
    }

    /// A route as cheap as `route` that leaves it at `fork`, packed into `words`.
    #[inline]
    pub const fn rival<'w>(
        &mut self,
        route: &Route<'_>,
        fork: Fork,
        words: &'w mut [u32],
    ) -> Option<Route<'w>> {
        let taken: Direction = try_some!(route.direction(fork.step));
        let (_, least, _) = try_some!(self.cost_and_mark(fork.state));
        each!(for dir in 0..self.grid.movement.directions() {
            if dir != taken as usize
                && let Ok(step) = space::step(&self.grid, fork.state, dir)
                && let Some((_, rest, _)) = self.cost_and_mark(step.state)
                && rest + step.cost == least
            {
                copy_to(words, route.used_words());
                pack!(words, route.per_word, fork.step, dir);
                let mut walk = Walk::new(step.state, fork.step + 1);
                self.finish(&mut walk, words);
                return Some(walk.route(&self.grid, self.start.at, route.cost as u64, words));
            }
        });
        None
    }
}
