//! Draws a maze as SVG. A cell is one unit, centred on its column and row, and each colour is one path of runs.

use super::scene::Scene;
use constmaze::__cli_support::{self as cli_support, Tile, Wall};
use constmaze::Cell;
use std::fmt::Write;

const PAPER: &str = "#faf7f0";
const WALL: &str = "#2b3040";
const ROUTE: &str = "#e8590c";
const START: &str = "#2b8a3e";
const GOAL: &str = "#9c36b5";
const REACHED: &str = "#bcdcf7";
const OPENING: &str = "#e03131";
const MARK: &str = "#0b7285";
const RAMP: [u32; 4] = [0xffec99, 0xb2e8be, 0x8cc8f0, 0xb0a0eb];
const SHADES: usize = 24;
/// Past this many, marks are a tint and have no letters.
const LETTERED: usize = 2000;

/// Path data in relative moves, which are short.
#[derive(Default)]
struct Path {
    data: String,
    pen: (i64, i64),
}

impl Path {
    fn go(&mut self, to: (i64, i64), draw: bool) {
        let _ = match (to.0 - self.pen.0, to.1 - self.pen.1) {
            (x, y) if !draw => write!(self.data, "m{x} {y}"),
            (x, 0) => write!(self.data, "h{x}"),
            (0, y) => write!(self.data, "v{y}"),
            (x, y) => write!(self.data, "l{x} {y}"),
        };
        self.pen = to;
    }

    /// Adds each run of places along a line at which `filled` holds. `point` turns a place into coordinates.
    fn runs(&mut self, filled: impl Iterator<Item = bool>, point: impl Fn(i64) -> (i64, i64)) {
        let mut is_drawing: bool = false;
        for (is_filled, at) in filled.chain([false]).zip(0..) {
            if is_filled != is_drawing {
                self.go(point(at), is_drawing);
            }
            is_drawing = is_filled;
        }
    }

    fn element(&self, colour: &str, attributes: &str) -> String {
        match self.data.as_str() {
            "" => String::new(),
            data => format!("<path stroke=\"{colour}\" {attributes} d=\"{data}\"/>\n"),
        }
    }
}

pub fn draw(scene: &Scene<'_>, caption: &str, shade: bool) -> String {
    let (rows, cols) = (scene.grid.rows() as f64, scene.grid.cols() as f64);
    // Lines and ends keep a visible size on a large maze.
    let weight = (rows.max(cols) / 8.0).round().max(10.0) / 10.0;
    let margin = 0.5 * weight;
    let pixels = (900.0 / rows.max(cols)).floor().clamp(1.0, 48.0);
    let width = cols + 2.0 * margin;
    let height = rows + 2.0 * margin;
    let corner = -0.5 - margin;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{:.0}\" height=\"{:.0}\" viewBox=\"{corner:.2} {corner:.2} {width:.1} {height:.1}\" fill=\"none\">\n\
         <title>{}: {caption}</title>\n\
         <rect x=\"{corner:.2}\" y=\"{corner:.2}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{margin:.2}\" fill=\"{PAPER}\"/>\n",
        width * pixels,
        height * pixels,
        escaped(&scene.name),
    );
    if shade {
        svg += &shades(scene);
    }
    let marks = scene.cells().filter_map(|at| Some((at, scene.mark(at)?)));
    let marks: Vec<(Cell, &str)> = marks.take(LETTERED + 1).collect();
    svg += &fill(scene, REACHED, |cell| scene.is_reached(cell));
    svg += &fill(scene, "#b2e3dc", |cell| {
        scene.mark(cell).is_some() && (marks.len() > LETTERED || scene.tile(cell).factor > 1)
    });
    svg += &walls(scene);
    svg += &jumps(scene, &marks).element(MARK, "stroke-width=\".05\" stroke-dasharray=\".1 .15\"");
    let thickness: f64 = 0.22 * weight.sqrt() * weight.cbrt();
    let round: &str = "stroke-linecap=\"round\" stroke-linejoin=\"round\"";
    svg += &route(scene).element(ROUTE, &format!("stroke-width=\"{thickness:.2}\" {round}"));

    for wall in &scene.walls {
        let (cell, (down, right)) = match *wall {
            Wall::Block(cell) => (cell, (0, 0)),
            Wall::Thin(cell, side, _) => (cell, side.offset()),
        };
        let x: f64 = cell.col() as f64 + right as f64 / 2.0;
        let y: f64 = cell.row() as f64 + down as f64 / 2.0;
        let _ = writeln!(
            svg,
            "<g transform=\"translate({x} {y}) scale({weight})\"><circle r=\".34\" fill=\"{OPENING}\"/><path d=\"m-.14-.14.28.28m0-.28-.28.28\" stroke=\"#fff\" stroke-width=\".09\"/></g>"
        );
    }
    // Text is laid out at a tenth of its size, since some renderers round a tiny font.
    svg += "<g font-family=\"sans-serif\" font-size=\"5\" font-weight=\"bold\" text-anchor=\"middle\" transform=\"scale(.1)\">\n";
    for &(cell, mark) in marks.iter().filter(|_| marks.len() <= LETTERED) {
        let tile: Tile<'_> = scene.tile(cell);
        svg += &match scene.order.get(&cell) {
            Some(place) => badge(cell, &place.to_string(), Some(ROUTE), 1.0),
            None if tile.door != 0 => badge(cell, mark, Some(WALL), 1.0),
            None if tile.key != 0 || tile.portal => badge(cell, mark, Some(MARK), 1.0),
            None => badge(cell, mark, None, 1.0),
        };
    }
    for &goal in scene.ends.goals {
        svg += &badge(goal, "G", Some(GOAL), weight);
    }
    if let Some(cell) = scene.stuck() {
        svg += &badge(cell, "!", Some(OPENING), weight);
    }
    if let Some(start) = scene.ends.known_start() {
        svg += &badge(start, "S", Some(START), weight);
    }
    svg + "</g>\n</svg>\n"
}

fn badge(cell: Cell, text: &str, disc: Option<&str>, size: f64) -> String {
    let (circle, ink): (String, &str) = match disc {
        Some(colour) => (format!("<circle r=\"3.8\" fill=\"{colour}\"/>"), "#fff"),
        None => (String::new(), MARK),
    };
    let mut place: String = format!("translate({} {})", 10 * cell.col(), 10 * cell.row());
    if size > 1.0 {
        place += &format!(" scale({size})");
    }
    let text: String = format!("<text y=\"1.8\" fill=\"{ink}\">{}</text>", escaped(text));
    format!("<g transform=\"{place}\">{circle}{text}</g>\n")
}

fn fill(scene: &Scene<'_>, colour: &str, filled: impl Fn(Cell) -> bool) -> String {
    let mut path = Path::default();
    for row in 0..scene.grid.rows() {
        let cells = (0..scene.grid.cols()).map(|col| filled(Cell::new(row, col)));
        path.runs(cells, |x| (x, row as i64));
    }
    // Crisp edges leave no seam between two tints, but would lose a wall that is thinner than a pixel.
    let edges: &str = match colour {
        WALL => "",
        _ => " shape-rendering=\"crispEdges\"",
    };
    path.element(colour, &format!("transform=\"translate(-.5)\"{edges}"))
}

fn walls(scene: &Scene<'_>) -> String {
    let (rows, cols) = (scene.grid.rows(), scene.grid.cols());
    let blocks = fill(scene, WALL, |cell| scene.grid.is_wall(cell));
    if !scene.grid.has_thin_walls() {
        let outline = format!(
            "<rect x=\"-.5\" y=\"-.5\" width=\"{cols}\" height=\"{rows}\" stroke=\"{WALL}\" stroke-width=\".04\"/>\n"
        );
        return blocks + &outline;
    }
    let mut path = Path::default();
    for row in 0..=rows {
        let sides = (0..cols).map(|col| scene.is_solid((2 * row, 2 * col + 1)));
        path.runs(sides, |x| (x, row as i64));
    }
    for col in 0..=cols {
        let sides = (0..rows).map(|row| scene.is_solid((2 * row + 1, 2 * col)));
        path.runs(sides, |y| (col as i64, y));
    }
    let style = "transform=\"translate(-.5 -.5)\" stroke-width=\".14\" stroke-linecap=\"square\"";
    blocks + &path.element(WALL, style)
}

fn point(cell: Cell) -> (i64, i64) {
    (cell.col() as i64, cell.row() as i64)
}

/// A line from each portal to its target.
fn jumps(scene: &Scene<'_>, marks: &[(Cell, &str)]) -> Path {
    let mut path = Path::default();
    for &(cell, _) in marks {
        if let Some(target) = cli_support::portal_target(&scene.grid, cell) {
            path.go(point(cell), false);
            path.go(point(target), true);
        }
    }
    path
}

/// Straight stretches are one line. A move over a joined edge is a gap, and so is a portal's jump.
fn route(scene: &Scene<'_>) -> Path {
    let mut path = Path::default();
    let mut steps = scene.steps().peekable();
    let wraps = |&(from, direction, to): &(Cell, constmaze::Direction, Cell)| {
        (point(to).1 - point(from).1, point(to).0 - point(from).0)
            != (direction.offset().0 as i64, direction.offset().1 as i64)
    };
    path.go(point(scene.ends.start), false);
    while let Some(step @ (_, direction, to)) = steps.next() {
        let next = steps.peek();
        if wraps(&step)
            || !next.is_some_and(|next| (next.0, next.1) == (to, direction) && !wraps(next))
        {
            path.go(point(to), !wraps(&step));
        }
        if let Some(&(landing, ..)) = next.filter(|next| next.0 != to) {
            path.go(point(landing), false);
        }
    }
    path
}

/// Warm near a goal and cool far from one. Doors count as open, and turns as free.
fn shades(scene: &Scene<'_>) -> String {
    if scene.ends.is_puzzle() {
        return String::new();
    }
    let grid = cli_support::without_state(scene.grid);
    let Ok(mut buffer) = cli_support::buffer(&grid) else {
        return String::new();
    };
    let Ok(flood) = grid.flood(scene.ends.goals, &mut buffer) else {
        return String::new();
    };
    let distances = || scene.cells().map(|cell| flood.distance(cell));
    let range: u64 = distances().flatten().max().map_or(0, u64::from) + 1;
    let shade = |distance: u32| (u64::from(distance) * SHADES as u64 / range) as u8;
    let shades: Vec<Option<u8>> = distances().map(|own| own.map(shade)).collect();
    let colour = |shade: usize| {
        let stop = shade * 3 / SHADES;
        let part = (shade * 3 % SHADES) as i32;
        let [from, to] = [RAMP[stop], RAMP[stop + 1]].map(|rgb| rgb.to_be_bytes().map(i32::from));
        let [red, green, blue] =
            [1, 2, 3].map(|at| from[at] + (to[at] - from[at]) * part / SHADES as i32);
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    let layer = |shade: usize| {
        let has_shade = |cell: Cell| shades[scene.index(cell)] == Some(shade as u8);
        fill(scene, &colour(shade), has_shade)
    };
    (0..SHADES).map(layer).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
