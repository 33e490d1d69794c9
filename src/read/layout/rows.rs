//! Checks on the rows of a grid that several formats share.

use super::line::Line;
use crate::read::problem::{Problem, counted};

/// The value that occurs most, and of several such the last.
pub fn commonest<T: PartialEq + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let values: Vec<T> = values.collect();
    values
        .iter()
        .copied()
        .max_by_key(|value| values.iter().filter(|other| *other == value).count())
}

/// Refuses rows that empty lines or comments part into blocks of equal height.
pub fn refuse_blocks(rows: &[Line<'_>]) -> Result<(), Problem> {
    let blocks: Vec<&[Line<'_>]> = rows
        .chunk_by(|above, below| above.number + 1 == below.number)
        .collect();
    if blocks.len() > 1
        && blocks[0].len() > 1
        && blocks.iter().all(|block| block.len() == blocks[0].len())
    {
        let cause = format!(
            "the file may be several mazes: it has {} blocks of {}",
            blocks.len(),
            counted(blocks[0].len(), "row")
        );
        return Err(Problem::new(
            cause,
            "give each maze a file of its own or, if this is one maze, remove the lines between the blocks",
        )
        .at(blocks[1][0].span()));
    }
    Ok(())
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
        format!("{help} or, if the line is not a row, begin it with `//`"),
    )
    .at(line.span())
}
