//! The searches, all `const fn`. rustc, the command line and a microcontroller run the same ones, each in one buffer
//! of `u32`.

pub(crate) mod answer;
mod backtrack;
pub(crate) mod blocks;
pub(crate) mod clear;
pub mod compact;
pub(crate) mod corridors;
pub(crate) mod detours;
pub(crate) mod field;
mod frontier;
pub mod heap;
mod layer_buffer;
mod logarithm;
pub(crate) mod mark;
pub(crate) mod reach;
pub(crate) mod runs;
pub(crate) mod shortest;
pub(crate) mod solve;
mod spread;
mod stops;
pub(crate) mod tables;
pub(crate) mod ways;
