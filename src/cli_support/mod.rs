//! What the command needs of the library beyond its API: the readers, a verdict, and what to draw.

mod checked;
mod inspect;

pub use crate::build::names::{Modules, maze_name};
pub use crate::explain::survey::Wall;
pub use crate::grid::spec::{Ends, Origin, SettingsSource, Spec};
pub use crate::grid::tile::{ANY_WAY, Tile};
pub use crate::read::files::disk::{read_file, read_stream, shown, slashed, write_whole};
pub use crate::read::files::unicode::{decode, plain};
pub use crate::read::level::{Level, OwnRules};
pub use crate::read::limits::Purpose;
pub use crate::read::load::{Loaded, Loader};
pub use crate::read::problem::{Document, Problem, Report, closest, counted, printable};
pub use crate::read::settings::change::Change;
pub use crate::read::settings::value::{Value, parse_value};
pub use crate::read::settings::{Syntax, keys::KEYS};
pub use crate::rules::verify::verify;
pub use checked::{Checked, Region, allowing_no_route, buffer, fits};
pub use inspect::{
    Progress, bytes, ends, enters, has_aim, has_wall, lands, portal_target, tile_on, without_state,
};
