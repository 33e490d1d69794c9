//! The `puzzle` setting, in a build and in the command.

use crate::common::consumer::{Consumer, without_warning};
use crate::common::folder::Folder;
use crate::support::{blocks, has, piped, seeded};
use constmaze::Direction;
use constmaze::build::Builder;
use constmaze::mazes::yards;
use fastrand::Rng;
use pathfinding::prelude::{bfs, dijkstra};
use std::collections::BTreeSet;

const ICE: &str = include_str!("../ui/ice.rs");

/// A walled yard, and the moves that Sokoban needs there without any thought of dead cells.
fn yard(rng: &mut Rng) -> (String, Option<usize>) {
    const SIDE: usize = 6;
    let mut inside: Vec<usize> = (0..16).map(|at| (at / 4 + 1) * SIDE + at % 4 + 1).collect();
    rng.shuffle(&mut inside);
    inside.truncate(15);
    let (player, boxes) = (inside[0], BTreeSet::from([inside[1], inside[2]]));
    let first = rng.usize(..4);
    let targets = BTreeSet::from([inside[first], inside[first + 1]]);
    let symbol = |at: usize| {
        let kinds = match at {
            _ if !inside.contains(&at) => "##",
            _ if at == player => "@+",
            _ if boxes.contains(&at) => "$*",
            _ => " .",
        };
        kinds[usize::from(targets.contains(&at))..][..1].to_owned()
            + if at % SIDE == SIDE - 1 { "\n" } else { "" }
    };
    let onward = |(at, boxes): &(usize, BTreeSet<usize>)| {
        Vec::from_iter([-6, 6, 1, -1].into_iter().filter_map(|by| {
            let (next, mut boxes) = (at.wrapping_add_signed(by), boxes.clone());
            let beyond = next.wrapping_add_signed(by);
            let is_free = !boxes.remove(&next) || inside.contains(&beyond) && boxes.insert(beyond);
            (inside.contains(&next) && is_free).then_some((next, boxes))
        }))
    };
    let found = bfs(&(player, boxes.clone()), onward, |state| state.1 == targets);
    (
        (0..SIDE * SIDE).map(symbol).collect(),
        found.map(|path| path.len() - 1),
    )
}

#[test]
fn seeded_yards_have_the_lengths_of_a_plain_search() {
    let rng = &mut seeded(34);
    let yards = Vec::from_iter(
        std::iter::repeat_with(|| yard(rng))
            .filter(|yard| yard.1.is_some())
            .take(20),
    );
    let consumer = Consumer::sokoban("seeded_yards");
    let pack = yards
        .iter()
        .enumerate()
        .map(|(number, yard)| format!("; {number}\n{}\n", yard.0));
    let pack = String::from_iter(pack);
    consumer.write("mazes/pack.txt", &pack);
    assert_eq!(
        consumer.run(),
        String::from_iter(yards.iter().map(|yard| format!("{}\n", yard.1.unwrap())))
    );

    consumer.write(
        "mazes/pack.txt",
        pack + "; The box is in a corner\n#####\n#$ .#\n# @ #\n#####\n",
    );
    has(
        &consumer.errors("check"),
        &[
            "mazes/pack.txt:164: puzzle `pack/21` cannot be won",
            "files = \"pack.txt/21\"",
            "due to 1 previous error",
        ],
    );
}

#[test]
fn the_yards_are_proved() {
    assert_eq!(yards::first::MOVES, [Direction::Right; 2]);
    assert_eq!((yards::second::STEPS, yards::second::COST), (18, 18));
    assert!(
        yards::ALL
            .iter()
            .map(|maze| maze.name())
            .eq(yards::PUZZLES.iter().map(|puzzle| puzzle.name()))
    );
    assert!(yards::first::MAZE.route().is_none());
}

#[test]
fn fares_come_from_fields_and_a_large_state_from_a_hash() {
    let rng = &mut seeded(35);
    let stops: Vec<(usize, u32)> = (0..30).map(|_| (rng.usize(..30), rng.u32(..4))).collect();
    let stop = |(id, (to, fare)): (usize, &(usize, u32))| {
        format!(
            r#"<object id="{}" type="Stop" x="{}" y="4"><properties><property name="to" type="object" value="{}"/><property name="fare" value="{fare}"/></properties></object>"#,
            id + 1,
            8 * id + 4,
            to + 1
        )
    };
    let objects = String::from_iter(stops.iter().enumerate().map(stop));
    let consumer = Consumer::new("fares", "\"editors\"", "");
    consumer.write("mazes/line.tmx", format!(r#"<map width="30" height="1" tilewidth="8" tileheight="8"><objectgroup>{objects}</objectgroup></map>"#));
    consumer.write("mazes/mazes.toml", "wall = []\npuzzle = 'crate'");
    consumer.write(
        "src/main.rs",
        r#"mod mazes;
        type Level = &'static [constmaze::Thing];
        constmaze::state!(struct State([usize; 40]));
        type Move = bool;
        const MOVES: [bool; 2] = [false, true];
        const fn level(map: &constmaze::Map) -> Level { map.things() }
        const fn start(_: &Level) -> State { State([0; 40]) }
        const fn step(stops: &Level, State(state): State, rides: bool) -> Option<State> {
            Some(State([if rides { stops[state[0]].linked("to")[0] } else { state[0] + 1 }; 40]))
        }
        const fn cost(stops: &Level, State(state): State, rides: bool) -> u32 { if rides { stops[state[0]].number("fare").unwrap() as u32 } else { 2 } }
        const fn won(_: &Level, State(state): State) -> bool { state[0] == 29 }
        fn main() { print!("{}", mazes::line::COST); }"#,
    );
    let (_, least) = dijkstra(&0, |&at| [(at + 1, 2), stops[at]], |&at| at == 29).unwrap();
    assert_eq!(consumer.run(), least.to_string());
}

#[test]
fn every_move_costs_move_cost() {
    let consumer = Consumer::new("move_cost", "", "");
    consumer.write("mazes/rink.txt", "@..\n##.\no..\n");
    consumer.write("mazes/mazes.toml", "puzzle = 'crate::ice'");
    consumer.write(
        "src/main.rs",
        "mod ice;\nmod mazes;\nfn main() { print!(\"{}\", mazes::rink::COST); }",
    );
    for (each, whole) in [("= 0", "0"), ("= 10", "30")] {
        consumer.write("src/ice.rs", ICE.replace("u32 = 1", &format!("u32 {each}")));
        assert_eq!(consumer.run(), whole);
    }
}

#[test]
fn without_embed_the_proof_is_a_test_even_in_a_bare_and_strict_library() {
    let consumer = Consumer::new("tested_rules", "", "");
    let lints = "//! Ice.\n#![no_std]\n#![forbid(missing_docs, unused_imports)]\n#![deny(warnings, clippy::all, clippy::pedantic, clippy::nursery)]";
    let modules = "#[allow(clippy::pedantic, clippy::nursery)]\nmod ice;\n/// Mazes.\n#[no_implicit_prelude]\npub mod mazes;";
    consumer.write("src/lib.rs", format!("{lints}\n{modules}\n"));
    consumer.write("src/mazes.rs", "::constmaze::include_mazes!();");
    consumer.write("src/ice.rs", ICE);
    consumer.write("mazes/far/big.txt", "@..\n##.\no..\n");
    consumer.write("mazes/near.txt", "@...o\n");
    consumer.write("mazes/either.txt", "@.o..\n");
    let settings = "puzzle = 'crate::ice'\nmaze = [{ files = 'far/*', embed = false }, { files = 'either.txt', solvable = 'any' }]";
    consumer.write("mazes/mazes.toml", settings);
    has(
        &without_warning(consumer.cargo(&["test", "--lib"])),
        &["mazes::far::big::proof ... ok", "1 passed"],
    );
    if consumer.cargo(&["clippy", "--version"]).status.success() {
        without_warning(consumer.cargo(&["clippy", "--all-targets"]));
    }

    consumer.write("mazes/far/big.txt", "// A comment.\n@..\n#o.\n...\n");
    without_warning(consumer.cargo(&["check"]));
    let output = consumer.cargo(&["test", "--lib"]);
    has(
        &String::from_utf8_lossy(&output.stdout),
        &[
            "mazes/far/big.txt:2: puzzle `far/big` cannot be won",
            "S start, . reached",
            "1 failed",
        ],
    );
}

#[test]
fn only_a_folder_whose_mazes_share_their_rules_has_a_list_of_them() {
    let consumer = Consumer::new("mixed_rules", "", "");
    for name in ["rink/10", "rink/9", "rink/deep/1", "mixed/a", "mixed/b"] {
        consumer.write(&format!("mazes/{name}.txt"), "@...o\n");
    }
    consumer.write("mazes/walk.txt", "S.G\n");
    let settings = "puzzle = 'crate::ice'\nmaze = [{ files = 'walk.txt', puzzle = false }, { files = 'mixed/b.txt', puzzle = 'crate::r#loop' }]";
    consumer.write("mazes/mazes.toml", settings);
    consumer.write("src/ice.rs", ICE);
    let manifest = std::fs::read_to_string(consumer.path("Cargo.toml")).unwrap();
    consumer.write(
        "Cargo.toml",
        manifest
            .replace("2024", "2018")
            .replace("[dependencies]", "resolver = \"2\"\n[dependencies]"),
    );
    let main = |body: &str| {
        consumer.write("src/main.rs", format!("mod ice;\nmod mazes;\nmod r#loop {{ pub use crate::ice::*; }}\nfn main() {{ {body} }}"))
    };
    main(
        "for puzzle in mazes::rink::PUZZLES { print!(\"{} \", puzzle.name()); } print!(\"{} {}\", mazes::walk::STEPS, mazes::mixed::b::STEPS);",
    );
    assert_eq!(consumer.run(), "rink/9 rink/10 rink/deep/1 2 1");
    main("let _ = (mazes::PUZZLES, mazes::mixed::PUZZLES, mazes::mixed::a::ROUTE);");
    has(&consumer.errors("check"), &["due to 3 previous errors"]);
}

#[test]
fn the_guides_giant_cannot_pass_a_door_that_nothing_holds() {
    let page = include_str!("../../src/guide/recipes.md");
    let map = page
        .split("$ cat mazes/gate.tmx\n")
        .nth(1)
        .unwrap()
        .split("$ cat")
        .next()
        .unwrap();
    let consumer = Consumer::new("giant", "\"editors\"", "");
    consumer.write("src/giant.rs", blocks(page, "rust")[2]);
    consumer.register("giant", &["Giant"]);
    consumer.write("src/main.rs", "mod giant;\nmod mazes;\nfn main() {}");
    consumer.write(
        "mazes/mazes.toml",
        "wall = 'Solid'\ngame = 'crate::giant::Giant'\nsolvable = false",
    );
    consumer.write(
        "mazes/unlinked.tmx",
        map.replace("value=\"5\"", "value=\"0\""),
    );
    consumer.write(
        "mazes/barrel-in-a-corner.tmx",
        map.replace("x=\"32\" y=\"32\"", "x=\"80\" y=\"48\""),
    );
    consumer.write(
        "mazes/narrow.tmx",
        map.replace(
            "y=\"32\" width=\"16\" height=\"32\"",
            "y=\"16\" width=\"16\" height=\"48\"",
        ),
    );
    without_warning(consumer.cargo(&["check"]));
}

#[test]
fn the_command_reads_and_draws_a_puzzle_and_claims_nothing() {
    // A walk from `S` would find `G`, and two starts would be an error.
    let folder = Folder::with(&[
        ("a.txt", "S$G\nS?.\n"),
        ("b.txt", "S.G\n"),
        ("a.ans", "RR"),
        (
            "mazes.toml",
            "[[maze]]\nfiles = 'a.txt'\npuzzle = 'crate::boxes'",
        ),
    ]);
    assert_eq!(
        folder.run("check a.txt").ok(),
        "puzzle  a.txt  2×3, not proved here: the build proves it by `crate::boxes`\n1 maze: 1 puzzle only read, 0 broken, 0 with errors\n"
    );
    has(
        &folder
            .run("check . --embed false --puzzle crate::boxes")
            .ok(),
        &["`cargo test` proves it"],
    );
    has(
        &folder.run("check .").ok(),
        &["2 mazes: 1 ok, 1 puzzle only read"],
    );
    has(
        &folder.run("show a.txt").ok(),
        &["│S $ G │\n│S ?   │", "not proved here"],
    );
    has(
        &folder.run("show a.txt --goal G -o a.svg --shade").ok(),
        &["not proved here"],
    );
    for command in [
        "solve a.txt",
        "solve a.txt --print json",
        "verify a.txt a.ans",
    ] {
        let ran = folder.run(command).fails(
            2,
            &[
                "a.txt",
                "cannot run its rules in `crate::boxes`",
                "`cargo build`",
            ],
        );
        assert_eq!(ran.out, "");
    }
    has(&piped("list", "").ok(), &["puzzle  by its own rules"]);
    let objects = r#"<map width="3" height="1" tilewidth="8" tileheight="8"><objectgroup><object id="1" name="Lift" x="12" y="4"/></objectgroup></map>"#;
    has(
        &piped("show - --puzzle crate --wall []", objects).ok(),
        &["│  L   │"],
    );
}

#[test]
fn a_pack_may_have_short_titles_and_a_legend_that_it_does_not_use_up() {
    let pack = "; Short\n#####\n#@$.#\n#####\n\n; Other\n ####\n##  #\n#@$.#\n#####\n";
    let folder = Folder::with(&[
        ("pack.txt", pack),
        ("typo.txt", "#####\n#@S.#\n#@?.#\n#####\n"),
    ]);
    let open = "several = true\npuzzle = 'crate'";
    for settings in [
        open,
        &format!("{open}\nwall = '#'\nfloor = [' ', '@', '+', '$', '*', '.']"),
    ] {
        folder.write("mazes.toml", settings);
        has(
            &folder.run("check pack.txt").ok(),
            &["pack.txt/1  3×5", "pack.txt/2  4×5"],
        );
    }
    folder.run("check typo.txt").fails(2, &["`?` is neither"]);
}

#[test]
fn settings_that_a_puzzle_would_pass_over_are_refused() {
    for (flag, advice) in [
        ("--connected", "--connected 'false'"),
        ("--items c", "--items '"),
        ("--collect c", "--collect '"),
        ("--tables flow", "--tables '"),
        ("--search dfs", "--search '"),
    ] {
        piped(&format!("show - --puzzle crate::boxes {flag}"), "S.cG\n")
            .fails(2, &["is about walking", advice]);
    }
    piped("show - --embed false", "S.G\n").fails(2, &["only a maze that has a `puzzle`"]);
}

#[test]
fn the_setting_enters_the_code_only_as_a_path() {
    let folder = Folder::with(&[]);
    let generate = |path: &str| {
        let builder = Builder::new().grid(
            "a",
            [["@"]],
            &format!("puzzle = {}", serde_json::json!(path)),
        );
        builder.output(folder.path("out.rs")).generate()
    };
    for path in [
        "crate",
        "crate::a::r#type",
        "::rules",
        "rules::迷宫",
        "crate::_a",
    ] {
        generate(path).unwrap();
        has(&folder.read("out.rs"), &[&format!("use {path} as rules;")]);
    }
    let others = "crate::a; fn b() {} use c|crate::{a}|crate::*|crate::a\n|crate ::a|crate::|::||::crate|self::a|super::a|crate::type|crate::_|crate::1a|crate::a<b>|a::crate|r#crate|src/boxes.rs|crate::a\u{200d}b";
    for path in others.split('|') {
        has(
            &generate(path).unwrap_err().to_string(),
            &["`puzzle` takes the path of a Rust module"],
        );
    }
}
