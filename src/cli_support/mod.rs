//! What the command needs of the library beyond its API: the readers, a verdict, and what to draw.

mod checked;
mod inspect;

pub use crate::explain::survey::Wall;
pub use crate::grid::spec::{Ends, Origin, SettingsSource, Spec};
pub use crate::read::files::{disk, unicode};
pub use crate::read::{level, limits, load, problem, settings};
pub use crate::rules::verify::verify;
pub use crate::search::answer::Answer;
pub use crate::search::blocks::fill::reaches_all;
pub use crate::search::shortest::{Method, search};
pub use checked::{Checked, Region, allowing_no_route, buffer, fits};
pub use inspect::*;
