//! The search over stops and latches: A* for a route, and Dijkstra's over every state for getting stuck.
//!
//! Each then goes back along its links, and gives the states of all the cheapest routes their steps to go.

use super::bound::Bound;
use super::budget::Budget;
use super::graph::{DETOUR, Graph};
use super::locks::Locks;
use super::states::{COST, ESTIMATE, LINKS, NONE, States, TO_GO, VERTEX, held};
use super::waiting::Waiting;
use crate::grid::{max, try_ok, try_some};
use crate::space::{OVERFLOW, unlocks};

// The calls and loop turns that rustc counts, at most and apart from the bound's: to take a state from the heap, to meet
// one, and to put one on the heap and go back through it later.
const POP_WORK: u64 = 16;
const MEET_WORK: u64 = 5;
const PUSH_WORK: u64 = 8;
/// More for each state where all are gone back through.
const STUCK_WORK: u64 = 16;

/// The search has run out of memory or of its work budget.
pub struct Exhausted;

pub struct BestFirst<'a, 'b> {
    pub graph: &'a Graph<'b>,
    pub locks: &'a Locks<'b>,
    /// With a bound it meets the states that may lie on a cheapest route, and links each to those before it on its own
    /// cheapest ways. Without one it meets every state, and keeps every link.
    pub bound: Option<Bound<'b>>,
    pub states: States<'b>,
    pub heap: Waiting<'b>,
    /// The calls and loop turns so far.
    pub work: u64,
    pub budget: Budget,
    /// How many sets of latches it has expanded.
    pub sets: usize,
    pub overflowed: bool,
}

/// Which links the backward pass follows.
#[derive(Clone, Copy)]
enum BackLinks {
    All,
    /// All, and as if they had no steps: only whether a state is reached matters.
    Unmeasured,
    /// Those on the shortest ways from the start.
    Shortest,
}

impl BestFirst<'_, '_> {
    /// The cost of the cheapest route, if there is one.
    #[inline]
    pub const fn route(&mut self, start: u64) -> Result<Option<u32>, Exhausted> {
        let cheapest = match self.explore(start) {
            Ok(Some(cost)) => cost,
            other => return other,
        };
        self.heap.clear();
        let mut state = 0;
        while self.states.advance(&mut state) {
            if self.states.words[state + COST] == cheapest && self.wins(state) {
                self.end_at(state);
            }
        }
        self.go_back(BackLinks::All, cheapest)
    }

    /// The fewest steps to a state from which no goal is reached, if there is one.
    #[inline]
    pub const fn stuck(&mut self, start: u64) -> Result<Option<u32>, Exhausted> {
        try_ok!(self.explore(start));
        let mut state = 0;
        while self.states.advance(&mut state) {
            if self.states.words[state + COST] != NONE && self.wins(state) {
                self.end_at(state);
            }
        }
        try_ok!(self.go_back(BackLinks::Unmeasured, 0));
        let mut fewest = NONE;
        while self.states.advance(&mut state) {
            let words = &*self.states.words;
            if words[state + TO_GO] == NONE && words[state + COST] < fewest {
                fewest = words[state + COST];
            }
        }
        if fewest == NONE {
            return Ok(None);
        }
        while self.states.advance(&mut state) {
            let words = &mut *self.states.words;
            if words[state + TO_GO] == NONE && words[state + COST] == fewest {
                self.end_at(state);
            } else {
                words[state + TO_GO] = NONE;
            }
        }
        self.go_back(BackLinks::Shortest, fewest)
    }

    const fn wins(&self, state: usize) -> bool {
        let words = &*self.states.words;
        let stop = words[state + VERTEX] as usize / self.graph.headings;
        self.locks.ends >> stop & 1 != 0 && self.locks.coins & !held!(words, state) == 0
    }

    /// Makes a state a source of the backward pass. The heap has room for every state once.
    const fn end_at(&mut self, state: usize) {
        self.states.words[state + TO_GO] = 0;
        self.heap.push(0, state);
    }

    /// Expands the states, best first: A* with a bound, and Dijkstra without. With a bound it gives the cheapest
    /// route's cost.
    #[inline]
    const fn explore(&mut self, start: u64) -> Result<Option<u32>, Exhausted> {
        let locks = self.locks;
        let vertices = self.graph.vertices;
        let first = self.states.meet(0, start);
        self.states.words[first + COST] = 0;
        self.wait(first, 0, 0);
        let mut cheapest = NONE;
        while let Some((estimate, state)) = self.heap.pop()
            && estimate <= cheapest
        {
            self.work += POP_WORK;
            let words = &mut *self.states.words;
            if words[state + ESTIMATE] != estimate {
                continue;
            }
            words[state + ESTIMATE] = NONE;
            let cost = words[state + COST] as u64;
            let held = held!(words, state);
            let stop = words[state + VERTEX] as usize / self.graph.headings;
            if let 0 = locks.coins & !held {
                if locks.ends >> stop & 1 != 0 && self.bound.is_some() {
                    cheapest = estimate;
                    continue;
                }
                if locks.last >> stop & 1 != 0 {
                    continue;
                }
            }
            if self.budget.is_spent(self.work, self.sets as u64)
                || !self.states.reserve(vertices + 1)
                || !self.heap.can_hold(vertices)
            {
                return Err(Exhausted);
            }
            self.take_set(held);
            // It was queued with its parent's spanning tree, which gives a weaker bound than its own.
            let Some(mut least) = self.least(cost, stop, false) else {
                continue;
            };
            if least <= estimate as u64
                && let Some(bound) = &self.bound
            {
                least = cost + bound.rest_by_cuts(stop, &mut self.work);
            }
            if least > estimate as u64 {
                self.wait(state, least, estimate);
            } else {
                self.go_on(state, estimate);
            }
        }
        match cheapest {
            NONE => Ok(None),
            cost => Ok(Some(cost)),
        }
    }

    /// Points the bound at a set of latches. A record without a vertex stands for the set, and caches its spanning
    /// tree.
    #[inline]
    const fn take_set(&mut self, held: u64) {
        let set = self.states.meet(self.graph.vertices as u32, held);
        let words = &mut *self.states.words;
        let is_new = words[set + LINKS] == 0;
        words[set + LINKS] = 1;
        self.sets += is_new as usize;
        if let Some(bound) = &mut self.bound {
            let cached: i32 = words[set + ESTIMATE] as i32;
            self.work += bound.select(held, if is_new { None } else { Some(cached) });
            words[set + ESTIMATE] = bound.tree as u32;
        }
    }

    /// A lower bound on a whole route that reaches this stop at this cost, perhaps for its latch. `None` if it cannot
    /// finish.
    #[inline]
    const fn least(&mut self, cost: u64, stop: usize, takes_latch: bool) -> Option<u64> {
        let Some(bound) = &self.bound else {
            return Some(cost);
        };
        Some(cost + try_some!(bound.rest(stop, takes_latch, &mut self.work)))
    }

    /// Puts a state on the heap, with an estimate no less than `floor`.
    const fn wait(&mut self, state: usize, least: u64, floor: u32) {
        if least >= OVERFLOW as u64 {
            self.overflowed = true;
            self.states.words[state + ESTIMATE] = NONE;
            return;
        }
        let estimate: u32 = max!(least as u32, floor);
        self.states.words[state + ESTIMATE] = estimate;
        self.heap.push(estimate, state);
        self.work += match self.bound {
            Some(_) => PUSH_WORK,
            None => PUSH_WORK + STUCK_WORK,
        };
    }

    /// Expands a state that has this estimate, along each of its legs.
    #[inline]
    const fn go_on(&mut self, state: usize, estimate: u32) {
        let locks = self.locks;
        let headings = self.graph.headings;
        let rows = &*self.graph.rows;
        let words = &*self.states.words;
        let held = held!(words, state);
        let cost = words[state + COST] as u64;
        let keeps_all = self.bound.is_none();
        let row = words[state + VERTEX] as usize * self.graph.width;
        let mut leg = row + 1 + 3 * rows[row] as usize;
        self.work += rows[row] as u64;
        while leg > row + 1 {
            leg -= 3;
            let end = rows[leg] & !DETOUR;
            let stop = end as usize / headings;
            let now = held | locks.latches[stop];
            if now == held && rows[leg] != end {
                continue;
            }
            if let Some(door) = locks.doors[stop] {
                self.work += if let 0 = door.spenders { 0 } else { 4 };
                if !unlocks!(door, held) {
                    continue;
                }
            }
            if locks.last >> stop & 1 != 0 && locks.coins & !now != 0 {
                continue;
            }
            let total = cost + rows[leg + 1] as u64;
            if total >= OVERFLOW as u64 {
                self.overflowed = true;
                continue;
            }
            let next = self.states.meet(end, now);
            let known = self.states.words[next + COST] as u64;
            self.work += MEET_WORK;
            if total < known {
                let Some(least) = self.least(total, stop, now != held) else {
                    continue;
                };
                self.states.words[next + COST] = total as u32;
                if !keeps_all {
                    self.states.words[next + LINKS] = 0;
                }
                self.wait(next, least, estimate);
            }
            if total <= known || keeps_all {
                self.states.link(next, state, rows[leg + 2]);
            }
        }
    }

    /// The backward pass: from the states in the heap, it follows the links and records each state's steps to go. Gives
    /// `cost`.
    const fn go_back(&mut self, links: BackLinks, cost: u32) -> Result<Option<u32>, Exhausted> {
        while let Some((to_go, state)) = self.heap.pop() {
            let words = &mut *self.states.words;
            if words[state + TO_GO] != to_go {
                continue;
            }
            let mut link: usize = words[state + LINKS] as usize;
            while link != 0 {
                let before = words[link] as usize;
                let steps: u32 = match links {
                    BackLinks::Unmeasured => 0,
                    _ => words[link + 1],
                };
                let counts = !matches!(links, BackLinks::Shortest)
                    || words[before + COST] + steps == words[state + COST];
                if counts && to_go + steps < words[before + TO_GO] {
                    if !self.heap.can_hold(1) {
                        return Err(Exhausted);
                    }
                    words[before + TO_GO] = to_go + steps;
                    self.heap.push(to_go + steps, before);
                }
                link = words[link + 2] as usize;
            }
        }
        Ok(Some(cost))
    }
}
