//! A binary heap of states, the least key first.

use crate::grid::inline::unrolled;

pub(super) struct Heap<'b> {
    /// Each entry's key, from index 1.
    keys: &'b mut [u32],
    states: &'b mut [u32],
    len: usize,
}

impl<'b> Heap<'b> {
    pub(super) const fn new(words: &'b mut [u32]) -> Self {
        let (keys, states) = words.split_at_mut(words.len() / 2);
        // No key is less, so an entry that rises needs no other test to stop.
        keys[0] = 0;
        Self {
            keys,
            states,
            len: 0,
        }
    }

    pub(super) const fn has_room(&self, entries: usize) -> bool {
        self.len + entries + 1 < self.keys.len()
    }

    pub(super) const fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) const fn push(&mut self, key: u32, state: usize) {
        let keys = &mut *self.keys;
        let states = &mut *self.states;
        self.len += 1;
        let mut hole = self.len;
        unrolled!(loop {
            let parent = hole >> 1u32;
            let above = keys[parent];
            if above <= key {
                break;
            }
            keys[hole] = above;
            states[hole] = states[parent];
            hole = parent;
        });
        keys[hole] = key;
        states[hole] = state as u32;
    }

    pub(super) const fn pop(&mut self) -> Option<(u32, usize)> {
        let len = self.len;
        if let 0 = len {
            return None;
        }
        let keys = &mut *self.keys;
        let states = &mut *self.states;
        let least = (keys[1], states[1] as usize);
        let key = keys[len];
        self.len = len - 1;
        let mut hole = 1;
        unrolled!(loop {
            let mut child = hole << 1u32;
            if child >= len {
                break;
            }
            if keys[child | 1] < keys[child] {
                child |= 1;
            }
            let below = keys[child];
            if below >= key {
                break;
            }
            keys[hole] = below;
            states[hole] = states[child];
            hole = child;
        });
        keys[hole] = key;
        states[hole] = states[len];
        Some(least)
    }
}
