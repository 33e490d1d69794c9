//! Gives each maze a module.

use super::cargo;
use crate::read::level::Level;
use crate::read::problem::{Problem, Report, is_invisible};
use crate::read::settings::path::is_keyword;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use unicode_security::GeneralSecurityProfile;

/// Modules by their names.
#[derive(Default)]
pub struct Modules(pub BTreeMap<String, Module>);

pub struct Module {
    /// The first file that needed this module.
    file: String,
    pub content: Content,
    /// What earlier releases called it.
    pub aliases: Vec<String>,
}

pub enum Content {
    /// The folder's own name, and what is in it.
    Folder(String, Modules),
    /// The maze's whole name, and the maze.
    Maze(String, Box<Level>),
}

impl Modules {
    /// `name` has `/` between its folders. `file` is how messages refer to the maze.
    pub fn insert(&mut self, name: String, file: String, level: Level) -> Result<(), Report> {
        let collision = |module: &str, other: &str| {
            Problem::new(
                format!("this and {other} both need the module name `{module}`"),
                "rename one of them, or give one `skip = true`",
            )
            .about(&file)
        };
        let (folders, stem) = name.rsplit_once('/').unwrap_or(("", &name));
        let mut tree = self;
        for folder in folders.split('/').filter(|folder| !folder.is_empty()) {
            let content = Content::Folder(folder.to_owned(), Modules::default());
            let fresh = || Module::new(folder, file.clone(), content);
            tree = match tree.0.entry(module_name(folder)).or_insert_with(fresh) {
                Module {
                    content: Content::Folder(own, inside),
                    ..
                } if own == folder => inside,
                Module { file: other, .. } => return Err(collision(&module_name(folder), other)),
            };
        }
        let module = module_name(stem);
        if let Some(other) = tree.0.get(&module) {
            return Err(collision(&module, &other.file));
        }
        let content = Content::Maze(name.clone(), Box::new(level));
        tree.0.insert(module, Module::new(stem, file, content));
        Ok(())
    }
}

impl Module {
    fn new(stem: &str, file: String, content: Content) -> Self {
        Self {
            file,
            content,
            aliases: older_names(stem),
        }
    }
}

/// A name that rustc takes without a warning. It depends on the stem alone, in whichever normal form that is saved.
fn module_name(stem: &str) -> String {
    let own = literal(stem.nfc());
    if is_allowed(&own) {
        own
    } else {
        sanitised(stem)
    }
}

fn literal(stem: impl Iterator<Item = char>) -> String {
    // rustc compares identifiers in this normal form.
    identifier(stem, |_| true).nfc().collect()
}

fn sanitised(stem: &str) -> String {
    identifier(stem.nfkc(), GeneralSecurityProfile::identifier_allowed)
}

fn is_allowed(name: &str) -> bool {
    name.chars().all(GeneralSecurityProfile::identifier_allowed)
}

/// The stem as it is saved: `é` for an `É` that is decomposed. One that rustc warns of, such as `µ`, is kept only for a
/// package whose source uses it.
fn older_names(stem: &str) -> Vec<String> {
    let saved = literal(stem.chars());
    let mut names: Vec<String> = Vec::new();
    if is_allowed(&saved) {
        names.push(saved);
    } else {
        names.push(sanitised(stem));
        // Cargo runs the script on every build if a watched path is missing.
        let source = Path::new("src");
        if source.is_dir() && cargo::watch(source).is_ok() && is_named_in(source, &saved) {
            names.push(saved);
        }
    }
    names
}

/// Whether any Rust file under a folder has this name in a path.
fn is_named_in(folder: &Path, name: &str) -> bool {
    let names = |source: String| {
        source.contains(&format!("::{name}")) || source.contains(&format!("{name}::"))
    };
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .any(|entry| match entry.path() {
            path if entry.file_type().is_ok_and(|kind| kind.is_dir()) => is_named_in(&path, name),
            path => {
                path.extension() == Some(OsStr::new("rs"))
                    && fs::read_to_string(path).is_ok_and(names)
            }
        })
}

/// Letters that are not `allowed` are spelt by their numbers, so that they still tell names apart.
fn identifier(stem: impl Iterator<Item = char>, allowed: impl Fn(char) -> bool) -> String {
    let mut name = String::new();
    for character in stem {
        if character.is_ascii_alphanumeric() {
            name.push(character.to_ascii_lowercase());
        } else if character.is_ascii()
            || !unicode_ident::is_xid_continue(character)
            || is_invisible(character)
        {
            if !name.ends_with('_') {
                name.push('_');
            }
        } else if allowed(character) {
            name.push(character);
        } else {
            name += &format!("u{:x}", u32::from(character));
        }
    }
    match name.chars().next() {
        _ if name.is_empty() || name == "_" => "maze_".to_owned(),
        Some(first) if first != '_' && !unicode_ident::is_xid_start(first) => {
            format!("maze_{name}")
        }
        // A module named after this crate would hide `constmaze::include_mazes!`.
        _ if name == "constmaze" || is_keyword(&name) => name + "_",
        _ => name,
    }
}
