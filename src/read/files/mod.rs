//! Finds files, and turns their bytes into text.

pub mod disk;
pub mod folder;
pub mod unicode;
