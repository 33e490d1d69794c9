//! Proposes a legend and ends. Advice is pasted unread, so each value either follows from what the grid shows, or is a
//! blank such as `[ROW, COLUMN]`, which does not parse.

use super::legend::Legend;
use crate::read::problem::{Problem, counted, quoted};
use crate::read::sheet::defaults::Meaning;
use crate::read::sheet::{Places, Sheet};
use std::collections::HashSet;

pub const PLACE: &str = "[ROW, COLUMN]";
/// The centre of a micromouse maze.
const MOST_GOALS: usize = 4;
/// The most symbols that a message lists.
const LISTED: usize = 100;

/// Symbols that people mean as walls in any kind of file.
pub const WALL_LIKE: [&str; 8] = ["#", "%", "█", "▓", "▒", "■", "⬛", "🧱"];
/// Symbols that are usually separators or quotes, and no cells.
pub const SEPARATOR_LIKE: [&str; 6] = ["|", "\"", "'", ",", ";", "\\"];

// Common conventions. They only choose between roles that the grid has left open.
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

    /// The one symbol that makes a closed border round some inside. A symbol that stands once may lie in it.
    pub fn border(&self) -> Option<&'a str> {
        let (rows, cols) = (self.sheet.size.rows, self.sheet.size.cols);
        if rows.min(cols) < 3 {
            return None;
        }
        let across = (0..cols).flat_map(|col| [col, (rows - 1) * cols + col]);
        let down = (1..rows - 1).flat_map(|row| [row * cols, row * cols + cols - 1]);
        let mut tiles = across
            .chain(down)
            .map(|at| usize::from(self.sheet.tiles[at]))
            .filter(|&tile| self.counts[tile] > 1);
        let first: usize = tiles.next()?;
        tiles
            .all(|tile| tile == first)
            .then_some(&self.sheet.symbols.names[first])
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

    /// Adds a whole legend, for a grid in which some symbols are `unknown`.
    pub fn legend(&self, problem: Problem, unknown: &[&str]) -> Problem {
        let marks = self.marks();
        let Shares {
            walls,
            floors,
            undecided,
        } = self.share_out(unknown, marks);
        let blank: Option<&str> = (!undecided.is_empty()).then_some("SYMBOLS");
        let list = |symbols: &[&str]| {
            let quoted = symbols.iter().take(LISTED).map(|symbol| quoted(symbol));
            format!(
                "[{}]",
                Vec::from_iter(quoted.chain(blank.map(str::to_owned))).join(", ")
            )
        };
        let help: String = if undecided.is_empty() {
            "to go by the look of the grid".to_owned()
        } else {
            let counts = undecided
                .iter()
                .take(LISTED)
                .map(|&(symbol, count)| format!("`{symbol}` ({})", counted(count, "cell")));
            format!(
                "to share out {} among `wall`, `floor`, `start`, `goal` and `items`",
                Vec::from_iter(counts).join(", ")
            )
        };
        let mut problem: Problem = problem.or(help);
        let are_known = |symbols: &[&str], role: Meaning| {
            blank.is_none()
                && symbols
                    .iter()
                    .all(|symbol| self.legend.known(symbol) == Some(role))
        };
        if !are_known(&walls, Meaning::Wall) || !are_known(&floors, Meaning::Floor) {
            problem = problem.set("wall", list(&walls));
        }
        if !are_known(&floors, Meaning::Floor) {
            problem = problem.set("floor", list(&floors));
        }
        if marks == [None; 2] {
            problem
        } else {
            self.ends(problem)
        }
    }

    /// Gives the symbols the roles that they have already, or that a closed border proves.
    fn share_out(&self, unknown: &[&str], marks: [Option<&str>; 2]) -> Shares<'a> {
        let legend: Legend<'_> = self.legend;
        let border: Option<&str> = self.border();
        let is_wall = |symbol: &str| legend.known(symbol) == Some(Meaning::Wall);
        let new_wall: Option<&str> = border.filter(|symbol| {
            legend.declared(symbol).is_none()
                && !is_wall(symbol)
                && !is_among(symbol, USUAL_FLOORS)
                && !SEPARATOR_LIKE.contains(symbol)
        });
        // In a matrix the ones may be the way, unless they make the border. A legend without a wall is not this file's.
        let is_sure_wall = |symbol: &str| {
            is_wall(symbol)
                && (legend.declared(symbol).is_some()
                    || new_wall.is_none() && (symbol != "1" || border == Some("1")))
        };
        let has_wall: bool =
            new_wall.is_some() || self.present().any(|(symbol, _)| is_sure_wall(symbol));
        let unknown: HashSet<&str> = unknown.iter().copied().collect();
        let mut shares = Shares::default();
        for (symbol, count) in self
            .present()
            .filter(|(symbol, _)| !marks.contains(&Some(symbol)))
        {
            let is_default: bool = legend.declared(symbol).is_none() && !legend.is_end(symbol);
            if new_wall == Some(symbol) {
                shares.walls.push(symbol);
            } else if unknown.contains(symbol)
                || self.is_too_common(symbol, count)
                || is_default && (!has_wall || is_wall(symbol) && !is_sure_wall(symbol))
            {
                shares.undecided.push((symbol, count));
            } else if legend.role(symbol) == Some(Meaning::Wall) {
                shares.walls.push(symbol);
            } else if legend.is_plain_floor(symbol) {
                shares.floors.push(symbol);
            }
        }
        // A maze has a floor.
        if let [(only, 2..)] = shares.undecided[..]
            && shares.floors.is_empty()
            && !shares.walls.is_empty()
            && !WALL_LIKE.contains(&only)
            && !SEPARATOR_LIKE.contains(&only)
        {
            shares.undecided.clear();
            shares.floors.push(only);
        }
        shares
    }
}

#[derive(Default)]
struct Shares<'a> {
    walls: Vec<&'a str>,
    floors: Vec<&'a str>,
    /// With the cells that hold each.
    undecided: Vec<(&'a str, usize)>,
}

fn is_among(symbol: &str, usual: &str) -> bool {
    symbol
        .parse::<char>()
        .is_ok_and(|symbol| usual.contains(symbol))
}
