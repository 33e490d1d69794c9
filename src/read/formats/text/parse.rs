//! Reads the cells of a layout, and guesses nothing: each of its lines is a row or an error.

use super::blanks::{self, ink};
use super::fields::{scan, scan_with_spaces};
use super::{Cells, Layout, Padding};
use crate::read::level::legend::Legend;
use crate::read::problem::{Problem, counted};
use crate::read::sheet::symbols::Symbols;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::{Input, Line, usual};

/// The most rows that one typo can spoil.
const SPOILT_ROWS: usize = 2;

pub(super) fn sheet(
    layout: &Layout<'_>,
    legend: &Legend<'_>,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let mut sheet = match layout.cells {
        Cells::Characters { width } => characters(layout, width, legend, input)?,
        Cells::Fields(separator) => separated(layout, separator, legend, input)?,
    };
    sheet.notes.layout = Some(layout.to_string());
    Ok(sheet)
}

fn characters(
    layout: &Layout<'_>,
    width: usize,
    legend: &Legend<'_>,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let Layout { rows, indent, .. } = layout;
    let widest = rows
        .iter()
        .map(|row| ink(row, *indent).chars().count())
        .max();
    let cols = widest.unwrap_or(0).div_ceil(width);
    let mut sheet = Sheet::blank(legend.defaults, rows.len(), cols, input)?;
    refuse_ragged(layout, width, cols, legend)?;
    for (row, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(cols)) {
        let text = ink(row, *indent);
        if width == 1 {
            sheet
                .symbols
                .characters(text, tiles)
                .map_err(|problem| problem.at(row.span()))?;
            continue;
        }
        wide_cells(text, width, legend, &mut sheet.symbols, tiles)
            .map_err(|(at, problem)| problem.at_offset(row.start + indent + at))?;
    }
    let lines = rows.iter().map(|row| row.start).collect();
    sheet.places = Places::Characters {
        lines,
        first: *indent,
        pitch: width,
    };
    sheet.notes.warnings = blanks::doubts(layout, width, legend);
    Ok(sheet)
}

/// Numbers a row's cells into `tiles`. The error has the byte at which its cell begins.
fn wide_cells(
    text: &str,
    width: usize,
    legend: &Legend<'_>,
    symbols: &mut Symbols,
    tiles: &mut [u16],
) -> Result<(), (usize, Problem)> {
    let bytes = text.as_bytes();
    // A cache of the last two different cells, which most cells repeat.
    let mut recent: [(&str, u16); 2] = [("", Symbols::SPACE); 2];
    let (mut start, mut col) = (0, 0);
    while start < bytes.len() {
        let (mut end, mut characters) = (start, 0);
        while end < bytes.len() && (characters < width || bytes[end] & 0xc0 == 0x80) {
            characters += (bytes[end] & 0xc0 != 0x80) as usize;
            end += 1;
        }
        let cell = &text[start..end];
        if cell == recent[1].0 {
            recent = [recent[1], recent[0]];
        } else if cell != recent[0].0 {
            let tile = wide_cell(cell, legend)
                .and_then(|symbol| symbols.token(symbol))
                .map_err(|problem| (start, problem))?;
            recent = [(cell, tile), recent[0]];
        }
        tiles[col] = recent[0].1;
        (start, col) = (end, col + 1);
    }
    Ok(())
}

/// The symbol of a cell that takes several characters: `# `, ` S `, `██`, `#,`, or a declared one such as `[]`.
fn wide_cell<'t>(cell: &'t str, legend: &Legend<'_>) -> Result<&'t str, Problem> {
    let bare = cell.trim_matches(' ');
    let Some(first) = bare.chars().next() else {
        return Ok(" ");
    };
    if bare.len() == first.len_utf8() || legend.declared(bare).is_some() {
        return Ok(bare);
    }
    let symbol = match bare.strip_suffix([',', ';', '|']) {
        Some(before) if !bare.ends_with(first) => before.trim_end(),
        _ => bare.trim_end(),
    };
    if legend.declared(symbol).is_some() {
        Ok(symbol)
    } else if symbol.chars().all(|other| other == first) {
        Ok(&symbol[..first.len_utf8()])
    } else {
        let cause = format!("the cell `{cell}` holds more than one symbol");
        Err(Problem::new(
            cause,
            "correct `cell-width` or the row or, if this is one symbol, name it in `wall` or `floor`",
        ))
    }
}

fn refuse_ragged(
    layout: &Layout<'_>,
    width: usize,
    cols: usize,
    legend: &Legend<'_>,
) -> Result<(), Problem> {
    let rows = &layout.rows;
    if let Some(empty) = rows.iter().find(|row| row.text.is_empty()) {
        let help = "delete it if it is no row, or fill it with spaces if it is a corridor";
        return Err(Problem::new(
            "an empty line stands inside a grid whose floor is space",
            help,
        )
        .at_offset(empty.start));
    }
    let cells = |row: &Line<'_>| match layout.padding {
        Padding::Never => row.text.trim_ascii().chars().count().div_ceil(width),
        Padding::WhereTyped => (row.text.chars().count() - layout.indent)
            .div_ceil(width)
            .min(cols),
        Padding::Always => cols,
    };
    let short = rows.iter().filter(|row| cells(row) < cols).count();
    if short == 0 {
        return Ok(());
    }
    let (length, indent) = (usual(rows, cells), usual(rows, Line::indent));
    let problem = match rows.iter().find(|row| cells(row) != length) {
        Some(row) => ragged(row, cells(row), length),
        None => {
            let row = rows
                .iter()
                .find(|row| row.indent() != indent)
                .unwrap_or(&rows[0]);
            let cause = format!("line {} is not lined up with the other rows", row.number);
            Problem::new(cause, "indent every row alike").at(row.span())
        }
    };
    // More short rows than a typo makes show a file whose lines were trimmed.
    if short > SPOILT_ROWS && blanks::are_open(legend) && blanks::has_gaps(rows, width) {
        return Err(problem
            .or("if blanks at the ends of lines are floor")
            .set("floor", "[\" \", \".\"]"));
    }
    Err(problem)
}

fn separated(
    layout: &Layout<'_>,
    separator: u8,
    legend: &Legend<'_>,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let Layout { rows, indent, .. } = layout;
    let scan = |row: &Line<'_>, take: &mut dyn FnMut(usize, usize)| match layout.padding {
        Padding::Never => scan(row.text, take),
        _ => scan_with_spaces(row.text, separator, take),
    };
    let cols = usual(rows, |row| {
        let (mut seen, mut filled) = (0, 0);
        scan(row, &mut |start, end| {
            seen += 1;
            filled = if start < end { seen } else { filled };
        });
        usize::saturating_sub(filled, *indent)
    });
    let mut sheet = Sheet::blank(legend.defaults, rows.len(), cols, input)?;
    for (row, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(cols)) {
        let mut seen = 0;
        let mut filled = 0;
        let mut fault: Option<Problem> = None;
        scan(row, &mut |start, end| {
            seen += 1;
            if seen <= *indent || fault.is_some() || start == end && seen > indent + cols {
                return;
            }
            filled = seen - indent;
            let tile = if start < end {
                sheet.symbols.token(&row.text[start..end])
            } else {
                Err(Problem::new(
                    format!("line {} has an empty cell", row.number),
                    "fill it in: 0 for floor, 1 for a wall",
                ))
            };
            match tile {
                Ok(tile) if filled <= cols => tiles[filled - 1] = tile,
                Ok(_) => {}
                Err(problem) => fault = Some(problem.at_offset(row.start + start)),
            }
        });
        if let Some(problem) = fault {
            return Err(problem);
        }
        if filled != cols {
            return Err(ragged(row, filled, cols));
        }
    }
    sheet.places = Places::Fields {
        lines: rows.iter().map(|row| row.start).collect(),
        first: *indent,
    };
    let is_stray =
        |name: &String| ["\"", ","].contains(&name.as_str()) && legend.declared(name).is_none();
    if let Some(stray) = sheet.symbols.names.iter().position(is_stray) {
        let problem = Problem::new(
            "a quote or a comma is read as a cell",
            "correct the row, or name it in `wall` or `floor`",
        );
        sheet
            .notes
            .warnings
            .push(sheet.point(problem, input.text, sheet.first(stray)));
    }
    Ok(sheet)
}

pub fn ragged(line: &Line<'_>, cells: usize, cols: usize) -> Problem {
    let (fault, help) = if cells < cols {
        ("short", "add the missing cells")
    } else {
        ("long", "remove the extra cells")
    };
    let cause = format!(
        "line {} is too {fault}: it has {}, but the other rows have {cols}",
        line.number,
        counted(cells, "cell")
    );
    Problem::new(
        cause,
        format!("{help} or, if the line is a title, begin it with `//`"),
    )
    .at(line.span())
}
