//! Plain data: what a maze and its answers are made of. Nothing here searches.

pub(crate) mod blocks;
pub mod board;
pub(crate) mod buffer_size;
pub mod cell;
#[doc(hidden)]
pub mod contents;
pub(crate) mod debug;
pub mod direction;
pub mod edit;
pub mod error;
pub(crate) mod inline;
pub mod limits;
pub mod map;
pub mod maze;
#[doc(hidden)]
pub mod method;
pub mod movement;
pub mod role;
pub mod route;
#[doc(hidden)]
pub mod spec;
pub mod symbols;
pub mod tables;
#[doc(hidden)]
pub mod tile;
