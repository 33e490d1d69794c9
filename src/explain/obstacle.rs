//! What may stand in a route's way, and how a message names it.

use super::survey::Wall;
use super::text::{Text, line_of, say};
use crate::grid::{Cell, Grid, Spec, landing, tile};

/// A wall, or another thing by the index of its cell.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Wall(Wall),
    Ledge(usize),
    Portal(usize),
    Door(usize),
    /// A door, and a key that it lacks. The key is kept, and every move can be undone.
    Key(usize, u64),
    /// A goal that ends the level.
    Exit(usize),
}

impl Obstacle {
    pub const fn at(self, grid: &Grid<'_>) -> usize {
        match self {
            Self::Wall(Wall::Block(cell) | Wall::Thin(cell, ..)) => grid.size.at(cell),
            Self::Ledge(at) | Self::Portal(at) | Self::Door(at) | Self::Exit(at) => at,
            Self::Key(door, _) => door,
        }
    }

    pub const fn line(self, spec: &Spec<'_>) -> Option<u32> {
        match self {
            Self::Wall(wall) => wall.line(spec),
            _ => line_of(spec, spec.grid.size.cell(self.at(&spec.grid))),
        }
    }

    pub const fn name(self, text: &mut Text, grid: &Grid<'_>) {
        let cell: Cell = grid.size.cell(self.at(grid));
        match self {
            Self::Wall(Wall::Block(_)) => say!(text, "the wall at " {cell}),
            Self::Wall(Wall::Thin(.., to)) => say!(text, "the wall between " {cell} " and " {to}),
            Self::Ledge(_) => say!(text, "the ledge at " {cell}),
            Self::Portal(_) => say!(text, "the portal at " {cell}),
            Self::Door(at) | Self::Key(at, _) => {
                say!(text, "the door `" {tile!(grid, at).name} "` at " {cell})
            }
            Self::Exit(_) => say!(text, "the goal at " {cell}),
        }
    }

    /// Its name, and how it stops a player.
    pub const fn describe(self, text: &mut Text, grid: &Grid<'_>) {
        self.name(text, grid);
        match self {
            Self::Wall(_) => say!(text, " is in the way"),
            Self::Ledge(at) => {
                say!(text, " cannot be climbed: it can be left only ");
                text.directions(tile!(grid, at).exits);
            }
            Self::Portal(at) => {
                let target: Cell = grid.size.cell(landing(grid.specials.portals, at));
                say!(text, " cannot be crossed: a move into it ends on " {target});
            }
            Self::Door(_) | Self::Key(..) => say!(text, " stays shut"),
            Self::Exit(_) => say!(text, " ends the level, so no play passes through it"),
        }
    }

    /// The advice that `Draft::set` tries.
    pub const fn advise(self, text: &mut Text, grid: &Grid<'_>) {
        match self {
            Self::Wall(_) => say!(text, "open the wall"),
            Self::Ledge(_) => say!(text, "take the ledge away"),
            Self::Portal(at) if twin(grid, at).is_some() => {
                say!(text, "take the portal and its twin away")
            }
            Self::Portal(_) => say!(text, "take the portal away"),
            Self::Door(_) => say!(text, "take the door away"),
            Self::Key(_, key) => {
                say!(text, "put key `" {grid.key_symbol(key)} "` on a cell that is reached")
            }
            Self::Exit(_) => say!(text, "set `through-goal = true`"),
        }
    }
}

/// The portal to which one leads, if that leads back. Neither can stay without the other.
pub const fn twin(grid: &Grid<'_>, portal: usize) -> Option<usize> {
    let target: usize = landing(grid.specials.portals, portal);
    let leads_back: bool = target != portal && landing(grid.specials.portals, target) == portal;
    if leads_back { Some(target) } else { None }
}
