//! The maps of the Moving AI benchmarks: `type`, `height`, `width`, `map`, and a character a cell.

use super::outside::{self, ragged};
use super::part::Reading;
use crate::read::problem::{Problem, counted};
use crate::read::sheet::defaults::MOVING_AI;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::{Input, Line};

/// The line `map` is among so many first lines.
const HEADER_LINES: usize = 20;

/// The place of the line `map`, if a size comes before it.
fn header_end(lines: &[Line<'_>]) -> Option<usize> {
    let first = lines
        .iter()
        .position(|line| !line.is_blank() && !line.remark)?;
    let end = first
        + lines[first..]
            .iter()
            .take(HEADER_LINES)
            .position(|line| line.text.trim_ascii().eq_ignore_ascii_case("map"))?;
    ["height", "width"]
        .iter()
        .any(|key| field(&lines[..end], key).is_some())
        .then_some(end)
}

fn field<'a>(header: &[Line<'a>], key: &str) -> Option<(Line<'a>, &'a str)> {
    header.iter().find_map(|line| {
        let (name, value) = line.text.trim_ascii().split_once([' ', '\t'])?;
        name.eq_ignore_ascii_case(key)
            .then_some((*line, value.trim_ascii()))
    })
}

pub fn read(input: &Input<'_>) -> Reading {
    (header_end(input.lines).is_some() || input.settings.format.is_some())
        .then(|| map(input.lines, input))
}

fn map(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet, Problem> {
    let help = "begin the file with the lines `height N`, `width N` and `map`";
    let end = header_end(lines).ok_or_else(|| {
        Problem::new("there is no Moving AI header here", help).at_offset(input.start)
    })?;
    let number = |key: &str| {
        let (line, value) = field(&lines[..end], key).ok_or_else(|| {
            Problem::new(format!("the header gives no {key}"), help).at(lines[end].span())
        })?;
        let digits = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
        if digits {
            Ok((value.parse().unwrap_or(usize::MAX), line))
        } else {
            Err(Problem::new(format!("the {key} is not a whole number"), help).at(line.span()))
        }
    };
    let (height, height_line) = number("height")?;
    let (width, _) = number("width")?;
    input
        .purpose
        .admit(height, width)
        .map_err(|problem| problem.at(height_line.span()))?;

    let rows: Vec<Line<'_>> = input
        .filled()
        .filter(|line| line.number > lines[end].number)
        .copied()
        .collect();
    if rows.len() != height {
        let cause = format!(
            "the header says {}, but the map has {}",
            counted(height, "row"),
            rows.len()
        );
        return Err(Problem::new(
            cause,
            "correct the header, or the map if a row is missing or extra",
        )
        .at(height_line.span()));
    }
    let cells = |line: &Line<'_>| line.text.trim_ascii().chars().count();
    if let Some(line) = rows.iter().find(|line| cells(line) != width) {
        return Err(ragged(line, cells(line), width).or(format!(
            "if the header's width of {width} is wrong, correct that"
        )));
    }
    let mut sheet = Sheet::blank(MOVING_AI, height, width, input)?;
    for (line, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(width)) {
        sheet.symbols.characters(line.text.trim_ascii(), tiles)?;
    }
    sheet.places = Places::Characters {
        lines: rows.iter().map(|line| line.span().start).collect(),
        first: 0,
        pitch: 1,
    };
    outside::record(&mut sheet, input, &rows, |_| None)?;
    Ok(sheet)
}
