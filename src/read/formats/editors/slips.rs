//! Names that differ from a declared one by a slip of the keyboard.

use super::footprint::Run;
use super::surface::Surface;
use crate::grid::contents::LONGEST_NAME;
use crate::read::settings::Key;
use crate::read::{Meaning, Result, Settings, problem, quoted_list};
use std::collections::HashMap;
use std::ops::Range;

/// Declared names, by each way of mistyping them.
pub struct Misspellings<'a>(HashMap<String, Vec<&'a str>>);

impl<'a> Misspellings<'a> {
    pub fn new(declared: impl Iterator<Item = &'a str>) -> Self {
        let mut all: HashMap<String, Vec<&'a str>> = HashMap::new();
        for name in declared {
            let right: String = loose(name);
            let mut wrong: Vec<String> = vec![format!("{right}s")];
            for (at, letter) in right.char_indices().take(LONGEST_NAME) {
                if letter.is_alphabetic() {
                    let (before, after) = (&right[..at], &right[at + letter.len_utf8()..]);
                    wrong.push(format!("{before}{after}"));
                    wrong.push(format!("{before}{letter}{letter}{after}"));
                }
            }
            for spelling in wrong.into_iter().chain([right]) {
                all.entry(spelling).or_default().push(name);
            }
        }
        Self(all)
    }

    /// The declared names from which a name differs only by case, blanks, a final s, or a dropped or doubled letter.
    pub fn meant(&self, name: &str) -> &[&'a str] {
        self.0.get(&loose(name)).map_or(&[], Vec::as_slice)
    }
}

/// A name without its letter case and its blanks. `solid:True` is then `solid`.
fn loose(name: &str) -> String {
    let bare: String = name.to_lowercase().split_whitespace().collect();
    bare.strip_suffix(":true").unwrap_or(&bare).to_owned()
}

/// A name of a figure that has no role, the declared name that it resembles, and the cells that the figure would take.
pub struct Slip {
    pub name: String,
    pub meant: String,
    pub runs: Vec<Run>,
}

impl Slip {
    /// Refuses the name if any of these cells would be different, had the declared name been written.
    pub fn refuse(
        &self,
        mut taken: Range<usize>,
        cells: &Surface,
        settings: &Settings,
    ) -> Result<()> {
        let Self { name, meant, .. } = self;
        let keys: &[&Key] = settings.keys_of(meant);
        let key: &'static str = keys[0].name;
        let is_only_floor: bool = keys.iter().all(|key| key.name == "floor");
        let would_change = |&at: &usize| {
            let (stack, is_wall) = (cells.sheet.stack(at), cells.is_wall(at, settings));
            match key {
                "wall" => !is_wall,
                _ if is_only_floor => is_wall && !stack.wall,
                _ => !stack.names.contains(meant),
            }
        };
        let Some(at) = taken.find(would_change) else {
            return Ok(());
        };
        settings.doubt(name, "they are different things", || {
            let problem = problem!(
                "the map has `{name}` at {}, which has no role, though `{key}` names `{meant}`",
                cells.sheet.size.cell(at),
                help = "if they are the same thing, spell them alike"
            );
            let role: Option<Meaning> = keys[0].role.filter(|role| role.name() == key);
            match role.and_then(|role| settings.list(role)) {
                Some(list) => problem
                    .or("to name both")
                    .set(key, quoted_list(list.iter().chain([name]))),
                None => problem.or(format!("or name both in `{key}`")),
            }
        })
    }
}
