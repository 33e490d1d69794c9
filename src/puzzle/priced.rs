//! The order of a search whose moves have costs: Dijkstra's, with a binary heap.
//!
//! States are taken by cost, and then by their number of moves. So even a move that costs nothing leads to a later one.

use super::search::Search;
use super::slot::{NONE, Slot};
use super::state::Keyed;
use crate::search::heap::{rise, sink};

/// The calls that a move or a state takes beyond those of a search without costs.
const PRICE_COUNT: i64 = 6;

/// A slot's cost and depth as one number, by which the heap is ordered.
macro_rules! rank {
    ($slot:expr) => {{
        let slot = &$slot;
        (slot.cost as u64) << 32u32 | slot.depth as u64
    }};
}

/// The rank of the state at a place in the heap, which counts from 1.
macro_rules! rank_at {
    ($slots:ident, $place:ident) => {
        rank!($slots[$slots[$place - 1].entry as usize])
    };
}

macro_rules! put {
    ($slots:ident, $place:ident, $state:expr) => {
        let state: u32 = $state;
        $slots[$place - 1].entry = state;
        $slots[state as usize].place = $place as u32;
    };
}

impl<State: Keyed, const MOVES: usize> Search<'_, State, MOVES> {
    /// Takes a move to a state into the route there, if that is better than the route so far.
    pub const fn price(&mut self, (from, place): (usize, usize), to: u32, is_new: bool, cost: u32) {
        self.budget -= PRICE_COUNT;
        let cost = self.slots[from].cost.saturating_add(cost);
        let at = to as usize;
        if is_new {
            self.waiting += 1;
            self.slots[at].place = self.waiting as u32;
        } else {
            let known = &self.slots[at];
            // A move that changes nothing makes no second solution.
            if cost > known.cost || at == from {
                return;
            }
            let (edge, depth, parent) = ((from * MOVES + place) as u32, known.depth, known.parent);
            let mut rival = NONE;
            if cost == known.cost {
                if self.depth > depth || self.depth == depth && self.comes_first(parent, edge) {
                    self.slots[at].rival = edge;
                    return;
                }
                rival = parent;
            }
            let slot = &mut self.slots[at];
            (slot.depth, slot.parent, slot.rival) = (self.depth, edge, rival);
        }
        self.slots[at].cost = cost;
        self.rise(to);
    }

    /// `batch` where moves have costs: pops the heap until a state is to be expanded.
    pub(super) const fn cheapest(&mut self) -> Option<(usize, usize)> {
        let (unique, never_stuck): (bool, bool) = (self.rules.unique, self.rules.never_stuck);
        while self.waiting > 0 {
            let at = self.slots[0].entry;
            let slot: &Slot<State, MOVES> = &self.slots[at as usize];
            let (cost, depth, wins): (u32, u32, bool) = (slot.cost, slot.depth, slot.wins);
            let first = self.winners[0];
            if first != NONE && !never_stuck {
                let won = &self.slots[first as usize];
                if cost > won.cost || depth > won.depth && !unique {
                    return None;
                }
            }
            if self.afford(1) == 0 {
                return None;
            }
            self.budget -= Self::STATE_COUNT + PRICE_COUNT;
            self.take_first();
            if wins {
                self.rank_winner(at);
            } else if first == NONE || unique || never_stuck {
                self.set_jump(at);
                self.depth = depth + 1;
                return Some((at as usize, at as usize + 1));
            }
        }
        None
    }

    const fn rank_winner(&mut self, at: u32) {
        let first = self.winners[0];
        if first == NONE {
            self.winners[0] = at;
        } else if self.slots[at as usize].cost == self.slots[first as usize].cost {
            self.winners = if self.is_nearer(at, first) {
                [at, first]
            } else {
                [first, at]
            };
        }
    }

    /// Whether the tie rule puts the route to one state before that to another.
    pub(super) const fn is_nearer(&mut self, at: u32, other: u32) -> bool {
        let [own, others] = [&self.slots[at as usize], &self.slots[other as usize]];
        if rank!(own) == rank!(others) {
            self.comes_first(own.parent, others.parent)
        } else {
            rank!(own) < rank!(others)
        }
    }

    /// Whether the moves that end with one edge come before as many that end with another, in dictionary order. It goes
    /// back to their common ancestor by jump pointers, whose lengths depend on the depth alone, in logarithmic time.
    const fn comes_first(&mut self, mut edge: u32, mut other: u32) -> bool {
        let slots = &*self.slots;
        let (mut own, mut others) = (edge / MOVES as u32, other / MOVES as u32);
        while own != others {
            self.budget -= 1;
            let (left, right) = (&slots[own as usize], &slots[others as usize]);
            if left.jump == right.jump {
                (edge, other) = (left.parent, right.parent);
                (own, others) = (edge / MOVES as u32, other / MOVES as u32);
            } else {
                (own, others) = (left.jump, right.jump);
            }
        }
        edge < other
    }

    /// A state jumps to its parent or, where the two jumps from there are equally long, over both of them.
    const fn set_jump(&mut self, at: u32) {
        let slots = &mut *self.slots;
        let from = slots[at as usize].parent / MOVES as u32;
        let parent = &slots[from as usize];
        let near = &slots[parent.jump as usize];
        let far = &slots[near.jump as usize];
        slots[at as usize].jump = if parent.depth - near.depth == near.depth - far.depth {
            near.jump
        } else {
            from
        };
    }

    /// Moves a state up the heap from its `place`.
    const fn rise(&mut self, at: u32) {
        let slots = &mut *self.slots;
        let rank: u64 = rank!(slots[at as usize]);
        let mut hole: usize = slots[at as usize].place as usize;
        rise!(hole, rank, |above| rank_at!(slots, above), {
            put!(slots, hole, slots[above - 1].entry);
            self.budget -= 1;
        });
        put!(slots, hole, at);
    }

    /// Takes the top out of the heap, and sinks the last state from there.
    const fn take_first(&mut self) {
        let slots = &mut *self.slots;
        self.waiting -= 1;
        let (len, last): (usize, u32) = (self.waiting, slots[self.waiting].entry);
        let rank: u64 = rank!(slots[last as usize]);
        let mut hole: usize = 1;
        sink!(hole, len, rank, |below| rank_at!(slots, below), {
            put!(slots, hole, slots[below - 1].entry);
            self.budget -= 1;
        });
        put!(slots, hole, last);
    }
}
