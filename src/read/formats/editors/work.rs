//! A limit on the work of laying one map's tiles and shapes, which a small file could make endless.

use crate::memory::can_allocate;
use crate::read::{Result, no_memory, problem};

/// Shapes may cover the map so many times over, within these bounds.
const MOST_COVERS: u64 = 64;
const LEAST_LIMIT: u64 = 1 << 28;
const GREATEST_LIMIT: u64 = 1 << 30;
/// The work between two checks for free memory. A unit of work allocates at most a byte.
const BETWEEN_PROBES: u64 = 1 << 24;

/// What a name or a crossing counts for, where painting a cell counts for 1.
pub const ITEM: u64 = 128;
/// What a corner of an outline counts for, and so does a cut, or a cell that is kept in a list.
pub const ENTRY: u64 = 32;

pub struct Work {
    done: u64,
    limit: u64,
    next_probe: u64,
}

impl Default for Work {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Work {
    pub fn new(cells: usize) -> Self {
        let limit = (MOST_COVERS * cells as u64).clamp(LEAST_LIMIT, GREATEST_LIMIT);
        Self {
            done: 0,
            limit,
            next_probe: BETWEEN_PROBES,
        }
    }

    /// Call this before the work is done.
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.done = self.done.saturating_add(work);
        if self.done > self.limit {
            return Err(problem!(
                "the map's shapes are too many or too large: laying them takes more work than the limit, which is that of painting {} cells",
                self.limit,
                help =
                    "merge those that overlap, or draw them as tiles that have the size of a cell"
            ));
        }
        if self.done > self.next_probe {
            self.next_probe = self.done + BETWEEN_PROBES;
            if !can_allocate(work + 2 * BETWEEN_PROBES) {
                return Err(no_memory("lay the map's shapes"));
            }
        }
        Ok(())
    }
}
