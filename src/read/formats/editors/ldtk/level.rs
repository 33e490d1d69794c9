//! Lays the layers of one LDtk level: values, tagged tiles and entities.

use super::definitions::{Definitions, SAVE_AGAIN, unnamed_value};
use super::world::Site;
use crate::read::formats::editors::{
    Canvas, Effect, Figure, Form, HAIR, Link, Node, Object, Point, Run, Transform, add,
    for_each_run,
};
use crate::read::{Problem, Result, problem};
use serde_json::Value;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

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
struct LdtkLayer<'a> {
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

pub fn lay(site: &Site<'_>, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<()> {
    let (level, mut corner) = (site.level, site.corner);
    let (lattice, cell) = context.lattice;
    let layers: Vec<Node<'_>> = level.list("layerInstances").collect();
    // Moved by half a cell, all edges and middles are ties. They all go the same way: back toward the level's grid.
    if let Some(layer) = layers
        .iter()
        .find(|own| own.text("__identifier") == lattice)
    {
        for (pixel, offset) in corner.iter_mut().zip(layer.pair(OFFSET)?) {
            if (offset % cell).abs() == cell / 2.0 {
                *pixel -= offset.signum() * HAIR * cell;
            }
        }
    }
    // The first layer is the topmost.
    for (place, &node) in layers.iter().enumerate().rev() {
        let name: &str = node.text("__identifier");
        let label: String = format!("the layer `{name}` of the level `{}`", site.name());
        let mut layer = LdtkLayer {
            node,
            order: [site.place, place],
            corner: add(corner, node.pair(OFFSET)?),
            nudge: [0, 1].map(|axis| corner[axis] - site.corner[axis]),
            label: label.clone(),
            mask: [corner, add(corner, site.size)],
            effects: BTreeMap::new(),
        };
        let defined: Node<'_> = context.definitions.of(node);
        let has_parallax: bool = defined.pair(["parallaxFactorX", "parallaxFactorY"])? != [0.0; 2];
        canvas.layer([name, &label], has_parallax, |canvas| {
            let near = |problem: Problem| problem.near(&label);
            layer.values(context, canvas).map_err(near)?;
            layer.tiles(context, canvas).map_err(near)?;
            let entities = node.list("entityInstances");
            let objects = Vec::from_iter(entities.map(|own| layer.entity(own, context, canvas)));
            canvas.lay(objects.into_iter())
        })?;
    }
    Ok(())
}

impl LdtkLayer<'_> {
    fn values(&mut self, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<()> {
        let node = self.node;
        if node.text("__type") != "IntGrid" {
            return Ok(());
        }
        let [cols, rows] = node.pair(["__cWid", "__cHei"])?.map(|len| len as usize);
        let size = node.number("__gridSize")?;
        let values: &[Value] = node.0["intGridCsv"].as_array().map_or(&[], Vec::as_slice);
        if cols.checked_mul(rows) != Some(values.len()) || size < 1.0 {
            return Err(problem!(
                "there are {} values, but the size is {cols} by {rows}",
                values.len(),
                help = SAVE_AGAIN
            ));
        }
        let layer = node.text("__identifier");
        let defined = context.definitions.values.get(layer);
        let mut numbers: Vec<u32> = Vec::with_capacity(values.len());
        for value in values {
            let Some(number) = value
                .as_u64()
                .or_else(|| Some(Node(value).as_number()? as u64))
            else {
                return Err(Problem::new("a value is not a number", SAVE_AGAIN));
            };
            numbers.push(number as u32);
        }
        for_each_run(&numbers, cols, |number, Run { xs, y }| {
            let known = || defined?.get(&number).cloned();
            let names = || known().unwrap_or_else(|| unnamed_value(layer, number));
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
    fn tiles(&mut self, context: &Context<'_>, canvas: &mut Canvas<'_>) -> Result<()> {
        let node = self.node;
        let Some((size, tags)) = context.definitions.tileset(node) else {
            return Ok(());
        };
        let grid: f64 = node.number("__gridSize")?;
        let size: f64 = size.max(grid);
        let defined: Node<'_> = context.definitions.of(node);
        let pivot: Point = defined.pair(["tilePivotX", "tilePivotY"])?;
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
    fn shown(&self, square: Square) -> ([Point; 2], bool) {
        let [x, y]: Point = add(add(self.corner, square.pixel), square.moved);
        let ([from, to], [right, bottom]) = (self.mask, [x + square.size, y + square.size]);
        let shown: [Point; 2] = [
            [x.max(from[0]), y.max(from[1])],
            [right.min(to[0]), bottom.min(to[1])],
        ];
        (shown, shown == [[x, y], [right, bottom]])
    }

    /// Puts a square on its cell, and on the next ones up to a count.
    fn put(
        &mut self,
        square: Square,
        count: i64,
        names: impl Fn() -> Vec<String>,
        canvas: &mut Canvas<'_>,
    ) -> Result<()> {
        let cell: f64 = canvas.rasteriser.cell[0];
        let [col, row]: Point = add(self.corner, square.pixel).map(|own| (own / cell).round());
        let ([from, to], is_whole) = self.shown(square);
        let [x, y]: Point = [from[0] - col * cell, from[1] - row * cell];
        let [width, height]: Point = [to[0] - from[0], to[1] - from[1]];
        if width <= 0.0 || height <= 0.0 {
            return Ok(());
        }
        let bounds: [u64; 4] = [x, y, width, height].map(f64::to_bits);
        let key = (square.number, square.flips, bounds);
        let effect: &Option<Effect> = match self.effects.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(fresh) => {
                let sign = |axis: u8| 1.0 - 2.0 * f64::from(square.flips.unwrap_or(0) >> axis & 1);
                let centred: Transform = Transform::NONE.moved([-width / 2.0, -height / 2.0]);
                let placed: Transform = centred
                    .scaled([0, 1].map(sign))
                    .moved([x + width / 2.0, y + height / 2.0]);
                let form: Form = Form::Rectangle([width, height]);
                let effect: Effect = canvas.tile(&[Figure::new(form, placed, names(), names())])?;
                // The rim of a floor that is otherwise masked makes no cell a floor.
                let counts: bool = is_whole || effect.body.holds_centre || effect.body.roles.acts;
                fresh.insert(counts.then_some(effect))
            }
        };
        let (col, y): (i64, i64) = (i64::from(col as i32), i64::from(row as i32));
        let xs: Range<i64> = col..col + count;
        effect
            .as_ref()
            .map_or(Ok(()), |own| canvas.put(own, Run { xs, y }))
    }

    fn entity(
        &self,
        entity: Node<'_>,
        context: &Context<'_>,
        canvas: &Canvas<'_>,
    ) -> Result<(Object, Vec<Figure>)> {
        let name = entity.text("__identifier");
        let point = |key: &str| {
            let missing = || {
                Problem::new(format!("the entity `{name}` has no `{key}`"), SAVE_AGAIN)
                    .near(&self.label)
            };
            entity.point(key).ok_or_else(missing)
        };
        // `px` is where the pivot is.
        let (pixel, pivot): (Point, Point) = (point("px")?, point("__pivot")?);
        let size: Point = entity.pair(["width", "height"])?;
        let [x, y] = [0, 1].map(|axis| self.corner[axis] + pixel[axis] - pivot[axis] * size[axis]);
        let mut names: Vec<String> = entity.texts("__tags");
        let tags: Option<&Vec<String>> = context.definitions.tags.get(name);
        names.extend(tags.cloned().unwrap_or_default());
        names.push(name.to_owned());
        let mut fields = Vec::new();
        for field in entity.list("fieldInstances") {
            let (key, value) = (field.text("__identifier"), Node(&field.0["__value"]));
            names.extend(value.names(key));
            let links = items(value).map(|item| self.target(item, context, canvas));
            fields.push((key.to_owned(), links.collect()));
        }
        for field in (context.named_elsewhere)(entity.text("iid")) {
            fields.push((field, Some(vec![Link::FromElsewhere])));
        }
        let shown: String = format!("{}, y {}", pixel[0], pixel[1]);
        let object = Object {
            id: Some(entity.text("iid").to_owned()),
            name: name.to_owned(),
            symbol: name.to_owned(),
            bounds: [x - self.nudge[0], y - self.nudge[1], size[0], size[1]],
            label: format!("the entity `{name}` at x {} in {}", shown, self.label),
            fields,
            values: values(entity),
            order: self.order,
            ..Object::default()
        };
        let (form, placed) = (Form::Rectangle(size), Transform::NONE.moved([x, y]));
        Ok((object, vec![Figure::new(form, placed, names, Vec::new())]))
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
        let size: Option<f64> = self.node.get("__gridSize").and_then(Node::as_number);
        let size: f64 = size.unwrap_or(context.lattice.1);
        let centre = |key: &str| Some((value.get(key)?.as_number()? + 0.5) * size);
        let pixel: Point = add(self.corner, [centre("cx")?, centre("cy")?]);
        Some(Link::Point(canvas.cell_at(pixel)))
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
    let one: &[Value] = std::slice::from_ref(value.0);
    let all: &[Value] = value.0.as_array().map_or(one, Vec::as_slice);
    all.iter().filter(|item| !item.is_null()).map(Node)
}
