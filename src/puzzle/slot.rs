use core::fmt;
use core::iter::FusedIterator;

/// The link that leads nowhere.
pub(super) const NONE: u32 = u32::MAX;
/// The greatest that leads somewhere.
pub const LAST: u32 = NONE - 1;

/// Room for one state of a puzzle that has `MOVES` moves. A search needs one for each state that it meets.
///
/// Each puzzle's module has this as its own `Slot`, with the parameters filled in.
//
// An edge is a state's place times `MOVES`, plus a move's place. The hidden fields are for `driver.rs`, and no part of the API.
#[derive(Clone, Copy, Debug)]
pub struct Slot<State, const MOVES: usize> {
    #[doc(hidden)]
    pub state: Option<State>,
    #[doc(hidden)]
    pub key: u128,
    /// The first state whose key hashes to this slot or, for a picture, the cell of this slot's own state.
    #[doc(hidden)]
    pub bucket: u32,
    /// The next state in the same bucket or, in the end, on the stack of states from which a win can be had.
    #[doc(hidden)]
    pub chain: u32,
    #[doc(hidden)]
    pub depth: u32,
    /// The edge by which it was first reached.
    #[doc(hidden)]
    pub parent: u32,
    /// Another that reaches it at the same cost.
    pub(super) rival: u32,
    /// The first of the edges that lead here.
    pub(super) incoming: u32,
    /// For each edge from here, the next that leads to the same state.
    pub(super) siblings: [u32; MOVES],
    /// The state at this place in the heap or, in the end, the move made at this step of the solution.
    pub(super) entry: u32,
    // Only a search with costs keeps the next three.
    pub(super) cost: u32,
    /// Its place in the heap, until it is taken out.
    pub(super) place: u32,
    /// An earlier state of its route: see `comes_first`.
    pub(super) jump: u32,
    /// The state is won or, in the end, can be won from.
    pub(super) wins: bool,
    /// The state is won or lost.
    #[doc(hidden)]
    pub ends_play: bool,
}

impl<State, const MOVES: usize> Slot<State, MOVES> {
    /// What to fill a buffer with.
    pub const EMPTY: Self = Self {
        state: None,
        key: 0,
        bucket: NONE,
        chain: NONE,
        depth: 0,
        parent: NONE,
        rival: NONE,
        incoming: NONE,
        siblings: [NONE; MOVES],
        entry: 0,
        cost: 0,
        place: NONE,
        jump: 0,
        wins: false,
        ends_play: false,
    };
}

/// The shortest list of moves that wins, as an iterator. It lives in the buffer that was searched.
#[derive(Clone)]
pub struct Solution<'b, State, Move, const MOVES: usize> {
    /// A slot for each move that is left.
    pub(super) trail: &'b [Slot<State, MOVES>],
    pub(super) moves: &'b [Move; MOVES],
    pub(super) states: usize,
    pub(super) cost: u32,
}

impl<State, Move, const MOVES: usize> Solution<'_, State, Move, MOVES> {
    /// How many states the search met.
    pub const fn states(&self) -> usize {
        self.states
    }

    /// What all its moves cost, those that have been taken from it too.
    pub const fn cost(&self) -> u32 {
        self.cost
    }
}

impl<State, Move: Copy, const MOVES: usize> Iterator for Solution<'_, State, Move, MOVES> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        Some(self.moves[self.trail.split_off_first()?.entry as usize])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.trail.len(), Some(self.trail.len()))
    }
}

impl<State, Move: Copy, const MOVES: usize> ExactSizeIterator for Solution<'_, State, Move, MOVES> {}

impl<State, Move: Copy, const MOVES: usize> FusedIterator for Solution<'_, State, Move, MOVES> {}

impl<State, Move, const MOVES: usize> fmt::Debug for Solution<'_, State, Move, MOVES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("steps", &self.trail.len())
            .field("states", &self.states)
            .finish()
    }
}
