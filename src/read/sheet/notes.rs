//! What is said of a file beside its grid. A format begins the notes, and they travel with the sheet into the level.

use super::defaults::Meaning;
use super::stated::StatedEnd;
use crate::read::files::disk::shown;
use crate::read::problem::{counted, printable};
use std::fmt;
use std::path::PathBuf;

/// It displays as `constmaze check --verbose` prints it.
#[derive(Clone, Debug, Default)]
pub struct ReadNotes {
    pub format: &'static str,
    /// How a text was cut into cells.
    pub layout: Option<String>,
    pub symbols: Vec<SymbolUse>,
    /// The symbols that the settings name and the maze lacks, where it may hold a mistyped one unnoticed.
    pub missing: Vec<String>,
    /// The names that a picture or an editor's map has, beyond its symbols.
    pub other_names: Vec<String>,
    /// The other files that were read for it.
    pub sources: Vec<PathBuf>,
    /// The lines that the setting `lines` selects.
    pub selected: Option<[i64; 2]>,
    /// The number of each line that is left out, and what it is.
    pub left_out: Vec<(usize, &'static str)>,
    /// What may be the coordinates of the ends.
    pub stated: Vec<StatedEnd>,
    /// How many moves of an editor's map are barred by `player-width` alone.
    pub narrow_moves: usize,
}

/// A symbol that stands in the grid.
#[derive(Clone, Debug)]
pub struct SymbolUse {
    pub symbol: String,
    pub role: Meaning,
    /// The setting that names it.
    pub key: Option<&'static str>,
    /// Whether a setting or a default names it. Otherwise it is one of "every other symbol".
    pub known: bool,
    pub cells: usize,
}

impl ReadNotes {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.other_names.iter().map(String::as_str);
        self.symbols.iter().map(|own| &*own.symbol).chain(others)
    }

    /// Whether most of what is not blank is letters that nothing names.
    pub fn is_prose(&self) -> bool {
        let inked = || self.symbols.iter().filter(|used| used.symbol != " ");
        let letters =
            || inked().filter(|used| !used.known && used.symbol.contains(char::is_alphabetic));
        letters().count() > 2
            && 2 * letters().map(|used| used.cells).sum::<usize>()
                > inked().map(|used| used.cells).sum()
    }
}

impl fmt::Display for ReadNotes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format: {}", self.format)?;
        if let Some(layout) = &self.layout {
            writeln!(f, "layout: {layout}")?;
        }
        for used in &self.symbols {
            let reason: String = match used.key {
                Some(key) => format!("by `{key}`"),
                None if used.known => "by default".to_owned(),
                None => "as every other symbol".to_owned(),
            };
            let (symbol, cells) = (printable(&used.symbol), counted(used.cells, "cell"));
            writeln!(f, "`{symbol}`: {}, {reason}, {cells}", used.role.name())?;
        }
        if self.narrow_moves > 0 {
            let moves: String = counted(self.narrow_moves, "move");
            writeln!(
                f,
                "barred: {moves} through gaps narrower than `player-width`"
            )?;
        }
        for source in &self.sources {
            writeln!(f, "also read: {}", shown(source))?;
        }
        if let Some([first, last]) = self.selected {
            writeln!(f, "left out: all but lines {first} to {last}, by `lines`")?;
        }
        let are_alike = |own: &(usize, &str), next: &(usize, &str)| (own.0 + 1, own.1) == *next;
        for run in self.left_out.chunk_by(are_alike) {
            match run {
                [(first, what), .., (last, _)] => {
                    writeln!(f, "left out: lines {first} to {last}, {what}")?
                }
                _ => writeln!(f, "left out: line {}, {}", run[0].0, run[0].1)?,
            }
        }
        Ok(())
    }
}
