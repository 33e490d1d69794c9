//! The search for the shortest solution. It goes breadth-first for as long as every move costs 1.

use super::shared::{Edge, GameSearch, NO_EDGE, Standing, standing};
use super::table::{ENDS_PLAY, NONE, Probe, Stop, hash};
use crate::game::rules::Game;
use crate::grid::each;
use std::ops::Range;

/// The states that are looked up together, at least.
const BATCH: usize = 32;

/// The results of some moves. A `Vec` would cost a call for each, where nothing is optimised.
struct Batch<State> {
    states: Box<[Option<State>]>,
    hashes: Box<[u64]>,
    edges: Box<[Edge]>,
    len: usize,
}

impl<G: Game> GameSearch<'_, G> {
    /// Finds the winners, and meets as many states as the rules need.
    ///
    /// Nothing tells whether a game has a `cost` of its own. So it begins anew, by costs, at a move that does not cost 1.
    pub fn shortest(&mut self, start: G::State) -> Result<(), Stop> {
        self.begin(start.clone())?;
        if self.breadth_first()? {
            return Ok(());
        }
        *self = Self::new(self.game, self.rules, self.table.most);
        self.begin(start)?;
        self.cheapest_first()
    }

    /// Gives whether the answer holds, which it does not if moves have costs.
    fn breadth_first(&mut self) -> Result<bool, Stop> {
        let (unique, never_stuck): (bool, bool) = (self.rules.unique, self.rules.never_stuck);
        match self.standing(0) {
            Standing::Open => {}
            Standing::Won => (self.winners[0], self.table.links[0]) = (0, ENDS_PLAY),
            Standing::Lost => self.table.links[0] = ENDS_PLAY,
        }
        let most: usize = BATCH + G::MOVES.len();
        let mut batch: Batch<G::State> = Batch {
            states: vec![None; most].into(),
            hashes: vec![0; most].into(),
            edges: vec![NO_EDGE; most].into(),
            len: 0,
        };
        // The states of the present depth that are still to be expanded. Those after them are one move deeper.
        let mut layer: Range<u32> = 0..1;
        let mut is_past_winner: bool = false;
        while !layer.is_empty() {
            if !self.expand(&mut layer, &mut batch) {
                return Ok(false);
            }
            self.table.prefetch(&batch.hashes[..batch.len]);
            let mut at: usize = 0;
            while at < batch.len {
                let (hash, next): (u64, &mut Option<G::State>) =
                    (batch.hashes[at], &mut batch.states[at]);
                self.trying = batch.edges[at];
                at += 1;
                let Some(state) = next else { continue };
                let spot: Probe = self.table.find_hashed(state, hash);
                if spot.known != NONE {
                    *next = None;
                    if unique && spot.known >= layer.end {
                        self.set_rival(spot.known, self.trying)?;
                    }
                } else if let Some(state) = next.take()
                    && self.add(spot, state)?
                {
                    match self.winners {
                        [NONE, _] => self.winners[0] = self.table.len - 1,
                        [_, NONE] if !is_past_winner => self.winners[1] = self.table.len - 1,
                        _ => {}
                    }
                    if !unique && !never_stuck {
                        return Ok(!self.has_free_move(layer));
                    }
                }
            }
            if layer.is_empty() {
                layer.end = self.table.len;
                is_past_winner = self.winners[0] != NONE;
                if is_past_winner && !never_stuck {
                    return Ok(!self.has_free_move(layer));
                }
            }
        }
        Ok(true)
    }

    /// Takes states off the layer, and fills the batch with what their moves lead to. Gives whether those all cost 1.
    fn expand(&mut self, layer: &mut Range<u32>, batch: &mut Batch<G::State>) -> bool {
        let (states, links): (&[G::State], &[u32]) = (&self.table.states, &self.table.links);
        let (game, moves): (&G, &[G::Move]) = (self.game, G::MOVES);
        let mut len: usize = 0;
        while len < BATCH && layer.start < layer.end {
            let from: u32 = layer.start;
            layer.start += 1;
            if links[from as usize] & ENDS_PLAY != 0 {
                continue;
            }
            let state: &G::State = &states[from as usize];
            each!(for place in 0..moves.len() {
                let action: G::Move = moves[place];
                self.trying = (from, place as u32);
                if let Some(next) = game.step(state, action) {
                    if game.cost(state, action) != 1 {
                        return false;
                    }
                    (batch.hashes[len], batch.edges[len]) = (hash(&next), self.trying);
                    batch.states[len] = Some(next);
                    len += 1;
                }
            });
        }
        batch.len = len;
        true
    }

    /// Adds the state that the move in `trying` leads to, and gives whether it is won.
    fn add(&mut self, spot: Probe, state: G::State) -> Result<bool, Stop> {
        let (link, is_won): (u32, bool) = match standing(self.game, &state) {
            Standing::Open => (self.trying.0, false),
            Standing::Lost => (self.trying.0 | ENDS_PLAY, false),
            Standing::Won => (self.trying.0 | ENDS_PLAY, true),
        };
        self.table.add(spot, state, link)?;
        Ok(is_won)
    }

    /// Whether a move from one of these states costs nothing. The search has not made their moves, yet a free one could lead
    /// to a win that is cheaper than the one found or, for `unique`, as cheap.
    fn has_free_move(&mut self, states: Range<u32>) -> bool {
        for from in states {
            if self.table.links[from as usize] & ENDS_PLAY != 0 {
                continue;
            }
            for place in 0..G::MOVES.len() as u32 {
                if self.step((from, place)).is_some() && self.cost((from, place)) == 0 {
                    return true;
                }
            }
        }
        false
    }
}
