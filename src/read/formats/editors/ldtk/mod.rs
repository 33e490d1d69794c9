//! An LDtk project: levels, each a maze, or joined into one.

mod definitions;
mod level;
mod world;

use crate::read::formats::editors::{Canvas, Node, load, resolve};
use crate::read::formats::part::Part;
use crate::read::{Input, Problem, Result, Sheet, problem};
use definitions::{Definitions, SAVE_AGAIN};
use level::Context;
use serde_json::Value;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;
use world::{Site, World};

struct Project {
    document: Value,
    /// By the iid of the entity that they refer to.
    references: OnceCell<HashMap<String, Vec<Reference>>>,
}

/// A field that refers to an entity, and the places of its own world and level.
struct Reference {
    field: String,
    world: usize,
    level: usize,
}

pub fn split<'a>(document: Value, input: &Input<'_>) -> Result<Vec<Part<'a>>> {
    let project = Rc::new(Project {
        document,
        references: OnceCell::new(),
    });
    let worlds = project.worlds();
    let mut parts = Vec::new();
    for (world, node) in worlds.iter().enumerate() {
        let own = (worlds.len() > 1).then(|| node.text("identifier"));
        let levels: Vec<Node<'_>> = node.list("levels").collect();
        let mut add = |name: Option<String>, levels: Range<usize>| {
            let project: Rc<Project> = project.clone();
            let read = move |input: &Input<'_>| project.read(world, levels.clone(), input);
            parts.push(Part::new(name, 0..0, read));
        };
        if input.settings.join {
            add(own.map(str::to_owned), 0..levels.len());
            continue;
        }
        for (at, name) in levels.iter().map(|own| own.text("identifier")).enumerate() {
            let name: String = own.map_or(name.into(), |own| format!("{own}/{name}"));
            add(Some(name), at..at + 1);
        }
    }
    if parts.is_empty() {
        Err(Problem::new("the project has no levels", SAVE_AGAIN))
    } else {
        Ok(parts)
    }
}

/// The file of a level that has one of its own.
fn own_file(level: Node<'_>, input: &Input<'_>) -> Option<PathBuf> {
    let is_apart: bool = level.get("layerInstances").is_none();
    is_apart.then(|| resolve(input.folder, level.text("externalRelPath")))
}

impl Project {
    /// A project has its levels either at its root, or in several worlds.
    fn worlds(&self) -> Vec<Node<'_>> {
        let root = Node(&self.document);
        let worlds: Vec<Node<'_>> = root.list("worlds").collect();
        if worlds.is_empty() {
            vec![root]
        } else {
            worlds
        }
    }

    fn read(&self, world: usize, chosen: Range<usize>, input: &Input<'_>) -> Result<Sheet> {
        let (root, node, settings) = (Node(&self.document), self.worlds()[world], input.settings);
        let listed: &[Node<'_>] = &Vec::from_iter(node.list("levels"))[chosen.clone()];
        let paths = Vec::from_iter(listed.iter().map(|&level| own_file(level, input)));
        let files = paths
            .iter()
            .map(|path| path.as_deref().map(load).transpose());
        let files: Vec<Option<Value>> = files.collect::<Result<_, _>>()?;
        let mut levels: Vec<(Node<'_>, Node<'_>)> = Vec::new();
        for (&level, file) in listed.iter().zip(&files) {
            let (whole, name) = (file.as_ref().map_or(level, Node), level.text("identifier"));
            if whole.get("layerInstances").is_none() {
                return Err(problem!(
                    "the file of the level `{name}` has no layers",
                    help = SAVE_AGAIN
                ));
            }
            levels.push((level, whole));
        }
        let has_links = !settings.linked_doors.is_empty() || !settings.linked_portals.is_empty();
        let named_elsewhere = |iid: &str| {
            let known = has_links.then(|| self.references(input).get(iid));
            let all = known.flatten().into_iter().flatten();
            let foreign = all.filter(|from| from.world != world || !chosen.contains(&from.level));
            foreign.map(|from| from.field.clone()).collect()
        };
        let definitions = Definitions::new(root)?;
        definitions.refuse_shared_numbers(settings)?;
        let context = Context {
            definitions: &definitions,
            lattice: definitions.lattice(root, levels.iter().map(|&(_, whole)| whole), settings)?,
            levels: listed.iter().map(|level| level.text("iid")).collect(),
            named_elsewhere: &named_elsewhere,
        };
        let layout = settings.join.then(|| node.text("worldLayout"));
        let world: World<'_> = World::new(&levels, layout, context.lattice.1)?;
        let mut sheet: Sheet = draw(world, &context, input)?;
        sheet.notes.sources = paths.into_iter().flatten().collect();
        Ok(sheet)
    }

    fn references(&self, input: &Input<'_>) -> &HashMap<String, Vec<Reference>> {
        self.references.get_or_init(|| {
            let mut references: HashMap<String, Vec<_>> = HashMap::new();
            for (world, node) in self.worlds().into_iter().enumerate() {
                for (place, listed) in node.list("levels").enumerate() {
                    // A level whose file cannot be read says so itself.
                    let file = own_file(listed, input).and_then(|path| load(&path).ok());
                    let layers = file.as_ref().map_or(listed, Node).list("layerInstances");
                    let entities = layers.flat_map(|layer| layer.list("entityInstances"));
                    for field in entities.flat_map(|entity| entity.list("fieldInstances")) {
                        for item in level::items(Node(&field.0["__value"])) {
                            let (field, level) = (field.text("__identifier").to_owned(), place);
                            let all = references
                                .entry(item.text("entityIid").to_owned())
                                .or_default();
                            all.extend(item.get("entityIid").map(|_| Reference {
                                field,
                                world,
                                level,
                            }));
                        }
                    }
                }
            }
            references
        })
    }
}

fn draw(world: World<'_>, context: &Context<'_>, input: &Input<'_>) -> Result<Sheet> {
    let cell = context.lattice.1;
    let mut canvas = Canvas::new(world.size, [cell; 2], world.origin, input)?;
    for name in context.definitions.names() {
        canvas.rasteriser.names.define(name);
    }
    canvas.cells.void()?;
    for (index, site) in world.levels.iter().enumerate() {
        if !canvas.cells.claim(&site.cells(cell)) {
            let mut earlier = world.levels[..index].iter();
            let other: &Site<'_> = earlier.find(|own| own.is_within(0.0, site)).unwrap_or(site);
            return Err(problem!(
                "the levels `{}` and `{}` overlap, so they make no one grid",
                other.name(),
                site.name(),
                help =
                    "move them apart, put them at different depths or, to prove each level alone"
            )
            .set("join", "false"));
        }
    }
    for (index, (sites, window)) in world.windows(cell).enumerate() {
        if index > 0 && input.settings.movement.get_wrap() {
            return Err(Problem::new(
                "with `wrap`, levels that only links join would touch across the edge",
                "to join them by links alone",
            )
            .set("wrap", "false"));
        }
        canvas.cells.window = window;
        for site in sites.iter() {
            level::lay(site, context, &mut canvas)?;
            canvas.describe(Some(site.name()), level::values(site.level));
            if world.levels.len() == 1 {
                canvas.describe(None, level::values(site.level));
            }
        }
    }
    let mut sheet = canvas.finish("LDtk level")?;
    sheet.notes.layout = world.layout;
    Ok(sheet)
}
