//! Finds what is to blame for a maze without a route: a lock, an obstacle, or walls.

use super::keys::Locks;
use super::obstacle::{self, Objective};
use super::survey::Survey;
use super::text::Text;
use super::{Scratch, sealed};
use crate::grid::board::{ALL_SIDES, FLOOR, Grid, SPECIAL, close_sides};
use crate::grid::cell::Cell;
use crate::grid::inline::{tile, unrolled};
use crate::grid::spec::{Ends, Spec};
use crate::search::reach::reach;

pub(super) const fn write(text: &mut Text, spec: &Spec<'_>, mut scratch: Scratch<'_>) {
    let (objective, grid) = narrow(spec, scratch.buffer);
    let coin = [match objective {
        Objective::Coin(cell) => cell,
        _ => spec.ends.start,
    }];
    let ends = if let Objective::Coin(_) = objective {
        Ends {
            goals: &coin,
            ..spec.ends
        }
    } else {
        spec.ends
    };
    let asked = Spec {
        grid,
        ends,
        ..*spec
    };

    if !grid.specials.is_reversible() {
        if !obstacle::write(text, spec, &asked, objective, &mut scratch) {
            let mended = sealed::opening_helps(&asked, &mut scratch);
            let survey = Survey::breached(grid, ends, scratch.cells, scratch.buffer);
            if mended {
                sealed::write(text, spec, objective, &survey)
            } else {
                obstacle::several(text, spec, objective, scratch.buffer)
            }
        }
        return;
    }
    if grid.has_doors()
        && let Some(locks) = Locks::find(grid, ends, scratch.buffer)
    {
        return locks.write(text, spec, false, scratch.buffer);
    }
    let survey = Survey::breached(grid, ends, scratch.cells, scratch.buffer);
    if survey.walls > 0 {
        return sealed::write(text, spec, objective, &survey);
    }
    let Some(locks) = Locks::find(without_walls(&grid, scratch.cells), ends, scratch.buffer) else {
        panic!("without walls, only doors are in the way")
    };
    locks.write(text, spec, true, scratch.buffer);
}

/// The least part of the job that cannot be done, and the grid on which only that is asked.
const fn narrow<'g>(spec: &Spec<'g>, buffer: &mut [u32]) -> (Objective, Grid<'g>) {
    const fn collecting<'g>(spec: &Spec<'g>, coins: u64) -> Grid<'g> {
        Grid {
            specials: spec.grid.specials.waiving(0, coins),
            ..spec.grid
        }
    }
    let grid = &spec.grid;
    let ends = spec.ends;
    let bare = collecting(spec, 0);
    if grid.specials.coins == 0
        || !ends.goals.is_empty() && obstacle::has_no_route(&bare, ends, buffer)
    {
        return (Objective::Goal, bare);
    }
    let spots = grid.specials.spots;
    let mut index = 0;
    if let Ok(reach) = reach(
        &bare,
        ends.start.row * grid.size.cols + ends.start.col,
        buffer,
    ) {
        while index < spots.len() {
            let at = spots[index] as usize;
            if tile!(grid, at).coin != 0 && reach.marks[at] == 0 {
                return (Objective::Coin(grid.size.cell(at)), bare);
            }
            index += 1;
        }
    }
    index = 0;
    while index < spots.len() {
        let cell: Cell = grid.size.cell(spots[index] as usize);
        let coin = tile!(grid, spots[index] as usize).coin;
        if coin != 0 && obstacle::has_no_route(&collecting(spec, coin), ends, buffer) {
            return (Objective::Return(cell), collecting(spec, coin));
        }
        index += 1;
    }
    (Objective::All, *grid)
}

const fn without_walls<'g>(grid: &Grid<'g>, cells: &'g mut [u8]) -> Grid<'g> {
    let mut at = 0;
    unrolled!(while (at < cells.len()) {
        cells[at] = FLOOR | SPECIAL | ALL_SIDES;
        at += 1;
    });
    close_sides(cells, grid.size, grid.movement.wrap);
    Grid {
        cells,
        thin: false,
        ..*grid
    }
}
