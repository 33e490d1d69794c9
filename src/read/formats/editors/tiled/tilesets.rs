//! A Tiled map's tilesets, and what they say of each tile.

use super::classes::Classes;
use super::properties::Properties;
use super::templates::ShapeTemplates;
use crate::read::formats::editors::{Figure, Node, Point};
use crate::read::level::legend::FLIP_BITS;
use crate::read::{Problem, Result, problem};
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

pub struct Tileset {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    /// The tiles that have an entry of their own, by id.
    tiles: HashMap<u32, TileEntry>,
    plain: TileEntry,
    /// The ids below this exist, listed or not.
    count: u32,
    /// The point of a tile object that its x and y give, as parts of its width and height.
    pub anchor: Point,
    /// The pixels by which its tiles are drawn away from their place.
    pub offset: Point,
    /// In a layer, its tiles are scaled to the map's cells.
    pub fits_cells: bool,
    pub keeps_aspect: bool,
}

#[derive(Clone, Default)]
pub struct TileEntry {
    pub properties: Properties,
    /// The size of its picture, or 0 if that is unknown.
    pub size: Point,
    /// Its collision shapes, in the pixels of that picture.
    pub shapes: Vec<Figure>,
    /// Why one of them cannot be read.
    pub damage: Option<Problem>,
}

/// A tile as a layer or an object gives it.
#[derive(Clone, Copy)]
pub struct TileUse<'a> {
    pub set: &'a Tileset,
    pub tile: &'a TileEntry,
    pub id: u32,
    /// Its number in the map, with the bits that flip it.
    pub number: u32,
}

/// Tilesets, each with the number of its first tile, in the order of those.
#[derive(Default)]
pub struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tileset {
    pub fn new(
        node: Node<'_>,
        folder: &Path,
        templates: &mut ShapeTemplates,
        classes: &Classes,
    ) -> Result<Self> {
        let plain = TileEntry {
            size: node.pair(["tilewidth", "tileheight"])?,
            ..TileEntry::default()
        };
        let mut tiles: HashMap<u32, TileEntry> = HashMap::new();
        let mut is_collection = false;
        let mut add = |id: u32, tile: Node<'_>| {
            is_collection |= tile.get("image").is_some();
            let entry: &mut TileEntry = tiles.entry(id).or_insert_with(|| plain.clone());
            entry.add(tile, folder, templates, classes)
        };
        for tile in node.list("tiles") {
            add(tile.number("id")? as u32, tile)?;
        }
        // Before Tiled 1.2, JSON has these by the tile's number.
        let by_number = |key: &str| {
            let tiles = node.get(key).into_iter().flat_map(Node::members);
            tiles.filter_map(|(id, value)| Some((id.parse().ok()?, value)))
        };
        for (id, tile) in by_number("tiles") {
            add(id, Node(tile))?;
        }
        for (id, list) in by_number("tileproperties") {
            add(id, Node(&serde_json::json!({ "properties": list })))?;
        }
        let alignment = match node.text("objectalignment") {
            "" | "unspecified" => "bottomleft",
            alignment => alignment,
        };
        let part = |low: &str, high: &str| match () {
            () if alignment.contains(low) => 0.0,
            () if alignment.contains(high) => 1.0,
            () => 0.5,
        };
        Ok(Self {
            name: node.text("name").to_owned(),
            class: node.text("class").to_owned(),
            properties: Properties::of_container(node, "tileset", classes),
            tiles,
            count: if is_collection && node.get("image").is_none() {
                0
            } else {
                tile_count(node, plain.size)?
            },
            plain,
            anchor: [part("left", "right"), part("top", "bottom")],
            offset: Node(&node.0["tileoffset"]).pair(["x", "y"])?,
            fits_cells: node.text("tilerendersize") == "grid",
            keeps_aspect: node.text("fillmode") == "preserve-aspect-fit",
        })
    }

    pub fn has(&self, id: u32) -> bool {
        id < self.count || self.tiles.contains_key(&id)
    }
}

/// How many tiles are cut from a tileset's picture. Old files give only its size, or nothing.
fn tile_count(node: Node<'_>, tile: Point) -> Result<u32> {
    let picture = node.pair(["imagewidth", "imageheight"])?;
    let [margin, spacing] = node.pair(["margin", "spacing"])?;
    let across =
        |axis: usize| ((picture[axis] - margin + spacing) / (tile[axis] + spacing)).floor();
    Ok(match node.number("tilecount")? {
        0.0 if picture.contains(&0.0) => u32::MAX,
        0.0 => (across(0) * across(1)) as u32,
        count => count as u32,
    })
}

impl TileEntry {
    fn add(
        &mut self,
        node: Node<'_>,
        folder: &Path,
        templates: &mut ShapeTemplates,
        classes: &Classes,
    ) -> Result<()> {
        let groups = || {
            node.get("objectgroup")
                .into_iter()
                .chain(node.list("layers"))
        };
        // Tiled moves the properties of a tile's object group to the tile.
        for group in groups() {
            self.properties.add(&Properties::alone(group, classes));
        }
        self.properties.add(&Properties::of(node, classes));
        // It may be a part of its picture.
        for keys in [["imagewidth", "imageheight"], ["width", "height"]] {
            let size = node.pair(keys)?;
            if !size.contains(&0.0) {
                self.size = size;
            }
        }
        for group in groups() {
            for object in group.list("objects") {
                match templates.shape(object, folder, classes) {
                    Ok(shape) => self.shapes.push(shape),
                    Err(problem) => self.damage = Some(problem),
                }
            }
        }
        Ok(())
    }
}

impl Tilesets {
    pub fn new(mut sets: Vec<(u32, Rc<Tileset>)>) -> Self {
        sets.sort_by_key(|&(first, _)| first);
        Self(sets)
    }

    pub fn find(&self, number: u32) -> Result<TileUse<'_>> {
        let bare = number & !FLIP_BITS;
        let earlier: usize = self.0.partition_point(|&(first, _)| first <= bare);
        let (first, set) = self.0[..earlier].last().ok_or_else(|| {
            problem!(
                "the tile {bare} is in no tileset",
                help = "add its tileset to the map, or erase the tile"
            )
        })?;
        let id = bare - first;
        Ok(TileUse {
            set,
            tile: set.tiles.get(&id).unwrap_or(&set.plain),
            id,
            number,
        })
    }

    /// The number that a tile of a template has in this map, if its tileset is here.
    pub fn number_of(&self, tile: TileUse<'_>) -> Option<u32> {
        let (first, _) = self.0.iter().find(|own| std::ptr::eq(&*own.1, tile.set))?;
        first.checked_add(tile.id)
    }

    /// The names of all classes, properties and collision shapes.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for (_, set) in &self.0 {
            for tile in set.tiles.values() {
                names.extend(tile.properties.names());
                names.extend(tile.shapes.iter().flat_map(|shape| shape.names.clone()));
            }
            names.extend(set.properties.names());
            names.push(set.class.clone());
        }
        names
    }

    /// Whether a name such as `gid:17` or `terrain:16` is that of a tile.
    pub fn has_numbered(&self, name: &str) -> bool {
        let (prefix, number): (&str, &str) = name.rsplit_once(':').unwrap_or_default();
        let Ok(number) = number.parse() else {
            return false;
        };
        let mut sets = self.0.iter().map(|(_, set)| set);
        prefix == "gid" && self.find(number).is_ok_and(|tile| tile.set.has(tile.id))
            || sets.any(|set| set.name == prefix && set.has(number))
    }
}
