//! Explains a route that exists but breaks a rule, and a search that could not finish.

use super::picture::{Picture, floor};
use super::text::{Text, line_of, say};
use crate::grid::limits::BACKTRACK_STEPS;
use crate::grid::{Error, Route, SettingsSource, Spec};
use crate::search::mark::Target;
use crate::search::ways::Ways;
use crate::space;

#[inline]
pub const fn not_unique(text: &mut Text, spec: &Spec<'_>, buffer: &mut [u32]) {
    let start = spec.grid.size.at(spec.ends.start);
    let start = space::start(&spec.grid, start);
    let Ok((mut ways, free)) = Ways::new(&spec.grid, start, spec.ends.goals, Target::Goal, buffer)
    else {
        panic!("the search ran before")
    };
    let (first_words, second_words) = free.split_at_mut(free.len() / 2);
    let Some((first, _, Some(fork))) = ways.route(first_words) else {
        panic!("the route was found to fork")
    };
    let Some(second) = ways.rival(&first, fork, second_words) else {
        panic!("a fork has a second way")
    };

    let parting = spec.grid.size.cell(fork.state.at);
    text.locate(spec, line_of(spec, parting));
    say!(text, "the shortest route is not unique: two routes of ");
    if spec.grid.movement.is_weighted() {
        say!(text, "cost " {first.cost});
    } else {
        say!(text, {first.steps, "step"});
    }
    say!(text, " part at " {parting});
    let mut picture = Picture::new(spec, parting);
    picture.route(&first, b'1');
    picture.route(&second, b'2');
    picture.write(text, floor(spec), "1 and 2 the routes, * both");
    say!(text, "\nnote: route 1: ");
    text.moves(&first, fork.step);
    say!(text, "\nnote: route 2: ");
    text.moves(&second, fork.step);
    say!(text, "\nhelp: put a wall across one of them");
    text.accept(spec, "unique", "false");
}

#[inline]
pub const fn solvable(text: &mut Text, spec: &Spec<'_>, route: &Route<'_>) {
    text.locate(spec, line_of(spec, route.start));
    say!(text, "`solvable` is false, but a route of " {route.steps, "step"} " leads from "
        {route.start} " to " {route.goal});
    show(text, spec, route);
    say!(text, "\nhelp: put a wall across it");
    text.accept(spec, "solvable", "true");
}

#[inline]
pub const fn out_of_bounds(text: &mut Text, spec: &Spec<'_>, route: &Route<'_>) {
    let (least, most): (u32, u32) = (spec.rules.min_steps, spec.rules.max_steps);
    let (fault, key, bound, mend) = match (route.steps as u32) < least {
        true => ("short", "min-steps", least, "put a wall across it"),
        false => ("long", "max-steps", most, "open a short cut"),
    };
    text.locate(spec, line_of(spec, route.start));
    say!(text, "the shortest route is too " {fault} ": it has " {route.steps, "step"} ", and `"
        {key} "` is " {bound});
    show(text, spec, route);
    say!(text, "\nhelp: " {mend});
    text.accept(spec, key, "");
    say!(text, route.steps);
}

pub const fn stopped(text: &mut Text, spec: &Spec<'_>, error: Error) {
    text.locate(spec, line_of(spec, spec.ends.start));
    match error {
        Error::TooMuchWork => {
            say!(text, "the depth-first search used up its budget of " {BACKTRACK_STEPS} " steps"
                "\nnote: it walks every simple route, and their number grows exponentially"
                "\nhelp: the breadth-first search (BFS) finds the same route at once; ");
            let is_flag: bool = matches!(spec.source.settings, SettingsSource::Flags);
            text.advise(spec, "search", if is_flag { "bfs" } else { "\"bfs\"" });
        }
        Error::CostOverflow => {
            say!(text, "the cost of the cheapest route overflows: it must be less than "
                {u32::MAX}
                "\nhelp: use smaller numbers for `costs`, `step-cost`, `diagonal-cost` and `turn-cost`");
        }
        Error::OnWall(cell) | Error::OutsideGrid(cell) => {
            let (end, key) =
                [("goal", "goal-at"), ("start", "start-at")][cell.is(spec.ends.start) as usize];
            let is_wall: bool = matches!(error, Error::OnWall(_));
            say!(text, "the " {end} " " {cell} " is " {if is_wall { "a wall" } else { "outside the grid" }}
                "\nhelp: to choose an open cell, ");
            text.advise(spec, key, "[ROW, COLUMN]");
        }
        _ if spec.grid.specials.latches != 0 => {
            say!(text, "the level is too large to search: "
                "play meets too many sets of keys, opened doors and items");
            if spec.rules.are_about_play() || spec.rules.backtrack {
                say!(text, "\nnote: `never-stuck`, `connected`, `items` and `dfs` "
                    "may have to try every such set");
            }
            if let Error::BufferTooSmall { .. } = error {
                say!(text, "\nnote: `constmaze check` allows far more than a build, "
                    "and `skip = true` leaves a level out of one");
            }
            say!(text, "\nhelp: split it, keep keys that are now `spent`, "
                "or name in `items` what need only be reachable");
        }
        _ => say!(text, "the maze is too large to search" "\nhelp: split it into smaller mazes"),
    }
}

#[inline]
const fn show(text: &mut Text, spec: &Spec<'_>, route: &Route<'_>) {
    let mut picture = Picture::new(spec, route.start);
    picture.route(route, b'*');
    picture.order(route);
    let inks: &str = match spec.grid.specials.coins {
        0 => "* the route",
        _ => "* the route, 1 to 9 and a to z the order of collecting",
    };
    picture.write(text, floor(spec), inks);
    say!(text, "\nnote: the route: ");
    text.moves(route, 0);
}
