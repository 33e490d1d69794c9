//! The patterns of `files`. One matcher decides both whether a pattern names anything and which mazes it covers, so
//! the two agree on every file system.

use crate::read::sort::sort;
use glob::{MatchOptions, Pattern};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};
const WILDCARDS: [char; 4] = ['*', '?', '[', ']'];
/// How deep `**` looks. It ends a loop of links.
const DEEPEST: usize = 32;

/// The names in a folder in order, and whether each is a folder.
type Listing = Rc<Vec<(String, bool)>>;

/// The files under a folder by their real names, listed as they are needed.
#[derive(Debug, Default)]
pub struct FileTree {
    root: PathBuf,
    listings: HashMap<String, Listing>,
}

impl FileTree {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            listings: HashMap::new(),
        }
    }

    /// `folder` is empty or ends in `/`.
    fn list(&mut self, folder: &str) -> Listing {
        let read = |folder: &String| {
            let path = folder
                .split_terminator('/')
                .fold(self.root.clone(), |path, part| path.join(part));
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            let mut names: Vec<(String, bool)> = Vec::new();
            for entry in entries {
                let name: String = entry.file_name().to_string_lossy().into_owned();
                names.push((name, entry.path().is_dir()));
            }
            sort(&mut names);
            Rc::new(names)
        };
        self.listings
            .entry(folder.to_owned())
            .or_insert_with_key(read)
            .clone()
    }

    /// Whether `wanted` holds for any file that the pattern matches.
    pub fn any(&mut self, pattern: &Pattern, wanted: &mut dyn FnMut(&str) -> bool) -> bool {
        let parts: Vec<&str> = pattern.as_str().split('/').collect();
        self.walk("", &parts, &mut |path| {
            pattern.matches_with(path, MATCHING) && wanted(path)
        })
    }

    fn walk(&mut self, folder: &str, parts: &[&str], wanted: &mut dyn FnMut(&str) -> bool) -> bool {
        let [part, rest @ ..] = parts else {
            return false;
        };
        let listing = self.list(folder);
        if *part == "**" {
            let mut folders = listing
                .iter()
                .filter(|(_, is_folder)| *is_folder && folder.matches('/').count() < DEEPEST);
            return self.walk(folder, rest, wanted)
                || folders.any(|(name, _)| self.walk(&format!("{folder}{name}/"), parts, wanted));
        }
        let Ok(pattern) = Pattern::new(part) else {
            return false;
        };
        let prefix = part.split(WILDCARDS).next().unwrap_or_default();
        let near = listing[listing.partition_point(|(name, _)| name.as_str() < prefix)..]
            .iter()
            .take_while(|(name, _)| name.starts_with(prefix));
        near.filter(|(name, _)| pattern.matches_with(name, MATCHING))
            .any(|(name, is_folder)| match is_folder {
                true => self.walk(&format!("{folder}{name}/"), rest, wanted),
                false => rest.is_empty() && wanted(&format!("{folder}{name}")),
            })
    }
}

/// Patterns, each of an entry, filed by the longest text that all their matches hold. A path is then tried against
/// only a few, however many there are.
#[derive(Debug, Default)]
pub struct Index {
    by_text: HashMap<String, Vec<(Pattern, usize)>>,
    lengths: HashSet<usize>,
}

impl Index {
    pub fn insert(&mut self, pattern: Pattern, entry: usize) {
        // What stands between brackets is a choice, and `**/` may match nothing, slash and all.
        let source = pattern.as_str();
        let outside = [source.split('[').next(), source.rsplit(']').next()];
        let texts = outside
            .into_iter()
            .flatten()
            .flat_map(|part| part.split(['*', '?']));
        let text = texts
            .map(|text| text.trim_start_matches('/'))
            .max_by_key(|text| text.len())
            .unwrap_or_default();
        self.lengths.insert(text.len());
        self.by_text
            .entry(text.to_owned())
            .or_default()
            .push((pattern, entry));
    }

    /// The entries that match a path, in order.
    pub fn entries(&self, path: &str) -> Vec<usize> {
        let mut seen: HashSet<&str> = HashSet::new();
        let mut entries: Vec<usize> = Vec::new();
        for length in &self.lengths {
            for at in 0..path.len() {
                if let Some(text) = path.get(at..at + length)
                    && let Some(near) = self.by_text.get(text)
                    && seen.insert(text)
                {
                    let matching = near
                        .iter()
                        .filter(|(pattern, _)| pattern.matches_with(path, MATCHING));
                    entries.extend(matching.map(|&(_, entry)| entry));
                }
            }
        }
        sort(&mut entries);
        entries.dedup();
        entries
    }
}
