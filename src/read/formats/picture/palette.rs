//! A picture's colours, and what each means.

use super::bitmap::Bitmap;
use crate::grid::each;
use crate::read::{
    Meaning, Problem, Purpose, Result, Settings, commas, counted, is_colour, problem, quoted_list,
};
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
pub enum Tone {
    Wall,
    Floor,
    /// Floor, whose colour is a symbol.
    Mark,
    /// Anti-aliasing between two other colours, with its share of wall from 0 to 1.
    Blend(f32),
}

impl Tone {
    pub fn is_blend(&self) -> bool {
        matches!(self, Self::Blend(_))
    }

    fn of(role: Meaning) -> Self {
        if role == Meaning::Wall {
            Self::Wall
        } else {
            Self::Floor
        }
    }
}

/// A pixel whose colour is a symbol.
#[derive(PartialEq, Eq, Hash)]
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
    let offset = |other: Colour| [0, 1, 2].map(|at| f32::from(other[at]) - f32::from(from[at]));
    let (colour, way): ([f32; 3], [f32; 3]) = (offset(colour), offset(to));
    let along = |other: [f32; 3]| (0..3).map(|at| other[at] * way[at]).sum::<f32>();
    let part: f32 = along(colour) / along(way);
    let is_close = |at: usize| (colour[at] - part * way[at]).abs() <= MIX_TOLERANCE;
    ((0.0..=1.0).contains(&part) && (0..3).all(is_close)).then_some(part)
}

/// A colour as smoothing between two of the `known` ones, if it lies between any.
fn blend(colour: Colour, known: &[(Colour, Tone)]) -> Option<Tone> {
    let wall = |tone: Tone| f32::from(u8::from(tone == Tone::Wall));
    let known = known.iter().rev();
    let pairs = |from| known.clone().map(move |to| (from, to));
    known.clone().flat_map(pairs).find_map(|(from, to)| {
        let part: f32 = mix(colour, from.0, to.0)?;
        Some(Tone::Blend(wall(from.1) * (1.0 - part) + wall(to.1) * part))
    })
}

impl Image {
    pub fn decode(bytes: &[u8], purpose: Purpose) -> Result<Self> {
        let damaged = |error| {
            problem!(
                "the PNG is damaged: {error}",
                help = "export or download it again"
            )
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        let limit = purpose.cells().max(PIXELS);
        if u64::from(width) * u64::from(height) > limit {
            let pixels: String = format!("{width}×{height} pixels");
            return Err(purpose.too_large(&pixels, limit, "export it with a pixel a cell, "));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame: png::OutputInfo = reader.next_frame(&mut samples).map_err(damaged)?;
        let (width, height) = (width as usize, height as usize);
        let mut picture = Self {
            width,
            height,
            pixels: vec![0; width * height],
            swatches: Vec::new(),
        };
        picture.find_swatches(&samples, frame.color_type.samples())?;
        Ok(picture)
    }

    fn find_swatches(&mut self, samples: &[u8], channels: usize) -> Result<()> {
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
                    let cause = "the picture has more than 65,536 colours, as a photograph does";
                    Problem::new(cause, "export it in a few flat colours")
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
        Vec::from_iter((0..self.swatches.len()).map(|colour| self.name(colour)))
    }

    /// What each colour means. With `blends`, one that is not named and lies between two others is smoothing.
    pub fn tones(&self, settings: &Settings, blends: bool) -> Result<Vec<Tone>> {
        let named = |colour: usize| match settings.keys_of(&self.name(colour)).first()?.role {
            _ if self.swatches[colour].clear => None,
            Some(Meaning::Wall) => Some(Tone::Wall),
            _ => Some(Tone::Mark),
        };
        let mut tones: Vec<Option<Tone>> = (0..self.swatches.len()).map(named).collect();
        let mut known: Vec<(Colour, Tone)> = Vec::new();
        let mut unnamed: Vec<&Swatch> = Vec::new();
        for (swatch, tone) in self.swatches.iter().zip(&tones) {
            match *tone {
                Some(tone) => known.push((swatch.colour, tone)),
                None => unnamed.push(swatch),
            }
        }
        let pure: Vec<(Colour, Tone)> = self.by_brightness(&known, &unnamed, settings)?;
        known.extend(&pure);

        let has_colours = |list: &[String]| list.iter().any(|symbol| is_colour(symbol));
        let rest: Option<Tone> = settings.other_symbols(has_colours).map(Tone::of);
        for (swatch, tone) in self.swatches.iter().zip(&mut tones) {
            let close = || pure.iter().find(|pure| near(swatch.colour, pure.0));
            let mixed = || blends.then(|| blend(swatch.colour, &known)).flatten();
            *tone = tone.or_else(|| Some(close()?.1)).or_else(mixed).or(rest);
        }
        match Vec::from_iter((0..tones.len()).filter(|&colour| tones[colour].is_none())) {
            strange if strange.is_empty() => Ok(tones.into_iter().flatten().collect()),
            strange => Err(self.unnamed(strange, settings)),
        }
    }

    /// The colours that are wall or floor because they are dark or light, given those that the settings name.
    fn by_brightness(
        &self,
        named: &[(Colour, Tone)],
        unnamed: &[&Swatch],
        settings: &Settings,
    ) -> Result<Vec<(Colour, Tone)>> {
        let mut pure: Vec<(Colour, Tone)> = pure_tones(unnamed, !named.is_empty())?;
        let mut walls = named.iter().filter(|wall| wall.1 == Tone::Wall);
        // Only white walls invert the picture. A pale wall on a whiter ground does not.
        let is_whitest = |&(wall, _): &(Colour, Tone)| {
            let is_darker =
                |other: &&Swatch| other.clear || brightness(other.colour) <= brightness(wall);
            near(wall, [255; 3]) && unnamed.iter().all(is_darker)
        };
        if walls.clone().any(is_whitest) {
            pure.iter_mut().for_each(|pure| pure.1 = Tone::Floor);
        }
        // Beside walls that are named, a dark colour of its own, such as a route in blue, is no wall by its tone.
        if let [(dark, Tone::Wall), ..] = pure[..]
            && walls.next().is_some()
        {
            let others = named.iter().chain(&pure[1..]).map(|other| other.0);
            let others: Vec<Colour> = others.chain([[0; 3], [255; 3]]).collect();
            let is_mix = |from: Colour| others.iter().any(|&to| mix(dark, from, to).is_some());
            if !others.iter().any(|&from| near(dark, from) || is_mix(from)) {
                let strange =
                    (0..self.swatches.len()).filter(|&at| self.swatches[at].colour == dark);
                return Err(self.unnamed(strange.collect(), settings));
            }
        }
        Ok(pure)
    }

    fn unnamed(&self, mut colours: Vec<usize>, settings: &Settings) -> Problem {
        let first = self.swatches[colours[0]].first;
        let (x, y): (usize, usize) = (first % self.width, first / self.width);
        let name: String = self.name(colours[0]);
        colours.sort_by_key(|&colour| std::cmp::Reverse(self.swatches[colour].count));
        let described = |&colour: &usize| {
            let pixels: String = counted(self.swatches[colour].count, "pixel");
            format!("{} ({pixels})", self.name(colour))
        };
        let mut list: String = commas(colours.iter().take(LISTED).map(described));
        if colours.len() > LISTED {
            list += &format!(" and {} more", colours.len() - LISTED);
        }
        let problem: Problem = problem!(
            "the picture is not in two tones, dark and light: the pixel at x {x}, y {y} is a third colour, {name}",
            help =
                "name each colour in `start`, `goal`, `wall`, `floor` or another setting: {list}"
        );
        let problem: Problem = match colours[..] {
            [_, _] if settings.start.is_none() && settings.goal.is_none() => problem
                .or("if these two are the ends")
                .set("start", "[COLOUR]")
                .set("goal", "[COLOUR]"),
            _ => problem
                .or("smoothing is read only on a regular lattice: export it without, and without a drawn route"),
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
        tones: &[Tone],
        [xs, ys]: &[Vec<usize>; 2],
        settings: &Settings,
    ) -> Result<()> {
        let differ = |first: usize, second: usize| {
            let [own, other] = [first, second].map(|colour| self.swatches[colour].colour);
            tones[first] == tones[second]
                && near(own, other)
                && (0..3).any(|channel| u32::from(own[channel].abs_diff(other[channel])) > ONE_TONE)
        };
        let colours = || 0..tones.len();
        if tones.len() <= LISTED
            && !colours().any(|first| colours().any(|second| differ(first, second)))
        {
            return Ok(());
        }
        let mut met = vec![false; tones.len()];
        let mut firsts: Vec<usize> = Vec::new();
        for (&x, &y) in ys.iter().flat_map(|y| xs.iter().map(move |x| (x, y))) {
            let colour = self.colour_at(x, y);
            if std::mem::replace(&mut met[colour], true) || settings.declares(&self.name(colour)) {
                continue;
            }
            if let Some(&first) = firsts.iter().find(|&&first| differ(first, colour)) {
                let role: Meaning = match tones[colour] {
                    Tone::Wall => Meaning::Wall,
                    _ => Meaning::Floor,
                };
                let (key, [one, other]) =
                    (role.name(), [first, colour].map(|shade| self.name(shade)));
                let named = settings.list(role).unwrap_or_default().iter();
                let problem: Problem = problem!(
                    "cells of {one} and of {other} would both be {key}, as at x {x}, y {y}",
                    help = "name each of them in `wall`, `floor` or another setting or, if both are {key}"
                );
                return Err(problem.set(key, quoted_list(named.chain([&one, &other]))));
            }
            if firsts.len() < LISTED {
                firsts.push(colour);
            }
        }
        Ok(())
    }

    pub fn walls(&self, tones: &[Tone]) -> Bitmap {
        let is_wall: Vec<bool> = tones.iter().map(|&tone| tone == Tone::Wall).collect();
        let mut dark = vec![false; self.pixels.len()];
        let (slots, pixels, is_wall) = (&mut dark[..], &self.pixels[..], &is_wall[..]);
        each!(for at in 0..pixels.len() {
            slots[at] = is_wall[pixels[at] as usize];
        });
        Bitmap::new(self.width, dark)
    }

    pub fn marks(&self, tones: &[Tone]) -> Vec<Mark> {
        let mut marks: Vec<Mark> = Vec::new();
        if tones.contains(&Tone::Mark) {
            for (at, &colour) in self.pixels.iter().enumerate() {
                let (x, y, colour) = (at % self.width, at / self.width, usize::from(colour));
                if tones[colour] == Tone::Mark {
                    marks.push(Mark { x, y, colour });
                }
            }
        }
        marks
    }
}

impl Swatch {
    fn new(pixel: &[u8], first: usize) -> Self {
        let (colour, alpha): (Colour, u8) = match *pixel {
            [red, green, blue, alpha] => ([red, green, blue], alpha),
            [red, green, blue] => ([red, green, blue], 255),
            [grey, alpha] => ([grey; 3], alpha),
            _ => ([pixel[0]; 3], 255),
        };
        let on_white =
            |channel: u8| 255 - (u32::from(255 - channel) * u32::from(alpha) / 255) as u8;
        Self {
            colour: colour.map(on_white),
            clear: alpha < 128,
            first,
            count: 0,
        }
    }
}

/// The darkest and the lightest of the colours that are not named, as wall and floor.
fn pure_tones(unnamed: &[&Swatch], some_are_named: bool) -> Result<Vec<(Colour, Tone)>> {
    let colours = || unnamed.iter().map(|swatch| swatch.colour);
    let darkest: Option<Colour> = colours().min_by_key(|&colour| brightness(colour));
    let lightest: Option<Colour> = colours().max_by_key(|&colour| brightness(colour));
    let Some((darkest, lightest)) = darkest.zip(lightest) else {
        return Ok(Vec::new());
    };
    let (low, high) = (brightness(darkest), brightness(lightest));
    // Beside named colours, only what is nearly black or nearly white goes without saying.
    let wall = (low < NEARLY_BLACK).then_some((darkest, Tone::Wall));
    let floor = (high >= NEARLY_WHITE).then_some((lightest, Tone::Floor));
    let extremes: Vec<(Colour, Tone)> = wall.into_iter().chain(floor).collect();
    let one_tone = near(darkest, lightest) && high - low < ONE_TONE && !extremes.is_empty();
    let clear: usize = unnamed.iter().filter(|swatch| swatch.clear).count();
    if one_tone && low >= NEARLY_WHITE && (1..unnamed.len()).contains(&clear) {
        let problem = Problem::new(
            "the picture is white on a clear ground, so either may be the walls",
            "export it with dark walls on a light ground",
        );
        return Err(problem.or("if white is wall").set("wall", "\"#ffffff\""));
    }
    if high - low > 2 * u32::from(TOLERANCE) {
        Ok(vec![(darkest, Tone::Wall), (lightest, Tone::Floor)])
    } else if one_tone || some_are_named && near(darkest, lightest) {
        Ok(extremes)
    } else {
        Err(Problem::new(
            "the picture is not in two tones, dark and light: its colours are too alike in brightness",
            "export it in black and white, or name its colours in `wall` and `floor`, as in \"#336699\"",
        ))
    }
}
