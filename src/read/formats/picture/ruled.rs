//! Pictures that a drawing library has ruled: thin walls drawn as lines, or square tiles with a dark gap round each.
//!
//! Lines are cut off at the picture's edge, and their ends stop short or overshoot. So the edges are only near a
//! lattice. They must all lie in narrow bands at one pitch, and then every cell and every wall has one tone.

use super::bitmap::Bitmap;
use super::lattice::Lattice;
use std::ops::Range;

const LEAST_PITCH: usize = 6;
/// A band takes at most so many hundredths of the pitch.
const BAND_SHARE: usize = 40;

pub fn lattice(whole: &Bitmap) -> Option<Lattice> {
    let cropped: Option<([usize; 2], Bitmap)> = whole.without_margin(false);
    let (origin, walls) = cropped
        .as_ref()
        .map_or(([0; 2], whole), |own| (own.0, &own.1));
    let [columns, rows] = walls.edges();
    // The pitch of which the band takes the least share, and that band's width.
    let mut best: Option<(usize, usize)> = None;
    for pitch in (LEAST_PITCH..=walls.width.max(walls.height).div_ceil(2)).rev() {
        if let (Some(across), Some(down)) = (band(&columns, pitch), band(&rows, pitch)) {
            let width: usize = across.1.max(down.1);
            if best.is_none_or(|(best_pitch, best_width)| width * best_pitch < best_width * pitch) {
                best = Some((pitch, width));
            }
        }
    }
    let (pitch, _) = best?;
    let lines = [
        lines(&columns, pitch, origin[0])?,
        lines(&rows, pitch, origin[1])?,
    ];
    let middle = |pair: &[Range<usize>]| pair[0].end.midpoint(pair[1].start - 1);
    let cells = [0, 1].map(|axis| Vec::from_iter(lines[axis].windows(2).map(middle)));
    let has_dark_cell = |&y: &usize| cells[0].iter().any(|&x| whole.row(y)[x]);
    let thin: bool = !cells[1].iter().any(has_dark_cell);
    let ruling = Ruling {
        whole,
        lines,
        cells,
    };
    let bands = |axis: usize| {
        if thin {
            ruling.walls(axis)
        } else {
            ruling.tiles(axis)
        }
    };
    let ((xs, left), (ys, top)) = (bands(0)?, bands(1)?);
    // Without a gap between two light tiles, these are blocks of uneven size.
    let is_ruled: bool = thin || ruling.has_light_pair(0) || ruling.has_light_pair(1);
    is_ruled.then_some(Lattice {
        xs,
        ys,
        thin,
        pitch,
        starts: [left, top],
    })
}

/// The pixels of each line and the middle pixel of each cell: along x, which is axis 0, and along y.
struct Ruling<'a> {
    whole: &'a Bitmap,
    lines: [Vec<Range<usize>>; 2],
    cells: [Vec<usize>; 2],
}

impl Ruling<'_> {
    fn is_dark(&self, axis: usize, at: usize, across: usize) -> bool {
        let (x, y): (usize, usize) = if axis == 0 {
            (at, across)
        } else {
            (across, at)
        };
        self.whole.row(y)[x]
    }

    /// Whether a line is drawn beside each of the cells along it.
    fn drawn(&self, axis: usize, line: &Range<usize>) -> Vec<bool> {
        let is_drawn = |&across: &usize| line.clone().any(|at| self.is_dark(axis, at, across));
        self.cells[1 - axis].iter().map(is_drawn).collect()
    }

    fn has_light_pair(&self, axis: usize) -> bool {
        self.cells[axis].windows(2).any(|pair| {
            let are_light =
                |&across: &usize| pair.iter().all(|&at| !self.is_dark(axis, at, across));
            self.cells[1 - axis].iter().any(are_light)
        })
    }

    /// The middle and the first pixel of each tile, if a gap parts every two.
    fn tiles(&self, axis: usize) -> Option<(Vec<usize>, Vec<usize>)> {
        let (_, lines) = self.lines[axis].split_last()?;
        let has_gaps: bool = lines[1..]
            .iter()
            .all(|line| !self.drawn(axis, line).contains(&false));
        let starts: Vec<usize> = lines.iter().map(|line| line.start).collect();
        has_gaps.then(|| (self.cells[axis].clone(), starts))
    }

    /// The middle and the first pixel of each line and cell in turn. One row of pixels must show all the walls of a line.
    fn walls(&self, axis: usize) -> Option<(Vec<usize>, Vec<usize>)> {
        let mut bands: Vec<(usize, usize)> = Vec::new();
        for (index, line) in self.lines[axis].iter().enumerate() {
            let drawn: Vec<bool> = self.drawn(axis, line);
            let shows = |&at: &usize| {
                let mut along = self.cells[1 - axis].iter().zip(&drawn);
                along.all(|(&across, &is_drawn)| self.is_dark(axis, at, across) == is_drawn)
            };
            let cell: Option<&usize> = self.cells[axis].get(index);
            let beside = cell.or(self.cells[axis].last()).filter(|_| line.is_empty());
            bands.push((line.clone().find(shows).or(beside.copied())?, line.start));
            bands.extend(cell.map(|&cell| (cell, line.end)));
        }
        Some(bands.into_iter().unzip())
    }
}

/// The band round each multiple of the pitch that holds all the edges: how far it begins before, and its width.
fn band(edges: &[usize], pitch: usize) -> Option<(usize, usize)> {
    let (mut before, mut after) = (0, 0);
    for edge in edges {
        match edge % pitch {
            past if 2 * past < pitch => after = after.max(past),
            past => before = before.max(pitch - past),
        }
        if 100 * (before + after) > BAND_SHARE * pitch {
            return None;
        }
    }
    Some((before, before + after))
}

/// The pixels of each line, from border to border. The last edge is the picture's own.
fn lines(edges: &[usize], pitch: usize, origin: usize) -> Option<Vec<Range<usize>>> {
    let (before, width) = band(edges, pitch)?;
    let size = *edges.last()?;
    let place =
        |line: usize, into: usize| origin + (line * pitch + into).saturating_sub(before).min(size);
    let lines: Vec<Range<usize>> = (0..=(size + before) / pitch)
        .map(|line| place(line, 0)..place(line, width))
        .collect();
    (lines.len() > 1 && width > 0).then_some(lines)
}
