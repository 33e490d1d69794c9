//! Everything that a picture shows, whatever it is drawn with.

use constmaze::__cli_support::{self as cli_support, CellInfo, Ends, Region, Report, Wall};
use constmaze::{Cell, Direction, Grid, Route};
use std::collections::{HashMap, HashSet};

/// In the order of `Direction::ALL`.
const ARROWS: [&str; 8] = ["↑", "↓", "→", "←", "↗", "↖", "↘", "↙"];

pub struct Scene<'a> {
    /// Safe to print.
    pub name: String,
    pub grid: Grid<'a>,
    pub ends: Ends<'a>,
    pub route: Option<Route<'a>>,
    /// The route is one that loses.
    pub loses: bool,
    /// The place of each thing in the order of collecting, from 1.
    pub order: HashMap<Cell, usize>,
    /// Whether the start reaches each cell. Empty unless that is what is wrong.
    reached: Vec<bool>,
    /// The walls whose opening would make a route.
    pub walls: Vec<Wall>,
    /// A letter for each object of a puzzle, since no setting need name it.
    pub initials: HashMap<Cell, &'a str>,
    goals: HashSet<Cell>,
    /// The symbol of plain floor, which is not drawn.
    floor: &'a str,
}

impl<'a> Scene<'a> {
    pub fn new(name: String, grid: Grid<'a>, ends: Ends<'a>, route: Option<Route<'a>>) -> Self {
        let mut scene = Self {
            name,
            grid,
            ends,
            route,
            loses: false,
            order: HashMap::new(),
            reached: Vec::new(),
            walls: Vec::new(),
            initials: HashMap::new(),
            goals: ends.goals.iter().copied().collect(),
            floor: "",
        };
        for cell in route
            .iter()
            .flat_map(Route::cells)
            .filter(|&cell| cli_support::cell_info(&grid, cell).coin)
        {
            let next = scene.order.len() + 1;
            scene.order.entry(cell).or_insert(next);
        }
        let mut counts = HashMap::new();
        for cell in scene
            .cells()
            .step_by(grid.rows() * grid.cols() / 100_000 + 1)
            .filter(|&cell| !grid.is_wall(cell))
        {
            *counts.entry(scene.cell_info(cell).symbol).or_insert(0) += 1;
        }
        if ends.is_puzzle() {
            // Any other symbol may mean something to the rules, however common it is.
            let has_blanks = counts.contains_key(" ");
            counts.retain(|&symbol, _| symbol == "." && !has_blanks);
        }
        scene.floor = counts
            .into_iter()
            .max_by_key(|&(symbol, count)| (count, symbol))
            .map_or("", |(symbol, _)| symbol);
        scene
    }

    /// Adds the region reached and, if there is no route, the walls to open.
    pub fn survey(&mut self) -> Result<(), Report> {
        Region {
            reached: self.reached,
            walls: self.walls,
        } = Region::new(self.grid, self.ends).map_err(|problem| problem.about(&self.name))?;
        Ok(())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.grid.cols();
        (0..self.grid.rows() * cols).map(move |at| Cell::new(at / cols, at % cols))
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row() * self.grid.cols() + cell.col()
    }

    pub fn cell_info(&self, cell: Cell) -> CellInfo<'a> {
        cli_support::cell_info(&self.grid, cell)
    }

    pub fn is_reached(&self, cell: Cell) -> bool {
        self.reached.get(self.index(cell)) == Some(&true)
    }

    pub fn is_start(&self, cell: Cell) -> bool {
        self.ends.known_start() == Some(cell)
    }

    pub fn is_goal(&self, cell: Cell) -> bool {
        self.goals.contains(&cell)
    }

    /// The symbol on an open cell, unless it is an end or plain floor.
    pub fn mark(&self, cell: Cell) -> Option<&'a str> {
        let mut tile = self.cell_info(cell);
        if let Some(initial) = self.initials.get(&cell) {
            tile.symbol = initial;
        }
        if let Some(exits) = &tile.exits
            && !self.grid.is_wall(cell)
            && !self.is_start(cell)
            && !self.is_goal(cell)
        {
            return Some(if let [only] = exits[..] {
                ARROWS[only as usize]
            } else {
                "+"
            });
        }
        let special =
            tile.item || tile.coin || tile.door || tile.key || tile.costly || tile.target.is_some();
        let plain =
            tile.symbol == " " || (!special && (tile.symbol == self.floor || tile.symbol == "0"));
        (!plain && !self.grid.is_wall(cell) && !self.is_start(cell) && !self.is_goal(cell))
            .then_some(tile.symbol)
    }

    fn has_wall(&self, cell: Cell, side: Direction) -> bool {
        cli_support::has_wall(&self.grid, cell, side)
    }

    /// The route's moves, each with the cell that it leaves and the one that it enters, which may be a portal.
    pub fn steps(&self) -> impl Iterator<Item = (Cell, Direction, Cell)> + use<'a> {
        let grid = self.grid;
        let moves = self
            .route
            .into_iter()
            .flat_map(|route| route.cells().zip(route.moves()));
        moves.map(move |(from, direction)| {
            (from, direction, cli_support::enters(&grid, from, direction))
        })
    }

    /// The cell on which a player who makes the losing moves is stuck.
    pub fn stuck(&self) -> Option<Cell> {
        if self.loses {
            Some(self.route?.goal())
        } else {
            None
        }
    }

    /// The rows and columns of the lattice: the cells or, with thin walls, the posts, sides and cells in turn.
    pub fn lattice(&self) -> (usize, usize) {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        if self.grid.has_thin_walls() {
            (2 * rows + 1, 2 * cols + 1)
        } else {
            (rows, cols)
        }
    }

    /// A cell's place on the lattice.
    pub fn point(&self, cell: Cell) -> (usize, usize) {
        if self.grid.has_thin_walls() {
            (2 * cell.row() + 1, 2 * cell.col() + 1)
        } else {
            (cell.row(), cell.col())
        }
    }

    /// The place on a thin lattice of one side of a cell.
    pub fn side(&self, cell: Cell, side: Direction) -> (usize, usize) {
        let (row, col) = self.point(cell);
        let (down, right) = side.offset();
        (
            row.wrapping_add_signed(down),
            col.wrapping_add_signed(right),
        )
    }

    /// The cell at a place on the lattice, if it is not a post or a side.
    pub fn cell_at(&self, (row, col): (usize, usize)) -> Option<Cell> {
        if self.grid.has_thin_walls() {
            (row % 2 == 1 && col % 2 == 1).then(|| Cell::new(row / 2, col / 2))
        } else {
            Some(Cell::new(row, col))
        }
    }

    /// Whether a place on the lattice is wall. Every post is.
    pub fn is_solid(&self, (row, col): (usize, usize)) -> bool {
        match self.cell_at((row, col)) {
            Some(cell) => self.grid.is_wall(cell),
            None if row % 2 == 1 => self.has_wall(
                Cell::new(row / 2, col.saturating_sub(1) / 2),
                if col == 0 {
                    Direction::Left
                } else {
                    Direction::Right
                },
            ),
            None if col % 2 == 1 => self.has_wall(
                Cell::new(row.saturating_sub(1) / 2, col / 2),
                if row == 0 {
                    Direction::Up
                } else {
                    Direction::Down
                },
            ),
            None => true,
        }
    }

    /// The places on the lattice of the walls to open.
    pub fn openings(&self) -> impl Iterator<Item = (usize, usize)> {
        self.walls.iter().map(|wall| match *wall {
            Wall::Block(cell) => self.point(cell),
            Wall::Thin(from, side, _) => self.side(from, side),
        })
    }
}
