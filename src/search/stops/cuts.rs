//! A second lower bound, for doors that send a route to and fro, which a spanning tree does not see.
//!
//! The stops are hung on a tree in which no two are farther apart than in the level (Gromov's approximation). Where the
//! level is a tree, it is that one. Each of its edges cuts off a branch. A route must enter the branch anew whenever a need
//! inside it comes after one outside it, which in turn comes after one inside, and pays for the edge twice each time.

use super::distances::{Distances, NEVER};
use super::needs::Needs;
use crate::grid::inline::unrolled;
use crate::grid::limits::MOST_STOPS;

/// A visit to a branch is these words: its first rank and its last, twice its edge, and two sets of latches. It is still to
/// be paid if one of the first set is missing or, for one who is in the branch, one of the second.
const VISIT: usize = 7;

pub(super) struct Cuts<'b> {
    /// Each stop's distance from the root, and its rank. The stops of a branch have ranks that follow each other.
    depths: [u32; MOST_STOPS],
    ranks: [u8; MOST_STOPS],
    visits: &'b [u32],
    /// The most that a route saves by ending at a goal and not at the root.
    saving: u64,
}

impl<'b> Cuts<'b> {
    /// The distances must not be scaled. Visits for which `words` has no room are left out. `None` if no route need leave a
    /// branch and come back, or if distances differ with the direction. Adds what it does to `work`.
    pub(super) const fn new(
        distances: &Distances<'_>,
        needs: &Needs,
        words: &'b mut [u32],
        work: &mut u64,
    ) -> Option<Self> {
        let (table, width) = (&*distances.table, distances.width);
        let mut cuts = Self {
            depths: [0; MOST_STOPS],
            ranks: [u8::MAX; MOST_STOPS],
            visits: &[],
            saving: 0,
        };
        // The root is the goals, or the start if a route may end there.
        let mut stop = 0;
        while stop < width - 1 {
            cuts.depths[stop] = table[if table[width - 1] == 0 {
                stop
            } else {
                (stop + 1) * width - 1
            }];
            stop += 1;
        }
        let mut are_ordered = false;
        let mut need = 0;
        while need < needs.count {
            let stop = needs.stops[need] as usize;
            let saving = cuts.depths[stop].saturating_sub(table[(stop + 1) * width - 1]) as u64;
            if needs.later[need] == 0 && saving > cuts.saving {
                cuts.saving = saving;
            }
            are_ordered |= needs.later[need] != 0;
            need += 1;
        }
        if !are_ordered {
            return None;
        }
        *work += (width * width) as u64;
        let Some(branches) = cuts.rank(distances) else {
            return None;
        };
        let Some(len) = branches.visits(&cuts.depths, needs, words, work) else {
            return None;
        };
        cuts.visits = words.split_at(len).0;
        Some(cuts)
    }

    /// Ranks the stops that are joined to the root: next is the one that forks deepest from one that has its rank.
    const fn rank(&mut self, distances: &Distances<'_>) -> Option<Branches> {
        let (table, width) = (&*distances.table, distances.width);
        let mut branches = Branches {
            stops: [0; MOST_STOPS],
            forks: [0; MOST_STOPS],
            count: 0,
        };
        let mut forks = [0u64; MOST_STOPS];
        let mut next = Some(0);
        while let Some(last) = next {
            self.ranks[last] = branches.count as u8;
            (
                branches.stops[branches.count],
                branches.forks[branches.count],
            ) = (last as u8, forks[last]);
            branches.count += 1;
            next = None;
            let mut stop = 1;
            unrolled!(while (stop < width - 1) {
                if self.ranks[stop] == u8::MAX && self.depths[stop] != NEVER {
                    let (there, back) = (table[last * width + stop], table[stop * width + last]);
                    let apart = if there < back { there } else { back } as u64;
                    let (one, other) = (self.depths[last] as u64, self.depths[stop] as u64);
                    if one > other + apart || other > one + apart {
                        return None;
                    }
                    if one + other > apart + forks[stop] {
                        forks[stop] = one + other - apart;
                    }
                    if !matches!(next, Some(best) if forks[best] >= forks[stop]) {
                        next = Some(stop);
                    }
                }
                stop += 1;
            });
        }
        Some(branches)
    }

    /// The least cost from a stop on, for one who lacks the latches `unset`, of which one at least is a need's.
    pub(super) const fn rest(&self, stop: usize, unset: u64, work: &mut u64) -> u64 {
        let rank = self.ranks[stop] as u32;
        let (low, high) = (unset as u32, (unset >> 32u32) as u32);
        let mut total = self.depths[stop] as u64;
        let mut visits = self.visits;
        *work += (visits.len() / VISIT / 4 + 2) as u64;
        unrolled!(loop {
            let [
                first,
                last,
                edge,
                out_low,
                out_high,
                in_low,
                in_high,
                ref later @ ..,
            ] = *visits
            else {
                break;
            };
            let missing = if first <= rank && rank <= last {
                in_low & low | in_high & high
            } else {
                out_low & low | out_high & high
            };
            if let 1.. = missing {
                total += edge as u64;
            }
            visits = later;
        });
        total.saturating_sub(self.saving)
    }
}

/// The stops by rank, each with twice the depth at which it forks from the one before.
struct Branches {
    stops: [u8; MOST_STOPS],
    forks: [u64; MOST_STOPS],
    count: usize,
}

impl Branches {
    /// Writes the visits to every branch, and gives their words. `None` if no branch must be left and entered again.
    const fn visits(
        &self,
        depths: &[u32; MOST_STOPS],
        needs: &Needs,
        words: &mut [u32],
        work: &mut u64,
    ) -> Option<usize> {
        let mut len = 0;
        let mut goes_back = false;
        let mut first = 0;
        while first < self.count {
            // Twice the depth at which the stops from the first to the last part, and their needs.
            let mut parting = 2 * depths[self.stops[first] as usize] as u64;
            let mut inside = 0;
            let mut last = first;
            while last < self.count && parting > self.forks[first] {
                if let Some(need) = needs.at[self.stops[last] as usize] {
                    inside |= needs.latches[need as usize];
                }
                let next = self.forks[last + 1];
                let foot = if next > self.forks[first] {
                    next
                } else {
                    self.forks[first]
                };
                // The needs inside that call for so many visits.
                let mut due = if parting > foot { inside } else { 0 };
                while due != 0 && len + VISIT <= words.len() && parting - foot <= u32::MAX as u64 {
                    let outside = before(needs, due) & !inside;
                    let visit = [
                        first as u32,
                        last as u32,
                        (parting - foot) as u32,
                        due as u32,
                        (due >> 32) as u32,
                        outside as u32,
                        (outside >> 32) as u32,
                    ];
                    let mut word = 0;
                    unrolled!(while (word < VISIT) {
                        words[len + word] = visit[word];
                        word += 1;
                    });
                    len += VISIT;
                    due = before(needs, outside) & inside;
                    goes_back |= due != 0;
                    *work += needs.count as u64 / 2 + 8;
                }
                if next < parting {
                    parting = next;
                }
                last += 1;
            }
            first += 1;
        }
        if goes_back { Some(len) } else { None }
    }
}

/// The latches of the needs that come before one of these.
const fn before(needs: &Needs, latches: u64) -> u64 {
    let mut earlier = 0;
    let mut need = 0;
    unrolled!(while (need < needs.count) {
        if let 1.. = needs.latches[need] & latches {
            earlier |= needs.earlier[need];
        }
        need += 1;
    });
    earlier
}
