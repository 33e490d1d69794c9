//! Levels with spent keys and things to collect, beside the textbook search on an open grid.

use crate::common::consumer::{Consumer, ROOT};
use crate::common::microban;
use crate::common::shapes::{self, Walls};
use crate::common::vault;
use crate::maps::Map;
use crate::measure::{self, Cost, ROUNDS, textbook, time};
use crate::movement::{fresh_build, printing_cost};
use fastrand::Rng;
use std::fs;
use std::time::Instant;

const YARD: &str = ".#..#@\n.$...x\n......\n...#.x\n.$$...\n.x...#\n";

/// A row a line and a field a cell, with these things on random open cells.
fn scattered(walls: &Walls, things: &[String], rng: &mut Rng) -> Vec<Vec<String>> {
    let map = Map::corners("", walls.clone());
    let mut cells: Vec<Vec<String>> = map
        .symbols()
        .iter()
        .map(|row| row.iter().map(char::to_string).collect())
        .collect();
    let mut free = map.by_distance(map.start).split_off(1);
    free.retain(|&(_, at)| at != map.goal);
    rng.shuffle(&mut free);
    things
        .iter()
        .zip(free)
        .for_each(|(thing, (_, (row, col)))| cells[row][col] = thing.clone());
    cells
}

fn text(cells: &[Vec<String>]) -> String {
    cells.iter().map(|row| row.join(",") + "\n").collect()
}

/// An open level and its settings. The doors stand in a row before the goal, so every key is needed, and all lie free.
fn locked(side: usize, count: usize, rng: &mut Rng) -> (Vec<Vec<String>>, String) {
    let keys: Vec<String> = (0..count).map(|key| format!("k{key}")).collect();
    let first = side - 1 - count;
    let mut walls = shapes::open(side);
    walls[side - 2][first..].fill(true);
    walls[side - 1][first..side - 1].fill(true);
    let mut cells = scattered(&walls, &keys, rng);
    let mut doors: Vec<String> = Vec::new();
    for key in 0..count {
        cells[side - 1][first + key] = format!("D{key}");
        doors.push(format!("D{key} = 'k{key}'"));
    }
    cells[side - 1][side - 1] = ".".to_owned();
    (cells, format!("doors = {{ {} }}", doors.join(", ")))
}

/// Several of each kind, since their work differs a thousandfold. Each is built too, unless `check` says that it is too large.
fn vaults(consumer: &Consumer, yardstick: Cost, rng: &mut Rng) {
    let program = env!("CARGO_BIN_EXE_constmaze");
    for (name, guarding) in [
        ("26 keys, doors anywhere", false),
        ("26 keys, doors before keys", true),
    ] {
        for _ in 0..8 {
            let level = vault::text(&vault::vault(81, 26, guarding, rng));
            consumer.write("mazes/maze.txt", &level);
            consumer.write("mazes/mazes.toml", vault::SETTINGS);
            let began = Instant::now();
            let checked = consumer
                .command(program)
                .args(["check", "mazes"])
                .output()
                .unwrap();
            if !checked.status.success() {
                assert!(String::from_utf8_lossy(&checked.stderr).contains("too large to search"));
                println!(
                    "{name:28}{:6.2} s for the command to refuse it",
                    began.elapsed().as_secs_f64()
                );
                continue;
            }
            print!(
                "{name:28}{} in the command; ",
                time(consumer, program, &["solve", "mazes/maze.txt"])
            );
            if String::from_utf8_lossy(&checked.stdout).contains("too large to embed") {
                println!("too large to embed");
            } else {
                let cost = fresh_build(consumer, &level, vault::SETTINGS).0;
                println!("{cost}: {:.2} of that", cost.seconds / yardstick.seconds);
            }
        }
    }
}

/// Microban's first 30 levels from one file, by the guide's rules.
fn pack(yardstick: Cost) {
    let Some((levels, lengths)) = microban::pack("\n") else {
        return println!("Microban is skipped: CONSTMAZE_CASES does not name the public cases");
    };
    let consumer = Consumer::sokoban("bench_pack");
    let build = |pack: &str| {
        consumer.write("mazes/pack.txt", pack);
        measure::build(&consumer)
    };
    let rounds = [(); ROUNDS].map(|()| {
        let tiny = build("#####\n#@$.#\n#####\n");
        let whole = build(&levels);
        assert_eq!(consumer.run(), lengths);
        // A second row of wall moves every later level down a line.
        let edited = build(&levels.replacen("####\n", "####\n####\n", 1));
        assert_eq!(consumer.run(), lengths);
        [tiny, whole, edited]
    });
    let [tiny, whole, edited] =
        [0, 1, 2].map(|kind| Cost::least(rounds.iter().map(|round| round[kind])));
    println!(
        "{:28}{whole}: {:.2} of that",
        "30 levels of Microban",
        whole.seconds / yardstick.seconds
    );
    println!(
        "{:28}{edited}: {:.2} of the whole",
        "the first of them edited",
        edited.seconds / whole.seconds
    );
    println!("{:28}{tiny}", "one tiny level");
}

pub fn run() {
    let consumer = printing_cost("bench_levels");
    let rng = &mut Rng::with_seed(12);
    let yardstick = textbook(&Map::corners("", shapes::open(513)));
    println!("the textbook search on an open 513×513 grid: {yardstick}");
    let dungeon =
        fs::read_to_string(format!("{ROOT}/tests/fixtures/cases/levels/dungeon.txt")).unwrap();
    let coins = |count: usize| vec!["c".to_owned(); count];
    let (keyed, doors) = locked(20, 10, rng);
    let mut embedded: Vec<(&str, String, &str)> = vec![
        (
            "six spent keys, never stuck",
            dungeon,
            "doors = { D = 'k' }\nspent = 'k'\nnever-stuck = true",
        ),
        ("ten keys, 20×20 open", text(&keyed), &doors),
    ];
    for (name, walls, count) in [
        ("ten coins, 21×21 maze", shapes::perfect(21, 1, rng), 10),
        ("ten coins, 21×21 open", shapes::open(21), 10),
        ("16 coins, 30×30 rooms", shapes::rooms(30, rng), 16),
        ("16 coins, 30×30 open", shapes::open(30), 16),
        ("30 coins, 30×30 open", shapes::open(30), 30),
    ] {
        embedded.push((
            name,
            text(&scattered(&walls, &coins(count), rng)),
            "collect = 'c'",
        ));
    }
    for (name, level, settings) in embedded {
        let cost = Cost::least((0..ROUNDS).map(|_| fresh_build(&consumer, &level, settings).0));
        println!(
            "{name:28}{cost}: {:.2} of that",
            cost.seconds / yardstick.seconds
        );
    }
    vaults(&consumer, yardstick, rng);

    let (keyed, doors) = locked(40, 16, rng);
    let solved = [
        (
            "16 coins, 40×40 open",
            scattered(&shapes::open(40), &coins(16), rng),
            "collect = 'c'".to_owned(),
        ),
        ("16 keys, 40×40 open", keyed, doors),
    ];
    for (name, level, settings) in solved {
        consumer.write("mazes/maze.txt", text(&level));
        consumer.write("mazes/mazes.toml", settings);
        println!(
            "{name:28}{} in the command",
            time(
                &consumer,
                env!("CARGO_BIN_EXE_constmaze"),
                &["solve", "mazes/maze.txt"]
            )
        );
    }
}

/// Const rules, beside the same search.
pub fn puzzles() {
    let yardstick = textbook(&Map::corners("", shapes::open(513)));
    println!("the textbook search on an open 513×513 grid: {yardstick}");
    let boxes = Consumer::new("bench_boxes", "", "");
    let build = |level: &str| {
        boxes.write("mazes/maze.txt", level);
        boxes.write(
            "mazes/mazes.toml",
            "start = '@'\ngoal = []\nwall = '#'\nother = 'floor'",
        );
        let cost = measure::build(&boxes);
        (cost, boxes.run())
    };
    for (name, moves) in [
        ("boxes, by `Grid::step`", include_str!("boxes/by_step.rs")),
        ("boxes, by a table", include_str!("boxes/by_table.rs")),
    ] {
        boxes.write(
            "src/main.rs",
            format!("{}{moves}", include_str!("boxes/level.rs")),
        );
        build("#####\n#@$x#\n#####");
        let (cost, found) = build(YARD);
        println!(
            "{name:28}{cost}: {:.2} of that; {found}",
            cost.seconds / yardstick.seconds
        );
    }

    pack(yardstick);
}
