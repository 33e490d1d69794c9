//! The defaults of Tiled's classes. The expected values follow `Object::inheritedProperties` in Tiled's source.

use crate::common::consumer::Consumer;
use crate::common::folder::Folder;
use serde_json::{Value, json};

const SETTINGS: &str = "wall = 'solid'\nstart-at = [0, 0]\ngoal-at = [0, 2]";

fn class(name: &str, uses: &[&str], member: Value) -> Value {
    json!({"type": "class", "name": name, "useAs": uses, "members": [member]})
}

fn project(is_solid: bool) -> String {
    let solid = |value: bool| json!({"name": "solid", "type": "bool", "value": value});
    let body = |class: &str, value: Value| json!({"name": "body", "type": "class", "propertyType": class, "value": value});
    let all = ["property", "layer", "object", "tile", "tileset"];
    let classes = [
        class("Rock", &all, solid(is_solid)),
        class("Mist", &all, solid(false)),
        class("Sign", &["property"], solid(true)),
        class("Crate", &all, body("Rock", json!({}))),
        class("Ghost", &all, body("Rock", json!({"solid": false}))),
        class("Cloud", &all, body("Mist", json!({"solid": true}))),
    ];
    json!({"folders": ["../mazes"], "propertyTypes": classes}).to_string()
}

/// Three cells in a row. The tile 1 is a `Rock`, and the tile 2 has no class.
fn map(tileset: Value, layer: Value) -> String {
    let mut set = json!({"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0, "type": "Rock"}]});
    set.as_object_mut()
        .unwrap()
        .extend(tileset.as_object().unwrap().clone());
    // A setting may not name what no map has.
    let outside = json!({"type": "objectgroup", "objects": [{"x": -80, "properties": [{"name": "solid", "value": true}]}]});
    json!({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [set], "layers": [layer, outside]}).to_string()
}

fn tiles(class: &str, tile: u32) -> Value {
    json!({"type": "tilelayer", "class": class, "width": 3, "height": 1, "data": [0, tile, 0]})
}

fn object(class: &str, tile: u32, properties: Value) -> Value {
    let y = if tile == 0 { 0 } else { 8 };
    json!({"type": "objectgroup", "objects": [{"type": class, "gid": tile, "x": 8, "y": y, "width": 8, "height": 8, "properties": properties}]})
}

#[test]
fn a_default_counts_wherever_tiled_shows_it() {
    let property = |class: &str, value: Value| json!([{"name": "body", "type": "class", "propertytype": class, "value": value}]);
    let listed = json!([{"name": "parts", "type": "list", "value": [{"type": "class", "propertytype": "Rock", "value": {}}]}]);
    let shape = json!({"tiles": [{"id": 1, "objectgroup": {"objects": [{"type": "Rock", "width": 8, "height": 8}]}}]});
    let none = || json!({});
    for (tileset, layer, is_wall) in [
        (none(), tiles("", 1), true),
        (none(), tiles("", 2), false),
        (none(), tiles("Rock", 2), true),
        (
            none(),
            json!({"type": "group", "class": "Rock", "layers": [tiles("", 2)]}),
            true,
        ),
        (json!({"class": "Rock"}), tiles("", 2), true),
        (shape, tiles("", 2), true),
        (none(), object("", 1, json!([])), true),
        (none(), object("Mist", 1, json!([])), false),
        (none(), object("Unknown", 1, json!([])), false),
        (
            none(),
            object("Rock", 0, json!([{"name": "solid", "value": false}])),
            false,
        ),
        (none(), object("Sign", 0, json!([])), false),
        (none(), object("Crate", 0, json!([])), true),
        (none(), object("Ghost", 0, json!([])), false),
        (none(), object("Cloud", 0, json!([])), true),
        (none(), object("Ghost", 0, property("Rock", none())), true),
        (
            none(),
            object("", 0, property("Rock", json!({"solid": false}))),
            false,
        ),
        (
            none(),
            object("", 0, property("Crate", json!({"body": {}}))),
            true,
        ),
        (none(), object("", 0, listed), true),
    ] {
        let map = map(tileset, layer);
        let folder = Folder::with(&[
            ("game.tiled-project", &project(true)),
            ("m.tmj", &map),
            ("mazes.toml", SETTINGS),
        ]);
        let ran = folder.run("solve m.tmj");
        assert_eq!(ran.status, i32::from(is_wall), "{map}\n{ran:?}");
    }
}

#[test]
fn a_class_and_its_member_are_found_though_their_names_have_wide_digits() {
    let wide = |text: String| text.replace("Rock", "岩１").replace("solid", "固１");
    let soft = json!([{"name": "solid", "value": false}]);
    for (layer, status) in [(tiles("", 1), 1), (object("Rock", 0, soft), 0)] {
        let files = [project(true), map(json!({}), layer), SETTINGS.to_owned()].map(wide);
        let ran = Folder::with(&[
            ("game.tiled-project", &files[0]),
            ("m.tmj", &files[1]),
            ("mazes.toml", &files[2]),
        ])
        .run("solve m.tmj");
        assert_eq!(ran.status, status, "{ran:?}");
    }
}

#[test]
fn a_project_elsewhere_in_the_package_is_found_and_a_changed_default_rebuilds_the_map() {
    let consumer = Consumer::new("classes_watched", "\"editors\"", "").listing();
    consumer.write("mazes/mazes.toml", format!("{SETTINGS}\nsolvable = 'any'"));
    consumer.write("mazes/m.tmj", map(json!({}), tiles("", 1)));
    consumer.write("art/game.tiled-project", project(true));
    assert_eq!(consumer.run(), "m None\n");
    consumer.write(
        "art/game.tiled-project",
        project(false).replacen('{', r#"{"objectTypesFile": "types.json", "#, 1),
    );
    consumer.write("art/types.json", "[]");
    assert_eq!(consumer.run(), "m Some(2)\n");
    consumer.write(
        "art/types.json",
        r#"[{"name": "Rock", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#,
    );
    assert_eq!(consumer.run(), "m None\n");
}

#[test]
fn a_project_that_leaves_the_defaults_open_is_refused() {
    let of_itself =
        |name: &str| json!({"name": name, "type": "class", "propertyType": "Rock", "value": {}});
    let endless = json!({"propertyTypes": [{"type": "class", "name": "Rock", "members": [of_itself("a"), of_itself("b")]}]});
    for (first, second, phrase) in [
        (
            project(true),
            project(false),
            "the class `Rock` differs between a.tiled-project and b.tiled-project",
        ),
        (
            "{".to_owned(),
            project(true),
            "a.tiled-project, which is damaged",
        ),
        (
            r#"{"objectTypesFile": "gone.xml"}"#.to_owned(),
            project(true),
            "gone.xml, which is missing",
        ),
        (
            endless.to_string(),
            "{}".to_owned(),
            "the class `Rock` contains itself",
        ),
    ] {
        let map = map(json!({}), tiles("", 1));
        Folder::with(&[
            ("a.tiled-project", &first),
            ("b.tiled-project", &second),
            ("m.tmj", &map),
            ("mazes.toml", SETTINGS),
        ])
        .run("solve m.tmj")
        .fails(2, &[phrase]);
    }
}
