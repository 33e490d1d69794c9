//! A Tiled map: layers of tiles and of objects, perhaps in groups.

mod classes;
mod figures;
mod instance;
mod layers;
mod library;
mod project;
pub mod properties;
mod templates;
mod tilesets;

use crate::read::formats::editors::{
    Canvas, Effect, Figure, ITEM, Node, Object, Point, Run, for_each_run, spelling,
};
use crate::read::formats::refused::refuse;
use crate::read::level::legend::FLIP_BITS;
use crate::read::{Input, Problem, Result, Settings, Sheet, problem};
use classes::Classes;
use instance::Instance;
use layers::{Chunk, Inherited, TiledLayer, tile_number};
use library::Library;
use properties::Properties;
use std::collections::BTreeMap;
use tilesets::{TileUse, Tilesets};

/// A map while it is read.
struct MapReader<'a> {
    input: &'a Input<'a>,
    /// A cell's size in pixels.
    cell: Point,
    /// The column and row that Tiled shows for the first cell.
    origin: [i64; 2],
    tilesets: &'a Tilesets,
    classes: &'a Classes,
    library: Library<'a>,
}

pub fn read(node: Node<'_>, input: &Input<'_>) -> Result<Sheet> {
    if let other @ ("hexagonal" | "staggered" | "isometric" | "oblique") = node.text("orientation")
    {
        return Err(refuse(
            &format!("a map whose orientation is {other}"),
            "constmaze knows square grids: make it orthogonal",
        ));
    }
    let cell = node.pair(["tilewidth", "tileheight"])?;
    if cell[0] < 1.0 || cell[1] < 1.0 {
        return Err(Problem::new(
            "this is no Tiled map: it gives no size for its tiles",
            "open the file in Tiled, and save it again",
        ));
    }
    let (classes, project_files) = project::read(input)?;
    let mut library = Library::new(&classes);
    let tilesets = library.tilesets(node.list("tilesets"), input.folder)?;
    let is_infinite = node.is_set("infinite");
    let mut layers = Vec::new();
    for layer in layers::flatten(&[node], [0.0; 2])? {
        let chunks = layer.chunks(is_infinite, cell)?;
        layers.push((layer, chunks));
    }
    layers::admit(&layers, input.purpose)?;
    let (origin, size) = if is_infinite {
        layers::bounds(&layers)?
    } else {
        let size: Point = node.pair(["width", "height"])?;
        ([0; 2], size.map(|len| len as usize))
    };

    let mut canvas = Canvas::new(size, cell, origin, input)?;
    let mut walls = input.settings.wall.iter().flatten();
    let numbered: Option<&String> = walls.find(|wall| tilesets.has_numbered(wall));
    let defaults = classes
        .names()
        .flat_map(|own| Properties::defaults(own, "tile", &classes).names());
    for name in defaults.chain(numbered.cloned()) {
        canvas.rasteriser.names.allow(&name);
    }
    for name in tilesets.names() {
        canvas.rasteriser.names.define(&name);
    }
    let properties = Properties::of_container(node, "map", &classes);
    canvas.describe(None, properties.values());
    describe_layers(node, &classes, &mut canvas);
    let mut map = MapReader {
        input,
        cell,
        origin,
        tilesets: &tilesets,
        classes: &classes,
        library,
    };
    for (layer, chunks) in &layers {
        let inherited = layer.inherited(&classes);
        for name in inherited.names.iter().chain(&inherited.properties.names()) {
            canvas.rasteriser.work.spend(ITEM + name.len() as u64)?;
            canvas.rasteriser.names.allow(name);
        }
        if layer.node.text("type") == "imagelayer" {
            refuse_picture(layer, &inherited, input.settings)?;
        }
        let called: [&str; 2] = [layer.node.text("name"), &layer.label()];
        canvas.layer(called, layer.has_parallax(), |canvas| {
            map.put_tiles(layer, &inherited, chunks, canvas)?;
            let objects = layer.node.list("objects");
            canvas.lay(objects.map(|object| map.object(object, layer, &inherited)))
        })?;
    }
    classes.finish()?;
    let mut sheet = canvas.finish("Tiled map")?;
    sheet.notes.sources = [map.library.files(), project_files].concat();
    Ok(sheet)
}

/// Gives the `MAP` the properties of each layer and group.
fn describe_layers(group: Node<'_>, classes: &Classes, canvas: &mut Canvas<'_>) {
    for layer in group.list("layers") {
        let values: Vec<(String, String)> =
            Properties::of_container(layer, "layer", classes).values();
        canvas.describe(Some(layer.text("name")), values);
        describe_layers(layer, classes, canvas);
    }
}

/// Refuses an image layer whose names would give it a part in the proof.
fn refuse_picture(
    layer: &TiledLayer<'_>,
    inherited: &Inherited,
    settings: &Settings,
) -> Result<()> {
    let names: Vec<String> = [inherited.names.clone(), inherited.properties.names()].concat();
    let mut spelt = names.iter().map(|name| spelling(name));
    let Some(name) = spelt.find(|name| settings.matters(name)) else {
        return Ok(());
    };
    settings.doubt(&name, "the picture is only decoration", || {
        let key: &str = settings.keys_of(&name)[0].name;
        problem!(
            "`{key}` names `{name}`, but {} is a picture, which is not read",
            layer.label(),
            help = "draw what it shows as tiles or objects, and rename it"
        )
    })
}

impl MapReader<'_> {
    fn put_tiles(
        &mut self,
        layer: &TiledLayer<'_>,
        inherited: &Inherited,
        chunks: &[Chunk<'_>],
        canvas: &mut Canvas<'_>,
    ) -> Result<()> {
        let shift = layer.shift(self.cell);
        let rest = [0, 1].map(|axis| layer.offset[axis] - shift[axis] as f64 * self.cell[axis]);
        let mut walls = inherited.properties.names();
        walls.retain(|name| self.input.settings.names("wall", &spelling(name)));
        let mut effects: Vec<Effect> = Vec::new();
        let mut places: BTreeMap<u32, usize> = BTreeMap::new();
        for chunk in chunks {
            let corner = [0, 1].map(|axis| chunk.corner[axis] - self.origin[axis]);
            for_each_run(&layer.tiles(chunk)?, chunk.size[0], |number, run| {
                if number & !FLIP_BITS == 0 {
                    return Ok(());
                }
                let place = *places.entry(number).or_insert(effects.len());
                if place == effects.len() {
                    let Run { xs, y } = run.moved(chunk.corner);
                    let label = format!("{}, at x {}, y {y}", layer.label(), xs.start);
                    let tile = self.tilesets.find(number).map_err(|own| own.near(&label))?;
                    self.refuse_lost(tile, &label)?;
                    let figures = tile.figures(inherited, &walls, self.cell, rest, self.classes);
                    effects.push(canvas.tile(&figures)?);
                }
                canvas.put(&effects[place], run.moved(corner))
            })?;
        }
        Ok(())
    }

    /// Refuses a tile of which something is lost that may have made it a wall.
    fn refuse_lost(&self, tile: TileUse<'_>, label: &str) -> Result<()> {
        let settings: &Settings = self.input.settings;
        let number: u32 = tile.number & !FLIP_BITS;
        let name: String = format!("gid:{number}");
        if let Some(damage) = &tile.tile.damage {
            let place = format!("a collision shape of the tile {number}, in {label}");
            settings.doubt(&name, "that shape is in nobody's way", || {
                damage.clone().near(&place)
            })?;
        }
        if !tile.set.has(tile.id) && !settings.declares(&name) {
            settings.doubt(&name, "it needs no class", || {
                problem!(
                    "the tile {number} is past the end of its tileset, or gone from it, so it has no class",
                    help = "draw another tile there, or bring back the tileset that had it"
                )
                .near(label)
            })?;
        }
        Ok(())
    }

    fn object(
        &mut self,
        own: Node<'_>,
        layer: &TiledLayer<'_>,
        inherited: &Inherited,
    ) -> Result<(Object, Vec<Figure>)> {
        let template = match own.text("template") {
            "" => None,
            file => Some(self.library.template(self.input.folder, file)?),
        };
        let instance = Instance {
            own,
            template: template.as_ref().map(|template| Node(&template.object)),
        };
        let ([x, y], id, name) = (own.pair(["x", "y"])?, own.number("id")?, instance.name());
        let called: String = format!(" `{name}`").replace(" ``", "");
        let label: String = format!(
            "the object {id}{called} of {} at x {x}, y {y}",
            layer.label()
        );
        let near = |problem: Problem| problem.near(&label);

        let tile = match (tile_number(own.number("gid").map_err(near)?), &template) {
            (0, None) => None,
            (0, Some(template)) => {
                match tile_number(Node(&template.object).number("gid").map_err(near)?) {
                    0 => None,
                    number => {
                        let tile = template.tilesets.find(number).map_err(near)?;
                        Some((tile, self.tilesets.number_of(tile)))
                    }
                }
            }
            (number, _) => Some((self.tilesets.find(number).map_err(near)?, Some(number))),
        };
        if let Some((tile, _)) = tile {
            self.refuse_lost(tile, &label)?;
        }
        let offset =
            [0, 1].map(|axis| layer.offset[axis] - self.origin[axis] as f64 * self.cell[axis]);
        let (figures, properties) = instance
            .figures(tile, inherited, offset, self.classes)
            .map_err(near)?;
        let is_declared = |name: &String| self.input.settings.declares(&spelling(name));
        if instance.is_text() && figures[0].names.iter().any(is_declared) {
            return Err(problem!(
                "{label} has a role, but it is a text, which cannot be laid on cells",
                help = "make it a shape, a point or a tile, or move it to another layer"
            ));
        }
        let symbol = [name, &properties.class]
            .into_iter()
            .find(|name| !name.is_empty());
        let object = Object {
            id: Some(id.to_string()),
            name: name.to_owned(),
            symbol: symbol.map_or_else(|| format!("object {id}"), str::to_owned),
            bounds: figures[0].shape.bounds(),
            label,
            fields: properties.fields(),
            values: properties.values(),
            ..Object::default()
        };
        Ok((object, figures))
    }
}
