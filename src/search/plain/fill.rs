//! Finds the region of a cell among thick walls, a run of a row at a time.
//!
//! Along a run, the cells above are joined to each other for as long as the sides stay the same. So the row above and
//! the row below need a look only where the sides change, which is seldom on open ground.

use crate::grid::board::{DOWN, Grid, LEFT, RIGHT, UP};
use crate::grid::inline::unrolled;

// The loops spell these as literals, since the interpreter looks a named const up each time that it meets one.
const _: () = assert!(UP == 8 && DOWN == 4 && RIGHT == 2 && LEFT == 1);

/// Sets the marks of the region, which must be zeroed, and gives its size. `stack` has a word for each cell.
pub(in crate::search) const fn fill(
    grid: &Grid<'_>,
    start: usize,
    marks: &mut [u32],
    stack: &mut [u32],
) -> usize {
    let cells = grid.cells;
    let cols = grid.size.cols;
    let mut top = 1;
    let mut count = 0;
    stack[0] = start as u32;
    unrolled!(while (top > 0) {
        top -= 1;
        let mut at = stack[top] as usize;
        if let 0 = marks[at] {
            unrolled!(while (cells[at] & 1 == 1) {
                at -= 1;
            });
            let first = at;
            let mut before = 0;
            'run: {
                macro_rules! take {
                    () => {
                        marks[at] = 1;
                        let sides = cells[at];
                        if sides != before {
                            let opened = sides & !before;
                            if opened & 8 != 0 && marks[at - cols] == 0 {
                                stack[top] = (at - cols) as u32;
                                top += 1;
                            }
                            if opened & 4 != 0 && marks[at + cols] == 0 {
                                stack[top] = (at + cols) as u32;
                                top += 1;
                            }
                            if let 0 = sides & 2 {
                                break 'run;
                            }
                            before = sides;
                        }
                        at += 1;
                    };
                }
                unrolled!(twice loop { take!(); })
            }
            count += at - first + 1;
        }
    });
    count
}
