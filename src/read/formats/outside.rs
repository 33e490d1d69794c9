//! Accounts for the lines of a text that are not its rows.

use super::header;
use crate::read::sheet::stated::{self, StatedEnd};
use crate::read::{Input, Line, Problem, Result, Sheet, counted, has_word, problem};

/// What a line is called that names the columns. `c0,c1` in it are no coordinates.
pub const COLUMN_TITLES: &str = "column titles";

/// Records the lines of the input that are not among `rows`, and checks any size header. Gives the titles, and the
/// numbers that are no size. `name` says what a line is, where the format knows better than its look.
pub fn record<'a>(
    sheet: &mut Sheet,
    input: &Input<'a>,
    rows: &[Line<'_>],
    name: impl Fn(&Line<'_>) -> Option<&'static str>,
) -> Result<Vec<Line<'a>>> {
    let inside = rows[0].number..rows[rows.len() - 1].number;
    let mut rows = rows.iter().peekable();
    let mut titles: Vec<Line<'a>> = Vec::new();
    let mut numbers: [Vec<Line<'a>>; 2] = Default::default();
    for line in input.lines {
        if rows.next_if(|row| row.number == line.number).is_some() {
            continue;
        }
        let what: &str = if let Some(what) = name(line).or(line.remark.then_some("comment")) {
            what
        } else if inside.contains(&line.number) {
            "blank"
        } else if line.text.chars().all(|own| " \t,;\"".contains(own)) {
            continue;
        } else if header::numbers(line).is_some() {
            numbers[usize::from(line.number > inside.start)].push(*line);
            "header"
        } else {
            titles.push(*line);
            "title"
        };
        sheet.notes.left_out.push((line.number, what));
        if input.settings.lines.is_none() && what != COLUMN_TITLES {
            let ends: Vec<StatedEnd> = stated::find(line.text, line.start);
            sheet.notes.stated.extend(ends);
        }
    }
    let further: Vec<Line<'a>> = header::check(&numbers[0], &numbers[1], sheet.size)?;
    if let Some(line) = further.first() {
        let end: StatedEnd = StatedEnd::bare(line.span().start);
        sheet.notes.stated.insert(0, end);
    }
    titles.extend(further);
    Ok(titles)
}

/// `record` for a drawing, whose own border shows where it begins and ends. Any line with words is a title.
pub fn round_drawing(mut sheet: Sheet, input: &Input<'_>, rows: &[Line<'_>]) -> Result<Sheet> {
    for line in record(&mut sheet, input, rows, |_| None)? {
        let drawn = line.text.contains('|') || line.text.contains("--+");
        if header::numbers(&line).is_none() && (drawn || !has_word(line.text)) {
            let cause = format!("line {} is outside the maze's border", line.number);
            let help = "complete the border, put marks inside cells, or begin a comment with `//`";
            return Err(Problem::new(cause, help).at(line.span()));
        }
    }
    // A `;` that is typed over a row's first character makes a comment of it.
    let near = rows[0].number - 1..=rows[rows.len() - 1].number + 1;
    let is_drawn = |line: &&Line<'_>| {
        line.remark
            && near.contains(&line.number)
            && line.text.contains(['|', '+'])
            && !has_word(line.text)
    };
    match input.lines.iter().find(is_drawn) {
        Some(line) if input.settings.lines.is_none() => Err(comment_or_row(line, rows)),
        _ => Ok(sheet),
    }
}

pub fn comment_or_row(line: &Line<'_>, rows: &[Line<'_>]) -> Problem {
    problem!(
        "line {} may be a comment or a row",
        line.number,
        help = "if it is a row, write it as the others are written; if it is a comment, put words in it or, to leave it out"
    )
    .set("lines", lines_setting(rows))
    .at(line.span())
}

/// The value of `lines` that selects these.
pub fn lines_setting(rows: &[Line<'_>]) -> String {
    format!("[{}, {}]", rows[0].number, rows[rows.len() - 1].number)
}

pub fn ragged(line: &Line<'_>, cells: usize, cols: usize) -> Problem {
    let (fault, help) = if cells < cols {
        ("short", "add the missing cells")
    } else {
        ("long", "remove the extra cells")
    };
    problem!(
        "line {} is too {fault}: it has {}, but the other rows have {cols}",
        line.number,
        counted(cells, "cell"),
        help = "{help} or, if the line is a title, begin it with `//`"
    )
    .at(line.span())
}
