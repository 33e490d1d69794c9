//! An editor's map while its layers are laid on it, the lowest first.

use super::effect::{Body, Effect};
use super::fences::Fences;
use super::figure::{Figure, Object};
use super::footprint::{Crossing, Run, Window};
use super::gaps::Gaps;
use super::inventory::Inventory;
use super::names::{TILE_SHAPE, spelling};
use super::parallax::Parallax;
use super::placements::{Placed, Placements};
use super::rasteriser::Rasteriser;
use super::shape::{Outline, Point, Shape, add, cell_of};
use super::slips::Slip;
use super::surface::{Paint, Surface};
use super::work::{ENTRY, ITEM, Work};
use crate::grid::{Diagonals, Movement, each};
use crate::read::sheet::defaults::NONE;
use crate::read::{Input, Places, Problem, Purpose, Result, Settings, Sheet, problem, quoted_list};
use std::ops::Range;
use std::rc::Rc;

pub struct Canvas<'a> {
    settings: &'a Settings,
    pub cells: Surface,
    pub rasteriser: Rasteriser<'a>,
    fences: Fences,
    gaps: Gaps,
    placements: Placements,
    /// `None` where nobody will ask for the `MAP`. The error says why the map can have none.
    inventory: Option<Result<Inventory>>,
    /// The x and y that the editor shows for the first cell.
    origin: [i64; 2],
    /// The first tile or object that has a collision shape without a role.
    unnamed_shape: Option<String>,
    /// Each name that may be mistyped, with some cells on which it lies.
    slips: Vec<(Rc<Slip>, Range<usize>)>,
    parallax: Vec<Parallax>,
}

impl<'a> Canvas<'a> {
    /// `cell` is a cell's size in pixels.
    pub fn new(
        [cols, rows]: [usize; 2],
        cell: Point,
        origin: [i64; 2],
        input: &Input<'a>,
    ) -> Result<Self> {
        let sheet = Sheet::blank(NONE, rows, cols, input)?;
        Ok(Self {
            settings: input.settings,
            inventory: (input.purpose == Purpose::Embed || input.settings.own_rules().is_some())
                .then(|| Inventory::new(sheet.size, cell)),
            fences: Fences::new(sheet.size),
            gaps: Gaps::new(sheet.size, cell, input.settings),
            cells: Surface::new(sheet),
            rasteriser: Rasteriser::new(input.settings, cell, Work::new(rows * cols)),
            placements: Placements::default(),
            origin,
            unnamed_shape: None,
            slips: Vec::new(),
            parallax: Vec::new(),
        })
    }

    /// Lays one layer, given its name and its label.
    pub fn layer(
        &mut self,
        [name, label]: [&str; 2],
        has_parallax: bool,
        lay: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let first: usize = self.placements.all.len();
        self.rasteriser.used = None;
        lay(self)?;
        if has_parallax {
            self.parallax.push(Parallax {
                name: spelling(name),
                label: label.to_owned(),
                used: self.rasteriser.used.take(),
                objects: first..self.placements.all.len(),
            });
        }
        Ok(())
    }

    /// The effect of a tile, drawn as it is on the cell (0, 0).
    pub fn tile(&mut self, figures: &[Figure]) -> Result<Effect> {
        let reach: Window = self.cells.whole().map(|side| -side.end..side.end + 1);
        self.effect(figures, true, &reach)
    }

    fn effect(&mut self, figures: &[Figure], is_tile: bool, window: &Window) -> Result<Effect> {
        let (rasteriser, cells) = (&mut self.rasteriser, &mut self.cells);
        let mut effect: Effect = rasteriser.effect(figures, is_tile, window, cells)?;
        self.take_stock(|inventory, rasteriser, _| {
            effect.marks = inventory.marks(figures, window, &mut rasteriser.names)?;
            Ok(())
        });
        Ok(effect)
    }

    /// Updates the inventory. After its first problem it is dropped, and only that problem is kept.
    fn take_stock(
        &mut self,
        work: impl FnOnce(&mut Inventory, &mut Rasteriser<'a>, &Surface) -> Result<()>,
    ) {
        if let Some(Ok(inventory)) = &mut self.inventory
            && work(inventory, &mut self.rasteriser, &self.cells).is_err()
        {
            self.inventory = Some(Err(Problem::new(
                "the map has too many objects, different tiles or different stacks of them to give them all to its rules",
                "split it, or take out the layers that only adorn it",
            )));
        }
    }

    /// Gives the `MAP` some properties of the map itself or, with its name, of a layer or a level.
    pub fn describe(&mut self, owner: Option<&str>, values: Vec<(String, String)>) {
        for (name, value) in values {
            let name: String = owner.map_or(name.clone(), |owner| format!("{owner}.{name}"));
            self.take_stock(|inventory, _, _| inventory.add_value(name, value));
        }
    }

    /// Puts a tile on each cell of a run.
    pub fn put(&mut self, effect: &Effect, Run { xs, y }: Run) -> Result<()> {
        if effect.is_plain && !effect.body.roles.stands && !effect.has_unnamed_shape {
            self.print(effect, [xs.start, y], xs.end - xs.start)
        } else {
            xs.into_iter()
                .try_for_each(|x| self.put_one(effect, [x, y]))
        }
    }

    fn put_one(&mut self, effect: &Effect, [x, y]: [i64; 2]) -> Result<()> {
        self.print(effect, [x, y], 1)?;
        let Body { roles, home, .. } = *effect.body;
        if effect.has_unnamed_shape && self.unnamed_shape.is_none()
            || roles.door && !effect.is_plain
            || roles.stands && self.cells.index([home[0] + x, home[1] + y]).is_none()
        {
            let [x_shown, y_shown]: [i64; 2] = add(self.origin, [x, y]);
            let object = Object {
                label: format!("the tile at x {x_shown}, y {y_shown}"),
                ..Object::default()
            };
            self.place(effect, [x, y], object)?;
        }
        Ok(())
    }

    /// Only a plain effect can be printed on more than one cell at a time.
    fn print(&mut self, effect: &Effect, [x, y]: [i64; 2], count: i64) -> Result<()> {
        self.rasteriser.names.count(effect.tally, count as usize);

        if !effect.is_plain {
            self.rasteriser.work.spend(effect.work)?;
            for run in &effect.opened {
                self.gaps.open(self.cells.indices(&run.moved([x, y])));
            }
            for span in &effect.openings {
                for cut in self.fences.under(&span.moved([x, y])) {
                    self.fences.remove(cut);
                    let nearer: Run = Run::cell(cut.nearer_cell());
                    self.gaps.open(self.cells.indices(&nearer));
                }
            }
            for cut in &effect.cuts {
                let from: [i64; 2] = add(cut.from, [x, y]);
                self.fences.add(Crossing { from, ..*cut })?;
            }
            for patch in &effect.patches {
                if let Some(at) = self.cells.index(add(patch.cell, [x, y])) {
                    self.gaps.add(at, patch)?;
                }
            }
            let shifted = |outline: &Rc<Outline>| (outline.clone(), [x as i32, y as i32]);
            self.placements
                .slender
                .extend(effect.slender.iter().map(shifted));
        }
        let spread = |run: &Run| Run {
            xs: run.xs.start + x..run.xs.end + x + count - 1,
            y: run.y + y,
        };
        for patch in &effect.door_patches {
            for at in self.cells.indices(&spread(&Run::cell(patch.cell))) {
                self.gaps.add_door(at, patch)?;
            }
        }
        for slip in &effect.slips {
            for run in &slip.runs {
                let taken: Range<usize> = self.cells.indices(&spread(run));
                self.rasteriser.work.spend(ENTRY + taken.len() as u64)?;
                self.slips.push((slip.clone(), taken));
            }
        }
        each!(for (run, brush) in &effect.runs {
            self.cells.paint(self.cells.indices(&spread(run)), *brush)?;
        });
        self.take_stock(|inventory, _, cells| {
            each!(for (run, list) in &effect.marks {
                inventory.paint(cells.indices(&spread(run)), *list)?;
            });
            Ok(())
        });
        Ok(())
    }

    /// Lays the objects of one layer, each with its figures. Those that open walls come last.
    pub fn lay(
        &mut self,
        objects: impl Iterator<Item = Result<(Object, Vec<Figure>)>>,
    ) -> Result<()> {
        let widen = |own: &Range<i64>| own.start - 1..own.end + 1;
        let window: Window = self.cells.window.each_ref().map(widen);
        let mut opening: Vec<Effect> = Vec::new();
        for object in objects {
            let (mut object, figures) = object?;
            let effect: Result<Effect> = self.effect(&figures, false, &window);
            let effect: Effect = effect.map_err(|problem| problem.near(&object.label))?;
            self.take_stock(|inventory, rasteriser, cells| {
                inventory.add(&object, &figures[0], &cells.window, &mut rasteriser.names)
            });
            object.middle = if effect.body.names.is_empty() {
                figures[0].shape.outline(self.rasteriser.cell).middle()
            } else {
                effect.body.middle
            };
            self.place(&effect, [0, 0], object)?;
            if effect.opened.is_empty() {
                self.print(&effect, [0, 0], 1)?;
            } else {
                opening.push(effect);
            }
        }
        for effect in &opening {
            self.print(effect, [0, 0], 1)?;
        }
        Ok(())
    }

    /// The cell under a pixel, if it is in the window.
    pub fn cell_at(&self, pixel: Point) -> Option<usize> {
        let point: Outline = Shape::rectangle(pixel, [0.0; 2]).outline(self.rasteriser.cell);
        self.cells.index(cell_of(point.middle()))
    }

    /// Keeps what is needed later of an object, or of a door among the tiles.
    fn place(&mut self, effect: &Effect, [x, y]: [i64; 2], object: Object) -> Result<()> {
        if effect.has_unnamed_shape {
            self.unnamed_shape
                .get_or_insert_with(|| object.label.clone());
        }
        let body = &effect.body;
        let runs = body.runs.iter().map(|run| run.moved([x, y]));
        let cells = runs.map(|run| self.cells.indices(&run));
        let [col, row] = if object.id.is_some() {
            cell_of(object.middle)
        } else {
            [body.home[0] + x, body.home[1] + y]
        };
        let home = self.cells.index([col, row]);
        let is_lost = body.roles.stands
            || object.id.is_some()
                && body.roles.meets
                && !body.roles.wall
                && cells.clone().all(|run| run.is_empty());
        if home.is_none() && is_lost {
            return Err(problem!(
                "{} is outside the map",
                object.label,
                help = "move it onto the map"
            ));
        }
        let is_linked = |(portal, _): &(String, String)| body.names.contains(portal);
        let keeps_cells = body.roles.door || self.settings.linked_portals.iter().any(is_linked);
        let cells = cells.filter(|_| keeps_cells);
        let count: u64 = cells.clone().map(|run| run.len() as u64).sum();
        let work: u64 = 4 * ITEM + ENTRY * count + object.label.len() as u64;
        self.rasteriser.work.spend(work)?;
        let cells: Vec<usize> = cells.flatten().collect();
        self.placements.all.push(Placed {
            object,
            body: body.clone(),
            shift: [x, y],
            home,
            cells,
        });
        Ok(())
    }

    pub fn finish(mut self, format: &'static str) -> Result<Sheet> {
        let settings = self.settings;
        self.cells.window = self.cells.whole();
        let names = self.rasteriser.names.finish()?;
        for (slip, taken) in &self.slips {
            slip.refuse(taken.clone(), &self.cells, settings)?;
        }
        if let Some(label) = &self.unnamed_shape {
            refuse_unnamed_shape(label, settings)?;
        }
        let pieces = self.placements.link(settings, &mut self.cells)?;
        for layer in &self.parallax {
            layer.refuse(&self.placements, settings)?;
        }
        let (cells, fences, gaps) = (&self.cells, &mut self.fences, &mut self.gaps);
        let is_open = |cell: [i64; 2]| cells.is_open(cell, settings);
        let placements: &Placements = &self.placements;
        placements.refuse_wrong_sides(is_open, &mut self.rasteriser.work)?;
        placements.refuse_fenced_doors(fences, settings, is_open)?;
        let narrow_moves: usize = gaps.bar(cells, fences, settings)?;
        gaps.refuse_bypass(cells, fences, settings)?;
        let movement: Movement = settings.movement;
        if movement.diagonals == Diagonals::Never {
            self.cells.sheet.thin_walls = fences.thin_walls(movement, is_open);
        } else {
            self.close(self.fences.straight_stand_ins(movement, is_open))?;
            let is_open = |cell: [i64; 2]| self.cells.is_open(cell, settings);
            self.close(self.fences.diagonal_stand_ins(movement, is_open))?;
        }
        let mut sheet = self.cells.finish(settings).named(format);
        sheet.pieces = pieces;
        sheet.notes.narrow_moves = narrow_moves;
        sheet.contents = self.inventory.map(|kept| kept.map(Inventory::finish));
        sheet.places = Places::Editor(self.origin, self.placements.labels());
        sheet.notes.other_names = names;
        Ok(sheet)
    }

    fn close(&mut self, cells: Vec<[i64; 2]>) -> Result<()> {
        let brush = self.cells.brush(Paint {
            wall: Some(true),
            ..Paint::default()
        });
        for run in cells.into_iter().map(Run::cell) {
            self.cells.paint(self.cells.indices(&run), brush)?;
        }
        Ok(())
    }
}

fn refuse_unnamed_shape(label: &str, settings: &Settings) -> Result<()> {
    let with_shapes = |list: &Option<Vec<String>>| {
        let named = list.iter().flatten().map(String::as_str);
        quoted_list(named.chain([TILE_SHAPE]))
    };
    let cause: &str = "tiles have collision shapes that no setting names";
    let mut problem: Problem = Problem::new(cause, "if they are walls").near(label);
    problem = problem.set("wall", with_shapes(&settings.wall));
    // Where a cell needs a floor, a shape that is called `floor` would open the cells under it.
    if settings.needs_floor() {
        problem = problem.set("other", "\"wall\"");
        return settings.doubt(TILE_SHAPE, "they are neither walls nor `floor`", || problem);
    }
    Err(problem
        .or("if the player walks through them")
        .set("floor", with_shapes(&settings.floor)))
}
