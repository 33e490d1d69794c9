//! Finds symbols that the settings name and no maze has, such as `items = "c"` for coins written `C`.

use super::{Change, ranges};
use crate::read::problem::{Problem, closest};
use std::collections::BTreeSet;

/// So many numbers in a row are meant as a range.
const SHORTEST_RUN: usize = 3;

/// The symbols of the mazes that have been read under some settings.
#[derive(Debug, Default)]
pub struct Usage {
    symbols: BTreeSet<String>,
    mazes: usize,
    /// A maze failed to read, and may have any symbol.
    pub is_incomplete: bool,
}

impl Usage {
    pub fn add<'a>(&mut self, symbols: impl Iterator<Item = &'a str>) {
        self.mazes += 1;
        self.symbols.extend(symbols.map(str::to_owned));
    }

    /// A warning for each symbol that these changes name in vain.
    pub fn unused(&self, changes: &[Change]) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.mazes == 0 || self.is_incomplete {
            return problems;
        }
        for Change {
            key, written, span, ..
        } in changes
        {
            let named = key.symbols(written);
            for symbol in &named {
                // A blank may be declared for the ends of lines alone.
                if symbol == " " || self.symbols.contains(symbol) || self.has_any_of(symbol, &named)
                {
                    continue;
                }
                let alike =
                    |other: &&str| symbol.chars().count() > 2 || other.eq_ignore_ascii_case(symbol);
                let tile = self
                    .symbols
                    .get(&format!("gid:{symbol}"))
                    .map(String::as_str);
                let help = match tile.or_else(|| {
                    closest(
                        symbol,
                        self.symbols.iter().map(String::as_str).filter(alike),
                    )
                }) {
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

    /// Whether a symbol is a range that has a member in use, or a number of one that is written out: `1, 2, 3`.
    fn has_any_of(&self, symbol: &str, named: &[String]) -> bool {
        let written_out = || {
            let number: i64 = symbol.parse::<i32>().ok()?.into();
            let onward = |step: i64| {
                (1..)
                    .map(move |far| (number + far * step).to_string())
                    .take_while(|next| named.contains(next))
            };
            Some(onward(1).chain(onward(-1)).collect::<Vec<String>>())
                .filter(|others| others.len() + 1 >= SHORTEST_RUN)
        };
        ranges::members(symbol)
            .or_else(written_out)
            .is_some_and(|members| members.iter().any(|member| self.symbols.contains(member)))
    }
}
