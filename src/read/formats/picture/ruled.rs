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
    let cropped = whole.without_margin(false);
    let (origin, walls) = cropped
        .as_ref()
        .map_or(([0; 2], whole), |(origin, walls)| (*origin, walls));
    let edges: [Vec<usize>; 2] = walls.edges().into();
    let longest = walls.width.max(walls.height);
    // The pitch of which the band takes the least share, and that band's width.
    let mut best: Option<(usize, usize)> = None;
    for pitch in (LEAST_PITCH..=longest.div_ceil(2)).rev() {
        if let (Some(across), Some(down)) = (band(&edges[0], pitch), band(&edges[1], pitch)) {
            let width = across.1.max(down.1);
            if best.is_none_or(|(best_pitch, best_width)| width * best_pitch < best_width * pitch) {
                best = Some((pitch, width));
            }
        }
    }
    let (pitch, _) = best?;
    let lines = [
        lines(&edges[0], pitch, origin[0])?,
        lines(&edges[1], pitch, origin[1])?,
    ];
    let cells = lines.each_ref().map(|lines| {
        lines
            .windows(2)
            .map(|pair| pair[0].end.midpoint(pair[1].start - 1))
            .collect::<Vec<usize>>()
    });
    let is_dark = |axis: usize, at: usize, across: usize| {
        if axis == 0 {
            whole.row(across)[at]
        } else {
            whole.row(at)[across]
        }
    };
    let walled = |axis: usize, line: &Range<usize>, across: usize| {
        line.clone().any(|at| is_dark(axis, at, across))
    };

    if cells[1]
        .iter()
        .any(|&y| cells[0].iter().any(|&x| is_dark(0, x, y)))
    {
        let has_gaps = |axis: usize| {
            let inner = &lines[axis][1..lines[axis].len() - 1];
            inner.iter().all(|line| {
                cells[1 - axis]
                    .iter()
                    .all(|&across| walled(axis, line, across))
            })
        };
        // Without a gap between two light tiles, these are blocks of uneven size.
        let are_light = |axis: usize| {
            cells[axis].windows(2).any(|pair| {
                cells[1 - axis]
                    .iter()
                    .any(|&across| pair.iter().all(|&at| !is_dark(axis, at, across)))
            })
        };
        let is_tiled = has_gaps(0) && has_gaps(1) && (are_light(0) || are_light(1));
        let starts = lines.map(|lines| {
            lines[..lines.len() - 1]
                .iter()
                .map(|line| line.start)
                .collect()
        });
        let [xs, ys] = cells;
        return is_tiled.then_some(Lattice {
            xs,
            ys,
            thin: false,
            pitch,
            starts,
        });
    }
    let mut middles: [Vec<usize>; 2] = Default::default();
    let mut starts: [Vec<usize>; 2] = Default::default();
    for axis in 0..2 {
        for (index, line) in lines[axis].iter().enumerate() {
            // One row of pixels must show all the walls of its line.
            let shows = |&at: &usize| {
                cells[1 - axis]
                    .iter()
                    .all(|&across| is_dark(axis, at, across) == walled(axis, line, across))
            };
            let cell = cells[axis].get(index);
            let beside = cell.unwrap_or(&cells[axis][cells[axis].len() - 1]);
            middles[axis].push(if line.is_empty() {
                *beside
            } else {
                line.clone().find(shows)?
            });
            starts[axis].push(line.start);
            if let Some(&cell) = cell {
                middles[axis].push(cell);
                starts[axis].push(line.end);
            }
        }
    }
    let [xs, ys] = middles;
    Some(Lattice {
        xs,
        ys,
        thin: true,
        pitch,
        starts,
    })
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
