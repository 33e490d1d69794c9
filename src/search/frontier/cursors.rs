//! The frontier where there are two costs: of a straight move, and of a diagonal one or a turn.
//!
//! States are reached in the order of their costs, so the offers at either cost are due in that order too. A cursor
//! into the order then serves as the queue of each, and there is no heap.

use super::offers::{ahead, diagonal, priced, straight};
use super::sweep::Sweep;
use crate::search::mark::STEP;

/// Makes the offers whose priorities are at least `floor`, and gives the priority of the next, or 0.
#[inline]
pub const fn run(sweep: &mut Sweep<'_>, floor: u64) -> u64 {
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

    let first_price = movement.step_cost;
    let second_price: u32 = match movement.turn_cost {
        0 => movement.diagonal(),
        cost => cost,
    };
    // Offers of one cost may come in any order, since all of them are made before the states that they reach make any. Only
    // where steps are free must they go by their steps too.
    let by_steps = first_price == 0;
    let floor_cost = (floor >> 32) as u32;
    let floor = if by_steps || floor_cost == 0 {
        floor
    } else {
        (floor_cost as u64) << 32
    };
    // Facing away from the better way along an axis helps only at the start, or where something is worth going back
    // for.
    let never_back = turns
        && movement.heading.is_none()
        && movement.step_cost != 0
        && !sweep.grid.has_special_cells();
    let (mut first_due, mut second_due): (u32, u32) = (0, 0);
    let (mut first_state, mut second_state): (usize, usize) = (0, 0);
    let (mut now, mut ceiling);

    // Finds the cost word of a cursor's next offer, or leaves it 0.
    macro_rules! look {
        ($cursor:ident, $state:ident, $due:ident, $price:ident) => {
            if let 0 = $due
                && $cursor < tail
            {
                $state = order[$cursor] as usize;
                let left = costs[$state];
                if left > $price {
                    $due = left - $price;
                } else {
                    sweep.overflowed = true;
                }
            }
        };
    }
    // Ends the run if the offer that is due, whose mark this is, lies under the floor.
    macro_rules! stop_at_floor {
        ($mark:expr) => {
            if now <= floor_cost {
                if let 0 = now {
                    break 0;
                }
                let priority = (now as u64) << 32u32 | ($mark | 15) as u64;
                if priority < floor {
                    break priority;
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
                // Setting the cost without a mark rejects every turn, and every move that costs more.
                if never_back && let 0 = costs[state ^ 1] {
                    costs[state ^ 1] = now;
                }
            })
        }};
    }

    macro_rules! turn {
        ($state:expr, $mark:ident) => {{
            let turned = $state;
            take!(turned, $mark, costs[turned] == 0 || marks[turned] != 0)
        }};
    }

    let next = loop {
        look!(first, first_state, first_due, first_price);
        look!(second, second_state, second_due, second_price);
        if first_due >= second_due
            && !(by_steps
                && first_due == second_due
                && first_due > 0
                && marks[first_state] | 15 <= marks[second_state] | 15)
        {
            now = first_due;
            stop_at_floor!(marks[first_state] - STEP);
            ceiling = (marks[first_state] | 15) - 16;
            first_due = 0;
            first += 1;
            if turns {
                ahead!(sweep, cells, row, first_state, advance)
            } else {
                straight!(sweep, cells, cols, first_state, offer)
            }
        } else {
            now = second_due;
            let mark = marks[second_state];
            stop_at_floor!(if turns { mark } else { mark - STEP });
            second_due = 0;
            second += 1;
            if turns {
                turn!(second_state ^ 2, mark);
                turn!(second_state ^ 3, mark);
            } else {
                ceiling = (mark | 15) - 16;
                diagonal!(sweep, cells, cols, second_state, offer)
            }
        }
    };
    if tail > 0 {
        sweep.last = (costs[order[tail - 1] as usize] as u64) << 32;
    }
    (sweep.heads, sweep.tail) = ([first, second], tail);
    next
}
