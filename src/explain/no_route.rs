//! Finds what is to blame for a maze without a route: a lock, an obstacle, or walls.

use super::draft::{Draft, DraftSpace};
use super::keys::LockedDoors;
use super::objective::{Objective, reach_unfinished};
use super::obstacle::{self, Obstacle};
use super::repairs::{Remainder, Repairs};
use super::sealed::Sealed;
use super::survey::{REACHED, Survey};
use super::text::Text;
use crate::grid::grid::{ALL_SIDES, FLOOR, Grid, SPECIAL, close_sides};
use crate::grid::macros::{each, unrolled};
use crate::grid::spec::{Ends, Spec};

#[inline]
pub(super) const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    space: &mut DraftSpace<'_>,
    buffer: &mut [u32],
) {
    let objective: Objective = match spec.grid.specials.coins {
        0 => Objective::Goal,
        _ => Objective::unmet(&spec.grid, spec.ends, buffer),
    };
    let (grid, ends): (Grid<'_>, Ends<'_>) =
        (objective.grid(&spec.grid, 0), objective.ends(spec.ends));
    if grid.specials.is_reversible() {
        if grid.has_doors()
            && let Some(locks) = LockedDoors::find(grid, ends, buffer)
        {
            return locks.write(text, spec, false, space, buffer);
        }
        if !blame_walls(text, spec, objective, space, buffer) {
            let Some(locks) = LockedDoors::find(without_walls(&grid, space.cells), ends, buffer)
            else {
                panic!("without walls, only doors are in the way")
            };
            locks.write(text, spec, true, space, buffer);
        }
        return;
    }
    let mut repairs = Repairs::new(Draft::new(spec.grid, space), spec.ends);
    let mut is_met: bool = repairs.remove_obstacles(objective, buffer);
    if !is_met && repairs.list().is_empty() {
        if blame_walls(text, spec, objective, space, buffer) {
            return;
        }
        repairs = Repairs::new(Draft::new(spec.grid, space), spec.ends);
        is_met = repairs.remove_anything(objective, buffer);
    }
    if is_met {
        repairs.finish(Some(objective), buffer);
    }
    obstacle::write(text, spec, objective, &repairs, buffer);
}

/// Writes the explanation if opening walls is enough for the objective.
#[inline]
const fn blame_walls(
    text: &mut Text,
    spec: &Spec<'_>,
    objective: Objective,
    space: &mut DraftSpace<'_>,
    buffer: &mut [u32],
) -> bool {
    let grid: Grid<'_> = objective.grid(&spec.grid, 0);
    let survey = Survey::breached(grid, objective.ends(spec.ends), space.cells, buffer);
    if survey.walls == 0 {
        return false;
    }
    let mut sealed = Sealed::new(spec, &survey);
    let is_reversible: bool = grid.specials.is_reversible();
    // A survey is exact where every move can be undone. Elsewhere it holds every key, and no goal is shut to it.
    if is_reversible {
        sealed.show_region(survey.marks, REACHED, survey.reached);
        if spec.grid.specials.coins == 0 {
            sealed.write(text, objective, &[], Remainder::Route);
            return true;
        }
    }
    let mut repairs = Repairs::new(Draft::new(spec.grid, space), spec.ends);
    each!(for index in 0..survey.walls {
        repairs.draft.set(Obstacle::Wall(survey.wall(index)), false);
    });
    if !is_reversible {
        if repairs.route(objective, 0, buffer).is_err() {
            return false;
        }
        if let Ok(reach) = reach_unfinished(&spec.grid, spec.ends.start, buffer) {
            sealed.show_region(reach.marks, u32::MAX, reach.count);
        }
    }
    repairs.finish(Some(objective), buffer);
    sealed.write(text, objective, repairs.list(), repairs.remainder);
    true
}

#[inline]
const fn without_walls<'g>(grid: &Grid<'g>, cells: &'g mut [u8]) -> Grid<'g> {
    unrolled!(for at in 0..cells.len() {
        cells[at] = FLOOR | SPECIAL | ALL_SIDES;
    });
    close_sides(cells, grid.size, grid.movement);
    Grid {
        cells,
        thin: false,
        ..*grid
    }
}
