//! What the searches of a `Game` share: the states met so far, and the way back from each to the start.

use super::table::{NONE, Probe, StateTable, Stop, reserve};
use crate::game::rules::Game;
use crate::grid::Rules;

/// A move from a state: the state's number, and the move's place in `MOVES`.
pub type Edge = (u32, u32);
pub const NO_EDGE: Edge = (NONE, 0);

/// Whether play goes on from a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Open,
    Won,
    Lost,
}

/// The best route to a state so far, where moves have costs.
#[derive(Clone, Copy, Default)]
pub struct Price {
    pub cost: u32,
    pub depth: u32,
    /// The place of its last move.
    pub place: u32,
    /// An earlier state of the route: see `comes_first`.
    pub jump: u32,
}

pub struct GameSearch<'g, G: Game> {
    pub game: &'g G,
    pub rules: Rules,
    pub table: StateTable<G::State>,
    /// One for each state where moves have costs, and otherwise none.
    pub prices: Vec<Price>,
    /// For `unique`, a second edge that reaches each state at its least cost. The last states may have no entry.
    pub rivals: Vec<Edge>,
    /// The first state that is won, and a second that is as near.
    pub winners: [u32; 2],
    /// The move that is being made, for the message if the rules panic.
    pub trying: Edge,
}

pub fn standing<G: Game>(game: &G, state: &G::State) -> Standing {
    if game.lost(state) {
        Standing::Lost
    } else if game.won(state) {
        Standing::Won
    } else {
        Standing::Open
    }
}

impl<'g, G: Game> GameSearch<'g, G> {
    pub fn new(game: &'g G, rules: Rules, max_states: u32) -> Self {
        Self {
            game,
            rules,
            table: StateTable::new(max_states),
            prices: Vec::new(),
            rivals: Vec::new(),
            winners: [NONE; 2],
            trying: NO_EDGE,
        }
    }

    /// Makes a state the first, which has the number 0.
    pub fn begin(&mut self, start: G::State) -> Result<(), Stop> {
        let spot: Probe = self.table.find(&start);
        self.table.add(spot, start, 0)
    }

    /// The state after a move, if it can be made.
    #[inline]
    pub fn step(&mut self, (from, place): Edge) -> Option<G::State> {
        self.trying = (from, place);
        let state: &G::State = &self.table.states[from as usize];
        self.game.step(state, G::MOVES[place as usize])
    }

    /// What a legal move costs.
    pub fn cost(&self, (from, place): Edge) -> u32 {
        self.game
            .cost(&self.table.states[from as usize], G::MOVES[place as usize])
    }

    /// What the route to a state costs, given its moves.
    pub fn route_cost(&self, at: u32, route: &[u32]) -> u32 {
        let price: Option<&Price> = self.prices.get(at as usize);
        price.map_or(route.len() as u32, |price| price.cost)
    }

    pub fn standing(&self, at: u32) -> Standing {
        standing(self.game, &self.table.states[at as usize])
    }

    pub fn set_rival(&mut self, at: u32, edge: Edge) -> Result<(), Stop> {
        if self.rules.unique {
            let missing: usize = self.table.len as usize - self.rivals.len();
            reserve(&mut self.rivals, missing)?;
            self.rivals.resize(self.table.len as usize, NO_EDGE);
            self.rivals[at as usize] = edge;
        }
        Ok(())
    }

    /// The places of the moves to a state. Without costs they are not stored, so it tries each move of each step again.
    pub fn route(&self, mut at: u32) -> Result<Vec<u32>, Stop> {
        let mut places: Vec<u32> = Vec::new();
        while at != 0 {
            let from: u32 = self.table.parent(at);
            let [before, after]: [&G::State; 2] =
                [from, at].map(|at| &self.table.states[at as usize]);
            let leads_there =
                |&action: &G::Move| self.game.step(before, action).as_ref() == Some(after);
            places.push(match self.prices.get(at as usize) {
                Some(price) => price.place,
                None => G::MOVES.iter().position(leads_there).ok_or(Stop::Fickle)? as u32,
            });
            at = from;
        }
        places.reverse();
        Ok(places)
    }

    /// Another solution that costs as little as the one to the first winner, whose moves are given.
    pub fn rival(&self, solution: &[u32]) -> Result<Option<Vec<u32>>, Stop> {
        let mut at: u32 = self.winners[0];
        for step in (0..=solution.len()).rev() {
            let (from, place): Edge = *self.rivals.get(at as usize).unwrap_or(&NO_EDGE);
            if from != NONE {
                let parts: [&[u32]; 3] = [&self.route(from)?, &[place], &solution[step..]];
                return Ok(Some(parts.concat()));
            }
            at = self.table.parent(at);
        }
        match self.winners[1] {
            NONE => Ok(None),
            second => self.route(second).map(Some),
        }
    }
}
