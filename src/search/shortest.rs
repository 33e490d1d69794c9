//! Runs a search for a shortest route, in a buffer of any size.

use super::answer::Answer;
use super::mark::Target;
use super::ways::Ways;
use super::{backtrack, detours};
use crate::grid::limits::RUN_TIME_STATES;
use crate::grid::{Cell, Error, Grid, Method, Route, WALL, clear, take, try_ok, unrolled};
use crate::space::{self, OVERFLOW, State};

/// A method that only a build has gives way to the flood.
#[inline]
pub const fn search<'b>(
    grid: &Grid<'_>,
    start: Cell,
    goals: &[Cell],
    method: Method,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let state: State = space::start(grid, try_ok!(grid.open_index(start)));
    try_ok!(admit(grid, goals));
    match (method, goals) {
        (Method::Backtrack, _) => backtrack::search(grid, state, goals, buffer),
        (Method::Detours, &[goal]) => detours::search(grid, [start, goal], u64::MAX, buffer),
        _ => from_goals(grid, state, goals, Target::Goal, buffer),
    }
}

/// The cheapest route to the target, by a search that starts from there.
#[inline]
pub const fn from_goals<'b>(
    grid: &Grid<'_>,
    start: State,
    goals: &[Cell],
    target: Target,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let (mut ways, words) = try_ok!(Ways::new(grid, start, goals, target, buffer));
    let (overflowed, cannot_stick) = (ways.overflowed, ways.cannot_stick);
    let free = words.len();
    match ways.route(words) {
        Some((_, cost, _)) if cost >= OVERFLOW as u64 => Err(Error::CostOverflow),
        Some((route, _, fork)) => {
            // The route is handed out on the buffer itself, so that it need not live only as long as the grid.
            let route: Route<'static> = route.with_words(&[]);
            let words: &[u32] = buffer.split_at(buffer.len() - free).1;
            let mut answer = Answer::new(route.with_words(words), Some(fork.is_none()));
            answer.cannot_stick = cannot_stick;
            Ok(answer)
        }
        None if !overflowed => Err(Error::NoRoute),
        None => {
            try_ok!(from_goals(&grid.unpriced(), start, goals, target, buffer));
            Err(Error::CostOverflow)
        }
    }
}

/// Checks what every search relies on.
pub const fn admit(grid: &Grid<'_>, goals: &[Cell]) -> Result<(), Error> {
    if grid.layer_states() > RUN_TIME_STATES {
        return Err(Error::BadSize);
    }
    let size = grid.size;
    let count = goals.len();
    unrolled!(for index in 0..count {
        let goal = goals[index];
        if goal.row >= size.rows || goal.col >= size.cols {
            return Err(Error::OutsideGrid(goal));
        }
        if grid.cells[goal.row * size.cols + goal.col] == WALL {
            return Err(Error::OnWall(goal));
        }
    });
    Ok(())
}

/// Checks a buffer that a program gives, and makes it fit for `Method::Detours`.
pub const fn prepare(grid: &Grid<'_>, buffer: &mut [u32]) -> Result<(), Error> {
    let must_fit = grid.needs_whole_buffer();
    let layers = if must_fit { grid.sets() } else { 1 };
    if grid.layer_states().saturating_mul(layers) > RUN_TIME_STATES {
        return Err(Error::BadSize);
    }
    if must_fit {
        try_ok!(take(buffer, grid.buffer_len()));
    }
    if grid.is_plain() {
        clear(buffer, grid.cells.len());
    }
    Ok(())
}
