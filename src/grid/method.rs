//! Which search finds a route. This is a choice by the look of a maze: nothing here searches.
//!
//! Every method finds the route that the tie rule names. They differ in speed, and in what else they learn.

use super::cell::Cell;
use super::grid::Grid;
use super::movement::{Diagonals, Movement};
use super::spec::Rules;

/// Each of those in a narrow corridor may take a ring of its own, and rustc counts the rings.
const MOST_NARROW_CELLS: u64 = 1_000_000;
/// It also counts the junctions of corridors. A maze of 2121×2121 cells, with walls as thick as its corridors, has fewer open ones.
const MOST_CORRIDOR_CELLS: u64 = 2_300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Outward from the goals. It serves every maze and its tables, and learns whether the route is unique.
    Flood,
    /// By the number of detours, to the one goal of a plain grid. The buffer's first word for each cell must be 0.
    Detours,
    /// Along every simple route, which it counts.
    Backtrack,
    /// 128 cells at once, which serves the tables too.
    Rings { after_detours: bool },
    /// From junction to junction.
    Corridors { after_detours: bool },
    /// In straight and diagonal runs, from corner to corner.
    Runs,
}

/// What a build script counts in a large grid without special cells. Only rustc has the methods that depend on it.
#[derive(Clone, Copy)]
pub struct Proportions {
    pub open: u64,
    /// The open cells that lie in open squares of 2×2, or 0 among thin walls.
    pub roomy: u64,
    /// All the cells of the blocks that have an open one.
    pub area: u64,
    /// The cells with three open sides or four.
    pub junctions: u64,
}

impl Proportions {
    /// Whether blocks pay. In narrow corridors a ring has one cell in a block.
    pub const fn is_roomy(&self) -> bool {
        5 * self.roomy >= 2 * self.open && self.open.saturating_sub(self.roomy) <= MOST_NARROW_CELLS
    }

    /// Whether running along corridors pays, to so many goals.
    const fn is_narrow(&self, goals: u64) -> bool {
        4 * (self.junctions + goals) < self.open && self.open <= MOST_CORRIDOR_CELLS
    }

    /// Whether these moves can be searched in runs, with no cost that overflows.
    const fn allows_runs(&self, movement: Movement) -> bool {
        let (straight, diagonal): (u64, u64) =
            (movement.step_cost as u64, movement.diagonal() as u64);
        matches!(movement.diagonals, Diagonals::NoWalls)
            && !movement.terrain
            && straight <= diagonal
            && diagonal <= 2 * straight
            && diagonal * (self.open + 1) < u32::MAX as u64
    }
}

impl Method {
    /// `tables` says that the distance or the flow table is wanted too.
    ///
    /// Detours leave most of a map unseen if the route is nearly straight. So `after_detours` has them tried first, until
    /// the route proves to wind.
    pub const fn choose(
        grid: &Grid<'_>,
        goals: &[Cell],
        rules: Rules,
        tables: bool,
        shape: Option<Proportions>,
    ) -> Self {
        let detours: bool = grid.is_plain() && goals.len() == 1 && !rules.unique && !tables;
        match shape {
            _ if rules.backtrack => Self::Backtrack,
            Some(shape)
                if grid.is_plain()
                    && shape.is_roomy()
                    && have_one_colour(goals)
                    && (!tables || grid.movement.step_cost == 1) =>
            {
                // In caves, where walls take a third of the blocks or more, few routes are straight.
                let after_detours: bool = detours && 3 * shape.open > 2 * shape.area;
                Self::Rings { after_detours }
            }
            Some(shape) if !tables && grid.is_plain() && shape.is_narrow(goals.len() as u64) => {
                Self::Corridors {
                    after_detours: detours,
                }
            }
            Some(shape) if !tables && shape.allows_runs(grid.movement) => Self::Runs,
            _ if detours => Self::Detours,
            _ => Self::Flood,
        }
    }
}

/// Whether there are cells, and they would all have one colour on a chessboard.
const fn have_one_colour(mut cells: &[Cell]) -> bool {
    while let [one, other, ..] = cells {
        if (one.row + one.col + other.row + other.col) % 2 == 1 {
            return false;
        }
        cells = cells.split_at(1).1;
    }
    !cells.is_empty()
}
