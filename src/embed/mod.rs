//! What generated code and `maze!` call while rustc runs.

pub(crate) mod found;
#[cfg(feature = "cli")]
pub mod inspect;
pub(crate) mod literal;
mod macros;
