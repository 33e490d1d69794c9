//! PNG: a pixel a cell, or drawn larger on a regular lattice. Dark is wall, and a colour that is named is a symbol.

mod bitmap;
mod lattice;
mod palette;
mod ruled;
mod smoothing;

use crate::grid::macros::each;
use crate::read::problem::Problem;
use crate::read::sheet::defaults::PICTURE;
use crate::read::sheet::symbols::Symbols;
use crate::read::sheet::walls::ThinWalls;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::Input;
use bitmap::Bitmap;
use lattice::Lattice;
use palette::{Image, Paint};
use std::collections::BTreeMap;

/// Mixed colours count as anti-aliasing only where a cell has at least this many pixels a side.
const SMOOTH_CELL: usize = 3;

pub fn read(input: &Input<'_>) -> Result<Sheet, Problem> {
    let picture = Image::decode(input.bytes, input.purpose)?;
    let paints = picture.paints(input.settings, true)?;
    if !paints.iter().any(|paint| matches!(paint, Paint::Blend(_))) {
        return sheet(&picture, &paints, &picture.walls(&paints), input);
    }
    match smoothing::sharpened(&picture, &paints)
        .map(|walls| sheet(&picture, &paints, &walls, input))
    {
        Some(Ok(sheet)) => Ok(sheet),
        _ => {
            let paints = picture.paints(input.settings, false)?;
            sheet(&picture, &paints, &picture.walls(&paints), input)
        }
    }
}

fn sheet(
    picture: &Image,
    paints: &[Paint],
    walls: &Bitmap,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let marks = picture.marks(paints);
    let lattice = match input.settings.cell_size {
        // With thin walls, the size is that from one wall to the next.
        Some(size) => Lattice::stated(walls, size as usize).or_else(|problem| {
            let measured = Lattice::measured(walls, &marks, input.settings).ok();
            measured
                .filter(|lattice| lattice.thin && lattice.pitch == size as usize)
                .ok_or(problem)
        })?,
        None => Lattice::measured(walls, &marks, input.settings)?,
    };
    if paints.iter().any(|paint| matches!(paint, Paint::Blend(_))) {
        let is_pure = |&y: &usize| {
            lattice
                .xs
                .iter()
                .all(|&x| !matches!(paints[picture.colour_at(x, y)], Paint::Blend(_)))
        };
        if lattice.pitch < SMOOTH_CELL || !lattice.ys.iter().all(is_pure) {
            return Err(Problem::new(
                "the smoothing hides the lattice",
                "export the picture without smoothing",
            ));
        }
    }
    let (rows, cols) = lattice.size();
    let mut sheet = Sheet {
        places: Places::Pixels(lattice.centres()),
        ..Sheet::blank(PICTURE, rows, cols, input)?.named("PNG")
    };
    if lattice.thin {
        let dark = |row: usize, col: usize| u32::from(walls.row(lattice.ys[row])[lattice.xs[col]]);
        let sides = |at: usize| {
            let (row, col) = (at / cols * 2 + 1, at % cols * 2 + 1);
            dark(row - 1, col)
                | dark(row + 1, col) << 1
                | dark(row, col + 1) << 2
                | dark(row, col - 1) << 3
        };
        sheet.thin_walls = Some(ThinWalls::listed(
            sheet.size,
            (0..rows * cols).map(sides),
            [1, 2, 4, 8],
        ));
    } else {
        let wall = sheet.symbols.character('#')?;
        for (tiles, &y) in sheet.tiles.chunks_mut(cols).zip(&lattice.ys) {
            let dark = walls.row(y);
            let xs = &lattice.xs[..];
            each!(for col in 0..cols {
                if dark[xs[col]] {
                    tiles[col] = wall;
                }
            });
        }
    }
    paint_marks(&mut sheet, picture, &lattice, walls, &marks, input)?;
    picture.refuse_shades(paints, &lattice.centres(), input.settings)?;
    Ok(sheet)
}

/// Gives each open cell the named colour that most of it has. A patch of the start's colour is one start.
fn paint_marks(
    sheet: &mut Sheet,
    picture: &Image,
    lattice: &Lattice,
    walls: &Bitmap,
    marks: &[palette::Mark],
    input: &Input<'_>,
) -> Result<(), Problem> {
    let cols = sheet.size.cols;
    let mut pixels: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    for mark in marks {
        if let Some((row, col)) = lattice.cell_at(mark.x, mark.y)
            && (lattice.thin || !walls.row(lattice.ys[row])[lattice.xs[col]])
        {
            *pixels.entry((row * cols + col, mark.colour)).or_default() += 1;
        }
    }
    let mut by_share: Vec<((usize, usize), usize)> = pixels.into_iter().collect();
    by_share.sort_by_key(|&(_, count)| count);
    let is_start = |colour: usize| {
        input
            .settings
            .start
            .iter()
            .flatten()
            .any(|start| *start == picture.name(colour))
    };
    let mut starts: BTreeMap<usize, usize> = BTreeMap::new();
    for ((at, colour), count) in by_share {
        sheet.tiles[at] = sheet.symbols.token(&picture.name(colour))?;
        starts.remove(&at);
        if is_start(colour) {
            starts.insert(at, count);
        }
    }
    while let Some(first) = starts.pop_first() {
        let mut patch = vec![first];
        let mut done = 0;
        while let Some(&(at, _)) = patch.get(done) {
            let beside = [
                (at % cols > 0).then(|| at - 1),
                ((at + 1) % cols > 0).then_some(at + 1),
                at.checked_sub(cols),
                Some(at + cols),
            ];
            patch.extend(
                beside
                    .into_iter()
                    .flatten()
                    .filter_map(|next| starts.remove_entry(&next)),
            );
            done += 1;
        }
        // Of the cells that it covers most, the middle one.
        let most = patch.iter().map(|&(_, count)| count).max();
        let mut fullest: Vec<usize> = patch
            .iter()
            .filter(|&&(_, count)| Some(count) == most)
            .map(|&(at, _)| at)
            .collect();
        fullest.sort_unstable();
        let kept = fullest[(fullest.len() - 1) / 2];
        for &(at, _) in &patch {
            if at != kept {
                sheet.tiles[at] = Symbols::SPACE;
            }
        }
    }
    sheet.notes.other_names = picture.names();
    Ok(())
}
