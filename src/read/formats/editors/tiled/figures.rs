//! Where Tiled draws a tile, an object and their collision shapes, and what they are called.

use super::classes::Classes;
use super::instance::Instance;
use super::layers::Inherited;
use super::properties::Properties;
use super::tilesets::TileUse;
use crate::read::Result;
use crate::read::formats::editors::{Figure, Form, HAIR, Point, Shape, Transform};
use crate::read::level::legend::FLIP_BITS;

const FLIPS_X: u32 = 1 << 31;
const FLIPS_Y: u32 = 1 << 30;
/// The diagonal flip, which Tiled applies before the other two.
const TRANSPOSES: u32 = 1 << 29;

impl Instance<'_> {
    /// Its figures, and all its class and properties. `gid` is its tile's number in the map.
    pub fn figures(
        self,
        tile: Option<(TileUse<'_>, Option<u32>)>,
        layer: &Inherited,
        offset: Point,
        classes: &Classes,
    ) -> Result<(Vec<Figure>, Properties)> {
        let mut turning: Vec<String> = tile.map_or(Vec::new(), |(tile, gid)| tile.names(gid));
        let mut picture: Properties =
            tile.map_or(Properties::default(), |own| own.0.tile.properties.clone());
        if let Some(template) = self.template {
            picture.add(&Properties::of(template, classes));
        }
        let own = Properties::of(self.own, classes);
        if !own.class.is_empty() {
            picture.class.clone_from(&own.class);
        }
        picture = picture.with_defaults("object", classes);
        if let Some((tile, _)) = tile {
            picture = tile.over_tileset(&picture);
        }
        let mut properties = layer.properties.clone();
        properties.add(&picture);
        properties.add(&own);
        turning.push(self.name().to_owned());
        let names = [&properties.names()[..], &turning, &layer.names].concat();
        turning.extend(picture.names());

        let Some((tile, _)) = tile else {
            let Shape { form, transform } = self.shape()?;
            let figure = Figure::new(form, transform.moved(offset), names, turning);
            return Ok((vec![figure], properties));
        };
        let stated: Point = self.size()?;
        let size: Point = [0, 1].map(|axis| match stated[axis] {
            0.0 => tile.tile.size[axis],
            stated => stated,
        });
        let corner: Point = [0, 1].map(|axis| -tile.set.anchor[axis] * size[axis]);
        let drawn: Transform = tile.drawn(size).moved(corner);
        let placed: Transform = drawn.then(self.placing()?).moved(offset);
        let figure = Figure::new(Form::Rectangle(tile.picture(size)), placed, names, turning);
        Ok((tile.with_shapes(figure, placed), properties))
    }
}

impl TileUse<'_> {
    fn over_tileset(self, nearer: &Properties) -> Properties {
        let mut properties: Properties = self.set.properties.clone();
        properties.add(nearer);
        properties
    }

    /// The names that nothing replaces.
    fn names(self, gid: Option<u32>) -> Vec<String> {
        let mut names = vec![self.set.class.clone()];
        if let Some(gid) = gid {
            names.push(format!("gid:{}", gid & !FLIP_BITS));
        }
        if !self.set.name.is_empty() {
            names.push(format!("{}:{}", self.set.name, self.id));
        }
        names
    }

    /// The size of its picture, which is that of its place if the tileset gives none.
    fn picture(self, place: Point) -> Point {
        if self.tile.size.contains(&0.0) {
            place
        } else {
            self.tile.size
        }
    }

    fn scale(self, place: Point) -> Point {
        let picture = self.picture(place);
        let [x, y] = [0, 1].map(|axis| match picture[axis] {
            0.0 => 1.0,
            side => place[axis] / side,
        });
        if self.set.keeps_aspect {
            [x.min(y); 2]
        } else {
            [x, y]
        }
    }

    fn flips(self) -> Transform {
        let sign = |bit: u32| if self.number & bit == 0 { 1.0 } else { -1.0 };
        let first = match self.number & TRANSPOSES {
            0 => Transform::NONE,
            _ => Transform::NONE.transposed(),
        };
        first.scaled([sign(FLIPS_X), sign(FLIPS_Y)])
    }

    /// From the pixels of its picture to those of a place of this size. Transposed, it keeps its bottom left corner.
    fn drawn(self, place: Point) -> Transform {
        let scale = self.scale(place);
        let swapped: f64 = f64::from(self.number & TRANSPOSES != 0) * (place[1] - place[0]) / 2.0;
        let middle =
            [0, 1].map(|axis| place[axis] / 2.0 + self.set.offset[axis] * scale[axis] + swapped);
        let centred = Transform::NONE.moved(self.picture(place).map(|len| -len / 2.0));
        centred.scaled(scale).then(self.flips()).moved(middle)
    }

    fn with_shapes(self, own: Figure, drawn: Transform) -> Vec<Figure> {
        let mut figures = vec![own];
        for shape in &self.tile.shapes {
            let mut figure = shape.clone();
            figure.shape.transform = figure.shape.transform.then(drawn);
            figures.push(figure);
        }
        figures
    }

    /// Its figures on the cell (0, 0) of a layer that is moved by less than a cell. It stands on that cell's bottom left
    /// corner, and counts as no smaller than the cell. `walls` are names that no property of the tile takes away.
    pub fn figures(
        self,
        layer: &Inherited,
        walls: &[String],
        cell: Point,
        mut offset: Point,
        classes: &Classes,
    ) -> Vec<Figure> {
        let own: Properties =
            self.over_tileset(&self.tile.properties.with_defaults("tile", classes));
        let mut turning: Vec<String> = self.names(Some(self.number));
        let mut properties = layer.properties.clone();
        properties.add(&own);
        let names = [&properties.names()[..], &turning, &layer.names, walls].concat();
        turning.extend(own.names());

        let place = if self.set.fits_cells {
            cell
        } else {
            self.picture(cell)
        };
        let scale = self.scale(place);
        let mut moved = [0, 1].map(|axis| offset[axis] + self.set.offset[axis] * scale[axis]);
        for axis in [0, 1] {
            // A tile that is moved by exactly half a cell stays on its own cell.
            if moved[axis] == -cell[axis] / 2.0 {
                moved[axis] += HAIR * cell[axis];
                offset[axis] += HAIR * cell[axis];
            }
        }
        let [width, height] = self.flips().direction(place).map(f64::abs);
        let area = [width.max(cell[0]), height.max(cell[1])];
        let middle = [moved[0] + area[0] / 2.0, moved[1] + cell[1] - area[1] / 2.0];
        let flipped: Transform = Transform::NONE.moved([-0.5; 2]).then(self.flips());
        let placed: Transform = flipped.scaled(area).moved(middle);
        let figure = Figure::new(Form::Rectangle([1.0; 2]), placed, names, turning);
        let corner: Point = [offset[0], offset[1] + cell[1] - place[1]];
        self.with_shapes(figure, self.drawn(place).moved(corner))
    }
}
