//! Holds the symbols that stand in a sheet against the legend, and refuses those that invite a misreading.

use super::advice::{Advice, LISTED, SEPARATOR_LIKE, WALL_LIKE};
use super::legend::Legend;
use crate::read::settings::Key;
use crate::read::settings::ranges::is_range;
use crate::read::sheet::notes::{ReadNotes, SymbolUse};
use crate::read::{
    CHARACTERS, MICROMOUSE, Meaning, NUMBERS, Problem, Result, SOKOBAN, Sheet, Stack, THIN,
    is_colour, is_formula_error, is_invisible, is_number, length, letters, problem, quoted_list,
};
use std::collections::{HashMap, HashSet};

impl Legend<'_> {
    /// One for each symbol and role. An editor's map has a symbol on several kinds of cell.
    pub fn uses(&self, sheet: &Sheet, roles: &[Meaning], counts: &[usize]) -> Vec<SymbolUse> {
        let mut uses: Vec<SymbolUse> = Vec::new();
        let mut places: HashMap<(&str, &str), usize> = HashMap::new();
        for number in (0..counts.len()).filter(|&number| counts[number] > 0) {
            let symbol = &sheet.symbols.names[number];
            let role = match roles[number] {
                Meaning::Floor => self.declared(symbol).unwrap_or(Meaning::Floor),
                role => role,
            };
            let place = *places.entry((symbol, role.name())).or_insert(uses.len());
            if place == uses.len() {
                uses.push(SymbolUse {
                    symbol: symbol.clone(),
                    role,
                    key: self.settings.keys_of(symbol).first().map(|key| key.name),
                    known: self.known(symbol).is_some(),
                    cells: 0,
                });
            }
            uses[place].cells += counts[number];
        }
        uses
    }

    /// The declared symbols that a maze lacks, if a symbol that nothing names could stand in their place. To declare
    /// what is a default anyway hides no slip.
    pub fn missing(&self, notes: &ReadNotes, is_layered: bool) -> Vec<String> {
        let is_open: bool = self.is_open() && self.defaults != SOKOBAN
            || notes.symbols.iter().any(|used| !used.known);
        if !is_open && !is_layered {
            return Vec::new();
        }
        let present: HashSet<&str> = notes.names().collect();
        let is_default = |symbol: &str| {
            let key: &str = self.settings.keys_of(symbol)[0].name;
            let is_key = |role: Meaning| role.name() == key;
            !is_layered
                && [CHARACTERS, NUMBERS]
                    .iter()
                    .any(|own| own.role(symbol).is_some_and(is_key))
        };
        let is_missing = |symbol: &&str| !present.contains(symbol) && !is_default(symbol);
        let missing = self.settings.declared().filter(is_missing);
        missing.map(str::to_owned).collect()
    }

    /// The role of each of a sheet's symbols.
    pub fn roles(&self, advice: &Advice<'_>, text: &str) -> Result<Vec<Meaning>> {
        let (sheet, counts): (&Sheet, &[usize]) = (advice.sheet, advice.counts);
        if sheet.is_layered() {
            let role = |stack: &Stack| {
                if stack.wall {
                    Meaning::Wall
                } else {
                    Meaning::Floor
                }
            };
            return Ok(sheet.symbols.stacks.iter().map(role).collect());
        }
        let names = &sheet.symbols.names;
        let present: Vec<&str> = sheet.present(counts);
        self.refuse_joined_symbols(&present)?;
        let placed =
            |number: usize, problem: Problem| sheet.point(problem, text, sheet.first(number));
        let used = || (0..names.len()).filter(|&number| counts[number] > 0);
        for number in used() {
            self.refuse_misfit(&names[number], sheet, text)
                .map_err(|problem| placed(number, problem))?;
        }

        let unknown: Vec<&str> = self.unknown(&present);
        let is_wall = |symbol: &&str| self.known(symbol) == Some(Meaning::Wall);
        let lacks_walls: bool = self.settings.wall.is_some() && !present.iter().any(is_wall);
        let mut roles = vec![Meaning::Floor; names.len()];
        for number in used() {
            let symbol: &str = &names[number];
            let role: Meaning = self.role(symbol).unwrap_or(Meaning::Floor);
            let is_unnamed_floor: bool = role == Meaning::Floor && self.known(symbol).is_none();
            let problem: Problem = if role == Meaning::Wall && sheet.thin_walls.is_some() {
                problem!(
                    "`{symbol}` would be a wall inside a cell, but this maze's walls lie between its cells",
                    help = "if it is floor, name it in `floor`; if it is a wall, draw that round the cell"
                )
            } else if is_unnamed_floor
                && SEPARATOR_LIKE.contains(&symbol)
                && fills_a_column(sheet, number)
            {
                problem!(
                    "`{symbol}` stands in the same column of nearly every row, so it may frame or part the cells",
                    help =
                        "if it is no cell, delete it; if it is one, name it in `wall` or `floor`"
                )
            } else if is_unnamed_floor && lacks_walls && self.looks_like_wall(symbol) {
                let problem = problem!(
                    "`{symbol}` looks like a wall, but `wall` names no symbol of this file",
                    help = "if `wall` is meant for other files, move it to an entry for those"
                );
                advice.legend(problem, &[&unknown[..], &[symbol]].concat())
            } else if unknown.contains(&symbol) {
                self.refuse_unknown(symbol, &unknown, advice)
            } else {
                roles[number] = role;
                continue;
            };
            return Err(placed(number, problem));
        }
        Ok(roles)
    }

    fn looks_like_wall(&self, symbol: &str) -> bool {
        let walls = self.settings.list(Meaning::Wall).unwrap_or_default();
        let inverted = symbol == "1" && walls.iter().any(|wall| wall == "0");
        let is_in_other_case = |wall: &String| wall.to_lowercase() == symbol.to_lowercase();
        WALL_LIKE.contains(&symbol)
            || self.defaults.role(symbol) == Some(Meaning::Wall) && !inverted
            || walls.iter().any(is_in_other_case)
    }

    /// Refuses what cannot be a cell, or has two roles.
    fn refuse_misfit(&self, symbol: &str, sheet: &Sheet, text: &str) -> Result<()> {
        let keys = self.settings.keys_of(symbol);
        // Any other key may name an end, which is floor too.
        let clashes = |key: &&&Key| {
            key.role != keys[0].role && (keys[0].name == "wall" || key.role != Some(Meaning::Floor))
        };
        // Only text has separators that can be mistyped.
        let typed = || keys.is_empty() && sheet.offset(text, 0).is_some();
        let is_accent = |character: char| matches!(character, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}' | '\u{1f3fb}'..='\u{1f3ff}');
        let is_hidden: bool =
            symbol.is_empty() || symbol.contains(is_invisible) || symbol.starts_with(is_accent);
        let is_several: bool =
            symbol.len() > 1 && symbol.contains([' ', ',', ';', '"']) || symbol == "...";
        Err(if let Some(second) = keys.iter().find(clashes) {
            problem!(
                "`{symbol}` is named by both `{}` and `{}`",
                keys[0].name,
                second.name,
                help = "take it out of one of them"
            )
        } else if symbol.contains('\u{fffd}') {
            let help: &str = "save the file as UTF-8";
            Problem::new("the grid has bytes that are not UTF-8", help)
        } else if is_formula_error(symbol) {
            problem!(
                "`{symbol}` is a spreadsheet's error",
                help = "mend the formula, and export again"
            )
        } else if symbol == "\t" {
            let cause: &str = "a tab stands among the cells, and its width is unknown";
            Problem::new(cause, "replace it with spaces")
        } else if is_hidden {
            problem!(
                "the grid has an invisible symbol, `{symbol}`",
                help = "delete it"
            )
        } else if is_several && typed() {
            problem!(
                "`{symbol}` is not one cell",
                help = "write out every cell, with the same separator between all of them"
            )
        } else {
            return Ok(());
        })
    }

    /// `wall = "#X"` would match no character, and so turn every wall into floor.
    fn refuse_joined_symbols(&self, present: &[&str]) -> Result<()> {
        for role in [Meaning::Wall, Meaning::Floor] {
            for joined in self.settings.list(role).unwrap_or_default() {
                let parts: Vec<&str> = letters(joined).collect();
                let is_one: bool = is_number(joined) || is_colour(joined) || is_range(joined);
                if parts.len() > 1
                    && !is_one
                    && present.iter().all(|name| length(name) == 1)
                    && parts
                        .iter()
                        .any(|part| *part != " " && present.contains(part))
                {
                    return Err(problem!(
                        "`{}` names `{joined}`, but each cell is one character",
                        role.name(),
                        help = "to name several symbols"
                    )
                    .set(role.name(), quoted_list(parts.iter().take(LISTED))));
                }
            }
        }
        Ok(())
    }

    fn refuse_unknown(&self, symbol: &str, unknown: &[&str], advice: &Advice<'_>) -> Problem {
        let cause = match self.defaults {
            NUMBERS if is_number(symbol) => {
                format!("the number {symbol} is neither a known wall nor floor")
            }
            _ => format!("`{symbol}` is neither a known wall nor floor"),
        };
        let typo = match (self.defaults, symbol) {
            (NUMBERS, "O" | "o") => "if the digit 0 was meant, correct it",
            (NUMBERS, "l" | "I" | "i") => "if the digit 1 was meant, correct it",
            _ => {
                "if it is a typo, correct it; if its line is a title, begin that with `//`, or set `lines`"
            }
        };
        let mut problem: Problem;
        if matches!(self.defaults, THIN | MICROMOUSE) {
            let help: &str = "if it is a mark, name it in `start`, `goal`, `items` or `floor`";
            problem = Problem::new(cause, help);
            if advice.marks().contains(&Some(symbol)) {
                problem = advice.ends(problem.or("if it marks an end"));
            }
        } else {
            problem = advice.legend(Problem::new(cause, typo), unknown);
        }
        if self.settings.wall.is_some() && self.settings.floor.is_none() {
            problem = problem
                .or("if every symbol that nothing names is floor")
                .set("other", "\"floor\"");
        }
        problem
    }
}

/// Whether a symbol stands in one column of all the rows, or of all but one.
fn fills_a_column(sheet: &Sheet, number: usize) -> bool {
    let (rows, cols) = (sheet.size.rows, sheet.size.cols);
    let misses = |col: usize| {
        let column = sheet.tiles[col..].iter().step_by(cols);
        let others = column.filter(|&&own| own as usize != number);
        others.take(2).count()
    };
    rows > 1 && (0..cols).any(|col| misses(col) <= usize::from(rows > 2))
}
