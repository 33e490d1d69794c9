//! A lower bound on the cost of finishing, which lets the search leave most states unmet.
//!
//! What is left of a route joins the needs that are left. So it costs no less than their least spanning tree, with a leg
//! into that tree and a leg from it to a goal.
//!
//! A route has two legs at each need, where a tree may have any number. A toll on each leg at a need therefore adds the
//! same to every route, and changes which tree is least. Tolls that make the tree nearly a route make the bound nearly
//! exact (Held and Karp, 1970). They are found once, at the start.

use super::cuts::{Cuts, WORDS_A_STOP};
use super::distances::{Distances, LONGEST, NEVER};
use super::needs::{MOST_NEEDS, Needs};
use crate::grid::{each, min, unrolled};

/// Tolls begin here, and stay between 0 and twice this.
const MIDDLE_TOLL: i64 = 2 * LONGEST as i64;
/// The distance between two needs that are never visited one after the other. No minimum spanning tree uses it.
const NEVER_NEXT: u32 = 16 * LONGEST as u32;
/// The tolls are adjusted so many times for each need.
const ROUNDS: usize = 6;

pub struct Bound<'b> {
    distances: Distances<'b>,
    needs: Needs,
    cuts: Option<Cuts<'b>>,
    tolls: [u32; MOST_NEEDS],
    /// Between two needs, the shorter way and both tolls.
    sides: &'b mut [u32],
    /// The latches that `select` was last given, inverted, and the needs that they leave.
    unset: u64,
    left: [u8; MOST_NEEDS],
    count: usize,
    /// What `span` gives for those.
    pub tree: i32,
}

impl<'b> Bound<'b> {
    pub const fn words(stops: usize) -> u64 {
        (stops as u64 + 1) * (2 * (stops as u64 + 1) + WORDS_A_STOP)
    }

    /// `words` are those that the distances have left. Adds what it does to `work`.
    #[inline]
    pub const fn new(
        mut distances: Distances<'b>,
        needs: Needs,
        held: u64,
        words: &'b mut [u32],
        work: &mut u64,
    ) -> Self {
        let (sides, trips) = words.split_at_mut(distances.table.len());
        let cuts = Cuts::new(&distances, &needs, trips, work);
        distances.scale();
        let mut bound = Self {
            cuts,
            distances,
            needs,
            tolls: [MIDDLE_TOLL as u32; MOST_NEEDS],
            sides,
            unset: 0,
            left: [0; MOST_NEEDS],
            count: 0,
            tree: 0,
        };
        *work += bound.find_tolls(held);
        bound
    }

    #[inline]
    const fn fill_sides(&mut self) {
        let (needs, width) = (self.needs.count, self.distances.width);
        let distances = &*self.distances.table;
        let sides = &mut *self.sides;
        each!(for one in 0..needs {
            let from = self.needs.stops[one] as usize;
            let toll = self.tolls[one];
            unrolled!(for other in 0..one {
                let to = self.needs.stops[other] as usize;
                let there = distances[from * width + to];
                let back = distances[to * width + from];
                let between = self.needs.later[one] & self.needs.earlier[other]
                    | self.needs.later[other] & self.needs.earlier[one];
                let shorter: u32 = match between {
                    0 => min!(there, back),
                    _ => NEVER_NEXT,
                };
                let side: u32 = shorter + toll + self.tolls[other];
                sides[one * needs + other] = side;
                sides[other * needs + one] = side;
            });
        });
    }

    /// Raises the toll of each need with more than two legs and lowers that of each with one, by ever smaller amounts.
    /// Gives its work.
    #[inline]
    const fn find_tolls(&mut self, held: u64) -> u64 {
        let needs = self.needs.count;
        let mut best = (i64::MIN, self.tolls);
        let mut change = LONGEST as i64 / 8;
        let mut before = [0i8; MOST_NEEDS];
        let mut round = 0;
        self.select(held, Some(0));
        while round < ROUNDS * needs {
            self.fill_sides();
            let mut legs = [0i8; MOST_NEEDS];
            let tree = self.span(&mut legs);
            let Some((entry, need)) = self.entry(0) else {
                break;
            };
            legs[need] += 1;
            if tree + entry > best.0 {
                best = (tree + entry, self.tolls);
            }
            let mut is_a_route = true;
            unrolled!(for need in 0..needs {
                let excess = legs[need] - 2;
                // Momentum from the last round stops the tolls from oscillating.
                let push = 7 * excess as i64 + 3 * before[need] as i64;
                self.tolls[need] = match self.tolls[need] as i64 + change * push / 10 {
                    ..0 => 0,
                    toll if toll > 2 * MIDDLE_TOLL => 2 * MIDDLE_TOLL as u32,
                    toll => toll as u32,
                };
                before[need] = excess;
                is_a_route &= excess == 0;
            });
            round += 1;
            if is_a_route {
                break;
            }
            change -= change / (needs as i64 + 2);
        }
        self.tolls = best.1;
        self.fill_sides();
        round as u64 * (self.span_work() + (needs * needs / 8 + 2 * needs) as u64)
    }

    /// Selects the needs that these latches leave, whose spanning tree may be cached. Gives its work.
    #[inline]
    pub const fn select(&mut self, held: u64, tree: Option<i32>) -> u64 {
        let unset = !held;
        let mut count = 0;
        unrolled!(for need in 0..self.needs.count {
            if let 1.. = self.needs.latches[need] & unset {
                self.left[count] = need as u8;
                count += 1;
            }
        });
        (self.count, self.unset) = (count, unset);
        let work = self.needs.count as u64 / 4 + 2;
        if let Some(tree) = tree {
            self.tree = tree;
            return work;
        }
        self.tree = self.span(&mut [0; MOST_NEEDS]) as i32;
        work + self.span_work()
    }

    const fn span_work(&self) -> u64 {
        (self.count * self.count / 8 + 2 * self.count + 1) as u64
    }

    /// The least spanning tree of the needs that are left, by Prim's method, with the leg to a goal and less the tolls
    /// of a route. Counts each need's legs.
    #[inline]
    const fn span(&self, legs: &mut [i8; MOST_NEEDS]) -> i64 {
        let Some(mut outside) = self.count.checked_sub(1) else {
            return 0;
        };
        let sides = &*self.sides;
        let mut left = self.left;
        // For each need outside the tree, its shortest side into the tree, and the need at that side's end.
        let mut nearest = [u32::MAX; MOST_NEEDS];
        let mut ends = [0u8; MOST_NEEDS];
        let mut joined = left[outside];
        let mut total = 0;
        let mut exit = (u32::MAX, 0);
        loop {
            let need = joined as usize;
            let toll = self.tolls[need];
            let out = self.distances.table
                [(self.needs.stops[need] as usize + 1) * self.distances.width - 1]
                + toll;
            if out < exit.0 && self.needs.later[need] == 0 {
                exit = (out, need);
            }
            total -= 2 * toll as i64;
            if let 0 = outside {
                legs[exit.1] += 1;
                return total + exit.0 as i64;
            }
            let row = need * self.needs.count;
            let mut least = u32::MAX;
            let mut chosen = 0;
            unrolled!(for index in 0..outside {
                let mut side = sides[row + left[index] as usize];
                let known = nearest[index];
                if side < known {
                    nearest[index] = side;
                    ends[index] = joined;
                } else {
                    side = known;
                }
                if side < least {
                    least = side;
                    chosen = index;
                }
            });
            total += least as i64;
            joined = left[chosen];
            legs[joined as usize] += 1;
            legs[ends[chosen] as usize] += 1;
            outside -= 1;
            left[chosen] = left[outside];
            nearest[chosen] = nearest[outside];
            ends[chosen] = ends[outside];
        }
    }

    /// The least leg from a stop into the tree, and the need at its end. `None` if something is out of reach.
    #[inline]
    const fn entry(&self, stop: usize) -> Option<(i64, usize)> {
        let distances = &*self.distances.table;
        let row = stop * self.distances.width;
        let count = self.count;
        let mut least = distances[row + self.distances.width - 1];
        if let NEVER = least {
            return None;
        }
        let mut chosen = 0;
        least = if let 0 = count { least } else { NEVER };
        unrolled!(for index in 0..count {
            let need = self.left[index] as usize;
            let distance = distances[row + self.needs.stops[need] as usize];
            if let NEVER = distance {
                return None;
            }
            let leg = distance + self.tolls[need];
            if leg < least && self.needs.earlier[need] & self.unset == 0 {
                least = leg;
                chosen = need;
            }
        });
        Some((least as i64, chosen))
    }

    /// The least cost from a stop on by the cuts, for one who has the selected latches. It takes longer than `rest`.
    #[inline]
    pub const fn rest_by_cuts(&self, stop: usize, work: &mut u64) -> u64 {
        match &self.cuts {
            Some(cuts) if self.count > 0 => cuts.rest(stop, self.unset, work),
            _ => 0,
        }
    }

    /// The least cost from a stop on, for one who had the selected latches before entering it. `None` if something is out
    /// of reach. Adds what it does to `work`.
    #[inline]
    pub const fn rest(&self, stop: usize, takes_latch: bool, work: &mut u64) -> Option<u64> {
        let entry = if takes_latch && let Some(need) = self.needs.at[stop] {
            self.tolls[need as usize] as i64
        } else if let Some((entry, _)) = self.entry(stop) {
            *work += self.count as u64 / 4 + 2;
            entry
        } else {
            return None;
        };
        Some(match self.tree as i64 + entry {
            ..=0 => 0,
            scaled => (scaled as u64 * self.distances.longest - 1) / LONGEST + 1,
        })
    }
}
