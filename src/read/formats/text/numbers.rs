//! Tells the lines of bare numbers round a grid from its rows.

use super::cuts::Cut;
use super::page::{Kind, Page, width};
use crate::read::formats::header;
use crate::read::formats::outside::{lines_setting, ragged};
use crate::read::{Line, Result, fields, letters, problem};
use std::ops::Range;

/// The numbers of a start and a goal. Beside a matrix, more of them may be a second maze.
const MOST_FURTHER: usize = 4;

/// The lines above the `body` that give the size of its rows. It is an error if numbers that are left out may be a row,
/// or what a typo has left of one. `is_sure` says that the text begins with a size.
pub fn size<'a>(
    body: &Range<usize>,
    rows: &[Line<'_>],
    cut: Cut,
    page: &Page<'a>,
    is_sure: bool,
) -> Result<Vec<Line<'a>>> {
    let content = |places: Range<usize>| page.select(places, &|kind| kind == Kind::Content);
    let (mut size, mut below) = (content(0..body.start), content(body.end..page.lines.len()));
    let inked = rows.iter().filter(|row| !row.is_blank());
    let (all, inked): (u64, u64) = (rows.len() as u64, inked.count() as u64);
    let has_height =
        |sides: &[u64]| !sides.contains(&0) && (sides.contains(&all) || sides.contains(&inked));
    let (sides, lines): (Vec<u64>, usize) = header::stated_size(&size, has_height);
    let lines: usize = if has_height(&sides) { lines } else { 0 };
    let closing: Option<Line<'_>> = below.pop_if(|last| {
        lines > 0 && header::numbers(last).is_some_and(|last| header::is_closing(&last))
    });
    let further: Vec<Line<'_>> = [size.split_off(lines), below].concat();

    let is_table: bool = matches!(cut, Cut::Table(_));
    let is_lone = |line: &Line<'_>| fields::of(line.text).len() == 1;
    let cells = |line: &Line<'_>| {
        if is_table {
            fields::of(line.text).len()
        } else {
            line.span().len()
        }
    };
    let fits = |line: &Line<'_>| (is_table || is_lone(line)) && cells(line) == cells(&rows[0]);
    let is_in_symbols = |line: &Line<'_>| strangers(line, is_table, page) == 0;
    let is_spelt_alike =
        |line: &Line<'_>| page.is_numeric || is_lone(line) != is_table && is_in_symbols(line);
    let count: usize = further.iter().filter_map(header::numbers).flatten().count();
    let may_be_rows: bool = count > MOST_FURTHER || further.iter().all(is_in_symbols);
    // A row of zeros and ones is no size, and one typo may have made `2 4 1 1` of a row.
    let has_more = |line: &Line<'_>| line.text.contains(|digit| matches!(digit, '2'..='9'));
    let is_binary: bool = !size.iter().any(has_more);
    let is_row = |line: &Line<'_>| {
        is_binary
            || is_table
                && cells(line) > 2
                && strangers(line, true, page) < 2
                && !page.legend.is_open()
    };
    // A row that has lost its first cell is indented, as a header is not.
    let margin: usize = rows.iter().map(Line::margin).min().unwrap_or(0);
    let is_indented = |line: &&Line<'_>| {
        line.margin() > margin
            && (page.is_numeric && is_in_symbols(line) || !page.is_numeric && is_lone(line))
    };
    let is_no_size = |line: &&Line<'_>| !is_sure && page.is_numeric && fits(line) && is_row(line);
    let is_like_row = |line: &&Line<'_>| {
        is_spelt_alike(line) && (may_be_rows || fits(line))
            || is_lone(line) && line.text.len() == rows[0].text.len()
    };
    let mut all = size.iter().chain(&further).chain(&closing);
    let could_close = |line: &&Line<'_>| is_spelt_alike(line) && fits(line);
    let suspects: [Option<&Line<'_>>; 4] = [
        size.last().filter(is_no_size),
        further.iter().find(is_like_row),
        closing.iter().find(could_close),
        all.find(is_indented),
    ];
    if let Some(line) = suspects.into_iter().flatten().next() {
        return Err(ragged(line, width(line.text), width(rows[0].text)));
    }
    if cut == Cut::Characters(1) && !page.are_stated {
        refuse_size_as_row(rows, page)?;
    }
    Ok(size)
}

/// How many of a line's numbers, or among characters their digits, have no role.
pub fn strangers(line: &Line<'_>, is_table: bool, page: &Page<'_>) -> usize {
    let has_role = |symbol: &str| {
        page.legend.role(symbol).is_some() || page.is_numeric && matches!(symbol, "0" | "1")
    };
    let is_spelt =
        |number: &str| is_table && has_role(number) || !is_table && letters(number).all(has_role);
    let numbers = header::numbers(line).into_iter().flatten();
    numbers.filter(|own| !is_spelt(&own.to_string())).count()
}

/// Among characters, a line such as `3 4` is a size, even a wrong one, unless its digits are named and rows have blanks.
fn refuse_size_as_row(rows: &[Line<'_>], page: &Page<'_>) -> Result<()> {
    let is_size = |row: &Line<'_>| header::numbers(row).is_some_and(|numbers| numbers.len() > 1);
    let has_blank = |row: &Line<'_>| row.text.contains(' ') && !is_size(row);
    let have_blanks: bool = rows.iter().any(has_blank);
    let is_named =
        |digit: char| digit == ' ' || page.legend.knows(digit) || page.is_numeric && digit < '2';
    let is_drawn =
        |row: &Line<'_>| (have_blanks || page.is_numeric) && row.sample().chars().all(is_named);
    let Some(row) = rows.iter().find(|row| is_size(row) && !is_drawn(row)) else {
        return Ok(());
    };
    let problem = problem!(
        "line {} may be a size or a row",
        row.number,
        help = "if it is a size, correct it; if it is a row"
    );
    Err(problem.set("lines", lines_setting(rows)).at(row.span()))
}
