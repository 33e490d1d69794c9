//! Explains a route that walls prevent.

use super::Scratch;
use super::obstacle::{Objective, route};
use super::picture::Picture;
use super::survey::{REACHED, Survey, Wall};
use super::text::{LISTED, Text, line_of, say};
use crate::grid::direction::Direction;
use crate::grid::edit::GridMut;
use crate::grid::spec::{Lines, Spec};

/// No window holds more of the walls to open than this.
const PAINTED: usize = 700;

/// Whether opening the walls that a survey names gives a route. It may not where moves cannot be undone.
pub(super) const fn opening_helps(spec: &Spec<'_>, scratch: &mut Scratch<'_>) -> bool {
    let survey = Survey::breached(spec.grid, spec.ends, scratch.cells, scratch.buffer);
    let Ok(mut map) = GridMut::copy_of(spec.grid, scratch.cells) else {
        return false;
    };
    survey.open(&mut map);
    route(&map.grid(), spec.ends, scratch.buffer).is_some()
}

pub(super) const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    objective: Objective,
    survey: &Survey<'_, '_>,
) {
    let walls = survey.walls;
    let first = survey.wall(0);
    let (Wall::Block(focus) | Wall::Thin(focus, ..)) = first;
    text.locate(spec, wall_line(spec, first));
    objective.headline(text, spec);

    let mut picture = Picture::region(spec, survey.marks, REACHED, focus);
    let mut index = 0;
    while index < walls && index < PAINTED {
        picture.wall(survey.wall(index));
        index += 1;
    }
    picture.write(text, b' ', ". reached, X wall to open");
    // Where keys are spent or left behind, the survey holds more of them than any one play.
    let exact = spec.grid.specials.is_reversible() || !spec.grid.has_doors();
    say!(
        text,
        "\nnote: the start reaches ",
        if exact { "" } else { "at most " },
        (survey.reached, "cell")
    );
    let way = if let Objective::Goal = objective
        && spec.grid.specials.coins == 0
    {
        "a route"
    } else {
        "a way there"
    };
    say!(
        text,
        "\nnote: opening ",
        (walls, "wall"),
        " would make ",
        way
    );
    // With doors, a wall opened on the way to a key might save more on the way to the goal.
    let fewest = !spec.grid.has_doors() && spec.grid.specials.is_reversible();
    say!(
        text,
        if fewest && walls > 1 {
            ", and no fewer would:"
        } else {
            ":"
        }
    );
    index = 0;
    while index < walls && index < LISTED {
        match survey.wall(index) {
            Wall::Block(cell) => say!(text, "\n    ", cell),
            Wall::Thin(from, _, to) => say!(text, "\n    between ", from, " and ", to),
        }
        text.on_line(wall_line(spec, survey.wall(index)));
        index += 1;
    }
    text.and_more(walls);
    say!(
        text,
        "\nhelp: open ",
        if walls == 1 { "it" } else { "them" }
    );
    text.accept_no_route(spec);
}

const fn wall_line(spec: &Spec<'_>, wall: Wall) -> Option<u32> {
    match (wall, spec.source.lines) {
        (Wall::Block(cell), _)
        | (Wall::Thin(cell, _, _), Lines::Cells(_))
        | (Wall::Thin(cell, Direction::Left | Direction::Right, _), _) => line_of(spec, cell),
        // A wall under a cell is on the next line in a drawing with posts, and on the same one in the underscore style.
        (Wall::Thin(upper, Direction::Down, lower) | Wall::Thin(lower, _, upper), _) => {
            match (line_of(spec, upper), line_of(spec, lower)) {
                (Some(upper), Some(lower)) if upper < lower => Some(upper.midpoint(lower)),
                (_, Some(lower)) => Some(lower - 1),
                _ => None,
            }
        }
    }
}
