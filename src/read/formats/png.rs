//! Pictures in two tones, dark for walls: a pixel a cell, or drawn larger on a regular lattice.

use super::Reading;
use super::bitmap::Bitmap;
use crate::grid::board::{DOWN, FLOOR, LEFT, RIGHT, UP};
use crate::read::problem::Problem;
use crate::read::purpose::Purpose;
use crate::read::settings::Format;
use crate::read::sheet::{Input, Sheet};
use crate::read::symbols::Kind;
use std::io::Cursor;

/// How far a colour's channels may be from the darkest or the lightest colour's, and still be that tone.
const TOLERANCE: u8 = 40;

/// Up to so many cells a side, a picture may be open ground at a pixel a cell.
const SMALL_PICTURE: usize = 64;
/// A picture with more bands than this each way is a maze, and no single room.
const ROOM_BANDS: usize = 5;

pub fn read(input: &Input<'_>) -> Reading {
    input.bytes.starts_with(b"\x89PNG").then(|| {
        let picture = decode(input.bytes, input.purpose)?;
        match input.settings.cell_size {
            Some(size) => stated(&picture, size, input),
            None => measured(&picture.without_margin(), input),
        }
    })
}

fn stated(picture: &Bitmap, size: usize, input: &Input<'_>) -> Result<Sheet, Problem> {
    let (columns, rows) = picture.edges();
    let stray = |edges: Vec<usize>, axis: &str| {
        edges
            .into_iter()
            .find(|edge| edge % size != 0)
            .map(|edge| format!("{axis} {edge}"))
    };
    if let Some(place) = stray(columns, "x").or(stray(rows, "y")) {
        return Err(Problem::new(
            format!(
                "`cell-size` is {size}, but a wall or the picture ends inside a cell, at {place}"
            ),
            "correct the size, or crop the picture so that its cells begin at the top left",
        ));
    }
    blocks(
        picture.height / size,
        picture.width / size,
        |row, col| picture.row(row * size)[col * size],
        input,
    )
}

fn measured(picture: &Bitmap, input: &Input<'_>) -> Result<Sheet, Problem> {
    let (columns, rows) = picture.edges();
    let bands = columns.len().min(rows.len());
    let edges = || columns.iter().chain(&rows).copied();

    // On a lattice each edge is where a wall begins or ends, and the picture begins and ends with a wall.
    let thickness = edges().min().unwrap_or(1);
    let span = gcd(
        picture.width - thickness.min(picture.width),
        picture.height - thickness.min(picture.height),
    );
    let fits = |pitch: &usize| {
        span.is_multiple_of(*pitch)
            && *pitch + thickness < picture.width.max(picture.height)
            && edges().all(|edge| edge % pitch == 0 || edge % pitch == thickness)
    };
    if let Some(pitch) = (thickness + 1..=span).rev().find(fits) {
        let (rows, cols) = (picture.height / pitch, picture.width / pitch);
        let pixel = |index: usize| index / 2 * pitch + index % 2 * thickness;
        let dark = |row: usize, col: usize| picture.dark[pixel(row) * picture.width + pixel(col)];
        let hollow = || (0..rows).all(|row| (0..cols).all(|col| !dark(2 * row + 1, 2 * col + 1)));
        if pitch > 2 * thickness && hollow() {
            return thin(rows, cols, dark, input);
        } else if pitch != 2 * thickness && (thickness > 1 || picture.dark[0]) && hollow() {
            return blocks(2 * rows + 1, 2 * cols + 1, dark, input);
        }
    }

    let scale = if picture.dark.contains(&true) {
        edges().fold(0, gcd)
    } else {
        1
    };
    let (rows, cols) = (picture.height / scale, picture.width / scale);
    let drawn_larger = || match rows.max(cols) {
        ..=SMALL_PICTURE => {
            bands > ROOM_BANDS
                && !picture.has_single(false, scale)
                && (picture.has_border(2) || !picture.has_single(true, scale))
        }
        _ => !picture.has_narrow_gaps(scale),
    };
    if input.settings.format != Some(Format::Png) && drawn_larger() {
        let problem = Problem::new(
            "the picture is not drawn on a regular lattice, so its cells cannot be counted",
            "export the maze with straight walls of one thickness and cells of one size, unscaled",
        );
        return Err(problem
            .or("if the picture is open ground, whose cells are this small")
            .set("cell-size", scale.to_string()));
    }
    blocks(
        rows,
        cols,
        |row, col| picture.dark[(row * picture.width + col) * scale],
        input,
    )
}

fn blocks(
    rows: usize,
    cols: usize,
    dark: impl Fn(usize, usize) -> bool,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let mut sheet = Sheet::blank(Kind::Picture, rows, cols, input)?;
    let wall = sheet.symbols.character('#')?;
    let (tiles, mut at) = (&mut sheet.tiles[..], 0);
    while at < rows * cols {
        if dark(at / cols, at % cols) {
            tiles[at] = wall;
        }
        at += 1;
    }
    Ok(sheet)
}

/// `dark` takes the lattice's own rows and columns, of which the odd ones are cells.
fn thin(
    rows: usize,
    cols: usize,
    dark: impl Fn(usize, usize) -> bool,
    input: &Input<'_>,
) -> Result<Sheet, Problem> {
    let sheet = Sheet::blank(Kind::Picture, rows, cols, input)?;
    let cell = |at: usize| {
        let (row, col) = (at / cols * 2 + 1, at % cols * 2 + 1);
        let sides = [
            (row - 1, col, UP),
            (row + 1, col, DOWN),
            (row, col + 1, RIGHT),
            (row, col - 1, LEFT),
        ];
        sides
            .into_iter()
            .filter(|&(row, col, _)| !dark(row, col))
            .fold(FLOOR, |cell, (.., side)| cell | side)
    };
    Ok(Sheet {
        sides: Some((0..rows * cols).map(cell).collect()),
        ..sheet
    })
}

fn gcd(first: usize, second: usize) -> usize {
    if second == 0 {
        first
    } else {
        gcd(second, first % second)
    }
}

fn decode(bytes: &[u8], purpose: Purpose) -> Result<Bitmap, Problem> {
    let damaged = |error: png::DecodingError| {
        Problem::new(
            format!("the PNG is damaged: {error}"),
            "export or download it again",
        )
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    // A picture may have many pixels a cell.
    let limit = purpose.cells().max(1 << 25);
    if u64::from(width) * u64::from(height) > limit {
        return Err(purpose.too_large(
            &format!("{width}×{height} pixels"),
            limit,
            "export it with a pixel a cell, ",
        ));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let channels = reader
        .next_frame(&mut samples)
        .map_err(damaged)?
        .color_type
        .samples();
    let (width, height) = (width as usize, height as usize);
    Ok(Bitmap {
        width,
        height,
        dark: tones(&samples[..width * height * channels], channels, width)?,
    })
}

/// Sorts the pixels into dark and light, as they look on white.
fn tones(samples: &[u8], channels: usize, width: usize) -> Result<Vec<bool>, Problem> {
    let colour = |at: usize| {
        let pixel = &samples[at * channels..][..channels];
        let alpha = if channels.is_multiple_of(2) {
            u32::from(pixel[channels - 1])
        } else {
            255
        };
        [0, 1, 2].map(|channel| {
            (255 - (255 - u32::from(pixel[if channels < 3 { 0 } else { channel }])) * alpha / 255)
                as u8
        })
    };
    let brightness = |[red, green, blue]: [u8; 3]| {
        (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
    };

    // Each pixel's place in a list of the different values, and the first pixel that has each.
    let (mut shades, mut values, mut firsts) =
        (vec![0u8; samples.len() / channels], [0u32; 256], Vec::new());
    let (slots, mut at, mut known) = (&mut shades[..], 0, 0);
    while at * channels < samples.len() {
        let (mut value, mut channel, mut shade) = (0, 0, 0);
        while channel < channels {
            value = value << 8 | samples[at * channels + channel] as u32;
            channel += 1;
        }
        while shade < known && values[shade] != value {
            shade += 1;
        }
        if shade == known {
            *values
                .get_mut(shade)
                .ok_or_else(|| not_two_tones("it has more than 256 colours".to_owned()))? = value;
            firsts.push(at);
            known += 1;
        }
        slots[at] = shade as u8;
        at += 1;
    }

    let colours = || firsts.iter().map(|&at| colour(at));
    let (darkest, lightest) = (
        colours().min_by_key(|&colour| brightness(colour)),
        colours().max_by_key(|&colour| brightness(colour)),
    );
    let (darkest, lightest) = darkest.zip(lightest).unwrap_or_default();
    let near = |first: [u8; 3], second: [u8; 3]| {
        (0..3).all(|channel| first[channel].abs_diff(second[channel]) <= TOLERANCE)
    };
    let one_tone = near(darkest, lightest)
        && (brightness(darkest) >= 200 || brightness(lightest) < 56)
        && brightness(lightest) - brightness(darkest) < 10;
    let clear =
        |&at: &usize| channels.is_multiple_of(2) && samples[at * channels + channels - 1] < 128;
    if one_tone && firsts.iter().any(clear) && !firsts.iter().all(clear) {
        return Err(Problem::new(
            "the picture is white on a clear ground, so either may be the walls",
            "export it with dark walls on a light ground",
        ));
    }
    if !one_tone && brightness(lightest) - brightness(darkest) <= 2 * u32::from(TOLERANCE) {
        return Err(not_two_tones(
            "its colours are too alike in brightness".to_owned(),
        ));
    }
    if let Some(&at) = firsts
        .iter()
        .find(|&&at| !near(colour(at), darkest) && !near(colour(at), lightest))
    {
        let [red, green, blue] = colour(at);
        return Err(not_two_tones(format!(
            "the pixel at x {}, y {} is a third colour, #{red:02x}{green:02x}{blue:02x}",
            at % width,
            at / width
        )));
    }
    let dark: Vec<bool> = colours()
        .map(|colour| {
            if one_tone {
                brightness(colour) < 128
            } else {
                near(colour, darkest)
            }
        })
        .collect();
    Ok(shades
        .into_iter()
        .map(|shade| dark[shade as usize])
        .collect())
}

fn not_two_tones(why: String) -> Problem {
    Problem::new(
        format!("the picture is not in two tones, dark and light: {why}"),
        "export it in black and white, without smoothing, marks or a drawn route",
    )
}
