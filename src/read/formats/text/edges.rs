//! Checks a grid against the lines round it and between its rows, and refuses whatever has a second reading.

use super::page::{Kind, Page, repeats};
use crate::grid::Size;
use crate::read::formats::outside::{comment_or_row, lines_setting};
use crate::read::level::legend::Legend;
use crate::read::{
    Line, Meaning, Problem, Result, Sheet, counted, has_word, letters, problem, quoted_list, words,
};
use std::collections::HashSet;

/// A grid, with the lines that it was cut from.
pub struct Edges<'a> {
    pub sheet: &'a Sheet,
    /// How many cells hold each symbol.
    pub counts: &'a [usize],
    pub legend: Legend<'a>,
    pub rows: &'a [Line<'a>],
    pub page: &'a Page<'a>,
}

impl Edges<'_> {
    /// `titles` are the lines that are left out, and are neither a comment nor the size.
    pub fn check(&self, titles: &[Line<'_>], has_size: bool) -> Result<()> {
        self.refuse_gaps(has_size)?;
        self.refuse_scrap(titles)?;
        if self.legend.is_open() {
            self.refuse_titles(titles)?;
            self.refuse_foreign_rows()?;
        }
        Ok(())
    }

    /// Empty lines and comments between the rows may part two mazes, unless something shows that this is one.
    fn refuse_gaps(&self, has_size: bool) -> Result<()> {
        let touch = |above: &Line<'_>, below: &Line<'_>| above.number + 1 == below.number;
        let blocks: Vec<&[Line<'_>]> = self.rows.chunk_by(touch).collect();
        if blocks.len() == 1 {
            return Ok(());
        }
        let inside = self.rows[0].number..self.rows[self.rows.len() - 1].number;
        let lines = self.page.lines.iter().zip(&self.page.kinds);
        let mut comments =
            lines.filter(|(line, kind)| **kind == Kind::Comment && inside.contains(&line.number));
        if let Some((line, _)) = comments.clone().find(|(line, _)| !has_word(line.text)) {
            return Err(comment_or_row(line, self.rows));
        }
        let is_double_spaced: bool =
            blocks.len() == self.rows.len() && (blocks.len() > 2 || comments.next().is_none());
        let block_of = |role: Meaning| {
            let marks: Vec<bool> = self
                .sheet
                .flags_where(&|name| self.legend.known(name) == Some(role));
            let line = |at: usize| self.rows[at / self.sheet.size.cols].number;
            let block = |at: usize| blocks.partition_point(|block| block[0].number <= line(at));
            Vec::from_iter(self.sheet.cells_of(&marks).map(block))
        };
        let [starts, goals] = [Meaning::Start, Meaning::Goal].map(block_of);
        let are_ends_apart: bool =
            starts.len() == 1 && !goals.is_empty() && !goals.contains(&starts[0]);
        // A line of blanks may be a corridor. So may an empty one that has lost its blanks, if the rows show no floor.
        let is_corridor = |line: &Line<'_>| {
            inside.contains(&line.number)
                && line.is_blank()
                && line.text.len() >= self.sheet.size.cols
        };
        let is_floor =
            |name: &String| matches!(self.legend.known(name), None | Some(Meaning::Floor));
        let has_floor: bool = self.sheet.symbols.names[1..].iter().any(is_floor);
        if has_size
            || (self.page.is_numeric || has_floor && !self.page.lines.iter().any(is_corridor))
                && (is_double_spaced || are_ends_apart)
        {
            return Ok(());
        }
        Err(problem!(
            "the file may be several mazes: empty lines or comments cut it into {} blocks",
            blocks.len(),
            help = "if this is one maze"
        )
        .set("lines", lines_setting(self.rows))
        .at(blocks[1][0].span()))
    }

    /// Refuses a single unmarked row or column among much other text.
    fn refuse_scrap(&self, titles: &[Line<'_>]) -> Result<()> {
        let (names, size): (&[String], Size) = (&self.sheet.symbols.names, self.sheet.size);
        let is_marked: bool = names.iter().any(|symbol| self.legend.is_end(symbol));
        if titles.len() <= self.rows.len() + 1 || size.rows.min(size.cols) > 1 || is_marked {
            return Ok(());
        }
        let problem = problem!(
            "only {} would be the grid, beside {} of other text",
            counted(self.rows.len(), "line"),
            counted(titles.len(), "line"),
            help = "if that text is the maze, name its symbols in `wall` and `floor`"
        );
        let problem: Problem = problem.at(self.rows[0].span()).or("if this is the maze");
        Err(problem.set("lines", lines_setting(self.rows)))
    }

    /// Under an open legend, any line that touches the grid could be a row.
    fn refuse_titles(&self, titles: &[Line<'_>]) -> Result<()> {
        let (first, last): (usize, usize) =
            (self.rows[0].number, self.rows[self.rows.len() - 1].number);
        let touches = |line: &&Line<'_>| line.number + 1 == first || line.number == last + 1;
        let Some(line) = titles.iter().find(touches) else {
            return Ok(());
        };
        let mut problem = problem!(
            "line {} may be a title or a row, since the settings give every symbol a role",
            line.number,
            help = "if it is a row, correct it; if it is a title, begin it with `//` or, to leave it out"
        )
        .set("lines", lines_setting(self.rows));
        if self.legend.settings.other.is_none() {
            problem = self
                .closed_legend(problem.or("to make titles of all lines that have other symbols"));
        }
        Err(problem.at(line.span()))
    }

    /// Ends the last help with a `wall` and a `floor` that name each symbol in the role that it has now.
    fn closed_legend(&self, mut problem: Problem) -> Problem {
        let legend: Legend<'_> = self.legend;
        let present: Vec<&str> = self.sheet.present(self.counts);
        for role in [Meaning::Wall, Meaning::Floor] {
            let declared: &[String] = legend.settings.list(role).unwrap_or_default();
            let mut symbols: Vec<&str> = declared.iter().map(String::as_str).collect();
            symbols.extend(present.iter().filter(|symbol| {
                legend.declared(symbol).is_none() && legend.role(symbol) == Some(role)
            }));
            problem = problem.set(role.name(), quoted_list(symbols));
        }
        problem
    }

    /// Under an open legend, a first or last row may be a title or a comment, if it has symbols that no other row has.
    fn refuse_foreign_rows(&self) -> Result<()> {
        let last: usize = self.rows.len() - 1;
        for (row, others) in [(0, &self.rows[1..]), (last, &self.rows[..last])] {
            if !self.is_foreign(row) || others.is_empty() && !has_word(self.rows[0].text) {
                continue;
            }
            let mut problem = problem!(
                "line {} may be a row or a title: it has symbols that nothing names, and no other row has",
                self.rows[row].number,
                help = "if it is a row, name its symbols in `wall` or `floor` or, to keep it"
            )
            .set("lines", lines_setting(self.rows));
            if !others.is_empty() {
                problem = problem
                    .or("if it is a title")
                    .set("lines", lines_setting(others));
            }
            return Err(problem.at(self.rows[row].span()));
        }
        Ok(())
    }

    fn is_foreign(&self, row: usize) -> bool {
        let (names, cols): (&[String], usize) = (&self.sheet.symbols.names, self.sheet.size.cols);
        let tiles: &[u16] = &self.sheet.tiles[row * cols..][..cols];
        let mut here: Vec<usize> = vec![0; names.len()];
        for &tile in tiles {
            here[usize::from(tile)] += 1;
        }
        let is_foreign = |&tile: &usize| {
            here[tile] > 0
                && here[tile] == self.counts[tile]
                && self.legend.known(&names[tile]).is_none()
        };
        let own = || (1..names.len()).filter(is_foreign);
        let foreign: HashSet<&str> = own().map(|tile| names[tile].as_str()).collect();
        let cells: usize = own().map(|tile| here[tile]).sum();

        let text: &str = self.rows[row].sample();
        let is_word = |word: &str| {
            let strangers: HashSet<&str> = &letters(word).collect() & &foreign;
            let is_title: bool =
                strangers.len() > 1 + usize::from(repeats(word.chars())) && word.len() > 2;
            is_title || self.page.is_numeric && foreign.contains(word) && has_word(word)
        };
        let is_comment: bool =
            cells > 0 && [";", "# ", "% "].iter().any(|mark| text.starts_with(mark));
        // A border of walls repeats its symbols, as in `TTWWT`.
        let is_border: bool =
            self.legend.settings.unnamed_symbols() == Some(Meaning::Wall) && foreign.len() < cells;
        let has_end: bool =
            (1..names.len()).any(|tile| here[tile] > 0 && self.legend.is_end(&names[tile]));
        words(text).any(is_word)
            || is_comment
            || 2 * cells > cols - here[0] && !is_border && !has_end
    }
}
