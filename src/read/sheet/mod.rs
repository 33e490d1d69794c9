//! What every format's reader makes: a grid of symbols, before anything is known of their meaning.

pub mod contents;
pub mod defaults;
pub mod notes;
pub mod stated;
pub mod symbols;
pub mod walls;

use super::fields;
use super::problem::{Problem, Result, counted, problem};
use super::source::{Input, column_offset};
use crate::grid::{Cell, Size, each};
use contents::OwnedContents;
use defaults::{Defaults, NUMBERS};
use notes::ReadNotes;
use std::collections::HashMap;
use std::ops::Range;
use symbols::{Stack, Symbols};
use walls::ThinWalls;

/// Where the cells are in the file. In a text, these are byte offsets.
pub enum Places {
    None,
    /// Each row's line, the place of the first column's character in it, and the characters from one column to the next.
    Characters(Vec<usize>, usize, usize),
    /// Each row's line, the place of the first column's field in it, and the separator.
    Fields(Vec<usize>, usize, char),
    /// Each cell, written row by row.
    Cells(Vec<u32>),
    /// Each cell, on a line of its own.
    Records(Vec<u32>),
    /// Not in a text: the x of each column in a picture, and the y of each row.
    Pixels([Vec<usize>; 2]),
    /// Not in a text: the x and y that an editor shows for the first cell, and what was laid on some cells.
    Editor([i64; 2], HashMap<usize, String>),
}

/// An object of an editor's map, of which its cells' names do not say all: a door, a key or a portal.
pub struct Piece {
    /// Those of its names that the settings use.
    pub names: Vec<String>,
    /// The cell on which it stands, and those that it covers as a door or as a linked portal.
    pub home: Option<usize>,
    pub cells: Vec<usize>,
    /// What must be stepped on to open it.
    pub levers: Vec<Lever>,
    /// The cell to which it leads.
    pub target: Option<usize>,
}

pub struct Lever {
    pub name: String,
    pub at: usize,
}

pub struct Sheet {
    pub defaults: &'static Defaults,
    pub size: Size,
    pub symbols: Symbols,
    /// Each cell's number in `symbols`.
    pub tiles: Vec<u16>,
    pub thin_walls: Option<ThinWalls>,
    pub places: Places,
    pub pieces: Vec<Piece>,
    /// All that an editor's map holds, or why that is too much.
    pub contents: Option<Result<OwnedContents>>,
    pub notes: ReadNotes,
}

impl Sheet {
    /// A sheet of spaces, if the size is within the limit.
    pub fn blank(
        defaults: &'static Defaults,
        rows: usize,
        cols: usize,
        input: &Input<'_>,
    ) -> Result<Self> {
        input.purpose.admit(rows, cols)?;
        Ok(Self {
            defaults,
            size: Size { rows, cols },
            symbols: Symbols::new(),
            tiles: vec![Symbols::SPACE; rows * cols],
            thin_walls: None,
            places: Places::None,
            pieces: Vec::new(),
            contents: None,
            notes: ReadNotes::default(),
        })
    }

    pub fn from_rows(rows: &[Vec<String>], input: &Input<'_>) -> Result<Self> {
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().position(|row| row.len() != cols) {
            return Err(problem!(
                "row {row} has {}, but row 0 has {cols}",
                counted(rows[row].len(), "cell"),
                help = "make every row as long as the first"
            ));
        }
        let mut sheet = Self::blank(NUMBERS, rows.len(), cols, input)?;
        for (tile, symbol) in sheet.tiles.iter_mut().zip(rows.iter().flatten()) {
            *tile = sheet.symbols.token(symbol)?;
        }
        sheet.defaults = sheet.symbols.defaults();
        Ok(sheet)
    }

    /// Takes walls that are given for both their cells, if each two agree. `name` names a cell as the format does.
    pub fn with_listed_walls(
        mut self,
        walls: ThinWalls,
        text: &str,
        name: impl Fn(usize) -> String,
    ) -> Result<Self> {
        if let Some([first, second]) = walls.disagreement() {
            let problem = problem!(
                "the cells {} and {} disagree about the wall between them",
                name(first),
                name(second),
                help = "give the wall in both cells, or in neither"
            );
            return Err(self.point(problem, text, second));
        }
        self.thin_walls = Some(walls);
        Ok(self)
    }

    /// Whether it is an editor's map.
    pub fn is_layered(&self) -> bool {
        !self.symbols.stacks.is_empty()
    }

    /// What lies on a cell of an editor's map.
    pub fn stack(&self, at: usize) -> &Stack {
        &self.symbols.stacks[self.tiles[at] as usize]
    }

    /// Whether any of its symbols goes by this name.
    pub fn has(&self, name: &str) -> bool {
        (0..self.symbols.names.len()).any(|number| self.symbols.is(number, name))
    }

    /// Whether another sheet has the same symbol in each cell.
    pub fn has_grid_of(&self, other: &Self) -> bool {
        let is_alike = |(&own, &theirs): (&u16, &u16)| {
            self.symbols.names[usize::from(own)] == other.symbols.names[usize::from(theirs)]
        };
        self.size == other.size && self.tiles.iter().zip(&other.tiles).all(is_alike)
    }

    pub fn named(mut self, format: &'static str) -> Self {
        self.notes.format = format;
        self
    }

    /// The byte of the text at which a cell stands.
    pub fn offset(&self, text: &str, at: usize) -> Option<usize> {
        let (row, col) = (at / self.size.cols, at % self.size.cols);
        let line = |start: usize| text[start..].split('\n').next().unwrap_or_default();
        match &self.places {
            Places::None | Places::Pixels(_) | Places::Editor(..) => None,
            Places::Characters(lines, first, pitch) => {
                Some(lines[row] + column_offset(line(lines[row]), first + col * pitch))
            }
            Places::Fields(lines, first, separator) => {
                let fields: Vec<Range<usize>> = fields::bounds(line(lines[row]), *separator);
                Some(lines[row] + fields.get(first + col)?.start)
            }
            Places::Cells(cells) | Places::Records(cells) => Some(cells[at] as usize),
        }
    }

    /// Makes a problem point at a cell.
    pub fn point(&self, problem: Problem, text: &str, at: usize) -> Problem {
        let (row, col) = (at / self.size.cols, at % self.size.cols);
        match &self.places {
            Places::Pixels([xs, ys]) => {
                problem.near(&format!("the pixel at x {}, y {}", xs[col], ys[row]))
            }
            Places::Editor([x, y], things) => {
                let tile = format!("the tile at x {}, y {}", x + col as i64, y + row as i64);
                match things.get(&at) {
                    Some(thing) => problem.near(&format!("{thing}, on {tile}")),
                    None => problem.near(&tile),
                }
            }
            _ => problem.at_offset(self.offset(text, at)),
        }
    }

    /// The pieces that go by a name.
    pub fn pieces_of(&self, name: &str) -> impl Iterator<Item = &Piece> {
        let is_named = move |piece: &&Piece| piece.names.iter().any(|own| own == name);
        self.pieces.iter().filter(is_named)
    }

    /// Which of its symbols go by any of these names.
    pub fn flags(&self, names: &[impl AsRef<str>]) -> Vec<bool> {
        let symbols: &Symbols = &self.symbols;
        let is_named = |number: usize| names.iter().any(|own| symbols.is(number, own.as_ref()));
        (0..symbols.names.len()).map(is_named).collect()
    }

    /// Which of its symbols pass a test.
    pub fn flags_where(&self, test: &dyn Fn(&str) -> bool) -> Vec<bool> {
        self.symbols.names.iter().map(|name| test(name)).collect()
    }

    /// The first two cells that hold the symbols flagged in `wanted`.
    pub fn first_two(&self, wanted: &[bool]) -> Vec<Cell> {
        Vec::from_iter(self.cells_of(wanted).take(2).map(|at| self.size.cell(at)))
    }

    /// The cells above, below and beside a cell. The one below may be past the last.
    pub fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let cols: usize = self.size.cols;
        let left: Option<usize> = (at % cols).checked_sub(1).map(|_| at - 1);
        let right: Option<usize> = (at % cols + 1 < cols).then_some(at + 1);
        let all: [Option<usize>; 4] = [left, right, at.checked_sub(cols), Some(at + cols)];
        all.into_iter().flatten()
    }

    /// The first cell that holds a symbol.
    pub fn first(&self, number: usize) -> usize {
        let is_it = |&own: &u16| own as usize == number;
        self.tiles.iter().position(is_it).unwrap_or(0)
    }

    /// How many cells hold each symbol.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts: Vec<usize> = vec![0; self.symbols.names.len()];
        let slots: &mut [usize] = &mut counts;
        each!(for &tile in &self.tiles {
            slots[tile as usize] += 1
        });
        counts
    }

    /// The symbols that stand in the grid, given how many cells hold each.
    pub fn present(&self, counts: &[usize]) -> Vec<&str> {
        let numbers = (0..counts.len()).filter(|&number| counts[number] > 0);
        numbers.map(|at| self.symbols.names[at].as_str()).collect()
    }

    /// Each cell's byte, given each symbol's.
    pub fn translate(&self, bytes: &[u8]) -> Vec<u8> {
        let mut translated: Vec<u8> = vec![0; self.tiles.len()];
        let (slots, tiles): (&mut [u8], &[u16]) = (&mut translated, &self.tiles);
        each!(for at in 0..tiles.len() {
            slots[at] = bytes[tiles[at] as usize]
        });
        translated
    }

    /// The cells that hold the symbols flagged in `wanted`.
    pub fn cells_of(&self, wanted: &[bool]) -> impl Iterator<Item = usize> {
        let is_any: bool = wanted.contains(&true);
        let first: Option<usize> = if is_any { self.find(wanted, 0) } else { None };
        std::iter::successors(first, |at| self.find(wanted, at + 1))
    }

    fn find(&self, wanted: &[bool], from: usize) -> Option<usize> {
        let tiles: &[u16] = &self.tiles;
        each!(for at in from..tiles.len() {
            if wanted[tiles[at] as usize] {
                return Some(at);
            }
        });
        None
    }
}
