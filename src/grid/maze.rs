use super::cell::Cell;
use super::grid::Grid;
use super::macros::each;
use super::route::Route;
use super::spec::Ends;
use super::symbols::are_equal;
use super::tables::{Distance, Flow, NextHop};

/// An embedded maze with its answers: `MAZE` in each maze's module, and an element of `ALL`.
///
/// Using it links the grid and all the maze's tables. A module's other consts link only themselves.
///
/// ```
/// constmaze::maze!(mod tiny = [[0, 1], [0, 0]]);
///
/// assert_eq!(tiny::MAZE.name(), "tiny");
/// assert_eq!(tiny::MAZE.route().map(|route| route.steps()), Some(2));
/// ```
#[derive(Clone, Copy)]
pub struct Maze {
    pub(crate) name: &'static str,
    pub(crate) grid: Grid<'static>,
    pub(crate) ends: Ends<'static>,
    pub(crate) route: Option<Route<'static>>,
    pub(crate) distance: Option<Distance>,
    pub(crate) flow: Option<Flow>,
    pub(crate) next_hop: Option<NextHop>,
}

impl Maze {
    /// The path under the maze folder, without the extension: `world1/level-2`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The walls, symbols and movement.
    pub const fn grid(&self) -> Grid<'static> {
        self.grid
    }

    /// Where the route starts. For a puzzle whose settings mark no start, it is the top left.
    pub const fn start(&self) -> Cell {
        self.ends.start
    }

    /// The cells that end the route. A level with `goal = []` has none.
    pub const fn goals(&self) -> &'static [Cell] {
        self.ends.goals
    }

    /// The shortest route. It is `None` only where `solvable` lets a maze have none, or there is nothing to reach, and
    /// for a puzzle, which is not walked.
    pub const fn route(&self) -> Option<Route<'static>> {
        self.route
    }

    /// The distance table, if it was asked for.
    pub const fn distance(&self) -> Option<Distance> {
        self.distance
    }

    /// The flow table, if it was asked for.
    pub const fn flow(&self) -> Option<Flow> {
        self.flow
    }

    /// The next-hop table, if it was asked for.
    pub const fn next_hop(&self) -> Option<NextHop> {
        self.next_hop
    }
}

/// Generated code cannot name `Option`, since its crate may have no prelude.
pub type Lookup = Option<&'static Maze>;

/// The maze with this name.
pub const fn find(mazes: &'static [Maze], name: &str) -> Lookup {
    each!(for maze in mazes {
        if are_equal(maze.name.as_bytes(), name.as_bytes()) {
            return Some(maze);
        }
    });
    None
}
