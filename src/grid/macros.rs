//! What hot loops use in place of functions.
//!
//! rustc interprets unoptimised code, so it inlines nothing, and it counts every call and loop turn toward a limit
//! (see `limits`). The functions that the rest of the crate calls are built from these same macros.

/// The index of a cell or state that does not exist.
pub(crate) const NOWHERE: usize = usize::MAX;

/// A loop that runs its body four times, or twice, in each turn that rustc counts.
macro_rules! unrolled {
    (loop $body:block) => {
        loop { $body $body $body $body }
    };
    (twice loop $body:block) => {
        loop { $body $body }
    };
    (while ($more:expr) $body:block) => {
        if $more {
            $crate::grid::macros::unrolled!(loop {
                $body
                if $more {} else { break }
            })
        }
    };
}

/// The index of the cell next to `$at`, wall or not, or `NOWHERE` past an edge that does not wrap.
macro_rules! beside {
    ($grid:expr, $at:expr, $dir:expr) => {{
        let $crate::grid::cell::Size { rows, cols } = $grid.size;
        let row = $at / cols + $crate::grid::direction::ROW_SHIFT[$dir];
        let col = $at % cols + $crate::grid::direction::COL_SHIFT[$dir];
        if row != 0 && row <= rows && col != 0 && col <= cols {
            (row - 1) * cols + col - 1
        } else if ($grid.movement.wrap_up_down || row != 0 && row <= rows)
            && ($grid.movement.wrap_left_right || col != 0 && col <= cols)
        {
            (row + rows - 1) % rows * cols + (col + cols - 1) % cols
        } else {
            $crate::grid::macros::NOWHERE
        }
    }};
}

/// The index of the cell that a move from the open cell `$at` enters, or `NOWHERE` if walls forbid the move.
macro_rules! entered {
    ($grid:expr, $at:expr, $dir:expr) => {{
        use $crate::grid::grid::{ALL_SIDES, WALL, WAYS};
        use $crate::grid::macros::{NOWHERE, beside};
        let ways = WAYS[$grid.movement.diagonals as usize][($grid.cells[$at] & ALL_SIDES) as usize];
        let clear = ways >> $dir & 1 != 0;
        let next = if clear {
            beside!($grid, $at, $dir)
        } else {
            NOWHERE
        };
        if $dir >= $crate::grid::direction::STRAIGHT && next != NOWHERE && $grid.cells[next] == WALL
        {
            NOWHERE
        } else {
            next
        }
    }};
}

/// The legend's entry for the cell `$at`.
macro_rules! tile {
    ($grid:expr, $at:expr) => {{
        use $crate::grid::grid::WALL;
        use $crate::grid::tile::Tiles;
        &$grid.legend[match $grid.tiles {
            Tiles::FloorAndWall => ($grid.cells[$at] == WALL) as usize,
            Tiles::Narrow(bytes) => (bytes[$at] ^ b'0') as usize,
            Tiles::Wide(bytes) => bytes[2 * $at] as usize | (bytes[2 * $at + 1] as usize) << 8,
        }]
    }};
}

pub(crate) use {beside, entered, tile, unrolled};
