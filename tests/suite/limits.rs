//! Past a limit the refusal comes before any large allocation. Up to it, rustc gives no warning.

use crate::common::consumer::Consumer;
use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{PROGRAM, finish, has, piped};
use crate::writers;
use constmaze::build::Builder;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Runs the command with so many kilobytes of memory.
#[cfg(target_os = "linux")]
fn capped(kilobytes: u32, args: &str, input: impl AsRef<[u8]>) -> crate::support::Ran {
    let mut shell = Command::new("sh");
    let line = format!("ulimit -v {kilobytes} && exec \"$0\" {args}");
    shell.args(["-c", &line, PROGRAM]);
    shell.stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(shell.stdin(Stdio::piped()), input)
}

#[test]
#[cfg(target_os = "linux")]
fn a_claim_of_huge_size_is_refused_within_a_gigabyte() {
    let mut picture = Vec::new();
    png::Encoder::new(&mut picture, 100_000, 100_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0])
        .unwrap();
    let sparse = "#".repeat(100_000) + &"\n#".repeat(100_000);
    let cases: [(&[u8], &str); 6] = [
        (&picture, "100000×100000 pixels"),
        (
            b"type octile\nheight 99999\nwidth 99999\nmap\n..\n",
            "99999×99999 cells",
        ),
        (
            b"0 0 1 1 1 1\n0 1 1 1 1 1\n0 2 1 1 1 1\n0 3 1 1 1 1\n99999 99999 1 1 1 1\n",
            "100000×100000 cells",
        ),
        (b"99999 99999\n0 0 0\n0 0 0\n", "the size header says"),
        (sparse.as_bytes(), "the limit is"),
        (&[b'['; 100_000], "nested more than 32 deep"),
    ];
    for (bytes, cause) in cases {
        capped(1_000_000, "solve", bytes).fails(2, &[cause, "<stdin>", "help: "]);
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let folder = Folder::with(&[]);
    std::fs::File::create(folder.path("huge.txt"))
        .unwrap()
        .set_len(1 << 32)
        .unwrap();
    folder
        .run("solve huge.txt")
        .fails(2, &["huge.txt", "the limit is 384 MiB"]);
}

#[test]
fn what_is_too_large_to_embed_is_refused_with_the_limit_and_the_remedy() {
    let cases = [
        (2122, "", "the limit is 4500000"),
        (1449, "diagonals = \"always\"", "the limit is 2097152"),
        (
            1025,
            "diagonals = 'always'\ndiagonal-cost = 2",
            "the limit is 1048576",
        ),
        (
            401,
            "turn-cost = 1",
            "times 4 headings), and the limit is 640000",
        ),
        (33, "tables = [\"next-hop\"]", "would take 301653 bytes"),
    ];
    for (side, settings, cause) in cases {
        let folder = Folder::with(&[
            ("large.txt", &shapes::packed(&shapes::open(side))),
            ("mazes.toml", settings),
        ]);
        let error = Builder::new()
            .folder(folder.root())
            .output(folder.path(".out"))
            .generate()
            .unwrap_err();
        has(&error.to_string(), &["large.txt", cause, "[[maze]]"]);
    }
}

#[test]
fn backtracking_stops_at_its_budget_and_points_to_bfs() {
    piped("solve --search dfs", shapes::packed(&shapes::open(8)))
        .fails(2, &["budget of 250000", "--search=bfs"]);
}

#[test]
#[ignore = "takes minutes: `.ci/run --all` runs it"]
fn the_largest_maze_that_runs_is_solved() {
    let maze = ("0".repeat(10_001) + "\n").repeat(10_001);
    assert_eq!(piped("solve --print steps", maze).ok(), "20000\n");
}

/// Each case is a maze, its settings, and a phrase of its error if it is to fail.
fn give_no_warning(name: &str, cases: &[(String, &str, Option<&str>)]) {
    let consumer = Consumer::new(name, "", "").listing();
    for (maze, settings, error) in cases {
        consumer.write("mazes/maze.txt", maze);
        consumer.write("mazes/mazes.toml", settings);
        let began = Instant::now();
        let output = consumer.cargo(&["check"]);
        println!(
            "{:.0?} for {} bytes, {settings:?}",
            began.elapsed(),
            maze.len()
        );
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() == error.is_none() && !errors.contains("warning"),
            "{settings}\n{errors}"
        );
        has(&errors, error.as_slice());
    }
}

fn drawn(walls: &shapes::Walls) -> String {
    writers::rows(walls, [".", "#"], "", ["", ""])
}

#[test]
#[ignore = "takes minutes: `.ci/run --all` runs it"]
fn the_largest_mazes_with_rules_tables_and_doors_compile_without_a_warning() {
    let keyed = format!("...xX{}", &drawn(&shapes::open(724))[5..]);
    let cases = [
        (
            drawn(&shapes::snake(2121, 2121)),
            "connected = true\ntables = [\"flow\"]",
            None,
        ),
        (keyed, "doors = { X = \"x\" }", None),
    ];
    give_no_warning("largest", &cases);
}

#[test]
#[ignore = "takes a quarter of an hour: `.ci/run --all` runs it"]
fn the_worst_mazes_at_each_limit_compile_or_fail_without_a_warning() {
    let (open, mut sealed) = (|side| drawn(&shapes::open(side)), shapes::open(2121));
    sealed[2119].fill(true);
    let rng = &mut fastrand::Rng::with_seed(76);
    let mut winding = shapes::open(2120);
    for (turn, row) in (2..2120).step_by(3).enumerate() {
        winding[row].fill(true);
        winding[row][if turn % 2 == 0 { 2119 } else { 0 }] = false;
    }
    let coins = |side: usize, apart: usize| {
        let cell = |(at, cell): (usize, char)| {
            if at % apart == 7 && cell == '.' {
                'c'
            } else {
                cell
            }
        };
        String::from_iter(open(side).char_indices().map(cell))
    };
    let cases = [
        (
            open(9),
            "diagonals = \"always\"\nsearch = \"dfs\"",
            Some("budget"),
        ),
        (
            open(32),
            "diagonals = \"always\"\ndiagonal-cost = 2\ntables = [\"next-hop\"]",
            None,
        ),
        (open(400), "turn-cost = 3\nstep-cost = 0", None),
        (
            open(400).replace("....", ".~~."),
            "turn-cost = 30\nstep-cost = 10\ncosts = { '~' = 7 }\ngoal-at = [-1, -1]\nstart-at = [0, 0]",
            None,
        ),
        (
            open(1024),
            "diagonals = \"always\"\ndiagonal-cost = 2\ntables = [\"flow\"]",
            None,
        ),
        // So many corners use up the allowance of the runs, and then the flood finds the route, and later a second.
        (
            drawn(&shapes::random(1078, 1078, 10, rng)),
            "diagonals = 'no-walls'\nstep-cost = 2\ndiagonal-cost = 3\nunique = true",
            Some("not unique"),
        ),
        (drawn(&shapes::braided(2031, 140_000, rng)), "", None),
        (
            open(1448),
            "diagonals = \"always\"\nconnected = true\ntables = [\"flow\"]",
            None,
        ),
        (
            open(2121),
            "connected = true\ntables = [\"distance\", \"flow\"]",
            None,
        ),
        (open(2121), "unique = true", Some("not unique")),
        (
            drawn(&shapes::snake(2121, 2121)),
            "unique = true\nmax-steps = 9",
            Some("too long"),
        ),
        (drawn(&sealed), "", Some("opening 1 wall")),
        (drawn(&winding), "", None),
        (drawn(&winding), "tables = [\"distance\"]", None),
        (coins(200, 1699), "collect = 'c'", None),
        (coins(40, 139), "collect = 'c'\nturn-cost = 1", None),
        (
            coins(30, 47).replacen("...", ".v.", 1),
            "collect = 'c'\none-way = { v = 'down' }\nnever-stuck = true",
            Some("too large to search"),
        ),
    ];
    give_no_warning("worst", &cases);
}

#[test]
#[cfg(target_os = "linux")]
fn an_array_or_a_search_that_outgrows_memory_is_refused_with_a_message() {
    let row = format!("[{}0],", "0,".repeat(2999));
    let keyed = format!("Sabcdefgh{}\nABCDEFHIG{0}\n", ".".repeat(1_000_000));
    let doors = "--doors A=a,B=b,C=c,D=d,E=e,F=f,H=g,I=h";
    for (text, flags) in [(format!("[{}]", row.repeat(6000)), ""), (keyed, doors)] {
        capped(250_000, &format!("solve {flags}"), text).fails(2, &["not enough memory", "help: "]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_level_with_many_coins_is_explained_and_drawn_in_little_memory() {
    let level = include_str!("../fixtures/cases/short/one-row.txt");
    for command in ["solve", "show -"] {
        capped(
            500_000,
            &format!("{command} --collect c --costs '~=2'"),
            level,
        )
        .fails(1, &["opening 1 wall"]);
    }
}
