//! Whether a level can be finished at all, whatever that costs.
//!
//! A* can only show that there is no route by trying every order of the coins. Here the order does not matter: whatever
//! can be fetched without a loss is taken at once. That leaves the choices that cannot be undone, which are to spend a
//! key, or to fetch something from where there is no way back.

use super::locks::Locks;
use super::states::{LINKS, States};
use crate::grid::{MOST_STOPS, each, unrolled};
use crate::search::logarithm::logarithm;
use crate::space::unlocks;

/// For each stop, a bit for each that one leg joins it to.
type Legs = [u128; MOST_STOPS];

/// Whether it is proved, within `allowance`, that no play finishes from these latches. Adds what it does to `work`.
#[inline]
pub const fn is_impossible(
    locks: &Locks<'_>,
    onward: &Legs,
    held: u64,
    words: &mut [u32],
    allowance: u64,
    work: &mut u64,
) -> bool {
    let mut backward: Legs = [0; MOST_STOPS];
    let width: usize = locks.count + 1;
    unrolled!(for pair in 0..width * width {
        backward[pair % width] |= (onward[pair / width] >> (pair % width) & 1) << (pair / width);
    });
    let mut choices = Choices {
        locks,
        legs: [onward, &backward],
        tried: States::new(words),
        work: (width * width) as u64 / 4,
        allowance,
    };
    let may_finish: bool = choices.may_finish(0, held);
    *work += choices.work;
    !may_finish
}

struct Choices<'a> {
    locks: &'a Locks<'a>,
    /// Forward and backward.
    legs: [&'a Legs; 2],
    tried: States<'a>,
    work: u64,
    allowance: u64,
}

impl Choices<'_> {
    /// False only if no play finishes from this stop and these latches, or that is being looked into already.
    #[inline]
    const fn may_finish(&mut self, from: usize, mut held: u64) -> bool {
        let locks: &Locks<'_> = self.locks;
        let (near, home): (u128, u128) = loop {
            let free: u128 = self.passable(held) | 1 << from;
            let near: u128 = spread(self.legs[0], from, free);
            let home: u128 = near & free & spread(self.legs[1], from, free);
            let before: u64 = held;
            unrolled!(for stop in 0..locks.count {
                held |= locks.latches[stop] * (home >> stop & 1) as u64;
            });
            self.work += locks.count as u64 + 8;
            if held == before {
                break (near, home);
            }
        };
        if self.work > self.allowance || !self.tried.reserve(1) {
            return true;
        }
        let state: usize = self.tried.meet(home.trailing_zeros(), held);
        if self.tried.words[state + LINKS] != 0 {
            return false;
        }
        self.tried.words[state + LINKS] = 1;
        self.work += 2 * locks.count as u64;
        each!(for stop in 0..locks.count + 1 {
            let now: u64 = held | locks.latches[stop];
            if near >> stop & 1 != 0
                && !matches!(locks.doors[stop], Some(door) if !unlocks!(door, held))
                && (locks.ends >> stop & 1 != 0 && locks.coins & !now == 0
                    || now != held && locks.last >> stop & 1 == 0 && self.may_finish(stop, now))
            {
                return true;
            }
        });
        false
    }

    /// The stops that can be passed without spending a key or ending the level.
    #[inline]
    const fn passable(&self, held: u64) -> u128 {
        let mut free: u128 = !self.locks.last;
        unrolled!(for stop in 0..self.locks.count {
            if let Some(door) = self.locks.doors[stop]
                && (door.latch & door.spenders & !held != 0 || !unlocks!(door, held))
            {
                free &= !(1 << stop);
            }
        });
        free
    }
}

/// A stop, and all that legs lead to from it by way of the `free` ones.
const fn spread(legs: &Legs, from: usize, free: u128) -> u128 {
    let (mut met, mut done): (u128, u128) = (1 << from, !free);
    unrolled!(loop {
        let waiting: u128 = met & !done;
        if let 0 = waiting {
            return met;
        }
        let next: u128 = waiting & !(waiting - 1);
        done |= next;
        met |= legs[logarithm!(next) as usize];
    })
}
