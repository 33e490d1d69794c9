//! How much a search between stops may do, in the calls and loop turns that rustc counts.

use crate::grid::limits::STOPS_WORK;
use crate::grid::{Grid, RUSTC_COUNT, min, try_some};
use crate::search::mark::Target;

/// The floods and the search together. The rest of rustc's count is for listing the stops and for walking the route.
const ALL_WORK: u64 = RUSTC_COUNT / 8 * 7;
/// The work that a route may waste here and still leave enough of rustc's count to search by layers.
const TRIAL_WORK: u64 = 1_000_000;

/// At run time a search may do this many times the work of the layers. It then runs out of work and memory together.
const RUN_TIME_FACTOR: u64 = 4;

pub struct Budget {
    /// What is left beside the floods.
    work: u64,
    /// The work after which the layers may take over.
    trial: u64,
    /// The layers that could be searched, and the work of each.
    layers: u64,
    layer_work: u64,
}

impl Budget {
    /// A buffer that has room for more layers than rustc may search allows work in proportion. `None` if the
    /// floods alone are too much.
    pub const fn new(
        grid: &Grid<'_>,
        target: Target,
        words: usize,
        floods: u64,
        flood_states: u64,
    ) -> Option<Self> {
        // The frontiers for unequal costs are not unrolled.
        let layer_work = flood_states * if grid.movement.is_weighted() { 5 } else { 1 };
        let layers = grid.layers_in(words);
        let (all, most): (u64, u64) = match layers * layer_work {
            ..=ALL_WORK => (ALL_WORK, STOPS_WORK),
            large => (RUN_TIME_FACTOR * large, u64::MAX),
        };
        Some(Self {
            work: min!(try_some!(all.checked_sub(floods * layer_work)), most),
            // Both searches would meet every set of latches, so their speeds show at once which is better.
            trial: TRIAL_WORK / if let Target::Stuck = target { 10 } else { 1 },
            layers: layers * (layers >= grid.fewest_layers()) as u64,
            layer_work,
        })
    }

    /// The part that may go into proving that there is no route. A level that has one seldom needs a hundredth of it.
    pub const fn for_a_proof(&self) -> u64 {
        self.work / 16
    }

    /// Whether to stop after this work on so many sets of latches: at the limit, or because layers would do better.
    pub const fn is_spent(&self, work: u64, sets: u64) -> bool {
        let layers_would_do: bool = sets <= self.layers && work > sets * self.layer_work;
        work > self.work || (work > self.trial && layers_would_do)
    }
}
