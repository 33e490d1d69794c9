//! Levels under a [`Game`](crate::Game): see the [guide][crate::guide::own_code].

#[cfg(feature = "std")]
mod hint;
pub(crate) mod list;
#[cfg(feature = "std")]
pub(crate) mod proof;
#[cfg(feature = "build")]
mod register;
pub(crate) mod rules;
#[cfg(feature = "std")]
mod search;

#[cfg(feature = "std")]
pub use hint::solve;
pub use list::GameLevel;
