//! Holds a puzzle that has been searched to its rules.

use super::search::{Halt, Search};
use super::slot::{LAST, NONE};
use super::state::Keyed;
use crate::grid::inline::unrolled;
use crate::grid::spec::Solvable;

/// The first rule that a puzzle breaks.
#[derive(Clone, Copy)]
pub struct Broken(pub(super) Reason);

#[derive(Clone, Copy)]
pub(super) enum Reason {
    Halted(Halt),
    Unwinnable,
    CostOverflow,
    Winnable,
    /// With another solution.
    NotUnique(Play),
    TooShort,
    TooLong,
    /// With the losing moves.
    Stuck(Play),
}

/// The moves to a state. They come to the state `joined`, if there is one, by its `rival` edge.
#[derive(Clone, Copy)]
pub(super) struct Play {
    pub(super) last: u32,
    pub(super) joined: u32,
}

impl Play {
    pub(super) const fn to(last: u32) -> Self {
        Self { last, joined: NONE }
    }
}

impl Broken {
    /// Whether its message has a picture, given the cells of the states.
    pub const fn is_drawn(self) -> bool {
        !matches!(self.0, Reason::Halted(_) | Reason::CostOverflow)
    }
}

impl<State: Keyed, const MOVES: usize> Search<'_, State, MOVES> {
    /// Holds the result to the rules. It reuses the hash table's links, so no key can be looked up afterwards.
    pub const fn judge(&mut self) -> Option<Broken> {
        let (rules, winner) = (self.rules, self.winners[0]);
        Some(Broken(if let Some(halt) = self.halt {
            Reason::Halted(halt)
        } else if winner == NONE {
            match rules.solvable {
                Solvable::Yes => Reason::Unwinnable,
                Solvable::No | Solvable::Any => return None,
            }
        } else if self.cost(winner) == u32::MAX {
            Reason::CostOverflow
        } else if let Solvable::No = rules.solvable {
            Reason::Winnable
        } else if rules.unique
            && let Some(rival) = self.rival()
        {
            Reason::NotUnique(rival)
        } else if self.slots[winner as usize].depth < rules.min_steps {
            Reason::TooShort
        } else if self.slots[winner as usize].depth > rules.max_steps {
            Reason::TooLong
        } else if rules.never_stuck
            && let stuck @ ..=LAST = self.first_stuck()
        {
            Reason::Stuck(Play::to(stuck))
        } else {
            return None;
        }))
    }

    /// Another solution that costs as little.
    const fn rival(&self) -> Option<Play> {
        let [last, second] = self.winners;
        let mut joined = last;
        unrolled!(loop {
            let slot = &self.slots[joined as usize];
            if slot.rival != NONE {
                return Some(Play { last, joined });
            }
            if slot.depth == 0 {
                break;
            }
            joined = slot.parent / MOVES as u32;
        });
        match second {
            NONE => None,
            second => Some(Play::to(second)),
        }
    }

    /// The nearest state from which no win can be had, or `NONE`, once all states have been met.
    const fn first_stuck(&mut self) -> u32 {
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
        let mut first = NONE;
        at = 0;
        unrolled!(while (at < self.len) {
            if !self.slots[at].wins {
                if !self.is_priced {
                    return at as u32;
                }
                if first == NONE || self.is_nearer(at as u32, first) {
                    first = at as u32;
                }
            }
            at += 1;
        });
        first
    }
}
