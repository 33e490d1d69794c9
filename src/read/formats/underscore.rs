//! Drawings with a line a row, in which `_` is the wall under a cell and `|` the wall beside it.

use super::thin::{wall_above, wall_left_of};
use crate::grid::board::FLOOR;
use crate::read::layout::header::{self, outside};
use crate::read::layout::line::Line;
use crate::read::problem::Problem;
use crate::read::sheet::{Input, Places, Sheet};
use crate::read::symbols::Kind;

/// The place of the top border, if these lines hold such a drawing.
pub fn top(lines: &[Line<'_>]) -> Option<usize> {
    let is_top = |line: &Line<'_>| {
        line.text.contains('_')
            && line
                .text
                .chars()
                .all(|character| matches!(character, '_' | ' ' | '.'))
    };
    let top = lines.iter().take(40).position(is_top)?;
    lines[top + 1..]
        .iter()
        .find(|line| !line.is_blank())
        .filter(|line| line.text.contains('|'))
        .map(|_| top)
}

pub fn read(
    lines: &[Line<'_>],
    top: usize,
    micromouse: bool,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let last = lines
        .iter()
        .rposition(|line| line.text.contains('|'))
        .unwrap_or(top);
    let (before, after) = (outside(&lines[..top])?, outside(&lines[last + 1..])?);
    let drawing: Vec<&Line<'_>> = lines[top..=last]
        .iter()
        .filter(|line| !line.is_blank())
        .collect();
    let left = drawing[1..]
        .iter()
        .filter_map(|line| line.text.find('|'))
        .min()
        .unwrap_or(0);
    let right = drawing[1..]
        .iter()
        .filter_map(|line| line.text.rfind('|'))
        .max()
        .unwrap_or(0);
    let (rows, cols) = (drawing.len() - 1, (right - left) / 2);
    let mut sheet = Sheet::blank(
        if micromouse {
            Kind::Micromouse
        } else {
            Kind::Thin
        },
        rows,
        cols,
        input,
    )?;
    let mut sides = vec![FLOOR | 15; rows * cols];

    // The top border is the wall under a row that is not there.
    for (below, line) in drawing.iter().enumerate() {
        if below > 0 && line.text.trim_ascii_end().len() + 2 < right {
            return Err(Problem::new(
                "this row ends early",
                "draw it as far as the right border, or give each maze a file of its own",
            )
            .at(line.span()));
        }
        for (column, character) in line.text.char_indices() {
            let inside = (left..=left + 2 * cols).contains(&column);
            let (col, in_cell) = (
                column.saturating_sub(left) / 2,
                inside && (column - left) % 2 == 1,
            );
            match character {
                ' ' => {}
                '\t' if !inside => {}
                '_' if in_cell => wall_above(&mut sides, sheet.size, below, col),
                '_' | '.' if inside && !in_cell => {}
                '|' if inside && !in_cell && below > 0 => {
                    wall_left_of(&mut sides, sheet.size, below - 1, col)
                }
                '_' | '|' | '.' => {
                    let help = "give each cell two characters: `|` or a space, then `_` or a space";
                    return Err(
                        Problem::new("this wall is out of line with the others", help)
                            .at_offset(line.start + column),
                    );
                }
                _ => {
                    let problem = Problem::new(
                        format!("`{character}` hides whether there is a wall in its place"),
                        "draw the wall or the gap and, to give the ends",
                    );
                    return Err(problem
                        .set("start-at", "[0, 0]")
                        .set("goal-at", "[-1, -1]")
                        .at_offset(line.start + column));
                }
            }
        }
    }
    sheet.places = Places::Characters {
        lines: drawing[1..].iter().map(|line| line.start).collect(),
        first: left + 1,
        pitch: 2,
    };
    sheet.loose_numbers = header::check(&before, &after, sheet.size)?;
    sheet.sides = Some(sides);
    Ok(sheet)
}
