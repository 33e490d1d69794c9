//! The frontier where all moves cost the same: a queue, which makes the search breadth-first.

use super::offers::{diagonal, straight};
use super::sweep::Sweep;
use crate::grid::unrolled;
use crate::search::mark::tied;

/// Makes the offers whose priorities are at least `floor`, and gives the priority of the next, or 0.
#[inline]
pub const fn run(sweep: &mut Sweep<'_>, floor: u64) -> u64 {
    let cells = sweep.grid.cells;
    let cols = sweep.grid.size.cols;
    let diagonals = sweep.grid.movement.diagonals as u8;
    let marks = &mut *sweep.marks;
    let order = &mut *sweep.order;
    let (mut head, mut tail) = (sweep.heads[0], sweep.tail);
    let mut level_end = head;
    // The best mark of the level that is being reached.
    let mut ceiling = 0;

    macro_rules! offer {
        ($state:expr, $low:expr $(, $allowed:expr)?) => {{
            let state = $state;
            let old = marks[state];
            if old <= ceiling $(&& $allowed)? {
                if let 0 = old {
                    marks[state] = ceiling ^ $low;
                    order[tail] = state as u32;
                    tail += 1;
                } else if old | 15 == ceiling {
                    marks[state] = tied!(old, ceiling ^ $low);
                }
            }
        }};
    }

    let next = unrolled!(twice loop {
        if head == level_end {
            if head == tail {
                break 0;
            }
            ceiling = (marks[order[head] as usize] | 15) - 16;
            if (ceiling as u64) < floor {
                break ceiling as u64;
            }
            level_end = tail;
        }
        let at = order[head] as usize;
        head += 1;
        straight!(sweep, cells, cols, at, offer);
        if let 1.. = diagonals {
            diagonal!(sweep, cells, cols, at, offer)
        }
    });
    if tail > 0 {
        sweep.last = marks[order[tail - 1] as usize] as u64;
    }
    (sweep.heads[0], sweep.tail) = (head, tail);
    next
}
