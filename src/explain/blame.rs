//! Explains a level without a route by the obstacles that `Repairs` has taken away.

use super::door::{trace_key, why_shut};
use super::objective::{Objective, reach_unfinished};
use super::obstacle::{Obstacle, twin};
use super::picture::Picture;
use super::repairs::{Remainder, Repairs};
use super::text::{LISTED, Text, line_of, say};
use crate::grid::{Cell, Grid, Spec, each, min, tile};

/// Explains a level by the first of its repairs, and lists the others.
#[inline]
pub const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    objective: Objective,
    repairs: &Repairs<'_>,
    buffer: &mut [u32],
) {
    let grid: &Grid<'_> = &spec.grid;
    let (focus, line): (Cell, Option<u32>) = match repairs.list() {
        [first, ..] => (grid.size.cell(first.at(grid)), first.line(spec)),
        [] => (spec.ends.start, line_of(spec, spec.ends.start)),
    };
    text.locate(spec, line);
    objective.headline(text, spec);
    let reach = reach_unfinished(grid, spec.ends.start, buffer);
    let mut picture = Picture::new(spec, focus);
    let mut inks: &str = ". reached";
    each!(for obstacle in repairs.list() {
        if let Obstacle::Wall(wall) = obstacle {
            picture.wall(*wall);
            inks = ". reached, X wall to open";
        }
    });
    if let Ok(reach) = &reach {
        picture.dot(reach.marks, u32::MAX);
        picture.write(text, b' ', inks);
    }
    text.is_partial |= reach.is_err() || repairs.list().is_empty();
    let [first, rest @ ..] = repairs.list() else {
        say!(text, "\nnote: the level is too large to tell what is in the way"
            "\nhelp: look for the cause in a smaller part of it");
        return text.accept_no_route(spec);
    };
    say!(text, "\nnote: ");
    first.describe(text, grid);
    match (*first, reach) {
        (Obstacle::Door(at), Ok(reach)) => why_shut(text, spec, at, reach.marks),
        (Obstacle::Key(door, key), _) => trace_key(text, spec, door, key, buffer),
        _ => {}
    }
    let also: &str = write_rest(text, spec, rest, repairs.remainder);
    say!(text, "\nhelp: ");
    first.advise(text, grid);
    say!(text, also);
    if also.is_empty() {
        match first {
            Obstacle::Door(at) if tile!(grid, *at).has_one_key() => {
                say!(text, ", put a key where it can be had first")
            }
            Obstacle::Key(..) => {}
            Obstacle::Exit(_) => say!(text, ", make a way round that goal"),
            _ => say!(text, ", make a way round it"),
        }
    }
    text.accept_no_route(spec);
}

/// A note on what is in the way beside what a message blames, if anything is. Gives the words that this adds to its help.
pub const fn write_rest(
    text: &mut Text,
    spec: &Spec<'_>,
    rest: &[Obstacle],
    remainder: Remainder,
) -> &'static str {
    text.is_partial |= matches!(remainder, Remainder::Unknown);
    let note: &str = match (remainder, rest) {
        (Remainder::Route, []) => return "",
        (Remainder::Route, _) => "more is in the way, and there is a route without all of these:",
        (Remainder::Unknown, []) => "more may be in the way: the level is too large to tell",
        (Remainder::MoreInTheWay, []) => "more is in the way",
        _ => "more is in the way, such as:",
    };
    say!(text, "\nnote: " {note});
    each!(for index in 0..min!(rest.len(), LISTED) {
        say!(text, "\n    ");
        rest[index].name(text, &spec.grid);
        text.on_line(rest[index].line(spec));
        match rest[index] {
            Obstacle::Portal(at) if twin(&spec.grid, at).is_some() => say!(text, ", and its twin"),
            Obstacle::Exit(_) => say!(text, ", unless `through-goal = true`"),
            Obstacle::Key(_, key) => {
                say!(text, ", unless key `" {spec.grid.key_symbol(key)} "` is reached")
            }
            _ => {}
        }
    });
    text.and_more(rest.len());
    match rest {
        [] => "",
        _ => ", and clear the rest",
    }
}
