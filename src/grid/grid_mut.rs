use super::cell::{Cell, Size};
use super::direction::{Direction, OPPOSITE, STRAIGHT};
use super::error::Error;
use super::grid::{
    ALL_SIDES, FLOOR, Grid, NOWHERE, OPENED, SIDES, SPECIAL, WALL, assemble, beside, close_sides,
    tile,
};
use super::macros::{each, try_ok};
use super::movement::Movement;
use super::slices::take;
use super::symbols::place_among;
use super::tile::{DOORS, LAST, Specials, Tile, Tiles};

const LEGEND: &[Tile<'_>] = &[Tile::new("0"), Tile::new("1")];

/// A grid whose walls the program changes, kept in the caller's bytes: one a cell.
///
/// ```
/// use constmaze::{Cell, Direction, GridMut, Movement};
///
/// let mut cells = [0; 4];
/// let mut map = GridMut::new(2, 2, Movement::new(), &mut cells)?;
/// map.set_side(Cell::new(0, 0), Direction::Down, true)?;
///
/// let mut buffer = [0; Movement::new().buffer_len(2, 2)];
/// let route = map.grid().solve(Cell::new(0, 0), &[Cell::new(1, 0)], &mut buffer)?;
/// assert_eq!(route.steps(), 3);
/// # Ok::<(), constmaze::Error>(())
/// ```
pub struct GridMut<'a> {
    pub(crate) cells: &'a mut [u8],
    /// Everything else. Its cells are those that were copied, if any.
    pub(super) rest: Grid<'a>,
}

impl<'a> GridMut<'a> {
    /// A grid without walls.
    ///
    /// # Errors
    ///
    /// If the size is 0, `storage` has fewer than `rows * cols` bytes, or the movement's settings do not go together.
    #[inline]
    pub const fn new(
        rows: usize,
        cols: usize,
        movement: Movement,
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        let Some(area @ 1..) = rows.checked_mul(cols) else {
            return Err(Error::BadSize);
        };
        let (cells, _) = try_ok!(take(storage, area));
        let (thin, doors): (bool, bool) = (false, false);
        try_ok!(movement.check(thin, doors));
        each!(for at in 0..area {
            cells[at] = FLOOR | ALL_SIDES
        });
        close_sides(cells, Size { rows, cols }, movement);
        let tiles: Tiles<'_> = Tiles::FloorAndWall;
        let rest: Grid<'_> = assemble((rows, cols), &[], thin, tiles, LEGEND, movement);
        Ok(Self { cells, rest })
    }

    /// A copy of a grid, with its symbols, costs and doors.
    ///
    /// # Errors
    ///
    /// If `storage` has fewer bytes than the grid has cells.
    pub const fn copy_of(grid: Grid<'a>, storage: &'a mut [u8]) -> Result<Self, Error> {
        let (cells, _) = try_ok!(take(storage, grid.cells.len()));
        cells.copy_from_slice(grid.cells);
        Ok(Self { cells, rest: grid })
    }

    /// A copy of a grid as it is for one who holds these keys and takes nothing more: their doors are floor, and the
    /// other doors are walls. So [`Grid::flood`] and a buffer of [`Movement::buffer_len`] serve, unless there are
    /// portals, which need [`Grid::buffer_len`]. A key that has no door here is passed over.
    ///
    /// ```
    /// use constmaze::{Cell, GridMut};
    ///
    /// constmaze::maze!(mod level = [[0, 2], [3, 0]], doors = { 3 = 2 });
    ///
    /// let mut cells = [0; 4];
    /// let mut map = GridMut::holding(level::GRID, &[], &mut cells)?;
    /// assert!(map.grid().is_wall(Cell::new(1, 0)));
    /// map.open_door(Cell::new(1, 0))?;
    /// assert!(!map.grid().is_wall(Cell::new(1, 0)));
    /// # Ok::<(), constmaze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `storage` has fewer bytes than the grid has cells.
    pub const fn holding(
        grid: Grid<'a>,
        keys: &[&str],
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        let specials = Specials {
            latch_cells: &[],
            ..grid.specials.waiving(DOORS | LAST, 0)
        };
        let mut map: Self = try_ok!(Self::copy_of(Grid { specials, ..grid }, storage));
        let unwanted: u8 = OPENED | (SPECIAL * !map.rest.has_special_cells() as u8);
        each!(for at in 0..grid.cells.len() {
            let tile = tile!(grid, at);
            if tile.door != 0 && grid.cells[at] & OPENED == 0 && !opens(&grid, keys, tile) {
                map.make(at, true);
            } else if map.cells[at] != WALL {
                map.cells[at] &= !unwanted;
            }
        });
        Ok(map)
    }

    /// Opens the door on a cell for good, so that it is floor to every search. A door that uses up a key opens whole.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, or no door ever stood on it.
    #[inline]
    pub const fn open_door(&mut self, cell: Cell) -> Result<(), Error> {
        let at: usize = try_ok!(self.index(cell));
        if self.rest.specials.keys == 0 || tile!(self.rest, at).door == 0 {
            return Err(Error::Unsupported("only a door can be opened"));
        }
        self.unlock(at);
        let door = tile!(self.rest, at);
        let own = door.latch & door.spenders;
        self.rest.specials.latches &= !own;
        let cells: usize = if own == 0 { 0 } else { self.cells.len() };
        each!(for other in 0..cells {
            if tile!(self.rest, other).latch & own != 0 {
                self.unlock(other);
            }
        });
        Ok(())
    }

    const fn index(&self, cell: Cell) -> Result<usize, Error> {
        match self.rest.size.index(cell) {
            Some(at) => Ok(at),
            None => Err(Error::OutsideGrid(cell)),
        }
    }

    const fn unlock(&mut self, at: usize) {
        if self.cells[at] == WALL {
            self.make(at, false);
            // The thin walls that stood beside the door stay.
            let mut dir = 0;
            while dir < STRAIGHT && self.rest.thin && self.rest.cells[at] != WALL {
                let next = beside!(self.rest, at, dir);
                if next != NOWHERE
                    && self.rest.cells[next] != WALL
                    && self.rest.cells[at] & SIDES[dir] == 0
                {
                    self.link(at, dir, false);
                }
                dir += 1;
            }
        }
        if self.rest.has_doors() {
            self.cells[at] |= OPENED;
        }
    }

    /// The grid as it is now, to search or to look at.
    pub const fn grid(&self) -> Grid<'_> {
        Grid {
            cells: self.cells,
            ..self.rest
        }
    }

    /// Makes a cell a wall, or floor. A wall that becomes floor is open to all the floor around it.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid.
    pub const fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        let at: usize = try_ok!(self.index(cell));
        self.make(at, wall);
        Ok(())
    }

    const fn make(&mut self, at: usize, wall: bool) {
        if wall == (self.cells[at] == WALL) {
            return;
        }
        // A wall does not remember whether it was special, and it is always safe to be.
        self.cells[at] = FLOOR | (SPECIAL * self.rest.has_special_cells() as u8);
        each!(for dir in 0..STRAIGHT {
            self.link(at, dir, !wall);
        });
        if wall {
            self.cells[at] = WALL;
        }
    }

    /// Puts a thin wall on one side of a cell, or takes it away, for the cell beyond it too. The edge of a grid that
    /// does not wrap, and the side of a wall cell, stay closed.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, the side is diagonal, or the grid allows diagonal moves.
    pub const fn set_side(&mut self, cell: Cell, side: Direction, wall: bool) -> Result<(), Error> {
        let at: usize = try_ok!(self.index(cell));
        if side as usize >= STRAIGHT {
            let reason: &str = "a cell's sides are up, down, left and right";
            return Err(Error::Unsupported(reason));
        }
        let (thin, doors): (bool, bool) = (true, false);
        try_ok!(self.rest.movement.check(thin, doors));
        self.rest.thin = thin;
        self.link(at, side as usize, !wall);
        Ok(())
    }

    const fn link(&mut self, at: usize, dir: usize, open: bool) {
        let next = beside!(self.rest, at, dir);
        if next == NOWHERE || self.cells[at] == WALL || self.cells[next] == WALL {
            return;
        }
        if open {
            self.cells[at] |= SIDES[dir];
            self.cells[next] |= SIDES[OPPOSITE[dir]];
        } else {
            self.cells[at] &= !SIDES[dir];
            self.cells[next] &= !SIDES[OPPOSITE[dir]];
        }
    }
}

/// Whether these keys open a door.
const fn opens(grid: &Grid<'_>, keys: &[&str], door: &Tile<'_>) -> bool {
    let mut needed = door.door;
    while needed != 0 {
        let key = door.first_key(needed);
        if place_among(grid.key_symbol(key), keys).is_none() {
            return false;
        }
        needed &= !key;
    }
    true
}
