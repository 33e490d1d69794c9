use super::cell::{Cell, Size};
use super::direction::Direction;
use super::error::Error;
use super::inline::{NOWHERE, entered, tile, unrolled};
use super::limits;
use super::movement::Movement;

// A cell is one byte: `WALL`, or `FLOOR` plus a bit for each side that can be crossed. So searches test no bounds, and
// treat thin and thick walls alike. The values are printable, which keeps generated code short.
pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = 0x60;
pub(crate) const UP: u8 = 8;
pub(crate) const DOWN: u8 = 4;
pub(crate) const RIGHT: u8 = 2;
pub(crate) const LEFT: u8 = 1;
/// The sides that a move in each direction crosses or passes between.
pub(crate) const SIDES: &[u8; 8] = &[
    UP,
    DOWN,
    RIGHT,
    LEFT,
    UP | RIGHT,
    UP | LEFT,
    DOWN | RIGHT,
    DOWN | LEFT,
];

/// What one symbol of a maze means for moving.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Tile<'a> {
    pub symbol: &'a str,
    /// Multiplies the cost of entering.
    pub factor: u32,
    /// The bit of the key that entering needs, or 0.
    pub door: u8,
    /// The bit of the key that lies here, or 0.
    pub key: u8,
    pub item: bool,
}

impl<'a> Tile<'a> {
    pub const fn new(symbol: &'a str) -> Self {
        Self {
            symbol,
            factor: 1,
            door: 0,
            key: 0,
            item: false,
        }
    }
}

/// Each cell's place in the legend.
#[derive(Clone, Copy, Debug)]
pub enum Tiles<'a> {
    /// 0 for floor and 1 for a wall, which needs no storage.
    FloorAndWall,
    /// A byte a cell, XOR `b'0'` so that the usual ones are digits.
    Narrow(&'a [u8]),
    /// Two bytes a cell, the low one first.
    Wide(&'a [u8]),
}

/// A maze's walls, symbols and [`Movement`]. One type serves every size.
///
/// ```
/// use constmaze::{Cell, Direction};
///
/// constmaze::maze!(mod tiny = [[0, 1], [0, 0]]);
///
/// assert!(tiny::GRID.is_wall(Cell::new(0, 1)));
/// assert_eq!(tiny::GRID.step(Cell::new(0, 0), Direction::Down), Some(Cell::new(1, 0)));
/// assert_eq!(tiny::GRID.step(Cell::new(0, 0), Direction::Right), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a> {
    pub(crate) size: Size,
    pub(crate) cells: &'a [u8],
    pub(crate) thin: bool,
    pub(crate) movement: Movement,
    pub(crate) tiles: Tiles<'a>,
    pub(crate) legend: &'a [Tile<'a>],
    /// Cost factors given at run time, in place of the legend's.
    pub(crate) factors: Option<&'a [u8]>,
    pub(crate) keys: u32,
}

impl<'a> Grid<'a> {
    /// The number of rows.
    pub const fn rows(&self) -> usize {
        self.size.rows
    }

    /// The number of columns.
    pub const fn cols(&self) -> usize {
        self.size.cols
    }

    /// Whether the cell is a wall or outside the grid. Thin walls lie between cells: ask [`step`](Self::step).
    pub const fn is_wall(&self, cell: Cell) -> bool {
        self.open_index(cell).is_err()
    }

    /// Whether the walls lie between the cells, as in a micromouse maze.
    pub const fn has_thin_walls(&self) -> bool {
        self.thin
    }

    /// The cell that one move enters, or `None` if the walls or the movement forbid it. Doors count as open.
    pub const fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let Ok(at) = self.open_index(from) else {
            return None;
        };
        match entered!(self, at, direction as usize) {
            NOWHERE => None,
            next => Some(self.size.cell(next)),
        }
    }

    /// The symbol that stands on a cell in the maze's file, or `None` outside the grid.
    pub const fn symbol(&self, cell: Cell) -> Option<&'a str> {
        match self.size.index(cell) {
            Some(at) => Some(tile!(self, at).symbol),
            None => None,
        }
    }

    /// The cells on which a symbol stands, row by row.
    ///
    /// ```
    /// use constmaze::Cell;
    ///
    /// constmaze::maze!(mod level = [[0, 2], [2, 0]], items = [2]);
    ///
    /// let coins: Vec<Cell> = level::GRID.positions("2").collect();
    /// assert_eq!(coins, [Cell::new(0, 1), Cell::new(1, 0)]);
    /// ```
    pub const fn positions(&self, symbol: &'a str) -> Positions<'a> {
        Positions {
            grid: *self,
            symbol,
            at: 0,
        }
    }

    /// Which moves exist and what they cost.
    pub const fn movement(&self) -> Movement {
        self.movement
    }

    /// The same walls under another movement, such as the heading that a robot has now. Terrain costs stay.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if `wrap` differs from this grid's, or the settings do not go together.
    pub const fn with_movement(self, movement: Movement) -> Result<Self, Error> {
        if movement.wrap != self.movement.wrap {
            return Err(Error::Unsupported(
                "whether a grid wraps is fixed when it is made",
            ));
        }
        match movement.conflict(self.thin, self.keys != 0) {
            Some(reason) => Err(Error::Unsupported(reason)),
            None => Ok(Self {
                movement: Movement {
                    terrain: movement.terrain || self.movement.terrain,
                    ..movement
                },
                ..self
            }),
        }
    }

    /// The same walls with a factor on the cost of entering each cell, row by row. A factor of 0 counts as 1.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] if there are fewer factors than cells.
    pub const fn with_costs(self, factors: &'a [u8]) -> Result<Self, Error> {
        if factors.len() < self.cells.len() {
            return Err(Error::BufferTooSmall {
                needed: self.cells.len(),
            });
        }
        Ok(Self {
            factors: Some(factors),
            movement: self.movement.terrain(),
            ..self
        })
    }

    /// The length of the `u32` buffer that any search of this grid needs.
    pub const fn buffer_len(&self) -> usize {
        self.movement
            .words(self.size.rows, self.size.cols, self.keys)
    }

    pub(crate) const fn open_index(&self, cell: Cell) -> Result<usize, Error> {
        match self.size.index(cell) {
            None => Err(Error::OutsideGrid(cell)),
            Some(at) if self.cells[at] == WALL => Err(Error::OnWall(cell)),
            Some(at) => Ok(at),
        }
    }

    pub(crate) const fn states(&self) -> u64 {
        self.movement
            .states(self.size.rows, self.size.cols, self.keys)
    }

    /// The words that hold the longest possible route.
    pub(crate) const fn route_len(&self) -> usize {
        (self.cells.len() << self.keys).div_ceil(super::route::per_word(self.movement.directions()))
    }

    /// Whether a state is just a cell, and its neighbours are at fixed offsets and cost the same.
    pub(crate) const fn is_plain(&self) -> bool {
        self.movement.directions() == 4
            && !self.movement.wrap
            && !self.movement.is_weighted()
            && self.keys == 0
    }

    /// The most states that the search for this grid can take inside rustc.
    pub(crate) const fn compile_time_limit(&self) -> u64 {
        if self.is_plain() {
            limits::PLAIN_CELLS
        } else if self.movement.is_weighted() {
            limits::WEIGHTED_STATES
        } else {
            limits::UNIFORM_STATES
        }
    }
}

/// A grid from the parts that generated code holds.
pub const fn assemble<'a>(
    (rows, cols): (usize, usize),
    cells: &'a [u8],
    thin: bool,
    tiles: Tiles<'a>,
    legend: &'a [Tile<'a>],
    movement: Movement,
) -> Grid<'a> {
    let (mut bits, mut index) = (0, 0);
    while index < legend.len() {
        bits |= legend[index].door | legend[index].key;
        index += 1;
    }
    let keys = u8::BITS - bits.leading_zeros();
    Grid {
        size: Size { rows, cols },
        cells,
        thin,
        movement,
        tiles,
        legend,
        factors: None,
        keys,
    }
}

/// Closes every side of a floor cell that faces a wall, or an edge that does not wrap.
pub(crate) const fn close_sides(cells: &mut [u8], Size { rows, cols }: Size, wrap: bool) {
    let last_row = (rows - 1) * cols;
    let (mut at, mut col, end) = (0, 0, rows * cols);
    unrolled!(while (at < end) {
        if cells[at] != WALL {
            let mut open = cells[at];
            if if at >= cols {
                cells[at - cols] == WALL
            } else {
                !wrap || cells[at + last_row] == WALL
            } {
                open &= !UP;
            }
            if if at < last_row {
                cells[at + cols] == WALL
            } else {
                !wrap || cells[col] == WALL
            } {
                open &= !DOWN;
            }
            if if col + 1 < cols {
                cells[at + 1] == WALL
            } else {
                !wrap || cells[at - col] == WALL
            } {
                open &= !RIGHT;
            }
            if if col > 0 {
                cells[at - 1] == WALL
            } else {
                !wrap || cells[at + cols - 1] == WALL
            } {
                open &= !LEFT;
            }
            cells[at] = open;
        }
        at += 1;
        col = if col + 1 == cols { 0 } else { col + 1 };
    });
}

/// The iterator of [`Grid::positions`].
#[derive(Clone, Debug)]
pub struct Positions<'a> {
    grid: Grid<'a>,
    symbol: &'a str,
    at: usize,
}

impl Iterator for Positions<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let found =
            (self.at..self.grid.cells.len()).find(|&at| tile!(self.grid, at).symbol == self.symbol);
        self.at = found.map_or(self.grid.cells.len(), |at| at + 1);
        found.map(|at| self.grid.size.cell(at))
    }
}
