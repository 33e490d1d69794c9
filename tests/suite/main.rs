//! The tests are one program, so that they are linked once.

#[path = "../common/mod.rs"]
mod common;
mod support;
mod world;
mod writers;

mod bad_input;
mod build;
mod cli;
mod compile_fail;
mod corpus;
mod embedded;
mod formats;
mod install;
mod limits;
mod manual;
mod rules;
mod run_time;
mod searches;
mod spellings;
