//! The `game` setting, in a build and in the command.

use crate::common::consumer::{Consumer, ROOT, without_warning};
use crate::common::folder::Folder;
use crate::common::microban;
use crate::support::{blocks, has, piped, read};
use std::fs;

/// From `@` the player walks to `o`. The other symbols make the rules misbehave.
const RULES: &str = r#"
use constmaze::{Cell, Direction, Game, Grid, Map};
use std::io::Write;

pub struct Walk(Grid<'static>);

impl Game for Walk {
    type State = (Cell, Vec<u64>);
    type Move = Direction;
    const MOVES: &'static [Direction] = &[Direction::Right, Direction::Down];

    fn new(map: &Map) -> Self {
        let mut log = std::fs::File::options().create(true).append(true).open("searched").unwrap();
        log.write_all(format!("{}\n", map.grid().cols()).as_bytes()).unwrap();
        if map.grid().count("z") > 0 {
            std::thread::sleep(std::time::Duration::from_millis(2500));
        }
        Self(map.grid())
    }
    fn start(&self) -> Self::State {
        (self.0.find("@").expect("a level needs a `@`"), vec![0; 1 + 2000 * self.0.count("m")])
    }
    fn step(&self, (at, count): &Self::State, way: Direction) -> Option<Self::State> {
        let mut count = count.clone();
        count[0] += u64::from(self.0.symbol(*at) == Some("+"));
        Some((self.0.step(*at, way).unwrap_or(*at), count))
    }
    fn won(&self, (at, _): &Self::State) -> bool {
        self.0.symbol(*at) == Some("o")
    }
    fn cost(&self, _: &Self::State, _: Direction) -> u32 {
        1
    }
}
"#;

const LEGEND: &str = "wall = '#'\nfloor = ['@', '.', 'o', '+', 'm', 'z']";

fn walking(name: &str, settings: &str) -> Consumer {
    let consumer = Consumer::new(name, "", "");
    consumer.write("src/rules.rs", RULES);
    consumer.register("rules", &["Walk"]);
    consumer.write(
        "mazes/mazes.toml",
        format!("game = 'crate::rules::Walk'\n{LEGEND}\n{settings}"),
    );
    main(
        &consumer,
        "for level in mazes::LEVELS { print!(\"{} \", level.moves().len()); }",
    );
    consumer
}

fn main(consumer: &Consumer, body: &str) {
    consumer.write(
        "src/main.rs",
        format!("mod mazes;\nmod rules;\nfn main() {{ {body} }}"),
    );
}

/// The widths of the levels that have been searched since the last call.
fn searched(consumer: &Consumer) -> Vec<usize> {
    let log = fs::read_to_string(consumer.path("searched")).unwrap();
    consumer.write("searched", "");
    let mut widths = Vec::from_iter(log.lines().map(|width| width.parse().unwrap()));
    widths.sort_unstable();
    widths
}

#[test]
fn only_what_has_changed_is_searched_again() {
    let consumer = walking(
        "cached_game",
        "maze = [{ files = 'pack.txt', several = true }]",
    );
    consumer.write("mazes/pack.txt", "; First\n@.o\n\n; Second\n@..o\n");
    consumer.write("mazes/other.txt", "@...o\n");
    assert_eq!(
        (consumer.run(), searched(&consumer)),
        ("4 2 3 ".to_owned(), vec![3, 4, 5])
    );

    // The old levels move down, and get other numbers.
    consumer.write(
        "mazes/pack.txt",
        "; New\n@o\n\n; First\n@.o\n\n; Second\n@..o\n",
    );
    assert_eq!(
        (consumer.run(), searched(&consumer)),
        ("4 1 2 3 ".to_owned(), vec![2])
    );
    consumer.write("mazes/other.txt", "@.o..\n");
    assert_eq!(
        (consumer.run(), searched(&consumer)),
        ("2 1 2 3 ".to_owned(), vec![5])
    );
    main(
        &consumer,
        "print!(\"{} {}\", mazes::other::STEPS, mazes::other::COST);",
    );
    assert_eq!(
        (consumer.run(), searched(&consumer)),
        ("2 2".to_owned(), vec![])
    );

    consumer.write("src/rules.rs", RULES.replace("        1\n", "        7\n"));
    assert_eq!(
        (consumer.run(), searched(&consumer)),
        ("2 14".to_owned(), vec![2, 3, 4, 5])
    );

    let settings = fs::read_to_string(consumer.path("mazes/mazes.toml")).unwrap();
    consumer.write(
        "mazes/mazes.toml",
        settings.replace("[{", "[{ files = 'other.txt', max-steps = 1 }, {"),
    );
    for widths in [vec![5], vec![]] {
        has(
            &consumer.errors("check"),
            &["mazes/other.txt:1: puzzle `other` is won in 2 moves"],
        );
        assert_eq!(searched(&consumer), widths);
    }
    consumer.write("mazes/other.txt", "// A comment.\n@.o..\n");
    has(
        &consumer.errors("check"),
        &["mazes/other.txt:2: puzzle `other` is won in 2 moves"],
    );
}

#[test]
fn each_level_that_fails_gets_its_own_error() {
    let settings = "maze = [
        { files = 'endless.txt', max-states = 1000 },
        { files = 'played/*', search = 'replay' },
        { files = 'stray.txt', game = 'crate::rules::Wlak' },
    ]";
    let consumer = walking("failing_game", settings);
    for (file, text) in [
        ("empty.txt", "..o"),
        ("endless.txt", "@+#o"),
        ("fine.txt", "@.o"),
        ("sealed.txt", "@#o"),
        ("stray.txt", "@.o"),
        ("unread.txt", "@?o"),
        ("played/missing.txt", "@.o"),
        ("played/typo.txt", "@.o"),
        ("played/typo.moves", "Right\nRihgt\n"),
    ] {
        consumer.write(&format!("mazes/{file}"), text);
    }
    let errors = consumer.errors("build");
    has(
        &errors,
        &[
            "mazes/empty.txt:1: puzzle `empty` made the rules panic at src/rules.rs:21:27: a level needs a `@`",
            "mazes/endless.txt:1: puzzle `endless` has more states than there is room for",
            "max-states = 10000\n",
            "mazes/sealed.txt:1: puzzle `sealed` cannot be won",
            "names `crate::rules::Wlak`, which the build script does not register",
            "it does register `crate::rules::Walk`",
            "mazes/unread.txt:1:2",
            "there is no file mazes/played/missing.moves",
            "mazes/played/typo.moves:2: puzzle `played/typo` cannot be replayed",
            "because of 7 errors",
        ],
    );
    assert!(!errors.contains("thread '"), "{errors}");
}

#[test]
fn the_proof_is_of_the_type_that_the_program_has() {
    let consumer = walking("other_game", "");
    consumer.write("mazes/a.txt", "@.o");
    let script = fs::read_to_string(consumer.path("build.rs")).unwrap();
    consumer.write("build.rs", script.replace("::Walk\"", "::Run\""));
    consumer.write("mazes/mazes.toml", "game = 'crate::rules::Run'");
    has(
        &consumer.errors("check"),
        &["the type `Walk` is registered as \"crate::rules::Run\""],
    );

    consumer.write("build.rs", script.replace("src/rules.rs", "old.rs"));
    consumer.write("old.rs", RULES.replace(", Direction::Down]", "]"));
    consumer.write("mazes/mazes.toml", "game = 'crate::rules::Walk'");
    has(
        &consumer.errors("check"),
        &["the game has other `MOVES`", "due to 1 previous error"],
    );

    consumer.write(
        "build.rs",
        "fn main() { constmaze::build::embed(\"mazes\") }",
    );
    has(
        &consumer.errors("check"),
        &[
            ".game::<rules::Walk>(\"crate::rules::Walk\")",
            "embed = false",
        ],
    );
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_an_error_of_the_level_that_needs_it() {
    let consumer = walking("hungry_game", "");
    consumer.write("mazes/a.txt", "@.o");
    without_warning(consumer.cargo(&["check"]));
    // Only the script is to run under the limit, and it fails before rustc is called.
    consumer.write("mazes/hungry.txt", "@+#om");
    consumer.write("mazes/slow.txt", format!("@{}o", ".".repeat(50_000)));
    let mut shell = consumer.command("sh");
    let output = shell
        .args(["-c", "ulimit -v 1500000 && \"$0\" check", env!("CARGO")])
        .output()
        .unwrap();
    has(
        &String::from_utf8_lossy(&output.stderr),
        &[
            "puzzle `hungry` has more states than there is memory for",
            "because of 1 error",
        ],
    );
}

#[test]
fn a_long_search_says_which_level_it_is_on() {
    let consumer = walking("slow_game", "");
    consumer.write("mazes/sleepy.txt", "@.oz");
    let output = consumer.cargo(&["check", "-vv"]);
    assert!(output.status.success());
    has(
        &String::from_utf8_lossy(&output.stderr),
        &["constmaze is searching `sleepy` ("],
    );
}

#[test]
fn a_recording_lies_beside_its_level_and_gives_no_steps() {
    let consumer = walking(
        "replayed_game",
        "search = 'replay'\nmaze = [{ files = 'pack.txt', several = true }]",
    );
    consumer.write("mazes/pack.txt", "; First\n@.o\n\n; Second\n@o.\n");
    consumer.write("mazes/pack/1.moves", "\u{feff}d\r\nrr\r\n");
    consumer.write("mazes/pack/2.moves", "r");
    consumer.write("mazes/v1.2.txt", "@o\n");
    consumer.write("mazes/v1.2.moves", "ddr");
    assert_eq!(consumer.run(), "3 1 3 ");
    consumer.write("mazes/pack/2.moves", "dr");
    assert_eq!(consumer.run(), "3 2 3 ");
    main(
        &consumer,
        "let _ = (mazes::v1_2::MOVES, mazes::v1_2::STEPS, mazes::v1_2::COST);",
    );
    has(
        &consumer.errors("check"),
        &["`STEPS`", "`COST`", "due to 2 previous errors"],
    );
}

#[test]
fn without_embed_a_test_makes_the_same_proof() {
    let consumer = walking(
        "tested_game",
        "embed = false\nmaze = [{ files = 'played.txt', search = 'replay' }]",
    );
    consumer.write(
        "build.rs",
        "fn main() { constmaze::build::embed(\"mazes\") }",
    );
    for (file, text) in [
        ("fine.txt", "@.o"),
        ("sealed.txt", "@#o"),
        ("played.txt", "@.o"),
        ("played.moves", "rr # \"}\\"),
    ] {
        consumer.write(&format!("mazes/{file}"), text);
    }
    assert_eq!(consumer.run(), "0 0 0 ");
    has(
        &consumer.errors("test"),
        &["needs constmaze's feature `std`"],
    );

    let manifest = fs::read_to_string(consumer.path("Cargo.toml")).unwrap();
    let with_std = format!(
        "[dev-dependencies]\nconstmaze = {{ path = {ROOT:?}, default-features = false, features = [\"std\"] }}\n"
    );
    consumer.write("Cargo.toml", manifest + &with_std);
    has(
        &String::from_utf8_lossy(&consumer.cargo(&["test"]).stdout),
        &[
            "mazes/sealed.txt:1: puzzle `sealed` cannot be won",
            "2 passed; 1 failed",
        ],
    );
}

/// It saves what it can see of its map in the file `seen`.
const SEEING: &str = r#"
use constmaze::{Cell, Game, Map};

pub struct Seeing(String);

pub fn seen(map: &Map) -> String {
    let grid = map.grid();
    let cells = (0..grid.rows() * grid.cols()).map(|at| Cell::new(at / grid.cols(), at % grid.cols()));
    let cells = cells.map(|cell| (grid.symbol(cell), grid.role(cell), map.has(cell, "Wall"), grid.step(cell, constmaze::Direction::Up)));
    let things = map.things().iter().map(|thing| (thing, thing.bounds(), thing.is("Key")));
    format!("{:?} {:?} {:?}", Vec::from_iter(cells), Vec::from_iter(things), map.cell_size())
}

impl Game for Seeing {
    type State = ();
    type Move = ();
    const MOVES: &'static [()] = &[()];
    fn new(map: &Map) -> Self { Self(seen(map)) }
    fn start(&self) { std::fs::write("seen", &self.0).unwrap() }
    fn step(&self, _: &(), _: ()) -> Option<()> { None }
    fn won(&self, _: &()) -> bool { true }
}
"#;

#[test]
fn the_script_sees_the_map_that_the_program_gets() {
    let consumer = Consumer::new("seeing_game", "\"editors\"", "");
    consumer.write("src/rules.rs", SEEING);
    consumer.register("rules", &["Seeing"]);
    consumer.write(
        "mazes/mazes.toml",
        "game = 'crate::rules::Seeing'\nwall = 'Wall'\ndoors = { Door = 'Key' }",
    );
    main(
        &consumer,
        "print!(\"{}\", rules::seen(&mazes::cellar::MAP));",
    );
    let map = include_str!("../../mazes/cellar.tmx");
    // The second differs in an object's pixels alone, which the cache must notice.
    let moved = map.replacen(
        "<object ",
        "<object name=\"Dust\" id=\"99\" x=\"1\" y=\"1\"/><object ",
        1,
    );
    for map in [
        moved.clone(),
        moved.replace("x=\"1\" y=\"1\"", "x=\"2\" y=\"1\""),
    ] {
        consumer.write("mazes/cellar.tmx", map);
        let printed = consumer.run();
        has(&printed, &["Dust", "Door"]);
        assert_eq!(printed, fs::read_to_string(consumer.path("seen")).unwrap());
    }
}

const BARE: &str = "
use constmaze::{Cell, Direction, Game, Grid, Map};

pub struct Walk(Grid<'static>);

impl Game for Walk {
    type State = Cell;
    type Move = Direction;
    const MOVES: &'static [Direction] = &[Direction::Right];
    fn new(map: &Map) -> Self { Self(map.grid()) }
    fn start(&self) -> Cell { Cell::new(0, 0) }
    fn step(&self, at: &Cell, way: Direction) -> Option<Cell> { self.0.step(*at, way) }
    fn won(&self, at: &Cell) -> bool { self.0.symbol(*at) == Some(\"o\") }
}";

/// A `no_std` library under strict lints, with a level of each kind.
fn bare_library(name: &str) -> Consumer {
    let consumer = walking(
        name,
        "maze = [{ files = 'far/*', embed = false }, { files = 'b.txt', solvable = false }, { files = 'c.txt', search = 'guided' }]",
    );
    consumer.remove("src/main.rs");
    let lints = "//! Levels.\n#![no_std]\n#![forbid(missing_docs, unused_imports)]\n#![deny(warnings, clippy::all, clippy::pedantic, clippy::nursery)]";
    let modules = "#[allow(clippy::pedantic, clippy::nursery)]\nmod rules;\n/// Mazes.\n#[no_implicit_prelude]\npub mod mazes;";
    let checks = "const _: () = assert!(mazes::a::STEPS == 2 && mazes::c::MOVES.len() == 3 && mazes::LEVELS.len() == 5);";
    consumer.write("src/lib.rs", format!("{lints}\n{modules}\n{checks}\n"));
    consumer.write("src/mazes.rs", "::constmaze::include_mazes!();");
    consumer.write("src/rules.rs", BARE);
    for (name, text) in [
        ("a", "@.o"),
        ("b", "@#o"),
        ("c", "@..o"),
        ("far/d", "@o"),
        ("won", "o.@"),
    ] {
        consumer.write(&format!("mazes/{name}.txt"), text);
    }
    consumer
}

#[test]
fn a_game_needs_no_std_and_passes_strict_lints() {
    let consumer = bare_library("bare_game");
    let has_clippy = consumer.cargo(&["clippy", "--version"]).status.success();
    without_warning(consumer.cargo(&[if has_clippy { "clippy" } else { "check" }]));
}

#[test]
#[ignore = "needs the target thumbv7em-none-eabihf"]
fn a_game_is_proved_for_a_cortex_m() {
    let consumer = bare_library("cortex_game");
    let build = || consumer.cargo(&["build", "--target", "thumbv7em-none-eabihf"]);
    without_warning(build());
    consumer.write("mazes/a.txt", "@#o");
    has(
        &String::from_utf8_lossy(&build().stderr),
        &["puzzle `a` cannot be won"],
    );
}

#[test]
#[ignore = "needs the public cases: set CONSTMAZE_CASES"]
fn public_sokoban_levels_have_their_stated_lengths_by_the_guides_game() {
    let (levels, lengths) = microban::pack(" ").unwrap();
    let consumer = walking("microban_game", "");
    consumer.write(
        "src/rules.rs",
        blocks(include_str!("../../src/guide/own-code.md"), "rust")[0],
    );
    consumer.register("rules", &["Yard"]);
    consumer.write("mazes/mazes.toml", "game = 'crate::rules::Yard'");
    consumer.write("mazes/pack.xsb", levels);
    assert_eq!(consumer.run(), lengths);
}

#[test]
fn a_grid_displays_as_the_text_that_a_loader_would_read() {
    for (text, shown) in [
        ("#%#\r\n#O*\r\n#é#\r\n", "#%#\n#O*\n#é#\n"),
        ("1, 12\n0, 1\n", "1,12\n0,1\n"),
    ] {
        let level = read(text, "game = \"crate::A\"").unwrap();
        assert_eq!(level.with_spec(|spec| spec.grid.to_string()), shown);
    }
}

#[test]
fn the_command_treats_a_game_as_it_does_a_puzzle() {
    let folder = Folder::with(&[
        ("a.txt", "S$G\nS?.\n"),
        ("a.moves", "rr"),
        ("mazes.toml", "game = 'crate::Yard'\nsearch = 'replay'"),
    ]);
    assert_eq!(
        folder.run("check .").ok(),
        "puzzle  ./a.txt  2×3, not proved here: the build proves it by `crate::Yard`\n1 maze: 1 puzzle only read, 0 broken, 0 with errors\n"
    );
    has(
        &folder.run("show a.txt").ok(),
        &["│S $ G │\n│S ?   │", "not proved here"],
    );
    for command in ["solve a.txt", "verify a.txt a.moves"] {
        folder
            .run(command)
            .fails(2, &["cannot run its rules in `crate::Yard`"]);
    }
}

#[test]
fn settings_that_a_search_would_pass_over_are_refused() {
    for search in ["guided", "replay"] {
        for rule in [
            "solvable false",
            "solvable any",
            "unique true",
            "min-steps 1",
            "never-stuck true",
        ] {
            let key = rule.split(' ').next().unwrap();
            piped(
                &format!("show - --game crate::A --search {search} --{rule}"),
                "@.o\n",
            )
            .fails(
                2,
                &[
                    &format!("`{key}` needs every way"),
                    &format!("--{key} '"),
                    "--search '\"bfs\"'",
                ],
            );
        }
        piped(
            &format!("show - --game crate::A --search {search} --max-steps 9"),
            "@.o\n",
        )
        .ok();
        for rules in ["", "--puzzle crate"] {
            piped(&format!("show - --search {search} {rules}"), "S.G\n")
                .fails(2, &["only a maze that has a `game`"]);
        }
    }
    piped("show - --game crate::A --search dfs", "@.o\n").fails(2, &["is about walking"]);
    piped("show - --game crate::A --puzzle crate", "@.o\n")
        .fails(2, &["both a `puzzle` and a `game`"]);
    piped("show - --game crate::A;", "@.o\n").fails(2, &["the path of a Rust type"]);
}
