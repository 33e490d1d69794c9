//! The breadth-first search of a puzzle. A `const fn` cannot call a function that it is given, so the short loop that
//! calls the user's is in the macro, and drives this.

use super::slot::{NONE, Slot, Solution};
use crate::grid::error::Error;
use crate::grid::inline::unrolled;
use crate::grid::limits::RUSTC_COUNT;
use crate::grid::spec::Rules;

/// The largest prime below 2⁶⁴, which folds a key in half without losing what its high bits say.
const FOLD: u128 = 0xffff_ffff_ffff_ffc5;
/// 2⁶⁴ over the golden ratio, which spreads near keys far apart.
const SCATTER: u128 = 0x9e37_79b9_7f4a_7c15;
/// What is kept of rustc's count for tracing the route and writing a message.
const SPARE_COUNT: u64 = RUSTC_COUNT / 8;

/// Why a search ended before it could answer.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    /// Every slot is taken.
    Full,
    /// rustc would warn of a long evaluation.
    Count,
}

pub struct Search<'b, State, const MOVES: usize> {
    pub(super) slots: &'b mut [Slot<State, MOVES>],
    capacity: usize,
    /// The states met, which are in the order of the tie rule.
    pub(super) len: usize,
    /// One more than the place of the state that is being gone on from.
    head: usize,
    /// The first state that is won, and a second that is as near.
    pub(super) winners: [u32; 2],
    unique: bool,
    never_stuck: bool,
    /// The calls and loop turns that are left, of those that this search can know about.
    budget: u64,
    pub(super) halt: Option<Halt>,
}

impl<'b, State: Copy, const MOVES: usize> Search<'b, State, MOVES> {
    /// A search inside rustc, in slots that are all empty.
    pub const fn embedded(slots: &'b mut [Slot<State, MOVES>], rules: Rules) -> Self {
        // An edge must fit a link.
        let most = (NONE as u64 - 1) / (MOVES as u64 + 1);
        let capacity = if slots.len() as u64 > most {
            most as usize
        } else {
            slots.len()
        };
        let Rules {
            unique,
            never_stuck,
            ..
        } = rules;
        Self {
            slots,
            capacity,
            len: 0,
            head: 0,
            winners: [NONE; 2],
            unique,
            never_stuck,
            budget: RUSTC_COUNT - SPARE_COUNT,
            halt: None,
        }
    }

    /// A search at run time, in slots of any content.
    pub const fn new(slots: &'b mut [Slot<State, MOVES>], rules: Rules) -> Self {
        let mut index = 0;
        unrolled!(while (index < slots.len()) {
            slots[index] = Slot::EMPTY;
            index += 1;
        });
        Self {
            budget: u64::MAX,
            ..Self::embedded(slots, rules)
        }
    }

    /// The next state to go on from, unless all that is asked is known.
    pub const fn next(&mut self) -> Option<State> {
        while self.head < self.len {
            let slot = &self.slots[self.head];
            let answered = match self.winners {
                [NONE, _] => false,
                [first, _] => {
                    !self.never_stuck
                        && (!self.unique || slot.depth >= self.slots[first as usize].depth)
                }
            };
            if answered || self.halt.is_some() {
                return None;
            }
            // Each move is a turn of the loop and a call of `step`. If it is legal there are two more calls.
            let count = 4 + MOVES as u64 * 4;
            if self.budget < count {
                self.halt = Some(Halt::Count);
                return None;
            }
            self.budget -= count;
            self.head += 1;
            if !slot.wins {
                return slot.state;
            }
        }
        None
    }

    /// Takes the start, or the state after the move at this place in the list. Gives whether it is new.
    pub const fn offer(&mut self, place: usize, state: State, key: u128) -> bool {
        let slots = &mut *self.slots;
        let bucket =
            (((key % FOLD * SCATTER) as u64 as u128 * self.capacity as u128) >> 64u32) as usize;
        let first = match self.capacity {
            0 => NONE,
            _ => slots[bucket].bucket,
        };
        let mut at = first;
        let is_new = unrolled!(loop {
            if let NONE = at {
                break true;
            }
            let slot = &slots[at as usize];
            if slot.key == key {
                // Most offers end here.
                if self.unique || self.never_stuck {
                    break false;
                }
                return false;
            }
            at = slot.chain;
        });
        let (edge, depth) = match self.head {
            0 => (NONE, 0),
            head => (
                ((head - 1) * MOVES + place) as u32,
                slots[head - 1].depth + 1,
            ),
        };
        if is_new {
            if self.winners[0] != NONE && !self.unique && !self.never_stuck {
                return false;
            }
            if self.len == self.capacity {
                self.halt = Some(Halt::Full);
                return false;
            }
            at = self.len as u32;
            let slot = &mut slots[self.len];
            slot.state = Some(state);
            slot.key = key;
            slot.chain = first;
            slot.depth = depth;
            slot.parent = edge;
            slots[bucket].bucket = at;
            self.len += 1;
        } else if self.unique && slots[at as usize].depth == depth {
            slots[at as usize].rival = edge;
        }
        if self.never_stuck && edge != NONE {
            slots[self.head - 1].siblings[place] = slots[at as usize].incoming;
            slots[at as usize].incoming = edge;
        }
        is_new
    }

    /// Says that the state that was last new is won. Play ends there.
    pub const fn win(&mut self) {
        let at = self.len - 1;
        self.slots[at].wins = true;
        match self.winners {
            [NONE, _] => self.winners[0] = at as u32,
            [first, NONE] if self.slots[first as usize].depth == self.slots[at].depth => {
                self.winners[1] = at as u32
            }
            _ => {}
        }
    }

    /// Writes the moves to a state into the trail, and gives their number.
    pub(super) const fn trace(&mut self, at: u32) -> usize {
        self.trace_edge(self.slots[at as usize].parent);
        self.slots[at as usize].depth as usize
    }

    /// The same for the moves that end with an edge. Later moves of the trail stay.
    pub(super) const fn trace_edge(&mut self, mut edge: u32) {
        unrolled!(while (edge != NONE) {
            let from = edge as usize / MOVES;
            self.slots[self.slots[from].depth as usize].trail = edge % MOVES as u32;
            edge = self.slots[from].parent;
        });
    }

    /// The last edge by which another route as short joins the one to this state.
    pub(super) const fn rival(&self, mut at: usize) -> Option<u32> {
        unrolled!(while (at > 0) {
            if self.slots[at].rival != NONE {
                return Some(self.slots[at].rival);
            }
            at = self.slots[at].parent as usize / MOVES;
        });
        None
    }

    /// The first state from which no win can be had, once all states have been met.
    pub(super) const fn first_stuck(&mut self) -> Option<u32> {
        let slots = &mut *self.slots;
        let mut top = NONE;
        let mut at = 0;
        unrolled!(while (at < self.len) {
            if slots[at].wins {
                slots[at].chain = top;
                top = at as u32;
            }
            at += 1;
        });
        let mut edge = NONE;
        unrolled!(while (edge != NONE || top != NONE) {
            if edge == NONE {
                edge = slots[top as usize].incoming;
                top = slots[top as usize].chain;
            } else {
                let from = &mut slots[edge as usize / MOVES];
                if !from.wins {
                    from.wins = true;
                    from.chain = top;
                    top = edge / MOVES as u32;
                }
                edge = from.siblings[edge as usize % MOVES];
            }
        });
        at = 0;
        unrolled!(while (at < self.len) {
            if !slots[at].wins {
                return Some(at as u32);
            }
            at += 1;
        });
        None
    }

    /// The shortest moves that win.
    pub const fn solution<Move>(
        mut self,
        moves: &'b [Move; MOVES],
    ) -> Result<Solution<'b, State, Move, MOVES>, Error> {
        match (self.winners[0], self.halt) {
            (NONE, Some(_)) => Err(Error::BufferTooSmall {
                needed: self.slots.len() + 1,
            }),
            (NONE, None) => Err(Error::NoRoute),
            (winner, _) => {
                let steps = self.trace(winner);
                Ok(Solution {
                    trail: self.slots.split_at(steps).0,
                    moves,
                    states: self.len,
                })
            }
        }
    }
}
