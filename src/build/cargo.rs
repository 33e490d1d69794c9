//! What the build script tells cargo, and learns from it.

use crate::grid::HopLayout;
use crate::read::level::Level;
use crate::read::{OwnedContents, Problem, Purpose, Report, problem, shown};
use std::env;
use std::path::Path;

/// No value may be larger than `isize::MAX` bytes.
const LARGEST_16_BIT_VALUE: u64 = i16::MAX as u64;
/// What stands beside a search buffer in the value that holds it.
const BESIDE_THE_BUFFER: u64 = 32;

/// Cargo reads one directive a line, in UTF-8, and trims it.
pub fn watch(path: &Path) -> Result<(), Report> {
    let is_readable = |text: &&str| !text.contains(['\n', '\r']) && text.trim() == *text;
    let Some(text) = path.to_str().filter(is_readable) else {
        let cause: &str = "cargo cannot watch a path with this name";
        return Err(Problem::new(cause, "rename the folder").about(&shown(path)));
    };
    println!("cargo::rerun-if-changed={text}");
    Ok(())
}

pub fn warn(report: &Report) {
    for line in report.message().lines() {
        println!("cargo::warning={line}");
    }
}

/// Refuses a maze that rustc could not hold with the target's `usize`, or takes away its `MAP` if that is all.
pub fn admit(level: &mut Level) -> Result<(), Problem> {
    if !env::var("CARGO_CFG_TARGET_POINTER_WIDTH").is_ok_and(|width| width == "16") {
        return Ok(());
    }
    let largest = |map: &OwnedContents| {
        let lists: usize = map.cells.0.len().max(map.numbers.0.len());
        lists.max(map.text.len()).max(2 * map.links.len()) as u64
    };
    if let Some(Ok(contents)) = &level.contents
        && largest(contents) > LARGEST_16_BIT_VALUE
    {
        level.contents = Some(Err(Problem::new(
            "the map's names and objects are too many for a 16-bit target",
            "split it, or take out the layers that only adorn it",
        )));
    }
    let (what, bytes) = if level.puzzle.is_some() {
        level.admit(Purpose::Embed)?;
        // Its largest value is its tiles, of two bytes at most.
        let cells: usize = level.with_spec(|spec| spec.grid.cells.len());
        ("grid", 2 * cells as u64)
    } else {
        let buffer = 4 * level.scratch_len() as u64 + BESIDE_THE_BUFFER;
        let hops = level.with_spec(|spec| HopLayout::new(&spec.grid, spec.open).bytes(spec.open));
        if level.tables.next_hop && hops > buffer {
            ("next-hop table", hops)
        } else {
            ("search", buffer)
        }
    };
    if bytes <= LARGEST_16_BIT_VALUE {
        return Ok(());
    }
    Err(problem!(
        "the maze is too large for a 16-bit target: its {what} takes {bytes} bytes, and the limit is {LARGEST_16_BIT_VALUE}",
        help = "split it, since 51×51 cells fit with plain moves, or, to leave it out"
    )
    .set("skip", "true"))
}
