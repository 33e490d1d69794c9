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

/// Implements `Debug` for each type, given the fields that lead to its size.
macro_rules! debug_by_size {
    ($($name:ident $(<$life:lifetime>)? by $($field:ident).+),*) => {$(
        impl core::fmt::Debug for $name$(<$life>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::grid::debug::sized(f, stringify!($name), self.$($field).+).finish_non_exhaustive()
            }
        }
    )*};
}

pub(crate) use debug_by_size;

debug_by_size!(Grid<'_> by size, GridMut<'_> by rest.size);
debug_by_size!(Distance by size, Flow by size, NextHop by size);

impl Debug for Maze {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.debug_struct("Maze")
            .field("name", &self.name)
            .field("grid", &self.grid)
            .field("route", &self.route)
            .finish_non_exhaustive()
    }
}
