//! Breadth-first by number of detours: the fast search, for a plain grid with one goal.
//!
//! Each move goes one nearer to the goal by rows plus columns, or is a detour and goes one further. So a route with `k`
//! detours is `2k` longer than the straight distance, and taking routes level by level of `k` finds a shortest one while
//! leaving most of an open map unseen (Hadlock, 1977).
//!
//! Within a level, moves toward the goal are followed at once in the order up, down, right, left, and each detour is
//! queued as it is met. That visits a level's routes in dictionary order, and queues the next level's in that order too.
//! The first route to claim a cell is therefore the one that the tie rule names.

use super::answer::Answer;
use crate::grid::{Cell, Error, Grid, try_ok, unrolled};

/// The route between two open cells. The buffer's first word for each cell must be 0: a fresh array costs rustc nothing.
///
/// It gives `TooMuchWork` once the detours that it has queued, times the levels that it has finished, are more than the
/// allowance. Both are high only where the route winds, and then little of the map is left unseen.
#[inline]
pub const fn search<'b>(
    grid: &Grid<'_>,
    [start, goal]: [Cell; 2],
    allowance: u64,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let cols: usize = grid.size.cols;
    let (from, to): (usize, usize) = (start.row * cols + start.col, goal.row * cols + goal.col);
    let (marks, words) = buffer.split_at_mut(grid.cells.len());
    let steps: usize = try_ok!(explore(grid, from, to, allowance, marks, words));
    trace(cols, to, steps, marks, words);
    Answer::plain(grid, [start, goal], steps, words, None)
}

/// The number of steps from `start` to `goal`, leaving the way back in `marks`, which must be zeroed.
///
/// An entry of the stack or queue is a cell, above four bits for the sides by which it may be left. A mark's low four
/// bits are those sides too: they lack the side by which the cell was entered.
#[inline]
const fn explore(
    grid: &Grid<'_>,
    start: usize,
    goal: usize,
    allowance: u64,
    marks: &mut [u32],
    work: &mut [u32],
) -> Result<usize, Error> {
    if start == goal {
        return Ok(0);
    }
    let cells = grid.cells;
    let cols = grid.size.cols;
    let goal_col = goal % cols;
    let goal_row_first = goal - goal_col;
    let goal_row_last = goal_row_first + cols - 1;
    let mut steps = (start / cols).abs_diff(goal / cols) + (start % cols).abs_diff(goal_col);

    // At most two detours lead into a cell.
    let (queue, stack) = work.split_at_mut(2 * cells.len());
    let (mut head, mut level_end, mut tail): (usize, usize, usize) = (0, 0, 0);
    let (mut top, mut levels): (usize, u64) = (0, 0);
    let mut at = start;
    // The sides of `at` still to try. The first in order has the highest bit, so one comparison tests for it.
    let mut sides = cells[start] as u32 & 15;
    marks[start] = 15;
    // Going sideways and then up or down never wins a tie against the same two moves in the other order. So after a
    // sideways move, a vertical one is tried only if the cell before had none. Thin walls might bar that other order.
    let always: u32 = if grid.thin { 15 } else { 3 };

    macro_rules! try_side {
        ($cell:lifetime, $side:literal, $next:expr, $nearer:expr, $onward:expr) => {
            if sides >= $side {
                sides ^= $side;
                if $nearer {
                    let next = $next;
                    if let 0 = marks[next] {
                        let onward = $onward;
                        marks[next] = onward;
                        if next == goal {
                            return Ok(steps);
                        }
                        if sides > 0 {
                            stack[top] = (at as u32) << 4u32 | sides;
                            top += 1;
                        }
                        sides = cells[next] as u32 & onward;
                        at = next;
                        break $cell;
                    }
                } else {
                    queue[tail] = ($next as u32) << 4u32 | $onward;
                    tail += 1;
                }
            }
        };
    }

    unrolled!(loop {
        'cell: {
            if sides >= 4 {
                try_side!('cell, 8, at - cols, at > goal_row_last, 0b1011);
                try_side!('cell, 4, at + cols, at < goal_row_first, 0b0111);
            }
            if sides > 0 {
                try_side!('cell, 2, at + 1, at % cols < goal_col, (!cells[at] as u32 | always) & 0b1110);
                try_side!('cell, 1, at - 1, at % cols > goal_col, (!cells[at] as u32 | always) & 0b1101);
            }
            if top > 0 {
                top -= 1;
                let entry = stack[top];
                at = (entry >> 4u32) as usize;
                sides = entry & 15;
                break 'cell;
            }
            if head == level_end {
                if head == tail {
                    return Err(Error::NoRoute);
                }
                levels += 1;
                if tail as u64 * levels > allowance {
                    return Err(Error::TooMuchWork);
                }
                level_end = tail;
                steps += 2;
            }
            let entry = queue[head];
            at = (entry >> 4u32) as usize;
            head += 1;
            if let 0 = marks[at] {
                marks[at] = entry;
                sides = cells[at] as u32 & entry & 15;
            }
        }
    })
}

/// Packs the moves of the route that `explore` found into `words`.
const fn trace(cols: usize, goal: usize, steps: usize, marks: &[u32], words: &mut [u32]) {
    let mut at = goal;
    let mut left = steps;
    let mut word = 0;
    unrolled!(while (left > 0) {
        let mark = marks[at];
        word <<= 2u32;
        match mark & 3 {
            3 => {
                if let 0 = mark & 4 {
                    at += cols;
                } else {
                    at -= cols;
                    word |= 1;
                }
            }
            2 => {
                at -= 1;
                word |= 2;
            }
            _ => {
                at += 1;
                word |= 3;
            }
        }
        left -= 1;
        if let 0 = left & 15 {
            words[left >> 4u32] = word;
        }
    });
}
