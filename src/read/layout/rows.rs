//! Checks on the rows of a grid that several formats share.

use super::ledger::span;
use crate::read::formats::text::fields::fields;
use crate::read::problem::{Problem, counted};
use crate::read::source::{Input, Line, has_word};

/// Refuses rows that empty lines or comments part into blocks of equal height.
pub fn refuse_blocks(rows: &[Line<'_>], input: &Input<'_>) -> Result<(), Problem> {
    let blocks: Vec<&[Line<'_>]> = rows
        .chunk_by(|above, below| above.number + 1 == below.number)
        .collect();
    if input.settings.lines.is_none()
        && blocks.len() > 1
        && blocks[0].len() > 1
        && blocks.iter().all(|block| block.len() == blocks[0].len())
    {
        let cause = format!(
            "the file may be several mazes: it has {} blocks of {}",
            blocks.len(),
            counted(blocks[0].len(), "row")
        );
        return Err(Problem::new(cause, "if this is one maze")
            .set("lines", span(rows))
            .at(blocks[1][0].span()));
    }
    Ok(())
}

/// Whether two tables of these rows and columns are the walls above and beside the cells of one grid.
pub fn are_wall_matrices(first: (usize, usize), second: (usize, usize)) -> bool {
    let pair = |across: (usize, usize), down: (usize, usize)| {
        across.0 == down.0 + 1 && across.1 + 1 == down.1
    };
    pair(first, second) || pair(second, first)
}

pub fn wall_matrices() -> Problem {
    Problem::new(
        "these are wall matrices, one for each direction of wall, which constmaze does not read",
        "draw the maze with `+--+` and `|`, or give one matrix with 1 for a wall cell",
    )
    .foreign()
}

pub fn refuse_wall_matrices(lines: &[Line<'_>]) -> Result<(), Problem> {
    let parts =
        |line: &Line<'_>| line.is_blank() || line.remark || has_word(line.sample(), |_| false);
    let blocks: Vec<&[Line<'_>]> = lines
        .split(parts)
        .filter(|block| block.len() > 1)
        .take(3)
        .collect();
    let shape = |block: &[Line<'_>]| (block.len(), fields(block[block.len() - 1].text).len());
    match blocks[..] {
        [first, second] if are_wall_matrices(shape(first), shape(second)) && shape(first).1 > 1 => {
            Err(wall_matrices().at(second[0].span()))
        }
        _ => Ok(()),
    }
}

pub fn ragged(line: &Line<'_>, cells: usize, cols: usize) -> Problem {
    let (fault, help) = if cells < cols {
        ("short", "add the missing cells")
    } else {
        ("long", "remove the extra cells")
    };
    let cause = format!(
        "line {} is too {fault}: it has {}, but the other rows have {cols}",
        line.number,
        counted(cells, "cell")
    );
    Problem::new(
        cause,
        format!("{help} or, if the line is a title, begin it with `//`"),
    )
    .at(line.span())
}
