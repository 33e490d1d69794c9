//! Writes a maze as Tiled and LDtk save it, with the hero at the top left and the exit at the bottom right.

use super::shapes::Walls;
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};
use std::io::Read;

pub const NAMES: &str = "wall = \"Wall\"\nstart = \"Hero\"\ngoal = \"Exit\"";
/// CSV, and the three forms of base64.
pub const ENCODINGS: [&str; 4] = ["csv", "", "zlib", "gzip"];
const CHUNK: usize = 16;
const PIXELS: usize = 8;

pub fn packed(tiles: &[u32], compression: &str) -> String {
    let raw: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let mut source: Box<dyn Read> = match compression {
        "zlib" => Box::new(ZlibEncoder::new(&raw[..], Compression::fast())),
        "gzip" => Box::new(GzEncoder::new(&raw[..], Compression::fast())),
        _ => Box::new(&raw[..]),
    };
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).unwrap();
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// The tiles of a rectangle, given as rows and columns. They are flipped in every way.
fn tiles(walls: &Walls, corner: [usize; 2], size: [usize; 2]) -> Vec<u32> {
    let tile = |at: usize| {
        let wall = walls
            .get(corner[0] + at / size[1])?
            .get(corner[1] + at % size[1])?;
        Some(1 + u32::from(*wall) + ((at as u32 % 8) << 29))
    };
    (0..size[0] * size[1])
        .map(|at| tile(at).unwrap_or(0))
        .collect()
}

/// An infinite map begins a chunk above and to the left of the origin.
pub fn tmx(walls: &Walls, encoding: &str, infinite: bool) -> String {
    let (rows, cols) = (walls.len(), walls[0].len());
    let data = |corner, size| match encoding {
        "csv" => tiles(walls, corner, size)
            .iter()
            .map(u32::to_string)
            .collect::<Vec<_>>()
            .join(","),
        _ => packed(&tiles(walls, corner, size), encoding),
    };
    let shift = if infinite { CHUNK as i64 } else { 0 };
    let chunk = |[y, x]: [usize; 2]| {
        let place = format!("x=\"{}\" y=\"{}\"", x as i64 - shift, y as i64 - shift);
        format!(
            "<chunk {place} width=\"{CHUNK}\" height=\"{CHUNK}\">{}</chunk>",
            data([y, x], [CHUNK; 2])
        )
    };
    let corners = (0..rows)
        .step_by(CHUNK)
        .flat_map(|y| (0..cols).step_by(CHUNK).map(move |x| [y, x]));
    let body = if infinite {
        corners.map(chunk).collect()
    } else {
        data([0, 0], [rows, cols])
    };
    let form = match encoding {
        "csv" => "encoding=\"csv\"".to_owned(),
        "" => "encoding=\"base64\"".to_owned(),
        _ => format!("encoding=\"base64\" compression=\"{encoding}\""),
    };
    let pixel = |cell: usize| (cell as i64 - shift) * PIXELS as i64;
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{cols}" height="{rows}" tilewidth="8" tileheight="8" infinite="{}">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="1" class="Wall"/></tileset>
 <layer name="Ground" width="{cols}" height="{rows}"><data {form}>
{body}
 </data></layer>
 <objectgroup name="Things">
  <object id="1" name="Hero" x="{first}" y="{first}" width="8" height="8"/>
  <object id="2" type="Exit" gid="1" x="{}" y="{}" width="8" height="8"/>
 </objectgroup>
</map>"#,
        u8::from(infinite),
        pixel(cols - 1),
        pixel(rows),
        first = pixel(0),
    )
}

pub fn tiled_json(walls: &Walls, encoding: &str) -> String {
    let (rows, cols) = (walls.len(), walls[0].len());
    let tiles = tiles(walls, [0, 0], [rows, cols]);
    let mut ground = json!({"type": "tilelayer", "name": "Ground", "width": cols, "height": rows, "data": tiles});
    if encoding != "csv" {
        ground["encoding"] = "base64".into();
        ground["compression"] = encoding.into();
        ground["data"] = packed(&tiles, encoding).into();
    }
    let hero = json!({"id": 1, "name": "Hero", "point": true, "x": 1.5, "y": 7});
    let exit = json!({"id": 2, "type": "Exit", "point": true, "x": cols * PIXELS - 1, "y": rows * PIXELS - 1});
    let things = json!({"type": "objectgroup", "name": "Things", "objects": [hero, exit]});
    let wall = json!({"id": 1, "properties": [{"name": "Wall", "type": "bool", "value": true}]});
    let tileset = json!({"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": [wall]});
    let size = json!({"orientation": "orthogonal", "width": cols, "height": rows, "tilewidth": 8, "tileheight": 8});
    with(
        size,
        json!({"layers": [ground, things], "tilesets": [tileset]}),
    )
    .to_string()
}

/// The maze is cut into levels of `width` columns, side by side.
pub fn ldtk(walls: &Walls, width: usize) -> String {
    let (rows, cols) = (walls.len(), walls[0].len());
    let level = |left: usize| {
        let right = cols.min(left + width);
        let values: Vec<u8> = walls
            .iter()
            .flat_map(|row| &row[left..right])
            .map(|&wall| wall.into())
            .collect();
        let entity = |name: &str, x: usize, y: usize, pivot: f64| json!({"__identifier": name, "px": [x, y], "__pivot": [pivot, pivot], "width": 8, "height": 8});
        let hero = (left == 0).then(|| entity("Hero", 4, 4, 0.5));
        let exit =
            (right == cols).then(|| entity("Exit", (right - left) * PIXELS, rows * PIXELS, 1.0));
        let grid = json!({"__identifier": "Ground", "__type": "IntGrid", "__cWid": right - left, "__cHei": rows});
        let things = json!({"__identifier": "Things", "__type": "Entities", "entityInstances": Vec::from_iter(hero.into_iter().chain(exit))});
        let layers = [
            things,
            with(grid, json!({"__gridSize": 8, "intGridCsv": values})),
        ];
        let place = json!({"worldX": (left * PIXELS) as i64 - 64, "worldY": 16, "pxWid": (right - left) * PIXELS, "pxHei": rows * PIXELS});
        with(
            place,
            json!({"identifier": format!("Level_{}", left / width), "layerInstances": layers}),
        )
    };
    let ground = json!({"identifier": "Ground", "gridSize": 8, "intGridValues": [{"value": 1, "identifier": "Wall"}]});
    let levels: Vec<Value> = (0..cols).step_by(width).map(level).collect();
    json!({"defs": {"layers": [ground]}, "worldLayout": "Free", "levels": levels}).to_string()
}

fn with(mut object: Value, mut more: Value) -> Value {
    object
        .as_object_mut()
        .unwrap()
        .append(more.as_object_mut().unwrap());
    object
}
