//! Undoes the smoothing of a picture whose walls are straight.
//!
//! Smoothing keeps the amount of ink. So between a wall and the floor, the sum of how much wall each mixed pixel is
//! tells exactly where the edge was.

use super::bitmap::Bitmap;
use super::palette::{Image, Paint};

/// The most pixels over which an edge is spread.
const WIDEST_BLUR: usize = 6;

/// The walls before smoothing. `None` unless every pixel that is not mixed agrees with them.
pub fn sharpened(picture: &Image, paints: &[Paint]) -> Option<Bitmap> {
    let (width, height) = (picture.width, picture.height);
    let paint = |x: usize, y: usize| paints[picture.colour_at(x, y)];
    let xs = centres(width, height, &paint);
    let ys = centres(height, width, &|y, x| paint(x, y));
    let mut dark = Vec::with_capacity(width * height);
    for (y, &middle_y) in ys.iter().enumerate() {
        for (x, &middle_x) in xs.iter().enumerate() {
            let is_wall = match paint(middle_x, middle_y) {
                Paint::Blend(share) => share > 0.5,
                pure => pure == Paint::Wall,
            };
            if !matches!(paint(x, y), Paint::Blend(_)) && (paint(x, y) == Paint::Wall) != is_wall {
                return None;
            }
            dark.push(is_wall);
        }
    }
    Some(Bitmap {
        width,
        height,
        dark,
    })
}

/// For each place along the lines of a picture, the middle of the band between the two edges that hold it.
fn centres(len: usize, lines: usize, paint: &dyn Fn(usize, usize) -> Paint) -> Vec<usize> {
    let mut is_edge = vec![false; len + 1];
    for line in 0..lines {
        // The last pure pixel, whether it is wall, and the wall in the mixed ones since.
        let mut pure = None;
        let mut ink = 0.0;
        for at in 0..len {
            let is_wall = match paint(at, line) {
                Paint::Blend(share) => {
                    ink += share;
                    continue;
                }
                pure => pure == Paint::Wall,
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
    let edges: Vec<usize> = (0..=len)
        .filter(|&at| is_edge[at] || at == 0 || at == len)
        .collect();
    edges
        .windows(2)
        .flat_map(|band| std::iter::repeat_n(band[0].midpoint(band[1] - 1), band[1] - band[0]))
        .collect()
}
