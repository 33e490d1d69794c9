//! A random maze, written in each format and read back, is the same maze. No damage to a file causes a panic.

use crate::common::editors;
use crate::common::folder::Folder;
use crate::common::shapes::{self, Walls};
use crate::support::{loader, pair, read, seeded, single, walls};
use crate::world::World;
use crate::writers::{self, rows};
use constmaze::__cli_support::Level;
use constmaze::{Cell, Direction};
use fastrand::Rng;

const DIGITS: [&str; 2] = ["0", "1"];
const BARE: [&str; 2] = ["", ""];

fn block_formats(walls: &Walls) -> Vec<(&'static str, String)> {
    let (height, width) = (walls.len(), walls[0].len());
    let spaced = rows(walls, DIGITS, " ", BARE);
    vec![
        ("spaced", spaced.clone()),
        ("packed", rows(walls, DIGITS, "", BARE)),
        ("commas", rows(walls, DIGITS, ",", BARE)),
        ("semicolons and CRLF", rows(walls, DIGITS, ";", ["", "\r"])),
        ("tabs", rows(walls, DIGITS, "\t", BARE)),
        ("quoted", rows(walls, ["\"0\"", "\"1\""], ",", BARE)),
        ("floats", rows(walls, ["0.0", "1.000e+00"], " ", BARE)),
        ("titled", format!("Level 7: the cellar\n\n{spaced}")),
        (
            "JSON",
            format!(
                "[{}]",
                rows(walls, DIGITS, ",", ["[", "],"])
                    .replace('\n', "")
                    .trim_end_matches(',')
            ),
        ),
        (
            "C",
            format!(
                "int maze[{height}][{width}] = {{\n{}}};",
                rows(walls, DIGITS, ", ", ["\t", ","])
            ),
        ),
        (
            "Java",
            format!(
                "int[][] maze = {{\n{}}};",
                rows(walls, DIGITS, ", ", ["    {", "},"])
            ),
        ),
        (
            "Rust",
            format!(
                "const M: [[u8; {width}]; {height}] = [\n{}];",
                rows(walls, DIGITS, ", ", ["    [", "],"])
            ),
        ),
        ("characters", rows(walls, [".", "#"], "", BARE)),
        ("spaced characters", rows(walls, [".", "#"], " ", BARE)),
        (
            "sized characters",
            format!("{height} {width}\n{}", rows(walls, [".", "#"], "", BARE)),
        ),
        (
            "strings",
            format!(
                "maze = [\n{}]",
                rows(walls, [".", "#"], "", ["    \"", "\","])
            ),
        ),
        ("Moving AI", writers::movingai(walls)),
    ]
}

fn thin_formats(world: &World) -> Vec<(&'static str, String)> {
    vec![
        ("+--+", writers::drawing(world, '+', 2)),
        ("+---+", writers::drawing(world, '+', 3)),
        ("o---o", writers::drawing(world, 'o', 3)),
        ("underscore", writers::underscore(world)),
    ]
}

#[track_caller]
pub fn is_world(level: Result<Level, String>, world: &World, what: &str) {
    level
        .unwrap_or_else(|error| panic!("{what}\n{error}"))
        .with_spec(|spec| {
            assert_eq!((spec.grid.rows(), spec.grid.cols()), world.size(), "{what}");
            for (at, way) in world
                .places()
                .flat_map(|at| (0..4).map(move |way| (at, way)))
            {
                let next = spec
                    .grid
                    .step(Cell::new(at.0, at.1), Direction::ALL[way])
                    .map(pair);
                assert_eq!(
                    next,
                    world.step(at, way).filter(|_| world.symbol(at) != '#'),
                    "{what}"
                );
            }
        });
}

#[test]
fn block_grids_come_back_from_every_text_format() {
    let rng = &mut seeded(12);
    for _ in 0..600 {
        let world = World::plain(9, false, rng);
        let walls: Walls = world
            .symbols
            .iter()
            .map(|row| row.iter().map(|&symbol| symbol == '#').collect())
            .collect();
        // A list of single characters may as well be one row.
        for (format, text) in block_formats(&walls)
            .into_iter()
            .filter(|(format, _)| *format != "strings" || walls[0].len() > 1)
        {
            is_world(
                read(&text, &world.settings()),
                &world,
                &format!("{format}:\n{text}"),
            );
        }
    }
}

#[test]
fn thin_walls_come_back_from_every_format() {
    let rng = &mut seeded(13);
    let folder = Folder::with(&[]);
    for _ in 0..600 {
        let world = World::plain(9, true, rng);
        for (format, text) in thin_formats(&world) {
            is_world(
                read(&text, &world.settings()),
                &world,
                &format!("{format}:\n{text}"),
            );
        }
        folder.write("maze.num", writers::num(&world));
        let level = single(loader(&world.settings()).file(&folder.path("maze.num"), None));
        is_world(level, &world, &writers::num(&world));
    }
}

pub fn thin_square(side: usize, rng: &mut Rng) -> World {
    let mut world = World {
        symbols: vec![vec!['.'; side]; side],
        ..World::plain(1, true, rng)
    };
    let sides = world.places().flat_map(|at| [(at, 1), (at, 2)]);
    world.thin = Some(sides.filter(|_| rng.bool()).collect());
    world
}

#[test]
fn micromouse_listings_come_back_whatever_their_name() {
    let rng = &mut seeded(14);
    for side in [16, 32, 16, 32, 16, 16] {
        let world = thin_square(side, rng);
        is_world(read(writers::maz(&world), ""), &world, "binary");
        is_world(read(writers::num(&world), ""), &world, "listed");
        let numbers: Vec<String> = writers::maz(&world)
            .iter()
            .map(|cell| format!("0x{cell:02X}"))
            .collect();
        let lines: Vec<String> = numbers
            .chunks([16, 8, 1024][rng.usize(..3)])
            .map(|line| line.join(", "))
            .collect();
        let pasted = format!(
            "const unsigned char japan_maz[] = {{\n  {}\n}};\n",
            lines.join(",\n  ")
        );
        is_world(read(&pasted, ""), &world, &pasted);
    }
}

#[test]
fn wall_bits_come_back_as_hex_digits_and_as_numbers() {
    let rng = &mut seeded(18);
    for _ in 0..300 {
        let world = thin_square(rng.usize(2..9), rng);
        let mut bits = [1, 2, 4, 8];
        rng.shuffle(&mut bits);
        let [up, down, right, left] = bits;
        let settings = format!(
            "{}\nwall-bits = {{ up = {up}, down = {down}, right = {right}, left = {left} }}",
            world.settings()
        );
        let sum = |at| {
            (0..4)
                .filter(|&way| world.step(at, way).is_none())
                .map(|way| bits[way])
                .sum::<u8>()
        };
        let sums: Vec<u8> = world.places().map(sum).collect();
        let table: Vec<&[u8]> = sums.chunks(world.size().1).collect();
        let lines = |cell: fn(&u8) -> String| {
            table
                .iter()
                .map(|row| row.iter().map(cell).collect::<String>() + "\n")
                .collect()
        };
        for text in [
            format!("{table:?}"),
            lines(|sum| format!("{sum:X}")),
            lines(|sum| format!("{sum:x}")),
            lines(|sum| format!("{sum:3}")),
        ] {
            // Two numbers above two columns may be their size.
            let lines = if world.size().1 == 2 {
                "\nlines = [1, -1]"
            } else {
                ""
            };
            is_world(read(&text, &(settings.clone() + lines)), &world, &text);
        }
    }
}

#[test]
fn open_sides_come_back_as_bits_and_as_pyamaze_lists_them() {
    let rng = &mut seeded(24);
    for _ in 0..200 {
        let world = thin_square(rng.usize(2..9), rng);
        let open = |at, way: usize| u8::from(world.step(at, way).is_some());
        let sums: Vec<u8> = world
            .places()
            .map(|at| (0..4).map(|way| open(at, way) << way).sum())
            .collect();
        let table = format!("{:?}", sums.chunks(world.size().1).collect::<Vec<_>>());
        let bits = "passage-bits = { up = 1, down = 2, right = 4, left = 8 }";
        is_world(
            read(&table, &format!("{}\n{bits}", world.settings())),
            &world,
            &table,
        );

        let line = |at: (usize, usize)| {
            let [north, south, east, west] = [0, 1, 2, 3].map(|way| open(at, way));
            format!(
                "\"({}, {})\",{east},{west},{north},{south}\r\n",
                at.0 + 1,
                at.1 + 1
            )
        };
        let mut lines: Vec<String> = world.places().map(line).collect();
        rng.shuffle(&mut lines);
        let saved = |lines: &[String]| format!("  cell  ,E,W,N,S\r\n{}", lines.concat());
        is_world(
            read(saved(&lines), &world.settings()),
            &world,
            &saved(&lines),
        );
        assert!(
            read(saved(&lines[1..]), &world.settings())
                .unwrap_err()
                .contains("no line for the cell")
        );
    }
}

#[test]
fn colours_are_a_legend() {
    let rng = &mut seeded(19);
    let colour = |symbol| match symbol {
        '#' => [20, 12, 28],
        'S' => [255, 0, 0],
        'G' => [0, 0, 255],
        'a' => [255, 215, 0],
        'A' => [139, 69, 19],
        _ => [255, 255, 255],
    };
    let rows = ["#######", "#a.S.A#", "#####G#", "#######"];
    let settings = "start = \"#ff0000\"\ngoal = \"#0000FF\"\ndoors = { \"#8b4513\" = \"#ffd700\" }";
    for scale in [1, 2, rng.usize(3..20)] {
        let line = |row: &str| {
            row.chars()
                .flat_map(|symbol| colour(symbol).repeat(scale))
                .collect::<Vec<u8>>()
                .repeat(scale)
        };
        let picture = writers::png(7 * scale, 4 * scale, &rows.map(line).concat());
        let folder = Folder::with(&[("mazes.toml", settings)]);
        folder.write("level.png", picture);
        assert_eq!(
            folder.run("solve level.png --print moves").ok(),
            "LLRRRRD\n"
        );
    }
}

#[test]
fn pictures_come_back_at_any_scale_and_margin() {
    let rng = &mut seeded(15);
    for _ in 0..200 {
        let world = thin_square(rng.usize(3..12), rng);
        let lattice = writers::lattice(&world);
        let margin = rng.usize(..3) * rng.usize(1..9);
        let scale = rng.usize(1..7);
        let line = rng.usize(1..4);
        let thin = writers::picture(&lattice, [line, line + rng.usize(1..12)], margin);
        is_world(
            read(thin, &world.settings()),
            &world,
            &format!("thin lines of {line}, margin {margin}"),
        );
        let blocks = writers::picture(&lattice, [scale, scale], margin);
        let level = read(blocks, "start-at = [1, 1]\ngoal-at = [-2, -2]").unwrap();
        assert_eq!(
            level.with_spec(|spec| walls(&spec.grid)),
            lattice,
            "scale {scale}, margin {margin}"
        );
    }
}

#[test]
fn bordered_grids_come_back_where_space_is_the_floor() {
    let rng = &mut seeded(16);
    for _ in 0..300 {
        let lattice = writers::lattice(&World::plain(6, true, rng));
        for symbols in [[" ", "#"], [" ", "█"], ["  ", "██"], [" ", "%"]] {
            let level = read(
                rows(&lattice, symbols, "", BARE),
                "start-at = [1, 1]\ngoal-at = [1, 1]",
            );
            assert_eq!(
                level.unwrap().with_spec(|spec| walls(&spec.grid)),
                lattice,
                "{symbols:?}"
            );
        }
    }
}

#[test]
fn no_mutation_of_a_valid_file_panics() {
    const PIECES: [&str; 30] = [
        "\n",
        "\n\n",
        " ",
        "\t",
        ",",
        ";",
        "\"",
        "'",
        "[",
        "]",
        "{",
        "}",
        "(",
        ")",
        "#",
        "//",
        "/*",
        "+",
        "-",
        "|",
        "_",
        "o",
        "S",
        "G",
        "9",
        "99999999999999999999",
        "█",
        "迷",
        "\u{200b}",
        "=",
    ];
    let rng = &mut seeded(17);
    let mut outcomes = [0; 2];
    for round in 0..150 {
        let blocks = shapes::random(rng.usize(1..6), rng.usize(1..6), 30, rng);
        let world = World::plain(4, true, rng);
        let texts = block_formats(&blocks)
            .into_iter()
            .chain(thin_formats(&world))
            .chain([
                (
                    "TMX",
                    editors::tmx(&blocks, editors::ENCODINGS[round % 4], round % 8 < 4),
                ),
                (
                    "Tiled JSON",
                    editors::tiled_json(&blocks, editors::ENCODINGS[round % 4]),
                ),
                ("LDtk", editors::ldtk(&blocks, 3)),
                (
                    "judge",
                    format!(
                        "2\n1 2\n0 0\n{} {}\n{}",
                        blocks.len(),
                        blocks[0].len(),
                        rows(&blocks, DIGITS, " ", BARE)
                    ),
                ),
            ])
            .map(|(_, text)| text.into_bytes());
        let picture = writers::picture(&blocks, [2, 2], 1);
        for valid in texts.chain([
            writers::num(&world).into_bytes(),
            writers::maz(&thin_square(16, rng)),
            picture,
        ]) {
            for _ in 0..25 {
                let mut bytes = valid.clone();
                for _ in 0..rng.usize(1..4) {
                    let start = rng.usize(..=bytes.len());
                    let span = start..bytes.len().min(start + rng.usize(..3).pow(3));
                    let new = match rng.u32(..8) {
                        0 => vec![rng.u8(..)],
                        1 => bytes[span.clone()].repeat(2),
                        2 | 3 => Vec::new(),
                        _ => PIECES[rng.usize(..PIECES.len())].into(),
                    };
                    bytes.splice(span, new);
                }
                let settings = [
                    "",
                    "wall = \"1\"",
                    "start-at = [0, 0]\ngoal-at = [0, 0]",
                    "format = \"thin\"",
                    "floor = \" \"",
                    "several = true",
                    "wall-bits = { up = 1, right = 2, down = 4, left = 8 }",
                    editors::NAMES,
                    "wall = \"Wall\"\nstart = \"Hero\"\ngoal = \"Exit\"\njoin = true",
                ];
                let settings = settings[round % settings.len()];
                let outcome = std::panic::catch_unwind(|| {
                    let mut mazes = loader(settings).stream("maze", &bytes[..]).into_iter();
                    mazes.try_for_each(|maze| {
                        maze.level.map(drop).map_err(|report| report.to_string())
                    })
                });
                let outcome = outcome.unwrap_or_else(|_| {
                    panic!("{settings}: {:?}", String::from_utf8_lossy(&bytes))
                });
                assert!(
                    outcome
                        .as_ref()
                        .err()
                        .is_none_or(|error| error.contains("help: ")),
                    "{outcome:?}"
                );
                outcomes[usize::from(outcome.is_ok())] += 1;
            }
        }
    }
    assert!(outcomes[0] > 1000 && outcomes[1] > 1000, "{outcomes:?}");
}
