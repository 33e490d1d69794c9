//! `MAP`: the names and objects of a map, whether the settings mention them or not.

use crate::common::consumer::Consumer;
use crate::common::folder::Folder;
use crate::support::{has, seeded};
use constmaze::Cell;
use constmaze::build::Builder;
use constmaze::mazes::{cellar, dungeon};
use serde_json::{Value, json};

const SETTINGS: &str = "wall = []\nstart-at = [0, 0]\ngoal-at = [0, 1]";

constmaze::maze!(mod tiny = [[0, 2], [1, 0]], items = [2]);

#[test]
fn a_text_has_its_symbols_for_names_and_no_things() {
    let door = dungeon::GRID.find("A").unwrap();
    assert!(dungeon::MAP.has(door, "A") && !dungeon::MAP.has(door, "a"));
    assert!(tiny::MAP.has(Cell::new(1, 0), "1") && !tiny::MAP.has(Cell::new(0, 2), "1"));
    assert!(dungeon::MAP.things().is_empty());
    assert_eq!(
        (dungeon::MAP.cell_size(), dungeon::MAP.text("A")),
        ((1.0, 1.0), None)
    );
    const { assert!(cellar::MAP.has(Cell::new(1, 1), "Flagstone") && cellar::MAP.grid().cols() == 9) };
}

#[test]
fn every_cell_of_seeded_layers_has_the_names_of_its_tiles_and_no_others() {
    let rng = &mut seeded(33);
    let (rows, cols) = (40, 50);
    let layers =
        [(); 3].map(|()| Vec::from_iter((0..rows * cols).map(|_| rng.u32(..20).saturating_sub(5))));
    let layer = |(index, tiles)| json!({"type": "tilelayer", "name": format!("L{index}"), "width": cols, "height": rows, "data": tiles});
    let map = json!({
        "width": cols, "height": rows, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 2, "type": "Spikes"}]}],
        "layers": Vec::from_iter(layers.iter().enumerate().map(layer)),
    });
    let consumer = Consumer::new("all_names", "\"editors\"", "");
    consumer.write("mazes/map.tmj", map.to_string());
    consumer.write("mazes/mazes.toml", SETTINGS);
    let names = ["L0", "L2", "Spikes", "gid:1", "gid:14", "set:9", "gid:", ""];
    consumer.write(
        "src/main.rs",
        format!(
            "mod mazes;\nfn main() {{ for at in 0..{rows} * {cols} {{
                let cell = constmaze::Cell::new(at / {cols}, at % {cols});
                println!(\"{{:?}}\", {names:?}.map(|name| mazes::map::MAP.has(cell, name)));
            }} }}"
        ),
    );
    let written = |at: usize| {
        let any = |gid| layers.iter().any(|tiles| tiles[at] == gid);
        format!(
            "{:?}\n",
            [
                layers[0][at] != 0,
                layers[2][at] != 0,
                any(3),
                any(1),
                any(14),
                any(10),
                false,
                false
            ]
        )
    };
    assert_eq!(
        consumer.run(),
        String::from_iter((0..rows * cols).map(written))
    );
}

const TMX: &str = r#"<map width="6" height="4" tilewidth="16" tileheight="16">
 <properties><property name="fuel" type="float" value="2.5"/><property name="title" value="Up"/></properties>
 <group><objectgroup name="One"><properties><property name="fuel" type="int" value="7"/></properties></objectgroup></group>
 <objectgroup name="Machines">
  <object id="7" name="Lift" type="Lift" x="16" y="16" width="48" height="32"><properties>
   <property name="fare" type="int" value="-3"/><property name="speed" type="float" value="1.5"/>
   <property name="says" value="上，&quot;下&quot;\"/><property name="to" type="object" value="2"/>
  </properties></object>
 </objectgroup>
 <objectgroup name="Marks">
  <object id="2" type="Stop" x="88" y="8"><point/></object>
  <object id="3" type="Spikes" x="0" y="44" width="32" height="3"/>
  <object id="4" type="Cloud" x="-64" y="0" width="16" height="16"><properties>
   <property name="gone" type="object" value="9"/>
  </properties></object>
 </objectgroup>
</map>"#;

fn tiled_json() -> Value {
    let property =
        |name: &str, kind: &str, value: Value| json!({"name": name, "type": kind, "value": value});
    let object = |id: u32, class: &str, [x, y, width, height]: [i32; 4], properties: &[Value]| json!({"id": id, "name": if id == 7 { class } else { "" }, "type": class, "x": x, "y": y, "width": width, "height": height, "properties": properties});
    let fields = [
        property("fare", "int", json!(-3)),
        property("speed", "float", json!(1.5)),
        property("says", "string", json!("上，\"下\"\\")),
        property("to", "object", json!(2)),
    ];
    let marks = [
        object(2, "Stop", [88, 8, 0, 0], &[]),
        object(3, "Spikes", [0, 44, 32, 3], &[]),
        object(4, "Cloud", [-64, 0, 16, 16], &[]),
    ];
    json!({"width": 6, "height": 4, "tilewidth": 16, "tileheight": 16, "properties": [property("fuel", "float", json!(2.5)), property("title", "string", json!("Up"))], "layers": [
        {"type": "objectgroup", "name": "One", "properties": [property("fuel", "int", json!(7))]},
        {"type": "objectgroup", "name": "Machines", "objects": [object(7, "Lift", [16, 16, 48, 32], &fields)]},
        {"type": "objectgroup", "name": "Marks", "objects": marks},
    ]})
}

fn ldtk() -> Value {
    let field = |name: &str, value: Value| json!({"__identifier": name, "__value": value});
    let entity = |name: &str, [x, y, width, height]: [i32; 4], fields: &[Value]| json!({"__identifier": name, "iid": name, "px": [x, y], "__pivot": [0, 0], "width": width, "height": height, "fieldInstances": fields});
    let layer = |name: &str, entities: &[Value]| json!({"__identifier": name, "__type": "Entities", "__gridSize": 16, "entityInstances": entities});
    let fields = [
        field("fare", json!([-3, 4])),
        field("speed", json!(1.5)),
        field("says", json!("上，\"下\"\\")),
        field("to", json!([{"entityIid": "Stop"}])),
        field("home", json!({"cx": 4, "cy": 3})),
        field("unset", Value::Null),
    ];
    let marks = [
        entity("Stop", [86, 6, 4, 4], &[]),
        entity("Spikes", [0, 44, 32, 3], &[]),
        entity("Cloud", [-64, 0, 16, 16], &[]),
    ];
    let layers = [
        layer("Machines", &[entity("Lift", [16, 16, 48, 32], &fields)]),
        layer("Marks", &marks),
    ];
    json!({
        "defs": {"layers": [{"identifier": "Marks", "__type": "Entities", "gridSize": 16}]},
        "levels": [{"identifier": "One", "pxWid": 96, "pxHei": 64, "fieldInstances": [field("fuel", json!(2.5)), field("title", json!("Up"))], "layerInstances": layers}],
    })
}

#[test]
fn things_have_their_places_fields_and_links_in_every_editor() {
    let consumer = Consumer::new("things", "\"editors\"", "");
    consumer.write("mazes/a.tmx", TMX);
    consumer.write("mazes/b.tmj", tiled_json().to_string());
    consumer.write("mazes/c.ldtk", ldtk().to_string());
    consumer.write("mazes/mazes.toml", SETTINGS);
    consumer.write(
        "src/main.rs",
        r#"mod mazes;
        use constmaze::Cell;
        const _: () = assert!(mazes::c::one::MAP.things()[0].point("home").unwrap().col() == 4);
        fn main() {
            for map in [mazes::a::MAP, mazes::b::MAP, mazes::c::one::MAP] {
                let [lift, stop, spikes, cloud] = map.things() else { panic!() };
                assert!(lift.is("Lift") && lift.is("speed:1.5") && !lift.is("Stop") && stop.is("Stop"));
                let places = [lift, stop, spikes, cloud].map(|thing| (thing.cell().row(), thing.cell().col(), thing.size()));
                assert_eq!(places, [(1, 1, (2, 3)), (0, 5, (1, 1)), (2, 0, (1, 2)), (4, 6, (0, 0))]);
                assert_eq!(["fare", "speed", "says", "unset"].map(|field| lift.number(field)), [Some(-3.0), Some(1.5), None, None]);
                assert_eq!(["says", "fare", "unset"].map(|field| lift.text(field)), [Some("上，\"下\"\\"), Some("-3"), None]);
                assert_eq!(["to", "fare"].map(|field| lift.point(field)), [Some(stop.cell()), None]);
                assert_eq!([lift.linked("to"), lift.linked("unset"), stop.linked("to")], [&[1][..], &[], &[]]);
                assert_eq!([lift, spikes, cloud].map(|thing| thing.bounds()), [[16.0, 16.0, 48.0, 32.0], [0.0, 44.0, 32.0, 3.0], [-64.0, 0.0, 16.0, 16.0]]);
                assert_eq!((lift.name(), map.cell_size()), ("Lift", (16.0, 16.0)));
                assert_eq!((map.number("fuel"), map.text("title"), map.number("title"), map.text("fare")), (Some(2.5), Some("Up"), None, None));
                let named = |name| Vec::from_iter((0..24).filter(|at| map.has(Cell::new(at / 6, at % 6), name)));
                assert_eq!(["Lift", "Stop", "Spikes", "Cloud"].map(named), [&[7, 8, 9, 13, 14, 15][..], &[5], &[12, 13], &[]]);
            }
            const FUEL: [Option<f64>; 3] = [mazes::a::MAP.number("One.fuel"), mazes::b::MAP.number("One.fuel"), mazes::c::one::MAP.number("One.fuel")];
            assert_eq!(FUEL, [Some(7.0), Some(7.0), Some(2.5)]);
            assert_eq!([mazes::a::MAP, mazes::c::one::MAP].map(|map| map.things()[1].name()), ["", "Stop"]);
            print!("ok");
        }"#,
    );
    assert_eq!(consumer.run(), "ok");

    consumer.write(
        "src/main.rs",
        r#"mod mazes;
        const _: &[usize] = mazes::a::MAP.things()[3].linked("gone");
        const _: &[usize] = mazes::a::MAP.things()[0].linked("fare");
        fn main() {}"#,
    );
    has(
        &consumer.errors("check"),
        &[
            "the field `gone` of the object 4 of the layer `Marks` at x -64, y 0 links to an object that is gone",
            "the field `fare` of the object 7 `Lift` of the layer `Machines` at x 16, y 16 is no link",
        ],
    );
}

#[test]
fn bounds_are_those_of_the_shape_as_it_is_drawn() {
    let consumer = Consumer::new("bounds", "\"editors\"", "");
    let objects = r#"<object x="10" y="20" width="8" height="4" rotation="90"/>
        <object x="10.1" y="20" width="0.3" height="4"><ellipse/></object>
        <object x="10" y="20"><polygon points="0,0 -5,3 2,-4"/></object>
        <object x="10" y="20" width="9" height="9"><point/></object>
        <object x="10" y="20" width="32" height="16" gid="1"/>"#;
    consumer.write(
        "mazes/a.tmx",
        format!(r#"<map width="6" height="4" tilewidth="16" tileheight="8"><tileset firstgid="1" tilewidth="16" tileheight="8"/>
        <objectgroup offsety="1">{objects}</objectgroup></map>"#),
    );
    consumer.write("mazes/mazes.toml", SETTINGS);
    let body = r#"for thing in mazes::a::MAP.things() { print!("{:?}", thing.bounds()); } print!("{:?}", mazes::a::MAP.cell_size());"#;
    consumer.write("src/main.rs", format!("mod mazes;\nfn main() {{ {body} }}"));
    assert_eq!(
        consumer.run(),
        "[6.0, 21.0, 4.0, 8.0][10.1, 21.0, 0.3, 4.0][5.0, 17.0, 7.0, 7.0][10.0, 21.0, 0.0, 0.0][10.0, 5.0, 32.0, 16.0](16.0, 8.0)"
    );
}

#[test]
fn a_map_is_linked_only_if_it_is_used() {
    let consumer = Consumer::new(
        "unlinked_map",
        "\"editors\"",
        "[profile.dev.package.unlinked_map]\ndebug = false",
    );
    consumer.write("mazes/a.tmx", TMX.replace("Cloud", "Cumulonimbus"));
    consumer.write("mazes/mazes.toml", SETTINGS);
    let is_linked = ["MAZE.grid()", "MAP.things()"].map(|used| {
        consumer.write(
            "src/main.rs",
            format!("mod mazes;\nfn main() {{ print!(\"{{:?}}\", mazes::a::{used}); }}"),
        );
        consumer.run();
        let program = std::fs::read(consumer.program("debug")).unwrap();
        program.windows(12).any(|bytes| bytes == b"Cumulonimbus")
    });
    assert_eq!(is_linked, [false, true]);
}

#[test]
fn a_map_that_holds_too_much_is_still_a_maze_but_no_puzzle() {
    let (side, rng) = (700, &mut seeded(36));
    let mut layer = |_| json!({"type": "tilelayer", "width": side, "height": side, "data": Vec::from_iter((0..side * side).map(|_| rng.u32(1..300)))});
    let map = json!({
        "width": side, "height": side, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8}], "layers": Vec::from_iter((0..4).map(&mut layer)),
    });
    let folder = Folder::with(&[("map.tmj", &map.to_string()), ("mazes.toml", SETTINGS)]);
    Builder::new()
        .folder(folder.root())
        .output(folder.path(".out"))
        .generate()
        .unwrap();
    assert!(
        folder.read(".out").contains("const STEPS") && !folder.read(".out").contains("const MAP")
    );
    folder.run("check map.tmj --puzzle crate").fails(
        2,
        &["map.tmj", "different stacks", "layers that only adorn it"],
    );
}
