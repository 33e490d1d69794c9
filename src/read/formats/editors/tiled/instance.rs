//! A Tiled object's own name, size and shape, each of which may come from its template.

use super::classes::Classes;
use super::properties::Properties;
use crate::read::formats::editors::{Figure, Form, Node, Point, Shape, TILE_SHAPE, Transform};
use crate::read::{Problem, Result, problem};
use serde_json::Value;

/// The members that give an object a shape other than a rectangle.
const FORMS: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];
const SIZE: [&str; 2] = ["width", "height"];

/// An object, and the template from which it takes what it does not say.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub own: Node<'a>,
    pub template: Option<Node<'a>>,
}

impl<'a> Instance<'a> {
    fn whichever(self, says: impl Fn(Node<'a>) -> bool) -> Node<'a> {
        match self.template {
            Some(template) if !says(self.own) => template,
            _ => self.own,
        }
    }

    /// Its own name or, if that is empty, its template's.
    pub fn name(self) -> &'a str {
        self.whichever(|own| !own.text("name").is_empty())
            .text("name")
    }

    /// Its own size counts only if it has both a width and a height.
    pub fn size(self) -> Result<Point> {
        let has_size = |own: Node<'_>| own.pair(SIZE).map_or(true, |[x, y]| x > 0.0 && y > 0.0);
        self.whichever(has_size).pair(SIZE)
    }

    fn shaped(self) -> (Node<'a>, &'static str) {
        let form = |node: Node<'_>| FORMS.into_iter().find(|form| node.is_set(form));
        let node = self.whichever(|own| form(own).is_some());
        (node, form(node).unwrap_or_default())
    }

    pub fn is_text(self) -> bool {
        self.shaped().1 == "text"
    }

    /// Tiled turns an object clockwise about its x and y.
    pub fn placing(self) -> Result<Transform> {
        let turned: Node<'_> = self.whichever(|own| own.get("rotation").is_some());
        let turn: Transform = Transform::NONE.turned(turned.number("rotation")?);
        Ok(turn.moved(self.own.pair(["x", "y"])?))
    }

    pub fn shape(self) -> Result<Shape> {
        let form = match self.shaped() {
            (_, "point") => Form::Rectangle([0.0; 2]),
            (_, "ellipse") => Form::Ellipse(self.size()?),
            (_, "capsule") => Form::Capsule(self.size()?),
            (node, "polygon") => Form::Polygon(points(node, "polygon")?),
            (node, "polyline") => Form::Polyline(points(node, "polyline")?),
            _ => Form::Rectangle(self.size()?),
        };
        let transform: Transform = self.placing()?;
        Ok(Shape { form, transform })
    }
}

/// XML has them as text: `0,0 16,0 16,8`.
fn points(object: Node<'_>, form: &str) -> Result<Vec<Point>> {
    let number = |text: &str| Node(&Value::from(text)).as_number();
    let written = |pair: &str| {
        pair.split_once(',')
            .and_then(|(x, y)| Some([number(x)?, number(y)?]))
    };
    let text: &str = object.get(form).map_or("", |shape| shape.text("points"));
    let listed = object.list(form).map(|point| point.pair(["x", "y"]).ok());
    let points: Option<Vec<Point>> = text.split_whitespace().map(written).chain(listed).collect();
    points.filter(|points| !points.is_empty()).ok_or_else(|| {
        problem!(
            "the points of a {form} are damaged",
            help = "open the file in Tiled, and save it again"
        )
    })
}

/// One of a tile's shapes. A point among them marks a place, and is in nobody's way.
pub fn collision_shape(object: Instance<'_>, classes: &Classes) -> Result<Figure> {
    let tile: Node<'_> = object.whichever(|own| own.get("gid").is_some());
    if tile.number("gid")? != 0.0 {
        let help: &str = "draw it as a shape";
        return Err(Problem::new("it is a tile, not a shape", help));
    }
    let shape = object.shape()?;
    let mut properties: Properties = object
        .template
        .map_or(Properties::default(), |own| Properties::of(own, classes));
    properties.add(&Properties::of(object.own, classes));
    let mut names = properties.with_defaults("object", classes).names();
    names.push(object.name().to_owned());
    if !shape.is_point() {
        names.push(TILE_SHAPE.to_owned());
    }
    let (form, transform) = (shape.form, shape.transform);
    Ok(Figure::new(form, transform, names.clone(), names))
}
