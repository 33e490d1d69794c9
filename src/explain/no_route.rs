//! Finds what is to blame for a maze without a route: a lock, an obstacle, or walls.

use super::blame;
use super::draft::DraftSpace;
use super::objective::{Objective, reach_unfinished};
use super::obstacle::Obstacle;
use super::repairs::{Remainder, Repairs};
use super::sealed::Sealed;
use super::survey::{REACHED, Survey};
use super::text::Text;
use crate::grid::{Grid, Spec, each};

#[inline]
pub const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    space: &mut DraftSpace<'_>,
    buffer: &mut [u32],
) {
    let objective: Objective = match spec.grid.specials.coins {
        0 => Objective::Goal,
        _ => Objective::unmet(&spec.grid, spec.ends, buffer),
    };
    let mut repairs = Repairs::new(spec, space);
    let mut is_met: bool = repairs.remove_obstacles(0, objective, buffer);
    if !is_met && repairs.list().is_empty() {
        if blame_walls(text, spec, objective, space, buffer) {
            return;
        }
        repairs = Repairs::new(spec, space);
        is_met = repairs.remove_anything(objective, buffer);
    }
    if is_met {
        repairs.finish(Some(objective), buffer);
    }
    blame::write(text, spec, objective, &repairs, buffer);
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
    let mut repairs = Repairs::new(spec, space);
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
