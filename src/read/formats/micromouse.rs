//! Micromouse mazes that list each cell's walls: mms's `.num`, and the binary `.maz`.
//!
//! Both count `x` from the left and `y` from the bottom, and give a wall for each of the two cells that it parts.

use super::brackets::{self, Group};
use super::listing::{self, BITS, Record};
use super::part::Reading;
use super::{outside, thin};
use crate::grid::{Cell, Size};
use crate::read::{
    Format, Input, Line, MICROMOUSE, Places, Problem, Result, Sheet, ThinWalls, canonical,
    has_word, sort,
};

/// No pasted maze is longer, however it is spaced and commented.
const PASTED_BYTES: usize = 1 << 16;
/// The lines by which a listing is recognised.
const SAMPLES: usize = 12;

/// `X Y N E S W`, with the walls as bits.
fn record(line: &Line<'_>) -> Option<(usize, usize, u8)> {
    let words = line.text.split_ascii_whitespace().take(7);
    let numbers: Vec<u32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let [x, y, north @ 0..2, east @ 0..2, south @ 0..2, west @ 0..2] = numbers[..] else {
        return None;
    };
    let walls: u8 = (north | east << 1 | south << 2 | west << 3) as u8;
    Some((x as usize, y as usize, walls))
}

pub fn read_listed(input: &Input<'_>) -> Reading {
    let is_title = |line: &Line<'_>| input.settings.lines.is_none() && has_word(line.text);
    let records = || input.filled().filter(|line| !is_title(line)).copied();
    (thin::is_possible(input) && is_listed(records(), input)).then(|| {
        let records: Vec<Line<'_>> = records().collect();
        let mut sheet = listing(&records, input)?;
        outside::record(&mut sheet, input, &records, |_| None)?;
        Ok(sheet)
    })
}

/// A matrix of six columns looks the same. So a coordinate must be above 1, or the extension or a setting must say so.
fn is_listed<'a>(records: impl Iterator<Item = Line<'a>>, input: &Input<'_>) -> bool {
    let sample: Vec<Option<(usize, usize, u8)>> =
        records.take(SAMPLES).map(|line| record(&line)).collect();
    let mut places: Vec<(usize, usize)> =
        sample.iter().flatten().map(|&(x, y, _)| (x, y)).collect();
    let well_formed = places.len();
    sort(&mut places);
    places.dedup();
    let named = matches!(input.extension, "num" | "maz")
        || input.settings.format == Some(Format::Micromouse);
    let counts: bool = places.len() > 4 && sample[0].is_some() && !input.settings.has_legend();
    well_formed * 2 > sample.len() && places.len() * 4 > well_formed * 3 && (named || counts)
}

fn listing(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet> {
    let malformed = |line: &Line<'_>| {
        let help: &str = "write the cell's two coordinates, then 0 or 1 for each of its walls";
        Problem::new("this line is not `X Y N E S W`", help).at(line.span())
    };
    let mut records: Vec<Record<'_>> = Vec::new();
    for &line in lines {
        let (x, y, walls) = record(&line).ok_or_else(|| malformed(&line))?;
        let cell: Cell = Cell::new(y, x);
        records.push(Record { cell, walls, line });
    }
    let size = listing::extent(&records);
    for record in &mut records {
        record.cell.row = size.rows - 1 - record.cell.row;
    }
    let name = |cell: Cell| coordinates(cell, size);
    listing::sheet(records, size, MICROMOUSE, name, input)
}

fn coordinates(cell: Cell, size: Size) -> String {
    format!("X {}, Y {}", cell.col, size.rows - 1 - cell.row)
}

/// A byte a cell, column by column, for a classic or a half-size maze. Some tools keep flags in the upper bits.
pub fn is_binary(bytes: &[u8], extension: &str) -> bool {
    let Some(side) = side_of(bytes.len()) else {
        return false;
    };
    let plain = bytes.iter().all(|&byte| byte < 16) && !bytes.iter().all(u8::is_ascii_whitespace);
    let flagged = extension == "maz"
        && bytes[..side].iter().all(|byte| byte & 8 != 0)
        && bytes.iter().any(|&byte| !(9..127).contains(&byte));
    plain || flagged
}

pub fn read_binary(input: &Input<'_>) -> Result<Sheet> {
    let sheet: Sheet = from_bytes(input.bytes, Places::None, input)?;
    Ok(sheet.named("binary micromouse maze"))
}

/// The side of a classic or a half-size maze that has so many cells.
fn side_of(cells: usize) -> Option<usize> {
    [16, 32].into_iter().find(|side| side * side == cells)
}

/// The bytes of a binary maze, as an array in C. A closed border tells it from a matrix, whose cells have no sides.
pub fn read_pasted(input: &Input<'_>) -> Reading {
    if input.body().len() > PASTED_BYTES || !input.has(b'{') && !input.has(b'[') {
        return None;
    }
    let root = brackets::parse(input).ok()?;
    let mut arrays = root.groups.iter().map(Group::leaves);
    let (side, tokens) = arrays.find_map(|tokens| Some((side_of(tokens.len())?, tokens)))?;
    let bytes = tokens
        .iter()
        .map(|own| canonical(own.text(input.text)).parse().ok());
    let bytes: Vec<u8> = bytes.collect::<Option<_>>()?;
    let closed = |along: usize| {
        let (column, last): (usize, usize) = (along * side, side - 1);
        let border: [usize; 4] = [column + last, last * side + along, column, along];
        (0..4).all(|bit| bytes[border[bit]] >> bit & 1 == 1)
    };
    let places = Places::Records(by_rows(side).map(|at| tokens[at].start).collect());
    let read = (0..side)
        .all(closed)
        .then(|| from_bytes(&bytes, places, input));
    // A map of tiles may be closed by chance, but then its symbols are named.
    read.filter(|read| read.is_ok() || !input.settings.has_legend())
}

/// The place of each cell among the bytes, row by row from the top.
fn by_rows(side: usize) -> impl Iterator<Item = usize> {
    (0..side * side).map(move |at| at % side * side + side - 1 - at / side)
}

/// Takes a byte for each cell, column by column from the bottom left.
fn from_bytes(bytes: &[u8], places: Places, input: &Input<'_>) -> Result<Sheet> {
    let side: usize = bytes.len().isqrt();
    let mut sheet: Sheet = Sheet::blank(MICROMOUSE, side, side, input)?;
    let size: Size = sheet.size;
    sheet.places = places;
    let walls = ThinWalls::listed(size, by_rows(side).map(|at| bytes[at].into()), BITS);
    let name = |at: usize| format!("{} ({})", size.cell(at), coordinates(size.cell(at), size));
    sheet.with_listed_walls(walls, input.text, name)
}
