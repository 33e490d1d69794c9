//! The mazes in this package's own `mazes/` folder, as [`include_mazes!`](crate::include_mazes) gives them to any crate.
//!
//! ```
//! use constmaze::mazes;
//!
//! for maze in mazes::ALL {
//!     println!("{}: {:?} steps", maze.name(), maze.route().map(|route| route.steps()));
//! }
//! ```

#![allow(
    unused_imports,
    reason = "rustc lints what a macro writes only in the macro's own crate"
)]

crate::include_mazes!();
