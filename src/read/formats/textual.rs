//! The table of formats for the text of one maze. Its content picks one where it can, since extensions mislead.

use super::part::Reading;
use super::text::several::{self, Case};
use super::{array, bits, lists, micromouse, movingai, pyamaze, refused, text, thin, underscore};
use crate::read::level::legend::Legend;
use crate::read::source::lines;
use crate::read::{CHARACTERS, Format, Input, Line, Problem, Result, Sheet};
use Format::{Matrix, Micromouse, MovingAi, Pacman, Png, Text, Thin};

/// A format's name, the values of `format` under which it is tried, and its reader. Without that setting, all are tried.
struct TextFormat(&'static str, &'static [Format], fn(&Input<'_>) -> Reading);

const ANY: &[Format] = &[Matrix, Text, Thin, Micromouse, MovingAi, Pacman, Png];

/// Formats of one maze's text, in the order in which they are tried.
const TEXTUAL: &[TextFormat] = &[
    TextFormat("refused", &[], refused::textual),
    TextFormat("wall bits", ANY, bits::read),
    TextFormat("pyamaze table", &[Thin], pyamaze::read),
    TextFormat("Moving AI map", &[MovingAi], movingai::read),
    TextFormat(
        "micromouse maze in C",
        &[Micromouse],
        micromouse::read_pasted,
    ),
    TextFormat("micromouse listing", &[Micromouse], micromouse::read_listed),
    TextFormat("underscore drawing", &[Thin, Micromouse], underscore::read),
    TextFormat("drawing with thin walls", &[Thin, Micromouse], thin::read),
    TextFormat("array literal", &[Matrix, Text], array::read),
    TextFormat("Pac-Man layout", &[Pacman], text::read_pacman),
    TextFormat("grid", &[Matrix, Text], text::read),
];

pub fn lines_of<'a>(input: &Input<'a>) -> Result<Vec<Line<'a>>> {
    lines(input, &Legend::new(input.settings, CHARACTERS))
}

/// Cuts a text into its mazes.
pub fn cases(input: &Input<'_>) -> Result<Vec<Case>> {
    several::split(&input.with_lines(&lines_of(input)?))
}

/// Reads one maze's text in the first format that takes it.
pub fn read(input: &Input<'_>) -> Result<Sheet> {
    let lines: Vec<Line<'_>> = lines_of(input)?;
    let (input, stated) = (input.with_lines(&lines), input.settings.format);
    for TextFormat(name, settings, read) in TEXTUAL {
        if stated.is_none_or(|stated| settings.contains(&stated))
            && let Some(sheet) = read(&input)
        {
            let mut sheet: Sheet = sheet?;
            if sheet.notes.format.is_empty() {
                sheet.notes.format = name;
            }
            lists::refuse_pairs(&sheet, &input)?;
            return Ok(sheet);
        }
    }
    let cause: &str = "`format` is \"png\", but this is not a PNG";
    Err(Problem::new(cause, "remove the setting for this file"))
}
