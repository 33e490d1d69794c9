//! Each file that the release 6106a50 read right still gives the same grid. It may gain a warning, but no error.

use crate::common::consumer::{Consumer, ROOT};
use crate::maze::Maze;
use crate::released::{cases, checkout, files};
use crate::support::{loader, mazes, none_of, seeded, succeeds};
use crate::written;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const RELEASE: &str = "6106a50";

/// Settings, and either a file's path or its text.
type Question = [String; 3];

/// What the release reads for each.
fn released(questions: &[Question]) -> Vec<Option<Vec<Maze>>> {
    let release = checkout(RELEASE);
    let features = "default-features = false, features = [\"cli\", \"png\", \"editors\"]";
    let reader = Consumer::bare(
        "released_reader",
        &format!(
            "[dependencies]\nconstmaze = {{ path = {release:?}, {features} }}\nserde_json = \"1\"\n[profile.release]\nopt-level = 1\n"
        ),
    );
    reader.write("Cargo.lock", fs::read(release.join("Cargo.lock")).unwrap());
    reader.write("src/main.rs", include_str!("../release/main.rs"));
    reader.write("src/maze.rs", include_str!("../release/maze.rs"));
    succeeds(reader.command(env!("CARGO")).args(["build", "--release"]));
    let lines = questions
        .iter()
        .map(|question| serde_json::to_string(question).unwrap() + "\n");
    reader.write("questions", lines.collect::<String>());
    let input = File::open(reader.path("questions")).unwrap();
    let answers = succeeds(Command::new(reader.program("release")).stdin(input));
    answers
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// How today's reading differs from an old one.
fn change([settings, path, text]: &Question, old: &[Maze]) -> Option<String> {
    let mut loader = loader(settings);
    let new = mazes(if path.is_empty() {
        loader.stream("maze", text.as_bytes())
    } else {
        loader.file(path.as_ref(), None)
    });
    match new {
        Ok((new, _)) if new == old => None,
        Ok(_) => Some(format!("{settings}{path}{text}has another grid")),
        Err(error) => Some(format!("{settings}{path}{text}{error}")),
    }
}

#[test]
#[ignore = "needs git's history: `.ci/run` runs it"]
fn fixtures_and_public_files_give_the_grids_that_they_gave() {
    let fixtures = checkout(RELEASE).join("tests/fixtures");
    let public =
        |variable: &str, folder: &str| Some(Path::new(&std::env::var_os(variable)?).join(folder));
    let question = |settings: &str, path: PathBuf| {
        [
            settings.to_owned(),
            path.display().to_string(),
            String::new(),
        ]
    };
    let mut questions = Vec::new();
    let folders = [Path::new(ROOT).join("mazes"), fixtures.clone()];
    let public_folders = [
        public("CONSTMAZE_CORPUS", "mazes"),
        public("CONSTMAZE_CASES", "maps"),
    ];
    for folder in folders
        .into_iter()
        .chain(public_folders.into_iter().flatten())
    {
        questions.extend(files(&folder.join("**/*")).map(|path| question("", path)));
    }
    let tables = ["reading", "levels", "formats"].map(|table| fixtures.join("cases").join(table));
    for table in tables
        .into_iter()
        .chain(public("CONSTMAZE_CASES", "editors"))
    {
        for (path, settings) in cases(&table) {
            questions.push(question(&settings, path));
        }
    }
    let answers = released(&questions);
    let read = || {
        questions
            .iter()
            .zip(&answers)
            .filter_map(|(question, old)| Some((question, old.as_ref()?)))
    };
    none_of(&Vec::from_iter(
        read().filter_map(|(question, old)| change(question, old)),
    ));
    println!("{} files give the same grids", read().count());
    assert!(read().count() > 100);
}

#[test]
#[ignore = "needs git's history: `.ci/run` runs it"]
fn typos_that_were_read_as_written_still_are() {
    let files = written::files(&mut seeded(19));
    let mut typos = Vec::new();
    let mut questions = Vec::new();
    for file in &files {
        for typo in file.typos() {
            for settings in &file.settings {
                questions.push([settings.clone(), String::new(), typo.text()]);
            }
            typos.push((typo, file.settings.len()));
        }
    }
    let typos = typos
        .iter()
        .flat_map(|(typo, times)| std::iter::repeat_n(typo, *times));
    let mut compared = 0;
    let mut failures = Vec::new();
    for ((typo, question), old) in typos.zip(&questions).zip(released(&questions)) {
        if let Some(old) = old.filter(|old| typo.holds(old)) {
            compared += 1;
            failures.extend(change(question, &old));
        }
    }
    none_of(&failures);
    println!("{compared} of {} were read as written", questions.len());
    assert!(compared > questions.len() / 20);
}
