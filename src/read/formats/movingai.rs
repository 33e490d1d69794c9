//! The maps of the Moving AI benchmarks: `type`, `height`, `width`, `map`, and a character a cell.

use super::outside::{self, ragged};
use super::part::Reading;
use crate::read::sheet::defaults::MOVING_AI;
use crate::read::{Input, Line, Places, Problem, Result, Sheet, counted, length, problem};

/// The line `map` is among so many first lines.
const HEADER_LINES: usize = 20;

/// The place of the line `map`, if a size comes before it.
fn header_end(lines: &[Line<'_>]) -> Option<usize> {
    let first: usize = lines
        .iter()
        .position(|own| !own.is_blank() && !own.remark)?;
    let is_map = |line: &Line<'_>| line.text.trim_ascii().eq_ignore_ascii_case("map");
    let end: usize = first + lines[first..].iter().take(HEADER_LINES).position(is_map)?;
    field(&lines[..end], "height")
        .or(field(&lines[..end], "width"))
        .map(|_| end)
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

fn map(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet> {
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
    let admitted: Result<()> = input.purpose.admit(height, width);
    admitted.map_err(|problem| problem.at(height_line.span()))?;
    let below = input
        .filled()
        .filter(|line| line.number > lines[end].number);
    let rows: Vec<Line<'_>> = below.copied().collect();
    if rows.len() != height {
        return Err(problem!(
            "the header says {}, but the map has {}",
            counted(height, "row"),
            rows.len(),
            help = "correct the header, or the map if a row is missing or extra"
        )
        .at(height_line.span()));
    }
    let cells = |line: &Line<'_>| length(line.text.trim_ascii());
    if let Some(line) = rows.iter().find(|line| cells(line) != width) {
        return Err(ragged(line, cells(line), width).or(format!(
            "if the header's width of {width} is wrong, correct that"
        )));
    }
    let mut sheet = Sheet::blank(MOVING_AI, height, width, input)?;
    for (line, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(width)) {
        sheet.symbols.characters(line.text.trim_ascii(), tiles)?;
    }
    let starts: Vec<usize> = rows.iter().map(|line| line.span().start).collect();
    sheet.places = Places::Characters(starts, 0, 1);
    outside::record(&mut sheet, input, &rows, |_| None)?;
    Ok(sheet)
}
