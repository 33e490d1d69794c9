//! What a build script or a generated test asks of a `Game`, and what it gets back. The generator names no search, so
//! `Builder::game` hands it one as a function from a `Job` to an `Outcome`.

use crate::grid::{Map, Spec};

/// The `max-states` of a search that rustc does not run: a `Game`'s, or a puzzle's in a test.
pub const NATIVE_STATES: u32 = 10_000_000;

/// How a win is found: the `search` setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strategy {
    #[default]
    Shortest,
    Guided,
    Replay,
}

/// One level to prove.
#[derive(Clone, Copy)]
pub struct Job {
    /// It is safe to print.
    pub name: &'static str,
    pub spec: Spec<'static>,
    pub map: Map,
    pub strategy: Strategy,
    pub max_states: u32,
    /// For a replay, the path and the text of the `.moves` file.
    pub recording: (&'static str, &'static str),
}

/// `None` for a level that cannot be won, and need not be.
pub type Outcome = Result<Option<Win>, Refusal>;

#[derive(Debug)]
pub struct Win {
    /// The place of each move in `MOVES`.
    pub places: Vec<u32>,
    pub cost: u32,
}

#[derive(Debug)]
pub struct Refusal {
    pub message: String,
    pub blame: Blame,
}

impl Refusal {
    pub fn new(message: String, blame: Blame) -> Self {
        Self { message, blame }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// The level, its settings or its recording. It would fail so again.
    Level,
    /// The rules panicked, or did not repeat themselves.
    Rules,
    Memory,
}
