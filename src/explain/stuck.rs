//! Explains a level in which the player can get stuck.

use super::draft::{Draft, DraftSpace};
use super::objective::Objective;
use super::obstacle::Obstacle;
use super::picture::{Picture, floor};
use super::text::{MOVES_SHOWN, Text, line_of, say};
use crate::grid::cell::Cell;
use crate::grid::direction::OPPOSITE;
use crate::grid::error::Error;
use crate::grid::grid::tile;
use crate::grid::route::Route;
use crate::grid::spec::Spec;
use crate::grid::tile::LAST;
use crate::rules::play::losing;
use crate::space::{self, Step};

/// What a level is like after a change.
enum Trial<'b> {
    Mended,
    NoRoute,
    /// With the shortest moves that lose.
    Stuck(Route<'b>),
    Unknown,
}

#[inline]
const fn try_out<'b>(spec: &Spec<'_>, draft: &Draft<'_>, buffer: &'b mut [u32]) -> Trial<'b> {
    let grid = draft.grid();
    if draft.is_spoilt {
        return Trial::Unknown;
    }
    if spec.has_aim() {
        match Objective::All.route(&grid, 0, spec.ends, buffer) {
            Ok(_) => {}
            Err(Error::NoRoute) => return Trial::NoRoute,
            Err(_) => return Trial::Unknown,
        }
    }
    match losing(&Spec { grid, ..*spec }, buffer) {
        Ok(None) => Trial::Mended,
        Ok(Some(route)) => Trial::Stuck(route),
        Err(_) => Trial::Unknown,
    }
}

#[inline]
pub(super) const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    space: &mut DraftSpace<'_>,
    buffer: &mut [u32],
) {
    let grid = &spec.grid;
    let Ok(Some(route)) = losing(spec, buffer) else {
        panic!("the player was found to get stuck")
    };
    let mut before = space::start(grid, grid.size.at(route.start));
    let mut last = Step {
        state: before,
        entered: before.at,
        cost: 0,
    };
    let mut step = 0;
    // The first goal from which the losing moves go on.
    let mut passed: Option<Cell> = None;
    while let Some(direction) = route.direction(step) {
        before = last.state;
        let here: Cell = grid.size.cell(before.at);
        if passed.is_none() && grid.specials.features & LAST == 0 && here.is_among(spec.ends.goals)
        {
            passed = Some(here);
        }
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
    say!(text, "the player can get stuck: after " {route.steps, "move"} ", ");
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
    say!(text, "\nnote: there is no way back after move " {route.steps} ", " {direction.letters()}
        " from " {grid.size.cell(before.at)} " to " {route.goal}
        "\nnote: ");

    let spends: bool = tile.latch & tile.spenders & !before.held != 0;
    let obstacle: Obstacle = if spends {
        let only = tile.door.count_ones() == 1;
        say!(text, {if only { "the only key" } else { "a key that is needed elsewhere" }}
            " was spent on the door at " {entered});
        Obstacle::Door(last.entered)
    } else if tile.portal {
        say!(text, "the portal at " {entered} " leads to " {route.goal} ", and nothing leads back");
        Obstacle::Portal(last.entered)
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
        obstacle.describe(text, grid);
        obstacle
    };
    let mend: &str = if spends {
        "put another key behind that door"
    } else {
        "add a way back from there"
    };

    if let Some(goal) = passed {
        let mut draft = Draft::new(*grid, space);
        draft.end_on(spec.ends.goals);
        say!(text, "\nnote: the losing moves pass the goal " {goal});
        match try_out(spec, &draft, buffer) {
            Trial::Mended => {
                say!(text, ", and the player gets stuck only after passing a goal"
                    "\nhelp: " {mend} " or, if a goal ends the level, ");
                text.advise(spec, "through-goal");
                return say!(text, "false");
            }
            Trial::NoRoute => say!(text, ", but `through-goal = false` would leave no route"),
            Trial::Stuck(_) => say!(
                text,
                ", but `through-goal = false` would leave others that lose"
            ),
            Trial::Unknown => text.is_partial = true,
        }
    }
    let mut draft = Draft::new(*grid, space);
    draft.set(obstacle, false);
    let trial: Trial<'_> = try_out(spec, &draft, buffer);
    text.is_partial |= matches!(trial, Trial::Unknown);
    match &trial {
        Trial::Mended => {}
        Trial::Stuck(other) => {
            say!(text, "\nnote: if you " {obstacle.removal(grid)}
                ", the player can still get stuck, on " {other.goal} " after ");
            text.moves(other, other.steps.saturating_sub(MOVES_SHOWN));
        }
        Trial::NoRoute | Trial::Unknown => {
            say!(
                text,
                "\nnote: these are the shortest moves that lose, and there may be others"
            )
        }
    }
    say!(text, "\nhelp: " {mend});
    if !matches!(trial, Trial::NoRoute) {
        say!(text, ", " {obstacle.removal(grid)});
    }
    say!(text, " or, to accept the level, ");
    text.advise(spec, "never-stuck");
    say!(text, "false");
}
