//! Undoes the smoothing of a picture whose walls are straight.
//!
//! Smoothing keeps the amount of ink. So between a wall and the floor, the sum of how much wall each mixed pixel is
//! tells exactly where the edge was.

use super::bitmap::Bitmap;
use super::palette::{Image, Tone};

/// The most pixels over which an edge is spread.
const WIDEST_BLUR: usize = 6;

/// The walls before smoothing. `None` unless every pixel that is not mixed agrees with them.
pub fn sharpened(picture: &Image, tones: &[Tone]) -> Option<Bitmap> {
    let (width, height) = (picture.width, picture.height);
    let tone = |x: usize, y: usize| tones[picture.colour_at(x, y)];
    let xs = centres(width, height, &tone);
    let ys = centres(height, width, &|y, x| tone(x, y));
    let mut dark = Vec::with_capacity(width * height);
    for (y, &middle_y) in ys.iter().enumerate() {
        for (x, &middle_x) in xs.iter().enumerate() {
            let is_wall = match tone(middle_x, middle_y) {
                Tone::Blend(share) => share > 0.5,
                pure => pure == Tone::Wall,
            };
            if !tone(x, y).is_blend() && (tone(x, y) == Tone::Wall) != is_wall {
                return None;
            }
            dark.push(is_wall);
        }
    }
    Some(Bitmap::new(width, dark))
}

/// For each place along the lines of a picture, the middle of the band between the two edges that hold it.
fn centres(len: usize, lines: usize, tone: &dyn Fn(usize, usize) -> Tone) -> Vec<usize> {
    let mut is_edge = vec![false; len + 1];
    for line in 0..lines {
        // The last pure pixel, whether it is wall, and the wall in the mixed ones since.
        let mut pure = None;
        let mut ink = 0.0;
        for at in 0..len {
            let is_wall = match tone(at, line) {
                Tone::Blend(share) => {
                    ink += share;
                    continue;
                }
                pure => pure == Tone::Wall,
            };
            if let Some((last, was_wall)) = pure
                && was_wall != is_wall
                && at - last <= WIDEST_BLUR + 1
            {
                let ink = f32::round(ink) as usize;
                is_edge[if was_wall { last + 1 + ink } else { at - ink }] = true;
            }
            (pure, ink) = (Some((at, is_wall)), 0.0);
        }
    }
    (is_edge[0], is_edge[len]) = (true, true);
    let edges: Vec<usize> = (0..=len).filter(|&at| is_edge[at]).collect();
    let middles = |band: &[usize]| vec![band[0].midpoint(band[1] - 1); band[1] - band[0]];
    edges.windows(2).flat_map(middles).collect()
}
