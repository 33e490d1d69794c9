//! Maps of Tiled and LDtk, written here after each editor's format reference.

use crate::common::consumer::Consumer;
use crate::common::editors::{ENCODINGS, NAMES, ldtk, packed, tiled_json, tmx};
use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{PROGRAM, finish, has, pair, read, seeded, walls};
use constmaze::build::Builder;
use std::process::{Command, Stdio};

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
fn check_refuses_a_map_beside_its_export_as_a_build_does_and_its_advice_mends_both() {
    let blocks = vec![vec![false, true], vec![false; 2]];
    let folder = Folder::with(&[
        ("a.tmx", &tmx(&blocks, "csv", false)),
        ("a.json", &tiled_json(&blocks, "csv")),
        ("mazes.toml", NAMES),
    ]);
    let build = || {
        Builder::new()
            .folder(folder.root())
            .output(folder.path(".out"))
            .generate()
    };
    let phrases = [
        "both need the module name `a`",
        "files = \"a.tmx\"",
        "skip = true",
    ];
    has(&build().unwrap_err().to_string(), &phrases);
    folder.run("check .").fails(2, &phrases);
    folder.run("check a.json a.tmx").fails(2, &phrases);
    folder.run("check a.tmx a.tmx").ok();
    folder.write(
        "mazes.toml",
        format!("{NAMES}\n[[maze]]\n{}\n{}", phrases[1], phrases[2]),
    );
    has(&folder.run("check .").ok(), &["1 ok", "1 skipped"]);
    build().unwrap();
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
        &[
            "world.ldtk/Level_0  2×2, 2 steps",
            "; walked from above\n",
            "1 maze: 1 ok",
        ],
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

/// A corridor of five cells of 16 pixels, from the hero to the exit, under some layers.
fn corridor(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map width="5" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{tiles}</tileset>{layers}
<objectgroup name="Ends"><object id="1" name="Hero" x="8" y="8"/><object id="2" name="Exit" x="72" y="8"/></objectgroup></map>"#
    )
}

/// A layer with one tile, in the middle of that corridor.
fn middle(name: &str, tile: u32) -> String {
    format!(
        r#"<layer name="{name}" width="5" height="1"><data encoding="csv">0,0,{tile},0,0</data></layer>"#
    )
}

fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

/// The exit status, and all that is said beside the route.
fn outcome(map: &str, settings: &str) -> (i32, String) {
    let settings = format!("start = \"Hero\"\ngoal = \"Exit\"\n{settings}");
    let ran = Folder::with(&[("m.tmx", map), ("mazes.toml", &settings)]).run("solve m.tmx");
    (ran.status, ran.err)
}

#[track_caller]
fn gives(map: &str, settings: &str, status: i32, phrase: &str) {
    let (found, said) = outcome(map, settings);
    assert!(
        found == status && said.contains(phrase),
        "{map}\n{found}\n{said}"
    );
}

#[test]
fn an_opening_takes_away_the_walls_under_it_and_no_others() {
    let shape = |x: u32, width: u32| {
        format!(
            r#"<tile id="1"><objectgroup><object x="{x}" width="{width}" height="16"/></objectgroup></tile>"#
        )
    };
    let fence = r#"<object type="Wall" x="31" y="0" width="2" height="16"/>"#;
    let bridge = |x: u32, width: u32| {
        format!(r#"<object type="Bridge" x="{x}" y="0" width="{width}" height="16"/>"#)
    };
    let (water, plank) = (middle("Wall", 1), middle("Bridge", 2));
    for (tiles, layers, status, phrase) in [
        (String::new(), format!("{water}{plank}"), 0, ""),
        (
            String::new(),
            format!("{water}{plank}{water}"),
            2,
            "the opening `Bridge` at (0, 2) lies in a wall",
        ),
        (shape(0, 16), plank.clone(), 0, ""),
        (
            shape(1, 2),
            format!("{water}{plank}"),
            1,
            "between (0, 1) and (0, 2)",
        ),
        (String::new(), objects(&(bridge(30, 4) + fence)), 0, ""),
        (String::new(), objects(&(bridge(20, 30) + fence)), 0, ""),
        (
            String::new(),
            objects(&(bridge(32, 16) + fence)),
            1,
            "between (0, 1) and (0, 2)",
        ),
        (
            String::new(),
            objects(&(bridge(35, 2) + fence)),
            1,
            "between (0, 1) and (0, 2)",
        ),
    ] {
        let wall = if tiles.is_empty() {
            r#""Wall""#
        } else if layers.contains("Wall") {
            r#"["Wall", "tile-shape"]"#
        } else {
            r#""tile-shape""#
        };
        gives(
            &corridor(&tiles, &layers),
            &format!("wall = {wall}\nopens = \"Bridge\""),
            status,
            phrase,
        );
    }
}

#[test]
fn a_gap_bars_the_move_if_it_is_narrower_than_the_player() {
    let post = |x: i32, y: u32, height: u32| {
        format!(r#"<object type="Wall" x="{x}" y="{y}" width="4" height="{height}"/>"#)
    };
    let doorway = |gap: u32| objects(&(post(38, 0, 2) + &post(38, 2 + gap, 14 - gap)));
    let bridge = middle("Bridge", 1);
    let hint = "narrower than `player-width`";
    for (layers, setting, status, phrase) in [
        (doorway(12), "", 0, ""),
        (doorway(11), "", 1, hint),
        (doorway(11), "player-width = 11", 0, ""),
        (doorway(7), "player-width = 0", 0, ""),
        (doorway(12), "player-width = 13", 1, hint),
        (doorway(11), "diagonals = 'no-walls'", 1, hint),
        // The map's edge is a wall, unless it wraps.
        (objects(&post(38, 11, 5)), "", 1, hint),
        (objects(&post(38, 11, 2)), "wrap = 'up-down'", 0, ""),
        (objects(&post(38, 10, 6)), "wrap = 'up-down'", 1, hint),
        (doorway(11) + &bridge, "opens = 'Bridge'", 0, ""),
        (bridge.clone() + &doorway(11), "opens = 'Bridge'", 1, hint),
        (objects(&post(-99, 0, 1)), "player-width = 16", 0, ""),
        (objects(&post(-99, 0, 1)), "player-width = 17", 1, hint),
        (
            doorway(11),
            "player-width = 4000000000",
            2,
            "player-width = 0",
        ),
    ] {
        gives(
            &corridor("", &layers),
            &format!("wall = 'Wall'\n{setting}"),
            status,
            phrase,
        );
    }
}

#[test]
fn no_route_slips_past_a_shut_door_through_a_narrow_gap() {
    let part = |name: &str, x: u32, width: u32| {
        format!(r#"<object name="{name}" x="{x}" y="16" width="{width}" height="16"/>"#)
    };
    let slips = "the move from (0, 1) to (1, 1) would slip past a door";
    for (parts, setting, status, phrase) in [
        (part("Door", 0, 23) + &part("Door", 25, 23), "", 2, slips),
        (part("Door", 0, 16) + &part("Wall", 26, 22), "", 2, slips),
        (part("Door", 0, 16) + &part("Wall", 28, 20), "", 0, ""),
        (
            part("Door", 0, 23) + &part("Door", 25, 23),
            "player-width = 0",
            0,
            "",
        ),
        (
            part("Door", 1, 30) + &part("Wall", 33, 15),
            "",
            1,
            "door `Door`",
        ),
    ] {
        let ends = r#"<object name="Hero" x="24" y="8"/><object name="Exit" x="24" y="40"/><object name="Key" x="8" y="40"/><object name="Wall" x="-99"/>"#;
        let map = format!(
            r#"<map width="3" height="3" tilewidth="16" tileheight="16">{}</map>"#,
            objects(&(parts + ends))
        );
        gives(
            &map,
            &format!("wall = 'Wall'\ndoors = {{ Door = 'Key' }}\n{setting}"),
            status,
            phrase,
        );
    }
}

#[test]
fn a_door_over_a_wall_is_told_of_opens_and_that_mends_it() {
    let key = r#"<object name="Key" x="8" y="8"/>"#;
    let door_tile = r#"<tile id="0" type="Door"><objectgroup><object type="Wall" x="1" width="3" height="16"/></objectgroup></tile>"#;
    for (tiles, layers) in [
        ("", middle("Wall", 1) + &middle("Door", 1)),
        (
            "",
            objects(r#"<object name="Door" x="40" y="8"/><object name="Wall" x="40" y="8"/>"#),
        ),
        (
            "",
            objects(
                r#"<object name="Door" x="32" width="4" height="16"/><object name="Wall" x="32"><polyline points="0,0 0,16"/></object>"#,
            ),
        ),
        (door_tile, middle("L", 1)),
    ] {
        let map = corridor(tiles, &(layers + &objects(key)));
        let settings = "wall = \"Wall\"\ndoors = { Door = \"Key\" }";
        has(
            &outcome(&map, settings).1,
            &["the door `Door`", "opens = [\"Door\"]"],
        );
        gives(&map, &format!("{settings}\nopens = [\"Door\"]"), 0, "");
    }
}

#[test]
fn nothing_to_reach_is_lost_in_a_wall_or_carried_through_one() {
    let fence = r#"<object name="Wall" x="43" y="-8"><polyline points="0,0 0,32"/></object>"#;
    let moved = r#"<layer name="Coin" offsetx="48" width="5" height="1"><data encoding="csv">0,0,1,0,0</data></layer>"#;
    let walled = |layers: &str| middle("Wall", 1) + layers;
    for (layers, setting, phrase) in [
        (
            walled(&middle("Coin", 1)),
            "items = \"Coin\"",
            "the item `Coin` at (0, 2) lies in a wall",
        ),
        (
            walled(&(middle("Key", 1) + &objects(r#"<object name="Door" x="56"/>"#))),
            "doors = { Door = \"Key\" }",
            "the key `Key`",
        ),
        (walled(&middle("Exit", 1)), "", "the goal (0, 2) is a wall"),
        (
            walled(moved),
            "collect = \"Coin\"",
            "the tile at x 5, y 0 is outside the map",
        ),
        (
            objects(&format!(
                r#"{fence}<object id="7" name="Coin" x="46" y="5"/>"#
            )),
            "collect = \"Coin\"",
            "a wall runs between the object 7",
        ),
        (
            objects(&format!(
                r#"{fence}<object id="7" name="Exit" x="45" width="2" height="16"/>"#
            )),
            "",
            "a wall runs between the object 7",
        ),
    ] {
        gives(
            &corridor("", &layers),
            &format!("wall = \"Wall\"\n{setting}"),
            2,
            phrase,
        );
    }
}

#[test]
fn a_one_way_direction_turns_with_its_tile_but_not_with_its_layer() {
    // Tiled transposes first, and then flips x and y. The four that come last point right.
    let [x, y, transposed] = [1 << 31, 1 << 30, 1 << 29];
    for (way, flips, status) in [
        ("right", x, 1),
        ("right", transposed, 1),
        ("up", transposed, 1),
        ("right", y, 0),
        ("left", x, 0),
        ("down", transposed, 0),
        ("up", transposed | x, 0),
    ] {
        let map = corridor(r#"<tile id="0" type="Arrow"/>"#, &middle("L", 1 | flips));
        gives(
            &map,
            &format!("wall = []\none-way = {{ Arrow = \"{way}\" }}"),
            status,
            "",
        );
    }
    let turned = objects(r#"<object gid="1" x="32" y="0" width="16" height="16" rotation="90"/>"#);
    gives(
        &corridor(r#"<tile id="0" type="Arrow"/>"#, &turned),
        "wall = []\none-way = { Arrow = \"up\" }",
        0,
        "",
    );
    gives(
        &corridor("", &middle("Ledges", 1 | x)),
        "wall = []\none-way = { Ledges = \"right\" }",
        0,
        "",
    );
}

#[test]
fn the_nearest_property_counts_but_a_tile_does_not_open_a_layer_of_walls() {
    let solid = |value: bool| {
        format!(r#"<properties><property name="solid" type="bool" value="{value}"/></properties>"#)
    };
    let soft_tile = format!(r#"<tile id="0">{}</tile>"#, solid(false));
    let solid_layer = middle("L", 1).replace("<data", &(solid(true) + "<data"));
    for (tiles, layers, status) in [
        (solid(true) + &soft_tile, middle("L", 1), 0),
        (soft_tile, solid_layer, 1),
        (
            String::new(),
            objects(&format!(
                r#"{}<object x="40">{}</object>"#,
                solid(true),
                solid(false)
            )),
            0,
        ),
    ] {
        let outside = objects(&format!(r#"<object x="-40">{}</object>"#, solid(true)));
        let (found, said) = outcome(
            &corridor(&tiles, &format!("{layers}{outside}")),
            "wall = \"solid\"",
        );
        assert_eq!(found, status, "{layers}\n{said}");
    }
}

#[test]
fn what_may_be_meant_for_a_wall_and_is_none_is_refused() {
    let walls = r#"<objectgroup><object name="Wall" x="-40" y="8"/></objectgroup>"#;
    let shouting =
        r#"<tile id="0"><properties><property name="Wall" value="True"/></properties></tile>"#;
    for (tiles, layers, phrase) in [
        ("", middle("Wall ", 1), "the map has `Wall `"),
        (shouting, middle("L", 1), "the map has `Wall:True`"),
        (
            "",
            r#"<imagelayer name="Wall"/>"#.to_owned(),
            "the layer `Wall` is a picture",
        ),
        (
            r#"<image source="t.png" width="32" height="16"/>"#,
            middle("L", 3),
            "the tile 3 is past the end",
        ),
        (
            r#"<tile id="4"><image source="t.png"/></tile>"#,
            middle("L", 2),
            "the tile 2 is past the end",
        ),
        (
            "",
            r#"<objectgroup name="wall"><object name="Wall" x="-40"/></objectgroup>"#.to_owned(),
            "",
        ),
    ] {
        gives(
            &corridor(tiles, &(layers + walls)),
            "wall = \"Wall\"",
            if phrase.is_empty() { 0 } else { 2 },
            phrase,
        );
    }
    gives(&corridor("", &middle("L", 1)), "wall = \"1\"", 2, "`gid:1`");
}

#[test]
fn a_mistyped_name_is_refused_where_it_would_change_a_cell() {
    let far = objects(r#"<object name="Wall" x="-40"/><object name="Coin" x="24" y="8"/>"#);
    let walls = "wall = 'Wall'\nitems = 'Coin'";
    for name in [
        "wall", "W all", "Walls", "WALLS", "Wal", "all", "Waall", "Coins", "exit",
    ] {
        let map = corridor("", &(middle(name, 1) + &far));
        gives(&map, walls, 2, &format!("the map has `{name}` at (0, 2)"));
        gives(&map, &format!("{walls}\nfloor = '{name}'"), 0, "");
        gives(&map, &format!("{walls}\nintended = '{name}'"), 0, "");
    }
    let fence = objects(r#"<object name="wall" x="31" width="2" height="16"/>"#);
    let ground = r#"<layer name="Ground" width="5" height="1"><data encoding="csv">1,1,0,1,1</data></layer>"#;
    for (layers, settings, status, phrase) in [
        (
            middle("Walk", 1) + &middle("Wall2", 1) + &middle("Mall", 1),
            walls,
            0,
            "",
        ),
        (fence, walls, 2, r#"wall = ["Wall", "wall"]"#),
        (
            middle("Walls", 1) + &middle("Wall", 1),
            walls,
            1,
            "no route",
        ),
        (middle("Coins", 1) + &middle("Coin", 1), walls, 0, ""),
        (
            middle("ground", 1) + ground,
            "floor = 'Ground'",
            2,
            "`ground`",
        ),
        (
            middle("ground", 1) + ground,
            "wall = 'Wall'\nfloor = 'Ground'",
            0,
            "",
        ),
    ] {
        gives(&corridor("", &(layers + &far)), settings, status, phrase);
    }
}

#[test]
fn a_layer_with_parallax_is_refused_if_the_proof_depends_on_it() {
    let moving =
        |factor: f64, layers: &str| format!(r#"<group parallaxy="{factor}">{layers}</group>"#);
    let door = objects(
        r#"<object name="Door" x="56" y="8"><properties><property name="by" type="object" value="9"/></properties></object>"#,
    );
    let lever = objects(r#"<object id="9" x="24" y="8"/>"#);
    let (wall, sky) = (middle("Wall", 1), middle("Sky", 1));
    for (layers, settings, status, phrase) in [
        (
            moving(0.5, &wall),
            "wall = 'Wall'",
            2,
            "`wall` names `Wall`, but the layer `Wall` has parallax",
        ),
        (
            moving(0.5, &moving(2.0, &wall)),
            "wall = 'Wall'",
            1,
            "no route",
        ),
        (moving(0.5, &sky), "wall = []\nfloor = 'Sky'", 0, ""),
        (moving(0.5, &sky), "floor = 'Sky'", 2, "has parallax"),
        (
            moving(0.0, &lever) + &door,
            "wall = []\ndoors = { Door = { by = 'by' } }",
            2,
            "a link needs the object 9",
        ),
    ] {
        gives(&corridor("", &layers), settings, status, phrase);
    }
}

#[test]
fn the_error_that_asks_for_walls_fills_in_only_a_sole_candidate() {
    for (names, wall, start) in [
        (&["Walls", "Player Start"][..], "Walls", "Player Start"),
        (
            &["walls", "collision", "Player", "CameraStart"],
            "NAME",
            "NAME",
        ),
        (&["wallpaper", "CameraStart", "Knight"], "NAME", "NAME"),
        (&["walls", "type:solid", "spawn"], "NAME", "spawn"),
    ] {
        let placed = String::from_iter(
            names
                .iter()
                .map(|name| format!(r#"<object name="{name}"/>"#)),
        );
        let map = format!(
            r#"<map width="2" height="2" tilewidth="8" tileheight="8">{}</map>"#,
            objects(&placed)
        );
        let said = read(map, "").err().unwrap();
        has(&said, names);
        has(
            &said,
            &[
                &format!("--wall '\"{wall}\"'"),
                &format!("--start '\"{start}\"'"),
            ],
        );
    }
}

#[test]
fn the_error_for_an_unnamed_collision_shape_prints_both_ways_to_settle_it() {
    let rock = r#"<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#;
    let map = corridor(rock, &middle("L", 1));
    for (line, settings, status) in [
        (r#"wall = ["tile-shape"]"#, "", 1),
        (r#"floor = ["tile-shape"]"#, "wall = []", 0),
    ] {
        gives(&map, "wall = []", 2, line);
        gives(&map, &format!("{settings}\n{line}"), status, "");
    }
}

#[test]
fn an_empty_name_leaves_the_templates() {
    let folder = project(&room(
        r#"<object id="2" name="" template="exit.tx" x="20" y="4"/>"#,
    ));
    folder.write("exit.tx", r#"<template><object name="Exit"/></template>"#);
    assert_eq!(folder.run("solve room.tmx --print moves").ok(), "DRRU\n");
}

#[test]
fn a_door_goes_by_its_own_name_whatever_is_on_its_cell() {
    let map = corridor("", &objects(r#"<object name="Gate" x="72" y="8"/>"#));
    for more in ["", "spent = \"Key\""] {
        let settings = format!(
            "{NAMES}\n[[maze]]\nfiles = '*.tmx'\nwall = []\ndoors = {{ Gate = 'Key' }}\n{more}"
        );
        // Another map may have the key.
        let folder = Folder::with(&[
            ("m.tmx", &map),
            ("other.tmx", ""),
            ("mazes.toml", &settings),
        ]);
        let said = folder.run("solve m.tmx").err;
        assert!(
            said.contains("door `Gate`") && !said.contains("door `Exit`"),
            "{said}"
        );
    }
}

#[test]
fn no_symbol_is_called_unused_when_the_maze_that_has_it_fails_to_read() {
    let mut project: serde_json::Value =
        serde_json::from_str(&ldtk(&vec![vec![false; 4]], 2)).unwrap();
    project["levels"][0]["layerInstances"][0]["entityInstances"][0]["__identifier"] = "Coin".into();
    let settings = "wall = []\nitems = \"Coin\"\nstart = \"Exit\"\ngoal = []";
    let ran =
        Folder::with(&[("w.ldtk", &project.to_string()), ("mazes.toml", settings)]).run("check .");
    assert!(
        ran.out.contains("1 ok, 0 broken, 1 with errors") && !ran.err.contains("no maze"),
        "{ran:?}"
    );
}

#[test]
fn of_an_editors_folder_only_its_own_files_are_passed_over() {
    let world = ldtk(&vec![vec![false, true], vec![false; 2]], 2).replacen(
        '{',
        r#"{"backupRelPath": "saved", "#,
        1,
    );
    let rule = r#"<map tilewidth="8" tileheight="8"><layer name="input_Ground"/><layer name="Output_Walls"/></map>"#;
    let settings = format!("[[maze]]\nfiles = \"world.ldtk\"\n{NAMES}");
    let folder = Folder::with(&[
        ("mazes.toml", &settings),
        (
            "objecttypes.xml",
            r#"<objecttypes><objecttype name="Wall"/></objecttypes>"#,
        ),
        (
            "propertytypes.json",
            r#"[{"id": 1, "name": "Kind", "type": "enum", "values": ["A"]}]"#,
        ),
        (
            "all.world",
            r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]}"#,
        ),
        (
            "rules.txt",
            "# Walls first.\n[town*]\nauto/walls.tmx\nauto/more.txt\n",
        ),
        ("auto/more.txt", "../rules.txt\nwalls.tmx\n"),
        ("auto/walls.tmx", rule),
        ("world.ldtk", &world),
        ("saved/1234_2025-01-01/world.ldtk", "{"),
        ("world/simplified/Level_0/Ground.csv", "1,1\n1,1\n"),
        ("world/png/Level_0.png", ""),
        ("world/Level_0.ldtkl", "{"),
        ("world/own.txt", "S#G"),
        ("saved/own.txt", "S#G"),
        ("own/rules.txt", "#####\n#S#G#\n#####\n"),
    ]);
    let ran = folder.run("check .");
    has(
        &ran.out,
        &[
            "world/own.txt",
            "saved/own.txt",
            "own/rules.txt",
            "4 mazes: 1 ok, 3 broken, 0 with errors",
        ],
    );
    for command in ["check", "solve"] {
        folder
            .run(&format!("{command} all.world"))
            .fails(2, &["this is a Tiled world"]);
    }
}

#[test]
#[cfg(unix)]
fn a_path_leaves_a_linked_folder_for_the_real_parent_or_else_the_links() {
    let map = room(r#"<object id="2" name="Exit" x="20" y="4"/>"#).replace("t.tsx", "../t.tsx");
    for tileset in ["art/t.tsx", "t.tsx"] {
        let folder = Folder::with(&[
            ("art/maps/room.tmx", &map),
            (tileset, TILESET),
            ("mazes.toml", NAMES),
        ]);
        std::os::unix::fs::symlink("art/maps", folder.path("mazes")).unwrap();
        assert_eq!(
            folder.run("solve mazes/room.tmx --print moves").ok(),
            "DRRU\n"
        );
    }
}

#[test]
fn a_small_file_that_asks_for_too_much_gets_an_answer_or_a_refusal() {
    let sized = |side: usize, body: &str| {
        format!(
            r#"<map width="{side}" height="{side}" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"/>{body}
<objectgroup>{HERO}<object name="Exit" x="12" y="4"/></objectgroup></map>"#
        )
    };
    let layer = format!(
        r#"<layer name="Wall" width="4000" height="4000"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        packed(&vec![0; 16_000_000], "zlib")
    );
    let cover = r#"<object name="Wall" x="0" y="8" width="16000" height="16000"/>"#;
    let zigzag = format!(
        r#"<object name="Wall" x="40"><polyline points="{}"/></object>"#,
        "0,0 16000,16000 ".repeat(20_000)
    );
    let entity = format!(r#"<!DOCTYPE map [<!ENTITY e "{}">]>"#, "x".repeat(200_000));
    let mut far: serde_json::Value =
        serde_json::from_str(&ldtk(&vec![vec![false, true, false, false]], 2)).unwrap();
    (far["levels"][1]["worldX"], far["levels"][1]["worldY"]) = (88_000.into(), 88_000.into());
    for (text, status, phrase) in [
        (sized(4000, &layer.repeat(16)), 2, "`wall` names `Wall`"),
        (
            sized(2000, &objects(&cover.repeat(1000))),
            2,
            "too many or too large",
        ),
        (sized(2000, &objects(&zigzag)), 2, "too many or too large"),
        (
            entity + &sized(2, &format!("<a>{}</a>", "&e;".repeat(8000))),
            2,
            "entities that may swell",
        ),
        (
            sized(2, &"<group><!-- </group> -->".repeat(100_000)),
            2,
            "nested more than 64 deep",
        ),
        (
            sized(2, &"<group><![CDATA[</group>]]>/>".repeat(100_000)),
            2,
            "nested more than 64 deep",
        ),
        (
            format!(
                r#"<!DOCTYPE map [<!ENTITY e "<!--">]>{}"#,
                sized(2, &"<group>".repeat(100_000))
            ),
            2,
            "holds markup",
        ),
        (far.to_string(), 2, "not enough memory"),
    ] {
        let folder = Folder::with(&[("m.txt", &text), ("mazes.toml", NAMES)]);
        let mut capped = Command::new("sh");
        capped
            .args([
                "-c",
                "ulimit -v 1000000 && exec \"$0\" solve --join m.txt",
                PROGRAM,
            ])
            .current_dir(folder.root());
        finish(
            capped
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped()),
            "",
        )
        .fails(status, &[phrase]);
    }
}

#[test]
fn a_bare_number_is_doubted_only_if_another_layer_of_values_has_it() {
    for (kind, is_doubted) in [("IntGrid", true), ("Entities", false), ("Tiles", false)] {
        let mut project: serde_json::Value = serde_json::from_str(&ldtk(
            &vec![vec![false, true, false, false], vec![false; 4]],
            4,
        ))
        .unwrap();
        let layer = |name: &str, kind: &str| serde_json::json!({"identifier": name, "__type": kind, "gridSize": 8, "intGridValues": [{"value": 1}]});
        project["defs"]["layers"] = vec![layer("Other", kind), layer("Ground", "IntGrid")].into();
        let ran = Folder::with(&[("w.ldtk", &project.to_string()), ("mazes.toml", NAMES)])
            .run("solve w.ldtk --wall 1");
        assert_eq!(
            (ran.status, ran.err.contains("both the layers")),
            (if is_doubted { 2 } else { 0 }, is_doubted),
            "{ran:?}"
        );
    }
}

#[test]
fn a_collision_shape_may_come_from_a_template_beside_its_tileset() {
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object template="post.tx" x="2"/></objectgroup></tile></tileset>"#;
    let post = r#"<template><object type="Post" width="2" height="16"/></template>"#;
    let barred = "between (0, 1) and (0, 2)";
    for (template, wall, status, phrase) in [
        (post, "tile-shape", 1, barred),
        (post, "Post", 1, barred),
        (post, "[]", 2, "collision shapes that no setting names"),
        ("<", "tile-shape", 2, "post.tx, which is damaged"),
        ("<", "[]", 2, "post.tx, which is damaged"),
        (
            r#"<template><object gid="1"/></template>"#,
            "tile-shape",
            2,
            "it is a tile",
        ),
    ] {
        let map = corridor("", &middle("L", 1)).replace(r#"name="t""#, r#"source="art/t.tsx""#);
        let folder = Folder::with(&[
            ("m.tmx", &map),
            ("art/t.tsx", tileset),
            ("art/post.tx", template),
            ("mazes.toml", NAMES),
        ]);
        folder
            .run(&format!("solve m.tmx --wall {wall}"))
            .fails(status, &[phrase]);
    }
}
