//! The cells of an editor's map, on which tiles and objects are laid. Each leaves its names there.
//!
//! Only the names that the settings use are kept on a cell. The others are counted, for the error that lists them.

use crate::read::files::unicode::plain;
use crate::read::problem::{Problem, closest, counted, quoted};
use crate::read::settings::{Meaning, Settings};
use crate::read::sheet::defaults::NONE;
use crate::read::sheet::symbols::{MOST_SYMBOLS, Stack, canonical};
use crate::read::sheet::{Places, Sheet};
use crate::read::source::Input;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

/// The most names that a message lists.
const LISTED: usize = 60;
/// What the names of each role often hold, for an example in that message.
const HINTS: [(&str, &[&str]); 3] = [
    ("wall", &["wall", "solid", "colli", "block"]),
    ("start", &["start", "spawn", "player", "hero"]),
    ("goal", &["goal", "exit", "finish", "stairs", "end"]),
];
/// Of a cell's names, the one whose key comes first here is its symbol.
const PRECEDENCE: [&str; 10] = [
    "start", "goal", "doors", "collect", "items", "portals", "one-way", "wall", "costs", "floor",
];

/// An object's place in pixels, from the map's top left, as x and y.
#[derive(Clone, Copy)]
pub struct Area {
    pub from: [f64; 2],
    pub to: [f64; 2],
}

/// Names that are laid together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Brush(usize);

struct BrushNames {
    all: Vec<String>,
    used: Vec<String>,
    door: Option<usize>,
    count: usize,
    /// For each stack, one more than the stack that it becomes under this brush, or 0 if that is not yet known.
    turns_into: Vec<u16>,
}

pub struct Canvas<'a> {
    settings: &'a Settings,
    sheet: Sheet,
    /// A cell's width and height in pixels.
    cell: [f64; 2],
    stacks: HashMap<Stack, u16>,
    brushes: Vec<BrushNames>,
    /// What stands on the cells that an object with a role was laid on.
    things: HashMap<usize, String>,
    /// Names that the map could have, by its tilesets or definitions.
    pub defined: BTreeSet<String>,
}

impl<'a> Canvas<'a> {
    pub fn new(
        rows: usize,
        cols: usize,
        cell: [f64; 2],
        input: &Input<'a>,
    ) -> Result<Self, Problem> {
        let mut sheet = Sheet::blank(NONE, rows, cols, input)?;
        sheet.symbols.stacks = vec![Stack::default()];
        let stacks = HashMap::from([(Stack::default(), 0)]);
        Ok(Self {
            settings: input.settings,
            sheet,
            cell,
            stacks,
            brushes: Vec::new(),
            things: HashMap::new(),
            defined: BTreeSet::new(),
        })
    }

    pub fn size(&self) -> [usize; 2] {
        [self.sheet.size.cols, self.sheet.size.rows]
    }

    pub fn uses(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.key(&spelling(name)).is_some())
    }

    fn key(&self, name: &str) -> Option<&'static str> {
        self.settings.keys_of(name).first().map(|key| key.name)
    }

    pub fn brush(&mut self, names: &[String]) -> Brush {
        let all: BTreeSet<String> = names
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| spelling(name))
            .collect();
        let used = all
            .iter()
            .filter(|name| self.key(name).is_some())
            .cloned()
            .collect();
        self.brushes.push(BrushNames {
            all: Vec::from_iter(all),
            used,
            door: None,
            count: 0,
            turns_into: Vec::new(),
        });
        Brush(self.brushes.len() - 1)
    }

    /// Lays a brush on the cell in a column and a row, unless that is off the map.
    pub fn paint(&mut self, x: i64, y: i64, Brush(brush): Brush) -> Result<(), Problem> {
        let size = self.sheet.size;
        self.brushes[brush].count += 1;
        if self.brushes[brush].used.is_empty()
            || x < 0
            || y < 0
            || x >= size.cols as i64
            || y >= size.rows as i64
        {
            return Ok(());
        }
        let at = y as usize * size.cols + x as usize;
        let before = self.sheet.tiles[at] as usize;
        if self.brushes[brush]
            .turns_into
            .get(before)
            .is_none_or(|&after| after == 0)
        {
            let mut stack = self.sheet.symbols.stacks[before].clone();
            stack.names.extend(self.brushes[brush].used.iter().cloned());
            stack.names.sort_unstable();
            stack.names.dedup();
            stack.door = self.brushes[brush].door.or(stack.door);
            let after = self.number(stack)?;
            let turns_into = &mut self.brushes[brush].turns_into;
            turns_into.resize(turns_into.len().max(before + 1), 0);
            turns_into[before] = after + 1;
        }
        self.sheet.tiles[at] = self.brushes[brush].turns_into[before] - 1;
        Ok(())
    }

    fn number(&mut self, stack: Stack) -> Result<u16, Problem> {
        let stacks = &mut self.sheet.symbols.stacks;
        if stacks.len() == MOST_SYMBOLS {
            return Err(Problem::new(
                format!("the map has more than {MOST_SYMBOLS} different kinds of cell"),
                "name fewer things in the settings",
            ));
        }
        Ok(*self.stacks.entry(stack).or_insert_with_key(|stack| {
            stacks.push(stack.clone());
            stacks.len() as u16 - 1
        }))
    }

    /// The columns and the rows whose centres an area holds.
    pub fn covered(&self, area: Area) -> [Range<i64>; 2] {
        [0, 1].map(|axis| {
            let [from, to] = [area.from[axis], area.to[axis]]
                .map(|pixel| (pixel / self.cell[axis] - 0.5).ceil() as i64);
            from.max(0)..to.min(self.size()[axis] as i64)
        })
    }

    pub fn fill(&mut self, area: Area, brush: Brush) -> Result<(), Problem> {
        let [xs, ys] = self.covered(area);
        ys.into_iter()
            .try_for_each(|y| xs.clone().try_for_each(|x| self.paint(x, y, brush)))
    }

    /// Lays an object, which `label` names as its editor does. It covers the cells whose centres it holds, and the one
    /// under its own centre. What stands on one cell stands there.
    pub fn lay(
        &mut self,
        names: &[String],
        area: Area,
        label: impl Fn() -> String,
    ) -> Result<(), Problem> {
        let [x, y] = [0, 1]
            .map(|axis| (area.from[axis].midpoint(area.to[axis]) / self.cell[axis]).floor() as i64);
        let whole = self.brush(names);
        let used = self.brushes[whole.0].used.clone();
        let wide: Vec<String> = used
            .iter()
            .filter(|name| !self.stands_on_one_cell(name))
            .cloned()
            .collect();
        let [cols, rows] = self.size().map(|len| len as i64);
        let inside = (0..cols).contains(&x) && (0..rows).contains(&y);
        let [xs, ys] = self.covered(area);
        if !inside
            && (wide.len() < used.len()
                || !used.is_empty()
                    && (xs.is_empty() || ys.is_empty())
                    && self.key(&used[0]) != Some("wall"))
        {
            return Err(Problem::new(
                format!("{} is outside the map", label()),
                "move it onto the map",
            ));
        }
        let door = self
            .settings
            .doors
            .iter()
            .any(|(door, key)| used.contains(door) && self.settings.spent.contains(key))
            .then_some(whole.0);
        if !wide.is_empty() {
            let spread = self.brush(&wide);
            (self.brushes[spread.0].door, self.brushes[spread.0].all) = (door, Vec::new());
            self.fill(area, spread)?;
            let is_long = |range: &Range<i64>| range.end - range.start > 1;
            if (xs.is_empty() && is_long(&ys) || ys.is_empty() && is_long(&xs))
                && wide.iter().any(|name| self.key(name) == Some("wall"))
            {
                let cause = format!(
                    "{} is a wall too thin to hold any cell's centre, so only the cell under its own is closed",
                    label()
                );
                self.sheet.notes.warnings.push(Problem::new(
                    cause,
                    "widen it over the centres of the cells that it is to close",
                ));
            }
        }
        self.brushes[whole.0].door = door;
        self.things
            .extend((inside && !used.is_empty()).then(|| ((y * cols + x) as usize, label())));
        self.paint(x, y, whole)
    }

    fn stands_on_one_cell(&self, name: &String) -> bool {
        let Settings {
            start,
            items,
            collect,
            doors,
            portals,
            ..
        } = self.settings;
        start
            .iter()
            .flatten()
            .chain(items)
            .chain(collect)
            .chain(doors.iter().chain(portals).map(|(_, second)| second))
            .any(|other| other == name)
    }

    /// Makes a wall of each cell for which `is_void` holds, given its index.
    pub fn close(&mut self, is_void: impl Fn(usize) -> bool) -> Result<(), Problem> {
        let void = self.number(Stack {
            wall: true,
            ..Stack::default()
        })?;
        self.sheet
            .tiles
            .iter_mut()
            .enumerate()
            .filter(|(at, _)| is_void(*at))
            .for_each(|(_, tile)| *tile = void);
        Ok(())
    }

    /// `origin` is the x and y that the editor shows for the first cell.
    pub fn finish(mut self, format: &'static str, origin: [i64; 2]) -> Result<Sheet, Problem> {
        let mut found: BTreeMap<&str, usize> = BTreeMap::new();
        for brush in self.brushes.iter().filter(|brush| brush.count > 0) {
            brush
                .all
                .iter()
                .for_each(|name| *found.entry(name).or_default() += brush.count);
        }
        let Settings { wall, floor, .. } = self.settings;
        let is_here = |name: &String| {
            found.contains_key(name.as_str())
                || self
                    .defined
                    .iter()
                    .any(|defined| spelling(defined) == *name)
        };
        match (wall, floor) {
            (None, None) => {
                return Err(unnamed(
                    "nothing says which of this map's names are walls".to_owned(),
                    &found,
                    self.settings,
                ));
            }
            (Some(walls), _) if !walls.is_empty() && !walls.iter().any(is_here) => {
                let cause = format!(
                    "`wall` names `{}`, which nothing in this map is called",
                    walls[0]
                );
                return Err(match closest(&walls[0], found.keys().copied()) {
                    Some(name) => Problem::new(cause, format!("did you mean `{name}`? Then"))
                        .set("wall", quoted(name)),
                    None => unnamed(cause, &found, self.settings),
                });
            }
            _ => {}
        }
        self.sheet.notes.other_names = found.keys().map(|name| name.to_string()).collect();
        let rank = |name: &&String| {
            PRECEDENCE
                .iter()
                .position(|&key| Some(key) == self.key(name))
        };
        let has = |stack: &Stack, list: &Option<Vec<String>>| {
            list.iter().flatten().any(|name| stack.names.contains(name))
        };
        let others_are_walls = self.settings.other_symbols(|_| true) == Some(Meaning::Wall);
        let mut stacks = self.sheet.symbols.stacks.clone();
        for stack in &mut stacks {
            stack.wall |= has(stack, wall) || others_are_walls && !has(stack, floor);
        }
        let symbol = |stack: &Stack| {
            stack
                .names
                .iter()
                .min_by_key(rank)
                .map_or(if stack.wall { "#" } else { " " }, String::as_str)
                .to_owned()
        };
        self.sheet.symbols.names = stacks.iter().map(symbol).collect();
        self.sheet.symbols.stacks = stacks;
        Ok(Sheet {
            places: Places::Editor(origin, self.things),
            ..self.sheet.named(format)
        })
    }
}

/// A name as the settings hold it.
fn spelling(name: &str) -> String {
    canonical(&plain(name.to_owned())).into_owned()
}

/// Lists the names, and the lines to add. A likely name is only an example: nothing is guessed.
fn unnamed(cause: String, found: &BTreeMap<&str, usize>, settings: &Settings) -> Problem {
    let mut names: Vec<(&str, usize)> = found.iter().map(|(&name, &count)| (name, count)).collect();
    names.sort_by_key(|&(name, _)| (name.contains(':'), name.len() > LISTED));
    let list: Vec<String> = names
        .iter()
        .take(LISTED)
        .map(|&(name, count)| format!("`{name:.LISTED$}` ({count})"))
        .collect();
    let more = if names.len() > LISTED {
        format!(", and {}", counted(names.len() - LISTED, "other"))
    } else {
        String::new()
    };
    let problem = Problem::new(
        cause,
        format!(
            "its names are {}{more}",
            if list.is_empty() {
                "none".to_owned()
            } else {
                list.join(", ")
            }
        ),
    );
    let wanted = [
        true,
        settings.start.is_none() && settings.start_at.is_none(),
        settings.goal.is_none() && settings.goal_at.is_none(),
    ];
    HINTS.iter().zip(wanted).filter(|(_, wanted)| *wanted).fold(
        problem.or("pick the names of all the walls, and of the ends. With those"),
        |problem, ((key, hints), _)| {
            let likely = names.iter().filter(|(name, _)| {
                !name.contains(':') && hints.iter().any(|hint| name.to_lowercase().contains(hint))
            });
            let likely: Vec<String> = likely
                .map(|(name, _)| quoted(name))
                .take(if *key == "wall" { LISTED } else { 1 })
                .collect();
            problem.set(
                key,
                match &likely[..] {
                    [] => quoted("NAME"),
                    [only] => only.clone(),
                    several => format!("[{}]", several.join(", ")),
                },
            )
        },
    )
}
