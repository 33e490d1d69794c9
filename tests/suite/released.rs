//! What was released keeps working. These tests take the releases from git's history.

use crate::common::consumer::{Consumer, ROOT};
use crate::manual::run_examples;
use crate::support::{PROGRAM, has, none_of, succeeds};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

const RELEASES: [&str; 2] = ["3415032", "6106a50"];

pub fn checkout(release: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(release);
    // Tests run side by side, and each release is unpacked once.
    static UNPACKED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut unpacked = UNPACKED.lock().unwrap();
    if !unpacked.insert(folder.clone()) {
        return folder;
    }
    let archive = folder.with_extension("tar");
    fs::create_dir_all(&folder).unwrap();
    succeeds(
        Command::new("git")
            .current_dir(ROOT)
            .args(["archive", release, "--output"])
            .arg(&archive),
    );
    succeeds(
        Command::new("tar")
            .current_dir(&folder)
            .arg("-xf")
            .arg(&archive),
    );
    folder
}

pub fn files(pattern: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let found = glob::glob(pattern.to_str().unwrap()).unwrap();
    found.map(Result::unwrap).filter(|path| path.is_file())
}

#[test]
#[ignore = "needs git's history: `.ci/run` runs it"]
fn their_examples_still_compile_and_run() {
    for release in RELEASES {
        compile_and_run_examples(&checkout(release));
    }
}

fn compile_and_run_examples(release: &Path) {
    let consumer = Consumer::new("released_examples", "\"editors\"", "");
    let manifest = fs::read_to_string(consumer.path("Cargo.toml")).unwrap();
    consumer.write(
        "Cargo.toml",
        manifest.replacen("false }", "false, features = [\"mazes\", \"build\"] }", 1),
    );
    for maze in files(&release.join("mazes/**/*")) {
        consumer.write(
            maze.strip_prefix(release).unwrap().to_str().unwrap(),
            fs::read(&maze).unwrap(),
        );
    }
    let pages: Vec<PathBuf> = files(&release.join("src/guide/*.md"))
        .chain([release.join("README.md")])
        .collect();
    let mut texts: Vec<String> = pages
        .iter()
        .map(|page| fs::read_to_string(page).unwrap())
        .collect();
    for source in files(&release.join("src/**/*.rs")) {
        let source = fs::read_to_string(source).unwrap();
        let comments = source.lines().filter_map(|line| {
            line.trim()
                .strip_prefix("///")
                .or(line.trim().strip_prefix("//!"))
        });
        texts.push(
            comments
                .map(|line| line.strip_prefix(' ').unwrap_or(line).to_owned() + "\n")
                .collect(),
        );
    }
    let module =
        |(index, text): (usize, &String)| format!("#[doc = {text:?}]\npub mod page{index} {{}}\n");
    consumer.write(
        "src/lib.rs",
        texts.iter().enumerate().map(module).collect::<String>(),
    );
    let report = succeeds(consumer.command(env!("CARGO")).args(["test", "--doc"]));
    assert!(report.matches("... ok").count() > 25, "{report}");
    has(&report, &["0 failed"]);
    // Advice may improve, and `--verbose` has gained a line. All else stays to the byte.
    let is_kept = |line: &&str| {
        let line = line.trim_start_matches([' ', '=']);
        !line.starts_with("help: ") && !line.starts_with("layout: ")
    };
    assert!(
        pages
            .iter()
            .map(|page| run_examples(page, is_kept))
            .sum::<usize>()
            > 20
    );
}

#[test]
#[ignore = "needs git's history: `.ci/run` runs it"]
fn their_commands_give_the_same_answers() {
    for release in RELEASES {
        compare_answers(&checkout(release));
    }
}

/// Each file of a folder of cases, and its settings, a line each. As flags they cover all the mazes of the file.
pub fn cases(folder: &Path) -> Vec<(PathBuf, String)> {
    let case = |row: &str| {
        let columns: Vec<&str> = row.split('\t').collect();
        let settings = columns[1]
            .split("; ")
            .filter(|line| !line.starts_with("files"));
        (folder.join(columns[0]), Vec::from_iter(settings).join("\n"))
    };
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    table.lines().skip(1).map(case).collect()
}

fn compare_answers(release: &Path) {
    let mut build = Command::new(env!("CARGO"));
    succeeds(
        build
            .current_dir(release)
            .args(["build", "--locked", "--target-dir", "target"]),
    );
    let corpus =
        std::env::var_os("CONSTMAZE_CORPUS").map(|corpus| Path::new(&corpus).join("mazes"));
    let tables = files(&release.join("tests/fixtures/cases/*/expected.tsv"));
    let mut questions: Vec<_> = tables
        .flat_map(|table| cases(table.parent().unwrap()))
        .collect();
    for folder in [release.join("mazes"), release.join("tests/fixtures")]
        .iter()
        .chain(&corpus)
    {
        questions.extend(files(&folder.join("**/*")).map(|maze| (maze, String::new())));
    }
    let mut compared = 0;
    let mut failures = Vec::new();
    for (maze, settings) in &questions {
        let settings = settings.lines().filter_map(|line| line.split_once(" = "));
        let flags = &Vec::from_iter(settings.map(|(key, value)| format!("--{key}={value}")));
        let answer = |program: &Path| {
            let mut command = Command::new(program);
            let ran = command
                .args(["solve", "--print", "json"])
                .args(flags)
                .arg(maze)
                .output()
                .unwrap();
            (ran.status.code(), String::from_utf8(ran.stdout).unwrap())
        };
        let old = answer(&release.join("target/debug/constmaze"));
        if old.0 != Some(2) {
            let new = answer(Path::new(PROGRAM));
            if new != old {
                failures.push(format!("{} {flags:?}\n{old:?}\n{new:?}", maze.display()));
            }
            compared += 1;
        }
    }
    none_of(&failures);
    println!("{compared} answers are the same");
    assert!(compared > 40);
}
