//! Some lines that are sure to be rows, and how any other line compares with them.

use super::fields::{fields, has_fields, separator};
use super::header;
use super::look::{Looks, is_empty};
use super::outside::SHORTEST_RULER;
use crate::read::level::legend::Legend;
use crate::read::settings::{Format, Meaning, Settings};
use crate::read::sheet::defaults::{CHARACTERS, Defaults, NUMBERS};
use crate::read::sheet::symbols::{canonical, is_formula_error, is_number};
use crate::read::source::{Line, commonest, has_word, resembles_digit, usual};
use std::collections::HashSet;

/// The rows that are looked at: half from the top, and half from the bottom.
pub const SAMPLES: usize = 16;
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '|', '"'];
/// Enough for a size, a start and a goal: `5 5 0 0 4 4`.
const MOST_HEADER_NUMBERS: usize = 6;
/// Above a character grid, a number as wide as the rows is a size only below this.
const LARGEST_WIDE_HEADER: u64 = 100;

pub struct Sample<'a> {
    pub legend: Legend<'a>,
    /// Whether the grid is a matrix of numbers.
    pub numeric: bool,
    /// The separator, or `None` where each character is a cell.
    pub separator: Option<u8>,
    /// The usual row's width, in fields or in characters.
    pub width: usize,
    rows: Vec<Line<'a>>,
}

impl<'a> Sample<'a> {
    /// Without `defaults`, the lines decide between numbers and characters.
    pub fn new(
        lines: &[Line<'a>],
        defaults: Option<&'static Defaults>,
        settings: &'a Settings,
    ) -> Self {
        let mut legend = Legend {
            settings,
            defaults: defaults.unwrap_or(CHARACTERS),
        };
        let looks = Looks::of(lines, &legend);
        let numeric = defaults.is_none()
            && settings
                .format
                .map_or(looks.are_numbers(), |format| format == Format::Matrix);
        if numeric {
            legend.defaults = NUMBERS;
        }
        let all = if numeric || looks.drawings.is_empty() {
            &looks.digits
        } else {
            &looks.drawings
        };
        let (top, rest) = all.split_at(all.len().min(SAMPLES / 2));
        let rows = [top, &rest[rest.len().saturating_sub(SAMPLES / 2)..]].concat();
        let mut sample = Self {
            legend,
            numeric,
            separator: None,
            width: 0,
            rows,
        };
        if settings.cell_width.is_none() {
            sample.separator = sample.separator_round_spaces();
            if sample.separator.is_none() && sample.is_separated() {
                sample.separator = commonest(sample.rows.iter().map(|row| separator(row.text)));
            }
        }
        sample.width =
            commonest(sample.rows.iter().map(|row| sample.width_of(row.text))).unwrap_or(0);
        // Cells that are words, such as `rock`, may stand in rows that have no number at all.
        if let (Some(_), [first, .., last]) = (sample.separator, &all[..]) {
            let among = looks
                .words
                .iter()
                .filter(|line| (first.number..last.number).contains(&line.number));
            let worded: Vec<Line<'a>> = among
                .filter(|line| {
                    sample.is_as_wide(line.text) && sample.separator == Some(separator(line.text))
                })
                .take(SAMPLES)
                .copied()
                .collect();
            sample.rows.extend(worded);
        }
        sample
    }

    /// The comma or the semicolon of a table whose cells are a character each, and may be spaces: `#, , `.
    fn separator_round_spaces(&self) -> Option<u8> {
        let parts = |&mark: &char| {
            let is_split = |row: &Line<'_>| {
                row.text.contains(mark)
                    && row.text.split(mark).all(|field| field.chars().count() == 1)
            };
            !self.legend.knows(mark) && self.rows.iter().all(is_split)
        };
        self.legend.declared(" ")?;
        self.rows.first()?;
        [',', ';'].into_iter().find(parts).map(|mark| mark as u8)
    }

    /// Whether separators stand between the cells of all the rows, or of all but one, which then has a typo.
    fn is_separated(&self) -> bool {
        let Self { legend, rows, .. } = self;
        if self.numeric {
            // In a tie, a run of digits such as `01010` outvotes a line of fields, which may be a size.
            let mut votes: Vec<&Line<'_>> = rows.iter().collect();
            // Alone on its line, `1.0` is a number, and `1.2` is three cells unless it is known.
            let is_fields = |row: &Line<'_>| {
                has_fields(row.text)
                    && !(is_number(row.sample())
                        && row.text.contains('.')
                        && legend.known(&canonical(row.sample())).is_none())
            };
            votes.sort_by_key(|row| !is_fields(row) && row.span().len() > 2);
            return commonest(votes.into_iter().map(is_fields)).unwrap_or(false);
        }
        let split: Vec<(u8, Vec<&str>)> = rows
            .iter()
            .map(|row| (separator(row.text), fields(row.text)))
            .collect();
        let is_long = |field: &&str| field.chars().nth(1).is_some();
        let separated_by = |mark: u8| -> Vec<&Vec<&str>> {
            let fits = |(own, cells): &&(u8, Vec<&str>)| *own == mark && !cells.iter().any(is_long);
            split.iter().filter(fits).map(|(_, cells)| cells).collect()
        };
        let separates = |mark: &str| {
            let fitting = separated_by(mark.as_bytes()[0]);
            let typos = usize::from(fitting.iter().map(|cells| cells.len()).sum::<usize>() > 2);
            let is_cell = legend.declared(mark).is_some()
                || mark == "|"
                    && (legend.role(mark) == Some(Meaning::Wall)
                        || fitting.iter().any(|cells| cells.len() < 2));
            !is_cell && !fitting.is_empty() && fitting.len() + typos >= rows.len()
        };
        // `S  .  .`: only a visible floor shows that the blanks are none. A letter that stands once may be a mark.
        let mut spaced = separated_by(b' ');
        if legend.declared("|").is_none() {
            spaced.extend(separated_by(b'|'));
        }
        let dense = rows.len() - spaced.len();
        spaced.retain(|cells| cells.len() > 1);
        let is_floor = |cell: &&str| match legend.known(cell) {
            Some(role) => role == Meaning::Floor,
            None => {
                legend.role(cell) == Some(Meaning::Floor)
                    && spaced
                        .iter()
                        .any(|row| row.iter().filter(|other| *other == cell).count() > 1)
            }
        };
        let symbols: HashSet<&str> = spaced.iter().copied().flatten().copied().collect();
        split
            .iter()
            .flat_map(|(_, cells)| cells)
            .any(|cell| is_long(cell) && legend.declared(cell).is_some())
            || [",", ";", "\t", "|"].into_iter().any(separates)
            || dense <= 1
                && spaced.len() > 1
                && symbols.iter().any(is_floor)
                && super::blanks::spacing(rows) != 2
    }

    /// What the cells of a line would be.
    pub fn symbols<'t>(&self, text: &'t str) -> Vec<&'t str> {
        match self.separator {
            Some(_) => fields(text),
            None => text.trim_ascii().split_inclusive(|_| true).collect(),
        }
    }

    pub fn width_of(&self, text: &str) -> usize {
        match self.separator {
            Some(_) => fields(text).len(),
            None => text.trim_ascii().chars().count(),
        }
    }

    /// The cells of a usual row that are not blank.
    pub fn inked_width(&self) -> usize {
        usual(&self.rows, |row| {
            self.symbols(row.text)
                .iter()
                .filter(|symbol| **symbol != " ")
                .count()
        })
    }

    pub fn is_as_wide(&self, text: &str) -> bool {
        self.width_of(text) == self.width
    }

    /// Whether a text has as many characters as some row, give or take one.
    pub fn is_as_long(&self, text: &str) -> bool {
        self.rows
            .iter()
            .any(|row| row.span().len().abs_diff(text.len()) <= 1)
    }

    /// Whether a symbol is known, or stands in a row other than this line.
    pub fn uses(&self, symbol: &str, line: &Line<'_>) -> bool {
        let has = |row: &Line<'_>| match self.separator {
            Some(_) => row.text.split(SEPARATORS).any(|field| field == symbol),
            None => row.text.contains(symbol),
        };
        self.legend.known(&canonical(symbol)).is_some()
            || self
                .rows
                .iter()
                .any(|row| row.number != line.number && has(row))
    }

    /// Whether a symbol is a known wall, or a known floor that can be seen.
    pub fn is_cell(&self, symbol: &str) -> bool {
        symbol != " "
            && matches!(
                self.legend.known(symbol),
                Some(Meaning::Wall | Meaning::Floor)
            )
    }

    /// Whether a line has spaces inside it, though no row has: `3 4` above `S..#`.
    pub fn is_spaced_otherwise(&self, line: &Line<'_>) -> bool {
        let is_spaced = |line: &Line<'_>| line.text.trim_ascii().contains(' ');
        is_spaced(line) && !self.rows.iter().any(is_spaced)
    }

    pub fn is_blank(&self, line: &Line<'_>) -> bool {
        line.is_blank()
            || is_empty(line, &self.legend)
                && (self.separator.is_some() || !self.is_as_wide(line.text))
    }

    /// Among numbers, `#`, `%`, `!` and `--` begin a comment too, unless it is a row with a typo: `#1 0 1`.
    pub fn is_comment(&self, line: &Line<'_>) -> bool {
        let bare = line.text.trim_ascii();
        let marked = matches!(bare.as_bytes(), [b'#' | b'%' | b'!', ..] | [b'-', b'-', ..]);
        // A spreadsheet's errors begin with `#` in every language.
        let is_cell = |field: &&str| {
            is_number(field) || self.legend.known(field).is_some() || field.starts_with('#')
        };
        let is_row = || {
            self.is_as_wide(bare)
                && (!has_word(bare, |_| false)
                    || self.separator.is_some() && fields(bare).iter().all(is_cell))
        };
        line.remark
            || self.numeric && marked && self.legend.declared(&bare[..1]).is_none() && !is_row()
    }

    /// Whether a line is bare numbers that are not written as the rows are: `5 5` above `0 1 0 0 0` or `S..#.`.
    pub fn is_header(&self, line: &Line<'_>) -> bool {
        let Some(numbers) = header::numbers(line) else {
            return false;
        };
        let unlike = !self.is_as_wide(line.text) || self.separator.is_none() && numbers.len() > 1;
        if self.numeric {
            return unlike
                && numbers.len() <= MOST_HEADER_NUMBERS
                && !header::are_labels(&fields(line.text));
        }
        let has_cells = line
            .text
            .contains(|digit: char| digit.is_ascii_digit() && self.legend.knows(digit));
        !self.has(line)
            && (unlike || numbers.len() > 1 || !has_cells && numbers[0] < LARGEST_WIDE_HEADER)
    }

    /// Whether a line is among the sampled rows.
    pub fn has(&self, line: &Line<'_>) -> bool {
        self.rows.iter().any(|row| row.number == line.number)
    }

    /// Whether a line is one mark over and over, which no row has among others: `=====`.
    pub fn is_ruler(&self, line: &Line<'_>) -> bool {
        let bare = line.text.trim_ascii();
        let rules = |mark: char| {
            bare.chars().all(|other| other == mark)
                && !self.legend.knows(mark)
                && self
                    .rows
                    .iter()
                    .all(|row| !row.text.contains(mark) || row.text.trim_ascii() == bare)
        };
        bare.len() >= SHORTEST_RULER && ['=', '-', '*', '_', '~'].into_iter().any(rules)
    }

    /// Whether a line reads more as words than as cells.
    pub fn is_worded(&self, line: &Line<'_>) -> bool {
        let is_used = |letter: char| self.uses(letter.encode_utf8(&mut [0; 4]), line);
        match self.separator {
            Some(_) => self.is_worded_among_fields(line),
            None => has_word(line.sample(), is_used) && self.is_worded_among_characters(line),
        }
    }

    /// `Level 1`, `x,y,zed` and `A,B,C` are words. `0 0 abc`, `NA,NA,1` and `0 l 0` are cells.
    fn is_worded_among_fields(&self, line: &Line<'_>) -> bool {
        let tokens: Vec<&str> = line
            .text
            .split(SEPARATORS)
            .filter(|token| !token.is_empty())
            .collect();
        let is_cell =
            |token: &&&str| self.legend.role(&canonical(token)).is_some() && self.uses(token, line);
        let is_word = |token: &&&str| {
            let lettered = token.len() > 1
                && token
                    .starts_with(|first: char| first.is_alphabetic() && !resembles_digit(first));
            (lettered || has_word(token, |_| false))
                && !is_number(token)
                && !is_formula_error(token)
                && !is_cell(token)
        };
        let mut columns = tokens.iter().zip('a'..='z');
        if self.numeric
            && tokens.len() > 2
            && columns.all(|(token, letter)| token.eq_ignore_ascii_case(&String::from(letter)))
        {
            return true;
        }
        let words: Vec<&&str> = tokens.iter().filter(is_word).collect();
        let cells = tokens.iter().filter(is_cell).count();
        let as_wide = tokens.len() == self.width;
        let repeats = words.iter().collect::<HashSet<_>>().len() < words.len();
        let mostly_cells =
            cells * 2 >= self.width && (as_wide || cells >= 2 && cells * 2 >= tokens.len());
        !(words.is_empty()
            || tokens.iter().take_while(is_cell).count() >= 2
            || mostly_cells
            || repeats && as_wide && self.separator == Some(separator(line.text)))
    }

    /// `Maze` and `No. 1` are words. `..ab`, `TTWWT` and `TTTWRK` are cells.
    fn is_worded_among_characters(&self, line: &Line<'_>) -> bool {
        let symbols = self.symbols(line.text);
        let (cells, others): (Vec<&str>, Vec<&str>) =
            symbols.iter().partition(|symbol| self.is_cell(symbol));
        let letters: Vec<&&str> = others
            .iter()
            .filter(|symbol| symbol.starts_with(char::is_alphabetic))
            .collect();
        let kinds = symbols.iter().collect::<HashSet<_>>().len();
        let is_unspaced = !symbols.contains(&" ");
        let is_thrice = symbols
            .windows(3)
            .any(|run| run[0] == run[1] && run[1] == run[2]);
        let is_row = cells.len() >= letters.len().max(2)
            || kinds <= 2 && kinds < symbols.len()
            || is_unspaced
                && !cells.is_empty()
                && letters.iter().collect::<HashSet<_>>().len() * 2 <= letters.len()
            || symbols.len() == self.width && (kinds * 2 <= self.width || is_unspaced && is_thrice);
        !is_row
    }
}
