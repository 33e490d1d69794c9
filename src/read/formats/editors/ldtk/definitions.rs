//! What an LDtk project defines for all its levels: the names of values, tiles and entities, and the size of a cell.

use crate::read::formats::editors::{Node, spelling};
use crate::read::{Problem, Result, Settings, problem, quoted};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap, HashSet};

pub const SAVE_AGAIN: &str = "open the project in a current LDtk, and save it again";

/// The names of each value of an IntGrid layer, or of each tile of a tileset.
pub type NamesByNumber = BTreeMap<u32, Vec<String>>;

pub struct Definitions<'a> {
    layers: Vec<Node<'a>>,
    /// By the layer's identifier.
    pub values: HashMap<&'a str, NamesByNumber>,
    /// The size of the tiles and their enum tags, by the uid of a tileset that has any.
    tilesets: HashMap<i64, (f64, NamesByNumber)>,
    /// By the entity's identifier.
    pub tags: HashMap<&'a str, Vec<String>>,
}

impl<'a> Definitions<'a> {
    pub fn new(project: Node<'a>) -> Result<Self> {
        let defs: Node<'a> = Node(&project.0["defs"]);
        let all = |key: &str| defs.list(key);
        let mut tilesets = HashMap::new();
        for tileset in all("tilesets") {
            let mut names = NamesByNumber::new();
            for tag in tileset.list("enumTags") {
                for id in tag.list("tileIds").filter_map(Node::as_number) {
                    let tags: &mut Vec<String> = names.entry(id as u32).or_default();
                    tags.push(tag.text("enumValueId").to_owned());
                }
            }
            if !names.is_empty() {
                let [uid, size]: [f64; 2] = tileset.pair(["uid", "tileGridSize"])?;
                tilesets.insert(uid as i64, (size, names));
            }
        }
        Ok(Self {
            layers: all("layers").collect(),
            values: all("layers")
                .map(|layer| (layer.text("identifier"), values(layer)))
                .collect(),
            tilesets,
            tags: all("entities")
                .map(|entity| (entity.text("identifier"), entity.texts("tags")))
                .collect(),
        })
    }

    /// The definition of a level's layer. It is empty if there is none.
    pub fn of(&self, layer: Node<'_>) -> Node<'a> {
        let is_its = |defined: &&Node<'a>| defined.text("identifier") == layer.text("__identifier");
        let layer: Option<&Node<'_>> = self.layers.iter().find(is_its);
        *layer.unwrap_or(&Node(&Value::Null))
    }

    /// The tileset of a level's layer, which may override that of the definition.
    pub fn tileset(&self, layer: Node<'_>) -> Option<&(f64, NamesByNumber)> {
        self.tilesets
            .get(&(layer.get("__tilesetDefUid")?.as_number()? as i64))
    }

    /// All the names that a level could have.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let tiles = self.tilesets.values().map(|own| &own.1);
        let numbered = self.values.values().chain(tiles);
        let listed = numbered
            .flat_map(BTreeMap::values)
            .chain(self.tags.values());
        let entities = self.tags.keys().copied();
        listed.flatten().map(String::as_str).chain(entities)
    }

    /// The identifier and the pixels of the layer whose grid is the maze's: the finest IntGrid layer that the settings
    /// use, else the finest layer of tiles that they use in these levels, else the first of entities.
    pub fn lattice(
        &self,
        project: Node<'_>,
        levels: impl Iterator<Item = Node<'a>>,
        settings: &Settings,
    ) -> Result<(&'a str, f64)> {
        let is_declared = |name: &String| settings.declares(&spelling(name));
        let is_used = |names: &NamesByNumber| names.values().flatten().any(is_declared);
        let has_values = |layer: &Node<'_>| is_used(&self.values[layer.text("identifier")]);
        let tiled: HashSet<&str> = levels
            .flat_map(|level| level.list("layerInstances"))
            .filter(|&layer| self.tileset(layer).is_some_and(|(_, names)| is_used(names)))
            .map(|layer| layer.text("__identifier"))
            .collect();
        let has_tiles = |layer: &Node<'_>| tiled.contains(layer.text("identifier"));
        let has_entities = |layer: &Node<'_>| layer.either("__type", "type") == "Entities";
        let sized =
            |own: Node<'a>| Some((own.text("identifier"), own.get("gridSize")?.as_number()?));
        let layers = || self.layers.iter().copied();
        let finest = |is_wanted: &dyn Fn(&Node<'_>) -> bool| {
            let wanted = layers().filter(is_wanted).filter_map(sized);
            wanted.min_by(|first, second| first.1.total_cmp(&second.1))
        };
        let with_entities = layers().filter(has_entities);
        let first = with_entities.chain(layers()).find_map(sized);
        let chosen = finest(&has_values).or(finest(&has_tiles)).or(first);
        match chosen.unwrap_or(("", project.number("defaultGridSize")?)) {
            lattice @ (_, 1.0..) => Ok(lattice),
            _ => Err(Problem::new(
                "the project gives no size for its grid",
                SAVE_AGAIN,
            )),
        }
    }

    /// Refuses a declared number that is a value of several layers.
    pub fn refuse_shared_numbers(&self, settings: &Settings) -> Result<()> {
        let mut owners: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        for layer in self.layers.iter().map(|layer| layer.text("identifier")) {
            for (&number, names) in &self.values[layer] {
                if names[0] == number.to_string() && settings.declares(&names[0]) {
                    owners.entry(number).or_default().push(layer);
                }
            }
        }
        for (number, layers) in owners {
            let [first, second, ..] = layers[..] else {
                continue;
            };
            settings.doubt(&number.to_string(), "it is meant for every layer", || {
                let spelt = |layer: &str| quoted(&format!("{layer}:{number}"));
                problem!(
                    "the settings name `{number}`, which is a value of both the layers `{first}` and `{second}`",
                    help = format!(
                        "say which is meant: write {} or {} in its place",
                        spelt(first),
                        spelt(second)
                    )
                )
            })?;
        }
        Ok(())
    }
}

/// A value's names are its identifier or else its number, its number after its layer, and its group.
fn values(layer: Node<'_>) -> NamesByNumber {
    let groups: HashMap<u64, &str> = layer
        .list("intGridValuesGroups")
        .filter_map(|group| Some((group.get("uid")?.0.as_u64()?, group.text("identifier"))))
        .collect();
    let named = |(index, value): (usize, Node<'_>)| {
        let number: Option<f64> = value.get("value").and_then(Node::as_number);
        let number: u32 = number.map_or(index as u32 + 1, |number| number as u32);
        let mut names = unnamed_value(layer.text("identifier"), number);
        if !value.text("identifier").is_empty() {
            names[0] = value.text("identifier").to_owned();
        }
        let group: Option<&&str> = value.0["groupUid"]
            .as_u64()
            .and_then(|uid| groups.get(&uid));
        names.extend(group.map(|group| group.to_string()));
        (number, names)
    };
    // Old projects list a value for layers of every kind.
    if matches!(layer.either("__type", "type"), "IntGrid" | "") {
        layer.list("intGridValues").enumerate().map(named).collect()
    } else {
        NamesByNumber::new()
    }
}

pub fn unnamed_value(layer: &str, number: u32) -> Vec<String> {
    vec![number.to_string(), format!("{layer}:{number}")]
}
