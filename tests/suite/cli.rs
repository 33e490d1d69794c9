//! The command, as its users meet it.

use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{POJ, POJ_ROUTE, command, finish, has, piped};
use serde_json::{Value, json};

#[test]
fn route_and_solve_print_the_judges_sample_output() {
    assert_eq!(piped("route poj3984", "").ok(), POJ_ROUTE);
    assert_eq!(piped("solve", POJ).ok(), POJ_ROUTE);
    assert_eq!(piped("solve - --search dfs", POJ).ok(), POJ_ROUTE);
}

#[test]
fn a_route_prints_in_each_form() {
    for (form, printed) in [
        ("moves", "DDRRRRDD\n"),
        ("steps", "8\n"),
        ("mouse", "RRFFLFFFFRFF\n"),
    ] {
        assert_eq!(
            piped(&format!("route poj3984 --print {form}"), "").ok(),
            printed
        );
    }
    assert_eq!(
        piped("solve --print mouse --heading down", POJ).ok(),
        "FFLFFFFRFF\n"
    );
    assert_eq!(
        piped("solve --print moves --diagonals one-wall", "0 0 0\n0 0 0\n").ok(),
        "R DR\n"
    );
    piped("solve --print mouse --diagonals always", POJ).fails(2, &["--print moves"]);
}

#[test]
fn json_states_what_was_found() {
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let cells = json!([[0, 0], [1, 0], [1, 1]]);
    assert_eq!(
        parse(&piped("solve --print json --step-cost 5", "0 0\n0 0\n").ok()),
        json!({"rows": 2, "cols": 2, "start": [0, 0], "solvable": true, "goal": [1, 1], "steps": 2, "cost": 10, "unique": false, "cells": cells})
    );
    let sealed = piped("solve --print json", "0 1 0").fails(1, &["no route"]);
    assert_eq!(
        parse(&sealed.out),
        json!({"rows": 1, "cols": 3, "start": [0, 0], "solvable": false})
    );
    assert_eq!(
        parse(&piped("solve --print json --search dfs", POJ).ok())["routes"],
        2
    );
}

#[test]
fn the_bare_command_lists_draws_and_says_how_to_add_a_maze() {
    has(
        &piped("", "").ok(),
        &[
            "poj3984",
            "5×5",
            "by the corners",
            "│S ██",
            "drop its file into mazes/",
        ],
    );
    let bytes = piped("list --bytes", "").ok();
    let row = bytes
        .lines()
        .find(|line| line.starts_with("poj3984"))
        .unwrap();
    assert!(
        row.split_whitespace()
            .eq(["poj3984", "5×5", "8", "25", "4", "-", "-", "-"]),
        "{row}"
    );
}

#[test]
fn help_version_completions_and_suggestions_are_there() {
    has(&piped("--help", "").ok(), &["Examples:", "Exit status"]);
    has(
        &piped("solve --help", "").ok(),
        &["Example:", "--turn-cost"],
    );
    assert_eq!(
        piped("--version", "").ok(),
        format!("constmaze {}\n", env!("CARGO_PKG_VERSION"))
    );
    has(&piped("completions bash", "").ok(), &["--goal-at"]);
    piped("route poj3948", "").fails(2, &["did you mean `poj3984`?"]);
    piped("show dungoen", "").fails(2, &["did you mean `dungeon`?"]);
    piped("solve --uniqe", "").fails(2, &["--unique"]);
    piped("solve no-such-file", "").fails(2, &["no-such-file: cannot be read"]);
}

#[test]
fn a_closed_pipe_is_met_with_silence() {
    let folder = Folder::with(&[("snake.txt", &shapes::packed(&shapes::snake(365, 365)))]);
    for args in [
        "solve snake.txt",
        "solve snake.txt --print json",
        "show snake.txt",
        "check .",
        "completions zsh",
        "list",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            finish(
                command(folder.root()).args(args.split(' ')).stdout(writer),
                ""
            )
            .ok(),
            ""
        );
    }
}

#[test]
fn the_nearest_settings_apply_in_order_and_flags_win() {
    let entries = "step-cost = 2\n[[maze]]\nfiles = \"**/b*\"\nstep-cost = 3\n[[maze]]\nfiles = \"sub/b2.txt\"\nstep-cost = 4";
    let folder = Folder::with(&[("mazes.toml", entries), ("own/mazes.toml", "")]);
    for (file, flags, cost) in [
        ("a.txt", "", 2),
        ("sub/b1.txt", "", 3),
        ("sub/b2.txt", "", 4),
        ("own/b.txt", "", 1),
        ("a.txt", "--step-cost 5", 5),
    ] {
        ["sub/b2.txt", file]
            .iter()
            .for_each(|file| folder.write(file, "0 0"));
        has(
            &folder
                .run(&format!("solve {file} --print json {flags}"))
                .ok(),
            &[&format!("\"cost\":{cost},")],
        );
    }
}

#[test]
fn check_reports_every_file_and_exits_with_the_worst() {
    let folder = Folder::with(&[
        ("ok/a.txt", POJ),
        ("ok/notes.md", "#"),
        ("sealed.txt", "0 1 0"),
        ("bad.txt", "0 7 0"),
    ]);
    has(
        &folder.run("check ok").ok(),
        &[
            "ok/a.txt  5×5, 8 steps, (0, 0) to (4, 4), by the corners",
            "1 maze: 1 ok",
        ],
    );
    folder
        .run("check ok sealed.txt")
        .fails(1, &["sealed.txt:1: no route"]);
    has(
        &folder
            .run("check .")
            .fails(2, &["bad.txt:1:3", "no route"])
            .out,
        &["3 mazes: 1 ok, 1 broken, 1 with errors"],
    );
    folder.write("mazes.toml", "[[maze]]\nfiles = \"*.txt\"\nskip = true");
    has(&folder.run("check .").ok(), &["1 ok", "2 skipped"]);
}

#[test]
fn verify_accepts_any_shortest_route_in_any_form() {
    let folder = Folder::with(&[("maze", "0 0\n0 0\n")]);
    for answer in [
        "(0, 0)\n(1, 0)\n(1, 1)\n",
        "\u{feff}(0,0)\r\n(0,1)\r\n\r\n(1,1)",
        "0 0\n0 1\n1 1\n",
        "RD\n",
        "d r",
        "D\nR\n",
    ] {
        folder.write("answer", answer);
        assert_eq!(
            folder.run("verify maze answer").ok(),
            "ok: a shortest route, of 2 steps\n"
        );
    }
}

#[test]
fn verify_says_which_line_is_wrong_and_how() {
    let folder = Folder::with(&[("maze", POJ)]);
    let cases = [
        ("(1, 0)\n", 1, "answer:1: wrong start"),
        (
            "(0, 0)\n(2, 0)\n",
            1,
            "answer:2: from (0, 0) to (2, 0) is not one step",
        ),
        (
            "(0, 0)\n(1, 0)\n\n(1, 1)\n",
            1,
            "answer:4: the step from (1, 0) to (1, 1) goes through a wall",
        ),
        (
            "(0, 0)\n(-1, 0)\n",
            1,
            "answer:2: the step from (0, 0) leaves the grid",
        ),
        ("DDR", 1, "answer:1: wrong end"),
        ("", 1, "answer:1: wrong end"),
        ("DDRD", 1, "answer:1: move 4: "),
        (
            "DDRRUURRDDDD",
            1,
            "legal but longer than the shortest: 12 against 8",
        ),
        ("(0, 0)\n(1; 0)\n", 2, "answer:2:1"),
    ];
    for (answer, status, message) in cases {
        folder.write("answer", answer);
        folder.run("verify maze answer").fails(status, &[message]);
    }
}

#[test]
fn show_draws_square_cells_and_thin_walls() {
    let blocks = piped("show -", "S#.\n..G\n").ok();
    assert!(
        blocks.starts_with("┌──────┐\n│S ██  │\n│╰───G │\n└──────┘\n"),
        "{blocks}"
    );
    let thin = piped("show -", "+--+--+\n|S   G|\n+--+--+\n").ok();
    assert!(
        thin.starts_with("┏━━━━━━━┓ \n┃ S───G ┃ \n┗━━━━━━━┛ \n"),
        "{thin}"
    );
    has(
        &piped("show -", "S.#.G").fails(1, &["no route"]).out,
        &["S · XX  G"],
    );
}

#[test]
fn show_is_coloured_only_where_that_is_wanted() {
    let folder = Folder::with(&[]);
    let coloured = |variables: &[&str]| {
        let mut command = command(folder.root());
        finish(
            command
                .args(["show", "poj3984"])
                .envs(variables.iter().map(|name| (name, "1"))),
            "",
        )
        .ok()
        .contains('\x1b')
    };
    assert_eq!(
        [
            coloured(&[]),
            coloured(&["CLICOLOR_FORCE"]),
            coloured(&["CLICOLOR_FORCE", "NO_COLOR"])
        ],
        [false, true, false]
    );
}

#[test]
fn a_maze_larger_than_the_terminal_is_shrunk() {
    let folder = Folder::with(&[("wide.txt", &shapes::packed(&shapes::snake(101, 301)))]);
    let shown = folder.run("show wide.txt").ok();
    has(&shown, &["shrunk to fit", "-o "]);
    assert!(
        shown.lines().count() < 200 && shown.lines().all(|line| line.chars().count() <= 200),
        "{shown}"
    );
}

#[test]
#[cfg(unix)]
fn names_and_symbols_stay_text_in_a_picture_and_on_a_terminal() {
    let folder = Folder::with(&[
        ("<b>&\x1b[2J.txt", "S<&\n#.G\n"),
        ("mazes.toml", "other = \"floor\""),
    ]);
    has(&folder.run("check .").ok(), &["<b>&\\u001B[2J.txt"]);
    let shown = folder.run("show <b>&\x1b[2J.txt -o out.svg --shade").ok();
    has(&shown, &["wrote out.svg"]);
    let svg = folder.read("out.svg");
    has(
        &svg,
        &[
            "<title>&lt;b&gt;&amp;\\u001B[2J.txt",
            ">&lt;</text>",
            ">&amp;</text>",
            "d=\"m0 0h1v1h1\"",
        ],
    );

    folder
        .run("show poj3984 -o missing/out.svg")
        .fails(2, &["cannot be written"]);
}
