//! The table of formats. A file's content picks one where it can, since extensions mislead.

mod array;
#[cfg(feature = "png")]
mod bitmap;
mod brackets;
mod grid;
mod matrix;
mod micromouse;
mod movingai;
#[cfg(feature = "png")]
mod png;
mod refused;
mod text;
mod thin;
mod underscore;

use super::layout::line::{lines, select};
use super::legend::Legend;
use super::problem::Problem;
use super::settings::Format;
use super::sheet::{Input, Sheet};
use super::symbols::Kind;
use Format::{Matrix, Micromouse, MovingAi, Pacman, Text, Thin};

/// `None` if the file is not in this format.
type Reading = Option<Result<Sheet, Problem>>;

struct Entry {
    name: &'static str,
    /// The values of `format` under which it is tried. Without the setting, all are.
    settings: &'static [Format],
    read: fn(&Input<'_>) -> Reading,
}

const fn entry(
    name: &'static str,
    settings: &'static [Format],
    read: fn(&Input<'_>) -> Reading,
) -> Entry {
    Entry {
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

/// Formats that are told from the bytes, in the order in which they are tried.
const BINARY: &[Entry] = &[
    #[cfg(feature = "png")]
    entry("PNG", ANY, png::read),
    entry("refused", ANY, refused::binary),
    entry("binary micromouse maze", ANY, micromouse::read_binary),
];

/// Formats of text, in the order in which they are tried.
const TEXTUAL: &[Entry] = &[
    entry("refused", &[], refused::textual),
    entry("Moving AI map", &[MovingAi], movingai::read),
    entry("micromouse listing", &[Micromouse], micromouse::read_listed),
    entry("underscore drawing", &[Thin, Micromouse], underscore::read),
    entry("drawing with thin walls", &[Thin, Micromouse], thin::read),
    entry("array literal", &[Matrix, Text], array::read),
    entry("Pac-Man layout", &[Pacman], grid::read_pacman),
    entry("grid", &[Matrix, Text], grid::read),
];

fn first(entries: &[Entry], input: &Input<'_>) -> Reading {
    let allowed = |entry: &&Entry| {
        input
            .settings
            .format
            .is_none_or(|format| entry.settings.contains(&format))
    };
    entries.iter().filter(allowed).find_map(|entry| {
        let named = |sheet: Sheet| {
            if sheet.format.is_empty() {
                Sheet {
                    format: entry.name,
                    ..sheet
                }
            } else {
                sheet
            }
        };
        Some((entry.read)(input)?.map(named))
    })
}

/// `None` if the file is to be read as text.
pub fn binary(input: &Input<'_>) -> Reading {
    first(BINARY, input)
}

/// The part of a text that holds its maze.
pub fn selected(text: String, input: &Input<'_>) -> Result<String, Problem> {
    match input.settings.lines {
        Some(range) => select(&text, range),
        None => Ok(text),
    }
}

pub fn textual(input: &Input<'_>) -> Result<Sheet, Problem> {
    refused::nul_bytes(input)?;
    let lines = lines(
        input.text,
        &Legend {
            settings: input.settings,
            kind: Kind::Characters,
        },
    )?;
    first(
        TEXTUAL,
        &Input {
            lines: &lines,
            ..*input
        },
    )
    .unwrap_or_else(|| {
        Err(Problem::new(
            "`format` is \"png\", but this is not a PNG",
            "remove the setting for this file",
        ))
    })
}
