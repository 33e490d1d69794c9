//! The states that a search between stops has met.
//!
//! A state is a record in one array of words, named by its place there, which is never 0. The array begins with the
//! heads of a hash table's chains.

use crate::grid::{clear, min, unrolled};

/// A cost, an estimate or a number of steps that a state does not have.
pub const NONE: u32 = u32::MAX;

// The words of a record. The first two hold its latches.
pub const VERTEX: usize = 2;
/// The next record in its chain.
const CHAIN: usize = 3;
/// The least cost from the start that is known.
pub const COST: usize = 4;
/// The estimate with which it waits in the heap.
pub const ESTIMATE: usize = 5;
/// The first of the links by which it is reached.
pub const LINKS: usize = 6;
/// The steps from it to the end of a cheapest route, if it is on one.
pub const TO_GO: usize = 7;
const RECORD: usize = 8;
/// A link is the state before, the steps from it, and the next link.
const LINK: usize = 3;

/// The array has room for one chain in so many words. They begin few, and grow with the records.
const WORDS_A_CHAIN: usize = 16;
const FIRST_CHAINS: usize = 251;

/// How to read the table once the search is over.
#[derive(Clone, Copy)]
pub struct TableLayout {
    chains: usize,
}

macro_rules! chain {
    ($held:expr, $vertex:expr, $chains:expr) => {
        (($held % 0xffff_fffb * 40_503 + $vertex as u64 * 7_919) % $chains as u64) as usize
    };
}

/// The latches of a record.
macro_rules! held {
    ($words:ident, $state:ident) => {
        ($words[$state] as u64 | ($words[$state + 1] as u64) << 32u32)
    };
}

pub(super) use held;

impl TableLayout {
    /// The record of a state, or 0 if it was not met.
    pub const fn find(self, words: &[u32], vertex: u32, held: u64) -> usize {
        let mut state = words[chain!(held, vertex, self.chains)] as usize;
        while state != 0 && (words[state + VERTEX] != vertex || held!(words, state) != held) {
            state = words[state + CHAIN] as usize;
        }
        state
    }
}

pub struct States<'b> {
    pub words: &'b mut [u32],
    pub index: TableLayout,
    /// Records follow the room for chains, and links fill the array from its end.
    first: usize,
    end: usize,
    links: usize,
}

impl<'b> States<'b> {
    pub const fn new(words: &'b mut [u32]) -> Self {
        let first = words.len() / WORDS_A_CHAIN + 1;
        let chains = min!(first, FIRST_CHAINS);
        clear(words, chains);
        Self {
            index: TableLayout { chains },
            first,
            end: first,
            links: words.len(),
            words,
        }
    }

    /// Whether so many more states fit, each with a link. Makes the chains short again if they have grown long.
    #[inline]
    pub const fn reserve(&mut self, states: usize) -> bool {
        let chains = 4 * self.index.chains + 3;
        if self.end - self.first > RECORD * self.index.chains && self.index.chains < self.first {
            self.rehash(min!(chains, self.first));
        }
        self.links - self.end >= states * (RECORD + LINK)
    }

    #[inline]
    const fn rehash(&mut self, chains: usize) {
        let words = &mut *self.words;
        clear(words, chains);
        self.index.chains = chains;
        let mut state = self.first;
        unrolled!(while (state < self.end) {
            let chain = chain!(held!(words, state), words[state + VERTEX], chains);
            words[state + CHAIN] = words[chain];
            words[chain] = state as u32;
            state += RECORD;
        });
    }

    /// The record of a state, which is added if it is new.
    pub const fn meet(&mut self, vertex: u32, held: u64) -> usize {
        let words = &mut *self.words;
        let chain = chain!(held, vertex, self.index.chains);
        let low = held as u32;
        let high = (held >> 32u32) as u32;
        let head = words[chain];
        let mut state = head as usize;
        while let 1.. = state {
            if words[state] == low && words[state + VERTEX] == vertex && words[state + 1] == high {
                return state;
            }
            state = words[state + CHAIN] as usize;
        }
        state = self.end;
        self.end += RECORD;
        words[chain] = state as u32;
        words[state] = low;
        words[state + 1] = high;
        words[state + VERTEX] = vertex;
        words[state + CHAIN] = head;
        words[state + COST] = NONE;
        words[state + ESTIMATE] = NONE;
        words[state + LINKS] = 0;
        words[state + TO_GO] = NONE;
        state
    }

    /// Notes that a state is reached from another.
    pub const fn link(&mut self, state: usize, before: usize, steps: u32) {
        let words = &mut *self.words;
        let link = self.links - LINK;
        self.links = link;
        words[link] = before as u32;
        words[link + 1] = steps;
        words[link + 2] = words[state + LINKS];
        words[state + LINKS] = link as u32;
    }

    /// Moves on to the next record, or from 0 to the first. After the last it gives false, and is at 0 again.
    pub const fn advance(&self, state: &mut usize) -> bool {
        *state = match *state {
            0 => self.first,
            last if last + RECORD == self.end => 0,
            state => state + RECORD,
        };
        *state != 0
    }
}
