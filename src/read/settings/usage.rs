//! Finds symbols that the settings name and no maze has, such as `items = "c"` for coins written `C`.

use super::{Settings, Value};
use crate::read::problem::{Problem, closest};
use std::collections::BTreeSet;
use std::ops::Range;

/// One key of a `mazes.toml`, or one flag.
#[derive(Clone, Debug)]
pub struct Change {
    pub key: String,
    pub value: Value,
    /// Where the key is written.
    pub span: Option<Range<usize>>,
}

/// The symbols of the mazes that have been read under some settings.
#[derive(Debug, Default)]
pub struct Usage {
    symbols: BTreeSet<String>,
    mazes: usize,
}

impl Usage {
    pub fn add<'a>(&mut self, symbols: impl Iterator<Item = &'a str>) {
        self.mazes += 1;
        self.symbols.extend(symbols.map(str::to_owned));
    }

    /// A warning for each symbol that these changes name in vain.
    pub fn unused(&self, changes: &[Change]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for Change { key, value, span } in changes.iter().filter(|_| self.mazes > 0) {
            let mut settings = Settings::default();
            settings
                .set(key, value)
                .expect("changes are checked when they are read");
            // A blank may be declared for the ends of lines alone.
            for (_, symbol) in settings
                .symbols()
                .filter(|&(_, symbol)| symbol != " " && !self.symbols.contains(symbol))
            {
                let alike =
                    |other: &&str| symbol.chars().count() > 2 || other.eq_ignore_ascii_case(symbol);
                let help = match closest(
                    symbol,
                    self.symbols.iter().map(String::as_str).filter(alike),
                ) {
                    Some(other) => format!("did you mean `{other}`?"),
                    None => "correct it, or take it out".to_owned(),
                };
                let problem = Problem::new(
                    format!("`{key}` names `{symbol}`, which no maze that it covers has"),
                    help,
                );
                problems.push(match span {
                    Some(span) => problem.at(span.clone()),
                    None => problem,
                });
            }
        }
        problems
    }
}
