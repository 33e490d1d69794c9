//! A text that holds several mazes, separated by empty lines, titles or size headers, as a judge's input is.
//!
//! This only cuts the text, and every line falls to some maze. Each is then read as a file is, less the numbers that
//! were checked here, so that its titles get the same warnings.

use super::fields::{fields, has_fields};
use super::sample::Sample;
use super::{header, outside};
use crate::read::formats::part::{Part, Parts};
use crate::read::formats::textual::{from_lines, lines_of};
use crate::read::problem::{Problem, counted};
use crate::read::sheet::Sheet;
use crate::read::source::{Input, Line, has_word};
use std::ops::Range;

/// One maze of the text, as indices into the text's lines.
struct Case {
    /// Its lines. They begin at the first row, or at a header that has more than a size.
    rows: Range<usize>,
    /// The line with its size, if it has one.
    size: Option<usize>,
}

pub fn split<'a>(input: &Input<'a>) -> Parts<'a> {
    input.settings.several.then(|| {
        let lines = lines_of(input)?;
        let sample = Sample::new(&lines, None, input.settings);
        Cutter {
            lines: &lines,
            sample,
        }
        .parts(input.text.len())
    })
}

/// What splitting the text has shown about one maze.
#[derive(Default)]
struct Findings {
    /// The numbers of the lines that were checked as a count of cases, a size or a closing `0 0`.
    checked: Vec<usize>,
    doubtful_cut: Option<Problem>,
    /// The next maze's title, which may be this one's last row.
    doubtful_title: Option<Problem>,
    /// The size or title at which the text was split, and the warning to give if that line is read as a row after all.
    heading: Option<(usize, Problem)>,
}

impl Findings {
    fn read(&self, input: &Input<'_>) -> Result<Sheet, Problem> {
        let mut lines = lines_of(input)?;
        lines.retain(|line| !self.checked.contains(&line.number));
        let mut sheet = from_lines(&lines, input)?;
        let notes = &mut sheet.notes;
        notes
            .left_out
            .extend(self.checked.iter().map(|&number| (number, "header")));
        notes.left_out.sort_unstable();
        notes.unless_marked = notes.unless_marked.take().or(self.doubtful_cut.clone());
        if let Some(doubt) = &self.doubtful_title {
            notes.warnings.push(doubt.clone());
        }
        if let Some((number, doubt)) = &self.heading
            && notes.left_out.iter().all(|(other, _)| other != number)
        {
            notes.warnings.push(doubt.clone());
        }
        Ok(sheet)
    }
}

struct Cutter<'a> {
    lines: &'a [Line<'a>],
    sample: Sample<'a>,
}

impl Cutter<'_> {
    /// `end` is the last byte of the text.
    fn parts(&self, end: usize) -> Result<Vec<Part<'static>>, Problem> {
        let cases = self.cases()?;
        // What stands above each maze: the first also takes the count, and the last whatever follows it.
        let above = |index: usize| {
            index
                .checked_sub(1)
                .map_or(0, |before| cases[before].rows.end)..cases[index].rows.start
        };
        let titled = (0..cases.len())
            .filter(|&index| self.has_text(above(index)))
            .count();
        let has_numbers = |case: &Case| {
            !self.sample.numeric
                && self
                    .numbers(case.rows.start)
                    .is_some_and(|size| size.len() > 1)
        };
        let some_are_sized = cases
            .iter()
            .any(|case| case.size.is_some() || has_numbers(case));
        let some_are_taller = cases.iter().any(|case| case.rows.len() > 1);
        let mut parts = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let is_last = index + 1 == cases.len();
            let below = case.rows.end..if is_last {
                self.lines.len()
            } else {
                case.rows.end
            };
            let numbers = above(index)
                .chain(below.clone())
                .filter(|&at| !self.is_between(at));
            let mut findings = Findings {
                checked: numbers.map(|at| self.lines[at].number).collect(),
                ..Findings::default()
            };
            if index > 0 && case.size.is_none() {
                findings.doubtful_cut =
                    self.doubtful_cut(above(index), self.has_text(above(0)), titled);
            }
            let top = &self.lines[case.size.unwrap_or(case.rows.start)];
            if some_are_sized && cases.len() > 1 {
                let what = "is read as a row, but other mazes begin with their size";
                findings.heading = Some((
                    top.number,
                    doubt(top, what, "put its size above every maze"),
                ));
            } else if some_are_taller && case.rows.len() == 1 {
                let what = "is read as a maze of one row, but it may be part of another";
                findings.doubtful_cut =
                    Some(doubt(top, what, "join it to its maze, or mark its ends"));
            }
            if let [title] = &self.lines[above(index)]
                && index > 0
                && findings.heading.is_none()
                && self.has_text(above(index))
            {
                let what = "parts two mazes, but is read as a row";
                let help = "put an empty line between the mazes";
                findings.heading = Some((title.number, doubt(title, what, help)));
            }
            if !is_last {
                findings.doubtful_title = self.doubtful_title(case);
            }
            let bytes = self.lines[above(index).start].start
                ..self.lines.get(below.end).map_or(end, |next| next.start);
            parts.push(Part {
                name: Some((index + 1).to_string()),
                span: bytes,
                read: Box::new(move |input| findings.read(input)),
            });
        }
        Ok(parts)
    }

    fn has_text(&self, gap: Range<usize>) -> bool {
        self.lines[gap]
            .iter()
            .any(|line| !self.sample.is_blank(line))
    }

    /// Warns where two blocks of one width may be one maze, because their separator differs from the file's others. An
    /// example is a stray empty line in a file whose mazes all have titles.
    fn doubtful_cut(
        &self,
        gap: Range<usize>,
        is_first_titled: bool,
        titled: usize,
    ) -> Option<Problem> {
        let width = |at: usize| self.sample.width_of(self.lines[at].text);
        let is_odd = if self.has_text(gap.clone()) {
            !is_first_titled && !self.lines[gap.clone()].iter().any(Line::is_blank)
        } else {
            titled > 1
        };
        let line = &self.lines[gap.start];

        let help =
            "if they are one, delete it; if not, put an empty line and a title above every maze";
        (is_odd && width(gap.start - 1) == width(gap.end))
            .then(|| doubt(line, "parts two mazes, but they may be one", help))
    }

    fn doubtful_title(&self, case: &Case) -> Option<Problem> {
        let (line, legend) = (&self.lines[case.rows.end], self.sample.legend);
        if line.is_blank() || !self.is_between(case.rows.end) {
            return None;
        }
        let sample = Sample::new(&self.lines[case.rows.clone()], None, legend.settings);
        // Where every symbol has a role, the next maze's reader warns of a title.
        let is_title = !line.remark && legend.settings.unnamed_symbols().is_none();
        (outside::has_mistyped_first_cell(line, &sample)
            || is_title && outside::is_spoilt_row(line, &sample, false))
        .then(|| outside::left_out(line))
    }

    fn cases(&self) -> Result<Vec<Case>, Problem> {
        let first = self.next_content(0);
        let Some(&[count]) = self.numbers(first).as_deref() else {
            return self.cases_from(0);
        };
        // A lone number is the count of the cases, or the side of the first.
        let size_follows = self
            .numbers(self.next_content(first + 1))
            .is_some_and(|size| size.len() > 1 && size.iter().any(|&side| side > 1));
        let are_alike = |cases: &[Case]| {
            cases
                .iter()
                .all(|case| case.size.is_some() == cases[0].size.is_some())
        };
        match self.cases_from(first + 1) {
            Ok(cases) if cases.len() as u64 == count && are_alike(&cases) => Ok(cases),
            Ok(cases) if size_follows => {
                let cause = format!(
                    "the count says {count}, but the file holds {}",
                    counted(cases.len(), "maze")
                );
                Err(Problem::new(cause, "correct the count, or the sizes")
                    .at(self.lines[first].span()))
            }
            Err(problem) if size_follows => Err(problem),
            _ => self.cases_from(0),
        }
    }

    fn cases_from(&self, begin: usize) -> Result<Vec<Case>, Problem> {
        let mut cases: Vec<Case> = Vec::new();
        let mut at = self.next_content(begin);
        while at < self.lines.len() {
            let stated = self
                .numbers(at)
                .filter(|stated| self.is_size(at, stated, cases.last()));
            let last_size = cases.last().and_then(|case| self.numbers(case.size?));
            let case = match stated {
                Some(stated)
                    if header::is_closing(&stated)
                        && self.lines[at].indent() <= self.lines[self.next_content(0)].indent()
                        && self.next_content(at + 1) == self.lines.len() =>
                {
                    // `0 0 0 0` after sizes such as `3 4` is a row of floor, and no closing `0 0`.
                    if last_size.is_some_and(|size| stated.len() > size.len().max(2)) {
                        self.refuse_overlap(cases.last(), at)?;
                    }
                    break;
                }
                Some(stated) => Case {
                    rows: self.sized(at, &stated)?,
                    size: Some(at),
                },
                None => {
                    self.refuse_overlap(cases.last(), at)?;
                    Case {
                        rows: at..self.block_end(at),
                        size: None,
                    }
                }
            };
            at = self.next_content(case.rows.end);
            cases.push(case);
        }
        if cases.is_empty() {
            return Err(Problem::new(
                "there is no grid here",
                "write a maze as rows of 0 and 1, or of `.` and `#`",
            ));
        }
        Ok(cases)
    }

    /// Refuses a size that disagrees with its rows: it left some over at `next`, or it took rows of the next maze.
    fn refuse_overlap(&self, before: Option<&Case>, next: usize) -> Result<(), Problem> {
        let Some(Case {
            rows,
            size: Some(size),
        }) = before
        else {
            return Ok(());
        };
        if rows.end < next && !self.lines[rows.clone()].iter().any(Line::is_blank) {
            return Ok(());
        }
        let cause = format!(
            "this size does not agree with the rows that follow it, as far as line {}",
            self.lines[next].number
        );
        Err(Problem::new(
            cause,
            "correct the size, or the maze if a row is missing or extra",
        )
        .at(self.lines[*size].span()))
    }

    /// Whether a line of numbers at the top of a maze is its size (`3 4`), and not a row (`0 1`).
    fn is_size(&self, at: usize, stated: &[u64], before: Option<&Case>) -> bool {
        if let Some(case) = before {
            return case.size.is_some();
        }
        let (line, legend) = (&self.lines[at], &self.sample.legend);
        let is_symbol = |number: &u64| legend.known(&number.to_string()).is_some();
        let is_packed_row = matches!(stated, &[side] if side > 1)
            && line
                .text
                .trim_ascii()
                .chars()
                .all(|digit| legend.knows(digit));
        let next = self.lines.get(at + 1).map_or(0, width);
        let fits = stated.iter().take(2).any(|&side| side == next as u64)
            || !self.is_numeric(at + 1)
            || self
                .numbers(at + 1)
                .is_some_and(|more| more.len() != stated.len());
        !is_packed_row && fits && (next != width(line) || !stated.iter().all(is_symbol))
    }

    /// The lines of the maze that follows a size. They begin with the size if the maze's reader is to check it.
    fn sized(&self, at: usize, stated: &[u64]) -> Result<Range<usize>, Problem> {
        let sides = [stated[0], *stated.get(1).unwrap_or(&stated[0])];
        let later = || at + 1..self.lines.len();
        let last_numbers = later()
            .take_while(|&line| self.numbers(line).is_some() || self.lines[line].is_blank())
            .take(header::MOST_NUMBERS);
        let drawn = last_numbers.last().unwrap_or(at) + 1;
        // A row such as `S.#` cannot be mistaken for a size, so such a grid runs up to the next size.
        if drawn < self.lines.len() && !self.is_numeric(drawn) && !self.is_between(drawn) {
            let end = (drawn + 1..self.lines.len())
                .find(|&line| self.is_between(line) || self.numbers(line).is_some());
            return Ok(at..end.unwrap_or(self.lines.len()));
        }
        let short = || {
            let cause = "this size asks for more rows than follow it, or for rows of another width";
            Problem::new(cause, "correct the size, or the maze if a row is missing")
                .at(self.lines[at].span())
        };
        let mut filled = later().filter(|&line| !self.lines[line].is_blank());
        let first = filled
            .find(|&line| {
                !self.is_numeric(line) || sides.contains(&(width(&self.lines[line]) as u64))
            })
            .filter(|&first| first <= drawn)
            .ok_or_else(short)?;
        let rows = sides[usize::from(width(&self.lines[first]) as u64 != sides[1])];
        let last = usize::try_from(rows)
            .ok()
            .and_then(|rows| [first].into_iter().chain(filled).nth(rows.checked_sub(1)?))
            .ok_or_else(short)?;
        let is_only_a_size = stated.len() <= 2 && !self.has_text(at + 1..first);
        Ok(if is_only_a_size { first } else { at }..last + 1)
    }

    /// The line after the rows that begin at `first`, which ends at a size too unless the grid is of digits.
    fn block_end(&self, first: usize) -> usize {
        let is_drawn = !self.sample.numeric && !self.is_numeric(first);
        let is_size = |line: usize| {
            is_drawn && self.numbers(line).is_some() && has_fields(self.lines[line].text)
        };
        (first + 1..self.lines.len())
            .find(|&line| self.is_between(line) || is_size(line))
            .unwrap_or(self.lines.len())
    }

    /// The next line that is a row or has numbers, or the end of the text.
    fn next_content(&self, from: usize) -> usize {
        (from..self.lines.len())
            .find(|&line| !self.is_between(line))
            .unwrap_or(self.lines.len())
    }

    /// Whether a line separates mazes: it is blank, a comment or a title. One that is as wide as both its neighbours
    /// counts only if it cannot be a row.
    fn is_between(&self, at: usize) -> bool {
        let line = &self.lines[at];
        let length = |at: usize| {
            self.lines
                .get(at)
                .map_or(0, |line| line.text.chars().count())
        };
        let is_among_rows = self.sample.separator.is_none()
            && length(at) > 0
            && length(at.wrapping_sub(1)) == length(at)
            && length(at + 1) == length(at);
        let is_text = || {
            has_word(line.sample(), |_| false)
                && (self.sample.is_comment(line) || self.sample.is_worded(line))
        };
        let has_no_role = |symbol: &&str| {
            symbol.starts_with(char::is_alphabetic) && self.sample.legend.role(symbol).is_none()
        };
        let cannot_be_row = || {
            line.sample()
                .split_inclusive(|_| true)
                .filter(has_no_role)
                .count()
                > 2
        };
        if is_among_rows {
            cannot_be_row() && is_text()
        } else {
            self.sample.is_blank(line) && !self.is_last_comma(at) || line.remark || is_text()
        }
    }

    /// Whether a line is a lone `,` that was broken off the row above, in a table whose rows end in commas.
    fn is_last_comma(&self, at: usize) -> bool {
        let has_comma = |at: usize| {
            self.lines
                .get(at)
                .is_some_and(|line| line.text.trim_ascii().ends_with(','))
        };
        self.lines[at].text.trim_ascii() == ","
            && !has_comma(at.wrapping_sub(1))
            && has_comma(at + 1)
    }

    fn numbers(&self, at: usize) -> Option<Vec<u64>> {
        header::numbers(self.lines.get(at)?)
    }

    /// Whether at least half of a line is digits, separators apart.
    fn is_numeric(&self, at: usize) -> bool {
        self.lines.get(at).is_some_and(|line| {
            let symbols = || {
                line.sample()
                    .bytes()
                    .filter(|byte| !b" \t,;\"".contains(byte))
            };
            !line.is_blank()
                && symbols().filter(u8::is_ascii_digit).count() * 2 >= symbols().count()
        })
    }
}

fn doubt(line: &Line<'_>, what: &str, help: &str) -> Problem {
    Problem::new(format!("line {} {what}", line.number), help).at(line.span())
}

/// The cells of a row of numbers.
fn width(line: &Line<'_>) -> usize {
    if has_fields(line.text) {
        fields(line.text).len()
    } else {
        line.text.trim_ascii().len()
    }
}
