//! Looks for two states that share a key and yet play differently, which would make the proof false.
//!
//! The search keeps one state for each key. The audit plays on from those without ever going back to a kept one, so what
//! the key leaves out piles up: it picks up a coin, and carries it to the door. After each move it holds the state that
//! it has against the one that was kept. It takes long walks first, and then makes single moves all over the puzzle.

use super::failure::MOVES_SHOWN;
use super::search::Search;
use super::slot::NONE;

/// A walk ends once every move from its state leads to one that has had this many visits.
const WELL_TRODDEN: u16 = 16;
/// A prime above the number of states in any search. Its multiples visit them all, in no order.
const STRIDE: u64 = 4_294_967_311;

/// How the two differ.
#[derive(Clone, Copy)]
pub(super) enum Difference {
    Won,
    Moves,
}

/// Whose moves are being offered.
#[derive(Clone, Copy)]
enum Turn {
    Walker,
    Kept,
}

/// The key after each legal move of a state, and its cost.
struct Successors<const MOVES: usize> {
    keys: [u128; MOVES],
    costs: [u32; MOVES],
    len: usize,
}

/// A move that the walker can make: its place, the kept state with the key that it leads to, and the walker's own.
#[derive(Clone, Copy)]
struct LegalMove<State> {
    place: usize,
    twin: u32,
    state: State,
}

pub struct Audit<State, const MOVES: usize> {
    /// The moves that are left to make, and how many of those are single ones.
    left: u64,
    single: u64,
    walks: u64,
    /// The kept state from which the walk began, its first moves, and the kept state with the key that they lead to.
    pub(super) origin: u32,
    pub(super) places: [u32; MOVES_SHOWN],
    pub(super) steps: usize,
    pub(super) twin: u32,
    /// The place of the walk's first move, if that is not free.
    first: Option<usize>,
    turn: Turn,
    successors: [Successors<MOVES>; 2],
    /// Of the moves offered, the one that leads to the state with the fewest visits.
    best: Option<LegalMove<State>>,
    pub(super) found: Option<Difference>,
}

impl<State: Copy, const MOVES: usize> Audit<State, MOVES> {
    /// Sizes the sample. A claim about every state gets a larger one than a solution does. `solvable = false` gets the
    /// largest, since few builds wait for it.
    pub const fn new(search: &Search<'_, State, MOVES>, is_embedded: bool) -> Self {
        let states = search.len as u64;
        let sample = if !is_embedded {
            100_000 + states / 32
        } else if search.winners[0] == NONE {
            2048 + states / 32
        } else if search.rules.never_stuck {
            512 + states / 32
        } else {
            32 + states / 256
        };
        let edges = states * MOVES as u64;
        let left = match search.halt {
            Some(_) => 0,
            None if sample < 5 * edges => sample,
            None => 5 * edges,
        };
        Self {
            left,
            single: if left / 2 < edges { left / 2 } else { edges },
            walks: 0,
            origin: 0,
            places: [0; MOVES_SHOWN],
            steps: 0,
            twin: 0,
            first: None,
            turn: Turn::Kept,
            successors: [Successors::EMPTY; 2],
            best: None,
            found: None,
        }
    }

    /// The next state whose moves are to be offered, until the sample is done or a difference is found.
    pub const fn next(&mut self, search: &mut Search<'_, State, MOVES>) -> Option<State> {
        search.budget -= 2 * Search::<State, MOVES>::STATE_COUNT;
        if self.found.is_some() || search.budget < 0 {
            return None;
        }
        if self.steps > 0 {
            if let Turn::Walker = self.turn {
                (self.turn, self.successors[1].len) = (Turn::Kept, 0);
                return search.slots[self.twin as usize].state;
            }
            let [walker, kept] = &self.successors;
            if !walker.is_within(kept, &mut search.budget)
                || !kept.is_within(walker, &mut search.budget)
            {
                self.found = Some(Difference::Moves);
                return None;
            }
        }
        (self.turn, self.successors[0].len) = (Turn::Walker, 0);
        if let Some(LegalMove { place, twin, state }) = self.best.take()
            && (self.steps == 0
                || self.left > self.single && search.slots[twin as usize].visits < WELL_TRODDEN)
        {
            if self.steps > 0 {
                self.left -= 1;
            }
            let visits = &mut search.slots[twin as usize].visits;
            *visits = visits.saturating_add(1);
            self.take(place, twin);
            return Some(state);
        }
        self.begin(search)
    }

    /// Begins a walk from a kept state.
    const fn begin(&mut self, search: &Search<'_, State, MOVES>) -> Option<State> {
        let states = search.len as u64;
        while self.left > 0 {
            self.left -= 1;
            let origin = (self.walks % states * (STRIDE % states) % states) as u32;
            self.first = if self.left < self.single {
                Some(((self.walks / states + origin as u64) % MOVES as u64) as usize)
            } else {
                None
            };
            (self.origin, self.steps) = (origin, 0);
            self.walks += 1;
            if was_played(search, origin) {
                return search.slots[origin as usize].state;
            }
        }
        None
    }

    const fn take(&mut self, place: usize, twin: u32) {
        if self.steps < MOVES_SHOWN {
            self.places[self.steps] = place as u32;
        }
        (self.steps, self.twin, self.first) = (self.steps + 1, twin, None);
    }

    /// Takes the state after a move, and the kept one with its key or `NONE`. Gives whether `won` is to be asked of it.
    pub const fn offer(
        &mut self,
        search: &Search<'_, State, MOVES>,
        place: usize,
        twin: u32,
        state: State,
        key: u128,
        cost: u32,
    ) -> bool {
        let seen = &mut self.successors[self.turn as usize];
        seen.keys[seen.len] = key;
        seen.costs[seen.len] = cost;
        seen.len += 1;
        if twin == NONE || matches!(self.turn, Turn::Kept) {
            return false;
        }
        let is_best = match (self.first, &self.best) {
            (Some(first), _) => place == first,
            (None, None) => true,
            (None, Some(best)) => {
                search.slots[twin as usize].visits < search.slots[best.twin as usize].visits
            }
        };
        if is_best && was_played(search, twin) {
            self.best = Some(LegalMove { place, twin, state });
        }
        self.found.is_none()
    }

    /// Takes whether the state that was last offered is won.
    pub const fn won(
        &mut self,
        search: &Search<'_, State, MOVES>,
        place: usize,
        twin: u32,
        is_won: bool,
    ) {
        if is_won != search.slots[twin as usize].wins {
            self.take(place, twin);
            self.found = Some(Difference::Won);
        }
    }
}

/// Whether the search expanded a state. The user's `step` need not be ready for any other.
const fn was_played<State, const MOVES: usize>(search: &Search<'_, State, MOVES>, at: u32) -> bool {
    let slot = &search.slots[at as usize];
    !slot.wins
        && if search.is_priced {
            slot.place == NONE
        } else {
            (at as usize) < search.head
        }
}

impl<const MOVES: usize> Successors<MOVES> {
    const EMPTY: Self = Self {
        keys: [0; MOVES],
        costs: [0; MOVES],
        len: 0,
    };

    /// Whether another has all of its keys at the same costs. They may come by other moves, as in a mirror image.
    const fn is_within(&self, other: &Self, budget: &mut i64) -> bool {
        let mut index = 0;
        while index < self.len {
            let mut tried = 0;
            loop {
                if tried == other.len {
                    return false;
                }
                let at = (index + tried) % other.len;
                if other.keys[at] == self.keys[index] && other.costs[at] == self.costs[index] {
                    break;
                }
                tried += 1;
            }
            *budget -= tried as i64;
            index += 1;
        }
        true
    }
}
