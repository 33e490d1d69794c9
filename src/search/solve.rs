//! The searches as a program calls them.

use super::field::Field;
use super::mark::{Target, direction, steps};
use super::shortest::{admit, from_goals, prepare, search};
use super::spread::{Aim, Workspace};
use super::tables::farthest;
use crate::grid::debug::debug_by_size;
use crate::grid::tables::follow;
use crate::grid::{Cell, Direction, Error, Grid, Method, Route, Rules, try_ok, try_some};
use crate::space::{self, OVERFLOW, State, latches_after};

impl<'a> Grid<'a> {
    /// The shortest route from `start` to the nearest of the `goals`: the one that the compiler would embed.
    ///
    /// The buffer needs [`buffer_len`](Self::buffer_len) words of any content, and holds the route afterward.
    ///
    /// ```
    /// use constmaze::Cell;
    ///
    /// constmaze::maze!(mod tiny = [[0, 1], [0, 0]]);
    ///
    /// let mut buffer = [0; tiny::GRID.buffer_len()];
    /// let back = tiny::GRID.solve(Cell::new(1, 1), &[Cell::new(0, 0)], &mut buffer)?;
    /// assert_eq!(back.to_string(), "LU");
    /// # Ok::<(), constmaze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no route, an end is a wall or outside the grid, the buffer is too small, or the cost overflows.
    #[inline]
    pub const fn solve<'b>(
        &self,
        start: Cell,
        goals: &[Cell],
        buffer: &'b mut [u32],
    ) -> Result<Route<'b>, Error> {
        self.resume(start, &[], goals, buffer)
    }

    /// The shortest route from the cell `at` in a game that is under way: a hint.
    ///
    /// `taken` are the cells of the keys and coins that have been taken, and of the doors that have been opened, in any
    /// order. Other open cells are passed over, so all that the player has stood on will do. A key is in hand only if
    /// its own cell is among them and, if it is spent, no door among them has used it. Where turns cost, give the way faced
    /// by [`with_movement`](Self::with_movement).
    ///
    /// ```
    /// use constmaze::Cell;
    ///
    /// constmaze::maze!(mod level = [[2, 0, 0, 3, 0]], doors = { 3 = 2 });
    ///
    /// let (key, at, goals) = (Cell::new(0, 0), Cell::new(0, 2), level::MAZE.goals());
    /// let mut buffer = [0; level::GRID.buffer_len()];
    /// assert_eq!(level::GRID.resume(at, &[], goals, &mut buffer)?.to_string(), "LLRRRR");
    /// assert_eq!(level::GRID.resume(at, &[key], goals, &mut buffer)?.to_string(), "RR");
    /// # Ok::<(), constmaze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve), also for a cell of `taken`. [`Error::NoRoute`] means that the player is stuck, and
    /// [`Error::Unsupported`] that more doors have spent a key than keys were taken.
    #[inline]
    pub const fn resume<'b>(
        &self,
        at: Cell,
        taken: &[Cell],
        goals: &[Cell],
        buffer: &'b mut [u32],
    ) -> Result<Route<'b>, Error> {
        let held = try_ok!(latches_after(self, at, taken));
        try_ok!(prepare(self, buffer));
        if held == 0 {
            let method: Method = Method::choose(self, goals, Rules::DEFAULT, false, None);
            return Ok(try_ok!(search(self, at, goals, method, buffer)).route);
        }
        try_ok!(admit(self, goals));
        let mut state: State = space::start(self, self.size.at(at));
        state.held = held;
        Ok(try_ok!(from_goals(self, state, goals, Target::Goal, buffer)).route)
    }

    /// Finds the route that [`solve`](Self::solve) does, by walking every simple route, and how many of those there are.
    /// A simple route ends at the first goal that it meets, and returns to a cell only with a new key.
    ///
    /// ```
    /// constmaze::maze!(mod ring = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]);
    ///
    /// let mut buffer = [0; ring::GRID.buffer_len()];
    /// let (route, routes) = ring::GRID.backtrack(ring::MAZE.start(), ring::MAZE.goals(), &mut buffer)?;
    /// assert_eq!((route.steps(), routes), (4, 2));
    /// # Ok::<(), constmaze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `solve`. The work is exponential, so it stops with [`Error::TooMuchWork`] after 250,000 steps.
    #[inline]
    pub const fn backtrack<'b>(
        &self,
        start: Cell,
        goals: &[Cell],
        buffer: &'b mut [u32],
    ) -> Result<(Route<'b>, u32), Error> {
        try_ok!(prepare(self, buffer));
        let answer = try_ok!(search(self, start, goals, Method::Backtrack, buffer));
        let routes: u32 = answer.routes.expect("backtracking counts its routes");
        Ok((answer.route, routes))
    }

    /// The way from every cell to the nearest of the `goals`: the distance and flow tables, made now.
    ///
    /// # Errors
    ///
    /// If a goal is a wall or outside the grid, the buffer is too small, a cost overflows, or the grid has doors or a
    /// turn cost.
    #[inline]
    pub const fn flood<'b>(&self, goals: &[Cell], buffer: &'b mut [u32]) -> Result<Flood<'b>, Error>
    where
        'a: 'b,
    {
        let has_coins: bool = self.specials.coins != 0;
        if let Some(reason) = self.movement.table_conflict(self.has_doors(), has_coins) {
            return Err(Error::Unsupported(reason));
        }
        try_ok!(prepare(self, buffer));
        try_ok!(admit(self, goals));
        let Ok(mut workspace) = Workspace::new(self, None, buffer) else {
            return Err(Error::BadSize);
        };
        let extent = workspace.spread(Aim::Goals(goals), false);
        let Some(field) = workspace.finish().0.field(self, 0) else {
            panic!("a grid without latches has one layer")
        };
        if farthest(self, extent) >= OVERFLOW as u64 || extent.overflowed && field.is_cut_short() {
            return Err(Error::CostOverflow);
        }
        Ok(Flood { field })
    }
}

/// The result of [`Grid::flood`]. Its lookups take constant time.
///
/// ```
/// use constmaze::{Cell, Direction};
///
/// constmaze::maze!(mod tiny = [[0, 1], [0, 0]]);
///
/// let mut buffer = [0; tiny::GRID.buffer_len()];
/// let flood = tiny::GRID.flood(&[Cell::new(0, 0)], &mut buffer)?;
/// assert_eq!(flood.distance(Cell::new(1, 1)), Some(2));
/// assert_eq!(flood.direction(Cell::new(1, 1)), Some(Direction::Left));
/// # Ok::<(), constmaze::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Flood<'b> {
    field: Field<'b>,
}

impl Flood<'_> {
    /// The cost to the nearest goal, or `None` on a wall, on a sealed cell and outside the grid.
    pub const fn distance(&self, cell: Cell) -> Option<u32> {
        let at: usize = try_some!(self.field.grid.size.index(cell));
        Some(try_some!(self.field.cost_at(at)) as u32)
    }

    /// The move to make, or `None` on a goal and wherever there is no distance.
    pub const fn direction(&self, cell: Cell) -> Option<Direction> {
        match self.field.marks[try_some!(self.field.grid.size.index(cell))] {
            mark @ 1.. if steps!(mark) > 0 => Some(Direction::ALL[direction!(mark) as usize]),
            _ => None,
        }
    }

    /// The cell that [`direction`](Self::direction) leads to.
    pub const fn next(&self, cell: Cell) -> Option<Cell> {
        let grid: &Grid<'_> = &self.field.grid;
        follow(self.direction(cell), cell, grid.size, grid.specials.portals)
    }
}

debug_by_size!(Flood<'_> by field.grid.size);
