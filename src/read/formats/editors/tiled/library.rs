//! The other files that a Tiled map refers to: external tilesets, and templates.

use super::figures::{Instance, collision_shape};
use super::tilesets::{Tileset, Tilesets};
use crate::read::files::disk::shown;
use crate::read::formats::editors::document::{Node, load, resolve};
use crate::read::formats::editors::figure::Figure;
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
    paths: Paths,
    shapes: ShapeTemplates,
}

/// The file of each template, by folder and path as written. Many objects give the same, and resolving asks the disk.
#[derive(Default)]
struct Paths(HashMap<(PathBuf, String), PathBuf>);

impl Paths {
    fn resolve(&mut self, folder: &Path, written: &str) -> PathBuf {
        self.0
            .entry((folder.to_owned(), written.to_owned()))
            .or_insert_with(|| resolve(folder, written))
            .clone()
    }
}

/// The templates of collision shapes. Their own tilesets are not read, so no reference can loop.
pub struct ShapeTemplates {
    /// Each one's object, and what copying it counts for.
    objects: HashMap<PathBuf, Result<(Value, u64), Problem>>,
    paths: Paths,
    work: Work,
}

impl Default for ShapeTemplates {
    fn default() -> Self {
        Self {
            objects: HashMap::new(),
            paths: Paths::default(),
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
                    .entry(self.paths.resolve(folder, written))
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
            let tileset = match node.text("source") {
                "" => Rc::new(Tileset::new(node, folder, &mut self.shapes)?),
                written => self.external_tileset(folder, written)?,
            };
            tilesets.push((node.number("firstgid")? as u32, tileset));
        }
        Ok(Tilesets::new(tilesets))
    }

    fn external_tileset(&mut self, folder: &Path, written: &str) -> Result<Rc<Tileset>, Problem> {
        let path = resolve(folder, written);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let document = load(&path)?;
        let root = Node(&document);
        refuse_unless(
            root.get("tilewidth").is_some()
                && root.get("layers").is_none()
                && root.get("source").is_none(),
            "tileset",
            &path,
        )?;
        let tileset = Rc::new(Tileset::new(
            root,
            path.parent().unwrap_or(folder),
            &mut self.shapes,
        )?);
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    pub fn template(&mut self, folder: &Path, written: &str) -> Result<Rc<Template>, Problem> {
        let path = self.paths.resolve(folder, written);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let mut document = load_template(&path)?;
        let tilesets = self.tilesets(
            Node(&document).get("tileset").into_iter(),
            path.parent().unwrap_or(&path),
        )?;
        let template = Rc::new(Template {
            object: document["object"].take(),
            tilesets,
        });
        self.templates.insert(path, template.clone());
        Ok(template)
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
