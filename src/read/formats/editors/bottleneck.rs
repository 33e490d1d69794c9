//! Whether one move passes between walls that are too close together for the player.
//!
//! The player is a disc. A gap is the line from a wall's corner to the nearest point of another edge, where the circle
//! on that line holds no wall. Those lines are all the bottlenecks, so a route that crosses no short one can be walked.
//! How near one wall comes to a centre does not matter, which keeps a corridor open that is only off the lattice.

use super::patch::Segment;
use super::shape::{Point, between};
use super::work::Work;
use crate::read::Result;

/// The part of its width by which a gap may be too narrow, since outlines are rounded.
const LEEWAY: f64 = 1e-4;
/// The pixels by which a centre is moved to break a tie, in the same direction as in `footprint`.
const NUDGE: Point = [1e-7, 1e-10];
/// Lengths that differ by fewer pixels than this are equal.
const EPSILON: f64 = 1e-6;

/// The part of a move from the origin to `end` at which it crosses a gap between these edges that is too narrow.
pub fn crossing(edges: &[Segment], end: Point, width: f64, work: &mut Work) -> Result<Option<f64>> {
    let length: f64 = distance([0.0; 2], end);
    // A diagonal move may touch a wall's corner, and must not slip past the end of a gap there.
    let slack: f64 = if end.contains(&0.0) { 0.0 } else { EPSILON };
    // How far a point is to one side of the move, and how far along it, in pixels.
    let aside = |[x, y]: Point| ((y - NUDGE[1]) * end[0] - (x - NUDGE[0]) * end[1]) / length;
    let along = |[x, y]: Point| ((x - NUDGE[0]) * end[0] + (y - NUDGE[1]) * end[1]) / length;
    let narrow: f64 = width * (1.0 - LEEWAY);
    // Each edge with the least distance at which it can be from the move, if it reaches to one side.
    let beside = |sign: f64| -> Vec<(f64, Segment)> {
        let measured = edges.iter().filter_map(|&[from, to]| {
            let (first, second): (f64, f64) = (sign * aside(from), sign * aside(to));
            let beyond: f64 =
                (along(from).min(along(to)) - length).max(-along(from).max(along(to)));
            let apart: f64 = first.min(second).max(0.0).hypot(beyond.max(0.0));
            (first.max(second) > -slack).then_some((apart, [from, to]))
        });
        let mut side: Vec<(f64, Segment)> = measured.collect();
        side.sort_unstable_by(|first, second| first.0.total_cmp(&second.0));
        side
    };
    work.spend(16 * edges.len() as u64)?;
    let [left, right]: [Vec<(f64, Segment)>; 2] = [-1.0, 1.0].map(beside);
    for &(apart, first) in &left {
        for &(_, second) in right.iter().take_while(|other| apart + other.0 < narrow) {
            work.spend(8)?;
            for (corner, edge) in [
                (first[0], second),
                (first[1], second),
                (second[0], first),
                (second[1], first),
            ] {
                let foot: Point = nearest(edge, corner);
                let (gap, own, other): (f64, f64, f64) =
                    (distance(corner, foot), aside(corner), aside(foot));
                let is_narrow: bool = gap >= EPSILON && gap < narrow;
                if !is_narrow || own.min(other) >= slack || own.max(other) <= -slack {
                    continue;
                }
                let part: f64 =
                    along(between(corner, foot, (own / (own - other)).clamp(0.0, 1.0))) / length;
                let middle: Point = between(corner, foot, 0.5);
                let is_clear =
                    |&edge: &Segment| distance(middle, nearest(edge, middle)) > gap / 2.0 - EPSILON;
                // Mostly one of these two edges is in the circle, which spares a look at all the others.
                if (0.0..1.0).contains(&part) && is_clear(&first) && is_clear(&second) {
                    work.spend(2 * edges.len() as u64)?;
                    if edges.iter().all(is_clear) {
                        return Ok(Some(part));
                    }
                }
            }
        }
    }
    Ok(None)
}

fn distance(from: Point, to: Point) -> f64 {
    let (x, y): (f64, f64) = (to[0] - from[0], to[1] - from[1]);
    (x * x + y * y).sqrt()
}

/// The point of an edge that is nearest to another point.
fn nearest([from, to]: Segment, point: Point) -> Point {
    let (x, y): (f64, f64) = (to[0] - from[0], to[1] - from[1]);
    let along: f64 = (point[0] - from[0]) * x + (point[1] - from[1]) * y;
    let part: f64 = along / (x * x + y * y).max(f64::MIN_POSITIVE);
    between(from, to, part.clamp(0.0, 1.0))
}
