//! Sokoban levels, as the `.sok` format defines them. An `.xsb` file is the same without run lengths, and an `.slc` file
//! has each row in an element of XML.

use super::part::{Part, Parts};
use crate::read::{Format, Input, Places, Problem, Result, SOKOBAN, Sheet, problem, words};

/// The most cells of a row. A run length can ask for any number in a few bytes.
const WIDEST: usize = 1000;
/// How each square may be written, and the symbol that it becomes.
const WRITTEN: &[u8] = b"#@+$*. pPbB-_";
const SYMBOLS: &[u8] = b"#@+$*. @+$*  ";

/// A row as it is written, and the byte at which it begins.
struct Row {
    text: String,
    start: usize,
}

pub fn split<'a>(input: &Input<'a>) -> Parts<'a> {
    let is_named: bool = matches!(input.extension, "sok" | "xsb" | "slc");
    let stated: Option<Format> = input.settings.format;
    if !stated.map_or(is_named, |format| format == Format::Sokoban) {
        return None;
    }
    let is_xml: bool =
        input.body().trim_ascii_start().starts_with('<') && input.body().contains("<SokobanLevels");
    let boards = if is_xml {
        xml_boards(input)
    } else {
        Ok(boards(input))
    };
    Some(boards.and_then(|boards| parts(boards, input)))
}

fn parts<'a>(boards: Vec<Vec<Row>>, input: &Input<'a>) -> Result<Vec<Part<'a>>> {
    if boards.is_empty() {
        let problem = Problem::new("there is no Sokoban level here", "draw its walls with `#`");
        return Err(or_text(problem, input).at_offset(input.start));
    }
    let is_pack: bool = boards.len() > 1 || input.settings.several;
    let part = |(index, rows): (usize, Vec<Row>)| {
        let last: usize = rows[rows.len() - 1].start;
        let end: usize = last + input.text[last..].split('\n').next().map_or(0, str::len);
        let (name, span) = (is_pack.then(|| (index + 1).to_string()), rows[0].start..end);
        Part::new(name, span, move |input| match input.settings.lines {
            Some(_) if is_pack => Err(Problem::new(
                "`lines` is set for one level of a Sokoban pack",
                "set it for the whole file",
            )),
            _ => sheet(&rows, input).map_err(Problem::certain),
        })
    };
    Ok(boards.into_iter().enumerate().map(part).collect())
}

/// The runs of lines that are boards. All else is titles, notes and solutions.
fn boards(input: &Input<'_>) -> Vec<Vec<Row>> {
    let mut lines: Vec<Row> = cut(input.body().split('\n'), input.start);
    for line in &mut lines {
        line.text.truncate(line.text.trim_ascii_end().len());
    }
    let has_walls = |line: &Row| {
        line.text.contains("#|") || is_spelt_as_board(&line.text) && line.text.contains('#')
    };
    let mut boards: Vec<Vec<Row>> = Vec::new();
    for run in lines.split(|line| !is_spelt_as_board(&line.text) && !is_mistyped_row(&line.text)) {
        // A title's number or its underline may touch the board, but its first and last rows have a wall or a box.
        let is_edge = |line: &Row| line.text.contains(['#', '*', 'B']);
        if let (Some(first), Some(last)) =
            (run.iter().position(is_edge), run.iter().rposition(is_edge))
            && run.iter().any(has_walls)
        {
            // A `|` ends a row, as a line end does.
            let rows_of = |line: &Row| cut(line.text.split_terminator('|'), line.start);
            boards.push(run[first..=last].iter().flat_map(rows_of).collect());
        }
    }
    boards
}

fn is_board_character(character: char) -> bool {
    character.is_ascii() && WRITTEN.contains(&(character as u8))
        || "0123456789()|".contains(character)
}

/// A count needs something to count, so `#12` is a title.
fn is_spelt_as_board(line: &str) -> bool {
    !line.is_empty() && line.chars().all(is_board_character) && !is_numbered_title(line)
}

fn is_numbered_title(line: &str) -> bool {
    line.trim_ascii()
        .strip_prefix('#')
        .is_some_and(|number| number.trim_ascii().parse::<u32>().is_ok())
}

/// Whether a line has walls and no words, so that it is a row with a symbol that Sokoban lacks.
fn is_mistyped_row(line: &str) -> bool {
    let text: &str = line.trim_ascii();
    let is_foreign = |word: &str, own: char| !is_board_character(own) && !word.starts_with(own);
    let is_word = |word: &str| word.len() > 2 && word.chars().any(|own| is_foreign(word, own));
    let is_comment: bool =
        text.starts_with("::") || text.starts_with(';') && !text[1..].starts_with('#');
    let is_walled: bool = text.len() > 1 && text.starts_with('#') && text.ends_with('#');
    text.contains('#')
        && !is_comment
        && !is_numbered_title(text)
        && (is_walled || text.contains("#|") || !words(text).any(is_word))
}

/// Takes pieces of the file that have one byte between them, and of which the first begins at `next`.
fn cut<'t>(pieces: impl Iterator<Item = &'t str>, mut next: usize) -> Vec<Row> {
    let row = |piece: &str| {
        let (text, start) = (piece.to_owned(), next);
        next += piece.len() + 1;
        Row { text, start }
    };
    pieces.map(row).collect()
}

#[cfg(feature = "editors")]
fn xml_boards(input: &Input<'_>) -> Result<Vec<Vec<Row>>> {
    let document =
        super::editors::xml(input.body()).map_err(|problem| problem.after(input.start))?;
    let row = |line: roxmltree::Node<'_, '_>| Row {
        text: line.text().unwrap_or_default().to_owned(),
        start: input.start + line.first_child().unwrap_or(line).range().start,
    };
    let mut boards: Vec<Vec<Row>> = Vec::new();
    for level in document
        .descendants()
        .filter(|own| own.has_tag_name("Level"))
    {
        let lines = level.children().filter(|node| node.has_tag_name("L"));
        let rows: Vec<Row> = lines.map(row).collect();
        if rows.is_empty() {
            let help: &str = "give each row in an `<L>` element";
            let problem: Problem = Problem::new("this level has no rows", help);
            return Err(problem.at_offset(input.start + level.range().start));
        }
        boards.push(rows);
    }
    Ok(boards)
}

#[cfg(not(feature = "editors"))]
fn xml_boards(_: &Input<'_>) -> Result<Vec<Vec<Row>>> {
    Err(super::refused::feature_is_off(
        "a Sokoban pack in XML",
        "editors",
    ))
}

fn sheet(rows: &[Row], input: &Input<'_>) -> Result<Sheet> {
    let mut expanded: Vec<String> = Vec::new();
    for row in rows {
        input.purpose.admit(expanded.len() + 1, WIDEST)?;
        let squares: String = expand(row).map_err(|problem| or_text(problem, input))?;
        let inked: &str = squares.trim_ascii();
        let is_closed: bool = inked.starts_with(['#', '*']) && inked.ends_with(['#', '*']);
        if !is_closed && !inked.is_empty() {
            let cause: &str = "this row does not begin and end with a wall or a box on a target";
            let problem: Problem = Problem::new(cause, "close it with `#`");
            return Err(or_text(problem, input).at(row.start..row.start + row.text.len()));
        }
        expanded.push(squares.trim_ascii_end().to_owned());
    }
    if !expanded.iter().any(|row| row.contains(['@', '+'])) {
        let help: &str = "mark it with `@`, or join the level to its other half";
        let problem: Problem = Problem::new("this level has no player", help);
        return Err(or_text(problem, input).at_offset(rows[0].start));
    }
    let indents = expanded.iter().filter_map(|row| row.find(|own| own != ' '));
    let indent: usize = indents.min().unwrap_or(0);
    let cols: usize = expanded.iter().map(String::len).max().unwrap_or(0) - indent;
    let mut sheet: Sheet = Sheet::blank(SOKOBAN, rows.len(), cols, input)?.named("Sokoban level");
    for (row, tiles) in expanded.iter().zip(sheet.tiles.chunks_mut(cols)) {
        sheet
            .symbols
            .characters(row.get(indent..).unwrap_or_default(), tiles)?;
    }
    let starts: Vec<usize> = rows.iter().map(|row| row.start).collect();
    sheet.places = Places::Characters(starts, indent, 1);
    Ok(sheet)
}

/// A row's symbols. A count repeats the square after it, or a group in brackets: `2(3(#-)#)`.
fn expand(row: &Row) -> Result<String> {
    let mut squares = String::new();
    // Where each open group begins, and how often it stands.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    let mut count: Option<usize> = None;
    let malformed = |at: usize| {
        Problem::new(
            "this run length is not complete",
            "put a square or a group in brackets after each count, as in `3#2(-#)`",
        )
        .at_offset(row.start + at)
    };
    for (at, character) in row.text.char_indices() {
        if let Some(digit) = character.to_digit(10) {
            let tens: usize = count.unwrap_or(0).saturating_mul(10);
            count = Some(tens.saturating_add(digit as usize));
            continue;
        }
        let (from, times): (usize, usize) = match (character, count.take()) {
            (_, Some(0)) | (')', Some(_)) => return Err(malformed(at)),
            ('(', times) => {
                groups.push((squares.len(), times.unwrap_or(1)));
                continue;
            }
            (')', None) => groups.pop().ok_or_else(|| malformed(at))?,
            (_, times) => {
                let place = WRITTEN
                    .iter()
                    .position(|&written| char::from(written) == character)
                    .ok_or_else(|| {
                        problem!("`{character}` is no symbol of Sokoban", help = "write `#` for a wall, `@` the player, `$` a box, `.` a target, `*` a box on one, and `+` the player on one").at_offset(row.start + at)
                    })?;
                squares.push(char::from(SYMBOLS[place]));
                (squares.len() - 1, times.unwrap_or(1))
            }
        };
        if (squares.len() - from).saturating_mul(times) > WIDEST - from {
            return Err(problem!(
                "this row is too long: the limit is {WIDEST} squares",
                help = "correct its run lengths"
            )
            .at_offset(row.start + at));
        }
        let more: String = squares[from..].repeat(times - 1);
        squares += &more;
    }
    if count.is_some() || !groups.is_empty() {
        return Err(malformed(row.text.len() - 1));
    }
    Ok(squares)
}

/// Offers to read the file as any other, where only its extension has made it Sokoban's.
fn or_text(problem: Problem, input: &Input<'_>) -> Problem {
    if input.settings.format.is_some() || input.extension == "slc" {
        return problem;
    }
    problem
        .or("if the file has symbols of its own")
        .set("format", "\"text\"")
}
