//! Grids in which each cell is a number, or a hex digit, whose bits are its thin walls.

use super::{Reading, array, grid};
use crate::grid::board::{ALL_SIDES, DOWN, FLOOR, LEFT, RIGHT, SIDES, UP};
use crate::read::problem::Problem;
use crate::read::settings::value::Value;
use crate::read::settings::{Change, Format, Settings};
use crate::read::sheet::Sheet;
use crate::read::sheet::defaults::THIN;
use crate::read::sheet::symbols::Symbols;
use crate::read::source::Input;

pub fn read(input: &Input<'_>) -> Reading {
    let bits = input.settings.wall_bits?;
    // To find the rows, every digit and every sum of the bits is a symbol.
    let sums = (0..16).map(|walls| {
        (0..4)
            .filter(|side| walls >> side & 1 == 1)
            .map(|side| bits[side])
            .sum::<u32>()
            .to_string()
    });
    let symbols = "0123456789ABCDEFabcdef"
        .chars()
        .map(String::from)
        .chain(sums)
        .map(Value::Text)
        .collect();
    let mut settings = Settings {
        format: Some(Format::Matrix),
        lines: input.settings.lines,
        ..Settings::default()
    };
    settings.set(&Change::new("floor", Value::List(symbols)).ok()?);
    let digits = Input {
        settings: &settings,
        ..*input
    };
    let sheet = array::read(&digits).or_else(|| grid::read(&digits))?;
    Some(sheet.and_then(|sheet| walled(sheet, bits, input)))
}

fn walled(mut sheet: Sheet, bits: [u32; 4], input: &Input<'_>) -> Result<Sheet, Problem> {
    let all: u32 = bits.iter().sum();
    let sides = |name: &String| {
        let number = u32::from_str_radix(name, if name.len() == 1 { 16 } else { 10 })
            .ok()
            .filter(|number| number & !all == 0)?;
        Some(
            (0..4)
                .filter(|&dir| number & bits[dir] != 0)
                .fold(FLOOR | ALL_SIDES, |cell, dir| cell & !SIDES[dir]),
        )
    };
    let cells: Vec<Option<u8>> = sheet.symbols.names.iter().map(sides).collect();
    let strange: Vec<bool> = cells.iter().map(Option::is_none).collect();
    if let Some(at) = sheet.cells_of(&strange).next() {
        let cause = format!(
            "`{}` is no sum of the `wall-bits`",
            sheet.symbols.names[sheet.tiles[at] as usize]
        );
        return Err(sheet.point(
            Problem::new(cause, "correct it or, if its line is no row, set `lines`"),
            input.text,
            at,
        ));
    }
    let sides = sheet.translate(
        &cells
            .into_iter()
            .map(Option::unwrap_or_default)
            .collect::<Vec<u8>>(),
    );
    sheet.tiles.fill(Symbols::SPACE);
    let sheet = Sheet {
        defaults: THIN,
        symbols: Symbols::new(),
        ..sheet.named("wall bits")
    };
    let size = sheet.size;
    with_sides(sheet, sides, input, |at| size.cell(at).to_string())
}

/// Gives a sheet its thin walls, if each two neighbours agree about the one between them. `name` names a cell.
pub fn with_sides(
    sheet: Sheet,
    sides: Vec<u8>,
    input: &Input<'_>,
    name: impl Fn(usize) -> String,
) -> Result<Sheet, Problem> {
    let cols = sheet.size.cols;
    let disagree = |at: usize, side: u8, other: usize, back: u8| {
        (sides[at] & side == 0) != (sides[other] & back == 0)
    };
    for at in 0..sides.len() {
        let other = if at % cols > 0 && disagree(at, LEFT, at - 1, RIGHT) {
            at - 1
        } else if at >= cols && disagree(at, UP, at - cols, DOWN) {
            at - cols
        } else {
            continue;
        };
        let cause = format!(
            "the cells {} and {} disagree about the wall between them",
            name(other),
            name(at)
        );
        return Err(sheet.point(
            Problem::new(cause, "give the wall in both cells, or in neither"),
            input.text,
            at,
        ));
    }
    Ok(Sheet {
        sides: Some(sides),
        ..sheet
    })
}
