//! Draws a maze in characters, two or four across for each line down, so that cells are square.

use super::colours::{GOAL, OPENING, REACHED, ROUTE, START, WALL};
use super::scene::{Position, Scene, beside};
use super::shrunk;
use crate::status::DIM;
use clap::builder::styling::{AnsiColor, Style};
use constmaze::__cli_support::{ANY_WAY, Tile};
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

pub fn draw(scene: &Scene<'_>, out: &mut impl Write) -> io::Result<()> {
    let (columns, lines) = terminal_size();
    let (rows, cols) = scene.lattice();
    let frame: usize = 2 * usize::from(!scene.grid.has_thin_walls() && !is_enclosed(scene));
    if 2 * cols + frame > columns || rows + frame > lines {
        let shrunk: String = match shrunk::draw(scene, columns, lines, out)? {
            ..=1 => "shrunk to fit".to_owned(),
            scale => format!("shrunk to fit, {scale} to 1"),
        };
        let hint: &str = "add `-o maze.svg` to see it whole";
        return writeln!(out, "{DIM}{shrunk}: {hint}{DIM:#}");
    }

    let drawing = Drawing {
        scene,
        route: route_joints(scene),
        openings: scene.openings().collect(),
    };
    let edge = |text: String| match frame {
        0 => String::new(),
        _ => format!("{DIM}{text}{DIM:#}"),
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
    let size = terminal_size::terminal_size_of(io::stdout());
    let (columns, lines) = size.map_or(UNMEASURED, |(across, down)| {
        (across.0.into(), down.0.into())
    });
    (columns.max(10), lines.max(8) - SPARE_LINES)
}

/// Whether the maze's own walls show where it ends.
fn is_enclosed(scene: &Scene<'_>) -> bool {
    let (rows, cols) = scene.lattice();
    let corners: [Position; 4] = [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)];
    corners.into_iter().all(|corner| scene.is_solid(corner))
}

/// The directions in which the route reaches from each place that it passes. A diagonal move adds none.
fn route_joints(scene: &Scene<'_>) -> HashMap<Position, usize> {
    let mut joints = HashMap::new();
    for (from, direction, to) in scene.steps() {
        let ahead = 1 << direction as usize & 15;
        let back = 1 << direction.opposite() as usize & 15;
        *joints.entry(scene.point(from)).or_default() |= ahead;
        *joints.entry(scene.point(to)).or_default() |= back;
        if scene.grid.has_thin_walls() {
            joints.insert(scene.side(from, direction), ahead | back);
            joints.insert(scene.side(to, direction.opposite()), ahead | back);
        }
    }
    joints
}

struct Drawing<'a> {
    scene: &'a Scene<'a>,
    route: HashMap<Position, usize>,
    openings: HashSet<Position>,
}

impl Drawing<'_> {
    /// The two columns of a place on the lattice: the thing itself, and what joins it to the next place.
    fn point(&self, point: Position) -> [(String, Style); 2] {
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
        let blank: (char, Style) = (' ', Style::new());
        let gap: (char, Style) = if onward { ('─', route) } else { blank };
        let wall_if = |is_wall: bool| if is_wall { ('━', wall) } else { gap };
        let cell: Option<Cell> = scene.cell_at(point);
        let label = cell.and_then(|cell| self.label(cell, joint.is_some()));
        match (self.openings.contains(&point), scene.is_solid(point), label) {
            (true, ..) if thin => pair(('X', opening), wall_if(point.0.is_multiple_of(2))),
            (true, ..) => pair(('X', opening), ('X', opening)),
            (_, true, _) if cell.is_some() => pair(('█', wall), ('█', wall)),
            (_, true, _) => {
                let joint: usize = self.wall_joint(point);
                pair((WALL_JOINTS[joint], wall), wall_if(joint & RIGHT != 0))
            }
            (.., Some(label)) if label.0.width() == 2 => [label, Default::default()],
            (.., Some(label)) => [label, (gap.0.to_string(), gap.1)],
            (.., None) => match (joint, cell.is_some_and(|cell| scene.is_reached(cell))) {
                (Some(joint), _) => pair((ROUTE_JOINTS[joint], route), gap),
                (None, true) => pair(('·', REACHED.on_default()), gap),
                (None, false) => pair(blank, gap),
            },
        }
    }

    /// The directions in which a thin wall goes on from a place.
    fn wall_joint(&self, point: Position) -> usize {
        let (rows, cols): Position = self.scene.lattice();
        let is_wall =
            |(row, col): Position| row < rows && col < cols && self.scene.is_solid((row, col));
        let bit = |&way: &Direction| usize::from(is_wall(beside(point, way))) << way as usize;
        Direction::ALL[..4].iter().map(bit).sum()
    }

    /// An end, a place in the order of collecting, or a mark. The route covers the marks that do not shape it.
    fn label(&self, cell: Cell, on_route: bool) -> Option<(String, Style)> {
        let scene = self.scene;
        let tile: Tile<'_> = scene.tile(cell);
        let shapes: bool = tile.door | tile.key != 0 || tile.exits != ANY_WAY || tile.portal;
        let cyan: Style = AnsiColor::Cyan.on_default();
        let style: Style = if shapes { cyan.bold() } else { cyan };
        let shown = |mark| match mark {
            _ if matches!(str::width(mark), 1 | 2) => mark,
            _ if tile.door != 0 => "D",
            _ if tile.key != 0 => "k",
            _ if tile.item || tile.coin != 0 => "c",
            _ if tile.portal => "T",
            _ => "?",
        };
        let (text, style) = match scene.order.get(&cell) {
            _ if scene.stuck() == Some(cell) => ("!", OPENING.on_default().bold()),
            _ if scene.is_start(cell) => ("S", START.on_default().bold()),
            _ if scene.is_goal(cell) => ("G", GOAL.on_default().bold()),
            Some(place) => return Some((place.to_string(), style.bold())),
            None if on_route && !shapes => return None,
            None => (shown(scene.mark(cell)?), style),
        };
        Some((text.to_owned(), style))
    }
}
