//! Matrices, character grids and Pac-Man layouts: a row a line, with whatever people write round them.

pub mod fields;
pub mod header;
pub mod outside;
pub mod several;

use super::{Reading, characters, matrix};
use crate::read::layout::frame;
use crate::read::layout::style::Style;
use crate::read::problem::Problem;
use crate::read::sheet::Sheet;
use crate::read::sheet::defaults::{Defaults, NUMBERS, PACMAN};
use crate::read::source::{Input, Line};

pub fn read(input: &Input<'_>) -> Reading {
    Some(framed(None, input).map(|sheet| {
        let format = if sheet.defaults == NUMBERS {
            "number matrix"
        } else {
            "character grid"
        };
        sheet.named(format)
    }))
}

/// Walls of `%` are a character grid's too, so it takes the name, or Pac-Man himself and no other start.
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
    (recognised || input.settings.format.is_some()).then(|| framed(Some(PACMAN), input))
}

fn framed(defaults: Option<&'static Defaults>, input: &Input<'_>) -> Result<Sheet, Problem> {
    let style = Style::infer(input.lines, defaults, input.settings);
    let (mut rows, mut ledger) = frame::rows(input.lines, &style)?;
    let sheet = if style.has_fields() {
        if let Some(labels) = matrix::drop_labels(&mut rows, &style.legend)? {
            ledger.title(labels);
        }
        matrix::read(&rows, style.legend.defaults, input)?
    } else {
        characters::read(&rows, style.legend.defaults, input)?
    };
    ledger.weigh(&rows, &sheet)?;
    frame::refuse_stray_rows(&ledger, &style, sheet.size)?;
    ledger.close(sheet, input)
}
