//! Turns figures into an `Effect`: the cells to paint and the lines to cut, by the roles of their names.

use super::effect::{Body, Effect, Roles};
use super::figure::Figure;
use super::footprint::{Crossing, Footprint, Run, STRAIGHT_LINES, Span, Window};
use super::names::{Names, TILE_SHAPE, spelling};
use super::patch::Patch;
use super::shape::{Outline, Point, Spot, Transform, cell_of};
use super::slips::Slip;
use super::surface::{Brush, Paint, Surface};
use super::work::{ENTRY, ITEM, Work};
use crate::grid::{Diagonals, Direction};
use crate::read::{Result, Settings};
use std::collections::HashSet;
use std::rc::Rc;

pub struct Rasteriser<'a> {
    settings: &'a Settings,
    /// A cell's width and height in pixels.
    pub cell: Point,
    standing: HashSet<&'a str>,
    doors: HashSet<&'a str>,
    pub names: Names<'a>,
    pub work: Work,
    /// The first name that has borne on the proof, since this was last cleared.
    pub used: Option<String>,
}

/// A figure among the cells.
struct Laid {
    body: Body,
    outline: Outline,
    footprint: Footprint,
    /// It is a tile of a layer, which stands on its own cell if it covers that.
    keeps_cell: bool,
}

impl<'a> Rasteriser<'a> {
    pub fn new(settings: &'a Settings, cell: Point, work: Work) -> Self {
        let pairs = settings.doors.iter().chain(&settings.portals);
        let seconds = pairs.map(|pair| &pair.1);
        let things = settings.items.iter().chain(&settings.collect);
        let standing = settings.start.iter().flatten().chain(things).chain(seconds);
        Self {
            settings,
            cell,
            standing: standing.map(String::as_str).collect(),
            doors: settings.door_symbols().map(String::as_str).collect(),
            names: Names::new(settings),
            work,
            used: None,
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
    pub fn effect(
        &mut self,
        figures: &[Figure],
        is_tile: bool,
        window: &Window,
        cells: &mut Surface,
    ) -> Result<Effect> {
        let mut effect = Effect {
            tally: self.names.tally(),
            ..Effect::default()
        };
        for (index, figure) in figures.iter().enumerate() {
            let named = figure.names.iter().filter(|name| !name.is_empty());
            let work: u64 = named.map(|name| ITEM + name.len() as u64).sum();
            self.work.spend(work + 2 * figure.shape.points() as u64)?;
            let (names, slips) = self.names.add(effect.tally, &figure.names);
            for slip in slips {
                let runs =
                    Footprint::touched(&figure.shape.outline(self.cell), window, &mut self.work)?;
                effect.slips.push(Rc::new(Slip { runs, ..slip }));
            }
            let is_body = index == 0;
            if names.is_empty() {
                effect.has_unnamed_shape |=
                    figure.names.iter().any(|name| name == TILE_SHAPE) && !effect.body.roles.acts;
                continue;
            }
            if self.used.is_none() {
                let mut mattering = names.iter().filter(|name| self.settings.matters(name));
                self.used = mattering.next().cloned();
            }
            let laid: Laid = self.lay(figure, names, is_tile && is_body, window)?;
            let exits = self.exits(figure, &laid.body.names);
            let runs: Vec<Run> = self.paint(&laid, exits, cells, &mut effect);
            let body: Body = self.cut(laid, runs, window, &mut effect)?;
            if is_body {
                effect.body = Rc::new(body);
            }
        }
        let length = |(run, _): &(Run, Brush)| {
            (run.xs.end.min(window[0].end) - run.xs.start.max(window[0].start)).max(1) as u64
        };
        let opened = |span: &Span| {
            (span.held().end - span.held().start).clamp(1, window[0].end.max(window[1].end)) as u64
        };
        let entries: usize = effect.runs.len() + effect.cuts.len() + effect.slender.len();
        effect.work = effect.runs.iter().map(length).sum::<u64>()
            + effect.openings.iter().map(opened).sum::<u64>()
            + ENTRY * entries as u64 / 2;
        let is_one_cell = |run: &Run| run.xs.end - run.xs.start == 1;
        let is_small = |slip: &Rc<Slip>| matches!(&slip.runs[..], [run] if is_one_cell(run));
        let is_first = |(run, _): &(Run, Brush)| *run == effect.runs[0].0 && is_one_cell(run);
        effect.is_plain = effect.cuts.is_empty()
            && effect.slender.is_empty()
            && effect.patches.is_empty()
            && effect.opened.is_empty()
            && effect.runs.len() <= 3
            && effect.slips.iter().all(is_small)
            && effect.runs.iter().all(is_first);
        Ok(effect)
    }

    /// Holds a figure with these declared names against the cells.
    fn lay(
        &mut self,
        figure: &Figure,
        names: Vec<String>,
        keeps_cell: bool,
        window: &Window,
    ) -> Result<Laid> {
        let outline: Outline = figure.shape.outline(self.cell);
        self.work.spend(ENTRY * outline.corners.len() as u64)?;
        let diagonals: Diagonals = self.settings.movement.diagonals;
        let footprint = Footprint::of(&outline, diagonals, window, &mut self.work)?;
        let holds_own: bool = keeps_cell && footprint.held.iter().any(|run| run.holds([0, 0]));
        let middle: Spot = outline.middle();
        let body = Body {
            roles: self.roles(&names),
            names,
            middle,
            home: if holds_own { [0, 0] } else { cell_of(middle) },
            holds_centre: !footprint.held.is_empty(),
            ..Body::default()
        };
        Ok(Laid {
            body,
            outline,
            footprint,
            keeps_cell,
        })
    }

    /// Paints a figure's names on its cells. Gives the cells of those names that neither are walls nor stand on one cell.
    fn paint(&self, laid: &Laid, exits: u8, cells: &mut Surface, effect: &mut Effect) -> Vec<Run> {
        let Laid {
            body, footprint, ..
        } = laid;
        let (roles, home): (Roles, Run) = (body.roles, Run::cell(body.home));
        let stands = |name: &String| self.standing.contains(name.as_str());
        let (standing, wide): (Vec<_>, Vec<_>) = body.names.iter().cloned().partition(stands);
        let is_wall = |name: &String| self.settings.names("wall", name);
        let (walls, others): (Vec<_>, Vec<_>) = wide.into_iter().partition(is_wall);
        let mut paint = |runs: &[Run], names: Vec<String>, wall: Option<bool>, exits: u8| {
            let fills: bool = wall == Some(true) && laid.outline.fills_cells();
            let brush: Brush = cells.brush(Paint {
                names,
                wall,
                fills,
                exits,
            });
            effect
                .runs
                .extend(runs.iter().map(|run| (run.clone(), brush)));
        };
        // A tile that opens keeps the railings among its collision shapes, unless they are the door itself.
        if roles.wall && !effect.body.roles.opens {
            let speck: &[Run] = std::slice::from_ref(&home);
            paint(
                if footprint.is_speck {
                    speck
                } else {
                    &footprint.held
                },
                walls,
                Some(true),
                0,
            );
        }
        let mut runs: Vec<Run> = Vec::new();
        if !others.is_empty() || roles.opens {
            let is_box: bool = laid.outline.is_upright_box();
            let counts =
                |cut: &&Crossing| cut.way < STRAIGHT_LINES || !is_box || !body.holds_centre;
            let cuts = footprint.cuts.iter().filter(|_| roles.meets).filter(counts);
            runs.clone_from(&footprint.held);
            runs.extend(cuts.map(|cut| Run::cell(cut.nearer_cell())));
            let is_covered: bool = runs.iter().any(|run| run.holds(body.home));
            if !is_covered && (runs.is_empty() || is_box && !laid.keeps_cell) {
                runs.push(home.clone());
            }
            paint(&runs, others, roles.opens.then_some(false), exits);
        }
        if roles.stands {
            paint(&[home], standing, None, exits);
        }
        runs
    }

    /// Adds what a figure does to the lines between the cells, given the `runs` that it has painted.
    fn cut(
        &mut self,
        laid: Laid,
        runs: Vec<Run>,
        window: &Window,
        effect: &mut Effect,
    ) -> Result<Body> {
        let (mut body, outline, footprint) = (laid.body, laid.outline, laid.footprint);
        let (roles, tile): (Roles, Roles) = (body.roles, effect.body.roles);
        if roles.door {
            effect.door_patches.extend(self.patches(&outline, window)?);
            body.spans.clone_from(&footprint.spans);
        }
        if roles.opens {
            effect.opened.extend_from_slice(&runs);
            effect.openings.extend(&footprint.spans);
        } else if roles.wall && !(tile.opens && tile.door) {
            if !(outline.fills_cells() || tile.opens && body.holds_centre) {
                effect.patches.extend(self.patches(&outline, window)?);
            }
            effect.cuts.extend(&footprint.cuts);
            if !(outline.is_upright_box() && body.holds_centre) {
                effect.slender.push(Rc::new(outline));
            }
        }
        Ok(Body { runs, ..body })
    }

    /// There are none for a player who is a point.
    fn patches(&mut self, outline: &Outline, window: &Window) -> Result<Vec<Rc<Patch>>> {
        if self.settings.player_width == Some(0) {
            return Ok(Vec::new());
        }
        let patches: Vec<Patch> = Patch::all(outline, self.cell, window, &mut self.work)?;
        Ok(patches.into_iter().map(Rc::new).collect())
    }

    /// The ways in which a figure's one-way names let a cell be left.
    fn exits(&self, figure: &Figure, names: &[String]) -> u8 {
        let mut all: u8 = 0;
        let ledges = self.settings.one_way.iter();
        for (name, exits) in ledges.filter(|own| names.contains(&own.0)) {
            let turns: bool = figure.turning.iter().any(|own| spelling(own) == *name);
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| exits >> way as u8 & 1 != 0)
            {
                let turned: Direction = self.turned(way, figure.shape.transform);
                all |= 1 << if turns { turned } else { way } as u8;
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
        let is_move = |other: &Direction| has_diagonals || is_straight(*other) == is_straight(way);
        let moves = Direction::ALL.into_iter().filter(is_move);
        moves
            .max_by(|one, other| nearness(one).total_cmp(&nearness(other)))
            .unwrap_or(way)
    }
}
