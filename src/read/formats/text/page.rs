//! Says what each line of a text is. A line is left out only if no typo in a row could have made it.

use crate::read::formats::header;
use crate::read::level::legend::Legend;
use crate::read::source::is_unspaced_script;
use crate::read::{
    Line, Meaning, NUMBERS, fields, has_word, is_formula_error, is_number, length, letters, words,
};
use std::collections::HashSet;
use std::ops::Range;

/// The rows from each end of a text that show how it is spelt.
const SAMPLES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It has only blanks or separators.
    Empty,
    Comment,
    Title,
    /// A row, or a line of numbers such as a size.
    Content,
}

pub struct Page<'a> {
    pub lines: &'a [Line<'a>],
    pub kinds: Vec<Kind>,
    /// The legend of a character grid.
    pub legend: Legend<'a>,
    /// Whether the lines are known to be the rows, so that none is a title or a header.
    pub are_stated: bool,
    /// Whether most rows are of digits.
    pub is_numeric: bool,
    /// The characters of some rows.
    seen: HashSet<char>,
}

impl<'a> Page<'a> {
    pub fn new(lines: &'a [Line<'a>], legend: Legend<'a>, are_stated: bool) -> Self {
        let kinds: Vec<Kind> = lines.iter().map(|line| look(line, &legend)).collect();
        let mut page = Self {
            lines,
            kinds,
            legend,
            are_stated,
            is_numeric: false,
            seen: HashSet::new(),
        };
        let mut rows: Vec<usize> = page.content();
        let has_content: bool = !rows.is_empty();
        rows.retain(|&at| !header::may_be_size(&lines[at]));
        let digits = ends_of(&rows).filter(|&&at| is_mostly_digits(lines[at].sample()));
        page.is_numeric =
            2 * digits.count() > ends_of(&rows).count() || rows.is_empty() && has_content;
        for (kind, line) in page.kinds.iter_mut().zip(lines) {
            if page.is_numeric && is_comment_among_numbers(line.sample(), &legend) {
                *kind = Kind::Comment;
            } else if *kind == Kind::Title && (are_stated || !has_content) {
                *kind = Kind::Content;
            }
        }
        // The rows that the first round finds may show more of the symbols.
        page.keep_rows();
        page.keep_rows();
        page
    }

    /// Makes content of the lines that may be rows, going by the content so far.
    fn keep_rows(&mut self) {
        // In a narrow matrix, a size looks like a row.
        let content: Vec<usize> = self.content();
        let cells = |&at: &usize| width(self.lines[at].text);
        let middle: usize = content.get(content.len() / 2).map_or(0, cells);
        let is_row = |at: &usize| {
            !header::may_be_size(&self.lines[*at]) || self.is_numeric && cells(at) >= middle.min(3)
        };
        let rows: Vec<usize> = content.into_iter().filter(is_row).collect();
        let seen = ends_of(&rows).flat_map(|&at| self.lines[at].sample().chars());
        self.seen = seen.collect();
        let kind = |at: usize| {
            let below: usize = rows.partition_point(|&row| row < at);
            let nearest: &[usize] = &rows[below.saturating_sub(1)..rows.len().min(below + 1)];
            let is_content: bool = self.kinds[at] == Kind::Content
                || nearest.iter().any(|&row| self.may_be_row(at, row))
                || self.is_in_block(at);
            if is_content {
                Kind::Content
            } else {
                self.kinds[at]
            }
        };
        self.kinds = (0..self.lines.len()).map(kind).collect();
    }

    /// The places of the lines that are content.
    pub fn content(&self) -> Vec<usize> {
        Vec::from_iter((0..self.kinds.len()).filter(|&at| self.kinds[at] == Kind::Content))
    }

    /// The lines at these places whose kind is wanted.
    pub fn select(&self, places: Range<usize>, is_wanted: &dyn Fn(Kind) -> bool) -> Vec<Line<'a>> {
        let wanted = places.filter(|&at| is_wanted(self.kinds[at]));
        wanted.map(|at| self.lines[at]).collect()
    }

    /// Whether a line that looks like a title, a comment or nothing may be a row, such as the one at `near`.
    fn may_be_row(&self, at: usize, near: usize) -> bool {
        let (line, row) = (&self.lines[at], &self.lines[near]);

        let is_beside: bool = at.abs_diff(near) == 1;
        if self.kinds[at] == Kind::Empty || line.sample() == ";" {
            return is_beside && !line.is_blank() && length(line.text) == length(row.text);
        }
        // A spreadsheet fills a title up with separators.
        let text: &str = line.text.trim_end_matches([',', ';', '\t']);
        let line: &Line<'_> = &Line { text, ..*line };
        let is_as_long: bool = length(line.text) == length(row.text)
            || length(line.text.trim_ascii()) == length(row.text.trim_ascii());
        // One typo cannot make `//`, but a row may be all slashes.
        if line.remark && !line.sample().starts_with(';') {
            let are_slashes: bool =
                line.sample().starts_with("///") && line.sample().trim_matches('/').is_empty();
            return are_slashes && is_as_long && self.legend.is_open();
        }
        // It takes a mark and a space to comment a row out: `# 0 1 0`.
        let is_whole = |rest: &str| rest.starts_with(' ') && width(rest) == width(row.text);
        if self.kinds[at] == Kind::Comment
            && self.is_numeric
            && row.margin() == 0
            && line.text.get(1..).is_some_and(is_whole)
        {
            return false;
        }
        // A `;` may have been typed before a row, or over its first cell.
        if let Some(rest) = line.text.trim_ascii().strip_prefix(';')
            && is_beside
            && (is_as_long || length(rest) == length(row.text.trim_ascii()))
            && (!has_word(rest)
                || !rest.contains(' ') && rest.contains(|cell| self.legend.is_ground(cell)))
            && !is_number(rest.trim_ascii())
        {
            return true;
        }
        let is_underline: bool =
            is_ruler(line.sample()) && at > 0 && self.kinds[at - 1] == Kind::Title;
        let is_near: bool =
            !is_underline && (is_beside || self.legend.is_open() && !is_ruler(line.sample()));
        self.is_mistyped_row(line, row)
            || is_beside && self.holds_row(line, row)
            || is_near && self.is_unknown_row(line, row, is_as_long)
    }

    /// Whether a character is named, or stands in the rows.
    fn is_used(&self, character: char) -> bool {
        let mut legend: Legend<'_> = self.legend;
        if self.is_numeric {
            legend.defaults = NUMBERS;
        }
        self.seen.contains(&character)
            || character != ' ' && legend.knows(character)
            || self.is_numeric && legend.is_open() && character.is_ascii_digit()
    }

    /// Whether a line has few characters that the rows lack: `; 1 0 1`, or `ab..#.`.
    fn is_mistyped_row(&self, line: &Line<'_>, row: &Line<'_>) -> bool {
        let text: &str = line.sample();
        let strangers: usize = text.chars().filter(|&symbol| !self.is_used(symbol)).count();
        let is_cell = |symbol: char| symbol != ' ' && self.is_used(symbol);
        let cells: usize = text.matches(is_cell).count();
        let is_long: bool = !self.is_numeric || 2 * text.len() > row.sample().len();
        is_long
            && cells > 0
            && (strangers <= 1 + usize::from(self.legend.is_open() && !text.contains(' '))
                || cells >= 2 * strangers)
    }

    /// Whether a line holds a whole row, as it does after a line end is lost: `Level one0 1 0`.
    fn holds_row(&self, line: &Line<'_>, row: &Line<'_>) -> bool {
        let is_table: bool = self.is_numeric || fields::separator(row.text) != ' ';
        let is_wall = |symbol: &&str| self.legend.known(symbol) == Some(Meaning::Wall);
        let cols: usize = fields::of(row.text).len();
        let length: usize = length(row.text.trim_ascii());
        let is_row = |run: &str| match cols {
            2.. if is_table => {
                let cells = run
                    .split(fields::SEPARATORS)
                    .map(|cell| cell.trim_matches('"'));
                cells.filter(|cell| !cell.is_empty()).count() >= cols
            }
            _ => {
                !run.trim_ascii().is_empty() && letters(run).count() >= length
                    || letters(run).filter(is_wall).count() > 2 && !self.is_numeric
            }
        };
        let is_foreign = |symbol: char| !self.is_used(symbol) && (symbol != ' ' || self.is_numeric);
        line.text.split(is_foreign).any(is_row)
    }

    /// Whether a line has the shape of a row, and is no prose: `TTWWT`, or `NA,NA,1`.
    fn is_unknown_row(&self, line: &Line<'_>, row: &Line<'_>, is_as_long: bool) -> bool {
        let text: &str = line.sample();
        let separator: char = fields::separator(row.text);
        let cells: Vec<&str> = fields::filled(line.text, separator);
        let has_cell: bool =
            text.contains(|sign| self.seen.contains(&sign) && !sign.is_alphabetic());
        let is_shouted: bool = text.is_ascii() && !text.contains(char::is_lowercase);
        let cols: usize = fields::filled(row.text, separator).len();
        let is_cell = |cell: &&&str| cell.chars().all(|part| self.is_used(part));
        let is_prose: bool = words(text).any(|word| word.len() > 3 && !repeats(word.chars()));
        if is_as_long
            && (repeats(text.chars()) && !is_prose
                || !text.contains(' ') && (has_cell || is_shouted))
        {
            return true;
        }
        // The titles of a data frame belong to its table, and have no field above the numbers of the rows.
        if self.is_numeric && cells.len() + 1 == cols && line.text.starts_with([separator, '"']) {
            return cells.len() > 1 + usize::from(separator == ' ');
        }
        let are_cells: bool =
            repeats(cells.iter()) && !is_prose || 2 * cells.iter().filter(is_cell).count() > cols;
        cols > 1 && cells.len() == cols && (separator != ' ' || are_cells)
    }

    /// Whether a title is one of a block of lines that repeat their letters, as a maze in another legend does.
    fn is_in_block(&self, at: usize) -> bool {
        let is_drawn = |at: usize| {
            self.kinds.get(at) == Some(&Kind::Title)
                && has_word(self.lines[at].text)
                && repeats(self.lines[at].sample().chars())
        };
        let is_alike = |other: usize| {
            is_drawn(other) && self.lines[other].text.len() == self.lines[at].text.len()
        };
        is_drawn(at) && (is_alike(at + 1) || is_alike(at.wrapping_sub(1)))
    }
}

/// What a line looks like by itself.
fn look(line: &Line<'_>, legend: &Legend<'_>) -> Kind {
    let text: &str = line.sample();
    let is_nothing = |mark: char| mark == ' ' || "\t,;\"".contains(mark) && !legend.knows(mark);
    // A word has two letters without a role, or is a long one with one such letter and no wall or floor.
    let is_word = |word: &str| {
        let strangers: HashSet<&str> = word.matches(|letter| !legend.knows(letter)).collect();
        let is_long: bool = word.len() > 3
            && !repeats(word.chars())
            && !word.chars().any(|letter| legend.is_ground(letter));
        strangers.len() > 1
            || !strangers.is_empty() && (is_long || word.contains(is_unspaced_script))
    };
    let is_symbol =
        |word: &str| has_word(word) && (legend.declared(word).is_some() || is_formula_error(word));
    let is_row = || {
        let cells: Vec<&str> = fields::of(text);
        let is_in_text = |symbol: &str| has_word(symbol) && text.contains(symbol);
        let has_symbol = || legend.settings.declared().any(is_in_text);
        cells.len() > 1 && !text.contains(' ') && (repeats(cells.iter()) || has_symbol())
            || words(text).chain(cells).any(is_symbol)
    };
    if line.remark || text.starts_with("sep=") {
        Kind::Comment
    } else if line.text.chars().all(is_nothing) {
        Kind::Empty
    } else if words(text).any(is_word) && !is_row()
        || is_ruler(text) && legend.known(&text[..1]).is_none()
        // Netpbm's plain bitmap is a matrix under this title.
        || text == "P1"
    {
        Kind::Title
    } else {
        Kind::Content
    }
}

fn is_ruler(text: &str) -> bool {
    let is_all = |mark: char| text.trim_matches(mark).is_empty();
    text.len() > 2 && "=-*_~".chars().any(is_all)
}

fn is_comment_among_numbers(text: &str, legend: &Legend<'_>) -> bool {
    let begins = |mark: &&str| text.starts_with(mark) && legend.declared(&mark[..1]).is_none();
    ["#", "%", "!", "--"].iter().any(begins) && !fields::of(text).into_iter().any(is_formula_error)
}

/// Whether there are more digits than signs that draw. Separators, letters and the signs within a number are neither.
fn is_mostly_digits(text: &str) -> bool {
    let cells = text.split(fields::SEPARATORS);
    let cells = cells.map(|cell| cell.trim_matches(['"', '\'']));
    let drawn = cells.filter(|cell| !is_number(cell) || cell.starts_with('.'));
    let signs = drawn
        .flat_map(str::chars)
        .filter(|sign| !sign.is_alphanumeric());
    !text.starts_with(['#', '%']) && text.bytes().filter(u8::is_ascii_digit).count() > signs.count()
}

/// Whether about half of some cells are repeats, as those of a row are and the letters of a word are not.
pub fn repeats<T: Eq + std::hash::Hash>(cells: impl Iterator<Item = T> + Clone) -> bool {
    let count: usize = cells.clone().count();
    count > 1 && 2 * HashSet::<T>::from_iter(cells).len() <= count + 1
}

/// The cells of a row, by the look of it: its fields, or else its characters.
pub fn width(text: &str) -> usize {
    match fields::of(text)[..] {
        [only] => length(only),
        ref cells => cells.len(),
    }
}

/// A few items from each end of a list.
pub fn ends_of<T>(items: &[T]) -> impl Iterator<Item = &T> + Clone {
    let (top, rest) = items.split_at(items.len().min(SAMPLES));
    top.iter()
        .chain(&rest[rest.len().saturating_sub(SAMPLES)..])
}
