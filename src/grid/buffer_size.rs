//! How much room a search needs, and how much it may have. This is arithmetic: nothing here searches.
//!
//! A search has a layer of states for each set of latches. In a layer a state is a cell and, where turns cost, the
//! way faced.

use super::cell::Size;
use super::grid::Grid;
use super::limits::{
    DIAGONAL_WORK, EMBEDDED_STATES, FEW_KEYS, MOST_STOPS, PLAIN_CELLS, RUN_TIME_STATES,
    SPECIAL_WORK, UNIFORM_WORK, WEIGHTED_WORK,
};
use super::macros::{max, min};
use super::route::per_word;

/// The words that the table of sets takes for each layer.
pub(crate) const TABLE_WORDS: u64 = 4;

impl Grid<'_> {
    /// The length of the `u32` buffer that any search of this grid needs.
    ///
    /// It allows for every set of keys, opened doors and coins, up to 2²⁷ states. A search seldom meets many of those, so
    /// with `spent` keys, more than 8 that are kept, or six or more coins, a shorter buffer is accepted. That is an error
    /// only if it proves too short.
    pub const fn buffer_len(&self) -> usize {
        let Size { rows, cols } = self.size;
        if self.is_simple() {
            return self.movement.buffer_words(rows, cols, self.specials.bits());
        }
        let most: u64 = RUN_TIME_STATES / self.layer_states();
        self.words(max!(1, min!(most, self.sets())))
    }

    /// Otherwise only the search can tell how much it needs.
    pub(crate) const fn needs_whole_buffer(&self) -> bool {
        !self.may_be_sparse() && !self.may_search_stops()
    }

    /// Whether it has nothing beyond a few keys that are kept.
    const fn is_simple(&self) -> bool {
        !self.specials.is_directed() && self.specials.coins == 0 && !self.may_be_sparse()
    }

    /// The number of sets of latches, whether they can be met or not.
    pub(crate) const fn sets(&self) -> u64 {
        2u64.saturating_pow(self.specials.bits())
    }

    /// Whether so few of those are likely to be met that it pays to find out which.
    pub(crate) const fn may_be_sparse(&self) -> bool {
        self.specials.spenders != 0
            || (self.specials.keys & self.specials.latches).count_ones() > FEW_KEYS
    }

    /// The floods that a search between so many stops takes: into each, into the goals, and in each layer of the route.
    pub(crate) const fn floods(&self, stops: usize) -> u64 {
        (stops * self.movement.headings()) as u64 + self.specials.latches.count_ones() as u64 + 2
    }

    /// Whether so many floods are well under one for each set of latches.
    pub(crate) const fn are_fewer_than_layers(&self, floods: u64) -> bool {
        (2 * floods) as u128 <= 1 << self.specials.latches.count_ones()
    }

    /// Whether a search between stops may pay. It also depends on the doors, which take a look at every cell to count.
    pub(crate) const fn may_search_stops(&self) -> bool {
        let latch_cells = self.specials.latch_cells.len();
        self.specials.latches != 0
            && latch_cells + 2 <= MOST_STOPS
            && self.are_fewer_than_layers(self.floods(latch_cells))
    }

    /// The layers that a buffer has room for, with their table.
    pub(crate) const fn layers_in(&self, words: usize) -> u64 {
        (words as u64).saturating_sub(self.work_words() + 2) / (self.layer_words() + TABLE_WORDS)
    }

    /// The fewest layers that a search can do with: any coin may be taken or left.
    pub(crate) const fn fewest_layers(&self) -> u64 {
        2u64.saturating_pow(self.specials.coins.count_ones())
    }

    /// The fewest floods of the grid that any search of it takes.
    pub(crate) const fn fewest_floods(&self) -> u64 {
        let between_stops = self.floods(self.specials.latch_cells.len());
        if self.may_search_stops() && between_stops < self.fewest_layers() {
            between_stops
        } else {
            self.fewest_layers()
        }
    }

    pub(crate) const fn layer_states(&self) -> u64 {
        self.movement.states(self.size.rows, self.size.cols, 0)
    }

    /// A mark for each state, and a cost where costs differ.
    pub(crate) const fn layer_words(&self) -> u64 {
        self.layer_states() * if self.movement.is_weighted() { 2 } else { 1 }
    }

    /// The words that hold the longest possible route, which enters a cell again only with a new latch.
    pub(crate) const fn route_len(&self) -> usize {
        let moves = self.cells.len() as u64 * (self.specials.bits() as u64 + 1);
        moves.div_ceil(per_word(self.movement.directions()) as u64) as usize
            + self.specials.portals.len()
    }

    /// The words beside the layers: for a frontier, and later for two routes, a path, or the walls to open.
    pub(crate) const fn work_words(&self) -> u64 {
        let bits = self.specials.bits() as u64;
        let frontier = 2 * self.layer_states()
            + (self.specials.latch_cells.len() * self.movement.headings()) as u64;
        let path =
            self.cells.len() as u64 * (bits + 1 + (bits > 0) as u64) + self.route_len() as u64;
        max!(max!(frontier, path), 2 * self.route_len() as u64)
    }

    /// The length of a buffer that has room for so many layers.
    pub(crate) const fn words(&self, layers: u64) -> usize {
        if self.specials.latches == 0 && self.specials.portals.is_empty() {
            return self.movement.buffer_len(self.size.rows, self.size.cols);
        }
        let in_layers: u128 = layers as u128 * (self.layer_words() + TABLE_WORDS) as u128;
        let words: u128 = in_layers + self.work_words() as u128 + 2;
        min!(words, usize::MAX as u128) as usize
    }

    /// The most layers that rustc can search, given how many cells are open and how many of those are special.
    pub(crate) const fn embedded_layers(&self, open: usize, special: usize) -> u64 {
        let (work, limit) = self.embedded_work(open, special);
        let layers: u64 = min!(limit / work, EMBEDDED_STATES / self.layer_states());
        // A map of so few states is never refused, however many of its cells are special.
        let small: u64 = [UNIFORM_WORK, WEIGHTED_WORK][self.movement.is_weighted() as usize] / 2;
        if self.is_simple() && self.sets() * self.layer_states() <= small || layers > self.sets() {
            self.sets()
        } else {
            layers
        }
    }

    /// What one layer costs rustc, in ordinary states, and the limit for all layers.
    pub(crate) const fn embedded_work(&self, open: usize, special: usize) -> (u64, u64) {
        let work = (open as u64 + special as u64 * SPECIAL_WORK) * self.movement.headings() as u64;
        let limit = if self.is_plain() {
            PLAIN_CELLS
        } else if !self.movement.is_weighted() {
            UNIFORM_WORK
        } else if self.movement.terrain || self.movement.turn_cost != 0 || self.has_special_cells()
        {
            WEIGHTED_WORK
        } else {
            DIAGONAL_WORK
        };
        (if work == 0 { 1 } else { work }, limit)
    }
}
