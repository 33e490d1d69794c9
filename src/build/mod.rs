//! For a build script: reads maze files and writes the code that [`include_mazes!`](crate::include_mazes) includes.
//!
//! Nothing here looks for a route. That is left to the compiler, in the generated consts.
//!
//! ```no_run
//! // build.rs
//! constmaze::build::embed("mazes");
//! ```

mod code;
pub(crate) mod folder;
mod names;

use crate::read::load::{Loader, shown, slashed, write_whole};
use crate::read::problem::{Problem, Report, counted, printable};
use crate::read::purpose::Purpose;
use names::Tree;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, process};

/// Embeds every maze in a folder and its sub-folders.
///
/// If any file cannot be read, it prints all the errors and ends the build script with status 1.
pub fn embed(folder: impl AsRef<Path>) {
    if let Err(error) = Builder::new().folder(folder).generate() {
        eprintln!("{error}");
        process::exit(1);
    }
}

/// Embeds mazes from several folders or from memory, and returns its errors.
///
/// ```no_run
/// # fn main() -> Result<(), constmaze::build::Error> {
/// let tiles = [[-1, 17], [-1, -1]]; // from your own level loader
///
/// constmaze::build::Builder::new()
///     .folder("mazes")
///     .grid("editor/first", tiles, "floor = -1")
///     .generate()
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is written until `generate` is called"]
pub struct Builder {
    folders: Vec<PathBuf>,
    grids: Vec<(String, Vec<Vec<String>>, String)>,
    output: Option<PathBuf>,
}

impl Builder {
    /// A builder without mazes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the mazes in a folder. A relative path starts at the package's root, where cargo runs build scripts.
    pub fn folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.folders.push(folder.as_ref().to_owned());
        self
    }

    /// Adds a grid made in memory. Each cell displays as its symbol: a number, a character or a word.
    ///
    /// A `/` in the name nests its module. `settings` holds keys as at the top of a `mazes.toml`, and may be empty.
    pub fn grid<Row>(
        mut self,
        name: &str,
        rows: impl IntoIterator<Item = Row>,
        settings: &str,
    ) -> Self
    where
        Row: IntoIterator<Item: fmt::Display>,
    {
        let rows = rows
            .into_iter()
            .map(|row| row.into_iter().map(|cell| cell.to_string()).collect())
            .collect();
        self.grids
            .push((name.to_owned(), rows, settings.to_owned()));
        self
    }

    /// Writes to this file, to be given to `include_mazes!`, in place of `constmaze.rs` in `OUT_DIR`.
    pub fn output(mut self, file: impl AsRef<Path>) -> Self {
        self.output = Some(file.as_ref().to_owned());
        self
    }

    /// Reads the mazes, tells cargo what to watch, and writes the code if it has changed.
    ///
    /// # Errors
    ///
    /// Every maze that cannot be read, and any two whose modules would have the same name. Nothing is written then.
    pub fn generate(self) -> Result<(), Error> {
        let (mut loader, mut tree, mut error) = (
            Loader::new(Purpose::Embed, Vec::new()),
            Tree::default(),
            Error(Vec::new()),
        );
        // Generated code names files from the package's root, so that it is the same wherever the package is.
        let root = env::current_dir().unwrap_or_default();
        for folder in &self.folders {
            let folder = folder
                .strip_prefix(&root)
                .ok()
                .filter(|inside| !inside.as_os_str().is_empty())
                .unwrap_or(folder);
            error.note(watch(folder));
            for path in folder::mazes(folder) {
                error.note(path.and_then(|path| {
                    if loader.skips(&path) {
                        return Ok(());
                    }
                    let name = slashed(
                        &path
                            .strip_prefix(folder)
                            .unwrap_or(&path)
                            .with_extension(""),
                    );
                    tree.insert(name, shown(&path), loader.file(&path)?)
                }));
            }
        }
        for (name, rows, settings) in &self.grids {
            error.note(
                loader
                    .rows(name, rows, settings)
                    .and_then(|level| tree.insert(name.clone(), printable(name), level)),
            );
        }
        // A folder's watch covers what is in it, but a `mazes.toml` may be above it.
        for config in loader
            .configs()
            .filter(|config| !self.folders.iter().any(|folder| config.starts_with(folder)))
        {
            error.note(watch(config));
        }
        if error.0.is_empty() {
            error.note(self.write(&code::Code(&tree).to_string()));
        }
        if error.0.is_empty() {
            Ok(())
        } else {
            Err(error)
        }
    }

    /// Leaves an unchanged file alone, so that cargo does not compile the crate again.
    fn write(&self, code: &str) -> Result<(), Report> {
        let default =
            || env::var_os("OUT_DIR").map(|folder| Path::new(&folder).join("constmaze.rs"));
        let no_place = || {
            Problem::new(
                "OUT_DIR is not set",
                "call this from a build script, or name a file with `Builder::output`",
            )
            .about("constmaze")
        };
        let path = self.output.clone().or_else(default).ok_or_else(no_place)?;
        if fs::read(&path).is_ok_and(|old| old == code.as_bytes()) {
            return Ok(());
        }
        let _ = fs::create_dir_all(path.parent().unwrap_or(&path));
        write_whole(&path, code)
    }
}

/// Cargo reads one directive a line, in UTF-8, and trims it.
fn watch(path: &Path) -> Result<(), Report> {
    match path
        .to_str()
        .filter(|text| !text.contains(['\n', '\r']) && text.trim() == *text)
    {
        Some(text) => println!("cargo::rerun-if-changed={text}"),
        None => {
            return Err(Problem::new(
                "cargo cannot watch a path with this name",
                "rename the folder",
            )
            .about(&shown(path)));
        }
    }
    Ok(())
}

/// Everything that kept [`Builder::generate`] from writing, each with its file, line, cause and fix.
pub struct Error(Vec<Report>);

impl Error {
    /// A faulty `mazes.toml` comes up for each of its mazes, and is kept once.
    fn note(&mut self, result: Result<(), Report>) {
        self.0
            .extend(result.err().filter(|report| !self.0.contains(report)));
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|report| writeln!(f, "{report}\n"))?;
        write!(
            f,
            "constmaze embedded nothing because of {}",
            counted(self.0.len(), "error")
        )
    }
}

/// The same as `Display`, since that is how `main` prints the error that it returns.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
