//! What each symbol means: by the settings first, then by the format's defaults.

use crate::read::settings::{Meaning, Settings};
use crate::read::sheet::defaults::Defaults;

/// Tiled keeps a tile's flips and rotation in these bits of its number.
pub const FLIP_BITS: u32 = 0xf000_0000;

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub settings: &'a Settings,
    pub defaults: &'static Defaults,
}

impl Legend<'_> {
    pub fn declared(&self, symbol: &str) -> Option<Meaning> {
        self.settings.keys_of(symbol).first()?.role
    }

    /// The role of a symbol that the settings or the defaults name. Declaring a role drops its defaults.
    pub fn known(&self, symbol: &str) -> Option<Meaning> {
        if let Some(&(_, role)) = self.defaults.fixed.iter().find(|fixed| fixed.0 == symbol) {
            return Some(role);
        }
        self.declared(symbol)
            .or_else(|| {
                self.defaults
                    .role(symbol)
                    .filter(|&role| self.settings.list(role).is_none())
            })
            .or_else(|| {
                self.declared(&unflipped(symbol)?)
                    .filter(|&role| role == Meaning::Wall)
            })
            .or_else(|| {
                let was_item = self.settings.former_items.iter().any(|item| item == symbol);
                (was_item && self.settings.other_symbols(|_| true).is_none())
                    .then_some(Meaning::Floor)
            })
    }

    pub fn is_end(&self, symbol: &str) -> bool {
        matches!(self.known(symbol), Some(Meaning::Start | Meaning::Goal))
    }

    pub fn knows(&self, character: char) -> bool {
        self.known(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The role of any symbol.
    pub fn role(&self, symbol: &str) -> Option<Meaning> {
        self.known(symbol).or(self.settings.unnamed_symbols())
    }
}

/// A tile's number without Tiled's flips, if it has any. Exports write it with or without a sign.
fn unflipped(symbol: &str) -> Option<String> {
    let number = symbol
        .parse::<i64>()
        .ok()
        .filter(|number| (i32::MIN.into()..=u32::MAX.into()).contains(number))?
        as u32;
    (number & FLIP_BITS != 0).then(|| (number & !FLIP_BITS).to_string())
}
