//! The plain breadth-first search, outward from the goals, for a grid whose states are just its cells.

use super::field::{STEP, tied};
use crate::grid::board::{DOWN, Grid, LEFT, RIGHT, UP};
use crate::grid::inline::unrolled;

/// Marks cells outward from the `seeds` that head the queue, until `stop` is final or all are marked.
pub(super) const fn spread(
    grid: &Grid<'_>,
    seeds: usize,
    stop: usize,
    marks: &mut [u32],
    queue: &mut [u32],
) {
    let (cells, cols) = (grid.cells, grid.size.cols);
    let (mut head, mut tail) = (0, seeds);

    // `$back` is the move from the neighbour to this cell, as its place in `Direction::ALL`.
    macro_rules! visit {
        ($next:expr, $level:ident, $back:expr) => {{
            let next = $next;
            let old = marks[next];
            if old == 0 {
                marks[next] = $level | $back;
                queue[tail] = next as u32;
                tail += 1;
            } else if old >= $level {
                marks[next] = tied!(old, $level | $back);
            }
        }};
    }

    unrolled!(while (head < tail) {
        let at = queue[head] as usize;
        if at == stop {
            return;
        }
        head += 1;
        let sides = cells[at];
        let level = (marks[at] | const { STEP - 1 }) + 1;
        if sides & UP != 0 {
            visit!(at - cols, level, 1)
        }
        if sides & DOWN != 0 {
            visit!(at + cols, level, 0)
        }
        if sides & RIGHT != 0 {
            visit!(at + 1, level, 3)
        }
        if sides & LEFT != 0 {
            visit!(at - 1, level, 2)
        }
    });
}
