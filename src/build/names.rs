//! Gives each maze a module.

use crate::read::level::Level;
use crate::read::settings::path::is_keyword;
use crate::read::{Problem, Report, is_invisible, problem, slashed};
use std::collections::BTreeMap;
use std::path::Path;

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
            let problem = problem!(
                "this and {other} both need the module name `{module}`",
                help = "rename one of them or, if one is an export of the other, skip either. To skip this one"
            );
            report(&maze, &problem.set("skip", "true"))
        };
        let (folders, stem) = name.rsplit_once('/').unwrap_or(("", &name));
        let mut tree = self;
        for folder in folders.split('/').filter(|folder| !folder.is_empty()) {
            let content = Content::Folder(folder.to_owned(), Modules::default());
            let file: String = file.clone();
            let entry = tree.0.entry(module_name(folder));
            let module: &mut Module<T> = entry.or_insert(Module { file, content });
            tree = match &mut module.content {
                Content::Folder(own, inside) if own == folder => inside,
                _ => return Err(collision(&module_name(folder), &module.file)),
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

/// It depends on the stem alone. rustc joins an accent that is saved apart to its letter, so both spellings give one module.
fn module_name(stem: &str) -> String {
    let mut name: String = String::new();
    let mut characters = stem.chars().map(usual).peekable();
    while let Some(character) = characters.next() {
        if character.is_ascii_alphanumeric() {
            name.push(match characters.peek() {
                Some('\u{300}'..='\u{36f}') => character,
                _ => character.to_ascii_lowercase(),
            });
        } else if unicode_ident::is_xid_continue(character)
            && character != '_'
            && !is_invisible(character)
        {
            name.push(character);
        } else if !name.ends_with('_') {
            name.push('_');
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

/// rustc warns of these in an identifier, and keyboards type them: full-width letters and digits, ordinals and the micro sign.
fn usual(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        'ª' => 'a',
        'º' => 'o',
        '\u{b5}' => '\u{3bc}',
        _ => character,
    }
}
