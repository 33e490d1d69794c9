//! What may stand in a route's way, and how a message names it.

use super::draft::twin;
use super::objective::{Objective, reach_unfinished};
use super::picture::Picture;
use super::repairs::{Remainder, Repairs};
use super::survey::Wall;
use super::text::{LISTED, Text, line_of, say};
use crate::grid::cell::Cell;
use crate::grid::grid::{Grid, tile};
use crate::grid::macros::each;
use crate::grid::spec::Spec;
use crate::grid::tile::landing;

/// A wall, or another thing by the index of its cell.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Wall(Wall),
    Ledge(usize),
    Portal(usize),
    Door(usize),
    /// A goal that ends the level.
    Exit(usize),
}

impl Obstacle {
    pub(super) const fn at(self, grid: &Grid<'_>) -> usize {
        match self {
            Self::Wall(Wall::Block(cell) | Wall::Thin(cell, ..)) => grid.size.at(cell),
            Self::Ledge(at) | Self::Portal(at) | Self::Door(at) | Self::Exit(at) => at,
        }
    }

    const fn line(self, spec: &Spec<'_>) -> Option<u32> {
        match self {
            Self::Wall(wall) => wall.line(spec),
            _ => line_of(spec, spec.grid.size.cell(self.at(&spec.grid))),
        }
    }

    const fn name(self, text: &mut Text, grid: &Grid<'_>) {
        let cell: Cell = grid.size.cell(self.at(grid));
        match self {
            Self::Wall(Wall::Block(_)) => say!(text, "the wall at " {cell}),
            Self::Wall(Wall::Thin(.., to)) => say!(text, "the wall between " {cell} " and " {to}),
            Self::Ledge(_) => say!(text, "the ledge at " {cell}),
            Self::Portal(_) => say!(text, "the portal at " {cell}),
            Self::Door(at) => say!(text, "the door `" {tile!(grid, at).name} "` at " {cell}),
            Self::Exit(_) => say!(text, "the goal at " {cell}),
        }
    }

    /// Its name, and how it stops a player.
    pub(super) const fn describe(self, text: &mut Text, grid: &Grid<'_>) {
        self.name(text, grid);
        match self {
            Self::Wall(_) => say!(text, " is in the way"),
            Self::Ledge(at) => {
                say!(text, " cannot be climbed: it can be left only ");
                text.directions(tile!(grid, at).exits);
            }
            Self::Portal(at) => {
                let target: Cell = grid.size.cell(landing(grid.specials.portals, at));
                say!(text, " cannot be crossed: a move into it ends on " {target});
            }
            Self::Door(_) => say!(text, " stays shut"),
            Self::Exit(_) => say!(text, " ends the level, so no play passes through it"),
        }
    }

    /// The advice that `Draft::set` tries.
    pub(super) const fn removal(self, grid: &Grid<'_>) -> &'static str {
        match self {
            Self::Wall(_) => "open the wall",
            Self::Ledge(_) => "take the ledge away",
            Self::Portal(at) if twin(grid, at).is_some() => "take the portal and its twin away",
            Self::Portal(_) => "take the portal away",
            Self::Door(_) => "take the door away",
            Self::Exit(_) => "set `through-goal = true`",
        }
    }
}

/// Explains a level by the first of its repairs, and lists the others.
#[inline]
pub(super) const fn write(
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
    if let (Obstacle::Door(at), Ok(reach)) = (first, &reach) {
        why_shut(text, spec, *at, reach.marks);
    }
    let also: &str = write_rest(text, spec, rest, repairs.remainder);
    say!(text, "\nhelp: " {first.removal(grid)} {also});
    if also.is_empty() {
        match first {
            Obstacle::Door(at) if tile!(grid, *at).has_one_key() => {
                say!(text, ", put a key where it can be had first")
            }
            Obstacle::Exit(_) => say!(text, ", make a way round that goal"),
            _ => say!(text, ", make a way round it"),
        }
    }
    text.accept_no_route(spec);
}

/// A note on what is in the way beside what a message blames, if anything is. Gives the words that this adds to its help.
pub(super) const fn write_rest(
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
    let mut index: usize = 0;
    while index < rest.len() && index < LISTED {
        say!(text, "\n    ");
        rest[index].name(text, &spec.grid);
        text.on_line(rest[index].line(spec));
        match rest[index] {
            Obstacle::Portal(at) if twin(&spec.grid, at).is_some() => say!(text, ", and its twin"),
            Obstacle::Exit(_) => say!(text, ", unless `through-goal = true`"),
            _ => {}
        }
        index += 1;
    }
    text.and_more(rest.len());
    if rest.is_empty() {
        ""
    } else {
        ", and clear the rest"
    }
}

/// Continues the note on a shut door with what became of its keys.
#[inline]
const fn why_shut(text: &mut Text, spec: &Spec<'_>, door: usize, reached: &[u32]) {
    let grid = &spec.grid;
    let door = tile!(grid, door);
    let mut within_reach = 0u64;
    let mut latch_cells = grid.specials.latch_cells;
    while let [cell, later @ ..] = latch_cells {
        if reached[*cell as usize] != 0 {
            within_reach |= tile!(grid, *cell as usize).latch;
        }
        latch_cells = later;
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
    latch_cells = grid.specials.latch_cells;
    while let [cell, later @ ..] = latch_cells {
        let at = *cell as usize;
        if tile!(grid, at).key & key != 0 && (example.is_none() || reached[at] == 0) {
            example = Some(grid.size.cell(at));
        }
        latch_cells = later;
    }
    let Some(example) = example else {
        return say!(text, ": its key `" {name} "` is not in the maze");
    };
    let keys = key.count_ones() as usize;
    let had = (key & within_reach).count_ones() as usize;
    let opened = within_reach & door.spenders;
    if had == 0 {
        say!(text, ": its key `" {name} "` at " {example} " cannot be reached");
    } else if door.spenders == 0 && door.door != key {
        say!(text, ": its " {door.door.count_ones() as usize, "key"}
            " can be reached, but not all brought to it");
    } else if door.spenders == 0 {
        say!(text, ": its key `" {name} "` at " {example} " cannot be brought to it");
    } else {
        say!(text, ": no key `" {name} "` is left for it"
            "\nnote: play reaches " {had} " of " {keys, "such key"} ", and can spend "
            {if had == 1 { "it" } else { "them" }} " on "
            {(opened & !door.latch).count_ones() as usize, "other door"});
    }
}
