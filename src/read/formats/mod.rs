//! Picks a file's reader. The content decides where it can, since extensions mislead.

pub mod array;
pub mod brackets;
pub mod matrix;
pub mod micromouse;
pub mod movingai;
#[cfg(feature = "png")]
pub mod png;
pub mod text;
pub mod thin;
pub mod underscore;

use crate::read::layout;
use crate::read::layout::line::{Line, lines};
use crate::read::legend::Legend;
use crate::read::problem::Problem;
use crate::read::settings::Format;
use crate::read::sheet::{Input, Sheet};
use crate::read::symbols::Kind;

const AS_PNG: &str =
    "save it as a PNG in black and white, with a pixel a cell or on a regular lattice";
const AS_CSV: &str = "export the sheet or the layer as CSV";

/// How files that are not read begin, what they are, and what to do.
const REFUSED: [(&[u8], &str, &str); 10] = [
    (
        b"\xff\xd8\xff",
        "a JPEG picture, whose compression blurs walls",
        AS_PNG,
    ),
    (b"GIF8", "a GIF picture", AS_PNG),
    (b"RIFF", "a WebP picture or other media", AS_PNG),
    (b"II*\0", "a TIFF picture", AS_PNG),
    (b"MM\0*", "a TIFF picture", AS_PNG),
    (b"%PDF", "a PDF document", AS_PNG),
    (
        b"PK\x03\x04",
        "a ZIP archive or an office document, such as XLSX",
        AS_CSV,
    ),
    (
        b"\xd0\xcf\x11\xe0",
        "an office document, such as XLS",
        AS_CSV,
    ),
    (b"\x1f\x8b", "a gzip archive", "unpack it"),
    (b"{\\rtf", "an RTF document", "save it as plain text"),
];

fn refuse(what: &str, help: &str) -> Problem {
    Problem::new(
        format!("this is {what}, which constmaze does not read"),
        help,
    )
    .or("to leave the file out")
    .set("skip", "true")
}

/// `None` if the file is to be read as text.
pub fn binary(bytes: &[u8], input: &Input<'_>) -> Option<Result<Sheet, Problem>> {
    if bytes.starts_with(b"\x89PNG") {
        #[cfg(feature = "png")]
        return Some(png::read(bytes, input));
        #[cfg(not(feature = "png"))]
        return Some(Err(Problem::new(
            "this is a PNG, and constmaze's `png` feature is off",
            "turn it on in Cargo.toml: features = [\"build\", \"png\"]",
        )));
    }
    if let Some((_, what, help)) = REFUSED.iter().find(|(start, ..)| bytes.starts_with(start)) {
        return Some(Err(refuse(what, help)));
    }
    if bytes.starts_with(b"BM") && bytes.contains(&0) {
        return Some(Err(refuse("a BMP picture", AS_PNG)));
    }
    micromouse::read_binary(bytes, input)
}

pub fn textual(input: &Input<'_>) -> Result<Sheet, Problem> {
    let declared = |symbol: &str| {
        Legend {
            settings: input.settings,
            kind: Kind::Characters,
        }
        .declared(symbol)
        .is_some()
    };
    let (format, has) = (input.settings.format, |byte: u8| {
        input.text.as_bytes().contains(&byte)
    });
    refuse_other_text(input)?;
    let lines = lines(input.text, declared("/"))?;
    let lines = &lines[..];

    let thin_walls = match format {
        Some(Format::MovingAi) => return movingai::read(lines, input),
        Some(Format::Pacman) => return layout::read(lines, Some(Kind::Pacman), input),
        Some(Format::Thin | Format::Micromouse) => true,
        Some(Format::Matrix | Format::Text) => false,
        Some(Format::Png) => {
            return Err(Problem::new(
                "`format` is \"png\", but this is not a PNG",
                "remove the setting for this file",
            ));
        }
        None if movingai::header_end(lines).is_some() => return movingai::read(lines, input),
        None => !["|", "-", "_"].into_iter().any(declared),
    };
    if thin_walls {
        let mouse = format.map_or(matches!(input.extension, "maz" | "num" | "map"), |format| {
            format == Format::Micromouse
        });
        if format != Some(Format::Thin) && micromouse::is_listed(lines, input) {
            return micromouse::read_listed(lines, input);
        }
        if let Some(top) = underscore::top(lines) {
            return underscore::read(lines, top, mouse, input);
        }
        if format.is_some() || (has(b'|') && lines.iter().take(40).any(thin::is_border)) {
            return thin::read(lines, mouse, input);
        }
    }
    if [b'[', b'{', b'(']
        .into_iter()
        .any(|bracket| has(bracket) && !declared(&String::from(bracket as char)))
        && let Some(sheet) = array::read(lines, input)
    {
        return sheet;
    }
    layout::read(
        lines,
        (format.is_none() && has(b'%') && is_pacman(lines, input)).then_some(Kind::Pacman),
        input,
    )
}

/// Walls of `%` are a character grid's too, so it takes the name, or Pac-Man himself and no other start.
fn is_pacman(lines: &[Line<'_>], input: &Input<'_>) -> bool {
    let board = || {
        lines
            .iter()
            .filter(|line| line.text.matches('%').nth(1).is_some())
    };
    let marked = |marks: &[char]| board().any(|line| line.text.contains(marks));
    input.settings.wall.is_none()
        && !marked(&['S', 'A', '#'])
        && (marked(&['P']) || input.extension == "lay" && marked(&['%']))
}

fn refuse_other_text(input: &Input<'_>) -> Result<(), Problem> {
    let text = input.text;
    let start = text.trim_ascii_start();
    if text.as_bytes().contains(&0) {
        let help = "if it is text, save it as UTF-8; a binary .maz has 256 or 1024 bytes, each a cell's walls";
        return Err(Problem::new("this is a binary file of no known kind", help)
            .or("to leave the file out")
            .set("skip", "true"));
    }
    if ["<?xml", "<map", "<svg", "<!", "<html"]
        .iter()
        .any(|tag| start.starts_with(tag))
    {
        return Err(match () {
            () if text.contains("<map") => {
                refuse("a Tiled TMX map", "in Tiled, export the layer as CSV")
            }
            () if text.contains("<svg") => refuse("an SVG picture", AS_PNG),
            () => refuse(
                "an XML or HTML document",
                "copy the maze's rows into a text file",
            ),
        });
    }
    if start.starts_with('{')
        && (text.contains("\"tilewidth\"") || text.contains("\"layerInstances\""))
    {
        return Err(refuse(
            "a Tiled or LDtk project in JSON",
            "export the layer as CSV, or load it yourself and pass it to `Builder::grid`",
        ));
    }
    let lines = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);
    let named = input.settings.wall.is_some() || input.settings.floor.is_some();
    // A few may be a title's frame or underline, but a maze has uprights in several rows.
    if !named
        && text.as_bytes().contains(&0xe2)
        && text
            .lines()
            .filter(|line| line.contains(lines))
            .nth(2)
            .is_some()
    {
        let problem = refuse(
            "a maze in box-drawing characters",
            "export it with `+--+` and `|` for walls, or with `#`",
        );
        return Err(problem.at_offset(text.find(lines)));
    }
    Ok(())
}
