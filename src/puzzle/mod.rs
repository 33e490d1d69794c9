//! What the functions that [`puzzle!`](crate::puzzle!) generates take and give.

mod macros;
#[doc(hidden)]
pub(crate) mod proof;
#[doc(hidden)]
pub(crate) mod search;
mod slot;

pub use proof::Failure;
pub use slot::{Slot, Solution};
