//! A maze as its file has it, for a game's own rules to read.

use super::cell::Cell;
use super::contents::{Contents, field, thing};
use super::debug::sized;
use super::grid::{Grid, tile};
use super::macros::{try_some, unrolled};
use super::symbols::are_equal;
use core::fmt;

/// A maze's grid, with every name and object of its file, whether the settings mention it or not: `MAP` in each maze's
/// module, and what [a game's own rules][crate::guide::own_code] make their level from.
///
/// ```
/// use constmaze::Cell;
/// use constmaze::mazes::cellar::MAP; // a Tiled map in this package's own folder
///
/// let hero = MAP.things().iter().find(|thing| thing.is("Hero")).unwrap();
/// assert!(MAP.has(hero.cell(), "Hero") && !MAP.has(Cell::new(0, 0), "Hero"));
/// ```
#[derive(Clone, Copy)]
pub struct Map {
    grid: Grid<'static>,
    /// `None` unless it is an editor's.
    contents: Option<&'static Contents>,
    things: &'static [Thing],
}

/// An object of a Tiled map, or an entity of an LDtk level.
///
/// A field is a custom property in Tiled. Of a field that holds a list, `number`, `text` and `point` give the first item.
#[derive(Clone, Copy)]
pub struct Thing {
    contents: &'static Contents,
    /// Its first number.
    at: usize,
}

impl Map {
    /// The walls, symbols and movement, as the settings make them.
    pub const fn grid(&self) -> Grid<'static> {
        self.grid
    }

    /// Whether a cell has a name. In an editor's map that is any [name][crate::guide::editors] of a tile or an object
    /// that lies on it, and elsewhere it is the cell's symbol. A cell outside the grid has none.
    ///
    /// # Panics
    ///
    /// In an editor's map, if the name is longer than 255 bytes.
    pub const fn has(&self, cell: Cell, name: &str) -> bool {
        let size = self.grid.size;
        if cell.row >= size.rows || cell.col >= size.cols {
            return false;
        }
        let at = cell.row * size.cols + cell.col;
        match self.contents {
            Some(contents) => contents.has(at, name.as_bytes()),
            None => are_equal(tile!(self.grid, at).symbol.as_bytes(), name.as_bytes()),
        }
    }

    /// The editor's objects, in the file's order. Other files have none.
    pub const fn things(&self) -> &'static [Thing] {
        self.things
    }

    /// A cell's width and height in the editor's pixels. In other files it is 1 by 1.
    pub const fn cell_size(&self) -> (f64, f64) {
        let Some(own) = self.own() else {
            return (1.0, 1.0);
        };
        let [_, _, width, height] = own.bounds();
        (width, height)
    }

    /// A property of a Tiled map or a field of an LDtk level, if it holds a number.
    ///
    /// `"Rules.fuel"` is the property `fuel` of the first Tiled layer named `Rules` that has it. Where LDtk levels are
    /// joined, write the level's identifier before the dot.
    pub const fn number(&self, field: &str) -> Option<f64> {
        try_some!(self.own()).number(field)
    }

    /// A property or a field as text, named as for [`Map::number`]. It may hold text, an enum, a number or a truth value.
    pub const fn text(&self, field: &str) -> Option<&'static str> {
        try_some!(self.own()).text(field)
    }

    const fn own(&self) -> Option<Thing> {
        let contents: &Contents = try_some!(self.contents);
        Some(thing_at(contents, contents.own))
    }
}

impl Thing {
    /// Whether it has a name, such as its class.
    ///
    /// # Panics
    ///
    /// If the name is longer than 255 bytes.
    pub const fn is(&self, name: &str) -> bool {
        self.contents.lists(self.at + thing::NAMES, name.as_bytes())
    }

    /// Its name in Tiled, which may be empty, or its identifier in LDtk.
    pub const fn name(&self) -> &'static str {
        let name: Option<&str> = self.contents.string(self.at + thing::NAME);
        name.expect("every thing has a name")
    }

    /// The x, y, width and height of the least upright box round it, in pixels from the map's top left.
    pub const fn bounds(&self) -> [f64; 4] {
        [self.bound(0), self.bound(1), self.bound(2), self.bound(3)]
    }

    const fn bound(&self, index: usize) -> f64 {
        let bound: Option<f64> = self.contents.float(self.at + thing::BOUNDS, index);
        bound.expect("every thing has bounds")
    }

    /// The top left of its cells. For a thing that is wholly off the map, it is a cell outside the grid.
    pub const fn cell(&self) -> Cell {
        let (row, col) = self.pair(self.at + thing::CELL);
        Cell { row, col }
    }

    /// Its rows and its columns: those whose centres its outline spans, or else the one under its middle. What is off
    /// the map does not count.
    pub const fn size(&self) -> (usize, usize) {
        self.pair(self.at + thing::SIZE)
    }

    /// A field that holds a number, whole or not.
    pub const fn number(&self, field: &str) -> Option<f64> {
        self.contents
            .float(try_some!(self.field(field)) + field::NUMBER, 0)
    }

    /// A field that holds text, an enum, a number or a truth value, as text.
    pub const fn text(&self, field: &str) -> Option<&'static str> {
        self.contents
            .string(try_some!(self.field(field)) + field::TEXT)
    }

    /// The cell of a field that holds a point, or the `cell` of the thing that it links to. A point that is off the map
    /// is a cell outside the grid.
    pub const fn point(&self, field: &str) -> Option<Cell> {
        let (row, col): (usize, usize) = self.pair(try_some!(self.field(field)) + field::POINT);
        Some(Cell::new(try_some!(row.checked_sub(1)), col))
    }

    /// The places in [`Map::things`] of what one of its own fields links to. None if it has no such field.
    ///
    /// # Panics
    ///
    /// If the field holds something else, or links to a thing that is gone or in another maze. In a puzzle's `level`,
    /// that is a compile error which names the object.
    #[track_caller]
    pub const fn linked(&self, field: &str) -> &'static [usize] {
        let Some(at) = self.field(field) else {
            return &[];
        };
        if let Some(fault) = self.contents.string(at + field::FAULT) {
            panic!("{}", fault);
        }
        self.contents.piece(self.contents.links, at + field::LINKS)
    }

    /// The first number of a field.
    const fn field(&self, name: &str) -> Option<usize> {
        let (mut at, mut left) = self.pair(self.at + thing::FIELDS);
        while left > 0 {
            if self.contents.lists(at + field::NAME, name.as_bytes()) {
                return Some(at);
            }
            (at, left) = (at + field::LEN, left - 1);
        }
        None
    }

    const fn pair(&self, at: usize) -> (usize, usize) {
        let numbers = &self.contents.numbers;
        (numbers.get(at), numbers.get(at + 1))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        sized(f, "Map", self.grid.size)
            .field("things", &self.things)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thing")
            .field("name", &self.name())
            .field("cell", &self.cell())
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}

/// The map of a file whose cells have one symbol each.
pub const fn plain_map(grid: Grid<'static>) -> Map {
    Map {
        grid,
        contents: None,
        things: &[],
    }
}

/// The map of an editor's file.
pub const fn editor_map(
    grid: Grid<'static>,
    contents: &'static Contents,
    things: &'static [Thing],
) -> Map {
    Map {
        grid,
        contents: Some(contents),
        things,
    }
}

/// The thing whose numbers begin at `at`.
pub const fn thing_at(contents: &'static Contents, at: usize) -> Thing {
    Thing { contents, at }
}

/// The things whose numbers begin at `first`.
pub const fn things<const COUNT: usize>(
    contents: &'static Contents,
    first: usize,
) -> [Thing; COUNT] {
    let mut things = [thing_at(contents, first); COUNT];
    unrolled!(for index in 0..COUNT {
        things[index].at = first + index * thing::LEN;
    });
    things
}
