//! The account of the lines that are not rows. Each is recorded here, and a doubtful one refused or reported.

use super::class::{Class, Doubt, Place, classify};
use super::style::{Shape, Style};
use crate::read::formats::text::header;
use crate::read::problem::{Problem, counted};
use crate::read::sheet::notes::ReadNotes;
use crate::read::sheet::stated::Stated;
use crate::read::sheet::{Places, Sheet, stated};
use crate::read::source::{Input, Line};
use std::ops::Range;

/// The most warnings about the lines of one file.
const MOST_WARNINGS: usize = 5;

#[derive(Default)]
pub struct Ledger<'a> {
    /// Lines of bare numbers above the grid.
    pub before: Vec<Line<'a>>,
    /// The same below it.
    pub after: Vec<Line<'a>>,
    titles: Vec<Line<'a>>,
    left_out: Vec<(Line<'a>, &'static str)>,
    notes: ReadNotes,
}

impl<'a> Ledger<'a> {
    /// Takes every line of a text whose grid spans `grid`, and gives the rows, with any blank lines between them.
    pub fn sort(
        lines: &[Line<'a>],
        grid: Range<usize>,
        style: &Style<'_>,
    ) -> Result<(Vec<Line<'a>>, Self), Problem> {
        let mut ledger = Self::default();
        let mut rows = Vec::with_capacity(grid.len());
        // The rows since the last comment, the most that stood together, and the first comment among them.
        let mut run = 0;
        let mut longest = 0;
        let mut parting = None;
        for (index, line) in lines.iter().enumerate() {
            let edge = matches!(style.shape, Shape::Packed | Shape::Fields(_))
                && (index == grid.start || index + 1 == grid.end);
            let place = if grid.contains(&index) && !edge {
                Place::Inside
            } else {
                Place::Outside
            };
            match ledger.settle(line, classify(line, style, place))? {
                Class::Row if grid.contains(&index) => {
                    rows.push(*line);
                    run += 1;
                    longest = longest.max(run);
                }
                Class::Row => {
                    let cause = "this may be a row, but it is outside the array";
                    return Err(
                        Problem::new(cause, "move it inside the brackets, or delete it")
                            .at(line.span()),
                    );
                }
                Class::Header if index < grid.start => ledger.before.push(*line),
                Class::Header => ledger.after.push(*line),
                Class::Title => ledger.title(*line),
                Class::Blank if place == Place::Inside => {
                    rows.extend(line.is_blank().then_some(*line));
                    ledger.left_out.push((*line, "blank"));
                }
                Class::Blank => {}
                Class::Comment | Class::Doubtful(_) => {
                    ledger.left_out.push((*line, "comment"));
                    if place == Place::Inside {
                        (run, parting) = (0, parting.or(Some(line)));
                    }
                }
            }
        }
        let blocks = matches!(style.shape, Shape::Packed | Shape::Fields(_))
            && style.legend.settings.lines.is_none();
        if let Some(line) = parting.filter(|_| blocks && longest > 1) {
            let cause = format!(
                "the comment on line {} may part two mazes, which are read as one",
                line.number
            );
            let problem = Problem::new(cause, "if they are several")
                .set("several", "true")
                .or("if this is one maze");
            ledger.notes.unless_marked = Some(problem.set("lines", span(&rows)).at(line.span()));
        }
        Ok((rows, ledger))
    }

    /// What a line is read as. A doubt is an error, or a warning where people mean the line both ways.
    fn settle(&mut self, line: &Line<'_>, class: Class) -> Result<Class, Problem> {
        let Class::Doubtful(doubt) = class else {
            return Ok(class);
        };
        const AS_TITLE: &str = "if it is a title, begin it with `//`; if it is a row, correct it, or name its symbols in `wall` or `floor`";
        const AS_COMMENT: &str = "if it is a wall, write it as the other rows are written; if not, delete it, or put words in it";
        let (reading, cause, help) = match doubt {
            Doubt::TitleOrRow => (None, "may be a title or a row", AS_TITLE),
            Doubt::LikelyTitle => (
                Some(Class::Title),
                "is left out as a title, but it is as wide as the rows",
                AS_TITLE,
            ),
            Doubt::LikelyRow => (
                Some(Class::Row),
                "is read as a row, but it may be a title between two mazes",
                "set `several = true` or, if it is a row, name its symbols in `wall` or `floor`",
            ),
            Doubt::TextInside => (
                None,
                "is text inside the grid, so the file may be several mazes",
                "set `several = true`, or begin a comment with `//`",
            ),
            Doubt::LikelyComment => (
                Some(Class::Comment),
                "is left out as a comment, but it may be a row",
                AS_COMMENT,
            ),
            Doubt::CommentOrRow => (
                None,
                "may be a comment or a row of walls",
                "if it is a row, name its symbols in `wall`; if not, delete it",
            ),
        };
        let problem = Problem::new(format!("line {} {cause}", line.number), help).at(line.span());
        let Some(class) = reading else {
            return Err(problem);
        };
        if self.notes.warnings.len() < MOST_WARNINGS {
            self.notes.warnings.push(problem);
        }
        Ok(class)
    }

    pub fn title(&mut self, line: Line<'a>) {
        self.titles.push(line);
        self.left_out.push((line, "title"));
    }

    /// Refuses or reports a grid that is a scrap of the text round it.
    pub fn weigh(&mut self, rows: &[Line<'_>], sheet: &Sheet) -> Result<(), Problem> {
        let ink = |lines: &[Line<'_>]| {
            lines
                .iter()
                .map(|line| line.text.trim_ascii().len())
                .sum::<usize>()
        };
        if self.titles.len() <= rows.len().max(1) + 1 || ink(&self.titles) <= ink(rows) {
            return Ok(());
        }
        let cause = format!(
            "only {} would be the grid, beside {} of other text",
            counted(rows.len(), "line"),
            counted(self.titles.len(), "line")
        );
        let problem = Problem::new(
            cause,
            "if that text is the maze, name its symbols in `wall` and `floor`",
        )
        .or("if this is the maze")
        .set("lines", span(rows))
        .at(rows[0].span());
        let marked = |symbol: &String| symbol.contains(char::is_alphabetic);
        if (sheet.size.rows == 1 || sheet.size.cols == 1) && !sheet.symbols.names.iter().any(marked)
        {
            return Err(problem);
        }
        self.notes.warnings.push(problem);
        Ok(())
    }

    /// Checks the headers against the grid that was read, and gives it the account.
    pub fn close(mut self, mut sheet: Sheet, input: &Input<'_>) -> Result<Sheet, Problem> {
        let loose = header::check(&self.before, &self.after, sheet.size)?
            .first()
            .map(|line| line.span().start);
        self.notes.stated.extend(loose.map(Stated::bare));
        self.left_out.extend(
            self.before
                .iter()
                .chain(&self.after)
                .map(|line| (*line, "header")),
        );
        self.left_out.sort_by_key(|(line, _)| line.number);
        for (line, what) in &self.left_out {
            // A blank line may have turned out to be a corridor.
            if matches!(&sheet.places, Places::Characters { lines, .. } if lines.binary_search(&line.start).is_ok())
            {
                continue;
            }
            self.notes.left_out.push((line.number, what));
            if input.settings.lines.is_none() {
                self.notes
                    .stated
                    .extend(stated::find(line.text, line.start));
            }
        }
        sheet.notes.left_out = self.notes.left_out;
        sheet.notes.unless_marked = self.notes.unless_marked;
        sheet.notes.warnings.append(&mut self.notes.warnings);
        sheet.notes.stated.append(&mut self.notes.stated);
        Ok(sheet)
    }
}

/// The value of `lines` that selects these rows.
pub fn span(rows: &[Line<'_>]) -> String {
    let number = |line: Option<&Line<'_>>| line.map_or(1, |line| line.number);
    format!("[{}, {}]", number(rows.first()), number(rows.last()))
}
