use super::board::Grid;
use super::cell::{Cell, Size};
use super::direction::Direction;
use super::route::per_word;

/// The cost from every cell to the nearest goal: `DISTANCE` in a maze with `tables = ["distance"]`.
///
/// A cell takes 1, 2 or 4 bytes, the fewest that hold the largest distance beside a value for "none".
#[derive(Clone, Copy, Debug)]
pub struct Distance {
    pub(crate) size: Size,
    /// One more than each distance, low byte first, and 0 for none.
    pub(crate) bytes: &'static [u8],
}

impl Distance {
    /// The cost to the nearest goal, or `None` on a wall, on a sealed cell and outside the grid.
    pub const fn get(&self, cell: Cell) -> Option<u32> {
        let Some(at) = self.size.index(cell) else {
            return None;
        };
        let width = self.bytes.len() / self.size.area();
        let mut value = [0; 4];
        value
            .split_at_mut(width)
            .0
            .copy_from_slice(self.bytes.split_at(at * width).1.split_at(width).0);
        u32::from_le_bytes(value).checked_sub(1)
    }
}

/// The first move from every cell toward the nearest goal: `FLOW` in a maze with `tables = ["flow"]`.
///
/// A cell takes 4 bits. Following it from the start gives the maze's route.
#[derive(Clone, Copy, Debug)]
pub struct Flow {
    pub(crate) size: Size,
    pub(crate) portals: &'static [u32],
    /// One more than each direction, low half first, and 0 for none.
    pub(crate) bytes: &'static [u8],
}

impl Flow {
    /// The move to make, or `None` on a goal, on a wall, on a sealed cell and outside the grid.
    pub const fn direction(&self, cell: Cell) -> Option<Direction> {
        let Some(at) = self.size.index(cell) else {
            return None;
        };
        match self.bytes[at / 2] >> (at % 2 * 4) & 15 {
            0 => None,
            code => Some(Direction::ALL[code as usize - 1]),
        }
    }

    /// The cell that [`direction`](Self::direction) leads to.
    pub const fn next(&self, cell: Cell) -> Option<Cell> {
        follow(self.direction(cell), cell, self.size, self.portals)
    }
}

/// The first move from any cell toward any other: `NEXT_HOP` in a maze with `tables = ["next-hop"]`.
///
/// A pair of open cells takes 2 bits, or 4 with diagonals, one-way cells or portals. The index takes 2 bytes for each cell and 2
/// more for each open one.
#[derive(Clone, Copy, Debug)]
pub struct NextHop {
    pub(crate) size: Size,
    pub(crate) portals: &'static [u32],
    pub(crate) layout: HopLayout,
    pub(crate) bytes: &'static [u8],
}

/// Where things are in a next-hop table. First comes each cell's rank among the open cells, from 1, or 0 for a wall.
/// Then each open cell's region, since two bits leave no value for "unreachable". Then a row of moves for each target.
/// Where moves cannot be undone there are no regions, and a move is stored as one more, with 0 for none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HopLayout {
    pub(crate) regions: usize,
    pub(crate) moves: usize,
    pub(crate) per_byte: usize,
    pub(crate) row_len: usize,
    pub(crate) steered: bool,
}

impl HopLayout {
    pub(crate) const fn new(grid: &Grid<'_>, open: usize) -> Self {
        let cells = grid.cells.len();
        let steered = grid.specials.steers();
        let per_byte = if steered {
            2
        } else {
            per_word(grid.movement.directions()) / 4
        };
        Self {
            regions: 2 * cells,
            moves: 2 * (cells + open),
            per_byte,
            row_len: open.div_ceil(per_byte),
            steered,
        }
    }

    #[cfg_attr(not(feature = "build"), allow(dead_code))]
    pub(crate) const fn bytes(self, open: usize) -> u64 {
        self.moves as u64 + self.row_len as u64 * open as u64
    }
}

impl NextHop {
    /// The first move of the shortest route between two cells. `None` if they are the same, if no route joins them,
    /// or if either is a wall or outside the grid.
    pub const fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        let (Some(from), Some(to)) = (self.rank(from), self.rank(to)) else {
            return None;
        };
        let HopLayout {
            regions,
            moves,
            per_byte,
            row_len,
            steered,
        } = self.layout;
        if from == to || self.number(regions + 2 * from) != self.number(regions + 2 * to) {
            return None;
        }
        let bits = 8 / per_byte;
        let byte = self.bytes[moves + to * row_len + from / per_byte];
        match (byte as usize >> (from % per_byte * bits) & ((1 << bits) - 1))
            .checked_sub(steered as usize)
        {
            Some(dir) => Some(Direction::ALL[dir]),
            None => None,
        }
    }

    /// The cell that [`direction`](Self::direction) leads to.
    pub const fn next(&self, from: Cell, to: Cell) -> Option<Cell> {
        follow(self.direction(from, to), from, self.size, self.portals)
    }

    const fn rank(&self, cell: Cell) -> Option<usize> {
        match self.size.index(cell) {
            Some(at) => self.number(2 * at).checked_sub(1),
            None => None,
        }
    }

    const fn number(&self, offset: usize) -> usize {
        u16::from_le_bytes([self.bytes[offset], self.bytes[offset + 1]]) as usize
    }
}

pub(crate) const fn follow(
    direction: Option<Direction>,
    from: Cell,
    size: Size,
    portals: &[u32],
) -> Option<Cell> {
    match direction {
        Some(direction) => Some(direction.lands(from, size, portals)),
        None => None,
    }
}
