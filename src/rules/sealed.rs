//! Explains what cannot be reached: the goal, some floor, or an item.

use super::keys;
use super::picture::Picture;
use super::survey::{REACHED, Survey, Wall};
use super::text::{LISTED, Text, line_of, say};
use crate::grid::board::WALL;
use crate::grid::cell::Cell;
use crate::grid::direction::Direction;
use crate::grid::inline::{tile, unrolled};
use crate::grid::spec::{Lines, Spec};

/// No window holds more of the walls to open than this.
const PAINTED: usize = 700;

pub(super) const fn no_route(text: &mut Text, spec: &Spec<'_>, buffer: &mut [u32]) {
    let mut survey = Survey::new(spec.grid, spec.ends, buffer);
    if spec.grid.keys != 0 && keys::locked_out(text, spec, &mut survey) {
        return;
    }
    let found = survey.breach();
    if found.is_none() {
        survey.explore(u8::MAX);
    }
    let Some(walls) = (if found.is_some() {
        found
    } else {
        survey.breach()
    }) else {
        panic!("with every key, only walls are in the way")
    };

    let first = survey.wall(0);
    let (Wall::Block(focus) | Wall::Thin(focus, ..)) = first;
    text.locate(spec, wall_line(spec, first));
    say!(
        text,
        "no route leads from the start ",
        spec.ends.start,
        " to "
    );
    text.goals(spec);

    let (mut picture, mut index) = (region(spec, &survey, focus), 0);
    while index < walls && index < PAINTED {
        picture.wall(survey.wall(index));
        index += 1;
    }
    picture.write(text, b' ', ". reached, X wall to open");
    let supposing = if found.is_some() {
        ""
    } else {
        "even with every door unlocked, "
    };
    say!(
        text,
        "\nnote: ",
        supposing,
        "the start reaches ",
        (survey.reached, "cell")
    );
    say!(
        text,
        "\nnote: ",
        if found.is_some() {
            ""
        } else {
            "with every key, "
        },
        "opening ",
        (walls, "wall"),
        " would make a route"
    );
    // With doors, a wall opened on the way to a key might save more on the way to the goal.
    say!(
        text,
        if spec.grid.keys == 0 && walls > 1 {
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
    and_more(text, walls);
    say!(
        text,
        "\nhelp: open ",
        if walls == 1 { "it" } else { "them" }
    );
    accept_no_route(text, spec);
}

pub(super) const fn accept_no_route(text: &mut Text, spec: &Spec<'_>) {
    say!(text, " or, if the maze is meant to have no route, ");
    text.advise(spec, "solvable");
    say!(text, "false");
}

/// A picture with a dot on each cell that the start reaches.
pub(super) const fn region<'a, 's>(
    spec: &'a Spec<'s>,
    survey: &Survey<'_, '_>,
    focus: Cell,
) -> Picture<'a, 's> {
    let (mut picture, mut slot) = (Picture::new(spec, focus), 0);
    while slot < picture.len() {
        if survey.reaches(picture.at(slot)) {
            picture.paint(slot, b'.');
        }
        slot += 1;
    }
    picture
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

const fn and_more(text: &mut Text, count: usize) {
    if count > LISTED {
        say!(text, "\n    and ", count - LISTED, " more");
    }
}

/// Checks `items` and `connected`, and explains the first that is broken.
pub const fn stranded(spec: &Spec<'_>, buffer: &mut [u32]) -> Option<Text> {
    if !spec.rules.items && !spec.rules.connected {
        return None;
    }
    let (grid, survey) = (&spec.grid, Survey::new(spec.grid, spec.ends, buffer));
    // The first few of the lost cells and of the lost items, and how many there are of each.
    let (mut lost, mut counts) = ([[0; LISTED]; 2], [0; 2]);
    let (mut at, cells) = (0, grid.cells.len());
    unrolled!(while (at < cells) {
        if survey.marks[at] & REACHED == 0 && grid.cells[at] != WALL {
            let kind = tile!(grid, at).item as usize;
            if counts[kind] < LISTED {
                lost[kind][counts[kind]] = at;
            }
            counts[kind] += 1;
        }
        at += 1;
    });
    let items = counts[1] > 0;
    if !items && (counts[0] == 0 || !spec.rules.connected) {
        return None;
    }
    let (lost, count) = (lost[items as usize], counts[items as usize]);

    let mut message = Text::new();
    let (text, focus) = (&mut message, grid.size.cell(lost[0]));
    text.locate(spec, line_of(spec, focus));
    say!(
        text,
        (count, if items { "item" } else { "open cell" }),
        " cannot be reached from the start ",
        spec.ends.start
    );
    let (mut picture, mut index) = (region(spec, &survey, focus), 0);
    while index < picture.len() {
        let at = picture.at(index);
        if !survey.reaches(at) && grid.cells[at] != WALL && (!items || tile!(grid, at).item) {
            picture.paint(index, b'!');
        }
        index += 1;
    }
    picture.write(text, b' ', ". reached, ! out of reach");
    say!(
        text,
        "\nnote: `",
        if items { "items" } else { "connected" },
        "` asks for a way to:"
    );
    index = 0;
    while index < count && index < LISTED {
        say!(text, "\n    ");
        if items {
            say!(text, "`", tile!(grid, lost[index]).symbol, "` at ");
        }
        say!(text, grid.size.cell(lost[index]));
        text.on_line(line_of(spec, grid.size.cell(lost[index])));
        index += 1;
    }
    and_more(text, count);
    let them = if count == 1 { "it" } else { "them" };
    say!(
        text,
        "\nhelp: open a way to ",
        them,
        if items { ", move " } else { ", wall " },
        them
    );
    say!(
        text,
        if items { "" } else { " up" },
        " or, to accept the maze, "
    );
    text.advise(spec, if items { "items" } else { "connected" });
    say!(text, if items { "[]" } else { "false" });
    Some(message)
}
