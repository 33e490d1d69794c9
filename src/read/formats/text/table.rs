//! Rows whose cells are parted by a separator: `0 1 0`, `#,S,.` and `"0";"1"`.

use super::page::Page;
use crate::grid::each;
use crate::read::formats::outside::{lines_setting, ragged};
use crate::read::{
    Input, Line, Meaning, Places, Problem, Result, Sheet, fields, is_formula_error, is_name,
    is_number, problem, usual,
};
use std::collections::HashSet;
use std::ops::Range;

/// Fewer columns than this are not numbered or lettered, since `0 1` is a row.
const FEWEST_TITLES: usize = 3;

/// Cuts the rows at a separator.
pub fn cut(
    rows: &[Line<'_>],
    separator: char,
    titles: Option<Titles>,
    page: &Page<'_>,
    input: &Input<'_>,
) -> Result<Sheet> {
    let labels: usize = usize::from(titles == Some(Titles::ColumnsAndRows));
    // After `1, 0,` a blank is padding. After `#,S,` it may be a cell.
    let has_padding = |field: &str| field.len() > 1 && field.starts_with(' ');
    let is_padded: bool = rows[0].text.split(separator).any(has_padding);
    let has_blank_cells: bool = page.legend.declared(" ").is_some();
    let split = |row: &Line<'_>| {
        let mut cells: Vec<Range<usize>> = fields::bounds(row.text, separator);
        let is_nothing = |cell: &mut Range<usize>| match &row.text[cell.clone()] {
            " " => is_padded || !has_blank_cells,
            text => text.trim_ascii().is_empty(),
        };
        while cells.pop_if(is_nothing).is_some() {}
        cells
    };
    // Columns that are empty all the way down on the left are no cells.
    let blank: char = if has_blank_cells { '\t' } else { ' ' };
    let empties = |row: &Line<'_>| {
        let is_empty = |cell: &Range<usize>| row.text[cell.clone()].trim_matches(blank).is_empty();
        split(row).into_iter().take_while(is_empty).count()
    };
    let first: usize = labels + usual(rows, empties);
    let cols: usize = usual(rows, |row| split(row).len().saturating_sub(first));
    let mut sheet = Sheet::blank(page.legend.defaults, rows.len(), cols, input)?;
    for (row, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(cols)) {
        let cells: Vec<Range<usize>> = split(row);
        let margin: usize = if first == labels {
            0
        } else {
            empties(row).min(first - labels)
        };
        if cells.len() != first + cols || margin + labels != first {
            let found: usize = cells.len().saturating_sub(margin + labels);
            return Err(ragged(row, found, cols));
        }
        each!(for col in 0..cols {
            let Range { start, end } = cells[first + col];
            let symbol: &str = &row.text[start..end];
            let known: usize = sheet.symbols.names.len();
            let tile = if start == end || !has_blank_cells && row.text.as_bytes()[start] == b' ' {
                Err(empty_cell(row, symbol, page))
            } else {
                sheet.symbols.token(symbol)
            };
            let placed = |problem: Problem| problem.at_offset(row.start + start);
            tiles[col] = tile.map_err(placed)?;
            if sheet.symbols.names.len() > known {
                refuse_misfit(symbol, page).map_err(placed)?;
            }
        });
    }
    sheet.places = Places::Fields(rows.iter().map(|row| row.start).collect(), first, separator);
    sheet.notes.layout = Some(format!("cells separated by {separator:?}"));
    Ok(sheet)
}

fn empty_cell(row: &Line<'_>, field: &str, page: &Page<'_>) -> Problem {
    let problem = problem!("line {} has an empty cell", row.number, help = "fill it in");
    if field.is_empty() || page.is_numeric {
        return problem;
    }
    problem.or("if a space is the floor").set("floor", "\" \"")
}

/// A field that nothing names is one character, a number or a name.
fn refuse_misfit(field: &str, page: &Page<'_>) -> Result<()> {
    let is_cell: bool = match field.parse::<char>() {
        Ok('|') => {
            !page.legend.is_open()
                || !page.is_numeric && page.legend.role("|") == Some(Meaning::Wall)
        }
        Ok(only) => !matches!(only, '"' | ',' | ';'),
        Err(_) => {
            is_number(field)
                || is_name(field)
                || is_formula_error(field)
                || field.contains('\u{fffd}')
                || !field.contains(|part: char| part.is_ascii())
        }
    };
    if is_cell || page.legend.declared(field).is_some() {
        return Ok(());
    }
    Err(problem!(
        "`{field}` is not one cell",
        help = "write out every cell, with the same separator between all of them, or name this one in `wall` or `floor`"
    ))
}

/// What the top line of a table may be, if it is no row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Titles {
    /// The names or the numbers of the columns.
    Columns,
    /// The names or the numbers of the columns of a data frame, whose rows begin with their own numbers.
    ColumnsAndRows,
}

/// Whether the top line of a table holds titles. It is an error if it may as well be a row.
pub fn titles(rows: &[Line<'_>], separator: char, page: &Page<'_>) -> Result<Option<Titles>> {
    let [top, second, ..] = rows else {
        return Ok(None);
    };
    let names: Vec<&str> = fields::filled(top.text, separator);
    let are_names: bool = page.is_numeric
        && names.iter().all(|name| is_name(name))
        && HashSet::<&&str>::from_iter(&names).len() == names.len();
    let is_letter = |(name, letter): (&&str, char)| name.eq_ignore_ascii_case(&letter.to_string());
    let is_alphabet: bool = names.len() <= 26 && names.iter().zip('a'..).all(is_letter);
    let are_counted: bool =
        names.len() >= FEWEST_TITLES && (counts_up(names.iter().copied()) || is_alphabet);
    if names.len() < 2 || !are_names && !are_counted {
        return Ok(None);
    }
    let cols: usize = fields::filled(second.text, separator).len();
    let firsts = rows[1..].iter().map(|row| {
        *fields::filled(row.sample(), separator)
            .first()
            .unwrap_or(&"")
    });
    let has_corner: bool = top.margin() > second.margin() || top.text.starts_with('"');
    // Where 2 is a symbol, a short grid may count along two of its edges by chance.
    let is_chance: bool = rows.len() <= FEWEST_TITLES && page.legend.role("2").is_some();
    let is_frame: bool = if are_counted { !is_chance } else { has_corner };
    if cols == names.len() + 1 && is_frame && counts_up(firsts) {
        return Ok(Some(Titles::ColumnsAndRows));
    }
    let has_no_role =
        |name: &&&str| page.legend.role(name).is_none() && !matches!(**name, "0" | "1");
    let are_unknown: bool =
        names.iter().filter(has_no_role).count() > 1 || is_alphabet && are_counted;
    // Three numbers count up by chance, and a name that has a role is a cell.
    let is_row: bool = if are_counted {
        names.len() == FEWEST_TITLES
    } else {
        names.iter().any(|name| page.legend.known(name).is_some())
    };
    if cols != names.len() || page.are_stated {
        Ok(None)
    } else if are_unknown && !page.legend.is_open() && (are_counted || !is_row) {
        Ok(Some(Titles::Columns))
    } else if is_row {
        Ok(None)
    } else {
        let problem = problem!(
            "line {} may be the titles of the columns, or a row",
            top.number,
            help = "if it holds titles"
        )
        .set("lines", lines_setting(&rows[1..]));
        let problem: Problem = problem.at(top.span()).or("if it is a row");
        Err(problem.set("lines", lines_setting(rows)))
    }
}

/// Whether these count up from 0 or from 1.
fn counts_up<'t>(labels: impl Iterator<Item = &'t str> + Clone) -> bool {
    let is_number = |(label, number): (&str, usize)| label == number.to_string();
    (0..2).any(|base: usize| labels.clone().zip(base..).all(is_number))
}
