//! Whether a maze is read to be embedded or to be solved now, and the limits on size that follow.

use super::problem::{Problem, counted};
use crate::grid::board::Grid;
use crate::grid::limits::{PLAIN_CELLS, RUN_TIME_STATES};

/// What reading a cell takes, beside the file itself.
const BYTES_A_CELL: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Embed,
    Run,
}

impl Purpose {
    pub(super) fn file_bytes(self) -> u64 {
        if self == Self::Embed {
            128 << 20
        } else {
            384 << 20
        }
    }

    pub(super) fn cells(self) -> u64 {
        if self == Self::Embed {
            PLAIN_CELLS
        } else {
            RUN_TIME_STATES
        }
    }

    pub(super) fn admit(self, rows: usize, cols: usize) -> Result<(), Problem> {
        match (rows as u64).saturating_mul(cols as u64) {
            0 => Err(Problem::new(
                "there is no grid here",
                "write the maze as rows of 0 and 1, or of `.` and `#`",
            )),
            cells if cells > self.cells() => {
                Err(self.too_large(&format!("{rows}×{cols} cells"), self.cells(), ""))
            }
            cells if !has_room(cells * BYTES_A_CELL) => {
                Err(no_memory(&format!("read {rows}×{cols} cells")))
            }
            _ => Ok(()),
        }
    }

    /// Whether the search's states are within the limit.
    pub fn admit_states(self, grid: &Grid<'_>) -> Result<(), Problem> {
        let limit = if self == Self::Embed {
            grid.compile_time_limit()
        } else {
            RUN_TIME_STATES
        };
        if grid.states() <= limit {
            return Ok(());
        }
        let mut amount = format!(
            "{} search states ({}×{} cells",
            grid.states(),
            grid.size.rows,
            grid.size.cols
        );
        if grid.keys > 0 {
            amount += &format!(
                ", times {} for {}",
                1 << grid.keys,
                counted(grid.keys as usize, "key")
            );
        }
        amount += if grid.movement.turn_cost > 0 {
            ", times 4 headings)"
        } else {
            ")"
        };
        Err(self.too_large(
            &amount,
            limit,
            if grid.is_plain() {
                ""
            } else {
                "use fewer keys or plainer moves, "
            },
        ))
    }

    pub(super) fn too_large(self, amount: &str, limit: u64, advice: &str) -> Problem {
        let cause = |job: &str| {
            format!("the maze is too large to {job}: it has {amount}, and the limit is {limit}")
        };
        match self {
            Self::Embed => Problem::new(
                cause("embed"),
                format!("{advice}split it, or solve it with `constmaze solve` and, to leave it out of the build"),
            )
            .set("skip", "true"),
            Self::Run => Problem::new(cause("solve"), format!("{advice}split it into smaller mazes")),
        }
    }
}

/// Whether so much memory can be had. Rust ends the process where an ordinary allocation fails.
pub fn has_room(bytes: u64) -> bool {
    let mut probe: Vec<u8> = Vec::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(probe);
    reserved
}

pub fn no_memory(job: &str) -> Problem {
    Problem::new(
        format!("the maze is too large: there is not enough memory to {job}"),
        "split it into smaller mazes, or allow the program more memory",
    )
}
