//! Plain data: what a maze and its answers are made of. Nothing here searches.

pub(crate) mod blocks;
pub(crate) mod buffer_size;
pub mod cell;
#[doc(hidden)]
pub mod contents;
pub(crate) mod debug;
pub mod direction;
pub mod error;
#[allow(clippy::module_inception)]
pub mod grid;
pub mod grid_mut;
pub mod limits;
pub(crate) mod macros;
pub mod map;
pub mod maze;
#[doc(hidden)]
pub mod method;
pub mod movement;
pub mod role;
pub mod route;
pub(crate) mod slices;
#[doc(hidden)]
pub mod spec;
pub mod symbols;
pub mod tables;
#[doc(hidden)]
pub mod tile;

// What most other folders need. The files of this one import each other directly.
pub use cell::{Cell, Size};
pub use direction::Direction;
pub(crate) use direction::{COL_SHIFT, NAMES, OPPOSITE, ROW_SHIFT, STRAIGHT};
pub use error::Error;
pub use grid::Grid;
pub(crate) use grid::{ALL_SIDES, DOWN, FLOOR, LEFT, NOWHERE, RIGHT, SIDES, SPECIAL, UP, WALL};
pub(crate) use grid::{beside, entered, tile};
pub(crate) use limits::{MOST_STOPS, RUSTC_COUNT};
pub(crate) use macros::{each, max, min, try_ok, try_some, unrolled};
pub use map::Map;
pub use maze::Maze;
pub use method::Method;
pub use movement::{Diagonals, Movement};
pub use route::Route;
pub(crate) use route::pack;
pub(crate) use slices::{clear, copy_to, part, part_mut, take};
pub use spec::{Ends, Lines, Origin, Rules, SettingsSource, Solvable, Source, Spec};
pub(crate) use tables::HopLayout;
pub use tile::{ANY_WAY, Tile, Tiles};
pub(crate) use tile::{DOORS, LAST, ONE_WAY, PORTALS, Specials, landing};
