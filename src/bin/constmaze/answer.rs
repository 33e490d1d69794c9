//! Reads someone's answers: each a route as cells or as moves, its cost, or the claim that there is none.

use constmaze::__cli_support::{self as cli_support, Problem, Progress, Spec};
use constmaze::{Cell, Diagonals, Direction, Grid, Route};

/// What judges have printed for a maze without a route.
const DENIALS: [&str; 3] = ["no", "-1", "impossible"];

/// One answer.
#[derive(Default)]
pub struct Claim {
    /// The line on which it begins.
    pub line: usize,
    /// It says that there is no route.
    pub denies: bool,
    /// It says so, but not in the problem's own words.
    pub is_misworded: bool,
    /// The number that it states, alone or before its route, and the line of that.
    pub length: Option<(u64, usize)>,
    /// Empty if it gives no route.
    pub cells: Vec<Cell>,
    /// The line on which each cell is given or entered.
    pub lines: Vec<usize>,
    /// Empty unless the route is given as moves.
    pub moves: Vec<Direction>,
}

#[derive(Clone, Copy)]
struct AnswerLine<'a> {
    text: &'a str,
    number: usize,
    /// Its first byte in the file.
    start: usize,
}

impl AnswerLine<'_> {
    fn is_yes(&self) -> bool {
        self.text.eq_ignore_ascii_case("yes")
    }

    fn number(&self) -> Option<u64> {
        self.text.parse().ok()
    }

    fn has_digits(&self) -> bool {
        self.text.contains(|digit: char| digit.is_ascii_digit())
    }

    fn unreadable(&self, cause: &str) -> Problem {
        let help: &str = "write one `(row, column)` a line, or moves such as `DDRR`";
        Problem::new(cause, help).at(self.start..self.start + self.text.len())
    }
}

/// A file of answers, which is read from the top.
pub struct Answers<'a> {
    /// The lines with text that are left, the next one last.
    lines: Vec<AnswerLine<'a>>,
    /// The last line that was read, and the file's last.
    read: usize,
    end: usize,
    /// The only words that deny a route, where the problem has its own.
    denial: Option<&'a str>,
    /// Then an answer ends where its route does. Otherwise it is the whole file.
    are_several: bool,
}

impl<'a> Answers<'a> {
    pub fn new(text: &'a str, denial: Option<&'a str>, are_several: bool) -> Self {
        let mut lines: Vec<AnswerLine<'_>> = Vec::new();
        let (mut start, mut number): (usize, usize) = (0, 0);
        for line in text.split_inclusive('\n') {
            number += 1;
            if !line.trim().is_empty() {
                let (text, start) = (line.trim(), start + line.len() - line.trim_start().len());
                lines.push(AnswerLine {
                    text,
                    number,
                    start,
                });
            }
            start += line.len();
        }
        lines.reverse();
        Self {
            lines,
            read: 0,
            end: number,
            denial,
            are_several,
        }
    }

    /// The next line with text, if there is one.
    pub fn next_line(&self) -> Option<usize> {
        self.lines.last().map(|line| line.number)
    }

    pub fn last_line(&self) -> usize {
        self.end.max(1)
    }

    /// Reads the next answer if it says that there is no route.
    pub fn take_denial(&mut self) -> bool {
        let denial: Option<&str> = self.denial;
        (self.are_several || self.lines.len() == 1)
            && self.take(|line| denies(line, denial)).is_some()
    }

    /// The answer for a maze with this shortest route, or `None` if the earlier mazes have used them all.
    pub fn take_claim(
        &mut self,
        spec: &Spec<'_>,
        shortest: Option<Route<'_>>,
    ) -> Result<Option<Claim>, Problem> {
        let mut claim = Claim {
            line: self.next_line().unwrap_or(1),
            ..Claim::default()
        };
        if self.are_several && shortest.is_some_and(|route| route.steps() == 0) && self.take_blank()
        {
            claim.cells.push(spec.ends.start);
            return Ok(Some(claim));
        }
        if self.are_several && self.lines.is_empty() {
            return Ok(None);
        }
        // Some problems want 0 where there is no route, which is also a cost.
        let is_number: bool = self.lines.last().and_then(AnswerLine::number).is_some();
        claim.denies = !(is_number && shortest.is_some()) && self.take_denial();
        claim.is_misworded = !claim.denies
            && self.denial.is_some()
            && self.take(|line| denies(line, None)).is_some();
        if claim.denies || claim.is_misworded {
            return Ok(Some(claim));
        }
        self.take(AnswerLine::is_yes);
        if let Some(line) = self.take(|line| line.number().is_some()) {
            claim.length = line.number().map(|length| (length, line.number));
            if !self.lines.last().is_some_and(|next| self.is_route(next)) {
                return Ok(Some(claim));
            }
        }
        let lines: usize = if self.are_several { 1 } else { usize::MAX };
        let mut ahead = self.lines.iter().rev().take(lines);
        let as_cells: bool = ahead.any(AnswerLine::has_digits);
        if as_cells {
            self.read_cells(spec, &mut claim)?;
        } else {
            self.read_moves(spec, &mut claim)?;
        }
        Ok(Some(claim))
    }

    fn take(&mut self, is_wanted: impl FnOnce(&AnswerLine<'a>) -> bool) -> Option<AnswerLine<'a>> {
        let line: AnswerLine<'a> = self.lines.pop_if(|line| is_wanted(line))?;
        self.read = line.number;
        Some(line)
    }

    /// Reads an empty line that stands for a route of no moves, and does not just separate two answers.
    fn take_blank(&mut self) -> bool {
        let is_blank: bool = match self.lines.last() {
            None => self.read < self.end,
            Some(next) => {
                self.read + 1 < next.number
                    && !next.is_yes()
                    && (!next.has_digits() || denies(next, self.denial) && next.number() != Some(0))
            }
        };
        self.read += usize::from(is_blank);
        is_blank
    }

    /// Whether a line may be part of a route, and does not begin the next answer.
    fn is_route(&self, line: &AnswerLine<'_>) -> bool {
        !self.are_several
            || !(line.is_yes()
                || line.number().is_some()
                || denies(line, None)
                || denies(line, self.denial))
    }

    fn take_route_line(&mut self) -> Option<AnswerLine<'a>> {
        let is_route: bool = self.is_route(self.lines.last()?);
        self.take(|_| is_route)
    }

    fn read_cells(&mut self, spec: &Spec<'_>, claim: &mut Claim) -> Result<(), Problem> {
        let mut progress = Progress::new(spec);
        while let Some(line) = self.take_route_line() {
            let mut is_finished: bool = false;
            for cell in
                cells(line.text).ok_or_else(|| line.unreadable("this line is not a cell"))?
            {
                claim.cells.push(cell);
                claim.lines.push(line.number);
                is_finished = progress.finishes_on(cell);
            }
            if self.are_several && is_finished {
                break;
            }
        }
        Ok(())
    }

    fn read_moves(&mut self, spec: &Spec<'_>, claim: &mut Claim) -> Result<(), Problem> {
        let mut at: Cell = spec.ends.start;
        claim.cells.push(at);
        claim.lines.push(claim.line);
        while let Some(line) = self.take_route_line() {
            let moves: Option<Vec<Direction>> = moves(line.text, &spec.grid);
            for direction in moves.ok_or_else(|| line.unreadable("this line is not moves"))? {
                at = cli_support::lands(&spec.grid, at, direction);
                claim.cells.push(at);
                claim.lines.push(line.number);
                claim.moves.push(direction);
            }
            if self.are_several {
                break;
            }
        }
        Ok(())
    }
}

fn denies(line: &AnswerLine<'_>, denial: Option<&str>) -> bool {
    match denial {
        Some(denial) => line.text == denial.trim(),
        None => DENIALS.contains(&&*line.text.to_ascii_lowercase()),
    }
}

/// `(0, 0)`, `(0,0)`, `0 0`, or several of them. A negative number is outside every grid.
fn cells(line: &str) -> Option<Vec<Cell>> {
    let line: String = line.replace("->", ")");
    let groups: Vec<&str> = line.split(['(', ')', '[', ']']).collect();
    let mut cells: Vec<Cell> = Vec::new();
    for group in &groups {
        // Each number, and whether a comma stands before it.
        let mut numbers: Vec<(usize, bool)> = Vec::new();
        for field in group.split(',') {
            for (place, word) in field.split_whitespace().enumerate() {
                let number: i128 = word.parse().ok()?;
                numbers.push((number.try_into().unwrap_or(usize::MAX), place == 0));
            }
        }
        let (pairs, []) = numbers.as_chunks::<2>() else {
            return None;
        };
        // Brackets and arrows part the cells. Without them, commas must stand alike in every cell and between every two.
        let is_regular: bool = (3..numbers.len()).all(|at| numbers[at].1 == numbers[at - 2].1);
        if pairs.len() > 1 && (groups.len() > 1 || !is_regular) {
            return None;
        }
        cells.extend(pairs.iter().map(|[row, col]| Cell::new(row.0, col.0)));
    }
    Some(cells)
}

/// A line of moves. `DR` is one move where diagonals are allowed, or where it stands among
/// single moves with spaces between them.
fn moves(line: &str, grid: &Grid<'_>) -> Option<Vec<Direction>> {
    let named = |word: &str| {
        let is_named = |way: &Direction| way.to_string().eq_ignore_ascii_case(word);
        Direction::ALL.into_iter().find(is_named)
    };
    let mut words: Vec<&str> = line.split([' ', '\t', ',']).collect();
    words.retain(|word| !word.is_empty());
    let spaced = grid.movement().get_diagonals() != Diagonals::Never
        || (words.iter().any(|word| word.len() == 1)
            && words.iter().all(|word| named(word).is_some()));
    let mut moves = Vec::new();
    for word in words {
        match named(word) {
            Some(direction) if spaced => moves.push(direction),
            _ => {
                for letter in word.chars() {
                    moves.push(named(letter.encode_utf8(&mut [0; 4]))?);
                }
            }
        }
    }
    Some(moves)
}
