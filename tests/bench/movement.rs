//! Each kind of movement, table and rule on whole maps, beside a search for the same in C++ `constexpr`.

use crate::common::consumer::Consumer;
use crate::common::shapes;
use crate::maps::{Map, far_ended};
use crate::measure::{Cost, ROUNDS, build, cpp, summarise};
use fastrand::Rng;
use std::process::Command;
use std::time::Instant;

/// Each row's name, its function in `baselines.cpp`, and its settings.
const ROWS: [(&str, &str, &str); 6] = [
    (
        "diagonals at 70 and 99",
        "octile",
        "diagonals = 'no-walls'\nstep-cost = 70\ndiagonal-cost = 99",
    ),
    ("turn cost 2", "turns", "turn-cost = 2"),
    ("terrain costs", "terrain", "costs = { '~' = 3, '^' = 5 }"),
    (
        "three keys",
        "keys",
        "doors = { X = 'x', Y = 'y', Z = 'z' }",
    ),
    (
        "distance and flow",
        "tables",
        "tables = ['distance', 'flow']",
    ),
    ("connected", "connected", "connected = true"),
];

/// Terrain lies in patches of 8×8. Three rings of doors stand round the goal, and their keys anywhere outside.
fn dressed(map: &Map, row: &str) -> Vec<Vec<char>> {
    let mut symbols = map.symbols();
    let rng = &mut Rng::with_seed(11);
    let cells = map.by_distance(map.goal);
    if row == "terrain" {
        let patches: Vec<char> = (0..1 << 16)
            .map(|_| ['.', '.', '~', '^'][rng.usize(..4)])
            .collect();
        cells
            .iter()
            .for_each(|&(_, (row, col))| symbols[row][col] = patches[row / 8 * 256 + col / 8]);
    }
    for (ring, key) in [(2, 'x'), (4, 'y'), (6, 'z')]
        .into_iter()
        .filter(|_| row == "keys")
    {
        let doors = cells.iter().filter(|&&(steps, _)| steps == ring);
        doors.for_each(|&(_, (row, col))| symbols[row][col] = key.to_ascii_uppercase());
        let (row, col) = cells[rng.usize(200..cells.len())].1;
        symbols[row][col] = key;
    }
    symbols
}

/// One build of a maze that no cache holds, and the cost of its route.
pub fn fresh_build(consumer: &Consumer, maze: &str, settings: &str) -> (Cost, String) {
    consumer.write("mazes/maze.txt", "S.G");
    consumer.write("mazes/mazes.toml", "");
    build(consumer);
    consumer.write("mazes/maze.txt", maze);
    consumer.write("mazes/mazes.toml", settings);
    let cost = build(consumer);
    (
        cost,
        String::from_utf8(
            Command::new(consumer.program("debug"))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap(),
    )
}

pub fn printing_cost(name: &str) -> Consumer {
    let consumer = Consumer::new(name, "", "");
    consumer.write(
        "src/main.rs",
        "mod mazes;\nfn main() { print!(\"{}\", mazes::maze::MAZE.route().unwrap().cost()); }",
    );
    consumer
}

pub fn run() {
    let consumer = printing_cost("bench_movement");
    let maps = far_ended();
    let base = Cost::least((0..ROUNDS).map(|_| fresh_build(&consumer, "S..G", "").0));
    let tiny = Map::corners("", shapes::open(2));
    let Some(cpp_base) = cpp(&consumer, "plain", &tiny.symbols(), &tiny, "2") else {
        return;
    };
    println!("whole builds; with a tiny maze they take {base} and {cpp_base}");
    let only = std::env::var("CONSTMAZE_ROW").unwrap_or_default();
    for (name, function, settings) in ROWS.into_iter().filter(|row| row.1.starts_with(&only)) {
        let mut whole = Vec::new();
        // The public maps are small enough for a build's fixed cost to weigh, so the floods get a larger one too.
        let large = Map::corners("rooms of 513", shapes::rooms(513, &mut Rng::with_seed(513)));
        let is_a_flood = matches!(function, "tables" | "connected");
        for map in maps.iter().chain(is_a_flood.then_some(&large)) {
            let symbols = dressed(map, function);
            let text: String = symbols
                .iter()
                .flat_map(|row| row.iter().chain(&['\n']))
                .collect();
            let round = |_| {
                let (ours, cost) = fresh_build(&consumer, &text, &(map.ends() + settings));
                [
                    ours,
                    cpp(&consumer, function, &symbols, map, &cost).unwrap(),
                ]
            };
            let rounds: Vec<[Cost; 2]> = (0..ROUNDS).map(round).collect();
            let [ours, theirs] =
                [0, 1].map(|which| Cost::least(rounds.iter().map(|round| round[which])));
            println!("{name:24}{:14}{ours}, g++ {theirs}", map.name);
            whole.push(theirs.seconds / ours.seconds);
        }
        summarise("g++", &whole[..maps.len()]);
    }
}

/// The largest maps that the limits promise, and the search that gives up.
pub fn size() {
    let consumer = printing_cost("bench_size");
    let rng = &mut Rng::with_seed(1024);
    let rooms = shapes::rooms(410, rng);
    let cell = |row: usize, col: usize| match rooms.get(row).and_then(|line| line.get(col)) {
        Some(false) if (row / 8 * 7 + col / 8 * 3).is_multiple_of(5) => '~',
        Some(false) => '.',
        _ => '#',
    };
    let text: String = (0..1024)
        .flat_map(|row| (0..1024).map(move |col| cell(row, col)).chain(['\n']))
        .collect();
    println!(
        "1024×1024 with {} open cells, whole builds without a warning",
        text.matches(['.', '~']).count()
    );
    for settings in [ROWS[0].2, ROWS[1].2, "costs = { '~' = 3 }"] {
        let ends = "wall = '#'\nother = 'floor'\nstart-at = [0, 0]\ngoal-at = [409, 409]\n";
        println!(
            "{}  {}",
            fresh_build(&consumer, &text, &format!("{ends}{settings}")).0,
            settings.replace('\n', ", ")
        );
    }
    consumer.write("mazes/maze.txt", shapes::packed(&shapes::open(6)));
    consumer.write("mazes/mazes.toml", "search = 'dfs'");
    let began = Instant::now();
    assert!(consumer.errors("build").contains("used up its budget"));
    println!(
        "{:6.2} s for `dfs` to give up on an open 6×6",
        began.elapsed().as_secs_f64()
    );
}
