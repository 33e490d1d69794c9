//! What the command line shows of a maze, beyond the public accessors.

use crate::grid::board::{Grid, Tile, Tiles};
use crate::grid::direction::Direction;
use crate::grid::inline::tile;
use crate::grid::maze::Maze;
use crate::grid::spec::Ends;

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

pub fn heading(grid: &Grid<'_>) -> Option<Direction> {
    grid.movement.heading
}

pub fn has_diagonals(grid: &Grid<'_>) -> bool {
    grid.movement.directions() == 8
}

pub fn wraps(grid: &Grid<'_>) -> bool {
    grid.movement.wrap
}

pub fn tile<'a>(grid: &Grid<'a>, at: usize) -> &'a Tile<'a> {
    tile!(grid, at)
}

/// The grid with its doors open and its turns free, so that each cell has one distance.
pub fn without_state<'a>(grid: Grid<'a>, legend: &'a mut Vec<Tile<'a>>) -> Grid<'a> {
    legend.extend(grid.legend.iter().map(|&tile| Tile {
        door: 0,
        key: 0,
        ..tile
    }));
    let movement = grid
        .movement
        .turn_cost(0)
        .step_cost(grid.movement.step_cost.max(1));
    Grid {
        legend,
        keys: 0,
        movement,
        ..grid
    }
}
