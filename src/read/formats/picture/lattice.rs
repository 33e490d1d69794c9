//! Where a picture's cells are.

use super::bitmap::Bitmap;
use super::palette::Mark;
use super::ruled;
use crate::read::problem::{Problem, counted};
use crate::read::settings::Settings;
use std::collections::HashSet;

/// Up to this many cells a side, a picture may be open ground at one pixel a cell.
const SMALL_PICTURE: usize = 64;
/// A picture with more bands than this each way is a maze, and no single room.
const ROOM_BANDS: usize = 5;
/// In a cell of no more pixels a side than this, a mark fills its cell.
const SMALL_CELL: usize = 3;

/// Bands of pixels each way. With thin walls the odd ones are cells, and otherwise all are.
pub struct Lattice {
    /// The middle pixel of each band across, and of each band down.
    pub xs: Vec<usize>,
    pub ys: Vec<usize>,
    pub thin: bool,
    /// The pixels from one cell to the next.
    pub pitch: usize,
    /// The first pixel of each band across, and of each band down.
    pub starts: [Vec<usize>; 2],
}

impl Lattice {
    /// Bands that begin at `origin`, cover `size`, and are `widths` wide in turn.
    fn new(origin: [usize; 2], size: [usize; 2], widths: [usize; 2], thin: bool) -> Self {
        let starts = [0, 1].map(|axis| {
            let start = |band: usize| band / 2 * (widths[0] + widths[1]) + band % 2 * widths[0];
            (0..)
                .map(start)
                .take_while(|&at| at < size[axis])
                .map(|at| origin[axis] + at)
                .collect::<Vec<usize>>()
        });
        let [xs, ys] = starts.each_ref().map(|starts| {
            starts
                .iter()
                .enumerate()
                .map(|(band, at)| at + (widths[band % 2] - 1) / 2)
                .collect()
        });
        Self {
            xs,
            ys,
            thin,
            pitch: if thin {
                widths[0] + widths[1]
            } else {
                widths[0].min(widths[1])
            },
            starts,
        }
    }

    pub fn stated(walls: &Bitmap, size: usize) -> Result<Self, Problem> {
        let (columns, rows) = walls.edges();
        let stray = |edges: Vec<usize>, axis: &str| {
            edges
                .into_iter()
                .find(|edge| edge % size != 0)
                .map(|edge| format!("{axis} {edge}"))
        };
        match stray(columns, "x").or(stray(rows, "y")) {
            None => Ok(Self::new(
                [0; 2],
                [walls.width, walls.height],
                [size; 2],
                false,
            )),
            Some(place) => Err(Problem::new(
                format!(
                    "`cell-size` is {size}, but a wall or the picture ends inside a cell, at {place}"
                ),
                "correct the size, or crop the picture so that its cells begin at the top left",
            )),
        }
    }

    /// Where the settings say that the file is a PNG, a picture that seems to be drawn larger is still taken at the scale
    /// that its edges give.
    pub fn measured(whole: &Bitmap, marks: &[Mark], settings: &Settings) -> Result<Self, Problem> {
        let cropped = whole.without_margin(true);
        let (origin, walls) = cropped
            .as_ref()
            .map_or(([0; 2], whole), |(origin, walls)| (*origin, walls));
        let size = [walls.width, walls.height];
        let (columns, rows) = walls.edges();
        let edges = || columns.iter().chain(&rows).copied();

        // On a lattice each edge is where a wall begins or ends, and the picture begins and ends with a wall.
        let thickness = edges().min().unwrap_or(1);
        let span = gcd(
            walls.width - thickness.min(walls.width),
            walls.height - thickness.min(walls.height),
        );
        let fits = |pitch: &usize| {
            span.is_multiple_of(*pitch)
                && *pitch + thickness < walls.width.max(walls.height)
                && edges().all(|edge| edge % pitch == 0 || edge % pitch == thickness)
        };
        if let Some(pitch) = (thickness + 1..=span).rev().find(fits) {
            let thin = pitch > 2 * thickness;
            let lattice = Self::new(origin, size, [thickness, pitch - thickness], thin);
            let hollow = || {
                lattice.ys.iter().skip(1).step_by(2).all(|&y| {
                    lattice
                        .xs
                        .iter()
                        .skip(1)
                        .step_by(2)
                        .all(|&x| !whole.row(y)[x])
                })
            };
            let uneven = pitch != 2 * thickness && (thickness > 1 || walls.dark[0]);
            if (thin || uneven) && hollow() && !lattice.splits(marks) {
                if thin
                    && are_inset(&columns, pitch)
                    && are_inset(&rows, pitch)
                    && settings.cell_size.is_none()
                {
                    let cause = format!(
                        "the walls may be drawn inside each cell, twice over, or the cells may be {pitch} pixels wide"
                    );
                    let problem = Problem::new(
                        cause,
                        "export the maze with one line for each wall or, if each line is a wall of its own",
                    );
                    return Err(problem.set("cell-size", pitch.to_string()));
                }
                return Ok(lattice);
            }
        }

        let mut scale = if walls.dark.contains(&true) || !marks.is_empty() {
            edges().fold(0, gcd)
        } else {
            1
        };
        if Self::new(origin, size, [scale; 2], false).splits(marks)
            || scale <= SMALL_CELL
            || !walls.dark.contains(&true)
        {
            scale = mark_edges(marks, origin).fold(scale, gcd);
        }
        let drawn_larger = || match size[0].max(size[1]) / scale {
            ..=SMALL_PICTURE => {
                columns.len().min(rows.len()) > ROOM_BANDS
                    && !walls.has_single(false, scale)
                    && (walls.has_border(2) || !walls.has_single(true, scale))
                    && !is_one_cell(marks, origin, scale)
            }
            _ => !walls.has_narrow_gaps(scale),
        };
        let plain = Self::new(origin, size, [scale; 2], false);
        if settings.format.is_some() {
            return Ok(plain);
        }
        // Between ruled lines, most columns of pixels are like the one before.
        let ruled = if 3 * columns.len() > 2 * size[0] || is_one_cell(marks, origin, scale) {
            None
        } else {
            ruled::lattice(whole)
        };
        let or_open_ground = |problem: Problem| {
            problem
                .or("if it is open ground, to give the pixels of a cell")
                .set("cell-size", "[PIXELS]")
        };
        // Read pixel by pixel, every tile would be sealed in by its gap.
        if drawn_larger() || ruled.as_ref().is_some_and(|ruled| !ruled.thin) {
            return ruled.ok_or_else(|| or_open_ground(Problem::new(
                "the picture is not drawn on a regular lattice, so its cells cannot be counted",
                "export the maze with straight walls of one thickness and cells of one size, unscaled",
            )));
        }
        match ruled.filter(|ruled| ruled.size().0.min(ruled.size().1) > 1) {
            Some(ruled) => {
                let cause = format!(
                    "the picture may have {} a cell, or be drawn in lines at {}",
                    counted(scale, "pixel"),
                    ruled.pitch
                );
                let problem = Problem::new(cause, "if it is drawn in lines, export it larger");
                Err(problem
                    .or(format!("if a cell is {} wide", counted(scale, "pixel")))
                    .set("format", "\"png\""))
            }
            None => Ok(plain),
        }
    }

    /// The rows and columns of cells.
    pub fn size(&self) -> (usize, usize) {
        if self.thin {
            (self.ys.len() / 2, self.xs.len() / 2)
        } else {
            (self.ys.len(), self.xs.len())
        }
    }

    /// The middle pixel of each column of cells, and of each row.
    pub fn centres(&self) -> [Vec<usize>; 2] {
        let (skip, step) = if self.thin { (1, 2) } else { (0, 1) };
        [&self.xs, &self.ys]
            .map(|middles| middles.iter().skip(skip).step_by(step).copied().collect())
    }

    /// The row and column of the cell that holds a pixel or, in the margin or the border, is nearest to it.
    pub fn cell_at(&self, x: usize, y: usize) -> Option<(usize, usize)> {
        let cell = |starts: &[usize], at: usize| {
            let band = starts
                .partition_point(|&start| start <= at)
                .saturating_sub(1);
            if self.thin {
                Some(band.clamp(1, starts.len() - 2))
                    .filter(|band| band % 2 == 1)
                    .map(|band| band / 2)
            } else {
                Some(band)
            }
        };
        cell(&self.starts[1], y).zip(cell(&self.starts[0], x))
    }

    /// Whether a mark fills a corner of a band and not its middle, as it does where cells are smaller than the bands.
    fn splits(&self, marks: &[Mark]) -> bool {
        let marked: HashSet<(usize, usize)> = marks.iter().map(|mark| (mark.x, mark.y)).collect();
        let middle = |starts: &[usize], middles: &[usize], at: usize| {
            let band = starts
                .partition_point(|&start| start <= at)
                .checked_sub(1)?;
            let last = starts
                .get(band + 1)
                .map_or(2 * middles[band] - starts[band], |next| next - 1);
            (at == starts[band] || at == last).then_some((middles[band], starts[band] + last - at))
        };
        marks.iter().any(|mark| {
            let corner = middle(&self.starts[0], &self.xs, mark.x).zip(middle(
                &self.starts[1],
                &self.ys,
                mark.y,
            ));
            corner.is_some_and(|(x, y)| {
                !marked.contains(&(x.0, y.0)) || !marked.contains(&(x.1, y.1))
            })
        })
    }
}

/// Whether the walls are drawn inside their cells: their lines are never one pitch apart, or are near and far in turn.
fn are_inset(edges: &[usize], pitch: usize) -> bool {
    let mut lines: Vec<usize> = edges.iter().map(|edge| edge / pitch).collect();
    lines.dedup();
    let gaps: Vec<usize> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let alternate = gaps.len() > 3
        && gaps
            .windows(3)
            .all(|three| three[0] == three[2] && three[0] != three[1]);
    alternate || !gaps.contains(&1)
}

/// Each x and y, from the origin, at which a mark begins or ends.
fn mark_edges(marks: &[Mark], origin: [usize; 2]) -> impl Iterator<Item = usize> {
    let painted: HashSet<(usize, usize, usize)> = marks
        .iter()
        .map(|mark| (mark.x, mark.y, mark.colour))
        .collect();
    marks.iter().flat_map(move |&Mark { x, y, colour }| {
        let around = [
            (x.wrapping_sub(1), y, x, 0),
            (x + 1, y, x + 1, 0),
            (x, y.wrapping_sub(1), y, 1),
            (x, y + 1, y + 1, 1),
        ];
        around.map(|(x, y, edge, axis)| {
            if painted.contains(&(x, y, colour)) {
                0
            } else {
                edge.abs_diff(origin[axis])
            }
        })
    })
}

/// Whether some colour stands on just one cell's pixels, which shows that this is the scale.
fn is_one_cell(marks: &[Mark], origin: [usize; 2], scale: usize) -> bool {
    let colours: HashSet<usize> = marks.iter().map(|mark| mark.colour).collect();
    mark_edges(marks, origin).all(|edge| edge % scale == 0)
        && colours.into_iter().any(|colour| {
            marks.iter().filter(|mark| mark.colour == colour).count() == scale * scale
        })
}

pub fn gcd(first: usize, second: usize) -> usize {
    if second == 0 {
        first
    } else {
        gcd(second, first % second)
    }
}
