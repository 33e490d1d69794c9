//! The lines between centres that wall shapes cut. In the end they are thin walls or, with diagonals, wall cells.

use super::footprint::{Crossing, STEPS, STRAIGHT_LINES, Span};
use crate::grid::{Diagonals, Movement, Size};
use crate::memory::can_allocate;
use crate::read::{Result, ThinWalls, no_memory};

/// An empty range of notches, for a line that no wall cuts. Any cut widens it.
const UNCUT: [u8; 2] = [u8::MAX, 0];

/// Tells whether a cell is on the map, and no wall.
pub trait IsOpen: Fn([i64; 2]) -> bool {}

impl<F: Fn([i64; 2]) -> bool> IsOpen for F {}

pub struct Fences {
    size: Size,
    /// For each kind of line, empty until one is cut: where the walls begin and end on the line from each cell, those
    /// just beyond the map's edge included.
    notches: [Vec<[u8; 2]>; STEPS.len()],
}

impl Fences {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            notches: Default::default(),
        }
    }

    fn slot(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let (cols, rows) = (self.size.cols as i64, self.size.rows as i64);
        (-1 <= x && x <= cols && -1 <= y && y < rows)
            .then(|| ((y + 1) * (cols + 2) + x + 1) as usize)
    }

    pub fn add(&mut self, cut: Crossing) -> Result<()> {
        let Some(slot) = self.slot(cut.from) else {
            return Ok(());
        };
        if self.notches[cut.way].is_empty() {
            let slots = (self.size.cols + 2) * (self.size.rows + 1);
            // The thin walls will take a byte a cell too.
            if !can_allocate(3 * slots as u64) {
                return Err(no_memory("hold its thin walls"));
            }
            self.notches[cut.way] = vec![UNCUT; slots];
        }
        let known = &mut self.notches[cut.way][slot];
        *known = [known[0].min(cut.notches[0]), known[1].max(cut.notches[1])];
        Ok(())
    }

    /// The cuts whose middle a span covers. A tile does not cover a fence that runs along its border.
    pub fn under(&self, span: &Span) -> Vec<Crossing> {
        let held = span.held();
        let mut covered = Vec::new();
        if self.notches[span.way].is_empty() {
            return covered;
        }
        let longest = self.size.rows.max(self.size.cols) as i64;
        let first = span.origin[usize::from(span.way != 0)];
        for steps in (held.start - 1).max(-1 - first)..held.end.min(longest - first) {
            let from = span.cell(steps);
            let (way, notches) = (span.way, self.notches_of(span.way, from));
            let twice_middle = i64::from(notches[0]) + i64::from(notches[1]);
            let [begin, end] = span.notches(steps);
            let margin = if held.is_empty() { -1 } else { 2 };
            let inside = 2 * begin + margin..=2 * end - margin;
            if notches != UNCUT && inside.contains(&twice_middle) {
                covered.push(Crossing { way, from, notches });
            }
        }
        covered
    }

    pub fn remove(&mut self, cut: Crossing) {
        if let Some(slot) = self.slot(cut.from) {
            self.notches[cut.way][slot] = UNCUT;
        }
    }

    fn notches_of(&self, way: usize, from: [i64; 2]) -> [u8; 2] {
        let notches = self.slot(from).and_then(|slot| self.notches[way].get(slot));
        *notches.unwrap_or(&UNCUT)
    }

    pub fn is_cut(&self, way: usize, from: [i64; 2]) -> bool {
        self.notches_of(way, from) != UNCUT
    }

    fn cuts(&self, way: usize) -> impl Iterator<Item = Crossing> {
        let width = self.size.cols + 2;
        let all = self.notches[way].iter().enumerate();
        all.filter(|(_, own)| own[0] <= own[1])
            .map(move |(slot, &notches)| {
                let from: [i64; 2] = [(slot % width) as i64 - 1, (slot / width) as i64 - 1];
                Crossing { way, from, notches }
            })
    }

    /// The straight cuts that bar a move. `is_open` is false beyond the map's edge.
    fn barring(&self, movement: Movement, is_open: &impl IsOpen) -> impl Iterator<Item = Crossing> {
        let is_open_across = move |cell: [i64; 2]| is_open(wrapped(cell, self.size, movement));
        let bars = move |cut: &Crossing| match [cut.from, cut.to()].map(is_open) {
            [true, true] => true,
            [false, false] => false,
            _ => is_open_across(cut.from) && is_open_across(cut.to()),
        };
        (0..STRAIGHT_LINES)
            .flat_map(|way| self.cuts(way))
            .filter(bars)
    }

    /// `None` if no move is barred, so that a map on the lattice has no thin walls.
    pub fn thin_walls(&self, movement: Movement, is_open: impl IsOpen) -> Option<ThinWalls> {
        let mut walls: Option<ThinWalls> = None;
        for cut in self.barring(movement, &is_open) {
            let walls = walls.get_or_insert_with(|| ThinWalls::none(self.size));
            let [col, row] = cut.to().map(|place| place as usize);
            if cut.way == 0 {
                walls.close_left_of(row, col);
            } else {
                walls.close_above(row, col);
            }
        }
        walls
    }

    /// Thin walls cannot be combined with diagonal moves. These are the cells to make walls instead.
    pub fn straight_stand_ins(&self, movement: Movement, is_open: impl IsOpen) -> Vec<[i64; 2]> {
        let choices = |cut: Crossing| [cut.nearer_cell(), cut.from, cut.to()];
        let nearer = |cut: Crossing| choices(cut).into_iter().find(|&cell| is_open(cell));
        Vec::from_iter(self.barring(movement, &is_open).filter_map(nearer))
    }

    /// The further cells to make walls, for the diagonal moves that would still cross a thin wall.
    pub fn diagonal_stand_ins(&self, movement: Movement, is_open: impl IsOpen) -> Vec<[i64; 2]> {
        let open_beside = match movement.diagonals {
            Diagonals::Never | Diagonals::NoWalls => 2,
            Diagonals::OneWall => 1,
            Diagonals::Always => 0,
        };
        let is_move = |cut: &Crossing| {
            let (from, to) = (cut.from, cut.to());
            let beside = [[from[0], to[1]], [to[0], from[1]]];
            is_open(from)
                && is_open(to)
                && beside.into_iter().filter(|&cell| is_open(cell)).count() >= open_beside
        };
        let cuts = (STRAIGHT_LINES..STEPS.len()).flat_map(|way| self.cuts(way));
        cuts.filter(is_move).map(|cut| cut.nearer_cell()).collect()
    }
}

/// The cell that a column and a row stand for, which under `wrap` may be on the far side.
pub fn wrapped([mut x, mut y]: [i64; 2], size: Size, movement: Movement) -> [i64; 2] {
    if movement.wrap_left_right {
        x = x.rem_euclid(size.cols as i64);
    }
    if movement.wrap_up_down {
        y = y.rem_euclid(size.rows as i64);
    }
    [x, y]
}
