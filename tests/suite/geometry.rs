//! Shapes among the cells, held to a reference that tests each centre and each move by itself, and to Tiled's own picture.

use crate::common::folder::Folder;
use crate::common::shapes;
use crate::support::{pair, piped, read, seeded, succeeds};
use constmaze::__cli_support::Level;
use constmaze::{Cell, Direction, GridMut};
use fastrand::Rng;
use pathfinding::prelude::bfs_reach;
use std::collections::{HashMap, HashSet};
use std::process::Command;

type Point = (f64, f64);

const KINDS: [&str; 5] = ["rectangle", "ellipse", "capsule", "polygon", "polyline"];

#[derive(Clone)]
struct Shape {
    kind: &'static str,
    at: Point,
    size: Point,
    degrees: f64,
    points: Vec<Point>,
}

fn segments_meet(a: Point, b: Point, c: Point, d: Point) -> bool {
    let turn = |p: Point, q: Point, r: Point| (q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0);
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

fn distance(point: Point, from: Point, to: Point) -> f64 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let part = ((point.0 - from.0) * dx + (point.1 - from.1) * dy) / (dx * dx + dy * dy).max(1e-12);
    let part = part.clamp(0.0, 1.0);
    (from.0 + part * dx - point.0).hypot(from.1 + part * dy - point.1)
}

impl Shape {
    fn random(extent: Point, rng: &mut Rng) -> Self {
        let mut length = || {
            if rng.bool() {
                1.0 + 6.0 * rng.f64()
            } else {
                60.0 * rng.f64() + 1.0
            }
        };
        let size = (length(), length());
        let corner = |rng: &mut Rng| {
            (
                size.0 * (2.0 * rng.f64() - 1.0),
                size.1 * (2.0 * rng.f64() - 1.0),
            )
        };
        Self {
            kind: KINDS[rng.usize(..KINDS.len())],
            at: (
                (extent.0 + 20.0) * rng.f64() - 10.0,
                (extent.1 + 20.0) * rng.f64() - 10.0,
            ),
            size,
            degrees: if rng.u8(..4) == 0 {
                90.0 * f64::from(rng.i8(-3..4))
            } else {
                720.0 * rng.f64() - 360.0
            },
            points: (0..rng.usize(3..7)).map(|_| corner(rng)).collect(),
        }
    }

    fn xml(&self) -> String {
        let points: Vec<String> = self
            .points
            .iter()
            .map(|(x, y)| format!("{x},{y}"))
            .collect();
        let Self {
            kind,
            at: (x, y),
            size: (width, height),
            degrees,
            ..
        } = self;
        let rest = match *kind {
            "rectangle" => format!(r#"width="{width}" height="{height}">"#),
            "polygon" | "polyline" => format!(r#"><{kind} points="{}"/>"#, points.join(" ")),
            _ => format!(r#"width="{width}" height="{height}"><{kind}/>"#),
        };
        format!(r#"<object type="Wall" x="{x}" y="{y}" rotation="{degrees}" {rest}</object>"#)
    }

    fn json(&self) -> serde_json::Value {
        let mut object = serde_json::json!({"type": "Wall", "x": self.at.0, "y": self.at.1, "width": self.size.0, "height": self.size.1, "rotation": self.degrees});
        object[self.kind] = match self.kind {
            "polygon" | "polyline" => self
                .points
                .iter()
                .map(|(x, y)| serde_json::json!({"x": x, "y": y}))
                .collect(),
            _ => true.into(),
        };
        object
    }

    /// A point of the map, as it is before the shape is turned and moved.
    fn local(&self, (x, y): Point) -> Point {
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let (x, y) = (x - self.at.0, y - self.at.1);
        (x * cos + y * sin, y * cos - x * sin)
    }

    fn edges(&self) -> Vec<(Point, Point)> {
        let (width, height) = self.size;
        let mut corners = match self.kind {
            "rectangle" => vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)],
            _ => self.points.clone(),
        };
        if self.kind != "polyline" {
            corners.push(corners[0]);
        }
        corners.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// Whether any of the straight way between two points is in the shape. They may be one point.
    fn meets(&self, from: Point, to: Point) -> bool {
        let (from, to) = (self.local(from), self.local(to));
        let (width, height) = self.size;
        let crossed = |to: Point| {
            self.edges()
                .into_iter()
                .filter(|&(a, b)| segments_meet(from, to, a, b))
                .count()
        };
        match self.kind {
            "ellipse" => {
                let round = |(x, y): Point| (2.0 * x / width - 1.0, 2.0 * y / height - 1.0);
                distance((0.0, 0.0), round(from), round(to)) < 1.0
            }
            "capsule" => {
                let radius = width.min(height) / 2.0;
                let (a, b) = ((radius, radius), (width - radius, height - radius));
                let gaps = [
                    distance(from, a, b),
                    distance(to, a, b),
                    distance(a, from, to),
                    distance(b, from, to),
                ];
                segments_meet(from, to, a, b) || gaps.iter().any(|&gap| gap < radius)
            }
            "polyline" => crossed(to) > 0,
            _ => crossed(to) > 0 || crossed((9973.0, 7919.0)) % 2 == 1,
        }
    }

    /// The answer, unless it is so close that a twentieth of a pixel changes it.
    fn surely_meets(&self, from: Point, to: Point) -> Option<bool> {
        let nudges = [
            (0.05, 0.05),
            (0.05, -0.05),
            (-0.05, 0.05),
            (-0.05, -0.05),
            (0.0, 0.0),
        ];
        let answers =
            nudges.map(|(x, y)| self.meets((from.0 + x, from.1 + y), (to.0 + x, to.1 + y)));
        answers
            .iter()
            .all(|&answer| answer == answers[0])
            .then_some(answers[0])
    }
}

struct Map {
    cols: usize,
    rows: usize,
    cell: Point,
    shapes: Vec<Shape>,
}

impl Map {
    /// Every shape surely meets some line between centres, so that none closes a cell just by lying in it.
    fn random(rng: &mut Rng) -> Self {
        let cell = [(16.0, 16.0), (24.0, 24.0), (20.0, 12.0)][rng.usize(..3)];
        let mut map = Self {
            cols: rng.usize(3..9),
            rows: rng.usize(3..9),
            cell,
            shapes: Vec::new(),
        };
        let count = rng.usize(1..5);
        while map.shapes.len() < count {
            let shape = Shape::random((cell.0 * map.cols as f64, cell.1 * map.rows as f64), rng);
            let meets = |(row, col): (usize, usize)| {
                [(row + 1, col), (row, col + 1)].iter().any(|&next| {
                    shape.surely_meets(map.centre((row, col)), map.centre(next)) == Some(true)
                })
            };
            if map.cells().any(meets) {
                map.shapes.push(shape);
            }
        }
        map
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let cols = self.cols;
        (0..self.rows * cols).map(move |at| (at / cols, at % cols))
    }

    fn centre(&self, (row, col): (usize, usize)) -> Point {
        (
            (col as f64 + 0.5) * self.cell.0,
            (row as f64 + 0.5) * self.cell.1,
        )
    }

    fn bars(&self, from: (usize, usize), to: (usize, usize)) -> Option<bool> {
        let answers: Vec<_> = self
            .shapes
            .iter()
            .map(|shape| shape.surely_meets(self.centre(from), self.centre(to)))
            .collect();
        if answers.contains(&Some(true)) {
            Some(true)
        } else {
            (!answers.contains(&None)).then_some(false)
        }
    }

    fn tmx(&self) -> String {
        let Self {
            cols,
            rows,
            cell: (width, height),
            ..
        } = self;
        let objects: String = self.shapes.iter().map(Shape::xml).collect();
        format!(
            r#"<map width="{cols}" height="{rows}" tilewidth="{width}" tileheight="{height}"><objectgroup>{objects}</objectgroup></map>"#
        )
    }

    fn json(&self) -> String {
        let objects: Vec<_> = self.shapes.iter().map(Shape::json).collect();
        let layers = serde_json::json!([{"type": "objectgroup", "objects": objects}]);
        serde_json::json!({"width": self.cols, "height": self.rows, "tilewidth": self.cell.0, "tileheight": self.cell.1, "layers": layers}).to_string()
    }
}

/// Reads a map from any cell that is open.
fn without_ends(
    text: &str,
    settings: &str,
    mut cells: impl Iterator<Item = (usize, usize)>,
) -> Option<Level> {
    cells.find_map(|(row, col)| {
        match read(
            text,
            &format!("{settings}\ngoal = []\nstart-at = [{row}, {col}]"),
        ) {
            Ok(level) => Some(level),
            Err(error) if error.contains("is a wall") => None,
            Err(error) => panic!("{text}\n{error}"),
        }
    })
}

fn beside((row, col): (usize, usize), way: Direction, map: &Map) -> Option<(usize, usize)> {
    let (down, right) = way.offset();
    Some((
        row.checked_add_signed(down)?,
        col.checked_add_signed(right)?,
    ))
    .filter(|next| next.0 < map.rows && next.1 < map.cols)
}

#[test]
fn a_cell_is_a_wall_if_a_shape_holds_its_centre_and_a_move_is_barred_if_it_crosses_one() {
    let rng = &mut seeded(41);
    let (mut walls, mut thin_walls) = (0, 0);
    for round in 0..1500 {
        let map = Map::random(rng);
        let text = if round % 2 == 0 {
            map.tmx()
        } else {
            map.json()
        };
        let Some(level) = without_ends(&text, "wall = \"Wall\"\nplayer-width = 0", map.cells())
        else {
            continue;
        };
        level.with_spec(|spec| {
            let is_wall = |(row, col): (usize, usize)| spec.grid.is_wall(Cell::new(row, col));
            for from in map.cells() {
                let is_on_line = map.shapes.iter().any(|shape| {
                    shape.kind == "polyline"
                        && shape
                            .edges()
                            .iter()
                            .any(|&(a, b)| distance(shape.local(map.centre(from)), a, b) < 0.05)
                });
                assert!(
                    is_on_line
                        || map
                            .bars(from, from)
                            .is_none_or(|held| held == is_wall(from)),
                    "{from:?} of {text}"
                );
                walls += usize::from(is_wall(from));
                for &way in &Direction::ALL[..4] {
                    if let Some(to) = beside(from, way, &map)
                        && !is_wall(from)
                        && !is_wall(to)
                        && let Some(barred) = map.bars(from, to)
                    {
                        assert_eq!(
                            spec.grid.step(Cell::new(from.0, from.1), way).is_none(),
                            barred,
                            "{from:?} to {to:?} of {text}"
                        );
                        thin_walls += usize::from(barred);
                    }
                }
            }
        });
    }
    assert!(walls > 1000 && thin_walls > 1000, "{walls} {thin_walls}");
}

#[test]
fn with_diagonals_no_move_crosses_a_shape_and_no_cell_is_closed_without_cause() {
    let rng = &mut seeded(42);
    for round in 0..900 {
        let map = Map::random(rng);
        let text = map.tmx();
        let settings = format!(
            "wall = \"Wall\"\nplayer-width = 0\ndiagonals = \"{}\"",
            ["no-walls", "one-wall", "always"][round % 3]
        );
        let Some(level) = without_ends(&text, &settings, map.cells()) else {
            continue;
        };
        level.with_spec(|spec| {
            for from in map.cells() {
                let cell = Cell::new(from.0, from.1);
                let moves = || {
                    Direction::ALL
                        .into_iter()
                        .filter_map(|way| Some((way, map.bars(from, beside(from, way, &map)?))))
                };
                let is_right = if spec.grid.is_wall(cell) {
                    moves().any(|(_, barred)| barred != Some(false))
                } else {
                    moves().all(|(way, barred)| {
                        barred != Some(true) || spec.grid.step(cell, way).is_none()
                    })
                };
                assert!(is_right, "{from:?} with {settings} of {text}");
            }
        });
    }
}

impl Map {
    /// How far a point is from the nearest wall or the map's edge, up to the error of drawing a curve in 48 lines.
    fn clearance(&self) -> impl Fn(Point) -> f64 {
        let outline = |shape: &Shape| {
            let (width, height) = shape.size;
            let radius = match shape.kind {
                "ellipse" => (width / 2.0, height / 2.0),
                "capsule" => (width.min(height) / 2.0, width.min(height) / 2.0),
                _ => return shape.edges(),
            };
            let rim = |step: u32| {
                let (sin, cos) = ((f64::from(step) + 0.5) * std::f64::consts::TAU / 48.0).sin_cos();
                (
                    width / 2.0 + (width / 2.0 - radius.0) * cos.signum() + radius.0 * cos,
                    height / 2.0 + (height / 2.0 - radius.1) * sin.signum() + radius.1 * sin,
                )
            };
            (0..48).map(|step| (rim(step), rim(step + 1))).collect()
        };
        let outlines = Vec::from_iter(self.shapes.iter().map(outline));
        move |point| {
            let far = (
                self.cell.0 * self.cols as f64,
                self.cell.1 * self.rows as f64,
            );
            let mut least = point
                .0
                .min(point.1)
                .min(far.0 - point.0)
                .min(far.1 - point.1);
            for (shape, edges) in self.shapes.iter().zip(&outlines) {
                let local = shape.local(point);
                for &(from, to) in edges {
                    least = least.min(distance(local, from, to));
                }
            }
            least
        }
    }
}

/// The reference floods the pixels on which a disc has room. The disc is 2 pixels smaller, for the size of its steps.
#[test]
fn a_disc_can_walk_every_route_and_no_move_is_barred_that_it_can_make() {
    let rng = &mut seeded(48);
    let (mut narrow, mut sealed) = (0, 0);
    for round in 0..240 {
        let mut map = Map::random(rng);
        map.shapes.extend(Map::random(rng).shapes);
        let default = 0.75 * map.cell.0.min(map.cell.1);
        let (width, mut settings) = match rng.u8(6..30) {
            width if round % 2 == 0 => (width.into(), format!("player-width = {width}\n")),
            _ => (default, String::new()),
        };
        let diagonals = ["never", "never", "never", "one-wall", "always"][round % 5];
        settings += &format!("wall = 'Wall'\ndiagonals = '{diagonals}'");
        let text = map.tmx();
        let (Some(wide), Some(point)) = (
            without_ends(&text, &settings, map.cells()),
            without_ends(&text, "wall = 'Wall'\nplayer-width = 0", map.cells()),
        ) else {
            continue;
        };
        let clearance = map.clearance();
        let pixel = |cell| (map.centre(cell).0 as i32, map.centre(cell).1 as i32);
        let reached = |level: &Level, from| {
            level.with_spec(|spec| {
                let moves = |&(row, col): &(usize, usize)| {
                    Direction::ALL.map(|way| {
                        spec.grid
                            .step(Cell::new(row, col), way)
                            .map_or((row, col), pair)
                    })
                };
                Vec::from_iter(bfs_reach(from, moves))
            })
        };
        let is_open = |(row, col)| !wide.with_spec(|spec| spec.grid.is_wall(Cell::new(row, col)));
        let mut roomy = Vec::from_iter(
            map.cells()
                .filter(|&cell| is_open(cell) && clearance(map.centre(cell)) > width / 2.0),
        );
        while let Some(from) = roomy.pop() {
            let mut fits = HashMap::new();
            let moves = |&(x, y): &(i32, i32)| {
                let mut around = vec![(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
                around.retain(|&(x, y)| {
                    *fits
                        .entry((x, y))
                        .or_insert_with(|| clearance((x.into(), y.into())) > width / 2.0 - 1.0)
                });
                around
            };
            let flooded: HashSet<_> = bfs_reach(pixel(from), moves).collect();
            let (ours, points) = (reached(&wide, from), reached(&point, from));
            for &to in &roomy {
                let can_walk = flooded.contains(&pixel(to));
                assert!(
                    can_walk || !ours.contains(&to),
                    "{from:?} to {to:?} with {settings} of {text}"
                );
                sealed += usize::from(!can_walk && points.contains(&to));
            }
            roomy.retain(|cell| !flooded.contains(&pixel(*cell)));
        }
        for from in map
            .cells()
            .filter(|&cell| diagonals == "never" && is_open(cell))
        {
            for &way in &Direction::ALL[..4] {
                let step = |level: &Level| {
                    level.with_spec(|spec| spec.grid.step(Cell::new(from.0, from.1), way))
                };
                if let (Some(to), None) = (step(&point), step(&wide)) {
                    let (a, b) = (map.centre(from), map.centre(pair(to)));
                    let on_line =
                        |part: f64| clearance((a.0 + (b.0 - a.0) * part, a.1 + (b.1 - a.1) * part));
                    let is_tight =
                        (0..=50).any(|part| on_line(f64::from(part) / 50.0) < width / 2.0 + 0.5);
                    assert!(is_tight, "{from:?} {way:?} with {settings} of {text}");
                    narrow += 1;
                }
            }
        }
    }
    assert!(narrow > 100 && sealed > 20, "{narrow} {sealed}");
}

/// Each wall is drawn in two pieces, whose ends must not be taken for gaps at a bend.
#[test]
fn corridors_that_are_only_off_the_lattice_stay_open() {
    let rng = &mut seeded(49);
    for _ in 0..300 {
        let mut blocks = shapes::random(7, 7, 40, rng);
        blocks[3][3] = false;
        let shift = (rng.i32(-7..=8), rng.i32(-7..=8));
        let mut objects = String::new();
        for (row, col) in (0..81).map(|at| (at / 9, at % 9)) {
            let is_border = row % 8 == 0 || col % 8 == 0;
            let (x, y, part) = (
                16 * col as i32 + shift.0,
                16 * row as i32 + shift.1,
                rng.i32(1..16),
            );
            let mut wall = |x: i32, y: i32, width: i32, height: i32| {
                objects += &format!(
                    r#"<object type="Wall"><polygon points="{x},{y} {0},{y} {0},{1} {x},{1}"/></object>"#,
                    x + width,
                    y + height
                )
            };
            if is_border || blocks[row - 1][col - 1] {
                if rng.bool() {
                    wall(x, y, part, 16);
                    wall(x + part, y, 16 - part, 16);
                } else {
                    wall(x, y, 16, part);
                    wall(x, y + part, 16, 16 - part);
                }
            }
        }
        let text = format!(
            r#"<map width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#
        );
        let level = read(&text, "wall = 'Wall'\nstart-at = [4, 4]\ngoal = []").unwrap();
        level.with_spec(|spec| {
            for (row, col) in (0..49)
                .map(|at| (at / 7, at % 7))
                .filter(|&(row, col)| !blocks[row][col])
            {
                let is_free = |row: usize, col: usize| row < 7 && col < 7 && !blocks[row][col];
                let can_go = |way| spec.grid.step(Cell::new(row + 1, col + 1), way).is_some();
                assert_eq!(
                    [can_go(Direction::Right), can_go(Direction::Down)],
                    [is_free(row, col + 1), is_free(row + 1, col)],
                    "({row}, {col}) of {text}"
                );
            }
        });
    }
}

#[test]
fn the_walls_to_open_are_the_fewest_where_some_are_cells_and_some_are_thin() {
    let rng = &mut seeded(47);
    let mut sealed = 0;
    while sealed < 150 {
        let mut map = Map::random(rng);
        map.shapes
            .extend((0..4).flat_map(|_| Map::random(rng).shapes));
        let last = (map.rows - 1, map.cols - 1);
        let Ok(level) = read(
            map.tmx(),
            "wall = \"Wall\"\nstart-at = [0, 0]\ngoal-at = [-1, -1]",
        ) else {
            continue;
        };
        let fewest = level.with_spec(|spec| {
            let cell = |(row, col): (usize, usize)| Cell::new(row, col);
            let moves = |&from: &(usize, usize)| {
                let priced = |&way: &Direction| {
                    let to = beside(from, way, &map)?;
                    let is_thin =
                        !spec.grid.is_wall(cell(from)) && spec.grid.step(cell(from), way).is_none();
                    Some((to, usize::from(spec.grid.is_wall(cell(to)) || is_thin)))
                };
                Direction::ALL[..4]
                    .iter()
                    .filter_map(priced)
                    .collect::<Vec<_>>()
            };
            pathfinding::prelude::dijkstra(&(0, 0), moves, |&at| at == last)
                .unwrap()
                .1
        });
        if fewest > 0 {
            sealed += 1;
            let ran = piped(
                "show - --wall Wall --start-at 0,0 --goal-at -1,-1",
                map.tmx(),
            );
            assert!(ran.out.contains('X'), "{ran:?}");
            let said = piped(
                "solve --wall Wall --start-at 0,0 --goal-at -1,-1",
                map.tmx(),
            )
            .fails(1, &[&format!("opening {fewest} wall")])
            .err;
            let listed: Vec<Vec<usize>> = said
                .lines()
                .filter(|line| line.starts_with("    (") || line.starts_with("    between"))
                .map(|line| {
                    line.split(|character: char| !character.is_ascii_digit())
                        .filter_map(|number| number.parse().ok())
                        .collect()
                })
                .collect();
            level.with_spec(|spec| {
                let mut cells = vec![0; map.rows * map.cols];
                let mut mended = GridMut::copy_of(spec.grid, &mut cells).unwrap();
                for wall in &listed {
                    let from = (wall[0], wall[1]);
                    match Direction::ALL.into_iter().find(|&way| {
                        wall.len() == 4 && beside(from, way, &map) == Some((wall[2], wall[3]))
                    }) {
                        Some(way) => mended
                            .set_side(Cell::new(from.0, from.1), way, false)
                            .unwrap(),
                        None => mended.set_wall(Cell::new(from.0, from.1), false).unwrap(),
                    }
                }
                let mut buffer = vec![0; mended.grid().buffer_len()];
                assert!(
                    listed.len() < fewest
                        || mended
                            .grid()
                            .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                            .is_ok(),
                    "{said}"
                );
            });
        }
    }
}

/// Corners on centres and borders are the ties that random numbers never hit.
#[test]
fn a_ring_on_the_editors_fine_grid_never_leaks() {
    let rng = &mut seeded(43);
    for round in 0..3000 {
        // Round the centre of the cell (4, 4), and clear of that cell and of the corner's.
        let rays = [
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
            (0, -1),
            (1, -1),
        ];
        let ring = rays.map(|(x, y): (i32, i32)| {
            let far = if x * y == 0 {
                8 * rng.i32(4..8)
            } else {
                8 * rng.i32(3..6)
            };
            (72 + x * far, 72 + y * far)
        });
        let (shift, kind) = ((rng.i32(0..3), rng.i32(1..3)), rng.u8(..3));
        let piece = |index: usize| {
            let ((x, y), (to_x, to_y)) = (ring[index], ring[(index + 1) % 8]);
            // A sliver has this edge, and a third corner just outside the ring.
            let outward = (
                x + rays[index].0 * shift.1 + shift.0,
                y + rays[index].1 * shift.1,
            );
            match kind {
                0 => format!(
                    r#"<object type="Wall"><polyline points="{x},{y} {to_x},{to_y}"/></object>"#
                ),
                1 => format!(
                    r#"<object type="Wall"><polygon points="{x},{y} {to_x},{to_y} {},{}"/></object>"#,
                    outward.0, outward.1
                ),
                _ => format!(
                    r#"<object type="Door"><polyline points="{x},{y} {to_x},{to_y}"/></object>"#
                ),
            }
        };
        let objects: String = (0..8).map(piece).collect();
        let text = format!(
            r#"<map width="9" height="9" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#
        );
        let settings = match kind {
            2 => "wall = []\ndoors = { Door = \"Key\" }".to_owned(),
            _ => format!(
                "wall = \"Wall\"\nplayer-width = 0\ndiagonals = \"{}\"",
                ["never", "no-walls", "one-wall", "always"][round % 4]
            ),
        };
        let level = read(
            &text,
            &format!("{settings}\nstart-at = [4, 4]\ngoal-at = [0, 0]"),
        )
        .unwrap_or_else(|error| panic!("{text}\n{error}"));
        level.with_spec(|spec| {
            let mut buffer = vec![0; spec.grid.buffer_len()];
            assert!(
                spec.grid
                    .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                    .is_err(),
                "{settings}\n{text}"
            );
        });
    }
}

fn png(width: u32, height: u32, is_black: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = (0..width * height)
        .flat_map(|at| [0, 0, 0, 255 * u8::from(is_black(at % width, at / width))])
        .collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    bytes
}

/// Each tile's picture is black just where its collision shape is, so the map's picture shows where the walls are.
#[test]
#[ignore = "needs Tiled's tmxrasterizer: `.ci/run` runs it"]
fn collision_shapes_lie_where_tiled_draws_their_tiles() {
    const SIDE: usize = 12;
    let rng = &mut seeded(44);
    let mut walls = 0;
    for _ in 0..120 {
        let (width, height) = (8 * rng.u32(4..9), 8 * rng.u32(4..9));
        let (left, top) = (rng.u32(..width - 24), rng.u32(..height - 24));
        let (right, bottom) = (rng.u32(left + 24..=width), rng.u32(top + 24..=height));
        let shape = format!(
            r#"<objectgroup><object id="1" x="{left}" y="{top}" width="{}" height="{}"/></objectgroup>"#,
            right - left,
            bottom - top
        );
        let picture = format!(r#"<image source="tile.png" width="{width}" height="{height}"/>"#);
        let alignment = ["unspecified", "topleft", "center", "bottom", "right"][rng.usize(..5)];
        let (size, tiles) = if rng.bool() {
            (
                format!(r#"tilewidth="{width}" tileheight="{height}" columns="1""#),
                format!(r#"{picture}<tile id="0">{shape}</tile>"#),
            )
        } else {
            (
                r#"tilewidth="99" tileheight="99" columns="0""#.to_owned(),
                format!(r#"<tile id="0">{picture}{shape}</tile>"#),
            )
        };
        let offset = format!(
            r#"<tileoffset x="{}" y="{}"/>"#,
            rng.i32(-20..20),
            rng.i32(-20..20)
        );
        let mut numbers = vec![0; SIDE * SIDE];
        numbers[rng.usize(3 * SIDE..9 * SIDE)] = 1 | rng.u32(..8) << 29;
        let numbers: Vec<String> = numbers.iter().map(u32::to_string).collect();
        let object = format!(
            r#"<object id="1" gid="{}" x="{}" y="{}" width="{}" height="{}" rotation="{}"/>"#,
            1 | rng.u32(..4) << 30,
            rng.u32(40..150),
            rng.u32(40..150),
            width + rng.u32(..40),
            height + rng.u32(..40),
            rng.u32(..360)
        );
        let text = format!(
            r#"<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilecount="1" objectalignment="{alignment}" {size}>{offset}{tiles}</tileset>
<layer name="L" width="{SIDE}" height="{SIDE}" offsetx="{}" offsety="{}"><data encoding="csv">{}</data></layer>
<objectgroup name="O">{object}</objectgroup></map>"#,
            rng.u32(..30),
            rng.u32(..30),
            numbers.join(",")
        );
        let folder = Folder::with(&[("map.tmx", &text)]);
        folder.write(
            "tile.png",
            png(width, height, |x, y| {
                (left..right).contains(&x) && (top..bottom).contains(&y)
            }),
        );
        succeeds(
            Command::new("tmxrasterizer")
                .env("QT_QPA_PLATFORM", "offscreen")
                .args(["map.tmx", "map.png"])
                .current_dir(folder.root()),
        );
        let mut drawn = png::Decoder::new(std::io::Cursor::new(
            std::fs::read(folder.path("map.png")).unwrap(),
        ))
        .read_info()
        .unwrap();
        let mut pixels = vec![0; drawn.output_buffer_size().unwrap()];
        let line = drawn.next_frame(&mut pixels).unwrap().line_size;

        let cells = || (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE));
        without_ends(&text, "wall = \"tile-shape\"", cells())
            .unwrap()
            .with_spec(|spec| {
                for (row, col) in cells() {
                    let around = (0..16).map(|at| {
                        pixels[(16 * row + 6 + at / 4) * line + 4 * (16 * col + 6 + at % 4) + 3]
                            > 127
                    });
                    let is_wall = spec.grid.is_wall(Cell::new(row, col));
                    assert!(
                        around.into_iter().any(|is_black| is_black == is_wall),
                        "({row}, {col}) of {text}"
                    );
                    walls += usize::from(is_wall);
                }
            });
    }
    assert!(walls > 500, "{walls}");
}
