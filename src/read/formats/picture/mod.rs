//! PNG: a pixel a cell, or drawn larger on a regular lattice. Dark is wall, and a colour that is named is a symbol.

mod bitmap;
mod lattice;
mod palette;
mod ruled;
mod scale;
mod smoothing;

use crate::grid::each;
use crate::read::sheet::defaults::PICTURE;
use crate::read::{Input, Places, Problem, Result, Sheet, Symbols, ThinWalls};
use bitmap::Bitmap;
use lattice::Lattice;
use palette::{Image, Tone};
use std::collections::BTreeMap;

/// Mixed colours count as anti-aliasing only where a cell has at least this many pixels a side.
const SMOOTH_CELL: usize = 3;

pub fn read(input: &Input<'_>) -> Result<Sheet> {
    let picture: Image = Image::decode(input.bytes, input.purpose)?;
    let mut tones: Vec<Tone> = picture.tones(input.settings, true)?;
    if tones.iter().any(Tone::is_blend) {
        if let Some(walls) = smoothing::sharpened(&picture, &tones)
            && let Ok(sheet) = sheet(&picture, &tones, &walls, input)
        {
            return Ok(sheet);
        }
        tones = picture.tones(input.settings, false)?;
    }
    sheet(&picture, &tones, &picture.walls(&tones), input)
}

fn sheet(picture: &Image, tones: &[Tone], walls: &Bitmap, input: &Input<'_>) -> Result<Sheet> {
    let marks = picture.marks(tones);
    let lattice: Lattice = scale::lattice(walls, &marks, input.settings)?;
    let is_mixed = |&y: &usize| {
        let mut colours = lattice.xs.iter().map(|&x| picture.colour_at(x, y));
        colours.any(|colour| tones[colour].is_blend())
    };
    if tones.iter().any(Tone::is_blend)
        && (lattice.pitch < SMOOTH_CELL || lattice.ys.iter().any(is_mixed))
    {
        let help: &str = "export the picture without smoothing";
        return Err(Problem::new("the smoothing hides the lattice", help));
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
        let cells = (0..rows * cols).map(sides);
        sheet.thin_walls = Some(ThinWalls::listed(sheet.size, cells, [1, 2, 4, 8]));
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
    picture.refuse_shades(tones, &lattice.centres(), input.settings)?;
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
) -> Result<()> {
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
    let is_start = |colour: usize| input.settings.names("start", &picture.name(colour));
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
            let beside = sheet.neighbours(at);
            patch.extend(beside.filter_map(|next| starts.remove_entry(&next)));
            done += 1;
        }
        // Of the cells that it covers most, the middle one.
        let most = patch.iter().map(|&(_, count)| count).max();
        patch.sort_unstable();
        let fullest = Vec::from_iter(patch.iter().filter(|cell| Some(cell.1) == most));
        let kept: usize = fullest[(fullest.len() - 1) / 2].0;
        for &(at, _) in patch.iter().filter(|cell| cell.0 != kept) {
            sheet.tiles[at] = Symbols::SPACE;
        }
    }
    sheet.notes.other_names = picture.names();
    Ok(())
}
