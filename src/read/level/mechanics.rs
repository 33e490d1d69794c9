//! Gives each cell its tile: what its symbol means for moving, and the latches that it sets.
//!
//! Keys that are kept have the lowest latches, one for each symbol. Then each spent key, each of their doors and each
//! thing to collect has a latch of its own, and so a tile of its own.

use crate::grid::board::{SPECIAL, WALL};
use crate::grid::cell::Cell;
use crate::grid::direction::Direction;
use crate::grid::tile::{ANY_WAY, Tile};
use crate::read::problem::{Problem, counted};
use crate::read::settings::{Meaning, key_symbols};
use crate::read::sheet::Sheet;
use crate::read::source::Input;
use std::collections::HashMap;

#[derive(Debug, Default)]
pub struct Mechanics {
    /// Each tile's symbol and name, with the tile that lacks only those. It begins with the sheet's symbols.
    pub legend: Vec<([String; 2], Tile<'static>)>,
    /// The cells that set a latch.
    pub spots: Vec<u32>,
    /// Each portal's cell and then its target's.
    pub portals: Vec<u32>,
    /// How many cells are special.
    pub special: usize,
}

/// The mechanics while they are being placed.
struct Placing<'a> {
    sheet: &'a Sheet,
    input: &'a Input<'a>,
    cells: &'a [u8],
    mechanics: Mechanics,
    /// The tile of each cell that has not its symbol's.
    own: HashMap<usize, u16>,
    latches: u32,
}

impl Mechanics {
    /// Changes the sheet's tiles to places in the legend, and flags the special `cells`.
    pub fn place(
        sheet: &mut Sheet,
        cells: &mut [u8],
        goals: &[Cell],
        input: &Input<'_>,
    ) -> Result<Self, Problem> {
        let mut placing = Placing {
            sheet,
            input,
            cells,
            mechanics: Self::default(),
            own: HashMap::new(),
            latches: 0,
        };
        placing.symbols();
        placing.locks()?;
        for at in placing.cells_of(&input.settings.collect) {
            let latch = placing.latch(at)?;
            placing.refine(at, |tile| tile.coin(latch));
        }
        placing.portals()?;
        if input.settings.goal_ends_play {
            placing.end_play(goals);
        }
        let Placing {
            mut mechanics, own, ..
        } = placing;
        own.into_iter()
            .for_each(|(at, tile)| sheet.tiles[at] = tile);
        mechanics.flag(sheet, cells);
        Ok(mechanics)
    }

    fn flag(&mut self, sheet: &Sheet, cells: &mut [u8]) {
        let size = sheet.size;
        let wanted: Vec<bool> = self
            .legend
            .iter()
            .map(|(_, tile)| tile.is_special())
            .collect();
        let mut special: Vec<usize> = self.portals.iter().map(|&at| at as usize).collect();
        for at in sheet.cells_of(&wanted).filter(|&at| cells[at] != WALL) {
            let tile = &self.legend[sheet.tiles[at] as usize].1;
            special.push(at);
            self.spots.extend((tile.latch != 0).then_some(at as u32));
            // A program may turn diagonals on later. Past an edge this wraps, which flags no more than a wrapping grid does.
            for direction in Direction::ALL
                .into_iter()
                .filter(|_| tile.binds_neighbours())
            {
                special.extend(size.index(direction.leads(size.cell(at), size)));
            }
        }
        for at in special {
            if cells[at] != WALL && cells[at] & SPECIAL == 0 {
                cells[at] |= SPECIAL;
                self.special += 1;
            }
        }
    }

    /// The bytes of `Tiles`. Where the walls tell the symbols there are none, and the legend is cut down to suit.
    pub fn store(&mut self, sheet: &Sheet, used: &[bool], roles: &[Meaning]) -> Vec<u8> {
        let legend = &mut self.legend;
        let (walls, floors): (Vec<usize>, Vec<usize>) = (0..used.len())
            .filter(|&number| used[number])
            .partition(|&number| roles[number] == Meaning::Wall);
        if let (&[floor], [] | [_]) = (&floors[..], &walls[..])
            && legend.iter().all(|(_, tile)| !tile.is_special())
        {
            let wall = walls.first().map_or_else(
                || (["#", "#"].map(str::to_owned), Tile::new("")),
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

impl Placing<'_> {
    /// Which of the sheet's symbols go by any of these names.
    fn named(&self, names: &[impl AsRef<str>]) -> Vec<bool> {
        let symbols = &self.sheet.symbols;
        (0..symbols.names.len())
            .map(|number| names.iter().any(|name| symbols.is(number, name.as_ref())))
            .collect()
    }

    /// The open cells on which they stand.
    fn cells_of(&self, names: &[impl AsRef<str>]) -> Vec<usize> {
        self.sheet
            .cells_of(&self.named(names))
            .filter(|&at| self.cells[at] != WALL)
            .collect()
    }

    fn problem(&self, at: usize, cause: String, help: &str) -> Problem {
        self.sheet
            .point(Problem::new(cause, help), self.input.text, at)
    }

    fn tile(&self, at: usize) -> Tile<'static> {
        self.mechanics.legend[*self.own.get(&at).unwrap_or(&self.sheet.tiles[at]) as usize].1
    }

    /// Changes the tile of every symbol that goes by a name.
    fn change(&mut self, name: &str, change: impl Fn(Tile<'static>) -> Tile<'static>) {
        let named = self.named(&[name]);
        for ((_, tile), _) in self
            .mechanics
            .legend
            .iter_mut()
            .zip(named)
            .filter(|(_, named)| *named)
        {
            *tile = change(*tile);
        }
    }

    /// Gives one cell a tile of its own.
    fn refine(&mut self, at: usize, change: impl Fn(Tile<'static>) -> Tile<'static>) {
        let symbol = self.mechanics.legend[self.sheet.tiles[at] as usize]
            .0
            .clone();
        let refined = (symbol, change(self.tile(at)));
        self.own.insert(at, self.mechanics.legend.len() as u16);
        self.mechanics.legend.push(refined);
    }

    /// A new latch, for the thing on a cell.
    fn latch(&mut self, at: usize) -> Result<u64, Problem> {
        self.latches += 1;
        1u64.checked_shl(self.latches - 1).ok_or_else(|| {
            let cause = format!("the level has more than {} keys, doors that spend one, and items to collect", u64::BITS);
            self.problem(at, cause, "split it, or name the items in `items`, which proves that any number can be reached")
        })
    }

    /// What a symbol means by itself.
    fn symbols(&mut self) {
        let settings = self.input.settings;
        let symbols = &self.sheet.symbols;
        let things: Vec<&String> = settings
            .door_symbols()
            .chain(&settings.collect)
            .chain(&settings.items)
            .collect();
        for (number, symbol) in symbols.names.iter().enumerate() {
            let thing = symbols
                .stacks
                .get(number)
                .and_then(|stack| things.iter().find(|name| stack.names.contains(name)));
            let name = thing.map_or(symbol, |name| name);
            self.mechanics
                .legend
                .push(([symbol.clone(), name.clone()], Tile::new("")));
        }
        // Of two flags for one symbol the later comes first, and wins.
        settings
            .costs
            .iter()
            .rev()
            .for_each(|(costly, factor)| self.change(costly, |tile| tile.factor(*factor)));
        settings
            .items
            .iter()
            .for_each(|item| self.change(item, Tile::item));
        for (ledge, exits) in &settings.one_way {
            self.change(ledge, |tile| {
                tile.exits(if tile.exits == ANY_WAY {
                    *exits
                } else {
                    tile.exits | exits
                })
            });
        }
    }

    /// Only a key whose door is in this maze counts, since each one doubles the search.
    fn locks(&mut self) -> Result<(), Problem> {
        let settings = self.input.settings;
        let first_of = |door: &str| {
            settings
                .doors
                .iter()
                .find(|(other, _)| other == door)
                .map(|(_, key)| key)
        };
        let stands = |(door, key): &&(String, String)| {
            first_of(door) == Some(key) && !self.cells_of(&[door]).is_empty()
        };
        let standing: Vec<&(String, String)> = settings.doors.iter().filter(stands).collect();
        let (spent, kept): (Vec<&str>, Vec<&str>) = key_symbols(standing.iter().copied())
            .into_iter()
            .partition(|key| settings.spent.iter().any(|spent| spent == key));
        let doors_of = |key: &str| -> Vec<&str> {
            standing
                .iter()
                .filter(|(_, other)| other == key)
                .map(|(door, _)| door.as_str())
                .collect()
        };
        for key in kept {
            let latch = self.latch(0)?;
            self.change(key, |tile| tile.key(tile.key | latch));
            self.name_key(key, latch);
            self.refuse_two_locks(&doors_of(key))?;
            doors_of(key)
                .into_iter()
                .for_each(|door| self.change(door, |tile| tile.door(latch)));
        }
        for key in spent {
            let mut keys = 0;
            for at in self.cells_of(&[key]) {
                let latch = self.latch(at)?;
                self.refine(at, |tile| tile.key(tile.key | latch));
                keys |= latch;
            }
            // A door needs some key to name, so one that is missing has a latch that nothing sets.
            let keys = if keys == 0 { self.latch(0)? } else { keys };
            self.name_key(key, keys);
            self.refuse_two_locks(&doors_of(key))?;
            let doors = self.sheet.pieces(self.cells_of(&doors_of(key)));
            let latches: Vec<u64> = doors
                .iter()
                .map(|door| self.latch(door[0]))
                .collect::<Result<_, _>>()?;
            let all = latches.iter().sum();
            for (door, own) in doors.iter().zip(latches) {
                door.iter()
                    .for_each(|&at| self.refine(at, |tile| tile.door(keys).spending(own, all)));
            }
        }
        Ok(())
    }

    /// Adds a tile that no cell has, by which messages name a key.
    fn name_key(&mut self, key: &str, latches: u64) {
        self.mechanics
            .legend
            .push(([key; 2].map(str::to_owned), Tile::new("").key(latches)));
    }

    fn refuse_two_locks(&self, doors: &[&str]) -> Result<(), Problem> {
        match self
            .cells_of(doors)
            .into_iter()
            .find(|&at| self.tile(at).door != 0)
        {
            Some(at) => Err(self.problem(
                at,
                "two doors with different keys stand on one cell".to_owned(),
                "move one of them",
            )),
            None => Ok(()),
        }
    }

    fn portals(&mut self) -> Result<(), Problem> {
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        for (portal, target) in &self.input.settings.portals {
            let portals = self.cells_of(&[portal]);
            let targets = self.cells_of(&[target]);
            let Some(&first) = portals.first() else {
                continue;
            };
            let needed = if portal == target { 2 } else { 1 };
            if targets.len() != needed {
                let times = if targets.len() == 1 {
                    "once".to_owned()
                } else {
                    counted(targets.len(), "time")
                };
                let (cause, help) = match targets.len() {
                    _ if portal == target => (
                        format!("the portal `{portal}` leads to its twin, but it stands {times}"),
                        "put it on exactly two cells",
                    ),
                    0 => (
                        format!(
                            "the portal `{portal}` has no target: `{target}` is not in the maze"
                        ),
                        "put the target on one cell",
                    ),
                    _ => (
                        format!(
                            "the portal `{portal}` has more than one target: `{target}` stands {times}"
                        ),
                        "keep one, or give each pair symbols of its own",
                    ),
                };
                return Err(self.problem(*targets.get(needed).unwrap_or(&first), cause, help));
            }
            pairs.extend(portals.into_iter().map(|at| {
                [
                    at,
                    if targets[0] == at {
                        targets[needed - 1]
                    } else {
                        targets[0]
                    },
                ]
            }));
        }
        pairs.sort_unstable();
        pairs.dedup();
        for (index, &[portal, target]) in pairs.iter().enumerate() {
            if index > 0 && pairs[index - 1][0] == portal {
                return Err(self.problem(
                    portal,
                    "this portal has two targets".to_owned(),
                    "name it once in `portals`",
                ));
            }
            // Whoever is on a twin pad may have arrived there.
            if let Some(at) = [portal, target]
                .into_iter()
                .find(|&at| self.tile(at).latch != 0)
            {
                let cause = "a key, an item to collect or a door that spends a key is on a portal or its target, where nobody steps on it";
                return Err(self.problem(at, cause.to_owned(), "move it to the cell beside"));
            }
            let number = *self.own.get(&portal).unwrap_or(&self.sheet.tiles[portal]) as usize;
            self.mechanics.legend[number].1.portal = true;
        }
        self.mechanics.portals = pairs.concat().into_iter().map(|at| at as u32).collect();
        Ok(())
    }

    /// Goals may be many, so those with one tile share the new one.
    fn end_play(&mut self, goals: &[Cell]) {
        let mut made: HashMap<u16, u16> = HashMap::new();
        for at in goals.iter().filter_map(|&goal| self.sheet.size.index(goal)) {
            let before = *self.own.get(&at).unwrap_or(&self.sheet.tiles[at]);
            match made.get(&before) {
                Some(&tile) => _ = self.own.insert(at, tile),
                None => {
                    self.refine(at, Tile::last);
                    made.insert(before, self.own[&at]);
                }
            }
        }
    }
}
