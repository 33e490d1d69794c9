//! Search states, and the one definition of a move.
//!
//! `step` and `is_goal` hold every rule of play. A search may skip `step` only between two cells that are not
//! `SPECIAL`, where a move is just what the walls allow. A search from the goals guesses the moves into a special
//! cell, and keeps those that `step` confirms.

pub mod layers;

use crate::grid::{
    Cell, Error, Grid, LAST, NOWHERE, ONE_WAY, OPPOSITE, PORTALS, SPECIAL, STRAIGHT, WALL, beside,
    each, entered, landing, min, tile, try_ok,
};

/// Costs stop growing here, and a route that reaches it is an error.
pub const OVERFLOW: u32 = u32::MAX;
/// The heading of one who may set off in any direction without a turn.
pub const ANY_HEADING: usize = usize::MAX;

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub at: usize,
    /// The latches that are set.
    pub held: u64,
    pub heading: usize,
}

/// Where a move ends, and what it costs.
#[derive(Clone, Copy)]
pub struct Step {
    pub state: State,
    /// The cell that was entered, which is not where the move ends if it is a portal.
    pub entered: usize,
    pub cost: u64,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug)]
pub enum Blocked {
    Wall,
    /// The cell cannot be left that way.
    OneWay,
    /// The level ended on the cell.
    Ended,
    /// The door on this cell needs a key.
    Locked(usize),
    /// The goal on this cell is shut until all is collected.
    Shut(usize),
}

/// The factor on the cost of a move that ends on the cell `$at`.
macro_rules! factor {
    ($grid:expr, $at:expr) => {
        match $grid.factors {
            None => $crate::grid::grid::tile!($grid, $at).factor as u64,
            Some(factors) if factors[$at] == 0 => 1,
            Some(factors) => factors[$at] as u64,
        }
    };
}

/// Whether the cell `$at`, which has this tile, is a door that asks for a key: one that is neither waived nor opened for good.
macro_rules! is_door {
    ($grid:expr, $tile:expr, $at:expr) => {
        $tile.door != 0
            && $grid.specials.features & $crate::grid::tile::DOORS != 0
            && $grid.cells[$at] & $crate::grid::grid::OPENED == 0
    };
}

/// Whether one who has the latches `$held` can enter the door with this tile.
macro_rules! unlocks {
    ($tile:expr, $held:expr) => {
        if let 0 = $tile.spenders {
            $tile.door & !$held == 0
        } else {
            $held & $tile.latch & $tile.spenders != 0
                || ($held & $tile.door).count_ones() > ($held & $tile.spenders).count_ones()
        }
    };
}

pub(crate) use {factor, is_door, unlocks};

/// The state in which play begins on an open cell. What lies there is taken.
pub const fn start(grid: &Grid<'_>, at: usize) -> State {
    let tile = tile!(grid, at);
    let heading = match grid.movement.heading {
        Some(heading) => heading as usize,
        None => ANY_HEADING,
    };
    State {
        at,
        held: tile.latch & grid.specials.latches,
        heading,
    }
}

/// The latches of one who has entered these cells, and stands on `at`.
///
/// A door among them shows nothing about its key, since a portal may have led there.
pub const fn latches_after(grid: &Grid<'_>, at: Cell, cells: &[Cell]) -> Result<u64, Error> {
    let mut held: u64 = start(grid, try_ok!(grid.open_index(at))).held;
    each!(for &cell in cells {
        held |= start(grid, try_ok!(grid.open_index(cell))).held
    });
    each!(for tile in grid.legend {
        if (held & tile.spenders).count_ones() > (held & tile.door).count_ones() {
            let reason: &str = "more doors have spent a key than keys were taken";
            return Err(Error::Unsupported(reason));
        }
    });
    Ok(held)
}

#[inline]
pub const fn step(grid: &Grid<'_>, from: State, dir: usize) -> Result<Step, Blocked> {
    let entered = entered!(grid, from.at, dir);
    if entered == NOWHERE {
        return Err(Blocked::Wall);
    }
    let mut at = entered;
    let mut held = from.held;
    if grid.specials.features != 0 || grid.specials.latches != 0 {
        (at, held) = try_ok!(pass(grid, from, dir, entered));
    }
    let movement = &grid.movement;
    let base = match movement.diagonal_cost {
        Some(cost) if dir >= STRAIGHT => cost,
        _ => movement.step_cost,
    };
    let mut cost = if movement.terrain {
        factor!(grid, at) * base as u64
    } else {
        base as u64
    };
    cost = min!(cost, OVERFLOW as u64);
    if movement.turn_cost != 0 && from.heading != dir && from.heading != ANY_HEADING {
        cost += if from.heading == OPPOSITE[dir] { 2 } else { 1 } * movement.turn_cost as u64;
    }
    let heading: usize = dir;
    let state = State { at, held, heading };
    Ok(Step {
        state,
        entered,
        cost,
    })
}

/// The part of a move that walls have no say in: out of one cell, and into the cell `at` beside it. Gives the cell on
/// which it ends, and the latches that are then set.
#[inline]
pub const fn pass(
    grid: &Grid<'_>,
    from: State,
    dir: usize,
    mut at: usize,
) -> Result<(usize, u64), Blocked> {
    let mut held = from.held;
    let specials = &grid.specials;
    if specials.features & (ONE_WAY | LAST) != 0 && grid.cells[from.at] & SPECIAL != 0 {
        let here = tile!(grid, from.at);
        if specials.features & ONE_WAY != 0 && here.exits >> dir & 1 == 0 {
            return Err(Blocked::OneWay);
        }
        if specials.features & LAST != 0 && here.last && specials.coins & !held == 0 {
            return Err(Blocked::Ended);
        }
    }
    if grid.cells[at] & SPECIAL != 0 {
        let mut tile = tile!(grid, at);
        if is_door!(grid, tile, at) && !unlocks!(tile, held) {
            return Err(Blocked::Locked(at));
        }
        held |= tile.latch & specials.latches;
        if tile.portal {
            at = landing(specials.portals, at);
            if grid.cells[at] == WALL {
                return Err(Blocked::Wall);
            }
            tile = tile!(grid, at);
        }
        if tile.last && specials.features & LAST != 0 && specials.coins & !held != 0 {
            return Err(Blocked::Shut(at));
        }
    }
    Ok((at, held))
}

/// Whether one who starts on a cell can undo every move, except one onto a goal that ends the level.
pub const fn can_walk_back(grid: &Grid<'_>, start: usize) -> bool {
    let specials = &grid.specials;
    specials.features & (ONE_WAY | PORTALS) == 0
        && specials.spenders == 0
        && (specials.features & LAST == 0 || !tile!(grid, start).last)
}

/// Whether a route may end with these latches, on a goal or, where there is none, anywhere.
pub const fn is_complete(grid: &Grid<'_>, held: u64) -> bool {
    grid.specials.coins & !held == 0
}

/// Whether a route may end in a state.
pub const fn is_goal(grid: &Grid<'_>, goals: &[Cell], state: State) -> bool {
    is_complete(grid, state.held)
        && if goals.is_empty() {
            grid.specials.coins != 0
        } else {
            grid.size.cell(state.at).is_among(goals)
        }
}

/// The moves that end on one cell: into the cell itself, and then into each portal that leads to it.
pub struct Arrivals {
    at: usize,
    /// The latches of the one who moves.
    held: u64,
    /// The first direction to try, and the one after the last.
    dirs: (usize, usize),
    entered: usize,
    dir: usize,
    /// The words of the table of portals that have been looked at.
    portal_words: usize,
}

impl Arrivals {
    pub const fn new(at: usize, held: u64, dirs: (usize, usize)) -> Self {
        Self {
            at,
            held,
            dirs,
            entered: at,
            dir: dirs.0,
            portal_words: 0,
        }
    }

    /// The cell from which the next such move is made, and its direction.
    #[inline]
    pub const fn next(&mut self, grid: &Grid<'_>) -> Option<(usize, usize)> {
        let held = self.held;
        let portals = grid.specials.portals;
        loop {
            if self.dir == self.dirs.1 {
                while self.portal_words < portals.len()
                    && portals[self.portal_words + 1] as usize != self.at
                {
                    self.portal_words += 2;
                }
                if self.portal_words == portals.len() {
                    return None;
                }
                (self.entered, self.dir) = (portals[self.portal_words] as usize, self.dirs.0);
                self.portal_words += 2;
            }
            let heading: usize = self.dir;
            self.dir += 1;
            let at: usize = beside!(grid, self.entered, OPPOSITE[heading]);
            // Nobody stands on a latch that is not set.
            if at != NOWHERE
                && grid.cells[at] != WALL
                && (grid.cells[at] & SPECIAL == 0
                    || tile!(grid, at).latch & grid.specials.latches & !held == 0)
                && let Ok(step) = step(grid, State { at, held, heading }, heading)
                && step.state.at == self.at
            {
                return Some((at, heading));
            }
        }
    }
}
