//! The patterns of `files`. One matcher decides both whether a pattern names anything and which mazes it covers, so
//! the two agree on every file system.

use crate::read::files::disk::{slashed, tidy};
use crate::read::sort::sort;
use glob::{MatchOptions, Pattern};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};
const WILDCARDS: [char; 4] = ['*', '?', '[', ']'];

/// The files under a folder, by their real names.
#[derive(Debug, Default)]
pub struct FileTree {
    root: PathBuf,
    /// The files in the folders that each pattern of folders matches, in order. Thousands of entries may ask for one.
    listings: HashMap<String, Vec<String>>,
}

impl FileTree {
    pub fn new(root: &Path) -> Self {
        Self {
            root: Path::new(".").join(root),
            listings: HashMap::new(),
        }
    }

    /// Whether `wanted` holds for any file that the pattern matches.
    pub fn any(&mut self, pattern: &Pattern, wanted: &mut dyn FnMut(&str) -> bool) -> bool {
        let mut test = |path: &str| pattern.matches_with(path, MATCHING) && wanted(path);
        // With a wildcard in each part, glob lists the real names, where a file system might have ignored their case.
        let widen = |part: &str| format!("{part}{}/", if part.ends_with('*') { "" } else { "*" });
        let (source, root): (&str, &Path) = (pattern.as_str(), &self.root);
        let folders: &str = &source[..source.rfind('/').map_or(0, |at| at + 1)];
        let folders: String = folders.split_terminator('/').map(widen).collect();
        if folders.contains("**") {
            return files(root, &folders).any(|path| test(&path));
        }
        let listing = self.listings.entry(folders).or_insert_with_key(|folders| {
            let mut all: Vec<String> = files(root, folders).collect();
            sort(&mut all);
            all
        });
        let prefix: &str = source.split(WILDCARDS).next().unwrap_or_default();
        let near = listing[listing.partition_point(|path| path.as_str() < prefix)..].iter();
        near.take_while(|path| path.starts_with(prefix))
            .any(|path| test(path))
    }
}

/// The paths from `root` of the files in some folders.
fn files(root: &Path, folders: &str) -> impl Iterator<Item = String> {
    let escaped: String = Pattern::escape(&slashed(root));
    let pattern: String = format!("{}/{folders}*", escaped.trim_end_matches('/'));
    let found = glob::glob_with(&pattern, MATCHING).into_iter().flatten();
    let found = found.flatten();
    let inside = found.filter(|path| !path.is_dir() && !folders.starts_with(".."));
    inside.filter_map(|path| Some(slashed(tidy(&path).strip_prefix(tidy(root)).ok()?)))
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
        let outside = outside.iter().flatten();
        let texts = outside.flat_map(|part| part.split(['*', '?']));
        let trimmed = texts.map(|text| text.trim_start_matches('/'));
        let text: &str = trimmed.max_by_key(|text| text.len()).unwrap_or_default();
        self.lengths.insert(text.len());
        let near = self.by_text.entry(text.to_owned()).or_default();
        near.push((pattern, entry));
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
                    let matching = near.iter().filter(|own| own.0.matches_with(path, MATCHING));
                    entries.extend(matching.map(|&(_, entry)| entry));
                }
            }
        }
        sort(&mut entries);
        entries.dedup();
        entries
    }
}
