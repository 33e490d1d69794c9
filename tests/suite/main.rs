//! The tests are one program, so that they are linked once.

#[path = "../common/mod.rs"]
mod common;
mod maze;
mod support;
mod world;
mod writers;
mod written;

mod advice;
mod bad_input;
mod blocks;
mod build;
mod cases;
mod classes;
mod cli;
mod compile_fail;
mod contents;
mod corpus;
mod devices;
mod editors;
mod embedded;
mod formats;
mod game_graphs;
mod geometry;
mod graphs;
mod install;
mod judges;
mod levels;
mod limits;
mod links;
mod manual;
mod mending;
mod mouse;
mod own_rules;
mod pictures;
mod puzzles;
mod reading;
mod rules;
mod run_time;
mod searches;
mod slips;
mod sokoban;
mod spellings;
mod states;
mod stops;
mod stored;
