use core::fmt;

/// A level under a game's own rules, with its solution: an element of `PUZZLES`.
///
/// ```
/// for puzzle in constmaze::mazes::yards::PUZZLES {
///     println!("{} takes {} moves", puzzle.name(), puzzle.moves().len());
/// }
/// ```
pub struct Puzzle<Level: 'static, Move: 'static> {
    name: &'static str,
    level: &'static Level,
    moves: &'static [Move],
}

impl<Level, Move> Puzzle<Level, Move> {
    /// The path under the maze folder, without the extension: `yards/first`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What the rules' `level` made of its map.
    pub const fn level(&self) -> &'static Level {
        self.level
    }

    /// The shortest solution. It is also empty where `solvable` lets a level have none, and with `embed = false`.
    pub const fn moves(&self) -> &'static [Move] {
        self.moves
    }
}

impl<Level, Move> Clone for Puzzle<Level, Move> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Level, Move> Copy for Puzzle<Level, Move> {}

impl<Level, Move> fmt::Debug for Puzzle<Level, Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("name", &self.name)
            .field("steps", &self.moves.len())
            .finish_non_exhaustive()
    }
}

/// A puzzle from the parts that generated code holds.
pub const fn listed<Level, Move>(
    name: &'static str,
    level: &'static Level,
    moves: &'static [Move],
) -> Puzzle<Level, Move> {
    Puzzle { name, level, moves }
}
