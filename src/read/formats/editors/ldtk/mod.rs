//! An LDtk project: levels of IntGrid layers and entities, each a maze, or joined into one.

use super::canvas::{Area, Brush, Canvas};
use super::document::{Node, load, resolve};

use crate::read::formats::Part;
use crate::read::problem::Problem;
use crate::read::sheet::Sheet;
use crate::read::source::Input;
use serde_json::Value;
use std::collections::HashMap;
use std::rc::Rc;

const SAVE_AGAIN: &str = "open the project in a current LDtk, and save it again";

/// A level with its layers, and its top left in the pixels of its maze's world.
struct Placed<'a> {
    level: Node<'a>,
    corner: [f64; 2],
}

/// A project has its levels either at its root, or in several worlds.
fn worlds(project: Node<'_>) -> Vec<Node<'_>> {
    Some(project.list("worlds").collect())
        .filter(|worlds: &Vec<_>| !worlds.is_empty())
        .unwrap_or(vec![project])
}

pub fn split<'a>(project: Value, input: &Input<'_>) -> Result<Vec<Part<'a>>, Problem> {
    let project = Rc::new(project);
    let worlds = worlds(Node(&project));
    let mut parts = Vec::new();
    for (world, node) in worlds.iter().enumerate() {
        let own = (worlds.len() > 1).then(|| node.text("identifier"));
        let names: Vec<&str> = node
            .list("levels")
            .map(|level| level.text("identifier"))
            .collect();
        let alone = names.iter().enumerate().map(|(index, name)| {
            (
                Some(own.map_or(name.to_string(), |own| format!("{own}/{name}"))),
                index..index + 1,
            )
        });
        for (name, levels) in if input.settings.join {
            vec![(own.map(str::to_owned), 0..names.len())]
        } else {
            alone.collect()
        } {
            let project = project.clone();
            let read = Box::new(move |input: &Input<'_>| {
                read(Node(&project), world, levels.clone(), input)
            });
            parts.push(Part {
                name,
                span: 0..0,
                read,
            });
        }
    }
    if parts.is_empty() {
        Err(Problem::new("the project has no levels", SAVE_AGAIN))
    } else {
        Ok(parts)
    }
}

fn read(
    project: Node<'_>,
    world: usize,
    chosen: std::ops::Range<usize>,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let world = worlds(project)[world];
    let listed: Vec<Node<'_>> = world.0["levels"]
        .as_array()
        .map_or(&[][..], |levels| &levels[chosen])
        .iter()
        .map(Node)
        .collect();
    let is_apart = |level: Node<'_>| level.get("layerInstances").is_none();
    let path = |level: Node<'_>| resolve(input.folder, level.text("externalRelPath"));
    let files: Vec<Option<Value>> = listed
        .iter()
        .map(|&level| is_apart(level).then(|| load(&path(level))).transpose())
        .collect::<Result<_, _>>()?;

    let mut levels: Vec<Placed<'_>> = Vec::new();
    // In a linear world, each level begins where the one before it ends.
    let mut along = 0.0;
    for (&level, file) in listed.iter().zip(&files) {
        let [width, height] = level.pair(["pxWid", "pxHei"])?;
        let (corner, length) = match world.text("worldLayout") {
            _ if !input.settings.join => ([0.0; 2], 0.0),
            "LinearHorizontal" => ([along, 0.0], width),
            "LinearVertical" => ([0.0, along], height),
            _ => (level.pair(["worldX", "worldY"])?, 0.0),
        };
        along += length;
        let level = file.as_ref().map_or(level, Node);
        if is_apart(level) {
            return Err(Problem::new(
                format!(
                    "the file of the level `{}` has no layers",
                    level.text("identifier")
                ),
                SAVE_AGAIN,
            ));
        }
        levels.push(Placed { level, corner });
    }
    let mut sheet = joined(project, &levels, input)?;
    sheet.notes.sources = listed
        .into_iter()
        .filter(|&level| is_apart(level))
        .map(path)
        .collect();
    Ok(sheet)
}

fn joined(project: Node<'_>, levels: &[Placed<'_>], input: &Input<'_>) -> Result<Sheet, Problem> {
    let definitions: Vec<Node<'_>> = project
        .get("defs")
        .into_iter()
        .flat_map(|defs| defs.list("layers"))
        .collect();
    let cell = cell_size(project, &definitions, input)?;
    let areas: Vec<Area> = levels.iter().map(Placed::area).collect::<Result<_, _>>()?;
    let from = [0, 1].map(|axis| {
        areas
            .iter()
            .map(|area| area.from[axis])
            .fold(f64::INFINITY, f64::min)
    });
    let [cols, rows] = [0, 1].map(|axis| {
        areas
            .iter()
            .map(|area| ((area.to[axis] - from[axis]) / cell).ceil() as usize)
            .max()
            .unwrap_or(0)
    });
    let mut canvas = Canvas::new(rows, cols, [cell; 2], input)?;
    canvas.defined.extend(
        definitions
            .iter()
            .flat_map(|&layer| values(layer).into_values()),
    );

    // The level that each cell is in, from 1.
    let mut owners = vec![0; rows * cols];
    for (index, (placed, area)) in levels.iter().zip(areas).enumerate() {
        let name = placed.level.text("identifier");
        let corner = [0, 1].map(|axis| area.from[axis] - from[axis]);
        if corner.iter().any(|pixel| pixel % cell != 0.0) {
            let cause = format!(
                "the level `{name}` is not on the same grid of {cell} pixels as the others"
            );
            return Err(
                Problem::new(cause, "move it onto the grid or, to prove each level alone")
                    .set("join", "false"),
            );
        }
        let to = [0, 1].map(|axis| ((area.to[axis] - from[axis]) / cell).ceil() * cell);
        let [xs, ys] = canvas.covered(Area { from: corner, to });
        for at in ys.flat_map(|y| xs.clone().map(move |x| y as usize * cols + x as usize)) {
            if let other @ 1.. = std::mem::replace(&mut owners[at], index + 1) {
                let cause = format!(
                    "the levels `{}` and `{name}` overlap, so they make no one grid",
                    levels[other - 1].level.text("identifier")
                );
                return Err(
                    Problem::new(cause, "move them apart or, to prove each level alone")
                        .set("join", "false"),
                );
            }
        }
        for layer in placed.level.list("layerInstances") {
            let offset = layer.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"])?;
            let corner = [corner[0] + offset[0], corner[1] + offset[1]];
            let place = format!(
                "the layer `{}` of the level `{name}`",
                layer.text("__identifier")
            );
            if layer.text("__type") == "IntGrid" {
                let definition = definitions
                    .iter()
                    .find(|definition| definition.text("identifier") == layer.text("__identifier"));
                int_grid(
                    layer,
                    definition.map(|&layer| values(layer)).unwrap_or_default(),
                    corner,
                    &mut canvas,
                )
                .map_err(|problem| problem.near(&place))?;
            }
            layer
                .list("entityInstances")
                .try_for_each(|entity| lay(entity, corner, &place, &mut canvas))?;
        }
    }
    canvas.close(|at| owners[at] == 0)?;
    canvas.finish("LDtk level", from.map(|pixel| (pixel / cell) as i64))
}

impl Placed<'_> {
    fn area(&self) -> Result<Area, Problem> {
        let size = self.level.pair(["pxWid", "pxHei"])?;
        Ok(Area {
            from: self.corner,
            to: [self.corner[0] + size[0], self.corner[1] + size[1]],
        })
    }
}

/// The name of each value of an IntGrid layer: its identifier, else its number.
fn values(definition: Node<'_>) -> HashMap<u32, String> {
    let named = |(index, value): (usize, Node<'_>)| {
        let number = value
            .get("value")
            .and_then(Node::as_number)
            .map_or(index as u32 + 1, |number| number as u32);
        (
            number,
            Some(value.text("identifier"))
                .filter(|name| !name.is_empty())
                .map_or(number.to_string(), str::to_owned),
        )
    };
    definition
        .list("intGridValues")
        .enumerate()
        .map(named)
        .collect()
}

/// The pixels of the finest IntGrid layer whose values the settings use.
fn cell_size(
    project: Node<'_>,
    definitions: &[Node<'_>],
    input: &Input<'_>,
) -> Result<f64, Problem> {
    let is_used = |layer: &&Node<'_>| {
        values(**layer)
            .values()
            .any(|name| input.settings.declares(name))
    };
    let sizes = definitions
        .iter()
        .filter(is_used)
        .filter_map(|layer| layer.get("gridSize")?.as_number());
    let size = sizes
        .reduce(f64::min)
        .or_else(|| definitions.first()?.get("gridSize")?.as_number())
        .unwrap_or(project.number("defaultGridSize")?);
    if size >= 1.0 {
        Ok(size)
    } else {
        Err(Problem::new(
            "the project gives no size for its grid",
            SAVE_AGAIN,
        ))
    }
}

fn int_grid(
    layer: Node<'_>,
    names: HashMap<u32, String>,
    corner: [f64; 2],
    canvas: &mut Canvas<'_>,
) -> Result<(), Problem> {
    let [cols, rows] = layer.pair(["__cWid", "__cHei"])?.map(|len| len as usize);
    let size = layer.number("__gridSize")?;
    let count = layer.list("intGridCsv").count();
    if cols.checked_mul(rows) != Some(count) || size < 1.0 {
        return Err(Problem::new(
            format!("there are {count} values, but the size is {cols} by {rows}"),
            SAVE_AGAIN,
        ));
    }
    let mut brushes: HashMap<u32, Brush> = HashMap::new();
    for (index, value) in layer.list("intGridCsv").enumerate() {
        let number = value
            .as_number()
            .ok_or_else(|| Problem::new("a value is not a number", SAVE_AGAIN))?
            as u32;
        if number != 0 {
            let name = || {
                names
                    .get(&number)
                    .cloned()
                    .unwrap_or_else(|| number.to_string())
            };
            let brush = *brushes
                .entry(number)
                .or_insert_with(|| canvas.brush(&[name()]));
            let from = [
                corner[0] + (index % cols) as f64 * size,
                corner[1] + (index / cols) as f64 * size,
            ];
            canvas.fill(
                Area {
                    from,
                    to: [from[0] + size, from[1] + size],
                },
                brush,
            )?;
        }
    }
    Ok(())
}

fn lay(
    entity: Node<'_>,
    corner: [f64; 2],
    place: &str,
    canvas: &mut Canvas<'_>,
) -> Result<(), Problem> {
    let name = entity.text("__identifier");
    let pair = |key: &str| match entity.list(key).map(Node::as_number).collect::<Vec<_>>()[..] {
        [Some(x), Some(y)] => Ok([x, y]),
        _ => {
            Err(Problem::new(format!("the entity `{name}` has no `{key}`"), SAVE_AGAIN).near(place))
        }
    };
    // `px` is where the pivot is.
    let pixel = pair("px")?;
    let pivot = pair("__pivot")?;
    let size = entity.pair(["width", "height"])?;
    let from = [0, 1].map(|axis| corner[axis] + pixel[axis] - pivot[axis] * size[axis]);
    let fields = entity
        .list("fieldInstances")
        .filter_map(|field| Some(field.get("__value")?.names(field.text("__identifier"))));
    let names: Vec<String> = fields.flatten().chain([name.to_owned()]).collect();
    let area = Area {
        from,
        to: [from[0] + size[0], from[1] + size[1]],
    };
    canvas.lay(&names, area, || {
        format!(
            "the entity `{name}` at x {}, y {} in {place}",
            pixel[0], pixel[1]
        )
    })
}
