//! What the symbols of a grid mean for moving.
//!
//! A latch is a bit of a search state that is only ever set: a key taken, a door opened, a coin collected. Cells that
//! have latches of their own have tiles of their own, with the same symbol.

use super::macros::each;

/// Every direction, as a bit for each.
pub const ANY_WAY: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile<'a> {
    pub symbol: &'a str,
    /// What messages call its door, or else its item. A cell of an editor's map has several names.
    pub name: &'a str,
    /// Multiplies the cost of entering.
    pub factor: u32,
    /// All the latches that entering sets.
    pub latch: u64,
    /// Of those, the key's.
    pub key: u64,
    /// Of those, the one that the route must collect.
    pub coin: u64,
    /// The latches of this door's keys, or 0 if it is none. It needs all of them if they are kept, and one if they are spent.
    pub door: u64,
    /// The latches of all the doors that use those keys up.
    pub spenders: u64,
    /// The directions in which it can be left.
    pub exits: u8,
    pub item: bool,
    pub portal: bool,
    /// It ends the level: it is shut until all is collected, and then cannot be left.
    pub last: bool,
}

impl<'a> Tile<'a> {
    pub const fn new(symbol: &'a str) -> Self {
        Self {
            symbol,
            name: symbol,
            factor: 1,
            latch: 0,
            key: 0,
            coin: 0,
            door: 0,
            spenders: 0,
            exits: ANY_WAY,
            item: false,
            portal: false,
            last: false,
        }
    }

    pub const fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub const fn factor(self, factor: u32) -> Self {
        Self { factor, ..self }
    }

    pub const fn key(mut self, key: u64) -> Self {
        (self.key, self.latch) = (key, self.latch | key);
        self
    }

    pub const fn coin(mut self, coin: u64) -> Self {
        (self.coin, self.latch) = (coin, self.latch | coin);
        self
    }

    pub const fn door(self, door: u64) -> Self {
        Self { door, ..self }
    }

    /// Makes a door use up a key. `own` is its latch among `spenders`.
    pub const fn spending(mut self, own: u64, spenders: u64) -> Self {
        (self.spenders, self.latch) = (spenders, self.latch | own);
        self
    }

    pub const fn exits(self, exits: u8) -> Self {
        Self { exits, ..self }
    }

    pub const fn item(self) -> Self {
        Self { item: true, ..self }
    }

    pub const fn portal(mut self) -> Self {
        self.portal = true;
        self
    }

    pub const fn last(self) -> Self {
        Self { last: true, ..self }
    }

    /// The first key among some of this door's latches. Spent keys are alike, so together they are one.
    pub(crate) const fn first_key(&self, latches: u64) -> u64 {
        if self.spenders == 0 {
            latches & latches.wrapping_neg()
        } else {
            self.door
        }
    }

    /// Whether one more key is all that this door can lack.
    pub(crate) const fn has_one_key(&self) -> bool {
        self.first_key(self.door) == self.door
    }

    /// Whether the two allow the same moves, whatever their names and costs.
    pub(crate) const fn acts_as(&self, other: &Tile<'_>) -> bool {
        self.latch == other.latch
            && self.exits == other.exits
            && self.door == other.door
            && self.key == other.key
            && self.coin == other.coin
            && self.spenders == other.spenders
            && self.portal == other.portal
            && self.last == other.last
    }

    /// Whether a move into or out of it needs more than a look at the walls.
    pub(crate) const fn is_special(&self) -> bool {
        self.latch | self.door != 0 || self.portal || self.binds_neighbours()
    }

    /// Whether a search from the goals cannot take it for a neighbour like any other.
    pub(crate) const fn binds_neighbours(&self) -> bool {
        self.exits != ANY_WAY || self.last || self.spenders != 0
    }
}

/// Each cell's place in the legend.
#[derive(Clone, Copy, Debug)]
pub enum Tiles<'a> {
    /// 0 for floor and 1 for a wall, which needs no storage.
    FloorAndWall,
    /// A byte a cell, XOR `b'0'` so that the usual ones are digits.
    Narrow(&'a [u8]),
    /// Two bytes a cell, the low one first.
    Wide(&'a [u8]),
}

// The features that a grid has, and that an explanation may waive to see which is in the way.
pub(crate) const ONE_WAY: u8 = 1;
pub(crate) const DOORS: u8 = 2;
pub(crate) const LAST: u8 = 4;
pub(crate) const PORTALS: u8 = 8;

/// What a grid has beyond walls and costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Specials<'a> {
    /// The cells that set a latch.
    pub(crate) latch_cells: &'a [u32],
    /// Each portal's cell and then its target's, in the order of the portals.
    pub(crate) portals: &'a [u32],
    pub(crate) features: u8,
    /// The latches that count. Without gaps from the lowest bit, unless an explanation has waived some.
    pub(crate) latches: u64,
    pub(crate) keys: u64,
    pub(crate) coins: u64,
    /// The doors that use keys up.
    pub(crate) spenders: u64,
}

impl<'a> Specials<'a> {
    pub(crate) const NONE: Self = Self {
        latch_cells: &[],
        portals: &[],
        features: 0,
        latches: 0,
        keys: 0,
        coins: 0,
        spenders: 0,
    };

    pub(crate) const fn of(legend: &[Tile<'_>]) -> Self {
        let mut all = Self::NONE;
        each!(for index in 0..legend.len() {
            let tile = &legend[index];
            all.latches |= tile.latch | tile.door;
            all.keys |= tile.key | tile.door;
            all.coins |= tile.coin;
            all.spenders |= tile.spenders;
            all.features |= ((tile.exits != ANY_WAY) as u8 * ONE_WAY)
                | ((tile.door != 0) as u8 * DOORS)
                | (tile.last as u8 * LAST)
                | (tile.portal as u8 * PORTALS);
        });
        all
    }

    /// The bits that a set of latches takes.
    pub(crate) const fn bits(&self) -> u32 {
        u64::BITS - self.latches.leading_zeros()
    }

    /// Whether a move may be impossible to undo, doors aside.
    pub(crate) const fn is_directed(&self) -> bool {
        self.features & !DOORS != 0
    }

    /// Whether every move can be undone, so that whatever is taken only ever helps.
    pub(crate) const fn is_reversible(&self) -> bool {
        !self.is_directed() && self.spenders == 0
    }

    /// These specials without some features, and with only these coins to collect.
    pub(crate) const fn waiving(mut self, features: u8, coins: u64) -> Self {
        let locks: u64 = (self.keys | self.spenders) * (features & DOORS == 0) as u64;
        if features & PORTALS != 0 {
            self.portals = &[];
        }
        self.features &= !features;
        (self.latches, self.coins, self.spenders) = (locks | coins, coins, self.spenders & locks);
        self
    }
}

/// Where a move that enters the cell `at` ends, given each portal's cell and then its target's.
pub(crate) const fn landing(portals: &[u32], at: usize) -> usize {
    let (mut low, mut high) = (0, portals.len() / 2);
    while low < high {
        let middle = (low + high) / 2;
        match portals[2 * middle] as usize {
            portal if portal == at => return portals[2 * middle + 1] as usize,
            portal if portal < at => low = middle + 1,
            _ => high = middle,
        }
    }
    at
}

/// Whether one of those portals leads to the cell `at`.
pub(crate) const fn is_target(mut portals: &[u32], at: usize) -> bool {
    while let [_, target, later @ ..] = portals {
        if *target as usize == at {
            return true;
        }
        portals = later;
    }
    false
}
