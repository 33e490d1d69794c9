//! The table of formats. A file's content picks one where it can, since extensions mislead.

mod array;
mod bits;
mod brackets;
#[cfg(feature = "editors")]
pub mod editors;
mod listing;
pub mod lists;
mod micromouse;
mod movingai;
#[cfg(feature = "png")]
mod picture;
mod pyamaze;
mod refused;
mod retry;
pub mod text;
mod thin;
mod underscore;

use super::level::legend::Legend;
use super::problem::Problem;
use super::settings::{Format, Settings};
use super::source::{Input, Line, lines, select};
use crate::read::sheet::Sheet;
use crate::read::sheet::defaults::CHARACTERS;
use Format::{Matrix, Micromouse, MovingAi, Pacman, Text, Thin};
use std::ops::Range;
use text::several;

/// `None` if the file is not in this format.
type Reading = Option<Result<Sheet, Problem>>;
/// The same for a format that holds several mazes.
type Parts<'a> = Option<Result<Vec<Part<'a>>, Problem>>;
pub type Reader<'a> = dyn Fn(&Input<'_>) -> Result<Sheet, Problem> + 'a;

/// A maze of a file, before it is read: each has settings of its own.
pub struct Part<'a> {
    /// `None` if it is the whole file.
    pub name: Option<String>,
    /// The bytes of the file that hold it. Empty for an editor's map, whose cells have no lines.
    pub span: Range<usize>,
    pub read: Box<Reader<'a>>,
}

struct TextFormat {
    name: &'static str,
    /// The values of `format` under which it is tried. Without the setting, all are.
    settings: &'static [Format],
    read: fn(&Input<'_>) -> Reading,
}

const fn format(
    name: &'static str,
    settings: &'static [Format],
    read: fn(&Input<'_>) -> Reading,
) -> TextFormat {
    TextFormat {
        name,
        settings,
        read,
    }
}

const ANY: &[Format] = &[
    Matrix,
    Text,
    Thin,
    Micromouse,
    MovingAi,
    Pacman,
    Format::Png,
];

/// Formats that cut a text into mazes.
const CONTAINERS: &[for<'a> fn(&Input<'a>) -> Parts<'a>] = &[
    #[cfg(feature = "editors")]
    editors::split,
    several::split,
];

/// Formats of one maze's text, in the order in which they are tried.
const TEXTUAL: &[TextFormat] = &[
    format("refused", &[], refused::textual),
    format("wall bits", ANY, bits::read),
    format("pyamaze table", &[Thin], pyamaze::read),
    format("Moving AI map", &[MovingAi], movingai::read),
    format(
        "micromouse maze in C",
        &[Micromouse],
        micromouse::read_pasted,
    ),
    format("micromouse listing", &[Micromouse], micromouse::read_listed),
    format("underscore drawing", &[Thin, Micromouse], underscore::read),
    format("drawing with thin walls", &[Thin, Micromouse], thin::read),
    format("array literal", &[Matrix, Text], array::read),
    format("Pac-Man layout", &[Pacman], text::read_pacman),
    format("grid", &[Matrix, Text], text::read),
];

/// The one maze of a file that is not text.
pub fn binary(bytes: &[u8], extension: &str, settings: &Settings) -> Option<Part<'static>> {
    let read: Box<Reader<'_>> = match refused::binary(bytes, settings) {
        #[cfg(feature = "png")]
        _ if bytes.starts_with(b"\x89PNG") => Box::new(picture::read),
        Some(problem) => Box::new(move |_| Err(problem.clone())),
        None if micromouse::is_binary(bytes, extension) => Box::new(micromouse::read_binary),
        None => return None,
    };
    Some(Part {
        name: None,
        span: 0..0,
        read,
    })
}

/// The mazes of a text.
pub fn parts<'a>(whole: &Input<'a>) -> Result<Vec<Part<'a>>, Problem> {
    let input = &match whole.settings.lines {
        Some(lines) => whole.within(select(whole.text, lines)?),
        None => *whole,
    };
    refused::nul_bytes(input)?;
    let read = Box::new(|input: &Input<'_>| {
        textual(input).map_err(|problem| retry::offer(problem, input))
    });
    let whole = || {
        Ok(vec![Part {
            name: None,
            span: input.start..input.text.len(),
            read,
        }])
    };
    CONTAINERS
        .iter()
        .find_map(|split| split(input))
        .unwrap_or_else(whole)
}

fn lines_of<'a>(input: &Input<'a>) -> Result<Vec<Line<'a>>, Problem> {
    lines(
        input,
        &Legend {
            settings: input.settings,
            defaults: CHARACTERS,
        },
    )
}

fn textual(input: &Input<'_>) -> Result<Sheet, Problem> {
    from_lines(&lines_of(input)?, input)
}

/// Reads one maze's lines in the first format that takes them.
fn from_lines(lines: &[Line<'_>], input: &Input<'_>) -> Result<Sheet, Problem> {
    let input = Input { lines, ..*input };
    let stated = input.settings.format;
    for format in TEXTUAL {
        if stated.is_none_or(|stated| format.settings.contains(&stated))
            && let Some(sheet) = (format.read)(&input)
        {
            let mut sheet = sheet?;
            if sheet.notes.format.is_empty() {
                sheet.notes.format = format.name;
            }
            if let Some(doubt) = lists::doubt(&sheet, &input) {
                sheet.notes.warnings.push(doubt);
            }
            return Ok(sheet);
        }
    }
    Err(Problem::new(
        "`format` is \"png\", but this is not a PNG",
        "remove the setting for this file",
    ))
}
