//! Fetches mazes, each with the settings that apply to it.

use crate::grid::spec::SettingsSource;
use crate::read::files::disk::{extension, read_file, read_stream, shown, tidy};
use crate::read::files::folder;
use crate::read::files::unicode::{decode, plain};
use crate::read::formats::{self, part::Reader};
use crate::read::level::Level;
use crate::read::limits::Purpose;
use crate::read::problem::{Document, Problem, Report, printable};
use crate::read::settings::Change;
use crate::read::settings::config::Config;
use crate::read::settings::config_files::{ConfigEntry, ConfigFiles};
use crate::read::settings::usage::Usage;
use crate::read::sheet::Sheet;
use crate::read::source::{Input, select};
use std::collections::HashSet;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub struct Loader {
    purpose: Purpose,
    flags: Vec<Change>,
    flag_usage: Usage,
    config_files: ConfigFiles,
    #[cfg(feature = "editors")]
    projects: crate::read::source::Projects,
}

/// One maze of a file, or why it cannot be read.
pub struct Loaded {
    /// Its name inside a file that holds several.
    pub part: Option<String>,
    pub level: Result<Level, Report>,
}

impl Loader {
    pub fn new(purpose: Purpose, flags: Vec<Change>) -> Self {
        Self {
            purpose,
            flags,
            flag_usage: Usage::default(),
            config_files: ConfigFiles::default(),
            #[cfg(feature = "editors")]
            projects: Default::default(),
        }
    }

    /// The files of a folder that hold mazes, with those that the settings skip. Notes and what serves an editor's
    /// files are left out.
    pub fn files(&mut self, folder: &Path) -> Vec<Result<PathBuf, Report>> {
        let mut files = folder::mazes(folder);
        let mut companions: HashSet<PathBuf> = HashSet::new();
        for path in files.iter().flatten() {
            #[cfg(feature = "editors")]
            {
                let found = formats::editors::companions(path);
                if !found.is_empty() && !self.skips(path) {
                    companions.extend(found);
                }
            }
            let is_maze = |loaded: &Loaded| {
                loaded
                    .level
                    .as_ref()
                    .is_ok_and(|level| !level.notes.is_prose())
            };
            if folder::may_be_note(path) && !self.read(path, None).iter().any(is_maze) {
                companions.insert(tidy(path));
            }
        }
        files.retain(|file| {
            let Some(path) = file.as_ref().ok().filter(|path| {
                tidy(path)
                    .ancestors()
                    .any(|above| companions.contains(above))
            }) else {
                return true;
            };
            if let Ok(entry) = self.config_files.entry_for(path, self.purpose) {
                self.config_files.record(&entry, None, None);
            }
            false
        });
        files
    }

    /// The mazes of a file, even one that the settings skip, or `only` one of them. Those inside it that they skip are left out.
    pub fn file(&mut self, path: &Path, only: Option<&str>) -> Vec<Loaded> {
        let mazes = self.read(path, only);
        for failed in mazes.iter().filter(|maze| maze.level.is_err()) {
            self.flag_usage.is_incomplete = true;
            if let Ok(entry) = self.config_files.entry_for(path, self.purpose) {
                self.config_files
                    .record_failure(&entry, failed.part.as_deref());
            }
        }
        mazes
    }

    fn read(&mut self, path: &Path, only: Option<&str>) -> Vec<Loaded> {
        let entry = self.config_files.entry_for(path, self.purpose);
        entry
            .and_then(|entry| self.load(read_file(path, self.purpose)?, path, &entry, only))
            .unwrap_or_else(Loaded::failed)
    }

    pub fn skips(&mut self, path: &Path) -> bool {
        self.config_files
            .entry_for(path, self.purpose)
            .is_ok_and(|entry| self.config_files.settings(&entry, None, &self.flags).skip)
    }

    /// Reads a stream, to which only the flags apply.
    pub fn stream(&mut self, name: &str, stream: impl Read) -> Vec<Loaded> {
        let mazes = read_stream(stream, 0, self.purpose)
            .map_err(|problem| problem.about(name))
            .and_then(|bytes| self.load(bytes, Path::new(name), &ConfigEntry::STREAM, None))
            .unwrap_or_else(Loaded::failed);
        self.flag_usage.is_incomplete |= mazes.iter().any(|maze| maze.level.is_err());
        mazes
    }

    /// Takes a grid made in memory, whose settings are TOML text.
    pub fn rows(&self, name: &str, rows: &[Vec<String>], toml: &str) -> Result<Level, Report> {
        let file = printable(name);
        let source = SettingsSource::Builder;
        let document = Document::new(toml.to_owned());
        let report =
            |problem: &Problem| problem.report(&format!("settings of {file}"), &document, &source);
        let mut config = Config::parse(toml, None).map_err(|problem| report(&problem))?;
        let settings = config.settings("", None, &self.flags);
        let no_text = Document::default();
        let input = Input::new(&no_text, &settings, self.purpose);
        let level: Level = level(
            &|input| Sheet::from_rows(rows, input),
            &input,
            file.clone(),
            source.clone(),
        )?;
        config.record("", None, &level.notes);
        config
            .unused_by_all()
            .first()
            .map_or(Ok(level), |problem| Err(report(problem)))
    }

    /// Every `mazes.toml` that has been read.
    pub fn configs(&self) -> impl Iterator<Item = &Path> {
        self.config_files.files()
    }

    /// An error for each symbol that the settings name in vain, going by the mazes read so far. A build gives its `package`.
    pub fn unused(&mut self, package: Option<&Path>) -> Vec<Report> {
        let unused = self.flag_usage.unused(&self.flags);
        unused
            .iter()
            .map(|problem| problem.about("the flags"))
            .chain(self.config_files.unused(package))
            .collect()
    }

    /// An error for each `mazes.toml` that has been read from above this package, and has no entry for it.
    pub fn foreign(&self, package: &Path) -> Vec<Report> {
        self.config_files.foreign(package)
    }

    fn load(
        &mut self,
        mut bytes: Vec<u8>,
        path: &Path,
        entry: &ConfigEntry,
        only: Option<&str>,
    ) -> Result<Vec<Loaded>, Report> {
        let file = shown(path);
        let extension = extension(path);
        let settings = self.config_files.settings(entry, None, &self.flags);
        let mut document = Document::default();
        let binary = formats::binary(&bytes, &extension, &settings);
        if binary.is_none() {
            let text = decode(&bytes);
            if text.is_ascii() {
                bytes = Vec::new();
            }
            document = Document::new(plain(text));
        }
        let whole = Input {
            bytes: &bytes,
            folder: path.parent().unwrap_or(path),
            #[cfg(feature = "editors")]
            projects: Some(&self.projects),
            extension: &extension,
            ..Input::new(&document, &settings, self.purpose)
        };
        let parts = binary
            .map_or_else(|| formats::parts(&whole), |part| Ok(vec![part]))
            .map_err(|problem| problem.report(&file, &document, &entry.settings_source(None)))?;
        let names: Vec<&str> = parts
            .iter()
            .filter_map(|part| part.name.as_deref())
            .collect();
        self.config_files.refuse_missing_parts(entry, &names)?;
        if let Some(only) = only.filter(|only| !names.contains(only)) {
            let cause = format!("it has no maze named `{only}`");
            return Err(Problem::new(cause, "`constmaze check` gives the names").about(&file));
        }

        let mut loaded = Vec::new();
        for part in &parts {
            let name = part.name.as_deref();
            if only.is_some() && name != only {
                continue;
            }
            let mut own = self.config_files.settings(entry, name, &self.flags);
            if own.skip && !settings.skip && only.is_none() {
                continue;
            }
            let mut file = file.clone();
            let mut span: Range<usize> = part.span.clone();
            if let Some(name) = name {
                // The file's `lines` hold all the mazes, with their titles and sizes. A maze's own are its rows.
                match own
                    .lines
                    .filter(|_| own.lines != settings.lines && !span.is_empty())
                {
                    Some(lines) => {
                        span = select(whole.text, lines).map_err(|problem| problem.about(&file))?
                    }
                    None => own.lines = None,
                }
                // A maze that has no lines to point at is told by its name.
                if part.span.is_empty() {
                    file = format!("{file}/{}", printable(name));
                }
            }
            let input = Input {
                settings: &own,
                ..whole.within(span)
            };
            let level = level(&part.read, &input, file, entry.settings_source(name));
            if let (Ok(level), None) = (&level, only) {
                self.flag_usage.add(&level.notes);
                self.config_files.record(entry, name, Some(&level.notes));
            }
            loaded.push(Loaded {
                part: part.name.clone(),
                level,
            });
        }
        Ok(loaded)
    }
}

impl Loaded {
    fn failed(report: Report) -> Vec<Self> {
        vec![Self {
            part: None,
            level: Err(report),
        }]
    }
}

fn level(
    read: &Reader<'_>,
    input: &Input<'_>,
    file: String,
    source: SettingsSource<String>,
) -> Result<Level, Report> {
    let from_sheet = |sheet: Sheet| match input
        .settings
        .with_spelt_ranges(&|symbol| sheet.has(symbol))?
    {
        Some(settings) => {
            let input = Input {
                settings: &settings,
                ..*input
            };
            Level::new(read(&input)?, &input, file.clone(), source.clone())
        }
        None => Level::new(sheet, input, file.clone(), source.clone()),
    };
    read(input).and_then(from_sheet).map_err(|problem| {
        formats::lists::explain(problem, input).report(&file, input.document, &source)
    })
}
