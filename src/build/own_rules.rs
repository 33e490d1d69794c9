//! The sets of rules that some mazes name. The generated code has a module for each.

use super::names::{Content, Modules};
use crate::read::level::OwnRules;
use crate::read::sort;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleSet<'a> {
    pub path: &'a str,
    /// Otherwise they are a module of `const fn`s.
    pub is_game: bool,
}

impl<'a> RuleSet<'a> {
    pub fn of(puzzle: &'a OwnRules) -> Self {
        Self {
            path: &puzzle.rules,
            is_game: puzzle.game.is_some(),
        }
    }
}

/// Each once, in order. `None` stands for the mazes that name no rules.
pub struct AllRules<'a>(Vec<Option<RuleSet<'a>>>);

impl<'a> AllRules<'a> {
    pub fn of(tree: &'a Modules) -> Self {
        let mut all: Vec<Option<RuleSet<'a>>> = Vec::new();
        for module in tree.0.values() {
            match &module.content {
                Content::Folder(_, inside) => all.extend(Self::of(inside).0),
                Content::Maze(_, level) => all.push(level.puzzle.as_ref().map(RuleSet::of)),
            }
        }
        sort(&mut all);
        all.dedup();
        Self(all)
    }

    pub fn each(&self) -> impl Iterator<Item = RuleSet<'a>> {
        self.0.iter().flatten().copied()
    }

    /// The rules that all the mazes share.
    pub fn only(&self) -> Option<RuleSet<'a>> {
        match self.0[..] {
            [only] => only,
            _ => None,
        }
    }

    /// The path to the module for some rules, from a module at this depth.
    pub fn module(&self, rules: RuleSet<'_>, depth: usize) -> String {
        let place: usize = self.each().take_while(|&other| other != rules).count();
        format!("self::{}__rules_{place}", "super::".repeat(depth))
    }
}
