//! Fetches a maze and the settings that apply to it.

use super::formats;
use super::level::Level;
use super::problem::{Problem, Report, printable, quoted};
use super::purpose::Purpose;
use super::settings::Settings;
use super::settings::config::{Changes, Config};
use super::sheet::{Input, Sheet};
use crate::grid::spec::Home;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

const CONFIG: &str = "mazes.toml";

pub struct Loader {
    purpose: Purpose,
    flags: Changes,
    /// Each `mazes.toml` met so far.
    configs: BTreeMap<PathBuf, Result<Config, Report>>,
}

impl Loader {
    /// The flags must have been checked with `Settings::set`.
    pub fn new(purpose: Purpose, flags: Changes) -> Self {
        Self {
            purpose,
            flags,
            configs: BTreeMap::new(),
        }
    }

    /// Reads a file, even one that the settings skip.
    pub fn file(&mut self, path: &Path) -> Result<Level, Report> {
        let (settings, home) = self.settings(path)?;
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        self.level(
            &read_file(path, self.purpose)?,
            &extension,
            shown(path),
            &settings,
            home,
        )
    }

    pub fn skips(&mut self, path: &Path) -> bool {
        self.settings(path).is_ok_and(|(settings, _)| settings.skip)
    }

    /// Reads a stream, to which only the flags apply.
    pub fn stream(&self, name: &str, stream: impl Read) -> Result<Level, Report> {
        let bytes = read_stream(stream, 0, self.purpose).map_err(|problem| problem.about(name))?;
        self.level(
            &bytes,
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
        let input = Input {
            text: "",
            extension: "",
            settings: &settings,
            purpose: self.purpose,
        };
        let level = Sheet::from_rows(rows, &input)
            .and_then(|sheet| Level::new(sheet, &input, file.clone(), Home::Builder));
        level.map_err(|problem| problem.report(&file, "", &Home::Builder))
    }

    /// Every `mazes.toml` that has been read.
    pub fn configs(&self) -> impl Iterator<Item = &Path> {
        self.configs.keys().map(PathBuf::as_path)
    }

    fn level(
        &self,
        bytes: &[u8],
        extension: &str,
        file: String,
        settings: &Settings,
        home: Home<String>,
    ) -> Result<Level, Report> {
        let mut input = Input {
            text: "",
            extension,
            settings,
            purpose: self.purpose,
        };
        let text;
        let sheet = match formats::binary(bytes, &input) {
            Some(sheet) => sheet,
            None => {
                text = decode(bytes);
                input.text = &text;
                formats::textual(&input)
            }
        };
        let level = sheet.and_then(|sheet| Level::new(sheet, &input, file.clone(), home.clone()));
        level.map_err(|problem| problem.report(&file, input.text, &home))
    }

    /// The settings from the nearest `mazes.toml` at or above a file, and where to write more.
    fn settings(&mut self, path: &Path) -> Result<(Settings, Home<String>), Report> {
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
                let (file, purpose) = (tidy(&folder.join(CONFIG)), self.purpose);
                let config = self.configs.entry(file.clone()).or_insert_with(|| {
                    let text = decode(&read_file(&file, purpose)?);
                    Config::parse(&text, Some(above))
                        .map_err(|problem| problem.report(&shown(&file), &text, &Home::Flags))
                });
                let name = slashed(real.strip_prefix(above).unwrap_or(&real));
                return Ok((
                    config
                        .as_ref()
                        .map_err(Report::clone)?
                        .settings(&name, &self.flags),
                    home(&file, &name),
                ));
            }
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok((
            Config::default().settings("", &self.flags),
            home(&path.with_file_name(CONFIG), &name),
        ))
    }
}

/// Resolves `.` and `..` by the path's text, so that a linked folder takes the settings from where its link is.
fn tidy(path: &Path) -> PathBuf {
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

/// A path as messages give it.
pub fn shown(path: &Path) -> String {
    printable(&slashed(path))
}

pub fn read_file(path: &Path, purpose: Purpose) -> Result<Vec<u8>, Report> {
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let bytes = opened
        .map_err(|error| unreadable(&error))
        .and_then(|(len, file)| read_stream(file, len, purpose));
    bytes.map_err(|problem| problem.about(&shown(path)))
}

/// `len` is the length if it is known, and otherwise 0.
pub fn read_stream(stream: impl Read, len: u64, purpose: Purpose) -> Result<Vec<u8>, Problem> {
    let (limit, mut bytes) = (purpose.file_bytes(), Vec::new());
    if len <= limit {
        bytes.reserve(len as usize);
        stream
            .take(limit)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(&error))?;
    }
    if len > limit || bytes.len() as u64 == limit {
        let help = "if it is a maze, save it with a character a cell or as a PNG; if not, move it or give it `skip = true`";
        return Err(Problem::new(
            format!("the file is too large: the limit is {} MiB", limit >> 20),
            help,
        ));
    }
    Ok(bytes)
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub fn write_whole(path: &Path, text: &str) -> Result<(), Report> {
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    fs::write(&draft, text)
        .and_then(|()| fs::rename(&draft, path))
        .map_err(|error| {
            let _ = fs::remove_file(&draft);
            Problem::new(
                format!("cannot be written: {error}"),
                "check that the folder exists and that the disk has room",
            )
            .about(&shown(path))
        })
}

pub fn unreadable(error: &io::Error) -> Problem {
    Problem::new(
        format!("cannot be read: {error}"),
        "check the path, and that you may read it",
    )
}

/// The text of a file: UTF-8, or UTF-16 after a byte-order mark. Every line ends in `\n`, and the spaces, commas
/// and digits of web pages and East Asian keyboards are the plain ones.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let blanks = [
        ("\r\n", "\n"),
        ("\r", "\n"),
        ("\u{a0}", " "),
        ("\u{202f}", " "),
        ("\u{3000}", " "),
    ];
    for (typed, plain) in blanks
        .into_iter()
        .chain([("，", ","), ("０", "0"), ("１", "1")])
    {
        if text.as_bytes().contains(&typed.as_bytes()[0]) {
            text = text.replace(typed, plain);
        }
    }
    text
}
