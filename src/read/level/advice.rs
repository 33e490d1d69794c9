//! Proposes a legend and ends. Advice is pasted unread, so each value either follows from what the grid shows, or is a
//! blank such as `[ROW, COLUMN]`, which does not parse.

use super::legend::Legend;
use crate::read::problem::{Problem, quoted};
use crate::read::settings::Meaning;
use crate::read::sheet::defaults::NUMBERS;
use crate::read::sheet::{Places, Sheet};
use std::collections::HashMap;

pub const PLACE: &str = "[ROW, COLUMN]";
/// A symbol frames the grid if it has so many hundredths of the border.
const BORDER_SHARE: usize = 80;
/// The centre of a micromouse maze.
const MOST_GOALS: usize = 4;
/// The most symbols that a message lists.
const LISTED: usize = 100;

// Common conventions. They only choose between roles that the grid has left open.
const USUAL_WALLS: &str = "#%█▓▒■⬛🧱XxWw*@";
const USUAL_FLOORS: &str = " .0Oo_⬜";
const USUAL_STARTS: &str = "SsPp@MmRr2";
const USUAL_GOALS: &str = "EeGgXx$*FfCcTtb39";

pub struct Advice<'a> {
    pub sheet: &'a Sheet,
    pub legend: Legend<'a>,
    /// How many cells hold each symbol.
    pub counts: &'a [usize],
}

impl<'a> Advice<'a> {
    /// Each symbol that stands in the grid, and how often.
    fn present(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let names = self.sheet.symbols.names.iter().map(String::as_str);
        names
            .zip(self.counts.iter().copied())
            .filter(|&(_, count)| count > 0)
    }

    /// The symbol that has most of the border, round some inside.
    pub fn border(&self) -> Option<&'a str> {
        let (rows, cols) = (self.sheet.size.rows, self.sheet.size.cols);
        if rows.min(cols) < 3 {
            return None;
        }
        let across = (0..cols).flat_map(|col| [col, (rows - 1) * cols + col]);
        let down = (1..rows - 1).flat_map(|row| [row * cols, row * cols + cols - 1]);
        let mut counts: HashMap<u16, usize> = HashMap::new();
        for at in across.chain(down) {
            *counts.entry(self.sheet.tiles[at]).or_default() += 1;
        }
        let all: usize = counts.values().sum();
        let (&tile, _) = counts
            .iter()
            .find(|&(_, count)| 100 * count >= BORDER_SHARE * all)?;
        Some(&self.sheet.symbols.names[usize::from(tile)])
    }

    fn lacks(&self, end: Meaning) -> bool {
        let settings = self.legend.settings;
        let is_placed = match end {
            Meaning::Start => settings.start_at.is_some(),
            _ => settings.goal_at.is_some() || settings.has_no_goal(),
        };
        !is_placed
            && !self.present().any(|(symbol, count)| {
                self.legend.known(symbol) == Some(end) && !self.is_too_common(symbol, count)
            })
    }

    /// Whether a letter is an end only by default, and stands as often as a wall does: `B` for a block.
    fn is_too_common(&self, symbol: &str, count: usize) -> bool {
        count > MOST_GOALS && self.legend.is_end(symbol) && self.legend.declared(symbol).is_none()
    }

    /// The symbols that stand once and that nothing names.
    fn lone(&self) -> Vec<&'a str> {
        let is_text = !self.sheet.is_layered() && !matches!(self.sheet.places, Places::Pixels(_));
        let is_lone = |&(symbol, count): &(&str, usize)| {
            is_text && count == 1 && symbol != " " && self.legend.known(symbol).is_none()
        };
        self.present()
            .filter(is_lone)
            .map(|(symbol, _)| symbol)
            .collect()
    }

    /// The symbols for a start and a goal that are missing. There must be just as many lone ones, or the usual pair.
    pub fn marks(&self) -> [Option<&'a str>; 2] {
        let lone = self.lone();
        let fits = |start: &str, goal: &str| {
            usize::from(is_among(start, USUAL_STARTS)) + usize::from(is_among(goal, USUAL_GOALS))
        };
        let both = |start: &'a str, goal: &'a str| [Some(start), Some(goal)];
        match (
            [Meaning::Start, Meaning::Goal].map(|end| self.lacks(end)),
            &lone[..],
        ) {
            ([true, true], &[first, second]) if fits(first, second) > fits(second, first) => {
                both(first, second)
            }
            ([true, true], &[first, second]) if fits(first, second) < fits(second, first) => {
                both(second, first)
            }
            ([true, false], &[only]) if !is_among(only, USUAL_GOALS) => [Some(only), None],
            ([false, true], &[only]) if !is_among(only, USUAL_STARTS) => [None, Some(only)],
            ([start, goal], _) => {
                let usual =
                    |letters: &[&str]| lone.iter().copied().find(|symbol| letters.contains(symbol));
                let has_both = lone.contains(&"e") && lone.contains(&"g");
                [
                    if start { usual(&["s"]) } else { None },
                    if goal && !has_both {
                        usual(&["e", "g"])
                    } else {
                        None
                    },
                ]
            }
        }
    }

    /// Whether two symbols that stand once look like the ends, though nothing says that they are.
    pub fn has_unused_marks(&self) -> bool {
        let stands = |letters: &[&str]| {
            self.present()
                .any(|(symbol, count)| count == 1 && letters.contains(&symbol))
        };
        let is_usual = matches!(self.marks(), [Some(start), Some(goal)] if is_among(start, USUAL_STARTS) && is_among(goal, USUAL_GOALS));
        is_usual
            || self.sheet.defaults.start.contains(&"S") && stands(&["S"]) && stands(&["G", "E"])
    }

    /// Ends the last help with a setting for each end that is missing.
    pub fn ends(&self, mut problem: Problem) -> Problem {
        let keys = [(Meaning::Start, "start-at"), (Meaning::Goal, "goal-at")];
        for ((end, place), mark) in keys.into_iter().zip(self.marks()) {
            problem = match mark {
                Some(mark) => problem.set(end.name(), quoted(mark)),
                None if self.lacks(end) => problem.set(place, PLACE),
                None => problem,
            };
        }
        problem
    }

    /// Adds a whole legend, for a grid in which some symbols are `in_doubt`.
    pub fn legend(&self, problem: Problem, in_doubt: impl Fn(&str) -> bool) -> Problem {
        let marks = self.marks();
        let (mut walls, mut floors, mut open): (Vec<&str>, Vec<&str>, Vec<&str>) =
            Default::default();
        for (symbol, count) in self
            .present()
            .filter(|(symbol, _)| !marks.contains(&Some(symbol)))
        {
            match self.legend.role(symbol) {
                _ if in_doubt(symbol) || self.is_too_common(symbol, count) => open.push(symbol),
                Some(Meaning::Wall) => walls.push(symbol),
                Some(Meaning::Floor) => floors.push(symbol),
                _ => {}
            }
        }
        // Inside a border of zeros or beside `#`, the ones may be the way.
        let border = self.border();
        let has_other_wall = border == Some("0") || open.contains(&"#");
        if self.sheet.defaults == NUMBERS
            && has_other_wall
            && walls == ["1"]
            && self.legend.declared("1").is_none()
        {
            open.extend(walls.drain(..).chain(floors.drain(..)));
        } else if self.settle(&mut walls, &mut floors, &open) {
            open.clear();
        } else if let Some(at) = open.iter().position(|&symbol| {
            border == Some(symbol) && open.len() > 1 && !is_among(symbol, USUAL_FLOORS)
        }) {
            walls.push(open.remove(at));
        }
        let blank = (!open.is_empty()).then_some("SYMBOLS");
        let values = |symbols: &[&str]| {
            let quoted = symbols.iter().take(LISTED).map(|symbol| quoted(symbol));
            format!(
                "[{}]",
                quoted
                    .chain(blank.map(str::to_owned))
                    .collect::<Vec<String>>()
                    .join(", ")
            )
        };
        let mut problem = if open.is_empty() {
            problem.or("which symbols are walls? To go by the look of the grid")
        } else {
            let listed: Vec<&str> = open.iter().copied().take(LISTED).collect();
            problem.or(format!("which symbols are walls? To share out `{}` among `wall`, `floor`, `start`, `goal` and `items`", listed.join("`, `")))
        };
        problem = problem.set("wall", values(&walls));
        // To declare a space would change what the blanks round the rows are.
        let is_implied = |symbol: &&str| self.legend.known(symbol).is_some();
        if blank.is_some()
            || !floors.contains(&" ")
            || !floors.iter().all(is_implied)
            || self.legend.settings.floor.is_some()
        {
            problem = problem.set("floor", values(&floors));
        }
        if marks == [None; 2] {
            problem
        } else {
            self.ends(problem)
        }
    }

    /// Gives the `open` symbols their roles, if the grid leaves one way to do so: a maze has a wall and a floor.
    fn settle(
        &self,
        walls: &mut Vec<&'a str>,
        floors: &mut Vec<&'a str>,
        open: &[&'a str],
    ) -> bool {
        let lone = self.lone();
        let border = self.border();
        let is_wall = |symbol: &str| {
            (border == Some(symbol) || is_among(symbol, USUAL_WALLS))
                && !is_among(symbol, USUAL_FLOORS)
        };
        let is_pair = |wall: &str, floor: &str| {
            !is_among(wall, USUAL_FLOORS)
                && !is_wall(floor)
                && (border == Some(wall) || is_among(floor, USUAL_FLOORS))
        };
        let (wall, floor) = match (walls.is_empty(), floors.is_empty(), open) {
            _ if open.iter().any(|symbol| lone.contains(symbol)) => return false,
            (true, false, &[only]) => (Some(only), None),
            (_, false, [_, _, ..]) if open.iter().all(|symbol| is_among(symbol, "+-|")) => {
                walls.extend(open);
                return true;
            }
            (false, true, &[only]) if !is_wall(only) => (None, Some(only)),
            (true, true, &[first, second]) if is_pair(first, second) => (Some(first), Some(second)),
            (true, true, &[first, second]) if is_pair(second, first) => (Some(second), Some(first)),
            _ => return open.is_empty(),
        };
        if let Some(wall) = wall {
            walls.push(wall);
        }
        if let Some(floor) = floor {
            floors.push(floor);
        }
        true
    }
}

fn is_among(symbol: &str, usual: &str) -> bool {
    symbol
        .parse::<char>()
        .is_ok_and(|symbol| usual.contains(symbol))
}
