//! The table of formats for the text of one maze. Its content picks one where it can, since extensions mislead.

use super::part::Reading;
use super::text::several::{self, Case};
use super::{array, bits, lists, micromouse, movingai, pyamaze, refused, text, thin, underscore};
use crate::read::level::legend::Legend;
use crate::read::problem::Problem;
use crate::read::settings::Format;
use crate::read::sheet::Sheet;
use crate::read::sheet::defaults::CHARACTERS;
use crate::read::source::{Input, Line, lines};
use Format::{Matrix, Micromouse, MovingAi, Pacman, Text, Thin};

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

pub fn lines_of<'a>(input: &Input<'a>) -> Result<Vec<Line<'a>>, Problem> {
    lines(
        input,
        &Legend {
            settings: input.settings,
            defaults: CHARACTERS,
        },
    )
}

/// Cuts a text into its mazes.
pub fn cases(input: &Input<'_>) -> Result<Vec<Case>, Problem> {
    several::split(&Input {
        lines: &lines_of(input)?,
        ..*input
    })
}

/// Reads one maze's text in the first format that takes it.
pub fn read(input: &Input<'_>) -> Result<Sheet, Problem> {
    let input = Input {
        lines: &lines_of(input)?,
        ..*input
    };
    let stated = input.settings.format;
    for format in TEXTUAL {
        if stated.is_none_or(|stated| format.settings.contains(&stated))
            && let Some(sheet) = (format.read)(&input)
        {
            let mut sheet = sheet?;
            if sheet.notes.format.is_empty() {
                sheet.notes.format = format.name;
            }
            lists::refuse_pairs(&sheet, &input)?;
            return Ok(sheet);
        }
    }
    Err(Problem::new(
        "`format` is \"png\", but this is not a PNG",
        "remove the setting for this file",
    ))
}
