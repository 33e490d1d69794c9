//! Explains a goal that only locked doors keep out of reach, where keys are kept and every move can be undone.

use super::draft::{Draft, DraftSpace};
use super::obstacle::{Obstacle, write_rest};
use super::picture::Picture;
use super::repairs::Repairs;
use super::survey::{REACHED, Survey};
use super::text::{Text, line_of, say};
use crate::grid::cell::Cell;
use crate::grid::grid::{Grid, tile};
use crate::grid::limits::MOST_KEYS;
use crate::grid::macros::{each, try_some, unrolled};
use crate::grid::spec::{Ends, Spec};

/// For each key, the set of doors that every way to it passes. A door goes by the bit of its key.
type Behind = [u64; MOST_KEYS];
/// For each key's bit, the cell of a door that it opens.
type Doors = [Option<Cell>; MOST_KEYS];

pub(super) struct LockedDoors {
    behind: Behind,
    /// The keys without which there is no route.
    needed: u64,
    /// The keys that walls do not hide.
    lying_free: u64,
    /// The first cell of each key.
    keys: [Option<Cell>; MOST_KEYS],
    /// Several symbols may share a key. These are the doors that stand on the way to the goal, or else anywhere.
    doors: Doors,
    /// Those that stand on the way to each key.
    toward: [Doors; MOST_KEYS],
}

impl LockedDoors {
    /// `None` unless unlocking the doors would make a route.
    #[inline]
    pub(super) const fn find(grid: Grid<'_>, ends: Ends<'_>, buffer: &mut [u32]) -> Option<Self> {
        let mut survey = Survey::new(grid, ends, buffer);
        let missing = !survey.keys;
        survey.explore(u64::MAX, false);
        let goal = try_some!(survey.target);
        let nowhere = [None; MOST_KEYS];
        let mut locks = Self {
            behind: [0; MOST_KEYS],
            needed: 0,
            lying_free: survey.keys,
            keys: nowhere,
            doors: nowhere,
            toward: [nowhere; MOST_KEYS],
        };
        let standing = locks.locate(&grid, &survey) & missing;
        on_the_way(&grid, &survey, goal, &mut locks.doors);

        each!(for door in 0..MOST_KEYS {
            if standing >> door & 1 != 0 {
                survey.explore(!(1 << door), false);
                locks.needed |= (survey.target.is_none() as u64) << door;
                each!(for key in 0..MOST_KEYS {
                    locks.behind[key] |= ((locks.lying_free & !survey.keys) >> key & 1) << door;
                });
            }
        });
        // Where no one door is in every route, any of them may be the one to mend.
        locks.needed = with_causes(
            &locks.behind,
            if locks.needed == 0 {
                standing
            } else {
                locks.needed
            },
        );
        Some(locks)
    }

    /// Notes each key's cell and the doors before it, given a survey with every door open. Gives the set of doors.
    #[inline]
    const fn locate(&mut self, grid: &Grid<'_>, survey: &Survey<'_, '_>) -> u64 {
        let mut keys = 0;
        let mut doors = 0;
        let mut traced = 0;
        unrolled!(for at in 0..grid.cells.len() {
            let tile = tile!(grid, at);
            if tile.key & !keys != 0 {
                fill(&mut self.keys, tile.key & !keys, grid.size.cell(at));
            }
            while tile.key & !traced != 0 && survey.marks[at] & REACHED != 0 {
                let key = (tile.key & !traced).trailing_zeros() as usize;
                traced |= 1 << key;
                on_the_way(grid, survey, at, &mut self.toward[key]);
                on_the_way(grid, survey, at, &mut self.doors);
            }
            while tile.door & !doors != 0 {
                let key = (tile.door & !doors).trailing_zeros() as usize;
                doors |= 1 << key;
                if self.doors[key].is_none() {
                    self.doors[key] = Some(grid.size.cell(at));
                }
            }
            keys |= tile.key;
        });
        doors
    }

    /// `walled` says that these locks were found with every wall taken away.
    #[inline]
    pub(super) const fn write(
        &self,
        text: &mut Text,
        spec: &Spec<'_>,
        walled: bool,
        space: &mut DraftSpace<'_>,
        buffer: &mut [u32],
    ) {
        let grid = &spec.grid;
        let (culprit, cycle) = deadlock(&self.behind, self.needed);
        let focus = match self.keys[culprit] {
            Some(cell) => cell,
            None => spec.ends.start,
        };
        text.locate(spec, line_of(spec, focus));
        let key = grid.key_symbol(1 << culprit);
        match cycle.count_ones() {
            0 => {
                say!(text, "no route: door `" {symbol(grid, self.doors[culprit])} "` stays locked")
            }
            1 => say!(text, "no route: key `" {key} "` is locked behind its own door `"
                {symbol(grid, self.toward[culprit][culprit])} "`"),
            _ => {
                say!(text, "no route: keys ");
                names(text, grid, cycle, None);
                say!(text, " lock each other away in a cycle");
            }
        }
        let survey = Survey::new(*grid, spec.ends, buffer);
        Picture::region(spec, survey.marks, REACHED, focus).write(
            text,
            b' ',
            ". reached, and keys and doors by their symbols",
        );

        each!(for index in 0..MOST_KEYS {
            if self.needed >> index & 1 != 0 {
                self.note(text, spec, index);
            }
        });
        if walled {
            say!(
                text,
                "\nnote: walls are in the way too, but opening them all would make no route"
            );
        }
        let mut repairs = Repairs::new(Draft::new(*grid, space), spec.ends);
        match self.doors[culprit] {
            // All doors that are linked to nothing share one latch, and the advice is for one of them.
            Some(door) if key.is_empty() => {
                let door = Obstacle::Door(grid.size.at(door));
                repairs.draft.set(door, false)
            }
            _ => repairs.draft.give_key(spec.ends.start, 1 << culprit),
        }
        repairs.finish(None, buffer);
        let also: &str = write_rest(text, spec, repairs.list(), repairs.remainder);
        if key.is_empty() {
            say!(text, "\nhelp: link door `" {symbol(grid, self.doors[culprit])}
                "` to a lever that is reached");
        } else {
            say!(text, "\nhelp: put key `" {key} "` on a cell that is reached");
        }
        say!(text, also);
        text.accept_no_route(spec);
    }

    const fn note(&self, text: &mut Text, spec: &Spec<'_>, key: usize) {
        let grid = &spec.grid;
        let name = grid.key_symbol(1 << key);
        say!(text, "\nnote: door `" {symbol(grid, self.doors[key])});
        if let (true, Some(door)) = (name.is_empty(), self.doors[key]) {
            return say!(text, "` at " {door} " is linked to nothing");
        }
        say!(text, "` needs key `" {name} "`");
        let Some(cell) = self.keys[key] else {
            return say!(text, ", which is not in the maze");
        };
        say!(text, ", at " {cell});
        text.on_line(line_of(spec, cell));
        match self.behind[key] {
            _ if self.lying_free >> key & 1 == 0 => say!(text, ", which is walled off"),
            0 => say!(text, ", which is behind one locked door or another"),
            doors => {
                say!(text, ", which is behind ");
                names(text, grid, doors, Some(&self.toward[key]));
            }
        }
    }
}

/// Notes a cell for each of these keys.
const fn fill(cells: &mut [Option<Cell>; MOST_KEYS], mut keys: u64, cell: Cell) {
    while keys != 0 {
        cells[keys.trailing_zeros() as usize] = Some(cell);
        keys &= keys - 1;
    }
}

/// Notes the first door for each key on the survey's way to a cell.
const fn on_the_way(grid: &Grid<'_>, survey: &Survey<'_, '_>, mut at: usize, doors: &mut Doors) {
    loop {
        if let door @ 1.. = tile!(grid, at).door {
            fill(doors, door, grid.size.cell(at));
        }
        let Some(before) = survey.before(at) else {
            return;
        };
        at = before;
    }
}

/// These doors, those that their keys are behind, and so on.
const fn with_causes(behind: &Behind, mut doors: u64) -> u64 {
    let mut done = 0;
    while doors & !done != 0 {
        let door = (doors & !done).trailing_zeros();
        done |= 1 << door;
        doors |= behind[door as usize];
    }
    doors
}

/// The needed key to blame, and the keys of the cycle that it is in: one that is behind no other door if there is
/// such a key, else one of the smallest cycle.
const fn deadlock(behind: &Behind, needed: u64) -> (usize, u64) {
    let mut best = (0, 0);
    let mut fewest = u32::MAX;
    each!(for key in 0..MOST_KEYS {
        let causes = with_causes(behind, behind[key]);
        let own_fault = causes == 0 || causes >> key & 1 != 0;
        if needed >> key & 1 != 0 && own_fault && causes.count_ones() < fewest {
            (best, fewest) = ((key, causes), causes.count_ones());
        }
    });
    best
}

const fn symbol<'a>(grid: &Grid<'a>, door: Option<Cell>) -> &'a str {
    let Some(cell) = door else {
        panic!("a door that is in the way stands somewhere")
    };
    tile!(grid, grid.size.at(cell)).name
}

/// A list of some keys or, given where they stand, of their doors.
const fn names(text: &mut Text, grid: &Grid<'_>, mut keys: u64, doors: Option<&Doors>) {
    while keys != 0 {
        let key = keys.trailing_zeros() as usize;
        let name = match doors {
            Some(doors) => symbol(grid, doors[key]),
            None => grid.key_symbol(1 << key),
        };
        keys &= keys - 1;
        say!(text, "`" {name} "`");
        text.before_more(keys.count_ones(), " and ");
    }
}
