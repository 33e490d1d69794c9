//! Kinds of file that are not read, each refused by its name.

use super::part::Reading;
use crate::read::{Format, Input, Line, Problem, Result, Settings, fields, has_word, problem};

const AS_PNG: &str =
    "save it as a PNG in black and white, with a pixel a cell or on a regular lattice";
const AS_CSV: &str = "export the sheet or the layer as CSV";
/// A title's frame has box-drawing characters on fewer lines than this.
const BOX_LINES: usize = 3;

/// How each begins, what it is, and what to do.
const SIGNATURES: [(&[u8], &str, &str); 11] = [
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
    (
        b"\x93NUMPY",
        "a NumPy .npy array",
        "save it as text: numpy.savetxt(\"maze.txt\", maze, fmt=\"%d\")",
    ),
];

pub fn refuse(what: &str, help: &str) -> Problem {
    skippable(problem!(
        "this is {what}, which constmaze does not read",
        help = help
    ))
    .certain()
}

fn skippable(problem: Problem) -> Problem {
    problem.or("to leave the file out").set("skip", "true")
}

pub fn binary(bytes: &[u8], settings: &Settings) -> Option<Problem> {
    if matches!(settings.format, Some(Format::Text | Format::Matrix))
        && str::from_utf8(bytes).is_ok()
    {
        return None;
    }
    // A bitmap in Netpbm's plain text is a titled matrix, in which 1 is black.
    let netpbm = |kind: &[u8]| {
        kind.first().is_some_and(u8::is_ascii_whitespace)
            && matches!(kind.trim_ascii_start(), [b'#' | b'1'..=b'9', ..])
    };
    let (what, help) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => return Some(feature_is_off("a PNG", "png")),
        [b'B', b'M', ..] if bytes.contains(&0) => ("a BMP picture", AS_PNG),
        [b'P', b'2' | b'5', rest @ ..] if netpbm(rest) => ("a PGM picture", AS_PNG),
        [b'P', b'3' | b'4' | b'6', rest @ ..] if netpbm(rest) => {
            ("a PPM or binary PBM picture", AS_PNG)
        }
        _ => SIGNATURES
            .iter()
            .find(|(start, ..)| bytes.starts_with(start))
            .map(|&(_, what, help)| (what, help))?,
    };
    Some(refuse(what, help))
}

pub fn nul_bytes(input: &Input<'_>) -> Result<()> {
    if !input.has(0) {
        return Ok(());
    }
    Err(skippable(Problem::new(
        "this is a binary file of no known kind",
        "if it is text, save it as UTF-8; a binary .maz has 256 or 1024 bytes, each a cell's walls",
    )))
}

pub fn textual(input: &Input<'_>) -> Reading {
    let text = input.body();
    let start = text.trim_ascii_start();
    let markup = ["<?xml", "<map", "<svg", "<!", "<html"]
        .iter()
        .any(|tag| start.starts_with(tag));
    let is_box = |character: char| ('\u{2500}'..='\u{257f}').contains(&character);

    let in_json = start.starts_with('{')
        && (text.contains("\"tilewidth\"") || text.contains("\"layerInstances\""));
    let has = |word: &str| text.contains(word);
    if !cfg!(feature = "editors") && (in_json || markup && has("<map")) {
        let problem: Problem = feature_is_off("from Tiled or LDtk", "editors");
        return Some(Err(skippable(problem)));
    }
    let is_world: bool = input.extension == "world"
        || start.starts_with('{') && has("\"maps\"") && has("\"fileName\"");
    let (what, help): (&str, &str) = if in_json || markup && (has("<tileset") || has("<template")) {
        (
            "a tileset, a template or one level's file",
            "give the map or the project that uses it",
        )
    } else if start.starts_with('{') && is_world {
        (
            "a Tiled world",
            "give its maps, each of which is proved alone",
        )
    } else if start.starts_with("return") && has("tiledversion") {
        ("Tiled's Lua export", "give the map itself, as .tmx or .tmj")
    } else if markup && has("<svg") {
        ("an SVG picture", AS_PNG)
    } else if markup {
        (
            "an XML or HTML document",
            "copy the maze's rows into a text file",
        )
    } else {
        let mut boxed = text.lines().filter(|line| line.contains(is_box));
        let help: &str = "export it with `+--+` and `|` for walls, or with `#`";
        let is_drawn: bool =
            !input.settings.has_legend() && !text.is_ascii() && boxed.nth(BOX_LINES - 1).is_some();
        let place = || text.find(is_box).map(|at| input.start + at);
        return is_drawn
            .then(|| Err(refuse("a maze in box-drawing characters", help).at_offset(place())));
    };
    Some(Err(refuse(what, help)))
}

pub fn feature_is_off(what: &str, feature: &str) -> Problem {
    problem!(
        "this is {what}, and constmaze's `{feature}` feature is off",
        help = "turn it on in Cargo.toml: features = [\"build\", \"{feature}\"]"
    )
}

/// Whether two tables of these rows and columns are the walls above and beside the cells of one grid.
pub fn are_wall_matrices(first: (usize, usize), second: (usize, usize)) -> bool {
    let pair = |across: (usize, usize), down: (usize, usize)| {
        across.0 == down.0 + 1 && across.1 + 1 == down.1
    };
    pair(first, second) || pair(second, first)
}

pub fn wall_matrices() -> Problem {
    Problem::new(
        "these are wall matrices, one for each direction of wall, which constmaze does not read",
        "draw the maze with `+--+` and `|`, or give one matrix with 1 for a wall cell",
    )
    .certain()
}

pub fn refuse_wall_matrices(lines: &[Line<'_>]) -> Result<()> {
    let parts = |line: &Line<'_>| line.is_blank() || line.remark || has_word(line.sample());
    let tall = lines.split(parts).filter(|block| block.len() > 1);
    let blocks: Vec<&[Line<'_>]> = tall.take(3).collect();
    let shape = |block: &[Line<'_>]| (block.len(), fields::of(block[block.len() - 1].text).len());
    match blocks[..] {
        [first, second] if are_wall_matrices(shape(first), shape(second)) && shape(first).1 > 1 => {
            Err(wall_matrices().at(second[0].span()))
        }
        _ => Ok(()),
    }
}
