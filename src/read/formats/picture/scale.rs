//! Finds how large a picture's cells are drawn, from its edges and its marks.

use super::bitmap::Bitmap;
use super::lattice::Lattice;
use super::palette::Mark;
use super::ruled;
use crate::read::{Problem, Result, Settings, counted, problem};
use std::collections::HashSet;

/// Up to this many cells a side, a picture may be open ground at one pixel a cell.
const SMALL_PICTURE: usize = 64;
/// A picture with more bands than this each way is a maze, and no single room.
const ROOM_BANDS: usize = 5;
/// In a cell of no more pixels a side than this, a mark fills its cell.
const SMALL_CELL: usize = 3;

pub fn lattice(walls: &Bitmap, marks: &[Mark], settings: &Settings) -> Result<Lattice> {
    let Some(size) = settings.cell_size.map(|size| size as usize) else {
        return measured(walls, marks, settings);
    };
    let [columns, rows] = walls.edges();
    let stray =
        |edges: Vec<usize>, axis: char| Some((axis, *edges.iter().find(|&edge| edge % size != 0)?));
    let Some((axis, edge)) = stray(columns, 'x').or(stray(rows, 'y')) else {
        let pixels: [usize; 2] = [walls.width, walls.height];
        return Ok(Lattice::new([0; 2], pixels, [size; 2], false));
    };
    match measured(walls, marks, settings) {
        // With thin walls, the size is that from one wall to the next.
        Ok(lattice) if lattice.thin && lattice.pitch == size => Ok(lattice),
        _ => Err(problem!(
            "`cell-size` is {size}, but a wall or the picture ends inside a cell, at {axis} {edge}",
            help = "correct the size, or crop the picture so that its cells begin at the top left"
        )),
    }
}

/// Where the settings say that the file is a PNG, a picture that seems to be drawn larger is still taken at the scale
/// that its edges give.
fn measured(whole: &Bitmap, marks: &[Mark], settings: &Settings) -> Result<Lattice> {
    let cropped: Option<([usize; 2], Bitmap)> = whole.without_margin(true);
    let (origin, walls) = cropped
        .as_ref()
        .map_or(([0; 2], whole), |own| (own.0, &own.1));
    let edges: [Vec<usize>; 2] = walls.edges();
    if let Some(lattice) = uneven(origin, walls, &edges)
        && !lattice.splits(marks)
    {
        let pitch: usize = lattice.pitch;
        if lattice.thin
            && settings.cell_size.is_none()
            && edges.iter().all(|edges| are_inset(edges, pitch))
        {
            let problem: Problem = problem!(
                "the walls may be drawn inside each cell, twice over, or the cells may be {pitch} pixels wide",
                help = "export the maze with one line for each wall or, if each line is a wall of its own"
            );
            return Err(problem.set("cell-size", pitch.to_string()));
        }
        return Ok(lattice);
    }

    let even = |scale: usize| Lattice::new(origin, [walls.width, walls.height], [scale; 2], false);
    let has_walls: bool = walls.dark.contains(&true);
    let is_blank: bool = !has_walls && marks.is_empty();
    let mut scale: usize = edges.concat().into_iter().fold(usize::from(is_blank), gcd);
    if even(scale).splits(marks) || scale <= SMALL_CELL || !has_walls {
        scale = mark_edges(marks, origin).fold(scale, gcd);
    }
    if settings.format.is_some() {
        return Ok(even(scale));
    }
    let is_sure: bool = is_one_cell(marks, origin, scale);
    let is_drawn_larger: bool = match walls.width.max(walls.height) / scale {
        ..=SMALL_PICTURE => {
            edges[0].len().min(edges[1].len()) > ROOM_BANDS
                && !is_sure
                && !walls.has_single(false, scale)
                && (walls.has_border(2) || !walls.has_single(true, scale))
        }
        _ => !walls.has_narrow_gaps(scale),
    };
    // Between ruled lines, most columns of pixels are like the one before.
    let may_be_ruled: bool = 3 * edges[0].len() <= 2 * walls.width && !is_sure;
    match may_be_ruled.then(|| ruled::lattice(whole)).flatten() {
        // Read pixel by pixel, every tile would be sealed in by its gap.
        Some(ruled) if is_drawn_larger || !ruled.thin => Ok(ruled),
        Some(ruled) if ruled.size().0.min(ruled.size().1) > 1 => {
            let pixels: String = counted(scale, "pixel");
            let problem: Problem = problem!(
                "the picture may have {pixels} a cell, or be drawn in lines at {}",
                ruled.pitch,
                help = "if it is drawn in lines, export it larger"
            );
            let problem: Problem = problem.or(format!("if a cell is {pixels} wide"));
            Err(problem.set("format", "\"png\""))
        }
        None if is_drawn_larger => {
            let problem: Problem = Problem::new(
                "the picture is not drawn on a regular lattice, so its cells cannot be counted",
                "export the maze with straight walls of one thickness and cells of one size, unscaled",
            );
            let problem: Problem = problem.or("if it is open ground, to give the pixels of a cell");
            Err(problem.set("cell-size", "[PIXELS]"))
        }
        _ => Ok(even(scale)),
    }
}

/// The lattice of a picture whose walls and corridors differ in width. Each of its edges is where a wall begins or
/// ends, and the picture begins and ends with a wall.
fn uneven(origin: [usize; 2], walls: &Bitmap, edges: &[Vec<usize>; 2]) -> Option<Lattice> {
    let size: [usize; 2] = [walls.width, walls.height];
    let thickness: usize = edges[0][0].min(edges[1][0]);
    let span: usize = gcd(size[0] - thickness, size[1] - thickness);
    let fits = |&pitch: &usize| {
        let is_on_wall = |edge: &usize| [0, thickness].contains(&(edge % pitch));
        span.is_multiple_of(pitch)
            && pitch + thickness < size[0].max(size[1])
            && edges.iter().flatten().all(is_on_wall)
    };
    let pitch: usize = (thickness + 1..=span).rev().find(fits)?;
    let thin: bool = pitch > 2 * thickness;
    let lattice: Lattice = Lattice::new(origin, size, [thickness, pitch - thickness], thin);
    let is_hollow = |&y: &usize| {
        let mut rooms = lattice.xs.iter().skip(1).step_by(2);
        rooms.all(|&x| !walls.row(y - origin[1])[x - origin[0]])
    };
    let is_uneven: bool = thin || pitch != 2 * thickness && (thickness > 1 || walls.dark[0]);
    (is_uneven && lattice.ys.iter().skip(1).step_by(2).all(is_hollow)).then_some(lattice)
}

/// Whether the walls are drawn inside their cells: their lines are never one pitch apart, or are near and far in turn.
fn are_inset(edges: &[usize], pitch: usize) -> bool {
    let mut lines: Vec<usize> = edges.iter().map(|edge| edge / pitch).collect();
    lines.dedup();
    let gaps: Vec<usize> = lines.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let alternates = |three: &[usize]| three[0] == three[2] && three[0] != three[1];
    gaps.len() > 3 && gaps.windows(3).all(alternates) || !gaps.contains(&1)
}

/// Each x and y, from the origin, at which a mark begins or ends.
fn mark_edges(marks: &[Mark], origin: [usize; 2]) -> impl Iterator<Item = usize> {
    let painted: HashSet<&Mark> = marks.iter().collect();
    marks.iter().flat_map(move |&Mark { x, y, colour }| {
        let around = [
            (x.wrapping_sub(1), y, x, 0),
            (x + 1, y, x + 1, 0),
            (x, y.wrapping_sub(1), y, 1),
            (x, y + 1, y + 1, 1),
        ];
        around.map(|(x, y, edge, axis)| {
            usize::from(!painted.contains(&Mark { x, y, colour })) * edge.abs_diff(origin[axis])
        })
    })
}

/// Whether some colour stands on just one cell's pixels, which shows that this is the scale.
fn is_one_cell(marks: &[Mark], origin: [usize; 2], scale: usize) -> bool {
    let colours: HashSet<usize> = marks.iter().map(|mark| mark.colour).collect();
    let pixels = |colour: usize| marks.iter().filter(|mark| mark.colour == colour).count();
    let mut counts = colours.into_iter().map(pixels);
    mark_edges(marks, origin).all(|edge| edge % scale == 0)
        && counts.any(|count| count == scale * scale)
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}
