//! Levels under a [`Game`](crate::Game): see the [guide][crate::guide::own_code].

#[cfg(feature = "std")]
mod hint;
#[cfg(feature = "std")]
pub(crate) mod proof;
pub(crate) mod rules;
#[cfg(feature = "std")]
mod search;

#[cfg(feature = "std")]
pub use hint::solve;
