//! The search for any win, which plays on from the state with the least `estimate`.

use super::shared::{GameSearch, Standing};
use super::table::{NONE, Probe, Stop, reserve};
use crate::game::rules::Game;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The states to expand. Each is an estimate in the high half, and a state's number in the low half.
type Estimates = BinaryHeap<Reverse<u64>>;

impl<G: Game> GameSearch<'_, G> {
    /// Among states of one estimate it takes the one that it met first, so without `estimate` it goes breadth-first.
    pub fn guided(&mut self, start: G::State) -> Result<(), Stop> {
        let is_bounded: bool = self.rules.max_steps != u32::MAX;

        let mut waiting: Estimates = Estimates::new();
        let mut depths: Vec<u32> = vec![0];
        self.begin(start)?;
        if self.wins_or_waits(0, &mut waiting)? {
            return Ok(());
        }
        while let Some(Reverse(entry)) = waiting.pop() {
            let from: u32 = entry as u32;
            let depth: u32 = depths[from as usize] + 1;
            if depth > self.rules.max_steps {
                continue;
            }
            for place in 0..G::MOVES.len() as u32 {
                let Some(next) = self.step((from, place)) else {
                    continue;
                };
                let spot: Probe = self.table.find(&next);
                // Under `max-steps`, a shorter way to a state may win where the longer one ran out of moves.
                if spot.known == NONE || is_bounded && depth < depths[spot.known as usize] {
                    reserve(&mut depths, 1)?;
                    depths.push(depth);
                    self.table.add(spot, next, from)?;
                    if self.wins_or_waits(self.table.len - 1, &mut waiting)? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives whether a new state is won, and queues it if play goes on there.
    fn wins_or_waits(&mut self, at: u32, waiting: &mut Estimates) -> Result<bool, Stop> {
        match self.standing(at) {
            Standing::Won => self.winners[0] = at,
            Standing::Lost => {}
            Standing::Open => {
                let estimate: u32 = self.game.estimate(&self.table.states[at as usize]);
                waiting.try_reserve(1).map_err(|_| Stop::NoMemory)?;
                waiting.push(Reverse(u64::from(estimate) << 32 | u64::from(at)));
            }
        }
        Ok(self.winners[0] != NONE)
    }
}
