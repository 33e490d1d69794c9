//! Rows in which each cell takes a fixed number of characters: `S.#`, `010`, `██  ██` and `# S   #`.
//!
//! A blank that is wrongly taken for floor can lead round a wall. So blanks at the ends of a row are cells only where
//! the file shows that it draws with blanks.

use super::page::{Page, ends_of};
use crate::read::formats::outside::ragged;
use crate::read::level::legend::Legend;
use crate::read::problem::{Problem, counted};
use crate::read::sheet::defaults::{Meaning, PACMAN};
use crate::read::sheet::symbols::Symbols;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::{Input, Line, length, letters, usual};

const BLOCKS: [char; 4] = ['█', '▓', '▒', '░'];

/// Cuts the rows into cells of `width` characters, and takes out of `rows` the blank lines that are no corridors.
pub fn cut(
    rows: &mut Vec<Line<'_>>,
    width: usize,
    page: &Page<'_>,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let legend: &Legend<'_> = &page.legend;
    if width == 2
        && legend.settings.cell_width.is_none()
        && let Some([row]) = undoubled(rows).as_deref()
    {
        let cause = format!(
            "every line but line {} has two characters for each cell",
            row.number
        );
        return Err(Problem::new(cause, "line it up with the others").at(row.span()));
    }
    let indent: usize = indent(rows);
    let cols: usize = rows
        .iter()
        .map(|row| ink(row, indent).chars().count())
        .max()
        .unwrap_or(0)
        .div_ceil(width);
    input.purpose.admit(rows.len(), cols)?;
    let typed = |row: &Line<'_>| {
        length(row.text)
            .saturating_sub(indent)
            .div_ceil(width)
            .min(cols)
    };
    let gap: String = " ".repeat(width);
    // One short line with a blank in it may be a mistyped size or title.
    let gapped: Vec<&Line<'_>> = rows
        .iter()
        .filter(|row| row.text.trim_ascii().contains(&gap))
        .take(2)
        .collect();
    let has_inner_gaps: bool = gapped.len() > 1 || gapped.iter().any(|row| typed(row) == cols);
    let is_corridor = |row: &Line<'_>| row.is_blank() && typed(row) == cols;
    let has_gaps: bool = has_inner_gaps || rows.iter().any(is_corridor);
    let is_declared: bool = legend.defaults == PACMAN || legend.declared(" ").is_some();
    // In a puzzle a dot may be anything, such as the place for a box.
    let has_other_floor: bool = legend.settings.own_rules().is_none()
        && rows.iter().any(|row| has_visible_floor(row, legend));
    let is_padded: bool = legend.role(" ").is_some_and(|role| role != Meaning::Wall)
        && (is_declared || has_gaps && !has_other_floor);
    if is_padded {
        refuse_padding(rows, indent, width, legend)?;
    } else {
        rows.retain(|row| !row.is_blank() || has_inner_gaps && is_corridor(row));
        let are_blanks_cells: bool =
            has_inner_gaps || !has_other_floor || legend.role(" ") == Some(Meaning::Wall);
        let inked = |row: &Line<'_>| length(row.text.trim_ascii()).div_ceil(width);
        let cells = |row: &Line<'_>| {
            if are_blanks_cells {
                typed(row)
            } else {
                inked(row)
            }
        };
        if rows.iter().any(|row| cells(row) < cols) {
            return Err(uneven(
                rows,
                cells,
                has_gaps && !page.is_numeric && legend.settings.floor.is_none(),
            ));
        }
        if are_blanks_cells
            && rows.iter().any(|row| row.indent() != indent)
            && legend.declared(" ") != Some(Meaning::Wall)
        {
            refuse_padding(rows, indent, width, legend)?;
        }
    }
    let mut sheet = Sheet::blank(legend.defaults, rows.len(), cols, input)?;
    for (row, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(cols)) {
        if width == 1 {
            sheet
                .symbols
                .characters(ink(row, indent), tiles)
                .map_err(|problem| problem.at(row.span()))?;
        } else {
            wide_cells(ink(row, indent), width, legend, &mut sheet.symbols, tiles)
                .map_err(|(at, problem)| problem.at_offset(row.start + indent + at))?;
        }
    }
    let starts: Vec<usize> = rows.iter().map(|row| row.start).collect();
    sheet.places = Places::Characters(starts, indent, width);
    let padding: &str = if is_padded {
        ", short lines padded with floor"
    } else {
        ""
    };
    sheet.notes.layout = Some(format!("{} a cell{padding}", counted(width, "character")));
    Ok(sheet)
}

pub fn has_visible_floor(row: &Line<'_>, legend: &Legend<'_>) -> bool {
    match &legend.settings.floor {
        Some(floors) => floors
            .iter()
            .any(|floor| floor != " " && row.text.contains(floor)),
        None => [".", "0"]
            .iter()
            .any(|floor| legend.declared(floor).is_none() && row.text.contains(floor)),
    }
}

/// The indent that all rows share, byte for byte: a tab and a space are not the same width.
fn indent(rows: &[Line<'_>]) -> usize {
    let mut indents = rows
        .iter()
        .filter(|row| !row.is_blank())
        .map(|row| &row.text.as_bytes()[..row.indent()]);
    let first: &[u8] = indents.next().unwrap_or_default();
    let shared = |other: &[u8]| {
        first
            .iter()
            .zip(other)
            .take_while(|(own, other)| own == other)
            .count()
    };
    indents.map(shared).min().unwrap_or(first.len())
}

/// A row from its first cell to its last symbol.
fn ink<'a>(row: &Line<'a>, indent: usize) -> &'a str {
    row.text.trim_ascii_end().get(indent..).unwrap_or_default()
}

fn uneven(rows: &[Line<'_>], cells: impl Fn(&Line<'_>) -> usize, may_be_trimmed: bool) -> Problem {
    let (cols, indent): (usize, usize) = (usual(rows, &cells), usual(rows, Line::indent));
    let mut odd = rows.iter().filter(|row| cells(row) != cols);
    let Some(row) = odd.next() else {
        let row: &Line<'_> = rows
            .iter()
            .find(|row| row.indent() != indent)
            .unwrap_or(&rows[0]);
        let cause = format!("line {} is not lined up with the other rows", row.number);
        return Problem::new(cause, "indent every row alike").at(row.span());
    };
    // A typo spoils two rows at most.
    if may_be_trimmed && odd.nth(1).is_some() {
        return ragged(row, cells(row), cols)
            .or("if blanks at the ends of lines are floor")
            .set("floor", "[\" \", \".\"]");
    }
    ragged(row, cells(row), cols)
}

/// Refuses padding that one typo may have caused, since it opens a corridor down the side or across the maze.
fn refuse_padding(
    rows: &[Line<'_>],
    indent: usize,
    width: usize,
    legend: &Legend<'_>,
) -> Result<(), Problem> {
    if let Some(empty) = rows.iter().find(|row| row.text.is_empty()) {
        let help = "delete it if it is no row, or fill it with spaces if it is a corridor";
        return Err(Problem::new(
            "an empty line stands inside a grid whose floor is space",
            help,
        )
        .at_offset(empty.start));
    }
    if legend.settings.cell_width.is_some() || rows.len() < 2 {
        return Ok(());
    }

    let those = |test: &dyn Fn(&Line<'_>) -> bool| {
        Vec::from_iter(rows.iter().filter(|row| test(row)).take(3))
    };
    let longest: usize = rows.iter().map(|row| length(row.text)).max().unwrap_or(0);
    let widest: usize = rows
        .iter()
        .map(|row| length(row.text.trim_ascii_end()))
        .max()
        .unwrap_or(0);
    let short: Vec<&Line<'_>> = those(&|row| length(row.text) < longest);
    let right: Vec<&Line<'_>> = those(&|row| length(row.text.trim_ascii_end()) == widest);
    let left: Vec<&Line<'_>> = those(&|row| !row.is_blank() && row.indent() == indent);
    let is_wall = |edge: Option<char>| {
        edge.is_none_or(|edge| legend.role(&edge.to_string()) == Some(Meaning::Wall))
    };
    let is_walled: bool = (legend.declared(" ").is_some() || legend.settings.own_rules().is_some())
        && rows
            .iter()
            .map(|row| row.text.trim_ascii())
            .all(|row| is_wall(row.chars().next()) && is_wall(row.chars().next_back()));
    let begins_with_end = |row: &Line<'_>| {
        letters(ink(row, indent))
            .take(1)
            .any(|edge| legend.is_end(edge))
    };
    let sticks_out =
        "sticks out, so the other rows would be padded with floor that may lead round a wall";
    let (row, cause) = match (&short[..], &right[..], &left[..]) {
        ([upper, lower], ..)
            if upper.number + 1 == lower.number
                && length(upper.text) + length(lower.text) <= longest =>
        {
            (
                upper,
                "and the next may be one row, or two that are padded with floor",
            )
        }
        _ if is_walled => return Ok(()),
        ([_, ..], [only], _) => (only, sticks_out),
        (_, _, [only]) if !short.is_empty() || rows.len() > 2 && !begins_with_end(only) => {
            (only, sticks_out)
        }
        _ => return Ok(()),
    };
    let problem = Problem::new(
        format!("line {} {cause}", row.number),
        "line it up with the others or, if that floor is meant",
    );
    Err(problem.set("cell-width", width.to_string()).at(row.span()))
}

/// If the rows are drawn in blocks, the first two of them that do not have each cell twice, as `██  ██` has.
pub fn undoubled<'r>(rows: &'r [Line<'r>]) -> Option<Vec<&'r Line<'r>>> {
    let is_doubled = |row: &str| {
        let mut symbols = row.chars();
        while let Some(first) = symbols.next() {
            let second: char = symbols.next().unwrap_or(' ');
            // A mark may stand in either half of its cell.
            if first != second && (first.min(second) != ' ' || BLOCKS.contains(&first.max(second)))
            {
                return false;
            }
        }
        true
    };
    let indent: usize = indent(rows);
    let odd = rows.iter().filter(|row| !is_doubled(ink(row, indent)));
    ends_of(rows)
        .any(|row| row.text.contains(BLOCKS))
        .then(|| odd.take(2).collect())
}

/// Whether every second column is blank.
pub fn are_spaced(rows: &[Line<'_>]) -> bool {
    let indent: usize = indent(rows);
    rows.iter().all(|row| {
        ink(row, indent)
            .chars()
            .skip(1)
            .step_by(2)
            .all(|second| second == ' ')
    })
}

/// Whether the rows are spaced, and a blank cell stands where another row has a symbol: `# # #` over `#   #`.
pub fn are_spaced_with_holes(rows: &[Line<'_>]) -> bool {
    let indent: usize = indent(rows);
    let blanks =
        |row: &Line<'_>| Vec::from_iter(ink(row, indent).chars().map(|symbol| symbol == ' '));
    let has_three = |row: &Line<'_>| {
        blanks(row)
            .windows(5)
            .any(|five| five == [false, true, false, true, false])
    };
    let first: Vec<bool> = rows.first().map(blanks).unwrap_or_default();
    are_spaced(rows)
        && rows
            .iter()
            .any(|row| !row.is_blank() && blanks(row) != first)
        && rows.iter().any(has_three)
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
        Ok(&bare[..first.len_utf8()])
    } else {
        let cause = format!("the cell `{cell}` holds more than one symbol");
        Err(Problem::new(
            cause,
            "correct `cell-width` or the row or, if this is one symbol, name it in `wall` or `floor`",
        ))
    }
}
