//! What a tile or an object does to the cells. It is worked out once, and a tile's is then put wherever the tile is.

use super::cells::{Brush, Cells, Paint};
use super::figure::Figure;
use super::footprint::{Cut, Footprint, Run, STRAIGHT_LINES, Span, Window};
use super::inventory::List;
use super::names::{Names, TILE_SHAPE, Tally, spelling};
use super::shape::{Outline, Point, Spot, Transform, cell_of};
use super::work::{ENTRY, ITEM, Work};
use crate::grid::direction::Direction;
use crate::grid::movement::Diagonals;
use crate::read::problem::Problem;
use crate::read::settings::Settings;
use std::collections::HashSet;
use std::rc::Rc;

pub struct Stamp {
    pub tally: Tally,
    /// In the order of painting.
    pub runs: Vec<(Run, Brush)>,
    /// The cells of all its names, for the inventory.
    pub marks: Vec<(Run, List)>,
    /// The lines that its walls cut.
    pub cuts: Vec<Cut>,
    /// The outlines of its walls that may pass through a cell and leave it open.
    pub slender: Vec<Rc<Outline>>,
    /// Where it takes thin walls away.
    pub gaps: Vec<Span>,
    pub own: Rc<Own>,
    pub has_wall: bool,
    /// It has a collision shape for which no name says whether it is a wall.
    pub has_unnamed_shape: bool,
    /// It paints no more than one cell, and does nothing else.
    pub is_plain: bool,
    /// What one use of it costs, in the units of `Work`.
    pub work: u64,
}

/// The tile or the object itself, apart from its collision shapes.
#[derive(Default)]
pub struct Own {
    /// Its declared names.
    pub names: Vec<String>,
    pub roles: Roles,
    /// The middle of its outline, and the cell on which it stands.
    pub middle: Spot,
    pub home: [i64; 2],
    pub holds_centre: bool,
    /// The cells that it covers, if it has a name for them that is no wall.
    pub runs: Vec<Run>,
    /// The lines that it covers, if it is a door.
    pub spans: Vec<Span>,
}

/// What a figure's names make of it.
#[derive(Clone, Copy, Default)]
pub struct Roles {
    pub wall: bool,
    pub opens: bool,
    pub door: bool,
    /// It stands on one cell: a start, a key, an item or a portal's target.
    pub stands: bool,
    /// A move that crosses it must meet it: a door, a goal, a portal, a one-way cell or a cost.
    pub meets: bool,
    /// Some name of it has a role beyond a floor and a cost.
    pub acts: bool,
}

/// Makes stamps.
pub struct Press<'a> {
    settings: &'a Settings,
    /// A cell's width and height in pixels.
    pub cell: Point,
    standing: HashSet<&'a str>,
    doors: HashSet<&'a str>,
    pub names: Names<'a>,
    pub work: Work,
}

impl<'a> Press<'a> {
    pub fn new(settings: &'a Settings, cell: Point, work: Work) -> Self {
        let seconds = settings
            .doors
            .iter()
            .chain(&settings.portals)
            .map(|(_, second)| second);
        let standing = settings
            .start
            .iter()
            .flatten()
            .chain(&settings.items)
            .chain(&settings.collect)
            .chain(seconds);
        Self {
            settings,
            cell,
            standing: standing.map(String::as_str).collect(),
            doors: settings.door_symbols().map(String::as_str).collect(),
            names: Names::new(settings),
            work,
        }
    }

    pub fn roles(&self, names: &[String]) -> Roles {
        let mut roles = Roles::default();
        for name in names {
            let stands = self.standing.contains(name.as_str());
            roles.stands |= stands;
            roles.door |= self.doors.contains(name.as_str());
            for key in self.settings.keys_of(name) {
                roles.wall |= key.name == "wall";
                roles.opens |= key.name == "opens";
                roles.meets |= !stands && !matches!(key.name, "wall" | "floor" | "opens");
                roles.acts |= !matches!(key.name, "floor" | "costs" | "one-way" | "opens");
            }
        }
        roles
    }

    /// `window` holds all the cells that matter. A tile of a layer is drawn as on the cell (0, 0).
    pub fn stamp(
        &mut self,
        figures: &[Figure],
        is_tile: bool,
        window: &Window,
        cells: &mut Cells,
    ) -> Result<Stamp, Problem> {
        let mut stamp = Stamp {
            tally: self.names.tally(),
            runs: Vec::new(),
            marks: Vec::new(),
            cuts: Vec::new(),
            slender: Vec::new(),
            gaps: Vec::new(),
            own: Rc::default(),
            has_wall: false,
            has_unnamed_shape: false,
            is_plain: true,
            work: 0,
        };
        for (index, figure) in figures.iter().enumerate() {
            let named = figure
                .names
                .iter()
                .filter(|name| !name.is_empty())
                .map(|name| ITEM + name.len() as u64);
            self.work
                .spend(named.sum::<u64>() + 2 * figure.shape.points() as u64)?;
            let names = self.names.add(stamp.tally, &figure.names);
            let is_own = index == 0;
            if names.is_empty() {
                stamp.has_unnamed_shape |=
                    figure.names.iter().any(|name| name == TILE_SHAPE) && !stamp.own.roles.acts;
                continue;
            }
            let laid = self.add(figure, names, is_tile && is_own, window, cells, &mut stamp)?;
            if is_own {
                stamp.own = Rc::new(laid);
            }
        }
        let length = |(run, _): &(Run, Brush)| {
            (run.xs.end.min(window[0].end) - run.xs.start.max(window[0].start)).max(1) as u64
        };
        let gap = |span: &Span| {
            (span.held().end - span.held().start).clamp(1, window[0].end.max(window[1].end)) as u64
        };
        stamp.work = stamp
            .runs
            .iter()
            .map(length)
            .chain(stamp.gaps.iter().map(gap))
            .sum::<u64>()
            + ENTRY * (stamp.runs.len() + stamp.cuts.len() + stamp.slender.len()) as u64 / 2;
        stamp.is_plain = stamp.cuts.is_empty()
            && stamp.slender.is_empty()
            && stamp.gaps.is_empty()
            && stamp.runs.len() <= 3
            && stamp
                .runs
                .iter()
                .all(|(run, _)| *run == stamp.runs[0].0 && run.xs.end - run.xs.start == 1);
        Ok(stamp)
    }

    /// Adds a figure with these declared names. A tile that `keeps_cell` stands on its own cell if it covers that.
    fn add(
        &mut self,
        figure: &Figure,
        names: Vec<String>,
        keeps_cell: bool,
        window: &Window,
        cells: &mut Cells,
        stamp: &mut Stamp,
    ) -> Result<Own, Problem> {
        let roles = self.roles(&names);
        let outline = figure.shape.outline(self.cell);
        self.work.spend(ENTRY * outline.corners.len() as u64)?;
        let footprint = Footprint::of(
            &outline,
            self.settings.movement.diagonals,
            window,
            &mut self.work,
        )?;
        let middle = outline.middle();
        let holds_own = keeps_cell
            && footprint
                .held
                .iter()
                .any(|run| run.y == 0 && run.xs.contains(&0));
        let home = if holds_own { [0, 0] } else { cell_of(middle) };
        let (is_box, holds_centre) = (outline.is_upright_box(), !footprint.held.is_empty());

        let exits = self.exits(figure, &names);
        let (standing, wide): (Vec<String>, Vec<String>) = names
            .iter()
            .cloned()
            .partition(|name| self.standing.contains(name.as_str()));
        let (walls, others): (Vec<String>, Vec<String>) = wide
            .into_iter()
            .partition(|name| self.settings.names("wall", name));
        let mut paint = |runs: &[Run], paint: Paint| {
            let brush = cells.brush(paint);
            stamp
                .runs
                .extend(runs.iter().map(|run| (run.clone(), brush)));
        };

        // A tile that opens keeps the railings among its collision shapes, unless they are the door itself.
        let tile = stamp.own.roles;
        if roles.wall && !tile.opens {
            let speck = [Run::cell(home)];
            paint(
                if footprint.is_speck {
                    &speck
                } else {
                    &footprint.held
                },
                Paint {
                    names: walls,
                    wall: Some(true),
                    exits: 0,
                },
            );
        }
        let mut runs = Vec::new();
        if !others.is_empty() || roles.opens {
            runs.clone_from(&footprint.held);
            if roles.meets {
                let cuts = footprint
                    .cuts
                    .iter()
                    .filter(|cut| cut.way < STRAIGHT_LINES || !is_box || !holds_centre);
                runs.extend(cuts.map(|cut| Run::cell(cut.nearer_cell())));
            }
            let is_covered = runs
                .iter()
                .any(|run| run.y == home[1] && run.xs.contains(&home[0]));
            if !is_covered && (runs.is_empty() || is_box && !keeps_cell) {
                runs.push(Run::cell(home));
            }
            paint(
                &runs,
                Paint {
                    names: others,
                    wall: roles.opens.then_some(false),
                    exits,
                },
            );
        }
        if roles.stands {
            paint(
                &[Run::cell(home)],
                Paint {
                    names: standing,
                    wall: None,
                    exits,
                },
            );
        }

        if roles.wall && !roles.opens && !(tile.opens && tile.door) {
            stamp.has_wall = true;
            stamp.cuts.extend(&footprint.cuts);
            if !(is_box && holds_centre) {
                stamp.slender.push(Rc::new(outline));
            }
        }
        if roles.opens {
            stamp.gaps.extend(&footprint.spans);
        }
        let spans = if roles.door {
            footprint.spans
        } else {
            Vec::new()
        };
        Ok(Own {
            names,
            roles,
            middle,
            home,
            holds_centre,
            runs,
            spans,
        })
    }

    /// The ways in which a figure's one-way names let a cell be left.
    fn exits(&self, figure: &Figure, names: &[String]) -> u8 {
        let mut all = 0;
        for (name, exits) in self
            .settings
            .one_way
            .iter()
            .filter(|(name, _)| names.contains(name))
        {
            let turns = figure
                .turning
                .iter()
                .any(|turning| spelling(turning) == *name);
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| exits >> way as u8 & 1 != 0)
            {
                all |= 1
                    << if turns {
                        self.turned(way, figure.shape.transform)
                    } else {
                        way
                    } as u8;
            }
        }
        all
    }

    /// The move that is nearest to what a transform makes of a direction.
    fn turned(&self, way: Direction, transform: Transform) -> Direction {
        let unit = |way: Direction| {
            let (down, right) = way.offset();
            let length = (right as f64).hypot(down as f64);
            [right as f64 / length, down as f64 / length]
        };
        let [x, y] = transform.direction(unit(way));
        let nearness = |way: &Direction| unit(*way)[0] * x + unit(*way)[1] * y;
        let is_straight = |way: Direction| unit(way).contains(&0.0);
        let has_diagonals = self.settings.movement.diagonals != Diagonals::Never;
        let moves = Direction::ALL
            .into_iter()
            .filter(|&other| has_diagonals || is_straight(other) == is_straight(way));
        moves
            .max_by(|first, second| nearness(first).total_cmp(&nearness(second)))
            .unwrap_or(way)
    }
}
