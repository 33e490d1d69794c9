//! Turns figures into an `Effect`: the cells to paint and the lines to cut, by the roles of their names.

use super::cells::{Brush, Cells, Paint};
use super::effect::{Body, Effect, Roles};
use super::figure::Figure;
use super::footprint::{Footprint, Run, STRAIGHT_LINES, Span, Window};
use super::names::{Names, TILE_SHAPE, spelling};
use super::patch::Patch;
use super::shape::{Outline, Point, Transform, cell_of};
use super::slips::Slip;
use super::work::{ENTRY, ITEM, Work};
use crate::grid::direction::Direction;
use crate::grid::movement::Diagonals;
use crate::read::problem::Problem;
use crate::read::settings::Settings;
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

impl<'a> Rasteriser<'a> {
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
        cells: &mut Cells,
    ) -> Result<Effect, Problem> {
        let mut effect = Effect {
            tally: self.names.tally(),
            runs: Vec::new(),
            marks: Vec::new(),
            cuts: Vec::new(),
            slender: Vec::new(),
            opened: Vec::new(),
            openings: Vec::new(),
            body: Rc::default(),
            patches: Vec::new(),
            door_patches: Vec::new(),
            slips: Vec::new(),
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
                self.used = names
                    .iter()
                    .find(|name| self.settings.matters(name))
                    .cloned();
            }
            let laid = self.add(
                figure,
                names,
                is_tile && is_body,
                window,
                cells,
                &mut effect,
            )?;
            if is_body {
                effect.body = Rc::new(laid);
            }
        }
        let length = |(run, _): &(Run, Brush)| {
            (run.xs.end.min(window[0].end) - run.xs.start.max(window[0].start)).max(1) as u64
        };
        let opened = |span: &Span| {
            (span.held().end - span.held().start).clamp(1, window[0].end.max(window[1].end)) as u64
        };
        effect.work = effect
            .runs
            .iter()
            .map(length)
            .chain(effect.openings.iter().map(opened))
            .sum::<u64>()
            + ENTRY * (effect.runs.len() + effect.cuts.len() + effect.slender.len()) as u64 / 2;
        effect.is_plain = effect.cuts.is_empty()
            && effect.slender.is_empty()
            && effect.patches.is_empty()
            && effect.opened.is_empty()
            && effect.runs.len() <= 3
            && effect
                .slips
                .iter()
                .all(|slip| matches!(&slip.runs[..], [run] if run.xs.end - run.xs.start == 1))
            && effect
                .runs
                .iter()
                .all(|(run, _)| *run == effect.runs[0].0 && run.xs.end - run.xs.start == 1);
        Ok(effect)
    }

    /// Adds a figure with these declared names. A tile that `keeps_cell` stands on its own cell if it covers that.
    fn add(
        &mut self,
        figure: &Figure,
        names: Vec<String>,
        keeps_cell: bool,
        window: &Window,
        cells: &mut Cells,
        effect: &mut Effect,
    ) -> Result<Body, Problem> {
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
        let fills: bool = outline.fills_cells();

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
            effect
                .runs
                .extend(runs.iter().map(|run| (run.clone(), brush)));
        };

        // A tile that opens keeps the railings among its collision shapes, unless they are the door itself.
        let tile = effect.body.roles;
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
                    fills,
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
                    ..Paint::default()
                },
            );
        }
        if roles.stands {
            paint(
                &[Run::cell(home)],
                Paint {
                    names: standing,
                    exits,
                    ..Paint::default()
                },
            );
        }

        if roles.door {
            effect.door_patches.extend(self.patches(&outline, window)?);
        }
        if roles.wall && !roles.opens && !(tile.opens && tile.door) {
            if !(fills || tile.opens && holds_centre) {
                effect.patches.extend(self.patches(&outline, window)?);
            }
            effect.cuts.extend(&footprint.cuts);
            if !(is_box && holds_centre) {
                effect.slender.push(Rc::new(outline));
            }
        }
        if roles.opens {
            effect.opened.extend_from_slice(&runs);
            effect.openings.extend(&footprint.spans);
        }
        let spans = if roles.door {
            footprint.spans
        } else {
            Vec::new()
        };
        Ok(Body {
            names,
            roles,
            middle,
            home,
            holds_centre,
            runs,
            spans,
        })
    }

    /// There are none for a player who is a point.
    fn patches(&mut self, outline: &Outline, window: &Window) -> Result<Vec<Rc<Patch>>, Problem> {
        if self.settings.player_width == Some(0) {
            return Ok(Vec::new());
        }
        let patches: Vec<Patch> = Patch::all(outline, self.cell, window, &mut self.work)?;
        Ok(patches.into_iter().map(Rc::new).collect())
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
