//! What lines are made of, before anything is known of the grid. This picks the lines that are surest to be rows.

use super::fields::fields;
use super::header;
use crate::read::level::legend::Legend;
use crate::read::settings::Meaning;
use crate::read::source::{Line, has_word};
use std::collections::HashSet;

/// The most lines of numbers that a judge puts above a grid.
const MOST_HEADER_LINES: usize = 5;
/// In a grid of letters, each letter stands at least this often on average.
const LETTER_REPEATS: usize = 3;

/// The lines of a text, sorted by what they look like. Comments and lines without a cell are left out.
#[derive(Default)]
pub struct Looks<'a> {
    /// `Level 1`
    pub words: Vec<Line<'a>>,
    /// `0 1 0`
    pub digits: Vec<Line<'a>>,
    /// `S.#`
    pub drawings: Vec<Line<'a>>,
}

impl<'a> Looks<'a> {
    /// `legend` is that of a character grid.
    pub fn of(lines: &[Line<'a>], legend: &Legend<'_>) -> Self {
        let mut looks = Self::default();
        for line in lines
            .iter()
            .filter(|line| !line.remark && !is_empty(line, legend))
        {
            if has_word(line.sample(), |letter| legend.knows(letter)) {
                looks.words.push(*line);
            } else if is_mostly_digits(line.sample()) {
                looks.digits.push(*line);
            } else {
                looks.drawings.push(*line);
            }
        }
        if looks.draws_with_digits(legend) {
            looks
                .drawings
                .extend(looks.digits.extract_if(.., |line| all_known(line, legend)));
        }
        looks
            .drawings
            .extend(looks.rows_of_letters(legend).to_vec());
        looks.drawings.sort_by_key(|line| line.number);
        looks
    }

    /// Whether declared digits stand side by side with blanks for floor, as in `11 111`.
    fn draws_with_digits(&self, legend: &Legend<'_>) -> bool {
        let header = self
            .digits
            .iter()
            .take_while(|line| !all_known(line, legend))
            .count();
        let rows = || self.digits[header..].iter().take(super::sample::SAMPLES);
        let has = |line: &Line<'_>, role: Meaning| {
            let mut declared = legend.settings.list(role).into_iter().flatten();
            declared.any(|symbol| symbol != " " && line.text.contains(symbol))
        };
        let is_run = |word: &str| word.len() > 1 && legend.declared(word).is_none();
        // Beside dots, a blank at the end of a line is no floor.
        let has_dots = rows().any(|line| line.text.contains('.'));
        let has_gap = |line: &Line<'_>| {
            (if has_dots { line.sample() } else { line.text }).contains(' ')
                && (has(line, Meaning::Wall) || !header::may_be_size(line))
                && all_known(line, legend)
        };
        header <= MOST_HEADER_LINES
            && rows().all(|line| all_known(line, legend) && !has(line, Meaning::Floor))
            && rows().any(|line| line.sample().split(' ').any(is_run))
            && self.digits.iter().chain(&self.drawings).any(has_gap)
    }

    /// The lines of words that are the grid: a block of one width that repeats its letters or follows its size. Where
    /// there is nothing else, or they are made of declared words such as `wall,path,wall`, all of them are.
    fn rows_of_letters(&self, legend: &Legend<'_>) -> &[Line<'a>] {
        let is_named =
            |field: &&str| has_word(field, |_| false) && legend.declared(field).is_some();
        let named = self
            .words
            .iter()
            .filter(|line| fields(line.sample()).iter().any(is_named));
        if self.digits.iter().all(header::may_be_size) && named.count() > self.drawings.len() {
            return &self.words;
        }
        let width = |line: &Line<'_>| line.text.trim_ascii().chars().count();
        let adjoin = |above: &Line<'_>, below: &Line<'_>| {
            above.number + 1 == below.number && width(above) == width(below)
        };
        let block = self
            .words
            .chunk_by(adjoin)
            .max_by_key(|block| block.len())
            .unwrap_or_default();
        let letters = || block.iter().flat_map(|line| line.sample().chars());
        let repeats =
            || letters().collect::<HashSet<char>>().len() * LETTER_REPEATS <= letters().count();
        let others = self.digits.len() + self.drawings.len();
        if block.len() > others.max(1) && repeats()
            || block.len() > 1
                && self.drawings.is_empty()
                && self.has_size(block.len())
                && self.digits[0].number < block[0].number
        {
            block
        } else if others == 0 {
            &self.words
        } else {
            &[]
        }
    }

    /// Whether the lines of digits are only a judge's header, such as `1` and `3 4`, above this many rows.
    fn has_size(&self, rows: usize) -> bool {
        let lines = self
            .digits
            .iter()
            .take(MOST_HEADER_LINES + 1)
            .map(header::numbers);
        let lines: Vec<Vec<u64>> = lines.collect::<Option<_>>().unwrap_or_default();
        let numbers = lines.concat();
        lines.len() <= MOST_HEADER_LINES
            && numbers.iter().take(2).any(|&number| number == rows as u64)
            && (lines.len() == 1 || numbers.iter().any(|&number| number > 1))
    }

    /// Whether the text is a matrix of numbers, and no character grid.
    pub fn are_numbers(&self) -> bool {
        let drawn = self.drawings.len();
        drawn == 0 || drawn <= self.digits.len() && !self.has_size(drawn)
    }
}

/// Whether there are more digits than signs that draw. Separators, letters and the signs within a number are neither.
fn is_mostly_digits(text: &str) -> bool {
    let bytes = text.as_bytes();
    let decimals = !text.starts_with('.') && !text.contains("..");
    let mut lead = 0;
    let mut index = 0;
    while index < bytes.len() {
        match bytes[index] {
            b'0'..=b'9' => lead += 1,
            b'.' if decimals && bytes[index - 1].is_ascii_digit() => {}
            b'-' | b'+' if index + 1 < bytes.len() && bytes[index + 1].is_ascii_digit() => {}
            b' ' | b'\t' | b',' | b';' | b'|' | b'"' | b'\'' | b'a'..=b'z' | b'A'..=b'Z' => {}
            // Beyond ASCII, block characters begin with the byte 0xe2, and emoji with 0xf0.
            0x80..=0xe1 | 0xe3..=0xef => {}
            _ => lead -= 1,
        }
        index += 1;
    }
    lead > 0
}

/// Whether a line has only blanks and separators, as a spreadsheet's empty row does: `,,,`.
pub fn is_empty(line: &Line<'_>, legend: &Legend<'_>) -> bool {
    let is_nothing = |mark: char| {
        matches!(mark, ' ' | '\t') || matches!(mark, ',' | ';' | '"') && !legend.knows(mark)
    };
    line.text.chars().all(is_nothing)
        && (line.is_blank() || !line.text.contains(' ') || legend.declared(" ").is_none())
}

fn all_known(line: &Line<'_>, legend: &Legend<'_>) -> bool {
    line.sample()
        .chars()
        .all(|symbol| symbol == ' ' || legend.knows(symbol))
}
