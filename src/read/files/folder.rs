//! Lists the maze files under a folder.

use super::disk::{extension, file_name, shown, unreadable};
use crate::read::problem::{Problem, Report};
use crate::read::sort::sort_by;
use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Notes, settings, and the answers, scenarios and recordings that lie beside mazes.
const NOT_MAZES: [&str; 6] = ["md", "toml", "ans", "out", "scen", "moves"];

/// What file managers leave in a folder, in lower case.
const LITTER: [&str; 5] = [
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "__macosx",
    "icon\r",
];
/// How the names of notes begin, in lower case.
const NOTES: [&str; 4] = ["readme", "license", "licence", "copying"];

/// Whether a file or a folder is hidden, a backup, or left by the system.
fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || name.len() > 1 && name.starts_with('#') && name.ends_with('#')
        // WSL shows a download's mark as a file, whose colon may be spelt with a private character.
        || name.ends_with("Zone.Identifier")
        || LITTER.contains(&name.to_lowercase().as_str())
}

/// Whether a file may be a maze, by its path with `/` between the folders.
pub fn may_be_maze(path: &str) -> bool {
    !path.split('/').any(is_litter) && !NOT_MAZES.contains(&extension(Path::new(path)).as_str())
}

/// Whether a file is named like a note, so that it is a maze only if it reads as one.
pub fn may_be_note(path: &Path) -> bool {
    let name: String = file_name(path).to_lowercase();
    NOTES.iter().any(|note| name.starts_with(note))
}

/// Each maze file in natural order, or why a part of the folder cannot be listed.
pub fn mazes(folder: &Path) -> Vec<Result<PathBuf, Report>> {
    if !folder.is_dir() {
        let cause: &str = match folder.exists() {
            true => "this is not a folder",
            false => "the maze folder does not exist",
        };
        let help: &str = "create the folder, or correct the path: it starts at the package's root";
        return vec![Err(Problem::new(cause, help).about(&shown(folder)))];
    }
    let mut found = Vec::new();
    walk(folder, &mut Vec::new(), &mut found);
    found
}

/// `above` holds the real paths of the folders that lead here, so that a link back to one of them is not followed.
fn walk(folder: &Path, above: &mut Vec<PathBuf>, found: &mut Vec<Result<PathBuf, Report>>) {
    let list = || -> io::Result<(PathBuf, Vec<PathBuf>)> {
        let paths: io::Result<_> = fs::read_dir(folder)?.map(|own| Ok(own?.path())).collect();
        Ok((folder.canonicalize()?, paths?))
    };
    let (real, mut paths) = match list() {
        Ok((real, _)) if above.contains(&real) => return,
        Ok(listed) => listed,
        Err(error) => return found.push(Err(unreadable(&error).about(&shown(folder)))),
    };
    above.push(real);
    sort_by(&mut paths, |first, second| {
        natural(&first.to_string_lossy(), &second.to_string_lossy())
    });
    for path in paths {
        let name: String = file_name(&path);
        if path.is_dir() && !is_litter(&name) {
            walk(&path, above, found);
        } else if may_be_maze(&name) && (path.is_file() || !path.exists()) {
            // A broken link is kept, to be reported. A pipe or a device is not, since reading one may never end.
            found.push(Ok(path));
        }
    }
    above.pop();
}

/// The order in which people number things: `level2` before `level10`.
pub fn natural(first: &str, second: &str) -> Ordering {
    // Capitals count as small letters, and a folder comes before any longer name that begins as it does.
    let key = |text: &str| {
        let bytes: Vec<u8> = text.to_ascii_lowercase().replace('/', "\0").into_bytes();
        String::from_iter(bytes.into_iter().map(char::from))
    };
    alphanumeric_sort::compare_str(key(first), key(second)).then_with(|| first.cmp(second))
}
