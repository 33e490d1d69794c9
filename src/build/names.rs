//! Gives each maze a module.

use crate::read::level::Level;
use crate::read::problem::{Problem, Report};
use std::collections::BTreeMap;

/// The strict and reserved keywords of every edition, as the Rust Reference lists them.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
    trait true try type typeof unsafe unsized use virtual where while yield";

/// Modules by their names.
#[derive(Default)]
pub struct Tree(pub BTreeMap<String, Module>);

pub struct Module {
    /// The first file that needed this module.
    file: String,
    pub content: Content,
}

pub enum Content {
    /// The folder's own name, and what is in it.
    Folder(String, Tree),
    /// The maze's whole name, and the maze.
    Maze(String, Box<Level>),
}

impl Tree {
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
            let fresh = || Module {
                file: file.clone(),
                content: Content::Folder(folder.to_owned(), Tree::default()),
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
        tree.0.insert(
            module,
            Module {
                file,
                content: Content::Maze(name, Box::new(level)),
            },
        );
        Ok(())
    }
}

fn module_name(stem: &str) -> String {
    let mut name = String::new();
    for character in stem.chars() {
        if character.is_ascii_alphanumeric()
            || (!character.is_ascii()
                && unicode_ident::is_xid_continue(character)
                && !crate::read::problem::is_invisible(character))
        {
            name.push(character.to_ascii_lowercase());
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
        _ if name == "constmaze" || KEYWORDS.split(' ').any(|keyword| keyword == name) => {
            name + "_"
        }
        _ => name,
    }
}
