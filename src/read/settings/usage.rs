//! Finds symbols that the settings name and no maze has, such as `items = "c"` for coins written `C`.
//!
//! Under a closed legend the `C` is an error by itself. So this matters only where symbols need no name.

use super::change::Change;
use super::value::Value;
use super::{Key, ranges};
use crate::read::problem::{Problem, closest, problem};
use crate::read::sheet::notes::ReadNotes;
use std::collections::BTreeSet;

/// So many numbers in a row are meant as a range.
const SHORTEST_RUN: usize = 3;

/// The symbols of the mazes that have been read under some settings.
#[derive(Debug, Default)]
pub struct Usage {
    symbols: BTreeSet<String>,
    /// The symbols that some of them should have had.
    missing: BTreeSet<String>,
    /// A maze failed to read, and may have any symbol.
    is_incomplete: bool,
}

impl Usage {
    /// Takes the notes on a maze, or `None` for one that cannot be read.
    pub fn add(&mut self, notes: Option<&ReadNotes>) {
        let Some(notes) = notes else {
            return self.is_incomplete = true;
        };
        self.missing.extend(notes.missing.iter().cloned());
        self.symbols.extend(notes.names().map(str::to_owned));
    }

    /// An error for each of these changes that names symbols in vain.
    pub fn unused(&self, changes: &[Change]) -> Vec<Problem> {
        if self.is_incomplete {
            return Vec::new();
        }
        Vec::from_iter(changes.iter().filter_map(|change| self.unused_in(change)))
    }

    fn unused_in(&self, change: &Change) -> Option<Problem> {
        let (key, written): (&Key, &Value) = (change.key, &change.written);
        let named: Vec<String> = key.symbols(written);
        // A blank may be declared for the ends of lines alone.
        let is_unused = |symbol: &String| {
            symbol != " "
                && self.missing.contains(symbol)
                && !self.symbols.contains(symbol)
                && !self.has_any_of(symbol, &named)
        };
        let unused = named.iter().filter(|symbol| is_unused(symbol));
        let unused: Vec<&str> = unused.map(String::as_str).collect();
        let first: &str = unused.first()?;
        let alike = |other: &&str| first.chars().count() > 2 || other.eq_ignore_ascii_case(first);
        let symbols = || self.symbols.iter().map(String::as_str);
        let tile: Option<&str> = symbols().find(|name| name.strip_prefix("gid:") == Some(first));
        let help: String = match tile.or_else(|| closest(first, symbols().filter(alike))) {
            Some(other) => format!("did you mean `{other}`?"),
            None => "correct it, or take it out".to_owned(),
        };
        let mut problem = problem!(
            "`{}` names `{}`, which no maze that it covers has",
            key.name,
            unused.join("`, `"),
            help = help
        );
        // A door stays though its key is missing, and no advice takes away all the walls.
        let rest: Option<Value> = written
            .without(&unused)
            .filter(|rest| key.name != "wall" || !key.symbols(rest).is_empty());
        if let Some(rest) = rest.filter(|rest| !key.symbols(rest).iter().any(is_unused)) {
            problem = problem.or(format!(
                "if no maze is meant to have it, write `{} = {}` in its place",
                key.name,
                rest.toml()
            ));
        }
        Some(problem.at(change.span.clone()))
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
