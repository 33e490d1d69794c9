//! What each symbol means: by the settings first, then by the format's defaults.

use crate::read::settings::{Meaning, Settings};
use crate::read::sheet::symbols::Kind;

/// Tiled keeps a tile's flips and rotation in these bits of its number.
pub const FLIP_BITS: u32 = 0xf000_0000;

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub settings: &'a Settings,
    pub kind: Kind,
}

impl Legend<'_> {
    pub fn list(&self, role: Meaning) -> Option<&[String]> {
        match role {
            Meaning::Wall => &self.settings.wall,
            Meaning::Floor => &self.settings.floor,
            Meaning::Start => &self.settings.start,
            Meaning::Goal => &self.settings.goal,
        }
        .as_deref()
    }

    pub fn declared(&self, symbol: &str) -> Option<Meaning> {
        self.settings.keys_of(symbol).first()?.role
    }

    /// The role that a symbol has in this kind of file when nothing is declared.
    pub fn usual(&self, symbol: &str) -> Option<Meaning> {
        Some(match (self.kind, symbol) {
            (Kind::MovingAi, "." | "G" | "S")
            | (Kind::Pacman, " " | "." | "o" | "G" | "1" | "2" | "3" | "4") => Meaning::Floor,
            // Water cannot be entered from land.
            (Kind::MovingAi, "@" | "O" | "T" | "W") | (Kind::Pacman, "%") => Meaning::Wall,
            (Kind::Pacman, "P") => Meaning::Start,
            (Kind::MovingAi | Kind::Pacman | Kind::Layered, _) => return None,
            (_, "S" | "A") => Meaning::Start,
            (_, "G" | "E" | "F" | "B") => Meaning::Goal,
            (Kind::Numbers, "0")
            | (Kind::Characters | Kind::Thin | Kind::Micromouse, "." | " ") => Meaning::Floor,
            (Kind::Numbers, "1") | (Kind::Characters, "#" | "%" | "█") => Meaning::Wall,
            _ => return None,
        })
    }

    /// The role of a symbol that the settings or the defaults name.
    pub fn known(&self, symbol: &str) -> Option<Meaning> {
        match (self.kind, symbol) {
            (Kind::Picture, "#") => Some(Meaning::Wall),
            (Kind::Picture | Kind::Thin | Kind::Micromouse, " ") => Some(Meaning::Floor),
            _ => self
                .declared(symbol)
                .or_else(|| self.usual(symbol).filter(|&role| self.list(role).is_none()))
                .or_else(|| {
                    self.declared(&unflipped(symbol)?)
                        .filter(|&role| role == Meaning::Wall)
                }),
        }
    }

    pub fn knows(&self, character: char) -> bool {
        self.known(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The role of any symbol: where only walls are declared the rest is floor, and the reverse.
    pub fn role(&self, symbol: &str) -> Option<Meaning> {
        self.known(symbol)
            .or(match (&self.settings.wall, &self.settings.floor) {
                (Some(_), None) => Some(Meaning::Floor),
                (None, Some(_)) => Some(Meaning::Wall),
                _ => None,
            })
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
