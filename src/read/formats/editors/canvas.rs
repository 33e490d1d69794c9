//! An editor's map while its layers are laid on it, the lowest first.

use super::cells::{Cells, Paint};
use super::fences::Fences;
use super::figure::{Figure, Object};
use super::footprint::{Cut, Run, Span, Window};
use super::inventory::Inventory;
use super::names::TILE_SHAPE;
use super::placements::{Placed, Placements};
use super::shape::{Point, Shape, cell_of};
use super::stamp::{Own, Press, Stamp};
use super::work::{ENTRY, ITEM, Work};
use crate::grid::movement::Diagonals;
use crate::read::limits::Purpose;
use crate::read::problem::Problem;
use crate::read::settings::Settings;
use crate::read::sheet::defaults::NONE;
use crate::read::sheet::{Places, Sheet};
use crate::read::source::Input;

pub struct Canvas<'a> {
    settings: &'a Settings,
    pub cells: Cells,
    pub press: Press<'a>,
    fences: Fences,
    placements: Placements,
    /// `None` where nobody will ask for the `MAP`. The error says why the map can have none.
    inventory: Option<Result<Inventory, Problem>>,
    /// The x and y that the editor shows for the first cell.
    origin: [i64; 2],
    /// The first tile or object that has a collision shape without a role.
    unnamed_shape: Option<String>,
}

impl<'a> Canvas<'a> {
    /// `cell` is a cell's size in pixels.
    pub fn new(
        [cols, rows]: [usize; 2],
        cell: Point,
        origin: [i64; 2],
        input: &Input<'a>,
    ) -> Result<Self, Problem> {
        let sheet = Sheet::blank(NONE, rows, cols, input)?;
        Ok(Self {
            settings: input.settings,
            inventory: (input.purpose == Purpose::Embed || input.settings.puzzle.is_some())
                .then(|| Inventory::new(sheet.size)),
            fences: Fences::new(sheet.size),
            cells: Cells::new(sheet),
            press: Press::new(input.settings, cell, Work::new(rows * cols)),
            placements: Placements::default(),
            origin,
            unnamed_shape: None,
        })
    }

    pub fn warn(&mut self, warning: Problem) {
        self.cells.sheet.notes.warnings.push(warning);
    }

    /// Warns of a wall layer whose offset is between half a cell and one. Its walls then miss the cells along one edge,
    /// though the gap is too narrow for a player.
    pub fn doubt_offset(&mut self, layer: &str, offset: Point) {
        let leaves_gap = |axis: usize| {
            let cells = offset[axis] / self.press.cell[axis];
            (0.5..1.0).contains(&cells) || -1.0 < cells && cells < -0.5
        };
        if leaves_gap(0) || leaves_gap(1) {
            let cause = format!(
                "{layer} is moved so far that its walls miss the cells along one edge, where a route may pass them"
            );
            self.warn(Problem::new(cause, "move it by less than half a cell"));
        }
    }

    /// The stamp of a tile, drawn as it is on the cell (0, 0).
    pub fn tile(&mut self, figures: &[Figure]) -> Result<Stamp, Problem> {
        let reach: Window = self.cells.whole().map(|side| -side.end..side.end + 1);
        self.stamp(figures, true, &reach)
    }

    fn stamp(
        &mut self,
        figures: &[Figure],
        is_tile: bool,
        window: &Window,
    ) -> Result<Stamp, Problem> {
        let mut stamp = self
            .press
            .stamp(figures, is_tile, window, &mut self.cells)?;
        self.take_stock(|inventory, press, _| {
            stamp.marks = inventory.marks(figures, press.cell, window, &mut press.names)?;
            Ok(())
        });
        Ok(stamp)
    }

    /// Updates the inventory. After its first problem it is dropped, and only that problem is kept.
    fn take_stock(
        &mut self,
        work: impl FnOnce(&mut Inventory, &mut Press<'a>, &Cells) -> Result<(), Problem>,
    ) {
        if let Some(Ok(inventory)) = &mut self.inventory
            && work(inventory, &mut self.press, &self.cells).is_err()
        {
            let cause = "the map has too many objects, different tiles or different stacks of them to give them all to its rules";
            self.inventory = Some(Err(Problem::new(
                cause,
                "split it, or take out the layers that only adorn it",
            )));
        }
    }

    /// Puts a tile on each cell of a run.
    pub fn put(&mut self, stamp: &Stamp, Run { xs, y }: Run) -> Result<(), Problem> {
        if stamp.is_plain && !stamp.own.roles.stands && !stamp.has_unnamed_shape {
            self.print(stamp, [xs.start, y], xs.end - xs.start)
        } else {
            xs.into_iter().try_for_each(|x| self.put_one(stamp, [x, y]))
        }
    }

    fn put_one(&mut self, stamp: &Stamp, [x, y]: [i64; 2]) -> Result<(), Problem> {
        self.print(stamp, [x, y], 1)?;
        let Own { roles, home, .. } = *stamp.own;
        if stamp.has_unnamed_shape && self.unnamed_shape.is_none()
            || roles.door && !stamp.is_plain
            || roles.stands && self.cells.index([home[0] + x, home[1] + y]).is_none()
        {
            let label = format!(
                "the tile at x {}, y {}",
                self.origin[0] + x,
                self.origin[1] + y
            );
            self.place(
                stamp,
                [x, y],
                Object {
                    label,
                    ..Object::default()
                },
            )?;
        }
        Ok(())
    }

    /// Only a plain stamp can be printed on more than one cell at a time.
    fn print(&mut self, stamp: &Stamp, [x, y]: [i64; 2], count: i64) -> Result<(), Problem> {
        self.press.names.count(stamp.tally, count as usize);
        let moved = |cell: [i64; 2]| [cell[0] + x, cell[1] + y];
        if !stamp.is_plain {
            self.press.work.spend(stamp.work)?;
            for span in &stamp.gaps {
                self.fences.open(&Span {
                    origin: moved(span.origin),
                    ..*span
                });
            }
            for cut in &stamp.cuts {
                self.fences.add(Cut {
                    from: moved(cut.from),
                    ..*cut
                })?;
            }
            for outline in &stamp.slender {
                self.placements
                    .slender
                    .push((outline.clone(), [x as i32, y as i32]));
            }
        }
        let spread = |run: &Run| Run {
            xs: run.xs.start + x..run.xs.end + x + count - 1,
            y: run.y + y,
        };
        let mut runs = &stamp.runs[..];
        while let [(run, brush), later @ ..] = runs {
            self.cells.paint(self.cells.indices(&spread(run)), *brush)?;
            runs = later;
        }
        self.take_stock(|inventory, _, cells| {
            let mut marks = &stamp.marks[..];
            while let [(run, list), later @ ..] = marks {
                inventory.paint(cells.indices(&spread(run)), *list)?;
                marks = later;
            }
            Ok(())
        });
        Ok(())
    }

    /// Lays the objects of one layer, each with its figures. Those that open walls come last.
    pub fn lay(
        &mut self,
        objects: impl Iterator<Item = Result<(Object, Vec<Figure>), Problem>>,
    ) -> Result<(), Problem> {
        let window = self
            .cells
            .window
            .clone()
            .map(|side| side.start - 1..side.end + 1);
        let mut opening: Vec<Stamp> = Vec::new();
        for object in objects {
            let (mut object, figures) = object?;
            let stamp = self
                .stamp(&figures, false, &window)
                .map_err(|problem| problem.near(&object.label))?;
            self.take_stock(|inventory, press, cells| {
                inventory.add(
                    &object,
                    &figures[0],
                    press.cell,
                    &cells.window,
                    &mut press.names,
                )
            });
            object.middle = if stamp.own.names.is_empty() {
                figures[0].shape.outline(self.press.cell).middle()
            } else {
                stamp.own.middle
            };
            self.place(&stamp, [0, 0], object)?;
            if stamp.gaps.is_empty() && !stamp.own.roles.opens {
                self.print(&stamp, [0, 0], 1)?;
            } else {
                opening.push(stamp);
            }
        }
        for stamp in &opening {
            self.print(stamp, [0, 0], 1)?;
        }
        Ok(())
    }

    /// The cell under a pixel, if it is in the window.
    pub fn cell_at(&self, pixel: Point) -> Option<usize> {
        self.cells.index(cell_of(
            Shape::rectangle(pixel, [0.0; 2])
                .outline(self.press.cell)
                .middle(),
        ))
    }

    /// Keeps what is needed later of an object, or of a door among the tiles.
    fn place(&mut self, stamp: &Stamp, [x, y]: [i64; 2], object: Object) -> Result<(), Problem> {
        if stamp.has_unnamed_shape {
            self.unnamed_shape
                .get_or_insert_with(|| object.label.clone());
        }
        let own = &stamp.own;
        let cells = || {
            own.runs
                .iter()
                .map(|run| self.cells.indices(&run.moved([x, y])))
        };
        let [col, row] = if object.id.is_some() {
            cell_of(object.middle)
        } else {
            [own.home[0] + x, own.home[1] + y]
        };
        let home = self.cells.index([col, row]);
        let is_lost = own.roles.stands
            || object.id.is_some()
                && own.roles.meets
                && !own.roles.wall
                && cells().all(|run| run.is_empty());
        if home.is_none() && is_lost {
            return Err(Problem::new(
                format!("{} is outside the map", object.label),
                "move it onto the map",
            ));
        }
        let is_linked = |(portal, _): &(String, String)| own.names.contains(portal);
        let keeps_cells = own.roles.door || self.settings.linked_portals.iter().any(is_linked);
        let count: usize = if keeps_cells {
            cells().map(|run| run.len()).sum()
        } else {
            0
        };
        self.press
            .work
            .spend(4 * ITEM + ENTRY * count as u64 + object.label.len() as u64)?;
        let cells = if keeps_cells {
            cells().flatten().collect()
        } else {
            Vec::new()
        };
        self.placements.all.push(Placed {
            object,
            own: own.clone(),
            shift: [x, y],
            home,
            cells,
        });
        Ok(())
    }

    pub fn finish(mut self, format: &'static str) -> Result<Sheet, Problem> {
        let settings = self.settings;
        self.cells.window = self.cells.whole();
        let names = self.press.names.finish()?;
        let mut warnings: Vec<Problem> = self.press.names.warnings().collect();
        if let Some(label) = &self.unnamed_shape {
            warnings.push(unnamed_shape(label, settings));
        }
        let pieces = self
            .placements
            .link(settings, &mut self.cells, &mut warnings)?;
        let is_open = |cell: [i64; 2]| self.cells.is_open(cell, settings);
        self.placements
            .refuse_wrong_sides(is_open, &mut self.press.work)?;
        if let Some(doubt) = self.placements.fenced_door(&self.fences, settings, is_open) {
            warnings.push(doubt);
        }

        let movement = settings.movement;
        if movement.diagonals == Diagonals::Never {
            self.cells.sheet.thin_walls = self.fences.thin_walls(movement, is_open);
        } else {
            self.close(self.fences.straight_stand_ins(movement, is_open))?;
            self.close(
                self.fences
                    .diagonal_stand_ins(movement, |cell| self.cells.is_open(cell, settings)),
            )?;
        }
        let mut sheet = self.cells.finish(settings).named(format);
        sheet.pieces = pieces;
        sheet.contents = self
            .inventory
            .map(|inventory| inventory.map(Inventory::finish));
        sheet.places = Places::Editor(self.origin, self.placements.labels());
        sheet.notes.other_names = names;
        sheet.notes.warnings.extend(warnings);
        Ok(sheet)
    }

    fn close(&mut self, cells: Vec<[i64; 2]>) -> Result<(), Problem> {
        let brush = self.cells.brush(Paint {
            wall: Some(true),
            ..Paint::default()
        });
        cells.into_iter().try_for_each(|cell| {
            self.cells
                .paint(self.cells.indices(&Run::cell(cell)), brush)
        })
    }
}

fn unnamed_shape(label: &str, settings: &Settings) -> Problem {
    let help = if settings.wall.is_some() {
        format!(
            "if they are walls, name `{TILE_SHAPE}` or their class in `wall`; if not, in `floor`"
        )
    } else {
        format!(
            "if they are walls, name `{TILE_SHAPE}` or their class in `wall`, with all other walls, since a cell without a name is then floor; if not, in `floor`"
        )
    };
    Problem::new(
        "tiles have collision shapes that no setting names, so a route passes through them",
        help,
    )
    .near(label)
}
