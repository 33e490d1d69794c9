//! Times a command, and what a maze adds to a build.

use crate::common::consumer::{Consumer, without_warning};
use crate::common::shapes::{self, Walls};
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
/// A difference between two builds that is smaller than this is not resolved, and counts as this much.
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

    pub fn over(self, base: Cost) -> Cost {
        Cost {
            seconds: (self.seconds - base.seconds).max(RESOLUTION),
            ..self
        }
    }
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

/// A way of solving a maze while compiling.
pub enum Solver {
    Ours(Consumer),
    Textbook(Consumer),
    Cpp(Consumer),
}

impl Solver {
    pub fn ours() -> Self {
        Self::Ours(Consumer::new("bench_ours", "", "").listing())
    }

    pub fn textbook() -> Self {
        Self::Textbook(Consumer::bare("bench_textbook", ""))
    }

    pub fn cpp() -> Option<Self> {
        Command::new("g++")
            .arg("--version")
            .output()
            .ok()
            .map(|_| Self::Cpp(Consumer::bare("bench_cpp", "")))
    }

    /// One build with this maze in place of the last.
    pub fn compile(&self, walls: &Walls) -> Cost {
        let (side, steps) = (walls.len(), shapes::steps(walls).unwrap());
        match self {
            Self::Ours(consumer) => {
                consumer.write("mazes/maze.txt", shapes::packed(walls));
                build_checked(consumer, steps)
            }
            Self::Textbook(consumer) => {
                let grid: Vec<Vec<u8>> = walls
                    .iter()
                    .map(|row| row.iter().map(|&wall| wall.into()).collect())
                    .collect();
                consumer.write(
                    "src/main.rs",
                    format!(
                        "{}\nconst N: usize = {side};\nconst GRID: [[u8; N]; N] = {grid:?};\n",
                        include_str!("textbook.rs")
                    ),
                );
                build_checked(consumer, steps)
            }
            Self::Cpp(consumer) => {
                let (border, rows) = ("1".repeat(side + 2), shapes::packed(walls));
                let grid: String = rows.lines().map(|row| format!("1{row}1")).collect();
                consumer.write(
                    "maze.h",
                    format!("constexpr int N = {side}, STEPS = {steps};\n#define GRID \"{border}{grid}{border}\"\n"),
                );
                consumer.write("tuned.cpp", include_str!("tuned.cpp"));
                time(
                    consumer,
                    "g++",
                    &[
                        "-std=c++20",
                        "-fconstexpr-loop-limit=100000000",
                        "-fconstexpr-ops-limit=100000000000",
                        "-c",
                        "tuned.cpp",
                    ],
                )
            }
        }
    }

    /// A build with a tiny maze. Changing the size each time defeats the incremental cache.
    pub fn base(&self) -> Cost {
        Cost::least((2..8).map(|side| self.compile(&shapes::open(side))))
    }

    /// A build with this maze, after one with a tiny maze.
    pub fn afresh(&self, walls: &Walls) -> Cost {
        self.compile(&shapes::open(2));
        self.compile(walls)
    }
}

pub fn corpus_file(name: &str) -> Option<Vec<u8>> {
    fs::read(
        Path::new(&std::env::var_os("CONSTMAZE_CORPUS")?)
            .join("mazes")
            .join(name),
    )
    .ok()
}
