//! A copy of a level, in which a change is tried before a message advises it.

use super::obstacle::{Obstacle, twin};
use crate::grid::grid::flag_tile;
use crate::grid::grid_mut::GridMut;
use crate::grid::{
    ANY_WAY, Cell, Grid, LAST, SPECIAL, Spec, Specials, Tile, Tiles, each, tile, unrolled,
};

/// The kinds of tile that a byte can number. Symbols and costs do not count, so a level has far fewer.
const KINDS: usize = 256;

/// Memory of any content for a `Draft`.
pub struct DraftSpace<'s> {
    /// A byte for each cell, twice.
    pub cells: &'s mut [u8],
    pub tiles: &'s mut [u8],
    /// As long as the longest route, which holds the portals too.
    pub words: &'s mut [u32],
}

pub struct Draft<'a> {
    pub original: Grid<'a>,
    start: usize,
    map: GridMut<'a>,
    tiles: &'a mut [u8],
    legend: [Tile<'a>; KINDS],
    kinds: usize,
    portals: &'a mut [u32],
    portal_words: usize,
    features: u8,
    /// A tile found no room in the legend, so searches of this draft prove nothing.
    pub is_spoilt: bool,
}

impl<'a> Draft<'a> {
    #[inline]
    pub const fn new(spec: &Spec<'a>, space: &'a mut DraftSpace<'_>) -> Self {
        let grid: Grid<'a> = spec.grid;
        let Ok(map) = GridMut::copy_of(grid, space.cells) else {
            panic!("there is a byte for each cell")
        };
        let mut draft = Self {
            original: grid,
            start: grid.size.at(spec.ends.start),
            map,
            tiles: space.tiles,
            legend: [Tile::new(""); KINDS],
            kinds: 1,
            portals: space.words,
            portal_words: 0,
            features: grid.specials.features,
            is_spoilt: false,
        };
        unrolled!(for at in 0..grid.cells.len() {
            draft.tiles[at] = b'0';
            if grid.cells[at] & SPECIAL != 0 {
                draft.put(at, *tile!(grid, at));
            }
        });
        draft.list_portals();
        draft
    }

    /// The level as it is now. It is fit only for searches that ignore costs.
    pub const fn grid(&self) -> Grid<'_> {
        Grid {
            tiles: Tiles::Narrow(self.tiles),
            legend: self.legend.split_at(self.kinds).0,
            movement: self.original.movement.unpriced(),
            specials: Specials {
                portals: self.portals.split_at(self.portal_words).0,
                features: self.features,
                ..self.original.specials
            },
            ..self.map.grid()
        }
    }

    /// Takes an obstacle away, or puts it back.
    pub const fn set(&mut self, obstacle: Obstacle, stands: bool) {
        let at: usize = obstacle.at(&self.original);
        let was: Tile<'a> = *tile!(self.original, at);
        let mut tile: Tile<'a> = self.tile(at);
        match obstacle {
            Obstacle::Wall(wall) => wall.set(&mut self.map, stands),
            Obstacle::Ledge(_) => {
                self.put(at, tile.exits(if stands { was.exits } else { ANY_WAY }))
            }
            Obstacle::Door(_) => {
                (tile.door, tile.spenders, tile.latch) = if stands {
                    (was.door, was.spenders, was.latch)
                } else {
                    (0, 0, was.latch & !was.spenders)
                };
                self.put(at, tile);
            }
            // The key is laid on the start.
            Obstacle::Key(_, key) => {
                tile = self.tile(self.start).key(self.tile(self.start).key | key);
                if stands {
                    (tile.key, tile.latch) = (tile.key ^ key, tile.latch ^ key);
                }
                self.put(self.start, tile);
            }
            Obstacle::Portal(_) => {
                tile.portal = stands;
                self.put(at, tile);
                if let Some(twin) = twin(&self.original, at) {
                    tile = self.tile(twin);
                    tile.portal = stands;
                    self.put(twin, tile);
                }
                self.list_portals();
            }
            Obstacle::Exit(_) if stands => self.features |= LAST,
            Obstacle::Exit(_) => self.features &= !LAST,
        }
    }

    /// Does what `through-goal = false` does.
    pub const fn end_on(&mut self, goals: &[Cell]) {
        each!(for &goal in goals {
            let at: usize = self.original.size.at(goal);
            let tile: Tile<'a> = self.tile(at).last();
            self.put(at, tile);
            flag_tile(self.map.cells, self.original.size, at, &tile);
        });
        self.features |= LAST;
    }

    const fn tile(&self, at: usize) -> Tile<'a> {
        self.legend[(self.tiles[at] ^ b'0') as usize]
    }

    const fn put(&mut self, at: usize, tile: Tile<'a>) {
        let mut kind: usize = 0;
        while kind < self.kinds && !self.legend[kind].acts_as(&tile) {
            kind += 1;
        }
        if kind == KINDS {
            self.is_spoilt = true;
            return;
        }
        if kind == self.kinds {
            (self.legend[kind], self.kinds) = (tile, kind + 1);
        }
        self.tiles[at] = kind as u8 ^ b'0';
    }

    const fn list_portals(&mut self) {
        let mut all: &[u32] = self.original.specials.portals;
        self.portal_words = 0;
        while let [portal, target, later @ ..] = all {
            if self.tile(*portal as usize).portal {
                self.portals[self.portal_words] = *portal;
                self.portals[self.portal_words + 1] = *target;
                self.portal_words += 2;
            }
            all = later;
        }
    }
}
