//! Paths, and reading and writing whole files.

use crate::memory::can_allocate;
use crate::read::limits::{Purpose, no_memory};
use crate::read::problem::{Problem, Report, Result, printable, problem};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Resolves `.` and `..` by the path's text, so that a linked folder takes the settings from where its link is.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match (part, tidy.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// A path with `/` between its parts on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

pub fn file_name(path: &Path) -> String {
    slashed(path.file_name().unwrap_or_default().as_ref())
}

/// A path as messages give it.
pub fn shown(path: &Path) -> String {
    printable(&slashed(path))
}

pub fn read_file(path: &Path, purpose: Purpose) -> Result<Vec<u8>, Report> {
    let bytes = match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) {
        Ok((len, file)) => read_stream(file, len, purpose),
        Err(error) => Err(unreadable(&error)),
    };
    bytes.map_err(|problem| problem.about(&shown(path)))
}

/// `len` is the length if it is known, and otherwise 0.
pub fn read_stream(stream: impl Read, len: u64, purpose: Purpose) -> Result<Vec<u8>> {
    let limit = purpose.file_bytes();
    let mut bytes = Vec::new();
    if len <= limit {
        // The bytes, and their text.
        if !can_allocate(2 * len) {
            return Err(no_memory("read the file"));
        }
        bytes.reserve(len as usize);
        let read: io::Result<usize> = stream.take(limit).read_to_end(&mut bytes);
        read.map_err(|error| unreadable(&error))?;
    }
    if len > limit || bytes.len() as u64 == limit {
        return Err(problem!(
            "the file is too large: the limit is {} MiB",
            limit >> 20,
            help = "if it is a maze, save it with a character a cell or as a PNG; if not, move it or give it `skip = true`"
        ));
    }
    Ok(bytes)
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub fn write_whole(path: &Path, text: &str) -> Result<(), Report> {
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    written.map_err(|error| {
        let _ = fs::remove_file(&draft);
        problem!(
            "cannot be written: {error}",
            help = "check that the folder exists and that the disk has room"
        )
        .about(&shown(path))
    })
}

pub fn unreadable(error: &io::Error) -> Problem {
    problem!(
        "cannot be read: {error}",
        help = "check the path, and that you may read it"
    )
}
