//! One `mazes.toml`: settings for every maze below it, then entries for some of them.

use super::Settings;
use super::change::Change;
use super::patterns::{FileTree, Index};
use super::usage::Usage;
use super::value::convert;
use crate::read::problem::{Problem, Result, closest, problem};
use crate::read::sheet::notes::ReadNotes;
use crate::read::sort::sort;
use glob::Pattern;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Debug, Default)]
pub struct Config {
    /// The keys at the top, and then each `[[maze]]`.
    entries: Vec<Section>,
    index: Index,
    tree: FileTree,
    /// For a file, the patterns that can name nothing but mazes inside it, and where each is written.
    inside: HashMap<String, Vec<(Pattern, Range<usize>)>>,
}

#[derive(Debug)]
struct Section {
    patterns: Vec<Pattern>,
    changes: Vec<Change>,
    usage: Usage,
}

impl Config {
    /// `folder` holds the file. Without one, the text is the settings of a single grid.
    pub fn parse(text: &str, folder: Option<&Path>) -> Result<Self> {
        let table = DeTable::parse(text).map_err(|error| {
            let at_fault: &str = error.span().map_or("", |span| text.get(span).unwrap_or(""));
            let mut blanks = "ROW COLUMN SYMBOLS COLOUR PIXELS FIRST LAST".split(' ');
            let help = if blanks.any(|blank| blank == at_fault) {
                "this is a blank to fill in: a number, or symbols in straight double quotes"
            } else {
                "write each setting as `key = value`, with symbols and words in straight double quotes"
            };
            Problem::new(format!("this is not valid TOML: {}", error.message()), help)
                .at(error.span().unwrap_or(0..0))
        })?;
        let table = table.get_ref();
        let mut config = Self {
            tree: folder.map(FileTree::new).unwrap_or_default(),
            ..Self::default()
        };
        let at_top: Vec<Change> = changes(table, if folder.is_some() { "maze" } else { "" })?;
        config.push(vec![Pattern::new("**/*").expect("it is valid")], at_top);
        let Some(entries) = table.get("maze") else {
            return Ok(config);
        };
        let not_entries = || {
            let help: &str = "begin each entry with the line `[[maze]]`";
            Problem::new("`maze` is a list of entries", help).at(entries.span())
        };

        for entry in entries.get_ref().as_array().ok_or_else(not_entries)? {
            let keys = entry.get_ref().as_table().ok_or_else(not_entries)?;
            let changes = changes(keys, "files")?;
            let files = keys.get("files").ok_or_else(|| {
                let help: &str = "add a line such as: files = \"levels/*.txt\"";
                Problem::new("this entry does not say which mazes it is for", help).at(entry.span())
            })?;
            let written: &[Spanned<DeValue<'_>>] = match files.get_ref().as_array() {
                Some(list) if !list.is_empty() => list,
                _ => std::slice::from_ref(files),
            };
            let patterns: Result<_, _> =
                written.iter().map(|files| config.pattern(files)).collect();
            config.push(patterns?, changes);
        }
        Ok(config)
    }

    fn push(&mut self, patterns: Vec<Pattern>, changes: Vec<Change>) {
        for pattern in &patterns {
            self.index.insert(pattern.clone(), self.entries.len());
        }
        self.entries.push(Section {
            patterns,
            changes,
            usage: Usage::default(),
        });
    }

    /// The entries that cover a file, given its path from this file's folder, or that cover one maze of it.
    fn covering(&self, path: &str, part: Option<&str>) -> Vec<usize> {
        let mut entries: Vec<usize> = self.index.entries(path);
        if let Some(part) = part {
            entries.extend(self.index.entries(&format!("{path}/{part}")));
        }
        if !self.entries.is_empty() {
            entries.push(0);
        }
        sort(&mut entries);
        entries.dedup();
        entries
    }

    /// Refuses a pattern that names none of the mazes of the one file that it is for.
    pub fn refuse_missing_parts(&self, path: &str, parts: &[&str]) -> Result<()> {
        let whole = |part: &&str| format!("{path}/{part}");
        let names_none =
            |(own, _): &&(Pattern, _)| !parts.iter().any(|part| own.matches(&whole(part)));
        let Some((pattern, span)) = self.inside.get(path).into_iter().flatten().find(names_none)
        else {
            return Ok(());
        };
        let last: &str = pattern.as_str().rsplit('/').next().unwrap_or_default();
        let help = match closest(last, parts.iter().copied()) {
            Some(part) => format!("did you mean `{path}/{part}`?"),
            None if parts.is_empty() => format!("`{path}` is one maze: name the file alone"),
            None => format!("its mazes have names such as `{path}/{}`", parts[0]),
        };
        Err(problem!(
            "`{pattern}` matches no file, and no maze inside one",
            help = help
        )
        .at(span.clone()))
    }

    /// The settings for a file or one maze of it, with `flags` on top.
    pub fn settings(&self, path: &str, part: Option<&str>, flags: &[Change]) -> Settings {
        let mut settings = Settings::default();
        let entries = self.covering(path, part).into_iter();
        for change in entries
            .flat_map(|at| &self.entries[at].changes)
            .chain(flags)
        {
            settings.set(change);
        }
        settings
    }

    /// Whether an entry is for files in this folder, which is given by its path and a `/`.
    pub fn names_folder(&self, folder: &str) -> bool {
        let mut patterns = self.entries.iter().flat_map(|entry| &entry.patterns);
        patterns.any(|pattern| pattern.as_str().starts_with(folder))
    }

    /// Notes the symbols that a file's maze has or, with `None`, that it cannot be read.
    pub fn record(&mut self, path: &str, part: Option<&str>, notes: Option<&ReadNotes>) {
        for entry in self.covering(path, part) {
            self.entries[entry].usage.add(notes);
        }
    }

    /// The symbols that the keys at the top name in vain.
    pub fn unused_by_all(&self) -> Vec<Problem> {
        self.entries[0].usage.unused(&self.entries[0].changes)
    }

    /// The symbols that are named in vain. An entry is passed over if it covers a file for which `unread` holds.
    pub fn unused(&mut self, unread: &dyn Fn(&Self, &str) -> bool) -> Vec<Problem> {
        let mut tree = std::mem::take(&mut self.tree);
        let mut problems = Vec::new();
        for entry in &self.entries {
            let unused = entry.usage.unused(&entry.changes);
            let is_open = |pattern: &Pattern| tree.any(pattern, &mut |path| unread(self, path));
            if !unused.is_empty() && !entry.patterns.iter().any(is_open) {
                problems.extend(unused);
            }
        }
        problems
    }

    /// A pattern that matches at least one file, or may match a maze inside one.
    fn pattern(&mut self, files: &Spanned<DeValue<'_>>) -> Result<Pattern> {
        let help = "write a path from this file's folder, with its extension: `*` stands for part of a name, and `**/` for any folders";
        let problem = |cause: String| Problem::new(cause, help).at(files.span());
        let written = files
            .get_ref()
            .as_str()
            .ok_or_else(|| problem("`files` takes a pattern, or a list of patterns".to_owned()))?;
        let mut source = written.trim_start_matches("./").to_owned();
        let mut names_a_file = |source: &str| {
            Pattern::new(source).is_ok_and(|pattern| self.tree.any(&pattern, &mut |_| true))
        };
        if names_a_file(&Pattern::escape(&source)) {
            source = Pattern::escape(&source);
        } else if source.ends_with("**") {
            source.push_str("/*");
        }
        let pattern = Pattern::new(&source)
            .map_err(|error| problem(format!("this is not a valid pattern: {}", error.msg)))?;
        if names_a_file(&source) {
            return Ok(pattern);
        }
        let mut holders: Vec<String> = Vec::new();
        for (at, _) in source.match_indices('/') {
            let mut note = |path: &str| {
                holders.push(path.to_owned());
                false
            };
            if let (Ok(holder), false) = (Pattern::new(&source[..at]), source[..at].ends_with('*'))
            {
                self.tree.any(&holder, &mut note);
            }
        }
        match &holders[..] {
            [] => {
                return Err(problem(format!("`{written}` matches no file"))
                    .or("if the maze is gone, delete this entry"));
            }
            [only] => {
                let inside = self.inside.entry(only.clone()).or_default();
                inside.push((pattern.clone(), files.span()));
            }
            _ => {}
        }
        Ok(pattern)
    }
}

fn changes(table: &DeTable<'_>, except: &str) -> Result<Vec<Change>> {
    let mut changes: Vec<Change> = Vec::new();
    for (key, value) in table {
        if except.is_empty() || key.get_ref() != except {
            let made = Change::new(key.get_ref(), convert(value.get_ref()));
            let mut change: Change = made.map_err(|problem| problem.at(key.span()))?;
            change.span = Some(key.span());
            changes.push(change);
        }
    }
    Ok(changes)
}
