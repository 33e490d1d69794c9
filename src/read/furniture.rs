//! Gives each cell its tile: what its symbol means for moving, and the latches that it sets.

use super::legend::Role;
use super::settings::{Settings, key_symbols};
use super::sheet::Sheet;
use crate::grid::board::{SPECIAL, WALL};
use crate::grid::tile::Tile;

#[derive(Debug)]
pub struct Furniture {
    /// Each tile's symbol, with the tile that lacks only that.
    pub legend: Vec<(String, Tile<'static>)>,
    /// The cells that set a latch.
    pub spots: Vec<u32>,
    /// Each portal's cell and then its target's.
    pub portals: Vec<u32>,
    /// How many cells are special.
    pub special: usize,
}

impl Furniture {
    /// The sheet's symbols, and then any keys that it lacks. Only a key whose door is in this maze counts, since each
    /// one doubles the search.
    pub fn new(sheet: &Sheet, used: &[bool], settings: &Settings) -> Self {
        let names = &sheet.symbols.names;
        let stands = |symbol: &str| {
            names
                .iter()
                .zip(used)
                .any(|(name, &used)| used && name == symbol)
        };
        let doors: Vec<_> = settings
            .doors
            .iter()
            .filter(|(door, _)| stands(door))
            .collect();
        let keys = key_symbols(doors.iter().copied());
        let bit = |key: &str| {
            keys.iter()
                .position(|&other| other == key)
                .map_or(0, |place| 1 << place)
        };
        let absent = keys
            .iter()
            .copied()
            .filter(|&key| names.iter().all(|name| name != key));
        let tile = |symbol: &str| Tile {
            factor: settings
                .costs
                .iter()
                .find(|(costly, _)| costly == symbol)
                .map_or(1, |&(_, factor)| factor),
            door: doors
                .iter()
                .find(|(door, _)| door == symbol)
                .map_or(0, |(_, key)| bit(key)),
            item: settings.items.iter().any(|item| item == symbol),
            ..Tile::new("").key(bit(symbol))
        };
        let legend = names
            .iter()
            .map(String::as_str)
            .chain(absent)
            .map(|symbol| (symbol.to_owned(), tile(symbol)))
            .collect();
        Self {
            legend,
            spots: Vec::new(),
            portals: Vec::new(),
            special: 0,
        }
    }

    /// Flags the special cells, and lists those that set a latch.
    pub fn flag(&mut self, sheet: &Sheet, cells: &mut [u8]) {
        let special: Vec<bool> = self
            .legend
            .iter()
            .map(|(_, tile)| tile.is_special())
            .collect();
        for at in sheet
            .cells_of(&special)
            .filter(|&at| cells[at] != WALL)
            .collect::<Vec<_>>()
        {
            cells[at] |= SPECIAL;
            self.special += 1;
            if self.legend[sheet.tiles[at] as usize].1.latch != 0 {
                self.spots.push(at as u32);
            }
        }
    }

    /// The bytes of `Tiles`. Where the walls tell the symbols there are none, and the legend is cut down to suit.
    pub fn store(&mut self, sheet: &Sheet, used: &[bool], roles: &[Role]) -> Vec<u8> {
        let legend = &mut self.legend;
        let (walls, floors): (Vec<usize>, Vec<usize>) = (0..used.len())
            .filter(|&number| used[number])
            .partition(|&number| roles[number] == Role::Wall);
        if let (&[floor], [] | [_]) = (&floors[..], &walls[..])
            && legend.iter().all(|(_, tile)| !tile.is_special())
        {
            let wall = walls.first().map_or_else(
                || ("#".to_owned(), Tile::new("")),
                |&wall| legend[wall].clone(),
            );
            *legend = vec![legend[floor].clone(), wall];
            Vec::new()
        } else if legend.len() <= 256 {
            sheet.translate(
                &(0..=u8::MAX)
                    .map(|number| number ^ b'0')
                    .collect::<Vec<_>>(),
            )
        } else {
            sheet
                .tiles
                .iter()
                .flat_map(|tile| tile.to_le_bytes())
                .collect()
        }
    }
}
