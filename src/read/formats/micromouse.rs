//! Micromouse mazes that list each cell's walls: mms's `.num`, and the binary `.maz`.
//!
//! Both count `x` from the left and `y` from the bottom, and give a wall for each of the two cells that it parts.

use super::brackets::{self, Group};
use super::listing::{self, BITS, Record};
use super::outside;
use super::part::Reading;
use super::thin;
use crate::grid::cell::{Cell, Size};
use crate::read::problem::Problem;
use crate::read::settings::Format;
use crate::read::sheet::defaults::MICROMOUSE;
use crate::read::sheet::symbols::canonical;
use crate::read::sheet::walls::ThinWalls;
use crate::read::sheet::{Places, Sheet};
use crate::read::sort::sort;
use crate::read::source::{Input, Line, has_word};

/// No pasted maze is longer, however it is spaced and commented.
const PASTED_BYTES: usize = 1 << 16;
/// The lines by which a listing is recognised.
const SAMPLES: usize = 12;

/// `X Y N E S W`, with the walls as bits.
fn record(line: &Line<'_>) -> Option<(usize, usize, u8)> {
    let numbers: Vec<u32> = line
        .text
        .split_ascii_whitespace()
        .take(7)
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    let [x, y, north @ 0..2, east @ 0..2, south @ 0..2, west @ 0..2] = numbers[..] else {
        return None;
    };
    Some((
        x as usize,
        y as usize,
        (north | east << 1 | south << 2 | west << 3) as u8,
    ))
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
    let counts = places.len() > 4
        && sample[0].is_some()
        && input.settings.wall.is_none()
        && input.settings.floor.is_none();
    well_formed * 2 > sample.len() && places.len() * 4 > well_formed * 3 && (named || counts)
}

fn listing(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet, Problem> {
    let malformed = |line: &Line<'_>| {
        Problem::new(
            "this line is not `X Y N E S W`",
            "write the cell's two coordinates, then 0 or 1 for each of its walls",
        )
        .at(line.span())
    };
    let mut records: Vec<Record<'_>> = Vec::new();
    for &line in lines {
        let (x, y, walls) = record(&line).ok_or_else(|| malformed(&line))?;
        records.push(Record {
            cell: Cell::new(y, x),
            walls,
            line,
        });
    }
    let size = listing::extent(&records);
    for record in &mut records {
        record.cell.row = size.rows - 1 - record.cell.row;
    }
    listing::sheet(
        records,
        size,
        MICROMOUSE,
        |cell| coordinates(cell, size),
        input,
    )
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

pub fn read_binary(input: &Input<'_>) -> Result<Sheet, Problem> {
    let side = input.bytes.len().isqrt();
    let walls = (0..side * side).map(|at| input.bytes[at % side * side + side - 1 - at / side]);
    let sheet = sheet(
        Size {
            rows: side,
            cols: side,
        },
        walls,
        Places::None,
        input,
    )?;
    Ok(sheet.named("binary micromouse maze"))
}

/// The side of a classic or a half-size maze that has so many cells.
fn side_of(cells: usize) -> Option<usize> {
    [16, 32].into_iter().find(|side| side * side == cells)
}

/// The same bytes as an array in C. A closed border tells it from a matrix, whose cells have no sides.
pub fn read_pasted(input: &Input<'_>) -> Reading {
    if input.body().len() > PASTED_BYTES || !input.has(b'{') && !input.has(b'[') {
        return None;
    }
    let root = brackets::parse(input).ok()?;
    let tokens = root
        .groups
        .iter()
        .map(Group::leaves)
        .find(|tokens| side_of(tokens.len()).is_some())?;
    let side = side_of(tokens.len())?;
    let bytes: Vec<u8> = tokens
        .iter()
        .map(|token| canonical(token.text(input.text)).parse().ok())
        .collect::<Option<_>>()?;
    let closed = |along: usize| {
        let border = [
            along * side + side - 1,
            (side - 1) * side + along,
            along * side,
            along,
        ];
        (0..4).all(|bit| bytes[border[bit]] >> bit & 1 == 1)
    };
    let order = || (0..side * side).map(|at| at % side * side + side - 1 - at / side);
    let places = Places::Records(order().map(|at| tokens[at].start).collect());
    let read = (0..side).all(closed).then(|| {
        sheet(
            Size {
                rows: side,
                cols: side,
            },
            order().map(|at| bytes[at]),
            places,
            input,
        )
    })?;
    // A map of tiles may be closed by chance, but then its symbols are named.
    Some(read).filter(|read| {
        read.is_ok() || input.settings.wall.is_none() && input.settings.floor.is_none()
    })
}

/// `walls` are each cell's bits, row by row from the top.
fn sheet(
    size: Size,
    walls: impl Iterator<Item = u8>,
    places: Places,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let sheet = Sheet {
        places,
        ..Sheet::blank(MICROMOUSE, size.rows, size.cols, input)?
    };
    let name = |at: usize| format!("{} ({})", size.cell(at), coordinates(size.cell(at), size));
    sheet.with_listed_walls(
        ThinWalls::listed(size, walls.map(u32::from), BITS),
        input.text,
        name,
    )
}
