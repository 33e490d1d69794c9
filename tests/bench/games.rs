//! A `Game` in a build script beside const rules in rustc, and optimised beside `pathfinding`.

use crate::common::consumer::{Consumer, without_warning};
use crate::measure::{Cost, ROUNDS, time};
use std::fs;

const TINY: &str = "#####\n#@$.#\n#####\n";
const MEDIUM: &str = "\
#########
#@  ##  #
# $   $ #
#  ## . #
# $ . $ #
#.  # #.#
#########
";
const LARGE: &str = "\
##########
#@  #    #
# $   $  #
#  ## .  #
# $ . $  #
#.  # $ .#
#   #  . #
##########
";

/// So many of the medium level, since one takes a build script too little time to measure.
const COPIES: usize = 60;

/// The seconds that some levels add to a build on one thread, over a tiny one.
fn added(consumer: &Consumer, level: &str) -> f64 {
    let rounds = [(); ROUNDS].map(|()| {
        [TINY, level].map(|text| {
            consumer.write("mazes/pack.txt", text);
            time(consumer, env!("CARGO"), &["build", "--jobs", "1"])
        })
    });
    let [tiny, whole] = [0, 1].map(|kind| Cost::least(rounds.map(|round| round[kind])));
    whole.seconds - tiny.seconds
}

fn in_rustc() -> f64 {
    let consumer = Consumer::sokoban("bench_const_yard");
    let body = "let level = mazes::pack::PUZZLES[0].level(); let mut buffer = vec![mazes::pack::Slot::EMPTY; 100_000];
        print!(\"{}\", mazes::pack::solve(level, sokoban::start(level), &mut buffer).unwrap().states());";
    consumer.write(
        "src/main.rs",
        format!("mod mazes;\nmod sokoban;\nfn main() {{ {body} }}"),
    );
    let seconds = added(&consumer, MEDIUM);
    let states: f64 = consumer.run().parse().unwrap();
    println!(
        "{:44}{states:8} states in {seconds:5.2} s: {:7.0} a second",
        "const rules in rustc",
        states / seconds
    );
    states / seconds
}

fn yard(name: &str, rules: &str) -> Consumer {
    let consumer = Consumer::new(name, "", "");
    let manifest = fs::read_to_string(consumer.path("Cargo.toml")).unwrap();
    consumer.write(
        "Cargo.toml",
        manifest.replacen(" }\n", ", features = [\"std\"] }\npathfinding = \"4\"\n", 1),
    );
    consumer.write("src/rules.rs", rules);
    consumer.register("rules", &["Yard"]);
    consumer.write("src/main.rs", include_str!("yard/main.rs"));
    consumer.write(
        "mazes/mazes.toml",
        "format = 'sokoban'\ngame = 'crate::rules::Yard'",
    );
    consumer
}

/// Sets a game's rate on some levels beside rustc's, and its optimised search beside `pathfinding`'s.
fn compare(consumer: &Consumer, label: &str, levels: &str, in_rustc: f64) {
    let seconds = added(consumer, levels);
    without_warning(consumer.cargo(&["build", "--release"]));
    let program = consumer
        .program("release")
        .into_os_string()
        .into_string()
        .unwrap();
    let printed =
        |search: &str| without_warning(consumer.command(&program).arg(search).output().unwrap());
    let states: f64 = printed("states").parse().unwrap();
    let rate = states / seconds;
    println!(
        "{label:44}{states:8} states in {seconds:5.2} s: {rate:7.0} a second, {:.0}× rustc's",
        rate / in_rustc
    );

    let moves = printed("pathfinding");
    assert!(printed("built") == moves && printed("constmaze") == moves);
    let rounds = [(); ROUNDS]
        .map(|()| ["constmaze", "pathfinding"].map(|search| time(consumer, &program, &[search])));
    let [ours, theirs] = [0, 1].map(|kind| Cost::least(rounds.map(|round| round[kind])));
    println!(
        "  optimised {ours}; pathfinding's bfs {theirs}: {:.2}×",
        theirs.seconds / ours.seconds
    );
}

pub fn run() {
    let slow = in_rustc();
    // More rows of wall keep the copies apart for the cache.
    let copy = |number: usize| format!("{}{MEDIUM}\n", "#########\n".repeat(number));
    let copies = String::from_iter((0..COPIES).map(copy));
    let guide = include_str!("../../src/guide/own-code.md")
        .split("```")
        .nth(1)
        .unwrap();
    for (name, label, rules) in [
        (
            "bench_table_yard",
            "with tables",
            include_str!("yard/rules.rs"),
        ),
        (
            "bench_guide_yard",
            "of the guide",
            guide.strip_prefix("rust").unwrap(),
        ),
    ] {
        let consumer = yard(name, rules);
        compare(
            &consumer,
            &format!("the game {label}, on that level"),
            &copies,
            slow,
        );
        compare(
            &consumer,
            &format!("the game {label}, on a large one"),
            LARGE,
            slow,
        );
    }
}
