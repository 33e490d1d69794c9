//! A second lower bound, for doors that send a route to and fro, which a spanning tree does not see.
//!
//! The stops are hung on a tree in which no two are farther apart than in the level (Gromov's approximation). Where the
//! level is a tree, it is that one. Each of its edges cuts a branch from the rest. A route crosses the edge if it ends on
//! the other side, and twice more for each round trip: for each time that the order of the needs draws it away from the side
//! on which it ends. The bound is the least such sum over the needs that may come last.

use super::distances::{Distances, NEVER};
use super::needs::Needs;
use crate::grid::{MOST_STOPS, each, max, min, try_some, unrolled};

/// A trip over an edge is these words: its branch's first rank and its last, twice its length, the same again for an edge's
/// first trip or else 0, and four sets of latches. It is still to be made if a latch of one set is missing. The sets are for
/// one outside the branch and one inside who end outside, and then for the same who end inside.
const TRIP: usize = 12;
/// There are fewer than two edges for each stop, and this is room for two trips over each.
pub const WORDS_A_STOP: u64 = 4 * TRIP as u64;

pub struct Cuts<'b> {
    /// The stops of a branch have ranks that follow each other.
    ranks: [u8; MOST_STOPS],
    count: usize,
    /// By rank, the latches of each need that may come last, and the distance from it to a goal.
    lasts: [u64; MOST_STOPS],
    exits: [u32; MOST_STOPS],
    trips: &'b [u32],
}

impl<'b> Cuts<'b> {
    /// The distances must not be scaled. Trips for which `words` has no room are left out. `None` if the needs have no order,
    /// or if distances differ too much with the direction. Adds what it does to `work`.
    #[inline]
    pub const fn new(
        distances: &Distances<'_>,
        needs: &Needs,
        words: &'b mut [u32],
        work: &mut u64,
    ) -> Option<Self> {
        if before(needs, u64::MAX) == 0 {
            return None;
        }
        *work += (distances.width * distances.width) as u64;
        let tree = try_some!(Tree::new(distances));
        let len = tree.trips(distances, needs, words, work);
        let mut cuts = Self {
            ranks: tree.ranks,
            count: tree.count,
            lasts: [0; MOST_STOPS],
            exits: [0; MOST_STOPS],
            trips: words.split_at(len).0,
        };
        each!(for need in 0..needs.count {
            let stop = needs.stops[need] as usize;
            if needs.later[need] == 0 {
                cuts.lasts[tree.ranks[stop] as usize] = needs.latches[need];
                cuts.exits[tree.ranks[stop] as usize] =
                    distances.table[(stop + 1) * distances.width - 1];
            }
        });
        Some(cuts)
    }

    /// The least cost from a stop on, for one who lacks the latches `unset`, of which one at least is a need's.
    #[inline]
    pub const fn rest(&self, stop: usize, unset: u64, work: &mut u64) -> u64 {
        let rank = self.ranks[stop] as u32;
        let (low, high) = (unset as u32, (unset >> 32u32) as u32);
        // Twice the cost of ending outside every branch, and how that changes from each rank to the next.
        let mut total = 0;
        let mut changes = [0i64; MOST_STOPS];
        let mut trips = self.trips;
        *work += (trips.len() / TRIP + self.count) as u64 / 2;
        unrolled!(twice loop {
            let [first, last, edge, once, a, b, c, d, e, f, g, h, ref later @ ..] = *trips else { break };
            let mut outside = 0;
            let mut inside = 0;
            if first <= rank && rank <= last {
                outside = once as i64;
                if c & low | d & high != 0 {
                    outside += 2 * edge as i64;
                }
                if g & low | h & high != 0 {
                    inside = 2 * edge as i64;
                }
            } else {
                inside = once as i64;
                if a & low | b & high != 0 {
                    outside = 2 * edge as i64;
                }
                if e & low | f & high != 0 {
                    inside += 2 * edge as i64;
                }
            }
            total += outside;
            changes[first as usize] += inside - outside;
            changes[last as usize + 1] -= inside - outside;
            trips = later;
        });
        let mut least = u64::MAX;
        unrolled!(for last in 0..self.count {
            total += changes[last];
            if let 1.. = self.lasts[last] & unset {
                least = min!(least, total as u64 / 2 + self.exits[last] as u64);
            }
        });
        least
    }
}

/// The stops that the start reaches, as a tree with the start at its root.
struct Tree {
    ranks: [u8; MOST_STOPS],
    /// By rank, each stop and twice the depth at which it forks from the one before.
    stops: [u8; MOST_STOPS],
    forks: [u64; MOST_STOPS],
    count: usize,
}

impl Tree {
    /// The next rank goes to the stop that forks deepest from one that has a rank.
    #[inline]
    const fn new(distances: &Distances<'_>) -> Option<Self> {
        let (table, width) = (&*distances.table, distances.width);
        let mut tree = Self {
            ranks: [u8::MAX; MOST_STOPS],
            stops: [0; MOST_STOPS],
            forks: [0; MOST_STOPS],
            count: 0,
        };
        let mut forks = [0u64; MOST_STOPS];
        let mut next = Some(0);
        while let Some(last) = next {
            tree.ranks[last] = tree.count as u8;
            (tree.stops[tree.count], tree.forks[tree.count]) = (last as u8, forks[last]);
            tree.count += 1;
            next = None;
            unrolled!(for stop in 1..width - 1 {
                if tree.ranks[stop] == u8::MAX && table[stop] != NEVER {
                    let (there, back) = (table[last * width + stop], table[stop * width + last]);
                    let apart = min!(there, back) as u64;
                    let (one, other) = (table[last] as u64, table[stop] as u64);
                    if one > other + apart || other > one + apart {
                        return None;
                    }
                    forks[stop] = max!(forks[stop] + apart, one + other) - apart;
                    if !matches!(next, Some(best) if forks[best] >= forks[stop]) {
                        next = Some(stop);
                    }
                }
            });
        }
        Some(tree)
    }

    /// Writes the trips over every edge, and gives their words.
    const fn trips(
        &self,
        distances: &Distances<'_>,
        needs: &Needs,
        words: &mut [u32],
        work: &mut u64,
    ) -> usize {
        let mut len = 0;
        each!(for first in 0..self.count {
            // Twice the depth at which the stops from the first to the last part, and their needs.
            let mut parting = 2 * distances.table[self.stops[first] as usize] as u64;
            let mut inside = 0;
            let mut last = first;
            while last < self.count && parting > self.forks[first] {
                if let Some(need) = needs.at[self.stops[last] as usize] {
                    inside |= needs.latches[need as usize];
                }
                let next = self.forks[last + 1];
                let foot = max!(next, self.forks[first]);
                if parting > foot && parting - foot <= u32::MAX as u64 {
                    let head = [first as u32, last as u32, (parting - foot) as u32];
                    len += trips_over(head, inside, needs, words.split_at_mut(len).1, work);
                }
                parting = min!(parting, next);
                last += 1;
            }
        });
        len
    }
}

/// Writes the trips over one edge, whose branch has the needs `inside`, and gives their words.
const fn trips_over(
    [first, last, edge]: [u32; 3],
    inside: u64,
    needs: &Needs,
    words: &mut [u32],
    work: &mut u64,
) -> usize {
    let outside = needs.all & !inside;
    // The needs on each side that call for so many trips there from the other.
    let (mut within, mut without) = (inside, outside);
    let mut len = 0;
    while within | without != 0 && len + TRIP <= words.len() {
        let to_enter: u64 = before(needs, within) & outside;
        let to_leave: u64 = before(needs, without) & inside;
        let sets: [u64; 4] = [within, to_enter, to_leave, without];
        (words[len], words[len + 1], words[len + 2]) = (first, last, edge);
        words[len + 3] = if len == 0 { edge } else { 0 };
        unrolled!(for half in 0..8 {
            words[len + 4 + half] = (sets[half / 2] >> (half % 2 * 32)) as u32;
        });
        len += TRIP;
        within = before(needs, to_enter) & inside;
        without = before(needs, to_leave) & outside;
        *work += needs.count as u64 + 24;
    }
    len
}

/// The latches of the needs that come before one of these.
const fn before(needs: &Needs, latches: u64) -> u64 {
    let mut earlier = 0;
    unrolled!(for need in 0..needs.count {
        if let 1.. = needs.latches[need] & latches {
            earlier |= needs.earlier[need];
        }
    });
    earlier
}
