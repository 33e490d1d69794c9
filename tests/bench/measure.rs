//! Times a command, and what a maze adds to a build.

use crate::common::consumer::{Consumer, without_warning};
use crate::common::shapes;
use crate::maps::Map;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;
use std::{fmt, fs};

const GNU_TIME: &str = "/usr/bin/time";
static HAS_GNU_TIME: LazyLock<bool> = LazyLock::new(|| {
    Command::new(GNU_TIME)
        .arg("--version")
        .output()
        .is_ok_and(|output| output.status.success())
});
/// Each figure is the least of so many runs, since noise only ever adds time.
pub const ROUNDS: usize = 3;
/// A difference between two builds that is smaller than this is not resolved.
const RESOLUTION: f64 = 0.05;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak of the largest process, where GNU time is there to tell.
    pub megabytes: Option<f64>,
}

impl Cost {
    pub fn least(costs: impl IntoIterator<Item = Cost>) -> Cost {
        costs
            .into_iter()
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            .unwrap()
    }

    /// The time that this adds to a base, or that it is under the floor.
    pub fn over(self, base: Cost) -> String {
        match self.seconds - base.seconds {
            ..RESOLUTION => format!("under {RESOLUTION} s"),
            added => format!("{added:.2} s"),
        }
    }
}

pub fn summarise(rival: &str, ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    println!("against {rival}: {mean:.2}× by geometric mean, {worst:.2}× at worst");
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:6.2} s {:>5} MB",
            self.seconds,
            self.megabytes
                .map_or("?".to_owned(), |megabytes| format!("{megabytes:.0}"))
        )
    }
}

/// Runs a program in a crate's folder. It must succeed without a warning.
pub fn time(consumer: &Consumer, program: &str, args: &[&str]) -> Cost {
    let mut command = consumer.command(if *HAS_GNU_TIME { GNU_TIME } else { program });
    if *HAS_GNU_TIME {
        command.args(["-f", "%M", "-o", "peak", program]);
    }
    let began = Instant::now();
    let output = command.args(args).output().unwrap();
    let seconds = began.elapsed().as_secs_f64();
    without_warning(output);
    let kilobytes = fs::read_to_string(consumer.path("peak"))
        .ok()
        .and_then(|peak| peak.trim().parse::<f64>().ok());
    Cost {
        seconds,
        megabytes: kilobytes.map(|kilobytes| kilobytes / 1024.0),
    }
}

pub fn build(consumer: &Consumer) -> Cost {
    time(consumer, env!("CARGO"), &["build"])
}

/// Builds a crate whose one maze must come out at `steps`.
pub fn build_checked(consumer: &Consumer, steps: usize) -> Cost {
    let cost = build(consumer);
    let printed = Command::new(consumer.program("debug"))
        .output()
        .unwrap()
        .stdout;
    assert_eq!(
        String::from_utf8_lossy(&printed),
        format!("maze Some({steps})\n")
    );
    cost
}

/// A search of `baselines.cpp`, which must find this cost. Of two ways to make its arrays, the faster counts.
pub fn cpp(
    folder: &Consumer,
    search: &str,
    symbols: &[Vec<char>],
    map: &Map,
    cost: &str,
) -> Option<Cost> {
    if Command::new("g++").arg("--version").output().is_err() {
        println!("g++ is missing, so the C++ baseline is skipped");
        return None;
    }
    let width = symbols[0].len() + 2;
    let border = "#".repeat(width);
    let rows: String = symbols
        .iter()
        .map(|row| format!("#{}#", String::from_iter(row)))
        .collect();
    let open = rows.matches(|cell| cell != '#').count();
    let [start, goal] = [map.start, map.goal].map(|(row, col)| (row + 1) * width + col + 1);
    let cells = width * (symbols.len() + 2);
    let numbers = format!(
        "W = {width}, CELLS = {cells}, OPEN = {open}, START = {start}, GOAL = {goal}, COST = {cost}"
    );
    folder.write("maze.h", format!("constexpr int {numbers};\n#define SEARCH {search}\n#define GRID \"{border}{rows}{border}\"\n"));
    folder.write("baselines.cpp", include_str!("baselines.cpp"));
    let limits = [
        "-fconstexpr-loop-limit=100000000",
        "-fconstexpr-ops-limit=100000000000",
    ];
    let arrays = if matches!(search, "plain" | "connected") {
        &["-DARRAY=SPARSE"][..]
    } else {
        &["-DARRAY=SPARSE", "-DARRAY=ZEROED"]
    };
    Some(Cost::least(arrays.iter().map(|array| {
        time(
            folder,
            "g++",
            &[
                "-std=c++20",
                limits[0],
                limits[1],
                array,
                "-c",
                "baselines.cpp",
            ],
        )
    })))
}

/// A build with the textbook search for this map, after one with a tiny map, which defeats the incremental cache.
pub fn textbook(map: &Map) -> Cost {
    let consumer = Consumer::bare("bench_textbook", "");
    let compile = |map: &Map| {
        let grid: Vec<Vec<u8>> = map
            .walls
            .iter()
            .map(|row| row.iter().map(|&wall| wall.into()).collect())
            .collect();
        let rows = grid.len();
        let cols = grid[0].len();
        let start = map.start;
        let goal = map.goal;
        let source = include_str!("textbook.rs");
        consumer.write(
            "src/main.rs",
            format!(
                "{source}\nconst ROWS: usize = {rows};\nconst COLS: usize = {cols};\nconst START: (usize, usize) = {start:?};\n\
                 const GOAL: (usize, usize) = {goal:?};\nconst GRID: [[u8; COLS]; ROWS] = {grid:?};\n"
            ),
        );
        build_checked(&consumer, map.steps())
    };
    compile(&Map::corners("", shapes::open(2)));
    compile(map)
}

pub fn corpus_file(name: &str) -> Option<Vec<u8>> {
    fs::read(
        Path::new(&std::env::var_os("CONSTMAZE_CORPUS")?)
            .join("mazes")
            .join(name),
    )
    .ok()
}
