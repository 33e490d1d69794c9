//! What is left out of a file, what is said about it, and the settings that end a doubt.

use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{POJ, has, piped, read, seeded, walls};
use crate::writers;

#[test]
fn verbose_names_the_format_each_symbol_and_the_lines_left_out() {
    let folder = Folder::with(&[(
        "a.txt",
        "Level one\n// by day\n// and night\n2 3\nS~c\n##G\n",
    )]);
    let account = [
        "format: character grid",
        "layout: lines 5 to 6, 1 character a cell",
        "`#`: wall, by `wall`, 2 cells",
        "`S`: start, by default, 1 cell",
        "`~`: floor, as every other symbol, 1 cell",
        "`c`: floor, by `items`, 1 cell",
        "left out: line 1, title",
        "left out: lines 2 to 3, comment",
        "left out: line 4, header",
    ];
    has(
        &folder.run("check --verbose a.txt --wall # --items c").out,
        &account,
    );
}

#[test]
fn lines_settles_what_is_the_grid() {
    let parted = "0 0\n0 1\n# the cellar\n0 0\n0 0\n1 0\n";
    piped("solve", parted).fails(0, &["warning: the comment on line 3", "--lines '[1, 6]'"]);
    assert_eq!(piped("solve --print steps --lines 1,6", parted).ok(), "5\n");
    assert_eq!(
        piped("solve --print steps --lines -2,-1", parted).ok(),
        "2\n"
    );
    piped("solve --lines 2,9", parted).fails(2, &["the file has 6 lines"]);
    piped("solve --lines 1,3", "Maze\n0 0 0\n0 0 0\n").fails(2, &["line 1 is too short"]);
}

#[test]
fn stated_ends_are_never_replaced_by_corners_that_differ() {
    for above in [
        "start: 0 2",
        "// exit at (2, 0)",
        "startRow = 2",
        "From x=2, y=0",
        "起点 0 2",
    ] {
        piped("solve", format!("{above}\n...\n.#.\n...\n"))
            .fails(2, &["<stdin>:1:", "--start-at", "--goal-at"]);
    }
    for above in [
        "start: 0 0\nend: 2 2",
        "start (1, 1), goal (3, 3)",
        "// 2 = start, 3 = end",
    ] {
        assert_eq!(
            piped("solve --print steps", format!("{above}\n...\n.#.\n...\n")).ok(),
            "4\n"
        );
    }
    piped("solve", "Treasure (0, 2)\n...\n.#.\n...\n").fails(0, &["warning", "--goal-at"]);
    assert_eq!(
        piped("solve --print steps", format!("5 5\n{POJ}0 0\n")).ok(),
        "8\n"
    );
}

#[test]
fn a_grid_is_never_a_scrap_of_the_file() {
    piped("solve", "One line\nof some text,\nand another one\n0 0 0\n")
        .fails(2, &["only 1 line", "--lines '[4, 4]'"]);
}

#[test]
fn what_is_not_read_is_named_for_what_it_is() {
    let cell = |x: usize| format!("{{\"x\": {x}, \"y\": 0, \"wall\": false}}");
    let cases: [(Vec<u8>, &str); 7] = [
        (
            format!("[{}, {}]", cell(0), cell(1)).into(),
            "objects, one for each cell",
        ),
        (
            format!("[[{0}, {1}], [{0}, {1}]]", cell(0), cell(1)).into(),
            "objects, one for each cell",
        ),
        (
            "{\"h\": [[1,1],[0,1],[1,1]], \"v\": [[1,0,1],[1,0,1]]}".into(),
            "wall matrices",
        ),
        ("1 1\n0 1\n1 1\n\n1 0 1\n1 0 1\n".into(), "wall matrices"),
        (b"\x93NUMPY\x01\0v\0{'descr': '<i8'}".into(), ".npy"),
        ("P2\n2 2\n255\n0 255\n255 0\n".into(), "PGM"),
        (b"P5 2 2 255\n\0\xff\xff\0".into(), "PGM"),
    ];
    for (bytes, name) in cases {
        assert!(
            !piped("solve", bytes)
                .fails(2, &[name])
                .err
                .contains("several")
        );
    }
}

#[test]
fn advice_keeps_an_unknown_symbol_a_wall_until_the_user_says_otherwise() {
    piped("solve", "S..\nXXX\n..G\n").fails(
        2,
        &[
            "which symbols are walls?",
            "--wall '[\"X\"]'",
            "--floor '[\".\"]'",
        ],
    );
}

#[test]
fn a_picture_drawn_larger_and_unevenly_is_not_taken_pixel_by_pixel() {
    let maze = writers::lattice(&crate::formats::thin_square(5, &mut seeded(20)));
    let side = maze.len() * 5 / 2;
    let grey = |at: usize| {
        if maze[at / side * maze.len() / side][at % side * maze.len() / side] {
            0
        } else {
            255
        }
    };
    let picture = writers::png(side, side, &(0..side * side).map(grey).collect::<Vec<u8>>());
    piped("solve --start-at 3,3 --goal-at 3,3", picture).fails(2, &["regular lattice"]);
}

#[test]
fn cell_size_neither_crops_nor_guesses() {
    let grid = shapes::random(4, 6, 30, &mut seeded(21));
    let picture = writers::picture(&grid, [4, 4], 0);
    let ends = "start-at = [0, 0]\ngoal-at = [0, 0]\n";
    let size = |cell: usize| {
        read(&picture, &format!("{ends}cell-size = {cell}"))
            .map(|level| level.with_spec(|spec| walls(&spec.grid)))
    };
    assert_eq!(size(4), Ok(grid));
    assert_eq!(size(2).map(|walls| walls.len()), Ok(8));
    has(&size(8).unwrap_err(), &["ends inside a cell"]);
}

#[test]
fn a_symbol_that_no_covered_maze_has_gets_a_warning() {
    let folder = Folder::with(&[
        ("a.txt", "S.C\n#.G\n"),
        ("mazes.toml", "wall = \"#\"\nitems = \"c\""),
    ]);
    folder.run("check .").fails(
        0,
        &[
            "warning: `items` names `c`",
            "mazes.toml:2:1",
            "did you mean `C`?",
        ],
    );
    folder.run("solve a.txt").fails(0, &["`items` names `c`"]);
    folder.write("b.txt", "Sc\n#G\n");
    folder.run("check .").ok();
    folder.run("solve a.txt").ok();
    piped("solve --items c", "S.G").fails(0, &["`items` names `c`"]);
}

#[test]
fn misnamed_settings_get_a_warning() {
    let folder = Folder::with(&[("a.txt", POJ), ("maze.toml", "unique = true")]);
    folder.run("check .").fails(
        0,
        &[
            "warning: maze.toml: this file is not read",
            "rename it to mazes.toml",
        ],
    );
}

#[test]
fn full_width_digits_are_plain_in_settings_but_stay_in_file_names() {
    let settings = "[[maze]]\nfiles = \"第１关.txt\" # it's one\nwall = \"０\"\ngoal-at = [０，１]\nstart-at = [0, 0]";
    let folder = Folder::with(&[("第１关.txt", "１１\n００\n"), ("mazes.toml", settings)]);
    assert_eq!(folder.run("solve 第１关.txt --print moves").ok(), "R\n");
}

#[test]
fn a_pattern_must_spell_a_folder_as_it_is_named() {
    let folder = Folder::with(&[
        ("Levels/a.txt", POJ),
        ("mazes.toml", "[[maze]]\nfiles = \"levels/*\""),
    ]);
    folder
        .run("check .")
        .fails(2, &["`levels/*` matches no file"]);
}

#[test]
fn litter_and_notes_among_the_mazes_are_passed_over() {
    let folder = Folder::with(&[
        ("a.txt", POJ),
        ("README-first.txt", POJ),
        ("mazes.toml", "wall = [1]"),
    ]);
    for name in [
        "Thumbs.db",
        "desktop.ini",
        "#a.txt#",
        "LICENSE",
        "README",
        "readme.rst",
        "a.txt\u{f03a}Zone.Identifier",
    ] {
        folder.write(name, "Levels for the game");
    }
    has(
        &folder.run("check .").ok(),
        &["README-first.txt", "2 mazes: 2 ok"],
    );
}
