//! Everything that a picture shows, whatever it is drawn with.

use constmaze::__cli_support::{self as cli_support, ANY_WAY, Ends, Region, Report, Tile, Wall};
use constmaze::{Cell, Direction, Grid, Route};
use std::collections::{HashMap, HashSet};

/// In the order of `Direction::ALL`.
const ARROWS: [&str; 8] = ["↑", "↓", "→", "←", "↗", "↖", "↘", "↙"];

/// A row and a column of the lattice.
pub type Position = (usize, usize);

pub fn beside((row, col): Position, side: Direction) -> Position {
    let (y, x): (isize, isize) = side.offset();
    (row.wrapping_add_signed(y), col.wrapping_add_signed(x))
}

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
        let is_coin = |&cell: &Cell| cli_support::tile_on(&grid, cell).coin != 0;
        for cell in route.iter().flat_map(Route::cells).filter(is_coin) {
            let next = scene.order.len() + 1;
            scene.order.entry(cell).or_insert(next);
        }
        let mut counts = HashMap::new();
        let step: usize = grid.rows() * grid.cols() / 100_000 + 1;
        let sample = scene.cells().step_by(step);
        for cell in sample.filter(|&cell| !grid.is_wall(cell)) {
            *counts.entry(scene.tile(cell).symbol).or_insert(0) += 1;
        }
        if ends.is_puzzle() {
            // Any other symbol may mean something to the rules, however common it is.
            let has_blanks = counts.contains_key(" ");
            counts.retain(|&symbol, _| symbol == "." && !has_blanks);
        }
        let commonest = counts.iter().max_by_key(|&(symbol, count)| (count, symbol));
        scene.floor = commonest.map_or("", |(symbol, _)| symbol);
        scene
    }

    /// Adds the region reached and, if there is no route, the walls to open.
    pub fn survey(&mut self) -> Result<(), Report> {
        let region = Region::new(self.grid, self.ends).map_err(|why| why.about(&self.name))?;
        (self.reached, self.walls) = (region.reached, region.walls);
        Ok(())
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.grid.cols();
        (0..self.grid.rows() * cols).map(move |at| Cell::new(at / cols, at % cols))
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row() * self.grid.cols() + cell.col()
    }

    pub fn tile(&self, cell: Cell) -> Tile<'a> {
        cli_support::tile_on(&self.grid, cell)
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
        if self.grid.is_wall(cell) || self.is_start(cell) || self.is_goal(cell) {
            return None;
        }
        let tile: Tile<'a> = self.tile(cell);
        let symbol: &str = self.initials.get(&cell).unwrap_or(&tile.symbol);
        let is_special: bool =
            tile.item || tile.portal || tile.factor > 1 || tile.coin | tile.door | tile.key != 0;
        let is_plain: bool =
            symbol == " " || !is_special && (symbol == self.floor || symbol == "0");
        match tile.exits {
            ANY_WAY => (!is_plain).then_some(symbol),
            exits if exits.is_power_of_two() => Some(ARROWS[exits.ilog2() as usize]),
            _ => Some("+"),
        }
    }

    /// The route's moves, each with the cell that it leaves and the one that it enters, which may be a portal.
    pub fn steps(&self) -> impl Iterator<Item = (Cell, Direction, Cell)> + use<'a> {
        let grid = self.grid;
        let routes = self.route.into_iter();
        let moves = routes.flat_map(|route| route.cells().zip(route.moves()));
        moves.map(move |(from, way)| (from, way, cli_support::enters(&grid, from, way)))
    }

    /// The cell on which a player who makes the losing moves is stuck.
    pub fn stuck(&self) -> Option<Cell> {
        self.route.filter(|_| self.loses).map(|route| route.goal())
    }

    /// The rows and columns of the lattice: the cells or, with thin walls, the posts, sides and cells in turn.
    pub fn lattice(&self) -> Position {
        self.point(Cell::new(self.grid.rows(), self.grid.cols()))
    }

    /// A cell's place on the lattice.
    pub fn point(&self, cell: Cell) -> Position {
        if self.grid.has_thin_walls() {
            (2 * cell.row() + 1, 2 * cell.col() + 1)
        } else {
            (cell.row(), cell.col())
        }
    }

    /// The place on a thin lattice of one side of a cell.
    pub fn side(&self, cell: Cell, side: Direction) -> Position {
        beside(self.point(cell), side)
    }

    /// The cell at a place on the lattice, if it is not a post or a side.
    pub fn cell_at(&self, (row, col): Position) -> Option<Cell> {
        if self.grid.has_thin_walls() {
            (row % 2 == 1 && col % 2 == 1).then(|| Cell::new(row / 2, col / 2))
        } else {
            Some(Cell::new(row, col))
        }
    }

    /// Whether a place on the lattice is wall. Every post is.
    pub fn is_solid(&self, (row, col): Position) -> bool {
        // A side is asked of the cell above it or to its left, where there is one.
        let side: Direction = match (self.cell_at((row, col)), row % 2, col % 2) {
            (Some(cell), ..) => return self.grid.is_wall(cell),
            (_, 1, _) if col == 0 => Direction::Left,
            (_, 1, _) => Direction::Right,
            (_, _, 1) if row == 0 => Direction::Up,
            (_, _, 1) => Direction::Down,
            _ => return true,
        };
        let cell: Cell = Cell::new(row.saturating_sub(1) / 2, col.saturating_sub(1) / 2);
        cli_support::has_wall(&self.grid, cell, side)
    }

    /// The places on the lattice of the walls to open.
    pub fn openings(&self) -> impl Iterator<Item = Position> {
        self.walls.iter().map(|wall| match *wall {
            Wall::Block(cell) => self.point(cell),
            Wall::Thin(from, side, _) => self.side(from, side),
        })
    }
}
