//! What the generated functions and lists of a puzzle take and give: see the [guide][crate::guide::puzzles].

pub(crate) mod driver;
mod evidence;
pub(crate) mod failure;
pub(crate) mod list;
mod macros;
#[doc(hidden)]
pub(crate) mod module;
mod priced;
#[doc(hidden)]
pub(crate) mod proof;
#[doc(hidden)]
pub(crate) mod question;
#[doc(hidden)]
pub(crate) mod search;
pub(crate) mod slot;
#[doc(hidden)]
pub(crate) mod state;
pub(crate) mod verdict;

pub use failure::Failure;
pub use list::Puzzle;
pub use slot::{Slot, Solution};
