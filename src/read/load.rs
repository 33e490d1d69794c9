//! Fetches mazes and the settings that apply to them.

use super::disk::{read_file, read_stream, shown, slashed, tidy, unreadable};
use super::level::Level;
use super::problem::{Problem, Report, printable, quoted};
use super::purpose::Purpose;
use super::settings::Settings;
use super::settings::config::{Changes, Config};
use super::settings::usage::Usage;
use super::sheet::{Input, Sheet};
use super::unicode::{decode, plain, plain_toml};
use super::{folder, formats};
use crate::grid::spec::Home;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::Read;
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

pub struct Loader {
    purpose: Purpose,
    flags: Changes,
    flag_usage: Usage,
    /// Each `mazes.toml` met so far.
    configs: BTreeMap<PathBuf, Result<Governor, Report>>,
    /// The folders in which one was looked for in vain, as messages name them.
    searched: BTreeSet<PathBuf>,
}

/// A `mazes.toml`, and the files under it that have been read.
struct Governor {
    config: Config,
    text: String,
    folder: PathBuf,
    read: HashSet<String>,
}

/// Where a file's settings come from.
struct Origin {
    /// The nearest `mazes.toml`, if there is one.
    config: Option<PathBuf>,
    /// The file's path from there.
    name: String,
    home: Home<String>,
}

impl Loader {
    /// The flags must have been checked with `Settings::set`.
    pub fn new(purpose: Purpose, flags: Changes) -> Self {
        Self {
            purpose,
            flags,
            flag_usage: Usage::default(),
            configs: BTreeMap::new(),
            searched: BTreeSet::new(),
        }
    }

    /// Reads a file, even one that the settings skip.
    pub fn file(&mut self, path: &Path) -> Result<Level, Report> {
        let origin = self.origin(path)?;
        let settings = self.settings(&origin)?;
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let level = self.level(
            read_file(path, self.purpose)?,
            &extension,
            shown(path),
            &settings,
            origin.home,
        )?;
        if let Some(Ok(governor)) = origin
            .config
            .and_then(|config| self.configs.get_mut(&config))
        {
            governor
                .config
                .record(&origin.name, &level.account.names().collect::<Vec<_>>());
            governor.read.insert(origin.name);
        }
        Ok(level)
    }

    pub fn skips(&mut self, path: &Path) -> bool {
        self.origin(path)
            .and_then(|origin| self.settings(&origin))
            .is_ok_and(|settings| settings.skip)
    }

    /// Whether a file that was found in a folder has the name of a note, such as `README`, and is not a maze.
    pub fn is_note(&mut self, path: &Path) -> bool {
        folder::may_be_note(path) && !self.file(path).is_ok_and(|level| !level.account.is_prose())
    }

    /// Reads a stream, to which only the flags apply.
    pub fn stream(&mut self, name: &str, stream: impl Read) -> Result<Level, Report> {
        let bytes = read_stream(stream, 0, self.purpose).map_err(|problem| problem.about(name))?;
        self.level(
            bytes,
            "",
            name.to_owned(),
            &Config::default().settings("", &self.flags),
            Home::Flags,
        )
    }

    /// Takes a grid made in memory, whose settings are TOML text.
    pub fn rows(&self, name: &str, rows: &[Vec<String>], settings: &str) -> Result<Level, Report> {
        let file = printable(name);
        let config = Config::parse(settings, None).map_err(|problem| {
            problem.report(&format!("settings of {file}"), settings, &Home::Builder)
        })?;
        let settings = config.settings("", &self.flags);
        let input = Input::new("", &settings, self.purpose);
        Sheet::from_rows(rows, &input)
            .and_then(|sheet| Level::new(sheet, &input, file.clone(), Home::Builder))
            .map_err(|problem| problem.report(&file, "", &Home::Builder))
    }

    /// Every `mazes.toml` that has been read.
    pub fn configs(&self) -> impl Iterator<Item = &Path> {
        self.configs.keys().map(PathBuf::as_path)
    }

    /// What is doubtful in the settings of all that has been read. A build knows its own mazes, so the other files of
    /// its `package` are none.
    pub fn warnings(&mut self, package: Option<&Path>) -> Vec<Report> {
        let unused = self.flag_usage.unused(&self.flags);
        let mut warnings: Vec<Report> = unused
            .iter()
            .map(|problem| problem.warning("the flags", "", &Home::Flags))
            .collect();
        for (file, governor) in &mut self.configs {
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
                    && !config.settings(name, &Vec::new()).skip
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

    fn level(
        &mut self,
        bytes: Vec<u8>,
        extension: &str,
        file: String,
        settings: &Settings,
        home: Home<String>,
    ) -> Result<Level, Report> {
        let mut input = Input::new(extension, settings, self.purpose);
        let text;
        let sheet = match formats::binary(&Input {
            bytes: &bytes,
            ..input
        }) {
            Some(sheet) => sheet,
            None => {
                let whole = plain(decode(&bytes));
                drop(bytes);
                text = formats::selected(whole, &input)
                    .map_err(|problem| problem.report(&file, "", &home))?;
                input.text = &text;
                formats::textual(&input)
            }
        };
        let level = sheet.and_then(|sheet| Level::new(sheet, &input, file.clone(), home.clone()));
        let level = level.map_err(|problem| problem.report(&file, input.text, &home))?;
        self.flag_usage.add(level.account.names());
        Ok(level)
    }

    fn settings(&self, origin: &Origin) -> Result<Settings, Report> {
        Ok(
            match origin.config.as_ref().map(|config| &self.configs[config]) {
                Some(governor) => governor
                    .as_ref()
                    .map_err(Report::clone)?
                    .config
                    .settings(&origin.name, &self.flags),
                None => Config::default().settings("", &self.flags),
            },
        )
    }

    /// Finds and reads the nearest `mazes.toml` at or above a file.
    fn origin(&mut self, path: &Path) -> Result<Origin, Report> {
        let home = |config: &Path, name: &str| {
            Home::Toml(shown(config), quoted(&glob::Pattern::escape(name)))
        };
        let real = tidy(
            &std::path::absolute(path).map_err(|error| unreadable(&error).about(&shown(path)))?,
        );
        let mut folder = path.to_owned();
        for above in real.ancestors().skip(1) {
            folder = tidy(&folder.join(".."));
            if above.join(CONFIG).is_file() {
                let file = tidy(&folder.join(CONFIG));
                self.configs
                    .entry(file.clone())
                    .or_insert_with(|| Governor::read(&file, above, self.purpose));
                let name = slashed(real.strip_prefix(above).unwrap_or(&real));
                return Ok(Origin {
                    home: home(&file, &name),
                    config: Some(file),
                    name,
                });
            }
            self.searched.insert(folder.clone());
        }
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Ok(Origin {
            home: home(&path.with_file_name(CONFIG), &name),
            config: None,
            name,
        })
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
