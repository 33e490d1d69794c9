//! Mazes with a line for each cell, which gives its place and its walls, in any order.

use crate::grid::{Cell, Size};
use crate::read::{Defaults, Input, Line, Places, Result, Sheet, ThinWalls, problem, sort_by};

/// The bits of the walls up, down, right and left. From the lowest they are north, east, south and west.
pub const BITS: [u32; 4] = [1, 4, 2, 8];

pub struct Record<'a> {
    pub cell: Cell,
    /// A sum of `BITS`.
    pub walls: u8,
    pub line: Line<'a>,
}

/// The least size that holds all the cells.
pub fn extent(records: &[Record<'_>]) -> Size {
    let cells = records.iter().map(|record| record.cell);
    cells.fold(Size::new(0, 0), |size, Cell { row, col }| {
        Size::new(size.rows.max(row + 1), size.cols.max(col + 1))
    })
}

/// There must be one record for each cell of the size. `name` gives a cell's coordinates as the format writes them.
pub fn sheet(
    mut records: Vec<Record<'_>>,
    size: Size,
    defaults: &'static Defaults,
    name: impl Fn(Cell) -> String,
    input: &Input<'_>,
) -> Result<Sheet> {
    let Size { rows, cols } = size;
    input.purpose.admit(rows, cols)?;
    let last = records.last().map_or(0..0, |record| record.line.span());
    sort_by(&mut records, |one, other| one.cell.cmp(&other.cell));
    if let Some(pair) = records.windows(2).find(|pair| pair[0].cell == pair[1].cell) {
        return Err(problem!(
            "this cell is on line {} already",
            pair[0].line.number,
            help = "keep one line for each cell"
        )
        .at(pair[1].line.span()));
    }
    let is_missing = |&at: &usize| records.get(at).is_none_or(|own| own.cell != size.cell(at));
    if let Some(at) = (0..rows * cols).find(is_missing) {
        return Err(problem!(
            "there is no line for the cell with {}",
            name(size.cell(at)),
            help = "add it: the coordinates make the maze {cols} wide and {rows} high"
        )
        .at(last));
    }
    let mut sheet: Sheet = Sheet::blank(defaults, rows, cols, input)?;
    let starts = records.iter().map(|record| record.line.span().start as u32);
    sheet.places = Places::Records(starts.collect());
    let walls = ThinWalls::listed(size, records.iter().map(|record| record.walls.into()), BITS);
    sheet.with_listed_walls(walls, input.text, |at| {
        format!("{} ({})", size.cell(at), name(size.cell(at)))
    })
}
