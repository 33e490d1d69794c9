//! Lines of bare numbers round a grid: its size, and perhaps more.

use super::fields::fields;
use crate::grid::cell::Size;
use crate::read::problem::{Problem, counted};
use crate::read::source::Line;

/// More than a size, a start and a goal need.
pub const MOST_NUMBERS: usize = 8;

/// The numbers of a line that has nothing else: `5 5`, `5,5,,,` or `5x5`.
pub fn numbers(line: &Line<'_>) -> Option<Vec<u64>> {
    // A row may be megabytes long, and mostly shows at once that it is no number.
    if !matches!(
        line.text.trim_ascii_start().as_bytes(),
        [b'0'..=b'9' | b'+' | b',' | b';' | b'"' | 0xc3, ..]
    ) {
        return None;
    }
    let words = line
        .text
        .split([' ', '\t', ',', ';', '"', 'x', '×'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<u64> = words
        .take(MOST_NUMBERS + 1)
        .map(|word| {
            let is_padded = word != "0" && word.starts_with('0');
            if is_padded { None } else { word.parse().ok() }
        })
        .collect::<Option<_>>()?;
    let edge = line.text.trim_ascii().starts_with('x') || line.text.trim_ascii().ends_with('x');
    Some(numbers).filter(|numbers| (1..=MOST_NUMBERS).contains(&numbers.len()) && !edge)
}

/// Whether a size in either order, or a single number of rows, is the grid's.
pub fn agrees(stated: &[u64], Size { rows, cols }: Size) -> bool {
    let (rows, cols) = (rows as u64, cols as u64);
    stated == [rows] || stated == [rows, cols] || stated == [cols, rows]
}

/// Whether a line is only numbers, and one is above 1: `5 5`, but not `0 1`.
pub fn may_be_size(line: &Line<'_>) -> bool {
    numbers(line).is_some_and(|numbers| numbers.iter().any(|&number| number > 1))
}

/// Whether a line begins with the size of so many rows and columns. A lone number is one only above a narrow grid.
pub fn is_size(line: &Line<'_>, rows: usize, cols: usize) -> bool {
    numbers(line).is_some_and(|numbers| {
        (numbers.len() > 1 || cols <= 2)
            && agrees(&numbers[..numbers.len().min(2)], Size { rows, cols })
    })
}

/// Whether these count up from 0 or 1, as the numbers of a table's columns or rows do.
pub fn are_labels(labels: &[&str]) -> bool {
    labels.len() > 2 && counts_up(labels.iter().copied())
}

fn counts_up<'t>(labels: impl Iterator<Item = &'t str> + Clone) -> bool {
    (0..2).any(|base: usize| {
        labels
            .clone()
            .zip(base..)
            .all(|(label, number)| label == number.to_string())
    })
}

/// Whether a table has the numbers of its columns on top, and those of its rows in one more column on the left.
pub fn has_row_labels(rows: &[Line<'_>]) -> bool {
    let [top, second, ..] = rows else {
        return false;
    };
    let labels = fields(top.text);
    are_labels(&labels)
        && fields(second.text).len() == labels.len() + 1
        && counts_up(
            rows[1..]
                .iter()
                .map(|row| fields(row.text).first().copied().unwrap_or("")),
        )
}

/// Checks the lines of numbers above and below a grid against its size. Gives those that say something else.
pub fn check<'a>(
    above: &[Line<'a>],
    below: &[Line<'a>],
    size: Size,
) -> Result<Vec<Line<'a>>, Problem> {
    let lines: Vec<Vec<u64>> = above.iter().filter_map(numbers).collect();
    let (stated, used) = match &lines[..] {
        [] => return Ok(below.to_vec()),
        // A judge's count of cases: `1` above `5 5`.
        [count, second, ..] if count[..] == [1] && second.len() == 2 && agrees(second, size) => {
            (second.clone(), 2)
        }
        [first, second, ..] if first.len() == 1 && second.len() == 1 => {
            (vec![first[0], second[0]], 2)
        }
        [first, ..] => (
            first[..first.len().min(2)].to_vec(),
            usize::from(first.len() <= 2),
        ),
    };
    if agrees(&stated, size) {
        let closed = matches!(below, [only] if numbers(only).is_some_and(|last| is_closing(&last)));
        return Ok([&above[used..], if closed { &[] } else { below }].concat());
    }
    // `0 0 4 4` is a start and a goal: both lie in the grid, and the first is too small for a size.
    let longer = size.rows.max(size.cols) as u64;
    if matches!(&lines[..], [start, goal] if start.len() == 2 && goal.len() == 2)
        && lines.concat().iter().all(|&number| number <= longer)
        && stated.iter().any(|&number| number <= 1)
    {
        return Ok([above, below].concat());
    }
    let cause = format!(
        "the size header says {}, but the grid has {} and {}",
        by(&stated),
        counted(size.rows, "row"),
        counted(size.cols, "column")
    );
    Err(Problem::new(
        cause,
        "correct the header, or the grid if a row is missing or extra",
    )
    .at(above[0].span()))
}

/// A judge ends its input with a size of zero.
pub fn is_closing(numbers: &[u64]) -> bool {
    numbers.iter().all(|&number| number == 0)
}

/// A size as messages give it: `5 by 7`.
pub fn by(sides: &[u64]) -> String {
    Vec::from_iter(sides.iter().map(u64::to_string)).join(" by ")
}
