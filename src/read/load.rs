//! Fetches mazes, each with the settings that apply to it.

use crate::grid::spec::Home;
use crate::read::files::disk::{read_file, read_stream, shown, tidy};
use crate::read::files::folder;
use crate::read::files::unicode::{decode, plain};
use crate::read::formats;
use crate::read::layout::line::select;
use crate::read::level::Level;
use crate::read::limits::Purpose;
use crate::read::problem::{Problem, Report, printable};
use crate::read::settings::config::{Changes, Config};
use crate::read::settings::config_files::{Governors, Seat};
use crate::read::settings::usage::Usage;
use crate::read::sheet::{Input, Sheet};
use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Loader {
    purpose: Purpose,
    flags: Changes,
    flag_usage: Usage,
    governors: Governors,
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
    seat: Seat,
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
            governors: Governors::default(),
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
            self.governors
                .seat(path, self.purpose)
                .iter()
                .for_each(|seat| self.governors.record(seat, None, None));
            false
        });
        files
    }

    /// The mazes of a file, even one that the settings skip, or `only` one of them. Those inside it that they skip are left out.
    pub fn file(&mut self, path: &Path, only: Option<&str>) -> Vec<Loaded> {
        let seat = self.governors.seat(path, self.purpose);
        let loaded = seat.and_then(|seat| {
            self.load(read_file(path, self.purpose)?, &Fetch { path, seat, only })
        });
        loaded.unwrap_or_else(|report| {
            vec![Loaded {
                part: None,
                level: Err(report),
            }]
        })
    }

    pub fn skips(&mut self, path: &Path) -> bool {
        self.governors
            .seat(path, self.purpose)
            .is_ok_and(|seat| self.governors.settings(&seat, None, &self.flags).skip)
    }

    /// Reads a stream, to which only the flags apply.
    pub fn stream(&mut self, name: &str, stream: impl Read) -> Vec<Loaded> {
        let bytes = read_stream(stream, 0, self.purpose).map_err(|problem| problem.about(name));
        let loaded = bytes.and_then(|bytes| {
            self.load(
                bytes,
                &Fetch {
                    path: Path::new(name),
                    seat: Seat::STREAM,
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
            problem.report(&format!("settings of {file}"), settings, &Home::Builder)
        })?;
        let settings = config.settings("", None, &self.flags);
        let input = Input::new("", &settings, self.purpose);
        level(Sheet::from_rows(rows, &input), &input, file, Home::Builder)
    }

    /// Every `mazes.toml` that has been read.
    pub fn configs(&self) -> impl Iterator<Item = &Path> {
        self.governors.files()
    }

    /// What is doubtful in the settings of all that has been read, in a build of this `package` or in the command.
    pub fn warnings(&mut self, package: Option<&Path>) -> Vec<Report> {
        let unused = self.flag_usage.unused(&self.flags);
        unused
            .iter()
            .map(|problem| problem.warning("the flags", "", &Home::Flags))
            .chain(self.governors.warnings(package))
            .collect()
    }

    fn load(&mut self, bytes: Vec<u8>, source: &Fetch<'_>) -> Result<Vec<Loaded>, Report> {
        let Fetch { path, seat, only } = source;
        let file = shown(path);
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let settings = self.governors.settings(seat, None, &self.flags);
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
            self.governors.refuse_missing_parts(seat, &[])?;
            return Ok(vec![self.note(
                source,
                None,
                level(sheet, &whole, file, seat.home(None)),
            )]);
        }
        let text = plain(decode(&bytes));
        drop(bytes);
        let selected = settings
            .lines
            .map_or(Ok((0, text.as_str())), |range| select(&text, range));
        let (lines_before, text) =
            selected.map_err(|problem| problem.report(&file, "", &seat.home(None)))?;
        let parts = formats::parts(&Input {
            text,
            lines_before,
            ..whole
        })
        .map_err(|problem| {
            problem
                .below(lines_before)
                .report(&file, text, &seat.home(None))
        })?;
        let names: Vec<&str> = parts
            .iter()
            .filter_map(|part| part.name.as_deref())
            .collect();
        self.governors.refuse_missing_parts(seat, &names)?;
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
            let mut own = self.governors.settings(seat, name, &self.flags);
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
                level((part.read)(&input), &input, file, seat.home(name)),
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
            self.governors.record(&source.seat, part, Some(&symbols));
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
    home: Home<String>,
) -> Result<Level, Report> {
    let level = sheet.and_then(|sheet| Level::new(sheet, input, file.clone(), home.clone()));
    level.map_err(|problem| {
        problem
            .below(input.lines_before)
            .report(&file, input.text, &home)
    })
}
