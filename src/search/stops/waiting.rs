//! The states that wait, the least estimate first.

use crate::search::heap::{rise, sink};

pub struct Waiting<'b> {
    /// Each entry's estimate, from index 1.
    estimates: &'b mut [u32],
    states: &'b mut [u32],
    len: usize,
}

impl<'b> Waiting<'b> {
    pub const fn new(words: &'b mut [u32]) -> Self {
        let (estimates, states) = words.split_at_mut(words.len() / 2);

        Self {
            estimates,
            states,
            len: 0,
        }
    }

    pub const fn can_hold(&self, entries: usize) -> bool {
        self.len + entries + 1 < self.estimates.len()
    }

    pub const fn clear(&mut self) {
        self.len = 0;
    }

    pub const fn push(&mut self, estimate: u32, state: usize) {
        let (estimates, states) = (&mut *self.estimates, &mut *self.states);
        self.len += 1;
        let mut hole: usize = self.len;
        rise!(hole, estimate, |above| estimates[above], {
            (estimates[hole], states[hole]) = (estimates[above], states[above])
        });
        (estimates[hole], states[hole]) = (estimate, state as u32);
    }

    pub const fn pop(&mut self) -> Option<(u32, usize)> {
        let last @ 1.. = self.len else { return None };
        let (estimates, states) = (&mut *self.estimates, &mut *self.states);
        let (least, estimate) = ((estimates[1], states[1] as usize), estimates[last]);
        let (mut hole, len): (usize, usize) = (1, last - 1);
        sink!(hole, len, estimate, |below| estimates[below], {
            (estimates[hole], states[hole]) = (estimates[below], states[below])
        });
        (estimates[hole], states[hole], self.len) = (estimate, states[last], len);
        Some(least)
    }
}
