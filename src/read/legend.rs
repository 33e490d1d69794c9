//! What each symbol means: by the settings first, then by the format's defaults.

use super::settings::Settings;
use super::symbols::Kind;

/// Tiled keeps a tile's flips and rotation in these bits of its number.
pub const FLIP_BITS: u32 = 0xf000_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Wall,
    Floor,
    Start,
    Goal,
}

impl Role {
    /// The role that a key of the settings gives its symbols.
    pub fn of(key: &str) -> Self {
        [Self::Wall, Self::Start, Self::Goal]
            .into_iter()
            .find(|role| role.name() == key)
            .unwrap_or(Self::Floor)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Start => "start",
            Self::Goal => "goal",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub settings: &'a Settings,
    pub kind: Kind,
}

impl Legend<'_> {
    pub fn list(&self, role: Role) -> Option<&[String]> {
        match role {
            Role::Wall => &self.settings.wall,
            Role::Floor => &self.settings.floor,
            Role::Start => &self.settings.start,
            Role::Goal => &self.settings.goal,
        }
        .as_deref()
    }

    /// The keys of the settings that name a symbol.
    pub fn keys<'s>(&'s self, symbol: &'s str) -> impl Iterator<Item = &'static str> + 's {
        self.settings
            .symbols()
            .filter(move |&(_, named)| named == symbol)
            .map(|(key, _)| key)
    }

    pub fn declared(&self, symbol: &str) -> Option<Role> {
        self.keys(symbol).next().map(Role::of)
    }

    /// The role that a symbol has in this kind of file when nothing is declared.
    pub fn usual(&self, symbol: &str) -> Option<Role> {
        Some(match (self.kind, symbol) {
            (Kind::MovingAi, "." | "G" | "S")
            | (Kind::Pacman, " " | "." | "o" | "G" | "1" | "2" | "3" | "4") => Role::Floor,
            // Water cannot be entered from land.
            (Kind::MovingAi, "@" | "O" | "T" | "W") | (Kind::Pacman, "%") => Role::Wall,
            (Kind::Pacman, "P") => Role::Start,
            (Kind::MovingAi | Kind::Pacman | Kind::Layered, _) => return None,
            (_, "S" | "A") => Role::Start,
            (_, "G" | "E" | "F" | "B") => Role::Goal,
            (Kind::Numbers, "0")
            | (Kind::Characters | Kind::Thin | Kind::Micromouse, "." | " ") => Role::Floor,
            (Kind::Numbers, "1") | (Kind::Characters, "#" | "%" | "█") => Role::Wall,
            _ => return None,
        })
    }

    /// The role of a symbol that the settings or the defaults name.
    pub fn known(&self, symbol: &str) -> Option<Role> {
        match (self.kind, symbol) {
            (Kind::Picture, "#") => Some(Role::Wall),
            (Kind::Picture | Kind::Thin | Kind::Micromouse, " ") => Some(Role::Floor),
            _ => self
                .declared(symbol)
                .or_else(|| self.usual(symbol).filter(|&role| self.list(role).is_none()))
                .or_else(|| {
                    self.declared(&unflipped(symbol)?)
                        .filter(|&role| role == Role::Wall)
                }),
        }
    }

    pub fn knows(&self, character: char) -> bool {
        self.known(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The role of any symbol: where only walls are declared the rest is floor, and the reverse.
    pub fn role(&self, symbol: &str) -> Option<Role> {
        self.known(symbol)
            .or(match (&self.settings.wall, &self.settings.floor) {
                (Some(_), None) => Some(Role::Floor),
                (None, Some(_)) => Some(Role::Wall),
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
