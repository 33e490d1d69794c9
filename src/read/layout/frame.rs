//! Finds where a matrix or a character grid begins and ends.

use super::class::{Class, Place, classify};
use super::ledger::{Ledger, span};
use super::rows::{ragged, refuse_wall_matrices};
use super::style::Style;
use crate::grid::cell::Size;
use crate::read::formats::text::fields::fields;
use crate::read::formats::text::header;
use crate::read::problem::Problem;
use crate::read::sheet::defaults::NUMBERS;
use crate::read::source::Line;

/// The rows, with any blank lines between them, and the account of the rest.
pub fn rows<'a>(
    lines: &[Line<'a>],
    style: &Style<'_>,
) -> Result<(Vec<Line<'a>>, Ledger<'a>), Problem> {
    if style.has_fields() {
        refuse_wall_matrices(lines)?;
    }
    let is_row = |line: &Line<'_>| classify(line, style, Place::Outside) == Class::Row;
    let first = lines.iter().position(is_row).unwrap_or(lines.len());
    let end = lines
        .iter()
        .rposition(is_row)
        .map_or(first, |last| last + 1);
    let (mut rows, mut ledger) = Ledger::sort(lines, first..end, style)?;
    if ledger.before.is_empty() && is_size(&rows, style)? {
        ledger.before.push(rows.remove(0));
    }
    Ok((rows, ledger))
}

/// Whether a matrix's first row is its size: it agrees with the rest, and has a number that is no symbol of theirs.
fn is_size(rows: &[Line<'_>], style: &Style<'_>) -> Result<bool, Problem> {
    let Some(stated) = rows.first().and_then(header::numbers) else {
        return Ok(false);
    };
    let size = Size {
        rows: rows[1..].iter().filter(|line| !line.is_blank()).count(),
        cols: style.width,
    };
    if style.legend.defaults != NUMBERS
        || style.legend.settings.lines.is_some()
        || stated.len() == 1 && style.width > 2
        || !header::agrees(&stated[..stated.len().min(2)], size)
    {
        return Ok(false);
    }
    let in_rows = |symbol: &str| {
        rows[1..]
            .iter()
            .any(|line| fields(line.text).iter().any(|&(_, field)| field == symbol))
    };
    let is_strange = |symbol: &String| style.legend.known(symbol).is_none() && !in_rows(symbol);
    match stated.iter().map(u64::to_string).find(is_strange) {
        None => Ok(false),
        Some(symbol) if style.legend.role(&symbol).is_none() => Ok(true),
        Some(_) => {
            let cause = format!("line {} may be the size or a row", rows[0].number);
            let problem = Problem::new(
                cause,
                "if it is a row, name its numbers in `wall` or `floor`",
            );
            Err(problem
                .or("if it is the size")
                .set("lines", span(&rows[1..]))
                .at(rows[0].span()))
        }
    }
}

/// Refuses lines of numbers round a matrix that no size accounts for: they are rows of the wrong length.
pub fn refuse_stray_rows(
    ledger: &Ledger<'_>,
    style: &Style<'_>,
    size: Size,
) -> Result<(), Problem> {
    let accounted = !ledger.before.is_empty()
        && header::check(&ledger.before, &ledger.after, size).is_ok_and(|loose| {
            loose.first().map(|line| line.number) != Some(ledger.before[0].number)
                || !ledger.before.iter().all(is_binary)
        });
    match ledger
        .before
        .first()
        .filter(|line| is_binary(line))
        .or(ledger.after.first())
    {
        Some(line) if style.legend.defaults == NUMBERS && !accounted => {
            Err(ragged(line, style.width_of(line.text), size.cols))
        }
        _ => Ok(()),
    }
}

fn is_binary(line: &Line<'_>) -> bool {
    !line.text.contains(|digit| matches!(digit, '2'..='9'))
}
