//! Pictures of a maze.

pub mod scene;
mod shrunk;
pub mod svg;
pub mod terminal;
