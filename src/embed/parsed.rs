//! Turns a `maze!` into what the readers make of a file.

use super::literal::{InlineLegend, Literal, Rows, first_symbol, symbol_count};
use crate::explain::text::{Text, say};
use crate::grid::grid::{assemble, close_sides, flag_tile, with_specials};
use crate::grid::limits::PLAIN_CELLS;
use crate::grid::symbols::{FLOORS, GOALS, STARTS, WALLS, place_among};
use crate::grid::{
    ALL_SIDES, Cell, Ends, FLOOR, Grid, Lines, Movement, Origin, Rules, SPECIAL, SettingsSource,
    Size, Solvable, Source, Spec, Tile, Tiles, WALL, each, part, try_ok, unrolled,
};

const TOO_LARGE: &str = "this maze is too large to embed: see the guide's limits";

/// Why the rows cannot be read.
#[derive(Clone, Copy)]
enum Flaw {
    Number(usize, Cell),
    Symbol(&'static str, Cell),
    /// A row, and its length.
    Ragged(usize, usize),
    /// Blanks may be floor, or may separate the cells.
    Spaced,
    TwoStarts(Cell, Cell),
    TwoGoalLetters(&'static str, &'static str),
    /// The end that is missing while the other is given, and its usual mark.
    NoEnd(&'static str, &'static str),
}

/// The macro copies the arrays out of this, so that a program links no more than they hold.
pub struct Parsed<const AREA: usize> {
    /// A byte for each cell's walls, and one for its tile.
    pub cells: [u8; AREA],
    pub tiles: [u8; AREA],
    size: Size,
    legend: InlineLegend,
    open: usize,
    special: usize,
    pub keys: usize,
    start: Option<Cell>,
    /// The one goal, or else the tile that marks them all.
    goal: Option<Cell>,
    goal_tile: Option<usize>,
    pub goals: usize,
    from: (Origin, Origin),
    rules: Rules,
    flaw: Option<Flaw>,
}

impl<const AREA: usize> Parsed<AREA> {
    #[track_caller]
    pub const fn new(literal: &Literal) -> Self {
        assert!(AREA as u64 <= PLAIN_CELLS, "{}", TOO_LARGE);
        let mut parsed: Self = Self::blank(literal);
        if let Err(flaw) = parsed.read(literal) {
            // This breaks no rule, so that the flaw is the only error.
            parsed = Self::blank(literal);
            (parsed.start, parsed.goal) = (Some(Cell::new(0, 0)), Some(Cell::new(0, 0)));
            (parsed.legend.tiles[0], parsed.legend.len) = (Tile::new(""), 1);
            parsed.rules = Rules::DEFAULT;
            parsed.rules.solvable = Solvable::Any;
            parsed.flaw = Some(flaw);
        }
        close_sides(&mut parsed.cells, literal.size, Movement::new());
        parsed
    }

    const fn blank(literal: &Literal) -> Self {
        Self {
            cells: [FLOOR | ALL_SIDES; AREA],
            tiles: [b'0'; AREA],
            size: literal.size,
            legend: literal.legend,
            open: AREA,
            special: 0,
            keys: 0,
            start: literal.start,
            goal: literal.goal,
            goal_tile: None,
            goals: 1,
            from: (Origin::Setting, Origin::Setting),
            rules: literal.rules,
            flaw: None,
        }
    }

    #[track_caller]
    const fn read(&mut self, literal: &Literal) -> Result<(), Flaw> {
        match literal.rows {
            Rows::Numbers(numbers, _) => try_ok!(self.read_numbers(numbers)),
            Rows::Text(lines) => try_ok!(self.read_text(lines, literal)),
        }
        if self.start.is_none() {
            (self.start, self.from.0) = (Some(Cell::new(0, 0)), Origin::Corner);
        }
        if self.goal.is_none() && self.goal_tile.is_none() {
            (self.goal, self.from.1) = (Some(self.size.cell(AREA - 1)), Origin::Corner);
        }
        match (literal.through_goal, self.goal_tile, self.goal) {
            (false, Some(tile), _) => self.legend.tiles[tile].last = true,
            (false, None, Some(goal)) if self.size.index(goal).is_some() => {
                let at: usize = self.size.at(goal);
                let tile: Tile<'static> = self.tile(at).last();
                self.tiles[at] = self.legend.len as u8 ^ b'0';
                self.legend.push(tile);
            }
            _ => {}
        }
        if self.has_special_tiles() {
            unrolled!(for at in 0..AREA {
                let tile: &Tile<'_> = &self.legend.tiles[(self.tiles[at] ^ b'0') as usize];
                if self.cells[at] != WALL && tile.is_special() {
                    self.keys += (tile.key != 0) as usize;
                    self.special += flag_tile(&mut self.cells, self.size, at, tile);
                }
            });
        }
        Ok(())
    }

    const fn has_special_tiles(&self) -> bool {
        each!(for tile in part(&self.legend.tiles, 0, self.legend.len) {
            if tile.is_special() {
                return true;
            }
        });
        false
    }

    const fn tile(&self, at: usize) -> Tile<'static> {
        self.legend.tiles[(self.tiles[at] ^ b'0') as usize]
    }

    const fn read_numbers(&mut self, numbers: &[u8]) -> Result<(), Flaw> {
        unrolled!(for at in 0..AREA {
            match numbers[at] as usize {
                0 => {}
                1 => (self.cells[at], self.tiles[at], self.open) = (WALL, b'1', self.open - 1),
                number @ ..10
                    if self.legend.tiles[number].item || self.legend.tiles[number].is_special() =>
                {
                    self.tiles[at] ^= number as u8
                }
                number => return Err(Flaw::Number(number, self.size.cell(at))),
            }
        });
        Ok(())
    }

    #[track_caller]
    const fn read_text(&mut self, lines: &[&'static str], literal: &Literal) -> Result<(), Flaw> {
        let [mut has_digits, mut has_others, mut has_blanks]: [bool; 3] = [false; 3];
        let mut is_spaced: bool = self.size.cols > 2;
        let mut marks: usize = 0;
        let mut at: usize = 0;
        let mut rest: &'static str = "";
        while at < AREA {
            let cell: Cell = self.size.cell(at);
            if cell.col == 0 {
                rest = lines[cell.row];
                if symbol_count(rest) != self.size.cols {
                    return Err(Flaw::Ragged(cell.row, symbol_count(rest)));
                }
            }
            let symbol: &'static str;
            (symbol, rest) = first_symbol(rest);
            let place: usize = self.legend.place(symbol);
            self.tiles[at] ^= place as u8;
            let is_blank: bool = matches!(symbol.as_bytes(), b" ");
            has_blanks |= is_blank;
            is_spaced &= is_blank || cell.col.is_multiple_of(2);
            let is_digit: bool = matches!(symbol.as_bytes(), b"0" | b"1");
            let is_wall: bool =
                matches!(symbol.as_bytes(), b"1") || place_among(symbol, WALLS).is_some();
            if place < literal.legend.len {
                // The settings name it, so it is floor.
            } else if is_digit || is_wall || place_among(symbol, FLOORS).is_some() {
                (has_digits, has_others) = (has_digits || is_digit, has_others || !is_digit);
                match (has_digits && has_others, has_blanks) {
                    (true, true) => return Err(Flaw::Spaced),
                    (true, false) => return Err(Flaw::Symbol(symbol, cell)),
                    (false, _) => {}
                }
                if is_wall {
                    (self.cells[at], self.open) = (WALL, self.open - 1);
                }
            } else if place_among(symbol, STARTS).is_some() {
                match (literal.start, self.start) {
                    (Some(_), _) => {}
                    (None, Some(first)) => return Err(Flaw::TwoStarts(first, cell)),
                    (None, None) => (self.start, self.from.0) = (Some(cell), Origin::Mark),
                }
            } else if place_among(symbol, GOALS).is_none() {
                return Err(Flaw::Symbol(symbol, cell));
            } else if literal.goal.is_none() {
                if let Some(tile) = self.goal_tile
                    && tile != place
                {
                    return Err(Flaw::TwoGoalLetters(self.legend.tiles[tile].symbol, symbol));
                }
                marks += 1;
                (self.goal_tile, self.goals, self.from.1) = (Some(place), marks, Origin::Mark);
            }
            at += 1;
        }
        match (self.start, self.goal.is_some() || marks > 0) {
            _ if is_spaced => Err(Flaw::Spaced),
            (Some(_), false) => Err(Flaw::NoEnd("goal", GOALS[0])),
            (None, true) => Err(Flaw::NoEnd("start", STARTS[0])),
            _ => Ok(()),
        }
    }

    pub const fn legend_len(&self) -> usize {
        self.legend.len
    }

    pub const fn legend<const LEN: usize>(&self) -> [Tile<'static>; LEN] {
        let tiles: &[Tile<'static>] = &self.legend.tiles;
        *tiles.first_chunk().expect("`LEN` is `legend_len`")
    }

    /// The cells of the keys.
    pub const fn latch_cells<const KEYS: usize>(&self) -> [u32; KEYS] {
        let mut latch_cells: [u32; KEYS] = [0; KEYS];
        let (mut count, mut at): (usize, usize) = (0, 0);
        unrolled!(while (count < KEYS) {
            if self.cells[at] & SPECIAL != 0 && self.tile(at).key != 0 {
                (latch_cells[count], count) = (at as u32, count + 1);
            }
            at += 1;
        });
        latch_cells
    }

    pub const fn goals<const GOALS: usize>(&self) -> [Cell; GOALS] {
        let mut goals: [Cell; GOALS] = [Cell::new(0, 0); GOALS];
        let (mut count, mut at): (usize, usize) = (0, 0);
        if let Some(goal) = self.goal {
            (goals[0], count) = (goal, 1);
        }
        while count < GOALS
            && let Some(tile) = self.goal_tile
        {
            if self.tiles[at] ^ b'0' == tile as u8 {
                (goals[count], count) = (self.size.cell(at), count + 1);
            }
            at += 1;
        }
        goals
    }

    /// An item of its own calls this, so that its error is the only one.
    #[track_caller]
    pub const fn refuse_flaw(&self) {
        let Some(flaw) = self.flaw else { return };
        let text = &mut Text::new();
        match flaw {
            Flaw::Number(number, cell) => {
                say!(text, "the number " {number} " at " {cell}
                    " is neither floor (0) nor a wall (1)"
                    "\nhelp: change it, or name it in `items`, `doors` or `one-way`");
            }
            Flaw::Symbol(symbol, cell) => {
                say!(text, "the symbol");
                // Any other might act on a terminal.
                if symbol.as_bytes()[0].is_ascii_graphic() {
                    say!(text, " `" {symbol} "`");
                }
                say!(text, " at " {cell} " is neither floor nor a wall"
                    "\nhelp: write either `.` and `#`, or `0` and `1`, or name it in `items`, `doors` or `one-way`");
            }
            Flaw::Ragged(row, len) => {
                say!(text, "row " {row} " has " {len, "cell"} ", and row 0 has " {self.size.cols}
                    "\nhelp: give every row one character for each cell");
            }
            Flaw::Spaced => {
                say!(text, "the spaces in these rows may be floor, or separators between the cells"
                    "\nhelp: write one character for each cell, with `.` or `0` for floor");
            }
            Flaw::TwoStarts(first, second) => {
                say!(text, "the maze has two starts, " {first} " and " {second}
                    "\nhelp: remove one, or choose with `start-at = [ROW, COLUMN]`");
            }
            Flaw::TwoGoalLetters(first, second) => {
                say!(text, "both `" {first} "` and `" {second} "` are goal letters"
                    "\nhelp: remove one, or name it in `items` or `doors`");
            }
            Flaw::NoEnd(end, mark) => {
                say!(text, "the maze has no " {end}
                    "\nhelp: mark it with `" {mark} "`, or set `" {end} "-at = [ROW, COLUMN]`");
            }
        }
        panic!("{}", text.as_str());
    }

    /// The arrays are the copies of this one's own.
    pub const fn spec(
        &self,
        [cells, tiles]: [&'static [u8]; 2],
        legend: &'static [Tile<'static>],
        latch_cells: &'static [u32],
        goals: &'static [Cell],
        (file, line): (&'static str, u32),
    ) -> Spec<'static> {
        let size: (usize, usize) = (self.size.rows, self.size.cols);
        let tiles: Tiles<'static> = Tiles::Narrow(tiles);
        let grid: Grid<'static> = assemble(size, cells, false, tiles, legend, Movement::new());
        Spec {
            grid: with_specials(grid, latch_cells, &[]),
            open: self.open,
            ends: Ends {
                start: self.start.expect("reading gives it a start"),
                goals,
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

    /// The length of the buffer in which rustc searches.
    #[track_caller]
    pub const fn scratch_len(&self, spec: &Spec<'_>) -> usize {
        let layers: u64 = spec.grid.embedded_layers(self.open, self.special);
        assert!(layers > 0, "{}", TOO_LARGE);
        spec.grid.words(layers)
    }
}

pub const fn route_len(spec: &Spec<'_>) -> usize {
    spec.grid.route_len()
}
