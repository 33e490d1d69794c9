//! Parts the rows of a matrix or a character grid from what people write round them.

pub mod fields;
pub mod header;
pub mod line;
pub mod rows;
pub mod style;

use crate::read::formats::matrix;
use crate::read::formats::text;
use crate::read::legend::Legend;
use crate::read::problem::Problem;
use crate::read::settings::Format;
use crate::read::sheet::{Input, Sheet};
use crate::read::symbols::Kind;
use line::{Line, has_word};
use rows::ragged;
use style::Style;

/// What a line looks like before anything is known of the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Blank,
    Prose,
    Numbers,
    Drawing,
}

pub fn read(lines: &[Line<'_>], kind: Option<Kind>, input: &Input<'_>) -> Result<Sheet, Problem> {
    let characters = Legend {
        settings: input.settings,
        kind: kind.unwrap_or(Kind::Characters),
    };
    let mut looks: Vec<Look> = lines.iter().map(|line| look(line, &characters)).collect();
    if !looks
        .iter()
        .any(|look| matches!(look, Look::Numbers | Look::Drawing))
    {
        // A grid of letters has only words.
        looks
            .iter_mut()
            .filter(|look| **look == Look::Prose)
            .for_each(|look| *look = Look::Drawing);
    }
    let having = |wanted: Look| {
        lines
            .iter()
            .zip(&looks)
            .filter(move |(_, look)| **look == wanted)
            .map(|(line, _)| *line)
    };
    let kind = kind.unwrap_or_else(|| match input.settings.format {
        Some(Format::Matrix) => Kind::Numbers,
        Some(_) => Kind::Characters,
        None => numbers_or_characters(
            &having(Look::Numbers).collect::<Vec<_>>(),
            having(Look::Drawing).count(),
        ),
    });
    let own = if kind == Kind::Numbers || !looks.contains(&Look::Drawing) {
        Look::Numbers
    } else {
        Look::Drawing
    };
    let style = Style::new(Legend { kind, ..characters }, having(own).collect());

    let mut body: Vec<(Line<'_>, Look)> = lines
        .iter()
        .copied()
        .zip(looks.iter().copied())
        .filter(|(line, _)| !style.is_comment(line))
        .collect();
    let is_row =
        |&(line, look): &(Line<'_>, Look)| -> Result<bool, Problem> {
            Ok(look != Look::Blank
                && !style.is_header(&line, look != own)
                && !style.is_title(&line)?)
        };
    let (mut first, mut end) = (0, body.len());
    while first < end && !is_row(&body[first])? {
        first += 1;
    }
    while first < end && !is_row(&body[end - 1])? {
        end -= 1;
    }
    let numbers = |part: &[(Line<'_>, Look)]| -> Vec<usize> {
        part.iter()
            .filter(|(line, _)| header::numbers(line).is_some())
            .map(|(line, _)| line.number)
            .collect()
    };
    let by_number = |numbers: Vec<usize>| -> Vec<Line<'_>> {
        numbers
            .into_iter()
            .map(|number| lines[lines.partition_point(|line| line.number < number)])
            .collect()
    };
    let (mut before, after) = (
        by_number(numbers(&body[..first])),
        by_number(numbers(&body[end..])),
    );
    body.truncate(end);
    body.drain(..first);
    for (line, _) in body.iter().filter(|(_, look)| *look == Look::Prose) {
        if style.is_title(line).unwrap_or(false) && style.width_of(line) != style.width {
            return Err(Problem::new(
                "this text stands inside the grid, so the file may be several mazes",
                "give each maze a file of its own, or begin a comment with `//`",
            )
            .at(line.span()));
        }
    }

    let mut rows: Vec<Line<'_>> = body
        .iter()
        .filter(|(line, look)| *look != Look::Blank || (kind != Kind::Numbers && line.is_blank()))
        .map(|(line, _)| *line)
        .collect();
    if before.is_empty() && style.is_narrow_header(&rows) {
        before.push(rows.remove(0));
    }
    let mut sheet = if style.fields {
        matrix::read(&rows, kind, input)?
    } else {
        text::read(&rows, kind, input)?
    };
    let checked = header::check(&before, &after, sheet.size);
    if kind == Kind::Numbers && (checked.is_err() || before.is_empty()) {
        // Without a header that accounts for them, these are rows of the wrong length.
        let row_like = |line: &&Line<'_>| {
            line.text
                .chars()
                .all(|character| !matches!(character, '2'..='9'))
        };
        if let Some(line) = before.first().filter(row_like).or(after.first()) {
            return Err(ragged(line, style.width_of(line), sheet.size.cols));
        }
    }
    sheet.loose_numbers = checked?;
    Ok(sheet)
}

fn look(line: &Line<'_>, legend: &Legend<'_>) -> Look {
    let sample = line.sample();
    let (bytes, mut index) = (sample.as_bytes(), 0);
    let (mut digits, mut letters, mut drawn) = (0, 0, 0);
    while index < bytes.len() {
        match bytes[index] {
            b'0'..=b'9' => digits += 1,
            b'.' if index > 0 && bytes[index - 1].is_ascii_digit() && bytes[0] != b'.' => {}
            b'-' | b'+' if index + 1 < bytes.len() && bytes[index + 1].is_ascii_digit() => {}
            b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'' | 0x80..0xc0 => {}
            // Block characters begin with the byte 0xe2, and emoji with 0xf0.
            b'a'..=b'z' | b'A'..=b'Z' | 0xc0..=0xe1 | 0xe3..=0xef => letters += 1,
            _ => drawn += 1,
        }
        index += 1;
    }
    if digits + letters + drawn == 0
        && !line.text.contains(|character| {
            legend.declared(&String::from(character)).is_some() && character != ' '
        })
    {
        // A row that begins with many blanks is no blank row.
        if line
            .text
            .trim_matches([' ', '\t', ',', ';', '"'])
            .is_empty()
        {
            Look::Blank
        } else {
            Look::Drawing
        }
    } else if letters > 0
        && has_word(sample, |character| {
            legend.known(&String::from(character)).is_some()
        })
    {
        Look::Prose
    } else if digits > drawn {
        Look::Numbers
    } else {
        Look::Drawing
    }
}

/// A character grid may have as many lines of numbers above it as it has rows, but then they begin with its size.
fn numbers_or_characters(numbers: &[Line<'_>], drawings: usize) -> Kind {
    let stated: Option<Vec<Vec<u64>>> = numbers.iter().take(6).map(header::numbers).collect();
    let stated = stated
        .filter(|_| numbers.len() < 6)
        .unwrap_or_default()
        .concat();
    let sized = stated
        .iter()
        .take(2)
        .any(|&number| number == drawings as u64)
        && (numbers.len() == 1 || stated.iter().any(|&number| number > 1));
    if drawings > numbers.len() || (drawings > 0 && sized) {
        Kind::Characters
    } else {
        Kind::Numbers
    }
}
