//! Narrows a level without a route to the least part of it that cannot be done.

use super::text::{Text, say};
use crate::grid::{Cell, Ends, Error, Grid, LAST, Method, Route, Spec, each, tile, try_ok};
use crate::search::reach::{Reach, reach};
use crate::search::shortest::search;

#[derive(Clone, Copy)]
pub enum Objective {
    /// To reach a goal, whatever is collected.
    Goal,
    /// To reach this thing to collect.
    Coin(Cell),
    /// To reach a goal with it.
    Return(Cell),
    /// The whole level.
    All,
}

impl Objective {
    /// The first part that is proved impossible, or `All` if none is.
    #[inline]
    pub const fn unmet(grid: &Grid<'_>, ends: Ends<'_>, buffer: &mut [u32]) -> Self {
        let is_reversible: bool = grid.specials.is_reversible();
        if !is_reversible && !ends.goals.is_empty() && Self::Goal.fails(grid, ends, buffer) {
            return Self::Goal;
        }
        let Ok(Reach { marks, .. }) = reach_unfinished(grid, ends.start, buffer) else {
            return Self::All;
        };
        let mut goals: &[Cell] = ends.goals;
        while let [goal, later @ ..] = goals
            && marks[grid.size.at(*goal)] == 0
        {
            goals = later;
        }
        if is_reversible && goals.is_empty() && !ends.goals.is_empty() {
            return Self::Goal;
        }
        // One coin may lie on several cells. One on a goal that is shut can only be the last, so it is no part of its own.
        let (mut had, mut last): (u64, u64) = (coins_on(grid, marks), 0);
        each!(for &cell in grid.specials.latch_cells {
            let tile = tile!(grid, cell as usize);
            last |= tile.coin * (tile.last && grid.specials.features & LAST != 0) as u64;
        });
        if let Some(cell) = first_coin(grid, !had & !last) {
            return Self::Coin(cell);
        }
        // A goal is reached from each of these cells, so it also is with whatever can be fetched from there.
        let mut passed: Cell = ends.start;
        while !is_reversible && had != 0 {
            had &= !neighbours(grid, passed, had, buffer);
            let Some(cell) = first_coin(grid, had) else {
                break;
            };
            if Self::Return(cell).fails(grid, ends, buffer) {
                return Self::Return(cell);
            }
            (had, passed) = (had & !coin_on(grid, cell), cell);
        }
        Self::All
    }

    /// The grid on which only this is asked, less some features.
    pub const fn grid<'g>(self, grid: &Grid<'g>, waived: u8) -> Grid<'g> {
        let coins: u64 = match self {
            Self::Goal => 0,
            Self::Coin(cell) | Self::Return(cell) => coin_on(grid, cell),
            Self::All => grid.specials.coins,
        };
        Grid {
            specials: grid.specials.waiving(waived, coins),
            movement: grid.movement.unpriced(),
            ..*grid
        }
    }

    pub const fn ends<'e>(&'e self, ends: Ends<'e>) -> Ends<'e> {
        match self {
            Self::Coin(cell) => Ends {
                goals: core::slice::from_ref(cell),
                ..ends
            },
            _ => ends,
        }
    }

    /// A route that does this without the waived features. Only `NoRoute` proves that there is none.
    #[inline]
    pub const fn route<'b>(
        self,
        grid: &Grid<'_>,
        waived: u8,
        ends: Ends<'_>,
        buffer: &'b mut [u32],
    ) -> Result<Route<'b>, Error> {
        let (grid, goals): (Grid<'_>, &[Cell]) = (self.grid(grid, waived), self.ends(ends).goals);
        Ok(try_ok!(search(&grid, ends.start, goals, Method::Flood, buffer)).route)
    }

    #[inline]
    const fn fails(self, grid: &Grid<'_>, ends: Ends<'_>, buffer: &mut [u32]) -> bool {
        matches!(self.route(grid, 0, ends, buffer), Err(Error::NoRoute))
    }

    pub const fn headline(self, text: &mut Text, spec: &Spec<'_>) {
        match self {
            Self::Goal => {
                say!(text, "no route leads from the start " {spec.ends.start} " to ");
                text.goals(spec);
            }
            Self::Coin(cell) => {
                say!(text, "no route leads from the start " {spec.ends.start} " to ");
                text.item_at(spec, cell);
                say!(text, ", which must be collected");
            }
            Self::Return(cell) => {
                say!(text, "no route: ");
                text.item_at(spec, cell);
                say!(text, " can be collected, but not brought back to ");
                text.goals(spec);
            }
            Self::All => {
                say!(text, "no route: no one play collects all the items");
                if !spec.ends.goals.is_empty() {
                    say!(text, " and ends on ");
                    text.goals(spec);
                }
            }
        }
    }
}

/// What play reaches before all is collected. In a level without a route, that is all that it reaches.
#[inline]
pub const fn reach_unfinished<'b>(
    grid: &Grid<'_>,
    start: Cell,
    buffer: &'b mut [u32],
) -> Result<Reach<'b>, Error> {
    let mut unfinished: Grid<'_> = Objective::Goal.grid(grid, 0);
    if grid.specials.coins != 0 {
        // One coin that nothing sets keeps the goals shut, and spares a layer for each set of the real ones.
        let locks: u64 = unfinished.specials.latches;
        unfinished.specials.coins = !locks & locks.wrapping_add(1);
    }
    reach(&unfinished, grid.size.at(start), buffer)
}

/// Those of some coins that one who stands on a cell can fetch without a key, and bring back to it.
#[inline]
const fn neighbours(grid: &Grid<'_>, cell: Cell, coins: u64, buffer: &mut [u32]) -> u64 {
    let mut locked: Grid<'_> = Objective::Goal.grid(grid, 0);
    (locked.specials.latches, locked.specials.spenders) = (0, 0);
    let Ok(Reach { marks, .. }) = reach(&locked, grid.size.at(cell), buffer) else {
        return 0;
    };
    let mut near: u64 = coins & coins_on(grid, marks);
    let mut left: u64 = near;
    while locked.specials.is_directed()
        && let Some(other) = first_coin(grid, left)
    {
        left &= !coin_on(grid, other);
        if search(&locked, other, &[cell], Method::Flood, buffer).is_err() {
            near &= !coin_on(grid, other);
        }
    }
    near
}

/// The coins on the cells that have a mark.
const fn coins_on(grid: &Grid<'_>, marks: &[u32]) -> u64 {
    let mut coins: u64 = 0;
    each!(for &cell in grid.specials.latch_cells {
        coins |= tile!(grid, cell as usize).coin * (marks[cell as usize] != 0) as u64;
    });
    coins
}

pub const fn coin_on(grid: &Grid<'_>, cell: Cell) -> u64 {
    tile!(grid, grid.size.at(cell)).coin
}

/// The first cell that has one of these coins.
pub const fn first_coin(grid: &Grid<'_>, coins: u64) -> Option<Cell> {
    each!(for &cell in grid.specials.latch_cells {
        if tile!(grid, cell as usize).coin & coins != 0 {
            return Some(grid.size.cell(cell as usize));
        }
    });
    None
}
