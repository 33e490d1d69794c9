//! Lines of bare numbers round a grid: its size, and perhaps more.

use crate::grid::Size;
use crate::read::{Line, Result, counted, problem};

/// More than a size, a start and a goal need.
const MOST_NUMBERS: usize = 8;
/// The most lines of numbers that a judge puts above a grid, or below it.
pub const MOST_LINES: usize = 5;

/// The numbers of a line that has nothing else: `5 5`, `5,5,,,` or `5x5`.
pub fn numbers(line: &Line<'_>) -> Option<Vec<u64>> {
    // A row may be megabytes long, and mostly shows at once that it is no number. A `u64` has 20 digits at most.
    let bytes: &[u8] = line.text.trim_ascii_start().as_bytes();
    let is_overlong = |first: &[u8]| first.iter().all(u8::is_ascii_digit);
    if !matches!(bytes, [b'0'..=b'9' | b',' | b';' | b'"', ..])
        || bytes.get(..21).is_some_and(is_overlong)
    {
        return None;
    }
    let words = line.text.split([' ', '\t', ',', ';', '"', 'x', '×']);
    let words = words.filter(|word| !word.is_empty()).take(MOST_NUMBERS + 1);
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|_| word == "0" || !word.starts_with('0'))
    };
    let numbers: Vec<u64> = words.map(number).collect::<Option<_>>()?;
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

/// The size that a header gives, and how many of its lines that takes: `5 5`, `5` over `5`, or a judge's count of
/// cases over the size, if that `agrees`.
pub fn stated_size(above: &[Line<'_>], agrees: impl Fn(&[u64]) -> bool) -> (Vec<u64>, usize) {
    match &Vec::from_iter(above.iter().filter_map(numbers))[..] {
        [] => (Vec::new(), 0),
        [count, size, ..] if count[..] == [1] && size.len() == 2 && agrees(size) => {
            (size.clone(), 2)
        }
        [first, second, ..] if first.len() == 1 && second.len() == 1 => {
            (vec![first[0], second[0]], 2)
        }
        [first, ..] => (first[..first.len().min(2)].to_vec(), 1),
    }
}

/// Checks the lines of numbers above and below a grid against its size. Gives those that say something else.
pub fn check<'a>(above: &[Line<'a>], below: &[Line<'a>], size: Size) -> Result<Vec<Line<'a>>> {
    let lines: Vec<Vec<u64>> = above.iter().filter_map(numbers).collect();
    if lines.is_empty() {
        return Ok(below.to_vec());
    }
    let (stated, mut used): (Vec<u64>, usize) = stated_size(above, |stated| agrees(stated, size));
    if lines[0].len() > 2 {
        used = 0;
    }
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
    Err(problem!(
        "the size header says {}, but the grid has {} and {}",
        by(&stated),
        counted(size.rows, "row"),
        counted(size.cols, "column"),
        help = "correct the header, or the grid if a row is missing or extra"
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
