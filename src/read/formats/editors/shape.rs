//! The shapes that an editor draws, in pixels, and their outlines among the cells.

use std::f64::consts::{FRAC_PI_2, PI};

/// An x and a y, which grows downward.
pub type Point = [f64; 2];
/// A point in fixed-point cells, from the first cell's centre. Whole numbers make every test on an outline exact.
pub type Spot = [i64; 2];

/// One cell, in the units of a `Spot`.
pub const UNIT: i64 = 1 << 20;
/// An epsilon, in cells, that breaks a tie and is too small to change anything else.
pub const HAIR: f64 = 1.0 / 65536.0;
/// Far beyond any map, and small enough to add and multiply.
const FARTHEST: i64 = 1 << 50;
/// How far the outline of a curve may stray from it, in cells.
const TOLERANCE: f64 = 1.0 / 2048.0;
/// The most lines for a quarter of a curve.
const MOST_CHORDS: f64 = 1024.0;

/// Moves, scales, flips and turns, one after another.
#[derive(Clone, Copy)]
pub struct Transform {
    /// What becomes of a step right, and of a step down.
    axes: [Point; 2],
    origin: Point,
}

impl Transform {
    pub const NONE: Self = Self {
        axes: [[1.0, 0.0], [0.0, 1.0]],
        origin: [0.0; 2],
    };

    pub fn moved(mut self, by: Point) -> Self {
        self.origin = add(self.origin, by);
        self
    }

    /// A factor of -1 flips.
    pub fn scaled(self, [x, y]: Point) -> Self {
        self.along([[x, 0.0], [0.0, y]])
    }

    /// Swaps x and y.
    pub fn transposed(self) -> Self {
        self.along([[0.0, 1.0], [1.0, 0.0]])
    }

    /// Clockwise, in degrees.
    pub fn turned(self, degrees: f64) -> Self {
        let (mut sin, mut cos) = degrees.to_radians().sin_cos();
        if degrees % 90.0 == 0.0 {
            (sin, cos) = (sin.round(), cos.round());
        }
        self.along([[cos, sin], [-sin, cos]])
    }

    fn along(self, axes: [Point; 2]) -> Self {
        self.then(Self { axes, ..Self::NONE })
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            axes: [next.direction(self.axes[0]), next.direction(self.axes[1])],
            origin: next.point(self.origin),
        }
    }

    pub fn direction(self, [x, y]: Point) -> Point {
        let [right, down] = self.axes;
        [x * right[0] + y * down[0], x * right[1] + y * down[1]]
    }

    fn point(self, point: Point) -> Point {
        add(self.direction(point), self.origin)
    }
}

/// The first three fill a width and a height, from their top left.
#[derive(Clone)]
pub enum Form {
    /// Without a size, it is a point.
    Rectangle(Point),
    Ellipse(Point),
    /// A rectangle whose shorter sides are half circles.
    Capsule(Point),
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
}

#[derive(Clone)]
pub struct Shape {
    pub form: Form,
    pub transform: Transform,
}

/// A shape as straight lines.
pub struct Outline {
    pub corners: Vec<Spot>,
    /// The last corner is joined to the first, and there is an inside.
    pub is_closed: bool,
}

impl Shape {
    pub fn rectangle(corner: Point, size: Point) -> Self {
        Self {
            form: Form::Rectangle(size),
            transform: Transform::NONE.moved(corner),
        }
    }

    /// How many points it is written with.
    pub fn points(&self) -> usize {
        match &self.form {
            Form::Polygon(points) | Form::Polyline(points) => points.len(),
            _ => 1,
        }
    }

    pub fn is_point(&self) -> bool {
        matches!(self.form, Form::Rectangle([0.0, 0.0]))
    }

    /// `cell` is a cell's width and height in pixels.
    pub fn outline(&self, cell: Point) -> Outline {
        let in_cells: Transform = self.transform.scaled([1.0 / cell[0], 1.0 / cell[1]]);
        let transform: Transform = in_cells.moved([-0.5; 2]);
        let (points, is_closed) = self.corners(transform);
        let part = |cells: f64| ((cells * UNIT as f64).round() as i64).clamp(-FARTHEST, FARTHEST);
        let corner = |&own: &Point| transform.point(own).map(part);
        let corners: Vec<Spot> = points.iter().map(corner).collect();
        Outline { corners, is_closed }
    }

    /// The x, y, width and height of the least upright box round it, in pixels.
    pub fn bounds(&self) -> [f64; 4] {
        let (points, _) = self.corners(self.transform);
        let turned = Vec::from_iter(points.iter().map(|&own| self.transform.direction(own)));
        let [least, most]: [Point; 2] = bounds(&turned);
        let [x, y]: Point = add(self.transform.origin, least);
        [x, y, most[0] - least[0], most[1] - least[1]]
    }

    /// Its corners before it is transformed, and whether they are closed. A curve has enough of them for its size under
    /// this transform.
    fn corners(&self, transform: Transform) -> (Vec<Point>, bool) {
        let has_area = |[width, height]: Point| width != 0.0 && height != 0.0;
        match self.form {
            Form::Rectangle(size) | Form::Ellipse(size) | Form::Capsule(size)
                if !has_area(size) =>
            {
                (vec![[0.0; 2], size], false)
            }
            Form::Rectangle([x, y]) => (vec![[0.0; 2], [x, 0.0], [x, y], [0.0, y]], true),
            Form::Ellipse([x, y]) => (rounded([x, y], [x / 2.0, y / 2.0], transform), true),
            Form::Capsule([x, y]) => (rounded([x, y], [x.min(y) / 2.0; 2], transform), true),
            Form::Polygon(ref points) => (points.clone(), points.len() > 2),
            Form::Polyline(ref points) => (points.clone(), false),
        }
    }
}

/// A rectangle whose corners are quarters of an ellipse, finely enough for its size in cells.
fn rounded(size: Point, radii: Point, to_cells: Transform) -> Vec<Point> {
    let length = |step: Point| {
        let [x, y] = to_cells.direction(step);
        x.hypot(y)
    };
    let radius = length([radii[0], 0.0]).max(length([0.0, radii[1]]));
    // A chord over the angle a strays from its arc by less than radius × a² / 8.
    let fewest: f64 = PI / 4.0 * (radius / 2.0 / TOLERANCE).sqrt();
    let chords: f64 = fewest.ceil().clamp(2.0, MOST_CHORDS);
    let (near, far) = (radii, [size[0] - radii[0], size[1] - radii[1]]);
    let mut points = Vec::new();
    for (quarter, centre) in (0..).zip([far, [near[0], far[1]], near, [far[0], near[1]]]) {
        for chord in 0..=chords as usize {
            let (sin, cos) = ((quarter as f64 + chord as f64 / chords) * FRAC_PI_2).sin_cos();
            points.push([centre[0] + radii[0] * cos, centre[1] + radii[1] * sin]);
        }
    }
    points
}

impl Outline {
    pub fn edges(&self) -> impl Iterator<Item = [Spot; 2]> {
        let count = self.corners.len();
        (usize::from(!self.is_closed)..count)
            .map(move |to| [self.corners[(to + count - 1) % count], self.corners[to]])
    }

    /// The top left and the bottom right of the least upright box round it.
    pub fn bounds(&self) -> [Spot; 2] {
        let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
        for &[x, y] in &self.corners {
            least = [least[0].min(x), least[1].min(y)];
            most = [most[0].max(x), most[1].max(y)];
        }
        [least, most]
    }

    pub fn middle(&self) -> Spot {
        let [least, most] = self.bounds();
        [0, 1].map(|axis| (least[axis] + most[axis]).div_euclid(2))
    }

    pub fn is_upright_box(&self) -> bool {
        let is_upright = |[from, to]: [Spot; 2]| from[0] == to[0] || from[1] == to[1];
        self.is_closed && self.corners.len() == 4 && self.edges().all(is_upright)
    }

    /// Whether it is a box of whole cells.
    pub fn fills_cells(&self) -> bool {
        let is_border = |part: &i64| part.rem_euclid(UNIT) == UNIT / 2;
        self.is_upright_box() && self.corners.as_flattened().iter().all(is_border)
    }

    /// Whether it stands between two spots, neither of which it holds.
    pub fn parts(&self, first: Spot, second: Spot) -> bool {
        let side = |from: Spot, to: Spot, spot: Spot| {
            let step = |to: Spot, axis: usize| i128::from(to[axis] - from[axis]);
            (step(to, 0) * step(spot, 1) - step(to, 1) * step(spot, 0)).signum()
        };
        let crosses = |&[from, to]: &[Spot; 2]| {
            (side(first, second, from) > 0) != (side(first, second, to) > 0)
                && side(from, to, first) * side(from, to, second) < 0
        };
        self.edges().filter(crosses).count() > usize::from(self.is_closed)
    }
}

/// The column and the row in which a spot lies. On a border, it is the later one.
pub fn cell_of(spot: Spot) -> [i64; 2] {
    spot.map(|part| (part + UNIT / 2).div_euclid(UNIT))
}

/// The point that lies a part of the way from one point to another.
pub fn between(from: Point, to: Point, part: f64) -> Point {
    add(from, [(to[0] - from[0]) * part, (to[1] - from[1]) * part])
}

/// The sum of two points, or of two cells.
pub fn add<T: Copy + std::ops::Add<Output = T>>(one: [T; 2], other: [T; 2]) -> [T; 2] {
    [one[0] + other[0], one[1] + other[1]]
}

/// The top left and the bottom right of the least upright box round some points.
pub fn bounds(points: &[Point]) -> [Point; 2] {
    let (mut least, mut most): (Point, Point) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
    for &[x, y] in points {
        least = [least[0].min(x), least[1].min(y)];
        most = [most[0].max(x), most[1].max(y)];
    }
    [least, most]
}
