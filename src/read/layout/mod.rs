//! Which lines of a text are rows.
//!
//! `class` says what each line is, given the `style` of the rows. No reader drops a line itself: it hands the line to
//! the `ledger`, which refuses or reports whatever is doubtful.

pub mod class;

pub mod frame;

pub mod ledger;

pub mod look;
pub mod rows;

pub mod style;
