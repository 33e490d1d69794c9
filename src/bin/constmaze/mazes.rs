//! The mazes that a command's argument names.

use crate::flags;
use crate::status::{CommandError, CommandResult, Status, note};
use clap::ArgMatches;
use constmaze::__cli_support::{Level, Loaded, Report, counted, printable, slashed};
use std::io::{self, IsTerminal};
use std::path::Path;

/// The file that a path names and, where it goes on past that file, the one maze of it.
pub fn locate(path: &Path) -> (&Path, Option<String>) {
    match path.ancestors().skip(1).find(|above| above.is_file()) {
        Some(file) => (file, path.strip_prefix(file).ok().map(slashed)),
        None => (path, None),
    }
}

/// Reads a file, one maze of it, or standard input for `-`.
pub fn load(path: &Path, matches: &ArgMatches) -> Result<Vec<Loaded>, CommandError> {
    let mut loader = flags::loader(matches)?;
    let (file, only) = locate(path);
    let loaded = if path == Path::new("-") {
        loader.stream("<stdin>", stdin("a maze"))
    } else {
        loader.file(file, only.as_deref())
    };
    match loader.unused(None).into_iter().next() {
        Some(report) => Err(report.into()),
        None => Ok(loaded),
    }
}

/// Reads as `load` does, where only one maze will do.
pub fn load_one(path: &Path, matches: &ArgMatches) -> Result<Level, CommandError> {
    match <[Loaded; 1]>::try_from(load(path, matches)?) {
        Ok([only]) => Ok(only.level?),
        Err(several) => {
            let first: Option<&Loaded> = several.first();
            let example: &str = first.and_then(|own| own.part.as_deref()).unwrap_or("1");
            let cause: String = format!("the file holds {}", counted(several.len(), "maze"));
            let help: String = printable(&format!("name one, as in `{}/{example}`", slashed(path)));
            Err(CommandError::usage(&cause, &help))
        }
    }
}

/// Does a job for each maze in turn, given its name in the file. The status is the worst of theirs.
pub fn each(
    loaded: Vec<Loaded>,
    mut job: impl FnMut(Option<&str>, Result<Level, Report>) -> CommandResult,
) -> CommandResult {
    let mut worst = Status::Fine;
    for Loaded { part, level } in loaded {
        worst = worst.max(match job(part.as_deref(), level) {
            Ok(status) => status,
            Err(failure @ CommandError::Output(_)) => return Err(failure),
            Err(failure) => failure.tell(),
        });
    }
    Ok(worst)
}

pub fn stdin(what: &str) -> io::Stdin {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) {
            "Ctrl+Z and Enter"
        } else {
            "Ctrl+D"
        };
        note(&format!(
            "Type or paste {what}, then press {keys} on a new line. Or give a file's name."
        ));
    }
    io::stdin()
}
