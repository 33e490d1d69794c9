//! Writes a large grid's cells as blocks of bits, and says which of its searches may use them.

use crate::grid::blocks::{Blocks, EMPTY, EVEN_COLS, FULL, MIXED, SIDE, TOP};
use crate::grid::board::{FLOOR, Grid, WALL};
use crate::grid::cell::Cell;
use crate::grid::inline::tile;
use crate::grid::movement::Diagonals;
use crate::grid::spec::Spec;

/// A smaller grid is searched sooner than its blocks are read.
const FEWEST_CELLS: usize = 4096;

/// Each of those in a narrow corridor may take a ring of its own, and rustc counts the rings.
const MOST_NARROW_CELLS: usize = 1_000_000;

/// Each block's two colours.
pub struct Bits(pub Vec<[u128; 2]>);

impl Bits {
    pub fn open(grid: &Grid<'_>) -> Self {
        const { assert!(FLOOR & 0x40 != 0 && WALL & 0x40 == 0) };
        let blocks = Blocks::new(grid.size);
        let mut bits: Vec<[u128; 2]> = vec![[0; 2]; blocks.count];
        for (row, cells) in grid.cells.chunks(grid.size.cols).enumerate() {
            let (whole, rest) = cells.as_chunks::<SIDE>();
            let mut last = [0; SIDE];
            last[..rest.len()].copy_from_slice(rest);
            let (colour, first, _) = blocks.place(Cell::new(row, 0));
            for (block, cells) in bits[first..].iter_mut().zip(whole.iter().chain([&last])) {
                let open = (u128::from_le_bytes(*cells) >> 6 & TOP) << (row % SIDE / 2);
                block[colour] |= open & EVEN_COLS;
                block[colour ^ 1] |= open & !EVEN_COLS;
            }
        }
        Self(bits)
    }

    pub fn items(grid: &Grid<'_>) -> Self {
        let blocks = Blocks::new(grid.size);
        let mut bits: Vec<[u128; 2]> = vec![[0; 2]; blocks.count];
        for at in 0..grid.cells.len() {
            if grid.cells[at] != WALL && tile!(grid, at).item {
                let (colour, block, bit) = blocks.place(grid.size.cell(at));
                bits[block][colour] |= bit;
            }
        }
        Self(bits)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut kinds: Vec<u8> = Vec::new();
        let mut words: Vec<u8> = Vec::new();
        for block in &self.0 {
            kinds.push(match block {
                [0, 0] => EMPTY,
                [u128::MAX, u128::MAX] => FULL,
                [one, other] => {
                    words.extend_from_slice(&one.to_le_bytes());
                    words.extend_from_slice(&other.to_le_bytes());
                    MIXED
                }
            });
        }
        [kinds, words].concat()
    }

    /// Whether enough of so many cells lie in open squares of 2×2. In narrow corridors a ring has one cell in a block.
    fn is_roomy(&self, open: usize) -> bool {
        let squares =
            |&[one, other]: &[u128; 2]| (one & other & (one & other) >> 8).count_ones() as usize;
        // Only the squares that begin on an even row are counted.
        let roomy = 2 * self.0.iter().map(squares).sum::<usize>();
        5 * roomy >= 2 * open && open.saturating_sub(roomy) <= MOST_NARROW_CELLS
    }
}

/// What a maze does with blocks.
pub struct Plan {
    pub open: Bits,
    /// Its route and tables can come from rings.
    pub rings: bool,
    /// Its `connected` or `items` is proved by a fill. Without special cells no play gets stuck, so no other rule of
    /// play is left.
    pub fill: bool,
    /// Walls take less than a third of the blocks that have floor. In caves, few routes are straight.
    pub may_be_straight: bool,
}

impl Plan {
    pub fn of(spec: &Spec<'_>) -> Option<Self> {
        let Spec {
            grid, ends, rules, ..
        } = spec;
        if spec.open < FEWEST_CELLS || grid.thin || grid.has_special_cells() {
            return None;
        }
        let colour = |cell: &Cell| (cell.row + cell.col) % 2;
        let rings = grid.is_plain()
            && !rules.backtrack
            && !ends.goals.is_empty()
            && !grid.is_wall(ends.start)
            && ends
                .goals
                .iter()
                .all(|goal| !grid.is_wall(*goal) && colour(goal) == colour(&ends.goals[0]));
        // Any other diagonal joins cells that two straight moves join too.
        let fill = (rules.connected || rules.items) && grid.movement.diagonals != Diagonals::Always;
        if !rings && !fill {
            return None;
        }
        let open = Bits::open(grid);
        if !open.is_roomy(spec.open) {
            return None;
        }
        let used = open
            .0
            .iter()
            .filter(|&&[one, other]| one | other != 0)
            .count();
        let area = (used * SIDE * SIDE).min(grid.cells.len());
        Some(Self {
            open,
            rings,
            fill,
            may_be_straight: 3 * spec.open > 2 * area,
        })
    }
}
