//! David W. Skinner's Microban levels, from the public cases.

use std::path::PathBuf;
use std::{env, fs};

/// The pack, and the stated length of each level's solution with `end` after it. `None` without `CONSTMAZE_CASES`.
pub fn pack(end: &str) -> Option<(String, String)> {
    let folder = PathBuf::from(env::var_os("CONSTMAZE_CASES")?).join("puzzles");
    let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap();
    let length = |row: &str| row.split('\t').nth(1).unwrap().to_owned() + end;
    let lengths = read("expected.tsv").lines().skip(1).map(length).collect();
    Some((read("microban.txt"), lengths))
}
