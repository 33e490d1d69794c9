//! The facts about all that a player can do: what no play reaches, and how a play can lose.

use crate::grid::{Cell, Error, Grid, Route, Spec, WALL, tile, try_ok, unrolled};
use crate::search::mark::Target;
use crate::search::reach::{Reach, reach};
use crate::search::shortest::from_goals;
use crate::space;

/// What no play enters.
pub struct Stranded<'b> {
    /// Not 0 for each cell that some play does enter.
    pub marks: &'b [u32],
    pub cells: usize,
    pub items: usize,
}

#[inline]
pub const fn stranded<'b>(spec: &Spec<'_>, buffer: &'b mut [u32]) -> Result<Stranded<'b>, Error> {
    let grid = &spec.grid;
    let start: usize = try_ok!(grid.open_index(spec.ends.start));
    let Reach { marks, count } = try_ok!(reach(grid, start, buffer));
    let (cells, mut items): (usize, usize) = (spec.open - count, 0);
    if cells > 0 && spec.rules.items {
        unrolled!(for at in 0..marks.len() {
            if grid.cells[at] != WALL && marks[at] == 0 {
                items += tile!(grid, at).item as usize;
            }
        });
    }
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
    let grid: Grid<'_> = spec.grid.unpriced();
    let start = grid.size.at(spec.ends.start);
    if space::can_walk_back(&grid, start) {
        return Ok(None);
    }
    let home: &[Cell] = &[spec.ends.start];
    let goals: &[Cell] = [home, spec.ends.goals][spec.has_aim() as usize];
    let start = space::start(&grid, start);
    match from_goals(&grid, start, goals, Target::Stuck, buffer) {
        Ok(answer) => Ok(Some(answer.route)),
        Err(Error::NoRoute) => Ok(None),
        Err(error) => Err(error),
    }
}
