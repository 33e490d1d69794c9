//! Measures a maze's shape, and plans its searches by it.

use super::blocks::Bits;
use crate::grid::method::Proportions;
use crate::grid::{ALL_SIDES, Diagonals, Method, Spec, WALL};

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
