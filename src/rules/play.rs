//! The facts about all that a player can do: what no play reaches, and how a play can lose.

use crate::grid::error::Error;
use crate::grid::grid::{Grid, WALL, tile};
use crate::grid::macros::unrolled;
use crate::grid::route::Route;
use crate::grid::spec::Spec;
use crate::search::reach::reach;
use crate::search::shortest::from_goals;
use crate::search::ways::Target;
use crate::space;

/// What no play enters.
pub(crate) struct Stranded<'b> {
    /// Not 0 for each cell that some play does enter.
    pub(crate) marks: &'b [u32],
    pub(crate) cells: usize,
    pub(crate) items: usize,
}

#[inline]
pub(crate) const fn stranded<'b>(
    spec: &Spec<'_>,
    buffer: &'b mut [u32],
) -> Result<Stranded<'b>, Error> {
    let grid = &spec.grid;
    let reach = match grid.open_index(spec.ends.start) {
        Ok(start) => reach(grid, start, buffer),
        Err(error) => Err(error),
    };
    let (marks, cells) = match reach {
        Ok(reach) => (reach.marks, spec.open - reach.count),
        Err(error) => return Err(error),
    };
    let mut items = 0;
    let mut at = if cells > 0 && spec.rules.items {
        0
    } else {
        marks.len()
    };
    unrolled!(while (at < marks.len()) {
        if grid.cells[at] != WALL && marks[at] == 0 {
            items += tile!(grid, at).item as usize;
        }
        at += 1;
    });
    Ok(Stranded {
        marks,
        cells,
        items,
    })
}

/// The fewest moves after which the level cannot be finished or, with nothing to finish, the start not be reached.
#[inline]
pub const fn losing<'b>(
    spec: &Spec<'_>,
    buffer: &'b mut [u32],
) -> Result<Option<Route<'b>>, Error> {
    let grid = Grid {
        movement: spec.grid.movement.unpriced(),
        ..spec.grid
    };
    let start = grid.size.at(spec.ends.start);
    if space::can_walk_back(&grid, start) {
        return Ok(None);
    }
    let home = [spec.ends.start];
    let goals = if spec.has_aim() {
        spec.ends.goals
    } else {
        &home
    };
    let start = space::start(&grid, start);
    match from_goals(&grid, start, goals, Target::Stuck, buffer) {
        Ok(answer) => Ok(Some(answer.route)),
        Err(Error::NoRoute) => Ok(None),
        Err(error) => Err(error),
    }
}
