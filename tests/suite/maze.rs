//! All that a reading decides.

use constmaze::{Cell, Direction, Grid};

/// Each cell's symbol, whether each is a wall, and the start followed by the goals.
pub type Maze = (Vec<Vec<String>>, Vec<Vec<bool>>, Vec<(usize, usize)>);

/// With thin walls, `_` and `|` follow a symbol for a wall below it and to its right.
pub fn maze(grid: &Grid<'_>, start: Cell, goals: &[Cell]) -> Maze {
    let symbol = |cell: Cell| {
        let mut symbol = grid.symbol(cell).unwrap().to_owned();
        for (way, inside, mark) in [
            (Direction::Down, cell.row() + 1 < grid.rows(), '_'),
            (Direction::Right, cell.col() + 1 < grid.cols(), '|'),
        ] {
            if grid.has_thin_walls() && inside && grid.step(cell, way).is_none() {
                symbol.push(mark);
            }
        }
        symbol
    };
    let rows = || (0..grid.rows()).map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
    let ends = [start].into_iter().chain(goals.iter().copied());
    (
        rows().map(|row| row.map(symbol).collect()).collect(),
        rows()
            .map(|row| row.map(|cell| grid.is_wall(cell)).collect())
            .collect(),
        ends.map(|end| (end.row(), end.col())).collect(),
    )
}
