//! Draws a maze in characters, two or four across for each line down, so that cells are square.

use super::colours::{GOAL, OPENING, REACHED, ROUTE, START, WALL};
use super::scene::Scene;
use super::shrunk;
use crate::status::DIM;
use clap::builder::styling::{AnsiColor, Style};
use constmaze::{Cell, Direction};
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// The columns and lines to draw within where there is no terminal to ask.
const UNMEASURED: (usize, usize) = (200, 200);
/// Lines left for the caption and the prompt.
const SPARE_LINES: usize = 3;

// Joints, by a bit for each straight direction that they reach toward, in the order of `Direction::ALL`.
const ROUTE_JOINTS: [char; 16] = [
    '•', '╵', '╷', '│', '╶', '╰', '╭', '├', '╴', '╯', '╮', '┤', '─', '┴', '┬', '┼',
];
const WALL_JOINTS: [char; 16] = [
    '·', '╹', '╻', '┃', '╺', '┗', '┏', '┣', '╸', '┛', '┓', '┫', '━', '┻', '┳', '╋',
];
const RIGHT: usize = 1 << Direction::Right as usize;
const LEFT: usize = 1 << Direction::Left as usize;

type Point = (usize, usize);

pub fn draw(scene: &Scene<'_>, out: &mut impl Write) -> io::Result<()> {
    let (columns, lines) = terminal_size();
    let (rows, cols) = scene.lattice();
    let frame = if scene.grid.has_thin_walls() || is_enclosed(scene) {
        0
    } else {
        2
    };
    if 2 * cols + frame > columns || rows + frame > lines {
        let scale = shrunk::draw(scene, columns, lines, out)?;
        return writeln!(
            out,
            "{DIM}shrunk to fit{}: add `-o maze.svg` to see it whole{DIM:#}",
            if scale > 1 {
                format!(", {scale} to 1")
            } else {
                String::new()
            }
        );
    }

    let drawing = Drawing {
        scene,
        route: route_joints(scene),
        openings: scene.openings().collect(),
    };
    let edge = |text: String| {
        if frame > 0 {
            format!("{DIM}{text}{DIM:#}")
        } else {
            String::new()
        }
    };
    let rule = |left: char, right: char| edge(format!("{left}{}{right}\n", "─".repeat(2 * cols)));
    write!(out, "{}", rule('┌', '┐'))?;
    for row in 0..rows {
        let line: String = (0..cols)
            .flat_map(|col| drawing.point((row, col)))
            .map(|(text, style)| format!("{style}{text}{style:#}"))
            .collect();
        writeln!(out, "{0}{line}{0}", edge("│".to_owned()))?;
    }
    write!(out, "{}", rule('└', '┘'))?;
    if !scene.walls.is_empty() {
        writeln!(out, "{DIM}· reached from the start, X wall to open{DIM:#}")?;
    }
    Ok(())
}

fn terminal_size() -> (usize, usize) {
    let variable = |name: &str| std::env::var(name).ok()?.parse::<usize>().ok();
    let (columns, lines) = match terminal_size::terminal_size_of(io::stdout()) {
        Some((width, height)) => (width.0.into(), height.0.into()),
        None => (
            variable("COLUMNS").unwrap_or(UNMEASURED.0),
            variable("LINES").unwrap_or(UNMEASURED.1),
        ),
    };
    (columns.max(10), lines.max(8) - SPARE_LINES)
}

/// Whether the maze's own walls show where it ends.
fn is_enclosed(scene: &Scene<'_>) -> bool {
    let (rows, cols) = scene.lattice();
    [0, rows - 1]
        .into_iter()
        .all(|row| scene.is_solid((row, 0)) && scene.is_solid((row, cols - 1)))
}

/// The directions in which the route reaches from each place that it passes. A diagonal move adds none.
fn route_joints(scene: &Scene<'_>) -> HashMap<Point, usize> {
    let mut joints = HashMap::new();
    for (from, direction, to) in scene.steps() {
        let ahead = 1 << direction as usize & 15;
        let back = 1 << direction.opposite() as usize & 15;
        *joints.entry(scene.point(from)).or_default() |= ahead;
        *joints.entry(scene.point(to)).or_default() |= back;
        if scene.grid.has_thin_walls() {
            joints.extend(
                [
                    scene.side(from, direction),
                    scene.side(to, direction.opposite()),
                ]
                .map(|side| (side, ahead | back)),
            );
        }
    }
    joints
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    route: HashMap<Point, usize>,
    openings: HashSet<Point>,
}

impl Drawing<'_> {
    /// The two columns of a place on the lattice: the thing itself, and what joins it to the next place.
    fn point(&self, point: Point) -> [(String, Style); 2] {
        let scene = self.scene;
        let wall = WALL.on_default();
        let route = ROUTE.on_default().bold();
        let opening = OPENING.on_default().bold();
        let thin = scene.grid.has_thin_walls();
        let pair = |first: (char, Style), second: (char, Style)| {
            [first, second].map(|(glyph, style)| (glyph.to_string(), style))
        };
        let joint = self.route.get(&point).copied();
        let next = (point.0, point.1 + 1);
        let last = next.1 == scene.lattice().1;
        let onward = joint.is_some_and(|joint| joint & RIGHT != 0) && !(thin && last)
            || self.route.get(&next).is_some_and(|joint| joint & LEFT != 0);
        let gap = if onward {
            ('─', route)
        } else {
            (' ', Style::new())
        };

        if self.openings.contains(&point) {
            let across = thin && point.0.is_multiple_of(2);
            return pair(
                ('X', opening),
                if across {
                    ('━', wall)
                } else if thin {
                    gap
                } else {
                    ('X', opening)
                },
            );
        }
        if scene.is_solid(point) {
            let reaches = |direction: Direction| {
                let (row, col) = (
                    point.0.wrapping_add_signed(direction.offset().0),
                    point.1.wrapping_add_signed(direction.offset().1),
                );
                row < scene.lattice().0 && col < scene.lattice().1 && scene.is_solid((row, col))
            };
            let joint: usize = Direction::ALL[..4]
                .iter()
                .map(|&direction| usize::from(reaches(direction)) << direction as usize)
                .sum();
            return if thin && scene.cell_at(point).is_none() {
                pair(
                    (WALL_JOINTS[joint], wall),
                    if joint & RIGHT != 0 {
                        ('━', wall)
                    } else {
                        gap
                    },
                )
            } else {
                pair(('█', wall), ('█', wall))
            };
        }
        match (
            scene
                .cell_at(point)
                .and_then(|cell| self.label(cell, joint.is_some())),
            joint,
        ) {
            (Some((text, style)), _) if text.width() == 2 => [(text, style), Default::default()],
            (Some((text, style)), _) => [(text, style), (gap.0.to_string(), gap.1)],
            (None, Some(joint)) => pair((ROUTE_JOINTS[joint], route), gap),
            (None, None)
                if scene
                    .cell_at(point)
                    .is_some_and(|cell| scene.is_reached(cell)) =>
            {
                pair(('·', REACHED.on_default()), gap)
            }
            (None, None) => pair((' ', Style::new()), gap),
        }
    }

    /// An end, a place in the order of collecting, or a mark. The route covers the marks that do not shape it.
    fn label(&self, cell: Cell, on_route: bool) -> Option<(String, Style)> {
        let scene = self.scene;
        let info = self.scene.cell_info(cell);
        let shapes = info.door || info.key || info.exits.is_some() || info.target.is_some();
        let style = if shapes {
            AnsiColor::Cyan.on_default().bold()
        } else {
            AnsiColor::Cyan.on_default()
        };
        let stand_ins = [
            (info.door, "D"),
            (info.key, "k"),
            (info.item || info.coin, "c"),
            (info.target.is_some(), "T"),
        ];
        let stand_in = stand_ins
            .into_iter()
            .find(|(is, _)| *is)
            .map_or("?", |(_, stand_in)| stand_in);
        let (text, style) = match scene.order.get(&cell) {
            _ if scene.stuck() == Some(cell) => ("!", OPENING.on_default().bold()),
            _ if scene.is_start(cell) => ("S", START.on_default().bold()),
            _ if scene.is_goal(cell) => ("G", GOAL.on_default().bold()),
            Some(place) => return Some((place.to_string(), style.bold())),
            None if on_route && !shapes => return None,
            None => (
                scene.mark(cell).map(|mark| {
                    if matches!(mark.width(), 1 | 2) {
                        mark
                    } else {
                        stand_in
                    }
                })?,
                style,
            ),
        };
        Some((text.to_owned(), style))
    }
}
