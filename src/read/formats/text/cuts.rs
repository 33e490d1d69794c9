//! The ways to cut rows into cells, and whether a file shows by itself that it is cut in one of them.
//!
//! A separator that is taken for floor leads round the walls. So a blank or a comma is a cell only where it takes more
//! than one typo to make these rows of a table's.

use super::characters::{are_spaced, are_spaced_with_holes, has_visible_floor, rows_not_doubled};
use super::page::{Page, ends_of};
use crate::read::fields::{self, SEPARATORS};
use crate::read::level::legend::Legend;
use crate::read::{
    Line, Meaning, NUMBERS, PACMAN, Sheet, canonical, is_name, is_number, length, letters,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// At this separator.
    Table(char),
    /// Into cells of so many characters.
    Characters(usize),
}

/// The cuts that are worth trying, the tables first.
pub fn candidates(rows: &[Line<'_>], page: &Page<'_>) -> Vec<Cut> {
    let legend: &Legend<'_> = &page.legend;
    if let Some(width) = legend.settings.cell_width {
        return vec![Cut::Characters(width.into())];
    }
    let mut cuts: Vec<Cut> = Vec::new();
    for separator in SEPARATORS {
        let is_cell: bool = separator != ' ' && legend.declared(&separator.to_string()).is_some();
        let is_cut = |row: &Line<'_>| {
            is_parted(row, separator, legend)
                || separator != ' ' && fields::separator(row.sample()) == separator
        };
        if !is_cell && are_most(rows, is_cut) {
            cuts.push(Cut::Table(separator));
        }
    }
    // A table of one column has no separator: `"0"`, `1.0`, `-1`.
    let is_one_field = |row: &Line<'_>| {
        let is_packed: bool = row.sample().chars().nth(1).is_none()
            || row.sample().bytes().all(|byte| byte.is_ascii_digit());
        let is_named =
            |symbol: &str| matches!(symbol, "0" | "1") || legend.declared(symbol).is_some();
        !is_packed && matches!(fields::of(row.sample())[..], [only] if is_named(&canonical(only)))
    };
    if ends_of(rows).all(|row| row.is_blank() || is_one_field(row)) {
        cuts.push(Cut::Table(','));
    }
    let has_blank_cell = |row: &Line<'_>| row.text.contains("  ");
    if are_nearly_doubled(rows)
        || !page.is_numeric && are_spaced(rows) && rows.iter().any(has_blank_cell)
    {
        cuts.push(Cut::Characters(2));
    }
    cuts.push(Cut::Characters(1));
    cuts
}

impl Cut {
    /// Whether the rows may be cut so without a setting. A character is no cell if they are nearly a table or doubled.
    pub fn is_likely(self, rows: &[Line<'_>], page: &Page<'_>) -> bool {
        let is_table = |separator: char| is_nearly_table(rows, separator, page);
        self != Self::Characters(1)
            || page.legend.settings.cell_width.is_some()
            || !SEPARATORS.into_iter().any(is_table) && !are_nearly_doubled(rows)
    }

    /// Whether the blanks between the symbols are surely what this cut has taken them for.
    pub fn is_proved(
        self,
        sheet: &Sheet,
        counts: &[usize],
        rows: &[Line<'_>],
        page: &Page<'_>,
    ) -> bool {
        let legend = &Legend::new(page.legend.settings, sheet.defaults);
        if legend.settings.cell_width.is_some() || page.is_numeric && sheet.defaults == NUMBERS {
            return true;
        }
        let names: &[String] = &sheet.symbols.names[1..];
        // Only a floor that can be seen shows that the blanks are not it. A symbol that stands once may be a typo.
        let is_floor = |(name, &count): (&String, &usize)| match legend.known(name) {
            Some(role) => role == Meaning::Floor,
            None => count > 1 && !is_run(name, legend),
        };
        let has_floor = || {
            legend.role(" ") == Some(Meaning::Wall) || names.iter().zip(&counts[1..]).any(is_floor)
        };
        let has_holes = || !page.is_numeric && are_spaced_with_holes(rows);
        let is_declared: bool =
            legend.declared(" ").is_some() || legend.settings.own_rules().is_some();
        match self {
            _ if legend.role(" ").is_none() => true,
            Self::Table(' ') => has_floor() && !has_holes(),
            Self::Characters(2) if are_spaced(rows) => {
                has_holes() && (is_declared || !has_visible_floor(rows, legend))
            }
            _ => true,
        }
    }

    /// The value of `cell-width` that cuts a row so.
    pub fn cell_width(self, row: &Line<'_>) -> usize {
        match self {
            Self::Characters(width) => width,
            Self::Table(separator) => match &fields::bounds(row.text, separator)[..] {
                [first, second, ..] => row.text[first.start..second.start].chars().count(),
                _ => row.span().len(),
            },
        }
    }
}

/// Whether the rows draw each cell twice, as in `██  ██`, but for at most one row among several.
fn are_nearly_doubled(rows: &[Line<'_>]) -> bool {
    rows_not_doubled(rows).is_some_and(|odd| odd.len() < rows.len().min(2))
}

fn is_nearly_table(rows: &[Line<'_>], separator: char, page: &Page<'_>) -> bool {
    let legend: &Legend<'_> = &page.legend;
    let is_parted = |row: &Line<'_>| is_parted(row, separator, legend);
    if !page.is_numeric
        && (legend.declared(&separator.to_string()).is_some() || legend.defaults == PACMAN)
    {
        return false;
    }
    if separator != ' ' && are_most(rows, is_parted) {
        return true;
    }
    let has_several = |row: &Line<'_>| length(row.sample().trim_matches(separator)) > 1;
    let mut unparted = rows
        .iter()
        .filter(|row| has_several(row) && !is_parted(row));
    let is_drawn: bool = match (unparted.next(), unparted.next()) {
        // A typo joins three cells at most. Where no floor is drawn, four side by side show that blanks are the floor.
        (Some(only), None) => {
            let is_long = |run: &str| run.chars().nth(3).is_some() && is_run(run, legend);
            separator == ' '
                && !page.is_numeric
                && only.sample().split(' ').any(is_long)
                && !has_visible_floor(rows, legend)
        }
        (first, _) => first.is_some(),
    };
    !is_drawn && rows.iter().any(is_parted)
}

fn are_most(rows: &[Line<'_>], test: impl Fn(&Line<'_>) -> bool) -> bool {
    let samples = ends_of(rows).filter(|row| !row.is_blank());
    2 * samples.clone().filter(|row| test(row)).count() > samples.count()
}

/// Whether a separator stands between all the cells of a row, which has several.
pub fn is_parted(row: &Line<'_>, separator: char, legend: &Legend<'_>) -> bool {
    let is_long: bool = row.sample().len() < row.span().len();
    let text: &str = if is_long { row.sample() } else { row.text };
    let bounds = fields::bounds(text, separator).into_iter();
    let mut cells: Vec<&str> = bounds.map(|field| &text[field]).collect();
    cells.retain(|cell| !cell.is_empty());
    // A long row's sample may end inside a field.
    if is_long && cells.len() > 2 {
        cells.pop();
    }
    cells.len() > 1 && !cells.iter().any(|cell| is_run(cell, legend))
}

/// Whether a field is several cells side by side, as `#..` and `111` may be, and no single symbol.
fn is_run(field: &str, legend: &Legend<'_>) -> bool {
    if field.chars().nth(1).is_none() || legend.known(&canonical(field)).is_some() {
        false
    } else if is_number(field) {
        letters(field).all(|digit| legend.declared(digit) == Some(Meaning::Wall))
    } else {
        !is_name(field) || field.chars().any(|letter| legend.is_ground(letter))
    }
}
