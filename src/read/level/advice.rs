//! Proposes a legend and ends. Advice is pasted unread, so each value either follows from what the grid shows, or is a
//! blank such as `[ROW, COLUMN]`, which does not parse.

use super::legend::Legend;
use crate::read::{Meaning, Places, Problem, Sheet, commas, counted, length, quoted};
use std::collections::HashSet;

pub const PLACE: &str = "[ROW, COLUMN]";
/// The centre of a micromouse maze.
const MOST_GOALS: usize = 4;
/// The most symbols that a message lists.
pub const LISTED: usize = 100;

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
        let counted = names.zip(self.counts.iter().copied());
        counted.filter(|&(_, count)| count > 0)
    }

    /// The one symbol that makes a closed border round some inside. A symbol that stands once may lie in it.
    pub fn border(&self) -> Option<&'a str> {
        let (rows, cols) = (self.sheet.size.rows, self.sheet.size.cols);
        if rows.min(cols) < 3 {
            return None;
        }
        let across = (0..cols).flat_map(|col| [col, (rows - 1) * cols + col]);
        let down = (1..rows - 1).flat_map(|row| [row * cols, row * cols + cols - 1]);
        let tile = |at: usize| usize::from(self.sheet.tiles[at]);
        let border = across.chain(down).map(tile);
        let mut tiles = border.filter(|&tile| self.counts[tile] > 1);
        let first: usize = tiles.next()?;
        let is_closed: bool = tiles.all(|tile| tile == first);
        is_closed.then_some(&self.sheet.symbols.names[first])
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
        self.present().filter(is_lone).map(|lone| lone.0).collect()
    }

    /// The symbols for a start and a goal that are missing. There must be just as many lone ones, or the usual pair.
    pub fn marks(&self) -> [Option<&'a str>; 2] {
        let lone = self.lone();
        let fits = |start: &str, goal: &str| {
            usize::from(is_among(start, USUAL_STARTS)) + usize::from(is_among(goal, USUAL_GOALS))
        };
        let usual = |letters: &str| {
            lone.iter()
                .copied()
                .find(|symbol| is_among(symbol, letters))
        };
        let has_two_goals: bool = lone.contains(&"e") && lone.contains(&"g");
        let lacks: [bool; 2] = [Meaning::Start, Meaning::Goal].map(|end| self.lacks(end));
        match (lacks, &lone[..]) {
            ([true, true], &[start, goal] | &[goal, start])
                if fits(start, goal) > fits(goal, start) =>
            {
                [Some(start), Some(goal)]
            }
            ([true, false], &[only]) if !is_among(only, USUAL_GOALS) => [Some(only), None],
            ([false, true], &[only]) if !is_among(only, USUAL_STARTS) => [None, Some(only)],
            ([start, goal], _) => [
                usual("s").filter(|_| start),
                usual("eg").filter(|_| goal && !has_two_goals),
            ],
        }
    }

    /// Whether two symbols that stand once look like the ends, though nothing says that they are.
    pub fn has_unused_marks(&self) -> bool {
        let stands = |letters: &str| {
            self.present()
                .any(|(symbol, count)| count == 1 && is_among(symbol, letters))
        };
        let [start, goal] = self.marks().map(Option::unwrap_or_default);
        is_among(start, USUAL_STARTS) && is_among(goal, USUAL_GOALS)
            || self.sheet.defaults.start.contains(&"S") && stands("S") && stands("GE")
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
        let shares: Shares<'_> = self.share_out(unknown, marks);
        let (walls, floors, undecided) = (shares.walls, shares.floors, shares.undecided);
        let blank: Option<&str> = (!undecided.is_empty()).then_some("SYMBOLS");
        let list = |symbols: &[&str]| {
            let quoted = symbols.iter().take(LISTED).map(|symbol| quoted(symbol));
            format!("[{}]", commas(quoted.chain(blank.map(str::to_owned))))
        };
        let help: String = if undecided.is_empty() {
            "to go by the look of the grid".to_owned()
        } else {
            let count = |&(symbol, count): &(&str, usize)| {
                format!("`{symbol}` ({})", counted(count, "cell"))
            };
            let counts: String = commas(undecided.iter().take(LISTED).map(count));
            format!("to share out {counts} among `wall`, `floor`, `start`, `goal` and `items`")
        };
        let mut problem: Problem = problem.or(help);
        let are_known = |symbols: &[&str], role: Meaning| {
            let is_known = |symbol: &&str| self.legend.known(symbol) == Some(role);
            blank.is_none() && symbols.iter().all(is_known)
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
        for (symbol, count) in self.present().filter(|own| !marks.contains(&Some(own.0))) {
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
    length(symbol) == 1 && usual.contains(symbol)
}
