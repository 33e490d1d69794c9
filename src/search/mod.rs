//! The searches, all `const fn`. rustc, the command line and a microcontroller run the same ones, each in one buffer
//! of `u32`.
//!
//! rustc interprets them step by step. That is why their loops write `if let 0 = n` for `if n == 0`, `1..` for "not 0",
//! and `>> 4u32` for `>> 4`: each of these spares the interpreter a step.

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
