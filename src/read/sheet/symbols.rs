//! What stands in the cells: characters, or numbers however they are spelt.

use super::defaults::{CHARACTERS, Defaults, NUMBERS};
use crate::read::problem::{Result, problem};
use std::borrow::Cow;
use std::collections::HashMap;

pub const MOST_SYMBOLS: usize = 10_000;
/// A symbol's number before it has one.
const UNSEEN: u16 = u16::MAX;

/// The different symbols of a sheet, numbered as they are met.
pub struct Symbols {
    pub names: Vec<String>,
    /// In a layered sheet, what each stands for. Otherwise empty.
    pub stacks: Vec<Stack>,
    ascii: [u16; 128],
    /// By each spelling met.
    others: HashMap<String, u16>,
    /// The last character beyond ASCII, since a maze tends to have just one.
    recent: (char, u16),
}

/// What lies on a cell of an editor's map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    /// Those of its names that the settings use.
    pub names: Vec<String>,
    pub wall: bool,
    /// A wall covers the whole cell, and not only its centre.
    pub is_filled: bool,
    /// It lies outside every level, so nothing opens it.
    pub is_void: bool,
    /// The ways in which its one-way names let it be left, as they are flipped and turned.
    pub exits: u8,
}

impl Symbols {
    pub const SPACE: u16 = 0;

    pub(crate) fn new() -> Self {
        let mut ascii = [UNSEEN; 128];
        ascii[b' ' as usize] = Self::SPACE;
        Self {
            names: vec![" ".to_owned()],
            stacks: Vec::new(),
            ascii,
            others: HashMap::new(),
            recent: (' ', Self::SPACE),
        }
    }

    /// Whether the settings may call a symbol by this name.
    pub fn is(&self, number: usize, name: &str) -> bool {
        match self.stacks.get(number) {
            Some(stack) => stack.names.iter().any(|own| own == name),
            None => self.names[number] == name,
        }
    }

    pub fn character(&mut self, character: char) -> Result<u16> {
        if character.is_ascii() && self.ascii[character as usize] != UNSEEN {
            return Ok(self.ascii[character as usize]);
        }
        if self.recent.0 != character {
            self.recent = (character, self.token(character.encode_utf8(&mut [0; 4]))?);
        }
        Ok(self.recent.1)
    }

    /// Numbers a line's characters into `tiles`, as far as both go.
    pub fn characters(&mut self, line: &str, tiles: &mut [u16]) -> Result<()> {
        let bytes = line.as_bytes();
        let len = line.len().min(tiles.len());
        let mut index = 0;
        while index < len && bytes[index] < 128 {
            tiles[index] = match self.ascii[bytes[index] as usize] {
                UNSEEN => self.character(bytes[index] as char)?,
                number => number,
            };
            index += 1;
        }
        for (tile, character) in tiles[index..].iter_mut().zip(line[index..].chars()) {
            *tile = self.character(character)?;
        }
        Ok(())
    }

    pub fn token(&mut self, token: &str) -> Result<u16> {
        let known = match *token.as_bytes() {
            [byte] => self.ascii[byte as usize],
            _ => self.others.get(token).copied().unwrap_or(UNSEEN),
        };
        if known != UNSEEN {
            return Ok(known);
        }
        if self.others.len() == MOST_SYMBOLS {
            return Err(problem!(
                "the grid has more than {MOST_SYMBOLS} different symbols",
                help = "export only the layer that says where the walls are"
            ));
        }
        let name = canonical(token);
        let number = if name == token {
            self.names.push(token.to_owned());
            self.names.len() as u16 - 1
        } else {
            self.token(&name)?
        };
        match *token.as_bytes() {
            [byte] => self.ascii[byte as usize] = number,
            _ => _ = self.others.insert(token.to_owned(), number),
        }
        Ok(number)
    }

    /// Whether tokens that were read one by one are numbers or characters.
    pub fn defaults(&self) -> &'static Defaults {
        let has = |wanted: fn(&str) -> bool| self.names.iter().any(|name| wanted(name));
        if has(is_number) && !has(|name| matches!(name, "#" | "█")) {
            NUMBERS
        } else {
            CHARACTERS
        }
    }
}

/// A number's value, however a program or a spreadsheet spells it: `1.0`, `1e+00`, `1,0`, `0x01`, `1u8`, `1.0f`.
fn number(token: &str) -> Option<f64> {
    if let Some(digits) = token.strip_prefix("0x") {
        return u32::from_str_radix(digits, 16).ok().map(f64::from);
    }
    let mut suffixes = "u8 i8 u16 i16 u32 i32 u64 i64 usize isize f32 f64 f u L".split(' ');
    let bare: Option<&str> = suffixes.find_map(|suffix| token.strip_suffix(suffix));
    let bare: &str = bare.unwrap_or(token).trim_end_matches('_');
    // A comma is a decimal one only before zeros, since `0,1` may as well be two cells.
    let bare: &str = match bare.split_once(',') {
        Some((whole, zeros)) if !zeros.is_empty() && zeros.trim_matches('0').is_empty() => whole,
        _ => bare,
    };
    bare.parse::<f64>().ok().filter(|value| value.abs() < 1e15)
}

pub fn is_number(token: &str) -> bool {
    number(token).is_some()
}

/// Whether a symbol is spelt as a name: `rock`, `V1`, `terrain:4`.
pub fn is_name(symbol: &str) -> bool {
    let fits = |part: char| part.is_alphanumeric() || "_-:".contains(part);
    symbol.starts_with(char::is_alphabetic) && symbol.chars().all(fits)
}

/// Whether a symbol is spelt as a picture's colour.
pub fn is_colour(symbol: &str) -> bool {
    matches!(symbol.as_bytes(), [b'#', digits @ ..] if digits.len() == 6 && digits.iter().all(u8::is_ascii_hexdigit))
}

/// The one spelling under which a symbol is known.
pub fn canonical(token: &str) -> Cow<'_, str> {
    if is_colour(token) {
        return Cow::Owned(token.to_ascii_lowercase());
    }
    // Adding zero turns -0 into 0.
    number(token).map_or(Cow::Borrowed(token), |value| {
        Cow::Owned((value + 0.0).to_string())
    })
}

/// Whether a spreadsheet wrote this for a formula that failed, such as `#REF!` or `#NAME?`.
pub fn is_formula_error(token: &str) -> bool {
    token == "#N/A" || (token.len() > 3 && token.starts_with('#') && token.ends_with(['!', '?']))
}
