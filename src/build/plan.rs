//! Measures a large grid, as blocks of bits, and plans its searches by what it finds.

use crate::grid::blocks::{Blocks, EMPTY, EVEN_COLS, FULL, MIXED, SIDE, TOP};
use crate::grid::method::Proportions;
use crate::grid::{ALL_SIDES, Cell, Diagonals, FLOOR, Grid, Method, Spec, WALL, tile};

/// A smaller grid is searched sooner than it is measured.
const FEWEST_CELLS: usize = 4096;

pub struct Plan {
    pub method: Method,
    /// Its `connected` or `items` is proved by a fill of the blocks. Without special cells no play gets stuck, so no
    /// other rule of play is left.
    pub fill: bool,
    /// The open cells, if rings or the fill need them.
    pub blocks: Option<Bits>,
}

impl Plan {
    /// `tables` says that the distance or the flow table is wanted.
    pub fn new(spec: &Spec<'_>, tables: bool) -> Self {
        let (grid, ends, rules) = (&spec.grid, &spec.ends, &spec.rules);
        let is_measured: bool = spec.open >= FEWEST_CELLS
            && !grid.has_special_cells()
            && !grid.is_wall(ends.start)
            && !ends.goals.iter().any(|&goal| grid.is_wall(goal));
        let open: Option<Bits> = is_measured.then(|| Bits::open(grid));
        let shape: Option<Proportions> = open.as_ref().map(|open| Proportions {
            open: spec.open as u64,
            roomy: if grid.thin { 0 } else { open.roomy() as u64 },
            area: open.area().min(grid.cells.len()) as u64,
            junctions: junctions(grid.cells) as u64,
        });
        let method: Method = Method::choose(grid, ends.goals, *rules, tables, shape);
        // Any other diagonal joins cells that two straight moves join too.
        let fill: bool = (rules.connected || rules.items)
            && grid.movement.diagonals != Diagonals::Always
            && shape.is_some_and(|shape| shape.is_roomy());
        Self {
            method,
            fill,
            blocks: open.filter(|_| fill || matches!(method, Method::Rings { .. })),
        }
    }
}

/// Sixteen cells are looked at together, since cargo does not optimise a build script.
fn junctions(cells: &[u8]) -> usize {
    const { assert!(ALL_SIDES == 0b1111 && (WALL & ALL_SIDES).count_ones() < 3) };
    let among = |cells: &[u8]| {
        let mut bytes: [u8; 16] = [0; 16];
        bytes[..cells.len()].copy_from_slice(cells);
        let sides: u128 = u128::from_le_bytes(bytes);
        let (both, either): (u128, u128) = (sides & sides >> 1, sides | sides >> 1);
        ((both & either >> 2 | either & both >> 2) & (u128::MAX / 0xff)).count_ones() as usize
    };
    cells.chunks(16).map(among).sum()
}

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

    /// About how many cells lie in squares of 2×2.
    pub fn roomy(&self) -> usize {
        let squares =
            |&[one, other]: &[u128; 2]| (one & other & (one & other) >> 8).count_ones() as usize;
        // Only the squares that begin on an even row are counted.
        2 * self.0.iter().map(squares).sum::<usize>()
    }

    /// All the cells of the blocks that are not empty.
    pub fn area(&self) -> usize {
        SIDE * SIDE * self.0.iter().filter(|&&block| block != [0; 2]).count()
    }
}
