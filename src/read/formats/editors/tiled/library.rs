//! The other files that a Tiled map refers to: external tilesets, and templates.

use super::classes::Classes;
use super::templates::{ShapeTemplates, load_template, refuse_unless};
use super::tilesets::{Tileset, Tilesets};
use crate::read::formats::editors::{Node, load, resolve};
use crate::read::{Result, sort};
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The files that a map refers to, each read once.
pub struct Library<'a> {
    classes: &'a Classes,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,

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

            shapes: ShapeTemplates::default(),
        }
    }

    pub fn tilesets<'n>(
        &mut self,
        nodes: impl Iterator<Item = Node<'n>>,
        folder: &Path,
    ) -> Result<Tilesets> {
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

    fn external_tileset(&mut self, folder: &Path, written: &str) -> Result<Rc<Tileset>> {
        let path = resolve(folder, written);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(known.clone());
        }
        let document = load(&path)?;
        let root = Node(&document);
        let is_tileset: bool =
            root.get("tilewidth").is_some() && root.get("layers").or(root.get("source")).is_none();
        refuse_unless(is_tileset, "tileset", &path)?;
        let folder: &Path = path.parent().unwrap_or(folder);
        let tileset = Rc::new(Tileset::new(root, folder, &mut self.shapes, self.classes)?);
        self.tilesets.insert(path, tileset.clone());
        Ok(tileset)
    }

    pub fn template(&mut self, folder: &Path, written: &str) -> Result<Rc<Template>> {
        let path = self.shapes.resolve(folder, written);
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let mut document = load_template(&path)?;
        let object: Value = document["object"].take();
        let own = Node(&document).get("tileset").into_iter();
        let tilesets: Tilesets = self.tilesets(own, path.parent().unwrap_or(&path))?;
        let template = Rc::new(Template { object, tilesets });
        self.templates.insert(path, template.clone());
        Ok(template)
    }

    pub fn files(&self) -> Vec<PathBuf> {
        let own = self.tilesets.keys().chain(self.templates.keys());
        let mut files: Vec<PathBuf> = own.chain(self.shapes.files()).cloned().collect();
        sort(&mut files);
        files
    }
}
