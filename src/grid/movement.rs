use super::direction::{Direction, STRAIGHT};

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
    #[must_use]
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
    #[must_use]
    pub const fn diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// Sets the cost of a straight move. It may be 0 where turns cost something.
    #[must_use]
    pub const fn step_cost(self, step_cost: u32) -> Self {
        Self { step_cost, ..self }
    }

    /// Sets the cost of a diagonal move, which is otherwise that of a straight one.
    #[must_use]
    pub const fn diagonal_cost(self, cost: u32) -> Self {
        Self {
            diagonal_cost: Some(cost),
            ..self
        }
    }

    /// Sets the cost of each 90° turn. Turning round is two turns.
    #[must_use]
    pub const fn turn_cost(self, turn_cost: u32) -> Self {
        Self { turn_cost, ..self }
    }

    /// Sets the way that one faces at the start. Without it the first move needs no turn.
    #[must_use]
    pub const fn heading(self, heading: Direction) -> Self {
        Self {
            heading: Some(heading),
            ..self
        }
    }

    /// Joins opposite edges.
    #[must_use]
    pub const fn wrap(self, wrap: bool) -> Self {
        self.wrap_left_right(wrap).wrap_up_down(wrap)
    }

    /// Joins the left edge to the right one.
    #[must_use]
    pub const fn wrap_left_right(self, wrap_left_right: bool) -> Self {
        Self {
            wrap_left_right,
            ..self
        }
    }

    /// Joins the top edge to the bottom one.
    #[must_use]
    pub const fn wrap_up_down(self, wrap_up_down: bool) -> Self {
        Self {
            wrap_up_down,
            ..self
        }
    }

    /// Says that cells differ in cost, as after [`Grid::with_costs`](crate::Grid::with_costs), so that
    /// [`buffer_len`](Self::buffer_len) allows for it.
    #[must_use]
    pub const fn terrain(self) -> Self {
        Self {
            terrain: true,
            ..self
        }
    }

    /// When a diagonal move is allowed.
    #[must_use]
    pub const fn get_diagonals(self) -> Diagonals {
        self.diagonals
    }

    /// The cost of a straight move.
    #[must_use]
    pub const fn get_step_cost(self) -> u32 {
        self.step_cost
    }

    /// The cost of a diagonal move, were one allowed.
    #[must_use]
    pub const fn get_diagonal_cost(self) -> u32 {
        match self.diagonal_cost {
            Some(cost) => cost,
            None => self.step_cost,
        }
    }

    /// The cost of each 90° turn.
    #[must_use]
    pub const fn get_turn_cost(self) -> u32 {
        self.turn_cost
    }

    /// The way that one faces at the start, if it is set.
    #[must_use]
    pub const fn get_heading(self) -> Option<Direction> {
        self.heading
    }

    /// Whether any two opposite edges are joined.
    #[must_use]
    pub const fn get_wrap(self) -> bool {
        self.wrap_left_right || self.wrap_up_down
    }

    /// Whether the left edge is joined to the right one.
    #[must_use]
    pub const fn get_wrap_left_right(self) -> bool {
        self.wrap_left_right
    }

    /// Whether the top edge is joined to the bottom one.
    #[must_use]
    pub const fn get_wrap_up_down(self) -> bool {
        self.wrap_up_down
    }

    /// Whether cells differ in cost.
    #[must_use]
    pub const fn get_terrain(self) -> bool {
        self.terrain
    }

    /// The length of the `u32` buffer that searches a grid of this size, without doors.
    #[must_use]
    pub const fn buffer_len(self, rows: usize, cols: usize) -> usize {
        self.words(rows, cols, 0)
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

    /// The same moves, each at a cost of 1.
    pub(crate) const fn unpriced(self) -> Self {
        Self {
            diagonals: self.diagonals,
            wrap_left_right: self.wrap_left_right,
            wrap_up_down: self.wrap_up_down,
            ..Self::new()
        }
    }

    pub(crate) const fn states(self, rows: usize, cols: usize, keys: u32) -> u64 {
        (rows as u64)
            .saturating_mul(cols as u64)
            .saturating_mul((self.headings() as u64) << keys)
    }

    /// A mark and two queue entries for each state; with unequal costs a mark, a cost and two such entries. The
    /// rest is the detour search's stack.
    pub(crate) const fn words(self, rows: usize, cols: usize, keys: u32) -> usize {
        let states = self.states(rows, cols, keys) as u128;
        let arrays = if self.is_weighted() { 4 } else { 3 };
        let words = arrays * states + rows as u128 + cols as u128;
        if words > usize::MAX as u128 {
            usize::MAX
        } else {
            words as usize
        }
    }

    /// Why there can be no table of the best move from each cell.
    pub(crate) const fn table_conflict(self, doors: bool, coins: bool) -> Option<&'static str> {
        if doors {
            Some(
                "tables do not go with doors: the best move from a cell would depend on the keys held",
            )
        } else if coins {
            Some(
                "tables do not go with collect: the best move from a cell would depend on what is collected",
            )
        } else if self.turn_cost != 0 {
            Some(
                "tables do not go with turn-cost: the best move from a cell would depend on the way faced",
            )
        } else {
            None
        }
    }

    /// Why this movement cannot be used on a grid with thin walls or doors, or at all.
    pub(crate) const fn conflict(self, thin: bool, doors: bool) -> Option<Conflict> {
        let diagonals = self.directions() > STRAIGHT;
        Some(if diagonals && thin {
            Conflict::ThinDiagonals
        } else if diagonals && doors {
            Conflict::DoorDiagonals
        } else if diagonals && self.turn_cost != 0 {
            Conflict::TurnDiagonals
        } else if self.turn_cost == 0 && (self.step_cost == 0 || self.diagonal() == 0) {
            Conflict::FreeMoves
        } else if matches!(self.heading, Some(heading) if heading as usize >= STRAIGHT) {
            Conflict::Heading
        } else {
            return None;
        })
    }
}

/// Settings of movement that do not go together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conflict {
    ThinDiagonals,
    DoorDiagonals,
    TurnDiagonals,
    FreeMoves,
    Heading,
}

impl Conflict {
    pub(crate) const fn reason(self) -> &'static str {
        match self {
            Self::ThinDiagonals => {
                "diagonals do not go with thin walls: a diagonal move would pass through a post"
            }
            Self::DoorDiagonals => {
                "diagonals do not go with doors: a diagonal move could slip past a locked door"
            }
            Self::TurnDiagonals => {
                "diagonals do not go with turn-cost, which prices turns of 90° only"
            }
            Self::FreeMoves => {
                "a move may cost 0 only beside a turn-cost: otherwise wandering is free, and no route is the cheapest"
            }
            Self::Heading => "a heading is up, down, left or right",
        }
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::new()
    }
}
