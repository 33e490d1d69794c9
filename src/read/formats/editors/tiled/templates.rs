//! Reads the files of templates, and the collision shapes that are made from them.

use super::classes::Classes;
use super::instance::{Instance, collision_shape};
use crate::read::formats::editors::{Figure, Node, Work, load, resolve};
use crate::read::{Problem, Result, problem, shown};
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// What a byte of a template counts for, each time that a collision shape copies it.
const WORK_PER_BYTE: u64 = 16;

/// The templates of collision shapes. Their own tilesets are not read, so no reference can loop.
#[derive(Default)]
pub struct ShapeTemplates {
    /// Each one's object, and what copying it counts for.
    objects: HashMap<PathBuf, Result<(Value, u64)>>,
    /// The file of every template, by its folder and its path as written. Resolving asks the disk, and many objects give the same.
    paths: HashMap<(PathBuf, String), PathBuf>,
    work: Work,
}

impl ShapeTemplates {
    /// A collision shape of a tileset in this folder.
    pub fn shape(&mut self, own: Node<'_>, folder: &Path, classes: &Classes) -> Result<Figure> {
        let template = match own.text("template") {
            "" => None,
            written => {
                let path: PathBuf = self.resolve(folder, written);
                let known = self.objects.entry(path).or_insert_with_key(|path| {
                    let object: Value = load_template(path)?["object"].take();
                    let work: u64 = WORK_PER_BYTE * object.to_string().len() as u64;
                    Ok((object, work))
                });
                let (object, work) = known.as_ref().map_err(Problem::clone)?;
                self.work.spend(*work)?;
                Some(Node(object))
            }
        };
        collision_shape(Instance { own, template }, classes)
    }

    pub fn resolve(&mut self, folder: &Path, written: &str) -> PathBuf {
        let known = self.paths.entry((folder.to_owned(), written.to_owned()));
        known.or_insert_with(|| resolve(folder, written)).clone()
    }

    /// The templates that were read, which cargo must watch.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.objects.keys().filter(|path| path.is_file())
    }
}

pub fn load_template(path: &Path) -> Result<Value> {
    let document = load(path)?;
    let object = Node(&document).get("object");
    let is_template: bool = object.is_some_and(|object| object.get("template").is_none());
    refuse_unless(is_template, "template", path)?;
    Ok(document)
}

/// Neither kind of file may refer to another of its kind, so no reference can loop.
pub fn refuse_unless(fits: bool, kind: &str, path: &Path) -> Result<()> {
    if fits {
        return Ok(());
    }
    Err(problem!(
        "it refers to {} as a {kind}, but that is none, or only refers to another",
        shown(path),
        help = "mend the reference in the editor"
    ))
}
