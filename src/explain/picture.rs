//! The picture in a message: the whole maze, or a window round the place that matters.

use super::survey::Wall;
use super::text::{Text, say};
use crate::grid::route::unpack;
use crate::grid::tile::is_target;
use crate::grid::{
    ANY_WAY, COL_SHIFT, Cell, DOWN, Grid, LEFT, Lines, OPPOSITE, RIGHT, ROW_SHIFT, Route, SIDES,
    SPECIAL, Spec, Tile, UP, WALL, each, landing, min, tile, unrolled,
};

const BLOCK_WINDOW: (usize, usize) = (21, 33);
const THIN_WINDOW: (usize, usize) = (16, 16);
const AREA: usize = BLOCK_WINDOW.0 * BLOCK_WINDOW.1;

/// What is drawn for a symbol that is not one plain character.
const STAND_INS: [&str; 5] = ["D door", "k key", "c item", "T portal", "t its target"];
const NUMBERS: &[u8] = b"123456789abcdefghijklmnopqrstuvwxyz";

/// For open cells beside a route.
pub const fn floor(spec: &Spec<'_>) -> u8 {
    if spec.grid.thin { b' ' } else { b'.' }
}

/// For a one-way cell: its straight direction, or `+` if it has not just one.
const fn arrow(exits: u8) -> u8 {
    if exits.count_ones() == 1 && exits.trailing_zeros() < 4 {
        b"^v><"[exits.trailing_zeros() as usize]
    } else {
        b'+'
    }
}

/// Whether a puzzle's symbol can stand in a picture, and not be taken for one of its inks or for floor.
const fn is_clear(symbol: u8) -> bool {
    symbol.is_ascii_graphic() && !matches!(symbol, b'.' | b'*' | b'!' | b'#' | b'S' | b'0'..=b'2')
}

pub struct Picture<'a, 's> {
    spec: &'a Spec<'s>,
    /// The cell that is drawn as `S`.
    pub start: Option<Cell>,
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
    /// The character for each cell, or 0 to let the floor show.
    ink: [u8; AREA],
    /// The thin walls to open, as sides of each cell.
    openings: [u8; AREA],
}

/// The index into the window of a row and column, if they are in it.
macro_rules! slot {
    ($picture:expr, $row:expr, $col:expr) => {{
        let row = $row as isize - $picture.top as isize;
        let col = $col as isize - $picture.left as isize;
        let is_in: bool = (row as usize) < $picture.rows && (col as usize) < $picture.cols;
        if is_in {
            Some(row as usize * $picture.cols + col as usize)
        } else {
            None
        }
    }};
}

/// Paints a slot, with `*` if it has another ink already.
macro_rules! overlay {
    ($slot:expr, $ink:expr) => {
        let is_free: bool = $slot == 0 || $slot == $ink;
        $slot = if is_free { $ink } else { b'*' }
    };
}

/// The start and length of a span of at most `most` out of `all`, centred on `focus`.
const fn span(focus: usize, most: usize, all: usize) -> (usize, usize) {
    let hidden: usize = all.saturating_sub(most);
    (min!(focus.saturating_sub(most / 2), hidden), all - hidden)
}

impl<'a, 's> Picture<'a, 's> {
    pub const fn new(spec: &'a Spec<'s>, focus: Cell) -> Self {
        let most: (usize, usize) = [BLOCK_WINDOW, THIN_WINDOW][spec.grid.thin as usize];
        let (top, rows) = span(focus.row, most.0, spec.grid.size.rows);
        let (left, cols) = span(focus.col, most.1, spec.grid.size.cols);
        Self {
            spec,
            start: spec.ends.known_start(),
            top,
            left,
            rows,
            cols,
            ink: [0; AREA],
            openings: [0; AREA],
        }
    }

    pub const fn len(&self) -> usize {
        self.rows * self.cols
    }

    /// The grid's index of a slot of the window.
    pub const fn at(&self, slot: usize) -> usize {
        (self.top + slot / self.cols) * self.spec.grid.size.cols + self.left + slot % self.cols
    }

    /// Puts a dot on each cell whose mark has a bit of `reached`.
    pub const fn dot(&mut self, marks: &[u32], reached: u32) {
        each!(for slot in 0..self.len() {
            if marks[self.at(slot)] & reached != 0 {
                self.ink[slot] = b'.';
            }
        });
    }

    pub const fn mark(&mut self, cell: Cell, ink: u8) {
        if let Some(slot) = slot!(self, cell.row, cell.col) {
            self.ink[slot] = ink;
        }
    }

    /// Paints the cell `at`, as a route does.
    pub const fn paint(&mut self, at: usize, ink: u8) {
        let cols = self.spec.grid.size.cols;
        if let Some(slot) = slot!(self, at / cols, at % cols) {
            overlay!(self.ink[slot], ink);
        }
    }

    /// Numbers what a route collects.
    pub const fn order(&mut self, route: &Route<'_>) {
        let grid: &Grid<'_> = &self.spec.grid;
        let (mut cell, mut left): (Cell, u64) = (route.start, grid.specials.coins);
        let (mut step, mut count): (usize, usize) = (0, 0);
        while left != 0 && count < NUMBERS.len() {
            if let coin @ 1.. = tile!(grid, grid.size.at(cell)).coin & left {
                self.mark(cell, NUMBERS[count]);
                (left, count) = (left ^ coin, count + 1);
            }
            let Some(way) = route.direction(step) else {
                return;
            };
            (cell, step) = (way.lands(cell, grid.size, grid.specials.portals), step + 1);
        }
    }

    /// Paints a route's cells, with `*` where it shares them with one painted before.
    #[inline]
    pub const fn route(&mut self, route: &Route<'_>, ink: u8) {
        let Cell { mut row, mut col } = route.start;
        let size = route.size;
        let portals = route.portals();
        unrolled!(for step in 0..route.steps {
            let dir = unpack!(route.words, route.per_word, step);
            row = (row + size.rows + ROW_SHIFT[dir] - 1) % size.rows;
            col = (col + size.cols + COL_SHIFT[dir] - 1) % size.cols;
            if let [_, ..] = portals {
                Cell { row, col } = size.cell(landing(portals, row * size.cols + col));
            }
            if let Some(slot) = slot!(self, row, col) {
                overlay!(self.ink[slot], ink);
            }
        });
    }

    pub const fn wall(&mut self, wall: Wall) {
        match wall {
            Wall::Block(cell) => self.mark(cell, b'X'),
            Wall::Thin(from, direction, to) => {
                self.opening(from, SIDES[direction as usize]);
                self.opening(to, SIDES[OPPOSITE[direction as usize]]);
            }
        }
    }

    const fn opening(&mut self, cell: Cell, side: u8) {
        if let Some(slot) = slot!(self, cell.row, cell.col) {
            self.openings[slot] |= side;
        }
    }

    /// Writes the picture, and under it what the inks mean. `floor` is for open cells without ink.
    #[inline]
    pub const fn write(mut self, text: &mut Text, floor: u8, inks: &str) {
        let Spec { grid, ends, .. } = self.spec;
        let stand_ins: [bool; STAND_INS.len()] = self.add_symbols(floor);
        unrolled!(for goal in 0..ends.goals.len() {
            if let Some(slot) = slot!(self, ends.goals[goal].row, ends.goals[goal].col) {
                self.ink[slot] = b'G';
            }
        });
        if let Some(start) = self.start {
            self.mark(start, b'S');
        }

        say!(text, "\n\n");
        each!(for row in 0..self.rows {
            if grid.thin {
                self.wall_line(text, row, UP);
            }
            self.cell_line(text, row);
        });
        if grid.thin {
            self.wall_line(text, self.rows - 1, DOWN);
        }

        say!(text, "\n    S start, " {if ends.goals.is_empty() { "" } else { "G goal, " }} {inks});
        each!(for kind in 0..STAND_INS.len() {
            if stand_ins[kind] {
                say!(text, ", " {STAND_INS[kind]});
            }
        });
        say!(text, "\n");
        if let Lines::Editor(x, y, is_narrow) = self.spec.source.lines {
            say!(text, "    a cell is (row, column), and (0, 0) is the editor's x " {x} ", y " {y} "\n");
            if is_narrow {
                say!(text, "    some gaps count as walls, since they are narrower than `player-width`"
                    ": lower it if the player fits\n");
            }
        }
        if self.len() < grid.cells.len() {
            say!(text, "    showing " {Cell::new(self.top, self.left)} " to "
                {grid.size.cell(self.at(self.len() - 1))} " of " {grid.size.rows, "row"} " and "
                {grid.size.cols, "column"} "\n");
        }
    }

    /// Gives each cell the character of what stands on it, unless an ink covers that. Tells which stand-ins it has used.
    #[inline]
    const fn add_symbols(&mut self, floor: u8) -> [bool; STAND_INS.len()] {
        let (grid, is_puzzle): (&Grid<'_>, bool) = (&self.spec.grid, self.spec.ends.is_puzzle());
        let mut used: [bool; STAND_INS.len()] = [false; STAND_INS.len()];
        each!(for slot in 0..self.len() {
            let at: usize = self.at(slot);
            let tile: &Tile<'_> = tile!(grid, at);
            let kind: Option<usize> = match () {
                () if tile.door != 0 => Some(0),
                () if tile.key != 0 => Some(1),
                () if tile.item || tile.coin != 0 => Some(2),
                () if tile.portal => Some(3),
                () if grid.cells[at] & SPECIAL != 0 && is_target(grid.specials.portals, at) => {
                    Some(4)
                }
                () => None,
            };
            self.ink[slot] = match (self.ink[slot], kind, tile.symbol.as_bytes()) {
                (0 | b'.' | b'*', ..) if tile.exits != ANY_WAY => arrow(tile.exits),
                (0 | b'.', Some(_), &[symbol]) | (b'*', Some(3..), &[symbol]) => symbol,
                (0 | b'.', Some(kind), _) | (b'*', Some(kind @ 3..), _) => {
                    used[kind] = true;
                    STAND_INS[kind].as_bytes()[0]
                }
                (0, ..) if grid.cells[at] == WALL => b'#',
                (0 | b'.', None, &[symbol]) if is_puzzle && is_clear(symbol) => symbol,
                (0, ..) => floor,
                (ink, ..) => ink,
            };
        });
        used
    }

    /// The row's number if there is one, right-aligned.
    const fn margin(&self, text: &mut Text, row: Option<usize>) {
        const fn digits(number: usize) -> u32 {
            if number == 0 { 1 } else { number.ilog10() + 1 }
        }
        let own: u32 = if let Some(row) = row { digits(row) } else { 0 };
        each!(for _ in own..4 + digits(self.top + self.rows - 1) {
            text.glyph(b' ')
        });
        if let Some(row) = row {
            say!(text, row);
        }
        say!(text, "  ");
    }

    /// One of `looks`: for a side that is open, a wall, or a wall to open.
    const fn side(&self, slot: usize, side: u8, looks: [&'static str; 3]) -> &'static str {
        if self.openings[slot] & side != 0 {
            looks[2]
        } else {
            let cell = self.spec.grid.cells[self.at(slot)];
            looks[(cell == WALL || cell & side == 0) as usize]
        }
    }

    const fn cell_line(&self, text: &mut Text, row: usize) {
        const SIDE: [&str; 3] = [" ", "|", "X"];
        self.margin(text, Some(self.top + row));
        let first: usize = row * self.cols;
        each!(for slot in first..first + self.cols {
            if self.spec.grid.thin {
                say!(text, {self.side(slot, LEFT, SIDE)} " ");
            }
            text.glyph(self.ink[slot]);
            text.glyph(b' ');
        });
        if self.spec.grid.thin {
            say!(text, self.side(first + self.cols - 1, RIGHT, SIDE));
        }
        text.end_line();
    }

    const fn wall_line(&self, text: &mut Text, row: usize, side: u8) {
        self.margin(text, None);
        let first: usize = row * self.cols;
        each!(for slot in first..first + self.cols {
            say!(text, self.side(slot, side, ["+   ", "+---", "+XXX"]));
        });
        say!(text, "+\n");
    }
}
