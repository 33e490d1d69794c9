//! A Tiled map's layers, and the numbers of their tiles.

use super::classes::Classes;
use super::properties::Properties;
use crate::memory::can_allocate;
use crate::read::formats::editors::{Node, Point, add};
use crate::read::formats::refused::refuse;
use crate::read::{Purpose, Result, counted, no_memory, plain, problem};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::io::Read;

/// All layers together may have so many times the cells that one maze may.
const MOST_LAYERS: u64 = 8;

pub struct TiledLayer<'a> {
    pub node: Node<'a>,
    /// The groups that it is in, the outermost first, and then itself.
    lineage: Vec<Node<'a>>,
    /// The pixels by which it and its groups are moved.
    pub offset: Point,
}

/// What all that is on a layer takes from it and from its groups.
#[derive(Default)]
pub struct Inherited {
    /// Their names and classes.
    pub names: Vec<String>,
    pub properties: Properties,
}

/// A rectangle of tiles: a layer, or a chunk of an infinite one. It is unpacked only when it is needed.
pub struct Chunk<'a> {
    node: Node<'a>,
    /// The column and row of the first tile.
    pub corner: [i64; 2],
    pub size: [usize; 2],
}

/// The layers, the lowest first. Hidden ones count, since walls are often drawn on one. `groups` begins with the map.
pub fn flatten<'a>(groups: &[Node<'a>], offset: Point) -> Result<Vec<TiledLayer<'a>>> {
    let mut layers: Vec<TiledLayer<'a>> = Vec::new();
    for node in groups[groups.len() - 1].list("layers") {
        let offset: Point = add(offset, node.pair(["offsetx", "offsety"])?);
        let mut lineage: Vec<Node<'a>> = [groups, &[node]].concat();
        if node.text("type") == "group" {
            layers.extend(flatten(&lineage, offset)?);
        } else {
            lineage.remove(0);
            layers.push(TiledLayer {
                node,
                lineage,
                offset,
            });
        }
    }
    Ok(layers)
}

impl<'a> TiledLayer<'a> {
    pub fn label(&self) -> String {
        format!("the layer `{}`", self.node.text("name"))
    }

    pub fn inherited(&self, classes: &Classes) -> Inherited {
        let mut inherited = Inherited::default();
        for &node in &self.lineage {
            let Inherited { names, properties } = &mut inherited;
            names.extend([node.text("name"), node.text("class")].map(str::to_owned));
            properties.add(&Properties::of_container(node, "layer", classes));
        }
        inherited
    }

    /// Its factor is the product of its own and those of its groups.
    pub fn has_parallax(&self) -> bool {
        ["parallaxx", "parallaxy"].into_iter().any(|key| {
            let factor = |own: &Node<'_>| own.get(key)?.as_number();
            let factors = self.lineage.iter().filter_map(factor);
            factors.product::<f64>() != 1.0
        })
    }

    /// The whole cells by which its tiles are moved. A tile counts for the cell under its centre.
    pub fn shift(&self, cell: Point) -> [i64; 2] {
        [0, 1].map(|axis| (self.offset[axis] / cell[axis] + 0.5).floor() as i64)
    }

    pub fn chunks(&self, is_infinite: bool, cell: Point) -> Result<Vec<Chunk<'a>>> {
        let has_data = !self.node.text("data").trim_ascii().is_empty()
            || self.node.list("data").next().is_some();
        let whole = (self.node.text("type") == "tilelayer" && (has_data || !is_infinite))
            .then_some(self.node);
        let shift = self.shift(cell);
        let chunk = |node: Node<'a>| {
            let [x, y] = node.pair(["x", "y"])?;
            let size = node.pair(["width", "height"])?.map(|len| len as usize);
            let corner: [i64; 2] = add([x as i64, y as i64], shift);
            Ok(Chunk { node, corner, size })
        };
        let chunks: Result<_> = self.node.list("chunks").chain(whole).map(chunk).collect();
        chunks.map_err(|problem| problem.near(&self.label()))
    }

    /// A chunk's numbers, row by row.
    pub fn tiles(&self, chunk: &Chunk<'_>) -> Result<Vec<u32>> {
        tiles(chunk.node, self.node, chunk.size[0] * chunk.size[1])
            .map_err(|problem| problem.near(&self.label()))
    }
}

/// Refuses layers that are too large, before any is unpacked.
pub fn admit(layers: &[(TiledLayer<'_>, Vec<Chunk<'_>>)], purpose: Purpose) -> Result<()> {
    let limit = MOST_LAYERS * purpose.cells();
    let mut total = 0;
    for (layer, chunks) in layers {
        for [width, height] in chunks.iter().map(|chunk| chunk.size) {
            purpose
                .admit(height, width)
                .map_err(|own| own.near(&layer.label()))?;
            total += (width * height) as u64;
            if total > limit {
                return Err(purpose.too_large("more tiles in its layers than that", limit, ""));
            }
        }
    }
    Ok(())
}

/// The first column and row, and the number of each, of the least rectangle that holds every tile.
pub fn bounds(layers: &[(TiledLayer<'_>, Vec<Chunk<'_>>)]) -> Result<([i64; 2], [usize; 2])> {
    let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
    for (layer, chunks) in layers {
        for chunk in chunks {
            let (tiles, [left, top]): (Vec<u32>, [i64; 2]) = (layer.tiles(chunk)?, chunk.corner);
            for (row, y) in tiles.chunks(chunk.size[0]).zip(top..) {
                let is_tile = |number: &u32| *number != 0;
                let ends: [Option<usize>; 2] =
                    [row.iter().position(is_tile), row.iter().rposition(is_tile)];
                for x in ends.into_iter().flatten().map(|at| left + at as i64) {
                    least = [least[0].min(x), least[1].min(y)];
                    most = [most[0].max(x), most[1].max(y)];
                }
            }
        }
    }
    let length = |axis: usize| (most[axis].saturating_sub(least[axis]) + 1).max(0) as usize;
    Ok((least, [0, 1].map(length)))
}

/// Some programs write a flipped tile's number with a sign.
pub fn tile_number(number: f64) -> u32 {
    number as i64 as u32
}

/// The numbers in a chunk's `data`, which must be `count`. Its layer says how they are written.
fn tiles(chunk: Node<'_>, layer: Node<'_>, count: usize) -> Result<Vec<u32>> {
    let damaged = |why: &str| {
        problem!(
            "the tiles are damaged: {why}",
            help = "open the map in Tiled, and save it again"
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
        let read = source.take(4 * count as u64 + 1).read_to_end(&mut unpacked);
        read.map_err(|error| damaged(&error.to_string()))?;
        if unpacked.len() > 4 * count {
            let size: String = counted(count, "tile");
            return Err(damaged(&format!(
                "they unpack to more than the {size} that the size gives"
            )));
        }
        let numbers: &[[u8; 4]] = unpacked.as_chunks().0;
        Some(numbers.iter().map(|&own| u32::from_le_bytes(own)).collect())
    } else if text.is_empty() {
        let number = |tile: Node<'_>| tile.as_number().map(tile_number);
        chunk.list("data").map(number).collect()
    } else {
        let number = |own: &str| Some(own.trim_ascii().parse::<i64>().ok()? as u32);
        text.trim_end_matches(',').split(',').map(number).collect()
    };
    let tiles: Vec<u32> = tiles.ok_or_else(|| damaged("one is not a number"))?;
    match tiles.len() {
        len if len == count => Ok(tiles),
        len => Err(damaged(&format!(
            "there are {len}, but the size gives {count}"
        ))),
    }
}
