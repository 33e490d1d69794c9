use super::board::{ALL_SIDES, FLOOR, Grid, SIDES, SPECIAL, WALL, assemble, close_sides};
use super::cell::{Cell, Size};
use super::direction::{Direction, OPPOSITE, STRAIGHT};
use super::error::Error;
use super::inline::{NOWHERE, beside};
use super::movement::Movement;
use super::tile::{Tile, Tiles};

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
#[derive(Debug)]
pub struct GridMut<'a> {
    cells: &'a mut [u8],
    /// Everything but the cells.
    rest: Grid<'a>,
}

impl<'a> GridMut<'a> {
    /// A grid without walls.
    ///
    /// # Errors
    ///
    /// If the size is 0, `storage` has fewer than `rows * cols` bytes, or the movement's settings do not go together.
    pub const fn new(
        rows: usize,
        cols: usize,
        movement: Movement,
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        let Some(area @ 1..) = rows.checked_mul(cols) else {
            return Err(Error::BadSize);
        };
        let Some((cells, _)) = storage.split_at_mut_checked(area) else {
            return Err(Error::BufferTooSmall { needed: area });
        };
        if let Some(conflict) = movement.conflict(false, false) {
            return Err(Error::Unsupported(conflict.reason()));
        }
        let mut at = 0;
        while at < area {
            cells[at] = FLOOR | ALL_SIDES;
            at += 1;
        }
        close_sides(cells, Size { rows, cols }, movement.wrap);
        Ok(Self {
            cells,
            rest: assemble(
                (rows, cols),
                &[],
                false,
                Tiles::FloorAndWall,
                LEGEND,
                movement,
            ),
        })
    }

    /// A copy of a grid, with its symbols, costs and doors.
    ///
    /// # Errors
    ///
    /// If `storage` has fewer bytes than the grid has cells.
    pub const fn copy_of(grid: Grid<'a>, storage: &'a mut [u8]) -> Result<Self, Error> {
        let Some((cells, _)) = storage.split_at_mut_checked(grid.cells.len()) else {
            return Err(Error::BufferTooSmall {
                needed: grid.cells.len(),
            });
        };
        cells.copy_from_slice(grid.cells);
        Ok(Self {
            cells,
            rest: Grid { cells: &[], ..grid },
        })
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
        let Some(at) = self.rest.size.index(cell) else {
            return Err(Error::OutsideGrid(cell));
        };
        if wall != (self.cells[at] == WALL) {
            // A wall does not remember whether it was special, and it is always safe to be.
            self.cells[at] = if self.rest.has_special_cells() {
                FLOOR | SPECIAL
            } else {
                FLOOR
            };
            let mut dir = 0;
            while dir < STRAIGHT {
                self.link(at, dir, !wall);
                dir += 1;
            }
            if wall {
                self.cells[at] = WALL;
            }
        }
        Ok(())
    }

    /// Puts a thin wall on one side of a cell, or takes it away, for the cell beyond it too. The edge of a grid that
    /// does not wrap, and the side of a wall cell, stay closed.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, the side is diagonal, or the grid allows diagonal moves.
    pub const fn set_side(&mut self, cell: Cell, side: Direction, wall: bool) -> Result<(), Error> {
        let Some(at) = self.rest.size.index(cell) else {
            return Err(Error::OutsideGrid(cell));
        };
        if side as usize >= STRAIGHT {
            return Err(Error::Unsupported(
                "a cell's sides are up, down, left and right",
            ));
        }
        if let Some(conflict) = self.rest.movement.conflict(true, false) {
            return Err(Error::Unsupported(conflict.reason()));
        }
        self.rest.thin = true;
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
