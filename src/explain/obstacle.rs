//! Explains a route that a ledge, a portal, a door or a shut goal prevents.
//!
//! It searches again without one kind of obstacle. If that gives a route, one of its moves is to blame.

use super::Scratch;
use super::picture::Picture;
use super::text::{Text, line_of, say};
use crate::grid::board::Grid;
use crate::grid::cell::Cell;
use crate::grid::error::Error;
use crate::grid::inline::tile;
use crate::grid::route::Route;
use crate::grid::spec::{Ends, Spec};
use crate::grid::tile::{DOORS, LAST, ONE_WAY, PORTALS, landing};
use crate::search::answer::Answer;
use crate::search::reach::reach;
use crate::search::shortest::{Method, search};
use crate::space::{self, Refusal};

/// The kinds to do without, in the order in which they are tried.
const WAIVERS: [u8; 6] = [
    ONE_WAY,
    DOORS,
    LAST,
    PORTALS,
    ONE_WAY | DOORS | LAST,
    ONE_WAY | DOORS | LAST | PORTALS,
];

/// What cannot be done.
#[derive(Clone, Copy)]
pub(super) enum Objective {
    Goal,
    /// To reach this thing to collect.
    Coin(Cell),
    /// To reach a goal with it.
    Return(Cell),
    /// To collect all in one play.
    All,
}

impl Objective {
    pub(super) const fn headline(self, text: &mut Text, spec: &Spec<'_>) {
        match self {
            Self::Goal => {
                say!(
                    text,
                    "no route leads from the start ",
                    spec.ends.start,
                    " to "
                );
                text.goals(spec);
            }
            Self::Coin(cell) => {
                say!(
                    text,
                    "no route leads from the start ",
                    spec.ends.start,
                    " to "
                );
                text.item_at(spec, cell);
                say!(text, ", which must be collected");
            }
            Self::Return(cell) => {
                say!(text, "no route: ");
                text.item_at(spec, cell);
                say!(text, " can be collected, but not brought back to ");
                text.goals(spec);
            }
            Self::All => say!(
                text,
                "no route: each item can be collected, but no one play collects them all"
            ),
        }
    }
}

/// What is in the way, by the index of its cell.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Ledge(usize),
    Portal(usize),
    Door(usize),
    Exit(usize),
}

impl Obstacle {
    const fn at(self) -> usize {
        let (Self::Ledge(at) | Self::Portal(at) | Self::Door(at) | Self::Exit(at)) = self;
        at
    }

    /// A note on a ledge, a portal or an exit.
    pub(super) const fn describe(self, text: &mut Text, spec: &Spec<'_>) {
        let grid = &spec.grid;
        let cell = grid.size.cell(self.at());
        match self {
            Self::Ledge(at) => {
                say!(
                    text,
                    "the ledge at ",
                    cell,
                    " cannot be climbed: it can be left only "
                );
                text.directions(tile!(grid, at).exits);
            }
            Self::Portal(at) => {
                let target = grid.size.cell(landing(grid.specials.portals, at));
                say!(
                    text,
                    "the portal at ",
                    cell,
                    " cannot be crossed: a move into it ends on ",
                    target
                );
            }
            Self::Door(at) => say!(
                text,
                "the door `",
                tile!(grid, at).name,
                "` at ",
                cell,
                " stays shut"
            ),
            Self::Exit(_) => say!(
                text,
                "the goal at ",
                cell,
                " ends the level, so no play passes through it"
            ),
        }
    }
}

const fn unpriced<'b>(
    grid: &Grid<'_>,
    ends: Ends<'_>,
    buffer: &'b mut [u32],
) -> Result<Answer<'b>, Error> {
    let unpriced = Grid {
        movement: grid.movement.unpriced(),
        ..*grid
    };
    search(&unpriced, ends.start, ends.goals, Method::FromGoals, buffer)
}

/// A route, if one is found within the limits.
pub(super) const fn route<'b>(
    grid: &Grid<'_>,
    ends: Ends<'_>,
    buffer: &'b mut [u32],
) -> Option<Route<'b>> {
    match unpriced(grid, ends, buffer) {
        Ok(answer) => Some(answer.route),
        Err(_) => None,
    }
}

/// Whether it is proved that there is none.
pub(super) const fn has_no_route(grid: &Grid<'_>, ends: Ends<'_>, buffer: &mut [u32]) -> bool {
    matches!(unpriced(grid, ends, buffer), Err(Error::NoRoute))
}

/// Writes the explanation if doing without some obstacle makes a route for what is `asked`.
pub(super) const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    asked: &Spec<'_>,
    objective: Objective,
    scratch: &mut Scratch<'_>,
) -> bool {
    let grid = &asked.grid;
    let specials = asked.grid.specials;
    let mut index = 0;
    let easier = loop {
        if index == WAIVERS.len() {
            return false;
        }
        let waived = WAIVERS[index] & specials.features;
        index += 1;
        let without = Grid {
            specials: specials.waiving(waived, specials.coins),
            ..*grid
        };
        if waived != 0
            && let Some(found) = route(&without, asked.ends, scratch.buffer)
        {
            let used = found.used_words();
            scratch
                .words
                .split_at_mut(used.len())
                .0
                .copy_from_slice(used);
            break Route {
                words: scratch.words,
                ..found
            };
        }
    };
    let start = asked.ends.start.row * grid.size.cols + asked.ends.start.col;
    let Ok(reach) = reach(grid, start, scratch.buffer) else {
        return false;
    };
    let Some(obstacle) = blame(grid, &easier, reach.marks) else {
        return false;
    };

    let focus = grid.size.cell(obstacle.at());
    text.locate(spec, line_of(spec, focus));
    objective.headline(text, spec);
    Picture::region(spec, reach.marks, u32::MAX, focus).write(text, b' ', ". reached");
    say!(text, "\nnote: ");
    obstacle.describe(text, spec);
    let mend = match obstacle {
        Obstacle::Ledge(_) => "make a way round the ledge, turn it",
        Obstacle::Portal(_) => "make a way round the portal, move it",
        Obstacle::Exit(_) => "make a way round that goal, move it",
        Obstacle::Door(at) => {
            why_shut(text, spec, at, reach.marks);
            "put a key where it can be had first, take the door away"
        }
    };
    say!(text, "\nhelp: ", mend);
    text.accept_no_route(spec);
    true
}

/// The explanation where no one change is known to make a route.
pub(super) const fn several(
    text: &mut Text,
    spec: &Spec<'_>,
    objective: Objective,
    buffer: &mut [u32],
) {
    let start = spec.ends.start;
    text.locate(spec, line_of(spec, start));
    objective.headline(text, spec);
    if let Ok(reach) = reach(
        &spec.grid,
        start.row * spec.grid.size.cols + start.col,
        buffer,
    ) {
        Picture::region(spec, reach.marks, u32::MAX, start).write(text, b' ', ". reached");
    }
    say!(
        text,
        "\nnote: walls are in the way, and so are doors, ledges or portals"
    );
    say!(text, "\nhelp: open a way out of what is reached");
    text.accept_no_route(spec);
}

/// The last obstacle at which a route that ignores some leaves all that play reaches or, if it never does, the first
/// that stops a player who follows it.
const fn blame(grid: &Grid<'_>, easier: &Route<'_>, reached: &[u32]) -> Option<Obstacle> {
    let size = grid.size;
    let mut cell = easier.start;
    let mut player = space::start(grid, cell.row * size.cols + cell.col);
    let mut first = None;
    let mut last = None;
    let mut step = 0;
    while let Some(direction) = easier.direction(step) {
        let from = cell.row * size.cols + cell.col;
        let entered = direction.leads(cell, size);
        let entered = entered.row * size.cols + entered.col;
        cell = direction.lands(cell, size, easier.portals());
        let to = cell.row * size.cols + cell.col;
        let here = tile!(grid, from);
        if reached[from] != 0 && reached[to] == 0 {
            last = Some(if here.exits >> direction as u8 & 1 == 0 {
                Obstacle::Ledge(from)
            } else if tile!(grid, entered).door != 0 {
                Obstacle::Door(entered)
            } else if here.portal {
                Obstacle::Portal(from)
            } else {
                Obstacle::Exit(if here.last { from } else { to })
            });
        }
        if first.is_none() {
            match space::step(grid, player, direction as usize) {
                Ok(moved) if moved.state.at == to => player = moved.state,
                Ok(_) | Err(Refusal::Wall) => first = Some(Obstacle::Portal(entered)),
                Err(Refusal::OneWay) => first = Some(Obstacle::Ledge(from)),
                Err(Refusal::Ended) => first = Some(Obstacle::Exit(from)),
                Err(Refusal::Shut(at)) => first = Some(Obstacle::Exit(at)),
                Err(Refusal::Locked(at)) => first = Some(Obstacle::Door(at)),
            }
        }
        step += 1;
    }
    if last.is_some() { last } else { first }
}

/// Continues the note on a shut door with what became of its keys.
const fn why_shut(text: &mut Text, spec: &Spec<'_>, door: usize, reached: &[u32]) {
    let grid = &spec.grid;
    let door = tile!(grid, door);
    let mut within_reach = 0u64;
    let mut spots = grid.specials.spots;
    while let [spot, later @ ..] = spots {
        if reached[*spot as usize] != 0 {
            within_reach |= tile!(grid, *spot as usize).latch;
        }
        spots = later;
    }
    let key = door.first_key(match door.door & !within_reach {
        0 => door.door,
        lacking => lacking,
    });
    let name = grid.key_symbol(key);
    if name.is_empty() {
        return say!(text, ": it is linked to nothing");
    }
    let mut example = None;
    spots = grid.specials.spots;
    while let [spot, later @ ..] = spots {
        let at = *spot as usize;
        if tile!(grid, at).key & key != 0 && (example.is_none() || reached[at] == 0) {
            example = Some(grid.size.cell(at));
        }
        spots = later;
    }
    let Some(example) = example else {
        return say!(text, ": its key `", name, "` is not in the maze");
    };
    let keys = key.count_ones() as usize;
    let had = (key & within_reach).count_ones() as usize;
    let opened = within_reach & door.spenders;
    if had == 0 {
        say!(
            text,
            ": its key `",
            name,
            "` at ",
            example,
            " cannot be reached"
        );
    } else if door.spenders == 0 && door.door != key {
        say!(
            text,
            ": its ",
            (door.door.count_ones() as usize, "key"),
            " can be reached, but not all brought to it"
        );
    } else if door.spenders == 0 {
        say!(
            text,
            ": its key `",
            name,
            "` at ",
            example,
            " cannot be brought to it"
        );
    } else {
        say!(text, ": no key `", name, "` is left for it");
        say!(
            text,
            "\nnote: play reaches ",
            had,
            " of ",
            (keys, "such key"),
            ", and can spend "
        );
        say!(
            text,
            if had == 1 { "it" } else { "them" },
            " on ",
            ((opened & !door.latch).count_ones() as usize, "other door")
        );
    }
}
