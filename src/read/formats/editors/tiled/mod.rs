//! A Tiled map: layers of tiles and of objects, perhaps in groups.

mod tilesets;

use super::canvas::{Area, Brush, Canvas};
use super::document::{Node, resolve};
use crate::read::formats::refused::refuse;
use crate::read::level::legend::FLIP_BITS;
use crate::read::problem::{Problem, counted};
use crate::read::sheet::Sheet;
use crate::read::source::Input;
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::collections::HashMap;
use std::io::Read;
use tilesets::{Library, Tilesets, Traits};

/// All layers together may have so many times the cells that one maze may.
const MOST_LAYERS: u64 = 8;

/// A layer, with the pixels by which it and its groups are moved.
#[derive(Clone, Copy)]
struct Layer<'a> {
    node: Node<'a>,
    offset: [f64; 2],
}

/// A rectangle of tiles: a layer, or a chunk of an infinite one.
struct Chunk {
    layer: usize,
    /// The column and row of the first tile.
    corner: [i64; 2],
    width: usize,
    tiles: Vec<u32>,
}

pub fn read(map: Node<'_>, input: &Input<'_>) -> Result<Sheet, Problem> {
    if let other @ ("hexagonal" | "staggered" | "isometric" | "oblique") = map.text("orientation") {
        return Err(refuse(
            &format!("a map whose orientation is {other}"),
            "constmaze knows square grids: make it orthogonal",
        ));
    }
    let cell = map.pair(["tilewidth", "tileheight"])?;
    if cell[0] < 1.0 || cell[1] < 1.0 {
        return Err(Problem::new(
            "this is no Tiled map: it gives no size for its tiles",
            "open the file in Tiled, and save it again",
        ));
    }
    let mut library = Library::default();
    let tilesets = library.tilesets(map.list("tilesets"), input.folder)?;
    let mut layers = Vec::new();
    flatten(map, [0.0; 2], &mut layers)?;
    let chunks = chunks(&layers, map.is_set("infinite"), cell, input)?;
    let (origin, [cols, rows]) = if map.is_set("infinite") {
        bounds(&chunks)
    } else {
        (
            [0; 2],
            map.pair(["width", "height"])?.map(|len| len as usize),
        )
    };

    let mut canvas = Canvas::new(rows, cols, cell, input)?;
    canvas.defined.extend(
        tilesets.names().chain(
            layers
                .iter()
                .map(|layer| layer.node.text("name").to_owned()),
        ),
    );
    let mut brushes: HashMap<(usize, u32), Brush> = HashMap::new();
    for chunk in &chunks {
        let layer = layers[chunk.layer].node.text("name");
        let mut last = None;
        for (index, &number) in chunk
            .tiles
            .iter()
            .enumerate()
            .filter(|(_, number)| **number & !FLIP_BITS != 0)
        {
            let (x, y) = (
                chunk.corner[0] + (index % chunk.width) as i64,
                chunk.corner[1] + (index / chunk.width) as i64,
            );
            let brush = match last
                .filter(|&(other, _)| other == number)
                .map(|(_, brush)| brush)
                .or_else(|| brushes.get(&(chunk.layer, number)).copied())
            {
                Some(brush) => brush,
                None => {
                    let found = tilesets.find(number).map_err(|problem| {
                        problem.near(&format!("the layer `{layer}`, at x {x}, y {y}"))
                    })?;
                    let brush = canvas.brush(&[found.1.names(), vec![layer.to_owned()]].concat());
                    *brushes.entry((chunk.layer, number)).or_insert(brush)
                }
            };
            last = Some((number, brush));
            canvas.paint(x - origin[0], y - origin[1], brush)?;
        }
    }
    for layer in &layers {
        let offset = [0, 1].map(|axis| layer.offset[axis] - origin[axis] as f64 * cell[axis]);
        for object in layer.node.list("objects") {
            lay(
                object,
                Layer { offset, ..*layer },
                &tilesets,
                &mut library,
                &mut canvas,
                input,
            )?;
        }
    }
    let mut sheet = canvas.finish("Tiled map", origin)?;
    sheet.notes.sources = library.files();
    Ok(sheet)
}

/// Hidden layers count, since walls are often drawn on one.
fn flatten<'a>(
    group: Node<'a>,
    offset: [f64; 2],
    layers: &mut Vec<Layer<'a>>,
) -> Result<(), Problem> {
    for node in group.list("layers") {
        let own = node.pair(["offsetx", "offsety"])?;
        let offset = [offset[0] + own[0], offset[1] + own[1]];
        if node.text("type") == "group" {
            flatten(node, offset, layers)?;
        } else {
            layers.push(Layer { node, offset });
        }
    }
    Ok(())
}

fn chunks(
    layers: &[Layer<'_>],
    infinite: bool,
    cell: [f64; 2],
    input: &Input<'_>,
) -> Result<Vec<Chunk>, Problem> {
    let mut chunks = Vec::new();
    let mut total = 0;
    for (index, layer) in layers
        .iter()
        .enumerate()
        .filter(|(_, layer)| layer.node.text("type") == "tilelayer")
    {
        let named =
            |problem: Problem| problem.near(&format!("the layer `{}`", layer.node.text("name")));
        for node in layer
            .node
            .list("chunks")
            .chain(Some(layer.node).filter(|_| !infinite))
        {
            let [width, height] = node
                .pair(["width", "height"])
                .map_err(named)?
                .map(|len| len as usize);
            input.purpose.admit(height, width).map_err(named)?;
            total += (width * height) as u64;
            if total > MOST_LAYERS * input.purpose.cells() {
                return Err(input.purpose.too_large(
                    "more tiles in its layers than that",
                    MOST_LAYERS * input.purpose.cells(),
                    "",
                ));
            }
            // A tile that is moved counts for the cell under its centre.
            let place = node.pair(["x", "y"]).map_err(named)?;
            let corner = [0, 1]
                .map(|axis| (place[axis] + layer.offset[axis] / cell[axis] + 0.5).floor() as i64);
            chunks.push(Chunk {
                layer: index,
                corner,
                width,
                tiles: tiles(node, layer.node, width * height).map_err(named)?,
            });
        }
    }
    Ok(chunks)
}

/// The numbers in a chunk's `data`, which must be `count`. Its layer says how they are written.
fn tiles(chunk: Node<'_>, layer: Node<'_>, count: usize) -> Result<Vec<u32>, Problem> {
    let damaged = |why: &str| {
        Problem::new(
            format!("the tiles are damaged: {why}"),
            "open the map in Tiled, and save it again",
        )
    };
    let text = chunk.text("data").trim_ascii();
    let tiles: Option<Vec<u32>> = if layer.text("encoding") == "base64" {
        let packed: String = text.split_ascii_whitespace().collect();
        let bytes = base64::engine::general_purpose::STANDARD
            .decode(packed)
            .map_err(|error| damaged(&error.to_string()))?;
        let source: Box<dyn Read> = match layer.text("compression") {
            "" => Box::new(&bytes[..]),
            "zlib" => Box::new(ZlibDecoder::new(&bytes[..])),
            "gzip" => Box::new(GzDecoder::new(&bytes[..])),
            other => {
                return Err(refuse(
                    &format!("a map compressed with {other}"),
                    "in the map's properties, set the tile layer format to CSV or zlib",
                ));
            }
        };
        let mut unpacked = Vec::new();
        // One byte too many shows that there are too many, however far they would swell.
        source
            .take(4 * count as u64 + 1)
            .read_to_end(&mut unpacked)
            .map_err(|error| damaged(&error.to_string()))?;
        if unpacked.len() > 4 * count {
            return Err(damaged(&format!(
                "they unpack to more than the {} that the size gives",
                counted(count, "tile")
            )));
        }
        Some(
            unpacked
                .as_chunks()
                .0
                .iter()
                .map(|&bytes| u32::from_le_bytes(bytes))
                .collect(),
        )
    } else if text.is_empty() {
        chunk
            .list("data")
            .map(|tile| tile.as_number().map(|number| number as u32))
            .collect()
    } else {
        text.trim_end_matches(',')
            .split(',')
            .map(|number| number.trim_ascii().parse().ok())
            .collect()
    };
    match tiles.ok_or_else(|| damaged("one is not a number"))? {
        tiles if tiles.len() == count => Ok(tiles),
        tiles => Err(damaged(&format!(
            "there are {}, but the size gives {count}",
            tiles.len()
        ))),
    }
}

/// The first column and row, and the number of each, of the least rectangle that holds every tile.
fn bounds(chunks: &[Chunk]) -> ([i64; 2], [usize; 2]) {
    let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
    for chunk in chunks {
        for (index, _) in chunk
            .tiles
            .iter()
            .enumerate()
            .filter(|(_, number)| **number != 0)
        {
            let place = [
                chunk.corner[0] + (index % chunk.width) as i64,
                chunk.corner[1] + (index / chunk.width) as i64,
            ];
            least = [least[0].min(place[0]), least[1].min(place[1])];
            most = [most[0].max(place[0]), most[1].max(place[1])];
        }
    }
    (
        least,
        [0, 1].map(|axis| {
            if least[axis] > most[axis] {
                0
            } else {
                (most[axis] - least[axis] + 1) as usize
            }
        }),
    )
}

fn lay(
    own: Node<'_>,
    layer: Layer<'_>,
    tilesets: &Tilesets,
    library: &mut Library,
    canvas: &mut Canvas<'_>,
    input: &Input<'_>,
) -> Result<(), Problem> {
    let file = Some(own.text("template")).filter(|file| !file.is_empty());
    let template = file
        .map(|file| library.template(resolve(input.folder, file)))
        .transpose()?;
    let base = template.as_ref().map(|template| Node(&template.object));
    // What the object does not say, its template does.
    let with = |key: &str| base.filter(|_| own.get(key).is_none()).unwrap_or(own);
    let number = |key: &str| with(key).number(key);
    let [x, y] = own.pair(["x", "y"])?;
    let name = with("name").text("name");
    let id = own.number("id")?;
    let label = || {
        format!(
            "the object {id}{} of the layer `{}` at x {x}, y {y}",
            if name.is_empty() {
                String::new()
            } else {
                format!(" `{name}`")
            },
            layer.node.text("name")
        )
    };

    let mut size = [number("width")?, number("height")?];
    let mut traits = Traits::default();
    let mut anchor = [0.0; 2];
    if let tile @ 1.. = number("gid")? as u32 {
        let tilesets = template
            .as_ref()
            .filter(|_| own.get("gid").is_none())
            .map_or(tilesets, |template| &template.tilesets);
        let tileset;
        (tileset, traits) = tilesets
            .find(tile)
            .map_err(|problem| problem.near(&label()))?;
        anchor = tileset.anchor;
        size = if size == [0.0; 2] {
            tileset.tile_size
        } else {
            size
        };
    }
    base.into_iter()
        .chain([own])
        .for_each(|node| traits.add(node));
    let names = [
        traits.names(),
        vec![name.to_owned(), layer.node.text("name").to_owned()],
    ]
    .concat();

    let turns = number("rotation")?.rem_euclid(360.0) / 90.0;
    let shape = ["ellipse", "capsule", "polygon", "polyline", "text"]
        .into_iter()
        .find(|shape| with(shape).is_set(shape));
    let shape = shape.or((turns.fract() != 0.0 && size != [0.0; 2]).then_some("turned rectangle"));
    if let Some(shape) = shape.filter(|_| canvas.uses(&names)) {
        let cause = format!(
            "{} has a role, but its shape, {shape}, cannot be laid on cells",
            label()
        );
        return Err(Problem::new(
            cause,
            "make it a point, an upright rectangle or a tile",
        ));
    }
    // Tiled turns an object clockwise about its x and y.
    let corner = |part: f64| {
        let from_anchor = [0, 1].map(|axis| (part - anchor[axis]) * size[axis]);
        let [right, down] = (0..turns as u8).fold(from_anchor, |[right, down], _| [-down, right]);
        [x + right + layer.offset[0], y + down + layer.offset[1]]
    };
    let first = corner(0.0);
    let second = corner(1.0);
    let area = Area {
        from: [0, 1].map(|axis| first[axis].min(second[axis])),
        to: [0, 1].map(|axis| first[axis].max(second[axis])),
    };
    canvas.lay(&names, area, label)
}
