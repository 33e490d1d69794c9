//! The format of Sokoban's levels.

use crate::common::folder::Folder;
use crate::support::{has, loader, mazes, piped, seeded};

fn levels(text: &str) -> Result<Vec<Vec<String>>, String> {
    let found = mazes(loader("format = \"sokoban\"\ngoal = []").stream("pack", text.as_bytes()))?;
    let rows = |symbols: Vec<Vec<String>>| symbols.iter().map(|row| row.concat()).collect();
    Ok(found.into_iter().map(|maze| rows(maze.0)).collect())
}

#[test]
fn random_levels_come_back_in_every_spelling() {
    let rng = &mut seeded(40);
    for _ in 0..300 {
        let (mut text, mut written) = ("::  Notes\nAuthor: nobody\n".to_owned(), Vec::new());
        for number in 0..rng.usize(1..4) {
            let cols = rng.usize(2..14);
            let mut rows = vec!["#".repeat(cols + 2); rng.usize(3..7)];
            for at in 1..rows.len() - 1 {
                let inside = String::from_iter((1..cols).map(|_| {
                    rng.choice("#  $.*".as_bytes())
                        .map(|&byte| byte as char)
                        .unwrap()
                }));
                rows[at] = format!(
                    "#{}{inside}#",
                    if at > 1 {
                        ' '
                    } else {
                        ['@', '+'][rng.usize(..2)]
                    }
                );
            }
            let (counts, letters, floor) =
                (rng.bool(), rng.bool(), [' ', '-', '_'][rng.usize(..3)]);
            let spell = |square: char| match "@+$*".find(square) {
                Some(at) if letters => b"pPbB"[at] as char,
                _ if square == ' ' => floor,
                _ => square,
            };
            let encode = |row: &String| -> String {
                let squares = Vec::from_iter(row.chars().map(spell));
                let runs = squares.chunk_by(|left, right| counts && left == right);
                runs.map(|run| {
                    if run.len() > 1 {
                        format!("{}{}", run.len(), run[0])
                    } else {
                        run[0].to_string()
                    }
                })
                .collect()
            };
            let title = [
                format!("{number}"),
                format!("; {number}"),
                format!("#{number}"),
                format!("Level #{number}"),
            ];
            let board =
                Vec::from_iter(rows.iter().map(encode)).join(["\n", "\r\n", "|"][rng.usize(..3)]);
            text += &format!("\n{}\n{board}\nSolution\n2rU\n", title[rng.usize(..4)]);
            written.push(rows);
        }
        assert_eq!(levels(&text), Ok(written), "{text}");
    }
}

/// The groups are the example in the format's own notes.
#[test]
fn groups_are_repeated_and_an_empty_row_is_kept() {
    let rows = ["# # # ## # # #", "              ", "#@#           "];
    assert_eq!(levels("2(3(#-)#)\n-\n#p#").unwrap(), [rows]);
}

#[test]
fn a_row_that_is_not_sokobans_is_refused_and_never_left_out() {
    for (row, cause) in [
        ("#@$x.#", "`x` is no symbol"),
        ("#@$wall.#", "`w` is no symbol"),
        ("#@$ .", "does not begin and end with a wall"),
        ("#@$.#3", "not complete"),
        ("#@2($.#", "not complete"),
        ("#@$0-.#", "not complete"),
        ("#@$.99999999999999999999999(9(9#))", "the limit is 1000"),
        ("#$ .#", "no player"),
    ] {
        let ran = piped(
            "solve --format sokoban --goal []",
            format!("#####\n{row}\n#####\n"),
        );
        ran.fails(2, &[cause, "<stdin>:", "help: "]);
    }
    assert!(
        levels("5#|#@$.#|5#\n\n6#|#@$abc.#|6#\n")
            .unwrap_err()
            .contains("`a` is no symbol")
    );
    piped("solve --format sokoban", "#@$.#").fails(2, &["--puzzle"]);
    piped("solve --format sokoban", "Just notes").fails(2, &["no Sokoban level"]);
}

#[test]
fn only_a_pack_numbers_its_levels() {
    let level = "#####\n#@$.#\n#####\n";
    let folder = Folder::with(&[
        ("one.xsb", level),
        ("two.sok", &format!("{level}\n{level}")),
        ("mazes.toml", "puzzle = 'crate::sokoban'"),
    ]);
    has(
        &folder.run("check .").ok(),
        &["one.xsb ", "two.sok/1 ", "two.sok/2 ", "3 mazes"],
    );
    folder.write(
        "mazes.toml",
        "goal = []\n[[maze]]\nfiles = 'two.sok/2'\nlines = [1, 1]",
    );
    folder
        .run("check .")
        .fails(2, &["`lines` is set for one level"]);
}
