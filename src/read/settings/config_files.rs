//! Finds the `mazes.toml` that governs each file, and keeps track of what has been read under it.

use crate::grid::spec::Home;
use crate::read::files::disk::{read_file, shown, slashed, tidy, unreadable};
use crate::read::files::folder;
use crate::read::files::unicode::{decode, plain_toml};
use crate::read::limits::Purpose;
use crate::read::problem::{Problem, Report, quoted};
use crate::read::settings::Settings;
use crate::read::settings::config::{Changes, Config};
use std::collections::{BTreeMap, BTreeSet, HashSet};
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
pub struct Governors {
    /// Each `mazes.toml` met so far.
    known: BTreeMap<PathBuf, Result<Governor, Report>>,
    /// The folders in which one was looked for in vain, as messages name them.
    searched: BTreeSet<PathBuf>,
}

/// A `mazes.toml`, and the files under it that have been read or passed over.
struct Governor {
    config: Config,
    text: String,
    folder: PathBuf,
    read: HashSet<String>,
}

/// Where a file's settings are, or would be, written.
pub struct Seat {
    /// `None` for a stream, to which only flags apply.
    config: Option<PathBuf>,
    /// The file's path from there.
    name: String,
}

impl Seat {
    pub const STREAM: Self = Self {
        config: None,
        name: String::new(),
    };

    pub fn home(&self, part: Option<&str>) -> Home<String> {
        let name = part.map_or(self.name.clone(), |part| format!("{}/{part}", self.name));
        self.config.as_ref().map_or(Home::Flags, |config| {
            Home::Toml(shown(config), quoted(&glob::Pattern::escape(&name)))
        })
    }
}

impl Governors {
    /// Finds and reads the nearest `mazes.toml` at or above a file.
    pub fn seat(&mut self, path: &Path, purpose: Purpose) -> Result<Seat, Report> {
        let real = tidy(
            &std::path::absolute(path).map_err(|error| unreadable(&error).about(&shown(path)))?,
        );
        let mut folder = path.to_owned();
        for above in real.ancestors().skip(1) {
            folder = tidy(&folder.join(".."));
            if above.join(CONFIG).is_file() {
                let file = tidy(&folder.join(CONFIG));
                let governor = self
                    .known
                    .entry(file.clone())
                    .or_insert_with(|| Governor::read(&file, above, purpose));
                governor.as_ref().map_err(Report::clone)?;
                return Ok(Seat {
                    config: Some(file),
                    name: slashed(real.strip_prefix(above).unwrap_or(&real)),
                });
            }
            self.searched.insert(folder.clone());
        }
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(Seat {
            config: Some(path.with_file_name(CONFIG)),
            name,
        })
    }

    fn of(&self, seat: &Seat) -> Option<&Governor> {
        self.known.get(seat.config.as_ref()?)?.as_ref().ok()
    }

    pub fn settings(&self, seat: &Seat, part: Option<&str>, flags: &Changes) -> Settings {
        self.of(seat)
            .map_or(&Config::default(), |governor| &governor.config)
            .settings(&seat.name, part, flags)
    }

    pub fn refuse_missing_parts(&self, seat: &Seat, parts: &[&str]) -> Result<(), Report> {
        let Some((governor, file)) = self.of(seat).zip(seat.config.as_ref()) else {
            return Ok(());
        };
        governor
            .config
            .refuse_missing_parts(&seat.name, parts)
            .map_err(|problem| problem.report(&shown(file), &governor.text, &Home::Flags))
    }

    /// Notes the symbols of a maze that has been read or, with `None`, that a file is no maze.
    pub fn record(&mut self, seat: &Seat, part: Option<&str>, symbols: Option<&[&str]>) {
        if let Some(Ok(governor)) = seat
            .config
            .as_ref()
            .and_then(|config| self.known.get_mut(config))
        {
            if let Some(symbols) = symbols {
                governor.config.record(&seat.name, part, symbols);
            }
            governor.read.insert(seat.name.clone());
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.known.keys().map(PathBuf::as_path)
    }

    /// What is doubtful in the settings. A build knows its own mazes, so the other files of its `package` are none.
    pub fn warnings(&mut self, package: Option<&Path>) -> Vec<Report> {
        let mut warnings = Vec::new();
        for (file, governor) in &mut self.known {
            let Ok(Governor {
                config,
                text,
                folder,
                read,
            }) = governor
            else {
                continue;
            };
            let unread = |config: &Config, name: &str| {
                package != Some(folder)
                    && !read.contains(name)
                    && folder::may_be_maze(name)
                    && !config.settings(name, None, &Vec::new()).skip
            };
            warnings.extend(
                config
                    .unused(&unread)
                    .iter()
                    .map(|problem| problem.warning(&shown(file), text, &Home::Flags)),
            );
        }
        let misnamed = self.searched.iter().filter_map(|folder| {
            MISNAMED
                .iter()
                .map(|name| folder.join(name))
                .find(|file| file.is_file())
        });
        let problem = Problem::new(
            "this file is not read",
            format!("if it holds settings for mazes, rename it to {CONFIG}"),
        );
        warnings.extend(misnamed.map(|file| problem.warning(&shown(&file), "", &Home::Flags)));
        warnings
    }
}

impl Governor {
    fn read(file: &Path, folder: &Path, purpose: Purpose) -> Result<Self, Report> {
        let text = plain_toml(&decode(&read_file(file, purpose)?));
        let config = Config::parse(&text, Some(folder))
            .map_err(|problem| problem.report(&shown(file), &text, &Home::Flags))?;
        Ok(Self {
            config,
            text,
            folder: folder.to_owned(),
            read: HashSet::new(),
        })
    }
}
