//! Finds symbols that the settings name and no maze has, such as `items = "c"` for coins written `C`.

use super::Change;
use crate::read::problem::{Problem, closest};
use std::collections::BTreeSet;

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
        if self.mazes == 0 {
            return problems;
        }
        for Change { key, value, span } in changes {
            for symbol in &key.symbols(value) {
                // A blank may be declared for the ends of lines alone.
                if symbol == " " || self.symbols.contains(symbol) {
                    continue;
                }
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
                    format!(
                        "`{}` names `{symbol}`, which no maze that it covers has",
                        key.name
                    ),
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
