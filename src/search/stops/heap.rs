//! A binary heap of states, the least estimate first.

use crate::grid::macros::unrolled;

pub(super) struct Heap<'b> {
    /// Each entry's estimate, from index 1.
    estimates: &'b mut [u32],
    states: &'b mut [u32],
    len: usize,
}

impl<'b> Heap<'b> {
    pub(super) const fn new(words: &'b mut [u32]) -> Self {
        let (estimates, states) = words.split_at_mut(words.len() / 2);
        // No estimate is less, so an entry that rises needs no other test to stop.
        estimates[0] = 0;
        Self {
            estimates,
            states,
            len: 0,
        }
    }

    pub(super) const fn can_hold(&self, entries: usize) -> bool {
        self.len + entries + 1 < self.estimates.len()
    }

    pub(super) const fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) const fn push(&mut self, estimate: u32, state: usize) {
        let estimates = &mut *self.estimates;
        let states = &mut *self.states;
        self.len += 1;
        let mut hole = self.len;
        unrolled!(loop {
            let parent = hole >> 1u32;
            let above = estimates[parent];
            if above <= estimate {
                break;
            }
            estimates[hole] = above;
            states[hole] = states[parent];
            hole = parent;
        });
        estimates[hole] = estimate;
        states[hole] = state as u32;
    }

    pub(super) const fn pop(&mut self) -> Option<(u32, usize)> {
        let len = self.len;
        if let 0 = len {
            return None;
        }
        let estimates = &mut *self.estimates;
        let states = &mut *self.states;
        let least = (estimates[1], states[1] as usize);
        let estimate = estimates[len];
        self.len = len - 1;
        let mut hole = 1;
        unrolled!(loop {
            let mut child = hole << 1u32;
            if child >= len {
                break;
            }
            if estimates[child | 1] < estimates[child] {
                child |= 1;
            }
            let below = estimates[child];
            if below >= estimate {
                break;
            }
            estimates[hole] = below;
            states[hole] = states[child];
            hole = child;
        });
        estimates[hole] = estimate;
        states[hole] = states[len];
        Some(least)
    }
}
