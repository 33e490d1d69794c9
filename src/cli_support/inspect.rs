//! What the command shows of a maze, beyond the public accessors.

use crate::grid::{
    Cell, DOORS, Direction, Ends, Grid, Maze, SIDES, Spec, Tile, Tiles, landing, tile,
};
use crate::space::{self, State};

pub fn ends(maze: &Maze) -> Ends<'static> {
    maze.ends
}

/// The bytes of the grid, the route, and the distance, flow and next-hop tables.
pub fn bytes(maze: &Maze) -> [Option<usize>; 5] {
    let tiles = match maze.grid.tiles {
        Tiles::FloorAndWall => 0,
        Tiles::Narrow(bytes) | Tiles::Wide(bytes) => bytes.len(),
    };
    [
        Some(maze.grid.cells.len() + tiles),
        maze.route.map(|route| size_of_val(route.words)),
        maze.distance.map(|table| table.bytes.len()),
        maze.flow.map(|table| table.bytes.len()),
        maze.next_hop.map(|table| table.bytes.len()),
    ]
}

/// Whether there is a route to look for.
pub fn has_aim(grid: &Grid<'_>, ends: &Ends<'_>) -> bool {
    grid.has_aim(ends.goals) && !ends.is_puzzle()
}

/// Whether a wall, and nothing else, closes a side of a cell.
pub fn has_wall(grid: &Grid<'_>, cell: Cell, side: Direction) -> bool {
    grid.open_index(cell)
        .map_or(true, |at| grid.cells[at] & SIDES[side as usize] == 0)
}

/// Where a move would end if nothing forbade it. Past an edge that does not wrap, that is outside the grid.
pub fn lands(grid: &Grid<'_>, from: Cell, direction: Direction) -> Cell {
    let (down, right) = direction.offset();
    let row: usize = from.row.wrapping_add_signed(down);
    let next: Cell = Cell::new(row, from.col.wrapping_add_signed(right));
    let is_inside: bool = (grid.movement.wrap_up_down || next.row < grid.size.rows)
        && (grid.movement.wrap_left_right || next.col < grid.size.cols);
    if is_inside && grid.size.index(from).is_some() {
        direction.lands(from, grid.size, grid.specials.portals)
    } else {
        next
    }
}

/// The cell that a legal move enters, which is not where it ends if that is a portal.
pub fn enters(grid: &Grid<'_>, from: Cell, direction: Direction) -> Cell {
    direction.leads(from, grid.size)
}

/// Follows the cells of someone's route, legal or not, to tell where it ends.
pub struct Progress<'a> {
    spec: &'a Spec<'a>,
    held: u64,
}

impl<'a> Progress<'a> {
    pub fn new(spec: &'a Spec<'a>) -> Self {
        Self { spec, held: 0 }
    }

    /// Takes the next cell, and tells whether the level is finished there.
    pub fn finishes_on(&mut self, cell: Cell) -> bool {
        let grid: &Grid<'_> = &self.spec.grid;
        let Ok(at) = grid.open_index(cell) else {
            return false;
        };
        let mut state: State = space::start(grid, at);
        state.held |= self.held;
        self.held = state.held;
        space::is_goal(grid, self.spec.ends.goals, state)
    }
}

/// What stands on a cell.
pub fn tile_on<'a>(grid: &Grid<'a>, cell: Cell) -> Tile<'a> {
    let at: usize = grid.size.at(cell);
    *tile!(grid, at)
}

/// Where a cell leads, if it is a portal.
pub fn portal_target(grid: &Grid<'_>, cell: Cell) -> Option<Cell> {
    let target = || {
        grid.size
            .cell(landing(grid.specials.portals, grid.size.at(cell)))
    };
    tile_on(grid, cell).portal.then(target)
}

/// The grid with its doors open, nothing to collect and its turns free, so that each cell has one distance.
pub fn without_state(grid: Grid<'_>) -> Grid<'_> {
    let mut plain: Grid<'_> = grid;
    plain.movement.turn_cost = 0;
    plain.movement.step_cost = grid.movement.step_cost.max(1);
    plain.specials = grid.specials.waiving(DOORS, 0);
    plain
}
