//! Fetches mazes, each with the settings that apply to it.

use crate::grid::spec::SettingsSource;
use crate::read::files::disk::{read_file, read_stream, shown, tidy};
use crate::read::files::folder;
use crate::read::files::unicode::{decode, plain};
use crate::read::formats;
use crate::read::layout::line::select;
use crate::read::level::Level;
use crate::read::limits::Purpose;
use crate::read::problem::{Problem, Report, printable};
use crate::read::settings::config::{Changes, Config};
use crate::read::settings::config_files::{ConfigEntry, ConfigFiles};
use crate::read::settings::usage::Usage;
use crate::read::sheet::{Input, Sheet};
use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Loader {
    purpose: Purpose,
    flags: Changes,
    flag_usage: Usage,
    config_files: ConfigFiles,
}

/// One maze of a file, or why it cannot be read.
pub struct Loaded {
    /// Its name inside a file that holds several.
    pub part: Option<String>,
    pub level: Result<Level, Report>,
}

/// A file that is being read.
struct Fetch<'a> {
    path: &'a Path,
    entry: ConfigEntry,
    /// The one maze of it that is wanted.
    only: Option<&'a str>,
}

impl Loader {
    /// The flags must have been checked with `Settings::set`.
    pub fn new(purpose: Purpose, flags: Changes) -> Self {
        Self {
            purpose,
            flags,
            flag_usage: Usage::default(),
            config_files: ConfigFiles::default(),
        }
    }

    /// The files of a folder that hold mazes, with those that the settings skip. Notes and what serves an editor's
    /// files are left out.
    pub fn files(&mut self, folder: &Path) -> Vec<Result<PathBuf, Report>> {
        let mut files = folder::mazes(folder);
        let mut companions: HashSet<PathBuf> = HashSet::new();
        for path in files.iter().flatten() {
            #[cfg(feature = "editors")]
            companions.extend(
                Some(formats::editors::companions(path))
                    .filter(|found| !found.is_empty() && !self.skips(path))
                    .into_iter()
                    .flatten(),
            );
            let is_maze = |loaded: &Loaded| {
                loaded
                    .level
                    .as_ref()
                    .is_ok_and(|level| !level.account.is_prose())
            };
            if folder::may_be_note(path) && !self.file(path, None).iter().any(is_maze) {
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
            self.config_files
                .entry_for(path, self.purpose)
                .iter()
                .for_each(|entry| self.config_files.record(entry, None, None));
            false
        });
        files
    }

    /// The mazes of a file, even one that the settings skip, or `only` one of them. Those inside it that they skip are left out.
    pub fn file(&mut self, path: &Path, only: Option<&str>) -> Vec<Loaded> {
        let entry = self.config_files.entry_for(path, self.purpose);
        let loaded = entry.and_then(|entry| {
            self.load(read_file(path, self.purpose)?, &Fetch { path, entry, only })
        });
        loaded.unwrap_or_else(|report| {
            vec![Loaded {
                part: None,
                level: Err(report),
            }]
        })
    }

    pub fn skips(&mut self, path: &Path) -> bool {
        self.config_files
            .entry_for(path, self.purpose)
            .is_ok_and(|entry| self.config_files.settings(&entry, None, &self.flags).skip)
    }

    /// Reads a stream, to which only the flags apply.
    pub fn stream(&mut self, name: &str, stream: impl Read) -> Vec<Loaded> {
        let bytes = read_stream(stream, 0, self.purpose).map_err(|problem| problem.about(name));
        let loaded = bytes.and_then(|bytes| {
            self.load(
                bytes,
                &Fetch {
                    path: Path::new(name),
                    entry: ConfigEntry::STREAM,
                    only: None,
                },
            )
        });
        loaded.unwrap_or_else(|report| {
            vec![Loaded {
                part: None,
                level: Err(report),
            }]
        })
    }

    /// Takes a grid made in memory, whose settings are TOML text.
    pub fn rows(&self, name: &str, rows: &[Vec<String>], settings: &str) -> Result<Level, Report> {
        let file = printable(name);
        let config = Config::parse(settings, None).map_err(|problem| {
            problem.report(
                &format!("settings of {file}"),
                settings,
                &SettingsSource::Builder,
            )
        })?;
        let settings = config.settings("", None, &self.flags);
        let input = Input::new("", &settings, self.purpose);
        level(
            Sheet::from_rows(rows, &input),
            &input,
            file,
            SettingsSource::Builder,
        )
    }

    /// Every `mazes.toml` that has been read.
    pub fn configs(&self) -> impl Iterator<Item = &Path> {
        self.config_files.files()
    }

    /// What is doubtful in the settings of all that has been read, in a build of this `package` or in the command.
    pub fn warnings(&mut self, package: Option<&Path>) -> Vec<Report> {
        let unused = self.flag_usage.unused(&self.flags);
        unused
            .iter()
            .map(|problem| problem.warning("the flags", "", &SettingsSource::Flags))
            .chain(self.config_files.warnings(package))
            .collect()
    }

    fn load(&mut self, bytes: Vec<u8>, source: &Fetch<'_>) -> Result<Vec<Loaded>, Report> {
        let Fetch { path, entry, only } = source;
        let file = shown(path);
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let settings = self.config_files.settings(entry, None, &self.flags);
        let whole = Input {
            folder: path.parent().unwrap_or(path),
            ..Input::new(&extension, &settings, self.purpose)
        };
        if let Some(sheet) = formats::binary(&Input {
            bytes: &bytes,
            ..whole
        })
        .filter(|_| only.is_none())
        {
            self.config_files.refuse_missing_parts(entry, &[])?;
            return Ok(vec![self.note(
                source,
                None,
                level(sheet, &whole, file, entry.settings_source(None)),
            )]);
        }
        let text = plain(decode(&bytes));
        drop(bytes);
        let selected = settings
            .lines
            .map_or(Ok((0, text.as_str())), |range| select(&text, range));
        let (lines_before, text) =
            selected.map_err(|problem| problem.report(&file, "", &entry.settings_source(None)))?;
        let parts = formats::parts(&Input {
            text,
            lines_before,
            ..whole
        })
        .map_err(|problem| {
            problem
                .below(lines_before)
                .report(&file, text, &entry.settings_source(None))
        })?;
        let names: Vec<&str> = parts
            .iter()
            .filter_map(|part| part.name.as_deref())
            .collect();
        self.config_files.refuse_missing_parts(entry, &names)?;
        if let Some(only) = only.filter(|only| !names.contains(only)) {
            return Err(Problem::new(
                format!("it has no maze named `{only}`"),
                "`constmaze check` gives the names",
            )
            .about(&file));
        }

        let mut loaded = Vec::new();
        for part in parts
            .iter()
            .filter(|part| only.is_none() || part.name.as_deref() == *only)
        {
            let name = part.name.as_deref();
            let mut own = self.config_files.settings(entry, name, &self.flags);
            if own.skip && !settings.skip && only.is_none() {
                continue;
            }
            // The lines that it selects hold all the mazes, with their titles and sizes.
            own.lines = own.lines.filter(|_| name.is_none());
            // A maze that has no lines to point at is told by its name.
            let file = name
                .filter(|_| part.text.is_empty())
                .map_or(file.clone(), |name| format!("{file}/{}", printable(name)));
            let input = Input {
                text: part.text,
                lines_before: part.lines_before,
                settings: &own,
                ..whole
            };
            loaded.push(self.note(
                source,
                name,
                level(
                    (part.read)(&input),
                    &input,
                    file,
                    entry.settings_source(name),
                ),
            ));
        }
        Ok(loaded)
    }

    /// Notes the symbols of a maze that has been read.
    fn note(
        &mut self,
        source: &Fetch<'_>,
        part: Option<&str>,
        level: Result<Level, Report>,
    ) -> Loaded {
        if let Ok(level) = level.as_ref()
            && source.only.is_none()
        {
            let symbols: Vec<&str> = level.account.names().collect();
            self.flag_usage.add(symbols.iter().copied());
            self.config_files
                .record(&source.entry, part, Some(&symbols));
        }
        Loaded {
            part: part.map(str::to_owned),
            level,
        }
    }
}

fn level(
    sheet: Result<Sheet, Problem>,
    input: &Input<'_>,
    file: String,
    settings_source: SettingsSource<String>,
) -> Result<Level, Report> {
    let level =
        sheet.and_then(|sheet| Level::new(sheet, input, file.clone(), settings_source.clone()));
    level.map_err(|problem| {
        problem
            .below(input.lines_before)
            .report(&file, input.text, &settings_source)
    })
}
