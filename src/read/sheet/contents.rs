//! The owner of what `grid::contents` describes, and how it is written.

use crate::grid::Cell;
use crate::grid::contents::{DIGIT_BITS, LONGEST_NAME, thing};

#[derive(Clone, Debug)]
pub struct OwnedContents {
    /// The characters of each list of numbers, and how many a number has.
    pub cells: (Vec<u8>, usize),
    pub numbers: (Vec<u8>, usize),
    pub text: Vec<u8>,
    pub links: Vec<usize>,
    /// The first number of the things, and how many there are.
    pub things: (usize, usize),
    /// Each thing's cell and the first letter of its name, for the command to draw.
    pub initials: Vec<(Cell, String)>,
}

impl OwnedContents {
    /// Where the numbers of the map itself begin. They follow those of the things.
    pub fn own(&self) -> usize {
        self.things.0 + self.things.1 * thing::LEN
    }
}

/// Numbers in as few characters each as the greatest needs.
pub fn digits(numbers: &[u32], greatest: u32) -> (Vec<u8>, usize) {
    let width = (greatest.max(1).ilog2() / DIGIT_BITS + 1) as usize;
    let mut digits = vec![0; numbers.len() * width];
    let (slots, end) = (&mut digits[..], numbers.len());
    let (mut index, mut at) = (0, 0);
    while index < end {
        let mut number = numbers[index];
        index += 1;
        while at < index * width {
            slots[at] = b'0' + (number & ((1 << DIGIT_BITS) - 1)) as u8;
            number >>= DIGIT_BITS;
            at += 1;
        }
    }
    (digits, width)
}

/// Adds a list of names to a text, and gives its place. A name that is too long to be asked for is left out.
pub fn add_names<'a>(text: &mut Vec<u8>, names: impl IntoIterator<Item = &'a str>) -> u32 {
    let place = text.len() as u32;
    for name in names {
        if (1..=LONGEST_NAME).contains(&name.len()) {
            text.push(name.len() as u8);
            text.extend(name.as_bytes());
        }
    }
    text.push(0);
    place
}
