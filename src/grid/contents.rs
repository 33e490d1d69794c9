//! All the names and the objects of an editor's map, packed into byte strings. As Rust values they would cost rustc far
//! more, in every build of a map that nobody asks.

use super::macros::{try_some, unrolled};
use super::slices::part;

/// A number is written in so many bits a character, from `0` on and the lowest first.
pub const DIGIT_BITS: u32 = 5;
/// A name's length is a byte.
pub const LONGEST_NAME: usize = u8::MAX as usize;

/// The numbers of a layer of names on a cell. The layer 0 is no layer.
pub mod layer {
    /// Where its list of names begins in the text.
    pub const NAMES: usize = 0;
    pub const BELOW: usize = 1;
    pub const LEN: usize = 2;
}

/// The numbers of a thing. The map has such numbers too, for its own fields and the size of a cell.
pub mod thing {
    pub const NAMES: usize = 0;
    /// Each is a row and then a column.
    pub const CELL: usize = 1;
    pub const SIZE: usize = 3;
    /// Where its fields begin among the numbers, and how many it has.
    pub const FIELDS: usize = 5;
    /// Where four `f64` are in the text: x, y, width and height.
    pub const BOUNDS: usize = 7;
    /// A place in the text, and a length.
    pub const NAME: usize = 8;
    pub const LEN: usize = 10;
}

/// The numbers of a field. A place in the text is 0 for what it lacks.
pub mod field {
    /// A list of one name.
    pub const NAME: usize = 0;
    /// Where the eight bytes of an `f64` are in the text.
    pub const NUMBER: usize = 1;
    /// One more than a row, and then a column.
    pub const POINT: usize = 2;
    /// Each is a place and a length: in the text, in the links, and of the text that says why it has no links.
    pub const TEXT: usize = 4;
    pub const LINKS: usize = 6;
    pub const FAULT: usize = 8;
    pub const LEN: usize = 10;
}

/// Numbers that have so many characters each.
#[derive(Clone, Copy)]
pub struct Numbers(pub &'static [u8], pub usize);

pub struct Contents {
    /// The top layer of each cell.
    pub cells: Numbers,
    /// The layers, the fields, and the things.
    pub numbers: Numbers,
    /// In a list of names, each has its length before it, and a length of 0 ends them.
    pub text: &'static [u8],
    pub links: &'static [usize],
    /// Where the map's own numbers begin.
    pub own: usize,
}

impl Numbers {
    pub(super) const fn get(&self, index: usize) -> usize {
        let Self(digits, width) = *self;
        let first = index * width;
        let mut at = first + width;
        let mut number = 0;
        unrolled!(while (at > first) {
            at -= 1;
            number = number << DIGIT_BITS | (digits[at] - b'0') as usize;
        });
        number
    }
}

impl Contents {
    /// Whether any layer on the cell `at` has a name.
    pub(super) const fn has(&self, at: usize, name: &[u8]) -> bool {
        let mut layer = self.cells.get(at);
        while layer != 0 {
            if self.lists(layer * layer::LEN + layer::NAMES, name) {
                return true;
            }
            layer = self.numbers.get(layer * layer::LEN + layer::BELOW);
        }
        false
    }

    /// Whether the list that one of the numbers leads to has a name.
    pub(super) const fn lists(&self, number: usize, name: &[u8]) -> bool {
        let (text, wanted) = (self.text, name.len());
        assert!(wanted <= LONGEST_NAME, "a name may have 255 bytes");
        let mut at = self.numbers.get(number);
        unrolled!(loop {
            let len @ 1.. = text[at] as usize else {
                return false;
            };
            at += 1;
            if len == wanted {
                let mut byte = 0;
                while text[at + byte] == name[byte] {
                    byte += 1;
                    if byte == len {
                        return true;
                    }
                }
            }
            at += len;
        })
    }

    /// The piece of a list whose place and length are two of the numbers.
    pub(super) const fn piece<T>(&self, list: &'static [T], number: usize) -> &'static [T] {
        part(list, self.numbers.get(number), self.numbers.get(number + 1))
    }

    /// One of the `f64` that stand in the text where one of the numbers says. `None` if that number is 0.
    pub(super) const fn float(&self, number: usize, index: usize) -> Option<f64> {
        let place @ 1.. = self.numbers.get(number) else {
            return None;
        };
        let bytes: &[u8] = self.text.split_at(place + index * size_of::<f64>()).1;
        Some(f64::from_le_bytes(*try_some!(bytes.first_chunk())))
    }

    /// The text whose place and length are two of the numbers.
    pub(super) const fn string(&self, number: usize) -> Option<&'static str> {
        match str::from_utf8(self.piece(self.text, number)) {
            Ok(text) if self.numbers.get(number) != 0 => Some(text),
            _ => None,
        }
    }
}
