//! Places the levels of one maze on its grid.

use crate::read::formats::editors::shape;
use crate::read::formats::editors::{Node, Point, Window};
use crate::read::{Result, problem};
use std::collections::BTreeMap;

pub struct World<'a> {
    pub levels: Vec<Site<'a>>,
    /// The columns and the rows of the whole.
    pub size: [usize; 2],
    /// The column and row that LDtk shows for the first cell.
    pub origin: [i64; 2],
    /// A note of the levels that are not where LDtk shows them.
    pub layout: Option<String>,
}

/// A level and its place.
pub struct Site<'a> {
    pub level: Node<'a>,
    /// Its place among the levels in the file.
    pub place: usize,
    /// Its depth and, in a linear layout, its place. Only levels of one group can touch.
    group: (i64, usize),
    /// Its top left, in pixels.
    pub corner: Point,
    pub size: Point,
}

impl Site<'_> {
    pub fn name(&self) -> &str {
        self.level.text("identifier")
    }

    fn far_corner(&self) -> Point {
        [0, 1].map(|axis| self.corner[axis] + self.size[axis])
    }

    /// The cells whose centres it holds.
    pub fn cells(&self, cell: f64) -> Window {
        let next_centre = |pixel: f64| (pixel / cell - 0.5).ceil() as i64;
        [0, 1].map(|axis| next_centre(self.corner[axis])..next_centre(self.far_corner()[axis]))
    }

    /// Whether less than so many pixels lie between two levels.
    pub fn is_within(&self, gap: f64, other: &Self) -> bool {
        let (far, others_far) = (self.far_corner(), other.far_corner());
        (0..2).all(|axis| {
            self.corner[axis] < others_far[axis] + gap && other.corner[axis] < far[axis] + gap
        })
    }
}

/// The top left and the bottom right of some levels.
fn bounds(levels: &[Site<'_>]) -> [Point; 2] {
    let corners = levels.iter().flat_map(|own| [own.corner, own.far_corner()]);
    shape::bounds(&corners.collect::<Vec<Point>>())
}

impl<'a> World<'a> {
    /// Each level comes as the project lists it, and with its layers. `layout` is `None` for a level by itself.
    pub fn new(levels: &[(Node<'a>, Node<'a>)], layout: Option<&str>, cell: f64) -> Result<Self> {
        let mut depths: BTreeMap<(u64, i64), Vec<Site<'a>>> = BTreeMap::new();
        let is_linear: bool = layout.is_some_and(|layout| layout.starts_with("Linear"));
        let mut along = 0.0;
        for (place, &(listed, level)) in levels.iter().enumerate() {
            let size = listed.pair(["pxWid", "pxHei"])?;
            let (corner, length) = match layout {
                None => ([0.0; 2], 0.0),
                Some("LinearHorizontal") => ([along, 0.0], size[0]),
                Some("LinearVertical") => ([0.0, along], size[1]),
                Some(_) => (listed.pair(["worldX", "worldY"])?, 0.0),
            };
            // The levels of a linear layout do not touch, so an empty cell follows each.
            along += ((length / cell).ceil() + 1.0) * cell;
            let depth = listed.number("worldDepth")? as i64;
            let group: (i64, usize) = (depth, if is_linear { place } else { 0 });
            let sites = depths.entry((depth.unsigned_abs(), depth)).or_default();
            sites.push(Site {
                level,
                place,
                group,
                corner,
                size,
            });
        }

        let mut placed: Vec<Site<'a>> = Vec::new();
        let mut moves: Vec<String> = Vec::new();
        if is_linear && levels.len() > 1 {
            moves.push("the levels of a linear layout are set a cell apart".to_owned());
        }
        for ((_, depth), mut sites) in depths {
            if let Some([x, y]) = set_apart(&mut sites, &placed, cell) {
                moves.push(format!(
                    "depth {depth} is moved by {x} columns and {y} rows"
                ));
            }
            placed.extend(sites);
        }
        let [from, to] = bounds(&placed);
        for site in &mut placed {
            site.corner = [0, 1].map(|axis| site.corner[axis] - from[axis]);
            if site.corner.iter().any(|pixel| pixel % cell != 0.0) {
                return Err(problem!(
                    "the level `{}` is not on the same grid of {cell} pixels as the others",
                    site.name(),
                    help = "move it onto the grid or, to prove each level alone"
                )
                .set("join", "false"));
            }
        }
        Ok(Self {
            levels: placed,
            size: [0, 1].map(|axis| ((to[axis] - from[axis]) / cell).ceil() as usize),
            origin: from.map(|pixel| (pixel / cell) as i64),
            layout: (!moves.is_empty()).then(|| moves.join("; ")),
        })
    }

    /// The least rectangle of cells round the levels of each group.
    pub fn windows(&self, cell: f64) -> impl Iterator<Item = (&[Site<'a>], Window)> {
        let groups = self.levels.chunk_by(|one, other| one.group == other.group);
        groups.map(move |sites| {
            let [from, to]: [Point; 2] = bounds(sites);
            let span = |axis: usize| (from[axis] / cell) as i64..(to[axis] / cell).ceil() as i64;
            (sites, [0, 1].map(span))
        })
    }
}

/// Moves the levels of one depth below all the others, with a row between, if they touch any or are off their grid.
/// Gives the cells by which they are moved.
fn set_apart(sites: &mut [Site<'_>], others: &[Site<'_>], cell: f64) -> Option<Point> {
    let [from, to] = bounds(others);
    let [own, _] = bounds(sites);
    let is_on_grid = (0..2).all(|axis| (own[axis] - from[axis]) % cell == 0.0);
    let touches = |site: &Site<'_>| others.iter().any(|other| site.is_within(cell, other));
    if others.is_empty() || is_on_grid && !sites.iter().any(touches) {
        return None;
    }
    let below = from[1] + ((to[1] - from[1]) / cell + 1.0).ceil() * cell;
    let by = [from[0] - own[0], below - own[1]];
    for site in sites {
        site.corner = [site.corner[0] + by[0], site.corner[1] + by[1]];
    }
    Some(by.map(|pixels| pixels / cell))
}
