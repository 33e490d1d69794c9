//! What lines are made of, before anything is known of the grid. This picks the lines that show its style.

use crate::read::formats::text::header;
use crate::read::level::legend::Legend;
use crate::read::sheet::defaults::{CHARACTERS, Defaults, NUMBERS};
use crate::read::source::{Line, has_word};

/// The rows that are looked at to learn a style: half from the top, and half from the bottom.
pub const SAMPLES: usize = 16;
use std::collections::HashSet;

/// The most lines of numbers that a judge puts above a grid.
const MOST_HEADER_LINES: usize = 5;
/// In a grid of letters, each letter stands at least this often on average.
const LETTER_REPEATS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// Blank, separators alone, or a remark.
    Empty,
    Prose,
    Numbers,
    Drawing,
}

/// The look of each line. `legend` is that of a character grid.
pub fn looks(lines: &[Line<'_>], legend: &Legend<'_>) -> Vec<Look> {
    let mut looks: Vec<Look> = lines.iter().map(|line| look(line, legend)).collect();
    if draws_with_digits(lines, &looks, legend) {
        for (line, look) in lines.iter().zip(&mut looks) {
            if *look == Look::Numbers && all_known(line, legend) {
                *look = Look::Drawing;
            }
        }
    }
    let plain = looks
        .iter()
        .filter(|look| matches!(look, Look::Numbers | Look::Drawing))
        .count();
    let width = |line: &Line<'_>| line.text.trim_ascii().chars().count();
    let prose: Vec<usize> = (0..lines.len())
        .filter(|&at| looks[at] == Look::Prose)
        .collect();
    let alike = |&above: &usize, &below: &usize| {
        above + 1 == below && width(&lines[above]) == width(&lines[below])
    };
    let block = prose
        .chunk_by(alike)
        .max_by_key(|block| block.len())
        .unwrap_or_default();
    let letters = || block.iter().flat_map(|&at| lines[at].sample().chars());
    let lettered = block.len() > plain.max(1)
        && letters().collect::<HashSet<char>>().len() * LETTER_REPEATS <= letters().count();
    for &at in if lettered {
        block
    } else if plain == 0 {
        &prose[..]
    } else {
        &[]
    } {
        looks[at] = Look::Drawing;
    }
    looks
}

pub fn look(line: &Line<'_>, legend: &Legend<'_>) -> Look {
    let sample = line.sample();
    let bytes = sample.as_bytes();
    let mut digits = 0;
    let mut letters = 0;
    let mut drawn = 0;
    let decimals = !sample.starts_with('.') && !sample.contains("..");
    let mut index = 0;
    while index < bytes.len() {
        match bytes[index] {
            b'0'..=b'9' => digits += 1,
            b'.' if decimals && bytes[index - 1].is_ascii_digit() => {}
            b'-' | b'+' if index + 1 < bytes.len() && bytes[index + 1].is_ascii_digit() => {}
            b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'' | 0x80..0xc0 => {}
            // Block characters begin with the byte 0xe2, and emoji with 0xf0.
            b'a'..=b'z' | b'A'..=b'Z' | 0xc0..=0xe1 | 0xe3..=0xef => letters += 1,
            _ => drawn += 1,
        }
        index += 1;
    }
    if line.remark || digits + letters + drawn == 0 && is_empty(line, legend) {
        Look::Empty
    } else if letters > 0 && has_word(sample, |character| legend.knows(character)) {
        Look::Prose
    } else if digits > drawn {
        Look::Numbers
    } else {
        Look::Drawing
    }
}

/// Whether a line has only blanks and separators, as a spreadsheet's empty row does.
pub fn is_empty(line: &Line<'_>, legend: &Legend<'_>) -> bool {
    let separator = |character: char| {
        matches!(character, ',' | ';' | '"')
            && legend
                .declared(character.encode_utf8(&mut [0; 4]))
                .is_none()
    };
    line.text
        .chars()
        .all(|character| matches!(character, ' ' | '\t') || separator(character))
}

fn all_known(line: &Line<'_>, legend: &Legend<'_>) -> bool {
    line.sample()
        .chars()
        .all(|character| character == ' ' || legend.knows(character))
}

/// Whether walls are declared digits that stand side by side, with blanks for floor and no digit for it.
fn draws_with_digits(lines: &[Line<'_>], looks: &[Look], legend: &Legend<'_>) -> bool {
    if legend.settings.wall.is_none() {
        return false;
    }
    let numbers = || {
        lines
            .iter()
            .zip(looks)
            .filter(|(_, look)| **look == Look::Numbers)
            .map(|(line, _)| line)
    };
    let rows = || {
        numbers()
            .skip_while(|line| !all_known(line, legend))
            .take(SAMPLES)
    };
    let is_run = |word: &str| word.len() > 1 && legend.declared(word).is_none();
    let floor_digit = legend
        .settings
        .floor
        .iter()
        .flatten()
        .any(|floor| rows().any(|line| floor != " " && line.sample().contains(floor.as_str())));
    numbers()
        .take_while(|line| !all_known(line, legend))
        .count()
        <= MOST_HEADER_LINES
        && !floor_digit
        && rows().all(|line| all_known(line, legend))
        && rows().any(|line| line.sample().split(' ').any(is_run))
        && lines
            .iter()
            .any(|line| !line.is_blank() && all_known(line, legend) && line.text.contains(' '))
}

/// A character grid may have as many lines of numbers above it as it has rows, but then they begin with its size.
pub fn numbers_or_characters(numbers: &[Line<'_>], drawings: usize) -> &'static Defaults {
    let stated: Option<Vec<Vec<u64>>> = numbers
        .iter()
        .take(MOST_HEADER_LINES + 1)
        .map(header::numbers)
        .collect();
    let stated = stated
        .filter(|lines| lines.len() <= MOST_HEADER_LINES)
        .unwrap_or_default()
        .concat();
    let sized = stated
        .iter()
        .take(2)
        .any(|&number| number == drawings as u64)
        && (numbers.len() == 1 || stated.iter().any(|&number| number > 1));
    if drawings > numbers.len() || (drawings > 0 && sized) {
        CHARACTERS
    } else {
        NUMBERS
    }
}
