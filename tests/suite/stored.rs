//! What was stored with a release opens whole.
//!
//! `fixtures/stored/N/grids.txt` names the files that format version N brought, with their settings and the grids that
//! its own reader gave. A snapshot never changes: a new version adds a folder.

use crate::common::consumer::ROOT;
use crate::maze::Maze;
use crate::support::{loader, mazes, none_of};
use std::fs;
use std::path::Path;

/// Each row has its walls and then its symbols.
fn drawn((symbols, walls, ends): &Maze) -> String {
    let mut text = String::new();
    for (symbols, walls) in symbols.iter().zip(walls) {
        text.extend(walls.iter().map(|&wall| if wall { '#' } else { '.' }));
        text += &format!(" [{}]\n", symbols.join(","));
    }
    let ends = Vec::from_iter(ends.iter().map(|end| format!("{end:?}")));
    text + &format!("ends {}\n", ends.join(" "))
}

fn grids(file: &Path, settings: &str) -> Result<String, String> {
    let found = mazes(loader(settings).file(file, None))?;
    Ok(found.iter().map(drawn).collect())
}

/// Whether a file gives the grids that were stored, once the settings of at most so many errors in a row are pasted.
fn migrates(file: &Path, settings: &str, stored: &str, errors: usize) -> bool {
    let error = match grids(file, settings) {
        Ok(found) => return found == stored,
        Err(error) => error,
    };
    let pastes = |entry: &str| {
        let lines = entry.lines().skip(2).map(str::trim);
        let pasted =
            Vec::from_iter(lines.take_while(|line| !line.starts_with("= help"))).join("\n");
        let has_blank = ["SYMBOLS", "FIRST", "ROW"]
            .iter()
            .any(|blank| pasted.contains(blank));
        !has_blank && migrates(file, &format!("{settings}\n{pasted}"), stored, errors - 1)
    };
    errors > 0 && error.split("[[maze]]").skip(1).any(pastes)
}

#[test]
fn the_files_of_each_format_version_give_the_grids_that_they_gave() {
    let fixtures = Path::new(ROOT).join("tests/fixtures");
    let mut migrated = Vec::new();
    let mut failures = Vec::new();
    for version in 1..=3 {
        let snapshot = fs::read_to_string(fixtures.join(format!("stored/{version}/grids.txt")));
        let snapshot = snapshot.unwrap();
        let entries = Vec::from_iter(snapshot.split("== ").skip(1));
        assert!(entries.len() > 20);
        for entry in entries {
            let (head, stored) = entry.split_once('\n').unwrap();
            let (file, settings) = head.split_once('\t').unwrap_or((head, ""));
            let (file, settings) = (fixtures.join(file), settings.replace("; ", "\n"));
            let found = grids(&file, &settings);
            if found.is_err() && migrates(&file, &settings, stored, 2) {
                migrated.push(head.to_owned());
            } else if found.as_deref() != Ok(stored) {
                failures.push(format!("{entry}{}", found.unwrap_or_else(|error| error)));
            }
        }
    }
    none_of(&failures);
    // Any other file that needs a setting is a new break, for the changelog.
    let ambiguous = |head: &String| {
        [
            "stored/3/ambiguous/",
            "cases/defaults/",
            "cases/shapes/tile-shapes-unnamed.tmx",
            "typed/stray-empty-line.txt",
            "cases/reading/bracket-as-floor.txt",
        ]
        .iter()
        .any(|name| head.starts_with(name))
    };
    migrated.retain(|head| !ambiguous(head));
    none_of(&migrated);
}
