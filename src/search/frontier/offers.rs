//! The states to which a state makes its offers. Every frontier expands these in its own loop.
//!
//! Each takes the name of a macro, `$offer!(state, low, allowed)`. `low` is what to take from the low bits of the mark:
//! `FORK`, plus the direction of the move. `allowed` is optional, and tested only if the offer would be taken.

// These loops spell directions as their places in `Direction::ALL`, and cells as their bytes: see `grid.rs`.

/// The moves into a special cell that `step` confirms. `$state` numbers the state that makes one.
macro_rules! confirmed {
    ($sweep:ident, $at:ident, $dirs:expr, $offer:ident, $from:ident => $state:expr) => {{
        let mut arrivals = $crate::space::Arrivals::new($at, $sweep.held, $dirs);
        while let Some(($from, dir)) = arrivals.next($sweep.grid) {
            $offer!($state, 8 | dir as u32)
        }
    }};
}

/// The cells that move into `$at` up, down, right and left.
macro_rules! straight {
    ($sweep:ident, $cells:ident, $cols:ident, $at:ident, $offer:ident) => {
        match $cells[$at] {
            0x6f => {
                $offer!($at + $cols, 8);
                $offer!($at - $cols, 9);
                $offer!($at - 1, 10);
                $offer!($at + 1, 11);
            }
            sides if sides < 0x70 => {
                if let 4 = sides & 4 {
                    $offer!($at + $cols, 8)
                }
                if let 8 = sides & 8 {
                    $offer!($at - $cols, 9)
                }
                if let 1 = sides & 1 {
                    $offer!($at - 1, 10)
                }
                if let 2 = sides & 2 {
                    $offer!($at + 1, 11)
                }
            }
            _ => $crate::search::frontier::offers::confirmed!($sweep, $at, (0, 4), $offer, from => from),
        }
    };
}

/// The cells that move into `$at` up-right, up-left, down-right and down-left.
macro_rules! diagonal {
    ($sweep:ident, $cells:ident, $cols:ident, $at:ident, $offer:ident) => {
        match $cells[$at] {
            0x6f => {
                let below = $at + $cols;
                let above = $at - $cols;
                $offer!(below - 1, 12, $cells[below - 1] != b'#');
                $offer!(below + 1, 13, $cells[below + 1] != b'#');
                $offer!(above - 1, 14, $cells[above - 1] != b'#');
                $offer!(above + 1, 15, $cells[above + 1] != b'#');
            }
            sides if sides < 0x70 => {
                // A diagonal passes between the same two cells both ways, so these are the moves out, reversed.
                let kind = $sweep.grid.movement.diagonals as usize;
                let mut ways = $crate::grid::grid::WAYS[kind][(sides & 15) as usize];
                // Past a wall a diagonal may lead off the grid, which a side's bit does not tell from a wall.
                if kind > 1 {
                    let col = $at % $cols;
                    ways &= if $at < $cols { 0xcf } else { 0xff } & if $at + $cols >= $cells.len() { 0x3f } else { 0xff };
                    ways &= if col == 0 { 0x5f } else { 0xff } & if col + 1 == $cols { 0xaf } else { 0xff };
                }
                if let 0x80 = ways & 0x80 {
                    $offer!($at + $cols - 1, 12, $cells[$at + $cols - 1] != b'#')
                }
                if let 0x40 = ways & 0x40 {
                    $offer!($at + $cols + 1, 13, $cells[$at + $cols + 1] != b'#')
                }
                if let 0x20 = ways & 0x20 {
                    $offer!($at - $cols - 1, 14, $cells[$at - $cols - 1] != b'#')
                }
                if let 0x10 = ways & 0x10 {
                    $offer!($at - $cols + 1, 15, $cells[$at - $cols + 1] != b'#')
                }
            }
            _ => $crate::search::frontier::offers::confirmed!($sweep, $at, (4, 8), $offer, from => from),
        }
    };
}

/// The state that moves into `$state` without a turn. A state is four times its cell, plus its heading.
macro_rules! ahead {
    ($sweep:ident, $cells:ident, $row:ident, $state:ident, $offer:ident) => {{
        let at = $state >> 2u32;
        let sides = $cells[at];
        if sides < 0x70 {
            match $state & 3 {
                0 if sides & 4 != 0 => $offer!($state + $row, 8),
                1 if sides & 8 != 0 => $offer!($state - $row, 9),
                2 if sides & 1 != 0 => $offer!($state - 4, 10),
                3 if sides & 2 != 0 => $offer!($state + 4, 11),
                _ => {}
            }
        } else {
            let heading = $state & 3;
            $crate::search::frontier::offers::confirmed!($sweep, at, (heading, heading + 1), $offer, from => from * 4 + heading)
        }
    }};
}

/// An offer where costs differ: `$mark` at the cost `$now`. `$added` files a state that is reached by it.
macro_rules! priced {
    ($marks:ident, $costs:ident, $now:ident, $state:ident, $mark:expr, [$($allowed:expr)?], $added:block) => {
        if $costs[$state] <= $now $(&& $allowed)? {
            match $marks[$state] {
                0 => {
                    $costs[$state] = $now;
                    $marks[$state] = $mark;
                    $added
                }
                old if $costs[$state] == $now => {
                    let new = $mark;
                    // Turning round by the left and by the right is one move.
                    $marks[$state] = if let 0 = (old ^ new) & 7 { old | new & 8 } else { $crate::search::mark::tied!(old, new) };
                }
                _ => {}
            }
        }
    };
}

pub(super) use {ahead, confirmed, diagonal, priced, straight};
