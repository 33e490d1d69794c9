//! A wall's outline cut along the borders of the cells, so that the edges near a move are found by their cell.

use super::footprint::Window;
use super::shape::{Outline, Point, UNIT, between, bounds};
use super::work::{ITEM, Work};
use crate::read::Result;
use std::collections::BTreeMap;

pub type Segment = [Point; 2];

/// The edges that lie in one cell, in pixels from its centre.
pub struct Patch {
    pub cell: [i64; 2],
    pub edges: Vec<Segment>,
    /// The top left and the bottom right of the edges.
    pub bounds: [Point; 2],
}

impl Patch {
    /// The four sides of a cell of this size.
    pub fn block(size: Point) -> Self {
        let [x, y]: Point = size.map(|side| side / 2.0);
        let corners: [Point; 5] = [[-x, -y], [x, -y], [x, y], [-x, y], [-x, -y]];
        let sides = corners.windows(2).map(|pair| [pair[0], pair[1]]);
        Self::new(([0, 0], sides.collect()))
    }

    /// Those of an outline that are in a window. `size` is a cell's width and height in pixels.
    pub fn all(
        outline: &Outline,
        size: Point,
        window: &Window,
        work: &mut Work,
    ) -> Result<Vec<Self>> {
        let in_cells = |spot: [i64; 2]| spot.map(|part| part as f64 / UNIT as f64);
        let inside: Point = in_cells(outline.middle());
        let mut found: BTreeMap<[i64; 2], Vec<Segment>> = BTreeMap::new();
        for edge in outline.edges() {
            for piece in pieces(edge.map(in_cells), window, work)? {
                // An edge that runs along a border goes to the cell on its shape's side.
                let middle: Point = between(between(piece[0], piece[1], 0.5), inside, 1e-12);
                let cell: [i64; 2] = middle.map(|place| (place + 0.5).floor() as i64);
                let in_pixels =
                    |end: Point| [0, 1].map(|axis| (end[axis] - cell[axis] as f64) * size[axis]);
                if window[0].contains(&cell[0]) && window[1].contains(&cell[1]) {
                    found.entry(cell).or_default().push(piece.map(in_pixels));
                }
            }
        }
        Ok(Vec::from_iter(found.into_iter().map(Self::new)))
    }

    fn new((cell, edges): ([i64; 2], Vec<Segment>)) -> Self {
        let bounds: [Point; 2] = bounds(edges.as_flattened());
        Self {
            cell,
            edges,
            bounds,
        }
    }
}

/// An edge, given in cells, cut wherever it crosses a border in the window.
fn pieces([from, to]: Segment, window: &Window, work: &mut Work) -> Result<Vec<Segment>> {
    let mut parts: Vec<f64> = vec![0.0, 1.0];
    for axis in [0, 1] {
        let (low, high): (f64, f64) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
        // The border before the cell n is at n - 0.5.
        let first: i64 = ((low + 0.5).floor() as i64 + 1).max(window[axis].start);
        let last: i64 = ((high + 0.5).ceil() as i64 - 1).min(window[axis].end);
        work.spend(ITEM * (last - first + 2).max(1) as u64)?;
        let part = |cell: i64| (cell as f64 - 0.5 - from[axis]) / (to[axis] - from[axis]);
        parts.extend((first..=last).map(part));
    }
    parts.sort_unstable_by(f64::total_cmp);
    let piece = |pair: &[f64]| [between(from, to, pair[0]), between(from, to, pair[1])];
    Ok(parts.windows(2).map(piece).collect())
}
