use super::cell::{Cell, Size};
use super::direction::Direction;
use core::fmt;

/// A shortest route. It is stored as its moves: 2 bits each, or 4 where diagonals are allowed.
///
/// It displays as `DDRR`, with spaces between the moves where diagonals are allowed.
///
/// ```
/// use constmaze::{Cell, Direction};
///
/// constmaze::maze!(mod tiny = [[0, 1], [0, 0]]);
///
/// const FIRST: Option<Direction> = tiny::ROUTE.direction(0);
/// assert_eq!(FIRST, Some(Direction::Down));
/// assert_eq!(tiny::ROUTE.cells().last(), Some(Cell::new(1, 1)));
/// assert_eq!(tiny::ROUTE.to_string(), "DR");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Route<'a> {
    pub(crate) size: Size,
    pub(crate) start: Cell,
    pub(crate) goal: Cell,
    pub(crate) steps: usize,
    pub(crate) cost: u32,
    /// The first move is in the lowest bits of the first word.
    pub(crate) words: &'a [u32],
    pub(crate) per_word: usize,
    /// The words after the moves that hold the grid's portals, so that the route needs no grid.
    pub(crate) portal_words: usize,
}

/// How many moves fit in a word, given how many directions there are.
pub(crate) const fn per_word(directions: usize) -> usize {
    if directions == 4 { 16 } else { 8 }
}

/// The move at `$step` among packed words, as its place in `Direction::ALL`.
macro_rules! unpack {
    ($words:expr, $per_word:expr, $step:expr) => {{
        let bits = 32 / $per_word;
        ($words[$step / $per_word] >> ($step % $per_word * bits) & ((1 << bits) - 1)) as usize
    }};
}

/// Writes the move at `$step`, and clears the later ones in its word.
macro_rules! pack {
    ($words:expr, $per_word:expr, $step:expr, $dir:expr) => {{
        let (word, shift) = ($step / $per_word, $step % $per_word * (32 / $per_word));
        $words[word] = $words[word] & ((1 << shift) - 1) | ($dir as u32) << shift;
    }};
}

pub(crate) use {pack, unpack};

impl<'a> Route<'a> {
    /// The first cell.
    pub const fn start(&self) -> Cell {
        self.start
    }

    /// The last cell: the goal that the route reaches.
    pub const fn goal(&self) -> Cell {
        self.goal
    }

    /// The number of moves, which is one less than the number of cells.
    pub const fn steps(&self) -> usize {
        self.steps
    }

    /// The sum of what the moves and turns cost. By default it equals the steps.
    pub const fn cost(&self) -> u32 {
        self.cost
    }

    /// The move made at a step, counted from 0, or `None` past the end.
    pub const fn direction(&self, step: usize) -> Option<Direction> {
        if step < self.steps {
            Some(Direction::ALL[unpack!(self.words, self.per_word, step)])
        } else {
            None
        }
    }

    /// The moves, in order.
    pub const fn moves(&self) -> Moves<'a> {
        Moves {
            route: *self,
            step: 0,
        }
    }

    /// The cells, from the start to the goal: one more than the steps. A move into a portal gives its target.
    pub const fn cells(&self) -> Cells<'a> {
        Cells {
            moves: self.moves(),
            portals: self.portals(),
            next: Some(self.start),
        }
    }

    /// A route of no moves.
    pub(crate) const fn empty(size: Size, start: Cell, directions: usize) -> Self {
        Self {
            size,
            start,
            goal: start,
            steps: 0,
            cost: 0,
            words: &[],
            per_word: per_word(directions),
            portal_words: 0,
        }
    }

    /// This route, whose moves have been packed into `words`, through these portals.
    pub(crate) const fn stored<'w>(self, words: &'w mut [u32], portals: &[u32]) -> Route<'w> {
        if !portals.is_empty() {
            words
                .split_at_mut(self.steps.div_ceil(self.per_word))
                .1
                .split_at_mut(portals.len())
                .0
                .copy_from_slice(portals);
        }
        Route {
            words,
            portal_words: portals.len(),
            ..self
        }
    }

    pub(crate) const fn used_words(&self) -> &'a [u32] {
        self.words
            .split_at(self.steps.div_ceil(self.per_word) + self.portal_words)
            .0
    }

    pub(crate) const fn portals(&self) -> &'a [u32] {
        self.used_words()
            .split_at(self.steps.div_ceil(self.per_word))
            .1
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.per_word == per_word(8) {
            " "
        } else {
            ""
        };
        self.moves()
            .enumerate()
            .try_for_each(|(step, way)| write!(f, "{}{way}", if step == 0 { "" } else { gap }))
    }
}

/// The iterator of [`Route::moves`].
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    route: Route<'a>,
    step: usize,
}

impl Iterator for Moves<'_> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        let direction = self.route.direction(self.step)?;
        self.step += 1;
        Some(direction)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.route.steps - self.step;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Moves<'_> {}

/// The iterator of [`Route::cells`].
#[derive(Clone, Debug)]
pub struct Cells<'a> {
    moves: Moves<'a>,
    portals: &'a [u32],
    next: Option<Cell>,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = self.next?;
        self.next = self
            .moves
            .next()
            .map(|direction| direction.lands(cell, self.moves.route.size, self.portals));
        Some(cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.moves.len() + usize::from(self.next.is_some());
        (left, Some(left))
    }
}

impl ExactSizeIterator for Cells<'_> {}
