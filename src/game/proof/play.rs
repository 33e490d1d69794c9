//! Plays a list of moves from the start.

use crate::game::rules::Game;
use crate::game::search::shared::{Standing, standing};
use crate::grid::Cell;

/// How far the moves came. It is filled as they are made, so it also tells where the rules panicked.
pub struct Played {
    /// The moves that were made, as places in `MOVES`.
    pub places: Vec<u32>,
    /// The player's cell at the start, and after each of them.
    pub cells: Vec<Option<Cell>>,
    pub standing: Standing,
}

impl Played {
    pub const NOTHING: Self = Self {
        places: Vec::new(),
        cells: Vec::new(),
        standing: Standing::Open,
    };

    pub fn new<G: Game>(game: &G, places: &[u32]) -> Self {
        let mut played: Self = Self::NOTHING;
        played.play(game, places);
        played
    }

    /// It stops where play ends, and before a move that cannot be made.
    pub fn play<G: Game>(&mut self, game: &G, places: &[u32]) {
        let mut state: G::State = game.start();
        loop {
            self.standing = standing(game, &state);
            self.cells.push(game.cell(&state));
            let (Standing::Open, Some(&place)) = (self.standing, places.get(self.places.len()))
            else {
                return;
            };
            self.places.push(place);
            let Some(next) = game.step(&state, G::MOVES[place as usize]) else {
                self.places.pop();
                return;
            };
            state = next;
        }
    }
}
