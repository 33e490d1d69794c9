//! Lays the layers of one LDtk level: values, tagged tiles and entities.

use super::definitions::{Definitions, SAVE_AGAIN, unnamed_value};
use super::world::Site;
use crate::read::formats::editors::canvas::Canvas;
use crate::read::formats::editors::document::Node;
use crate::read::formats::editors::effect::Effect;
use crate::read::formats::editors::figure::{Figure, Object, Target};
use crate::read::formats::editors::footprint::{Run, for_each_run};
use crate::read::formats::editors::shape::{Form, HAIR, Point, Shape, Transform};
use crate::read::problem::Problem;
use serde_json::Value;
use std::collections::{BTreeMap, HashSet};

/// What the levels of one maze share.
pub struct Context<'a> {
    pub definitions: &'a Definitions<'a>,
    /// The layer whose grid is the maze's, and its pixels.
    pub lattice: (&'a str, f64),
    /// The iids of the levels.
    pub levels: HashSet<&'a str>,
    /// For an entity's iid, the fields that refer to it from other mazes.
    pub named_elsewhere: &'a dyn Fn(&str) -> Vec<String>,
}

/// A layer, and the pixel at which it begins.
struct Layer<'a> {
    node: Node<'a>,
    /// The index of its level in the file, and its own index.
    order: [usize; 2],
    corner: Point,
    label: String,
    /// The index in `effects` for each tile number, flips and offset within a cell.
    places: BTreeMap<(u32, u8, u64, u64), usize>,
    effects: Vec<Effect>,
}

const OFFSET: [&str; 2] = ["__pxTotalOffsetX", "__pxTotalOffsetY"];

pub fn lay(site: &Site<'_>, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<(), Problem> {
    let (level, mut corner) = (site.level, site.corner);
    let (lattice, cell) = context.lattice;
    let layers: Vec<Node<'_>> = level.list("layerInstances").collect();
    // Moved by half a cell, all edges and middles are ties. They all go the same way: back toward the level's grid.
    if let Some(layer) = layers
        .iter()
        .find(|layer| layer.text("__identifier") == lattice)
    {
        for (pixel, offset) in corner.iter_mut().zip(layer.pair(OFFSET)?) {
            if (offset % cell).abs() == cell / 2.0 {
                *pixel -= offset.signum() * HAIR * cell;
            }
        }
    }
    // The first layer is the topmost.
    for (place, &node) in layers.iter().enumerate().rev() {
        let offset = node.pair(OFFSET)?;
        let mut layer = Layer {
            node,
            order: [site.place, place],
            corner: [corner[0] + offset[0], corner[1] + offset[1]],
            label: format!(
                "the layer `{}` of the level `{}`",
                node.text("__identifier"),
                level.text("identifier")
            ),
            places: BTreeMap::new(),
            effects: Vec::new(),
        };
        layer
            .values(context, canvas)
            .and_then(|()| layer.tiles(context, canvas))
            .map_err(|problem| problem.near(&layer.label))?;
        let entities: Vec<_> = node
            .list("entityInstances")
            .map(|entity| layer.entity(entity, context, canvas))
            .collect();
        canvas.lay(entities.into_iter())?;
    }
    Ok(())
}

impl Layer<'_> {
    fn values(&mut self, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<(), Problem> {
        let node = self.node;
        if node.text("__type") != "IntGrid" {
            return Ok(());
        }
        let [cols, rows] = node.pair(["__cWid", "__cHei"])?.map(|len| len as usize);
        let size = node.number("__gridSize")?;
        let values = node.0["intGridCsv"]
            .as_array()
            .map_or(&[][..], Vec::as_slice);
        if cols.checked_mul(rows) != Some(values.len()) || size < 1.0 {
            return Err(Problem::new(
                format!(
                    "there are {} values, but the size is {cols} by {rows}",
                    values.len()
                ),
                SAVE_AGAIN,
            ));
        }
        let layer = node.text("__identifier");
        let defined = context.definitions.values.get(layer);
        let mut numbers: Vec<u32> = Vec::with_capacity(values.len());
        for value in values {
            let number = value
                .as_u64()
                .map(|whole| whole as u32)
                .or_else(|| Some(Node(value).as_number()? as u32));
            numbers
                .push(number.ok_or_else(|| Problem::new("a value is not a number", SAVE_AGAIN))?);
        }
        // Values that are larger than a cell are put one by one.
        let is_cell = size == context.lattice.1;
        for_each_run(&numbers, cols, |number, Run { xs, y }| {
            let names = || {
                defined
                    .and_then(|names| names.get(&number).cloned())
                    .unwrap_or_else(|| unnamed_value(layer, number))
            };
            let count = if is_cell { xs.end - xs.start } else { 1 };
            for x in xs.step_by(count as usize) {
                let (place, [col, row]) = self.effect(
                    (number, None),
                    [x as f64 * size, y as f64 * size],
                    size,
                    names,
                    canvas,
                )?;
                canvas.put(
                    &self.effects[place],
                    Run {
                        xs: col..col + count,
                        y: row,
                    },
                )?;
            }
            Ok(())
        })
    }

    /// Lays the tiles that have an enum tag, whether they were drawn or placed by auto-layer rules.
    fn tiles(&mut self, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<(), Problem> {
        let node = self.node;
        let uid = node.get("__tilesetDefUid").and_then(Node::as_number);
        let Some((size, tags)) =
            uid.and_then(|uid| context.definitions.tilesets.get(&(uid as i64)))
        else {
            return Ok(());
        };
        let size = size.max(node.number("__gridSize")?);
        for tile in node.list("autoLayerTiles").chain(node.list("gridTiles")) {
            let id = tile.number("t")? as u32;
            if let Some(names) = tags.get(&id) {
                let pixel = tile
                    .point("px")
                    .ok_or_else(|| Problem::new("a tile has no `px`", SAVE_AGAIN))?;
                let kind = (id, Some(tile.number("f")? as u8 & 3));
                let (place, cell) = self.effect(kind, pixel, size, || names.clone(), canvas)?;
                canvas.put(&self.effects[place], Run::cell(cell))?;
            }
        }
        Ok(())
    }

    /// For a square with its top left on a pixel of the layer, its place in `effects` and the cell to put that on. It is a
    /// value's number, or a tile's and its flips.
    fn effect(
        &mut self,
        (number, flips): (u32, Option<u8>),
        pixel: Point,
        size: f64,
        names: impl Fn() -> Vec<String>,
        canvas: &mut Canvas<'_>,
    ) -> Result<(usize, [i64; 2]), Problem> {
        let cell = canvas.rasteriser.cell[0];
        let (x, y) = (self.corner[0] + pixel[0], self.corner[1] + pixel[1]);
        let (col, row) = ((x / cell).round(), (y / cell).round());
        let rest = [x - col * cell, y - row * cell];
        let key = (
            number,
            flips.unwrap_or(u8::MAX),
            rest[0].to_bits(),
            rest[1].to_bits(),
        );
        let place = *self.places.entry(key).or_insert(self.effects.len());
        if place == self.effects.len() {
            let sign = |bit: u8| {
                if flips.unwrap_or(0) & bit == 0 {
                    1.0
                } else {
                    -1.0
                }
            };
            let flipped = Transform::NONE
                .moved([-size / 2.0; 2])
                .scaled([sign(1), sign(2)]);
            let shape = Shape {
                form: Form::Rectangle([size; 2]),
                transform: flipped.moved([size / 2.0; 2]).moved(rest),
            };
            self.effects.push(canvas.tile(&[Figure {
                shape,
                names: names(),
                turning: names(),
            }])?);
        }
        Ok((place, [i64::from(col as i32), i64::from(row as i32)]))
    }

    fn entity(
        &self,
        entity: Node<'_>,
        context: &Context<'_>,
        canvas: &Canvas<'_>,
    ) -> Result<(Object, Vec<Figure>), Problem> {
        let name = entity.text("__identifier");
        let point = |key: &str| {
            let missing = || {
                Problem::new(format!("the entity `{name}` has no `{key}`"), SAVE_AGAIN)
                    .near(&self.label)
            };
            entity.point(key).ok_or_else(missing)
        };
        // `px` is where the pivot is.
        let (pixel, pivot, size) = (
            point("px")?,
            point("__pivot")?,
            entity.pair(["width", "height"])?,
        );
        let corner = [0, 1].map(|axis| self.corner[axis] + pixel[axis] - pivot[axis] * size[axis]);
        let mut names = entity.texts("__tags");
        names.extend(
            context
                .definitions
                .tags
                .get(name)
                .into_iter()
                .flatten()
                .cloned(),
        );
        names.push(name.to_owned());
        let (mut fields, mut values) = (Vec::new(), Vec::new());
        for field in entity.list("fieldInstances") {
            let (key, value) = (field.text("__identifier"), Node(&field.0["__value"]));
            names.extend(value.names(key));
            if let Some(text) = items(value).next().and_then(Node::as_text) {
                values.push((key.to_owned(), text));
            }
            fields.push((
                key.to_owned(),
                items(value)
                    .map(|item| self.target(item, context, canvas))
                    .collect(),
            ));
        }
        for field in (context.named_elsewhere)(entity.text("iid")) {
            fields.push((field, Some(vec![Target::FromElsewhere])));
        }
        let object = Object {
            id: Some(entity.text("iid").to_owned()),
            name: name.to_owned(),
            label: format!(
                "the entity `{name}` at x {}, y {} in {}",
                pixel[0], pixel[1], self.label
            ),
            fields,
            values,
            order: self.order,
            ..Object::default()
        };
        Ok((
            object,
            vec![Figure {
                shape: Shape::rectangle(corner, size),
                names,
                turning: Vec::new(),
            }],
        ))
    }

    /// `None` unless a value is an entity reference, or a point on this layer's grid.
    fn target(
        &self,
        value: Node<'_>,
        context: &Context<'_>,
        canvas: &Canvas<'_>,
    ) -> Option<Target> {
        if let Some(iid) = value.get("entityIid") {
            let level = value.text("levelIid");
            let is_here =
                level.is_empty() || context.levels.contains(level) || context.levels.contains("");
            return Some(if is_here {
                Target::Object(iid.0.as_str()?.to_owned())
            } else {
                Target::Elsewhere
            });
        }
        let size = self
            .node
            .get("__gridSize")
            .and_then(Node::as_number)
            .unwrap_or(context.lattice.1);
        let centre = |axis: usize, key: &str| {
            Some(self.corner[axis] + (value.get(key)?.as_number()? + 0.5) * size)
        };
        Some(Target::Point(
            canvas.cell_at([centre(0, "cx")?, centre(1, "cy")?]),
        ))
    }
}

/// A field's value, or those of its list, unless they are unset.
pub fn items(value: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all: &[Value] = value
        .0
        .as_array()
        .map_or(std::slice::from_ref(value.0), Vec::as_slice);
    all.iter().filter(|item| !item.is_null()).map(Node)
}
