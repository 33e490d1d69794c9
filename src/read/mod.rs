//! From a file's bytes and its settings to a `Level`. Nothing here searches.
//!
//! `detect` picks a format's reader, which makes a `Sheet` of symbols. `legend` says what the symbols mean, `ends`
//! finds the start and goals, and `level` puts them together.
//!
//! Build scripts are compiled without optimisation, where an iterator costs ten times an index. So the loops that
//! visit every cell are `while` loops over slices.

mod array;
mod brackets;
pub mod config;
mod conflicts;
mod detect;
mod ends;
mod fields;
mod frame;
mod header;
mod legend;
pub mod level;
mod line;
pub mod load;
mod matrix;
mod micromouse;
mod movingai;
#[cfg(feature = "png")]
mod png;
pub mod problem;
pub mod purpose;
mod rows;
pub mod settings;
mod sheet;
mod style;
mod symbols;
mod text;
mod thin;
mod underscore;
