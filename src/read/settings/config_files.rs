//! Finds the `mazes.toml` that applies to each file, and keeps track of what has been read under it.

use super::Settings;
use super::change::Change;
use super::config::Config;
use crate::grid::SettingsSource;
use crate::read::files::disk::{file_name, read_file, shown, slashed, tidy, unreadable};
use crate::read::files::folder;
use crate::read::files::unicode::{decode, plain_toml};
use crate::read::limits::Purpose;
use crate::read::problem::{Document, Problem, Report, problem, quoted};
use crate::read::sheet::notes::ReadNotes;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const CONFIG: &str = "mazes.toml";
/// What people call it by mistake.
const MISNAMED: [&str; 6] = [
    "maze.toml",
    "Mazes.toml",
    "Maze.toml",
    ".mazes.toml",
    "mazes.toml.txt",
    "constmaze.toml",
];

#[derive(Default)]
pub struct ConfigFiles {
    /// Each `mazes.toml` met so far.
    known: BTreeMap<PathBuf, Result<ConfigFile, Report>>,
}

/// A `mazes.toml`, and the files under it that have been read or passed over.
struct ConfigFile {
    config: Config,
    /// Its path, as messages give it.
    name: String,
    document: Document,
    folder: PathBuf,
    read: HashSet<String>,
}

/// Where a file's settings are, or would be, written.
pub struct ConfigEntry {
    /// `None` for a stream, to which only flags apply.
    config: Option<PathBuf>,
    /// The file's path from there.
    name: String,
}

impl ConfigEntry {
    pub const STREAM: Self = Self {
        config: None,
        name: String::new(),
    };

    pub fn settings_source(&self, part: Option<&str>) -> SettingsSource<String> {
        let name = part.map_or(self.name.clone(), |part| format!("{}/{part}", self.name));
        let Some(config) = &self.config else {
            return SettingsSource::Flags;
        };
        SettingsSource::Toml(shown(config), quoted(&glob::Pattern::escape(&name)))
    }
}

impl ConfigFiles {
    /// Finds and reads the nearest `mazes.toml` at or above a file.
    pub fn entry_for(&mut self, path: &Path, purpose: Purpose) -> Result<ConfigEntry, Report> {
        let absolute =
            std::path::absolute(path).map_err(|error| unreadable(&error).about(&shown(path)));
        let real: PathBuf = tidy(&absolute?);
        let mut folder = path.to_owned();
        for above in real.ancestors().skip(1) {
            folder = tidy(&folder.join(".."));
            if above.join(CONFIG).is_file() {
                let file = tidy(&folder.join(CONFIG));
                let read = || ConfigFile::read(&file, above, purpose);
                if let Err(report) = self.known.entry(file.clone()).or_insert_with(read) {
                    return Err(report.clone());
                }
                return Ok(ConfigEntry {
                    config: Some(file),
                    name: slashed(real.strip_prefix(above).unwrap_or(&real)),
                });
            }
            if let Some(name) = MISNAMED.iter().find(|name| above.join(name).is_file()) {
                return Err(problem!("this file would not be read", help = "if it holds settings for mazes, rename it to {CONFIG}; if not, put an empty {CONFIG} beside the mazes")
                    .about(&shown(&tidy(&folder.join(name)))));
            }
        }
        Ok(ConfigEntry {
            config: Some(path.with_file_name(CONFIG)),
            name: file_name(path),
        })
    }

    fn of(&self, entry: &ConfigEntry) -> Option<&ConfigFile> {
        self.known.get(entry.config.as_ref()?)?.as_ref().ok()
    }

    pub fn settings(&self, entry: &ConfigEntry, part: Option<&str>, flags: &[Change]) -> Settings {
        self.of(entry)
            .map_or(&Config::default(), |config_file| &config_file.config)
            .settings(&entry.name, part, flags)
    }

    pub fn refuse_missing_parts(&self, entry: &ConfigEntry, parts: &[&str]) -> Result<(), Report> {
        let Some(known) = self.of(entry) else {
            return Ok(());
        };
        let refused = known.config.refuse_missing_parts(&entry.name, parts);
        refused.map_err(|problem| known.report(&problem))
    }

    fn of_mut(&mut self, entry: &ConfigEntry) -> Option<&mut ConfigFile> {
        self.known.get_mut(entry.config.as_ref()?)?.as_mut().ok()
    }

    /// Notes that a file has been read, or passed over as no maze.
    pub fn mark_read(&mut self, entry: &ConfigEntry) {
        if let Some(known) = self.of_mut(entry) {
            known.read.insert(entry.name.clone());
        }
    }

    /// Notes the symbols of a maze or, with `None`, that it cannot be read.
    pub fn record(&mut self, entry: &ConfigEntry, part: Option<&str>, notes: Option<&ReadNotes>) {
        if let Some(known) = self.of_mut(entry) {
            known.config.record(&entry.name, part, notes);
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.known.keys().map(PathBuf::as_path)
    }

    /// Refuses each `mazes.toml` above a package that has no entry for it. A package that is vendored into another finds
    /// that one's settings above itself.
    pub fn foreign(&self, package: &Path) -> Vec<Report> {
        let foreign = |(file, known): (&PathBuf, &Result<ConfigFile, Report>)| {
            let known: &ConfigFile = known.as_ref().ok()?;
            let inside: String =
                glob::Pattern::escape(&slashed(package.strip_prefix(&known.folder).ok()?)) + "/";
            if inside == "/" || known.config.names_folder(&inside) {
                return None;
            }
            let problem = problem!(
                "this file is outside the package, yet its settings would apply to the package's mazes",
                help = "if that is not meant, give the package a {CONFIG} of its own, which may be empty"
            );
            let source = SettingsSource::Toml(shown(file), quoted(&(inside + "**")));
            let problem: Problem = problem.or("if it is meant").set("skip", "false");
            Some(problem.report(&known.name, &known.document, &source))
        };
        self.known.iter().filter_map(foreign).collect()
    }

    /// The symbols that the settings name in vain. A build knows its own mazes,
    /// so the other files of its `package` are none.
    pub fn unused(&mut self, package: Option<&Path>) -> Vec<Report> {
        let mut errors: Vec<Report> = Vec::new();
        for known in self.known.values_mut().flatten() {
            let unread = |config: &Config, name: &str| {
                package != Some(&known.folder)
                    && !known.read.contains(name)
                    && folder::may_be_maze(name)
                    && !config.settings(name, None, &[]).skip
            };
            let unused: Vec<Problem> = known.config.unused(&unread);
            errors.extend(unused.iter().map(|problem| known.report(problem)));
        }
        errors
    }
}

impl ConfigFile {
    fn read(file: &Path, folder: &Path, purpose: Purpose) -> Result<Self, Report> {
        let document = Document::new(plain_toml(&decode(&read_file(file, purpose)?)));
        let config = Config::parse(&document.text, file.parent())
            .map_err(|problem| problem.report(&shown(file), &document, &SettingsSource::Flags))?;
        Ok(Self {
            config,
            name: shown(file),
            document,
            folder: folder.to_owned(),
            read: HashSet::new(),
        })
    }

    fn report(&self, problem: &Problem) -> Report {
        problem.report(&self.name, &self.document, &SettingsSource::Flags)
    }
}
