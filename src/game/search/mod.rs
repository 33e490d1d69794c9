//! The searches of a `Game`, which run natively. They give what the const search in `puzzle` gives, with the same ties.

mod breadth;
mod cheapest;
mod guided;
pub mod shared;
mod stuck;
pub mod table;
