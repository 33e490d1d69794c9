use super::direction::{Direction, STRAIGHT};
use super::error::Error;
use super::macros::min;

/// When a diagonal move is allowed, by the two cells that it passes between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// Four-way moves only.
    Never,
    /// Neither may be a wall.
    NoWalls,
    /// One may be a wall.
    OneWall,
    /// Both may be walls.
    Always,
}

/// Which moves exist and what they cost. An embedded grid takes this from `mazes.toml`.
///
/// ```
/// use constmaze::{Diagonals, Movement};
///
/// const OCTILE: Movement = Movement::new().diagonals(Diagonals::NoWalls).step_cost(70).diagonal_cost(99);
/// let buffer = [0u32; OCTILE.buffer_len(16, 16)];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Movement {
    pub(crate) diagonals: Diagonals,
    pub(crate) step_cost: u32,
    pub(crate) diagonal_cost: Option<u32>,
    pub(crate) turn_cost: u32,
    pub(crate) heading: Option<Direction>,
    pub(crate) wrap_left_right: bool,
    pub(crate) wrap_up_down: bool,
    pub(crate) terrain: bool,
}

impl Movement {
    /// Four-way moves that cost 1 each.
    pub const fn new() -> Self {
        Self {
            diagonals: Diagonals::Never,
            step_cost: 1,
            diagonal_cost: None,
            turn_cost: 0,
            heading: None,
            wrap_left_right: false,
            wrap_up_down: false,
            terrain: false,
        }
    }

    /// Allows diagonal moves.
    pub const fn diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// Sets the cost of a straight move. It may be 0 where turns cost something.
    pub const fn step_cost(self, step_cost: u32) -> Self {
        Self { step_cost, ..self }
    }

    /// Sets the cost of a diagonal move, which is otherwise that of a straight one.
    pub const fn diagonal_cost(mut self, cost: u32) -> Self {
        self.diagonal_cost = Some(cost);
        self
    }

    /// Sets the cost of each 90° turn. Turning round is two turns.
    pub const fn turn_cost(self, turn_cost: u32) -> Self {
        Self { turn_cost, ..self }
    }

    /// Sets the way that one faces at the start. Without it the first move needs no turn.
    pub const fn heading(mut self, heading: Direction) -> Self {
        self.heading = Some(heading);
        self
    }

    /// Joins opposite edges.
    pub const fn wrap(self, wrap: bool) -> Self {
        self.wrap_left_right(wrap).wrap_up_down(wrap)
    }

    /// Joins the left edge to the right one.
    pub const fn wrap_left_right(mut self, wrap: bool) -> Self {
        self.wrap_left_right = wrap;
        self
    }

    /// Joins the top edge to the bottom one.
    pub const fn wrap_up_down(mut self, wrap: bool) -> Self {
        self.wrap_up_down = wrap;
        self
    }

    /// Says that cells differ in cost, as after [`Grid::with_costs`](crate::Grid::with_costs), so that
    /// [`buffer_len`](Self::buffer_len) allows for it.
    pub const fn terrain(mut self) -> Self {
        self.terrain = true;
        self
    }

    /// When a diagonal move is allowed.
    pub const fn get_diagonals(self) -> Diagonals {
        self.diagonals
    }

    /// The cost of a straight move.
    pub const fn get_step_cost(self) -> u32 {
        self.step_cost
    }

    /// The cost of a diagonal move, were one allowed.
    pub const fn get_diagonal_cost(self) -> u32 {
        match self.diagonal_cost {
            Some(cost) => cost,
            None => self.step_cost,
        }
    }

    /// The cost of each 90° turn.
    pub const fn get_turn_cost(self) -> u32 {
        self.turn_cost
    }

    /// The way that one faces at the start, if it is set.
    pub const fn get_heading(self) -> Option<Direction> {
        self.heading
    }

    /// Whether any two opposite edges are joined.
    pub const fn get_wrap(self) -> bool {
        self.wrap_left_right || self.wrap_up_down
    }

    /// Whether the left edge is joined to the right one.
    pub const fn get_wrap_left_right(self) -> bool {
        self.wrap_left_right
    }

    /// Whether the top edge is joined to the bottom one.
    pub const fn get_wrap_up_down(self) -> bool {
        self.wrap_up_down
    }

    /// Whether cells differ in cost.
    pub const fn get_terrain(self) -> bool {
        self.terrain
    }

    /// The length of the `u32` buffer that searches a grid of this size, without doors.
    pub const fn buffer_len(self, rows: usize, cols: usize) -> usize {
        self.buffer_words(rows, cols, 0)
    }

    pub(crate) const fn directions(self) -> usize {
        if matches!(self.diagonals, Diagonals::Never) {
            STRAIGHT
        } else {
            2 * STRAIGHT
        }
    }

    pub(crate) const fn diagonal(self) -> u32 {
        match self.diagonal_cost {
            Some(cost) if self.directions() > STRAIGHT => cost,
            _ => self.step_cost,
        }
    }

    pub(crate) const fn is_weighted(self) -> bool {
        self.terrain || self.turn_cost != 0 || self.diagonal() != self.step_cost
    }

    /// The ways that a search state can face: four where turns cost something, and otherwise one.
    pub(crate) const fn headings(self) -> usize {
        if self.turn_cost == 0 { 1 } else { STRAIGHT }
    }

    /// These moves, each at a cost of 1.
    pub(crate) const fn unpriced(self) -> Self {
        Self {
            diagonals: self.diagonals,
            wrap_left_right: self.wrap_left_right,
            wrap_up_down: self.wrap_up_down,
            ..Self::new()
        }
    }

    pub(crate) const fn states(self, rows: usize, cols: usize, keys: u32) -> u64 {
        let cells: u64 = (rows as u64).saturating_mul(cols as u64);
        cells.saturating_mul((self.headings() as u64) << keys)
    }

    /// A mark and two queue entries for each state; with unequal costs a mark, a cost and two such entries. The
    /// rest is the detour search's stack.
    pub(crate) const fn buffer_words(self, rows: usize, cols: usize, keys: u32) -> usize {
        let states = self.states(rows, cols, keys) as u128;
        let arrays = if self.is_weighted() { 4 } else { 3 };
        let words: u128 = arrays * states + rows as u128 + cols as u128;
        min!(words, usize::MAX as u128) as usize
    }

    /// Why there can be no table of the best move from each cell.
    pub(crate) const fn table_conflict(self, doors: bool, coins: bool) -> Option<&'static str> {
        Some(if doors {
            "tables do not go with doors: the best move from a cell would depend on the keys held"
        } else if coins {
            "tables do not go with collect: the best move from a cell would depend on what is collected"
        } else if self.turn_cost != 0 {
            "tables do not go with turn-cost: the best move from a cell would depend on the way faced"
        } else {
            return None;
        })
    }

    /// Refuses a movement that cannot be used on a grid with thin walls or doors, or at all.
    pub(crate) const fn check(self, thin: bool, doors: bool) -> Result<(), Error> {
        let diagonals: bool = self.directions() > STRAIGHT;
        Err(Error::Unsupported(if diagonals && thin {
            "diagonals do not go with thin walls: a diagonal move would pass through a post"
        } else if diagonals && doors {
            "diagonals do not go with doors: a diagonal move could slip past a locked door"
        } else if diagonals && self.turn_cost != 0 {
            "diagonals do not go with turn-cost, which prices turns of 90° only"
        } else if self.turn_cost == 0 && (self.step_cost == 0 || self.diagonal() == 0) {
            "a move may cost 0 only beside a turn-cost: otherwise wandering is free, and no route is the cheapest"
        } else if matches!(self.heading, Some(heading) if heading as usize >= STRAIGHT) {
            "a heading is up, down, left or right"
        } else {
            return Ok(());
        }))
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::new()
    }
}
