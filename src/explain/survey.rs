//! What the start reaches with some keys in hand, and the fewest walls that separate it from a goal.
//!
//! This is no search for a route: it goes through walls, level by level of the number crossed, and keeps every key.

use super::text::line_of;
use crate::grid::grid_mut::GridMut;
use crate::grid::{
    Cell, DOWN, Diagonals, Direction, Ends, Grid, LEFT, Lines, NOWHERE, OPPOSITE, RIGHT, SIDES,
    SPECIAL, STRAIGHT, Spec, UP, WALL, beside, clear, each, entered, tile, unrolled,
};
use crate::space::{self, State};

/// In a mark, and in a wall that is listed, the direction of the move that entered the cell.
const MOVE: u32 = 7;
const SEEN: u32 = 8;
/// Reached, or waiting to be, by crossing a wall in the last move.
const CROSSED: u32 = 16;
/// Reached without crossing any wall.
pub const REACHED: u32 = 32;
const TARGET: u32 = 64;
/// Above this many bits, a mark has one more than the place of the portal that led to its cell, or 0.
const FLAG_BITS: u32 = 7;

#[derive(Clone, Copy, Debug)]
pub enum Wall {
    Block(Cell),
    Thin(Cell, Direction, Cell),
}

impl Wall {
    /// Opens it, or puts it back.
    pub const fn set(self, map: &mut GridMut<'_>, stands: bool) {
        let changed = match self {
            Self::Block(cell) => map.set_wall(cell, stands),
            Self::Thin(from, side, _) => map.set_side(from, side, stands),
        };
        assert!(changed.is_ok(), "the wall is in the grid");
    }

    pub const fn line(self, spec: &Spec<'_>) -> Option<u32> {
        match (self, spec.source.lines) {
            (Self::Block(cell), _)
            | (Self::Thin(cell, _, _), Lines::Cells(_))
            | (Self::Thin(cell, Direction::Left | Direction::Right, _), _) => line_of(spec, cell),
            // A wall under a cell is on the next line in a drawing with posts, and on the same one in the underscore style.
            (Self::Thin(upper, Direction::Down, lower) | Self::Thin(lower, _, upper), _) => {
                match (line_of(spec, upper), line_of(spec, lower)) {
                    (Some(upper), Some(lower)) if upper < lower => Some(upper.midpoint(lower)),
                    (_, Some(lower)) => Some(lower - 1),
                    _ => None,
                }
            }
        }
    }
}

pub struct Survey<'g, 'b> {
    grid: Grid<'g>,
    ends: Ends<'g>,
    pub marks: &'b mut [u32],
    queue: &'b mut [u32],
    /// Cells just beyond a wall. In the end, the walls to open, from the goal backward.
    beyond: &'b mut [u32],
    waiting: usize,
    /// How many walls there are to open, or 0 if none would help.
    pub walls: usize,
    /// The keys that open doors in this survey.
    held: u64,
    /// The keys that lie in the region.
    pub keys: u64,
    pub reached: usize,
    /// A goal, or a key that is sought, in the region.
    target: Option<usize>,
}

impl<'g, 'b> Survey<'g, 'b> {
    /// The region of the start, going through each door whose key can be had.
    #[inline]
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
            walls: 0,
            held: 0,
            keys: 0,
            reached: 0,
            target: None,
        };
        survey.explore(0, false);
        while survey.keys & !survey.held != 0 {
            survey.explore(survey.keys, false);
        }
        survey
    }

    /// The region of the start, and the walls to open: those on the way to a goal or, where doors bar that, first those on the way to
    /// each key. With doors, `cells` must have a byte for each cell.
    #[inline]
    pub const fn breached(
        grid: Grid<'g>,
        ends: Ends<'g>,
        cells: &mut [u8],
        buffer: &'b mut [u32],
    ) -> Self {
        if !grid.has_doors() {
            let mut survey = Self::new(grid, ends, buffer);
            survey.breach();
            return survey;
        }
        let (arrays, all) = buffer.split_at_mut(3 * grid.cells.len());
        let Ok(mut map) = GridMut::copy_of(grid, cells) else {
            panic!("there is a byte for each cell")
        };
        let mut count = 0;
        loop {
            let mut round = Survey::new(map.grid(), ends, arrays);
            let done = round.breach();
            if !done {
                round.explore(round.held, true);
                if !round.breach() {
                    count = 0;
                    break;
                }
            }
            each!(for index in 0..round.walls {
                all[count + index] = round.beyond[round.walls - 1 - index]
            });
            let first: usize = count;
            count += round.walls;
            each!(for index in first..count {
                decode(&grid, all[index]).set(&mut map, false)
            });
            if done {
                break;
            }
        }
        let mut survey = Self::new(grid, ends, arrays);
        each!(for index in 0..count {
            survey.beyond[index] = all[count - 1 - index]
        });
        survey.walls = count;
        survey
    }

    /// Starts afresh, and finds the region with just these keys in hand. The targets are the goals, or the other keys.
    #[inline]
    pub const fn explore(&mut self, held: u64, seeking_keys: bool) {
        clear(self.marks, usize::MAX);
        let size = self.grid.size;
        let goals = self.ends.goals;
        let latch_cells = self.grid.specials.latch_cells;
        if seeking_keys {
            each!(for &cell in latch_cells {
                if tile!(self.grid, cell as usize).key & !held != 0 {
                    self.marks[cell as usize] = TARGET;
                }
            });
        } else {
            unrolled!(for index in 0..goals.len() {
                self.marks[goals[index].row * size.cols + goals[index].col] = TARGET;
            });
        }
        let start: usize = size.at(self.ends.start);
        self.marks[start] |= SEEN | REACHED;
        self.queue[0] = start as u32;
        (self.held, self.keys, self.target, self.waiting) = (held, 0, None, 0);
        self.reached = self.spread(1, REACHED);
    }

    /// Takes in all that the first `tail` cells of the queue lead to without crossing a wall, and gives the count.
    #[inline]
    const fn spread(&mut self, mut tail: usize, flag: u32) -> usize {
        // A goal is never shut here, and always ends the level.
        let mut grid = self.grid;
        grid.specials.coins = 0;
        let marks = &mut *self.marks;
        let queue = &mut *self.queue;
        let cells = grid.cells;
        let cols = grid.size.cols;
        let squeezes = matches!(grid.movement.diagonals, Diagonals::Always);
        // Any other diagonal joins cells that two straight moves join too, unless one of those cannot be undone.
        let has_diagonals: bool = squeezes || grid.specials.is_directed();
        let directions = [STRAIGHT, grid.movement.directions()][has_diagonals as usize];
        let (mut head, mut at, mut sides) = (0, 0, 0);
        let end = cells.len();

        macro_rules! take_next_cell {
            () => {
                if head == tail {
                    return tail;
                }
                at = queue[head] as usize;
                head += 1;
                sides = if cells[at] == WALL { 0 } else { cells[at] };
                if marks[at] & TARGET != 0 {
                    self.target = Some(at);
                    if flag != REACHED {
                        return tail;
                    }
                }
            };
        }
        macro_rules! visit {
            ($next:expr, $how:expr, $side:expr) => {{
                let next = $next;
                let mark = marks[next];
                if mark & SEEN == 0 {
                    // A wall cell, once opened, is open on every side.
                    if sides & $side != 0 || (cells[next] != WALL && (!grid.thin || sides == 0)) {
                        marks[next] = mark & TARGET | SEEN | flag | $how;
                        queue[tail] = next as u32;
                        tail += 1;
                    } else if mark & CROSSED == 0 {
                        marks[next] = mark | CROSSED | $how;
                        self.beyond[self.waiting] = next as u32;
                        self.waiting += 1;
                    }
                }
            }};
        }

        if directions == STRAIGHT && !grid.has_special_cells() {
            unrolled!(loop {
                take_next_cell!();
                if at >= cols {
                    visit!(at - cols, Direction::Up as u32, UP)
                }
                if at + cols < end {
                    visit!(at + cols, Direction::Down as u32, DOWN)
                }
                if (at + 1) % cols != 0 {
                    visit!(at + 1, Direction::Right as u32, RIGHT)
                }
                if at % cols != 0 {
                    visit!(at - 1, Direction::Left as u32, LEFT)
                }
            })
        }
        let mut dir = directions;
        unrolled!(loop {
            if dir == directions {
                take_next_cell!();
                (dir, self.keys) = (0, self.keys | tile!(grid, at).key);
            }
            let mut next = beside!(grid, at, dir);
            let mut how = dir as u32;
            if dir >= STRAIGHT && !squeezes && (sides == 0 || entered!(grid, at, dir) == NOWHERE) {
                next = NOWHERE;
            }
            if next != NOWHERE
                && grid.specials.features != 0
                && (cells[at] | cells[next]) & SPECIAL != 0
            {
                (next, how) = pass(&grid, (at, self.held), dir, next);
            }
            if next != NOWHERE {
                visit!(next, how, if dir < STRAIGHT { SIDES[dir] } else { 0 })
            }
            dir += 1;
        })
    }

    /// Goes on through walls until a target is reached, and lists those crossed. False if other things prevent it.
    #[inline]
    const fn breach(&mut self) -> bool {
        let mut at = loop {
            if let Some(target) = self.target {
                break target;
            }
            let mut tail = 0;
            unrolled!(for index in 0..self.waiting {
                let next = self.beyond[index];
                if self.marks[next as usize] & SEEN == 0 {
                    self.marks[next as usize] |= SEEN;
                    self.queue[tail] = next;
                    tail += 1;
                }
            });
            if tail == 0 {
                return false;
            }
            self.waiting = 0;
            self.spread(tail, 0);
        };
        self.walls = 0;
        unrolled!(while (self.marks[at] & REACHED == 0) {
            let mark = self.marks[at];
            if let portal @ 1.. = mark >> FLAG_BITS {
                at = self.grid.specials.portals[2 * (portal as usize - 1)] as usize;
            }
            let back = OPPOSITE[(mark & MOVE) as usize];
            let from = beside!(self.grid, at, back);
            // A step off a portal and back onto it crosses one thin wall twice.
            if mark & CROSSED != 0
                && !(self.grid.thin
                    && self.grid.cells[at] != WALL
                    && self.walls > 0
                    && self.beyond[self.walls - 1] == (from as u32) << 3 | back as u32)
            {
                self.beyond[self.walls] = (at as u32) << 3 | mark & MOVE;
                self.walls += 1;
            }
            at = from;
        });
        true
    }

    /// The door nearest to the start that needs one of these keys, on the way to a cell. The grid must have no portals.
    pub const fn first_door(&self, mut at: usize, keys: u64) -> Option<usize> {
        let mut door: Option<usize> = None;
        while self.marks[at] & REACHED != 0 && at != self.grid.size.at(self.ends.start) {
            if tile!(self.grid, at).door & keys != 0 {
                door = Some(at);
            }
            at = beside!(self.grid, at, OPPOSITE[(self.marks[at] & MOVE) as usize]);
        }
        door
    }

    /// One of the walls to open, the nearest to the start first.
    pub const fn wall(&self, index: usize) -> Wall {
        decode(&self.grid, self.beyond[self.walls - 1 - index])
    }
}

/// Where a move from a cell with some keys would end if no wall were before the cell `next`, and the bits of the mark that
/// say how.
#[inline]
const fn pass(
    grid: &Grid<'_>,
    (at, held): (usize, u64),
    heading: usize,
    next: usize,
) -> (usize, u32) {
    let Ok((end, _)) = space::pass(grid, State { at, held, heading }, heading, next) else {
        return (NOWHERE, 0);
    };
    let mut place: usize = 0;
    while end != next && grid.specials.portals[2 * place] as usize != next {
        place += 1;
    }
    let portal: u32 = if end == next { 0 } else { place as u32 + 1 };
    (end, portal << FLAG_BITS | heading as u32)
}

const fn decode(grid: &Grid<'_>, listed: u32) -> Wall {
    let cell = grid.size.cell((listed >> 3) as usize);
    let direction = Direction::ALL[(listed & MOVE) as usize];
    if grid.thin && !grid.is_wall(cell) {
        Wall::Thin(direction.opposite().leads(cell, grid.size), direction, cell)
    } else {
        Wall::Block(cell)
    }
}
