//! What a search finds.

use crate::grid::{Cell, Error, Grid, Route, STRAIGHT};
use crate::space::OVERFLOW;

#[derive(Clone, Copy, Debug)]
pub struct Answer<'b> {
    pub route: Route<'b>,
    /// Whether no other route is as cheap, if the search learnt that.
    pub unique: Option<bool>,
    /// The number of simple routes, if it counted them.
    pub routes: Option<u32>,
    /// The search happened to show that no play gets stuck.
    pub cannot_stick: bool,
}

impl<'b> Answer<'b> {
    /// Takes a route on a plain grid, whose moves are in `words`.
    pub const fn plain(
        grid: &Grid<'_>,
        [start, goal]: [Cell; 2],
        steps: usize,
        words: &'b [u32],
        unique: Option<bool>,
    ) -> Result<Self, Error> {
        let mut route: Route<'b> = Route::empty(grid.size, start, STRAIGHT);
        (route.goal, route.steps, route.words) = (goal, steps, words);
        route.cost = (steps as u32).saturating_mul(grid.movement.step_cost);
        if route.cost == OVERFLOW {
            return Err(Error::CostOverflow);
        }
        Ok(Self::new(route, unique))
    }

    pub const fn new(route: Route<'b>, unique: Option<bool>) -> Self {
        Self {
            route,
            unique,
            routes: None,
            cannot_stick: false,
        }
    }

    /// Whether another route is known to be as cheap.
    pub const fn is_tied(&self) -> bool {
        matches!(self.unique, Some(false))
    }
}
