//! For a build script: reads maze files and writes the code that [`include_mazes!`](crate::include_mazes) includes.
//!
//! Nothing here looks for a maze's route. That is left to the compiler, in the generated consts. Only the levels of a
//! [`Game`](crate::Game), whose rules the compiler cannot run, are searched by the script.
//!
//! ```no_run
//! // build.rs
//! constmaze::build::embed("mazes");
//! ```

mod cache;
mod cargo;
mod code;
mod game_code;
pub(crate) mod games;
mod literals;
pub(crate) mod names;
mod own_rules;
mod plan;
pub(crate) mod proofs;
mod puzzles;

use crate::read::files::disk::write_whole;
use crate::read::level::Level;
use crate::read::load::{Loaded, Loader};
use crate::read::{Problem, Purpose, Report, counted, printable, shown, slashed};
use games::{Games, Prover, moves_file};
use names::{Modules, maze_name};
use std::collections::HashSet;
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
    provers: Vec<Prover>,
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
        let symbols = |row: Row| row.into_iter().map(|cell| cell.to_string()).collect();
        let rows: Vec<Vec<String>> = rows.into_iter().map(symbols).collect();
        self.grids.push((name.into(), rows, settings.into()));
        self
    }

    /// For `Builder::game`, which stands beside the search that it hands over.
    pub(crate) fn prover(mut self, prover: Prover) -> Self {
        self.provers.push(prover);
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
    /// Every maze that cannot be read, any two whose modules would have the same name, and every level of a game that
    /// fails. Nothing is written then.
    pub fn generate(self) -> Result<(), Error> {
        let mut loader = Loader::new(Purpose::Embed, Vec::new());
        let mut tree = Modules::default();
        let mut errors: Vec<Result<(), Report>> = Vec::new();
        let mut games: Games<'_> = Games::new(&self.provers);
        let mut add = |name: String, file: String, moves: Option<PathBuf>, mut level: Level| {
            for source in &level.notes.sources {
                cargo::watch(source)?;
            }
            cargo::admit(&mut level).map_err(|problem| level.report(&problem))?;
            games.add(&name, &level, moves)?;
            tree.insert(name, file, level, Level::report)
        };
        // Generated code names files from the package's root, so that it is the same wherever the package is.
        let root = env::current_dir().unwrap_or_default();
        for folder in &self.folders {
            let folder: &Path = match folder.strip_prefix(&root) {
                Ok(inside) if inside != Path::new("") => inside,
                _ => folder,
            };
            errors.push(cargo::watch(folder));
            let files: Vec<Result<PathBuf, Report>> = loader.files(folder);
            if files.is_empty() {
                cargo::warn(&empty(folder));
            }
            for path in files {
                let path = match path {
                    Ok(path) if loader.skips(&path) => continue,
                    Ok(path) => path,
                    Err(report) => {
                        errors.push(Err(report));
                        continue;
                    }
                };
                for Loaded { part, level } in loader.file(&path, None) {
                    let name: String = maze_name(folder, &path, part.as_deref());
                    let moves: PathBuf = moves_file(&path, part.as_deref());
                    let file: String =
                        part.map_or(slashed(&path), |part| format!("{}/{part}", slashed(&path)));
                    let add = |level: Level| add(name, printable(&file), Some(moves), level);
                    errors.push(level.and_then(add));
                }
            }
        }
        for (name, rows, settings) in &self.grids {
            let level: Result<Level, Report> = loader.rows(name, rows, settings);
            errors.push(level.and_then(|level| add(name.clone(), printable(name), None, level)));
        }
        // A folder's watch covers what is in it, but a `mazes.toml` may be above it.
        let is_watched =
            |config: &Path| self.folders.iter().any(|folder| config.starts_with(folder));
        for config in loader.configs().filter(|config| !is_watched(config)) {
            errors.push(cargo::watch(config));
        }
        // A folder outside the package is meant to come with the settings that it has there.
        if !self.folders.iter().any(|folder| folder.starts_with("..")) {
            errors.extend(loader.foreign(&root).into_iter().map(Err));
        }
        errors.extend(loader.unused(Some(&root)).into_iter().map(Err));
        errors.extend(games.prove(self.output.as_deref()).into_iter().map(Err));

        // A faulty `mazes.toml` comes up for each of its mazes, and is kept once.
        let mut seen = HashSet::new();
        let mut errors: Vec<Report> = errors.into_iter().filter_map(Result::err).collect();
        errors.retain(|report| seen.insert(report.clone()));
        if !errors.is_empty() {
            return Err(Error(errors));
        }
        self.write(&code::Code(&tree, &games).to_string())
            .map_err(|report| Error(vec![report]))
    }

    /// Leaves an unchanged file alone, so that cargo does not compile the crate again.
    fn write(&self, code: &str) -> Result<(), Report> {
        let path: PathBuf = match (&self.output, env::var_os("OUT_DIR")) {
            (Some(output), _) => output.clone(),
            (None, Some(folder)) => Path::new(&folder).join("constmaze.rs"),
            (None, None) => {
                let help = "call this from a build script, or name a file with `Builder::output`";
                return Err(Problem::new("OUT_DIR is not set", help).about("constmaze"));
            }
        };
        if fs::read(&path).is_ok_and(|old| old == code.as_bytes()) {
            return Ok(());
        }
        let _ = fs::create_dir_all(path.parent().unwrap_or(&path));
        write_whole(&path, code)
    }
}

/// Otherwise all that its user sees is that rustc cannot find a module.
fn empty(folder: &Path) -> Report {
    let problem = Problem::new(
        "this folder holds no maze, so nothing is embedded from it",
        "save one there, such as `first.txt` with the line `S..G`, which becomes the module `first`",
    );
    problem.about(&shown(folder))
}

/// Everything that kept [`Builder::generate`] from writing, each with its file, line, cause and fix.
pub struct Error(Vec<Report>);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for report in &self.0 {
            writeln!(f, "{report}\n")?;
        }
        let errors: String = counted(self.0.len(), "error");
        write!(f, "constmaze embedded nothing because of {errors}")
    }
}

/// It writes what `Display` does, since `main` prints the error that it returns with `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
