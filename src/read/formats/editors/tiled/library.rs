//! The other files that a Tiled map refers to: external tilesets, and templates.

use super::classes::Classes;
use super::templates::{Paths, ShapeTemplates, load_template, refuse_unless};
use super::tilesets::{Tileset, Tilesets};
use crate::read::formats::editors::document::{Node, load, resolve};
use crate::read::problem::Problem;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The files that a map refers to, each read once.
pub struct Library<'a> {
    classes: &'a Classes,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
    paths: Paths,
    shapes: ShapeTemplates,
}

pub struct Template {
    pub object: Value,
    pub tilesets: Tilesets,
}

impl<'a> Library<'a> {
    pub fn new(classes: &'a Classes) -> Self {
        Self {
            classes,
            tilesets: HashMap::new(),
            templates: HashMap::new(),
            paths: Paths::default(),
            shapes: ShapeTemplates::default(),
        }
    }

    pub fn tilesets<'n>(
        &mut self,
        nodes: impl Iterator<Item = Node<'n>>,
        folder: &Path,
    ) -> Result<Tilesets, Problem> {
        let mut tilesets = Vec::new();
        for node in nodes {
            let tileset = match node.text("source") {
                "" => Rc::new(Tileset::new(node, folder, &mut self.shapes, self.classes)?),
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
            self.classes,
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
            .chain(self.shapes.files())
            .cloned()
            .collect();
        files.sort_unstable();
        files
    }
}
