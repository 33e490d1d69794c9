use crate::grid::Map;
use core::fmt;

/// A level of a [`Game`](crate::Game), with the moves that win it: an element of `LEVELS`.
pub struct GameLevel<Move: 'static> {
    name: &'static str,
    map: &'static Map,
    moves: &'static [Move],
}

impl<Move> GameLevel<Move> {
    /// The path under the maze folder, without the extension: `pack/2`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What [`Game::new`](crate::Game::new) takes.
    pub const fn map(&self) -> &'static Map {
        self.map
    }

    /// The moves that win it. They are the shortest unless `search` is `"guided"` or `"replay"`. There are none where
    /// `solvable` lets a level have no win, and with `embed = false`.
    pub const fn moves(&self) -> &'static [Move] {
        self.moves
    }
}

impl<Move> Clone for GameLevel<Move> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Move> Copy for GameLevel<Move> {}

impl<Move> fmt::Debug for GameLevel<Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameLevel")
            .field("name", &self.name)
            .field("steps", &self.moves.len())
            .finish_non_exhaustive()
    }
}

/// A level from the parts that generated code holds.
pub const fn game_level<Move>(
    name: &'static str,
    map: &'static Map,
    moves: &'static [Move],
) -> GameLevel<Move> {
    GameLevel { name, map, moves }
}

/// The build script stores each move as its place in `MOVES`, so it must have seen the same list.
#[track_caller]
pub const fn has_moves<Move>(moves: &[Move], count: usize) {
    assert!(
        moves.len() == count,
        "the game has other `MOVES` than the one that the build script proved the levels for\n\
        help: have build.rs compile the same rules as the crate does, with the same features and `cfg`s"
    );
}
