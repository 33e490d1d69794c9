//! What is wrong with an input, and how that is shown.

use crate::grid::SettingsSource;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::cell::Cell;
use std::fmt;
use std::ops::Range;

/// `problem!("cause", arguments, help = "help")`. Both are format strings, or the help is any other text.
macro_rules! problem {
    ([$($cause:tt)+], help = $help:literal) => {
        problem!([$($cause)+], help = format!($help))
    };
    ([$($cause:tt)+], help = $help:expr) => {
        $crate::read::problem::Problem::new(format!($($cause)+), $help)
    };
    ([$($cause:tt)+], $argument:expr, $($rest:tt)+) => {
        problem!([$($cause)+, $argument], $($rest)+)
    };
    ($cause:literal, $($rest:tt)+) => {
        problem!([$cause], $($rest)+)
    };
}

pub(crate) use problem;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// A fault in some text: the cause, the place and the fix.
#[derive(Clone, Debug)]
pub struct Problem {
    cause: String,
    span: Option<Range<usize>>,
    helps: Vec<(String, Vec<(&'static str, String)>)>,
    /// The file's format is known, so no other way to read it is offered.
    pub is_certain: bool,
    /// Whether the maze was read whole, but its start or every goal is a wall.
    pub is_end_on_wall: bool,
}

/// A `Problem` as it is printed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    message: String,
    /// As in `Problem`. To a judge such a maze is no error: it has no route.
    pub is_end_on_wall: bool,
}

/// The text that problems point into.
#[derive(Default)]
pub struct Document {
    pub text: String,
    /// The last offset whose line was asked for, and the line ends before it. A file may hold thousands of mazes, so
    /// counting goes on from there.
    counted: Cell<(usize, usize)>,
}

impl Document {
    pub fn new(text: String) -> Self {
        let counted: Cell<(usize, usize)> = Cell::default();
        Self { text, counted }
    }

    pub fn line_number(&self, offset: usize) -> usize {
        let (from, before) = self.counted.get();
        let between: &str = &self.text[from.min(offset)..from.max(offset)];
        let ends: usize = match between.matches('\n').count() {
            count if offset < from => before - count,
            count => before + count,
        };
        self.counted.set((offset, ends));
        ends + 1
    }
}

impl Problem {
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            span: None,
            is_certain: false,
            is_end_on_wall: false,
            helps: Vec::new(),
        }
        .or(help)
    }

    #[cfg(feature = "editors")]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Points at these bytes of the text.
    pub fn at(mut self, span: impl Into<Option<Range<usize>>>) -> Self {
        self.span = span.into();
        self
    }

    /// Points at the character that begins at this byte, where the format has one.
    pub fn at_offset(self, offset: impl Into<Option<usize>>) -> Self {
        self.at(offset.into().map(|offset| offset..offset + 1))
    }

    /// Says where it is, in a file that has no lines to point at.
    pub fn near(mut self, place: &str) -> Self {
        self.cause = format!("{}: see {place}", self.cause);
        self
    }

    /// For a fault that a parser found in the text from this byte on.
    #[cfg(feature = "editors")]
    pub fn after(self, start: usize) -> Self {
        let span: Option<Range<usize>> = self.span.clone();
        self.at(span.map(|span| start + span.start..start + span.end))
    }

    /// The byte at which it points, or 0.
    pub fn offset(&self) -> usize {
        self.span.as_ref().map_or(0, |span| span.start)
    }

    /// Offers another way out.
    pub fn or(mut self, help: impl Into<String>) -> Self {
        self.helps.push((help.into(), Vec::new()));
        self
    }

    pub fn offers(&self, key: &str) -> bool {
        let mut settings = self.helps.iter().flat_map(|(_, settings)| settings);
        settings.any(|setting| setting.0 == key)
    }

    pub fn certain(mut self) -> Self {
        self.is_certain = true;
        self
    }

    /// Ends the last help with a setting, whose value is written as TOML.
    pub fn set(mut self, key: &'static str, value: impl Into<String>) -> Self {
        if let Some((_, settings)) = self.helps.last_mut() {
            settings.push((key, value.into()));
        }
        self
    }

    /// `file` must be printable already.
    pub fn report(
        &self,
        file: &str,
        document: &Document,
        settings_source: &SettingsSource<String>,
    ) -> Report {
        let title: String = match self.span {
            Some(_) => printable(&self.cause),
            None => format!("{file}: {}", printable(&self.cause)),
        };
        let mut group = Group::with_title(Level::ERROR.no_name().primary_title(title));
        if let Some(span) = &self.span {
            let text = document.text.as_str();
            let start: usize = boundary_before(text, span.start);
            let first = text[..start].rfind('\n').map_or(0, |at| at + 1);
            let last = text[start..].find('\n').map_or(text.len(), |at| start + at);
            let end: usize = boundary_after(text, span.end.clamp(start, last));
            // The renderer's time and memory grow with the line, and a maze may be one line of many megabytes.
            let shown: usize = boundary_after(text, last.min(start + 200));
            let line: &str = match &text[first..shown] {
                "" => " ",
                line => line,
            };
            let mark = AnnotationKind::Primary.span(start - first..end.min(shown) - first);
            let snippet = Snippet::source(line).line_start(document.line_number(start));
            group = group.element(snippet.path(file).annotation(mark));
        }
        let helps = self.helps.iter().map(|(help, settings)| {
            Level::HELP.message(printable(help) + &advice(settings, settings_source))
        });
        Report {
            is_end_on_wall: self.is_end_on_wall,
            message: Renderer::plain().render(&[group.elements(helps)]),
        }
    }

    /// For a fault that has no text to point into, and that no setting mends.
    pub fn about(&self, file: &str) -> Report {
        self.report(file, &Document::default(), &SettingsSource::Flags)
    }
}

impl Report {
    /// For a message that has its place and its help already.
    pub fn new(message: String) -> Self {
        Self {
            message,
            is_end_on_wall: false,
        }
    }

    /// The text without its label, for a caller that prints its own.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.message)
    }
}

fn advice(settings: &[(&str, String)], settings_source: &SettingsSource<String>) -> String {
    let mut advice = match settings_source {
        _ if settings.is_empty() => return String::new(),
        SettingsSource::Toml(path, files) => format!(", add to {path}:\n[[maze]]\nfiles = {files}"),
        SettingsSource::Flags => ", pass:".to_owned(),
        SettingsSource::Builder | SettingsSource::Macro => {
            ", add to the grid's settings:".to_owned()
        }
    };
    for (key, value) in settings {
        advice += &match settings_source {
            SettingsSource::Flags => format!("\n--{key} '{}'", value.replace('\'', r"\u0027")),
            _ => format!("\n{key} = {value}"),
        };
    }
    advice
}

/// Whether a character would act on a terminal, or hide in one.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with its invisible characters spelt out, in the way of a TOML string.
pub fn printable(text: &str) -> String {
    let spelt = |character: char| match character {
        _ if is_invisible(character) => format!("\\u{:04X}", character as u32),
        _ => character.to_string(),
    };
    text.chars().map(spelt).collect()
}

/// The text as a TOML string.
pub fn quoted(text: &str) -> String {
    let escaped: String = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", printable(&escaped))
}

/// The texts as a TOML list of strings.
pub fn quoted_list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = texts.into_iter().map(|text| quoted(text.as_ref()));
    format!("[{}]", commas(quoted))
}

/// The texts with commas between them.
pub fn commas(texts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(texts).join(", ")
}

/// The last byte up to this one at which a text can be cut.
pub fn boundary_before(text: &str, at: usize) -> usize {
    let mut places = 0..=at.min(text.len());
    places.rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

/// The first byte from this one on at which a text can be cut, or its length.
pub fn boundary_after(text: &str, at: usize) -> usize {
    let next: Option<usize> = (at..text.len()).find(|&at| text.is_char_boundary(at));
    next.unwrap_or(text.len())
}

/// The count and its noun, in the plural if need be.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The known word that `typed` is most likely a typo for, if any is close.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let score = |word: &'a str| (strsim::osa_distance(&typed, &word.to_lowercase()), word);
    let is_close = |&(distance, word): &(usize, &str)| {
        distance <= word.len().div_ceil(3) || (typed.len() > 2 && word.contains(&typed))
    };
    let close = known.into_iter().map(score).filter(is_close);
    Some(close.min_by_key(|&(distance, _)| distance)?.1)
}

/// What a parser says of an editor's file, at a line and a column that count from 1.
#[cfg(feature = "editors")]
pub fn malformed(language: &str, error: &str, text: &str, [line, column]: [usize; 2]) -> Problem {
    let above = text.split_inclusive('\n').take(line.saturating_sub(1));
    let at: usize = above.map(str::len).sum::<usize>() + column.saturating_sub(1);
    let help: &str = "open the file in its editor, and save it again";
    Problem::new(format!("this is not valid {language}: {error}"), help).at_offset(at)
}
