//! Advice is pasted unread, so it is right or it does not parse.

use crate::common::consumer::ROOT;
use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{Ran, command, finish, piped, seeded};
use std::fs;

/// Solves a maze, and pastes the first entry that is offered for as long as that is an error with advice.
fn followed(maze: &str, settings: &str) -> Ran {
    let folder = Folder::with(&[("it's [1].txt", maze)]);
    let mut toml = format!("{settings}\n");
    loop {
        folder.write("mazes.toml", &toml);
        let ran = finish(
            command(folder.root()).args(["solve", "it's [1].txt", "--print", "steps"]),
            "",
        );
        let Some((_, advice)) = ran
            .err
            .split_once("[[maze]]")
            .filter(|_| ran.status != 0 && toml.len() < 999)
        else {
            return ran;
        };
        let lines = advice
            .lines()
            .skip(1)
            .take_while(|line| line.contains(" = ") && !line.contains("help:"));
        toml = lines.fold(toml + "[[maze]]\n", |toml, line| toml + line + "\n");
    }
}

#[test]
fn the_legend_that_is_offered_gives_the_right_route_or_has_a_blank() {
    let rng = &mut seeded(25);
    let legends = [
        "x |se", "*0|SG", "#0|MG", "XO|PE", "10|23", "01|23", "#.|@$", "W.|AB", "+ |ij", "#+|MC",
        "TR|se", "X.|es", "B.|mx", "m0|SE",
    ];
    let (mut tried, mut right) = (0, 0);
    for legend in legends.iter().flat_map(|legend| [legend; 6]) {
        let [wall, floor, _, start, goal] = legend.chars().collect::<Vec<_>>()[..] else {
            panic!()
        };
        let grid = shapes::random(rng.usize(4..8), rng.usize(4..8), 20, rng);
        let Some(steps) = shapes::steps(&grid) else {
            continue;
        };
        let mut rows: Vec<Vec<char>> = grid
            .iter()
            .map(|row| {
                row.iter()
                    .map(|&solid| if solid { wall } else { floor })
                    .collect()
            })
            .collect();
        rows[0][0] = start;
        *rows.last_mut().unwrap().last_mut().unwrap() = goal;
        let border = wall.to_string().repeat(grid[0].len() + 2);
        let inside: String = rows
            .iter()
            .map(|row| format!("{wall}{}{wall}\n", String::from_iter(row)))
            .collect();
        let maze = format!("{border}\n{inside}{border}\n");
        let ran = followed(&maze, "");
        tried += 1;
        if ran.status == 0 {
            assert_eq!(ran.out, format!("{steps}\n"), "{maze}");
            right += 1;
        } else {
            assert!(ran.err.contains("a blank to fill in"), "{maze}{ran:?}");
        }
    }
    assert!(2 * right > tried, "{right} of {tried}");
}

#[test]
fn what_the_grid_does_not_show_is_a_blank() {
    for maze in [
        "0 2\n0 0\n",
        "0 1\n1 1\n",
        "2 2\n0 0\n0 0\n1 1 2 2\n",
        "S.\n..\n",
        "S.E\n..G\n",
        "S.S\n..G\n",
        "S~~\n#.#\nTTG\n",
    ] {
        followed(maze, "").fails(2, &["a blank to fill in"]);
    }
    for flag in [
        r##"--wall ["#",SYMBOLS]"##,
        "--start-at [ROW,COLUMN]",
        "--goal [SYMBOLS]",
        "--cell-size [PIXELS]",
    ] {
        piped(&format!("solve {flag}"), "S.G").fails(2, &["takes"]);
    }
}

#[test]
fn lower_case_marks_are_offered_as_the_ends() {
    let offered = ["--start '\"s\"'", "--goal '\"e\"'"];
    piped("solve", ".s.\n##.\n.e.\n").fails(2, &offered);
    piped("solve --other floor", ".s.\n##.\n.e.\n").fails(2, &offered);
    piped("solve --wall #", "#s.\n##.\n.e.\n").fails(2, &offered);
    piped("solve --wall S,G,# --floor .", ".S.\n...\n.G.\n")
        .fails(2, &["nothing says that they are the ends"]);
}

#[test]
fn coordinates_in_start_are_told_of_start_at() {
    piped("solve --start [0,0]", "0 0\n1 0\n").fails(2, &["`start-at = [0, 0]`"]);
    piped("solve --start [0,1]", "S.\n#G\n").fails(2, &["`start-at = [0, 1]`"]);
    piped("solve --start-at 0,0 --goal [1,1]", "0 1\n1 0\n").fails(2, &["`goal-at = [1, 1]`"]);
}

#[test]
fn lines_is_offered_where_a_block_reads_alone() {
    piped("solve", "S.#..\n..#..\n....G\n\nroute\n*\n")
        .fails(2, &["such as 1 to 3", "--lines '[1, 3]'"]);
    piped("solve", "S.#..\n..#..\n....\n").fails(2, &["--lines '[FIRST, LAST]'"]);
}

#[test]
fn walls_are_filled_in_only_where_a_border_proves_them() {
    let case = |name: &str| {
        fs::read_to_string(format!("{ROOT}/tests/fixtures/cases/doubts/{name}")).unwrap()
    };
    assert_eq!(followed(&case("border-of-sevens.txt"), "").ok(), "6\n");
    assert_eq!(followed(&case("drawing-in-fields.csv"), "").ok(), "6\n");
    assert_eq!(
        followed(&case("blank-fields.csv"), "wall = '#'").ok(),
        "2\n"
    );
    let bits = "wall-bits = { up = 1, right = 2, down = 4, left = 8 }\nstart-at = [0, 0]\ngoal-at = [-1, -1]";
    assert_eq!(
        followed(&case("hex-with-ends-below.txt"), bits).ok(),
        "11\n"
    );
    for name in [
        "dots-for-walls.txt",
        "rooms-in-outline.txt",
        "marks-unused.txt",
    ] {
        let refused = piped("solve", case(name)).fails(2, &["--wall '[SYMBOLS]'"]);
        assert!(!refused.err.contains("several"), "{}", refused.err);
    }
    piped("solve", case("ones-are-open.csv")).fails(2, &["1 may be the floor", "--wall '\"0\"'"]);
    let listed = ["`m` (1 cell), `t` (1 cell)", "--other '\"floor\"'"];
    piped("solve --wall #", case("other-is-floor.txt")).fails(2, &listed);
}

#[test]
fn an_item_that_is_given_up_stays_floor() {
    let coins = "Sc.#c\n..###\n....G\n";
    assert_eq!(followed(coins, "items = \"c\"").ok(), "6\n");
    assert_eq!(
        piped("solve --print steps --items c --items []", coins).ok(),
        "6\n"
    );
}

#[test]
fn two_shades_may_be_named_as_one_role() {
    let picture = fs::read(format!("{ROOT}/tests/fixtures/cases/doubts/pale-wall.png")).unwrap();
    let floor = r##"["#ffffff", "#e1e1e1"]"##;
    piped("solve", &picture).fails(2, &[&format!("--floor '{floor}'")]);
    let flags = format!("solve --print steps --floor {}", floor.replace(' ', ""));
    assert_eq!(piped(&flags, &picture).ok(), "6\n");
}
