//! The rows and the settings of a `maze!`.

use crate::grid::symbols::{are_equal, place_among};
use crate::grid::{ANY_WAY, Cell, NAMES, Rules, STRAIGHT, Size, Specials, Tile, each};

const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
/// The tiles that a `maze!` may have.
const MOST_TILES: usize = 64;

#[derive(Clone, Copy)]
pub enum Rows {
    /// Row after row.
    Numbers(&'static [u8], Size),
    Text(&'static [&'static str]),
}

/// What a user gives as rows. A `const fn` cannot call a trait's methods, so each type has an inherent one.
pub struct Written<T: 'static>(pub &'static T);

impl<const ROWS: usize, const COLS: usize> Written<[[u8; COLS]; ROWS]> {
    pub const fn rows(self) -> Rows {
        Rows::Numbers(self.0.as_flattened(), Size::new(ROWS, COLS))
    }
}

impl<const ROWS: usize, const COLS: usize> Written<&[[u8; COLS]; ROWS]> {
    pub const fn rows(self) -> Rows {
        Written(*self.0).rows()
    }
}

impl<const ROWS: usize> Written<[&str; ROWS]> {
    pub const fn rows(self) -> Rows {
        Rows::Text(self.0)
    }
}

impl<const ROWS: usize> Written<&[&str; ROWS]> {
    pub const fn rows(self) -> Rows {
        Rows::Text(*self.0)
    }
}

impl Written<&[&str]> {
    pub const fn rows(self) -> Rows {
        Rows::Text(self.0)
    }
}

/// The first character of a text that is not empty, and the rest.
pub(super) const fn first_symbol(text: &str) -> (&str, &str) {
    let mut len: usize = 1;
    while !text.is_char_boundary(len) {
        len += 1;
    }
    text.split_at(len)
}

pub(super) const fn symbol_count(mut text: &str) -> usize {
    let mut count: usize = 0;
    while !text.is_empty() {
        (text, count) = (first_symbol(text).1, count + 1);
    }
    count
}

/// The symbol of a number that a constant gives.
pub const fn digit(number: usize) -> &'static str {
    match number {
        ..10 => DIGITS[number],
        _ => "",
    }
}

#[derive(Clone, Copy)]
pub(super) struct InlineLegend {
    pub(super) tiles: [Tile<'static>; MOST_TILES],
    pub(super) len: usize,
}

impl InlineLegend {
    /// The place of a symbol's first tile, which is added if it is new.
    #[track_caller]
    pub(super) const fn place(&mut self, symbol: &'static str) -> usize {
        each!(for place in 0..self.len {
            if are_equal(self.tiles[place].symbol.as_bytes(), symbol.as_bytes()) {
                return place;
            }
        });
        self.push(Tile::new(symbol));
        self.len - 1
    }

    #[track_caller]
    pub(super) const fn push(&mut self, tile: Tile<'static>) {
        assert!(
            self.len < MOST_TILES,
            "this maze has too many symbols for `maze!`: put it in a file"
        );
        (self.tiles[self.len], self.len) = (tile, self.len + 1);
    }
}

/// Each public method is named after its key.
pub struct Literal {
    pub(super) rows: Rows,
    pub(super) size: Size,
    pub(super) start: Option<Cell>,
    pub(super) goal: Option<Cell>,
    /// The symbols that the settings name and, for numbers, all ten digits.
    pub(super) legend: InlineLegend,
    pub through_goal: bool,
    pub rules: Rules,
}

impl Literal {
    #[track_caller]
    pub const fn new(rows: Rows) -> Self {
        let mut legend = InlineLegend {
            tiles: [Tile::new(""); MOST_TILES],
            len: 0,
        };
        let size: Size = match rows {
            Rows::Numbers(_, size) => {
                each!(for digit in &DIGITS {
                    legend.push(Tile::new(digit))
                });
                size
            }
            Rows::Text(lines @ [first, ..]) => Size::new(lines.len(), symbol_count(first)),
            Rows::Text([]) => Size::new(0, 0),
        };
        assert!(
            size.area() > 0,
            "a maze needs at least one row and one column"
        );
        Self {
            rows,
            size,
            start: None,
            goal: None,
            legend,
            through_goal: true,
            rules: Rules::DEFAULT,
        }
    }

    pub const fn start_at(&mut self, at: [isize; 2]) {
        self.start = Some(self.cell(at));
    }

    pub const fn goal_at(&mut self, at: [isize; 2]) {
        self.goal = Some(self.cell(at));
    }

    #[track_caller]
    pub const fn item(&mut self, symbol: &'static str) {
        (self.named(symbol).item, self.rules.items) = (true, true);
    }

    #[track_caller]
    pub const fn door(&mut self, door: &'static str, key: &'static str) {
        if self.named(key).key == 0 {
            let latch: u64 = 1 << Specials::of(&self.legend.tiles).bits();
            *self.named(key) = self.named(key).key(latch);
        }
        self.named(door).door = self.named(key).key;
        assert!(
            self.named(door).key == 0 && self.named(key).door == 0,
            "a symbol cannot be both a door and a key"
        );
    }

    /// Adds a direction in which the symbol's cells can be left.
    #[track_caller]
    pub const fn one_way(&mut self, symbol: &'static str, direction: &str) {
        let Some(dir @ ..STRAIGHT) = place_among(direction, &NAMES) else {
            panic!("`one-way` takes \"up\", \"down\", \"left\" and \"right\"")
        };
        let tile: &mut Tile<'_> = self.named(symbol);
        tile.exits = if tile.exits == ANY_WAY { 0 } else { tile.exits } | 1 << dir;
    }

    #[track_caller]
    const fn named(&mut self, symbol: &'static str) -> &mut Tile<'static> {
        match self.rows {
            Rows::Numbers(..) => assert!(
                matches!(symbol.as_bytes(), [b'2'..=b'9']),
                "items, doors, keys and one-way cells are numbers from 2 to 9"
            ),
            Rows::Text(_) => assert!(
                symbol_count(symbol) == 1,
                "items, doors, keys and one-way cells are one character each"
            ),
        }
        let place: usize = self.legend.place(symbol);
        &mut self.legend.tiles[place]
    }

    /// A negative row or column counts from the end.
    const fn cell(&self, [row, col]: [isize; 2]) -> Cell {
        let row: usize = (row + self.size.rows as isize * (row < 0) as isize) as usize;
        let col: usize = (col + self.size.cols as isize * (col < 0) as isize) as usize;
        Cell::new(row, col)
    }

    pub const fn area(&self) -> usize {
        self.size.area()
    }
}
