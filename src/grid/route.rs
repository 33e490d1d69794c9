use super::cell::{Cell, Size};
use super::direction::Direction;
use super::error::Error;
use super::macros::try_ok;
use super::slices::{copy_to, part, take};
use super::tile::is_target;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;
use core::ops::Range;

/// The most moves that `Debug` shows.
const SHOWN: usize = 24;

/// A shortest route. It is stored as its moves: 2 bits each, or 4 where diagonals are allowed.
///
/// It displays as `DDRR`, with spaces between the moves where diagonals are allowed. Routes are equal if their moves,
/// cells and costs are.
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
#[derive(Clone, Copy)]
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
        let word = $step / $per_word;
        let shift = $step % $per_word * (32 / $per_word);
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
            steps: 0..self.steps,
        }
    }

    /// The cells, from the start to the goal: one more than the steps. A move into a portal gives its target.
    pub const fn cells(&self) -> Cells<'a> {
        Cells {
            moves: self.moves(),
            portals: self.portals(),
            next: Some(self.start),
            last: self.goal,
        }
    }

    /// The words that [`copy_to`](Self::copy_to) needs: one for 16 moves, or for 8 with diagonals, and two a portal.
    pub const fn copy_len(&self) -> usize {
        self.used_words().len()
    }

    /// A copy of the route in storage of its own, which frees the search's buffer.
    ///
    /// # Errors
    ///
    /// If `storage` is shorter than [`copy_len`](Self::copy_len).
    pub const fn copy_to<'w>(&self, storage: &'w mut [u32]) -> Result<Route<'w>, Error> {
        let (words, _) = try_ok!(take(storage, self.copy_len()));
        words.copy_from_slice(self.used_words());
        Ok(Route { words, ..*self })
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

    /// This route with its moves in other words, or in none while they are copied.
    pub(crate) const fn with_words<'w>(self, words: &'w [u32]) -> Route<'w> {
        Route { words, ..self }
    }

    /// This route, whose moves have been packed into `words`, through these portals.
    pub(crate) const fn stored<'w>(mut self, words: &'w mut [u32], portals: &[u32]) -> Route<'w> {
        if !portals.is_empty() {
            copy_to(words.split_at_mut(self.move_words()).1, portals);
        }
        self.portal_words = portals.len();
        Route { words, ..self }
    }

    const fn move_words(&self) -> usize {
        self.steps.div_ceil(self.per_word)
    }

    pub(crate) const fn used_words(&self) -> &'a [u32] {
        part(self.words, 0, self.move_words() + self.portal_words)
    }

    pub(crate) const fn portals(&self) -> &'a [u32] {
        part(self.words, self.move_words(), self.portal_words)
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_spaced: bool = self.per_word == per_word(8);
        for (step, way) in self.moves().enumerate() {
            write!(f, "{}{way}", if is_spaced && step > 0 { " " } else { "" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = Route {
            steps: self.steps.min(SHOWN),
            ..*self
        };
        let more = if self.steps > SHOWN { "…" } else { "" };
        f.debug_struct("Route")
            .field("start", &format_args!("{}", self.start))
            .field("goal", &format_args!("{}", self.goal))
            .field("steps", &self.steps)
            .field("cost", &self.cost)
            .field("moves", &format_args!("{first}{more}"))
            .finish()
    }
}

impl PartialEq for Route<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cost == other.cost && self.moves().eq(other.moves()) && self.cells().eq(other.cells())
    }
}

impl Eq for Route<'_> {}

impl Hash for Route<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start, self.steps, self.cost).hash(state);
        for direction in self.moves() {
            direction.hash(state);
        }
    }
}

/// The iterator of [`Route::moves`].
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    route: Route<'a>,
    steps: Range<usize>,
}

impl Iterator for Moves<'_> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Direction> {
        self.route.direction(self.steps.nth(skipped)?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }

    fn last(mut self) -> Option<Direction> {
        self.next_back()
    }
}

impl DoubleEndedIterator for Moves<'_> {
    fn next_back(&mut self) -> Option<Direction> {
        self.route.direction(self.steps.next_back()?)
    }
}

impl ExactSizeIterator for Moves<'_> {}

impl FusedIterator for Moves<'_> {}

/// The iterator of [`Route::cells`].
#[derive(Clone, Debug)]
pub struct Cells<'a> {
    moves: Moves<'a>,
    portals: &'a [u32],
    next: Option<Cell>,
    last: Cell,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = self.next?;
        let (size, portals): (Size, &[u32]) = (self.moves.route.size, self.portals);
        self.next = self.moves.next().map(|way| way.lands(cell, size, portals));
        Some(cell)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.moves.len() + usize::from(self.next.is_some());
        (left, Some(left))
    }

    fn last(self) -> Option<Cell> {
        self.next.and(Some(self.last))
    }
}

/// Several portals may lead to one cell, so each step back from a portal's target walks the route again.
impl DoubleEndedIterator for Cells<'_> {
    fn next_back(&mut self) -> Option<Cell> {
        let Some(direction) = self.moves.next_back() else {
            return self.next.take();
        };
        let cell = self.last;
        let size = self.moves.route.size;
        self.last = if is_target(self.portals, size.at(cell)) {
            self.clone().fold(cell, |_, later| later)
        } else {
            direction.opposite().leads(cell, size)
        };
        Some(cell)
    }
}

impl ExactSizeIterator for Cells<'_> {}

impl FusedIterator for Cells<'_> {}
