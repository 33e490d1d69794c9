//! Explains a level in which the player can get stuck.

use super::obstacle::Obstacle;
use super::picture::{Picture, floor};
use super::text::{MOVES_SHOWN, Text, line_of, say};
use crate::grid::direction::OPPOSITE;
use crate::grid::inline::tile;
use crate::grid::spec::Spec;
use crate::rules::play::losing;
use crate::space::{self, Step};

pub(super) const fn write(text: &mut Text, spec: &Spec<'_>, buffer: &mut [u32]) {
    let grid = &spec.grid;
    let Ok(Some(route)) = losing(spec, buffer) else {
        panic!("the player was found to get stuck")
    };
    let mut before = space::start(grid, route.start.row * grid.size.cols + route.start.col);
    let mut last = Step {
        state: before,
        entered: before.at,
        cost: 0,
    };
    let mut step = 0;
    while let Some(direction) = route.direction(step) {
        before = last.state;
        let Ok(moved) = space::step(grid, before, direction as usize) else {
            panic!("the losing moves are legal")
        };
        (last, step) = (moved, step + 1);
    }
    let Some(direction) = route.direction(route.steps - 1) else {
        panic!("the start is not stuck")
    };
    let entered = grid.size.cell(last.entered);
    let tile = tile!(grid, last.entered);

    text.locate(spec, line_of(spec, entered));
    say!(
        text,
        "the player can get stuck: after ",
        (route.steps, "move"),
        ", "
    );
    if spec.has_aim() {
        say!(text, "the level cannot be finished");
    } else {
        say!(text, "there is no way back to the start");
    }
    let mut picture = Picture::new(spec, route.goal);
    picture.route(&route, b'*');
    picture.mark(route.goal, b'!');
    picture.write(text, floor(spec), "* the losing moves, ! stuck");
    say!(text, "\nnote: the losing moves: ");
    text.moves(&route, route.steps.saturating_sub(MOVES_SHOWN));
    say!(
        text,
        "\nnote: there is no way back after move ",
        route.steps,
        ", ",
        direction.letters()
    );
    say!(
        text,
        " from ",
        grid.size.cell(before.at),
        " to ",
        route.goal,
        "\nnote: "
    );

    let mend = if tile.latch & tile.spenders & !before.held != 0 {
        let only = tile.door.count_ones() == 1;
        say!(
            text,
            if only {
                "the only key"
            } else {
                "a key that is needed elsewhere"
            },
            " was spent on the door at ",
            entered
        );
        "put another key behind that door, take the door away"
    } else if tile.portal {
        say!(
            text,
            "the portal at ",
            entered,
            " leads to ",
            route.goal,
            ", and nothing leads back"
        );
        "add a way back from there"
    } else {
        let obstacle = if tile.exits >> OPPOSITE[direction as usize] & 1 == 0 {
            Obstacle::Ledge(last.entered)
        } else if tile!(grid, before.at).portal {
            Obstacle::Portal(before.at)
        } else if tile!(grid, before.at).door != 0 {
            Obstacle::Door(before.at)
        } else {
            Obstacle::Exit(if tile.last { last.entered } else { before.at })
        };
        obstacle.describe(text, spec);
        "add a way back from there"
    };
    say!(text, "\nhelp: ", mend, " or, to accept the level, ");
    text.advise(spec, "never-stuck");
    say!(text, "false");
}
