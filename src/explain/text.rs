//! A message built in a fixed buffer, and the phrases that every message shares.

use crate::grid::route::per_word;
use crate::grid::{Cell, Lines, NAMES, Route, SettingsSource, Spec, copy_to, tile};

const CAPACITY: usize = 6000;
const ELLIPSIS: &str = "...";
/// The most moves of a route that a message spells out.
pub const MOVES_SHOWN: usize = 100;
/// The most entries in a list.
pub const LISTED: usize = 32;

/// Text that is cut short when it outgrows its buffer.
pub struct Text {
    bytes: [u8; CAPACITY + ELLIPSIS.len()],
    len: usize,
    full: bool,
    /// A search outgrew its buffer, so a longer one may tell more.
    pub is_partial: bool,
}

/// A value that `say!` can write. A `const fn` cannot call a trait's methods, so each type has an inherent one.
pub struct Printable<T>(pub(crate) T);

impl Printable<&str> {
    pub const fn write(self, text: &mut Text) {
        text.push(self.0);
    }
}

impl Printable<u32> {
    pub const fn write(self, text: &mut Text) {
        if self.0 >= 10 {
            Printable(self.0 / 10).write(text);
        }
        text.glyph(b'0' + (self.0 % 10) as u8);
    }
}

impl Printable<i32> {
    pub const fn write(self, text: &mut Text) {
        let sign: &str = if self.0 < 0 { "-" } else { "" };
        say!(text, {sign} {self.0.unsigned_abs()});
    }
}

impl Printable<usize> {
    pub const fn write(self, text: &mut Text) {
        Printable(self.0 as u32).write(text);
    }
}

impl Printable<Cell> {
    pub const fn write(self, text: &mut Text) {
        say!(text, "(" {self.0.row} ", " {self.0.col} ")");
    }
}

/// A count and its noun.
impl Printable<(usize, &str)> {
    pub const fn write(self, text: &mut Text) {
        let (count, noun): (usize, &str) = self.0;
        say!(text, {count} " " {noun} {if count == 1 { "" } else { "s" }});
    }
}

/// Adds a sentence to a `Text`, with each value in braces: `say!(text, "row " {row} " has " {len, "cell"})`.
/// A count and a noun give "1 cell" or "2 cells".
macro_rules! say {
    ($text:expr, $({ $($value:expr),+ })* $($words:literal $({ $($more:expr),+ })*)*) => {{
        $($crate::explain::text::Printable(($($value),+)).write($text);)*
        $($crate::explain::text::Printable($words).write($text);
        $($crate::explain::text::Printable(($($more),+)).write($text);)*)*
    }};
    ($text:expr, $value:expr) => { $crate::explain::text::Printable($value).write($text) };
}

pub(crate) use say;

impl Text {
    pub const fn new() -> Self {
        Self {
            bytes: [0; CAPACITY + ELLIPSIS.len()],
            len: 0,
            full: false,
            is_partial: false,
        }
    }

    pub const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => panic!("text is cut only between characters"),
        }
    }

    const fn push(&mut self, piece: &str) {
        if self.full {
            return;
        }
        let mut fits = piece.len();
        if fits > CAPACITY - self.len {
            (fits, self.full) = (CAPACITY - self.len, true);
            while !piece.is_char_boundary(fits) {
                fits -= 1;
            }
        }
        self.append(piece.as_bytes().split_at(fits).0);
        if self.full {
            self.append(ELLIPSIS.as_bytes());
        }
    }

    /// Writes one ASCII character.
    pub const fn glyph(&mut self, byte: u8) {
        if self.len < CAPACITY && !self.full {
            self.bytes[self.len] = byte;
            self.len += 1;
        } else {
            self.push(" ");
        }
    }

    const fn append(&mut self, bytes: &[u8]) {
        copy_to(self.bytes.split_at_mut(self.len).1, bytes);
        self.len += bytes.len();
    }

    /// Ends a line, without the spaces at its end.
    pub const fn end_line(&mut self) {
        while !self.full && self.len > 0 && self.bytes[self.len - 1] == b' ' {
            self.len -= 1;
        }
        self.push("\n");
    }

    /// `file:line: `, which editors turn into a link.
    pub const fn locate(&mut self, spec: &Spec<'_>, line: Option<u32>) {
        say!(self, spec.source.file);
        match (line, spec.source.lines) {
            (Some(line), _) | (None, Lines::Only(line)) => say!(self, ":" {line} ": "),
            _ => say!(self, ": "),
        }
    }

    pub const fn on_line(&mut self, line: Option<u32>) {
        if let Some(line) = line {
            say!(self, " on line " {line});
        }
    }

    pub const fn goals(&mut self, spec: &Spec<'_>) {
        match *spec.ends.goals {
            [goal] => say!(self, "the goal " {goal}),
            _ => say!(self, "any of the " {spec.ends.goals.len(), "goal"}),
        }
    }

    pub const fn item_at(&mut self, spec: &Spec<'_>, cell: Cell) {
        let at = spec.grid.size.at(cell);
        say!(self, "`" {tile!(spec.grid, at).name} "` at " {cell});
    }

    /// What follows an entry of a list that has so many more.
    pub const fn before_more(&mut self, more: u32, last: &str) {
        match more {
            0 => {}
            1 => self.push(last),
            _ => self.push(", "),
        }
    }

    /// Ends a list that stops short of this count.
    pub const fn and_more(&mut self, count: usize) {
        if count > LISTED {
            say!(self, "\n    and " {count - LISTED} " more");
        }
    }

    /// The directions that have these bits.
    pub const fn directions(&mut self, mut bits: u8) {
        while bits != 0 {
            say!(self, NAMES[bits.trailing_zeros() as usize]);
            bits &= bits - 1;
            self.before_more(bits.count_ones(), " or ");
        }
    }

    pub const fn accept_no_route(&mut self, spec: &Spec<'_>) {
        say!(self, " or, if the maze is meant to have no route, ");
        self.advise(spec, "solvable", "false");
    }

    /// Ends a help with the setting under which the maze passes as it is.
    pub const fn accept(&mut self, spec: &Spec<'_>, key: &str, value: &str) {
        say!(self, " or, to accept the maze, ");
        self.advise(spec, key, value);
    }

    /// A route's moves. Of a long route, only those from the step `from` on, as many as fit.
    pub const fn moves(&mut self, route: &Route<'_>, from: usize) {
        let first = if route.steps > MOVES_SHOWN { from } else { 0 };
        if first > 0 {
            say!(self, "(" {first, "move"} ") ");
        }
        let mut step = first;
        while let Some(direction) = route.direction(step) {
            if step == first + MOVES_SHOWN {
                return say!(self, " (" {route.steps - step} " more)");
            }
            if step > first && route.per_word == per_word(8) {
                self.push(" ");
            }
            self.push(direction.letters());
            step += 1;
        }
        if route.steps == 0 {
            say!(self, "no moves");
        }
    }

    /// Continues a sentence with how to set `key` for this maze. A number is written after an empty `value`.
    pub const fn advise(&mut self, spec: &Spec<'_>, key: &str, value: &str) {
        match spec.source.settings {
            SettingsSource::Toml(path, files) => {
                say!(self, "add to " {path} ":\n\n    [[maze]]\n    files = " {files} "\n")
            }
            SettingsSource::Flags => return say!(self, "pass:\n\n    --" {key} "=" {value}),
            SettingsSource::Builder => say!(self, "add to the grid's settings:\n\n"),
            SettingsSource::Macro => say!(self, "set in maze!:\n\n"),
        }
        say!(self, "    " {key} " = " {value});
    }
}

pub const fn line_of(spec: &Spec<'_>, cell: Cell) -> Option<u32> {
    match (spec.source.lines, spec.grid.size.index(cell)) {
        (Lines::None | Lines::Editor(..) | Lines::Only(_), _) | (_, None) => None,
        (Lines::Every(first, step), _) => Some(first + step * cell.row as u32),
        (Lines::Rows(lines), _) => Some(lines[cell.row]),
        (Lines::Cells(lines), Some(at)) => Some(lines[at]),
    }
}

#[cfg(test)]
mod tests {
    use crate::explain::text::{CAPACITY, Text};

    #[test]
    fn text_that_outgrows_its_buffer_is_cut_between_characters() {
        let mut text = Text::new();
        say!(&mut text, "x");
        for _ in 0..CAPACITY {
            say!(&mut text, "迷宫");
        }
        text.glyph(b'!');
        text.end_line();
        assert!(text.as_str().ends_with("迷..."));
        assert_eq!(text.as_str().len(), 1 + (CAPACITY - 1) / 3 * 3 + 3);
    }
}
