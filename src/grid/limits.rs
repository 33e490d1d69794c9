//! How much may be searched.
//!
//! rustc counts calls and loop turns in each const item, and from 4,194,304 prints warnings that nothing silences. The
//! compile-time limits divide that count by what each search spends on a state. None is a `usize`, which may have
//! 16 bits.

/// A search keeps a state's number and four flags in one word.
pub const RUN_TIME_STATES: u64 = 1 << 27;
/// At compile time: four-way moves of equal cost, without doors or wrapping.
pub const PLAIN_CELLS: u64 = 4_500_000;
/// At compile time: other moves of equal cost.
pub const UNIFORM_STATES: u64 = 1 << 20;
/// At compile time: moves of unequal cost.
pub const WEIGHTED_STATES: u64 = 300_000;
/// Steps that the backtracking search may take. The open 5×5 grid needs about 90,000.
pub const BACKTRACK_STEPS: u32 = 250_000;
/// Open cells in a maze with a next-hop table.
pub const NEXT_HOP_CELLS: usize = 1024;
