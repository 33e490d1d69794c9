//! Gives doors, keys and levers their latches.

use super::Placer;
use crate::grid::Tile;
use crate::read::limits::MOST_KEYS;
use crate::read::settings::key_symbols;
use crate::read::sheet::Piece;
use crate::read::{Result, sort};
use std::collections::{HashMap, HashSet};

impl Placer<'_> {
    /// Only a key whose door is in this maze counts, since each one may double the search.
    pub(super) fn locks(&mut self) -> Result<()> {
        let settings = self.input.settings;
        let stands = |(door, key): &&(String, String)| {
            let first = settings.doors.iter().find(|other| other.0 == *door);
            first.is_some_and(|first| first.1 == *key) && !self.cells_of(&[door]).is_empty()
        };
        let standing: Vec<&(String, String)> = settings.doors.iter().filter(stands).collect();
        let keys = key_symbols(standing.iter().copied()).into_iter();
        let (spent, kept): (Vec<&str>, Vec<&str>) =
            keys.partition(|key| settings.spent.iter().any(|spent| spent == key));
        let doors_of = |key: &str| {
            let pairs = standing.iter().filter(|pair| pair.1 == key);
            Vec::from_iter(pairs.map(|(door, _)| door.as_str()))
        };
        for key in kept {
            let latch = self.latch(0)?;
            self.change(key, |tile| tile.key(tile.key | latch));
            self.name_key(key, latch);
            self.refuse_two_locks(&doors_of(key))?;
            for door in doors_of(key) {
                self.change(door, |tile| tile.door(latch));
            }
        }
        if cfg!(feature = "editors") {
            self.levers()?;
        }
        for key in spent {
            self.spent_key(key, &doors_of(key))?;
        }
        Ok(())
    }

    /// A lever is a key that is kept. Its doors need it beside any others, and beside a key of their own.
    fn levers(&mut self) -> Result<()> {
        let (sheet, settings) = (self.sheet, self.input.settings);
        // By the lever's cell. The doors that nothing is linked to share a latch that nothing sets, and that has no name.
        let mut latches: HashMap<Option<usize>, u64> = HashMap::new();
        let mut needs: HashMap<usize, u64> = HashMap::new();
        for (name, _) in &settings.linked_doors {
            for door in sheet.pieces_of(name) {
                let cells: Vec<usize> = self.open(door.cells.clone());
                let Some(&first) = cells.first() else {
                    continue;
                };
                let levers = door.levers.iter().map(|own| (Some(own.at), &own.name[..]));
                let mut levers: Vec<(Option<usize>, &str)> = levers.collect();
                if levers.is_empty() && !settings.is_locked(&door.names) {
                    levers.push((None, ""));
                }
                let mut needed = 0;
                for (at, name) in levers {
                    let latch = match latches.get(&at) {
                        Some(&latch) => latch,
                        None => self.lever(at, name, first)?,
                    };
                    latches.insert(at, latch);
                    needed |= latch;
                }
                for at in cells {
                    *needs.entry(at).or_default() |= needed;
                }
            }
        }
        let mut doors: Vec<(u64, usize)> =
            needs.into_iter().map(|(at, needed)| (needed, at)).collect();
        doors.retain(|&(needed, _)| needed != 0);
        sort(&mut doors);
        for alike in doors.chunk_by(|one, other| one.0 == other.0) {
            let cells: Vec<usize> = alike.iter().map(|&(_, at)| at).collect();
            self.refine(&cells, |tile| tile.door(tile.door | alike[0].0));
        }
        Ok(())
    }

    /// A new latch for a lever of the door on a cell.
    fn lever(&mut self, at: Option<usize>, name: &str, door: usize) -> Result<u64> {
        if self.latches as usize >= MOST_KEYS {
            let cause =
                format!("the level has more than {MOST_KEYS} levers and keys that are kept");
            let help: &str = "split it, since each one may double the search";
            return self.refuse(door, &cause, help);
        }
        let latch = self.latch(door)?;
        self.refine(at.as_slice(), |tile| tile.key(tile.key | latch));
        self.name_key(name, latch);
        Ok(latch)
    }

    fn spent_key(&mut self, key: &str, doors: &[&str]) -> Result<()> {
        let mut keys = 0;
        for at in self.cells_of(&[key]) {
            let lying_here = self.sheet.pieces_of(key).filter(|own| own.home == Some(at));
            for _ in 0..lying_here.count().max(1) {
                let latch = self.latch(at)?;
                self.refine(&[at], |tile| tile.key(tile.key | latch));
                keys |= latch;
            }
        }
        // A door needs some key to name, so one that is missing has a latch that nothing sets.
        let keys = if keys == 0 { self.latch(0)? } else { keys };
        self.name_key(key, keys);
        let has_levers = |name: &&str| {
            let mut doors = self.sheet.pieces_of(name);
            doors.find(|door| !door.levers.is_empty())?.home
        };
        if let Some(at) = doors.iter().find_map(has_levers) {
            let cause: String = format!("a door that spends the key `{key}` has levers too");
            return self.refuse(at, &cause, "make it two doors, one behind the other");
        }
        self.refuse_two_locks(doors)?;
        let doors = self.whole_doors(doors)?;
        let latches = doors.iter().map(|door| self.latch(door[0]));
        let latches: Vec<u64> = latches.collect::<Result<_, _>>()?;
        let all = latches.iter().sum();
        for (door, own) in doors.iter().zip(latches) {
            self.refine(door, |tile| tile.door(keys).spending(own, all));
        }
        Ok(())
    }

    /// The cells of each door that has one of these names. An object is one door, however many cells it covers.
    fn whole_doors(&self, names: &[&str]) -> Result<Vec<Vec<usize>>> {
        let mut taken: HashSet<usize> = HashSet::new();
        let mut doors: Vec<Vec<usize>> = Vec::new();
        let is_door = |piece: &&Piece| piece.names.iter().any(|own| names.contains(&own.as_str()));
        for piece in self.sheet.pieces.iter().filter(is_door).rev() {
            let open: Vec<usize> = self.open(piece.cells.clone());
            let mut own: Vec<usize> = open.clone();
            own.retain(|&at| taken.insert(at));
            if !own.is_empty() {
                doors.push(own);
            } else if let Some(&at) = open.first() {
                let cause: &str = "two doors that each spend a key stand on one cell";
                return self.refuse(at, cause, "move one of them");
            }
        }
        doors.reverse();
        let mut single: Vec<usize> = self.cells_of(names);
        single.retain(|at| !taken.contains(at));
        doors.extend(single.into_iter().map(|at| vec![at]));
        Ok(doors)
    }

    /// Makes a tile that no cell has, by which messages name a key.
    fn name_key(&mut self, key: &str, latches: u64) {
        self.key_names
            .push(([key; 2].map(str::to_owned), Tile::new("").key(latches)));
    }

    fn refuse_two_locks(&self, doors: &[&str]) -> Result<()> {
        let cause: &str = "two doors with different keys stand on one cell";
        let cells: Vec<usize> = self.cells_of(doors);
        match cells.into_iter().find(|&at| self.tile(at).door != 0) {
            Some(at) => self.refuse(at, cause, "move one of them"),
            None => Ok(()),
        }
    }
}
