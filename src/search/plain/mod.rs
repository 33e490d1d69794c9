//! The fast paths for a plain grid.

pub(super) mod detour;
pub(super) mod fill;
