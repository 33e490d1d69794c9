//! The search for the shortest solution. It goes breadth-first for as long as every move costs 1.

use super::shared::{Search, Standing, standing};
use super::table::{ENDS_PLAY, NONE, Spot, Stop};
use crate::game::rules::Game;
use crate::grid::spec::Rules;
use std::ops::Range;

impl<G: Game> Search<'_, G> {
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
        let Rules {
            unique,
            never_stuck,
            ..
        } = self.rules;
        let (game, moves, count): (&G, &[G::Move], usize) = (self.game, G::MOVES, G::MOVES.len());
        match self.standing(0) {
            Standing::Open => {}
            Standing::Won => (self.winners[0], self.table.links[0]) = (0, ENDS_PLAY),
            Standing::Lost => self.table.links[0] = ENDS_PLAY,
        }
        // The states from `deeper` on are one move deeper than `from`.
        let (mut from, mut deeper): (u32, u32) = (0, 1);
        let mut is_past_winner: bool = false;
        while from < self.table.len {
            if from == deeper {
                deeper = self.table.len;
                is_past_winner = self.winners[0] != NONE;
                if is_past_winner && !never_stuck {
                    return Ok(!self.has_free_move(from..deeper));
                }
            }
            let mut place: usize = if self.table.links[from as usize] & ENDS_PLAY == 0 {
                0
            } else {
                count
            };
            while place < count {
                self.trying = (from, place as u32);
                let (state, action): (&G::State, G::Move) =
                    (&self.table.states[from as usize], moves[place]);
                place += 1;
                let Some(next) = game.step(state, action) else {
                    continue;
                };
                if game.cost(state, action) != 1 {
                    return Ok(false);
                }
                let spot: Spot = self.table.find(&next);
                if spot.known != NONE {
                    if unique && spot.known >= deeper {
                        self.set_rival(spot.known, self.trying)?;
                    }
                    continue;
                }
                let at: u32 = self.table.len;
                match standing(game, &next) {
                    Standing::Open => self.table.add(spot, next, from)?,
                    Standing::Lost => self.table.add(spot, next, from | ENDS_PLAY)?,
                    Standing::Won => {
                        self.table.add(spot, next, from | ENDS_PLAY)?;
                        match self.winners {
                            [NONE, _] => self.winners[0] = at,
                            [_, NONE] if !is_past_winner => self.winners[1] = at,
                            _ => {}
                        }
                        if !unique && !never_stuck {
                            return Ok(!self.has_free_move(from..deeper));
                        }
                    }
                }
            }
            from += 1;
        }
        Ok(true)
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
