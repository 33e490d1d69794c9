//! A picture's colours, and what each means.

use super::bitmap::Bitmap;
use crate::grid::macros::each;
use crate::read::limits::Purpose;
use crate::read::problem::{Problem, counted, quoted_list};
use crate::read::settings::Settings;
use crate::read::sheet::defaults::Meaning;
use crate::read::sheet::symbols::is_colour;
use std::collections::HashMap;
use std::io::Cursor;

/// How far a colour's channels may be from a tone's, and still be that tone.
const TOLERANCE: u8 = 40;
/// How far they may be from a mix of two colours, and still be smoothing.
const MIX_TOLERANCE: f32 = 24.0;
/// Colours whose brightness differs by less are one tone, if they are also nearly black or nearly white.
const ONE_TONE: u32 = 10;
const NEARLY_BLACK: u32 = 56;
const NEARLY_WHITE: u32 = 200;
/// A picture may have many pixels a cell, so it may have this many even where cells are limited to fewer.
const PIXELS: u64 = 1 << 25;
/// The most colours that a message lists.
const LISTED: usize = 8;

type Colour = [u8; 3];

pub struct Image {
    pub width: usize,
    pub height: usize,
    /// Each pixel's place among the swatches.
    pub pixels: Vec<u16>,
    swatches: Vec<Swatch>,
}

struct Swatch {
    /// As it looks on white.
    colour: Colour,
    /// It is more than half transparent, so no setting names it.
    clear: bool,
    /// The first pixel that has it, and how many do.
    first: usize,
    count: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Wall,
    Floor,
    /// Floor, whose colour is a symbol.
    Mark,
    /// Anti-aliasing between two other colours, with its share of wall from 0 to 1.
    Blend(f32),
}

/// A pixel whose colour is a symbol.
pub struct Mark {
    pub x: usize,
    pub y: usize,
    pub colour: usize,
}

fn brightness([red, green, blue]: Colour) -> u32 {
    (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
}

fn near(first: Colour, second: Colour) -> bool {
    (0..3).all(|channel| first[channel].abs_diff(second[channel]) <= TOLERANCE)
}

/// Where a colour lies between two others, from 0 to 1. `None` if it is no mix of them.
fn mix(colour: Colour, from: Colour, to: Colour) -> Option<f32> {
    let [colour, way] = [colour, to]
        .map(|other| [0, 1, 2].map(|channel| f32::from(other[channel]) - f32::from(from[channel])));
    let dot = |first: [f32; 3], second: [f32; 3]| {
        (0..3)
            .map(|channel| first[channel] * second[channel])
            .sum::<f32>()
    };
    let part = dot(colour, way) / dot(way, way);
    ((0.0..=1.0).contains(&part)
        && (0..3).all(|channel| (colour[channel] - part * way[channel]).abs() <= MIX_TOLERANCE))
    .then_some(part)
}

impl Image {
    pub fn decode(bytes: &[u8], purpose: Purpose) -> Result<Self, Problem> {
        let damaged = |error: png::DecodingError| {
            Problem::new(
                format!("the PNG is damaged: {error}"),
                "export or download it again",
            )
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let limit = purpose.cells().max(PIXELS);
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
        let mut picture = Self {
            width,
            height,
            pixels: vec![0; width * height],
            swatches: Vec::new(),
        };
        picture.sort(&samples, channels)?;
        Ok(picture)
    }

    fn sort(&mut self, samples: &[u8], channels: usize) -> Result<(), Problem> {
        let mut known: HashMap<u32, u16> = HashMap::new();
        // Most pixels are one of the last two values, which spares the lookup.
        let mut recent = [(u64::MAX, 0); 2];
        let mut counts = vec![0; usize::from(u16::MAX) + 1];
        let pixels = &mut self.pixels[..];
        let tally = &mut counts[..];
        let end = pixels.len();
        each!(for at in 0..end {
            let mut value = 0;
            each!(for channel in 0..channels {
                value = value << 8 | samples[at * channels + channel] as u64;
            });
            if value == recent[1].0 {
                recent = [recent[1], recent[0]];
            } else if value != recent[0].0 {
                let next = u16::try_from(known.len()).map_err(|_| {
                    Problem::new(
                        "the picture has more than 65,536 colours, as a photograph does",
                        "export it in a few flat colours",
                    )
                })?;
                let number = *known.entry(value as u32).or_insert(next);
                if number == next {
                    self.swatches
                        .push(Swatch::new(&samples[at * channels..][..channels], at));
                }
                recent = [(value, number), recent[0]];
            }
            pixels[at] = recent[0].1;
            tally[recent[0].1 as usize] += 1;
        });
        for (swatch, count) in self.swatches.iter_mut().zip(counts) {
            swatch.count = count;
        }
        Ok(())
    }

    pub fn colour_at(&self, x: usize, y: usize) -> usize {
        self.pixels[y * self.width + x].into()
    }

    pub fn name(&self, colour: usize) -> String {
        let [red, green, blue] = self.swatches[colour].colour;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub fn names(&self) -> Vec<String> {
        (0..self.swatches.len())
            .map(|colour| self.name(colour))
            .collect()
    }

    /// What each colour means. With `blends`, one that is not named and lies between two others is smoothing.
    pub fn paints(&self, settings: &Settings, blends: bool) -> Result<Vec<Paint>, Problem> {
        let named = |colour: usize| match settings.keys_of(&self.name(colour)).first()?.role {
            _ if self.swatches[colour].clear => None,
            Some(Meaning::Wall) => Some(Paint::Wall),
            _ => Some(Paint::Mark),
        };
        let mut paints: Vec<Option<Paint>> = (0..self.swatches.len()).map(named).collect();
        let having = |paints: &[Option<Paint>], wanted: Option<Paint>| -> Vec<&Swatch> {
            self.swatches
                .iter()
                .zip(paints)
                .filter(|(_, paint)| **paint == wanted)
                .map(|(swatch, _)| swatch)
                .collect()
        };
        let rest = settings
            .other_symbols(|list| list.iter().any(|symbol| is_colour(symbol)))
            .map(|role| {
                if role == Meaning::Wall {
                    Paint::Wall
                } else {
                    Paint::Floor
                }
            });
        let unnamed = having(&paints, None);
        let walls = having(&paints, Some(Paint::Wall));
        // Only white walls invert the picture. A pale wall on a whiter ground does not.
        let white_walls = walls.iter().any(|wall| {
            near(wall.colour, [255; 3])
                && unnamed
                    .iter()
                    .all(|other| other.clear || brightness(other.colour) <= brightness(wall.colour))
        });
        let mut pure = tones(&unnamed, unnamed.len() < paints.len())?;
        if white_walls {
            for (_, paint) in &mut pure {
                *paint = Paint::Floor;
            }
        }
        // Beside walls that are named, a dark colour of its own, such as a route in blue, is no wall by its tone.
        if let [(dark, Paint::Wall), ..] = pure[..]
            && !walls.is_empty()
        {
            let others = || {
                self.swatches
                    .iter()
                    .zip(&paints)
                    .filter(|(_, paint)| paint.is_some())
                    .map(|(swatch, _)| swatch.colour)
                    .chain(pure[1..].iter().map(|tone| tone.0))
                    .chain([[0; 3], [255; 3]])
            };
            if !others()
                .any(|from| near(dark, from) || others().any(|to| mix(dark, from, to).is_some()))
            {
                let strange =
                    (0..paints.len()).filter(|&colour| self.swatches[colour].colour == dark);
                return Err(self.unnamed(strange.collect(), settings));
            }
        }
        let tone = |colour: Colour| {
            pure.iter()
                .find(|(tone, _)| near(colour, *tone))
                .map(|&(_, paint)| paint)
        };
        let ends: Vec<(Colour, Paint)> = self
            .swatches
            .iter()
            .zip(&paints)
            .filter_map(|(swatch, paint)| Some((swatch.colour, (*paint)?)))
            .chain(pure.iter().copied())
            .collect();
        let blend = |colour: Colour| {
            let walled = |paint: Paint| f32::from(u8::from(paint == Paint::Wall));
            let mut pairs = ends
                .iter()
                .rev()
                .flat_map(|from| ends.iter().rev().map(move |to| (from, to)));
            pairs.find_map(|(from, to)| {
                mix(colour, from.0, to.0)
                    .map(|part| Paint::Blend(walled(from.1) * (1.0 - part) + walled(to.1) * part))
            })
        };
        for (swatch, paint) in self
            .swatches
            .iter()
            .zip(&mut paints)
            .filter(|(_, paint)| paint.is_none())
        {
            *paint = tone(swatch.colour)
                .or_else(|| blends.then(|| blend(swatch.colour)).flatten())
                .or(rest);
        }
        let strange: Vec<usize> = (0..paints.len())
            .filter(|&colour| paints[colour].is_none())
            .collect();
        if strange.is_empty() {
            Ok(paints.into_iter().flatten().collect())
        } else {
            Err(self.unnamed(strange, settings))
        }
    }

    fn unnamed(&self, mut colours: Vec<usize>, settings: &Settings) -> Problem {
        let first = self.swatches[colours[0]].first;
        let name = self.name(colours[0]);
        let cause = format!(
            "the picture is not in two tones, dark and light: the pixel at x {}, y {} is a third colour, {name}",
            first % self.width,
            first / self.width
        );
        colours.sort_by_key(|&colour| std::cmp::Reverse(self.swatches[colour].count));
        let described = |&colour: &usize| {
            format!(
                "{} ({})",
                self.name(colour),
                counted(self.swatches[colour].count, "pixel")
            )
        };
        let list = colours
            .iter()
            .take(LISTED)
            .map(described)
            .collect::<Vec<_>>()
            .join(", ");
        let more = if colours.len() > LISTED {
            format!(" and {} more", colours.len() - LISTED)
        } else {
            String::new()
        };
        let problem = Problem::new(
            cause,
            format!(
                "name each colour in `start`, `goal`, `wall`, `floor` or another setting: {list}{more}"
            ),
        );
        let problem: Problem = match colours[..] {
            [_, _] if settings.start.is_none() && settings.goal.is_none() => {
                problem.or("if these two are the ends").set("start", "[COLOUR]").set("goal", "[COLOUR]")
            }
            _ => problem.or("smoothing is read only on a regular lattice: export it without, and without a drawn route"),
        };
        if settings.wall.is_some() && settings.floor.is_none() && settings.other.is_none() {
            return problem
                .or("if every further colour is floor")
                .set("other", "\"floor\"");
        }
        problem
    }

    /// Refuses whole cells that differ in colour, yet would be taken for one tone. `centres` are their x and their y.
    pub fn refuse_shades(
        &self,
        paints: &[Paint],
        [xs, ys]: &[Vec<usize>; 2],
        settings: &Settings,
    ) -> Result<(), Problem> {
        let differ = |first: usize, second: usize| {
            let [own, other] = [first, second].map(|colour| self.swatches[colour].colour);
            paints[first] == paints[second]
                && near(own, other)
                && (0..3).any(|channel| u32::from(own[channel].abs_diff(other[channel])) > ONE_TONE)
        };
        let colours = || 0..paints.len();
        if paints.len() <= LISTED
            && !colours().any(|first| colours().any(|second| differ(first, second)))
        {
            return Ok(());
        }
        let mut met = vec![false; paints.len()];
        let mut firsts: Vec<usize> = Vec::new();
        for (&x, &y) in ys.iter().flat_map(|y| xs.iter().map(move |x| (x, y))) {
            let colour = self.colour_at(x, y);
            if std::mem::replace(&mut met[colour], true) || settings.declares(&self.name(colour)) {
                continue;
            }
            if let Some(&first) = firsts.iter().find(|&&first| differ(first, colour)) {
                let role = if paints[colour] == Paint::Wall {
                    Meaning::Wall
                } else {
                    Meaning::Floor
                };
                let cause = format!(
                    "cells of {} and of {} would both be {}, as at x {x}, y {y}",
                    self.name(first),
                    self.name(colour),
                    role.name()
                );
                let mut named: Vec<String> = settings.list(role).unwrap_or_default().to_vec();
                named.extend([first, colour].map(|shade| self.name(shade)));
                let help = format!(
                    "name each of them in `wall`, `floor` or another setting or, if both are {}",
                    role.name()
                );
                return Err(Problem::new(cause, help).set(role.name(), quoted_list(named)));
            }
            if firsts.len() < LISTED {
                firsts.push(colour);
            }
        }
        Ok(())
    }

    pub fn walls(&self, paints: &[Paint]) -> Bitmap {
        let is_wall: Vec<bool> = paints.iter().map(|&paint| paint == Paint::Wall).collect();
        let mut dark = vec![false; self.pixels.len()];
        let slots = &mut dark[..];
        let pixels = &self.pixels[..];
        let is_wall = &is_wall[..];
        let end = pixels.len();
        each!(for at in 0..end {
            slots[at] = is_wall[pixels[at] as usize];
        });
        Bitmap {
            width: self.width,
            height: self.height,
            dark,
        }
    }

    pub fn marks(&self, paints: &[Paint]) -> Vec<Mark> {
        let pixels = if paints.contains(&Paint::Mark) {
            &self.pixels[..]
        } else {
            &[]
        };
        let marked = pixels
            .iter()
            .enumerate()
            .filter(|&(_, &colour)| paints[usize::from(colour)] == Paint::Mark);
        marked
            .map(|(at, &colour)| Mark {
                x: at % self.width,
                y: at / self.width,
                colour: colour.into(),
            })
            .collect()
    }
}

impl Swatch {
    fn new(pixel: &[u8], first: usize) -> Self {
        let alpha = if pixel.len().is_multiple_of(2) {
            u32::from(pixel[pixel.len() - 1])
        } else {
            255
        };
        let on_white = |channel: usize| {
            (255 - (255 - u32::from(pixel[if pixel.len() < 3 { 0 } else { channel }])) * alpha
                / 255) as u8
        };
        Self {
            colour: [0, 1, 2].map(on_white),
            clear: alpha < 128,
            first,
            count: 0,
        }
    }
}

/// The darkest and the lightest of the colours that are not named, as wall and floor.
fn tones(unnamed: &[&Swatch], some_are_named: bool) -> Result<Vec<(Colour, Paint)>, Problem> {
    let colours = || unnamed.iter().map(|swatch| swatch.colour);
    let Some((darkest, lightest)) = colours()
        .min_by_key(|&colour| brightness(colour))
        .zip(colours().max_by_key(|&colour| brightness(colour)))
    else {
        return Ok(Vec::new());
    };
    let (low, high) = (brightness(darkest), brightness(lightest));
    // Beside named colours, only what is nearly black or nearly white goes without saying.
    let extremes = [
        (darkest, Paint::Wall, low < NEARLY_BLACK),
        (lightest, Paint::Floor, high >= NEARLY_WHITE),
    ];
    let extremes: Vec<(Colour, Paint)> = extremes
        .into_iter()
        .filter(|extreme| extreme.2)
        .map(|(colour, paint, _)| (colour, paint))
        .collect();
    let one_tone = near(darkest, lightest) && high - low < ONE_TONE && !extremes.is_empty();
    if one_tone
        && low >= NEARLY_WHITE
        && unnamed.iter().any(|swatch| swatch.clear)
        && !unnamed.iter().all(|swatch| swatch.clear)
    {
        let problem = Problem::new(
            "the picture is white on a clear ground, so either may be the walls",
            "export it with dark walls on a light ground",
        );
        return Err(problem.or("if white is wall").set("wall", "\"#ffffff\""));
    }
    if high - low > 2 * u32::from(TOLERANCE) {
        Ok(vec![(darkest, Paint::Wall), (lightest, Paint::Floor)])
    } else if one_tone || some_are_named && near(darkest, lightest) {
        Ok(extremes)
    } else {
        Err(Problem::new(
            "the picture is not in two tones, dark and light: its colours are too alike in brightness",
            "export it in black and white, or name its colours in `wall` and `floor`, as in \"#336699\"",
        ))
    }
}
