//! `Debug` for the types that hold an entry for each cell. It gives the size and leaves out the entries, so that a
//! failed assertion stays readable.

use super::cell::Size;
use super::grid::Grid;
use super::grid_mut::GridMut;
use super::maze::Maze;
use super::tables::{Distance, Flow, NextHop};
use core::fmt::{Debug, DebugStruct, Formatter, Result};

/// Begins `name { rows: 5, cols: 5`.
pub(crate) fn sized<'f, 'w>(
    f: &'f mut Formatter<'w>,
    name: &str,
    size: Size,
) -> DebugStruct<'f, 'w> {
    let mut fields = f.debug_struct(name);
    fields.field("rows", &size.rows).field("cols", &size.cols);
    fields
}

impl Debug for Grid<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        sized(f, "Grid", self.size).finish_non_exhaustive()
    }
}

impl Debug for GridMut<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        sized(f, "GridMut", self.grid().size).finish_non_exhaustive()
    }
}

impl Debug for Distance {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        sized(f, "Distance", self.size).finish_non_exhaustive()
    }
}

impl Debug for Flow {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        sized(f, "Flow", self.size).finish_non_exhaustive()
    }
}

impl Debug for NextHop {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        sized(f, "NextHop", self.size).finish_non_exhaustive()
    }
}

impl Debug for Maze {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("Maze")
            .field("name", &self.name)
            .field("grid", &self.grid)
            .field("route", &self.route)
            .finish_non_exhaustive()
    }
}
