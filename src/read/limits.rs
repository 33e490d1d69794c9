//! Whether a maze is read to be embedded or to be solved now, and the limits on size that follow.

use super::problem::{Problem, Result, counted, problem};
use crate::grid::Grid;
use crate::grid::limits::{EMBEDDED_STATES, PLAIN_CELLS, RUN_TIME_STATES, SPECIAL_WORK};
use crate::memory::can_allocate;

/// What reading a cell takes, beside the file itself.
const BYTES_A_CELL: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Embed,
    Run,
}

impl Purpose {
    pub(super) fn file_bytes(self) -> u64 {
        match self {
            Self::Embed => 128 << 20,
            Self::Run => 384 << 20,
        }
    }

    pub(super) fn cells(self) -> u64 {
        match self {
            Self::Embed => PLAIN_CELLS,
            Self::Run => RUN_TIME_STATES,
        }
    }

    pub(super) fn admit(self, rows: usize, cols: usize) -> Result<()> {
        match (rows as u64).saturating_mul(cols as u64) {
            0 => Err(no_grid()),
            cells if cells > self.cells() => {
                Err(self.too_large(&format!("{rows}×{cols} cells"), self.cells(), ""))
            }
            cells if !can_allocate(cells * BYTES_A_CELL) => {
                Err(no_memory(&format!("read {rows}×{cols} cells")))
            }
            _ => Ok(()),
        }
    }

    /// The layers that a search may have, given how many cells are open and how many of those are special.
    pub(super) fn layers(self, grid: &Grid<'_>, open: usize, special: usize) -> Result<u64> {
        let (each, limit) = match self {
            Self::Embed => grid.embedded_work(open, special),
            Self::Run => (grid.layer_states(), RUN_TIME_STATES),
        };
        let layers: u64 = match self {
            Self::Embed => grid.embedded_layers(open, special),
            Self::Run => limit / each,
        };
        let floods = grid.fewest_floods();
        if layers >= floods {
            return Ok(layers);
        }
        let all: String = counted(grid.cells.len(), "cell");
        let with_special: String = format!(
            "{open} open cells, and {SPECIAL_WORK} more for each of {special} special ones"
        );
        let (each, limit, mut factors): (u64, u64, String) = match self {
            Self::Embed if limit / each >= floods => (grid.layer_states(), EMBEDDED_STATES, all),
            Self::Embed if special > 0 => (each, limit, with_special),
            Self::Embed => (each, limit, counted(open, "open cell")),
            Self::Run => (each, limit, all),
        };
        let coins: usize = grid.specials.coins.count_ones() as usize;
        if coins > 0 {
            factors += &format!(", times {floods} for {} to collect", counted(coins, "item"));
        }
        if grid.movement.turn_cost > 0 {
            factors += ", times 4 headings";
        }
        let states: u128 = u128::from(each) * u128::from(floods);
        let amount: String = format!("{states} search states ({factors})");
        let advice = match coins {
            0 if grid.is_plain() => "",
            0 => "use plainer moves, ",
            _ => {
                "name them in `items`, which proves that any number can be reached, collect fewer, "
            }
        };
        Err(self.too_large(&amount, limit, advice))
    }

    pub(super) fn too_large(self, amount: &str, limit: u64, advice: &str) -> Problem {
        let cause = |job: &str| {
            format!("the maze is too large to {job}: it has {amount}, and the limit is {limit}")
        };
        match self {
            Self::Embed => Problem::new(
                cause("embed"),
                format!(
                    "{advice}split it, or solve it with `constmaze solve` and, to leave it out of the build"
                ),
            )
            .set("skip", "true"),
            Self::Run => Problem::new(
                cause("solve"),
                format!("{advice}split it into smaller mazes"),
            ),
        }
    }
}

pub fn no_grid() -> Problem {
    let help: &str = "write the maze as rows of 0 and 1, or of `.` and `#`";
    Problem::new("there is no grid here", help)
}

pub fn no_memory(job: &str) -> Problem {
    problem!(
        "the maze is too large: there is not enough memory to {job}",
        help = "split it into smaller mazes, or allow the program more memory"
    )
}

/// Different keys that are kept.
pub const MOST_KEYS: usize = 32;
