//! Gives doors, keys and levers their latches.

use super::Placing;
use crate::grid::grid::WALL;
use crate::grid::tile::Tile;
use crate::read::limits::MOST_KEYS;
use crate::read::problem::Problem;
use crate::read::settings::key_symbols;
use crate::read::sort::sort;
use std::collections::{HashMap, HashSet};

impl Placing<'_> {
    /// Only a key whose door is in this maze counts, since each one may double the search.
    pub(super) fn locks(&mut self) -> Result<(), Problem> {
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
    fn levers(&mut self) -> Result<(), Problem> {
        let (sheet, settings) = (self.sheet, self.input.settings);
        // By the lever's cell. The doors that nothing is linked to share a latch that nothing sets, and that has no name.
        let mut latches: HashMap<Option<usize>, u64> = HashMap::new();
        let mut needs: HashMap<usize, u64> = HashMap::new();
        for (name, _) in &settings.linked_doors {
            for door in sheet.pieces_of(name) {
                let cells: Vec<usize> = door
                    .cells
                    .iter()
                    .copied()
                    .filter(|&at| self.cells[at] != WALL)
                    .collect();
                let Some(&first) = cells.first() else {
                    continue;
                };
                let mut levers: Vec<(Option<usize>, &str)> = door
                    .levers
                    .iter()
                    .map(|lever| (Some(lever.at), lever.name.as_str()))
                    .collect();
                if levers.is_empty()
                    && !settings
                        .doors
                        .iter()
                        .any(|(locked, _)| door.names.contains(locked))
                {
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
    fn lever(&mut self, at: Option<usize>, name: &str, door: usize) -> Result<u64, Problem> {
        if self.latches as usize >= MOST_KEYS {
            let cause =
                format!("the level has more than {MOST_KEYS} levers and keys that are kept");
            return Err(self.problem(
                door,
                cause,
                "split it, since each one may double the search",
            ));
        }
        let latch = self.latch(door)?;
        self.refine(at.as_slice(), |tile| tile.key(tile.key | latch));
        self.name_key(name, latch);
        Ok(latch)
    }

    fn spent_key(&mut self, key: &str, doors: &[&str]) -> Result<(), Problem> {
        let mut keys = 0;
        for at in self.cells_of(&[key]) {
            let lying_here = self
                .sheet
                .pieces_of(key)
                .filter(|piece| piece.home == Some(at));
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
            self.sheet
                .pieces_of(name)
                .find(|door| !door.levers.is_empty())?
                .home
        };
        if let Some(at) = doors.iter().find_map(has_levers) {
            let cause = format!("a door that spends the key `{key}` has levers too");
            return Err(self.problem(at, cause, "make it two doors, one behind the other"));
        }
        self.refuse_two_locks(doors)?;
        let doors = self.whole_doors(doors)?;
        let latches: Vec<u64> = doors
            .iter()
            .map(|door| self.latch(door[0]))
            .collect::<Result<_, _>>()?;
        let all = latches.iter().sum();
        for (door, own) in doors.iter().zip(latches) {
            self.refine(door, |tile| tile.door(keys).spending(own, all));
        }
        Ok(())
    }

    /// The cells of each door that has one of these names. An object is one door, however many cells it covers.
    fn whole_doors(&self, names: &[&str]) -> Result<Vec<Vec<usize>>, Problem> {
        let mut taken: HashSet<usize> = HashSet::new();
        let mut doors: Vec<Vec<usize>> = Vec::new();
        let pieces = self
            .sheet
            .pieces
            .iter()
            .filter(|piece| piece.names.iter().any(|own| names.contains(&own.as_str())));
        for piece in pieces.rev() {
            let open = || {
                piece
                    .cells
                    .iter()
                    .copied()
                    .filter(|&at| self.cells[at] != WALL)
            };
            let own: Vec<usize> = open().filter(|&at| taken.insert(at)).collect();
            if !own.is_empty() {
                doors.push(own);
            } else if let Some(at) = open().next() {
                return Err(self.problem(
                    at,
                    "two doors that each spend a key stand on one cell".to_owned(),
                    "move one of them",
                ));
            }
        }
        doors.reverse();
        doors.extend(
            self.cells_of(names)
                .into_iter()
                .filter(|at| !taken.contains(at))
                .map(|at| vec![at]),
        );
        Ok(doors)
    }

    /// Makes a tile that no cell has, by which messages name a key.
    fn name_key(&mut self, key: &str, latches: u64) {
        self.key_names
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
}
