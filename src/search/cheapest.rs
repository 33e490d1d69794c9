//! The search for every other kind of movement, outward from the goals.
//!
//! Where all moves cost the same its frontier is a queue, and it is breadth-first. Otherwise the frontier is a heap,
//! and it is Dijkstra's least-cost search.

use super::field::{STEP, tied};
use super::heap::Planes;
use super::state::{OVERFLOW, Space, entry_cost, turns};
use crate::grid::board::{DOWN, LEFT, RIGHT, UP, WALL};
use crate::grid::inline::{NOWHERE, entered, tile, unrolled};

/// Marks states outward from the `seeds` that head the frontier, until the cheapest of the `stops` (first and last) is
/// final or all are marked.
pub(super) const fn spread(
    space: &Space<'_>,
    seeds: usize,
    stops: (usize, usize),
    planes: &mut Planes<'_>,
) {
    let Space {
        ref grid,
        cells,
        headings,
        directions,
        diagonal_cost,
        ..
    } = *space;
    let (weighted, cols, last_row) = (
        grid.movement.is_weighted(),
        grid.size.cols,
        cells - grid.size.cols,
    );
    let (mut head, mut tail, mut enough) = (0, seeds, OVERFLOW);
    let mut level;

    // The state `$before` can get to this one by the move `$dir`, and then costs `$total`.
    macro_rules! offer {
        ($before:expr, $dir:expr, $total:expr) => {{
            let before = $before;
            let old = planes.marks[before];
            if !weighted {
                if old == 0 {
                    planes.marks[before] = level | $dir;
                    planes.frontier[tail] = before as u32;
                    tail += 1;
                } else if old >= level {
                    planes.marks[before] = tied!(old, level | $dir);
                }
            } else if old == 0 || $total <= planes.costs[before] as u64 {
                tail = planes.offer(before, level | $dir, $total, tail);
            }
        }};
    }

    while head < tail {
        let state;
        if weighted {
            tail -= 1;
            state = planes.pop(tail);
            // States that cost no more than the stop may yet show that its route is not the only one.
            if planes.costs[state] > enough {
                return;
            }
        } else {
            state = planes.frontier[head] as usize;
            head += 1;
        }
        if stops.0 <= state && state <= stops.1 {
            if !weighted {
                return;
            }
            enough = planes.costs[state];
        }

        let (mut held, at) = (state / headings / cells, state / headings % cells);
        let (tile, sides, col) = (tile!(grid, at), grid.cells[at], at % cols);
        // No route stands on a door or a key without holding that key.
        if (tile.door | tile.key) as usize & !held != 0 {
            continue;
        }
        level = (planes.marks[state] | const { STEP - 1 }) + 1;
        let straight = if weighted {
            planes.costs[state] as u64 + entry_cost!(grid, at, tile, grid.movement.step_cost)
        } else {
            0
        };
        // A side at the edge is open only where the grid wraps.
        let above = if at >= cols { at - cols } else { at + last_row };
        let below = if at < last_row { at + cols } else { col };
        let right = if col + 1 < cols { at + 1 } else { at - col };
        let left = if col > 0 { at - 1 } else { at + cols - 1 };

        // A key that lies here was either held already or not.
        loop {
            let layer = held * cells;
            if headings == 4 {
                let dir = state % 4;
                let (from, side) = [(below, DOWN), (above, UP), (left, LEFT), (right, RIGHT)][dir];
                let (first, mut faced) =
                    ((layer + from) * 4, if sides & side != 0 { 0 } else { 4 });
                unrolled!(while (faced < 4) {
                    let total = straight + turns!(faced, dir) * grid.movement.turn_cost as u64;
                    offer!(first + faced, dir as u32, total);
                    faced += 1;
                });
            } else {
                if sides & DOWN != 0 {
                    offer!(layer + below, 0, straight)
                }
                if sides & UP != 0 {
                    offer!(layer + above, 1, straight)
                }
                if sides & LEFT != 0 {
                    offer!(layer + left, 2, straight)
                }
                if sides & RIGHT != 0 {
                    offer!(layer + right, 3, straight)
                }
            }
            if held & tile.key as usize == 0 {
                break;
            }
            held ^= tile.key as usize;
        }

        if directions == 8 {
            let diagonal = if weighted {
                planes.costs[state] as u64 + entry_cost!(grid, at, tile, diagonal_cost)
            } else {
                0
            };
            // With both its sides open a diagonal is allowed in every mode, which spares the full test.
            macro_rules! corner {
                ($from:expr, $sides:expr, $dir:literal, $back:literal) => {{
                    let from = $from - at;
                    if if !sides & const { $sides } == 0 {
                        grid.cells[from] != WALL
                    } else {
                        entered!(grid, at, $back) != NOWHERE
                    } {
                        offer!(from, $dir, diagonal)
                    }
                }};
            }
            corner!(below + left, DOWN | LEFT, 4, 7);
            corner!(below + right, DOWN | RIGHT, 5, 6);
            corner!(above + left, UP | LEFT, 6, 5);
            corner!(above + right, UP | RIGHT, 7, 4);
        }
    }
}
