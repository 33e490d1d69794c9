//! The frontier where there are two costs: of a straight move, and of a diagonal one or a turn.
//!
//! States are reached in the order of their keys, so the offers at either cost are due in that order too. A cursor
//! into the order then serves as the queue of each, and there is no heap.

use super::offers::{ahead, diagonal, priced, straight};
use super::sweep::Sweep;
use crate::search::mark::STEP;

/// Makes the offers whose keys are at least `floor`, and gives the key of the next, or 0.
pub(super) const fn run(sweep: &mut Sweep<'_>, floor: u64) -> u64 {
    let movement = sweep.grid.movement;
    let cells = sweep.grid.cells;
    let cols = sweep.grid.size.cols;
    let row = 4 * cols;
    let turns = movement.turn_cost != 0;
    let marks = &mut *sweep.marks;
    let costs = &mut *sweep.costs;
    let order = &mut *sweep.order;
    let [mut first, mut second] = sweep.heads;
    let mut tail = sweep.tail;

    // What each kind of offer takes from a key, and the greatest key that then leaves nothing of the cost.
    let first_drop = (movement.step_cost as u64) << 32 | STEP as u64;
    let second_drop = if turns {
        (movement.turn_cost as u64) << 32
    } else {
        (movement.diagonal() as u64) << 32 | STEP as u64
    };
    let first_least = first_drop.saturating_add(u32::MAX as u64);
    let second_least = second_drop.saturating_add(u32::MAX as u64);
    // To face away from the better way along an axis helps only one who must begin so, or who has a reason to go back.
    let never_back = turns
        && movement.heading.is_none()
        && movement.step_cost != 0
        && !sweep.grid.has_special_cells();
    let mut first_due = 0;
    let mut second_due = 0;
    let mut first_state = 0;
    let mut second_state = 0;
    let (mut now, mut ceiling);

    macro_rules! look {
        ($cursor:ident, $state:ident, $due:ident, $drop:ident, $least:ident) => {
            if let 0 = $due
                && $cursor < tail
            {
                $state = order[$cursor] as usize;
                let key = (costs[$state] as u64) << 32u32 | (marks[$state] | 15) as u64;
                if key > $least {
                    $due = key - $drop;
                } else {
                    sweep.overflowed = true;
                }
            }
        };
    }
    macro_rules! take {
        ($state:expr, $mark:expr $(, $allowed:expr)?) => {{
            let state = $state;
            priced!(marks, costs, now, state, $mark, [$($allowed)?], {
                order[tail] = state as u32;
                tail += 1;
            })
        }};
    }
    macro_rules! offer {
        ($state:expr, $low:expr $(, $allowed:expr)?) => {
            take!($state, ceiling ^ $low $(, $allowed)?)
        };
    }

    macro_rules! advance {
        ($state:expr, $low:expr) => {{
            let state = $state;
            priced!(marks, costs, now, state, ceiling ^ $low, [], {
                order[tail] = state as u32;
                tail += 1;
                // A cost without a mark turns away the offers that are dearer.
                if never_back && let 0 = costs[state ^ 1] {
                    costs[state ^ 1] = now;
                }
            })
        }};
    }

    let next = loop {
        look!(first, first_state, first_due, first_drop, first_least);
        look!(second, second_state, second_due, second_drop, second_least);
        if first_due >= second_due {
            if first_due < floor {
                break first_due;
            }
            now = (first_due >> 32u32) as u32;
            ceiling = first_due as u32;
            first_due = 0;
            first += 1;
            if turns {
                ahead!(sweep, cells, row, first_state, advance)
            } else {
                straight!(sweep, cells, cols, first_state, offer)
            }
        } else {
            if second_due < floor {
                break second_due;
            }
            now = (second_due >> 32u32) as u32;
            second += 1;
            if turns {
                let mark = marks[second_state];
                take!(second_state ^ 2, mark);
                take!(second_state ^ 3, mark);
            } else {
                ceiling = second_due as u32;
                diagonal!(sweep, cells, cols, second_state, offer)
            }
            second_due = 0;
        }
    };
    if tail > 0 {
        sweep.last = (costs[order[tail - 1] as usize] as u64) << 32;
    }
    (sweep.heads, sweep.tail) = ([first, second], tail);
    next
}
