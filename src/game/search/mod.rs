//! The searches of a `Game`, which run natively. They give what the const search in `puzzle` gives, with the same ties.

mod breadth;
mod cheapest;
pub mod shared;
pub mod table;
