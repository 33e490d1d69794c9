//! Where a picture's cells are.

use super::palette::Mark;
use std::collections::HashSet;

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
    pub fn new(origin: [usize; 2], size: [usize; 2], widths: [usize; 2], thin: bool) -> Self {
        let start = |band: usize| band / 2 * (widths[0] + widths[1]) + band % 2 * widths[0];
        let starts: [Vec<usize>; 2] = [0, 1].map(|axis| {
            let inside = (0..).map(start).take_while(|&at| at < size[axis]);
            inside.map(|at| origin[axis] + at).collect()
        });
        let middle = |(band, at): (usize, &usize)| at + (widths[band % 2] - 1) / 2;
        let middles = |starts: &Vec<usize>| starts.iter().enumerate().map(middle).collect();
        let [xs, ys] = starts.each_ref().map(middles);
        let pitch: usize = if thin {
            widths[0] + widths[1]
        } else {
            widths[0].min(widths[1])
        };
        Self {
            xs,
            ys,
            thin,
            pitch,
            starts,
        }
    }

    /// The rows and columns of cells.
    pub fn size(&self) -> (usize, usize) {
        let bands: usize = 1 + usize::from(self.thin);
        (self.ys.len() / bands, self.xs.len() / bands)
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
            let band: usize = band_at(starts, at).unwrap_or(0);
            if !self.thin {
                return Some(band);
            }
            let band: usize = band.clamp(1, starts.len() - 2);
            (band % 2 == 1).then_some(band / 2)
        };
        cell(&self.starts[1], y).zip(cell(&self.starts[0], x))
    }

    /// Whether a mark fills a corner of a band and not its middle, as it does where cells are smaller than the bands.
    pub fn splits(&self, marks: &[Mark]) -> bool {
        let marked: HashSet<(usize, usize)> = marks.iter().map(|mark| (mark.x, mark.y)).collect();
        // For a pixel at one end of its band, the band's middle and its other end.
        let rest = |starts: &[usize], middles: &[usize], at: usize| {
            let band: usize = band_at(starts, at)?;
            let (first, middle): (usize, usize) = (starts[band], middles[band]);
            let last: usize = starts
                .get(band + 1)
                .map_or(2 * middle - first, |next| next - 1);
            (at == first || at == last).then(|| [middle, first + last - at])
        };
        marks.iter().any(|mark| {
            let xs: Option<[usize; 2]> = rest(&self.starts[0], &self.xs, mark.x);
            let both = xs.zip(rest(&self.starts[1], &self.ys, mark.y));
            both.is_some_and(|(xs, ys)| xs.into_iter().zip(ys).any(|at| !marked.contains(&at)))
        })
    }
}

fn band_at(starts: &[usize], at: usize) -> Option<usize> {
    starts.partition_point(|&start| start <= at).checked_sub(1)
}
