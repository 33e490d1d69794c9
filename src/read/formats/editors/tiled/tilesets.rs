//! What a Tiled map refers to: its tilesets, and the templates of its objects.

use crate::read::files::disk::shown;
use crate::read::formats::editors::document::{Node, load, resolve};
use crate::read::level::legend::FLIP_BITS;
use crate::read::problem::Problem;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A class and properties, which an object takes from its tile and its template unless it has its own.
#[derive(Clone, Default)]
pub struct Traits {
    class: String,
    /// The names that each property gives.
    properties: BTreeMap<String, Vec<String>>,
}

impl Traits {
    pub fn add(&mut self, node: Node<'_>) {
        // Tiled 1.9 alone writes `class`.
        if let Some(class) = [node.text("type"), node.text("class")]
            .into_iter()
            .find(|class| !class.is_empty())
        {
            self.class = class.to_owned();
        }
        let listed = node
            .list("properties")
            .filter_map(|property| Some((property.text("name"), property.get("value")?)));
        // Before Tiled 1.2, JSON has them as an object.
        let keyed = node
            .get("properties")
            .and_then(|properties| properties.0.as_object())
            .into_iter()
            .flatten();
        for (name, value) in listed.chain(keyed.map(|(name, value)| (name.as_str(), Node(value)))) {
            self.properties.insert(name.to_owned(), value.names(name));
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.properties
            .values()
            .flatten()
            .chain([&self.class])
            .cloned()
            .collect()
    }
}

#[derive(Default)]
pub struct Tileset {
    pub tiles: HashMap<u32, Traits>,
    /// The point of a tile object that its x and y give, as parts of its width and height.
    pub anchor: [f64; 2],
    pub tile_size: [f64; 2],
}

/// The files that a map refers to, each read once.
#[derive(Default)]
pub struct Library {
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

pub struct Template {
    pub object: Value,
    pub tilesets: Tilesets,
}

/// Tilesets, each with the number of its first tile, in the order of those.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tileset {
    fn new(node: Node<'_>) -> Result<Self, Problem> {
        let mut tiles: HashMap<u32, Traits> = HashMap::new();
        for tile in node.list("tiles") {
            tiles
                .entry(tile.number("id")? as u32)
                .or_default()
                .add(tile);
        }
        // Before Tiled 1.2, JSON has these by the tile's number.
        let by_number = |key: &str| {
            node.get(key)
                .and_then(|tiles| tiles.0.as_object())
                .into_iter()
                .flatten()
                .filter_map(|(id, value)| Some((id.parse().ok()?, value)))
        };
        by_number("tiles").for_each(|(id, tile)| tiles.entry(id).or_default().add(Node(tile)));
        by_number("tileproperties").for_each(|(id, list)| {
            tiles
                .entry(id)
                .or_default()
                .add(Node(&serde_json::json!({ "properties": list })))
        });
        let alignment = Some(node.text("objectalignment"))
            .filter(|alignment| !matches!(*alignment, "" | "unspecified"))
            .unwrap_or("bottomleft");
        let part = |low: &str, high: &str| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        Ok(Self {
            tiles,
            anchor: [part("left", "right"), part("top", "bottom")],
            tile_size: node.pair(["tilewidth", "tileheight"])?,
        })
    }
}

impl Tilesets {
    /// A tile's tileset and traits, by its number with or without the bits that flip it.
    pub fn find(&self, number: u32) -> Result<(&Tileset, Traits), Problem> {
        let number = number & !FLIP_BITS;
        let place = self
            .0
            .partition_point(|&(first, _)| first <= number)
            .checked_sub(1);
        let (first, tileset) = place.map(|place| &self.0[place]).ok_or_else(|| {
            Problem::new(
                format!("the tile {number} is in no tileset"),
                "add its tileset to the map, or erase the tile",
            )
        })?;
        Ok((
            tileset,
            tileset
                .tiles
                .get(&(number - first))
                .cloned()
                .unwrap_or_default(),
        ))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .flat_map(|(_, tileset)| tileset.tiles.values().flat_map(Traits::names))
    }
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
                _ if node.text("source").is_empty() => Rc::new(Tileset::new(node)?),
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
                    self.tilesets
                        .entry(path)
                        .or_insert(Rc::new(Tileset::new(root)?))
                        .clone()
                }
            };
            tilesets.push((node.number("firstgid")? as u32, tileset));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Tilesets(tilesets))
    }

    pub fn template(&mut self, path: PathBuf) -> Result<Rc<Template>, Problem> {
        if !self.templates.contains_key(&path) {
            let document = load(&path)?;
            let root = Node(&document);
            let object = root
                .get("object")
                .filter(|object| object.get("template").is_none());
            refuse_unless(object.is_some(), "template", &path)?;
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
            .cloned()
            .collect();
        files.sort_unstable();
        files
    }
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
