//! Keeps every name and object of a map for its `MAP`, where the canvas keeps only those that the settings use.

use super::figure::{Figure, Object, Target};
use super::footprint::{Footprint, Run, Window, centres};
use super::names::{Names, spelling};
use super::shape::{Outline, Point, cell_of};
use super::work::{ITEM, Work};
use crate::grid::cell::{Cell, Size};
use crate::grid::contents::{field, layer, thing};
use crate::read::problem::{Problem, printable};
use crate::read::sheet::contents::{Contents, add_names, digits};
use std::collections::HashMap;
use std::ops::Range;

/// What a byte of the text counts for as work, since rustc must read it too.
const BYTE: u64 = 16;

/// A list of names, by its place in `Inventory::lists`.
#[derive(Clone, Copy)]
pub struct List(usize);

pub struct Inventory {
    size: Size,
    /// A budget apart from the canvas's, so that a map with too many names is still read as a maze.
    work: Work,
    /// Each cell's top layer.
    cells: Vec<u32>,
    /// The numbers of `Contents`. While the map is read they hold only the layers.
    numbers: Vec<u32>,
    text: Vec<u8>,
    lists: Vec<Laid>,
    /// Each list, by the places that `Names` has for its names.
    known: HashMap<Vec<usize>, List>,
    things: Vec<Entry>,
    /// The map itself, whose bounds are those of a cell.
    own: Object,
}

/// A list's place in the text, and the layer that it makes on each layer, the last such pair first.
struct Laid {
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
    pub fn new(size: Size, [width, height]: Point) -> Result<Self, Problem> {
        let mut work = Work::new(size.area());
        work.spend(4 * size.area() as u64)?;
        Ok(Self {
            size,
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
        cell: Point,
        window: &Window,
        names: &mut Names<'_>,
    ) -> Result<Vec<(Run, List)>, Problem> {
        let mut marks = Vec::new();
        for figure in figures {
            let list = self.list(figure, names)?;
            let runs = Footprint::touched(&figure.shape.outline(cell), window, &mut self.work)?;
            marks.extend(runs.into_iter().map(|run| (run, list)));
        }
        Ok(marks)
    }

    fn list(&mut self, figure: &Figure, names: &mut Names<'_>) -> Result<List, Problem> {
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
        self.lists.push(Laid {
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
    ) -> Result<(), Problem> {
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
        cell: Point,
        window: &Window,
        names: &mut Names<'_>,
    ) -> Result<(), Problem> {
        let values = object.values.iter().map(|(_, value)| value.len());
        let fields = object.fields.iter().map(|(name, targets)| {
            name.len() + object.label.len() + targets.as_ref().map_or(0, Vec::len)
        });
        self.work.spend(
            4 * ITEM + BYTE * (values.chain(fields).sum::<usize>() + object.name.len()) as u64,
        )?;
        let (cell, size) = match cells_under(&figure.shape.outline(cell), window) {
            [xs, ys] if xs.is_empty() || ys.is_empty() => {
                (self.outside(), Size { rows: 0, cols: 0 })
            }
            [xs, ys] => (
                Cell::new(ys.start as usize, xs.start as usize),
                Size {
                    rows: (ys.end - ys.start) as usize,
                    cols: (xs.end - xs.start) as usize,
                },
            ),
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
    pub fn add_value(&mut self, name: String, value: String) -> Result<(), Problem> {
        self.work
            .spend(ITEM + BYTE * (name.len() + value.len()) as u64)?;
        self.own.fields.push((name.clone(), Some(Vec::new())));
        self.own.values.push((name, value));
        Ok(())
    }

    fn outside(&self) -> Cell {
        Cell::new(self.size.rows, self.size.cols)
    }

    pub fn finish(mut self) -> Contents {
        let layers = (self.numbers.len() / layer::LEN) as u32;
        let mut things = std::mem::take(&mut self.things);
        things.sort_by_key(|entry| entry.object.order);
        // An id that two objects share is ambiguous, and links to neither.
        let mut places: HashMap<&str, Option<usize>> = HashMap::new();
        for (place, entry) in things.iter().enumerate() {
            let id = entry.object.id.as_deref().unwrap_or_default();
            places
                .entry(id)
                .and_modify(|known| *known = None)
                .or_insert(Some(place));
        }
        let place = |target: &Target| match target {
            Target::Object(id) => *places.get(id.as_str())?,
            _ => None,
        };

        let mut links: Vec<usize> = Vec::new();
        let mut records: Vec<u32> = Vec::new();
        let own: Object = std::mem::take(&mut self.own);
        let objects = things.iter().map(|entry| (&entry.object, Some(entry)));
        for (object, entry) in objects.chain([(&own, None)]) {
            let first = self.numbers.len();
            let values: HashMap<&String, &String> = object
                .values
                .iter()
                .rev()
                .map(|(name, value)| (name, value))
                .collect();
            for (name, targets) in &object.fields {
                let point = match targets.as_deref() {
                    Some([Target::FromElsewhere]) => continue,
                    Some([Target::Point(at), ..]) => {
                        Some(at.map_or(self.outside(), |at| self.size.cell(at)))
                    }
                    Some([target, ..]) => place(target).map(|place| things[place].cell),
                    _ => None,
                };
                let mut record = self.field(name, values.get(name).copied(), point);
                match targets
                    .as_ref()
                    .and_then(|targets| targets.iter().map(place).collect::<Option<Vec<usize>>>())
                {
                    Some(found) => {
                        set_pair(&mut record, field::LINKS, links.len(), found.len());
                        links.extend(found);
                    }
                    None => self.add_text(
                        &mut record,
                        field::FAULT,
                        &no_links(name, targets.as_deref(), object),
                    ),
                }
                self.numbers.extend(record);
            }
            let mut record = [0; thing::LEN];
            if let Some(Entry {
                names, cell, size, ..
            }) = entry
            {
                record[thing::NAMES] = self.lists[names.0].place;
                set_pair(&mut record, thing::CELL, cell.row, cell.col);
                set_pair(&mut record, thing::SIZE, size.rows, size.cols);
            }
            record[thing::BOUNDS] = self.text.len() as u32;
            self.text
                .extend(object.bounds.map(f64::to_le_bytes).as_flattened());
            self.add_text(&mut record, thing::NAME, &object.name);
            set_pair(
                &mut record,
                thing::FIELDS,
                first,
                (self.numbers.len() - first) / field::LEN,
            );
            records.extend(record);
        }
        let first_thing = self.numbers.len();
        self.numbers.extend(records);
        let initial = |entry: &Entry| {
            Some((
                entry.cell,
                entry
                    .object
                    .symbol
                    .chars()
                    .find(|letter| letter.is_alphanumeric())?
                    .to_string(),
            ))
        };
        Contents {
            initials: things.iter().filter_map(initial).collect(),
            cells: digits(&self.cells, layers - 1),
            numbers: digits(
                &self.numbers,
                self.numbers.iter().copied().max().unwrap_or(0),
            ),
            text: self.text,
            links,
            things: (first_thing, things.len()),
        }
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
fn no_links(name: &str, targets: Option<&[Target]>, object: &Object) -> String {
    let fault = match targets {
        None | Some([Target::Point(_), ..]) => "is no link",
        Some(_) => "links to an object that is gone, or in another maze",
    };
    printable(&format!("the field `{name}` of {} {fault}", object.label))
}
