//! The other files that a Tiled map refers to: external tilesets, and templates.

use super::figures::{Instance, collision_shape};
use super::tilesets::{Tileset, Tilesets};
use crate::read::files::disk::shown;
use crate::read::formats::editors::document::{Node, load, resolve};
use crate::read::formats::editors::stamp::Figure;
use crate::read::formats::editors::work::Work;
use crate::read::problem::Problem;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What a byte of a template counts for, each time that a collision shape copies it.
const WORK_PER_BYTE: u64 = 16;

/// The files that a map refers to, each read once.
#[derive(Default)]
pub struct Library {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
    /// The file of each template, by the path that the map gives.
    resolved: HashMap<String, PathBuf>,
    shapes: ShapeTemplates,
}

/// The templates of collision shapes. Their own tilesets are not read, so no reference can loop.
pub struct ShapeTemplates {
    /// Each one's object, and what copying it counts for.
    objects: HashMap<PathBuf, Result<(Value, u64), Problem>>,
    work: Work,
}

impl Default for ShapeTemplates {
    fn default() -> Self {
        Self {
            objects: HashMap::new(),
            work: Work::new(0),
        }
    }
}

impl ShapeTemplates {
    /// A collision shape of a tileset in this folder.
    pub fn shape(&mut self, own: Node<'_>, folder: &Path) -> Result<Figure, Problem> {
        let template = match own.text("template") {
            "" => None,
            written => {
                let known = self
                    .objects
                    .entry(resolve(folder, written))
                    .or_insert_with_key(|path| {
                        let object = load_template(path)?["object"].take();
                        let work = WORK_PER_BYTE * object.to_string().len() as u64;
                        Ok((object, work))
                    });
                let (object, work) = known.as_ref().map_err(Problem::clone)?;
                self.work.spend(*work)?;
                Some(Node(object))
            }
        };
        collision_shape(Instance { own, template })
    }
}

pub struct Template {
    pub object: Value,
    pub tilesets: Tilesets,
}

impl Library {
    pub fn tilesets<'a>(
        &mut self,
        nodes: impl Iterator<Item = Node<'a>>,
        folder: &Path,
    ) -> Result<Tilesets, Problem> {
        let mut tilesets = Vec::new();
        for node in nodes {
            let path = resolve(folder, node.text("source"));
            let tileset = match self.tilesets.get(&path) {
                _ if node.text("source").is_empty() => {
                    Rc::new(Tileset::new(node, folder, &mut self.shapes)?)
                }
                Some(known) => known.clone(),
                None => {
                    let document = load(&path)?;
                    let root = Node(&document);
                    refuse_unless(
                        root.get("tilewidth").is_some()
                            && root.get("layers").is_none()
                            && root.get("source").is_none(),
                        "tileset",
                        &path,
                    )?;
                    let tileset =
                        Tileset::new(root, path.parent().unwrap_or(folder), &mut self.shapes)?;
                    self.tilesets
                        .entry(path)
                        .or_insert(Rc::new(tileset))
                        .clone()
                }
            };
            tilesets.push((node.number("firstgid")? as u32, tileset));
        }
        Ok(Tilesets::new(tilesets))
    }

    pub fn template(&mut self, folder: &Path, written: &str) -> Result<Rc<Template>, Problem> {
        let path = self
            .resolved
            .entry(written.to_owned())
            .or_insert_with(|| resolve(folder, written))
            .clone();
        if !self.templates.contains_key(&path) {
            let document = load_template(&path)?;
            let root = Node(&document);
            let tilesets = self.tilesets(
                root.get("tileset").into_iter(),
                path.parent().unwrap_or(&path),
            )?;
            self.templates.insert(
                path.clone(),
                Rc::new(Template {
                    object: document["object"].clone(),
                    tilesets,
                }),
            );
        }
        Ok(self.templates[&path].clone())
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = self
            .tilesets
            .keys()
            .chain(self.templates.keys())
            .chain(self.shapes.objects.keys().filter(|path| path.is_file()))
            .cloned()
            .collect();
        files.sort_unstable();
        files
    }
}

fn load_template(path: &Path) -> Result<Value, Problem> {
    let document = load(path)?;
    let object = Node(&document).get("object");
    refuse_unless(
        object.is_some_and(|object| object.get("template").is_none()),
        "template",
        path,
    )?;
    Ok(document)
}

/// Neither kind of file may refer to another of its kind, so no reference can loop.
fn refuse_unless(fits: bool, kind: &str, path: &Path) -> Result<(), Problem> {
    let cause = || {
        format!(
            "it refers to {} as a {kind}, but that is none, or only refers to another",
            shown(path)
        )
    };
    if fits {
        Ok(())
    } else {
        Err(Problem::new(cause(), "mend the reference in the editor"))
    }
}
