//! The searches, all `const fn`. rustc, the command line and a microcontroller run the same ones.
//!
//! Each works in one `u32` buffer that begins with a mark for every state. Inside the crate the caller zeroes the
//! marks, because a fresh array costs rustc nothing and a loop over it would cost more than many a search.

mod backtrack;
mod breadth;
mod cheapest;
mod detour;
pub(crate) mod field;
mod heap;
pub(crate) mod solve;
pub(crate) mod state;
#[doc(hidden)]
pub(crate) mod tables;

use crate::grid::board::Grid;
use crate::grid::cell::Cell;
use crate::grid::error::Error;
use crate::grid::inline::unrolled;
use crate::grid::limits::RUN_TIME_STATES;
use crate::grid::route::{Route, per_word};
use field::Field;
use state::{OVERFLOW, Space};

/// Every method finds the same route. They differ in what else they learn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    Fastest,
    /// Also learns whether the route is the only shortest one.
    FromGoals,
    /// Also counts the simple routes.
    Backtrack,
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Answer<'b> {
    pub route: Route<'b>,
    pub unique: Option<bool>,
    pub routes: Option<u32>,
}

pub(crate) const fn search<'b>(
    grid: &Grid<'_>,
    start: Cell,
    goals: &[Cell],
    method: Method,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let space = match admit(grid, goals, buffer) {
        Ok(space) => space,
        Err(error) => return Err(error),
    };
    let from = match grid.open_index(start) {
        Ok(at) => at,
        Err(error) => return Err(error),
    };
    match (method, goals) {
        (Method::Backtrack, _) => backtrack::search(&space, from, goals, buffer),
        (Method::Fastest, &[goal]) if grid.is_plain() => {
            let (marks, words) = buffer.split_at_mut(space.cells);
            let to = goal.row * grid.size.cols + goal.col;
            let Some(steps) = detour::search(grid, from, to, marks, words) else {
                return Err(Error::NoRoute);
            };
            let cost = (steps as u32).saturating_mul(grid.movement.step_cost);
            if cost == OVERFLOW {
                return Err(Error::CostOverflow);
            }
            detour::trace(grid.size.cols, to, steps, marks, words);
            let route = Route {
                size: grid.size,
                start,
                goal,
                steps,
                cost,
                words,
                per_word: per_word(4),
            };
            Ok(Answer {
                route,
                unique: None,
                routes: None,
            })
        }
        _ => {
            let (field, words) = Field::spread(&space, goals, Some(from), buffer);
            match field.route(from, words) {
                Ok((route, fork)) => Ok(Answer {
                    route,
                    unique: Some(fork.is_none()),
                    routes: None,
                }),
                Err(error) => Err(error),
            }
        }
    }
}

/// Checks what every search relies on.
const fn admit<'a>(grid: &Grid<'a>, goals: &[Cell], buffer: &[u32]) -> Result<Space<'a>, Error> {
    if grid.states() > RUN_TIME_STATES {
        return Err(Error::BadSize);
    }
    if buffer.len() < grid.buffer_len() {
        return Err(Error::BufferTooSmall {
            needed: grid.buffer_len(),
        });
    }
    let (mut index, count, size) = (0, goals.len(), grid.size);
    unrolled!(while (index < count) {
        let goal = goals[index];
        if goal.row >= size.rows || goal.col >= size.cols {
            return Err(Error::OutsideGrid(goal));
        }
        if grid.cells[goal.row * size.cols + goal.col] == crate::grid::board::WALL {
            return Err(Error::OnWall(goal));
        }
        index += 1;
    });
    Ok(Space::new(grid))
}

/// Zeroes the first `count` words, or all if there are fewer.
pub(crate) const fn clear(buffer: &mut [u32], count: u64) {
    const ZEROS: &[u32; 64] = &[0; 64];
    let count = if count < buffer.len() as u64 {
        count as usize
    } else {
        buffer.len()
    };
    let mut rest = buffer.split_at_mut(count).0;
    while let Some((chunk, later)) = rest.split_first_chunk_mut() {
        *chunk = *ZEROS;
        rest = later;
    }
    let mut index = count - count % ZEROS.len();
    while index < count {
        buffer[index] = 0;
        index += 1;
    }
}
