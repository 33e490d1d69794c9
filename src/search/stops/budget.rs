//! How much a search between stops may do, in the calls and loop turns that rustc counts.

use crate::grid::board::Grid;
use crate::grid::limits::STOPS_WORK;

/// So much may be spent and then thrown away, and still leave room for the layers within rustc's count.
const TRIAL_WORK: u64 = 1_000_000;

pub(super) struct Budget {
    /// What is left beside the floods.
    work: u64,
    /// The layers that could be searched instead, and the work of each.
    layers: u64,
    layer_work: u64,
}

impl Budget {
    /// A buffer that has room for more layers than rustc may search allows as much work as they would take. `None` if
    /// the floods alone are too much.
    pub(super) const fn new(
        grid: &Grid<'_>,
        words: usize,
        floods: u64,
        flood_states: u64,
    ) -> Option<Self> {
        // The frontiers for unequal costs are not unrolled.
        let layer_work = flood_states * if grid.movement.is_weighted() { 5 } else { 1 };
        let layers = grid.layers_in(words);
        let all = if layers * layer_work > STOPS_WORK {
            layers * layer_work
        } else {
            STOPS_WORK
        };
        let Some(work) = all.checked_sub(floods * layer_work) else {
            return None;
        };
        Some(Self {
            work,
            layers: if layers < grid.fewest_layers() {
                0
            } else {
                layers
            },
            layer_work,
        })
    }

    /// Whether to stop after this work on so many sets of latches: at the limit, or because layers would do better.
    pub(super) const fn is_spent(&self, work: u64, sets: u64) -> bool {
        work > self.work
            || work > TRIAL_WORK && sets <= self.layers && work > sets * self.layer_work
    }
}
