//! Pictures of a maze.

mod colours;
pub mod scene;
mod shrunk;
pub mod svg;
pub mod terminal;
