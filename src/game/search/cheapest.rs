//! The search where moves have costs: Dijkstra's.
//!
//! States are taken by cost, and then by their number of moves. So even a move that costs nothing leads to a later one.

use super::shared::{Edge, GameSearch, NO_EDGE, Price, Standing};
use super::table::{NONE, Probe, Stop, reserve};
use crate::game::rules::Game;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// The states to expand, each after its cost and its depth. A state whose price has fallen since is in it again.
type Prices = BinaryHeap<Reverse<(u32, u32, u32)>>;

impl<G: Game> GameSearch<'_, G> {
    pub fn cheapest_first(&mut self) -> Result<(), Stop> {
        let (unique, never_stuck): (bool, bool) = (self.rules.unique, self.rules.never_stuck);
        self.prices.push(Price::default());
        let mut waiting: Prices = Prices::from([Reverse((0, 0, 0))]);
        while let Some(Reverse((cost, depth, at))) = waiting.pop() {
            if (cost, depth) != self.rank(at) {
                continue;
            }
            let first: u32 = self.winners[0];
            if first != NONE && !never_stuck {
                let (least, fewest): (u32, u32) = self.rank(first);
                if cost > least || depth > fewest && !unique {
                    break;
                }
            }
            self.trying = if at == 0 { NO_EDGE } else { self.last_edge(at) };
            match self.standing(at) {
                Standing::Won if first == NONE => self.winners[0] = at,
                Standing::Won if cost > self.rank(first).0 => {}
                Standing::Won if self.is_nearer(at, first) => self.winners = [at, first],
                Standing::Won => self.winners[1] = at,
                Standing::Open if first == NONE || unique || never_stuck => {
                    self.set_jump(at);
                    for place in 0..G::MOVES.len() as u32 {
                        if let Some(next) = self.step((at, place)) {
                            self.relax((at, place), next, &mut waiting)?;
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes a move into the route to the state that it leads to, if that is better than the route so far.
    fn relax(&mut self, edge: Edge, next: G::State, waiting: &mut Prices) -> Result<(), Stop> {
        let (from, place): Edge = edge;
        let before: Price = self.prices[from as usize];
        let price: Price = Price {
            cost: before.cost.saturating_add(self.cost(edge)),
            depth: before.depth + 1,
            place,
            jump: 0,
        };
        let spot: Probe = self.table.find(&next);
        let mut to: u32 = spot.known;
        if to == NONE {
            to = self.table.len;
            reserve(&mut self.prices, 1)?;
            self.prices.push(price);
            self.table.add(spot, next, from)?;
        } else {
            let (known, rival): (Price, Edge) = (self.prices[to as usize], self.last_edge(to));
            // A move that changes nothing makes no second solution.
            if price.cost > known.cost || to == from {
                return Ok(());
            }
            let is_tied: bool = price.cost == known.cost;
            if is_tied
                && (price.depth > known.depth
                    || price.depth == known.depth && self.comes_first(rival, edge))
            {
                return self.set_rival(to, edge);
            }
            self.set_rival(to, if is_tied { rival } else { NO_EDGE })?;
            // Equal states may differ in what `Eq` leaves out, and the moves must lead to the one that is kept.
            self.table.states[to as usize] = next;
            self.table.links[to as usize] = from;
            self.prices[to as usize] = price;
            if is_tied && price.depth == known.depth {
                return Ok(());
            }
        }
        waiting.try_reserve(1).map_err(|_| Stop::NoMemory)?;
        waiting.push(Reverse((price.cost, price.depth, to)));
        Ok(())
    }

    fn rank(&self, at: u32) -> (u32, u32) {
        let Price { cost, depth, .. } = self.prices[at as usize];
        (cost, depth)
    }

    fn last_edge(&self, at: u32) -> Edge {
        (self.table.parent(at), self.prices[at as usize].place)
    }

    /// Whether the tie rule puts the route to one state before that to another.
    pub fn is_nearer(&self, at: u32, other: u32) -> bool {
        if self.prices.is_empty() {
            return at < other;
        }
        match self.rank(at).cmp(&self.rank(other)) {
            Ordering::Equal => self.comes_first(self.last_edge(at), self.last_edge(other)),
            order => order.is_lt(),
        }
    }

    /// Whether the moves that end with one edge come before as many that end with another, in dictionary order. It goes
    /// back to their common ancestor by jump pointers, whose lengths depend on the depth alone, in logarithmic time.
    fn comes_first(&self, mut edge: Edge, mut other: Edge) -> bool {
        while edge.0 != other.0 {
            let jump = |(from, _): Edge| self.prices[from as usize].jump;
            let jumps: (u32, u32) = (jump(edge), jump(other));
            if jumps.0 == jumps.1 {
                (edge, other) = (self.last_edge(edge.0), self.last_edge(other.0));
            } else {
                (edge.0, other.0) = jumps;
            }
        }
        edge.1 < other.1
    }

    /// A state jumps to its parent or, where the two jumps from there are equally long, over both of them.
    fn set_jump(&mut self, at: u32) {
        let from: u32 = self.table.parent(at);
        let parent: Price = self.prices[from as usize];
        let near: Price = self.prices[parent.jump as usize];
        let far: Price = self.prices[near.jump as usize];
        let are_equal: bool = parent.depth - near.depth == near.depth - far.depth;
        self.prices[at as usize].jump = if are_equal { near.jump } else { from };
    }
}
