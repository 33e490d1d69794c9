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
