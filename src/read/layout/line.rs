//! A text's lines, and what can be told of one alone.

use crate::read::problem::Problem;
use std::ops::Range;

/// More than the rows of any maze that can be embedded.
const MOST_LINES: usize = 5_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its place in the file, from 1.
    pub number: usize,
    /// The byte at which `text` begins.
    pub start: usize,
    pub text: &'a str,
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

    /// Enough of the line to judge it by.
    pub fn sample(&self) -> &str {
        let text = self.text.trim_ascii();
        &text[..(80..text.len())
            .find(|&at| text.is_char_boundary(at))
            .unwrap_or(text.len())]
    }
}

/// The byte at which a line's character in this column begins, or the line's length.
pub fn column_offset(line: &str, column: usize) -> usize {
    line.char_indices()
        .nth(column)
        .map_or(line.len(), |(offset, _)| offset)
}

/// The lines, less `//` and `/* */` comments and the fences round a pasted block. `slashes` says that `/` is a symbol.
pub fn lines(text: &str, slashes: bool) -> Result<Vec<Line<'_>>, Problem> {
    let (mut lines, mut start, mut commented) = (Vec::new(), 0, false);
    let comments = !slashes && text.as_bytes().contains(&b'/');
    for (index, whole) in text.split('\n').enumerate() {
        if index == MOST_LINES {
            return Err(Problem::new(
                format!("the file has too many lines: the limit is {MOST_LINES}"),
                "split it into smaller mazes",
            ));
        }
        let mut line = Line {
            number: index + 1,
            start,
            text: whole,
        };
        start += whole.len() + 1;
        let bare = whole.trim_ascii();
        if comments && (commented || bare.starts_with("/*")) {
            commented = !bare.contains("*/");
            if commented || bare.ends_with("*/") {
                continue;
            }
        }
        let fence = matches!(bare.as_bytes(), [b'`', b'`', b'`', ..] | b"\"\"\"" | b"'''");
        if fence || (comments && bare.starts_with("//")) {
            continue;
        }
        if comments
            && let Some((before, _)) = whole.split_once(" //").or_else(|| whole.split_once("\t//"))
        {
            line.text = before.trim_ascii_end();
        }
        lines.push(line);
    }
    Ok(lines)
}

/// Whether a character may be a digit typed wrongly.
pub fn resembles_digit(character: char) -> bool {
    matches!(character, 'O' | 'o' | 'l' | 'I' | 'i')
}

/// Whether the text has a word: letters side by side, or a character of a script that has no spaces, which are not
/// all `symbols` of the maze or misspelt digits.
pub fn has_word(text: &str, symbols: impl Fn(char) -> bool) -> bool {
    let (bytes, mut index) = (text.as_bytes(), 0);
    while index < bytes.len() && bytes[index] < b'A' {
        index += 1;
    }
    let letter = |character: char| character.is_alphabetic() || character == '\u{fffd}';
    text[index..]
        .split(|character| !letter(character))
        .any(|run| {
            let strange = run
                .chars()
                .any(|character| !resembles_digit(character) && !symbols(character));
            strange
                && (run.chars().count() > 1
                    || run.contains(|character| ('\u{2e80}'..'\u{fb00}').contains(&character)))
        })
}
