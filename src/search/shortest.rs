//! Picks the search for a shortest route.

use super::answer::Answer;
use super::backtrack;
use super::clear::clear;
use super::detours::{self, Ending};
use super::ways::{Target, Ways};
use crate::grid::board::{Grid, WALL};
use crate::grid::cell::Cell;
use crate::grid::direction::STRAIGHT;
use crate::grid::error::Error;
use crate::grid::inline::unrolled;
use crate::grid::limits::RUN_TIME_STATES;
use crate::grid::route::Route;
use crate::space::{self, OVERFLOW, State};

/// Every method finds the same route. They differ in what else they learn.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// The buffer's first word for each cell must be 0: a fresh array costs rustc nothing, and the system neither.
    Fastest,
    /// The same, but on a plain grid it gives `TooMuchWork` past this allowance: see `detours::Ending::Slow`.
    Trial(u64),
    /// Also learns whether the route is the only shortest one.
    FromGoals,
    /// Also counts the simple routes.
    Backtrack,
}

pub const fn search<'b>(
    grid: &Grid<'_>,
    start: Cell,
    goals: &[Cell],
    method: Method,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    search_holding(grid, start, 0, goals, method, buffer)
}

/// The same for one who has set some latches before.
pub(super) const fn search_holding<'b>(
    grid: &Grid<'_>,
    start: Cell,
    held: u64,
    goals: &[Cell],
    method: Method,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    if let Err(error) = admit(grid, goals) {
        return Err(error);
    }
    let from = match grid.open_index(start) {
        Ok(at) => at,
        Err(error) => return Err(error),
    };
    let mut state = space::start(grid, from);
    state.held |= held;
    match (method, goals) {
        (Method::Backtrack, _) => backtrack::search(grid, state, goals, buffer),
        (Method::Fastest | Method::Trial(_), &[goal]) if grid.is_plain() => {
            let (marks, words) = buffer.split_at_mut(grid.cells.len());
            let to = goal.row * grid.size.cols + goal.col;
            let allowance = if let Method::Trial(allowance) = method {
                allowance
            } else {
                u64::MAX
            };
            let steps = match detours::search(grid, from, to, allowance, marks, words) {
                Ending::Steps(steps) => steps,
                Ending::NoRoute => return Err(Error::NoRoute),
                Ending::Slow => return Err(Error::TooMuchWork),
            };
            let cost = (steps as u32).saturating_mul(grid.movement.step_cost);
            if cost == OVERFLOW {
                return Err(Error::CostOverflow);
            }
            detours::trace(grid.size.cols, to, steps, marks, words);
            let route = Route {
                goal,
                steps,
                cost,
                words,
                ..Route::empty(grid.size, start, STRAIGHT)
            };
            Ok(Answer {
                route,
                unique: None,
                routes: None,
                cannot_stick: false,
            })
        }
        _ => from_goals(grid, state, goals, Target::Goal, buffer),
    }
}

/// The cheapest route to the target, by a search that starts from there.
pub(crate) const fn from_goals<'b>(
    grid: &Grid<'_>,
    start: State,
    goals: &[Cell],
    target: Target,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let (mut ways, words) = match Ways::new(grid, start, goals, target, buffer) {
        Ok(found) => found,
        Err(error) => return Err(error),
    };
    let (overflowed, cannot_stick) = (ways.overflowed, ways.cannot_stick);
    let free = words.len();
    match ways.route(words) {
        Some((_, cost, _)) if cost >= OVERFLOW as u64 => Err(Error::CostOverflow),
        Some((route, _, fork)) => {
            // The route is handed out on the buffer itself, so that it need not live only as long as the grid.
            let route = Route {
                words: &[],
                ..route
            };
            let words = buffer.split_at(buffer.len() - free).1;
            Ok(Answer {
                route: Route { words, ..route },
                unique: Some(fork.is_none()),
                routes: None,
                cannot_stick,
            })
        }
        None if !overflowed => Err(Error::NoRoute),
        None => match from_goals(
            &Grid {
                movement: grid.movement.unpriced(),
                ..*grid
            },
            start,
            goals,
            target,
            buffer,
        ) {
            Ok(_) => Err(Error::CostOverflow),
            Err(error) => Err(error),
        },
    }
}

/// Checks what every search relies on.
pub(super) const fn admit(grid: &Grid<'_>, goals: &[Cell]) -> Result<(), Error> {
    if grid.layer_states() > RUN_TIME_STATES {
        return Err(Error::BadSize);
    }
    let size = grid.size;
    let count = goals.len();
    let mut index = 0;
    unrolled!(while (index < count) {
        let goal = goals[index];
        if goal.row >= size.rows || goal.col >= size.cols {
            return Err(Error::OutsideGrid(goal));
        }
        if grid.cells[goal.row * size.cols + goal.col] == WALL {
            return Err(Error::OnWall(goal));
        }
        index += 1;
    });
    Ok(())
}

/// Checks a buffer that a program gives, and makes it fit for `Method::Fastest`.
pub(super) const fn prepare(grid: &Grid<'_>, buffer: &mut [u32]) -> Result<(), Error> {
    let must_fit = grid.needs_whole_buffer();
    let layers = if must_fit { grid.sets() } else { 1 };
    if grid.layer_states().saturating_mul(layers) > RUN_TIME_STATES {
        return Err(Error::BadSize);
    }
    if must_fit && buffer.len() < grid.buffer_len() {
        return Err(Error::BufferTooSmall {
            needed: grid.buffer_len(),
        });
    }
    if grid.is_plain() {
        clear(buffer, grid.cells.len());
    }
    Ok(())
}
