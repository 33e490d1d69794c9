//! The classes of a Tiled project. Their members are the defaults of properties, which a map does not save.

use crate::read::formats::editors::{ITEM, Node, Work, spelling};
use crate::read::{Problem, Result, problem};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The deepest nesting of members. Only a class that contains itself comes near it.
const DEEPEST: usize = 64;

#[derive(PartialEq)]
pub struct Class {
    /// Each has the form of a property.
    pub members: Vec<Value>,
    /// The kinds of thing that may have this class, such as `tile`. `None` stands for all.
    pub uses: Option<Vec<String>>,
}

pub struct Classes {
    by_name: BTreeMap<String, Class>,
    /// The work that is left for copying members, or why no more are given.
    work: RefCell<Result<Work>>,
}

impl Classes {
    pub fn new(by_name: BTreeMap<String, Class>) -> Self {
        Self {
            by_name,
            work: RefCell::new(Ok(Work::new(0))),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    fn find(&self, name: &str) -> Option<&Class> {
        self.by_name.get(&spelling(name))
    }

    /// Whether a kind of thing takes the members of this class.
    pub fn serves(&self, name: &str, kind: &str) -> bool {
        let uses = self.find(name).and_then(|class| class.uses.as_ref());
        uses.is_none_or(|uses| uses.iter().any(|used| used == kind))
    }

    /// The members of a class, for a property that lies so deep in others. Past a limit there are none, and `finish`
    /// fails.
    pub fn members(&self, name: &str, depth: usize) -> Vec<Node<'_>> {
        let (Some(class), work) = (self.find(name), &mut *self.work.borrow_mut()) else {
            return Vec::new();
        };
        let cost: u64 = ITEM * (class.members.len() * (depth + 1)) as u64;
        if let Ok(left) = work
            && (depth > DEEPEST || left.spend(cost).is_err())
        {
            *work = Err(problem!(
                "the class `{name}` contains itself, or the classes give the map too many properties",
                help = "take some members out of the project's classes"
            ));
        }
        Vec::from_iter(class.members.iter().filter(|_| work.is_ok()).map(Node))
    }

    pub fn finish(&self) -> Result<()> {
        let work = self.work.borrow();
        work.as_ref().map(drop).map_err(Problem::clone)
    }
}
