//! From a `Job` to its `Outcome`.

pub mod level;
mod panics;
mod play;
mod recording;
mod refusal;
