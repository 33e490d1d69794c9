//! Dijkstra's search for diagonals that cut no corner, from the goals (canonical Dijkstra: Sturtevant and Rabin, 2016).
//!
//! Where a diagonal costs from one to two straight moves, some cheapest route to every cell goes diagonally, then straight,
//! and turns again only just past the corner of a wall. So costs are written along such runs, and only the cells past a
//! corner wait in the heap. Every cell that is nearer than the start ends with its exact cost, so a walk downhill
//! settles ties.
//!
//! It serves a build: its arrays are locals, which the interpreter indexes fastest.

use super::answer::Answer;
use super::heap::{rise, sink};
use crate::grid::{
    Cell, Error, Grid, RUSTC_COUNT, Route, STRAIGHT, Spec, copy_to, each, min, pack,
};

/// The most cells that may wait.
const HEAP: usize = 1 << 14;
/// The most loop turns of taking a cell from the heap, and of having put it there.
const HEAP_WORK: u64 = HEAP.ilog2() as u64 + 1;

/// The loop turns that it may take, and still leave enough of rustc's count for a flood.
const fn allowance(spec: &Spec<'_>) -> u64 {
    let open: u64 = spec.open as u64;
    let flood: u64 = if spec.grid.movement.is_weighted() {
        5 * open / 2
    } else {
        open
    };
    // It looks at its work only between two cells of the heap, and the runs from one may cover the grid.
    let left: u64 = (RUSTC_COUNT / 8 * 7).saturating_sub(flood + open / 2);
    min!(left, 2 * HEAP_WORK * open)
}

/// The route, packed into `words`. Its ends must be open cells, no cost may overflow, and `AREA` is at least the number of cells.
///
/// A cell may be written many times, so this gives `TooMuchWork` where a flood would do better.
pub const fn search<'w, const AREA: usize>(
    spec: &Spec<'_>,
    words: &'w mut [u32],
) -> Result<Answer<'w>, Error> {
    let grid: &Grid<'_> = &spec.grid;
    let cols: usize = grid.size.cols;
    let start: usize = spec.ends.start.row * cols + spec.ends.start.col;
    let mut cells: [u8; AREA] = [0; AREA];
    copy_to(&mut cells, grid.cells);
    let [straight, diagonal] = prices(grid);
    // The complement of each cell's cost above its steps, so that the nearer is the greater, and 0 is not reached.
    let mut nearness: [u64; AREA] = [0; AREA];
    // The complement of a nearness, above a cell.
    let mut heap: [u128; HEAP] = [0; HEAP];
    let (mut len, mut work): (usize, u64) = (0, 0);
    let allowance: u64 = allowance(spec);

    let (mut at, mut near): (usize, u64);
    macro_rules! wait {
        () => {{
            let entry: u128 = (!near as u128) << 64u32 | at as u128;
            len += 1;
            if let HEAP = len {
                return Err(Error::TooMuchWork);
            }
            let mut hole: usize = len;
            rise!(hole, entry, |above| heap[above], {
                heap[hole] = heap[above]
            });
            heap[hole] = entry;
        }};
    }
    // One move of a straight run. It has passed a corner where a flank is open that was not on the cell before.
    macro_rules! step {
        ($run:lifetime, $before:ident, $side:literal, $op:tt $by:expr, $flanks:literal) => {
            at $op $by;
            near -= straight;
            if nearness[at] >= near {
                break $run;
            }
            nearness[at] = near;
            if cells[at] != $before {
                let sides: u8 = cells[at];
                if sides & !$before & $flanks != 0 {
                    break;
                }
                if let 0 = sides & $side {
                    break $run;
                }
                $before = sides;
            }
        };
    }
    // A straight run by one side. The cell past a corner waits.
    macro_rules! run {
        ($from:ident, $value:ident, $sides:ident, [$side:literal, $($way:tt)*]) => {
            if let $side = $sides & $side {
                at = $from;
                near = $value;
                let mut before: u8 = $sides;
                'run: {
                    loop {
                        step!('run, before, $side, $($way)*);
                        step!('run, before, $side, $($way)*);
                        work += 1;
                    }
                    wait!();
                }
            }
        };
    }
    // A diagonal run by two sides, with a straight run by either of them from each of its cells.
    macro_rules! slant {
        ($from:ident, $value:ident, $sides:ident, $both:literal, $op:tt $by:ident, $vertical:tt, $level:tt) => {
            if let $both = $sides & $both {
                let mut on: usize = $from;
                let mut value: u64 = $value;
                loop {
                    on $op $by;
                    value -= diagonal;
                    if nearness[on] >= value {
                        break;
                    }
                    let sides: u8 = cells[on];
                    if let b'#' = sides {
                        break;
                    }
                    nearness[on] = value;
                    work += 1;
                    run!(on, value, sides, $vertical);
                    run!(on, value, sides, $level);
                    if sides & $both != $both {
                        break;
                    }
                }
            }
        };
    }

    let mut goals: &[Cell] = spec.ends.goals;
    while let [goal, later @ ..] = goals {
        (at, near, goals) = (goal.row * cols + goal.col, u64::MAX, later);
        nearness[at] = near;
        wait!();
    }
    let (shorter, longer): (usize, usize) = (cols - 1, cols + 1);
    while len > 0 {
        let first: u128 = heap[1];
        let last: u128 = heap[len];

        len -= 1;
        let mut hole: usize = 1;
        sink!(hole, len, last, |below| heap[below], {
            heap[hole] = heap[below]
        });
        heap[hole] = last;
        let from: usize = first as usize;
        let value: u64 = !(first >> 64u32) as u64;
        if value <= nearness[start] {
            break;
        }
        work += HEAP_WORK;
        if work > allowance {
            return Err(Error::TooMuchWork);
        }
        if value == nearness[from] {
            let open: u8 = cells[from];
            run!(from, value, open, [8, -= cols, 3]);
            run!(from, value, open, [4, += cols, 3]);
            run!(from, value, open, [2, += 1, 12]);
            run!(from, value, open, [1, -= 1, 12]);
            slant!(from, value, open, 10, -= shorter, [8, -= cols, 3], [2, += 1, 12]);
            slant!(from, value, open, 9, -= longer, [8, -= cols, 3], [1, -= 1, 12]);
            slant!(from, value, open, 6, += longer, [4, += cols, 3], [2, += 1, 12]);
            slant!(from, value, open, 5, += shorter, [4, += cols, 3], [1, -= 1, 12]);
        }
    }
    match nearness[start] {
        0 => Err(Error::NoRoute),
        _ => Ok(walk(spec, &nearness, words)),
    }
}

/// What a straight move and a diagonal one take from a nearness.
const fn prices(grid: &Grid<'_>) -> [u64; 2] {
    let (straight, diagonal): (u32, u32) = (grid.movement.step_cost, grid.movement.diagonal());
    [(straight as u64) << 32 | 1, (diagonal as u64) << 32 | 1]
}

/// From each cell, the first move that loses nothing.
#[inline]
const fn walk<'w>(spec: &Spec<'_>, nearness: &[u64], words: &'w mut [u32]) -> Answer<'w> {
    let grid: &Grid<'_> = &spec.grid;
    let (cols, cells): (usize, &[u8]) = (grid.size.cols, grid.cells);
    let [straight, diagonal] = prices(grid);
    let mut at: usize = spec.ends.start.row * cols + spec.ends.start.col;
    let whole: u64 = !nearness[at];
    let steps: usize = whole as u32 as usize;
    // Whether a second move that is as cheap is still looked for.
    let mut unique: bool = spec.rules.unique;
    each!(for step in 0..steps {
        let (from, sides, left): (usize, u8, u64) = (at, cells[at], !nearness[at]);
        let mut cheapest: u8 = 0;
        'look: {
            macro_rules! look {
                ($dir:literal, $sides:literal, $next:expr, $price:ident) => {
                    if let $sides = sides & $sides
                        && let near @ 1.. = nearness[$next]
                    {
                        let total: u64 = !near + $price;
                        if total == left && at == from {
                            at = $next;
                            pack!(words, 8, step, $dir);
                            if !unique {
                                break 'look;
                            }
                        }
                        if unique && (total ^ left) >> 32u32 == 0 {
                            cheapest += 1;
                        }
                    }
                };
            }
            look!(0, 8, from - cols, straight);
            look!(1, 4, from + cols, straight);
            look!(2, 2, from + 1, straight);
            look!(3, 1, from - 1, straight);
            look!(4, 10, from - cols + 1, diagonal);
            look!(5, 9, from - cols - 1, diagonal);
            look!(6, 6, from + cols + 1, diagonal);
            look!(7, 5, from + cols - 1, diagonal);
            assert!(at != from, "a cell borders on a nearer one");
            unique = cheapest == 1;
        }
    });
    let mut route: Route<'w> = Route::empty(grid.size, spec.ends.start, 2 * STRAIGHT);
    (route.goal, route.steps, route.words) = (grid.size.cell(at), steps, words);
    route.cost = (whole >> 32) as u32;
    Answer::new(route, spec.rules.if_unique_is_asked(unique))
}
