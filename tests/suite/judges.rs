//! Files of several mazes, and the answers that judges ask for.

use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{POJ, Ran, has, loader, piped, seeded, walls};
use crate::world::{Place, World};
use crate::writers::rows;

#[test]
fn every_maze_of_a_file_comes_back_however_they_are_parted() {
    let rng = &mut seeded(32);
    for round in 0..600 {
        let mut maze = || {
            let mut blocks = shapes::random(rng.usize(2..8), rng.usize(3..8), 30, rng);
            blocks[0][0] = false;
            blocks
        };
        let mazes: Vec<_> = (0..2 + round % 4).map(|_| maze()).collect();
        let (symbols, gap) = [(["0", "1"], " "), (["0", "1"], ""), ([".", "#"], "")][round % 3];
        let case = |(index, maze): (usize, &Vec<Vec<bool>>)| {
            let before = match round % 5 {
                0 => "\n".to_owned(),
                1 => format!("Level {index}:\n"),
                _ => format!("{} {}\n", maze.len(), maze[0].len()),
            };
            before + &rows(maze, symbols, gap, ["", ""])
        };
        let count = if round % 5 == 3 {
            format!("{}\n", mazes.len())
        } else {
            String::new()
        };
        let text = count
            + &mazes.iter().enumerate().map(case).collect::<String>()
            + if round % 5 == 4 { "0 0\n" } else { "" };
        let loaded = loader("several = true\nstart-at = [0, 0]\ngoal-at = [0, 0]")
            .stream("pack", text.as_bytes());
        let levels = loaded
            .into_iter()
            .map(|maze| maze.level.unwrap_or_else(|report| panic!("{text}{report}")));
        let found: Vec<_> = levels
            .map(|level| level.with_spec(|spec| walls(&spec.grid)))
            .collect();
        assert_eq!(found, mazes, "{text}");
    }
}

#[test]
fn a_count_that_is_wrong_or_a_case_that_is_short_is_an_error() {
    piped("solve --several", "3\n1 2\nSG\n1 3\nS.G\n").fails(2, &["the count says 3", "2 mazes"]);
    piped("solve --several", "2 3\nS..\n..G\n3 3\nS..\n..G\n").fails(2, &["<stdin>:4"]);
}

#[test]
fn one_maze_of_a_file_is_named_after_it() {
    let folder = Folder::with(&[
        ("pack.txt", "S.G\n\nS~\n#G\n"),
        (
            "mazes.toml",
            "several = true\n[[maze]]\nfiles = \"pack.txt/2\"\ncosts = { \"~\" = 4 }",
        ),
    ]);
    assert_eq!(folder.run("solve pack.txt --print cost").ok(), "2\n5\n");
    assert_eq!(folder.run("solve pack.txt/2 --print moves").ok(), "RD\n");
    folder
        .run("solve pack.txt/3")
        .fails(2, &["no maze named `3`"]);
}

#[test]
fn an_answer_may_deny_a_route_or_begin_with_yes_and_its_length() {
    for (maze, answer, right) in [
        (POJ, "YES\n8\nDDRRRRDD\n", true),
        (POJ, "8\n", true),
        (POJ, "YES\n9\nDDRRRRDD\n", false),
        (POJ, "YES\n", false),
        (POJ, "NO\n", false),
        (POJ, "-1\n", false),
        ("S#G", "NO\n", true),
        ("S#G", "-1\n", true),
        ("S#G", "YES\n2\nRR\n", false),
        ("S#G", "0\n", false),
    ] {
        let ran = Folder::with(&[("in", maze), ("out", answer)]).run("verify in out");
        assert_eq!(ran.status, i32::from(!right), "{answer} {ran:?}");
        has(
            if right { &ran.out } else { &ran.err },
            &[if right { "ok: " } else { "out:" }],
        );
    }
}

/// A start on a wall, no route, a goal on a wall, and a route of two steps.
const CASES: &str = "4\n2 2\n1 0\n0 0\n2 2\n0 1\n1 0\n2 2\n0 0\n0 1\n2 2\n0 1\n0 0\n";

#[test]
fn every_case_keeps_its_line() {
    let ran = piped("solve --several --print steps", "S#G\n\nS.G\n");
    assert_eq!((ran.status, ran.out.as_str()), (1, "-1\n2\n"));
    for (form, last) in [
        ("steps", "2"),
        ("cost", "2"),
        ("moves", "DR"),
        ("mouse", "RRFLF"),
        ("cells", "(0, 0)\n(1, 0)\n(1, 1)"),
    ] {
        let ran = piped(&format!("solve --several --print {form}"), CASES)
            .fails(2, &["the start (0, 0) is a wall"]);
        assert_eq!(ran.out, format!("-1\n-1\n-1\n{last}\n"));
    }
    let mixed = "S#G\n\nS..\n.q.\n..G\n\nS.\n.G\n\n10\n00\n\nS.G\n";
    let ran = piped("solve --several --unique --print steps", mixed);
    assert_eq!(ran.out, "-1\nerror\nbroken\n-1\n2\n");
    let lines = piped("solve --several --print json", mixed).out;
    let solvable = lines.lines().zip(1..).map(|(line, case)| {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(object["name"], case.to_string());
        object["solvable"].as_bool()
    });
    assert!(solvable.eq([Some(false), None, Some(true), Some(false), Some(true)]));
}

#[test]
fn no_route_prints_its_text_only_where_there_is_surely_none() {
    let solve = |flags: &str, maze: &str| piped(&format!("solve --no-route -1 {flags}"), maze);
    assert_eq!(
        solve("--several --print moves", CASES).ok(),
        "-1\n-1\n-1\nDR\n"
    );
    assert_eq!(solve("", "S#G").ok(), "-1\n");
    assert_eq!(solve("", "1 0\n0 0").ok(), "-1\n");
    assert_eq!(solve("--solvable false", "S#G").ok(), "-1\n");
    assert_eq!(solve("--print steps", POJ).ok(), "8\n");
    for (flags, maze, status) in [
        ("", "SqG", 2),
        ("--goal-at 0,1 --goal-at 1,0", "S#\n..", 2),
        ("--unique", "S.\n.G", 1),
        ("--solvable false", "S.G", 1),
    ] {
        assert_eq!(solve(flags, maze).fails(status, &["help: "]).out, "");
    }
    // A title that is read as a row may be why an end is a wall.
    assert_eq!(
        solve("--floor .", "Level\n#..\n...\n")
            .fails(2, &["Level"])
            .out,
        ""
    );
}

fn verify(maze: &str, answer: &str, flags: &str) -> Ran {
    Folder::with(&[("in", maze), ("out", answer)]).run(&format!("verify in out {flags}"))
}

#[test]
fn a_cell_is_two_numbers_however_the_cells_are_parted() {
    let verify = |answer: &str| verify("0 1 0\n0 1 0\n0 0 0", answer, "");
    for right in [
        "(0,0)(1,0)(2,0)(2,1)(2,2)",
        "[[0, 0], [1, 0],\n [2, 0], [2, 1], [2, 2]]",
        "0 0 -> 1 0 -> 2 0 ->\n2 1 -> 2 2",
        "0,0 1,0 2,0 2,1 2,2",
        "0 0, 1 0, 2 0, 2 1, 2 2",
        "0 0 1 0 2 0 2 1 2 2",
    ] {
        verify(right).ok();
    }
    for wrong in [
        "(0,0,1)(0,2)(0,2,1)(2,2)",
        "(0,0,1,0)(2,0)(2,1)(2,2)",
        "(0)(0)(1,0)(2,0)(2,1)(2,2)",
        "0 0 1 -> 0 2 0 -> 2 1 -> 2 2",
        "0,0,1 0,2 0,2,1 2,2",
        "0 0 1, 0 2 0, 2 1, 2 2",
    ] {
        verify(wrong).fails(2, &["out:1", "this line is not a cell"]);
    }
}

#[test]
fn a_number_alone_must_be_the_cost() {
    // Past a guard, as in HDU 1242: three steps, of which one takes twice as long.
    let verify =
        |answer: &str, flags: &str| verify("S.xG", answer, &format!("--costs x=2 {flags}"));
    verify("4", "").ok();
    verify("3", "").fails(1, &["out:1: the answer gives the length 3", "cost 4"]);
    verify("YES\n3", "").fails(1, &["out:2: "]);
    for answer in ["YES\n3\nRRR", "4\nRRR", "RRR"] {
        verify(answer, "--route").ok();
    }
    verify("YES\n4", "--route").fails(1, &["out:2: the answer gives no route"]);
    verify("5\nRRR", "--route").fails(1, &["the length 5"]);
}

#[test]
fn a_problem_with_its_own_words_for_no_route_takes_no_others() {
    verify("S#G", "Oops\n", "--no-route Oops --route").ok();
    verify("1 0\n0 0", "Oops", "--no-route Oops").ok();
    verify("1 0\n0 0", "2", "--no-route Oops").fails(1, &["an end is a wall", "`Oops`"]);
    verify("1 0\n0 0", "-1", "").fails(2, &["is a wall"]);
    verify("S.G", "Oops", "--no-route Oops").fails(1, &["says that there is no route"]);
    verify("S#G", "NO", "--no-route -1").fails(1, &["`-1`"]);
    verify("S#G", "0", "--no-route 0").ok();
    verify("S.G", "0", "--no-route 0").fails(1, &["in 2 steps"]);
    verify("0", "0", "--no-route 0").ok();
}

#[test]
fn a_whole_file_of_answers_is_judged() {
    let verify = |answer: &str| verify(CASES, answer, "--several");
    assert_eq!(
        verify("NO\n\nNO\n\nNO\n\nYES\n2\nDR\n").ok(),
        "ok: the answers for all 4 mazes\n"
    );
    verify("-1\n-1\n2\n2\n").fails(1, &["out:3: maze 3: ", "an end is a wall"]);
    verify("-1\n-1\n-1\nRD\n").fails(1, &["out:4: maze 4: move 1: "]);
    verify("-1\n-1\n-1\n").fails(1, &["maze 4: the answer is missing"]);
    verify("-1\n-1\n-1\n2\n2\n").fails(1, &["out:5: this answer is for no maze"]);
}

#[test]
fn the_right_answers_pass_in_every_form_and_no_file_with_one_lost_or_wrong_does() {
    let rng = &mut seeded(33);
    for round in 0..120 {
        let mut input = "5\n".to_owned();
        let mut answers = Vec::new();
        for _ in 0..5 {
            let mut world = World::plain(4, false, rng);
            let (rows, cols) = world.size();
            (world.start, world.goals) = ((0, 0), vec![(rows - 1, cols - 1)]);
            input += &format!("{rows} {cols}\n");
            for row in &world.symbols {
                input += &(String::from_iter(row) + "\n");
            }
            let cell = |cell: &Place| format!("{cell:?}\n");
            let best = world.best().filter(|_| world.symbol(world.start) != '#');
            answers.push(best.map_or("-1\n".to_owned(), |best| match round % 4 {
                0 => format!("{}\n", best.cost),
                1 => best.moves.concat() + "\n",
                2 => best.cells.iter().map(cell).collect(),
                _ => format!("YES\n{}\n{}\n", best.cost, best.moves.concat()),
            }));
        }
        let flags = "--several --start-at 0,0 --goal-at -1,-1";
        let status = |answers: &[String]| verify(&input, &answers.concat(), flags).status;
        assert_eq!(status(&answers), 0, "{input}{answers:?}");
        let case = rng.usize(..5);
        let right = std::mem::take(&mut answers[case]);
        assert_eq!(status(&answers), 1, "{input}{answers:?}");
        answers[case] = if right == "-1\n" { "3\n" } else { "-1\n" }.to_owned();
        assert_eq!(status(&answers), 1, "{input}{answers:?}");
    }
}

#[test]
fn a_file_of_several_mazes_is_told_of_the_setting() {
    for text in [
        "2\n3 3\n0 0 0\n1 1 0\n0 0 0\n2 2\n0 1\n1 0\n",
        "0 0\n0 0\n\n0 1\n0 0\n",
    ] {
        piped("solve", text).fails(2, &["if the file holds 2 mazes", "--several"]);
    }
    assert!(
        !piped("solve", "0 0 0\n0 0\n0 0 0\n")
            .err
            .contains("several")
    );
}

#[test]
fn no_row_is_taken_from_another_maze_or_lost_between_two() {
    for text in [
        "3 3\nS 0 0\n1 1 0\n\n1 1 G\nS 0 G\n",
        "2 3\n0 0 0\n1 1 0\n0 0 0\n",
        "2 3\nS 0 0\n1 1 G\nS 1 G\n",
    ] {
        piped("solve --several", text).fails(2, &["<stdin>:1", "the size header says"]);
    }
    let halves = "0 0 0\n1 1 0\n// lower half\n0 1 1\n0 0 0\n";
    piped("solve --several", halves).fails(2, &["line 3 parts two mazes"]);
    piped("solve --several", format!("// upper half\n{halves}")).ok();
    let joined = "2 3\nS..\n..G\n##.Level two\n2 3\nS..\n..G\n";
    assert_ne!(piped("solve --several", joined).err, "");
}
