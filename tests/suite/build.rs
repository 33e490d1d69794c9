//! The build script's half, mostly in a real crate that cargo drives.

use crate::common::consumer::{Consumer, ROOT, without_warning};
use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{POJ, has, seeded, succeeds};
use crate::writers;
use constmaze::build::Builder;
use std::fs;

#[test]
fn adding_breaking_editing_renaming_and_deleting_show_in_the_next_build() {
    let consumer = Consumer::new("daily", "", "").listing();
    consumer.write("mazes/world1/level-10.txt", POJ);
    assert_eq!(consumer.run(), "world1/level-10 Some(8)\n");
    consumer.write("mazes/world1/level-2.txt", "S#G\n");
    has(
        &consumer.errors("build"),
        &["E0080", "mazes/world1/level-2.txt:1: no route"],
    );
    consumer.write("mazes/world1/level-2.txt", "S.G\n");
    assert_eq!(
        consumer.run(),
        "world1/level-2 Some(2)\nworld1/level-10 Some(8)\n"
    );
    consumer.write("mazes/mazes.toml", "max-steps = 7");
    has(
        &consumer.errors("check"),
        &["level-10.txt:1: the shortest route is too long"],
    );
    consumer.remove("mazes/mazes.toml");
    fs::rename(
        consumer.path("mazes/world1/level-2.txt"),
        consumer.path("mazes/world1/last.txt"),
    )
    .unwrap();
    assert_eq!(
        consumer.run(),
        "world1/last Some(2)\nworld1/level-10 Some(8)\n"
    );
    consumer.remove("mazes/world1/level-10.txt");
    assert_eq!(consumer.run(), "world1/last Some(2)\n");
    assert!(!String::from_utf8_lossy(&consumer.cargo(&["build"]).stderr).contains("Compiling"));
    fs::remove_dir_all(consumer.path("mazes")).unwrap();
    has(
        &consumer.errors("build"),
        &["mazes: the maze folder does not exist"],
    );
}

#[test]
fn three_sealed_mazes_give_three_errors_and_nothing_else() {
    let consumer = Consumer::new("three", "", "");
    let uses =
        "let _ = (mazes::a::GRID, mazes::b::ROUTE, mazes::c::COST, mazes::c::FLOW, mazes::ALL);";
    consumer.write(
        "src/main.rs",
        format!("mod mazes;\nfn main() {{ {uses} }}\n"),
    );
    consumer.write("mazes/mazes.toml", "connected = true\ntables = [\"flow\"]");
    ["a", "b", "c"]
        .iter()
        .for_each(|name| consumer.write(&format!("mazes/{name}.txt"), "0 1\n1 0\n"));
    for command in ["check", "build"] {
        let errors = consumer.errors(command);
        has(
            &errors,
            &[
                "mazes/a.txt:",
                "mazes/b.txt:",
                "mazes/c.txt:",
                "due to 3 previous errors",
            ],
        );
        assert!(
            errors.matches("error[E0080]").count() == 3 && !errors.contains("warning"),
            "{errors}"
        );
        assert!(!errors.contains("erroneous constant"), "{errors}");
    }
}

#[test]
fn every_malformed_file_is_reported_at_once_without_a_panic() {
    let consumer = Consumer::new("malformed", "", "").listing();
    consumer.write("mazes/a.txt", "0 0 0\n0 0\n0 0 0\n");
    consumer.write("mazes/b.txt", "0 0\n0 O\n");
    consumer.write("mazes/c.png", writers::picture(&shapes::open(2), [1, 1], 0));
    consumer.write("mazes/Level 1.txt", POJ);
    consumer.write("mazes/level-1.csv", POJ);
    let errors = consumer.errors("build");
    has(
        &errors,
        &[
            "--> mazes/a.txt:2:1",
            "--> mazes/b.txt:2:3",
            "2 | 0 O",
            "`png` feature is off",
            "4 errors",
        ],
    );
    has(
        &errors,
        &["mazes/Level 1.txt", "mazes/level-1.csv", "`level_1`"],
    );
    assert!(!errors.contains("panicked"), "{errors}");
}

#[test]
#[cfg(unix)]
fn any_file_name_works_and_stays_text() {
    let consumer = Consumer::new("names", "", "");
    let names = [
        ("001", "maze_001"),
        ("loop", "loop_"),
        ("My Maze 2", "my_maze_2"),
        ("迷宫", "迷宫"),
        ("Self", "self_"),
        ("gen/crate", "gen_::crate_"),
        ("get", "get"),
        ("ALL", "all"),
        ("m", "m"),
        ("core", "core"),
        ("usize", "usize"),
        ("str", "str"),
        ("constmaze", "constmaze_"),
        ("-", "maze_"),
        ("a\"; fn b() {} *\\ {0}", "a_fn_b_0_"),
        ("x\ncargo::warning=y", "x_cargo_warning_y"),
        ("r\u{202e}l", "r_l"),
        ("🐭 race", "_race"),
        ("cafe\u{301}", "café"),
        ("E\u{301}cole", "École"),
        ("\u{c9}tage", "Étage"),
        ("\u{1106}\u{1175}\u{1105}\u{1169}", "미로"),
        ("Ｌｖ＿２", "lv_2"),
        ("nº 3", "no_3"),
    ];
    let mut checks = String::new();
    for (name, module) in names {
        consumer.write(&format!("mazes/{name}.txt"), POJ);
        checks += &format!(
            "assert_eq!((mazes::{module}::MAZE.name(), mazes::{module}::STEPS), ({name:?}, 8));\n"
        );
    }
    for ignored in [
        ".hidden",
        "old.txt~",
        "README.md",
        "a.ans",
        "a.out",
        "a.scen",
        ".git/config",
    ] {
        consumer.write(&format!("mazes/{ignored}"), "not a maze");
    }
    // rustc warns of these two spellings, so their modules have the plain ones.
    let unnamed = ["\u{b5}mouse", "第１关"];
    for name in unnamed {
        consumer.write(&format!("mazes/{name}.txt"), POJ);
        checks += &format!("assert!(mazes::get({name:?}).is_some());\n");
    }
    checks += "assert_eq!((mazes::第1关::STEPS, mazes::\u{3bc}mouse::STEPS), (8, 8));";
    let lints =
        "#![deny(warnings, missing_docs, unreachable_pub, unused_qualifications)]\n//! Names.";
    consumer.write(
        "src/main.rs",
        format!(
            "{lints}\nmod mazes;\nfn main() {{\n{checks}println!(\"{{}}\", mazes::ALL.len()); }}\n"
        ),
    );
    assert_eq!(consumer.run(), format!("{}\n", names.len() + unnamed.len()));

    consumer.write("mazes/caf\u{e9}.txt", POJ);
    has(
        &consumer.errors("check"),
        &["`café` is defined multiple times"],
    );
    consumer.write("mazes/Caf\u{e9}.txt", POJ);
    has(
        &consumer.errors("check"),
        &["both need the module name `café`"],
    );
}

#[test]
fn the_builder_takes_several_folders_and_grids_from_memory_under_a_renamed_dependency() {
    let dependency =
        format!("cm = {{ package = \"constmaze\", path = {ROOT:?}, default-features = false");
    let manifest = format!(
        "[dependencies]\n{dependency} }}\n[build-dependencies]\n{dependency}, features = [\"build\"] }}"
    );
    let consumer = Consumer::bare("builder", &manifest).listing();
    consumer.write(
        "Cargo.lock",
        fs::read(format!("{ROOT}/Cargo.lock")).unwrap(),
    );
    let builder = r#"cm::build::Builder::new().folder("one").folder("two")
        .grid("made/tiles", [[-1, 300], [-1, -1]], "floor = -1").grid("made/text", ["S#", ".G"].map(str::chars), "")"#;
    consumer.write(
        "build.rs",
        format!("fn main() -> Result<(), cm::build::Error> {{ {builder}.generate() }}"),
    );
    consumer.write("src/mazes.rs", "cm::include_mazes!();");
    consumer.write("one/a.txt", POJ);
    consumer.write("two/b.txt", "0 0 0 0");
    consumer.write("mazes.toml", "min-steps = 2");
    assert_eq!(
        consumer.run(),
        "a Some(8)\nb Some(3)\nmade/text Some(2)\nmade/tiles Some(2)\n"
    );
    consumer.write("mazes.toml", "min-steps = 4");
    has(
        &consumer.errors("check"),
        &[
            "two/b.txt:1: the shortest route is too short",
            "add to mazes.toml",
        ],
    );
}

#[test]
fn both_macros_work_under_strict_lints_and_without_the_prelude() {
    let consumer = Consumer::new("strict", "", "");
    for name in ["a", "world/b"] {
        consumer.write(&format!("mazes/{name}.txt"), "S.c\n.#G\n");
    }
    let settings = "items = 'c'\n[[maze]]\nfiles = 'a.txt'\nsolvable = 'any'\ntables = ['distance', 'flow', 'next-hop']";
    consumer.write("mazes/mazes.toml", settings);
    consumer.write(
        "src/lib.rs",
        "//! Strict.
        #![no_implicit_prelude]
        #![forbid(missing_docs, unused_imports, clippy::unwrap_used)]
        #![deny(unused, clippy::all, clippy::pedantic, clippy::nursery)]
        /// Mazes.
        pub mod mazes { ::constmaze::include_mazes!(); }
        ::constmaze::maze!(pub mod plain = [[0, 1], [0, 0]]);
        ::constmaze::maze!(mod either = [[0, 2]], solvable = \"any\", items = [2]);
        ::constmaze::maze!(pub mod closed = [[0, 1, 0]], solvable = false);",
    );
    without_warning(consumer.cargo(&["check"]));
    if consumer.cargo(&["clippy", "--version"]).status.success() {
        without_warning(consumer.cargo(&["clippy"]));
    }
}

#[test]
fn settings_from_outside_the_package_need_an_entry_for_it() {
    let outer = Consumer::new("outer", "", "");
    for file in ["Cargo.toml", "Cargo.lock", "build.rs", "src/mazes.rs"] {
        outer.write(
            &format!("vendored/{file}"),
            fs::read(outer.path(file)).unwrap(),
        );
    }
    outer.write("vendored/src/lib.rs", "mod mazes;");
    outer.write("vendored/mazes/a.txt", POJ);
    outer.write("mazes.toml", "step-cost = 2");
    let check = || outer.cargo(&["check", "--manifest-path", "vendored/Cargo.toml"]);
    let entry = ["[[maze]]", "files = \"vendored/**\"", "skip = false"];
    let errors = String::from_utf8(check().stderr).unwrap();
    has(
        &errors,
        &["error: ../mazes.toml: this file is outside the package"],
    );
    has(&errors, &entry);
    outer.write("mazes.toml", format!("step-cost = 2\n{}", entry.join("\n")));
    assert!(check().status.success());
}

#[test]
fn a_grid_from_memory_may_have_spaces_in_its_symbols() {
    let folder = Folder::with(&[]);
    let builder = Builder::new().grid(
        "a",
        [["Spawn Point", "stone wall"], ["wet grass", "G"]],
        "wall = 'stone wall'\nstart = 'Spawn Point'",
    );
    builder.output(folder.path("out.rs")).generate().unwrap();
    has(&folder.read("out.rs"), &["\"wet grass\""]);
}

#[test]
fn a_no_std_library_uses_routes_tables_and_the_solver() {
    let more = "[lib]\ncrate-type = [\"staticlib\"]\n[profile.dev]\npanic = \"abort\"";
    let consumer = Consumer::new("bare_metal", "", more);
    consumer.write("mazes/level.txt", POJ);
    consumer.write("mazes/mazes.toml", "tables = [\"flow\"]");
    consumer.write(
        "src/lib.rs",
        "#![no_std]
        mod mazes;
        use mazes::level::*;
        const _: () = assert!(STEPS == 8);
        pub fn way_home(row: usize, col: usize) -> Option<usize> {
            let next = FLOW.next(constmaze::Cell::new(row, col))?;
            GRID.solve(next, &[ROUTE.start()], &mut [0; GRID.buffer_len()]).ok().map(|route| route.steps())
        }
        // This clashes with std's handler if anything links std.
        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo<'_>) -> ! { loop {} }",
    );
    succeeds(consumer.command(env!("CARGO")).arg("build"));
    assert_eq!(
        consumer
            .cargo(&["tree", "--edges", "normal"])
            .stdout
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count(),
        2
    );
}

#[test]
fn a_route_adds_two_bits_a_step_to_a_binary_and_no_scratch() {
    let consumer = Consumer::new(
        "weighed",
        "",
        "[profile.dev.package.weighed]\ndebug = false",
    );
    consumer.write(
        "src/main.rs",
        "mod mazes;\nfn main() { println!(\"{}\", mazes::snake::ROUTE.cells().count()); }",
    );
    let [small, large] = [(1, 1), (365, 66_977)].map(|(side, cells)| {
        consumer.write(
            "mazes/snake.txt",
            shapes::packed(&shapes::snake(side, side)),
        );
        assert_eq!(consumer.run(), format!("{cells}\n"));
        fs::metadata(consumer.program("debug")).unwrap().len()
    });
    assert!(
        (66_976u64 / 4).abs_diff(large - small) < 8192,
        "{small} and {large}"
    );
}

#[test]
fn generated_code_is_the_same_in_any_place_and_is_written_only_when_it_changes() {
    let generate = |file: &std::path::Path| {
        Builder::new()
            .folder(format!("{ROOT}/mazes"))
            .output(file)
            .generate()
    };
    let folder = Folder::with(&[]);
    let file = folder.path("out.rs");
    generate(&file).unwrap();
    let code = folder.read("out.rs");
    let written = fs::metadata(&file).unwrap().modified().unwrap();
    assert!(!code.contains(ROOT) && code.contains("file: \"mazes/poj3984.txt\""));
    assert_eq!(
        code,
        include_str!(concat!(env!("OUT_DIR"), "/constmaze.rs"))
    );
    generate(&file).unwrap();
    assert!(
        Builder::new()
            .grid("ragged", [vec![0, 0], vec![0]], "")
            .output(&file)
            .generate()
            .is_err()
    );
    assert_eq!(
        (
            folder.read("out.rs"),
            fs::metadata(&file).unwrap().modified().unwrap()
        ),
        (code, written)
    );
}

/// rustc evaluates consts with the target's `usize`, and stops at any overflow.
#[test]
#[ignore = "needs a toolchain with rust-src, whose bin folder CONSTMAZE_TOOLCHAIN names: `.ci/run` runs it"]
fn nothing_overflows_a_sixteen_bit_usize_on_a_32_by_32_maze() {
    let consumer = Consumer::new("sixteen", "", "");
    let walls = shapes::perfect(32, 1, &mut seeded(16));
    for name in ["plain", "ruled", "octile"] {
        consumer.write(&format!("mazes/{name}.txt"), shapes::packed(&walls));
    }
    consumer.write("mazes/rink.txt", "@....\n####.\no....\n");
    consumer.write("src/ice.rs", include_str!("../ui/ice.rs"));
    consumer.write(
        "mazes/mazes.toml",
        "maze = [
            { files = 'rink.txt', puzzle = 'crate::ice', never-stuck = true },
            { files = 'ruled.txt', connected = true, tables = ['distance', 'flow'] },
            { files = 'octile.txt', diagonals = 'no-walls', step-cost = 700, diagonal-cost = 990, tables = 'distance' },
        ]",
    );
    let steps = shapes::steps(&walls).unwrap();
    consumer.write(
        "src/lib.rs",
        format!(
            "#![no_std]
            pub mod ice;
            pub mod mazes;
            const _: () = assert!(mazes::rink::STEPS == 3);
            use constmaze::{{Cell, GridMut}};
            use mazes::plain::{{GRID, STEPS}};
            const _: () = {{
                assert!(size_of::<usize>() == 2 && STEPS == {steps});
                let mut cells = [0; 32 * 32];
                let mut buffer = [0; GRID.buffer_len()];
                let first = Cell::new(0, 0);
                let last = Cell::new(31, 31);
                let Ok(map) = GridMut::copy_of(GRID, &mut cells) else {{ panic!() }};
                assert!(matches!(map.grid().solve(last, &[first], &mut buffer), Ok(back) if back.steps() == STEPS));
                let Ok(flood) = map.grid().flood(&[first], &mut buffer) else {{ panic!() }};
                assert!(matches!((flood.distance(last), mazes::ruled::DISTANCE.get(first)), (Some({steps}), Some({steps}))));
            }};"
        ),
    );
    let toolchain = std::env::var("CONSTMAZE_TOOLCHAIN")
        .expect("CONSTMAZE_TOOLCHAIN names a toolchain's bin folder");
    let mut cargo = consumer.command(&format!("{toolchain}/cargo"));
    cargo
        .env("RUSTC", format!("{toolchain}/rustc"))
        .env("RUSTC_BOOTSTRAP", "1")
        .env_remove("CARGO_NET_OFFLINE");
    succeeds(cargo.args(["check", "-Zbuild-std=core", "--target", "msp430-none-elf"]));

    consumer.write("mazes/large.txt", shapes::packed(&shapes::open(51)));
    succeeds(&mut cargo);
    consumer.write("mazes/large.txt", shapes::packed(&shapes::open(52)));
    has(
        &String::from_utf8_lossy(&cargo.output().unwrap().stderr),
        &["large.txt: the maze is too large for a 16-bit target"],
    );
}

#[test]
fn an_empty_folder_builds_with_a_warning_whose_advice_works() {
    let consumer = Consumer::new("empty_folder", "", "").listing();
    let output = consumer.cargo(&["build"]);
    assert!(output.status.success());
    has(
        &String::from_utf8_lossy(&output.stderr),
        &[
            "mazes: this folder holds no maze",
            "`first.txt` with the line `S..G`",
        ],
    );
    consumer.write("mazes/first.txt", "S..G\n");
    assert_eq!(consumer.run(), "first Some(3)\n");
}
