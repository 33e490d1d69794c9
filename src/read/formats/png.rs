//! Pictures in two tones, dark for walls: a pixel a cell, or drawn larger on a regular lattice.

use crate::grid::board::{DOWN, FLOOR, LEFT, RIGHT, UP};
use crate::read::problem::Problem;
use crate::read::purpose::Purpose;
use crate::read::settings::Format;
use crate::read::sheet::{Input, Sheet};
use crate::read::symbols::Kind;
use std::io::Cursor;

/// How far a colour's channels may be from the darkest or the lightest colour's, and still be that tone.
const TOLERANCE: u8 = 40;

/// Which pixels are dark.
struct Bitmap {
    width: usize,
    height: usize,
    dark: Vec<bool>,
}

pub fn read(bytes: &[u8], input: &Input<'_>) -> Result<Sheet, Problem> {
    let picture = decode(bytes, input.purpose)?.without_margin();
    let (columns, rows) = picture.edges();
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
    if rows.max(cols) > 64
        && input.settings.format != Some(Format::Png)
        && !picture.has_narrow_gaps(scale)
    {
        let problem = Problem::new(
            "the picture is not drawn on a regular lattice, so its cells cannot be counted",
            "export the maze with straight walls of one thickness and cells of one size, unscaled",
        );
        return Err(problem
            .or("if each pixel is a cell")
            .set("format", "\"png\""));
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

impl Bitmap {
    fn row(&self, y: usize) -> &[bool] {
        &self.dark[y * self.width..][..self.width]
    }

    /// Cuts away the light that surrounds a border. Without a border, light at the edge is floor.
    fn without_margin(self) -> Self {
        let inked = || (0..self.height).filter(|&y| self.row(y).contains(&true));
        let (Some(top), Some(bottom)) = (inked().next(), inked().next_back()) else {
            return self;
        };
        let left = inked()
            .filter_map(|y| self.row(y).iter().position(|&dark| dark))
            .min()
            .unwrap_or(0);
        let right = inked()
            .filter_map(|y| self.row(y).iter().rposition(|&dark| dark))
            .max()
            .unwrap_or(0);
        let (width, height) = (right + 1 - left, bottom + 1 - top);
        let across = [top, bottom].map(|y| {
            self.row(y)[left..=right]
                .iter()
                .filter(|&&dark| dark)
                .count()
                * 5
                >= width * 2
        });
        let down = [left, right]
            .map(|x| (top..=bottom).filter(|&y| self.row(y)[x]).count() * 5 >= height * 2);
        let corners = [top, bottom]
            .iter()
            .flat_map(|&y| [left, right].map(|x| self.row(y)[x]))
            .filter(|&dark| dark)
            .count();
        let surrounded = top > 0 && left > 0 && bottom + 1 < self.height && right + 1 < self.width;
        let bordered = width > 2
            && height > 2
            && across == [true; 2]
            && down == [true; 2]
            && (corners == 4 || surrounded && corners > 1);
        // A maze that fills the picture but for one side may as well be a grid with a corridor there.
        let margins = [top, left, self.height - 1 - bottom, self.width - 1 - right];
        if !bordered
            || !(surrounded
                || margins.iter().filter(|&&margin| margin > 0).count() > 1
                    && width.min(height) > 32)
        {
            return self;
        }
        let dark = (top..=bottom)
            .map(|y| &self.row(y)[left..=right])
            .collect::<Vec<_>>()
            .concat();
        Self {
            width,
            height,
            dark,
        }
    }

    /// Each x at which a column differs from the one before it, and each such y. The far edges count too.
    fn edges(&self) -> (Vec<usize>, Vec<usize>) {
        let mut rows: Vec<usize> = (1..self.height)
            .filter(|&y| self.row(y) != self.row(y - 1))
            .collect();
        let differs = |x: usize| {
            rows.iter()
                .chain([&0])
                .any(|&y| self.dark[y * self.width + x] != self.dark[y * self.width + x - 1])
        };
        let columns = (1..self.width)
            .filter(|&x| differs(x))
            .chain([self.width])
            .collect();
        rows.push(self.height);
        (columns, rows)
    }

    /// Whether a fair share of the gaps between walls are one cell wide, as they are where this is the maze's own scale.
    fn has_narrow_gaps(&self, scale: usize) -> bool {
        let runs = (0..self.height)
            .step_by(self.height / 256 * 2 + 1)
            .flat_map(|y| self.row(y).split(|&dark| dark))
            .map(<[bool]>::len);
        let (narrow, all) = runs
            .filter(|&len| len > 0 && len < self.width)
            .fold((0, 0), |(narrow, all), len| {
                (narrow + usize::from(len == scale), all + 1)
            });
        narrow * 50 >= all
    }
}
