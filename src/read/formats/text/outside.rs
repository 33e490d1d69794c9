//! The lines that are not rows. Each is recorded here, and whatever could have been a row gets a warning.

use super::header;
use crate::read::problem::Problem;
use crate::read::sheet::Sheet;
use crate::read::sheet::stated::{self, Stated};
use crate::read::source::{Input, Line, has_word};

/// The fewest marks that underline a title, or draw a wall.
pub const SHORTEST_RULER: usize = 3;

/// Records the lines of the input that are not among `rows`, and checks any size header. Gives the titles, and the
/// numbers that are no size.
pub fn record<'a>(
    sheet: &mut Sheet,
    input: &Input<'a>,
    rows: &[Line<'_>],
    is_comment: impl Fn(&Line<'_>) -> bool,
) -> Result<Vec<Line<'a>>, Problem> {
    let inside = rows[0].number..rows[rows.len() - 1].number;
    let mut rows = rows.iter().peekable();
    let mut titles: Vec<Line<'a>> = Vec::new();
    let mut numbers: [Vec<Line<'a>>; 2] = Default::default();
    for line in input.lines {
        if rows.next_if(|row| row.number == line.number).is_some() {
            continue;
        }
        let what = if line.remark || is_comment(line) {
            "comment"
        } else if inside.contains(&line.number) {
            "blank"
        } else if line
            .text
            .trim_matches([' ', '\t', ',', ';', '"'])
            .is_empty()
        {
            continue;
        } else if header::numbers(line).is_some() {
            numbers[usize::from(line.number > inside.start)].push(*line);
            "header"
        } else {
            titles.push(*line);
            "title"
        };
        sheet.notes.left_out.push((line.number, what));
        if input.settings.lines.is_none() {
            sheet
                .notes
                .stated
                .extend(stated::find(line.text, line.start));
        }
    }
    let further = header::check(&numbers[0], &numbers[1], sheet.size)?;
    if let Some(line) = further.first() {
        sheet
            .notes
            .stated
            .insert(0, Stated::bare(line.span().start));
    }
    titles.extend(further);
    Ok(titles)
}

/// The same round a drawing or a map, whose own syntax shows where it begins and ends. There a title has words.
pub fn round_drawing(
    mut sheet: Sheet,
    input: &Input<'_>,
    rows: &[Line<'_>],
) -> Result<Sheet, Problem> {
    for line in record(&mut sheet, input, rows, |_| false)? {
        let drawn = line.text.contains('|') || line.text.contains("--+");
        if header::numbers(&line).is_none() && (drawn || !has_word(line.text, |_| false)) {
            let cause = format!("line {} is outside the maze's border", line.number);
            let help = "complete the border, put marks inside cells, or begin a comment with `//`";
            return Err(Problem::new(cause, help).at(line.span()));
        }
    }
    let inside = rows[0].number..rows[rows.len() - 1].number;
    let mut comments = input
        .lines
        .iter()
        .filter(|line| line.remark && inside.contains(&line.number));
    let wordless = comments
        .find(|line| line.span().len() >= SHORTEST_RULER && !has_word(line.text, |_| false));
    sheet.notes.warnings.extend(wordless.map(comment_or_row));
    Ok(sheet)
}

pub fn comment_or_row(line: &Line<'_>) -> Problem {
    Problem::new(
        format!(
            "line {} is left out as a comment, but it may be a row",
            line.number
        ),
        "if it is a row, write it as the others are written; if not, delete it, or put words in it",
    )
    .at(line.span())
}
