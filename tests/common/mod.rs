//! What the tests and the benchmark share.
#![allow(dead_code)]

pub mod consumer;
pub mod editors;
pub mod folder;
pub mod microban;
pub mod mouse;
pub mod shapes;
pub mod vault;
