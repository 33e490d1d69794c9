//! Where a grid's symbols stand.

use super::cell::Cell;
use super::error::Error;
use super::grid::{Grid, tile};
use super::macros::{each, try_ok, unrolled};
use super::slices::take;
use core::fmt;
use core::iter::FusedIterator;

// What characters mean where no setting says, in a file and in `maze!`.
pub(crate) const WALLS: &[&str] = &["#", "%", "█"];
pub(crate) const FLOORS: &[&str] = &[".", " "];
pub(crate) const STARTS: &[&str] = &["S", "A"];
pub(crate) const GOALS: &[&str] = &["G", "E", "F", "B"];

/// Writes the symbols with a line for each row, for a level loader of your own. Commas part them if any is not one character.
///
/// ```
/// constmaze::maze!(mod level = ["S#G", "..."]);
///
/// assert_eq!(level::GRID.to_string(), "S#G\n...\n");
/// ```
impl fmt::Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = (0..self.cells.len()).map(|at| tile!(self, at).symbol);
        let are_characters: bool = symbols.clone().all(|symbol| symbol.chars().count() == 1);
        let between: &str = if are_characters { "" } else { "," };
        for (count, symbol) in (1usize..).zip(symbols) {
            let ends_row: bool = count.is_multiple_of(self.size.cols);
            write!(f, "{symbol}{}", if ends_row { "\n" } else { between })?;
        }
        Ok(())
    }
}

impl<'a> Grid<'a> {
    /// The symbol that stands on a cell in the maze's file, or `None` outside the grid.
    pub const fn symbol(&self, cell: Cell) -> Option<&'a str> {
        if cell.row < self.size.rows && cell.col < self.size.cols {
            Some(tile!(self, cell.row * self.size.cols + cell.col).symbol)
        } else {
            None
        }
    }

    /// The cells on which a symbol stands, row by row.
    ///
    /// ```
    /// use constmaze::Cell;
    ///
    /// constmaze::maze!(mod level = [[0, 2], [2, 0]], items = [2]);
    ///
    /// let coins: Vec<Cell> = level::GRID.positions("2").collect();
    /// assert_eq!(coins, [Cell::new(0, 1), Cell::new(1, 0)]);
    /// ```
    pub const fn positions(&self, symbol: &'a str) -> Positions<'a> {
        Positions {
            grid: *self,
            symbol,
            at: 0,
        }
    }

    /// The first cell on which a symbol stands.
    ///
    /// ```
    /// use constmaze::Cell;
    ///
    /// constmaze::maze!(mod level = [[0, 2], [2, 0]], items = [2]);
    ///
    /// const FIRST: Option<Cell> = level::GRID.find("2");
    /// let taken = [false; level::GRID.count("2")];
    /// assert_eq!((FIRST, taken.len()), (Some(Cell::new(0, 1)), 2));
    /// ```
    #[inline]
    pub const fn find(&self, symbol: &str) -> Option<Cell> {
        match self.scan(symbol, 0, 1) {
            (1, after) => Some(self.size.cell(after - 1)),
            _ => None,
        }
    }

    /// The number of cells on which a symbol stands.
    #[inline]
    pub const fn count(&self, symbol: &str) -> usize {
        self.scan(symbol, 0, usize::MAX).0
    }

    /// Writes each cell's tile number, row by row: the place of its symbol in your list. A symbol that is not listed
    /// gets 0, so list the floor first. One list gives the same numbers in every level.
    ///
    /// ```
    /// constmaze::maze!(mod level = [[0, 2], [1, 0]], items = [2]);
    ///
    /// let mut screen = [0; level::ROWS * level::COLS];
    /// level::GRID.tile_numbers(&["0", "2", "1"], &mut screen)?;
    /// assert_eq!(screen, [0, 1, 2, 0]);
    /// # Ok::<(), constmaze::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are fewer `numbers` than cells, or more than 256 symbols.
    pub const fn tile_numbers(&self, symbols: &[&str], numbers: &mut [u8]) -> Result<(), Error> {
        try_ok!(take(numbers, self.cells.len()));
        if symbols.len() > u8::MAX as usize + 1 {
            return Err(Error::Unsupported("a byte can number only 256 symbols"));
        }
        each!(for at in 0..self.cells.len() {
            numbers[at] = match place_among(tile!(self, at).symbol, symbols) {
                Some(place) => place as u8,
                None => 0,
            };
        });
        Ok(())
    }

    /// Counts the symbol from the cell `at` on, up to `most`. Also gives the cell after the last that was looked at.
    #[inline]
    const fn scan(&self, symbol: &str, mut at: usize, most: usize) -> (usize, usize) {
        let wanted = symbol.as_bytes();
        let end = self.cells.len();
        let mut count = 0;
        unrolled!(while (at < end && count < most) {
            count += match (tile!(self, at).symbol.as_bytes(), wanted) {
                ([first, ..], [other, ..]) if *first != *other => 0,
                (found, _) => are_equal(found, wanted) as usize,
            };
            at += 1;
        });
        (count, at)
    }
}

pub(crate) const fn place_among(word: &str, words: &[&str]) -> Option<usize> {
    let word: &[u8] = word.as_bytes();
    each!(for place in 0..words.len() {
        if are_equal(words[place].as_bytes(), word) {
            return Some(place);
        }
    });
    None
}

pub(crate) const fn are_equal(mut first: &[u8], mut second: &[u8]) -> bool {
    while let ([left, first_rest @ ..], [right, second_rest @ ..]) = (first, second)
        && *left == *right
    {
        (first, second) = (first_rest, second_rest);
    }
    matches!((first, second), ([], []))
}

/// The iterator of [`Grid::positions`].
#[derive(Clone, Debug)]
pub struct Positions<'a> {
    grid: Grid<'a>,
    symbol: &'a str,
    at: usize,
}

impl Iterator for Positions<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let found;
        (found, self.at) = self.grid.scan(self.symbol, self.at, 1);
        (found == 1).then(|| self.grid.size.cell(self.at - 1))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.grid.cells.len() - self.at))
    }
}

impl FusedIterator for Positions<'_> {}
