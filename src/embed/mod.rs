//! What generated code and `maze!` call while rustc runs.

pub(crate) mod found;
pub(crate) mod literal;
mod macros;
pub(crate) mod parsed;
