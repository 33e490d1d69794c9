//! One `mazes.toml`: settings for every maze below it, then entries for some of them.

use crate::read::problem::Problem;
use crate::read::settings::{Settings, Value};
use glob::{MatchOptions, Pattern};
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: true,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

/// Keys and their values, all checked.
pub type Changes = Vec<(String, Value)>;

#[derive(Debug, Default)]
pub struct Config {
    everywhere: Changes,
    entries: Vec<(Vec<Pattern>, Changes)>,
}

impl Config {
    /// `folder` holds the file. Without one, the text is the settings of a single grid.
    pub fn parse(text: &str, folder: Option<&Path>) -> Result<Self, Problem> {
        let table = DeTable::parse(text).map_err(|error| {
            let help = "write each setting as `key = value`, with symbols and words in straight double quotes";
            Problem::new(format!("this is not valid TOML: {}", error.message()), help).at(error.span().unwrap_or(0..0))
        })?;
        let table = table.get_ref();
        let Some((folder, entries)) = folder.zip(table.get("maze")) else {
            return Ok(Self {
                everywhere: changes(table, "")?,
                entries: Vec::new(),
            });
        };
        let not_entries = || {
            Problem::new(
                "`maze` is a list of entries",
                "begin each entry with the line `[[maze]]`",
            )
            .at(entries.span())
        };
        let mut config = Self {
            everywhere: changes(table, "maze")?,
            entries: Vec::new(),
        };
        for entry in entries.get_ref().as_array().ok_or_else(not_entries)? {
            let keys = entry.get_ref().as_table().ok_or_else(not_entries)?;
            let changes = changes(keys, "files")?;
            let files = keys.get("files").ok_or_else(|| {
                Problem::new(
                    "this entry does not say which mazes it is for",
                    "add a line such as: files = \"levels/*.txt\"",
                )
                .at(entry.span())
            })?;
            let patterns = match files.get_ref().as_array() {
                Some(list) if !list.is_empty() => list
                    .iter()
                    .map(|files| pattern(files, folder))
                    .collect::<Result<_, _>>()?,
                _ => vec![pattern(files, folder)?],
            };
            config.entries.push((patterns, changes));
        }
        Ok(config)
    }

    /// The settings for a file, given its path from this file's folder, with `flags` on top.
    pub fn settings(&self, path: &str, flags: &Changes) -> Settings {
        let entries = self.entries.iter().filter(|(patterns, _)| {
            patterns
                .iter()
                .any(|pattern| pattern.matches_with(path, MATCHING))
        });
        let mut settings = Settings::default();
        for (key, value) in self
            .everywhere
            .iter()
            .chain(entries.flat_map(|(_, changes)| changes))
            .chain(flags)
        {
            settings
                .set(key, value)
                .expect("changes are checked when they are read");
        }
        settings
    }
}

fn changes(table: &DeTable<'_>, except: &str) -> Result<Changes, Problem> {
    let keys = table
        .iter()
        .filter(|(key, _)| except.is_empty() || key.get_ref() != except);
    keys.map(|(key, value)| {
        let (name, value) = (key.get_ref().to_string(), convert(value.get_ref()));
        Settings::default()
            .set(&name, &value)
            .map_err(|problem| problem.at(key.span()))?;
        Ok((name, value))
    })
    .collect()
}

/// A value in TOML's syntax.
pub fn parse_value(text: &str) -> Option<Value> {
    DeValue::parse(text)
        .ok()
        .map(|value| convert(value.get_ref()))
}

fn convert(value: &DeValue<'_>) -> Value {
    match value {
        DeValue::Boolean(on) => Value::Bool(*on),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or(Value::Other, Value::Int)
        }
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Array(list) => {
            Value::List(list.iter().map(|value| convert(value.get_ref())).collect())
        }
        DeValue::Table(table) => Value::Map(
            table
                .iter()
                .map(|(key, value)| (key.get_ref().to_string(), convert(value.get_ref())))
                .collect(),
        ),
        DeValue::Float(_) | DeValue::Datetime(_) => Value::Other,
    }
}

/// A pattern that matches at least one file under `folder`.
fn pattern(files: &Spanned<DeValue<'_>>, folder: &Path) -> Result<Pattern, Problem> {
    let help = "write a path from this file's folder, with its extension: `*` stands for part of a name, and `**/` for any folders";
    let problem = |cause: String| Problem::new(cause, help).at(files.span());
    let written = files
        .get_ref()
        .as_str()
        .ok_or_else(|| problem("`files` takes a pattern, or a list of patterns".to_owned()))?;
    let mut source = written.trim_start_matches("./").to_owned();
    if folder.join(&source).is_file() {
        source = Pattern::escape(&source);
    } else if source.ends_with("**") {
        source.push_str("/*");
    }
    let pattern = Pattern::new(&source)
        .map_err(|error| problem(format!("this is not a valid pattern: {}", error.msg)))?;
    // A path that climbs out of the folder, or starts at the root, may name a file, but never one that this file governs.
    let inside = !source.starts_with('/')
        && !source
            .split('/')
            .any(|part| matches!(part, "" | "." | ".."));
    let full = format!("{}/{source}", Pattern::escape(&folder.to_string_lossy()));
    if inside
        && glob::glob_with(&full, MATCHING)
            .is_ok_and(|paths| paths.flatten().any(|path| path.is_file()))
    {
        Ok(pattern)
    } else {
        Err(problem(format!("`{written}` matches no file"))
            .or("if the maze is gone, delete this entry"))
    }
}
