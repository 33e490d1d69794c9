//! How a grid's rows are written, and so whether a line is one of them, a comment, a header or a title.
//!
//! A row taken for a title would be dropped in silence, and a title taken for a row would open a corridor. So a line
//! that could be either is an error.

use super::fields::{fields, has_fields, has_short_fields};
use super::header;
use super::line::{Line, has_word, resembles_digit};
use super::rows::commonest;
use crate::grid::cell::Size;
use crate::read::legend::{Legend, Role};
use crate::read::problem::Problem;
use crate::read::symbols::{Kind, canonical, is_formula_error, is_number};

pub struct Style<'a> {
    legend: Legend<'a>,
    /// Whether cells have separators between them.
    pub fields: bool,
    pub width: usize,
    /// Some of the rows.
    samples: Vec<Line<'a>>,
}

impl<'a> Style<'a> {
    pub fn new(legend: Legend<'a>, rows: Vec<Line<'a>>) -> Self {
        let samples: Vec<Line<'_>> = rows
            .iter()
            .rev()
            .step_by(rows.len() / 8 + 1)
            .rev()
            .copied()
            .collect();
        let fields = if legend.kind == Kind::Numbers {
            commonest(samples.iter().map(|line| has_fields(line.text))).unwrap_or(false)
        } else {
            let parts =
                |line: &Line<'_>, separator: &str| line.text.trim_ascii().contains(separator);
            let is_word = |&(_, field): &(usize, &str)| {
                field.chars().count() > 1 && legend.declared(field).is_some()
            };
            let worded = samples
                .iter()
                .any(|line| fields(line.text).iter().any(is_word));
            worded
                || [",", ";", "\t"].iter().any(|separator| {
                    legend.declared(separator).is_none()
                        && !samples.is_empty()
                        && samples
                            .iter()
                            .all(|line| parts(line, separator) && has_short_fields(line.text))
                })
        };
        let mut style = Self {
            legend,
            fields,
            width: 0,
            samples,
        };
        style.width = commonest(style.samples.iter().map(|line| style.width_of(line))).unwrap_or(0);
        style
    }

    pub fn width_of(&self, line: &Line<'_>) -> usize {
        if self.fields {
            fields(line.text).len()
        } else {
            line.text.trim_ascii().chars().count()
        }
    }

    fn is_known(&self, character: char) -> bool {
        self.legend.known(&String::from(character)).is_some()
    }

    /// In a matrix `#` and the like begin a comment, unless the line could be a row with a slip in its first cell.
    pub fn is_comment(&self, line: &Line<'_>) -> bool {
        let bare = line.text.trim_ascii_start();
        let marked = matches!(
            bare.as_bytes(),
            [b'#' | b'%' | b'!', ..] | [b'-', b'-', ..] | [b';', b' ', b'A'..=0xff, ..]
        );
        self.legend.kind == Kind::Numbers
            && marked
            && self.legend.declared(&bare[..1]).is_none()
            && (self.width_of(line) != self.width
                || has_word(bare, |_| false) && !self.is_row_with_errors(bare))
    }

    /// Whether the line is cells and words that begin with `#`, as a spreadsheet's errors do in every language.
    fn is_row_with_errors(&self, line: &str) -> bool {
        let is_cell = |field: &str| is_number(field) || self.legend.known(field).is_some();
        self.fields
            && fields(line)
                .iter()
                .all(|&(_, field)| is_cell(field) || field.starts_with('#'))
    }

    /// `foreign` says that the line does not look like the grid's rows.
    pub fn is_header(&self, line: &Line<'_>, foreign: bool) -> bool {
        let declared = |character: char| {
            character.is_ascii_digit() && self.legend.declared(&String::from(character)).is_some()
        };
        let numbers = header::numbers(line);
        if self.legend.kind == Kind::Numbers {
            numbers.is_some_and(|numbers| {
                let labels = numbers.len() > 2
                    && numbers[0] <= 1
                    && numbers.is_sorted_by(|left, right| left + 1 == *right);
                numbers.len() <= 6
                    && !labels
                    && (self.width_of(line) != self.width
                        || line.text.contains(['x', '×']) && !self.fields
                        || !self.fields && numbers.len() > 1)
            })
        } else {
            // Digits that are terrain make a row.
            numbers.is_some_and(|numbers| {
                foreign
                    && (numbers.len() > 1
                        || self.width_of(line) != self.width
                        || !line.text.contains(declared) && numbers[0] < 100)
            })
        }
    }

    /// A size above a matrix of one or two columns is as wide as a row, but has a number that is no symbol.
    pub fn is_narrow_header(&self, rows: &[Line<'_>]) -> bool {
        let size = Size {
            rows: rows.len().saturating_sub(1),
            cols: self.width,
        };
        let stated = rows.first().and_then(header::numbers).unwrap_or_default();
        self.legend.kind == Kind::Numbers
            && self.width <= 2
            && header::agrees(&stated, size)
            && stated
                .iter()
                .any(|number| self.legend.role(&number.to_string()).is_none())
    }

    pub fn is_title(&self, line: &Line<'_>) -> Result<bool, Problem> {
        let bare = line.text.trim_ascii();
        let ruler = bare.len() >= 3
            && ['=', '-', '*', '_', '~'].iter().any(|&mark| {
                bare.chars().all(|other| other == mark)
                    && !self.is_known(mark)
                    && self.samples.iter().all(|row| {
                        row.number == line.number
                            || !row.text.contains(mark)
                            || row.text.trim_ascii() == bare
                    })
            });
        if ruler {
            return if self.fields
                || self.width_of(line) != self.width
                || self.legend.role(&bare[..1]).is_none()
            {
                Ok(true)
            } else {
                Err(doubtful(line))
            };
        }
        if self.fields {
            Ok(self.is_title_among_fields(line))
        } else {
            self.is_title_among_characters(line)
        }
    }

    fn is_title_among_fields(&self, line: &Line<'_>) -> bool {
        let tokens: Vec<&str> = line
            .text
            .split([' ', '\t', ',', ';', '|', '"'])
            .filter(|token| !token.is_empty())
            .collect();
        let is_cell = |token: &str| {
            self.legend.known(&canonical(token)).is_some()
                || (self.legend.role(token).is_some()
                    && self.samples.iter().any(|row| {
                        (row.number != line.number || is_number(token))
                            && fields(row.text).iter().any(|&(_, field)| field == token)
                    }))
        };
        let is_word = |token: &str| {
            !is_cell(token)
                && !is_number(token)
                && !is_formula_error(token)
                && (has_word(token, |_| false)
                    || token.len() > 1
                        && token.starts_with(|first: char| {
                            first.is_alphabetic() && !resembles_digit(first)
                        }))
        };
        let lettered = tokens.len() > 2
            && tokens
                .iter()
                .zip('a'..='z')
                .all(|(token, letter)| token.eq_ignore_ascii_case(&String::from(letter)));
        if lettered && self.legend.kind == Kind::Numbers {
            return true;
        }
        if !tokens.iter().any(|token| is_word(token)) {
            return false;
        }
        let cells = tokens.iter().filter(|token| is_cell(token)).count();
        let leading = tokens.iter().take_while(|token| is_cell(token)).count();
        let row = leading >= 2
            || (cells * 2 >= self.width
                && (tokens.len() == self.width || (cells >= 2 && cells * 2 >= tokens.len())));
        !row
    }

    fn is_title_among_characters(&self, line: &Line<'_>) -> Result<bool, Problem> {
        let bare = line.text.trim_ascii();
        let in_grid = |character: char| {
            self.is_known(character) || self.samples.iter().any(|row| row.text.contains(character))
        };
        if !has_word(bare, in_grid) {
            return Ok(false);
        }
        let plain = |character: &char| {
            *character != ' '
                && matches!(
                    self.legend.known(&String::from(*character)),
                    Some(Role::Wall | Role::Floor)
                )
        };
        let (cells, letters) = (
            bare.chars().filter(plain).count(),
            bare.chars()
                .filter(|letter| letter.is_alphabetic() && !plain(letter))
                .count(),
        );
        let spaced = bare.contains(' ')
            && self
                .samples
                .iter()
                .all(|row| !row.text.trim_ascii().contains(' '));
        let same_width = self.width_of(line) == self.width;
        if cells >= letters.max(2) || bare.chars().take_while(plain).count() >= self.width.max(3) {
            Ok(false)
        } else if same_width
            && !spaced
            && (cells > 0
                || self.legend.role("\u{fffd}").is_some()
                    && bare
                        .chars()
                        .all(|letter| letter.is_lowercase() || in_grid(letter)))
        {
            Err(doubtful(line))
        } else {
            Ok(true)
        }
    }
}

fn doubtful(line: &Line<'_>) -> Problem {
    let cause = format!("line {} may be a title or a row", line.number);
    Problem::new(cause, "if it is a title, begin it with `//`")
        .or("if it is a row, correct it, or name its symbols in `wall` or `floor`")
        .at(line.span())
}
