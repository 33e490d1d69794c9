//! What a reader says of a tile or an object: its shapes, its names and its fields.

use super::shape::{Form, Shape, Spot, Transform};

/// A shape and its names. A tile or an object is one, followed by the collision shapes of its tile.
#[derive(Clone)]
pub struct Figure {
    pub shape: Shape,
    pub names: Vec<String>,
    /// Those of the names that go with its picture, so that a one-way direction is flipped and turned with it.
    pub turning: Vec<String>,
}

impl Figure {
    pub fn new(form: Form, transform: Transform, names: Vec<String>, turning: Vec<String>) -> Self {
        let shape = Shape { form, transform };
        Self {
            shape,
            names,
            turning,
        }
    }
}

/// An object or an entity, apart from its figures.
#[derive(Clone, Default)]
pub struct Object {
    /// What links know it by. A tile of a layer has none.
    pub id: Option<String>,
    /// Its own name in the editor, and what it is called as a lever, which is never empty.
    pub name: String,
    pub symbol: String,
    /// How a message finds it in the editor.
    pub label: String,
    /// Each field, and what it links to. `None` for a field that holds something else.
    pub fields: Vec<(String, Option<Vec<Link>>)>,
    /// The text of each field that is no link. For a list it is the first item.
    pub values: Vec<(String, String)>,
    /// The places in the file of its level and its layer, where those are not laid in that order.
    pub order: [usize; 2],
    pub middle: Spot,
    /// Its x, y, width and height in pixels.
    pub bounds: [f64; 4],
}

#[derive(Clone)]
pub enum Link {
    Object(String),
    /// A cell, or `None` for a point that is off the map.
    Point(Option<usize>),
    /// An object in a level that is not part of this maze.
    Elsewhere,
    /// An object in such a level, whose own field makes the link.
    FromElsewhere,
}
