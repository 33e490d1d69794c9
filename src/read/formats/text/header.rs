//! Lines of bare numbers round a grid: its size, and perhaps more.

use crate::grid::cell::Size;
use crate::read::problem::{Problem, counted};
use crate::read::source::Line;

/// A size and both ends, with room to spare.
pub const MOST_NUMBERS: usize = 8;

/// The numbers of a line that has nothing else: `5 5`, `5,5,,,` or `5x5`.
pub fn numbers(line: &Line<'_>) -> Option<Vec<u64>> {
    let words = line
        .text
        .split([' ', '\t', ',', ';', '"', 'x', '×'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<u64> = words
        .take(MOST_NUMBERS + 1)
        .map(|word| {
            word.parse()
                .ok()
                .filter(|_| word == "0" || !word.starts_with('0'))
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

/// Checks the lines of numbers round a grid against its size, and gives the place of any further numbers.
pub fn check(
    before: &[Line<'_>],
    after: &[Line<'_>],
    size: Size,
) -> Result<Option<usize>, Problem> {
    let lines: Vec<Vec<u64>> = before.iter().filter_map(numbers).collect();
    let (stated, used) = match &lines[..] {
        [] => return Ok(after.first().map(|line| line.span().start)),
        // A judge's count of cases.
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
        // A judge ends its input with a size of zero.
        let closing = |line: &&Line<'_>| {
            after.len() == 1
                && numbers(line).is_some_and(|numbers| numbers.iter().all(|&number| number == 0))
        };
        let further = before[used..]
            .iter()
            .chain(after.iter().filter(|line| !closing(line)));
        return Ok(further.map(|line| line.span().start).next());
    }
    let longer = size.rows.max(size.cols) as u64;
    if matches!(&lines[..], [start, goal] if start.len() == 2 && goal.len() == 2)
        && lines.concat().iter().all(|&number| number <= longer)
        && stated.iter().any(|&number| number <= 1)
    {
        return Ok(Some(before[0].span().start));
    }
    let stated = stated
        .iter()
        .map(u64::to_string)
        .collect::<Vec<_>>()
        .join(" by ");
    let cause = format!(
        "the size header says {stated}, but the grid has {} and {}",
        counted(size.rows, "row"),
        counted(size.cols, "column")
    );
    Err(Problem::new(
        cause,
        "correct the header, or the grid if a row is missing or extra",
    )
    .at(before[0].span()))
}
