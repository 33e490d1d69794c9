//! Drawings with a line a row, in which `_` is the wall under a cell and `|` the wall beside it.

use super::outside;
use super::part::Reading;
use super::thin::{self, TOP_LINES};
use crate::read::{Input, Line, Places, Problem, Result, Sheet, ThinWalls, problem};

pub fn read(input: &Input<'_>) -> Reading {
    let is_top = |line: &&Line<'_>| {
        let strangers = || line.text.matches(|own| !"_ .".contains(own)).count();
        // One other character is a typo, which the reading then points at.
        line.text.contains('_')
            && strangers()
                <= usize::from(line.text.matches('_').count() > 1 && !line.text.contains('#'))
    };
    let top = input.filled().take(TOP_LINES).find(is_top)?;
    let mut below = input.filled().filter(|line| line.number > top.number);
    let walled: bool = below.next()?.text.contains('|');
    (walled && thin::is_possible(input)).then(|| drawing(top.number, input))
}

/// `top` is the number of the top border's line.
fn drawing(top: usize, input: &Input<'_>) -> Result<Sheet> {
    let mut drawing: Vec<Line<'_>> = input.filled().copied().collect();
    drawing.retain(|line| line.number >= top);
    while drawing.pop_if(|line| !line.text.contains('|')).is_some() {}
    let texts = || drawing[1..].iter().map(|line| line.text);
    let left: usize = texts().filter_map(|own| own.find('|')).min().unwrap_or(0);
    let right: usize = texts().filter_map(|own| own.rfind('|')).max().unwrap_or(0);
    let (rows, cols) = (drawing.len() - 1, (right - left) / 2);
    let mut sheet = Sheet::blank(thin::defaults(input), rows, cols, input)?;
    let mut walls = ThinWalls::none(sheet.size);

    // The top border is the wall under a row that is not there.
    for (below, line) in drawing.iter().enumerate() {
        if below > 0 && line.text.trim_ascii_end().len() + 2 < right {
            let help: &str =
                "draw it as far as the right border, or give each maze a file of its own";
            return Err(Problem::new("this row ends early", help).at(line.span()));
        }
        for (column, character) in line.text.char_indices() {
            let inside = (left..=left + 2 * cols).contains(&column);
            let col = column.saturating_sub(left) / 2;
            let in_cell = inside && (column - left) % 2 == 1;
            match character {
                ' ' => {}
                '\t' if !inside => {}
                '_' if in_cell => walls.close_above(below, col),
                '_' | '.' if inside && !in_cell => {}
                '|' if inside && !in_cell && below > 0 => walls.close_left_of(below - 1, col),
                '_' | '|' | '.' => {
                    return Err(Problem::new(
                        "this wall is out of line with the others",
                        "give each cell two characters: `|` or a space, then `_` or a space",
                    )
                    .at_offset(line.start + column));
                }
                _ => {
                    let problem = problem!(
                        "`{character}` hides whether there is a wall in its place",
                        help = "draw the wall or the gap and, to give the ends"
                    );
                    let problem: Problem = problem.at_offset(line.start + column);
                    return Err(problem.set("start-at", "[0, 0]").set("goal-at", "[-1, -1]"));
                }
            }
        }
    }
    let starts: Vec<usize> = drawing[1..].iter().map(|line| line.start).collect();
    sheet.places = Places::Characters(starts, left + 1, 2);
    sheet.thin_walls = Some(walls);
    outside::round_drawing(sheet, input, &drawing)
}
