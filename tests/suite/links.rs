//! Doors and portals that are linked by a field, held to a search over the objects as they are written.

use crate::common::consumer::Consumer;
use crate::common::editors::NAMES;
use crate::common::folder::Folder;
use crate::support::{has, piped, read, seeded};
use constmaze::{Cell, GridMut, Role};
use fastrand::Rng;
use pathfinding::prelude::bfs;
use serde_json::{Value, json};

const FLAGS: &str =
    r#"--wall Wall --start Hero --goal Exit --doors Door={by="link"} --portals Pad={by="to"}"#;
/// `FLAGS` without the names that a map lacks, which would be an error.
fn flags_for(map: &str) -> String {
    let mut flags = FLAGS.to_owned();
    for (name, flag) in [
        ("Door", r#" --doors Door={by="link"}"#),
        ("Pad", r#" --portals Pad={by="to"}"#),
    ] {
        if !map.contains(name) {
            flags = flags.replace(flag, "");
        }
    }
    flags
}

const SETTINGS: &str = "wall = \"Wall\"\nstart = \"Hero\"\ngoal = \"Exit\"\ndoors = { Door = { by = \"link\" } }\nportals = { Pad = { by = \"to\" } }";

/// An object on one cell, with its field and the places of the objects that this names.
#[derive(Clone)]
struct Object {
    name: &'static str,
    at: (usize, usize),
    field: &'static str,
    links: Vec<usize>,
}

fn object(name: &'static str, at: (usize, usize), field: &'static str, links: &[usize]) -> Object {
    Object {
        name,
        at,
        field,
        links: links.to_vec(),
    }
}

struct Level {
    rows: usize,
    cols: usize,
    objects: Vec<Object>,
}

impl Level {
    fn random(rng: &mut Rng) -> Self {
        let (rows, cols) = (rng.usize(2..5), rng.usize(8..12));
        let mut free: Vec<_> = (0..rows * cols).map(|at| (at / cols, at % cols)).collect();
        rng.shuffle(&mut free);
        let (levers, doors, pads) = (rng.usize(1..5), rng.usize(1..6), rng.usize(1..3));
        let mut objects = Vec::new();
        for (name, field, count) in [
            ("Lever", "link", levers),
            ("Door", "link", doors),
            ("Pad", "to", pads),
            ("Spot", "to", 1),
            ("Hero", "to", 1),
            ("Exit", "to", 1),
            ("Wall", "to", rows * cols / 6),
        ] {
            objects.extend((0..count).map(|_| object(name, free.pop().unwrap(), field, &[])));
        }
        for door in levers..levers + doors {
            for lever in (0..rng.usize(1..4))
                .map(|_| rng.usize(..levers))
                .collect::<Vec<_>>()
            {
                if rng.bool() {
                    objects[door].links.push(lever)
                } else {
                    objects[lever].links.push(door)
                }
            }
        }
        let first_pad = levers + doors;
        for (place, pad) in objects.iter_mut().enumerate().skip(first_pad).take(pads) {
            let targets: Vec<usize> = (first_pad..=first_pad + pads)
                .filter(|&other| other != place)
                .collect();
            pad.links.push(targets[rng.usize(..targets.len())]);
        }
        Self {
            rows,
            cols,
            objects,
        }
    }

    fn steps(&self) -> Option<usize> {
        let objects = &self.objects;
        let on = |at: (usize, usize)| objects.iter().position(|object| object.at == at);
        let cell = |name: &str| {
            objects
                .iter()
                .find(|object| object.name == name)
                .unwrap()
                .at
        };
        let enter = |at: (usize, usize), pulled: u64| {
            let Some(place) = on(at) else {
                return Some((at, pulled));
            };
            let is_linked = |lever: usize| {
                objects[place].links.contains(&lever) || objects[lever].links.contains(&place)
            };
            match objects[place].name {
                "Wall" => None,
                "Door"
                    if (0..objects.len())
                        .any(|lever| is_linked(lever) && pulled >> lever & 1 == 0) =>
                {
                    None
                }
                "Pad" => Some((objects[objects[place].links[0]].at, pulled)),
                "Lever" => Some((at, pulled | 1 << place)),
                _ => Some((at, pulled)),
            }
        };
        let moves = |&((row, col), pulled): &((usize, usize), u64)| {
            let around = [
                (row.wrapping_sub(1), col),
                (row + 1, col),
                (row, col.wrapping_sub(1)),
                (row, col + 1),
            ];
            around
                .into_iter()
                .filter(|next| next.0 < self.rows && next.1 < self.cols)
                .filter_map(|next| enter(next, pulled))
                .collect::<Vec<_>>()
        };
        bfs(&(cell("Hero"), 0), moves, |state| state.0 == cell("Exit"))
            .map(|states| states.len() - 1)
    }

    fn tmx(&self) -> String {
        let written = |(
            place,
            Object {
                name,
                at,
                field,
                links,
            },
        ): (usize, &Object)| {
            let items: String = links
                .iter()
                .map(|link| format!(r#"<item type="object" value="{}"/>"#, link + 1))
                .collect();
            let property = match links[..] {
                [] => format!(r#"<property name="{field}" type="object" value="0"/>"#),
                [only] => format!(
                    r#"<property name="{field}" type="object" value="{}"/>"#,
                    only + 1
                ),
                _ => format!(r#"<property name="{field}" type="list">{items}</property>"#),
            };
            format!(
                r#"<object id="{}" type="{name}" x="{}" y="{}" width="8" height="8"><properties>{property}</properties></object>"#,
                place + 1,
                8 * at.1,
                8 * at.0
            )
        };
        let objects: String = self.objects.iter().enumerate().map(written).collect();
        format!(
            r#"<map width="{}" height="{}" tilewidth="8" tileheight="8"><objectgroup>{objects}</objectgroup></map>"#,
            self.cols, self.rows
        )
    }

    fn tiled_json(&self) -> String {
        let written = |(
            place,
            Object {
                name,
                at,
                field,
                links,
            },
        ): (usize, &Object)| {
            let items: Vec<Value> = links
                .iter()
                .map(|link| json!({"type": "object", "value": link + 1}))
                .collect();
            let property = match links[..] {
                [only] => {
                    json!({"name": "wiring", "type": "class", "propertytype": "Wiring", "value": {*field: only + 1}})
                }
                _ => json!({"name": field, "type": "list", "value": items}),
            };
            json!({"id": place + 1, "name": name, "point": true, "x": 8 * at.1 + 4, "y": 8 * at.0 + 4, "properties": [property]})
        };
        let objects: Vec<Value> = self.objects.iter().enumerate().map(written).collect();
        json!({"width": self.cols, "height": self.rows, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": objects}]}).to_string()
    }

    /// Cut into levels of so many columns. A link within a level may be a point.
    fn ldtk(&self, width: usize, rng: &mut Rng) -> Value {
        let mut levels = Vec::new();
        for left in (0..self.cols).step_by(width) {
            let mut entities = Vec::new();
            for (
                place,
                Object {
                    name,
                    at,
                    field,
                    links,
                },
            ) in self
                .objects
                .iter()
                .enumerate()
                .filter(|(_, object)| object.at.1 / width == left / width)
            {
                let mut link = |&other: &usize| match self.objects[other].at {
                    (row, col) if col / width == left / width && rng.bool() => {
                        json!({"cx": col - left, "cy": row})
                    }
                    (_, col) => {
                        json!({"entityIid": format!("e{other}"), "levelIid": format!("l{}", col / width)})
                    }
                };
                let value = match &links[..] {
                    [] => Value::Null,
                    [only] => link(only),
                    several => several.iter().map(link).collect(),
                };
                let fields = json!([{"__identifier": field, "__value": value}]);
                entities.push(json!({"__identifier": name, "iid": format!("e{place}"), "px": [8 * (at.1 - left), 8 * at.0], "__pivot": [0, 0], "width": 8, "height": 8, "fieldInstances": fields}));
            }
            let layer = json!({"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities});
            levels.push(json!({"identifier": format!("L{}", left / width), "iid": format!("l{}", left / width), "worldX": 8 * left, "pxWid": 8 * width.min(self.cols - left), "pxHei": 8 * self.rows, "layerInstances": [layer]}));
        }
        json!({"defs": {"entities": [{"identifier": "Wall"}]}, "defaultGridSize": 8, "worldLayout": "Free", "levels": levels})
    }
}

#[test]
fn linked_doors_and_portals_give_the_shortest_route_in_every_editor() {
    let rng = &mut seeded(45);
    let mut outcomes = [0; 2];
    for _ in 0..200 {
        let level = Level::random(rng);
        let steps = level.steps();
        outcomes[usize::from(steps.is_some())] += 1;
        for text in [
            level.tmx(),
            level.tiled_json(),
            level.ldtk(rng.usize(2..13), rng).to_string(),
        ] {
            let ran = piped(&format!("solve {FLAGS} --join --print json"), &text);
            let found: Value =
                serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{text}\n{ran:?}"));
            assert_eq!(
                (found["steps"].as_u64(), ran.status),
                (steps.map(|steps| steps as u64), steps.is_none().into()),
                "{text}\n{ran:?}"
            );
            let stuck = piped(
                &format!("solve {FLAGS} --join --never-stuck --connected"),
                &text,
            );
            assert!(
                stuck.status == 1 && stuck.err.contains("help: ")
                    || stuck.status == 0 && steps.is_some(),
                "{text}\n{stuck:?}"
            );
            assert_eq!(
                ran.err.contains("help: "),
                steps.is_none(),
                "{text}\n{ran:?}"
            );
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

fn corridor(objects: &[Object]) -> Level {
    let ends = [
        object("Hero", (0, 1), "to", &[]),
        object("Exit", (0, 7), "to", &[]),
        object("Wall", (0, 8), "to", &[]),
    ];
    Level {
        rows: 1,
        cols: 9,
        objects: [objects, &ends].concat(),
    }
}

#[test]
fn a_message_names_the_one_lever_of_several_that_cannot_be_had() {
    let level = corridor(&[
        object("Plate", (0, 0), "link", &[2]),
        object("Lever", (0, 6), "link", &[2]),
        object("Door", (0, 4), "link", &[]),
    ]);
    piped(&format!("solve {}", flags_for(&level.tmx())), level.tmx()).fails(
        1,
        &[
            "key `Lever` is locked behind its own door `Door`",
            "at (0, 6)",
        ],
    );
    piped(
        &format!("solve {} --through-goal=false", flags_for(&level.tmx())),
        level.tmx(),
    )
    .fails(1, &["its key `Lever` at (0, 6) cannot be reached"]);

    read(level.tmx(), SETTINGS).unwrap().with_spec(|spec| {
        let (door, mut cells) = (Cell::new(0, 4), [0; 9]);
        assert_eq!(
            (spec.grid.role(door), spec.grid.find("Lever")),
            (Role::Door { key: "Plate" }, Some(Cell::new(0, 6)))
        );
        for (held, is_shut) in [
            (&["Plate"][..], true),
            (&["Lever"], true),
            (&["Lever", "Plate"], false),
        ] {
            assert_eq!(
                GridMut::holding(spec.grid, held, &mut cells)
                    .unwrap()
                    .grid()
                    .is_wall(door),
                is_shut
            );
        }
    });
}

#[test]
fn a_build_that_fails_names_the_lever_or_the_thin_wall() {
    let level = corridor(&[
        object("Plate", (0, 0), "link", &[2]),
        object("Lever", (0, 6), "link", &[2]),
        object("Door", (0, 7), "link", &[]),
    ]);
    let fence = r#"<object type="Wall" x="39" width="2" height="8"/></objectgroup>"#;
    let consumer = Consumer::new("links_failing", "\"editors\"", "").listing();
    consumer.write(
        "mazes/mazes.toml",
        NAMES.to_owned() + "\ndoors = { Door = { by = \"link\" } }",
    );
    consumer.write(
        "mazes/fenced.tmx",
        level.tmx().replace("</objectgroup>", fence),
    );
    consumer.write(
        "mazes/locked.tmx",
        level
            .tmx()
            .replace(r#"type="Lever" x="48""#, r#"type="Lever" x="56""#),
    );
    has(
        &consumer.errors("check"),
        &[
            "between (0, 4) and (0, 5)",
            "key `Lever` is locked behind its own door `Door`",
        ],
    );
}

#[test]
fn a_link_that_leads_nowhere_is_never_passed_over() {
    let door = |links: &[usize]| object("Door", (0, 4), "link", links);
    let pad = |links: &[usize]| object("Pad", (0, 4), "to", links);
    let lever = |col: usize| object("Lever", (0, col), "to", &[]);
    for (objects, status, phrase) in [
        (vec![door(&[])], 2, "no field `link` links the door `Door`"),
        (vec![pad(&[])], 2, "no field `to` links the portal `Pad`"),
        (
            vec![object("Door", (0, 4), "lynk", &[1]), lever(0)],
            2,
            "did you mean `lynk`?",
        ),
        (
            vec![object("Door", (0, 4), "links", &[1]), lever(0)],
            2,
            "rename it to `link`",
        ),
        (
            vec![object("Pad", (0, 4), "To", &[1]), lever(0)],
            2,
            "rename it to `to`",
        ),
        (
            vec![door(&[1]), lever(0), object("Lever", (0, 6), "lnk", &[0])],
            2,
            "the field `lnk` makes a link that counts for nothing",
        ),
        // These slips change no door.
        (
            vec![door(&[1]), object("Lever", (0, 0), "lnk", &[0])],
            0,
            "",
        ),
        (
            vec![door(&[1]), lever(0), object("Sign", (0, 6), "lnk", &[1])],
            0,
            "",
        ),
        (vec![door(&[40])], 2, "names the object 41, which is gone"),
        (
            vec![door(&[1]), lever(8)],
            2,
            "the lever `Lever` at (0, 8) lies in a wall",
        ),
        (vec![door(&[1]), lever(20)], 2, "is outside the map"),
        (
            vec![door(&[1]), object("Door", (0, 5), "link", &[])],
            2,
            "links two doors",
        ),
        (vec![pad(&[0])], 2, "leads to itself"),
        (
            vec![pad(&[1, 2]), lever(0), lever(2)],
            2,
            "more than one place",
        ),
        (
            vec![pad(&[1]), lever(8)],
            2,
            "a portal leads to (0, 8), which is a wall",
        ),
    ] {
        let map = corridor(&objects).tmx();
        piped(&format!("solve {}", flags_for(&map)), &map).fails(status, &[phrase]);
    }
    let shut = corridor(&[door(&[])]).tmx();
    piped(
        &format!("solve {} --intended Door", flags_for(&shut)),
        &shut,
    )
    .fails(1, &["at (0, 4) stays shut: it is linked to nothing"]);
    let counted = corridor(&[door(&[1]), lever(0)])
        .tmx()
        .replace(r#"type="object" value="2""#, r#"type="int" value="2""#);
    piped(&format!("solve {FLAGS}"), counted).fails(2, &["the field `link` is no link"]);
    piped(r#"solve --doors D={by="link"}"#, "S.D.G").fails(2, &["no object of an editor's map"]);
}

#[test]
fn a_link_between_levels_needs_join_and_then_crosses_depths_and_linear_layouts() {
    let rng = &mut seeded(46);
    // The door has a lever at hand, and one in the next level, whichever of them holds the field.
    for (door, far) in [(&[1, 2][..], &[][..]), (&[1], &[0])] {
        let mut level = corridor(&[
            object("Door", (0, 4), "link", door),
            object("Lever", (0, 0), "link", &[]),
            object("Lever", (0, 10), "link", far),
        ]);
        level.cols = 11;
        let folder = Folder::with(&[
            ("w.ldtk", &level.ldtk(9, rng).to_string()),
            ("mazes.toml", SETTINGS),
        ]);
        folder
            .run("solve w.ldtk/L0")
            .fails(2, &["not part of this maze", "join = true"]);
        folder
            .run("solve w.ldtk --join --portals {}")
            .fails(1, &["no route"]);
    }

    let objects = vec![
        object("Hero", (0, 0), "to", &[]),
        object("Pad", (0, 2), "to", &[2]),
        object("Spot", (0, 5), "to", &[]),
        object("Exit", (0, 3), "to", &[]),
    ];
    let mut project = Level {
        rows: 1,
        cols: 6,
        objects,
    }
    .ldtk(3, rng);
    for (layout, depth, x) in [
        ("Free", 1, 0),
        ("Free", -1, 24),
        ("Free", 2, 3),
        ("Free", 1, 80),
        ("LinearHorizontal", 0, -1),
        ("LinearVertical", 0, -1),
    ] {
        project["worldLayout"] = layout.into();
        (
            project["levels"][1]["worldDepth"],
            project["levels"][1]["worldX"],
        ) = (depth.into(), x.into());
        let flags = "--wall [] --start Hero --goal Exit --join --print moves";
        let ran = piped(
            &format!(r#"solve {flags} --portals Pad={{by="to"}}"#),
            project.to_string(),
        );
        assert_eq!((ran.status, ran.out.as_str()), (0, "RRLL\n"), "{ran:?}");
        has(
            &piped(&format!("solve {flags}"), project.to_string()).err,
            &["no route"],
        );
    }
}
