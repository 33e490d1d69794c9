//! The least-cost search's frontier: a binary heap of states, ordered by cost and then by steps.

use super::field::{STEP, tied};
use super::state::OVERFLOW;
use crate::grid::inline::unrolled;

/// The planes of the search buffer, each with a word for every state.
pub(super) struct Planes<'b> {
    pub(super) marks: &'b mut [u32],
    pub(super) costs: &'b mut [u32],
    /// The heap or, where all moves cost the same, a queue.
    pub(super) frontier: &'b mut [u32],
    /// Where each waiting state is in the heap.
    pub(super) places: &'b mut [u32],
}

macro_rules! rank {
    ($planes:ident, $state:expr) => {
        ($planes.costs[$state as usize] as u64) << 32 | $planes.marks[$state as usize] as u64
    };
}

impl Planes<'_> {
    /// Takes a way to a goal from a state, which is no dearer than any known, and gives the heap's new length.
    pub(super) const fn offer(
        &mut self,
        state: usize,
        mark: u32,
        total: u64,
        mut len: usize,
    ) -> usize {
        let (old, cost) = (
            self.marks[state],
            if total < OVERFLOW as u64 {
                total as u32
            } else {
                OVERFLOW
            },
        );
        let mut hole = self.places[state] as usize;
        if old == 0 || cost < self.costs[state] {
            (self.marks[state], self.costs[state]) = (mark, cost);
            if old == 0 {
                (hole, len) = (len, len + 1);
            }
        } else if cost == OVERFLOW {
            return len;
        } else {
            self.marks[state] = tied!(old, mark);
            // Only fewer steps move it up the heap.
            if mark >= old & const { !(STEP - 1) } {
                return len;
            }
        }
        let rank = rank!(self, state);
        unrolled!(while (hole > 0) {
            let above = (hole - 1) / 2;
            let parent = self.frontier[above];
            if rank!(self, parent) <= rank {
                break;
            }
            self.frontier[hole] = parent;
            self.places[parent as usize] = hole as u32;
            hole = above;
        });
        self.frontier[hole] = state as u32;
        self.places[state] = hole as u32;
        len
    }

    /// Takes out the cheapest state, which leaves `len` in the heap.
    pub(super) const fn pop(&mut self, len: usize) -> usize {
        let (cheapest, last) = (self.frontier[0], self.frontier[len]);
        let (rank, mut hole, mut below) = (rank!(self, last), 0, 1);
        unrolled!(while (below < len) {
            let mut child = self.frontier[below];
            let mut least = rank!(self, child);
            // At worst the right child is `last`, still in its old place, and then the loop ends.
            let right = self.frontier[below + 1];
            let other = rank!(self, right);
            if other < least {
                (child, least, below) = (right, other, below + 1);
            }
            if rank <= least {
                break;
            }
            self.frontier[hole] = child;
            self.places[child as usize] = hole as u32;
            hole = below;
            below = 2 * hole + 1;
        });
        self.frontier[hole] = last;
        self.places[last as usize] = hole as u32;
        cheapest as usize
    }
}
