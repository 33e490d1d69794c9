//! Levels with spent keys and things to collect, beside the textbook search on an open grid.

use crate::common::consumer::{Consumer, ROOT};
use crate::common::shapes::{self, Walls};
use crate::maps::Map;
use crate::measure::{self, Cost, ROUNDS, textbook, time};
use crate::movement::{fresh_build, printing_cost};
use fastrand::Rng;
use std::fs;
use std::path::Path;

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

/// Microban's first 30 levels from one file, by the guide's rules.
fn pack(yardstick: Cost) {
    let Some(cases) = std::env::var_os("CONSTMAZE_CASES") else {
        return println!("Microban is skipped: CONSTMAZE_CASES does not name the public cases");
    };
    let read =
        |file: &str| fs::read_to_string(Path::new(&cases).join("puzzles").join(file)).unwrap();
    let (levels, table) = (read("microban.txt"), read("expected.tsv"));
    let lengths = String::from_iter(
        table
            .lines()
            .skip(1)
            .map(|row| row.split('\t').nth(1).unwrap().to_owned() + "\n"),
    );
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
    let embedded = [
        (
            "six spent keys, never stuck",
            dungeon,
            "doors = { D = 'k' }\nspent = 'k'\nnever-stuck = true",
        ),
        (
            "ten coins, 21×21 maze",
            text(&scattered(&shapes::perfect(21, 1, rng), &coins(10), rng)),
            "collect = 'c'",
        ),
        (
            "ten coins, 21×21 open",
            text(&scattered(&shapes::open(21), &coins(10), rng)),
            "collect = 'c'",
        ),
    ];
    for (name, level, settings) in embedded {
        let cost = Cost::least((0..ROUNDS).map(|_| fresh_build(&consumer, &level, settings).0));
        println!(
            "{name:28}{cost}: {:.2} of that",
            cost.seconds / yardstick.seconds
        );
    }

    let boxes = Consumer::new("bench_boxes", "", "");

    let build = |level: &str| {
        boxes.write("mazes/maze.txt", level);
        boxes.write("mazes/mazes.toml", "start = '@'\ngoal = []\nwall = '#'");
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
        build("@$x#");
        let (cost, found) = build(YARD);
        println!(
            "{name:28}{cost}: {:.2} of that; {found}",
            cost.seconds / yardstick.seconds
        );
    }

    pack(yardstick);

    // The doors stand in a row before the goal, so every key is needed, and all lie free.
    let keys: Vec<String> = (0..16).map(|key| format!("k{key}")).collect();
    let mut corridor = shapes::open(40);
    corridor[38][24..].fill(true);
    corridor[39][23..39].fill(true);
    let mut keyed = scattered(&corridor, &keys, rng);
    (0..17).for_each(|door| {
        keyed[39][23 + door] = if door < 16 {
            format!("D{door}")
        } else {
            ".".to_owned()
        }
    });
    keyed[38][23] = "#".to_owned();
    let doors = (0..16)
        .map(|key| format!("D{key} = 'k{key}'"))
        .collect::<Vec<_>>()
        .join(", ");
    let solved = [
        (
            "16 coins, 40×40 open",
            scattered(&shapes::open(40), &coins(16), rng),
            "collect = 'c'".to_owned(),
        ),
        (
            "16 keys, 40×40 open",
            keyed,
            format!("doors = {{ {doors} }}"),
        ),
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
