//! A text that holds several mazes, parted by empty lines, titles or size headers, as a judge's input is.
//!
//! This only cuts the text. Each piece is then read as a file is, so its lines are accounted for in the same way.

use super::sample::Sample;
use crate::read::formats::text::fields::{fields, has_fields};
use crate::read::formats::text::header;
use crate::read::formats::{Part, Parts, lines_of};
use crate::read::problem::{Problem, counted};
use crate::read::source::{Input, Line, has_word};
use std::ops::Range;

/// A maze's lines, and whether a size came first.
struct Piece {
    lines: Range<usize>,
    sized: bool,
}

pub fn split<'a>(input: &Input<'a>) -> Parts<'a> {
    input.settings.several.then(|| {
        let lines = lines_of(input)?;
        let cutter = Cutter {
            lines: &lines,
            sample: Sample::new(&lines, None, input.settings),
        };
        let part = |(index, piece): (usize, Piece)| {
            let first = lines[piece.lines.start];
            let end = lines
                .get(piece.lines.end)
                .map_or(input.text.len(), |next| next.start);
            Part::text((index + 1).to_string(), first.start..end)
        };
        Ok(cutter.pieces()?.into_iter().enumerate().map(part).collect())
    })
}

struct Cutter<'a> {
    lines: &'a [Line<'a>],
    sample: Sample<'a>,
}

impl Cutter<'_> {
    fn pieces(&self) -> Result<Vec<Piece>, Problem> {
        let first = self.skip(0);
        let Some(&[count]) = self.numbers(first).as_deref() else {
            return self.from(0);
        };
        // A lone number is the count of the cases, or the side of the first.
        let counted_pieces = self.from(first + 1);
        let two_numbers = self
            .numbers(self.skip(first + 1))
            .is_some_and(|size| size.len() > 1 && size.iter().any(|&side| side > 1));
        match counted_pieces {
            Ok(pieces)
                if pieces.len() as u64 == count
                    && pieces.iter().all(|piece| piece.sized == pieces[0].sized) =>
            {
                Ok(pieces)
            }
            Ok(pieces) if two_numbers => {
                let cause = format!(
                    "the count says {count}, but the file holds {}",
                    counted(pieces.len(), "maze")
                );
                Err(Problem::new(cause, "correct the count, or the sizes")
                    .at(self.lines[first].span()))
            }
            Err(problem) if two_numbers => Err(problem),
            _ => self.from(0),
        }
    }

    fn from(&self, mut begin: usize) -> Result<Vec<Piece>, Problem> {
        let mut pieces: Vec<Piece> = Vec::new();
        loop {
            let at = self.skip(begin);
            let stated = self
                .numbers(at)
                .filter(|stated| self.is_size(at, stated, pieces.last()));
            let closes = stated
                .as_ref()
                .is_some_and(|stated| stated.iter().all(|&number| number == 0));
            if at == self.lines.len() || closes && self.skip(at + 1) == self.lines.len() {
                return if pieces.is_empty() {
                    Err(Problem::new(
                        "there is no grid here",
                        "write a maze as rows of 0 and 1, or of `.` and `#`",
                    ))
                } else {
                    Ok(pieces)
                };
            }
            let lines = match &stated {
                Some(stated) => self.sized(at, stated)?,
                None => begin..self.block_end(at),
            };
            begin = lines.end;
            pieces.push(Piece {
                lines,
                sized: stated.is_some(),
            });
        }
    }

    /// Whether a line of numbers where a maze begins is its size, and not the first row of a matrix.
    fn is_size(&self, at: usize, stated: &[u64], before: Option<&Piece>) -> bool {
        let is_symbol = |number: &u64| self.sample.legend.known(&number.to_string()).is_some();
        let packed = stated.len() == 1
            && self.lines[at]
                .text
                .trim_ascii()
                .chars()
                .all(|digit| self.sample.legend.knows(digit))
            && stated[0] > 1;
        let next = self.lines.get(at + 1).map_or(0, width);
        let fits = stated.iter().take(2).any(|&side| side == next as u64)
            || !self.is_numeric(at + 1)
            || self
                .numbers(at + 1)
                .is_some_and(|more| more.len() != stated.len());
        match before {
            Some(piece) => piece.sized,
            None => {
                !packed && fits && (next != width(&self.lines[at]) || !stated.iter().all(is_symbol))
            }
        }
    }

    /// The lines of the maze that follows a size. The size is among them unless it could be taken for a row.
    fn sized(&self, at: usize, stated: &[u64]) -> Result<Range<usize>, Problem> {
        let sides = [stated[0], *stated.get(1).unwrap_or(&stated[0])];
        let is_row = |line: usize| {
            !self.is_numeric(line) || sides.contains(&(width(&self.lines[line]) as u64))
        };
        let last_numbers = (at + 1..self.lines.len())
            .take_while(|&line| self.numbers(line).is_some() || self.lines[line].is_blank())
            .take(header::MOST_NUMBERS);
        let drawn = last_numbers.last().map_or(at + 1, |line| line + 1);
        let first =
            (at + 1..self.lines.len()).find(|&line| !self.lines[line].is_blank() && is_row(line));
        let short = || {
            let cause = "this size asks for more rows than follow it, or for rows of another width";
            Problem::new(cause, "correct the size, or the maze if a row is missing")
                .at(self.lines[at].span())
        };
        // Only digits can be taken for a size, so any other grid runs as far as the next.
        if drawn < self.lines.len() && !self.is_numeric(drawn) && !self.parts(drawn) {
            let mut rest = drawn + 1..self.lines.len();
            let end = rest.find(|&line| self.parts(line) || self.numbers(line).is_some());
            return Ok(at..end.unwrap_or(self.lines.len()));
        }
        let first = first.filter(|&first| first <= drawn).ok_or_else(short)?;
        let rows = if width(&self.lines[first]) as u64 == sides[1] {
            sides[0]
        } else {
            sides[1]
        };
        let mut filled = (first..self.lines.len()).filter(|&line| !self.lines[line].is_blank());
        let last = usize::try_from(rows)
            .ok()
            .and_then(|rows| filled.nth(rows.checked_sub(1)?))
            .ok_or_else(short)?;
        let alone = stated.len() <= 2 && (at + 1..first).all(|line| self.lines[line].is_blank());
        Ok(if alone { first } else { at }..last + 1)
    }

    /// The line after the rows that begin at `first`, which ends at a size too unless the grid is of digits.
    fn block_end(&self, first: usize) -> usize {
        let drawn = !self.sample.numeric && !self.is_numeric(first);
        let is_size = |line: usize| {
            drawn
                && self.is_numeric(line)
                && self.numbers(line).is_some()
                && has_fields(self.lines[line].text)
        };
        (first + 1..self.lines.len())
            .find(|&line| self.parts(line) || is_size(line))
            .unwrap_or(self.lines.len())
    }

    /// The first line from here on that parts nothing.
    fn skip(&self, from: usize) -> usize {
        (from..self.lines.len())
            .find(|&line| !self.parts(line))
            .unwrap_or(self.lines.len())
    }

    /// Whether a line stands between mazes. One as wide as both its neighbours is left for the reader to judge.
    fn parts(&self, at: usize) -> bool {
        let line = &self.lines[at];
        let length = |at: usize| {
            self.lines
                .get(at)
                .map_or(0, |line| line.text.chars().count())
        };
        let among = self.sample.separator.is_none()
            && length(at) > 0
            && length(at.wrapping_sub(1)) == length(at)
            && length(at + 1) == length(at);
        let is_text = || {
            has_word(line.sample(), |_| false)
                && (self.sample.is_comment(line) || self.sample.is_worded(line))
        };
        !among && (line.is_blank() || line.remark || is_text())
    }

    fn numbers(&self, at: usize) -> Option<Vec<u64>> {
        header::numbers(self.lines.get(at)?)
    }

    fn is_numeric(&self, at: usize) -> bool {
        let is_digits = |line: &Line<'_>| {
            line.sample().bytes().filter(u8::is_ascii_digit).count() * 2
                >= line
                    .sample()
                    .bytes()
                    .filter(|byte| !b" \t,;".contains(byte))
                    .count()
        };
        self.lines
            .get(at)
            .is_some_and(|line| !line.is_blank() && is_digits(line))
    }
}

/// The cells of a row of numbers.
fn width(line: &Line<'_>) -> usize {
    if has_fields(line.text) {
        fields(line.text).len()
    } else {
        line.text.trim_ascii().len()
    }
}
