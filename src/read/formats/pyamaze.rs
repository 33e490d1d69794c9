//! The CSV that pyamaze saves. Under the header `cell,E,W,N,S`, each line is `"(ROW, COLUMN)"`, counted from 1, and a 1
//! for each side that is open.

use super::listing::{self, Record};
use super::outside;
use super::part::Reading;
use crate::grid::Cell;
use crate::read::{Input, Line, Problem, Result, Sheet, THIN, canonical, fields};

/// The cell, and its sides in the order of a record's bits.
const NAMES: [&str; 5] = ["cell", "N", "E", "S", "W"];
/// The most lines of titles above the header.
const MOST_TITLES: usize = 5;

pub fn read(input: &Input<'_>) -> Reading {
    let mut first = input.filled().take(MOST_TITLES + 1);
    let (header, columns) = first.find_map(|line| Some((line, columns(line)?)))?;
    Some(sheet(header, columns, input).map_err(Problem::certain))
}

/// Where a header has each of `NAMES`.
fn columns(line: &Line<'_>) -> Option<[usize; 5]> {
    let names = fields::of(line.sample());
    let mut columns = [0; 5];
    for (column, wanted) in columns.iter_mut().zip(NAMES) {
        *column = names
            .iter()
            .position(|own| own.trim().eq_ignore_ascii_case(wanted))?;
    }
    Some(columns)
}

fn sheet(header: &Line<'_>, columns: [usize; 5], input: &Input<'_>) -> Result<Sheet> {
    let is_in_table =
        |line: &&Line<'_>| line.number >= header.number && !fields::of(line.text).is_empty();
    let lines: Vec<Line<'_>> = input.filled().filter(is_in_table).copied().collect();
    let mut records: Vec<Record<'_>> = Vec::new();
    for &line in &lines[1..] {
        records.push(record(line, columns).ok_or_else(|| {
            Problem::new(
                "this line is not a cell as pyamaze saves one",
                "write its row and column from 1, then 0 or 1 for each side: \"(2, 3)\",1,0,0,1",
            )
            .at(line.span())
        })?);
    }
    if records.is_empty() {
        return Err(
            Problem::new("no cell follows this header", "save the maze again").at(header.span()),
        );
    }
    let size = listing::extent(&records);
    let name = |cell: Cell| format!("pyamaze's row {}, column {}", cell.row + 1, cell.col + 1);
    let mut sheet = listing::sheet(records, size, THIN, name, input)?;
    outside::record(&mut sheet, input, &lines, |_| None)?;
    Ok(sheet)
}

fn record(line: Line<'_>, [cell, sides @ ..]: [usize; 5]) -> Option<Record<'_>> {
    let fields = fields::of(line.text);
    let inner: &str = fields.get(cell)?.strip_prefix('(')?.strip_suffix(')')?;
    let (row, col): (&str, &str) = inner.split_once(',')?;
    let index = |number: &str| Some(number.trim().parse::<u32>().ok()?.checked_sub(1)? as usize);
    let mut walls = 0;
    for (bit, column) in sides.into_iter().enumerate() {
        match &*canonical(fields.get(column)?) {
            "0" => walls |= 1 << bit,
            "1" => {}
            _ => return None,
        }
    }
    let cell: Cell = Cell::new(index(row)?, index(col)?);
    Some(Record { cell, walls, line })
}
