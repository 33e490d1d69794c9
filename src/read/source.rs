//! What a reader is given: a file's text or bytes, its lines and its settings. Offsets count from the file's start.

use super::fields::SEPARATORS;
use super::level::legend::Legend;
use super::limits::Purpose;
use super::problem::{Document, Problem, Result, boundary_after, counted, problem};
use super::settings::Settings;
use super::sheet::defaults::Meaning;
use std::ops::Range;
use std::path::Path;

/// More than the rows of any maze that can be embedded.
const MOST_LINES: usize = 5_000_000;
/// The bytes of a line that are enough to judge it by.
const SAMPLE_BYTES: usize = 80;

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
    /// Whether it is one of a judge's cases, which all begin with their size.
    pub has_size: bool,
    /// The folder from which the file's references start.
    pub folder: &'a Path,
    /// `None` unless other files are read along with this one.
    #[cfg(feature = "editors")]
    pub projects: Option<&'a Projects>,
    /// In lower case.
    pub extension: &'a str,
    pub settings: &'a Settings,
    pub purpose: Purpose,
}

/// The Tiled projects that have been found in a folder and so many levels below it. Many maps ask for the same ones.
#[cfg(feature = "editors")]
pub type Projects = std::cell::RefCell<
    std::collections::HashMap<(std::path::PathBuf, usize), Vec<std::path::PathBuf>>,
>;

impl<'a> Input<'a> {
    pub fn new(document: &'a Document, settings: &'a Settings, purpose: Purpose) -> Self {
        Self {
            bytes: &[],
            document,
            text: &document.text,
            start: 0,
            lines: &[],
            has_size: false,
            folder: Path::new(""),
            #[cfg(feature = "editors")]
            projects: None,
            extension: "",
            settings,
            purpose,
        }
    }

    /// The input of a maze that stands in these bytes of the file.
    pub fn within(self, span: Range<usize>) -> Self {
        Self {
            text: &self.document.text[..span.end],
            start: span.start,
            ..self
        }
    }

    pub fn under(self, settings: &'a Settings) -> Self {
        Self { settings, ..self }
    }

    pub fn with_lines(self, lines: &'a [Line<'a>]) -> Self {
        Self { lines, ..self }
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

    /// The bytes before the first field, quoted or not.
    pub fn margin(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(SEPARATORS).len()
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
        let text: &str = self.text.trim_ascii();
        &text[..boundary_after(text, SAMPLE_BYTES)]
    }
}

/// The byte at which a line's character in this column begins, or the line's length.
pub fn column_offset(line: &str, column: usize) -> usize {
    line.char_indices()
        .nth(column)
        .map_or(line.len(), |at| at.0)
}

/// Every line of a text, less any `//` comment at its end. A declared symbol begins no comment.
pub fn lines<'a>(input: &Input<'a>, legend: &Legend<'_>) -> Result<Vec<Line<'a>>> {
    let text = input.body();
    let first = input.document.line_number(input.start);
    let comments = text.as_bytes().contains(&b'/') && legend.declared("/").is_none();
    let slash_is_wall = legend.role("/") == Some(Meaning::Wall);
    let mut lines = Vec::new();
    let mut start = input.start;
    let mut opened: Option<Line<'_>> = None;
    for (index, whole) in text.split('\n').enumerate() {
        if index == MOST_LINES {
            return Err(problem!(
                "the file has too many lines: the limit is {MOST_LINES}",
                help = "split it into smaller mazes"
            ));
        }
        let bare = whole.trim_ascii();
        let remark: bool = comments && bare.starts_with("//")
            || is_fence(bare, legend)
            || is_pack_comment(bare, legend);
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
            && (!slash_is_wall || has_word(rest))
        {
            line.text = cells.trim_ascii_end();
        }
        lines.push(line);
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

/// Whether a line opens or closes a block of Markdown or a string of Python.
fn is_fence(bare: &str, legend: &Legend<'_>) -> bool {
    let quotes: &str = bare
        .rsplit_once('=')
        .map_or(bare, |(_, value)| value.trim_ascii());
    bare.starts_with("```") && legend.declared("`").is_none()
        || matches!(quotes, "\"\"\"" | "'''") && legend.declared(&quotes[..1]).is_none()
}

/// Whether a line is a level pack's comment, `;Level 1` or `; 1`, and no table's row with an empty first field: `;0;1`.
fn is_pack_comment(bare: &str, legend: &Legend<'_>) -> bool {
    let rest: &str = bare.trim_start_matches(';');
    let is_prose = || has_word(rest) && rest.split(';').skip(1).all(|field| field.starts_with(' '));
    bare.starts_with(';')
        && legend.declared(";").is_none()
        && (bare == ";" || !rest.is_empty() && !rest.contains(';') || is_prose())
}

/// The bytes of the lines that the setting `lines` selects.
pub fn select(text: &str, [first, last]: [i64; 2]) -> Result<Range<usize>> {
    let count = text.trim_ascii_end().split('\n').count();
    let place = |at: i64| if at < 0 { at + count as i64 + 1 } else { at };
    let from = place(first);
    let to = place(last);
    if from < 1 || from > to || to > count as i64 {
        return Err(problem!(
            "`lines` is [{first}, {last}], but the file has {}",
            counted(count, "line"),
            help = "give the grid's first line and then its last, counted from 1, or from -1 at the end"
        ));
    }
    let lines = text.split_inclusive('\n').map(str::len);
    let bytes = |count: i64| -> usize { lines.clone().take(count as usize).sum() };
    Ok(bytes(from - 1)..bytes(to))
}

/// The runs of letters in a text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let bytes: &[u8] = text.as_bytes();
    let mut start: usize = 0;
    while start < bytes.len() && bytes[start] < b'A' {
        start += 1;
    }
    let is_letter = |character: char| character.is_alphabetic() || character == '\u{fffd}';
    text[start..]
        .split(move |character| !is_letter(character))
        .filter(|word| !word.is_empty())
}

/// Whether a letter is a word by itself, as in Chinese. Bytes of an unknown encoding may be such letters.
pub fn is_unspaced_script(letter: char) -> bool {
    matches!(letter, '\u{2e80}'..'\u{fb00}' | '\u{fffd}')
}

/// Whether a text has letters side by side, other than those that are typed for 0 and 1.
pub fn has_word(text: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().nth(1).is_some() && word.contains(|letter| !"OolIi".contains(letter))
    };
    words(text).any(|word| is_word(word) || word.contains(is_unspaced_script))
}

/// What most of some rows measure, by a few of them. Of several such values it is the earliest row's.
pub fn usual<T>(rows: &[T], measure: impl Fn(&T) -> usize) -> usize {
    let sample = rows.iter().step_by(rows.len() / 8 + 1);
    let values: Vec<usize> = sample.map(measure).collect();
    let count = |value: &&usize| values.iter().filter(|other| other == value).count();
    values.iter().rev().max_by_key(count).copied().unwrap_or(0)
}

/// The number of characters.
pub fn length(text: &str) -> usize {
    text.chars().count()
}

/// Each character as a text.
pub fn letters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_inclusive(|_| true)
}
