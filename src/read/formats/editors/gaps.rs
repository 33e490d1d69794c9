//! Keeps the walls that do not fill their cells, and bars the moves through gaps narrower than `player-width`.

use super::bottleneck::crossing;
use super::fences::{Fences, wrapped};
use super::footprint::{Crossing, NOTCHES, STEPS, ways};
use super::patch::{Patch, Segment};
use super::shape::{Point, add, bounds};
use super::surface::Surface;
use super::work::{ENTRY, Work};
use crate::grid::Size;
use crate::read::{Problem, Result, Settings, problem};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::ptr;
use std::rc::Rc;

/// The player's width, in cells, unless `player-width` is set.
const DEFAULT_WIDTH: f64 = 0.75;
/// What looking at a cell or a patch counts for as work.
const LOOK: u64 = 4;
/// A tile that lies off the lattice has edges in so many cells, so the work may be that of a map so much larger.
const PATCHES: usize = 4;

pub struct Gaps {
    /// The player's width and a cell's size, in pixels.
    width: f64,
    cell: Point,
    size: Size,
    /// Each cell's last place in `laid`, counted from 1. It is empty until a patch is laid.
    last: Vec<u32>,
    /// Each patch, and the place of the one before it on its cell.
    laid: Vec<(Rc<Patch>, u32)>,
    /// The patches of doors and their cells. They are laid once the walls alone have been measured.
    doors: Vec<(usize, Rc<Patch>)>,
    work: Work,
}

impl Gaps {
    pub fn new(size: Size, cell: Point, settings: &Settings) -> Self {
        let default: f64 = DEFAULT_WIDTH * cell[0].min(cell[1]);
        Self {
            width: settings.player_width.map_or(default, f64::from),
            cell,
            size,
            last: Vec::new(),
            laid: Vec::new(),
            doors: Vec::new(),
            work: Work::new(PATCHES * size.area()),
        }
    }

    pub fn add(&mut self, at: usize, patch: &Rc<Patch>) -> Result<()> {
        if self.last.is_empty() {
            self.spend(4 * self.size.area() as u64)?;
            self.last = vec![0; self.size.area()];
        }
        self.spend(ENTRY)?;
        self.laid.push((patch.clone(), self.last[at]));
        self.last[at] = self.laid.len() as u32;
        Ok(())
    }

    pub fn add_door(&mut self, at: usize, patch: &Rc<Patch>) -> Result<()> {
        self.spend(ENTRY)?;
        self.doors.push((at, patch.clone()));
        Ok(())
    }

    /// Takes away the walls that have been laid on some cells.
    pub fn open(&mut self, cells: Range<usize>) {
        if let Some(last) = self.last.get_mut(cells) {
            last.fill(0);
        }
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        self.work.spend(work).map_err(too_much)
    }

    /// Cuts each move that passes through a narrow gap, once all is laid. Gives the number of those moves.
    pub fn bar(
        &mut self,
        cells: &Surface,
        fences: &mut Fences,
        settings: &Settings,
    ) -> Result<usize> {
        let cuts: Vec<Crossing> = self.narrow(0, cells, fences, settings)?;
        cuts.iter().try_for_each(|&cut| fences.add(cut))?;
        Ok(cuts.len())
    }

    /// Refuses a narrow gap beside a door, through which a route would go round the door while it is shut.
    pub fn refuse_bypass(
        &mut self,
        cells: &Surface,
        fences: &Fences,
        settings: &Settings,
    ) -> Result<()> {
        if self.doors.is_empty() {
            return Ok(());
        }
        let walls: u32 = self.laid.len() as u32;
        for (at, patch) in std::mem::take(&mut self.doors) {
            self.add(at, &patch)?;
        }
        let names = |at: usize| &cells.sheet.stack(at).names;
        let is_door = |at: usize| settings.door_symbols().any(|door| names(at).contains(door));
        for cut in self.narrow(walls, cells, fences, settings)? {
            if let [Some(from), Some(to)] = [cut.from, cut.to()].map(|cell| cells.index(cell))
                && !is_door(from)
                && !is_door(to)
            {
                return Err(problem!(
                    "the move from {} to {} would slip past a door, through a gap that is narrower than the player",
                    self.size.cell(from),
                    self.size.cell(to),
                    help = "draw the door across the gap or, if a player of any size gets through"
                )
                .set("player-width", "0"));
            }
        }
        Ok(())
    }

    /// The moves that are not yet cut and pass through a narrow gap, near the patches after the first so many.
    fn narrow(
        &self,
        earlier: u32,
        cells: &Surface,
        fences: &Fences,
        settings: &Settings,
    ) -> Result<Vec<Crossing>> {
        // Walls that fill their cells leave gaps of a whole cell or more.
        let is_wide: bool = self.width > self.cell[0].min(self.cell[1]);
        if self.laid.is_empty() && !is_wide {
            return Ok(Vec::new());
        }
        let mut survey = GapFinder {
            work: Work::new(PATCHES * self.size.area()),
            known: HashMap::new(),
            gaps: self,
            cells,
            settings,
            block: &Patch::block(self.cell),
            reach: self.cell.map(|side| (self.width / side + 0.5) as i64),
        };
        let mut cuts: Vec<Crossing> = Vec::new();
        for (at, is_near) in survey.near_patches(earlier).into_iter().enumerate() {
            if !is_near && !is_wide {
                continue;
            }
            let from: [i64; 2] = [(at % self.size.cols) as i64, (at / self.size.cols) as i64];
            for way in ways(settings.movement.diagonals) {
                if !fences.is_cut(way, from) {
                    cuts.extend(survey.cut(from, way).map_err(too_much)?);
                }
            }
        }
        Ok(cuts)
    }
}

fn too_much(problem: Problem) -> Problem {
    problem
        .or("to leave the gaps between walls unmeasured")
        .set("player-width", "0")
}

/// A kind of line, and each patch near a move with the columns and rows to its cell.
type Surroundings = (usize, Vec<(*const Patch, [i64; 2])>);

/// The walls of a finished map.
struct GapFinder<'a> {
    gaps: &'a Gaps,
    cells: &'a Surface,
    settings: &'a Settings,
    block: &'a Patch,
    /// The columns and the rows beside a move that may hold a wall within the player's width of it.
    reach: [i64; 2],
    /// Where a gap crosses a move. Tiles make the same surroundings many times.
    known: HashMap<Surroundings, Option<f64>>,
    work: Work,
}

impl<'a> GapFinder<'a> {
    fn wrapped(&self, cell: [i64; 2]) -> [i64; 2] {
        wrapped(cell, self.gaps.size, self.settings.movement)
    }

    /// For each cell, whether a move from it may come within a cell of a patch that is not one of the `earlier`.
    fn near_patches(&self, earlier: u32) -> Vec<bool> {
        let size: Size = self.gaps.size;
        let mut is_near: Vec<bool> = vec![false; size.area()];
        for at in (0..self.gaps.last.len()).filter(|&at| self.gaps.last[at] > earlier) {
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
    fn cut(&mut self, from: [i64; 2], way: usize) -> Result<Option<Crossing>> {
        let [right, down]: [i64; 2] = STEPS[way];
        let is_open = |cell: [i64; 2]| self.cells.is_open(self.wrapped(cell), self.settings);
        if !is_open(from) || !is_open([from[0] + right, from[1] + down]) {
            return Ok(None);
        }
        let Gaps { width, cell, .. } = *self.gaps;
        let in_pixels = |[x, y]: [i64; 2]| [x as f64 * cell[0], y as f64 * cell[1]];
        let end: Point = in_pixels([right, down]);
        let [least, most]: [Point; 2] = bounds(&[[0.0; 2], end]);
        let is_within = |&(patch, offset): &(&Patch, [i64; 2]), pixels: f64| {
            let ([from, to], [x, y]) = (patch.bounds, in_pixels(offset));
            from[0] + x - pixels < most[0]
                && from[1] + y - pixels < most[1]
                && to[0] + x + pixels > least[0]
                && to[1] + y + pixels > least[1]
        };
        let mut patches: Vec<(&Patch, [i64; 2])> = self.patches_round(from, [right, down])?;
        // A narrow gap across the move has one end within half the player's width of it, and both within the whole.
        if !patches.iter().any(|near| is_within(near, width / 2.0)) {
            return Ok(None);
        }
        patches.retain(|near| is_within(near, width));
        let places = patches.iter().map(|&(own, at)| (ptr::from_ref(own), at));
        let part: Option<f64> = match self.known.entry((way, places.collect())) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(fresh) => {
                self.work.spend(ENTRY * (patches.len() as u64 + 2))?;
                let mut edges: Vec<Segment> = Vec::new();
                for (patch, offset) in patches {
                    let shift: Point = in_pixels(offset);
                    let moved = |&[from, to]: &Segment| [add(from, shift), add(to, shift)];
                    edges.extend(patch.edges.iter().map(moved));
                }
                *fresh.insert(crossing(&edges, end, width, &mut self.work)?)
            }
        };
        let notches: Option<[u8; 2]> = part.map(|part| [(part * NOTCHES as f64) as u8; 2]);
        Ok(notches.map(|notches| Crossing { way, from, notches }))
    }

    /// The patches within `reach` of a move, each with the columns and the rows from the move's start to its cell.
    fn patches_round(
        &mut self,
        [x, y]: [i64; 2],
        [right, down]: [i64; 2],
    ) -> Result<Vec<(&'a Patch, [i64; 2])>> {
        let (gaps, [cols, rows]): (&'a Gaps, [i64; 2]) = (self.gaps, self.reach);
        self.work
            .spend((LOOK * 2 * (cols as u64 + 1)).saturating_mul(2 * (rows as u64 + 1)))?;
        let mut patches: Vec<(&'a Patch, [i64; 2])> = Vec::new();
        for row in -rows..down + rows + 1 {
            for col in right.min(0) - cols..right.max(0) + cols + 1 {
                let cell: [i64; 2] = self.wrapped([x + col, y + row]);
                if self.cells.is_block(cell, self.settings) {
                    patches.push((self.block, [col, row]));
                    continue;
                }
                let last = self.cells.index(cell).and_then(|at| gaps.last.get(at));
                let mut place: u32 = last.copied().unwrap_or(0);
                while place != 0 {
                    let (patch, before) = &gaps.laid[place as usize - 1];
                    patches.push((patch, [col, row]));
                    place = *before;
                }
            }
        }
        self.work.spend(LOOK * patches.len() as u64)?;
        Ok(patches)
    }
}
