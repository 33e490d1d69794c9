//! What constmaze costs, beside its baselines in the same run. `cargo bench -- NAME…` runs only those parts.

#[path = "../common/mod.rs"]
mod common;
mod measure;

use common::consumer::{Consumer, ROOT};
use common::shapes::{self, Walls};
use constmaze::{Cell, GridMut, Movement};
use fastrand::Rng;
use measure::{Cost, ROUNDS, Solver, build, build_checked, corpus_file, time};
use std::hint::black_box;
use std::time::Instant;

const SIDE: usize = 513;

fn main() {
    let parts: [(&str, fn()); 8] = [
        ("compile", compile),
        ("rebuild", rebuild),
        ("scale", scale),
        ("huge", huge),
        ("extras", extras),
        ("clean", clean),
        ("judge", judge),
        ("run-time", run_time),
    ];
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    for (name, part) in parts
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n== {name}");
        part();
    }
}

fn five_mazes() -> [(&'static str, Walls); 5] {
    let rng = &mut Rng::with_seed(3984);
    let random = std::iter::repeat_with(|| shapes::random(SIDE, SIDE, 25, rng))
        .find(|walls| shapes::steps(walls).is_some())
        .unwrap();
    [
        ("open", shapes::open(SIDE)),
        ("25% walls", random),
        ("rooms", shapes::rooms(SIDE, rng)),
        ("wide corridors", shapes::perfect(SIDE, 16, rng)),
        ("perfect", shapes::perfect(SIDE, 1, rng)),
    ]
}

fn summarise(rival: &str, ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "against {rival}: {mean:.1}× by geometric mean, {:.1}× at worst",
        ratios.iter().copied().fold(f64::INFINITY, f64::min)
    );
}

fn compile() {
    let solvers: Vec<Solver> = [Solver::ours(), Solver::textbook()]
        .into_iter()
        .chain(Solver::cpp())
        .collect();
    if solvers.len() < 3 {
        println!("g++ is missing, so the C++ baseline is skipped");
    }
    let mut bases: Vec<Cost> = solvers.iter().map(Solver::base).collect();
    println!("what a {SIDE}×{SIDE} maze adds to a build, and the compiler's peak memory");
    println!(
        "{:15}{:>17}{:>26}{:>26}",
        "", "constmaze", "textbook const fn", "g++ constexpr"
    );
    let mut ratios = vec![Vec::new(); solvers.len()];
    for (name, walls) in five_mazes() {
        let rounds: Vec<Vec<Cost>> = (0..ROUNDS)
            .map(|_| solvers.iter().map(|solver| solver.afresh(&walls)).collect())
            .collect();
        // A base that was timed in a slow moment would flatter whichever solver adds least.
        bases
            .iter_mut()
            .zip(&solvers)
            .for_each(|(base, solver)| *base = Cost::least([*base, solver.base()]));
        let added = |solver: usize| {
            Cost::least(rounds.iter().map(|round| round[solver])).over(bases[solver])
        };
        print!("{name:15}{}", added(0));
        for (solver, ratios) in ratios.iter_mut().enumerate().skip(1) {
            ratios.push(added(solver).seconds / added(0).seconds);
            print!(" {} {:6.1}×", added(solver), ratios[ratios.len() - 1]);
        }
        println!();
    }
    ["the textbook", "g++"]
        .iter()
        .zip(&ratios[1..])
        .for_each(|(rival, ratios)| summarise(rival, ratios));
}

fn rebuild() {
    let (consumer, rng) = (
        Consumer::new("bench_many", "", "").listing(),
        &mut Rng::with_seed(500),
    );
    build(&consumer);
    let mut steps = [0; 500];
    let mut rewrite = |levels: std::ops::Range<usize>| {
        for level in levels {
            let walls = shapes::perfect(33, 1, rng);
            steps[level] = shapes::steps(&walls).unwrap();
            consumer.write(&format!("mazes/level{level}.txt"), shapes::packed(&walls));
        }
        let cost = build(&consumer);
        assert_eq!(
            consumer.run(),
            steps
                .iter()
                .enumerate()
                .map(|(level, steps)| format!("level{level} Some({steps})\n"))
                .collect::<String>()
        );
        cost
    };
    let first = rewrite(0..500);
    let again = Cost::least((0..ROUNDS).map(|_| rewrite(250..251)));
    println!(
        "500 mazes of 33×33, with the dependencies built: {first}\nafter editing one: {again}, {:.2} of the time",
        again.seconds / first.seconds
    );
}

fn scale() {
    let solver = Solver::ours();
    let base = solver.base();
    for (name, shape) in [
        ("open", shapes::open as fn(usize) -> Walls),
        ("snake", |side| shapes::snake(side, side)),
    ] {
        let [small, large] = [405, 1281]
            .map(|side| Cost::least((0..ROUNDS).map(|_| solver.afresh(&shape(side)))).over(base));
        let memory = large
            .megabytes
            .zip(small.megabytes)
            .map_or(f64::NAN, |(large, small)| large / small);
        println!(
            "{name:6} 405×405 {small}, 1281×1281 {large}: {:.1}× the time, {memory:.1}× the memory",
            large.seconds / small.seconds
        );
    }
}

fn huge() {
    let solver = Solver::ours();
    println!("whole builds, each without a warning");
    println!("2049×2049 open   {}", solver.afresh(&shapes::open(2049)));
    println!(
        "2049×2049 snake  {}",
        solver.afresh(&shapes::snake(2049, 2049))
    );
    let Some(picture) = corpus_file("png/perfect2k.png") else {
        return println!(
            "perfect2k.png is skipped: CONSTMAZE_CORPUS does not name the public corpus"
        );
    };
    let consumer = Consumer::new("bench_png", "\"png\"", "").listing();
    build(&consumer);
    consumer.write("mazes/maze.png", picture);
    println!("perfect2k.png    {}", build_checked(&consumer, 24668));
}

/// The settings that search the whole maze.
fn extras() {
    let consumer = Consumer::new("bench_extras", "", "").listing();
    build(&consumer);
    let (walls, octile) = (
        shapes::perfect(SIDE, 1, &mut Rng::with_seed(1)),
        "diagonals = \"no-walls\"\nstep-cost = 70\ndiagonal-cost = 99",
    );
    println!("whole builds of one {SIDE}×{SIDE} perfect maze");
    for (round, settings) in [
        "",
        "unique = true",
        "connected = true",
        "tables = [\"distance\", \"flow\"]",
        octile,
    ]
    .into_iter()
    .enumerate()
    {
        // A comment moves the rows to other lines, so that no result is cached.
        consumer.write(
            "mazes/maze.txt",
            "//\n".repeat(round) + &shapes::packed(&walls),
        );
        consumer.write("mazes/mazes.toml", settings);
        println!(
            "{}  {}",
            build_checked(&consumer, shapes::steps(&walls).unwrap()),
            settings.replace('\n', ", ")
        );
    }
}

fn clean() {
    let (mut ours, mut empty) = (
        Consumer::new("bench_clean", "", "").listing(),
        Consumer::bare("bench_empty", ""),
    );
    ours.write("mazes/maze.txt", "0 1\n0 0\n");
    empty.write("build.rs", "fn main() {}");
    empty.write("src/main.rs", "fn main() {}");
    let from_nothing = |consumer: &mut Consumer, round: usize| {
        consumer.target = consumer.path(&format!("target{round}"));
        build(consumer)
    };
    let rounds: Vec<[Cost; 2]> = (0..ROUNDS)
        .map(|round| {
            [
                from_nothing(&mut ours, round),
                from_nothing(&mut empty, round),
            ]
        })
        .collect();
    let [ours, empty] = [0, 1].map(|which| Cost::least(rounds.iter().map(|round| round[which])));
    println!(
        "a clean build with one small maze: {ours}\nan empty crate and build script:   {empty}, so {:.1}×",
        ours.seconds / empty.seconds
    );
}

fn judge() {
    let (folder, sample) = (
        Consumer::bare("bench_judge", ""),
        format!("{ROOT}/mazes/poj3984.txt"),
    );
    let cost = Cost::least((0..ROUNDS).map(|_| {
        time(
            &folder,
            env!("CARGO_BIN_EXE_constmaze"),
            &["solve", &sample],
        )
    }));
    println!(
        "constmaze solve on POJ 3984's sample: {:.1} ms, {:.1} MB (the judge allows 1000 ms and 64 MB)",
        cost.seconds * 1000.0,
        cost.megabytes.unwrap_or(f64::NAN)
    );
}

fn run_time() {
    let fastest = |search: &mut dyn FnMut() -> Option<usize>, steps: Option<usize>| {
        let once = |_| {
            let began = Instant::now();
            assert_eq!(black_box(search()), steps);
            began.elapsed().as_secs_f64() * 1000.0
        };
        (0..20).map(once).fold(f64::INFINITY, f64::min)
    };
    let mut ratios = Vec::new();
    for (name, walls) in five_mazes() {
        let (mut cells, mut buffer) = (
            vec![0; SIDE * SIDE],
            vec![0; Movement::new().buffer_len(SIDE, SIDE)],
        );
        let mut map = GridMut::new(SIDE, SIDE, Movement::new(), &mut cells).unwrap();
        (0..SIDE * SIDE).for_each(|at| {
            map.set_wall(Cell::new(at / SIDE, at % SIDE), walls[at / SIDE][at % SIDE])
                .unwrap()
        });
        let (start, goals, steps) = (
            Cell::new(0, 0),
            [Cell::new(SIDE - 1, SIDE - 1)],
            shapes::steps(&walls),
        );
        let ours = fastest(
            &mut || {
                black_box(map.grid())
                    .solve(start, &goals, &mut buffer)
                    .ok()
                    .map(|route| route.steps())
            },
            steps,
        );
        let theirs = fastest(&mut || shapes::steps(black_box(&walls)), steps);
        ratios.push(theirs / ours);
        println!(
            "{name:15} Grid::solve {ours:6.2} ms, pathfinding::bfs {theirs:6.2} ms, {:6.1}×",
            theirs / ours
        );
    }
    summarise("pathfinding::bfs", &ratios);
}
