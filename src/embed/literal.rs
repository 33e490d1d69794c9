//! Turns the array and the settings in a `maze!` into what the readers make of a file.

use crate::explain::text::{Text, say};
use crate::grid::board::{ALL_SIDES, FLOOR, SPECIAL, WALL, assemble, close_sides, with_specials};
use crate::grid::cell::{Cell, Size};
use crate::grid::inline::unrolled;
use crate::grid::limits::PLAIN_CELLS;
use crate::grid::movement::Movement;
use crate::grid::spec::{Ends, Lines, Origin, Rules, SettingsSource, Source, Spec};
use crate::grid::tile::{Specials, Tile, Tiles};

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
pub struct Bytes<const AREA: usize> {
    cells: [u8; AREA],
    tiles: [u8; AREA],
    /// How many cells are open, how many are special, and how many are keys.
    open: usize,
    special: usize,
    pub keys: usize,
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
        let mut legend = [Tile::new(""); 10];
        let mut digit = 0;
        while digit < 10 {
            legend[digit] = Tile::new(DIGITS[digit]);
            digit += 1;
        }
        let start = Cell::new(0, 0);
        let goals = [Cell::new(ROWS - 1, COLS - 1)];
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
            self.legend[key] = self.legend[key].key(1 << Specials::of(&self.legend).bits());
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
    pub const fn bytes<const AREA: usize>(&self, numbers: &[u8]) -> Bytes<AREA> {
        assert!(
            AREA as u64 <= PLAIN_CELLS,
            "this maze is too large to embed: see the guide's limits"
        );
        let mut bytes = Bytes {
            cells: [FLOOR | ALL_SIDES; AREA],
            tiles: [b'0'; AREA],
            open: AREA,
            special: 0,
            keys: 0,
            unknown: None,
        };
        let mut at = 0;
        unrolled!(while (at < AREA) {
            match numbers[at] as usize {
                0 => {}
                1 => (bytes.cells[at], bytes.tiles[at], bytes.open) = (WALL, b'1', bytes.open - 1),
                number @ ..10 if self.legend[number].item || self.legend[number].is_special() => {
                    bytes.tiles[at] ^= number as u8;
                    if self.legend[number].is_special() {
                        bytes.cells[at] |= SPECIAL;
                        bytes.special += 1;
                        bytes.keys += (self.legend[number].key != 0) as usize;
                    }
                }
                number => bytes.unknown = Some((number, at)),
            }
            at += 1;
        });
        close_sides(&mut bytes.cells, self.size, false);
        bytes
    }

    /// The cells of the keys.
    pub const fn spots<const AREA: usize, const KEYS: usize>(
        &self,
        bytes: &Bytes<AREA>,
    ) -> [u32; KEYS] {
        let mut spots = [0; KEYS];
        let mut count = 0;
        let mut at = 0;
        unrolled!(while (count < KEYS) {
            if self.legend[(bytes.tiles[at] ^ b'0') as usize].key != 0 {
                spots[count] = at as u32;
                count += 1;
            }
            at += 1;
        });
        spots
    }

    /// An item of its own calls this, so that its error is the only one.
    #[track_caller]
    pub const fn refuse_unknown<const AREA: usize>(&self, bytes: &Bytes<AREA>) {
        if let Some((number, at)) = bytes.unknown {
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

    pub const fn spec<'a, const AREA: usize>(
        &'a self,
        bytes: &'a Bytes<AREA>,
        spots: &'a [u32],
        file: &'a str,
        line: u32,
    ) -> Spec<'a> {
        let size = (self.size.rows, self.size.cols);
        let grid = assemble(
            size,
            &bytes.cells,
            false,
            Tiles::Narrow(&bytes.tiles),
            &self.legend,
            Movement::new(),
        );
        Spec {
            grid: with_specials(grid, spots, &[]),
            open: bytes.open,
            ends: Ends {
                start: self.start,
                goals: &self.goals,
                from: self.from,
            },
            rules: self.rules,
            source: Source {
                file,
                lines: Lines::Only(line),
                settings: SettingsSource::Macro,
            },
        }
    }
}

/// The length of the buffer in which rustc searches.
#[track_caller]
pub const fn scratch_len<const AREA: usize>(spec: &Spec<'_>, bytes: &Bytes<AREA>) -> usize {
    let layers = spec.grid.embedded_layers(bytes.open, bytes.special);
    assert!(
        layers > 0,
        "this maze is too large to embed: see the guide's limits"
    );
    spec.grid.words(layers)
}

pub const fn route_len(spec: &Spec<'_>) -> usize {
    spec.grid.route_len()
}

pub const fn flatten<const ROWS: usize, const COLS: usize>(numbers: &[[u8; COLS]; ROWS]) -> &[u8] {
    numbers.as_flattened()
}
