//! A Tiled map: layers of tiles and of objects, perhaps in groups.

mod figures;
mod instance;
mod layers;
mod library;
mod project;
mod templates;
mod tilesets;
mod traits;

use super::canvas::Canvas;
use super::document::Node;
use super::effect::Effect;
use super::figure::{Figure, Object};
use super::footprint::{Run, for_each_run};
use super::names::{TILE_SHAPE, spelling};
use super::shape::Point;
use super::work::ITEM;
use crate::read::formats::refused::refuse;
use crate::read::level::legend::FLIP_BITS;
use crate::read::problem::Problem;
use crate::read::sheet::Sheet;
use crate::read::source::Input;
use instance::Instance;
use layers::{Chunk, Inherited, Layer, tile_number};
use library::Library;
use std::collections::BTreeMap;
use tilesets::{TileUse, Tilesets};

/// A map while it is read.
struct Map<'a> {
    input: &'a Input<'a>,
    /// A cell's size in pixels.
    cell: Point,
    /// The column and row that Tiled shows for the first cell.
    origin: [i64; 2],
    tilesets: &'a Tilesets,
    library: Library,
    /// A warning of the first tile that its tileset does not have.
    missing_tile: Option<Problem>,
    /// The same for one with a collision shape that cannot be read.
    lost_shape: Option<Problem>,
}

pub fn read(node: Node<'_>, input: &Input<'_>) -> Result<Sheet, Problem> {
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
    let mut library = Library::default();
    let tilesets = library.tilesets(node.list("tilesets"), input.folder)?;
    let is_infinite = node.is_set("infinite");
    let mut layers = Vec::new();
    for layer in layers::flatten(node)? {
        let chunks = layer.chunks(is_infinite, cell)?;
        layers.push((layer, chunks));
    }
    layers::admit(&layers, input.purpose)?;
    let (origin, size) = if is_infinite {
        layers::bounds(&layers)?
    } else {
        (
            [0; 2],
            node.pair(["width", "height"])?.map(|len| len as usize),
        )
    };

    let mut canvas = Canvas::new(size, cell, origin, input)?;
    let numbered = input
        .settings
        .wall
        .iter()
        .flatten()
        .find(|wall| tilesets.has_numbered(wall));
    for name in tilesets.names().chain(numbered.cloned()) {
        canvas.rasteriser.names.define(&name);
    }
    let mut map = Map {
        input,
        cell,
        origin,
        tilesets: &tilesets,
        library,
        missing_tile: None,
        lost_shape: None,
    };
    for (layer, chunks) in &layers {
        let inherited = layer.inherited();
        for name in inherited.names.iter().chain(&inherited.properties.names()) {
            canvas.rasteriser.work.spend(ITEM + name.len() as u64)?;
            canvas.rasteriser.names.define(name);
        }
        let is_wall = |key: &str| {
            input
                .settings
                .names("wall", &spelling(layer.node.text(key)))
        };
        if layer.node.text("type") == "imagelayer" && (is_wall("name") || is_wall("class")) {
            let cause = format!(
                "{} is named as a wall, but it is a picture, which is not read",
                layer.label()
            );
            canvas.warn(Problem::new(
                cause,
                "draw its walls as tiles or objects, and rename it",
            ));
        }
        map.put_tiles(layer, &inherited, chunks, &mut canvas)?;
        canvas.lay(
            layer
                .node
                .list("objects")
                .map(|object| map.object(object, layer, &inherited)),
        )?;
    }
    let mut sheet = canvas.finish("Tiled map")?;
    sheet
        .notes
        .warnings
        .extend(map.missing_tile.into_iter().chain(map.lost_shape));
    sheet.notes.sources = map.library.files();
    project::doubt_defaults(input.folder, input.settings, &mut sheet.notes);
    Ok(sheet)
}

impl Map<'_> {
    fn put_tiles(
        &mut self,
        layer: &Layer<'_>,
        inherited: &Inherited,
        chunks: &[Chunk<'_>],
        canvas: &mut Canvas<'_>,
    ) -> Result<(), Problem> {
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
                    let tile = self
                        .tilesets
                        .find(number)
                        .map_err(|problem| problem.near(&label))?;
                    self.doubt(tile, &label)?;
                    effects.push(canvas.tile(&tile.figures(inherited, &walls, self.cell, rest))?);
                }
                canvas.put(&effects[place], run.moved(corner))
            })?;
        }
        Ok(())
    }

    fn doubt(&mut self, tile: TileUse<'_>, label: &str) -> Result<(), Problem> {
        if let Some(damage) = &tile.tile.damage {
            let place = format!(
                "a collision shape of the tile {}, in {label}",
                tile.number & !FLIP_BITS
            );
            let problem = damage.clone().near(&place);
            if self.input.settings.names("wall", TILE_SHAPE) {
                return Err(problem);
            }
            self.lost_shape.get_or_insert(problem);
        }
        if self.missing_tile.is_none() && !tile.set.has(tile.id) {
            let cause = format!(
                "the tile {} is past the end of its tileset, or gone from it, so it has no class",
                tile.number & !FLIP_BITS
            );
            self.missing_tile = Some(
                Problem::new(
                    cause,
                    "draw another tile there, or bring back the tileset that had it",
                )
                .near(label),
            );
        }
        Ok(())
    }

    fn object(
        &mut self,
        own: Node<'_>,
        layer: &Layer<'_>,
        inherited: &Inherited,
    ) -> Result<(Object, Vec<Figure>), Problem> {
        let template = match own.text("template") {
            "" => None,
            file => Some(self.library.template(self.input.folder, file)?),
        };
        let instance = Instance {
            own,
            template: template.as_ref().map(|template| Node(&template.object)),
        };
        let ([x, y], id, name) = (own.pair(["x", "y"])?, own.number("id")?, instance.name());
        let called = if name.is_empty() {
            String::new()
        } else {
            format!(" `{name}`")
        };
        let label = format!(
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
            self.doubt(tile, &label)?;
        }
        let offset =
            [0, 1].map(|axis| layer.offset[axis] - self.origin[axis] as f64 * self.cell[axis]);
        let (figures, traits) = instance.figures(tile, inherited, offset).map_err(near)?;
        if instance.is_text()
            && figures[0]
                .names
                .iter()
                .any(|name| self.input.settings.declares(&spelling(name)))
        {
            let cause =
                format!("{label} has a role, but it is a text, which cannot be laid on cells");
            return Err(Problem::new(
                cause,
                "make it a shape, a point or a tile, or move it to another layer",
            ));
        }
        let name = [name, &traits.class]
            .into_iter()
            .find(|name| !name.is_empty());
        let object = Object {
            id: Some(id.to_string()),
            name: name.map_or_else(|| format!("object {id}"), str::to_owned),
            label,
            fields: traits.fields(),
            values: traits.values(),
            ..Object::default()
        };
        Ok((object, figures))
    }
}
