//! Judges a route that someone else found.

use crate::grid::{Cell, Direction, Ends, Grid, Maze, NOWHERE, Route, beside, each, landing, min};
use crate::space::{self, Blocked, State};
use MistakeKind::*;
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
    /// It leaves this one-way cell in another direction.
    WrongWay(Cell),
    /// It enters the portal on this cell, and does not go on from the portal's target.
    MissedPortal(Cell),
    /// It enters or ends on this cell before all is collected.
    Uncollected(Cell),
    /// It goes on from this goal, which ends the level.
    PastGoal(Cell),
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
            WrongStart(start) => write!(f, "wrong start: the route must begin on {start}"),
            LeavesGrid(from) => write!(f, "the step from {from} leaves the grid"),
            NotOneStep(from, to) => write!(f, "from {from} to {to} is not one step"),
            ThroughWall(from, to) => write!(f, "the step from {from} to {to} goes through a wall"),
            LockedDoor(door) => write!(
                f,
                "the door at {door} is still locked: its key has not been picked up"
            ),
            WrongWay(from) => write!(f, "{from} is one-way, and cannot be left in this direction"),
            MissedPortal(at) => write!(f, "{at} is a portal, so the step ends on its target"),
            Uncollected(cell) => write!(f, "the route comes to {cell} before all is collected"),
            PastGoal(goal) => write!(f, "the route goes on from {goal}, which ends the level"),
            WrongEnd(end) => write!(
                f,
                "wrong end: the route stops on {end}, which is not a goal"
            ),
            Longer { cost, least } => write!(
                f,
                "the route is legal but longer than the shortest: {cost} against {least}"
            ),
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
    #[inline]
    pub const fn verify(&self, answer: &[Cell]) -> Result<(), Mistake> {
        verify(&self.grid, &self.ends, self.route, answer, &[])
    }
}

/// `shortest` is the maze's own route. Its ends must be open cells. `moves` are the answer's moves, if it gives them.
#[inline]
pub const fn verify(
    grid: &Grid<'_>,
    ends: &Ends<'_>,
    shortest: Option<Route<'_>>,
    answer: &[Cell],
    moves: &[Direction],
) -> Result<(), Mistake> {
    if answer.is_empty() || !answer[0].is(ends.start) {
        return wrong(0, MistakeKind::WrongStart(ends.start));
    }
    // Where a narrow grid wraps, or portals meet, several moves join two cells. So this keeps the least cost for each
    // direction that the last move may have had.
    let mut costs: [u64; 8] = [NO_COST; 8];
    costs[0] = 0;
    let mut state: State = space::start(grid, grid.size.at(ends.start));
    each!(for index in 1..answer.len() {
        let (from, to): (Cell, Cell) = (answer[index - 1], answer[index]);
        let Some(next) = grid.size.index(to) else {
            return wrong(index, MistakeKind::LeavesGrid(from));
        };
        let mut kind: MistakeKind = MistakeKind::NotOneStep(from, to);
        let (mut arrived, mut after): (Option<State>, [u64; 8]) = (None, [NO_COST; 8]);
        each!(for pair in 0..costs.len() * grid.movement.directions() {
            let (dir, heading): (usize, usize) = (pair / costs.len(), pair % costs.len());
            if costs[heading] == NO_COST {
                continue;
            }
            let entered: usize = beside!(grid, state.at, dir);
            if entered == NOWHERE
                || entered != next && landing(grid.specials.portals, entered) != next
                || index <= moves.len() && moves[index - 1] as usize != dir
            {
                continue;
            }
            if index > 1 {
                state.heading = heading;
            }
            match space::step(grid, state, dir) {
                Ok(step) if step.state.at == next => {
                    after[dir] = min!(
                        after[dir],
                        min!(costs[heading].saturating_add(step.cost), NO_COST - 1)
                    );
                    arrived = Some(step.state);
                }
                Ok(_) => kind = MistakeKind::MissedPortal(to),
                Err(Blocked::Wall) => kind = MistakeKind::ThroughWall(from, to),
                Err(Blocked::OneWay) => kind = MistakeKind::WrongWay(from),
                Err(Blocked::Ended) => kind = MistakeKind::PastGoal(from),
                Err(Blocked::Locked(door)) => kind = MistakeKind::LockedDoor(grid.size.cell(door)),
                Err(Blocked::Shut(goal)) => kind = MistakeKind::Uncollected(grid.size.cell(goal)),
            }
        });
        let Some(arrived) = arrived else {
            return wrong(index, kind);
        };
        (state, costs) = (arrived, after);
    });

    let (index, mut cost): (usize, u64) = (answer.len() - 1, NO_COST);
    each!(for &facing in &costs {
        cost = min!(cost, facing)
    });
    let end: Cell = answer[index];
    let is_early: bool =
        end.is_among(ends.goals) || ends.goals.is_empty() && grid.specials.coins != 0;
    match (space::is_goal(grid, ends.goals, state), shortest) {
        (false, _) if is_early => wrong(index, MistakeKind::Uncollected(end)),
        (false, _) => wrong(index, MistakeKind::WrongEnd(end)),
        (true, Some(Route { cost: least, .. })) if cost > least as u64 => {
            wrong(index, MistakeKind::Longer { cost, least })
        }
        (true, _) => Ok(()),
    }
}

/// The cost of a way that the last move cannot have faced.
const NO_COST: u64 = u64::MAX;

const fn wrong(index: usize, kind: MistakeKind) -> Result<(), Mistake> {
    Err(Mistake { index, kind })
}
