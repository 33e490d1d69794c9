//! The states that a search has met, in the order in which it met them.
//!
//! Cargo builds scripts without optimisation, where `HashSet` takes several times as long as the rules do. So this is a
//! table of plain numbers that is probed in line, beside one `Vec` of states.

use crate::memory::Watch;
use std::hash::{Hash, Hasher};

/// The number of no state.
pub const NONE: u32 = u32::MAX;
/// The bit of a link which says that play ends in its state.
pub const ENDS_PLAY: u32 = 1 << 31;
const FIRST_SLOTS: usize = 64;

/// Why a search ended before it could answer.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// It has met all the states that it may.
    Full,
    NoMemory,
    /// A move was made again, and led to another state.
    Fickle,
}

pub struct StateTable<State> {
    pub states: Vec<State>,
    /// For each state, the number of the state that it came from, with `ENDS_PLAY`.
    pub links: Vec<u32>,
    /// Each is 0, or a state's hash in the high half and one more than its number in the low half. A state stands in the
    /// first free slot from the one that its hash shifted by `shift` names.
    slots: Box<[u64]>,
    shift: u32,
    /// `states.len()` without the call.
    pub len: u32,
    /// The `len` at which `make_room` is next due.
    due: u32,
    pub most: u32,
    watch: Watch,
}

/// Where a state is in the table, or would be.
#[derive(Clone, Copy)]
pub struct Probe {
    /// The number of the equal state, or `NONE`.
    pub known: u32,
    slot: usize,
    hash: u64,
}

impl<State: Eq + Hash> StateTable<State> {
    pub fn new(most: u32) -> Self {
        Self {
            states: Vec::new(),
            links: Vec::new(),
            slots: vec![0; FIRST_SLOTS].into_boxed_slice(),
            shift: u32::BITS - FIRST_SLOTS.ilog2(),
            len: 0,
            due: 0,
            most: most.min(ENDS_PLAY - 1),
            watch: Watch::new(),
        }
    }

    pub fn find(&self, state: &State) -> Probe {
        self.find_hashed(state, hash(state))
    }

    /// Reads the first slot of each hash, so that the processor waits for them all at once and not for one after another.
    /// In a large table those waits are half of the search's time.
    pub fn prefetch(&self, mut hashes: &[u64]) {
        let mut sum: u64 = 0;
        while let &[hash, ref later @ ..] = hashes {
            sum ^= self.slots[(hash >> self.shift) as usize];
            hashes = later;
        }
        std::hint::black_box(sum);
    }

    #[inline]
    pub fn find_hashed(&self, state: &State, hash: u64) -> Probe {
        let last: usize = self.slots.len() - 1;
        let mut slot: usize = (hash >> self.shift) as usize;
        loop {
            let entry: u64 = self.slots[slot];
            if entry == 0 {
                let known: u32 = NONE;
                return Probe { known, slot, hash };
            }
            let known: u32 = entry as u32 - 1;
            if entry >> 32 == hash && self.states[known as usize] == *state {
                return Probe { known, slot, hash };
            }
            slot = (slot + 1) & last;
        }
    }

    /// Gives a state the next number. Where `find` gave an equal one, it finds the new one from now on.
    #[inline]
    pub fn add(&mut self, spot: Probe, state: State, link: u32) -> Result<(), Stop> {
        if self.len == self.most {
            return Err(Stop::Full);
        }
        self.states.push(state);
        self.links.push(link);
        self.len += 1;
        self.slots[spot.slot] = spot.hash << 32 | self.len as u64;
        if self.len >= self.due {
            self.make_room()
        } else {
            Ok(())
        }
    }

    /// The state that a state came from.
    pub fn parent(&self, at: u32) -> u32 {
        self.links[at as usize] & !ENDS_PLAY
    }

    fn capacity(&self) -> usize {
        self.slots.len() / 8 * 7
    }

    /// Sees to it that the next few states can be added.
    fn make_room(&mut self) -> Result<(), Stop> {
        const FEW: usize = 16;
        self.due = self.len + FEW as u32;
        if self.due as usize > self.capacity() {
            self.grow()?;
        }
        let more: usize = self.capacity() - self.len as usize;
        let has_room: bool = self.states.try_reserve_exact(more).is_ok()
            && self.links.try_reserve_exact(more).is_ok()
            && !self.watch.is_low();
        has_room.then_some(()).ok_or(Stop::NoMemory)
    }

    fn grow(&mut self) -> Result<(), Stop> {
        /// The old slots are given back in pieces of this length, so that the two tables never take their whole memory at once.
        const PIECE: usize = 1 << 16;
        // A small table grows faster, since its memory does not matter.
        let doublings: u32 = if self.slots.len() < PIECE { 2 } else { 1 };
        let len: usize = self.slots.len() << doublings;
        if len > PIECE && !self.watch.has_room(len as u64 * 8) {
            return Err(Stop::NoMemory);
        }
        let mut old: Vec<u64> =
            std::mem::replace(&mut self.slots, vec![0; len].into_boxed_slice()).into_vec();
        self.shift -= doublings;
        while !old.is_empty() {
            let kept: usize = old.len().saturating_sub(PIECE);
            let mut piece: &[u64] = &old[kept..];
            while let [earlier @ .., entry] = piece {
                if *entry != 0 {
                    let mut slot: usize = (*entry >> 32 >> self.shift) as usize;
                    while self.slots[slot] != 0 {
                        slot = (slot + 1) & (len - 1);
                    }
                    self.slots[slot] = *entry;
                }
                piece = earlier;
            }
            old.truncate(kept);
            old.shrink_to_fit();
        }
        Ok(())
    }
}

/// Makes room in a list for some more items, where `push` would end the process if there were none.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
    list.try_reserve(more).map_err(|_| Stop::NoMemory)
}

/// A hash of 32 bits.
#[inline]
pub fn hash<State: Hash>(state: &State) -> u64 {
    let mut hasher: WordHasher = WordHasher(MULTIPLIER);
    state.hash(&mut hasher);
    hasher.0 >> 32
}

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Hashes each word by one multiplication, whose two halves it folds together.
struct WordHasher(u64);

macro_rules! fold {
    ($hasher:expr, $word:expr) => {{
        let product: u128 = ($hasher.0 ^ $word) as u128 * MULTIPLIER as u128;
        $hasher.0 = product as u64 ^ (product >> 64) as u64;
    }};
}

/// The signed integers' methods call these.
macro_rules! words {
    ($($method:ident: $kind:ty),*) => {$(
        #[inline]
        fn $method(&mut self, word: $kind) {
            fold!(self, word as u64);
        }
    )*};
}

impl Hasher for WordHasher {
    words!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline]
    fn write(&mut self, mut bytes: &[u8]) {
        while let &[a, b, c, d, e, f, g, h, ref later @ ..] = bytes {
            fold!(self, u64::from_le_bytes([a, b, c, d, e, f, g, h]));
            bytes = later;
        }
        let mut word: u64 = 1;
        if let &[a, b, c, d, ref later @ ..] = bytes {
            word = 1 << 32 | u32::from_le_bytes([a, b, c, d]) as u64;
            bytes = later;
        }
        while let &[byte, ref later @ ..] = bytes {
            word = word << 8 | byte as u64;
            bytes = later;
        }
        fold!(self, word);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
