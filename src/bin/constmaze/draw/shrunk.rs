//! Draws a maze that is too large for the terminal, with two square dots to a character.

use super::colours::{GOAL, OPENING, REACHED, ROUTE, START, WALL};
use super::scene::Scene;
use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{Ansi256Color, Color, Style};
use std::io::{self, Write};

/// What a dot shows. Of all that falls in one, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dot {
    /// So many quarters wall.
    Ground(usize),
    Reached,
    Route,
    Opening,
    Goal,
    Start,
}

/// Gives how many places of the lattice go to a dot's side.
pub fn draw(
    scene: &Scene<'_>,
    columns: usize,
    lines: usize,
    out: &mut impl Write,
) -> io::Result<usize> {
    let (rows, cols) = scene.lattice();
    let scale = cols.div_ceil(columns).max(rows.div_ceil(2 * lines));
    let (height, width) = (rows.div_ceil(scale), cols.div_ceil(scale));
    let ground = |at: usize| {
        let span = |dot: usize, len: usize| dot * scale..len.min((dot + 1) * scale);
        let points = span(at / width, rows)
            .flat_map(|row| span(at % width, cols).map(move |col| (row, col)));
        let (solid, all) = points.fold((0, 0), |(solid, all), point| {
            (solid + usize::from(scene.is_solid(point)), all + 1)
        });
        Dot::Ground((4 * solid).div_ceil(all))
    };
    let mut dots: Vec<Dot> = (0..height * width).map(ground).collect();
    let mut put = |(row, col): (usize, usize), dot: Dot| {
        let slot = &mut dots[row / scale * width + col / scale];
        *slot = dot.max(*slot);
    };
    for cell in scene.cells().filter(|&cell| scene.is_reached(cell)) {
        put(scene.point(cell), Dot::Reached);
    }
    for (from, direction, to) in scene.steps() {
        put(scene.point(to), Dot::Route);
        if scene.grid.has_thin_walls() {
            put(scene.side(from, direction), Dot::Route);
        }
    }
    for point in scene.openings() {
        put(point, Dot::Opening);
    }
    for &goal in scene.ends.goals {
        put(scene.point(goal), Dot::Goal);
    }
    if let Some(start) = scene.ends.known_start() {
        put(scene.point(start), Dot::Start);
    }

    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    for pair in dots.chunks(2 * width) {
        let character = |col: usize| {
            let upper = pair[col];
            let lower = pair.get(width + col).copied().unwrap_or(Dot::Ground(0));
            if colour {
                coloured(upper, lower)
            } else {
                plain(upper, lower, scale).to_string()
            }
        };
        writeln!(out, "{}", (0..width).map(character).collect::<String>())?;
    }
    Ok(scale)
}

fn coloured(upper: Dot, lower: Dot) -> String {
    let colour = |dot: Dot| -> Option<Color> {
        Some(match dot {
            Dot::Ground(0) => return None,
            Dot::Ground(quarters) => Ansi256Color(WALL.0 - 2 * (4 - quarters as u8)).into(),
            Dot::Reached => REACHED.into(),
            Dot::Route => ROUTE.into(),
            Dot::Opening => OPENING.into(),
            Dot::Goal => GOAL.into(),
            Dot::Start => START.into(),
        })
    };
    let (glyph, style) = match (colour(upper), colour(lower)) {
        (None, None) => (' ', Style::new()),
        (None, lower) => ('▄', Style::new().fg_color(lower)),
        (upper, lower) => ('▀', Style::new().fg_color(upper).bg_color(lower)),
    };
    format!("{style}{glyph}{style:#}")
}

fn plain(upper: Dot, lower: Dot, scale: usize) -> char {
    match (upper, lower, upper.max(lower)) {
        (Dot::Ground(upper), Dot::Ground(lower), _) if scale > 1 => {
            [' ', '░', '▒', '▓', '█'][(upper + lower).div_ceil(2)]
        }
        (.., Dot::Start) => 'S',
        (.., Dot::Goal) => 'G',
        (.., Dot::Opening) => 'X',
        (Dot::Ground(4), Dot::Ground(4), _) => '█',
        (.., Dot::Route) => '•',
        (Dot::Ground(4), ..) if scale == 1 => '▀',
        (_, Dot::Ground(4), _) if scale == 1 => '▄',
        (.., Dot::Reached) => '·',
        _ => ' ',
    }
}
