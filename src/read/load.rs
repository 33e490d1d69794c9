//! Fetches mazes, each with the settings that apply to it.

use super::files::disk::{extension, read_file, read_stream, shown, tidy};
use super::files::folder;
use super::files::unicode::{decode, plain};
use super::formats;
use super::formats::part::Reader;
use super::level::Level;
use super::limits::Purpose;
use super::problem::{Document, Problem, Report, Result, printable, problem};
use super::settings::Settings;
use super::settings::change::Change;
use super::settings::config::Config;
use super::settings::config_files::{ConfigEntry, ConfigFiles};
use super::settings::usage::Usage;
use super::sheet::Sheet;
use super::source::{Input, select};
use crate::grid::SettingsSource;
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
            let is_maze =
                |loaded: &Loaded| matches!(&loaded.level, Ok(maze) if !maze.notes.is_prose());
            if folder::may_be_note(path) && !self.read(path, None).iter().any(is_maze) {
                companions.insert(tidy(path));
            }
        }
        files.retain(|file| {
            let Ok(path) = file else { return true };
            let is_companion: bool = tidy(path).ancestors().any(|up| companions.contains(up));
            if is_companion && let Ok(entry) = self.config_files.entry_for(path, self.purpose) {
                self.config_files.mark_read(&entry);
            }
            !is_companion
        });
        files
    }

    /// The mazes of a file, even one that the settings skip, or `only` one of them. Those inside it that they skip are left out.
    pub fn file(&mut self, path: &Path, only: Option<&str>) -> Vec<Loaded> {
        let mazes = self.read(path, only);
        for failed in mazes.iter().filter(|maze| maze.level.is_err()) {
            self.flag_usage.add(None);
            if let Ok(entry) = self.config_files.entry_for(path, self.purpose) {
                self.config_files
                    .record(&entry, failed.part.as_deref(), None);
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
        if mazes.iter().any(|maze| maze.level.is_err()) {
            self.flag_usage.add(None);
        }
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
        let read = |input: &Input<'_>| Sheet::from_rows(rows, input);
        let level: Level = level(&read, &input, file.clone(), source.clone())?;
        config.record("", None, Some(&level.notes));
        match config.unused_by_all().first() {
            Some(problem) => Err(report(problem)),
            None => Ok(level),
        }
    }

    /// Every `mazes.toml` that has been read.
    pub fn configs(&self) -> impl Iterator<Item = &Path> {
        self.config_files.files()
    }

    /// An error for each symbol that the settings name in vain, going by the mazes read so far. A build gives its `package`.
    pub fn unused(&mut self, package: Option<&Path>) -> Vec<Report> {
        let unused = self.flag_usage.unused(&self.flags);
        let of_flags = unused.iter().map(|problem| problem.about("the flags"));
        of_flags.chain(self.config_files.unused(package)).collect()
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
        let names = Vec::from_iter(parts.iter().filter_map(|part| part.name.as_deref()));
        self.config_files.refuse_missing_parts(entry, &names)?;
        if let Some(only) = only.filter(|only| !names.contains(only)) {
            return Err(problem!(
                "it has no maze named `{only}`",
                help = "`constmaze check` gives the names"
            )
            .about(&file));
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
                own.lines
                    .take_if(|lines| Some(*lines) == settings.lines || span.is_empty());
                if let Some(lines) = own.lines {
                    span = select(whole.text, lines).map_err(|problem| problem.about(&file))?;
                }
                // A maze that has no lines to point at is told by its name.
                if part.span.is_empty() {
                    file = format!("{file}/{}", printable(name));
                }
            }
            let input: Input<'_> = whole.within(span).under(&own);
            let level = level(&part.read, &input, file, entry.settings_source(name));
            if let (Ok(level), None) = (&level, only) {
                self.flag_usage.add(Some(&level.notes));
                self.config_files.mark_read(entry);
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
    let make = || -> Result<Level> {
        let mut sheet: Sheet = read(input)?;
        let spelt: Option<Settings> = input.settings.with_spelt_ranges(&|own| sheet.has(own))?;
        let input: Input<'_> = input.under(spelt.as_ref().unwrap_or(input.settings));
        if spelt.is_some() {
            sheet = read(&input)?;
        }
        Level::new(sheet, &input, file.clone(), source.clone())
    };
    make().map_err(|problem| {
        formats::lists::explain(problem, input).report(&file, input.document, &source)
    })
}
