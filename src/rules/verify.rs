//! Judges a route that someone else found.

use crate::grid::board::Grid;
use crate::grid::cell::Cell;
use crate::grid::inline::{NOWHERE, beside, entered};
use crate::grid::maze::Maze;
use crate::grid::route::Route;
use crate::grid::spec::Ends;
use crate::search::state::Space;
use core::fmt;

/// What is wrong with an answer, and at which of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    index: usize,
    kind: MistakeKind,
}

/// The ways in which an answer can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MistakeKind {
    /// It is empty, or does not begin on the start, which is this cell.
    WrongStart(Cell),
    /// It goes from this cell out of the grid.
    LeavesGrid(Cell),
    /// It goes from one cell to another that no single move reaches.
    NotOneStep(Cell, Cell),
    /// It goes from one cell to the next, into or through a wall.
    ThroughWall(Cell, Cell),
    /// It enters the door on this cell without its key.
    LockedDoor(Cell),
    /// It ends on this cell, which is not a goal.
    WrongEnd(Cell),
    /// It is legal, but not shortest. By default a cost is a number of steps.
    Longer {
        /// The answer's cost.
        cost: u64,
        /// The shortest route's cost.
        least: u32,
    },
}

impl Mistake {
    /// The place in the answer of the first wrong cell, from 0. For a longer answer it is the last cell.
    pub const fn index(&self) -> usize {
        self.index
    }

    /// How the answer is wrong.
    pub const fn kind(&self) -> MistakeKind {
        self.kind
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            MistakeKind::WrongStart(start) => {
                write!(f, "wrong start: the route must begin on {start}")
            }
            MistakeKind::LeavesGrid(from) => write!(f, "the step from {from} leaves the grid"),
            MistakeKind::NotOneStep(from, to) => write!(f, "from {from} to {to} is not one step"),
            MistakeKind::ThroughWall(from, to) => {
                write!(f, "the step from {from} to {to} goes through a wall")
            }
            MistakeKind::LockedDoor(door) => {
                write!(
                    f,
                    "the door at {door} is still locked: its key has not been picked up"
                )
            }
            MistakeKind::WrongEnd(end) => write!(
                f,
                "wrong end: the route stops on {end}, which is not a goal"
            ),
            MistakeKind::Longer { cost, least } => {
                write!(
                    f,
                    "the route is legal but longer than the shortest: {cost} against {least}"
                )
            }
        }
    }
}

impl core::error::Error for Mistake {}

impl Maze {
    /// Accepts any shortest route, given as its cells from the start to a goal. Nothing is searched.
    ///
    /// ```
    /// use constmaze::{Cell, MistakeKind};
    ///
    /// constmaze::maze!(mod square = [[0, 0], [0, 0]]);
    ///
    /// let [a, b, c] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 1)];
    /// assert!(square::MAZE.verify(&[a, b, c]).is_ok());
    /// assert_eq!(square::MAZE.verify(&[a, c]).unwrap_err().kind(), MistakeKind::NotOneStep(a, c));
    /// ```
    ///
    /// # Errors
    ///
    /// The answer's first mistake.
    pub const fn verify(&self, answer: &[Cell]) -> Result<(), Mistake> {
        verify(&self.grid, &self.ends, self.route, answer)
    }
}

/// `shortest` is the maze's own route. Its ends must be open cells.
pub const fn verify(
    grid: &Grid<'_>,
    ends: &Ends<'_>,
    shortest: Option<Route<'_>>,
    answer: &[Cell],
) -> Result<(), Mistake> {
    if answer.is_empty() || !answer[0].is(ends.start) {
        return Err(Mistake {
            index: 0,
            kind: MistakeKind::WrongStart(ends.start),
        });
    }
    let space = Space::new(grid);
    let mut states = space.starts(ends.start.row * grid.size.cols + ends.start.col);
    let (mut cost, mut index) = (0u64, 1);
    while index < answer.len() {
        let (at, from, to) = (space.cell(states.0), answer[index - 1], answer[index]);
        let Some(next) = grid.size.index(to) else {
            return Err(Mistake {
                index,
                kind: MistakeKind::LeavesGrid(from),
            });
        };
        // Where a narrow grid wraps, more than one move joins two cells: the cheapest counts.
        let (mut best, mut least, mut kind, mut dir) =
            (NOWHERE, u64::MAX, MistakeKind::NotOneStep(from, to), 0);
        while dir < space.directions {
            if beside!(grid, at, dir) == next {
                let step = space.advance(space.start_for(states, dir), dir);
                kind = if entered!(grid, at, dir) == next {
                    MistakeKind::LockedDoor(to)
                } else {
                    MistakeKind::ThroughWall(from, to)
                };
                if step.state != NOWHERE && step.cost < least {
                    (best, least) = (step.state, step.cost);
                }
            }
            dir += 1;
        }
        if best == NOWHERE {
            return Err(Mistake { index, kind });
        }
        (states, cost, index) = ((best, best), cost.saturating_add(least), index + 1);
    }
    let index = answer.len() - 1;
    match shortest {
        _ if !answer[index].is_among(ends.goals) => Err(Mistake {
            index,
            kind: MistakeKind::WrongEnd(answer[index]),
        }),
        Some(Route { cost: least, .. }) if cost > least as u64 => Err(Mistake {
            index,
            kind: MistakeKind::Longer { cost, least },
        }),
        _ => Ok(()),
    }
}
