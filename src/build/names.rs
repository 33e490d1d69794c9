//! Gives each maze a module.

use crate::read::files::disk::slashed;
use crate::read::level::Level;
use crate::read::problem::{Problem, Report, is_invisible};
use crate::read::settings::path::is_keyword;
use std::collections::BTreeMap;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use unicode_security::GeneralSecurityProfile;

/// Modules by their names, and what is kept of each maze.
pub struct Modules<T = Level>(pub BTreeMap<String, Module<T>>);

pub struct Module<T> {
    /// The first file that needed this module.
    file: String,
    pub content: Content<T>,
}

pub enum Content<T> {
    /// The folder's own name, and what is in it.
    Folder(String, Modules<T>),
    /// The maze's whole name, and the maze.
    Maze(String, Box<T>),
}

impl<T> Default for Modules<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Modules<T> {
    /// `name` has `/` between its folders. `file` is how messages refer to the maze.
    pub fn insert(
        &mut self,
        name: String,
        file: String,
        maze: T,
        report: impl Fn(&T, &Problem) -> Report,
    ) -> Result<(), Report> {
        let collision = |module: &str, other: &str| {
            let problem = Problem::new(
                format!("this and {other} both need the module name `{module}`"),
                "rename one of them or, if one is an export of the other, skip either. To skip this one",
            );
            report(&maze, &problem.set("skip", "true"))
        };
        let (folders, stem) = name.rsplit_once('/').unwrap_or(("", &name));
        let mut tree = self;
        for folder in folders.split('/').filter(|folder| !folder.is_empty()) {
            let content = Content::Folder(folder.to_owned(), Modules::default());
            let fresh = || Module {
                file: file.clone(),
                content,
            };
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
        let content = Content::Maze(name.clone(), Box::new(maze));
        tree.0.insert(module, Module { file, content });
        Ok(())
    }
}

/// The name of a maze, given its file in a folder and its own name in that file.
pub fn maze_name(folder: &Path, file: &Path, part: Option<&str>) -> String {
    let stem: String = slashed(&file.strip_prefix(folder).unwrap_or(file).with_extension(""));
    part.map_or(stem.clone(), |part| format!("{stem}/{part}"))
}

/// A name that rustc takes without a warning. It depends on the stem alone, in whichever normal form that is saved.
fn module_name(stem: &str) -> String {
    // rustc compares identifiers in this normal form.
    let own: String = identifier(stem.nfc(), |_| true).nfc().collect();
    if own.chars().all(GeneralSecurityProfile::identifier_allowed) {
        own
    } else {
        identifier(stem.nfkc(), GeneralSecurityProfile::identifier_allowed)
    }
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
