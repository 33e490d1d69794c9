//! What constmaze costs, beside its baselines in the same run. `cargo bench -- NAME…` runs only those parts.

#[path = "../common/mod.rs"]
mod common;
mod firmware;
mod games;
mod levels;
mod maps;
mod measure;
mod movement;
mod run_time;

use common::consumer::{Consumer, ROOT};
use common::editors;
use common::shapes::{self, Walls};
use fastrand::Rng;
use maps::Map;
use measure::{Cost, ROUNDS, build, build_checked, corpus_file, cpp, summarise, textbook, time};
use movement::{fresh_build, printing_cost};

const SIDE: usize = 513;

fn main() {
    let parts: &[(&str, fn())] = &[
        ("compile", compile),
        ("rebuild", rebuild),
        ("scale", scale),
        ("huge", huge),
        ("movement", movement::run),
        ("size", movement::size),
        ("levels", levels::run),
        ("puzzles", levels::puzzles),
        ("games", games::run),
        ("editors", editors),
        ("firmware", firmware::run),
        ("clean", clean),
        ("judge", judge),
        ("split", split),
        ("run-time", || run_time::run(&plain_maps())),
    ];
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    for (name, part) in parts
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n== {name}");
        part();
    }
}

/// Five seeded mazes from corner to corner, the same between random cells, and any public maps.
fn plain_maps() -> Vec<Map> {
    let rng = &mut Rng::with_seed(3984);
    let random = std::iter::repeat_with(|| shapes::random(SIDE, SIDE, 25, rng))
        .find(|walls| shapes::steps(walls).is_some());
    let five = [
        Map::corners("open", shapes::open(SIDE)),
        Map::corners("25% walls", random.unwrap()),
        Map::corners("rooms", shapes::rooms(SIDE, rng)),
        Map::corners("wide corridors", shapes::perfect(SIDE, 16, rng)),
        Map::corners("perfect", shapes::perfect(SIDE, 1, rng)),
    ];
    let moved = five.each_ref().map(|map| map.with_random_ends(rng));
    five.into_iter()
        .chain(moved)
        .chain(maps::public().into_iter().flatten())
        .collect()
}

/// The least of some whole builds of a map, whose steps are checked.
fn ours(consumer: &Consumer, map: &Map, rounds: usize) -> Cost {
    Cost::least((0..rounds).map(|_| {
        let (cost, steps) = fresh_build(consumer, &shapes::packed(&map.walls), &map.ends());
        assert_eq!(steps, map.steps().to_string());
        cost
    }))
}

fn compile() {
    let consumer = printing_cost("bench_ours");
    let base = ours(&consumer, &Map::corners("", shapes::open(2)), ROUNDS);
    println!(
        "whole builds: constmaze (and what the maze adds), a textbook const fn, and g++ constexpr"
    );
    let mut ratios = [Vec::new(), Vec::new()];
    for map in plain_maps() {
        let ours = ours(&consumer, &map, ROUNDS);
        print!("{:28}{ours} ({:12})", map.name, ours.over(base));
        let in_cpp: Option<Vec<Cost>> = (0..ROUNDS)
            .map(|_| {
                cpp(
                    &consumer,
                    "plain",
                    &map.symbols(),
                    &map,
                    &map.steps().to_string(),
                )
            })
            .collect();
        for (rival, ratios) in [Some(textbook(&map)), in_cpp.map(Cost::least)]
            .into_iter()
            .flatten()
            .zip(&mut ratios)
        {
            ratios.push(rival.seconds / ours.seconds);
            print!(" {rival} {:5.1}×", rival.seconds / ours.seconds);
        }
        println!();
    }
    ["the textbook", "g++"]
        .iter()
        .zip(&ratios)
        .for_each(|(rival, ratios)| summarise(rival, ratios));
}

fn rebuild() {
    let consumer = Consumer::new("bench_many", "", "").listing();
    let rng = &mut Rng::with_seed(500);
    consumer.write("mazes/level0.txt", "S.G");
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
    let consumer = printing_cost("bench_ours");
    for (name, shape) in [
        ("open", shapes::open as fn(usize) -> Walls),
        ("snake", |side| shapes::snake(side, side)),
    ] {
        let [small, large] =
            [405, 1281].map(|side| ours(&consumer, &Map::corners(name, shape(side)), ROUNDS));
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
    let consumer = printing_cost("bench_ours");
    let whole = |walls: Walls| ours(&consumer, &Map::corners("", walls), 1);
    println!("whole builds, each without a warning");
    println!("2049×2049 open   {}", whole(shapes::open(2049)));
    println!("2049×2049 snake  {}", whole(shapes::snake(2049, 2049)));
    let Some(picture) = corpus_file("png/perfect2k.png") else {
        return println!(
            "perfect2k.png is skipped: CONSTMAZE_CORPUS does not name the public corpus"
        );
    };
    let consumer = Consumer::new("bench_png", "\"png\"", "").listing();
    consumer.write("mazes/maze.png", "S.G");
    build(&consumer);
    consumer.write("mazes/maze.png", picture);
    println!("perfect2k.png    {}", build_checked(&consumer, 24668));
}

/// Projects of about 1 MB and 4 MB, read by a build script that is not optimised. Their search takes next to no time.
fn editors() {
    let consumer = Consumer::new("bench_editors", "\"editors\"", "").listing();
    consumer.write(
        "mazes/mazes.toml",
        format!("{}\njoin = true", editors::NAMES),
    );
    for side in [321, 641, 1281] {
        let walls = shapes::rooms(side, &mut Rng::with_seed(3984));
        let steps = shapes::steps(&walls).unwrap();
        for (name, text) in [
            ("TMX", editors::tmx(&walls, "csv", false)),
            ("Tiled JSON", editors::tiled_json(&walls, "csv")),
            ("LDtk", editors::ldtk(&walls, 64)),
        ] {
            if (800_000..5_000_000).contains(&text.len()) {
                consumer.write(
                    "mazes/maze.map",
                    editors::ldtk(&vec![vec![false, true], vec![false; 2]], 2),
                );
                build(&consumer);
                consumer.write("mazes/maze.map", &text);
                println!(
                    "{name:10} {side}×{side} {:.1} MB  {}",
                    text.len() as f64 / 1e6,
                    build_checked(&consumer, steps)
                );
            }
        }
    }

    // The shapes keep clear of the top row and the last column, so the steps are those of an open grid.
    let (side, rng) = (321, &mut Rng::with_seed(3984));
    let forms = [
        "",
        "<ellipse/>",
        r#"<polygon points="0,0 14,3 9,15 -4,8"/>"#,
        r#"<polyline points="0,0 12,2 15,14"/>"#,
    ];
    let shape = |index: usize| {
        let [x, y] = [(); 2].map(|()| rng.usize(48..8 * side - 48));
        let [width, height, degrees] = [rng.u32(1..20), rng.u32(1..20), rng.u32(..360)];
        let form = forms[index % forms.len()];
        format!(
            r#"<object type="Wall" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{degrees}">{form}</object>"#
        )
    };
    let objects: String = (0..10_000).map(shape).collect();
    let mut walls = shapes::open(side);
    walls[1][1] = true;
    let bare = editors::tmx(&walls, "zlib", false);
    let texts = [
        bare.clone(),
        bare.replace("</objectgroup>", &(objects + "</objectgroup>")),
    ];
    let [without, with] = texts.map(|text| {
        consumer.write("mazes/maze.map", text);
        let command = time(
            &consumer,
            env!("CARGO_BIN_EXE_constmaze"),
            &["check", "mazes"],
        );
        (build_checked(&consumer, 2 * (side - 1)), command)
    });
    println!(
        "10,000 shapes on {side}×{side}  {}, {:.1}× the same map without them; the command {}",
        with.0,
        with.0.seconds / without.0.seconds,
        with.1
    );
}

fn clean() {
    let mut ours = Consumer::new("bench_clean", "", "").listing();
    let mut editors = Consumer::new("bench_clean", "\"editors\"", "").listing();
    let mut empty = Consumer::bare("bench_empty", "");
    ours.write("mazes/maze.txt", "0 1\n0 0\n");
    editors.write("mazes/maze.txt", "0 1\n0 0\n");
    empty.write("build.rs", "fn main() {}");
    empty.write("src/main.rs", "fn main() {}");
    let from_nothing = |consumer: &mut Consumer, round: usize| {
        consumer.target = consumer.path(&format!("target{round}"));
        build(consumer)
    };
    let least = |consumer: &mut Consumer| {
        Cost::least((0..ROUNDS).map(|round| from_nothing(consumer, round)))
    };
    let empty = least(&mut empty);
    println!("an empty crate and build script:   {empty}");
    for (name, cost) in [
        ("a clean build with one small maze:", least(&mut ours)),
        ("the same with `editors`:", least(&mut editors)),
    ] {
        println!("{name:34} {cost}, so {:.1}×", cost.seconds / empty.seconds);
    }
}

fn judge() {
    let folder = Consumer::bare("bench_judge", "");
    let sample = format!("{ROOT}/mazes/poj3984.txt");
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

/// What it costs in rustc's interpreter to split a hot loop into functions.
fn split() {
    let consumer = Consumer::bare("bench_split", "");
    let flood = |side: usize, form: usize| {
        let consts = format!("const SIDE: usize = {side};\nconst FORM: usize = {form};\n");
        consumer.write(
            "src/main.rs",
            format!("{}{consts}", include_str!("split.rs")),
        );
        build_checked(&consumer, 2 * (side - 1))
    };
    let [whole, slices, calls] = [0, 1, 2].map(|form| {
        Cost::least((0..ROUNDS).map(|_| {
            flood(2, form);
            flood(SIDE, form)
        }))
    });
    println!("a flood of {SIDE}×{SIDE} in one function, with its arrays as locals: {whole}");
    for (name, cost) in [
        ("with the arrays in its caller", slices),
        ("with a call for each move", calls),
    ] {
        println!("{name:30} {cost}, so {:.2}×", cost.seconds / whole.seconds);
    }
}
