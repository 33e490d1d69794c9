//! From a file's bytes and its settings to a `Level`. Nothing here searches.
//!
//! `formats` picks a format's reader, which makes a `Sheet` of symbols. `level` gives those their roles, finds the ends
//! and places the mechanics. `load` runs these stages for each maze of a file, under its `settings`.
//!
//! Build scripts are compiled without optimisation, where an iterator costs ten times an index. So the loops that
//! visit every cell are `while` loops over slices.

mod fields;
pub mod files;
mod formats;
pub mod level;
pub mod limits;
pub mod load;
pub mod problem;
pub mod settings;
pub(crate) mod sheet;
pub(crate) mod sort;
mod source;

// What `formats`, `level` and the generator have in common. The files named here import each other directly.
pub use files::disk::{read_file, shown, slashed};
pub use files::unicode::{decode, plain};
pub use limits::{Purpose, no_grid, no_memory};
pub use problem::is_invisible;
pub(crate) use problem::problem;
pub use problem::{
    Problem, Report, Result, closest, commas, counted, printable, quoted, quoted_list,
};
pub use settings::{Format, Settings};
pub use sheet::defaults::{CHARACTERS, MICROMOUSE, NUMBERS, PACMAN, SOKOBAN, THIN};
pub use sheet::symbols::{
    Stack, Symbols, canonical, is_colour, is_formula_error, is_name, is_number,
};
pub use sheet::{Places, Sheet, walls::ThinWalls};
pub use sheet::{contents::OwnedContents, defaults::Defaults, defaults::Meaning};
pub use sort::{sort, sort_by};
pub use source::{Input, Line, has_word, length, letters, usual, words};
