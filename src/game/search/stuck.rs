//! Finds the states from which no win can be had, once every state has been met.
//!
//! To go back from the winners it would have to store each state's edges, and a game may have a hundred moves. So it makes the
//! moves again, depth-first, as in Tarjan's search for strong components. Every state of an unfinished component leads to the
//! present one, so a move to a state that wins settles them all. A component that is finished without such a move is stuck.

use super::shared::{GameSearch, Standing};
use super::table::{NONE, Stop, reserve};
use crate::game::rules::Game;

// A state's mark is one of these, or its place among the unsettled states.
const UNSEEN: u32 = u32::MAX;
const WINS: u32 = u32::MAX - 1;
const STUCK: u32 = u32::MAX - 2;

/// A state on the path from the root.
struct Visit {
    at: u32,
    /// The place of its next move.
    place: u32,
    /// The least mark of the unsettled states that it is known to lead to.
    low: u32,
}

impl<G: Game> GameSearch<'_, G> {
    /// The nearest state from which no win can be had.
    pub fn first_stuck(&mut self) -> Result<Option<u32>, Stop> {
        let mut marks: Vec<u32> = Vec::new();
        reserve(&mut marks, self.table.len as usize)?;
        marks.extend((0..self.table.len).map(|at| match self.standing(at) {
            Standing::Open => UNSEEN,
            Standing::Won => WINS,
            Standing::Lost => STUCK,
        }));
        let mut first: Option<u32> = None;
        for at in 0..self.table.len {
            if first.is_some_and(|first| self.is_nearer(first, at)) {
                continue;
            }
            if marks[at as usize] == UNSEEN {
                self.settle(at, &mut marks)?;
            }
            if marks[at as usize] == STUCK {
                first = Some(at);
            }
        }
        Ok(first)
    }

    /// Marks a state, and all that it meets on the way, as `WINS` or `STUCK`.
    fn settle(&mut self, root: u32, marks: &mut [u32]) -> Result<(), Stop> {
        let mut unsettled: Vec<u32> = vec![root];
        let visit_of = |at: u32, low: u32| Visit { at, place: 0, low };
        let mut path: Vec<Visit> = vec![visit_of(root, 0)];
        marks[root as usize] = 0;
        while let Some(visit) = path.last_mut() {
            if visit.place as usize == G::MOVES.len() {
                let Visit { at, low, .. } = *visit;
                path.pop();
                if low == marks[at as usize] {
                    let component = unsettled.drain(low as usize..);
                    component.for_each(|at| marks[at as usize] = STUCK);
                } else if let Some(parent) = path.last_mut() {
                    parent.low = parent.low.min(low);
                }
                continue;
            }
            visit.place += 1;
            let Some(next) = self.step((visit.at, visit.place - 1)) else {
                continue;
            };
            let to: u32 = self.table.find(&next).known;
            if to == NONE {
                return Err(Stop::Fickle);
            }
            match marks[to as usize] {
                WINS => break,
                STUCK => {}
                UNSEEN => {
                    reserve(&mut unsettled, 1)?;
                    reserve(&mut path, 1)?;
                    let low: u32 = unsettled.len() as u32;
                    marks[to as usize] = low;
                    unsettled.push(to);
                    path.push(visit_of(to, low));
                }
                mark => visit.low = visit.low.min(mark),
            }
        }
        for at in unsettled {
            marks[at as usize] = WINS;
        }
        Ok(())
    }
}
