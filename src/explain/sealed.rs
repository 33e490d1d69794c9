//! Explains a route that walls prevent.

use super::blame::write_rest;
use super::objective::Objective;
use super::obstacle::Obstacle;
use super::picture::Picture;
use super::repairs::Remainder;
use super::survey::{Survey, Wall};
use super::text::{LISTED, Text, say};
use crate::grid::{Spec, each, min};

/// No window holds more of the walls to open than this.
const PAINTED: usize = 700;

/// What a message shows of a survey's walls. It is copied out, since other searches use the survey's buffer.
pub struct Sealed<'a, 's> {
    spec: &'a Spec<'s>,
    picture: Picture<'a, 's>,
    listed: [Wall; LISTED],
    walls: usize,
    reached: Option<usize>,
}

impl<'a, 's> Sealed<'a, 's> {
    pub const fn new(spec: &'a Spec<'s>, survey: &Survey<'_, '_>) -> Self {
        let first: Wall = survey.wall(0);
        let (Wall::Block(focus) | Wall::Thin(focus, ..)) = first;
        let mut sealed = Self {
            spec,
            picture: Picture::new(spec, focus),
            listed: [first; LISTED],
            walls: survey.walls,
            reached: None,
        };
        each!(for index in 0..min!(survey.walls, PAINTED) {
            sealed.picture.wall(survey.wall(index));
            if index < LISTED {
                sealed.listed[index] = survey.wall(index);
            }
        });
        sealed
    }

    /// Adds the `count` cells that play reaches, whose marks have a bit of `reached`.
    pub const fn show_region(&mut self, marks: &[u32], reached: u32, count: usize) {
        self.picture.dot(marks, reached);
        self.reached = Some(count);
    }

    #[inline]
    pub const fn write(
        self,
        text: &mut Text,
        objective: Objective,
        rest: &[Obstacle],
        remainder: Remainder,
    ) {
        let Self { spec, walls, .. } = self;
        text.locate(spec, self.listed[0].line(spec));
        objective.headline(text, spec);
        if let Some(reached) = self.reached {
            self.picture.write(text, b' ', ". reached, X wall to open");
            say!(text, "\nnote: the start reaches " {reached, "cell"});
        }
        let gain: &str = match (remainder, rest) {
            (Remainder::Route, []) => "a route",
            _ => "a way there",
        };
        // With doors, a wall opened on the way to a key might save more on the way to the goal.
        let is_fewest: bool =
            walls > 1 && !spec.grid.has_doors() && spec.grid.specials.is_reversible();
        say!(text, "\nnote: opening " {walls, "wall"} " would make " {gain}
            {if is_fewest { ", and no fewer would:" } else { ":" }});
        each!(for &wall in self.listed.split_at(min!(walls, LISTED)).0 {
            match wall {
                Wall::Block(cell) => say!(text, "\n    " {cell}),
                Wall::Thin(from, _, to) => say!(text, "\n    between " {from} " and " {to}),
            }
            text.on_line(wall.line(spec));
        });
        text.and_more(walls);
        let also: &str = write_rest(text, spec, rest, remainder);
        say!(text, "\nhelp: open " {if walls == 1 { "it" } else { "them" }} {also});
        text.accept_no_route(spec);
    }
}
