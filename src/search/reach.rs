//! The search forward from the start, which finds the cells and the sets of latches that some play meets.

use crate::grid::{
    Diagonals, Error, Grid, LAST, NOWHERE, STRAIGHT, clear, entered, tile, try_ok, unrolled,
};
use crate::space::layers::{self, Order};
use crate::space::{self, State};

/// The mark of a cell that is reached in a layer.
const SEEN: u32 = 1;
/// The mark of a state that is entered from a lower layer, and is not yet expanded.
const ENTERED: u32 = 2;

/// The cells that some play enters.
pub struct Reach<'b> {
    /// Not 0 for each of them.
    pub marks: &'b [u32],
    /// How many there are.
    pub count: usize,
}

/// The table of the layers that a search from `start` needs, their number, and the rest of the buffer.
#[inline]
pub const fn discover<'b>(
    grid: &Grid<'_>,
    start: Option<State>,
    buffer: &'b mut [u32],
) -> Result<(&'b [u32], usize, &'b mut [u32]), Error> {
    if grid.specials.latches == 0 {
        return Ok((&[], 1, buffer));
    }
    let (layers, table_len) = try_ok!(layers::plan(grid, buffer.len()));
    let (table, rest) = buffer.split_at_mut(table_len);
    let (Some(start), 1..) = (start, table_len) else {
        return Ok((table, layers, rest));
    };
    try_ok!(through_layers(grid, start, table, layers, rest));
    Ok((table, table[0] as usize, rest))
}

#[inline]
pub const fn reach<'b>(
    grid: &Grid<'_>,
    start: usize,
    buffer: &'b mut [u32],
) -> Result<Reach<'b>, Error> {
    let mut start = space::start(grid, start);
    let cells = grid.cells.len();
    if !space::can_walk_back(grid, start.at) {
        // What is collected matters only to a goal that is shut.
        let mut grid = *grid;
        if grid.specials.features & LAST == 0 {
            grid.specials = grid.specials.waiving(0, 0);
        }
        let grid = &grid;
        start.held &= grid.specials.latches;
        let (layers, table_len) = try_ok!(layers::plan(grid, buffer.len()));
        let (table, rest) = buffer.split_at_mut(table_len);
        return through_layers(grid, start, table, layers, rest);
    }
    // One who can always walk back holds all that was met, so one layer serves: it is flooded until no latch is new
    // that opens something.
    let has_shut_goal: bool = grid.specials.features & LAST != 0;
    let opening: u64 = grid.specials.keys | (grid.specials.coins * has_shut_goal as u64);
    let (marks, queue) = buffer.split_at_mut(cells);
    loop {
        clear(marks, cells);
        (marks[start.at], queue[0]) = (SEEN, start.at as u32);
        let mut flood = LayerFill {
            grid,
            held: start.held,
            merging: true,
            table: &mut [],
            layers: 1,
            marks,
            base: 0,
            portals: &mut [],
        };
        let Ok(count) = flood.run(queue, 1) else {
            panic!("one layer needs no table")
        };
        if (flood.held ^ start.held) & opening == 0 {
            return Ok(Reach { marks, count });
        }
        start.held = flood.held;
    }
}

#[inline]
const fn through_layers<'b>(
    grid: &Grid<'_>,
    start: State,
    table: &mut [u32],
    layers: usize,
    buffer: &'b mut [u32],
) -> Result<Reach<'b>, Error> {
    let cells = grid.cells.len();
    let (any, rest) = buffer.split_at_mut(cells);
    let (queue, marks) = rest.split_at_mut(cells);
    clear(any, cells);
    clear(table, usize::MAX);
    clear(marks, cells * if table.is_empty() { layers } else { 1 });
    marks[layers::insert(table, start.held) * cells + start.at] = ENTERED;

    let latch_cells = grid.specials.latch_cells;
    let mut order = Order::new(grid, layers, true);
    let mut flood = LayerFill {
        grid,
        held: 0,
        merging: false,
        table,
        layers,
        marks,
        base: 0,
        portals: any,
    };
    let mut count = 0;
    while let Some(layer) = order.next(flood.table) {
        (flood.held, flood.base) = (layers::set(flood.table, layer), layer * cells);
        let mut tail = 0;
        unrolled!(for index in 0..latch_cells.len() + 1 {
            let at = if index < latch_cells.len() {
                latch_cells[index] as usize
            } else {
                start.at
            };
            if flood.marks[flood.base + at] == ENTERED {
                flood.marks[flood.base + at] = SEEN;
                queue[tail] = at as u32;
                tail += 1;
            }
        });
        tail = try_ok!(flood.run(queue, tail));
        unrolled!(while (tail > 0) {
            tail -= 1;
            flood.portals[queue[tail] as usize] = SEEN;
        });
    }
    unrolled!(for at in 0..cells {
        count += any[at] as usize;
    });
    Ok(Reach { marks: any, count })
}

/// The flood of one layer.
struct LayerFill<'a, 'g> {
    grid: &'a Grid<'g>,
    held: u64,
    /// Whether a latch that is met is set at once, in place of leading to another layer.
    merging: bool,
    table: &'a mut [u32],
    layers: usize,
    marks: &'a mut [u32],
    /// Where this layer's marks begin.
    base: usize,
    /// The cells met in any layer. Portals are noted here, since nobody comes to stand on one.
    portals: &'a mut [u32],
}

impl LayerFill<'_, '_> {
    /// Takes in all that the first `tail` cells of the queue lead to, and gives the count.
    #[inline]
    const fn run(&mut self, queue: &mut [u32], mut tail: usize) -> Result<usize, Error> {
        let grid = self.grid;
        let cells = grid.cells;
        let cols = grid.size.cols;
        let directions = grid.movement.directions();
        let special = grid.has_special_cells();
        // Any other diagonal joins cells that two straight moves join too, unless one of those is special.
        let diagonals = directions > STRAIGHT
            && (special || matches!(grid.movement.diagonals, Diagonals::Always));
        let mut head = 0;
        while head < tail {
            let marks = self.marks.split_at_mut(self.base).1;
            let mut at;
            // The moves from `at` that only `step` can judge.
            let mut doubtful: u8 = 0;
            macro_rules! visit {
                ($next:expr, $way:expr) => {{
                    let next = $next;
                    if special && cells[next] >= 0x70 {
                        doubtful |= $way;
                    } else if let 0 = marks[next] {
                        marks[next] = 1;
                        queue[tail] = next as u32;
                        tail += 1;
                    }
                }};
            }
            const { assert!(SEEN == 1) };
            unrolled!(loop {
                at = queue[head] as usize;
                head += 1;
                match cells[at] {
                    0x6f => {
                        visit!(at - cols, 1);
                        visit!(at + cols, 2);
                        visit!(at + 1, 4);
                        visit!(at - 1, 8);
                    }
                    sides if sides < 0x70 => {
                        if let 8 = sides & 8 {
                            visit!(at - cols, 1)
                        }
                        if let 4 = sides & 4 {
                            visit!(at + cols, 2)
                        }
                        if let 2 = sides & 2 {
                            visit!(at + 1, 4)
                        }
                        if let 1 = sides & 1 {
                            visit!(at - 1, 8)
                        }
                    }
                    _ => doubtful = u8::MAX,
                }
                if diagonals && (special || cells[at] != 0x6f) && doubtful != u8::MAX {
                    unrolled!(for dir in STRAIGHT..directions {
                        let next = entered!(grid, at, dir);
                        if next != NOWHERE {
                            visit!(next, 1 << dir)
                        }
                    });
                }
                if doubtful != 0 || head == tail {
                    break;
                }
            });
            let mut dir = 0;
            while doubtful != 0 && dir < directions {
                if doubtful & 1 != 0 {
                    let next: usize = try_ok!(self.advance(at, dir));
                    if next != NOWHERE {
                        (queue[tail], tail) = (next as u32, tail + 1);
                    }
                }
                (doubtful, dir) = (doubtful >> 1, dir + 1);
            }
        }
        Ok(tail)
    }

    /// Whether latches are merged and the cell is a goal that ends the level. Nobody then goes on from it, or brings back
    /// what lies on it.
    const fn ends_play(&self, at: usize) -> bool {
        self.merging && self.grid.specials.features & LAST != 0 && tile!(self.grid, at).last
    }

    /// Makes a move by `step`. Gives the cell on which it ends if that is new to this layer, and otherwise `NOWHERE`.
    #[inline]
    const fn advance(&mut self, at: usize, heading: usize) -> Result<usize, Error> {
        let held: u64 = self.held;
        if self.ends_play(at) {
            return Ok(NOWHERE);
        }
        let Ok(step) = space::step(self.grid, State { at, held, heading }, heading) else {
            return Ok(NOWHERE);
        };
        let State { at, held, .. } = step.state;
        if step.entered != at {
            self.portals[step.entered] = SEEN;
        }
        if self.merging || held == self.held {
            if !self.ends_play(at) {
                self.held = held;
            }
            let fresh = self.marks[self.base + at] == 0;
            self.marks[self.base + at] = SEEN;
            return Ok(if fresh { at } else { NOWHERE });
        }
        let cells = self.grid.cells.len();
        let known: usize = match *self.table {
            [count, ..] => count as usize,
            [] => NOWHERE,
        };
        let layer = layers::insert(self.table, held);
        if layer == NOWHERE {
            return Err(layers::outgrown(self.grid, self.layers));
        }
        if layer == known {
            clear(self.marks.split_at_mut(layer * cells).1, cells);
        }
        self.marks[layer * cells + at] = ENTERED;
        Ok(NOWHERE)
    }
}
