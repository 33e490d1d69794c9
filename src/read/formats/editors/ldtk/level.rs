//! Lays the layers of one LDtk level: values, tagged tiles and entities.

use super::definitions::{Definitions, SAVE_AGAIN, unnamed_value};
use super::world::Site;
use crate::read::formats::editors::canvas::Canvas;
use crate::read::formats::editors::document::Node;
use crate::read::formats::editors::effect::{Body, Effect};
use crate::read::formats::editors::figure::{Figure, Link, Object};
use crate::read::formats::editors::footprint::{Run, for_each_run};
use crate::read::formats::editors::shape::{Form, HAIR, Point, Shape, Transform};
use crate::read::problem::Problem;
use serde_json::Value;
use std::collections::btree_map::Entry;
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
    /// The pixels by which that is moved to break ties.
    nudge: Point,
    label: String,
    /// The top left and the bottom right of its level, beyond which LDtk draws no tile.
    mask: [Point; 2],
    /// By the number and the flips, and by where the square lies from its cell. `None` for one that is masked.
    effects: BTreeMap<(u32, Option<u8>, [u64; 4]), Option<Effect>>,
}

/// A value or a tile, as it is drawn.
#[derive(Clone, Copy)]
struct Square {
    number: u32,
    /// A bit for x and one for y. A value has none.
    flips: Option<u8>,
    /// The pixel of the layer at which it is placed, and the pixels from there to its top left.
    pixel: Point,
    moved: Point,
    size: f64,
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
            nudge: [0, 1].map(|axis| corner[axis] - site.corner[axis]),
            label: format!(
                "the layer `{}` of the level `{}`",
                node.text("__identifier"),
                level.text("identifier")
            ),
            mask: [corner, [0, 1].map(|axis| corner[axis] + site.size[axis])],
            effects: BTreeMap::new(),
        };
        let factors: Point = context
            .definitions
            .of(node)
            .pair(["parallaxFactorX", "parallaxFactorY"])?;
        let label: String = layer.label.clone();
        canvas.layer(
            [node.text("__identifier"), &label],
            factors != [0.0; 2],
            |canvas| {
                layer
                    .values(context, canvas)
                    .and_then(|()| layer.tiles(context, canvas))
                    .map_err(|problem| problem.near(&label))?;
                let entities: Vec<_> = node
                    .list("entityInstances")
                    .map(|entity| layer.entity(entity, context, canvas))
                    .collect();
                canvas.lay(entities.into_iter())
            },
        )?;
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
        for_each_run(&numbers, cols, |number, Run { xs, y }| {
            let names = || {
                defined
                    .and_then(|names| names.get(&number).cloned())
                    .unwrap_or_else(|| unnamed_value(layer, number))
            };
            let square = |x: i64| Square {
                number,
                flips: None,
                pixel: [x as f64 * size, y as f64 * size],
                moved: [0.0; 2],
                size,
            };
            // Values that are larger than a cell or partly masked are put one by one.
            let is_whole = |x: i64| self.shown(square(x)).1;
            if size == context.lattice.1 && is_whole(xs.start) && is_whole(xs.end - 1) {
                return self.put(square(xs.start), xs.end - xs.start, names, canvas);
            }
            xs.into_iter()
                .try_for_each(|x| self.put(square(x), 1, names, canvas))
        })
    }

    /// Lays the tiles that have an enum tag, whether they were drawn or placed by auto-layer rules.
    fn tiles(&mut self, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<(), Problem> {
        let node = self.node;
        let Some((size, tags)) = context.definitions.tileset(node) else {
            return Ok(());
        };
        let grid: f64 = node.number("__gridSize")?;
        let size: f64 = size.max(grid);
        let pivot: Point = context
            .definitions
            .of(node)
            .pair(["tilePivotX", "tilePivotY"])?;
        // These are the pivot's places in the cell and in the tile, as LDtk's `LayerRender` has them. It takes
        // `tilePivotX` for both axes of a drawn tile's cell, and hangs a rule's tile by its corner.
        let kinds: [(&str, Point, Point); 2] = [
            ("autoLayerTiles", pivot, [0.0; 2]),
            ("gridTiles", [pivot[0]; 2], pivot),
        ];
        for (key, in_cell, in_tile) in kinds {
            for tile in node.list(key) {
                let number = tile.number("t")? as u32;
                let Some(names) = tags.get(&number) else {
                    continue;
                };
                let pixel: Point = tile
                    .point("px")
                    .ok_or_else(|| Problem::new("a tile has no `px`", SAVE_AGAIN))?;
                let flips = tile.number("f")? as u8 & 3;
                // A flipped tile is mirrored about its pivot, and moved on by a cell.
                let moved: Point = [0, 1].map(|axis| match flips >> axis & 1 {
                    0 => in_cell[axis] * grid - in_tile[axis] * size,
                    _ => (in_cell[axis] + 1.0) * grid - (1.0 - in_tile[axis]) * size,
                });
                let square = Square {
                    number,
                    flips: Some(flips),
                    pixel,
                    moved,
                    size,
                };
                self.put(square, 1, || names.clone(), canvas)?;
            }
        }
        Ok(())
    }

    /// The top left and the bottom right of the part of a square that is in the level, and whether that is all of it.
    fn shown(
        &self,
        Square {
            pixel, moved, size, ..
        }: Square,
    ) -> ([Point; 2], bool) {
        let [x, y]: Point = [
            self.corner[0] + pixel[0] + moved[0],
            self.corner[1] + pixel[1] + moved[1],
        ];
        let [from, to]: [Point; 2] = self.mask;
        let shown: [Point; 2] = [
            [x.max(from[0]), y.max(from[1])],
            [(x + size).min(to[0]), (y + size).min(to[1])],
        ];
        (shown, shown == [[x, y], [x + size, y + size]])
    }

    /// Puts a square on its cell, and on the next ones up to a count.
    fn put(
        &mut self,
        square: Square,
        count: i64,
        names: impl Fn() -> Vec<String>,
        canvas: &mut Canvas<'_>,
    ) -> Result<(), Problem> {
        let cell: f64 = canvas.rasteriser.cell[0];
        let col: f64 = ((self.corner[0] + square.pixel[0]) / cell).round();
        let row: f64 = ((self.corner[1] + square.pixel[1]) / cell).round();
        let ([from, to], is_whole) = self.shown(square);
        let [x, y, width, height]: [f64; 4] = [
            from[0] - col * cell,
            from[1] - row * cell,
            to[0] - from[0],
            to[1] - from[1],
        ];
        if width <= 0.0 || height <= 0.0 {
            return Ok(());
        }
        let place: [u64; 4] = [x.to_bits(), y.to_bits(), width.to_bits(), height.to_bits()];
        let effect: &mut Option<Effect> =
            match self.effects.entry((square.number, square.flips, place)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(fresh) => {
                    let sign = |bit: u8| {
                        if square.flips.unwrap_or(0) & bit == 0 {
                            1.0
                        } else {
                            -1.0
                        }
                    };
                    let shape = Shape {
                        form: Form::Rectangle([width, height]),
                        transform: Transform::NONE
                            .moved([-width / 2.0, -height / 2.0])
                            .scaled([sign(1), sign(2)])
                            .moved([x + width / 2.0, y + height / 2.0]),
                    };
                    let effect: Effect = canvas.tile(&[Figure {
                        shape,
                        names: names(),
                        turning: names(),
                    }])?;
                    // The rim of a floor that is otherwise masked makes no cell a floor.
                    let Body {
                        holds_centre,
                        roles,
                        ..
                    } = *effect.body;
                    fresh.insert((is_whole || holds_centre || roles.acts).then_some(effect))
                }
            };
        let (col, y): (i64, i64) = (i64::from(col as i32), i64::from(row as i32));
        effect.as_ref().map_or(Ok(()), |effect| {
            canvas.put(
                effect,
                Run {
                    xs: col..col + count,
                    y,
                },
            )
        })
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
        let mut fields = Vec::new();
        for field in entity.list("fieldInstances") {
            let (key, value) = (field.text("__identifier"), Node(&field.0["__value"]));
            names.extend(value.names(key));
            fields.push((
                key.to_owned(),
                items(value)
                    .map(|item| self.target(item, context, canvas))
                    .collect(),
            ));
        }
        for field in (context.named_elsewhere)(entity.text("iid")) {
            fields.push((field, Some(vec![Link::FromElsewhere])));
        }
        let object = Object {
            id: Some(entity.text("iid").to_owned()),
            name: name.to_owned(),
            symbol: name.to_owned(),
            bounds: [
                corner[0] - self.nudge[0],
                corner[1] - self.nudge[1],
                size[0],
                size[1],
            ],
            label: format!(
                "the entity `{name}` at x {}, y {} in {}",
                pixel[0], pixel[1], self.label
            ),
            fields,
            values: values(entity),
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
    fn target(&self, value: Node<'_>, context: &Context<'_>, canvas: &Canvas<'_>) -> Option<Link> {
        if let Some(iid) = value.get("entityIid") {
            let level = value.text("levelIid");
            let is_here =
                level.is_empty() || context.levels.contains(level) || context.levels.contains("");
            return Some(if is_here {
                Link::Object(iid.0.as_str()?.to_owned())
            } else {
                Link::Elsewhere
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
        Some(Link::Point(
            canvas.cell_at([centre(0, "cx")?, centre(1, "cy")?]),
        ))
    }
}

/// The text of each field of a level or an entity. For a list it is the first item.
pub fn values(owner: Node<'_>) -> Vec<(String, String)> {
    let named = |field: Node<'_>| {
        let first: Node<'_> = items(Node(&field.0["__value"])).next()?;
        Some((field.text("__identifier").to_owned(), first.as_text()?))
    };
    owner.list("fieldInstances").filter_map(named).collect()
}

/// A field's value, or those of its list, unless they are unset.
pub fn items(value: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let all: &[Value] = value
        .0
        .as_array()
        .map_or(std::slice::from_ref(value.0), Vec::as_slice);
    all.iter().filter(|item| !item.is_null()).map(Node)
}
