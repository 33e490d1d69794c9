//! What a tile or an object does to the cells. It is worked out once, and a tile's is then put wherever the tile is.

use super::footprint::{Crossing, Run, Span};
use super::inventory::List;
use super::names::Tally;
use super::patch::Patch;
use super::shape::{Outline, Spot};
use super::slips::Slip;
use super::surface::Brush;
use std::rc::Rc;

#[derive(Default)]
pub struct Effect {
    pub tally: Tally,
    /// In the order of painting.
    pub runs: Vec<(Run, Brush)>,
    /// The cells of all its names, for the inventory.
    pub marks: Vec<(Run, List)>,
    /// The lines that its walls cut.
    pub cuts: Vec<Crossing>,
    /// The outlines of its walls that may pass through a cell and leave it open.
    pub slender: Vec<Rc<Outline>>,
    /// The edges of its walls that do not fill their cells, between which gaps are measured.
    pub patches: Vec<Rc<Patch>>,
    /// The edges of its doors.
    pub door_patches: Vec<Rc<Patch>>,
    /// The cells and the lines from which it takes walls away.
    pub opened: Vec<Run>,
    pub openings: Vec<Span>,
    pub body: Rc<Body>,
    pub slips: Vec<Rc<Slip>>,
    /// It has a collision shape for which no name says whether it is a wall.
    pub has_unnamed_shape: bool,
    /// It paints no more than one cell and leaves all lines alone, so a whole run of it is put at once.
    pub is_plain: bool,
    /// What one use of it costs, in the units of `Work`.
    pub work: u64,
}

/// The tile or the object itself, apart from its collision shapes.
#[derive(Default)]
pub struct Body {
    /// Its declared names.
    pub names: Vec<String>,
    pub roles: Roles,
    /// The middle of its outline, and the cell on which it stands.
    pub middle: Spot,
    pub home: [i64; 2],
    pub holds_centre: bool,
    /// The cells that it covers, if it has a name for them that is no wall.
    pub runs: Vec<Run>,
    /// The lines that it covers, if it is a door.
    pub spans: Vec<Span>,
}

/// What a figure's names make of it.
#[derive(Clone, Copy, Default)]
pub struct Roles {
    pub wall: bool,
    pub opens: bool,
    pub door: bool,
    /// It stands on one cell: a start, a key, an item or a portal's target.
    pub stands: bool,
    /// A move that crosses it must meet it: a door, a goal, a portal, a one-way cell or a cost.
    pub meets: bool,
    /// Some name of it has a role beyond a floor and a cost.
    pub acts: bool,
}
