//! What each symbol means: by the settings first, then by the format's defaults.

use crate::read::settings::Settings;
use crate::read::sheet::defaults::{Defaults, Meaning};

/// Tiled keeps a tile's flips and rotation in these bits of its number.
pub const FLIP_BITS: u32 = 0xf000_0000;

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub settings: &'a Settings,
    pub defaults: &'static Defaults,
}

impl<'a> Legend<'a> {
    pub fn new(settings: &'a Settings, defaults: &'static Defaults) -> Self {
        Self { settings, defaults }
    }
    pub fn declared(&self, symbol: &str) -> Option<Meaning> {
        self.settings.keys_of(symbol).first()?.role
    }

    /// The role of a symbol that the settings or the defaults name. Declaring a role drops its defaults.
    pub fn known(&self, symbol: &str) -> Option<Meaning> {
        if let Some(&(_, role)) = self.defaults.fixed.iter().find(|fixed| fixed.0 == symbol) {
            return Some(role);
        }
        let by_default = || {
            self.defaults
                .role(symbol)
                .filter(|&own| self.settings.list(own).is_none())
        };
        let as_flipped = || {
            self.declared(&unflipped(symbol)?)
                .filter(|&own| own == Meaning::Wall)
        };
        let was_item: bool = self.settings.former_items.iter().any(|item| item == symbol);
        let role: Option<Meaning> = self
            .declared(symbol)
            .or_else(by_default)
            .or_else(as_flipped);
        role.or((was_item && !self.is_open()).then_some(Meaning::Floor))
    }

    pub fn is_end(&self, symbol: &str) -> bool {
        matches!(self.known(symbol), Some(Meaning::Start | Meaning::Goal))
    }

    pub fn knows(&self, character: char) -> bool {
        self.known(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// Whether a character is a named wall or floor.
    pub fn is_ground(&self, character: char) -> bool {
        let role: Option<Meaning> = self.known(character.encode_utf8(&mut [0; 4]));
        matches!(role, Some(Meaning::Wall | Meaning::Floor))
    }

    /// The role of any symbol.
    pub fn role(&self, symbol: &str) -> Option<Meaning> {
        self.known(symbol).or(self.settings.unnamed_symbols())
    }

    /// Whether every symbol has a role, named or not.
    pub fn is_open(&self) -> bool {
        self.settings.unnamed_symbols().is_some()
    }

    /// Whether a symbol is floor and nothing more, unlike an item or a door.
    pub fn is_plain_floor(&self, symbol: &str) -> bool {
        self.known(symbol) == Some(Meaning::Floor)
            && (self.settings.names("floor", symbol)
                || self.defaults.role(symbol) == Some(Meaning::Floor)
                || self.defaults.fixed.contains(&(symbol, Meaning::Floor)))
    }

    /// Those of a grid's symbols that have no role. Where only the walls are declared and the grid has no floor, a
    /// single symbol that nothing names is the floor.
    pub fn unknown<'s>(&self, present: &[&'s str]) -> Vec<&'s str> {
        let mut unknown: Vec<&str> = present.to_vec();
        unknown.retain(|symbol| self.role(symbol).is_none());
        if unknown.len() == 1
            && self.settings.wall.is_some()
            && self.settings.floor.is_none()
            && !present.iter().any(|symbol| self.is_plain_floor(symbol))
        {
            unknown.clear();
        }
        unknown
    }
}

/// A tile's number without Tiled's flips, if it has any. Exports write it with or without a sign.
fn unflipped(symbol: &str) -> Option<String> {
    let signed = || Some(symbol.parse::<i32>().ok()? as u32);
    let number: u32 = symbol.parse().ok().or_else(signed)?;
    (number & FLIP_BITS != 0).then(|| (number & !FLIP_BITS).to_string())
}
