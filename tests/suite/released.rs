//! What was released keeps working. These tests take the release from git's history.

use crate::common::consumer::{Consumer, ROOT};
use crate::manual::run_examples;
use crate::support::{PROGRAM, has, succeeds};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const RELEASE: &str = "3415032";

pub fn checkout(release: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(release);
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
fn its_examples_still_compile_and_run() {
    let release = checkout(RELEASE);
    let consumer = Consumer::new("released_examples", "", "");
    let manifest = fs::read_to_string(consumer.path("Cargo.toml")).unwrap();
    consumer.write(
        "Cargo.toml",
        manifest.replacen("false }", "false, features = [\"mazes\", \"build\"] }", 1),
    );
    for maze in files(&release.join("mazes/*")) {
        consumer.write(
            maze.strip_prefix(&release).unwrap().to_str().unwrap(),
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
    assert!(pages.iter().map(|page| run_examples(page)).sum::<usize>() > 20);
}

#[test]
#[ignore = "needs git's history: `.ci/run` runs it"]
fn its_command_gives_the_same_answers() {
    let release = checkout(RELEASE);
    let mut build = Command::new(env!("CARGO"));
    succeeds(
        build
            .current_dir(&release)
            .args(["build", "--locked", "--target-dir", "target"]),
    );
    let corpus =
        std::env::var_os("CONSTMAZE_CORPUS").map(|corpus| Path::new(&corpus).join("mazes"));
    let mut compared = 0;
    for folder in [release.join("mazes"), release.join("tests/fixtures")]
        .iter()
        .chain(&corpus)
    {
        for maze in files(&folder.join("**/*")) {
            let [old, new] =
                [&release.join("target/debug/constmaze"), Path::new(PROGRAM)].map(|program| {
                    let ran = Command::new(program)
                        .args(["solve", "--print", "json"])
                        .arg(&maze)
                        .output()
                        .unwrap();
                    (ran.status.code(), String::from_utf8(ran.stdout).unwrap())
                });
            if old.0 != Some(2) {
                assert_eq!(new, old, "{}", maze.display());
                compared += 1;
            }
        }
    }
    println!("{compared} answers are the same");
    assert!(compared > 40);
}
