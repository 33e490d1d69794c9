//! The states of a puzzle, and their breadth-first order. `priced.rs` has the order where moves have costs.
//!
//! The slots are a hash table. The loop in `driver.rs` looks states up in it and adds them, and asks here for the rest.

use super::slot::{LAST, NONE, Slot, Solution};
use super::state::Keyed;
use super::verdict::Halt;
use crate::grid::{Error, RUSTC_COUNT, Rules, min, unrolled};

/// What is kept of rustc's count for tracing the route and writing a message.
const SPARE_COUNT: u64 = RUSTC_COUNT / 8;

pub struct Search<'b, State, const MOVES: usize> {
    pub slots: &'b mut [Slot<State, MOVES>],
    /// A prime, by which a key is divided to find its bucket.
    pub buckets: u128,
    /// The states met. Without costs they are in the order of the tie rule.
    pub len: usize,
    /// The `len` from which no new state is taken.
    pub capacity: usize,
    /// The depth that the moves of the present batch lead to.
    pub depth: u32,
    /// There are more slots to be had, so the search pauses before these are full.
    can_grow: bool,
    is_paused: bool,
    /// Without costs, the first state that is not yet expanded, and the first that is one move deeper.
    pub(super) head: usize,
    layer_end: usize,
    /// With costs, the length of the heap.
    pub(super) waiting: usize,
    /// The first state that is won, and a second that is as near.
    pub(super) winners: [u32; 2],
    pub(super) rules: Rules,
    pub(super) is_priced: bool,
    /// The calls and loop turns that are left, of those that this search can know about.
    pub(super) budget: i64,
    pub(super) halt: Option<Halt>,
}

impl<'b, State: Keyed, const MOVES: usize> Search<'b, State, MOVES> {
    /// The calls and loop turns of one state. Each move is a turn and a call of `step`, and a legal one is two more.
    /// Where the key is a hash, comparing the state is another.
    pub(super) const STATE_COUNT: i64 = 5 + (4 + (State::BITS > 128) as i64) * MOVES as i64;

    /// A search inside rustc. It has no slots until `grow` gives it some.
    pub const fn embedded(rules: Rules, is_priced: bool) -> Self {
        Self {
            slots: &mut [],
            buckets: 1,
            len: 0,
            capacity: 0,
            depth: 0,
            can_grow: true,
            is_paused: true,
            head: 0,
            layer_end: 0,
            waiting: 0,
            winners: [NONE; 2],
            rules,
            is_priced,
            budget: (RUSTC_COUNT - SPARE_COUNT) as i64,
            halt: None,
        }
    }

    /// A search at run time, in slots of any content.
    pub const fn new(slots: &'b mut [Slot<State, MOVES>], rules: Rules, is_priced: bool) -> Self {
        unrolled!(for index in 0..slots.len() {
            slots[index] = Slot::EMPTY;
        });
        let mut search = Self::embedded(rules, is_priced);
        search.budget = i64::MAX;
        search.grow(slots, true);
        search
    }

    /// Whether it has stopped for want of slots, and can go on in more.
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Moves to more slots, which are all empty. In any but the `last` it pauses before they are full.
    pub const fn grow(&mut self, slots: &'b mut [Slot<State, MOVES>], is_last: bool) {
        // An edge must fit a link.
        let most = (NONE as u64 - 1) / (MOVES as u64 + 1);
        let capacity: usize = min!(slots.len() as u64, most) as usize;
        let buckets = prime_near(capacity) as u128;
        let (old, len) = (&*self.slots, self.len);
        // A slot's `bucket` is not its state's, and this may have set it already.
        unrolled!(for at in 0..len {
            let slot = &mut slots[at];
            let first = slot.bucket;
            *slot = old[at];
            slot.bucket = first;
            let bucket = (slot.key % buckets) as usize;
            slots[at].chain = slots[bucket].bucket;
            slots[bucket].bucket = at as u32;
        });
        (self.slots, self.buckets, self.capacity) = (slots, buckets, capacity);
        (self.can_grow, self.is_paused) = (!is_last, false);
        if capacity == 0 {
            self.halt = Some(Halt::Full);
        }
    }

    /// Whether `link` must see every move, and not only the first to each state. With costs, `price` finds the rivals.
    pub const fn keeps_edges(&self) -> bool {
        self.rules.never_stuck || self.rules.unique && !self.is_priced
    }

    /// The range of the states to expand next. They have one depth, and fit the budget. `done` is how far the batch
    /// before has come. `None` once all that is asked is known.
    pub const fn batch(&mut self, done: usize) -> Option<(usize, usize)> {
        if self.is_priced {
            return self.cheapest();
        }
        if done > self.head {
            self.budget -= (done - self.head) as i64 * Self::STATE_COUNT;
            self.head = done;
        }
        let head = self.head;
        if head == self.len {
            return None;
        }
        if head == self.layer_end {
            (self.layer_end, self.depth) = (self.len, self.depth + 1);
        }
        if let first @ ..=LAST = self.winners[0]
            && !self.rules.never_stuck
            && (!self.rules.unique || self.depth > self.slots[first as usize].depth)
        {
            return None;
        }
        match self.afford(self.layer_end - head) {
            0 => None,
            count => Some((head, head + count)),
        }
    }

    /// How many of these states may be expanded now. With none, the search halts or pauses.
    pub(super) const fn afford(&mut self, mut count: usize) -> usize {
        if self.halt.is_some() {
            return 0;
        }
        if self.budget < Self::STATE_COUNT {
            self.halt = Some(Halt::Count);
            return 0;
        }
        count = min!(count as i64, self.budget / Self::STATE_COUNT) as usize;
        if self.can_grow && count > (self.capacity - self.len) / MOVES {
            count = (self.capacity - self.len) / MOVES;
            self.is_paused = count == 0;
        }
        count
    }

    /// Notes an edge that leads to a state, for `unique` and `never-stuck`.
    pub const fn link(&mut self, from: usize, place: usize, to: u32, is_new: bool) {
        let slots = &mut *self.slots;
        let edge = (from * MOVES + place) as u32;
        let slot = &mut slots[to as usize];
        if !is_new && slot.depth == self.depth && !self.is_priced {
            slot.rival = edge;
        }
        let sibling = slot.incoming;
        slot.incoming = edge;
        slots[from].siblings[place] = sibling;
    }

    /// Says that there was no room for a new state. That ends the search, unless it has its answer.
    pub const fn refuse(&mut self) {
        if self.winners[0] == NONE || self.rules.unique || self.rules.never_stuck {
            self.halt = Some(Halt::Full);
        }
    }

    /// Says that a state is won. Play ends there.
    pub const fn win(&mut self, at: u32) {
        let slot = &mut self.slots[at as usize];
        (slot.wins, slot.ends_play) = (true, true);
        if self.is_priced {
            return;
        }
        match self.winners {
            [NONE, _] => self.winners[0] = at,
            [first, NONE] if self.slots[first as usize].depth == self.depth => self.winners[1] = at,
            _ => {}
        }
        if !self.keeps_edges() {
            self.capacity = self.len;
        }
    }

    /// What the route to a state costs.
    pub(super) const fn cost(&self, at: u32) -> u32 {
        let slot = &self.slots[at as usize];
        if self.is_priced {
            slot.cost
        } else {
            slot.depth
        }
    }

    /// The shortest moves that win.
    pub const fn solution<Move>(
        self,
        moves: &'b [Move; MOVES],
    ) -> Result<Solution<'b, State, Move, MOVES>, Error> {
        let needed: usize = self.slots.len() + 1;
        let winner = match (self.winners[0], self.halt) {
            (NONE, Some(_)) => return Err(Error::BufferTooSmall { needed }),
            (NONE, None) => return Err(Error::NoRoute),
            (winner, _) => winner,
        };
        let cost = self.cost(winner);
        if cost == u32::MAX {
            return Err(Error::CostOverflow);
        }
        let slots = self.slots;
        let steps = slots[winner as usize].depth as usize;
        let (mut step, mut edge) = (steps, slots[winner as usize].parent as usize);
        unrolled!(while (step > 0) {
            step -= 1;
            slots[step].entry = (edge % MOVES) as u32;
            edge = slots[edge / MOVES].parent as usize;
        });
        Ok(Solution {
            trail: slots.split_at(steps).0,
            moves,
            states: self.len,
            cost,
        })
    }
}

/// A prime somewhat below `most`, or 1. Keys are often fields of bits, which one near a power of two would not spread.
const fn prime_near(most: usize) -> usize {
    let mut number = most - most / 13;
    let mut divisor = 2;
    while divisor <= number / divisor {
        if number.is_multiple_of(divisor) {
            (number, divisor) = (number - 1, 1);
        }
        divisor += 1;
    }
    if number == 0 { 1 } else { number }
}
