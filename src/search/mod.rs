//! The searches, all `const fn`. rustc, the command line and a microcontroller run the same ones, each in one buffer
//! of `u32`.

pub mod answer;
mod backtrack;
pub mod blocks;
pub mod compact;
pub mod corridors;
pub mod detours;
pub mod field;
mod frontier;
pub mod heap;
mod layer_buffer;
mod logarithm;
pub mod mark;
pub mod reach;
pub mod runs;
pub mod shortest;
pub mod solve;
mod spread;
mod stops;
pub mod tables;
pub mod ways;
