//! Maps of Tiled and LDtk, written here after each editor's format reference.

use crate::common::consumer::Consumer;
use crate::common::editors::{ENCODINGS, NAMES, ldtk, packed, tiled_json, tmx};
use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{has, pair, read, seeded, walls};

const TILESET: &str = r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="2"><image source="art.png"/><tile id="1" type="Wall"/></tileset>"#;
const HERO: &str = r#"<object id="1" name="Hero" x="4" y="4"><point/></object>"#;

/// Three cells by two, of 8 pixels, with the hero at the top left and a wall beside him.
fn room(objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" source="t.tsx"/>
<layer name="Ground" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
<objectgroup name="Things">{HERO}{objects}</objectgroup></map>"#
    )
}

fn project(map: &str) -> Folder {
    Folder::with(&[("room.tmx", map), ("t.tsx", TILESET), ("mazes.toml", NAMES)])
}

#[test]
fn a_map_comes_back_however_it_is_saved() {
    let rng = &mut seeded(31);
    for _ in 0..150 {
        let (rows, cols) = (rng.usize(1..24), rng.usize(2..24));
        let mut blocks = shapes::random(rows, cols, 30, rng);
        (blocks[0][0], blocks[rows - 1][cols - 1]) = (false, false);
        let maps = ENCODINGS.iter().flat_map(|encoding| {
            [
                tmx(&blocks, encoding, false),
                tmx(&blocks, encoding, true),
                tiled_json(&blocks, encoding),
            ]
        });
        for text in maps.chain([ldtk(&blocks, cols), ldtk(&blocks, rng.usize(1..cols))]) {
            let level = read(&text, &format!("{NAMES}\njoin = true"))
                .unwrap_or_else(|error| panic!("{text}\n{error}"));
            let found = level.with_spec(|spec| {
                (
                    walls(&spec.grid),
                    spec.grid
                        .positions("Hero")
                        .chain(spec.grid.positions("Exit"))
                        .map(pair)
                        .collect(),
                )
            });
            assert_eq!(
                found,
                (blocks.clone(), vec![(0, 0), (rows - 1, cols - 1)]),
                "{text}"
            );
        }
    }
}

#[test]
fn an_object_stands_where_the_editor_draws_it() {
    for exit in [
        r#"<object id="2" name="Exit" x="23" y="1"/>"#,
        r#"<object id="2" class="Exit" x="16" y="0" width="8" height="8"/>"#,
        r#"<object id="2" type="Exit" gid="2147483649" x="16" y="8" width="8" height="8"/>"#,
        r#"<object id="2" name="Exit" x="24" y="0" width="8" height="8" rotation="90"/>"#,
        r#"<object id="2" x="20" y="4"><properties><property name="Exit" type="bool" value="true"/></properties></object>"#,
        r#"<object id="2" template="kinds/exit.tx" x="16" y="8"/>"#,
        r#"</objectgroup><group offsetx="8"><objectgroup offsetx="8" offsety="-8"><object id="2" name="Exit" x="4" y="12"/></objectgroup></group><objectgroup>"#,
    ] {
        let folder = project(&room(exit));
        folder.write("kinds/exit.tx", r#"<template><tileset firstgid="1" source="../t.tsx"/><object name="Exit" gid="1" width="8" height="8"/></template>"#);
        assert_eq!(
            folder.run("solve room.tmx --print moves").ok(),
            "DRRU\n",
            "{exit}"
        );
    }
}

#[test]
fn a_rectangle_closes_every_cell_that_it_covers() {
    let objects = r#"<object id="2" name="Exit" x="20" y="4"/><object id="3" type="Wall" x="0" y="8" width="16" height="8"/>"#;
    project(&room(objects))
        .run("solve room.tmx")
        .fails(1, &["no route", "(0, 0) is the editor's x 0, y 0"]);
}

#[test]
fn a_damaged_map_is_refused_with_the_layer_or_the_object() {
    let good = room(r#"<object id="2" name="Exit" x="20" y="4"/>"#);
    let data = r#"encoding="csv">1,2,1,1,1,1"#;
    let swollen = format!(
        r#"encoding="base64" compression="zlib">{}"#,
        packed(&vec![0; 4_000_000], "zlib")
    );
    for (old, new, phrases) in [
        (
            "1,1,1,1",
            "1,1,1",
            &["`Ground`", "there are 5, but the size gives 6"][..],
        ),
        (data, &swollen, &["`Ground`", "more than the 6 tiles"]),
        (
            data,
            r#"encoding="base64" compression="zstd">AAAA"#,
            &["zstd"],
        ),
        (
            r#""Ground" width="3" height="2""#,
            r#""Ground" width="900000" height="900000""#,
            &["`Ground`", "limit"],
        ),
        ("orthogonal", "isometric", &["isometric"]),
        ("t.tsx", "room.tmx", &["room.tmx as a tileset"]),
        ("t.tsx", "gone.tsx", &["gone.tsx", "missing"]),
        (
            r#"name="Exit""#,
            r#"template="loop.tx""#,
            &["loop.tx as a template"],
        ),
        (
            r#"x="20" y="4"/>"#,
            r#"x="16" y="0" width="8" height="8"><text>Way out</text></object>"#,
            &["object 2 `Exit`", "x 16, y 0", "a text"],
        ),
        (
            r#"x="20""#,
            r#"x="200""#,
            &["object 2 `Exit`", "outside the map"],
        ),
        (r#"x="20""#, r#"x="12""#, &["object 2 `Exit`", "wall"]),
        ("</map>", "", &["not valid XML"]),
        ("<objectgroup", &"<group>".repeat(100_000), &["help: "]),
    ] {
        let folder = project(&good.replace(old, new));
        folder.write(
            "loop.tx",
            r#"<template><object template="loop.tx"/></template>"#,
        );
        folder.run("solve room.tmx").fails(2, phrases);
    }
}

#[test]
fn what_serves_a_map_is_no_maze_and_a_changed_tileset_rebuilds_it() {
    let consumer = Consumer::new("editors_tileset", "\"editors\"", "").listing();
    consumer.write(
        "mazes/room.tmx",
        room(r#"<object id="2" name="Exit" x="20" y="4"/>"#).replace("t.tsx", "../art/t.tsx"),
    );
    consumer.write("art/t.tsx", TILESET);
    consumer.write("mazes/spare.tsx", TILESET);
    consumer.write("mazes/art.png", "no picture");
    consumer.write(
        "mazes/world.ldtk",
        ldtk(&vec![vec![false, true], vec![false; 2]], 2),
    );
    consumer.write("mazes/world/backups/old.ldtk", "{");
    consumer.write("mazes/mazes.toml", NAMES);
    assert_eq!(consumer.run(), "room Some(4)\nworld/Level_0 Some(2)\n");
    consumer.write("art/t.tsx", TILESET.replace("id=\"1\"", "id=\"5\""));
    assert_eq!(consumer.run(), "room Some(2)\nworld/Level_0 Some(2)\n");
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let mut project: serde_json::Value =
        serde_json::from_str(&ldtk(&vec![vec![false, true], vec![false; 2]], 2)).unwrap();
    let level = project["levels"][0].to_string();
    project["levels"][0]["layerInstances"] = serde_json::Value::Null;
    project["levels"][0]["externalRelPath"] = "world/Level_0.ldtkl".into();
    let folder = Folder::with(&[("world.ldtk", &project.to_string()), ("mazes.toml", NAMES)]);
    folder
        .run("check .")
        .fails(2, &["Level_0.ldtkl", "missing"]);
    folder.write("world/Level_0.ldtkl", level);
    has(
        &folder.run("check .").ok(),
        &["world.ldtk/Level_0  2×2, 2 steps", "1 maze: 1 ok"],
    );
}

#[test]
fn names_from_an_editor_stay_text() {
    let consumer = Consumer::new("editors_names", "\"editors\"", "");
    let name = "\"}; <b>&\\ {0}";
    let quoted = serde_json::to_string(name).unwrap();
    let project = ldtk(&vec![vec![false, true], vec![false; 2]], 2)
        .replace("\"Hero\"", &quoted)
        .replace(
            "\"Level_0\"",
            &quoted.replace("<b>", "<i>").replace("\\\\", ""),
        );
    let settings = NAMES.replace("\"Hero\"", &quoted);
    consumer.write("mazes/a.ldtk", &project);
    consumer.write("mazes/mazes.toml", &settings);
    let body = "let maze = mazes::ALL[0]; print!(\"{} {}\", maze.name(), maze.grid().symbol(maze.start()).unwrap());";
    consumer.write("src/main.rs", format!("mod mazes;\nfn main() {{ {body} }}"));
    assert_eq!(consumer.run(), format!("a/\"}}; <i>& {{0}} {name}"));

    let folder = Folder::with(&[("a.ldtk", &project), ("mazes.toml", &settings)]);
    folder.run("show a.ldtk -o a.svg").ok();
    let picture = std::fs::read_to_string(folder.path("a.svg")).unwrap();
    assert!(
        roxmltree::Document::parse(&picture).is_ok() && !picture.contains("<i>"),
        "{picture}"
    );
}

#[test]
fn a_broken_rule_tells_where_an_infinite_map_begins() {
    let map = tmx(&vec![vec![false, true, false]], "csv", true);
    let folder = Folder::with(&[("map.tmx", &map), ("mazes.toml", NAMES)]);
    folder
        .run("solve map.tmx")
        .fails(1, &["(0, 0) is the editor's x -16, y -16"]);
    has(
        &folder.run("check --verbose --solvable any map.tmx").ok(),
        &["`Hero`: start"],
    );
}
