//! Grids in which each cell is a number, or a hex digit, whose bits are its thin walls or its open sides.

use super::part::Reading;
use super::{array, text};
use crate::grid::Size;
use crate::read::settings::change::Change;
use crate::read::settings::value::Value;
use crate::read::{
    Format, Input, Problem, Result, Settings, Sheet, Symbols, THIN, ThinWalls, letters, problem,
};

pub fn read(input: &Input<'_>) -> Reading {
    let bits = match (input.settings.wall_bits, input.settings.passage_bits) {
        (Some(_), Some(_)) => {
            return Some(Err(Problem::new(
                "both `wall-bits` and `passage-bits` are set",
                "keep the one that says what a set bit means in this file",
            )));
        }
        (walls, passages) => walls.or(passages)?,
    };
    // To find the rows, every digit and every sum of the bits is a symbol.
    let sum = |walls: u32| {
        (0..4)
            .map(|side| (walls >> side & 1) * bits[side])
            .sum::<u32>()
    };
    let sums = (0..16).map(|walls| sum(walls).to_string());
    let digits = letters("0123456789ABCDEFabcdef").map(String::from);
    let symbols: Vec<Value> = digits.chain(sums).map(Value::Text).collect();
    let mut settings = Settings {
        format: Some(Format::Matrix),
        lines: input.settings.lines,
        ..Settings::default()
    };
    settings.set(&Change::new("floor", Value::List(symbols)).ok()?);
    settings.set(&Change::new("wall", Value::List(Vec::new())).ok()?);
    let digits: Input<'_> = input.under(&settings);
    let sheet = array::read(&digits).or_else(|| text::read(&digits))?;
    Some(sheet.and_then(|sheet| walled(sheet, bits, input)))
}

fn walled(mut sheet: Sheet, bits: [u32; 4], input: &Input<'_>) -> Result<Sheet> {
    let all: u32 = bits.iter().sum();
    let (key, format, flip) = match input.settings.wall_bits {
        Some(_) => ("wall-bits", "wall bits", 0),
        None => ("passage-bits", "passage bits", all),
    };
    let number = |name: &String| {
        u32::from_str_radix(name, if name.len() == 1 { 16 } else { 10 })
            .ok()
            .filter(|number| number & !all == 0)
    };
    let numbers: Vec<Option<u32>> = sheet.symbols.names.iter().map(number).collect();
    let strange: Vec<bool> = numbers.iter().map(Option::is_none).collect();
    if let Some(at) = sheet.cells_of(&strange).next() {
        let symbol: &str = &sheet.symbols.names[sheet.tiles[at] as usize];
        let problem = problem!(
            "`{symbol}` is no sum of the `{key}`",
            help = "correct it or, if its line is no row, set `lines`"
        );
        return Err(sheet.point(problem, input.text, at));
    }
    let size: Size = sheet.size;
    let sides = |&own: &u16| numbers[own as usize].unwrap_or(0) ^ flip;
    let cells = sheet.tiles.iter().map(sides);
    let walls = ThinWalls::listed(size, cells, bits);
    sheet.tiles.fill(Symbols::SPACE);
    (sheet.defaults, sheet.symbols) = (THIN, Symbols::new());
    sheet
        .named(format)
        .with_listed_walls(walls, input.text, |at| size.cell(at).to_string())
}
