//! Reads someone's answer: a route as cells or as moves, or the claim that there is none.

use constmaze::__cli_support::problem::Problem;
use constmaze::__cli_support::{self as cli_support, Spec};
use constmaze::{Cell, Diagonals, Direction, Grid};

/// What judges have printed for a maze without a route.
const DENIALS: [&str; 3] = ["no", "-1", "impossible"];

#[derive(Default)]
pub struct Claim {
    /// It says that there is no route.
    pub denies: bool,
    /// The length that it states before its route, and the line of that.
    pub length: Option<(u64, usize)>,
    /// Empty if it gives no route.
    pub cells: Vec<Cell>,
    /// The line on which each cell is given or entered.
    pub lines: Vec<usize>,
    /// Empty unless the route is given as moves.
    pub moves: Vec<Direction>,
}

pub fn parse(text: &str, spec: &Spec<'_>) -> Result<Claim, Problem> {
    let mut answer = Claim {
        denies: DENIALS
            .iter()
            .any(|denial| text.trim().eq_ignore_ascii_case(denial)),
        ..Claim::default()
    };
    let numbered = text
        .split_inclusive('\n')
        .zip(1..)
        .scan(0, |start, (line, number)| {
            *start += line.len();
            Some((line.trim_end(), number, *start - line.len()))
        });
    let mut lines = numbered
        .filter(|(line, ..)| !line.is_empty() && !answer.denies)
        .collect::<Vec<_>>()
        .into_iter()
        .peekable();
    lines.next_if(|(line, ..)| line.trim().eq_ignore_ascii_case("yes"));
    answer.length = lines
        .peek()
        .and_then(|&(line, number, _)| Some((line.trim().parse().ok()?, number)));
    let lines: Vec<(&str, usize, usize)> = lines.skip(answer.length.iter().len()).collect();
    if answer.denies || lines.is_empty() && answer.length.is_some() {
        return Ok(answer);
    }

    let as_moves = !lines
        .iter()
        .any(|(line, ..)| line.contains(|digit: char| digit.is_ascii_digit()));
    if as_moves {
        answer.cells.push(spec.ends.start);
        answer.lines.push(1);
    }
    for (line, number, start) in lines {
        let unreadable = || {
            let cause = if as_moves {
                "this line is not moves"
            } else {
                "this line is not a cell"
            };
            Problem::new(
                cause,
                "write one `(row, column)` a line, or moves such as `DDRR`",
            )
            .at(start..start + line.len())
        };
        if as_moves {
            for direction in moves(line, &spec.grid).ok_or_else(unreadable)? {
                answer.cells.push(cli_support::lands(
                    &spec.grid,
                    answer.cells[answer.moves.len()],
                    direction,
                ));
                answer.moves.push(direction);
            }
        } else {
            answer.cells.extend(cells(line).ok_or_else(unreadable)?);
        }
        answer.lines.resize(answer.cells.len(), number);
    }
    Ok(answer)
}

/// `(0, 0)`, `(0,0)`, `0 0`, or several of them. A negative number is outside every grid.
fn cells(line: &str) -> Option<Vec<Cell>> {
    let line = line.replace("->", " ");
    let words = line
        .split([' ', '\t', ',', '(', ')', '[', ']'])
        .filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words
        .map(|word| {
            word.parse::<i128>()
                .ok()
                .map(|number| number.try_into().unwrap_or(usize::MAX))
        })
        .collect::<Option<_>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return None;
    };
    Some(
        pairs
            .iter()
            .map(|&[row, col]| Cell::new(row, col))
            .collect(),
    )
}

/// A line of moves. `DR` is one move where diagonals are allowed, or where it stands among
/// single moves with spaces between them.
fn moves(line: &str, grid: &Grid<'_>) -> Option<Vec<Direction>> {
    let named = |word: &str| {
        Direction::ALL
            .into_iter()
            .find(|direction| direction.to_string().eq_ignore_ascii_case(word))
    };
    let words: Vec<&str> = line
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let spaced = grid.movement().get_diagonals() != Diagonals::Never
        || (words.iter().any(|word| word.len() == 1)
            && words.iter().all(|word| named(word).is_some()));
    let mut moves = Vec::new();
    for word in words {
        let letters = || {
            word.chars()
                .map(|letter| named(letter.encode_utf8(&mut [0; 4])))
                .collect::<Option<Vec<_>>>()
        };
        moves.extend(
            named(word)
                .filter(|_| spaced)
                .map(|direction| vec![direction])
                .or_else(letters)?,
        );
    }
    Some(moves)
}
