//! How much may be searched.
//!
//! rustc counts calls and loop turns in each const item, and past a count prints warnings that nothing silences. The
//! compile-time limits divide that count by what each search spends on a state. None is a `usize`, which may have
//! 16 bits.

/// The calls and loop turns in one item from which rustc warns.
pub const RUSTC_COUNT: u64 = 1 << 22;
/// A search keeps a state's number and four flags in one word.
pub const RUN_TIME_STATES: u64 = 1 << 27;
/// At compile time: four-way moves of equal cost, without doors or wrapping.
pub const PLAIN_CELLS: u64 = 4_500_000;
/// At compile time: states on open cells, with other moves of equal cost.
pub const UNIFORM_WORK: u64 = 1 << 21;
/// At compile time: open cells, where diagonals have a cost of their own, and there is no terrain and no special cell.
pub const DIAGONAL_WORK: u64 = 1 << 20;
/// At compile time: states on open cells, with any other moves of unequal cost.
pub const WEIGHTED_WORK: u64 = 640_000;
/// The states that a special cell counts for beside its own, since each move into it is a call.
pub const SPECIAL_WORK: u64 = 32;
/// At compile time: all states, those on walls too, which take memory alone.
pub const EMBEDDED_STATES: u64 = 4 * PLAIN_CELLS;
/// The stops of a search between them: the start, the goals as one, and each cell with a key, a coin or a door.
pub const MOST_STOPS: usize = 128;
/// At compile time: the calls and loop turns of that search, beside its floods. A level that needs more is refused after
/// as long.
pub const STOPS_WORK: u64 = 2_000_000;
/// Up to so many keys that are kept, a search has a layer for every set of them.
pub const FEW_KEYS: u32 = 8;
/// Steps that the backtracking search may take. The open 5×5 grid needs about 90,000.
pub const BACKTRACK_STEPS: u32 = 250_000;
/// Open cells in a maze with a next-hop table.
pub const NEXT_HOP_CELLS: usize = 1024;
