//! What is left out of a file, what is said about it, and the settings that settle it.

use crate::common::folder::Folder;
use crate::support::{POJ, has, piped};
use constmaze::build::Builder;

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
        &folder
            .run("check --verbose a.txt --wall # --items c --other floor")
            .out,
        &account,
    );
}

#[test]
fn lines_settles_what_is_the_grid() {
    let parted = "0 0\n0 1\n# the cellar\n0 0\n0 0\n1 0\n";
    piped("solve", parted).fails(2, &["may be several mazes", "--lines '[1, 6]'"]);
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
    piped("solve", "Treasure (0, 2)\n...\n.#.\n...\n").fails(2, &["--goal-at"]);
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
fn a_range_names_its_members_unless_it_is_a_symbol() {
    let moves = |args: &str, maze: &str| piped(&format!("solve --print moves {args}"), maze).ok();
    assert_eq!(
        moves("--wall 10..25 --floor -1..9", "-1 10 9\n0 25 9\n5 5 5\n"),
        "DDRR\n"
    );
    assert_eq!(
        moves("--wall t:8..11 --floor t:0..7", "t:0,t:11\nt:7,t:1\n"),
        "DR\n"
    );
    assert_eq!(moves("--doors A..D=a..d --start S", "d.SDG\n"), "LLRRRR\n");
    assert_eq!(moves("--doors H..R=k", "kSHRG\n"), "LRRRR\n");
    // The 2 is dear by the range and cheap by its own entry.
    assert_eq!(moves("--costs 2..4=9,2=1", "S32\n22G\n"), "DRR\n");
    assert_eq!(
        moves("--wall 1..3 --floor 0,2", "0,1..3\n2,2\n2,0\n"),
        "DDR\n"
    );
    piped("solve --items a..f --other wall", "S.G").fails(2, &["`a..f`, which no maze"]);
    piped("solve --doors A..D=a..c", "S.G").fails(2, &["as long on the left"]);
    piped("solve --wall 0..99999999999", "S.G").fails(2, &["at most 10000 symbols"]);
}

#[test]
fn cell_width_says_what_a_cell_takes() {
    let steps = |args: &str, maze: &str| piped(&format!("solve --print steps {args}"), maze);
    let spaced = "S   #\n#   #\n#   G\n";
    assert_eq!(steps("--cell-width 1", spaced).ok(), "6\n");
    assert_eq!(steps("--cell-width 2", spaced).ok(), "4\n");
    steps("--cell-width 4", spaced).fails(1, &["no route"]);
    assert_eq!(
        steps(r#"--cell-width 2 --wall ["[]"]"#, "S []G \n. . . \n").ok(),
        "4\n"
    );
    steps("--cell-width 2 --wall #", "S .#G \n. . . \n")
        .fails(2, &[":1:3", "more than one symbol"]);
    steps("--cell-width 2", "S \t\tG\n").fails(2, &["a tab stands among the cells"]);
    steps("", spaced).fails(2, &["--cell-width '2'", "--cell-width '1'"]);
}

#[test]
fn a_field_of_spaces_is_a_cell_where_space_is_declared() {
    for (table, steps) in [
        (" ,S,#\n ,#,#\n , ,G\n", 5),
        ("S,#, \n , , \n#,#,G\n", 4),
        ("S; ; \n#;#; \nG; ; \n", 6),
    ] {
        assert_eq!(
            piped(r#"solve --print steps --floor ["\u0020"]"#, table).ok(),
            format!("{steps}\n"),
            "{table}"
        );
    }
}

#[test]
fn lists_and_scripts_are_refused_by_name() {
    for (text, name) in [
        ("5 5\n1 2\n2 2\n3 4\n0 3\n", "walls' coordinates"),
        ("walls = [(1, 2), (2, 2), (3, 4)]", "walls' coordinates"),
        (
            r#"{"size": [5, 5], "walls": [[1, 2], [2, 2], [3, 4]]}"#,
            "walls' coordinates",
        ),
        ("m[0] = [0,1];\nm[1] = [0,0];\n", "rows one by one"),
        (
            "m = []\nm.append(\"S#\")\nm.append(\".G\")\n",
            "rows one by one",
        ),
        (
            "[[[0,0],[0,1]], [[0,1],[1,1]], [[1,1],[1,0]]]",
            "edges between cells",
        ),
        (r#"{"edges": [[0, 1], [1, 2]]}"#, "edges between cells"),
        (
            r#"[{"from": 0, "to": 1}, {"from": 1, "to": 2}]"#,
            "edges between cells",
        ),
        (
            r#"{"0,0": ["0,1"], "0,1": ["0,0", "1,1"], "1,1": ["0,1"]}"#,
            "neighbours",
        ),
        ("[[1], [0, 3], [3], [1, 2]]", "neighbours"),
        (
            include_str!("../fixtures/cases/doubts/rooms-and-doors.csv"),
            "neighbours",
        ),
        (
            include_str!("../fixtures/cases/doubts/tiled-export.lua"),
            "Tiled's Lua export",
        ),
    ] {
        piped("solve", text).fails(2, &[name, "does not read"]);
    }
    let program = "maze = [[0, 7, 0], [0, 0, 0]]\nfor n in neighbors:\n  a.append((n, m))\n  b.append((n, m))\nprint(a)\n";
    piped("solve", program).fails(2, &["the number 7"]);
}

#[test]
fn a_symbol_that_no_covered_maze_has_is_an_error_under_an_open_legend() {
    let folder = Folder::with(&[
        ("a.txt", "S.C\n#.G\n"),
        ("mazes.toml", "other = \"floor\"\nitems = \"c\""),
    ]);
    let phrases = [
        "error: `items` names `c`",
        "mazes.toml:2:1",
        "did you mean `C`?",
    ];
    has(
        &folder.run("check .").fails(2, &phrases).out,
        &["1 error in the settings"],
    );
    assert_eq!(folder.run("solve a.txt").fails(2, &phrases).out, "");
    let builder = || Builder::new().output(folder.path(".out"));
    has(
        &builder()
            .folder(folder.root())
            .generate()
            .unwrap_err()
            .to_string(),
        &phrases[..1],
    );
    let grid = builder().grid("a", ["S.CG".chars()], "other = 'floor'\nitems = 'c'");
    has(&grid.generate().unwrap_err().to_string(), &phrases[..1]);
    let pasted = Folder::with(&[("a.txt", "S.C~G\n")]);
    let legend = "other = 'floor'\n";
    for (written, rest) in [
        ("items = ['c', 'C', 'd']", r#"items = ["C"]"#),
        ("costs = { w = 2, '~' = 3 }", r#"costs = {"~" = 3}"#),
    ] {
        pasted.write("mazes.toml", legend.to_owned() + written);
        pasted.run("solve a.txt").fails(2, &[rest]);
        pasted.write("mazes.toml", legend.to_owned() + rest);
        pasted.run("solve a.txt").ok();
    }
    folder.write("b.txt", "Sc\n#G\n");
    folder.run("check .").ok();
    folder.run("solve a.txt").ok();
    // The one symbol that nothing names would be the floor.
    piped("solve --wall # --items c", "SCG\n###").fails(2, &["`items` names `c`"]);
    piped("solve --items c", "S.G").ok();
}

#[test]
fn misnamed_settings_are_an_error_until_the_mazes_have_their_own() {
    let folder = Folder::with(&[("levels/a.txt", POJ), ("maze.toml", "unique = true")]);
    folder
        .run("check levels")
        .fails(2, &["error: maze.toml: ", "rename it to mazes.toml"]);
    folder.write("levels/mazes.toml", "");
    folder.run("check levels").ok();
}

#[test]
fn min_steps_needs_something_to_reach() {
    piped("solve --goal [] --min-steps 3", "S..").fails(2, &["no goal", "--min-steps '0'"]);
    assert_eq!(
        piped(
            "solve --goal [] --min-steps 2 --collect c --print steps",
            "S.c"
        )
        .ok(),
        "2\n"
    );
}

#[test]
fn under_an_open_legend_only_a_comment_or_a_size_may_touch_the_grid() {
    let grid = "S.#.#..\n......G\n";
    for legend in ["--floor .", "--other floor"] {
        let steps = |text: String| piped(&format!("solve --print steps {legend}"), text);
        for above in ["// Level 1", "; Level 1", "2 7", "Level 1\n"] {
            assert_eq!(steps(format!("{above}\n{grid}")).ok(), "7\n");
        }
        for line in ["Level 1", "The cellar", "[level]", "# 10x10", "-Maze--"] {
            steps(format!("{line}\n{grid}")).fails(2, &["<stdin>:1:", "--lines '[2, 3]'"]);
            steps(format!("{grid}{line}\n")).fails(2, &["<stdin>:3:", "--lines '[1, 2]'"]);
        }
    }
}

#[test]
fn one_maze_of_several_may_have_lines_of_its_own() {
    let folder = Folder::with(&[("pack.txt", "S.G\n\nSecond\nS#\n.G\n")]);
    let settings = "several = true\nfloor = '.'\n";
    folder.write("mazes.toml", settings);
    let entry = ["files = \"pack.txt/2\"", "lines = [4, 5]"];
    folder.run("solve pack.txt").fails(2, &entry);
    folder.write(
        "mazes.toml",
        format!("{settings}[[maze]]\n{}", entry.join("\n")),
    );
    assert_eq!(folder.run("solve pack.txt --print moves").ok(), "RR\nDR\n");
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

#[test]
fn a_note_is_no_maze_under_an_open_legend_either() {
    let note = "these are the levels\nthe levels are these\nare these the levels\n";
    let folder = Folder::with(&[
        ("a.txt", POJ),
        ("README", note),
        ("mazes.toml", "other = 'floor'"),
    ]);
    has(&folder.run("check .").ok(), &["1 maze: 1 ok"]);
}
