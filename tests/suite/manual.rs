//! The `console` examples in the README and the guide. `$ cat FILE` stands for a file with that content, and so does a
//! block of Rust that begins `// src/FILE`.

use crate::common::consumer::{Consumer, ROOT};
use crate::support::{POJ, POJ_ROUTE, PROGRAM, blocks, has};
use constmaze::__cli_support::KEYS;
use std::fs;
use std::path::Path;

/// Runs a page's examples in one folder, and gives the number of outputs compared.
fn run_examples(page: &Path) -> usize {
    let text = fs::read_to_string(page).unwrap();
    let consumer = Consumer::new("manual", "\"editors\"", "").listing();
    for code in blocks(&text, "rust") {
        if let Some((file, code)) = code
            .strip_prefix("// src/")
            .and_then(|named| named.split_once('\n'))
            && file != "main.rs"
        {
            consumer.write(&format!("src/{file}"), code);
        }
    }
    let examples = format!("\n{}", blocks(&text, "console").concat());
    let mut compared = 0;
    for example in examples
        .trim_end()
        .split("\n$ ")
        .skip(1)
        .map(|example| format!("{example}\n"))
    {
        let (command, shown) = example.split_once('\n').unwrap();
        if let Some(file) = command.strip_prefix("cat ") {
            consumer.write(file, shown);
            continue;
        }
        if command == "cargo build" {
            // Cargo indents what a build script says, and rustc a message's later lines.
            let errors = consumer.errors("build");
            let indent = if errors.contains("custom build command") {
                2
            } else {
                14
            };
            has(
                &errors.replace(&format!("\n{:indent$}", ""), "\n"),
                &[shown],
            );
        } else if command == "cargo run" {
            assert_eq!(consumer.run(), shown);
        } else {
            let script = format!(
                "constmaze() {{ \"$0\" \"$@\"; }}; {} 2>&1",
                command.replace("cargo run --", "constmaze")
            );
            let mut shell = consumer.command("sh");
            let output = shell
                .args(["-c", &script, PROGRAM])
                .env("NO_COLOR", "1")
                .output()
                .unwrap();
            assert_eq!(
                String::from_utf8_lossy(&output.stdout),
                shown,
                "{}: {command}",
                page.display()
            );
        }
        compared += 1;
    }
    compared
}

#[test]
#[cfg(unix)]
fn the_readme_and_the_guide_show_what_really_happens() {
    assert_eq!(run_examples(&Path::new(ROOT).join("README.md")), 3);
    let pages = fs::read_dir(Path::new(ROOT).join("src/guide")).unwrap();
    assert!(
        pages
            .map(|page| run_examples(&page.unwrap().path()))
            .sum::<usize>()
            > 20
    );
}

#[test]
fn the_readmes_programs_run_as_they_are_pasted() {
    let readme = include_str!("../../README.md");
    has(readme, &[include_str!("../../mazes/poj3984.txt")]);
    let consumer = Consumer::new("pasted", "", "");
    consumer.write("mazes/poj3984.txt", POJ);
    let mut programs = blocks(readme, "rust").into_iter();
    consumer.write("build.rs", programs.next().unwrap());
    let run = |code: &str| {
        consumer.write("src/main.rs", code);
        consumer.run()
    };
    assert_eq!(programs.map(run).collect::<Vec<_>>(), [POJ_ROUTE, ""]);
}

#[test]
fn every_setting_is_in_the_guide() {
    for key in KEYS {
        has(
            include_str!("../../src/guide/settings.md"),
            &[&format!("`{}`", key.name)],
        );
    }
}

#[test]
fn the_guides_sokoban_is_the_one_that_proves_the_yards() {
    has(
        include_str!("../../src/guide/recipes.md"),
        &[include_str!("../../src/sokoban.rs")],
    );
}
