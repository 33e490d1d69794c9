//! A flood for the smallest devices. It shares no code with the other searches, whose loops are unrolled for rustc.

use crate::grid::debug::debug_by_size;
use crate::grid::tables::follow;
use crate::grid::{
    Cell, Direction, Error, Grid, Movement, SIDES, STRAIGHT, Size, beside, each, take, try_ok,
    try_some,
};

/// The bytes of a distance, or of a place in the queue: the fewest that can number the cells.
const fn width(area: usize) -> usize {
    match area as u64 {
        ..=0x100 => 1,
        0x101..=0x1_0000 => 2,
        _ => 4,
    }
}

const fn read(bytes: &[u8], width: usize, index: usize) -> u32 {
    let mut value: u32 = 0;
    each!(for byte in 0..width {
        value |= (bytes[index * width + byte] as u32) << (8 * byte);
    });
    value
}

const fn write(bytes: &mut [u8], width: usize, index: usize, value: u32) {
    each!(for byte in 0..width {
        bytes[index * width + byte] = (value >> (8 * byte)) as u8;
    });
}

/// The distance of a cell that was not reached. It is a real one only at the end of a path through every cell.
const fn unreached(width: usize) -> u32 {
    u32::MAX >> (32 - 8 * width)
}

impl Movement {
    /// The length of the byte buffer for [`Grid::flood_compact`]: 2 a cell up to 256 cells, 4 up to 65,536, then 8.
    #[must_use]
    pub const fn compact_len(self, rows: usize, cols: usize) -> usize {
        let area = rows.saturating_mul(cols);
        area.saturating_mul(2 * width(area))
    }
}

impl<'a> Grid<'a> {
    /// Does the work of [`flood`](Self::flood) in far less memory and code, for four-way moves that cost 1.
    ///
    /// ```
    /// use constmaze::{Cell, Movement};
    ///
    /// constmaze::maze!(mod tiny = [[0, 1], [0, 0]]);
    ///
    /// let mut buffer = [0; Movement::new().compact_len(2, 2)];
    /// let flood = tiny::GRID.flood_compact(&[Cell::new(0, 0)], &mut buffer)?;
    /// assert_eq!(flood.distance(Cell::new(1, 1)), Some(2));
    /// # Ok::<(), constmaze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a goal is a wall or outside the grid, the buffer is too small, or the grid has diagonals, costs, doors,
    /// one-way cells, portals or things to collect.
    #[inline]
    pub const fn flood_compact<'b>(
        &self,
        goals: &[Cell],
        buffer: &'b mut [u8],
    ) -> Result<CompactFlood<'b>, Error>
    where
        'a: 'b,
    {
        let movement = self.movement;
        let has_unit_moves =
            movement.directions() == STRAIGHT && !movement.is_weighted() && movement.step_cost == 1;
        if !has_unit_moves || self.specials.features != 0 || self.specials.latches != 0 {
            return Err(Error::Unsupported(
                "a compact flood knows only walls, and four-way moves that cost 1",
            ));
        }
        let area = self.cells.len();
        let width = width(area);
        let needed = movement.compact_len(self.size.rows, self.size.cols);
        let (distances, queue) = try_ok!(take(buffer, needed)).0.split_at_mut(area * width);
        each!(for byte in 0..distances.len() {
            distances[byte] = u8::MAX;
        });

        let mut tail = 0;
        each!(for &goal in goals {
            let at = try_ok!(self.open_index(goal));
            if read(distances, width, at) != 0 {
                write(distances, width, at, 0);
                write(queue, width, tail, at as u32);
                tail += 1;
            }
        });
        let mut head = 0;
        while head < tail {
            let at = read(queue, width, head) as usize;
            each!(for dir in 0..STRAIGHT {
                if self.cells[at] & SIDES[dir] != 0 {
                    let next = beside!(self, at, dir);
                    if tail < area && read(distances, width, next) == unreached(width) {
                        write(distances, width, next, read(distances, width, at) + 1);
                        write(queue, width, tail, next as u32);
                        tail += 1;
                    }
                }
            });
            head += 1;
        }
        Ok(CompactFlood {
            size: self.size,
            cells: self.cells,
            distances,
            reached_all: tail == area,
        })
    }
}

/// The result of [`Grid::flood_compact`], with the lookups of a [`Flood`](crate::Flood).
#[derive(Clone, Copy)]
pub struct CompactFlood<'b> {
    size: Size,
    cells: &'b [u8],
    distances: &'b [u8],
    reached_all: bool,
}

impl CompactFlood<'_> {
    /// The moves to the nearest goal, or `None` on a wall, on a sealed cell and outside the grid.
    pub const fn distance(&self, cell: Cell) -> Option<u32> {
        let at = try_some!(self.size.index(cell));
        let width = width(self.cells.len());
        let distance = read(self.distances, width, at);
        let is_reached: bool = self.reached_all || distance != unreached(width);
        if is_reached { Some(distance) } else { None }
    }

    /// The move to make, or `None` on a goal and wherever there is no distance.
    pub const fn direction(&self, cell: Cell) -> Option<Direction> {
        let Some(distance @ 1..) = self.distance(cell) else {
            return None;
        };
        each!(for dir in 0..STRAIGHT {
            let way = Direction::ALL[dir];
            if self.cells[self.size.at(cell)] & SIDES[dir] != 0
                && let Some(rest) = self.distance(way.leads(cell, self.size))
                && rest < distance
            {
                return Some(way);
            }
        });
        None
    }

    /// The cell that [`direction`](Self::direction) leads to.
    pub const fn next(&self, cell: Cell) -> Option<Cell> {
        follow(self.direction(cell), cell, self.size, &[])
    }
}

debug_by_size!(CompactFlood<'_> by size);
