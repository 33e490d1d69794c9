//! Input that must be refused, with its place, its cause and its fix.

use crate::common::consumer::ROOT;
use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{POJ, command, finish, piped, read, seeded};
use crate::writers;

#[test]
fn each_trap_is_refused_with_its_line_cause_and_fix() {
    let traps: [(&str, &[&str]); 15] = [
        (
            "thin-closed.txt",
            &[
                "no start or goal",
                "files = \"traps/thin-closed.txt\"",
                "start-at = ",
            ],
        ),
        ("start-on-wall.txt", &[":1:1", "the start (0, 0) is a wall"]),
        ("goal-on-wall.csv", &["the goal (", "is a wall"]),
        (
            "one-is-open.txt",
            &["the start (0, 0) is a wall", "wall = \"0\""],
        ),
        ("short-row.txt", &["line 2 is too short"]),
        ("short-first-row.txt", &["line 1 is too short"]),
        ("letter-o.txt", &[":2:3", "if the digit 0 was meant"]),
        (
            "typo-in-first-row.txt",
            &["first-row.txt:1:", "neither a known wall nor floor"],
        ),
        ("empty-cell.csv", &["line 2 has an empty cell"]),
        (
            "wrong-header.txt",
            &["header.txt:1:1", "the size header says"],
        ),
        ("two-mazes.txt", &["may be several mazes"]),
        ("two-goal-letters.txt", &["`E`", "`G`", "goal = "]),
        ("start-only.txt", &["no goal", "goal-at = "]),
        (
            "other-numbers.csv",
            &["wall = [SYMBOLS]", "floor = [SYMBOLS]"],
        ),
        ("coordinates.txt", &["start-at = ", "goal-at = "]),
    ];
    for (file, phrases) in traps {
        let ran = finish(
            command(ROOT.as_ref()).args(["solve", &format!("{ROOT}/tests/fixtures/traps/{file}")]),
            "",
        );
        assert_eq!(
            ran.fails(2, phrases).fails(2, &[file, "^", "help: "]).out,
            ""
        );
    }
}

#[test]
fn a_slip_anywhere_in_the_first_or_last_row_is_never_a_title() {
    let packed = POJ.replace(' ', "");
    for text in [
        POJ.to_owned(),
        POJ.replace(' ', ","),
        packed.replace('0', ".").replace('1', "#"),
        packed,
    ] {
        let width = text.find('\n').unwrap();
        let cells = (0..width)
            .chain(text.len() - 1 - width..text.len() - 1)
            .filter(|&at| !" ,".contains(&text[at..=at]));
        for (at, slip) in cells.flat_map(|at| {
            ["", "O", "l", "x", "?", "é", "00", "ab", "/", "!", "-", "2"].map(|slip| (at, slip))
        }) {
            let typed = format!("{}{slip}{}", &text[..at], &text[at + 1..]);
            let rows = read(&typed, "start-at = [2, 0]\ngoal-at = [2, 1]")
                .map(|level| level.with_spec(|spec| spec.grid.rows()));
            assert!(matches!(rows, Err(_) | Ok(5)), "{typed}");
        }
    }
}

#[test]
fn a_spreadsheet_error_is_neither_a_comment_nor_floor() {
    for (row, separator, error) in (0..5).flat_map(|row| {
        [
            (row, ",", "#DIV/0!"),
            (row, "\t", "#N/A"),
            (row, " ", "#REF!"),
            (row, ";", "#NAME?"),
        ]
    }) {
        for cells in [1, 5] {
            let mut grid: Vec<Vec<&str>> =
                POJ.lines().map(|line| line.split(' ').collect()).collect();
            grid[row][..cells].fill(error);
            let text: String = grid.iter().map(|row| row.join(separator) + "\n").collect();
            for command in ["solve", "solve --wall 1"] {
                piped(&format!("{command} --start-at 2,2 --goal-at 2,3"), &text).fails(
                    2,
                    &["a spreadsheet's error", &format!("<stdin>:{}:1", row + 1)],
                );
            }
        }
    }
}

#[test]
fn formats_that_are_not_read_are_refused_by_name() {
    piped("solve", b"\xff\xd8\xff\xe0\0\x10JFIF").fails(2, &["JPEG", "save it as a PNG"]);
    piped("solve", "<?xml version=\"1.0\"?>\n<map width=\"2\"></map>").fails(2, &["no Tiled map"]);
    piped("solve", "┌─┬─┐\n│   │\n└─┴─┘\n").fails(2, &["box-drawing", "<stdin>:1:1", "+--+"]);
    piped("solve", b"PK\x03\x04....").fails(2, &["XLSX", "CSV"]);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    let cases = [
        ("int m[3][3] = {{0,0,0},{0,0,0}};", "declared as 3 by 3"),
        ("int m[2][3] = {{0,1},{0,0,0}};", "this row has"),
        ("[0, 1, 0, 0]", "does not show where its rows end"),
        ("[[0, 1], [0, 0]", "never closed"),
        ("a = [[0, 1], [0, 0]]\nb = [[0, 0], [1, 0]]", "second array"),
        (
            "{\"grid\": [[0, 1], [0, 0]], \"start\": [1, 0]}",
            "--start-at",
        ),
        ("[[0, 0, 0], ..., [0, 0, 0]]", "not a row of values"),
        ("S.#\n.#\n#.G\n", "line 2 is too short"),
        (
            "#####\n#S  #\n\n#  G#\n#####\n",
            "an empty line stands inside",
        ),
        ("S\t.\n#.G\n", "tab"),
        ("S.\u{200b}\n..G\n", "invisible"),
        ("S.S\n..G\n", "two starts"),
        (
            "+--+--+\n|S | G|\n+--+- +\n",
            "neither a whole wall nor a gap",
        ),
        ("%%%%%\n%P..%\n%%%%%\n", "several dots"),
        ("height 3\nwidth 2\nmap\n..\n..\n", "the header says 3 rows"),
    ];
    for (text, cause) in cases {
        piped("solve", text).fails(2, &[cause, "<stdin>:", "^", "help: "]);
    }
    piped("solve --format micromouse", "0 0 1 1 1 1\n1 0 1 1 1 0\n")
        .fails(2, &["disagree about the wall"]);
    piped("solve --wall #X", "S#\n.G\n").fails(2, &["each cell is one character"]);
}

#[test]
fn pictures_that_are_not_mazes_are_refused_with_the_reason() {
    let gradient: Vec<u8> = (0..=255).collect();
    piped("solve", writers::png(16, 16, &gradient)).fails(2, &["not in two tones", "third colour"]);
    let ring = |at: i32| {
        if (1600..2000).contains(&((at / 100 - 50).pow(2) + (at % 100 - 50).pow(2))) {
            0
        } else {
            255
        }
    };
    piped(
        "solve",
        writers::png(100, 100, &(0..10_000).map(ring).collect::<Vec<_>>()),
    )
    .fails(2, &["regular lattice"]);
    let whole = writers::picture(&shapes::perfect(21, 1, &mut seeded(1)), [1, 1], 0);
    piped("solve", &whole[..whole.len() / 2]).fails(2, &["the PNG is damaged"]);
}

#[test]
fn faulty_settings_are_shown_in_their_own_file() {
    let many_keys = format!(
        "doors = {{ {} }}",
        (0..33)
            .map(|key| format!("D{key} = {key}"))
            .collect::<Vec<_>>()
            .join(", ")
    );
    let cases = [
        ("unqiue = true", "did you mean `unique`?"),
        ("max_steps = 3", "did you mean `max-steps`?"),
        ("unique = \"yes\"", "`unique` takes true or false"),
        ("wall = #", "not valid TOML"),
        ("[maze]\nfiles = \"a.txt\"", "[[maze]]"),
        ("[[maze]]\nunique = true", "which mazes it is for"),
        ("[[maze]]\nfiles = \"b.txt\"", "`b.txt` matches no file"),
        ("costs = { \"~\" = 0 }", "from 1"),
        (&many_keys, "at most 32 keys"),
    ];
    for (settings, cause) in cases {
        Folder::with(&[("a.txt", POJ), ("mazes.toml", settings)])
            .run("solve a.txt")
            .fails(2, &[cause, "mazes.toml:", "^"]);
    }
}

#[test]
fn settings_that_do_not_go_together_are_refused_with_the_reason() {
    let thin = "+--+--+\n|S   G|\n+--+--+\n";
    piped("solve --diagonals always", thin).fails(2, &["thin walls", "--diagonals"]);
    let cases = [
        ("--diagonals always --doors X=x", "slip past a locked door"),
        ("--diagonals always --turn-cost 1", "90°"),
        ("--tables flow --doors X=x", "keys held"),
        ("--tables flow --turn-cost 1", "way faced"),
        ("--step-cost 0", "wandering is free"),
        ("--wrap", "a gap in the border is a tunnel"),
        ("--step-cost 4000000000", "overflows"),
        ("--step-cost 400000000 --tables distance", "could overflow"),
        ("--start-at 5,0 --goal-at 0,0", "outside the grid"),
    ];
    for (flags, reason) in cases {
        piped(&format!("solve {flags}"), POJ).fails(2, &[reason, "help: "]);
    }
}
