use super::cell::{Cell, Size};
use super::direction::Direction;
use super::grid::Grid;
use super::macros::try_some;
use super::route::per_word;

/// The bytes of a table, as they were made.
#[derive(Clone, Copy, Debug)]
pub enum Table {
    /// One by one.
    Narrow(&'static [u8]),
    /// Sixteen in a word, the first lowest. A few zeros may fill the last.
    Wide(&'static [u128]),
}

impl Table {
    const fn byte(self, at: usize) -> u8 {
        match self {
            Self::Narrow(bytes) => bytes[at],
            Self::Wide(words) => words[at / 16].to_le_bytes()[at % 16],
        }
    }

    pub(crate) const fn len(self) -> usize {
        match self {
            Self::Narrow(bytes) => bytes.len(),
            Self::Wide(words) => 16 * words.len(),
        }
    }
}

/// The cost from every cell to the nearest goal: `DISTANCE` in a maze with `tables = ["distance"]`.
///
/// A cell takes 1, 2 or 4 bytes, the fewest that hold the largest distance beside a value for "none".
#[derive(Clone, Copy)]
pub struct Distance {
    pub(crate) size: Size,
    /// One more than each distance, and 0 for none: the lowest byte of every cell, then the next byte of every cell.
    pub(crate) bytes: Table,
    pub(crate) width: u8,
}

impl Distance {
    /// The cost to the nearest goal, or `None` on a wall, on a sealed cell and outside the grid.
    pub const fn get(&self, cell: Cell) -> Option<u32> {
        let at = try_some!(self.size.index(cell));
        let (bytes, area) = (self.bytes, self.size.area());
        let mut value = bytes.byte(at) as u32;
        if self.width > 1 {
            value |= (bytes.byte(area + at) as u32) << 8;
        }
        if self.width > 2 {
            value |=
                (bytes.byte(2 * area + at) as u32) << 16 | (bytes.byte(3 * area + at) as u32) << 24;
        }
        value.checked_sub(1)
    }
}

/// The bytes of a cell in a table whose greatest distance is this.
pub(crate) const fn distance_width(farthest: u64) -> usize {
    match farthest {
        ..0xff => 1,
        0xff..0xffff => 2,
        _ => 4,
    }
}

/// The first move from every cell toward the nearest goal: `FLOW` in a maze with `tables = ["flow"]`.
///
/// A cell takes 4 bits. Following it from the start gives the maze's route.
#[derive(Clone, Copy)]
pub struct Flow {
    pub(crate) size: Size,
    pub(crate) portals: &'static [u32],
    /// One more than each direction, low half first, and 0 for none.
    pub(crate) bytes: Table,
}

impl Flow {
    /// The move to make, or `None` on a goal, on a wall, on a sealed cell and outside the grid.
    pub const fn direction(&self, cell: Cell) -> Option<Direction> {
        let at = try_some!(self.size.index(cell));
        match self.bytes.byte(at / 2) >> (at % 2 * 4) & 15 {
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
#[derive(Clone, Copy)]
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
    pub(crate) is_directed: bool,
}

impl HopLayout {
    pub(crate) const fn new(grid: &Grid<'_>, open: usize) -> Self {
        let cells = grid.cells.len();
        let is_directed = grid.specials.is_directed();
        let directions: usize = grid.movement.directions();
        let per_byte: usize = per_word(if is_directed { 8 } else { directions }) / 4;
        Self {
            regions: 2 * cells,
            moves: 2 * (cells + open),
            per_byte,
            row_len: open.div_ceil(per_byte),
            is_directed,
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
        let (from, to): (usize, usize) = (try_some!(self.rank(from)), try_some!(self.rank(to)));
        let HopLayout { regions, moves, .. } = self.layout;
        if from == to || self.number(regions + 2 * from) != self.number(regions + 2 * to) {
            return None;
        }
        let (per_byte, bits): (usize, usize) = (self.layout.per_byte, 8 / self.layout.per_byte);
        let byte: u8 = self.bytes[moves + to * self.layout.row_len + from / per_byte];
        let code: usize = byte as usize >> (from % per_byte * bits) & ((1 << bits) - 1);
        Some(Direction::ALL[try_some!(code.checked_sub(self.layout.is_directed as usize))])
    }

    /// The cell that [`direction`](Self::direction) leads to.
    pub const fn next(&self, from: Cell, to: Cell) -> Option<Cell> {
        follow(self.direction(from, to), from, self.size, self.portals)
    }

    const fn rank(&self, cell: Cell) -> Option<usize> {
        self.number(2 * try_some!(self.size.index(cell)))
            .checked_sub(1)
    }

    const fn number(&self, offset: usize) -> usize {
        u16::from_le_bytes([self.bytes[offset], self.bytes[offset + 1]]) as usize
    }
}

pub(crate) const fn follow(
    way: Option<Direction>,
    from: Cell,
    size: Size,
    portals: &[u32],
) -> Option<Cell> {
    Some(try_some!(way).lands(from, size, portals))
}
