//! Files with known answers: this project's fixtures, and the public corpus where it is at hand.

use crate::common::consumer::{Consumer, ROOT};
use crate::support::{command, finish, loader};
use constmaze::Cell;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// Each row of an `expected.tsv`: file, result, rows, columns, start, unique.
fn expected(table: &Path) -> Vec<Vec<String>> {
    let table = fs::read_to_string(table).unwrap();
    let rows: Vec<Vec<String>> = table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(String::from).collect())
        .collect();
    assert!(rows.len() > 60);
    rows
}

/// The settings for a file that has two readings, of which the tables give one.
fn pinned(file: &str) -> Option<&str> {
    (file == "typed/stray-empty-line.txt").then_some("lines=[1,6]")
}

fn holds_through_the_command(folder: &Path, table: &Path) {
    for row in expected(table) {
        let ran = finish(
            command(folder)
                .args(["solve", &row[0], "--print", "json"])
                .args(pinned(&row[0]).map(|setting| format!("--{setting}"))),
            "",
        );
        if row[1] == "error" {
            assert_eq!(ran.fails(2, &[&row[0], "help: "]).out, "");
            continue;
        }
        let found: Value = serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err));
        let (status, steps) = if row[1] == "no-route" {
            (1, "null")
        } else {
            (0, row[1].as_str())
        };
        let stated = format!("[{status}, {steps}, {}, {}, [{}]]", row[2], row[3], row[4]);
        let members = json!([
            ran.status,
            found["steps"],
            found["rows"],
            found["cols"],
            found["start"]
        ]);
        assert_eq!(
            members,
            serde_json::from_str::<Value>(&stated).unwrap(),
            "{}",
            row[0]
        );
        assert_eq!(
            found["unique"].as_bool(),
            (status == 0).then(|| row[5] == "yes"),
            "{}",
            row[0]
        );
    }
}

/// Each file is embedded under a name of its own, since some differ only in their extensions.
fn holds_through_cargo(name: &str, folder: &Path, table: &Path) {
    let consumer = Consumer::new(name, "\"png\"", "").listing();
    let mut settings = String::new();
    let mut printed = String::new();
    let all_settings = fs::read_to_string(folder.join("mazes.toml")).unwrap();
    for (number, row) in expected(table)
        .iter()
        .filter(|row| row[1] != "error")
        .enumerate()
    {
        let file = format!("m{number}.{}", row[0].rsplit('.').next().unwrap());
        consumer.write(
            &format!("mazes/{file}"),
            fs::read(folder.join(&row[0])).unwrap(),
        );
        let own = all_settings
            .split("[[maze]]")
            .find_map(|entry| entry.split_once(&format!("\"{}\"", row[0])));
        let (rule, steps) = match (row[1].as_str(), row[5].as_str()) {
            ("no-route", _) => ("solvable = false", "None".to_owned()),
            (steps, "yes") if number % 2 == 0 && !row[0].contains("2k") => {
                ("unique = true", format!("Some({steps})"))
            }
            (steps, _) => ("", format!("Some({steps})")),
        };
        settings += &format!(
            "[[maze]]\nfiles = \"{file}\"\n{rule}{}\n{}\n",
            own.unwrap_or_default().1,
            pinned(&row[0]).unwrap_or_default()
        );
        printed += &format!("m{number} {steps}\n");
    }
    consumer.write("mazes/mazes.toml", settings);
    assert_eq!(consumer.run(), printed);
}

#[test]
fn the_fixtures_have_their_expected_results_in_the_command_and_in_a_build() {
    let folder = Path::new(ROOT).join("tests/fixtures");
    holds_through_the_command(&folder, &folder.join("expected.tsv"));
    holds_through_cargo("fixtures", &folder, &folder.join("expected.tsv"));
}

fn public(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CONSTMAZE_CORPUS").expect("CONSTMAZE_CORPUS names the corpus"))
        .join(file)
}

#[test]
#[ignore = "needs the public corpus, named by CONSTMAZE_CORPUS"]
fn public_files_have_their_expected_results_in_the_command_and_in_a_build() {
    holds_through_the_command(&public("mazes"), &public("expected.tsv"));
    holds_through_cargo("corpus", &public("mazes"), &public("expected.tsv"));
}

#[test]
#[ignore = "needs the public corpus, named by CONSTMAZE_CORPUS"]
fn public_scenarios_have_their_published_lengths() {
    for (map, every) in [("arena", 1), ("maze512-32-9", 40)] {
        let scenarios =
            fs::read_to_string(public(&format!("mazes/movingai/{map}.map.scen"))).unwrap();
        let rows: Vec<&str> = scenarios.lines().skip(1).step_by(every).collect();
        assert!(rows.len() >= 100);
        let mut octile = loader("diagonals = \"no-walls\"\nstep-cost = 70\ndiagonal-cost = 99");
        crate::support::single(octile.file(&public(&format!("mazes/movingai/{map}.map")), None))
            .unwrap()
            .with_spec(|spec| {
                let mut buffer = vec![0; spec.grid.buffer_len()];
                for row in &rows {
                    let numbers: Vec<f64> = row
                        .split('\t')
                        .skip(4)
                        .map(|number| number.parse().unwrap())
                        .collect();
                    let [start, goal] =
                        [0, 2].map(|x| Cell::new(numbers[x + 1] as usize, numbers[x] as usize));
                    let moves = spec
                        .grid
                        .solve(start, &[goal], &mut buffer)
                        .unwrap()
                        .moves();
                    let length: f64 = moves
                        .map(|way| (way.offset().0 as f64).hypot(way.offset().1 as f64))
                        .sum();
                    assert!((length - numbers[4]).abs() < 1e-3, "{row}: {length}");
                }
            });
        println!("{map}: {} rows", rows.len());
    }
}
