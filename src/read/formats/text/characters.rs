//! Rows in which each cell takes a fixed number of characters: `S.#`, `010`, `██  ██` and `# S   #`.
//!
//! A blank that is wrongly taken for floor can lead round a wall. So blanks at the ends of a row are cells only where
//! the file shows that it draws with blanks.

use super::page::{Page, ends_of};
use crate::read::formats::outside::ragged;
use crate::read::level::legend::Legend;
use crate::read::{
    Input, Line, Meaning, PACMAN, Places, Problem, Result, Sheet, Symbols, counted, length,
    letters, problem, usual,
};

const BLOCKS: [char; 4] = ['█', '▓', '▒', '░'];

/// Cuts the rows into cells of `width` characters, and takes out of `rows` the blank lines that are no corridors.
pub fn cut(
    rows: &mut Vec<Line<'_>>,
    width: usize,
    page: &Page<'_>,
    input: &Input<'_>,
) -> Result<Sheet> {
    let legend: &Legend<'_> = &page.legend;
    if width == 2
        && legend.settings.cell_width.is_none()
        && let Some([row]) = rows_not_doubled(rows).as_deref()
    {
        return Err(problem!(
            "every line but line {} has two characters for each cell",
            row.number,
            help = "line it up with the others"
        )
        .at(row.span()));
    }
    let indent: usize = indent(rows);
    let widest = rows.iter().map(|row| length(ink(row, indent))).max();
    let cols: usize = widest.unwrap_or(0).div_ceil(width);
    input.purpose.admit(rows.len(), cols)?;
    let is_padded: bool = settle_blanks(rows, indent, width, cols, page)?;

    let mut sheet = Sheet::blank(legend.defaults, rows.len(), cols, input)?;
    for (row, tiles) in rows.iter().zip(sheet.tiles.chunks_mut(cols)) {
        let text: &str = ink(row, indent);
        if width == 1 {
            let numbered: Result<()> = sheet.symbols.characters(text, tiles);
            numbered.map_err(|problem| problem.at(row.span()))?;
        } else {
            let offset: usize = row.start + indent;
            wide_cells(text, offset, width, legend, &mut sheet.symbols, tiles)?;
        }
    }
    let starts: Vec<usize> = rows.iter().map(|row| row.start).collect();
    sheet.places = Places::Characters(starts, indent, width);
    let mut layout: String = counted(width, "character") + " a cell";
    if is_padded {
        layout += ", short lines padded with floor";
    }
    sheet.notes.layout = Some(layout);
    Ok(sheet)
}

/// Whether short rows are padded with floor. If they are not, all must have `cols` cells.
fn settle_blanks(
    rows: &mut Vec<Line<'_>>,
    indent: usize,
    width: usize,
    cols: usize,
    page: &Page<'_>,
) -> Result<bool> {
    let legend: &Legend<'_> = &page.legend;
    let cells_in = |characters: usize| characters.div_ceil(width).min(cols);
    let typed = |row: &Line<'_>| cells_in(length(row.text).saturating_sub(indent));
    let inked = |row: &Line<'_>| cells_in(length(row.text.trim_ascii()));
    let gap: String = " ".repeat(width);
    // One short line with a blank in it may be a mistyped size or title.
    let gapped: Vec<&Line<'_>> = first_few(rows, &|row| row.text.trim_ascii().contains(&gap));
    let has_inner_gaps: bool = gapped.len() > 1 || gapped.iter().any(|row| typed(row) == cols);
    let is_corridor = |row: &Line<'_>| row.is_blank() && typed(row) == cols;
    let has_gaps: bool = has_inner_gaps || rows.iter().any(is_corridor);
    let is_declared: bool = legend.defaults == PACMAN || legend.declared(" ").is_some();
    // In a puzzle a dot may be anything, such as the place for a box.
    let has_other_floor: bool =
        legend.settings.own_rules().is_none() && has_visible_floor(rows, legend);
    let blank: Option<Meaning> = legend.role(" ");
    if blank.is_some_and(|role| role != Meaning::Wall)
        && (is_declared || has_gaps && !has_other_floor)
    {
        return refuse_padding(rows, indent, width, legend).map(|()| true);
    }

    rows.retain(|row| !row.is_blank() || has_inner_gaps && is_corridor(row));
    let are_cells: bool = has_inner_gaps || !has_other_floor || blank == Some(Meaning::Wall);
    let cells = |row: &Line<'_>| if are_cells { typed(row) } else { inked(row) };
    if rows.iter().any(|row| cells(row) < cols) {
        let may_be_trimmed: bool = has_gaps && !page.is_numeric && legend.settings.floor.is_none();
        return Err(uneven(rows, cells, may_be_trimmed));
    }
    let is_jagged: bool = rows.iter().any(|row| row.indent() != indent);
    if are_cells && is_jagged && legend.declared(" ") != Some(Meaning::Wall) {
        refuse_padding(rows, indent, width, legend)?;
    }
    Ok(false)
}

/// The first three rows that pass a test, which is enough to tell none, one or two from more.
fn first_few<'r>(rows: &'r [Line<'r>], test: &dyn Fn(&Line<'_>) -> bool) -> Vec<&'r Line<'r>> {
    rows.iter().filter(|row| test(row)).take(3).collect()
}

pub fn has_visible_floor(rows: &[Line<'_>], legend: &Legend<'_>) -> bool {
    let stands = |floor: &str| floor != " " && rows.iter().any(|row| row.text.contains(floor));
    match &legend.settings.floor {
        Some(floors) => floors.iter().any(|floor| stands(floor)),
        None => letters(".0").any(|floor| legend.declared(floor).is_none() && stands(floor)),
    }
}

/// The indent that all rows share, byte for byte: a tab and a space are not the same width.
fn indent(rows: &[Line<'_>]) -> usize {
    let inked = rows.iter().filter(|row| !row.is_blank());
    let mut indents = inked.map(|row| &row.text[..row.indent()]);
    let first: &str = indents.next().unwrap_or_default();
    let shared = |other: &str| {
        let pairs = first.bytes().zip(other.bytes());
        pairs.take_while(|(own, other)| own == other).count()
    };
    indents.map(shared).min().unwrap_or(first.len())
}

/// A row from its first cell to its last symbol.
fn ink<'a>(row: &Line<'a>, indent: usize) -> &'a str {
    row.text.trim_ascii_end().get(indent..).unwrap_or_default()
}

fn uneven(rows: &[Line<'_>], cells: impl Fn(&Line<'_>) -> usize, may_be_trimmed: bool) -> Problem {
    let (cols, indent): (usize, usize) = (usual(rows, &cells), usual(rows, Line::indent));
    let mut odd = rows.iter().filter(|row| cells(row) != cols);
    let Some(row) = odd.next() else {
        let shifted: Option<&Line<'_>> = rows.iter().find(|row| row.indent() != indent);
        let row: &Line<'_> = shifted.unwrap_or(&rows[0]);
        return problem!(
            "line {} is not lined up with the other rows",
            row.number,
            help = "indent every row alike"
        )
        .at(row.span());
    };
    let problem: Problem = ragged(row, cells(row), cols);
    // A typo spoils two rows at most.
    if may_be_trimmed && odd.nth(1).is_some() {
        let problem: Problem = problem.or("if blanks at the ends of lines are floor");
        return problem.set("floor", "[\" \", \".\"]");
    }
    problem
}

/// Refuses padding that one typo may have caused, since it opens a corridor down the side or across the maze.
fn refuse_padding(
    rows: &[Line<'_>],
    indent: usize,
    width: usize,
    legend: &Legend<'_>,
) -> Result<()> {
    if let Some(empty) = rows.iter().find(|row| row.text.is_empty()) {
        let problem: Problem = Problem::new(
            "an empty line stands inside a grid whose floor is space",
            "delete it if it is no row, or fill it with spaces if it is a corridor",
        );
        return Err(problem.at_offset(empty.start));
    }
    if legend.settings.cell_width.is_some() || rows.len() < 2 {
        return Ok(());
    }

    let ink_end = |row: &Line<'_>| length(row.text.trim_ascii_end());
    let longest: usize = rows.iter().map(|row| length(row.text)).max().unwrap_or(0);
    let widest: usize = rows.iter().map(ink_end).max().unwrap_or(0);
    let short: Vec<&Line<'_>> = first_few(rows, &|row| length(row.text) < longest);
    let right: Vec<&Line<'_>> = first_few(rows, &|row| ink_end(row) == widest);
    let left: Vec<&Line<'_>> = first_few(rows, &|row| !row.is_blank() && row.indent() == indent);
    let is_wall = |edge: &str| legend.role(edge) == Some(Meaning::Wall);
    let is_between_walls = |row: &Line<'_>| {
        let mut cells = letters(row.text.trim_ascii());
        cells.next().is_none_or(is_wall) && cells.last().is_none_or(is_wall)
    };
    let is_walled: bool = (legend.declared(" ").is_some() || legend.settings.own_rules().is_some())
        && rows.iter().all(is_between_walls);
    let begins_with_end = |row: &Line<'_>| {
        letters(ink(row, indent))
            .take(1)
            .any(|edge| legend.is_end(edge))
    };
    let is_broken = "and the next may be one row, or two that are padded with floor";
    let sticks_out =
        "sticks out, so the other rows would be padded with floor that may lead round a wall";
    let (row, cause) = match (&short[..], &right[..], &left[..]) {
        ([upper, lower], ..)
            if upper.number + 1 == lower.number
                && length(upper.text) + length(lower.text) <= longest =>
        {
            (upper, is_broken)
        }
        _ if is_walled => return Ok(()),
        ([_, ..], [only], _) => (only, sticks_out),
        (_, _, [only]) if !short.is_empty() || rows.len() > 2 && !begins_with_end(only) => {
            (only, sticks_out)
        }
        _ => return Ok(()),
    };
    let problem = problem!(
        "line {} {cause}",
        row.number,
        help = "line it up with the others or, if that floor is meant"
    );
    Err(problem.set("cell-width", width.to_string()).at(row.span()))
}

/// If the rows are drawn in blocks, the first two of them that do not have each cell twice, as `██  ██` has.
pub fn rows_not_doubled<'r>(rows: &'r [Line<'r>]) -> Option<Vec<&'r Line<'r>>> {
    let is_doubled = |row: &str| {
        let mut symbols = row.chars();
        while let Some(first) = symbols.next() {
            let second: char = symbols.next().unwrap_or(' ');
            // A mark may stand in either half of its cell.
            if first != second && (first.min(second) != ' ' || BLOCKS.contains(&first.max(second)))
            {
                return false;
            }
        }
        true
    };
    let indent: usize = indent(rows);
    let odd = rows.iter().filter(|row| !is_doubled(ink(row, indent)));
    let has_blocks: bool = ends_of(rows).any(|row| row.text.contains(BLOCKS));
    has_blocks.then(|| odd.take(2).collect())
}

/// Whether every second column is blank.
pub fn are_spaced(rows: &[Line<'_>]) -> bool {
    let indent: usize = indent(rows);
    let mut seconds = rows
        .iter()
        .flat_map(|row| ink(row, indent).chars().skip(1).step_by(2));
    seconds.all(|second| second == ' ')
}

/// Whether the rows are spaced, and a blank cell stands where another row has a symbol: `# # #` over `#   #`.
pub fn are_spaced_with_holes(rows: &[Line<'_>]) -> bool {
    let indent: usize = indent(rows);
    let blanks =
        |row: &Line<'_>| Vec::from_iter(ink(row, indent).chars().map(|symbol| symbol == ' '));
    let three: [bool; 5] = [false, true, false, true, false];
    let has_three = |row: &Line<'_>| blanks(row).windows(5).any(|five| five == three);
    let first: Vec<bool> = rows.first().map(blanks).unwrap_or_default();
    let differs = |row: &Line<'_>| !row.is_blank() && blanks(row) != first;
    are_spaced(rows) && rows.iter().any(differs) && rows.iter().any(has_three)
}

/// Numbers a row's cells into `tiles`. The row's `text` begins at the byte `offset`.
fn wide_cells(
    text: &str,
    offset: usize,
    width: usize,
    legend: &Legend<'_>,
    symbols: &mut Symbols,
    tiles: &mut [u16],
) -> Result<()> {
    let bytes = text.as_bytes();
    // A cache of the last two different cells, which most cells repeat.
    let mut recent: [(&str, u16); 2] = [("", Symbols::SPACE); 2];
    let (mut start, mut col) = (0, 0);
    while start < bytes.len() {
        let (mut end, mut characters) = (start, 0);
        while end < bytes.len() && (characters < width || bytes[end] & 0xc0 == 0x80) {
            characters += (bytes[end] & 0xc0 != 0x80) as usize;
            end += 1;
        }
        let cell = &text[start..end];
        if cell == recent[1].0 {
            recent = [recent[1], recent[0]];
        } else if cell != recent[0].0 {
            let tile = wide_cell(cell, legend)
                .and_then(|symbol| symbols.token(symbol))
                .map_err(|problem| problem.at_offset(offset + start))?;
            recent = [(cell, tile), recent[0]];
        }
        tiles[col] = recent[0].1;
        (start, col) = (end, col + 1);
    }
    Ok(())
}

/// The symbol of a cell that takes several characters: `# `, ` S `, `██`, `#,`, or a declared one such as `[]`.
fn wide_cell<'t>(cell: &'t str, legend: &Legend<'_>) -> Result<&'t str> {
    let bare = cell.trim_matches(' ');
    let Some(first) = bare.chars().next() else {
        return Ok(" ");
    };
    if bare.len() == first.len_utf8() || legend.declared(bare).is_some() {
        return Ok(bare);
    }
    let symbol = match bare.strip_suffix([',', ';', '|']) {
        Some(before) if !bare.ends_with(first) => before.trim_end(),
        _ => bare.trim_end(),
    };
    if legend.declared(symbol).is_some() {
        Ok(symbol)
    } else if symbol.chars().all(|other| other == first) {
        Ok(&bare[..first.len_utf8()])
    } else {
        Err(problem!(
            "the cell `{cell}` holds more than one symbol",
            help = "correct `cell-width` or the row or, if this is one symbol, name it in `wall` or `floor`"
        ))
    }
}
