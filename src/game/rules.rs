use crate::grid::{Cell, Map};
use core::fmt::Debug;
use core::hash::Hash;

/// A game's rules in ordinary Rust, by which a build script proves its levels: see the [guide][crate::guide::own_code].
///
/// A value of the type is one level. It holds what never changes in play, and a `State` holds all the rest. Every method
/// must give the same result whenever it is given the same arguments.
///
/// ```
/// use constmaze::{Cell, Direction, Game, Grid, Map};
///
/// /// From `@`, each move slides to the next wall. The player must come to rest on `o`.
/// pub struct Rink(Grid<'static>);
///
/// impl Game for Rink {
///     type State = Cell;
///     type Move = Direction;
///     const MOVES: &'static [Direction] = &[Direction::Up, Direction::Down, Direction::Right, Direction::Left];
///
///     fn new(map: &Map) -> Self {
///         Self(map.grid())
///     }
///     fn start(&self) -> Cell {
///         self.0.find("@").expect("a level needs a `@`")
///     }
///     fn step(&self, &at: &Cell, way: Direction) -> Option<Cell> {
///         std::iter::successors(self.0.step(at, way), |&at| self.0.step(at, way)).last()
///     }
///     fn won(&self, &at: &Cell) -> bool {
///         self.0.symbol(at) == Some("o")
///     }
/// }
/// ```
pub trait Game: Sized {
    /// All that changes in play. Derive its traits: the search plays on from only one of the states that are equal.
    type State: Clone + Eq + Hash;
    /// What the player can do. Errors and `.moves` files call a move by its `Debug` text.
    type Move: Copy + Debug + 'static;
    /// Every move. Their order breaks ties.
    const MOVES: &'static [Self::Move];

    /// Reads a level. A panic is an error that shows the level's file.
    fn new(map: &Map) -> Self;

    /// The first state.
    fn start(&self) -> Self::State;

    /// The state after a move, or `None` for a move that cannot be made.
    fn step(&self, state: &Self::State, action: Self::Move) -> Option<Self::State>;

    /// Whether a state is won. Play ends there.
    fn won(&self, state: &Self::State) -> bool;

    /// What a legal move from a state costs, which may be 0.
    fn cost(&self, _state: &Self::State, _action: Self::Move) -> u32 {
        1
    }

    /// Whether a state is lost. Play ends there, it is not won whatever `won` says, and for `never-stuck` it is stuck.
    fn lost(&self, _state: &Self::State) -> bool {
        false
    }

    /// How far a state seems to be from a win. It guides `search = "guided"`, and may be wrong.
    fn estimate(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Where the player is, so that an error can draw the moves or what was reached.
    fn cell(&self, _state: &Self::State) -> Option<Cell> {
        None
    }
}
