//! Keeps the walls that do not fill their cells, and bars the moves through gaps narrower than `player-width`.

use super::bottleneck::crossing;
use super::cells::Cells;
use super::fences::Fences;
use super::footprint::{Cut, NOTCHES, STEPS, STRAIGHT_LINES};
use super::patch::{Edge, Patch};
use super::shape::{Point, bounds};
use super::work::{ENTRY, Work};
use crate::grid::cell::Size;
use crate::grid::movement::Diagonals;
use crate::read::problem::Problem;
use crate::read::settings::Settings;
use std::ops::Range;
use std::rc::Rc;

/// The player's width, in cells, unless `player-width` is set.
const DEFAULT_WIDTH: f64 = 0.75;
/// What looking at a cell or an edge counts for as work.
const LOOK: u64 = 4;

pub struct Gaps {
    /// The player's width and a cell's size, in pixels.
    width: f64,
    cell: Point,
    size: Size,
    /// Each cell's last place in `laid`, counted from 1. It is empty until a patch is laid.
    last: Vec<u32>,
    /// Each patch, and the place of the one before it on its cell.
    laid: Vec<(Rc<Patch>, u32)>,
    work: Work,
}

impl Gaps {
    pub fn new(size: Size, cell: Point, settings: &Settings) -> Self {
        Self {
            width: settings
                .player_width
                .map_or(DEFAULT_WIDTH * cell[0].min(cell[1]), f64::from),
            cell,
            size,
            last: Vec::new(),
            laid: Vec::new(),
            work: Work::new(size.area()),
        }
    }

    pub fn add(&mut self, at: usize, patch: &Rc<Patch>) -> Result<(), Problem> {
        if self.last.is_empty() {
            self.spend(4 * self.size.area() as u64)?;
            self.last = vec![0; self.size.area()];
        }
        self.spend(ENTRY)?;
        self.laid.push((patch.clone(), self.last[at]));
        self.last[at] = self.laid.len() as u32;
        Ok(())
    }

    /// Takes away the walls that have been laid on some cells.
    pub fn open(&mut self, cells: Range<usize>) {
        if let Some(last) = self.last.get_mut(cells) {
            last.fill(0);
        }
    }

    fn spend(&mut self, work: u64) -> Result<(), Problem> {
        self.work.spend(work).map_err(too_much)
    }

    /// Cuts each move that passes through a narrow gap, once all is laid. Gives the number of those moves.
    pub fn bar(
        &self,
        cells: &Cells,
        fences: &mut Fences,
        settings: &Settings,
    ) -> Result<usize, Problem> {
        // Walls that fill their cells leave gaps of a whole cell or more.
        let is_wide: bool = self.width > self.cell[0].min(self.cell[1]);
        if self.laid.is_empty() && !is_wide {
            return Ok(0);
        }
        let survey = Survey {
            gaps: self,
            cells,
            settings,
            block: Patch::block(self.cell),
            reach: self.cell.map(|side| (self.width / side + 0.5) as i64),
        };
        let mut work = Work::new(self.size.area());
        let mut barred: usize = 0;
        let ways: Range<usize> = match settings.movement.diagonals {
            Diagonals::Never => 0..STRAIGHT_LINES,
            _ => 0..STEPS.len(),
        };
        for (at, is_near) in survey.near_patches().into_iter().enumerate() {
            if !is_near && !is_wide {
                continue;
            }
            let from: [i64; 2] = [(at % self.size.cols) as i64, (at / self.size.cols) as i64];
            for way in ways.clone() {
                if !fences.is_cut(way, from)
                    && let Some(cut) = survey.cut(from, way, &mut work).map_err(too_much)?
                {
                    fences.add(cut)?;
                    barred += 1;
                }
            }
        }
        Ok(barred)
    }
}

fn too_much(problem: Problem) -> Problem {
    problem
        .or("to leave the gaps between walls unmeasured")
        .set("player-width", "0")
}

/// The walls of a finished map.
struct Survey<'a> {
    gaps: &'a Gaps,
    cells: &'a Cells,
    settings: &'a Settings,
    block: Patch,
    /// The columns and the rows beside a move that may hold a wall within the player's width of it.
    reach: [i64; 2],
}

impl Survey<'_> {
    /// The cell that a column and a row stand for, which under `wrap` may be on the far side.
    fn wrapped(&self, [x, y]: [i64; 2]) -> [i64; 2] {
        let (movement, Size { rows, cols }) = (self.settings.movement, self.gaps.size);
        let wrap = |place: i64, len: usize, wraps: bool| {
            if wraps {
                place.rem_euclid(len as i64)
            } else {
                place
            }
        };
        [
            wrap(x, cols, movement.wrap_left_right),
            wrap(y, rows, movement.wrap_up_down),
        ]
    }

    /// For each cell, whether a move from it may come within a cell of a patch.
    fn near_patches(&self) -> Vec<bool> {
        let size: Size = self.gaps.size;
        let mut is_near: Vec<bool> = vec![false; size.area()];
        for (at, _) in self
            .gaps
            .last
            .iter()
            .enumerate()
            .filter(|(_, last)| **last != 0)
        {
            let (x, y): (i64, i64) = ((at % size.cols) as i64, (at / size.cols) as i64);
            for row in y - 2..y + 2 {
                for col in x - 2..x + 3 {
                    if let Some(near) = self.cells.index(self.wrapped([col, row])) {
                        is_near[near] = true;
                    }
                }
            }
        }
        is_near
    }

    /// Where a narrow gap lies across the move from a cell, if both its ends are open.
    fn cut(&self, from: [i64; 2], way: usize, work: &mut Work) -> Result<Option<Cut>, Problem> {
        let [right, down]: [i64; 2] = STEPS[way];
        let is_open = |cell: [i64; 2]| self.cells.is_open(self.wrapped(cell), self.settings);
        if !is_open(from) || !is_open([from[0] + right, from[1] + down]) {
            return Ok(None);
        }
        let [width, height]: Point = self.gaps.cell;
        let end: Point = [right as f64 * width, down as f64 * height];
        let edges: Vec<Edge> = self.edges_near(from, STEPS[way], end, work)?;
        let part: Option<f64> = crossing(&edges, end, self.gaps.width, work)?;
        Ok(part.map(|part| Cut {
            way,
            from,
            notches: [(part * NOTCHES as f64) as u8; 2],
        }))
    }

    /// The edges within the player's width of a move, in pixels from its start. A narrow gap has an end within half that
    /// width, so there are none to look at if no wall is so near.
    fn edges_near(
        &self,
        [x, y]: [i64; 2],
        [right, down]: [i64; 2],
        end: Point,
        work: &mut Work,
    ) -> Result<Vec<Edge>, Problem> {
        let (gaps, [cols, rows]) = (self.gaps, self.reach);
        work.spend((LOOK * 2 * (cols as u64 + 1)).saturating_mul(2 * (rows as u64 + 1)))?;
        let mut patches: Vec<(&Patch, Point)> = Vec::new();
        for row in -rows..down + rows + 1 {
            for col in right.min(0) - cols..right.max(0) + cols + 1 {
                let cell: [i64; 2] = self.wrapped([x + col, y + row]);
                let centre: Point = [col as f64 * gaps.cell[0], row as f64 * gaps.cell[1]];
                if self.cells.is_block(cell, self.settings) {
                    patches.push((&self.block, centre));
                } else if let Some(mut last) =
                    self.cells.index(cell).and_then(|at| gaps.last.get(at))
                {
                    while let Some((patch, before)) =
                        gaps.laid.get((*last as usize).wrapping_sub(1))
                    {
                        patches.push((patch, centre));
                        last = before;
                    }
                }
            }
        }
        work.spend(LOOK * patches.len() as u64)?;
        let [least, most]: [Point; 2] = bounds(&[[0.0; 2], end]);
        let is_within = |(patch, centre): (&Patch, Point), pixels: f64| {
            let [from, to]: [Point; 2] = patch.bounds;
            from[0] + centre[0] - pixels < most[0]
                && from[1] + centre[1] - pixels < most[1]
                && to[0] + centre[0] + pixels > least[0]
                && to[1] + centre[1] + pixels > least[1]
        };
        let mut edges: Vec<Edge> = Vec::new();
        if patches
            .iter()
            .any(|&near| is_within(near, gaps.width / 2.0))
        {
            for (patch, [x, y]) in patches {
                if is_within((patch, [x, y]), gaps.width) {
                    work.spend(LOOK * patch.edges.len() as u64)?;
                    let moved =
                        |&[from, to]: &Edge| [[from[0] + x, from[1] + y], [to[0] + x, to[1] + y]];
                    edges.extend(patch.edges.iter().map(moved));
                }
            }
        }
        Ok(edges)
    }
}
