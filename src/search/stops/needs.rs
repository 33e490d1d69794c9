//! The needs of a level: the stops that every route visits for their latches, such as coins, and keys without which the
//! rest cannot be reached.

use super::distances::Distances;
use super::locks::Locks;
use crate::grid::{MOST_STOPS, each, unrolled};

/// Each has a latch of its own.
pub const MOST_NEEDS: usize = u64::BITS as usize;

pub struct Needs {
    pub count: usize,
    pub stops: [u8; MOST_NEEDS],
    /// The latches that each alone sets, so that it has been visited exactly if they are set.
    pub latches: [u64; MOST_NEEDS],
    pub all: u64,
    /// The latches of the needs that every route visits before each, and of those that it visits after.
    pub earlier: [u64; MOST_NEEDS],
    pub later: [u64; MOST_NEEDS],
    /// The need on each stop.
    pub at: [Option<u8>; MOST_STOPS],
}

impl Needs {
    /// `None` if they show that there is no route for one who starts with these latches. Adds what it does to `work`.
    #[inline]
    pub const fn find(
        locks: &Locks<'_>,
        distances: &Distances<'_>,
        held: u64,
        work: &mut u64,
    ) -> Option<Self> {
        let (most_held, true) = at_best(locks, distances, held, 0, work) else {
            return None;
        };
        let mut needs = Self {
            count: 0,
            stops: [0; MOST_NEEDS],
            latches: [0; MOST_NEEDS],
            all: 0,
            earlier: [0; MOST_NEEDS],
            later: [0; MOST_NEEDS],
            at: [None; MOST_STOPS],
        };
        let own = own_latches(locks) & !held;
        each!(for stop in 1..locks.count {
            if let latch @ 1.. = locks.latches[stop] & own
                && let (held, false) = at_best(locks, distances, held, stop, work)
            {
                let need = needs.count;
                needs.stops[need] = stop as u8;
                needs.latches[need] = latch;
                needs.later[need] = !held & !latch;
                needs.at[stop] = Some(need as u8);
                needs.count += 1;
                needs.all |= latch;
            }
        });
        let mut index = 0;
        while index < needs.count * needs.count {
            let (one, other) = (index / needs.count, index % needs.count);
            needs.later[one] &= needs.all;
            if needs.later[one] & needs.latches[other] != 0 {
                needs.earlier[other] |= needs.latches[one];
            }
            let (one, other) = (needs.stops[one] as usize, needs.stops[other] as usize);
            // Every door that is needed spends a key of its own.
            let lacks_keys: bool = matches!(locks.doors[one], Some(door)
                if ((needs.all | held) & door.spenders).count_ones() > (most_held & door.door).count_ones());
            if lacks_keys
                || !distances.joins(one, locks.count)
                || !distances.joins(one, other) && !distances.joins(other, one)
            {
                return None;
            }
            index += 1;
        }
        *work += 4 * index as u64;
        Some(needs)
    }
}

/// The latches that one stop alone sets.
const fn own_latches(locks: &Locks<'_>) -> u64 {
    let (mut once, mut again) = (0, 0);
    each!(for stop in 1..locks.count {
        again |= once & locks.latches[stop];
        once |= locks.latches[stop];
    });
    once & !again
}

/// How far one gets who keeps every key and can go back to any stop, but never enters `without`. No real play does better.
/// Gives the latches that are then set, and whether the level is finished.
#[inline]
const fn at_best(
    locks: &Locks<'_>,
    distances: &Distances<'_>,
    mut held: u64,
    without: usize,
    work: &mut u64,
) -> (u64, bool) {
    let mut entered: u128 = 1;
    let mut near = distances.onward[0];
    loop {
        let before = entered;
        let mut stop = 1;
        unrolled!(while (stop <= locks.count) {
            if (near & !entered) >> stop & 1 != 0
                && stop != without
                && match locks.doors[stop] {
                    None => true,
                    Some(door) if door.spenders == 0 => door.door & !held == 0,
                    Some(door) => (door.door | door.latch) & held != 0,
                }
            {
                entered |= 1 << stop;
                near |= distances.onward[stop];
                held |= locks.latches[stop];
            }
            stop += 1;
        });
        *work += locks.count as u64 / 4 + 1;
        if entered == before {
            let finishes = entered & locks.ends != 0 && locks.coins & !held == 0;
            return (held, finishes);
        }
    }
}
