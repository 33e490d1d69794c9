//! A Tiled map's layers, and the numbers of their tiles.

use super::classes::Classes;
use super::traits::Traits;
use crate::memory::can_allocate;
use crate::read::files::unicode::plain;
use crate::read::formats::editors::document::Node;
use crate::read::formats::editors::shape::Point;
use crate::read::formats::refused::refuse;
use crate::read::limits::{Purpose, no_memory};
use crate::read::problem::{Problem, counted};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::io::Read;

/// All layers together may have so many times the cells that one maze may.
const MOST_LAYERS: u64 = 8;

pub struct Layer<'a> {
    pub node: Node<'a>,
    /// The groups that it is in, the outermost first.
    groups: Vec<Node<'a>>,
    /// The pixels by which it and its groups are moved.
    pub offset: Point,
}

/// What all that is on a layer takes from it and from its groups.
pub struct Inherited {
    /// Their names and classes.
    pub names: Vec<String>,
    pub properties: Traits,
}

/// A rectangle of tiles: a layer, or a chunk of an infinite one. It is unpacked only when it is needed.
pub struct Chunk<'a> {
    node: Node<'a>,
    /// The column and row of the first tile.
    pub corner: [i64; 2],
    pub size: [usize; 2],
}

/// The layers, the lowest first. Hidden ones count, since walls are often drawn on one.
pub fn flatten(map: Node<'_>) -> Result<Vec<Layer<'_>>, Problem> {
    fn add<'a>(
        group: &Layer<'a>,
        groups: &[Node<'a>],
        layers: &mut Vec<Layer<'a>>,
    ) -> Result<(), Problem> {
        for node in group.node.list("layers") {
            let own = node.pair(["offsetx", "offsety"])?;
            let layer = Layer {
                node,
                groups: groups.to_owned(),
                offset: [group.offset[0] + own[0], group.offset[1] + own[1]],
            };
            if node.text("type") == "group" {
                add(&layer, &[groups, &[node]].concat(), layers)?;
            } else {
                layers.push(layer);
            }
        }
        Ok(())
    }
    let mut layers = Vec::new();
    add(
        &Layer {
            node: map,
            groups: Vec::new(),
            offset: [0.0; 2],
        },
        &[],
        &mut layers,
    )?;
    Ok(layers)
}

impl<'a> Layer<'a> {
    pub fn label(&self) -> String {
        format!("the layer `{}`", self.node.text("name"))
    }

    pub fn inherited(&self, classes: &Classes) -> Inherited {
        let mut inherited = Inherited {
            names: Vec::new(),
            properties: Traits::default(),
        };
        for node in self.groups.iter().chain([&self.node]) {
            inherited
                .names
                .extend([node.text("name"), node.text("class")].map(str::to_owned));
            inherited
                .properties
                .add(&Traits::of_container(*node, "layer", classes));
        }
        inherited
    }

    /// Its factor is the product of its own and those of its groups.
    pub fn has_parallax(&self) -> bool {
        ["parallaxx", "parallaxy"].into_iter().any(|key| {
            let factors = self
                .groups
                .iter()
                .chain([&self.node])
                .filter_map(|node| node.get(key)?.as_number());
            factors.product::<f64>() != 1.0
        })
    }

    /// The whole cells by which its tiles are moved. A tile counts for the cell under its centre.
    pub fn shift(&self, cell: Point) -> [i64; 2] {
        [0, 1].map(|axis| (self.offset[axis] / cell[axis] + 0.5).floor() as i64)
    }

    pub fn chunks(&self, is_infinite: bool, cell: Point) -> Result<Vec<Chunk<'a>>, Problem> {
        let has_data = !self.node.text("data").trim_ascii().is_empty()
            || self.node.list("data").next().is_some();
        let whole = (self.node.text("type") == "tilelayer" && (has_data || !is_infinite))
            .then_some(self.node);
        let shift = self.shift(cell);
        let chunk = |node: Node<'a>| {
            let [x, y] = node.pair(["x", "y"])?;
            let size = node.pair(["width", "height"])?.map(|len| len as usize);
            Ok(Chunk {
                node,
                corner: [x as i64 + shift[0], y as i64 + shift[1]],
                size,
            })
        };
        let chunks: Result<_, Problem> = self.node.list("chunks").chain(whole).map(chunk).collect();
        chunks.map_err(|problem| problem.near(&self.label()))
    }

    /// A chunk's numbers, row by row.
    pub fn tiles(&self, chunk: &Chunk<'_>) -> Result<Vec<u32>, Problem> {
        tiles(chunk.node, self.node, chunk.size[0] * chunk.size[1])
            .map_err(|problem| problem.near(&self.label()))
    }
}

/// Refuses layers that are too large, before any is unpacked.
pub fn admit(layers: &[(Layer<'_>, Vec<Chunk<'_>>)], purpose: Purpose) -> Result<(), Problem> {
    let limit = MOST_LAYERS * purpose.cells();
    let mut total = 0;
    for (layer, chunks) in layers {
        for &Chunk {
            size: [width, height],
            ..
        } in chunks
        {
            purpose
                .admit(height, width)
                .map_err(|problem| problem.near(&layer.label()))?;
            total += (width * height) as u64;
            if total > limit {
                return Err(purpose.too_large("more tiles in its layers than that", limit, ""));
            }
        }
    }
    Ok(())
}

/// The first column and row, and the number of each, of the least rectangle that holds every tile.
pub fn bounds(layers: &[(Layer<'_>, Vec<Chunk<'_>>)]) -> Result<([i64; 2], [usize; 2]), Problem> {
    let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
    for (layer, chunks) in layers {
        for chunk in chunks {
            for (row, y) in layer
                .tiles(chunk)?
                .chunks(chunk.size[0])
                .zip(chunk.corner[1]..)
            {
                let is_tile = |number: &u32| *number != 0;
                if let (Some(first), Some(last)) =
                    (row.iter().position(is_tile), row.iter().rposition(is_tile))
                {
                    least = [
                        least[0].min(chunk.corner[0] + first as i64),
                        least[1].min(y),
                    ];
                    most = [most[0].max(chunk.corner[0] + last as i64), most[1].max(y)];
                }
            }
        }
    }
    let length = |axis: usize| {
        if least[axis] > most[axis] {
            0
        } else {
            (most[axis] - least[axis] + 1) as usize
        }
    };
    Ok((least, [0, 1].map(length)))
}

/// Some programs write a flipped tile's number with a sign.
pub fn tile_number(number: f64) -> u32 {
    number as i64 as u32
}

/// The numbers in a chunk's `data`, which must be `count`. Its layer says how they are written.
fn tiles(chunk: Node<'_>, layer: Node<'_>, count: usize) -> Result<Vec<u32>, Problem> {
    let damaged = |why: &str| {
        Problem::new(
            format!("the tiles are damaged: {why}"),
            "open the map in Tiled, and save it again",
        )
    };
    let text: String = plain(chunk.text("data").to_owned());
    let text: &str = text.trim_ascii();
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
        if !can_allocate(8 * count as u64) {
            return Err(no_memory("unpack its tiles"));
        }
        let mut unpacked = Vec::with_capacity(4 * count + 1);
        // Unpacking one byte more than is expected detects a zip bomb without expanding it.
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
            .map(|tile| tile.as_number().map(tile_number))
            .collect()
    } else {
        text.trim_end_matches(',')
            .split(',')
            .map(|number| {
                number
                    .trim_ascii()
                    .parse::<i64>()
                    .ok()
                    .map(|number| number as u32)
            })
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
