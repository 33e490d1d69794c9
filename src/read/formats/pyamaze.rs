//! The CSV that pyamaze saves. Under the header `cell,E,W,N,S`, each line is `"(ROW, COLUMN)"`, counted from 1, and a 1
//! for each side that is open.

use super::Reading;
use super::listing::{self, Record};
use super::text::fields::fields;
use super::text::outside;
use crate::grid::cell::Cell;
use crate::read::problem::Problem;
use crate::read::sheet::Sheet;
use crate::read::sheet::defaults::THIN;
use crate::read::source::{Input, Line};

/// In the order of a record's bits.
const SIDES: [&str; 4] = ["N", "E", "S", "W"];

pub fn read(input: &Input<'_>) -> Reading {
    let header = input.filled().next()?;
    let names = fields(header.sample());
    if names.len() != 5 || names[0].trim() != "cell" {
        return None;
    }
    let [north, east, south, west] = SIDES.map(|side| names.iter().position(|name| *name == side));
    Some(sheet(header, [north?, east?, south?, west?], input).map_err(Problem::certain))
}

/// `columns` are those of `SIDES`.
fn sheet(header: &Line<'_>, columns: [usize; 4], input: &Input<'_>) -> Result<Sheet, Problem> {
    let lines: Vec<Line<'_>> = input
        .filled()
        .filter(|line| !fields(line.text).is_empty())
        .copied()
        .collect();
    let mut records: Vec<Record<'_>> = Vec::new();
    for &line in &lines[1..] {
        records.push(record(line, columns).ok_or_else(|| {
            let help =
                "write its row and column from 1, then 0 or 1 for each side: \"(2, 3)\",1,0,0,1";
            Problem::new("this line is not a cell as pyamaze saves one", help).at(line.span())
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
    outside::record(&mut sheet, input, &lines, |_| false)?;
    Ok(sheet)
}

fn record(line: Line<'_>, columns: [usize; 4]) -> Option<Record<'_>> {
    let fields: [&str; 5] = fields(line.text).try_into().ok()?;
    let (row, col) = fields[0]
        .strip_prefix('(')?
        .strip_suffix(')')?
        .split_once(',')?;
    let index = |number: &str| Some(number.trim().parse::<u32>().ok()?.checked_sub(1)? as usize);
    let mut walls = 0;
    for (bit, column) in columns.into_iter().enumerate() {
        match fields[column] {
            "0" => walls |= 1 << bit,
            "1" => {}
            _ => return None,
        }
    }
    Some(Record {
        cell: Cell::new(index(row)?, index(col)?),
        walls,
        line,
    })
}
