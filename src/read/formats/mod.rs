//! Cuts a file into its mazes, and picks a reader for each.

mod array;
mod bits;
mod brackets;
#[cfg(feature = "editors")]
pub mod editors;
mod header;
mod listing;
pub mod lists;
mod micromouse;
mod movingai;
mod outside;
pub mod part;
#[cfg(feature = "png")]
mod picture;
mod pyamaze;
mod refused;
mod retry;
mod sokoban;
mod text;
mod textual;
mod thin;
mod underscore;

use super::source::select;
use super::{Input, Result, Settings};
use part::{Part, Parts, Reader};
use text::several::Case;

/// Formats that cut a text into mazes.
const CONTAINERS: &[for<'a> fn(&Input<'a>) -> Parts<'a>] = &[
    sokoban::split,
    #[cfg(feature = "editors")]
    editors::detect::split,
    several,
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
    Some(Part::new(None, 0..0, read))
}

/// The mazes of a text.
pub fn parts<'a>(whole: &Input<'a>) -> Result<Vec<Part<'a>>> {
    let input = &match whole.settings.lines {
        Some(lines) => whole.within(select(whole.text, lines)?),
        None => *whole,
    };
    refused::nul_bytes(input)?;
    let read = |input: &Input<'_>| textual::read(input).map_err(|own| retry::offer(own, input));
    let whole = || Ok(vec![Part::new(None, input.start..input.text.len(), read)]);
    let parts: Parts<'a> = CONTAINERS.iter().find_map(|split| split(input));
    parts.unwrap_or_else(whole)
}

/// The mazes of a text that the settings call `several`.
fn several<'a>(input: &Input<'a>) -> Parts<'a> {
    let part = |(number, Case { span, has_size }): (usize, Case)| {
        let read = move |input: &Input<'_>| textual::read(&Input { has_size, ..*input });
        Part::new(Some(number.to_string()), span, read)
    };
    let cases = input.settings.several.then(|| textual::cases(input))?;
    Some(cases.map(|cases| (1..).zip(cases).map(part).collect()))
}
