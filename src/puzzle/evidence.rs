//! Reads from the slots of a finished search what the verdict needs, and what its message shows.

use super::failure::{Failure, Writer};
use super::question::{Place, Question};
use super::search::Search;
use super::slot::{LAST, NONE};
use super::state::Keyed;
use super::verdict::{Broken, Findings, Play};
use crate::grid::{Cell, Spec, each, try_some, unrolled};

/// The rule that a puzzle breaks, and what shows it.
pub struct Evidence {
    broken: Broken,
    findings: Findings,
    /// One for each `Play`.
    trails: [Trail; 3],
}

/// The moves to a state. They come to the state `joined`, if there is one, by its `rival` edge.
#[derive(Clone, Copy)]
struct Trail {
    last: u32,
    joined: u32,
}

impl Trail {
    const fn to(last: u32) -> Self {
        Self { last, joined: NONE }
    }
}

impl Evidence {
    pub const fn is_drawn(&self) -> bool {
        self.broken.is_drawn()
    }
}

impl<State: Keyed, const MOVES: usize> Search<'_, State, MOVES> {
    /// Holds the result to the rules. It reuses the hash table's links, so no key can be looked up afterwards.
    pub const fn judge(&mut self) -> Option<Evidence> {
        let winner: u32 = self.winners[0];
        let mut findings = Findings::new(self.halt, self.len, self.is_priced);
        let mut trails: [Trail; 3] = [Trail::to(winner), Trail::to(NONE), Trail::to(NONE)];
        if winner != NONE && self.halt.is_none() {
            findings.win = Some((self.cost(winner), self.slots[winner as usize].depth));
            if self.rules.unique {
                trails[Play::Rival as usize] = self.rival();
            }
            if self.rules.never_stuck {
                trails[Play::Losing as usize].last = self.first_stuck();
            }
        }
        findings.has_rival = trails[Play::Rival as usize].last != NONE;
        findings.can_get_stuck = trails[Play::Losing as usize].last != NONE;
        let broken: Broken = try_some!(findings.verdict(self.rules));
        Some(Evidence {
            broken,
            findings,
            trails,
        })
    }

    /// Another solution that costs as little, or the trail to `NONE`.
    const fn rival(&self) -> Trail {
        let [last, second] = self.winners;
        let mut joined = last;
        unrolled!(loop {
            let slot = &self.slots[joined as usize];
            if slot.rival != NONE {
                return Trail { last, joined };
            }
            if slot.depth == 0 {
                return Trail::to(second);
            }
            joined = slot.parent / MOVES as u32;
        })
    }

    /// The nearest state from which no win can be had, or `NONE`, once all states have been met.
    const fn first_stuck(&mut self) -> u32 {
        let slots = &mut *self.slots;
        let mut top = NONE;
        unrolled!(for at in 0..self.len {
            if slots[at].wins {
                slots[at].chain = top;
                top = at as u32;
            }
        });
        let mut edge = NONE;
        unrolled!(while (edge != NONE || top != NONE) {
            if edge == NONE {
                edge = slots[top as usize].incoming;
                top = slots[top as usize].chain;
            } else {
                let from = &mut slots[edge as usize / MOVES];
                if !from.wins {
                    from.wins = true;
                    from.chain = top;
                    top = edge / MOVES as u32;
                }
                edge = from.siblings[edge as usize % MOVES];
            }
        });
        let mut first = NONE;
        unrolled!(for at in 0..self.len {
            if !self.slots[at].wins {
                if !self.is_priced {
                    return at as u32;
                }
                if first == NONE || self.is_nearer(at as u32, first) {
                    first = at as u32;
                }
            }
        });
        first
    }

    /// The state in a slot, as far as there are any.
    pub const fn state(&self, at: usize) -> Option<State> {
        if at < self.len {
            self.slots[at].state
        } else {
            None
        }
    }

    /// Says on which cell that state is, for the picture.
    pub const fn set_cell(&mut self, at: usize, cell: Cell, question: &Question) {
        self.slots[at].bucket = NONE;
        if let Place::File(Spec { grid, .. }) = &question.place
            && cell.row < grid.size.rows
            && cell.col < grid.size.cols
        {
            self.slots[at].bucket = (cell.row * grid.size.cols + cell.col) as u32;
        }
    }

    /// `has_cells` says that `set_cell` has been called for every state.
    pub const fn explain(
        &self,
        evidence: &Evidence,
        question: &Question,
        has_cells: bool,
    ) -> Failure {
        let mut writer: Writer<'_> = Writer::new(question);
        if has_cells {
            let stuck: Option<Cell> = match evidence.broken {
                Broken::Stuck => self.cell(evidence.trails[Play::Losing as usize].last, question),
                _ => None,
            };
            writer.add_picture(self.cell(0, question), stuck);
        }
        if let (Broken::Unwinnable, Some(picture)) = (evidence.broken, &mut writer.picture) {
            unrolled!(for at in 0..self.len {
                if let cell @ ..=LAST = self.slots[at].bucket {
                    picture.paint(cell as usize, b'.');
                }
            });
        }
        each!(for &(play, ink) in evidence.broken.plays() {
            self.trace(evidence.trails[play as usize], play, ink, &mut writer);
        });
        writer.explain(evidence.broken, &evidence.findings)
    }

    /// The cell of a state, if it is in the grid.
    const fn cell(&self, at: u32, question: &Question) -> Option<Cell> {
        match (&question.place, self.slots[at as usize].bucket) {
            (Place::File(spec), index @ ..=LAST) => Some(spec.grid.size.cell(index as usize)),
            _ => None,
        }
    }

    /// Gives a message the moves and the cells of a play, from the last to the first.
    const fn trace(&self, mut trail: Trail, play: Play, ink: u8, writer: &mut Writer<'_>) {
        let slots = &*self.slots;
        let mut step = slots[trail.last as usize].depth as usize;
        if trail.joined != NONE {
            let joined = &slots[trail.joined as usize];
            step += slots[joined.rival as usize / MOVES].depth as usize + 1;
            step -= joined.depth as usize;
        }
        loop {
            let slot = &slots[trail.last as usize];
            if let (Some(picture), cell @ ..=LAST) = (&mut writer.picture, slot.bucket) {
                picture.paint(cell as usize, ink);
            }
            if step == 0 {
                return;
            }
            let mut edge: u32 = slot.parent;
            if trail.last == trail.joined {
                (edge, trail.joined) = (slot.rival, NONE);
            }
            (trail.last, step) = (edge / MOVES as u32, step - 1);
            writer.add_move(play, step, edge % MOVES as u32);
        }
    }
}
