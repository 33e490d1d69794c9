//! What the blanks of a character grid are: an indent, separators or floor.
//!
//! A blank that is taken for floor can lead round a wall. So blanks at the edges, between the columns and at the ends
//! of short lines are floor only where the file shows that space is its floor.

use super::sample::SAMPLES;
use super::{Layout, Padding};
use crate::read::level::legend::Legend;
use crate::read::problem::Problem;
use crate::read::settings::Meaning;
use crate::read::sheet::defaults::{CHARACTERS, NUMBERS, PACMAN};
use crate::read::source::{Line, commonest, gcd};
use std::collections::HashSet;

const BLOCKS: [char; 4] = ['█', '▓', '▒', '░'];
const CHANCE_SYMBOLS: usize = 7;

/// The indent that all rows share, byte for byte: a tab and a space are not the same width.
pub fn indent(rows: &[Line<'_>]) -> usize {
    let mut indents = rows
        .iter()
        .filter(|row| !row.is_blank())
        .map(|row| &row.text.as_bytes()[..row.indent()]);
    let first = indents.next().unwrap_or_default();
    let shared = |other: &[u8]| {
        first
            .iter()
            .zip(other)
            .take_while(|(own, other)| own == other)
            .count()
    };
    indents.map(shared).min().unwrap_or(first.len())
}

/// The greatest number that divides the column of every symbol: 1 for `S.#`, 2 for `S . #` and 4 for `S   .   #`.
pub fn spacing(rows: &[Line<'_>]) -> usize {
    let indent = indent(rows);
    let mut spacing = 0;
    for row in rows {
        for (column, symbol) in ink(row, indent).chars().enumerate() {
            if symbol != ' ' {
                spacing = gcd(spacing, column);
            }
            if spacing == 1 {
                return 1;
            }
        }
    }
    spacing
}

/// A row from its first cell to its last symbol.
pub fn ink<'a>(row: &Line<'a>, indent: usize) -> &'a str {
    row.text.trim_ascii_end().get(indent..).unwrap_or_default()
}

/// The first two rows that do not have two characters a cell, as `S . #` and `██  ██` do.
fn unpaired<'a>(rows: &[Line<'a>], indent: usize) -> Vec<Line<'a>> {
    let misfits = |fits: fn(&str) -> bool| -> Vec<Line<'a>> {
        rows.iter()
            .filter(|row| !fits(ink(row, indent)))
            .take(2)
            .copied()
            .collect()
    };
    let separated = misfits(is_separated);
    if !rows
        .iter()
        .any(|row| BLOCKS.iter().any(|&block| row.text.contains(block)))
    {
        return separated;
    }
    let doubled = misfits(is_doubled);
    if doubled.len() <= separated.len() {
        doubled
    } else {
        separated
    }
}

fn is_separated(row: &str) -> bool {
    if !row.is_ascii() {
        return row.chars().skip(1).step_by(2).all(|second| second == ' ');
    }
    let (bytes, mut at) = (row.as_bytes(), 1);
    while at < bytes.len() && bytes[at] == b' ' {
        at += 2;
    }
    at >= bytes.len()
}

/// Each pair is one character twice, or a blank and a mark.
fn is_doubled(row: &str) -> bool {
    let mut symbols = row.chars();
    while let Some(first) = symbols.next() {
        let second = symbols.next().unwrap_or(' ');
        if first != second && (first.min(second) != ' ' || BLOCKS.contains(&first.max(second))) {
            return false;
        }
    }
    true
}

pub fn cell_width(rows: &[Line<'_>], indent: usize, legend: &Legend<'_>) -> usize {
    if let Some(width) = legend.settings.cell_width {
        return width.into();
    }
    1 + usize::from(are_paired(rows, indent, legend) && !is_only_floor(rows, indent, legend))
}

fn are_paired(rows: &[Line<'_>], indent: usize, legend: &Legend<'_>) -> bool {
    let is_wide = rows
        .iter()
        .any(|row| ink(row, indent).chars().nth(1).is_some());
    legend.defaults == CHARACTERS && is_wide && unpaired(rows, indent).is_empty()
}

/// Whether space is declared floor, and there would be none if every second column were a separator: `S #` over `# G`.
fn is_only_floor(rows: &[Line<'_>], indent: usize, legend: &Legend<'_>) -> bool {
    legend.declared(" ") == Some(Meaning::Floor)
        && !has_gaps(rows, 2)
        && !has_visible_floor(rows, legend)
        && rows.iter().all(|row| row.indent() == indent)
        && spacing(rows) == 2
}

/// Whether a blank cell stands between two symbols of a row.
pub fn has_gaps(rows: &[Line<'_>], width: usize) -> bool {
    let gap = " ".repeat(width);
    rows.iter().any(|row| row.text.trim_ascii().contains(&gap))
}

fn has_visible_floor(rows: &[Line<'_>], legend: &Legend<'_>) -> bool {
    let samples = rows.iter().step_by(rows.len() / SAMPLES + 1);
    let symbols: HashSet<&str> = samples
        .flat_map(|row| row.text.split_inclusive(|_| true))
        .collect();
    symbols.iter().any(|&symbol| {
        !symbol.trim_ascii().is_empty() && legend.role(symbol) == Some(Meaning::Floor)
    })
}

/// Whether a blank can be floor at all.
pub fn are_open(legend: &Legend<'_>) -> bool {
    legend.defaults != NUMBERS && legend.role(" ").is_some_and(|role| role != Meaning::Wall)
}

pub fn padding(rows: &[Line<'_>], indent: usize, width: usize, legend: &Legend<'_>) -> Padding {
    let has_dots = rows.iter().any(|row| row.text.contains('.'));
    let has_gaps = has_gaps(rows, width);
    let has_corridor = || {
        let widest = rows
            .iter()
            .map(|row| ink(row, indent).chars().count())
            .max()
            .unwrap_or(0);
        let last_cell = indent + widest.saturating_sub(1) / width * width;
        rows.iter()
            .any(|row| row.is_blank() && row.text.len() > last_cell)
            && !has_visible_floor(rows, legend)
    };
    let is_declared = legend.defaults == PACMAN || legend.declared(" ").is_some();
    // In a puzzle a dot may be anything, such as the place for a box.
    let are_dots_floor = has_dots && legend.settings.puzzle.is_none();
    if are_open(legend)
        && (is_declared
            || has_gaps && !are_dots_floor
            || rows.iter().any(Line::is_blank) && has_corridor())
    {
        Padding::Always
    } else if legend.defaults != NUMBERS && (has_gaps || !has_dots || !are_open(legend)) {
        // Trailing blanks are cells if other blanks are, or if there is no other floor. Otherwise they may be typos.
        Padding::WhereTyped
    } else {
        Padding::Never
    }
}

/// How the blanks of a grid that has been read might have been meant otherwise.
pub fn doubts(layout: &Layout<'_>, width: usize, legend: &Legend<'_>) -> Vec<Problem> {
    let Layout { rows, indent, .. } = layout;
    let mut doubts = Vec::new();
    if legend.defaults == CHARACTERS
        && legend.settings.cell_width.is_none()
        && let Some(doubt) = doubtful_width(rows, *indent, width, legend)
    {
        doubts.push(doubt);
    }
    let is_indented = (are_open(legend) || has_visible_floor(rows, legend))
        && legend
            .declared(" ")
            .is_none_or(|role| role != Meaning::Wall)
        && rows.iter().any(|row| row.indent() != *indent);
    if (layout.padding == Padding::Always || is_indented)
        && let Some(doubt) = doubtful_padding(rows, *indent, legend)
    {
        doubts.push(doubt);
    }
    doubts
}

fn doubtful_width(
    rows: &[Line<'_>],
    indent: usize,
    width: usize,
    legend: &Legend<'_>,
) -> Option<Problem> {
    let spacing = spacing(rows);
    let has_gaps = has_gaps(rows, width);
    let commas = |row: &Line<'_>| row.text.matches(',').count();
    let either = |cause: &str, other: usize| {
        let problem = Problem::new(cause, "if it is read as it is meant")
            .set("cell-width", width.to_string());
        Some(
            problem
                .or("if not")
                .set("cell-width", other.to_string())
                .at(rows[0].span()),
        )
    };
    // A few symbols may all stand in even columns by chance.
    let symbols = || {
        rows.iter()
            .flat_map(|row| ink(row, indent).chars().skip(1))
            .filter(|&symbol| symbol != ' ')
    };
    let is_chance = || has_gaps && symbols().nth(CHANCE_SYMBOLS).is_none();
    let may_be_floor = (legend.declared(" ").is_some()
        || is_chance()
        || has_gaps == has_visible_floor(rows, legend))
        && (has_gaps || are_open(legend));
    if width == 2 && spacing > 1 && may_be_floor {
        return either(
            "every second column is blank, and is read as a separator, but it may be floor",
            1,
        );
    }
    if spacing > 2 && rows.len() > 1
        || width == 1 && spacing == 2 && are_paired(rows, indent, legend)
    {
        return either(
            "whole columns are blank, and are read as cells, but they may be separators",
            spacing,
        );
    }
    // One typo among the blanks must not make floor of them all.
    let samples = &rows[..rows.len().min(SAMPLES)];
    let spacing_without =
        |row: usize| self::spacing(&[&samples[..row], &samples[row + 1..]].concat());
    if let Some(row) = (0..samples.len()).find(|&row| samples.len() > 2 && spacing_without(row) > 2)
        && has_visible_floor(rows, legend)
    {
        let cause = format!(
            "whole columns are blank but for line {}, and are read as cells, but they may be separators",
            rows[row].number
        );
        return Some(
            Problem::new(cause, "line the rows up or, if each character is a cell")
                .set("cell-width", "1")
                .at(rows[row].span()),
        );
    }
    let has_commas = commas(&rows[0]) > 1 && legend.declared(",").is_none();
    if rows.len() > 1 && has_commas && rows.iter().all(|row| commas(row) == commas(&rows[0])) {
        return either(
            "every row has as many commas, which are read as cells, but may be separators",
            2,
        );
    }
    if width == 2 {
        return None;
    }
    let [row] = unpaired(rows, indent)[..] else {
        return None;
    };
    let is_long = |other: &Line<'_>| {
        other.number != row.number && other.text.trim_ascii().chars().count() > 2
    };
    ((rows.len() > 2 || has_visible_floor(rows, legend)) && rows.iter().any(is_long)).then(|| {
        let cause = format!("every line but line {} has two characters a cell, yet each character is read as a cell", row.number);
        Problem::new(cause, "line the rows up or, if each character is a cell").set("cell-width", "1").at(row.span())
    })
}

/// Padding short lines with floor can open a false corridor: down the side if one row sticks out, or across if a row is
/// broken in two. This warns of both.
fn doubtful_padding(lines: &[Line<'_>], indent: usize, legend: &Legend<'_>) -> Option<Problem> {
    let length = |text: &str| text.chars().count();
    let typed: Vec<usize> = lines.iter().map(|line| length(line.text)).collect();
    let usual = commonest(typed.iter().copied().step_by(typed.len() / SAMPLES + 1))?;
    let odd: Vec<usize> = (0..lines.len())
        .filter(|&row| typed[row] != usual)
        .collect();
    if lines.len() < 2 {
        return None;
    }
    let only = |reaches: &dyn Fn(&Line<'_>) -> bool| {
        let mut rows =
            (0..lines.len()).filter(|&row| !lines[row].is_blank() && reaches(&lines[row]));
        match (rows.next(), rows.next()) {
            (Some(row), None) => Some(row),
            _ => None,
        }
    };
    let widest = lines
        .iter()
        .map(|line| length(line.text.trim_ascii_end()))
        .max()?;
    let right = if odd.is_empty() {
        None
    } else {
        only(&|line| length(line.text.trim_ascii_end()) == widest)
    };
    let is_end = |row: usize| {
        lines[row].text[indent..]
            .split_inclusive(|_| true)
            .take(1)
            .any(|edge| legend.is_end(edge))
    };
    let left = only(&|line| line.indent() == indent)
        .filter(|&row| odd == [row] || lines.len() > 2 && !is_end(row));
    let longest = *typed.iter().max()?;
    let short: Vec<usize> = (0..lines.len())
        .filter(|&row| typed[row] < longest)
        .collect();
    let (row, cause) = match short[..] {
        [upper, lower] if upper + 1 == lower && typed[upper] + typed[lower] <= longest => (
            upper,
            "and the next may be one row, but each is padded with floor",
        ),
        _ => (
            right.or(left)?,
            "sticks out, so the other rows are padded with floor that may lead round a wall",
        ),
    };
    let help = "line it up with the others or, if the floor is meant, write it as `.` to the ends of every line";
    Some(Problem::new(format!("line {} {cause}", lines[row].number), help).at(lines[row].span()))
}
