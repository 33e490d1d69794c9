//! The objects of a map once they are laid: where each stands, and what lies between it and its cell.

use super::effect::Body;
use super::fences::{Fences, IsOpen};
use super::figure::Object;
use super::footprint::{Crossing, Span};
use super::shape::{Outline, Spot, UNIT, cell_of};
use super::work::Work;
use crate::read::level::buried::offer_opening;
use crate::read::{Result, Settings, problem, sort_by};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

pub struct Placed {
    pub object: Object,
    pub body: Rc<Body>,
    /// The cells by which `body` is moved.
    pub shift: [i64; 2],
    /// The cell on which it stands, unless that is off the map.
    pub home: Option<usize>,
    /// The cells of a door or of a linked portal.
    pub cells: Vec<usize>,
}

#[derive(Default)]
pub struct Placements {
    pub all: Vec<Placed>,
    /// The places in `all` of the levers, and of the objects that linked portals lead to.
    pub linked: Vec<usize>,
    /// The walls that may pass through a cell and leave it open, each with the cells by which it is moved.
    pub slender: Vec<(Rc<Outline>, [i32; 2])>,
}

impl Placements {
    /// The objects that have a role.
    fn named(&self) -> impl Iterator<Item = &Placed> {
        let is_named = |own: &&Placed| own.object.id.is_some() && !own.body.names.is_empty();
        self.all.iter().filter(is_named).chain(self.linked())
    }

    fn linked(&self) -> impl Iterator<Item = &Placed> {
        self.linked.iter().map(|&place| &self.all[place])
    }

    /// The label of an object on each cell that has one, for messages. Any other object wins over a wall or a floor.
    pub fn labels(&self) -> HashMap<usize, String> {
        let mut named: Vec<&Placed> = self.named().collect();
        let rank = |Body { roles, names, .. }: &Body| (!roles.wall, roles.acts || names.is_empty());
        sort_by(&mut named, |one, other| {
            rank(&one.body).cmp(&rank(&other.body))
        });
        let label = |placed: &Placed| Some((placed.home?, placed.object.label.clone()));
        named.into_iter().filter_map(label).collect()
    }

    /// An object is snapped to its cell's centre. This refuses one that the snap would carry through a wall.
    pub fn refuse_wrong_sides(&self, is_open: impl IsOpen, work: &mut Work) -> Result<()> {
        let is_moved = |placed: &&Placed| {
            let (roles, holds_centre) = (placed.body.roles, placed.body.holds_centre);
            placed.object.id.is_some()
                && !roles.opens
                && (roles.stands || roles.acts && roles.meets && !roles.door && !holds_centre)
        };
        let mut by_cell: BTreeMap<[i64; 2], Vec<&Object>> = BTreeMap::new();
        for placed in self.all.iter().filter(is_moved).chain(self.linked()) {
            let [x, y] = cell_of(placed.object.middle);
            if is_open([x, y]) && placed.object.middle != [x * UNIT, y * UNIT] {
                by_cell.entry([y, x]).or_default().push(&placed.object);
            }
        }
        if by_cell.is_empty() {
            return Ok(());
        }
        for (outline, shift) in &self.slender {
            let [right, down] = shift.map(i64::from);
            let [[left, top], [last, bottom]] = outline.bounds().map(cell_of);
            for (&[y, x], objects) in
                by_cell.range([top + down, left + right]..=[bottom + down, last + right])
            {
                let is_near = (left..=last).contains(&(x - right));
                let tests: usize = objects.len() * outline.corners.len();
                work.spend(if is_near { tests as u64 } else { 1 })?;
                let local = |[x, y]: Spot| [x - right * UNIT, y - down * UNIT];
                let is_parted = |object: &&&Object| {
                    is_near && outline.parts(local(object.middle), local([x * UNIT, y * UNIT]))
                };
                if let Some(object) = objects.iter().find(is_parted) {
                    return Err(problem!(
                        "a wall runs between {} and the centre of its cell ({y}, {x})",
                        object.label,
                        help = "move it to a cell whose centre is on its own side of the wall"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Refuses a door that has a thin wall wherever one would pass through it.
    pub fn refuse_fenced_doors(
        &self,
        fences: &Fences,
        settings: &Settings,
        is_open: impl IsOpen,
    ) -> Result<()> {
        let is_fenced = |placed: &&Placed| {
            let (mut fenced, mut free) = (false, false);
            for span in &placed.body.spans {
                let span: Span = span.moved(placed.shift);
                let bars = |cut: &Crossing| is_open(cut.from) && is_open(cut.to());
                let has_fence = fences.under(&span).iter().any(bars);
                let next = span.held().start;
                fenced |= has_fence;
                free |= !has_fence
                    && span.held().is_empty()
                    && is_open(span.cell(next - 1))
                    && is_open(span.cell(next));
            }
            fenced && !free
        };
        for placed in self.all.iter().filter(is_fenced) {
            let is_own = |door: &&String| placed.body.names.contains(door);
            for door in settings.door_symbols().filter(is_own) {
                settings.doubt(door, "the wall is meant to stay", || {
                    let problem = problem!(
                        "the door `{door}` lies on a thin wall",
                        help = "make a gap in the wall"
                    );
                    offer_opening(problem.near(&placed.object.label), door, settings)
                })?;
            }
        }
        Ok(())
    }
}
