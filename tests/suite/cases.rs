//! Tables of files, each with its settings and its right result, in the command and in a build.
//!
//! A row is a file, the lines of its `mazes.toml` parted by `; `, the result, and the size. A result is the steps,
//! `no-route`, `error`, `ok` for a level without a goal, or `stuck` with the losing moves.

use crate::common::consumer::{Consumer, ROOT};
use crate::common::folder::Folder;
use crate::common::microban;
use crate::support::{Ran, has, loader, mazes};
use constmaze::build::Builder;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// What came of each maze of a file, and their sizes.
fn outcome(ran: &Ran) -> (String, String) {
    if ran.status == 2 {
        has(&ran.err, &["help: "]);
        return ("error".to_owned(), String::new());
    }
    let objects: Vec<Value> = ran
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let result = |found: &Value| match &found["steps"] {
        _ if found["losing"].is_string() => format!("stuck {}", found["losing"].as_str().unwrap()),
        Value::Null if found["solvable"].is_null() && ran.status == 0 => "ok".to_owned(),
        Value::Null => "no-route".to_owned(),
        steps => steps.to_string(),
    };
    let size = |found: &Value| format!("{}x{}", found["rows"], found["cols"]);
    let each = |describe: &dyn Fn(&Value) -> String| {
        objects.iter().map(describe).collect::<Vec<_>>().join(",")
    };
    (each(&result), each(&size))
}

fn holds(name: &str, cases: &Path) {
    let table = fs::read_to_string(cases.join("expected.tsv")).unwrap();
    let consumer = Consumer::new(name, "\"png\", \"editors\"", "");
    let listing =
        "for maze in mazes::ALL { println!(\"{:?}\", maze.route().map(|route| route.steps())); }";
    consumer.write(
        "src/main.rs",
        format!("mod mazes;\nfn main() {{ {listing} }}"),
    );
    let mut printed = String::new();
    for (number, row) in table.lines().skip(1).enumerate() {
        let [file, settings, right, size, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let settings = settings.replace("; ", "\n");
        // A case in a folder has the projects, types and templates of that folder.
        let own_folder = file.split_once('/').map_or("none", |(folder, _)| folder);
        let kinds = ["tiled-project", "xml", "tx"].map(|kind| format!("{own_folder}/*.{kind}"));
        let companions = ["**/*.tsx".to_owned()]
            .into_iter()
            .chain(kinds)
            .flat_map(|pattern| glob::glob(&format!("{}/{pattern}", cases.display())).unwrap())
            .map(|path| {
                path.unwrap()
                    .strip_prefix(cases)
                    .unwrap()
                    .display()
                    .to_string()
            });
        let files: Vec<_> = [file.to_owned()]
            .into_iter()
            .chain(companions)
            .chain(
                file.starts_with("misnamed/")
                    .then(|| "misnamed/maze.toml".to_owned()),
            )
            .map(|name| (name.clone(), fs::read(cases.join(name)).unwrap()))
            .collect();
        let folder = Folder::with(&[("mazes.toml", &settings)]);
        files
            .iter()
            .for_each(|(name, bytes)| folder.write(name, bytes));
        if let Some((above, _)) = file.split_once("/crate/") {
            folder.write(&format!("{above}/crate/Cargo.toml"), "");
        }
        let ran = folder.run(&format!("solve {file} --print json"));
        let (result, sizes) = outcome(&ran);
        assert!(right == result, "{row}\n{ran:?}");
        if result == "error" {
            let built = Builder::new()
                .folder(folder.root())
                .output(folder.path(".out"))
                .generate();
            has(
                &built.unwrap_err().to_string(),
                &[file.trim_end_matches("fork.txt"), "help: "],
            );
            continue;
        }
        assert!(size.is_empty() || size == sizes, "{row}: {sizes}");

        if let Some(losing) = result.strip_prefix("stuck ") {
            let stuck = Consumer::new(&format!("{name}_{number}"), "", "").listing();
            stuck.write(&format!("mazes/{file}"), &files[0].1);
            stuck.write("mazes/mazes.toml", &settings);
            has(
                &stuck.errors("check"),
                &[
                    &format!("the losing moves: {losing}\n"),
                    "due to 1 previous error",
                ],
            );
            continue;
        }
        let place = format!("mazes/m{number}");
        files
            .iter()
            .for_each(|(name, bytes)| consumer.write(&format!("{place}/{name}"), bytes));
        let rule = if result.contains("no-route") {
            "solvable = \"any\"\n"
        } else {
            ""
        };
        consumer.write(&format!("{place}/mazes.toml"), format!("{rule}{settings}"));
        for line in ran.out.lines() {
            printed += &format!(
                "{:?}\n",
                serde_json::from_str::<Value>(line).unwrap()["steps"].as_u64()
            );
        }
    }
    let output = consumer.cargo(&["run"]);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), printed, "{errors}");
    assert!(!errors.contains("warning"), "{errors}");
}

fn own(table: &str) -> PathBuf {
    Path::new(ROOT).join("tests/fixtures/cases").join(table)
}

#[test]
fn files_that_invite_a_misreading_are_read_right_or_refused() {
    holds("cases_reading", &own("reading"));
}

#[test]
fn texts_tables_and_pictures_that_leave_room_for_a_guess_are_read_right_or_refused() {
    holds("cases_text", &own("text"));
}

#[test]
fn files_with_two_readings_are_refused() {
    holds("cases_doubts", &own("doubts"));
}

#[test]
fn levels_with_many_coins_and_no_route_are_found_to_have_none() {
    holds("cases_short", &own("short"));
}

#[test]
fn sokoban_packs_are_proved_as_people_save_them() {
    let table = fs::read_to_string(own("sokoban/expected.tsv")).unwrap();
    let consumer = Consumer::sokoban("cases_sokoban");
    let mut settings = "several = true\npuzzle = 'crate::sokoban'\n".to_owned();
    let (mut body, mut printed) = (String::new(), String::new());
    for (number, row) in table.lines().skip(1).enumerate() {
        let [file, _, right, sizes, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if right.starts_with("stuck") {
            continue;
        }
        let name = format!("m{number}{}", &file[file.len() - 4..]);
        consumer.write(
            &format!("mazes/{name}"),
            fs::read(own("sokoban").join(file)).unwrap(),
        );
        for (level, (steps, size)) in (1..).zip(right.split(',').zip(sizes.split(','))) {
            let module = format!("mazes::m{number}::maze_{level}");
            body += &format!("println!(\"{{}}x{{}}\", {module}::ROWS, {module}::COLS);");
            printed += &format!("{size}\n");
            if steps == "no-route" {
                settings += &format!("[[maze]]\nfiles = '{name}'\nsolvable = false\n");
            } else {
                body += &format!("assert_eq!({module}::STEPS, {steps});");
            }
        }
    }
    consumer.write("mazes/mazes.toml", &settings);
    consumer.write(
        "src/main.rs",
        format!("mod mazes;\nmod sokoban;\nfn main() {{ {body} }}"),
    );
    assert_eq!(consumer.run(), printed);

    // Under another name, the `B` reaches the rules as it is written.
    consumer.write(
        "mazes/letters.txt",
        fs::read(own("sokoban/letter-box-on-goal.sok")).unwrap(),
    );
    consumer.write(
        "mazes/corner.xsb",
        fs::read(own("sokoban/corner.xsb")).unwrap(),
    );
    consumer.write(
        "mazes/mazes.toml",
        settings + "[[maze]]\nfiles = 'corner.xsb'\nnever-stuck = true",
    );
    has(
        &consumer.errors("check"),
        &[
            "a symbol is unknown",
            "letters.txt",
            "`corner/1` lets the player get stuck",
            "the losing moves: R, U\n",
        ],
    );
}

#[test]
fn maps_are_proved_as_their_editor_shows_them() {
    holds("cases_shapes", &own("shapes"));
}

#[test]
fn maps_follow_their_editors_defaults_or_are_refused() {
    holds("cases_defaults", &own("defaults"));
}

#[test]
fn levels_are_proved_as_they_are_played() {
    holds("cases_levels", &own("levels"));
}

#[test]
fn editors_pictures_and_files_of_several_mazes_are_read() {
    holds("cases_formats", &own("formats"));
}

#[test]
#[ignore = "needs the public cases: set CONSTMAZE_CASES"]
fn public_projects_of_editors_are_read() {
    let cases = PathBuf::from(std::env::var_os("CONSTMAZE_CASES").unwrap());
    holds("cases_editors", &cases.join("editors"));
}

#[test]
#[ignore = "needs the public cases: set CONSTMAZE_CASES"]
fn public_sokoban_levels_embed_with_their_stated_lengths() {
    let (levels, lengths) = microban::pack("\n").unwrap();
    let consumer = Consumer::sokoban("cases_microban");
    consumer.write("mazes/pack.txt", levels);
    assert_eq!(consumer.run(), lengths);
}

#[test]
#[ignore = "needs the public cases: set CONSTMAZE_CASES"]
fn public_level_packs_are_read_under_any_number_of_comments() {
    let cases = PathBuf::from(std::env::var_os("CONSTMAZE_CASES").unwrap());
    let pack = fs::read_to_string(cases.join("puzzles/microban.txt")).unwrap();
    let padded = |level: &str| -> Vec<Vec<String>> {
        let rows: Vec<&str> = level
            .lines()
            .skip(1)
            .filter(|row| row.contains('#'))
            .map(str::trim_end)
            .collect();
        let width = rows.iter().map(|row| row.len()).max().unwrap();
        rows.iter()
            .map(|row| format!("{row:width$}").chars().map(String::from).collect())
            .collect()
    };
    let written: Vec<_> = pack.split(";Level").skip(1).map(padded).collect();
    assert_eq!(written.len(), 30);
    let page = "; These are small (see #3), and \"easy\": [1-30]\n;\n; ----------\n; 2000, 4, 1\n; one; two\n".repeat(15);
    let settings = "several = true\nwall = \"#\"\nfloor = [\" \", \"$\", \".\", \"*\"]\nstart = [\"@\", \"+\"]\ngoal = []";
    for text in [pack.clone(), page + &pack] {
        let found = mazes(loader(settings).stream("pack", text.as_bytes())).unwrap();
        assert_eq!(
            Vec::from_iter(found.into_iter().map(|maze| maze.0)),
            written
        );
    }
    for text in [
        pack.clone(),
        pack.replace(' ', "-"),
        pack.replace('$', "b").replace('*', "B"),
    ] {
        let found =
            mazes(loader("format = \"sokoban\"\ngoal = []").stream("pack", text.as_bytes()));
        assert_eq!(
            Vec::from_iter(found.unwrap().into_iter().map(|maze| maze.0)),
            written
        );
    }
}
