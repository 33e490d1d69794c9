//! Embeds this package's own `mazes/`, with the code that the `build` feature gives to other crates.

#[cfg(feature = "mazes")]
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "src/grid/mod.rs"]
pub mod grid;

#[cfg(feature = "mazes")]
#[path = "src/job.rs"]
pub mod job;

#[cfg(feature = "mazes")]
#[allow(dead_code)]
#[path = "src/memory.rs"]
mod memory;

#[cfg(feature = "mazes")]
#[cfg_attr(not(feature = "png"), allow(dead_code))]
#[path = "src/read/mod.rs"]
pub mod read;

#[cfg(feature = "mazes")]
#[allow(dead_code)]
#[path = "src/build/mod.rs"]
pub mod build;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "mazes")]
    build::embed("mazes");
}
