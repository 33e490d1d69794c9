//! The cells of an editor's map. Each keeps the declared names of all that is painted on it, as a `Stack`.

use super::footprint::{Run, Window};
use crate::grid::{max, min};
use crate::read::sheet::symbols::MOST_SYMBOLS;
use crate::read::{Result, Settings, Sheet, Stack, problem};
use std::collections::HashMap;
use std::ops::Range;

/// Of a cell's names, the one whose key comes first here is its symbol. A lever has no key, and goes with the doors.
const PRECEDENCE: [&str; 11] = [
    "start", "goal", "doors", "collect", "items", "portals", "one-way", "wall", "costs", "floor",
    "opens",
];
/// In a brush's cache, a stack that it has not painted yet.
const UNKNOWN: u16 = u16::MAX;

/// What painting does to a cell.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Paint {
    pub names: Vec<String>,
    /// Makes it a wall, or floor whatever it was.
    pub wall: Option<bool>,
    /// That wall covers the whole cell.
    pub fills: bool,
    /// Ways in which it can be left.
    pub exits: u8,
}

#[derive(Clone, Copy)]
pub struct Brush(usize);

pub struct Surface {
    pub sheet: Sheet,
    /// The cells that can be painted now.
    pub window: Window,
    numbers: HashMap<Stack, u16>,
    brushes: HashMap<Paint, Brush>,
    /// Each brush's paint, with a cache of the stack that results from painting each stack.
    paints: Vec<(Paint, Vec<u16>)>,
}

impl Surface {
    pub fn new(mut sheet: Sheet) -> Self {
        sheet.symbols.stacks = vec![Stack::default()];
        Self {
            window: [0..sheet.size.cols as i64, 0..sheet.size.rows as i64],
            sheet,
            numbers: HashMap::from([(Stack::default(), 0)]),
            brushes: HashMap::new(),
            paints: Vec::new(),
        }
    }

    pub fn whole(&self) -> Window {
        [self.sheet.size.cols, self.sheet.size.rows].map(|len| 0..len as i64)
    }

    /// The cells of a run that are in the window.
    pub fn indices(&self, run: &Run) -> Range<usize> {
        let [xs, ys] = &self.window;
        // This runs for every tile in a build script that is not optimised, so it makes no calls.
        let (from, to): (i64, i64) = (max!(run.xs.start, xs.start), min!(run.xs.end, xs.end));
        if run.y < ys.start || run.y >= ys.end || from >= to {
            return 0..0;
        }
        let row = run.y as usize * self.sheet.size.cols;
        row + from as usize..row + to as usize
    }

    pub fn index(&self, cell: [i64; 2]) -> Option<usize> {
        self.indices(&Run::cell(cell)).next()
    }

    pub fn brush(&mut self, paint: Paint) -> Brush {
        *self.brushes.entry(paint).or_insert_with_key(|paint| {
            self.paints.push((paint.clone(), Vec::new()));
            Brush(self.paints.len() - 1)
        })
    }

    pub fn paint(&mut self, cells: Range<usize>, brush: Brush) -> Result<()> {
        let mut at = cells.start;
        while at < cells.end {
            let before = self.sheet.tiles[at];
            let after = self.painted(before as usize, brush)?;
            let tiles = &mut self.sheet.tiles[..];
            while at < cells.end && tiles[at] == before {
                tiles[at] = after;
                at += 1;
            }
        }
        Ok(())
    }

    fn painted(&mut self, before: usize, Brush(brush): Brush) -> Result<u16> {
        let (paint, made) = &mut self.paints[brush];
        if before >= made.len() {
            made.resize(before + 1, UNKNOWN);
        }
        if made[before] != UNKNOWN {
            return Ok(made[before]);
        }
        let mut stack = self.sheet.symbols.stacks[before].clone();
        stack.names.extend(paint.names.iter().cloned());
        stack.names.sort_unstable();
        stack.names.dedup();
        stack.wall = stack.is_void || paint.wall.unwrap_or(stack.wall);
        stack.is_filled = stack.wall && (stack.is_filled || paint.fills);
        stack.exits |= paint.exits;
        let after = self.number(stack)?;
        self.paints[brush].1[before] = after;
        Ok(after)
    }

    fn number(&mut self, stack: Stack) -> Result<u16> {
        let stacks = &mut self.sheet.symbols.stacks;
        if stacks.len() == MOST_SYMBOLS {
            return Err(problem!(
                "the map has more than {MOST_SYMBOLS} different kinds of cell",
                help = "name fewer things in the settings"
            ));
        }
        Ok(*self.numbers.entry(stack).or_insert_with_key(|stack| {
            stacks.push(stack.clone());
            stacks.len() as u16 - 1
        }))
    }

    /// Makes every cell a wall that nothing opens, until a level claims it.
    pub fn void(&mut self) -> Result<()> {
        let void = self.number(Stack {
            wall: true,
            is_filled: true,
            is_void: true,
            ..Stack::default()
        })?;
        self.sheet.tiles.fill(void);
        Ok(())
    }

    /// Makes empty floor of a level's cells. False if another level has claimed one.
    pub fn claim(&mut self, [xs, ys]: &Window) -> bool {
        ys.clone().all(|y| {
            let row = self.indices(&Run { xs: xs.clone(), y });
            let tiles = &mut self.sheet.tiles[row];
            let is_free = !tiles.contains(&0);
            tiles.fill(0);
            is_free
        })
    }

    pub fn is_wall(&self, at: usize, settings: &Settings) -> bool {
        is_wall(self.sheet.stack(at), settings)
    }

    /// Whether a cell is on the map and no wall, once all is painted.
    pub fn is_open(&self, cell: [i64; 2], settings: &Settings) -> bool {
        self.index(cell)
            .is_some_and(|at| !self.is_wall(at, settings))
    }

    /// Whether a cell is off the map, or a wall from border to border.
    pub fn is_block(&self, cell: [i64; 2], settings: &Settings) -> bool {
        self.index(cell).is_none_or(|at| {
            self.sheet.stack(at).is_filled || lacks_floor(self.sheet.stack(at), settings)
        })
    }

    /// Gives each stack its symbol and its role.
    pub fn finish(mut self, settings: &Settings) -> Sheet {
        let rank = |name: &&String| {
            let first = settings.keys_of(name).first();
            let key: &str = first.map_or("doors", |key| key.name);
            PRECEDENCE.iter().position(|&other| other == key)
        };
        let symbols = &mut self.sheet.symbols;
        symbols.names.clear();
        for stack in &mut symbols.stacks {
            stack.wall = is_wall(stack, settings);
            let bare = if stack.wall { "#" } else { " " };
            let symbol: Option<&String> = stack.names.iter().min_by_key(rank);
            symbols.names.push(symbol.cloned().unwrap_or(bare.into()));
        }
        self.sheet
    }
}

fn is_wall(stack: &Stack, settings: &Settings) -> bool {
    stack.wall || lacks_floor(stack, settings)
}

/// Whether a cell needs a floor to be open, and has none.
fn lacks_floor(stack: &Stack, settings: &Settings) -> bool {
    let is_floor = |name: &String| settings.names("floor", name) || settings.names("opens", name);
    settings.needs_floor() && !stack.names.iter().any(is_floor)
}
