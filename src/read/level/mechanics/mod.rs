//! Gives each cell its tile: what its symbol means for moving, and the latches that it sets.
//!
//! Keys that are kept have the lowest latches, one for each symbol, and levers have the next. Then each spent key, each of
//! their doors and each thing to collect has a latch of its own, and so a tile of its own. A key that is also to be
//! collected may keep the one latch.

mod locks;

use crate::grid::grid::{flag, flag_tile};
use crate::grid::{ANY_WAY, Cell, Tile, WALL};
use crate::read::{Input, Meaning, Problem, Result, Sheet, Stack, counted, problem, sort};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Debug, Default)]
pub struct Mechanics {
    /// Each tile's symbol and name, with the tile that lacks only those. It begins with the sheet's symbols.
    pub legend: Vec<([String; 2], Tile<'static>)>,
    /// The cells that set a latch.
    pub latch_cells: Vec<u32>,
    /// Each portal's cell and then its target's.
    pub portals: Vec<u32>,
    /// How many cells are special.
    pub special: usize,
}

/// The mechanics while they are being placed.
struct Placer<'a> {
    sheet: &'a Sheet,
    input: &'a Input<'a>,
    cells: &'a [u8],
    mechanics: Mechanics,
    /// The cells whose tile differs from their symbol's, each with that tile.
    own: HashMap<usize, u16>,
    latches: u32,
    /// They end the legend, where `Grid::key_symbol` looks first.
    key_names: Vec<([String; 2], Tile<'static>)>,
}

impl Mechanics {
    /// Changes the sheet's tiles to places in the legend, and flags the special `cells`.
    pub fn place(
        sheet: &mut Sheet,
        cells: &mut [u8],
        goals: &[Cell],
        input: &Input<'_>,
    ) -> Result<Self> {
        let mut placing = Placer {
            sheet,
            input,
            cells,
            mechanics: Self::default(),
            own: HashMap::new(),
            latches: 0,
            key_names: Vec::new(),
        };
        placing.symbols();
        placing.refuse_unlinkable()?;
        placing.locks()?;
        placing.coins()?;
        placing.portals()?;
        if input.settings.goal_ends_play {
            let goals: Vec<usize> = goals.iter().map(|&goal| sheet.size.at(goal)).collect();
            placing.refine(&goals, Tile::last);
        }
        let (mut mechanics, own) = (placing.mechanics, placing.own);
        mechanics.legend.extend(placing.key_names);
        if mechanics.legend.len() > usize::from(u16::MAX) {
            return Err(problem!(
                "the level has more than {} different kinds of cell",
                u16::MAX,
                help = "name fewer things in the settings"
            ));
        }
        for (at, tile) in own {
            sheet.tiles[at] = tile;
        }
        mechanics.flag(sheet, cells);
        Ok(mechanics)
    }

    fn flag(&mut self, sheet: &Sheet, cells: &mut [u8]) {
        let wanted: Vec<bool> = self.legend.iter().map(|own| own.1.is_special()).collect();
        for &at in &self.portals {
            self.special += flag(cells, at as usize);
        }
        for at in sheet.cells_of(&wanted) {
            let tile = &self.legend[sheet.tiles[at] as usize].1;
            if cells[at] == WALL {
                continue;
            }
            if tile.latch != 0 {
                self.latch_cells.push(at as u32);
            }
            self.special += flag_tile(cells, sheet.size, at, tile);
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
            sheet.translate(&Vec::from_iter((0..=u8::MAX).map(|number| number ^ b'0')))
        } else {
            Vec::from_iter(sheet.tiles.iter().flat_map(|tile| tile.to_le_bytes()))
        }
    }
}

impl Placer<'_> {
    /// The open cells on which they stand.
    fn cells_of(&self, names: &[impl AsRef<str>]) -> Vec<usize> {
        self.open(self.sheet.cells_of(&self.sheet.flags(names)))
    }

    fn open(&self, cells: impl IntoIterator<Item = usize>) -> Vec<usize> {
        Vec::from_iter(cells.into_iter().filter(|&at| self.cells[at] != WALL))
    }

    /// Refuses the level, and points at a cell.
    fn refuse<T>(&self, at: usize, cause: &str, help: &str) -> Result<T> {
        let problem: Problem = Problem::new(cause, help);
        Err(self.sheet.point(problem, self.input.text, at))
    }

    fn tile(&self, at: usize) -> Tile<'static> {
        self.mechanics.legend[*self.own.get(&at).unwrap_or(&self.sheet.tiles[at]) as usize].1
    }

    /// Changes the tile of every symbol that goes by a name.
    fn change(&mut self, name: &str, change: impl Fn(Tile<'static>) -> Tile<'static>) {
        let named = self.sheet.flags(&[name]);
        for ((_, tile), is_named) in self.mechanics.legend.iter_mut().zip(named) {
            if is_named {
                *tile = change(*tile);
            }
        }
    }

    /// Gives some cells tiles of their own. Those that had one tile share the new one.
    fn refine(&mut self, cells: &[usize], change: impl Fn(Tile<'static>) -> Tile<'static>) {
        let legend = &mut self.mechanics.legend;
        let mut made: HashMap<u16, u16> = HashMap::new();
        for &at in cells {
            let before = *self.own.get(&at).unwrap_or(&self.sheet.tiles[at]);
            let after = *made.entry(before).or_insert_with(|| {
                let (names, tile) = legend[before as usize].clone();
                legend.push((names, change(tile)));
                (legend.len() - 1) as u16
            });
            self.own.insert(at, after);
        }
    }

    /// A new latch, for the thing on a cell.
    fn latch(&mut self, at: usize) -> Result<u64> {
        if self.latches == u64::BITS {
            let cause =
                "the level has more than 64 keys, doors that spend one, and items to collect";
            let help = "split it, or name the items in `items`, which proves that any number can be reached";
            return self.refuse(at, cause, help);
        }
        self.latches += 1;
        Ok(1 << (self.latches - 1))
    }

    /// A key that lies on no other cell is taken exactly when its cell is collected, so one latch serves for both.
    fn coins(&mut self) -> Result<()> {
        let coins = self.cells_of(&self.input.settings.collect);
        let (mut once, mut again) = (0u64, 0u64);
        if coins.iter().any(|&at| self.tile(at).key != 0) {
            for at in (0..self.cells.len()).filter(|&at| self.cells[at] != WALL) {
                let key = self.tile(at).key;
                (once, again) = (once | key, again | once & key);
            }
        }
        for at in coins {
            let latch = match self.tile(at).key & !again {
                0 => self.latch(at)?,
                own => own & own.wrapping_neg(),
            };
            self.refine(&[at], |tile| tile.coin(latch));
        }
        Ok(())
    }

    /// What a symbol means by itself.
    fn symbols(&mut self) {
        let settings = self.input.settings;
        let symbols = &self.sheet.symbols;
        let items = settings.collect.iter().chain(&settings.items);
        let things: Vec<&String> = settings.door_symbols().chain(items).collect();
        for (number, symbol) in symbols.names.iter().enumerate() {
            let thing = |stack: &Stack| things.iter().find(|name| stack.names.contains(name));
            let thing: Option<&&String> = symbols.stacks.get(number).and_then(thing);
            let name: &String = thing.unwrap_or(&symbol);
            let names: [String; 2] = [symbol.clone(), name.clone()];
            self.mechanics.legend.push((names, Tile::new("")));
        }
        // Of two flags for one symbol the later comes first, and wins.
        for (costly, factor) in settings.costs.iter().rev() {
            self.change(costly, |tile| tile.factor(*factor));
        }
        for item in &settings.items {
            self.change(item, Tile::item);
        }
        for (stack, (_, tile)) in symbols.stacks.iter().zip(&mut self.mechanics.legend) {
            if stack.exits != 0 {
                *tile = tile.exits(stack.exits);
            }
        }
        // An editor's stacks have their exits already.
        if !symbols.stacks.is_empty() {
            return;
        }
        for (ledge, exits) in &settings.one_way {
            self.change(ledge, |tile| match tile.exits {
                ANY_WAY => tile.exits(*exits),
                own => tile.exits(own | exits),
            });
        }
    }

    /// Only an object has fields.
    fn refuse_unlinkable(&self) -> Result<()> {
        let settings = self.input.settings;
        for (name, field) in settings.linked_doors.iter().chain(&settings.linked_portals) {
            let covered = self.sheet.pieces_of(name).flat_map(|piece| &piece.cells);
            let covered: HashSet<&usize> = covered.collect();
            let cells: Vec<usize> = self.cells_of(&[name]);
            if let Some(&at) = cells.iter().find(|at| !covered.contains(at)) {
                let cause = format!(
                    "`{name}` is to be linked by its field `{field}`, but it is no object of an editor's map"
                );
                let help =
                    "make it an object or an entity, or pair it with a symbol in place of `by`";
                return self.refuse(at, &cause, help);
            }
        }
        Ok(())
    }

    fn portals(&mut self) -> Result<()> {
        let mut pairs: Vec<[usize; 2]> = Vec::new();
        for piece in &self.sheet.pieces {
            let open = piece.cells.iter().filter(|&&at| self.cells[at] != WALL);
            pairs.extend(open.filter_map(|&at| Some([at, piece.target?])));
        }
        // Not all that have a linked portal's name lead anywhere.
        let linked: Vec<usize> = pairs.iter().map(|pair| pair[0]).collect();
        self.refine(&linked, Tile::portal);
        for (portal, target) in &self.input.settings.portals {
            pairs.extend(self.pairs_of(portal, target)?);
        }
        sort(&mut pairs);
        pairs.dedup();
        for (index, &[portal, target]) in pairs.iter().enumerate() {
            if index > 0 && pairs[index - 1][0] == portal {
                let help: &str = "name it once in `portals`, and put only one on a cell";
                return self.refuse(portal, "this portal has two targets", help);
            }
            // Whoever is on a twin pad may have arrived there.
            let has_latch = |at: &&usize| self.tile(**at).latch != 0;
            if let Some(&at) = [portal, target].iter().find(has_latch) {
                let cause = "a key, a lever, an item to collect or a door that spends a key is on a portal or its target, where nobody steps on it";
                return self.refuse(at, cause, "move it to the cell beside");
            }
            let number = *self.own.get(&portal).unwrap_or(&self.sheet.tiles[portal]) as usize;
            self.mechanics.legend[number].1.portal = true;
        }
        self.mechanics.portals = pairs.concat().into_iter().map(|at| at as u32).collect();
        Ok(())
    }

    /// Each cell of a portal's symbol, with the cell to which it leads.
    fn pairs_of(&self, portal: &str, target: &str) -> Result<Vec<[usize; 2]>> {
        let (portals, targets) = (self.cells_of(&[portal]), self.cells_of(&[target]));
        let times: String = match targets.len() {
            1 => "once".to_owned(),
            count => counted(count, "time"),
        };
        let problem: Problem = match targets[..] {
            _ if portals.is_empty() => return Ok(Vec::new()),
            [one, other] if portal == target => return Ok(vec![[one, other], [other, one]]),
            _ if portal == target => problem!(
                "the portal `{portal}` leads to its twin, but it stands {times}",
                help = "put it on exactly two cells"
            ),
            [only] => return Ok(portals.iter().map(|&at| [at, only]).collect()),
            [] => problem!(
                "the portal `{portal}` has no target: `{target}` is not in the maze",
                help = "put the target on one cell"
            ),
            _ => problem!(
                "the portal `{portal}` has more than one target: `{target}` stands {times}",
                help = "keep one, or give each pair symbols of its own"
            ),
        };
        let extra: Option<&usize> = targets.get(1 + usize::from(portal == target));
        let at: usize = *extra.unwrap_or(&portals[0]);
        Err(self.sheet.point(problem, self.input.text, at))
    }
}
