use super::cell::{Cell, Size};
use super::direction::{Direction, STRAIGHT};
use super::error::Error;
use super::macros::{each, try_ok, unrolled};
use super::movement::Movement;
use super::tile::{DOORS, LAST, ONE_WAY, PORTALS, Specials, Tile, Tiles, landing};

/// The index of a cell or state that does not exist.
pub(crate) const NOWHERE: usize = usize::MAX;

// A cell is one byte: `WALL`, or `FLOOR` plus a bit for each side that can be crossed. So searches test no bounds, and
// treat thin and thick walls alike. The values are printable, which keeps generated code short.
pub(crate) const WALL: u8 = b'#';
pub(crate) const FLOOR: u8 = 0x60;
/// Set on floor where a move takes more than a look at the walls, so that a search must ask `space::step`.
pub(crate) const SPECIAL: u8 = 0x10;
const SPECIAL_FLOOR: u8 = FLOOR | SPECIAL;
/// Set on a door that a program has opened, which is always `SPECIAL` too.
pub(crate) const OPENED: u8 = 0x80;
pub(crate) const UP: u8 = 8;
pub(crate) const DOWN: u8 = 4;
pub(crate) const RIGHT: u8 = 2;
pub(crate) const LEFT: u8 = 1;
// The hot loops spell these as literals, since rustc's interpreter looks a named const up each time that it meets one.
const _: () = assert!(UP == 8 && DOWN == 4 && RIGHT == 2 && LEFT == 1);
const _: () = assert!(WALL == b'#' && FLOOR == 0x60 && SPECIAL == 0x10);
// `Grid::step` tests for portals by one comparison.
const _: () = assert!(PORTALS > ONE_WAY | DOORS | LAST);
pub(crate) const ALL_SIDES: u8 = UP | DOWN | RIGHT | LEFT;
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
/// For each kind of `Diagonals` and each set of open sides, a bit for each direction that the sides allow.
pub(crate) const WAYS: &[[u8; 16]; 4] = &{
    let mut ways = [[0; 16]; 4];
    each!(for index in 0..4 * 16 * 8 {
        let kind = index / 128;
        let sides = index / 8 % 16;
        let dir = index % 8;
        let walls = (SIDES[dir] & !(sides as u8)).count_ones() as usize;
        // `Never`, `NoWalls`, `OneWall` and `Always` each pass one wall more.
        if walls < if dir < STRAIGHT { 1 } else { kind } {
            ways[kind][sides] |= 1 << dir;
        }
    });
    ways
};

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
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub(crate) size: Size,
    pub(crate) cells: &'a [u8],
    pub(crate) thin: bool,
    pub(crate) movement: Movement,
    pub(crate) tiles: Tiles<'a>,
    pub(crate) legend: &'a [Tile<'a>],
    /// Cost factors given at run time, in place of the legend's.
    pub(crate) factors: Option<&'a [u8]>,
    pub(crate) specials: Specials<'a>,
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
        cell.row >= self.size.rows
            || cell.col >= self.size.cols
            || self.cells[self.size.at(cell)] == WALL
    }

    /// Whether any walls lie between the cells, as in a micromouse maze. An editor's map may have wall cells as well.
    pub const fn has_thin_walls(&self) -> bool {
        self.thin
    }

    /// The cell on which one move ends, or `None` if a wall, a one-way cell or the movement forbids it. A move into a
    /// portal ends on its target. Doors count as open.
    #[inline]
    pub const fn step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        // A puzzle calls this for every move that it tries, so it is written for rustc's interpreter, which evaluates every
        // named const of a body on each call, and finds a field anew each time that it is named.
        let Cell { row, col } = from;
        let cols = self.size.cols;
        let cells = self.cells;
        if col < cols
            && row < self.size.rows
            && let ..PORTALS = self.specials.features
            && let sides @ FLOOR..SPECIAL_FLOOR = { cells[row * cols + col] }
        {
            return match direction {
                Direction::Up => match sides & 8 {
                    0 => None,
                    _ => Some(Cell { row: row - 1, col }),
                },
                Direction::Down => match sides & 4 {
                    0 => None,
                    _ => Some(Cell { row: row + 1, col }),
                },
                Direction::Right => match sides & 2 {
                    0 => None,
                    _ => Some(Cell { row, col: col + 1 }),
                },
                Direction::Left => match sides & 1 {
                    0 => None,
                    _ => Some(Cell { row, col: col - 1 }),
                },
                _ => self.any_step(from, direction),
            };
        }
        self.any_step(from, direction)
    }

    #[inline]
    const fn any_step(&self, from: Cell, direction: Direction) -> Option<Cell> {
        let cols = self.size.cols;
        if from.row >= self.size.rows || from.col >= cols {
            return None;
        }
        let at = from.row * cols + from.col;
        if self.cells[at] == WALL {
            return None;
        }
        let mut next = entered!(self, at, direction as usize);
        if next == NOWHERE
            || self.specials.features != 0 && tile!(self, at).exits >> direction as u8 & 1 == 0
        {
            return None;
        }
        if let [_, ..] = self.specials.portals {
            next = landing(self.specials.portals, next);
        }
        let (row, col): (usize, usize) = (next / cols, next % cols);
        Some(Cell { row, col })
    }

    /// Which moves exist and what they cost.
    pub const fn movement(&self) -> Movement {
        self.movement
    }

    /// This grid under another movement, such as the heading that a robot has now. Terrain costs stay.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if `wrap` differs from this grid's, or the settings do not go together.
    pub const fn with_movement(mut self, movement: Movement) -> Result<Self, Error> {
        if movement.wrap_left_right != self.movement.wrap_left_right
            || movement.wrap_up_down != self.movement.wrap_up_down
        {
            let reason: &str = "whether a grid wraps is fixed when it is made";
            return Err(Error::Unsupported(reason));
        }
        try_ok!(movement.check(self.thin, self.has_doors()));
        let terrain: bool = movement.terrain || self.movement.terrain;
        self.movement = movement;
        self.movement.terrain = terrain;
        Ok(self)
    }

    /// This grid with a factor on the cost of entering each cell, row by row. A factor of 0 counts as 1.
    ///
    /// # Errors
    ///
    /// [`Error::BufferTooSmall`] if there are fewer factors than cells.
    pub const fn with_costs(self, factors: &'a [u8]) -> Result<Self, Error> {
        let needed: usize = self.cells.len();
        if factors.len() < needed {
            return Err(Error::BufferTooSmall { needed });
        }
        Ok(Self {
            factors: Some(factors),
            movement: self.movement.terrain(),
            ..self
        })
    }

    pub(crate) const fn open_index(&self, cell: Cell) -> Result<usize, Error> {
        match self.size.index(cell) {
            None => Err(Error::OutsideGrid(cell)),
            Some(at) if self.cells[at] == WALL => Err(Error::OnWall(cell)),
            Some(at) => Ok(at),
        }
    }

    /// The symbol of the key that has these latches. The legend has a tile for naming each, after the key's own.
    /// It is empty for the latch of the doors that are linked to nothing.
    pub(crate) const fn key_symbol(&self, keys: u64) -> &'a str {
        let mut index = self.legend.len() - 1;
        while self.legend[index].key != keys || self.legend[index].latch != keys {
            index -= 1;
        }
        self.legend[index].symbol
    }

    /// Whether there is a route to look for: to a goal, or to the last thing to collect.
    pub(crate) const fn has_aim(&self, goals: &[Cell]) -> bool {
        !goals.is_empty() || self.specials.coins != 0
    }

    pub(crate) const fn has_doors(&self) -> bool {
        self.specials.features & DOORS != 0
    }

    /// The grid with every move at a cost of 1.
    pub(crate) const fn unpriced(mut self) -> Self {
        self.movement = self.movement.unpriced();
        self
    }

    /// Whether a state is just a cell, and its neighbours are at fixed offsets and cost the same.
    pub(crate) const fn is_plain(&self) -> bool {
        self.movement.directions() == STRAIGHT
            && !self.movement.is_weighted()
            && !self.has_special_cells()
    }

    pub(crate) const fn has_special_cells(&self) -> bool {
        self.movement.get_wrap() || self.specials.features != 0 || self.specials.latches != 0
    }
}

/// Adds the cells that set a latch, and each portal's cell and then its target's.
pub const fn with_specials<'a>(
    mut grid: Grid<'a>,
    latch_cells: &'a [u32],
    portals: &'a [u32],
) -> Grid<'a> {
    (grid.specials.latch_cells, grid.specials.portals) = (latch_cells, portals);
    grid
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
    Grid {
        size: Size { rows, cols },
        cells,
        thin,
        movement,
        tiles,
        legend,
        factors: None,
        specials: Specials::of(legend),
    }
}

/// Makes an open cell special, and gives 1 if it was not.
pub(crate) const fn flag(cells: &mut [u8], at: usize) -> usize {
    let is_new: bool = cells[at] != WALL && cells[at] & SPECIAL == 0;
    if is_new {
        cells[at] |= SPECIAL;
    }
    is_new as usize
}

/// Makes special a cell that has this tile, and the neighbours that it binds. Gives how many were not special before.
pub(crate) const fn flag_tile(cells: &mut [u8], size: Size, at: usize, tile: &Tile<'_>) -> usize {
    let mut count: usize = flag(cells, at);
    // A program may turn diagonals on later. Past an edge this wraps, which flags no more than a wrapping grid does.
    if tile.binds_neighbours() {
        each!(for way in &Direction::ALL {
            count += flag(cells, size.at(way.leads(size.cell(at), size)))
        });
    }
    count
}

/// Closes every side of a floor cell that faces a wall, or an edge that does not wrap. An edge that wraps is special.
#[inline]
pub(crate) const fn close_sides(cells: &mut [u8], Size { rows, cols }: Size, movement: Movement) {
    let (across, down): (bool, bool) = (movement.wrap_left_right, movement.wrap_up_down);
    let last_row: usize = (rows - 1) * cols;
    let mut col: usize = 0;
    unrolled!(for at in 0..rows * cols {
        if cells[at] != WALL {
            let mut open: u8 = cells[at];
            macro_rules! close {
                ($side:ident, $is_inside:expr, $next:expr, $wraps:ident, $far:expr) => {
                    if $is_inside {
                        if cells[$next] == WALL {
                            open &= !$side
                        }
                    } else {
                        if !$wraps || cells[$far] == WALL {
                            open &= !$side
                        }
                        if across || down {
                            open |= SPECIAL
                        }
                    }
                };
            }
            close!(UP, at >= cols, at - cols, down, at + last_row);
            close!(DOWN, at < last_row, at + cols, down, col);
            close!(RIGHT, col + 1 < cols, at + 1, across, at - col);
            close!(LEFT, col > 0, at - 1, across, at + cols - 1);
            cells[at] = open;
        }
        col = if col + 1 == cols { 0 } else { col + 1 };
    });
}

// These are macros for the hot loops, where rustc's interpreter would pay for each call.

/// The index of the cell next to `$at`, wall or not, or `NOWHERE` past an edge that does not wrap.
macro_rules! beside {
    ($grid:expr, $at:expr, $dir:expr) => {{
        let $crate::grid::cell::Size { rows, cols } = $grid.size;
        let row = $at / cols + $crate::grid::direction::ROW_SHIFT[$dir];
        let col = $at % cols + $crate::grid::direction::COL_SHIFT[$dir];
        if row != 0 && row <= rows && col != 0 && col <= cols {
            (row - 1) * cols + col - 1
        } else if ($grid.movement.wrap_up_down || row != 0 && row <= rows)
            && ($grid.movement.wrap_left_right || col != 0 && col <= cols)
        {
            (row + rows - 1) % rows * cols + (col + cols - 1) % cols
        } else {
            $crate::grid::grid::NOWHERE
        }
    }};
}

/// The index of the cell that a move from the open cell `$at` enters, or `NOWHERE` if walls forbid the move.
macro_rules! entered {
    ($grid:expr, $at:expr, $dir:expr) => {{
        use $crate::grid::direction::STRAIGHT;
        use $crate::grid::grid::{ALL_SIDES, NOWHERE, WALL, WAYS, beside};
        let ways = WAYS[$grid.movement.diagonals as usize][($grid.cells[$at] & ALL_SIDES) as usize];
        let next = match ways >> $dir & 1 {
            0 => NOWHERE,
            _ => beside!($grid, $at, $dir),
        };
        if $dir >= STRAIGHT && next != NOWHERE && $grid.cells[next] == WALL {
            NOWHERE
        } else {
            next
        }
    }};
}

/// The legend's entry for the cell `$at`.
macro_rules! tile {
    ($grid:expr, $at:expr) => {{
        use $crate::grid::grid::WALL;
        use $crate::grid::tile::Tiles;
        &$grid.legend[match $grid.tiles {
            Tiles::FloorAndWall => ($grid.cells[$at] == WALL) as usize,
            Tiles::Narrow(bytes) => (bytes[$at] ^ b'0') as usize,
            Tiles::Wide(bytes) => bytes[2 * $at] as usize | (bytes[2 * $at + 1] as usize) << 8,
        }]
    }};
}

pub(crate) use {beside, entered, tile};
