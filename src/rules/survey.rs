//! What the start can reach, and the fewest walls that part it from a goal.
//!
//! The search goes level by level of walls crossed. Diagonals matter only where they squeeze between two walls: any
//! other diagonal move joins cells that two straight ones join too.

use crate::grid::board::{DOWN, Grid, LEFT, RIGHT, SIDES, UP, WALL};
use crate::grid::cell::Cell;
use crate::grid::direction::{Direction, OPPOSITE};
use crate::grid::inline::{NOWHERE, beside, tile, unrolled};
use crate::grid::movement::Diagonals;
use crate::grid::spec::Ends;
use crate::search::clear;

// A mark's low three bits are the move that entered the cell.
const SEEN: u32 = 8;
/// Reached, or waiting to be, by crossing a wall in the last move.
const CROSSED: u32 = 16;
/// Reached without crossing any wall.
pub(super) const REACHED: u32 = 32;
const GOAL: u32 = 64;

#[derive(Clone, Copy, Debug)]
pub enum Wall {
    Block(Cell),
    Thin(Cell, Direction, Cell),
}

pub struct Survey<'g, 'b> {
    grid: Grid<'g>,
    ends: Ends<'g>,
    pub(super) marks: &'b mut [u32],
    queue: &'b mut [u32],
    /// Cells just beyond a wall. In the end, the walls to open, from the goal backward.
    beyond: &'b mut [u32],
    waiting: usize,
    /// The keys that open doors in this survey.
    held: u8,
    /// The keys that lie in the region.
    pub(super) keys: u8,
    pub(super) reached: usize,
    pub(super) goal: Option<usize>,
}

impl<'g, 'b> Survey<'g, 'b> {
    /// The region of the start, going through each door whose key can be had. The buffer must be zeroed.
    pub const fn new(grid: Grid<'g>, ends: Ends<'g>, buffer: &'b mut [u32]) -> Self {
        let (marks, rest) = buffer.split_at_mut(grid.cells.len());
        let (queue, beyond) = rest.split_at_mut(grid.cells.len());
        let mut survey = Self {
            grid,
            ends,
            marks,
            queue,
            beyond,
            waiting: 0,
            held: 0,
            keys: 0,
            reached: 0,
            goal: None,
        };
        survey.collect_keys();
        survey
    }

    pub(super) const fn collect_keys(&mut self) {
        self.explore(0);
        while self.keys & !self.held != 0 {
            self.explore(self.keys);
        }
    }

    /// Starts afresh, and finds the region with just these keys in hand.
    pub(super) const fn explore(&mut self, held: u8) {
        if self.reached > 0 {
            clear(self.marks, u64::MAX);
        }
        let (size, goals) = (self.grid.size, self.ends.goals);
        let (mut index, count) = (0, goals.len());
        unrolled!(while (index < count) {
            self.marks[goals[index].row * size.cols + goals[index].col] = GOAL;
            index += 1;
        });
        let start = self.ends.start.row * size.cols + self.ends.start.col;
        self.marks[start] |= SEEN | REACHED;
        self.queue[0] = start as u32;
        (self.held, self.keys, self.goal, self.waiting) = (held, 0, None, 0);
        self.reached = self.spread(1, REACHED);
    }

    /// Takes in all that the first `tail` cells of the queue lead to without crossing a wall, and gives the count.
    const fn spread(&mut self, mut tail: usize, flag: u32) -> usize {
        let Self { grid, held, .. } = *self;
        let (marks, queue, cells, cols) = (
            &mut *self.marks,
            &mut *self.queue,
            grid.cells,
            grid.size.cols,
        );
        let directions = if matches!(grid.movement.diagonals, Diagonals::Always) {
            8
        } else {
            4
        };
        let (mut head, mut at, mut sides, end) = (0, 0, 0, cells.len());

        macro_rules! take_next_cell {
            () => {
                if head == tail {
                    return tail;
                }
                at = queue[head] as usize;
                head += 1;
                sides = if cells[at] == WALL { 0 } else { cells[at] };
                if marks[at] >= GOAL {
                    self.goal = Some(at);
                    if flag != REACHED {
                        return tail;
                    }
                }
            };
        }
        macro_rules! visit {
            ($next:expr, $dir:expr, $side:expr) => {{
                let next = $next;
                let mark = marks[next];
                if mark & SEEN == 0 {
                    if sides & $side != 0 || (!grid.thin && cells[next] != WALL) {
                        marks[next] = mark & GOAL | SEEN | flag | $dir;
                        queue[tail] = next as u32;
                        tail += 1;
                    } else if mark & CROSSED == 0 {
                        marks[next] = mark | CROSSED | $dir;
                        self.beyond[self.waiting] = next as u32;
                        self.waiting += 1;
                    }
                }
            }};
        }

        if directions == 4 && !grid.movement.wrap && grid.keys == 0 {
            unrolled!(loop {
                take_next_cell!();
                if at >= cols {
                    visit!(at - cols, 0, UP)
                }
                if at + cols < end {
                    visit!(at + cols, 1, DOWN)
                }
                if (at + 1) % cols != 0 {
                    visit!(at + 1, 2, RIGHT)
                }
                if at % cols != 0 {
                    visit!(at - 1, 3, LEFT)
                }
            })
        }
        let mut dir = directions;
        unrolled!(twice loop {
            if dir == directions {
                take_next_cell!();
                (dir, self.keys) = (0, self.keys | tile!(grid, at).key);
            }
            let next = beside!(grid, at, dir);
            if next != NOWHERE && (grid.keys == 0 || tile!(grid, next).door & !held == 0) {
                visit!(next, dir as u32, if dir < 4 { SIDES[dir] } else { 0 })
            }
            dir += 1;
        })
    }

    /// Goes on through walls until a goal is reached, and gives the number crossed. `None` if locked doors prevent it.
    pub const fn breach(&mut self) -> Option<usize> {
        let mut at = loop {
            if let Some(goal) = self.goal {
                break goal;
            }
            let (mut index, mut tail) = (0, 0);
            unrolled!(while (index < self.waiting) {
                let next = self.beyond[index];
                if self.marks[next as usize] & SEEN == 0 {
                    self.marks[next as usize] |= SEEN;
                    self.queue[tail] = next;
                    tail += 1;
                }
                index += 1;
            });
            if tail == 0 {
                return None;
            }
            self.waiting = 0;
            self.spread(tail, 0);
        };
        self.waiting = 0;
        unrolled!(while (self.marks[at] & REACHED == 0) {
            if self.marks[at] & CROSSED != 0 {
                self.beyond[self.waiting] = at as u32;
                self.waiting += 1;
            }
            let back = OPPOSITE[self.marks[at] as usize & 7];
            at = beside!(self.grid, at, back);
        });
        Some(self.waiting)
    }

    /// One of the walls that `breach` counted, the nearest to the start first.
    pub const fn wall(&self, index: usize) -> Wall {
        let at = self.beyond[self.waiting - 1 - index] as usize;
        let (cell, direction) = (
            self.grid.size.cell(at),
            Direction::ALL[self.marks[at] as usize & 7],
        );
        if self.grid.thin {
            Wall::Thin(
                direction.opposite().leads(cell, self.grid.size),
                direction,
                cell,
            )
        } else {
            Wall::Block(cell)
        }
    }

    /// Whether the cell with this index is in the start's region.
    pub const fn reaches(&self, at: usize) -> bool {
        self.marks[at] & REACHED != 0
    }
}
