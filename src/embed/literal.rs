//! Turns the array and the settings in a `maze!` into what the readers make of a file.

use crate::grid::board::{FLOOR, Tile, Tiles, WALL, assemble, close_sides};
use crate::grid::cell::{Cell, Size};
use crate::grid::inline::unrolled;
use crate::grid::movement::Movement;
use crate::grid::spec::{Ends, Home, Lines, Origin, Rules, Source, Spec};
use crate::rules::text::{Text, say};

const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// The settings of a `maze!`. Each method is named after its key.
pub struct Literal {
    size: Size,
    start: Cell,
    goals: [Cell; 1],
    from: (Origin, Origin),
    legend: [Tile<'static>; 10],
    pub rules: Rules,
}

/// A byte for each cell's walls, and one for its symbol.
pub struct Planes<const AREA: usize> {
    pub cells: [u8; AREA],
    pub tiles: [u8; AREA],
    /// A number that has no meaning, and its place.
    unknown: Option<(usize, usize)>,
}

impl Literal {
    #[track_caller]
    pub const fn new<const ROWS: usize, const COLS: usize>(_: &[[u8; COLS]; ROWS]) -> Self {
        assert!(
            ROWS > 0 && COLS > 0,
            "a maze needs at least one row and one column"
        );
        let (mut legend, mut digit) = ([Tile::new(""); 10], 0);
        while digit < 10 {
            legend[digit].symbol = DIGITS[digit];
            digit += 1;
        }
        let (start, goals) = (Cell::new(0, 0), [Cell::new(ROWS - 1, COLS - 1)]);
        Self {
            size: Size {
                rows: ROWS,
                cols: COLS,
            },
            start,
            goals,
            from: (Origin::Corner, Origin::Corner),
            legend,
            rules: Rules::DEFAULT,
        }
    }

    pub const fn start_at(&mut self, at: [isize; 2]) {
        (self.start, self.from.0) = (self.cell(at), Origin::Setting);
    }

    pub const fn goal_at(&mut self, at: [isize; 2]) {
        (self.goals, self.from.1) = ([self.cell(at)], Origin::Setting);
    }

    #[track_caller]
    pub const fn item(&mut self, number: usize) {
        (self.special(number).item, self.rules.items) = (true, true);
    }

    #[track_caller]
    pub const fn door(&mut self, door: usize, key: usize) {
        if self.special(key).key == 0 {
            self.legend[key].key = 1 << self.spec(&[], &[], "", 0).grid.keys;
        }
        self.special(door).door = self.legend[key].key;
        assert!(
            self.legend[door].key == 0 && self.legend[key].door == 0,
            "a number cannot be both a door and a key"
        );
    }

    #[track_caller]
    const fn special(&mut self, number: usize) -> &mut Tile<'static> {
        assert!(
            matches!(number, 2..=9),
            "items, doors and keys are numbers from 2 to 9"
        );
        &mut self.legend[number]
    }

    const fn cell(&self, [row, col]: [isize; 2]) -> Cell {
        const fn place(at: isize, len: usize) -> usize {
            if at < 0 {
                len.wrapping_add_signed(at)
            } else {
                at as usize
            }
        }
        Cell::new(place(row, self.size.rows), place(col, self.size.cols))
    }

    pub const fn area(&self) -> usize {
        self.size.area()
    }

    #[track_caller]
    pub const fn planes<const AREA: usize>(&self, numbers: &[u8]) -> Planes<AREA> {
        let grid = self.spec(&[], &[], "", 0).grid;
        assert!(
            grid.states() <= grid.compile_time_limit(),
            "this maze is too large to embed: see the guide's limits"
        );
        let (mut cells, mut tiles, mut at, mut unknown) =
            ([FLOOR | 15; AREA], [b'0'; AREA], 0, None);
        unrolled!(while (at < AREA) {
            match numbers[at] as usize {
                0 => {}
                1 => (cells[at], tiles[at]) = (WALL, b'1'),
                number @ ..10
                    if self.legend[number].item
                        || self.legend[number].door | self.legend[number].key != 0 =>
                {
                    tiles[at] ^= number as u8
                }
                number => unknown = Some((number, at)),
            }
            at += 1;
        });
        close_sides(&mut cells, self.size, false);
        Planes {
            cells,
            tiles,
            unknown,
        }
    }

    /// An item of its own calls this, so that its error is the only one.
    #[track_caller]
    pub const fn refuse_unknown<const AREA: usize>(&self, planes: &Planes<AREA>) {
        if let Some((number, at)) = planes.unknown {
            let mut text = Text::new();
            say!(
                &mut text,
                "the number ",
                number,
                " at ",
                self.size.cell(at),
                " is neither floor (0) nor a wall (1)"
            );
            say!(
                &mut text,
                "\nhelp: change it, or name it in `items` or `doors`"
            );
            panic!("{}", text.as_str());
        }
    }

    pub const fn spec<'a>(
        &'a self,
        cells: &'a [u8],
        tiles: &'a [u8],
        file: &'a str,
        line: u32,
    ) -> Spec<'a> {
        let size = (self.size.rows, self.size.cols);
        Spec {
            grid: assemble(
                size,
                cells,
                false,
                Tiles::Narrow(tiles),
                &self.legend,
                Movement::new(),
            ),
            ends: Ends {
                start: self.start,
                goals: &self.goals,
                from: self.from,
            },
            rules: self.rules,
            source: Source {
                file,
                lines: Lines::Only(line),
                home: Home::Macro,
            },
        }
    }
}

pub const fn route_len(spec: &Spec<'_>) -> usize {
    spec.grid.route_len()
}

pub const fn flatten<const ROWS: usize, const COLS: usize>(numbers: &[[u8; COLS]; ROWS]) -> &[u8] {
    numbers.as_flattened()
}
