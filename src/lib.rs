//! Solves mazes while rustc runs. A maze that compiles is solvable, its route is shortest, and a maze that fails says
//! why and how to mend it.
//!
//! ```
//! constmaze::maze!(mod level = [[0, 1, 0], [0, 0, 0], [1, 1, 0]], unique = true);
//!
//! const _: () = assert!(level::STEPS == 4);
//! assert_eq!(level::ROUTE.to_string(), "DRRD");
//! ```
//!
//! Mazes usually come from files, which a build script reads and [`include_mazes!`] includes.
//!
//! | To | See |
//! |---|---|
//! | get started | the [tutorial](guide::tutorial) |
//! | embed a folder of mazes in your crate | [embedding](guide::embedding) |
//! | learn how a file is read | [formats](guide::formats), [Tiled and LDtk](guide::editors) and [settings](guide::settings) |
//! | prove that a route is unique, or that keys and coins can be had | [rules](guide::rules) |
//! | prove that no player can get stuck | [levels](guide::levels) |
//! | prove a level by your game's own rules | [your own code](guide::own_code), [`Game`], [const rules](guide::puzzles) and [four games](guide::recipes) |
//! | steer enemies, or search on a device | [games and firmware](guide::games), [`Grid::solve`] and [`GridMut`] |
//! | solve, draw or judge without compiling | [the command line](guide::command_line) |
//! | know what it costs, and its limits | [performance](guide::performance) |
//!
//! Without its default features the crate is `no_std`, and has no dependency.
#![cfg_attr(not(feature = "std"), no_std)]
#![deny(missing_docs)]

#[cfg(feature = "build")]
pub mod build;
#[doc(hidden)]
mod embed;
#[doc(hidden)]
mod explain;
pub mod game;
mod grid;
#[cfg(any(doc, doctest))]
pub mod guide;
#[cfg(feature = "std")]
#[doc(hidden)]
mod job;
#[cfg(feature = "mazes")]
pub mod mazes;
#[cfg(feature = "std")]
mod memory;
pub mod puzzle;
#[cfg(feature = "build")]
// Some of it serves only the command line, or only some formats.
#[cfg_attr(
    not(all(feature = "cli", feature = "png", feature = "editors")),
    allow(dead_code)
)]
#[doc(hidden)]
mod read;
mod rules;
#[doc(hidden)]
mod search;
#[cfg(feature = "mazes")]
mod sokoban;
mod space;

// The rules of `mazes/yards` are written as in a user's crate.
#[cfg(feature = "mazes")]
extern crate self as constmaze;

pub use game::rules::Game;
pub use grid::cell::Cell;
pub use grid::direction::Direction;
pub use grid::error::Error;
pub use grid::grid::Grid;
pub use grid::grid_mut::GridMut;
pub use grid::map::{Map, Thing};
pub use grid::maze::Maze;
pub use grid::movement::{Diagonals, Movement};
pub use grid::role::Role;
pub use grid::route::{Cells, Moves, Route};
pub use grid::symbols::Positions;
pub use grid::tables::{Distance, Flow, NextHop};
pub use rules::verify::{Mistake, MistakeKind};
pub use search::compact::CompactFlood;
pub use search::solve::Flood;

/// For generated code, the macros, and the tests that set one search against another. Not part of the API: it
/// changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::__puzzle_module as puzzle_module;
    pub use crate::embed::found::{Found, distance, flow, next_hop, unrouted, with_tables};
    pub use crate::embed::literal::{Literal, Rows, Written, digit};
    pub use crate::embed::parsed::{Parsed, route_len};
    pub use crate::game::list::{GameLevel, game_level, has_moves};
    pub use crate::grid::contents::{Contents, Numbers};
    pub use crate::grid::grid::{assemble, with_specials};
    pub use crate::grid::map::{editor_map, plain_map, things};
    pub use crate::grid::maze::{Lookup, find};
    pub use crate::grid::method::Method;
    pub use crate::grid::spec::{
        Ends, Lines, Origin, Rules, SettingsSource, Solvable, Source, Spec, bound,
    };
    pub use crate::grid::tables::Table;
    pub use crate::grid::tile::{Tile, Tiles};
    pub use crate::puzzle::driver::STAGES;
    pub use crate::puzzle::list::{Puzzle, listed};
    pub use crate::puzzle::module::{DirectionNames, HasMoves, Unnamed, copied, defaults};
    pub use crate::puzzle::proof::{Proof, USUAL_STEPS, pick, prove_in_test};
    pub use crate::puzzle::question::{MoveNames, Question};
    pub use crate::puzzle::search::Search;
    pub use crate::puzzle::slot::LAST;
    pub use crate::puzzle::state::{Array, Keyed, keyed};
    pub use crate::search::answer::Answer;
    pub use crate::search::blocks::fill::reaches_all;
    pub use crate::search::blocks::rings::Rings;
    pub use crate::search::shortest::search;
    pub use crate::search::tables::{Flooded, hop_rows};
    pub use crate::search::{corridors::search as by_corridors, runs::search as by_runs};
    pub use crate::{
        Cell, Diagonals, Direction, Distance, Flow, Game, Grid, Map, Maze, Movement, NextHop,
        Route, Thing,
    };
    pub use core::prelude::v1::{None, Some, test};

    #[cfg(feature = "std")]
    pub mod with_std {
        pub use crate::game::proof::level::{prove, prove_in_test};
        pub use crate::job::{Job, Strategy};
    }
}

/// For the command, which is another crate. Not part of the API either.
#[cfg(feature = "cli")]
#[doc(hidden)]
#[path = "cli_support/mod.rs"]
pub mod __cli_support;
