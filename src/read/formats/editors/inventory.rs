//! Keeps every name and object of a map for its `MAP`, where the canvas keeps only those that the settings use.

use super::figure::{Figure, Link, Object};
use super::footprint::{Footprint, Run, Window, centres};
use super::names::{Names, spelling};
use super::shape::{Outline, Point, cell_of};
use super::work::{ITEM, Work};
use crate::grid::contents::{field, layer, thing};
use crate::grid::{Cell, Size};
use crate::read::sheet::contents::{add_names, digits};
use crate::read::{OwnedContents, Result, printable, sort_by};
use std::collections::HashMap;
use std::mem;
use std::ops::Range;

/// What a byte of the text counts for as work, since rustc must read it too.
const BYTE: u64 = 16;

/// A list of names, by its place in `Inventory::lists`.
#[derive(Clone, Copy)]
pub struct List(usize);

pub struct Inventory {
    size: Size,
    /// A cell's width and height in pixels.
    cell: Point,
    /// A budget apart from the canvas's, so that a map with too many names is still read as a maze.
    work: Work,
    /// Each cell's top layer.
    cells: Vec<u32>,
    /// The numbers of `OwnedContents`. While the map is read they hold only the layers.
    numbers: Vec<u32>,
    text: Vec<u8>,
    lists: Vec<NameList>,
    /// Each list, by the places that `Names` has for its names.
    known: HashMap<Vec<usize>, List>,
    things: Vec<Entry>,
    /// The map itself, whose bounds are those of a cell.
    own: Object,
}

/// A list's place in the text, and the layer that it makes on each layer, the last such pair first.
struct NameList {
    place: u32,
    last: [u32; 2],
    above: HashMap<u32, u32>,
}

struct Entry {
    object: Object,
    names: List,
    cell: Cell,
    size: Size,
}

impl Inventory {
    pub fn new(size: Size, [width, height]: Point) -> Result<Self> {
        let mut work = Work::new(size.area());
        work.spend(4 * size.area() as u64)?;
        Ok(Self {
            size,
            cell: [width, height],
            work,
            cells: vec![0; size.area()],
            numbers: vec![0; layer::LEN],
            // Offset 0 means "none", so nothing is stored there.
            text: vec![0],
            lists: Vec::new(),
            known: HashMap::new(),
            things: Vec::new(),
            own: Object {
                bounds: [0.0, 0.0, width, height],
                ..Object::default()
            },
        })
    }

    /// The cells that the names of some figures go to.
    pub fn marks(
        &mut self,
        figures: &[Figure],
        window: &Window,
        names: &mut Names<'_>,
    ) -> Result<Vec<(Run, List)>> {
        let mut marks = Vec::new();
        for figure in figures {
            let list = self.list(figure, names)?;
            let runs =
                Footprint::touched(&figure.shape.outline(self.cell), window, &mut self.work)?;
            marks.extend(runs.into_iter().map(|run| (run, list)));
        }
        Ok(marks)
    }

    fn list(&mut self, figure: &Figure, names: &mut Names<'_>) -> Result<List> {
        let mut places: Vec<usize> = figure.names.iter().map(|name| names.place(name)).collect();
        places.sort_unstable();
        places.dedup();
        if let Some(&list) = self.known.get(&places) {
            return Ok(list);
        }
        let spelt = || places.iter().map(|&place| names.spelling(place));
        self.work
            .spend(ITEM + BYTE * spelt().map(str::len).sum::<usize>() as u64)?;
        let list = List(self.lists.len());
        self.lists.push(NameList {
            place: add_names(&mut self.text, spelt()),
            last: [u32::MAX; 2],
            above: HashMap::new(),
        });
        self.known.insert(places, list);
        Ok(list)
    }

    /// This runs for every tile in a build script that is not optimised, so it seldom makes a call.
    pub fn paint(
        &mut self,
        Range { start: mut at, end }: Range<usize>,
        List(list): List,
    ) -> Result<()> {
        self.work.spend((end - at) as u64 + 1)?;
        let (cells, laid) = (&mut self.cells[..], &mut self.lists[list]);
        while at < end {
            let below = cells[at];
            if below != laid.last[0] {
                let fresh = (self.numbers.len() / layer::LEN) as u32;
                let above = *laid.above.entry(below).or_insert(fresh);
                if above == fresh {
                    self.work.spend(4 * ITEM)?;
                    self.numbers.extend([laid.place, below]);
                }
                laid.last = [below, above];
            }
            cells[at] = laid.last[1];
            at += 1;
        }
        Ok(())
    }

    /// Adds an object, given its own figure and the cells that it may lie on.
    pub fn add(
        &mut self,
        object: &Object,
        figure: &Figure,
        window: &Window,
        names: &mut Names<'_>,
    ) -> Result<()> {
        let values = object.values.iter().map(|(_, value)| value.len());
        let fields = object.fields.iter().map(|(name, targets)| {
            name.len() + object.label.len() + targets.as_ref().map_or(0, Vec::len)
        });
        let bytes: usize = values.chain(fields).sum::<usize>() + object.name.len();
        self.work.spend(4 * ITEM + BYTE * bytes as u64)?;
        let [xs, ys]: Window = cells_under(&figure.shape.outline(self.cell), window);
        let (cell, size): (Cell, Size) = match (ys.end - ys.start, xs.end - xs.start) {
            (rows @ 1.., cols @ 1..) => (
                Cell::new(ys.start as usize, xs.start as usize),
                Size::new(rows as usize, cols as usize),
            ),
            _ => (self.outside(), Size::new(0, 0)),
        };
        let names = self.list(figure, names)?;
        self.things.push(Entry {
            object: object.clone(),
            names,
            cell,
            size,
        });
        Ok(())
    }

    /// Adds a property of the map itself.
    pub fn add_value(&mut self, name: String, value: String) -> Result<()> {
        self.work
            .spend(ITEM + BYTE * (name.len() + value.len()) as u64)?;
        self.own.fields.push((name.clone(), Some(Vec::new())));
        self.own.values.push((name, value));
        Ok(())
    }

    fn outside(&self) -> Cell {
        Cell::new(self.size.rows, self.size.cols)
    }

    pub fn finish(mut self) -> OwnedContents {
        let layers: u32 = (self.numbers.len() / layer::LEN) as u32;
        let mut things: Vec<Entry> = mem::take(&mut self.things);
        sort_by(&mut things, |one, other| {
            one.object.order.cmp(&other.object.order)
        });
        // An id that two objects share is ambiguous, and links to neither.
        let mut places: HashMap<&str, Option<(usize, Cell)>> = HashMap::new();
        for (place, entry) in things.iter().enumerate() {
            let id: &str = entry.object.id.as_deref().unwrap_or_default();
            let is_first: bool = !places.contains_key(id);
            places.insert(id, is_first.then_some((place, entry.cell)));
        }
        let find = |link: &Link| match link {
            Link::Object(id) => *places.get(id.as_str())?,
            _ => None,
        };
        let (mut links, mut records): (Vec<usize>, Vec<u32>) = (Vec::new(), Vec::new());
        for Entry {
            object,
            names,
            cell,
            size,
        } in &things
        {
            let mut record: [u32; thing::LEN] = self.object(object, &find, &mut links);
            record[thing::NAMES] = self.lists[names.0].place;
            set_pair(&mut record, thing::CELL, cell.row, cell.col);
            set_pair(&mut record, thing::SIZE, size.rows, size.cols);
            records.extend(record);
        }
        let own: Object = mem::take(&mut self.own);
        records.extend(self.object(&own, &find, &mut links));
        let first_thing: usize = self.numbers.len();
        self.numbers.extend(records);
        let initial = |Entry { object, cell, .. }: &Entry| {
            let letter: char = object.symbol.chars().find(|own| own.is_alphanumeric())?;
            Some((*cell, letter.to_string()))
        };
        let greatest: u32 = self.numbers.iter().copied().max().unwrap_or(0);
        OwnedContents {
            initials: things.iter().filter_map(initial).collect(),
            cells: digits(&self.cells, layers - 1),
            numbers: digits(&self.numbers, greatest),
            text: self.text,
            links,
            things: (first_thing, things.len()),
        }
    }

    /// Adds an object's fields, and gives its record. `find` gives the place and the cell of a thing that is linked to.
    fn object(
        &mut self,
        object: &Object,
        find: &dyn Fn(&Link) -> Option<(usize, Cell)>,
        links: &mut Vec<usize>,
    ) -> [u32; thing::LEN] {
        let first: usize = self.numbers.len();
        let values = object.values.iter().rev().map(|(name, own)| (name, own));
        let values: HashMap<&String, &String> = values.collect();
        for (name, targets) in &object.fields {
            let targets: Option<&[Link]> = targets.as_deref();
            let point: Option<Cell> = match targets {
                Some([Link::FromElsewhere]) => continue,
                Some([Link::Point(at), ..]) => {
                    Some(at.map_or(self.outside(), |at| self.size.cell(at)))
                }
                Some([link, ..]) => find(link).map(|(_, cell)| cell),
                _ => None,
            };
            let mut record = self.field(name, values.get(name).copied(), point);
            if let Some(found) =
                targets.and_then(|all| all.iter().map(find).collect::<Option<Vec<_>>>())
            {
                set_pair(&mut record, field::LINKS, links.len(), found.len());
                links.extend(found.iter().map(|(place, _)| place));
            } else {
                self.add_text(&mut record, field::FAULT, &no_links(name, targets, object));
            }
            self.numbers.extend(record);
        }
        let mut record: [u32; thing::LEN] = [0; thing::LEN];
        let count: usize = (self.numbers.len() - first) / field::LEN;
        set_pair(&mut record, thing::FIELDS, first, count);
        record[thing::BOUNDS] = self.text.len() as u32;
        self.text
            .extend(object.bounds.map(f64::to_le_bytes).concat());
        self.add_text(&mut record, thing::NAME, &object.name);
        record
    }

    /// A field's record, without its links.
    fn field(
        &mut self,
        name: &str,
        value: Option<&String>,
        point: Option<Cell>,
    ) -> [u32; field::LEN] {
        let mut record = [0; field::LEN];
        record[field::NAME] = add_names(&mut self.text, [spelling(name).as_str()]);
        if let Some(value) = value {
            self.add_text(&mut record, field::TEXT, value);
            if let Ok(number) = value.trim().parse::<f64>()
                && number.is_finite()
            {
                record[field::NUMBER] = self.text.len() as u32;
                self.text.extend(number.to_le_bytes());
            }
        }
        if let Some(Cell { row, col }) = point {
            set_pair(&mut record, field::POINT, row + 1, col);
        }
        record
    }

    fn add_text(&mut self, record: &mut [u32], at: usize, text: &str) {
        set_pair(record, at, self.text.len(), text.len());
        self.text.extend(text.as_bytes());
    }
}

fn set_pair(record: &mut [u32], at: usize, first: usize, second: usize) {
    (record[at], record[at + 1]) = (first as u32, second as u32);
}

/// The columns and the rows of a window whose centres an outline spans, or else the one under its middle.
fn cells_under(outline: &Outline, window: &Window) -> Window {
    let ([least, most], middle) = (outline.bounds(), cell_of(outline.middle()));
    [0, 1].map(|axis| {
        let mut span = centres([least[axis], most[axis]]);
        if span.is_empty() {
            span = middle[axis]..middle[axis] + 1;
        }
        span.start.max(window[axis].start)..span.end.min(window[axis].end)
    })
}

/// What `Thing::linked` says of a field that it cannot follow.
fn no_links(name: &str, targets: Option<&[Link]>, object: &Object) -> String {
    let fault = match targets {
        None | Some([Link::Point(_), ..]) => "is no link",
        Some(_) => "links to an object that is gone, or in another maze",
    };
    printable(&format!("the field `{name}` of {} {fault}", object.label))
}
