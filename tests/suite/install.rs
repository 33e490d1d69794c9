//! The package outside this checkout: the command is installed, and a crate is set up from the README's own text.

use crate::common::consumer::{Consumer, ROOT};
use crate::common::folder::Folder;
use crate::support::{POJ, POJ_ROUTE, blocks, succeeds};
use std::process::Command;

/// `kind` is `path` or `git`.
fn installs_and_embeds(kind: &str, place: &str) {
    let readme = include_str!("../../README.md");
    let manifest =
        blocks(readme, "toml")[0].replace("git = \"URL\"", &format!("{kind} = {place:?}"));
    let consumer = Consumer::bare(&format!("from_{kind}"), &manifest);
    for file in ["build.rs", "src/main.rs"] {
        let named = blocks(readme, "rust")
            .into_iter()
            .find(|code| code.starts_with(&format!("// {file}\n")));
        consumer.write(file, named.unwrap());
    }
    consumer.write("mazes/poj3984.txt", POJ);
    // Offline, cargo fetches no git repository, not even a local one.
    let cargo = |args: &[&str]| {
        succeeds(
            consumer
                .command(env!("CARGO"))
                .env_remove("CARGO_NET_OFFLINE")
                .args(args),
        )
    };
    assert_eq!(cargo(&["run"]), POJ_ROUTE);

    // Cargo knows the package that it installs by its version, and an archive's files are as old as ever, so it would
    // take what an earlier run left in the shared target folder for this one.
    cargo(&["clean", "--release", "--package", "constmaze"]);
    cargo(&[
        "install",
        "--locked",
        "--root",
        "installed",
        &format!("--{kind}"),
        place,
    ]);
    let installed = consumer.path("installed/bin/constmaze");
    for args in [["route", "poj3984"], ["solve", "mazes/poj3984.txt"]] {
        assert_eq!(
            succeeds(consumer.command(installed.to_str().unwrap()).args(args)),
            POJ_ROUTE
        );
    }
}

#[test]
#[ignore = "takes minutes: `.ci/run` runs it"]
fn the_archive_installs_and_embeds() {
    let folder = Folder::with(&[]);
    let place = folder.root();
    let name = concat!("constmaze-", env!("CARGO_PKG_VERSION"));
    let package = [
        "package",
        "--locked",
        "--no-verify",
        "--allow-dirty",
        "--target-dir",
    ];
    succeeds(
        Command::new(env!("CARGO"))
            .current_dir(ROOT)
            .args(package)
            .arg(place),
    );
    succeeds(
        Command::new("tar")
            .current_dir(place)
            .args(["-xzf", &format!("package/{name}.crate")]),
    );
    installs_and_embeds("path", place.join(name).to_str().unwrap());
}

#[test]
#[ignore = "takes minutes, and tests the last commit: `.ci/run` runs it"]
fn the_git_repository_installs_and_embeds() {
    installs_and_embeds("git", &format!("file://{ROOT}"));
}
