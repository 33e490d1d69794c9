//! What a reader is given: a file's text or bytes, its lines and its settings. Offsets count from the file's start.

use crate::read::level::legend::Legend;
use crate::read::limits::Purpose;
use crate::read::problem::{Document, Problem, counted};
use crate::read::settings::{Meaning, Settings};
use std::ops::Range;
use std::path::Path;

/// More than the rows of any maze that can be embedded.
const MOST_LINES: usize = 5_000_000;
/// The bytes of a line that are enough to judge it by.
const SAMPLE_BYTES: usize = 80;
/// The lines on either side that show which symbols a grid uses.
const NEAR_LINES: usize = 4;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// Empty for a text in ASCII, which `text` holds unchanged.
    pub bytes: &'a [u8],
    /// Empty for a format that is not text.
    pub document: &'a Document,
    /// The file's text, as far as the end of the maze. The maze begins at the byte `start`.
    pub text: &'a str,
    pub start: usize,
    /// The lines of the maze.
    pub lines: &'a [Line<'a>],
    /// The folder from which the file's references start.
    pub folder: &'a Path,
    /// In lower case.
    pub extension: &'a str,
    pub settings: &'a Settings,
    pub purpose: Purpose,
}

impl<'a> Input<'a> {
    pub fn new(document: &'a Document, settings: &'a Settings, purpose: Purpose) -> Self {
        Self {
            bytes: &[],
            document,
            text: &document.text,
            start: 0,
            lines: &[],
            folder: Path::new(""),
            extension: "",
            settings,
            purpose,
        }
    }

    /// The same input, for a maze that stands in these bytes of the file.
    pub fn within(self, span: Range<usize>) -> Self {
        Self {
            text: &self.document.text[..span.end],
            start: span.start,
            ..self
        }
    }

    /// The maze's own text.
    pub fn body(&self) -> &'a str {
        &self.text[self.start..]
    }

    pub fn has(&self, byte: u8) -> bool {
        self.body().as_bytes().contains(&byte)
    }

    /// The lines that are neither blank nor remarks.
    pub fn filled(&self) -> impl Iterator<Item = &'a Line<'a>> {
        self.lines
            .iter()
            .filter(|line| !line.remark && !line.is_blank())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The byte at which `text` begins.
    pub start: usize,
    pub text: &'a str,
    /// It is written as a `//`, `/* */` or `;` comment, or as the fence round a pasted block.
    pub remark: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_ascii_start().len()
    }

    /// Without the blanks at either end.
    pub fn span(&self) -> Range<usize> {
        let start = self.start + self.indent();
        start..start + self.text.trim_ascii().len()
    }

    /// The byte of the character in this column, or of the line's end.
    pub fn offset(&self, column: usize) -> usize {
        self.start + column_offset(self.text, column)
    }

    pub fn sample(&self) -> &str {
        let text = self.text.trim_ascii();
        let end = (SAMPLE_BYTES..text.len()).find(|&at| text.is_char_boundary(at));
        &text[..end.unwrap_or(text.len())]
    }
}

/// The byte at which a line's character in this column begins, or the line's length.
pub fn column_offset(line: &str, column: usize) -> usize {
    line.char_indices()
        .nth(column)
        .map_or(line.len(), |(offset, _)| offset)
}

/// Every line of a text, less any `//` comment at its end. A declared symbol begins no comment.
pub fn lines<'a>(input: &Input<'a>, legend: &Legend<'_>) -> Result<Vec<Line<'a>>, Problem> {
    let text = input.body();
    let first = input.document.line_number(input.start);
    let comments = text.as_bytes().contains(&b'/') && legend.declared("/").is_none();
    let slash_is_wall = legend.role("/") == Some(Meaning::Wall);
    let mut lines = Vec::new();
    let mut start = input.start;
    let mut opened: Option<Line<'_>> = None;
    for (index, whole) in text.split('\n').enumerate() {
        if index == MOST_LINES {
            let cause = format!("the file has too many lines: the limit is {MOST_LINES}");
            return Err(Problem::new(cause, "split it into smaller mazes"));
        }
        let bare = whole.trim_ascii();
        let fence = matches!(bare.as_bytes(), [b'`', b'`', b'`', ..] | b"\"\"\"" | b"'''");
        let remark = fence && legend.declared(&bare[..1]).is_none()
            || comments && bare.starts_with("//")
            || is_pack_comment(whole, legend);
        let mut line = Line {
            number: first + index,
            start,
            text: whole,
            remark,
        };
        start += whole.len() + 1;
        if comments && (opened.is_some() || bare.starts_with("/*")) {
            opened = if bare.contains("*/") {
                None
            } else {
                opened.or(Some(line))
            };
            line.remark = opened.is_some() || bare.ends_with("*/");
        }
        if comments
            && !line.remark
            && let Some((cells, rest)) =
                whole.split_once(" //").or_else(|| whole.split_once("\t//"))
            && (!slash_is_wall || has_word(rest, |_| false))
        {
            line.text = cells.trim_ascii_end();
        }
        lines.push(line);
    }
    if legend.role(";").is_some() && input.has(b';') {
        for at in 0..lines.len() {
            lines[at].remark &= !is_row_with_semicolon(&lines, at, legend);
        }
    }
    match opened {
        Some(line) => Err(Problem::new(
            "this comment is never closed, so it hides the rest of the file",
            "end it with `*/`",
        )
        .at(line.span())),
        None => Ok(lines),
    }
}

/// Whether a line is a level pack's comment, `;Level 1` or `; 1`, and no table's row with an empty first field: `;0;1`.
fn is_pack_comment(line: &str, legend: &Legend<'_>) -> bool {
    let bare = line.trim_ascii();
    if !bare.starts_with(';') || legend.declared(";").is_some() {
        return false;
    }
    let rest = bare.trim_start_matches(';');
    if has_word(rest, |letter| legend.knows(letter)) {
        return rest.split(';').skip(1).all(|field| field.starts_with(' '));
    }
    let cannot_be_row = || {
        legend.settings.wall.is_some()
            && bare
                .split_inclusive(|_| true)
                .all(|symbol| legend.role(symbol).is_none())
    };
    line == ";"
        || !rest.is_empty() && !rest.contains(';') && (rest.starts_with(' ') || cannot_be_row())
}

/// Whether a line begins with `;`, but is about as wide as a row beside it and mostly of the symbols near it: `;..#`.
fn is_row_with_semicolon(lines: &[Line<'_>], at: usize, legend: &Legend<'_>) -> bool {
    let Some(rest) = lines[at].text.trim_ascii().strip_prefix(';') else {
        return false;
    };
    let rows = |reach: usize| {
        let near = &lines[at.saturating_sub(reach)..lines.len().min(at + reach + 1)];
        near.iter().filter(|line| !line.remark && !line.is_blank())
    };
    let width = |line: &Line<'_>| line.text.chars().count();
    let is_cell = |symbol: &char| {
        legend.knows(*symbol) || rows(NEAR_LINES).any(|row| row.sample().contains(*symbol))
    };
    let symbols = || {
        rest.chars()
            .take(SAMPLE_BYTES)
            .filter(|&symbol| symbol != ' ')
    };
    rows(1).any(|row| width(row).abs_diff(width(&lines[at])) <= 1)
        && 2 * symbols().filter(is_cell).count() > symbols().count()
}

/// The bytes of the lines that the setting `lines` selects.
pub fn select(text: &str, [first, last]: [i64; 2]) -> Result<Range<usize>, Problem> {
    let count = text.trim_ascii_end().split('\n').count();
    let place = |at: i64| if at < 0 { at + count as i64 + 1 } else { at };
    let from = place(first);
    let to = place(last);
    if from < 1 || from > to || to > count as i64 {
        return Err(Problem::new(
            format!(
                "`lines` is [{first}, {last}], but the file has {}",
                counted(count, "line")
            ),
            "give the grid's first line and then its last, counted from 1, or from -1 at the end",
        ));
    }
    let bytes = |lines: i64| {
        text.split_inclusive('\n')
            .take(lines as usize)
            .map(str::len)
            .sum::<usize>()
    };
    Ok(bytes(from - 1)..bytes(to))
}

/// Whether a character may be a digit typed wrongly.
pub fn resembles_digit(character: char) -> bool {
    matches!(character, 'O' | 'o' | 'l' | 'I' | 'i')
}

/// Whether the text has a word: letters side by side, or a character of a script that has no spaces, which are not
/// all `symbols` of the maze or misspelt digits.
pub fn has_word(text: &str, symbols: impl Fn(char) -> bool) -> bool {
    let bytes = text.as_bytes();
    let mut index = 0;
    while index < bytes.len() && bytes[index] < b'A' {
        index += 1;
    }
    let letter = |character: char| character.is_alphabetic() || character == '\u{fffd}';
    let unspaced = |character: char| ('\u{2e80}'..'\u{fb00}').contains(&character);
    text[index..]
        .split(|character| !letter(character))
        .any(|run| {
            let strange = run
                .chars()
                .any(|character| !resembles_digit(character) && !symbols(character));
            strange && (run.chars().count() > 1 || run.contains(unspaced))
        })
}

/// The value that occurs most, and of several such the last.
pub fn commonest<T: PartialEq + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let values: Vec<T> = values.collect();
    values
        .iter()
        .copied()
        .max_by_key(|value| values.iter().filter(|other| *other == value).count())
}

pub fn gcd(first: usize, second: usize) -> usize {
    if second == 0 {
        first
    } else {
        gcd(second, first % second)
    }
}

/// What most of some rows measure, by a few of them.
pub fn usual<T>(rows: &[T], measure: impl Fn(&T) -> usize) -> usize {
    commonest(rows.iter().step_by(rows.len() / 8 + 1).rev().map(measure)).unwrap_or(0)
}
