//! Matrices, character grids and Pac-Man layouts: a row a line, with whatever people write round them.
//!
//! No test can tell every title from every row. So `guess` picks a layout and may be wrong, `parse` reads exactly that
//! layout, and `outside` and `blanks` warn of whatever could have been read otherwise.

mod blanks;
pub mod fields;
mod guess;
pub mod header;
mod look;
pub mod outside;
pub mod parse;
mod sample;
pub mod several;

use super::part::Reading;
use super::refused::refuse_wall_matrices;
use crate::read::level::legend::Legend;
use crate::read::problem::{Problem, counted};
use crate::read::sheet::Sheet;
use crate::read::sheet::defaults::{CHARACTERS, Defaults, NUMBERS, PACMAN};
use crate::read::source::{Input, Line};
use sample::Sample;
use std::fmt;

/// Where a text's cells are.
struct Layout<'a> {
    rows: Vec<Line<'a>>,
    cells: Cells,
    /// The characters or the fields before each row's first cell.
    indent: usize,
    padding: Padding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cells {
    /// Each takes so many characters, separators included.
    Characters { width: usize },
    /// Fields with this separator. A space stands for a run of spaces.
    Fields(u8),
}

/// Whether blanks at the ends of a row are cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Padding {
    Never,
    WhereTyped,
    /// They are cells, and a short line is padded with them too.
    Always,
}

pub fn read(input: &Input<'_>) -> Reading {
    Some(grid(None, input).map(|sheet| {
        let is_matrix = sheet.defaults == NUMBERS;
        sheet.named(if is_matrix {
            "number matrix"
        } else {
            "character grid"
        })
    }))
}

/// Any character grid may have `%` walls, so this needs the extension, or a `P` and no other start.
pub fn read_pacman(input: &Input<'_>) -> Reading {
    let is_board = |line: &&Line<'_>| !line.remark && line.text.matches('%').nth(1).is_some();
    let marked = |marks: &[char]| {
        input
            .lines
            .iter()
            .filter(is_board)
            .any(|line| line.text.contains(marks))
    };
    let recognised = input.settings.wall.is_none()
        && input.has(b'%')
        && !marked(&['S', 'A', '#'])
        && (marked(&['P']) || input.extension == "lay" && marked(&['%']));
    (recognised || input.settings.format.is_some()).then(|| grid(Some(PACMAN), input))
}

fn grid(defaults: Option<&'static Defaults>, input: &Input<'_>) -> Result<Sheet, Problem> {
    let sample = Sample::new(input.lines, defaults, input.settings);
    if sample.separator.is_some() {
        refuse_wall_matrices(input.lines)?;
    }
    let layout = guess::layout(input.lines, &sample);
    let mut sheet = parse::sheet(&layout, &sample.legend, input)?;
    outside::round_grid(&mut sheet, input, &layout, &sample)?;
    Ok(sheet)
}

/// Reads lines that are known to be the rows, such as the strings of a list.
pub fn rows(rows: &[Line<'_>], input: &Input<'_>) -> Result<Sheet, Problem> {
    let is_digits = |row: &Line<'_>| {
        row.text.contains(|digit: char| digit.is_ascii_digit()) && !row.text.contains(['#', '█'])
    };
    let numeric = rows.iter().all(is_digits);
    let legend = Legend {
        settings: input.settings,
        defaults: if numeric { NUMBERS } else { CHARACTERS },
    };
    let layout =
        if numeric && input.settings.cell_width.is_none() && fields::has_fields(rows[0].text) {
            guess::fields(rows.to_vec(), fields::separator(rows[0].text))
        } else {
            guess::characters(rows.to_vec(), &legend)
        };
    parse::sheet(&layout, &legend, input)
}

impl Layout<'_> {
    /// The value of `lines` that selects the rows.
    fn lines(&self) -> String {
        format!(
            "[{}, {}]",
            self.rows[0].number,
            self.rows[self.rows.len() - 1].number
        )
    }
}

impl fmt::Display for Layout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "lines {} to {}, ",
            self.rows[0].number,
            self.rows[self.rows.len() - 1].number
        )?;
        match self.cells {
            Cells::Characters { width } => write!(f, "{} a cell", counted(width, "character"))?,
            Cells::Fields(separator) => {
                write!(f, "cells separated by {:?}", char::from(separator))?
            }
        }
        if self.indent > 0 {
            write!(f, ", indented by {}", self.indent)?;
        }
        if self.padding == Padding::Always {
            write!(f, ", short lines padded with floor")?;
        }
        Ok(())
    }
}
