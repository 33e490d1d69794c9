//! The lines that are not rows. Each is recorded here, and whatever could have been a row gets a warning.

use super::fields::fields;
use super::parse::ragged;
use super::sample::Sample;
use super::{Layout, Padding, blanks, header};
use crate::read::problem::{Problem, counted};
use crate::read::settings::Meaning;
use crate::read::sheet::Sheet;
use crate::read::sheet::stated::{self, Stated};
use crate::read::source::{Input, Line, has_word};
use std::collections::HashSet;

/// The most warnings about the comments of one file.
const MOST_WARNINGS: usize = 5;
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
        } else if header::numbers(line).is_some() && !header::are_labels(&fields(line.text)) {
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

/// `record` for a drawing or a map, whose own syntax shows where it begins and ends. Any line with words is a title.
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
    if let Some(line) = wordless {
        sheet.notes.warnings.push(comment_or_row(line));
    }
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

/// `record` for a matrix or a character grid, where only a guess separates the rows from the rest. So text is left out
/// in silence only if it is a marked comment, a size that agrees, or impossible as a row.
pub(super) fn round_grid(
    sheet: &mut Sheet,
    input: &Input<'_>,
    layout: &Layout<'_>,
    sample: &Sample<'_>,
) -> Result<(), Problem> {
    let rows = &layout.rows;
    let is_stated = input.settings.lines.is_some();
    if !is_stated {
        refuse_blocks(layout)?;
    }
    let texts = record(sheet, input, rows, |line| sample.is_comment(line));
    refuse_short_rows(input.lines, layout, sample, texts.as_ref().ok())?;
    let texts = texts?;
    let notes = &mut sheet.notes;
    let inside = rows[0].number..rows[rows.len() - 1].number;
    let comments = input.lines.iter().filter(|line| sample.is_comment(line));
    for line in comments.clone() {
        if let Some(doubt) = doubtful_comment(line, inside.contains(&line.number), sample)? {
            notes.warnings.push(doubt);
        }
    }
    notes.warnings.truncate(MOST_WARNINGS);
    if is_stated {
        return Ok(());
    }
    let offer_lines = |problem: Problem, condition: &str| match input.settings.several {
        true => problem,
        false => problem.or(condition).set("lines", layout.lines()),
    };
    let is_block = rows
        .windows(2)
        .any(|pair| pair[0].number + 1 == pair[1].number);
    if let Some(line) = comments
        .clone()
        .find(|line| is_block && inside.contains(&line.number))
    {
        let cause = format!(
            "the comment on line {} may part two mazes, which are read as one",
            line.number
        );
        let problem =
            Problem::new(cause, "if they are several, set `several = true`").at(line.span());
        notes.unless_marked = Some(offer_lines(problem, "if this is one maze"));
    }
    // A line of commas is an empty row of a table, but among characters they may be cells.
    let is_commas = |line: &&Line<'_>| {
        sample.separator.is_none() && !line.is_blank() && !line.remark && sample.is_blank(line)
    };
    // If rows contain blanks, then a blank or indented line just above or below them may be a row too.
    let has_blanks = sample.separator.is_none()
        && layout.padding != Padding::Never
        && blanks::are_open(&sample.legend)
        && rows.iter().any(|row| {
            row.text
                .get(layout.indent..)
                .is_some_and(|cells| cells.contains(' '))
        });
    let is_corridor = |line: &&Line<'_>| {
        let is_dropped = layout.padding == Padding::WhereTyped
            && inside.contains(&line.number)
            && line.is_blank()
            && line.text.len() >= sample.width;
        let is_beside = line.number + 1 == inside.start || line.number == inside.end + 1;
        has_blanks
            && (is_dropped
                || is_beside && line.indent() > layout.indent && !line.is_blank() && !line.remark)
    };
    let left_out = texts
        .iter()
        .chain(
            input
                .lines
                .iter()
                .filter(|line| is_commas(line) || is_corridor(line)),
        )
        .find(|line| {
            inside.contains(&line.number) || is_corridor(line) || could_be_row(line, layout, sample)
        })
        .map(left_out);
    let doubts = [
        left_out,
        doubtful_row(layout, sample)?,
        outweighed(&texts, sheet, layout)?,
    ];
    for doubt in doubts.into_iter().flatten() {
        sheet
            .notes
            .warnings
            .push(offer_lines(doubt, "if the grid is as it was read"));
    }
    Ok(())
}

/// The one rule for text that is left out. It could be a row if each of its symbols has a role, or if it is nearly a
/// whole row of known symbols, which a typo may have spoilt.
fn could_be_row(line: &Line<'_>, layout: &Layout<'_>, sample: &Sample<'_>) -> bool {
    let symbols = sample.symbols(line.text);
    let strangers = symbols
        .iter()
        .filter(|symbol| sample.legend.role(symbol).is_none())
        .count();
    if header::are_labels(&symbols) || header::numbers(line).is_some() {
        // Labels and headers with more than a size: `0,1,2` above rows that are numbered too, and `3 4 20`.
        let is_first = line.number < layout.rows[0].number
            && (layout.indent > 0 && sample.separator.is_some()
                || header::is_size(line, layout.rows.len(), sample.width));
        // A row whose first cell is missing is indented, as a header is not: `  4 4 0`.
        return strangers == 0
            && (!is_first || layout.indent == 0 && line.indent() > layout.rows[0].indent());
    }
    let is_padded = layout.padding == Padding::Always;
    // `S###` above rows that are taken for fields.
    let is_drawn = || {
        line.sample()
            .chars()
            .all(|symbol| sample.legend.knows(symbol))
    };
    // `STW` above `...`, whose letters stand in no other row.
    let is_against = line.number + 1 == layout.rows[0].number
        || line.number == layout.rows[layout.rows.len() - 1].number + 1;
    let is_unworded = is_against
        && sample.is_as_wide(line.text)
        && !sample.numeric
        && !sample.is_ruler(line)
        && line.sample().is_ascii()
        && line.sample().matches(char::is_lowercase).count() < 2;
    strangers <= usize::from(is_padded)
        || is_drawn()
        || is_unworded
        || is_spoilt_row(line, sample, is_padded)
}

/// Whether a line has about a row's worth of known symbols: `..x#` or `..##Level 2` beside rows such as `S..#`.
pub fn is_spoilt_row(line: &Line<'_>, sample: &Sample<'_>, is_padded: bool) -> bool {
    let symbols = sample.symbols(line.text);
    let count =
        |counts: &dyn Fn(&str) -> bool| symbols.iter().filter(|symbol| counts(symbol)).count();
    let strangers = count(&|symbol| sample.legend.role(symbol).is_none());
    let known = count(&|symbol| symbol != " " && sample.legend.known(symbol).is_some());
    let has_cells = count(&|symbol| sample.is_cell(symbol)) > 0;
    let is_near = symbols.len().abs_diff(sample.width) <= 1
        && !(sample.numeric && sample.is_spaced_otherwise(line));
    let enough = if is_padded {
        2
    } else {
        sample.inked_width().max(2)
    };
    is_near && known > 0 && (has_cells || strangers == 1) || has_cells && known >= enough
}

pub fn left_out(line: &Line<'_>) -> Problem {
    let cause = format!("line {} is left out, but it may be a row", line.number);
    let help = "if it is a row, correct it; if not, begin it with `//`, or declare both `wall` and `floor`";
    Problem::new(cause, help).at(line.span())
}

/// Doubts a row that may be a size (`3 4`), column numbers (`0 1 2 3`) or a title (`No. 1`).
fn doubtful_row(layout: &Layout<'_>, sample: &Sample<'_>) -> Result<Option<Problem>, Problem> {
    let rows = &layout.rows;
    let doubt = |row: &Line<'_>, what: &str| {
        let cause = format!("line {} is read as a row, but it may be {what}", row.number);
        Problem::new(cause, "if it is no row, begin it with `//`").at(row.span())
    };
    let top = &rows[0];
    let symbols = sample.symbols(top.text);
    let is_size = header::is_size(top, rows.len() - 1, sample.width)
        && symbols.iter().any(|symbol| !matches!(*symbol, "0" | "1"));
    if rows.len() > 1 && (is_size || header::are_labels(&symbols) && symbols.len() > 3) {
        let what = if is_size {
            "the size"
        } else {
            "column numbers"
        };
        let is_unused = |symbol: &&str| {
            sample.legend.known(symbol).is_none()
                && !rows[1..]
                    .iter()
                    .any(|row| sample.symbols(row.text).contains(symbol))
        };
        if symbols.iter().any(is_unused) {
            let cause = format!("line {} may be {what} or a row", top.number);
            let lines = format!("[{}, {}]", top.number + 1, rows[rows.len() - 1].number);
            let problem = Problem::new(
                cause,
                "if it is a row, name its numbers in `wall` or `floor`",
            );
            return Err(problem
                .or(format!("if it is {what}"))
                .set("lines", lines)
                .at(top.span()));
        }
        return Ok(Some(doubt(top, what)));
    }
    // At an edge, symbols that nothing names and no other row has: `1-1`, `No. 1`. A border of them repeats: `TTWWT`.
    let is_alien = |row: &&Line<'_>| {
        let mut symbols = sample.symbols(row.sample());
        symbols.retain(|&symbol| symbol != " ");
        let is_foreign = |symbol: &&&str| {
            !sample.uses(symbol, row) && sample.legend.defaults.role(symbol).is_none()
        };
        let foreign: Vec<&&str> = symbols.iter().filter(is_foreign).collect();
        let is_border = sample.legend.settings.other_symbols(|_| true) == Some(Meaning::Wall)
            && foreign.iter().collect::<HashSet<_>>().len() < foreign.len();
        let is_mostly_foreign = 2 * foreign.len() >= symbols.len()
            && !is_border
            && !symbols.iter().any(|symbol| sample.legend.is_end(symbol));
        sample.is_ruler(row)
            || !foreign.is_empty()
                && (is_mostly_foreign || sample.width_of(row.text) + 1 < sample.width)
    };
    let is_title = |row: &&Line<'_>| {
        let is_framed = || {
            let symbols = sample.symbols(row.text);
            sample.is_cell(symbols[0]) && sample.is_cell(symbols[symbols.len() - 1])
        };
        !sample.numeric && sample.is_header(row)
            || has_word(row.sample(), |_| false)
                && sample.is_worded(&Line {
                    text: row.sample(),
                    ..**row
                })
                && sample.is_worded(row)
                && !is_framed()
    };
    let edges = [top, &rows[rows.len() - 1]];
    Ok(edges
        .into_iter()
        .find(is_alien)
        .or(rows.iter().find(is_title))
        .map(|row| doubt(row, "a title")))
}

/// A comment without words may be a row: `-----` or `# 0 1 0` among numbers.
fn doubtful_comment(
    line: &Line<'_>,
    is_inside: bool,
    sample: &Sample<'_>,
) -> Result<Option<Problem>, Problem> {
    let bare = line.text.trim_ascii();
    let body = bare.trim_start_matches(['#', '%', '!', '/', '*', '-', '`', '"', '\'', ';']);
    // `#XX` among `5.3`, where every symbol has a role.
    let is_packed_row = !line.remark
        && sample.separator.is_none()
        && (sample.is_as_wide(bare) || sample.is_as_wide(body))
        && !bare.contains(' ')
        && has_word(bare, |_| false)
        && sample
            .symbols(bare)
            .iter()
            .all(|symbol| sample.legend.role(symbol).is_some());
    if is_packed_row || has_mistyped_first_cell(line, sample) {
        return Ok(Some(comment_or_row(line)));
    }
    let is_used = |letter: char| {
        !line.remark
            && sample.separator.is_none()
            && sample.uses(letter.encode_utf8(&mut [0; 4]), line)
    };
    if has_word(bare, is_used) {
        return Ok(None);
    }
    let would_be_walls = sample.is_as_wide(bare)
        && bare.get(..1).and_then(|mark| sample.legend.role(mark)) == Some(Meaning::Wall);
    if is_inside && would_be_walls {
        let cause = format!("line {} may be a comment or a row of walls", line.number);
        return Err(Problem::new(
            cause,
            "if it is a row, name its symbols in `wall`; if not, delete it",
        )
        .at(line.span()));
    }
    let is_doubtful = if is_inside {
        !body.is_empty() || bare.len() >= SHORTEST_RULER || sample.is_as_wide(bare)
    } else if line.remark {
        would_be_walls && bare.starts_with("//")
    } else {
        !body.is_empty() && (sample.is_as_wide(body) || sample.is_as_long(bare))
    };
    Ok(is_doubtful.then(|| comment_or_row(line)))
}

/// Whether a comment that begins with `;` goes on as a row does: `; 1 0 1` or `;ath,wall,path`.
pub fn has_mistyped_first_cell(line: &Line<'_>, sample: &Sample<'_>) -> bool {
    if !line.remark {
        return false;
    }
    let Some(body) = line.text.trim_ascii().strip_prefix(';') else {
        return false;
    };
    let is_as_wide = sample.is_as_wide(line.text)
        || (sample.width_of(body)..=sample.width_of(body) + 1).contains(&sample.width);
    let mut symbols = sample.symbols(body);
    symbols.retain(|&symbol| symbol != " ");
    let cells = symbols
        .iter()
        .filter(|symbol| sample.uses(symbol, line))
        .count();
    let is_all_cells = cells == symbols.len() && !sample.numeric;
    // In a puzzle every symbol has a role, but its packs have titles such as `; Short`.
    let is_title = sample.legend.settings.puzzle.is_some() && has_word(body, |_| false);
    let is_open = sample.legend.role(";").is_some() && !is_title;
    if cells == 0 {
        return is_as_wide && is_open && sample.separator.is_some() && !symbols.is_empty();
    }
    is_all_cells || is_as_wide && (is_open || 2 * cells >= symbols.len())
}

/// Refuses rows that empty lines or comments split into blocks of equal height: they may be several mazes.
fn refuse_blocks(layout: &Layout<'_>) -> Result<(), Problem> {
    let blocks: Vec<&[Line<'_>]> = layout
        .rows
        .chunk_by(|above, below| above.number + 1 == below.number)
        .collect();
    let height = blocks[0].len();
    if blocks.len() == 1 || height == 1 || blocks.iter().any(|block| block.len() != height) {
        return Ok(());
    }
    let cause = format!(
        "the file may be several mazes: it has {} blocks of {height} rows",
        blocks.len()
    );
    Err(Problem::new(cause, "if this is one maze")
        .set("lines", layout.lines())
        .at(blocks[1][0].span()))
}

/// Refuses a short row that was taken for a header, such as `0 1` over `0 0 1`.
fn refuse_short_rows(
    lines: &[Line<'_>],
    layout: &Layout<'_>,
    sample: &Sample<'_>,
    further: Option<&Vec<Line<'_>>>,
) -> Result<(), Problem> {
    let (first, last) = (
        layout.rows[0].number,
        layout.rows[layout.rows.len() - 1].number,
    );
    let numbers = lines.iter().filter(|line| {
        !line.remark && !(first..=last).contains(&line.number) && header::numbers(line).is_some()
    });
    let (above, below): (Vec<&Line<'_>>, Vec<&Line<'_>>) =
        numbers.partition(|line| line.number < first);
    let is_binary = |line: &&Line<'_>| !line.text.contains(|digit| matches!(digit, '2'..='9'));
    let stray = match (above.first(), further) {
        (None, _) => below.first().copied(),
        (Some(top), None) => Some(*top).filter(is_binary),
        (Some(top), Some(further)) => Some(*top).filter(|top| {
            above.iter().all(is_binary) && further.iter().any(|line| line.number == top.number)
        }),
    };
    match stray {
        Some(line) if sample.numeric => Err(ragged(line, sample.width_of(line.text), sample.width)),
        _ => Ok(()),
    }
}

/// Doubts a grid that is tiny beside the text that was left out, such as a lone `0` above a maze of undeclared letters.
fn outweighed(
    titles: &[Line<'_>],
    sheet: &Sheet,
    layout: &Layout<'_>,
) -> Result<Option<Problem>, Problem> {
    let rows = &layout.rows;
    let ink = |lines: &[Line<'_>]| lines.iter().map(|line| line.span().len()).sum::<usize>();
    if titles.len() <= rows.len() + 1 || ink(titles) <= ink(rows) {
        return Ok(None);
    }
    let cause = format!(
        "only {} would be the grid, beside {} of other text",
        counted(rows.len(), "line"),
        counted(titles.len(), "line")
    );
    let problem = Problem::new(
        cause,
        "if that text is the maze, name its symbols in `wall` and `floor`",
    )
    .at(rows[0].span());
    let is_marked = sheet
        .symbols
        .names
        .iter()
        .any(|symbol| symbol.contains(char::is_alphabetic));
    if sheet.size.rows.min(sheet.size.cols) == 1 && !is_marked {
        return Err(problem
            .or("if this is the maze")
            .set("lines", layout.lines()));
    }
    Ok(Some(problem))
}
