//! The one test of a shape against the cells: which centres it holds, and which lines between two centres it cuts.
//!
//! Each row, column and diagonal of centres is a line, and the outline's crossings pair up into spans along it. A centre
//! on an outline counts as moved a hair to the right, and far less than that down. So a box holds its top and its left
//! edge, and no two lines disagree about the side that a centre is on.

use super::shape::{Outline, Spot, UNIT, add, cell_of};
use super::work::{ENTRY, ITEM, Work};
use crate::grid::Diagonals;
use crate::read::{Result, sort};
use std::ops::Range;

/// The step from a centre to the next, as x and y, on each kind of line. The diagonal ones come last.
pub const STEPS: [[i64; 2]; 4] = [[1, 0], [0, 1], [1, 1], [-1, 1]];
pub const STRAIGHT_LINES: usize = 2;
/// A cut's position between two centres is kept in this many parts, the notches.
pub const NOTCHES: i64 = 256;

/// Some columns and some rows.
pub type Window = [Range<i64>; 2];

/// Cells side by side.
#[derive(Clone, PartialEq, Eq)]
pub struct Run {
    pub xs: Range<i64>,
    pub y: i64,
}

impl Run {
    pub fn cell([x, y]: [i64; 2]) -> Self {
        Self { xs: x..x + 1, y }
    }

    pub fn holds(&self, [x, y]: [i64; 2]) -> bool {
        self.y == y && self.xs.contains(&x)
    }

    pub fn moved(&self, [x, y]: [i64; 2]) -> Self {
        Self {
            xs: self.xs.start + x..self.xs.end + x,
            y: self.y + y,
        }
    }
}

/// Run-length encodes a rectangle of tile numbers. Calls `put` with each run that is not 0, and its position.
pub fn for_each_run(
    numbers: &[u32],
    width: usize,
    mut put: impl FnMut(u32, Run) -> Result<()>,
) -> Result<()> {
    for (row, y) in numbers.chunks(width.max(1)).zip(0..) {
        let (mut x, end) = (0, row.len());
        while x < end {
            let (number, first) = (row[x], x);
            while x < end && row[x] == number {
                x += 1;
            }
            if number != 0 {
                let xs: Range<i64> = first as i64..x as i64;
                put(number, Run { xs, y })?;
            }
        }
    }
    Ok(())
}

/// The piece of a line that lies in a shape.
#[derive(Clone, Copy)]
pub struct Span {
    /// The line's place in `STEPS`, and one of its cells.
    pub way: usize,
    pub origin: [i64; 2],
    /// The parts of a step from that cell to where the span begins, and to just past its end.
    pub ends: [i64; 2],
}

impl Span {
    pub fn moved(mut self, by: [i64; 2]) -> Self {
        self.origin = add(self.origin, by);
        self
    }

    pub fn cell(&self, steps: i64) -> [i64; 2] {
        add(self.origin, STEPS[self.way].map(|step| steps * step))
    }

    /// The steps to the centres that it holds.
    pub fn held(&self) -> Range<i64> {
        centres(self.ends)
    }

    /// Where its ends are, counted from the centre after so many steps. Up to the next centre, that fits in a byte.
    pub fn notches(&self, steps: i64) -> [i64; 2] {
        self.ends
            .map(|part| (part - steps * UNIT - 1).div_euclid(UNIT / NOTCHES))
    }
}

/// Where a shape crosses the line from a centre to the next, and holds neither.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub way: usize,
    pub from: [i64; 2],
    /// Where the shape begins and ends on that line.
    pub notches: [u8; 2],
}

impl Crossing {
    pub fn to(&self) -> [i64; 2] {
        add(self.from, STEPS[self.way])
    }

    /// The cell whose centre is nearer to the cut. A tie goes to the later cell.
    pub fn nearer_cell(&self) -> [i64; 2] {
        if i64::from(self.notches[0]) + i64::from(self.notches[1]) + 2 < NOTCHES {
            self.from
        } else {
            self.to()
        }
    }
}

#[derive(Default)]
pub struct Footprint {
    pub held: Vec<Run>,
    pub cuts: Vec<Crossing>,
    pub spans: Vec<Span>,
    /// It crosses no row or column of centres, in the window or beyond it.
    pub is_speck: bool,
}

impl Footprint {
    /// Looks at the lines along which one moves, where they pass through a window.
    pub fn of(
        outline: &Outline,
        diagonals: Diagonals,
        window: &Window,
        work: &mut Work,
    ) -> Result<Self> {
        let [least, most] = outline.bounds();
        let is_between = |axis: usize| {
            least[axis] == most[axis]
                || lines_crossed([least[axis], most[axis]], outline.is_closed).is_empty()
        };
        let mut footprint = Self {
            is_speck: is_between(0) && is_between(1),
            ..Self::default()
        };
        for way in ways(diagonals) {
            // A diagonal move touches the corners of the tiles beside it, and `diagonals` alone says whether it may. Only where
            // it may pass between any two does a mere touch bar it, since other shapes that meet in a point are one wall.
            let is_block = outline.is_upright_box() && !footprint.held.is_empty();
            let may_touch = way >= STRAIGHT_LINES
                && outline.is_closed
                && (is_block || diagonals != Diagonals::Always);
            let crossings = crossings(outline, way, window, work)?;
            for pair in crossings.chunks(1 + usize::from(outline.is_closed)) {
                let (line, from) = pair[0];
                let span = Span {
                    way,
                    origin: if way == 0 { [0, line] } else { [line, 0] },
                    ends: [from, pair.get(1).map_or(from + 1, |second| second.1)],
                };
                if !may_touch || span.ends[1] - span.ends[0] > 1 {
                    footprint.add(span, outline.is_closed);
                }
            }
        }
        Ok(footprint)
    }

    /// The cells that a door with this outline would take, so that nothing which lies between the centres is lost.
    pub fn touched(outline: &Outline, window: &Window, work: &mut Work) -> Result<Vec<Run>> {
        work.spend(ENTRY * outline.corners.len() as u64)?;
        let own: Self = Self::of(outline, Diagonals::Never, window, work)?;
        let (mut runs, cuts): (Vec<Run>, Vec<Crossing>) = (own.held, own.cuts);
        runs.extend(cuts.iter().map(|cut| Run::cell(cut.nearer_cell())));
        if runs.is_empty() {
            runs.push(Run::cell(cell_of(outline.middle())));
        }
        Ok(runs)
    }

    fn add(&mut self, span: Span, is_closed: bool) {
        let held = span.held();
        if held.is_empty() {
            let steps = held.start - 1;
            let (way, from) = (span.way, span.cell(steps));
            let notches: [u8; 2] = span.notches(steps).map(|notch| notch as u8);
            self.cuts.push(Crossing { way, from, notches });
        } else if span.way == 0 {
            let y: i64 = span.origin[1];
            self.held.push(Run { xs: held, y });
        } else if !is_closed {
            // A polyline may run along a row, and so cross none.
            self.held.push(Run::cell(span.cell(held.start)));
        }
        self.spans.push(span);
    }
}

/// The places in `STEPS` of the lines along which one moves.
pub fn ways(diagonals: Diagonals) -> Range<usize> {
    match diagonals {
        Diagonals::Never => 0..STRAIGHT_LINES,
        _ => 0..STEPS.len(),
    }
}

/// A spot's place across the lines of one kind, and along them.
fn project(way: usize, [x, y]: Spot) -> [i64; 2] {
    if way == 0 {
        [y, x]
    } else {
        [x - STEPS[way][0] * y, y]
    }
}

/// The cell centres in a half-open range of a line.
pub fn centres([from, to]: [i64; 2]) -> Range<i64> {
    let next_centre = |part: i64| (part + UNIT - 1).div_euclid(UNIT);
    next_centre(from)..next_centre(to)
}

/// The lines between two places across them. A polyline has no inside to hold, so it counts wherever it touches.
fn lines_crossed([low, high]: [i64; 2], is_closed: bool) -> Range<i64> {
    centres([low, high + i64::from(!is_closed)])
}

/// Each line of one kind that an edge crosses, and where along it, in order.
fn crossings(
    outline: &Outline,
    way: usize,
    [xs, ys]: &Window,
    work: &mut Work,
) -> Result<Vec<(i64, i64)>> {
    let corners: [[i64; 2]; 2] =
        [xs.start, xs.end].map(|x| [ys.start, ys.end].map(|y| project(way, [x, y])[0]));
    let wanted: &mut [i64] = &mut corners.concat();
    sort(wanted);
    let mut crossings = Vec::new();
    for [from, to] in outline.edges() {
        let (from, to) = (project(way, from), project(way, to));
        let ([low, start], [high, end]) = (from.min(to), from.max(to));
        let lines = lines_crossed([low, high], outline.is_closed);
        let lines = lines.start.max(wanted[0])..lines.end.min(wanted[3] + 1);
        if low == high || lines.is_empty() {
            continue;
        }
        work.spend(ITEM * (lines.end - lines.start) as u64)?;
        for line in lines {
            let rise: i128 = i128::from(end - start) * i128::from(line * UNIT - low);
            let run: i128 = i128::from(high - low);
            let along = start + rise.div_euclid(run) as i64;
            // A centre that is exactly on the edge, moved to the right, may be before it.
            let is_later = rise % run != 0 || way != 0 && end > start;
            crossings.push((line, along + i64::from(is_later && outline.is_closed)));
        }
    }
    crossings.sort_unstable();
    Ok(crossings)
}
