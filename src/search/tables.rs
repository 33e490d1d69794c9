//! Fills the lookup tables while rustc runs.

use super::answer::Answer;
use super::field::{Field, Walk};
use super::mark::{direction, steps};
use super::spread::{Aim, Extent, Workspace};
use crate::grid::limits::NEXT_HOP_CELLS;
use crate::grid::tables::distance_width;
use crate::grid::{Cell, Error, Grid, HopLayout, Spec, WALL, each, part, unrolled};
use crate::space;

/// The greatest cost from any state that a search reached.
pub const fn farthest(grid: &Grid<'_>, extent: Extent) -> u64 {
    if grid.movement.is_weighted() {
        !extent.last >> 32
    } else {
        steps!(extent.last as u32) as u64 * grid.movement.step_cost as u64
    }
}

/// Leaves the marks at the head of the buffer, and then any costs.
#[inline]
const fn flood(grid: &Grid<'_>, goals: &[Cell], buffer: &mut [u32]) -> Extent {
    let Ok(mut workspace) = Workspace::new(grid, None, buffer) else {
        panic!("a grid with tables has one layer")
    };
    workspace.spread(Aim::Goals(goals), false)
}

/// One search from the goals, which the route and the distance and flow tables share.
pub struct Flooded<const WORDS: usize> {
    buffer: [u32; WORDS],
    cells: usize,
    /// The cost of every move, or 0 if they differ.
    step_cost: u32,
    farthest: u64,
}

impl<const WORDS: usize> Flooded<WORDS> {
    pub const fn new(spec: &Spec<'_>) -> Self {
        let grid = &spec.grid;
        let step_cost: u32 = grid.movement.step_cost * !grid.movement.is_weighted() as u32;
        let mut flooded = Self {
            buffer: [0; WORDS],
            cells: grid.cells.len(),
            step_cost,
            farthest: 0,
        };
        flooded.farthest = farthest(grid, flood(grid, spec.ends.goals, &mut flooded.buffer));
        flooded
    }

    /// The route from the start, packed into `words`. No cost in a table overflows.
    pub const fn answer<'w>(
        &self,
        spec: &Spec<'_>,
        words: &'w mut [u32],
    ) -> Result<Answer<'w>, Error> {
        let (marks, rest) = self.buffer.split_at(self.cells);
        let costs: &[u32] = part(rest, 0, if self.step_cost == 0 { self.cells } else { 0 });
        let start = spec.grid.size.at(spec.ends.start);
        let grid = spec.grid;
        let field = Field { grid, marks, costs };
        let mut walk = Walk::new(space::start(&grid, start), 0);
        let Some((cost, mark)) = field.cost_and_mark(walk.state) else {
            return Err(Error::NoRoute);
        };
        field.descend(&mut walk, mark, words);
        let route = walk.route(&grid, start, cost, words);
        Ok(Answer::new(route, Some(walk.fork.is_none())))
    }

    pub const fn distance_len(&self) -> usize {
        self.cells * distance_width(self.farthest)
    }

    /// Four cells are taken at once where that is possible, since slice patterns need no bounds checks.
    pub const fn distances<const LEN: usize>(&self) -> [u8; LEN] {
        let mut bytes = [0; LEN];
        let cells = self.cells;
        let step_cost = self.step_cost;
        if step_cost == 1 && LEN == 2 * cells {
            // The usual case. The mark 0 wraps round to the 0 that stands for none.
            let mut marks: &[u32] = &self.buffer;
            let (mut lows, mut highs) = bytes.split_at_mut(cells);
            unrolled!(twice loop {
                let [a, b, c, d, ref more @ ..] = *marks else { break };
                let [a0, b0, c0, d0, later_lows @ ..] = lows else { break };
                let [a1, b1, c1, d1, later_highs @ ..] = highs else { break };
                if let 1.. = a | b | c | d {
                    macro_rules! put {
                        ($($mark:ident $low:ident $high:ident)*) => {$(
                            let value = (!$mark >> 4u32) + 1;
                            *$low = value as u8;
                            *$high = (value >> 8u32) as u8;
                        )*};
                    }
                    put!(a a0 a1 b b0 b1 c c0 c1 d d0 d1);
                }
                marks = more;
                lows = later_lows;
                highs = later_highs;
            });
        }
        let width = LEN / cells;
        let mut at = if step_cost == 1 && width == 2 {
            cells.saturating_sub(4)
        } else {
            0
        };
        unrolled!(while (at < cells) {
            if let mark @ 1.. = self.buffer[at] {
                let value = 1 + if let 0 = step_cost {
                    !self.buffer[cells + at]
                } else {
                    steps!(mark) * step_cost
                };
                bytes[at] = value as u8;
                if width > 1 {
                    bytes[cells + at] = (value >> 8u32) as u8;
                }
                if width > 2 {
                    bytes[2 * cells + at] = (value >> 16u32) as u8;
                    bytes[3 * cells + at] = (value >> 24u32) as u8;
                }
            }
            at += 1;
        });
        bytes
    }

    pub const fn flows<const LEN: usize>(&self) -> [u8; LEN] {
        let mut bytes = [0; LEN];
        // One more than the direction, or 0 for a cell that is not reached or is a goal.
        macro_rules! code {
            ($mark:ident) => {
                if let 1..0xffff_fff0 = $mark {
                    8 - ($mark as u8 & 7)
                } else {
                    0
                }
            };
        }
        let (mut marks, mut rest): (&[u32], &mut [u8]) =
            (self.buffer.split_at(self.cells).0, &mut bytes);
        unrolled!(twice loop {
            let [a, b, c, d, ref more @ ..] = *marks else { break };
            let [first, second, later @ ..] = rest else { break };
            if let 1.. = a | b | c | d {
                *first = code!(a) | code!(b) << 4u32;
                *second = code!(c) | code!(d) << 4u32;
            }
            marks = more;
            rest = later;
        });
        let mut at = self.cells - marks.len();
        while let [mark, ref more @ ..] = *marks {
            bytes[at / 2] |= code!(mark) << (at % 2 * 4);
            (marks, at) = (more, at + 1);
        }
        bytes
    }
}

/// Adds the rows for the targets `first..end` to a next-hop table. A large table is filled by several const items in
/// turn, because rustc counts the work of each item afresh.
pub const fn hop_rows<const WORDS: usize, const LEN: usize>(
    grid: &Grid<'_>,
    mut bytes: [u8; LEN],
    first: usize,
    end: usize,
) -> [u8; LEN] {
    let mut open = [0; NEXT_HOP_CELLS];
    let mut count = 0;
    let mut at = 0;
    unrolled!(while (at < grid.cells.len()) {
        if grid.cells[at] != WALL {
            open[count] = at;
            count += 1;
            (bytes[2 * at], bytes[2 * at + 1]) = (count as u8, (count >> 8) as u8);
        }
        at += 1;
    });

    let layout = HopLayout::new(grid, count);
    let (regions, per_byte, is_directed) = (layout.regions, layout.per_byte, layout.is_directed);
    let bits = 8 / per_byte;
    let mut buffer = [0; WORDS];
    each!(for target in first..end {
        flood(grid, &[grid.size.cell(open[target])], &mut buffer);
        let row = layout.moves + target * layout.row_len;
        // A region is named after the last of its cells.
        let mut region = 0;
        unrolled!(for rank in 0..count {
            let mark = buffer[open[rank]];
            if mark != 0 {
                bytes[row + rank / per_byte] |=
                    (direction!(mark) as u8 + is_directed as u8) << (rank % per_byte * bits);
                region = rank;
            }
        });
        if !is_directed {
            (bytes[regions + 2 * target], bytes[regions + 2 * target + 1]) =
                (region as u8, (region >> 8) as u8);
        }
    });
    bytes
}
