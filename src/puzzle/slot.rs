use core::fmt;
use core::iter::FusedIterator;

/// The link that leads nowhere.
pub(super) const NONE: u32 = u32::MAX;

/// Room for one state of a puzzle that has `MOVES` moves. A search needs one for each state that it meets.
///
/// Each puzzle's module has this as its own `Slot`, with the parameters filled in.
//
// An edge is a state's place times `MOVES`, plus a move's place.
#[derive(Clone, Copy, Debug)]
pub struct Slot<State, const MOVES: usize> {
    pub(super) state: Option<State>,
    pub(super) key: u128,
    /// The first state whose key hashes to this slot.
    pub(super) bucket: u32,
    /// The next state in the same bucket or, in the end, on the stack of states from which a win can be had.
    pub(super) chain: u32,
    pub(super) depth: u32,
    /// The edge by which it was first reached.
    pub(super) parent: u32,
    /// Another that reaches it as soon.
    pub(super) rival: u32,
    /// The first of the edges that lead here.
    pub(super) incoming: u32,
    /// For each edge from here, the next that leads to the same state.
    pub(super) siblings: [u32; MOVES],
    /// The move made at this step of the route that was last traced.
    pub(super) trail: u32,
    /// The state is won or, in the end, can be won from.
    pub(super) wins: bool,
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
        trail: 0,
        wins: false,
    };
}

/// The shortest list of moves that wins, as an iterator. It lives in the buffer that was searched.
#[derive(Clone)]
pub struct Solution<'b, State, Move, const MOVES: usize> {
    /// A slot for each move that is left.
    pub(super) trail: &'b [Slot<State, MOVES>],
    pub(super) moves: &'b [Move; MOVES],
    pub(super) states: usize,
}

impl<State, Move, const MOVES: usize> Solution<'_, State, Move, MOVES> {
    /// How many states the search met.
    pub const fn states(&self) -> usize {
        self.states
    }
}

impl<State, Move: Copy, const MOVES: usize> Iterator for Solution<'_, State, Move, MOVES> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        Some(self.moves[self.trail.split_off_first()?.trail as usize])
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
