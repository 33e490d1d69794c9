//! Says why a door stays shut.

use super::survey::{REACHED, Survey};
use super::text::{Text, line_of, say};
use crate::grid::{Grid, Spec, Tile, each, tile};

/// Continues the note on a door that lacks a key which is kept, where every move can be undone. If that key lies behind
/// another door, it goes on with that door's key, until one is missing or comes up again.
#[inline]
pub const fn trace_key(
    text: &mut Text,
    spec: &Spec<'_>,
    mut door: usize,
    mut key: u64,
    buffer: &mut [u32],
) {
    let grid: &Grid<'_> = &spec.grid;
    let mut survey = Survey::new(*grid, spec.ends, buffer);
    let within_reach: u64 = survey.keys;
    survey.explore(u64::MAX, false);
    // The keys so far and, for each of them, those that came before it.
    let (mut chain, mut before): (u64, [u64; 64]) = (0, [0; 64]);
    while chain & key == 0 {
        before[key.trailing_zeros() as usize] = chain;
        chain |= key;
        say!(text, "\nnote: door `" {tile!(grid, door).name} "` ");
        if grid.key_symbol(key).is_empty() {
            return say!(text, "at " {grid.size.cell(door)} " is linked to nothing");
        }
        say!(text, "needs key `" {grid.key_symbol(key)} "`");
        let Some(at) = key_cell(grid, key, survey.marks, REACHED) else {
            return say!(text, ", which is not in the maze");
        };
        say!(text, ", at " {grid.size.cell(at)});
        text.on_line(line_of(spec, grid.size.cell(at)));
        let Some(barring) = survey.first_door(at, !within_reach) else {
            return say!(text, ", which is walled off");
        };
        let tile: &Tile<'_> = tile!(grid, barring);
        say!(text, ", which is behind `" {tile.name} "`");
        (door, key) = (barring, tile.first_key(tile.door & !within_reach));
    }
    let mut cycle: u64 = chain & !before[key.trailing_zeros() as usize];
    if cycle == key {
        return say!(text, "\nnote: key `" {grid.key_symbol(key)}
            "` is locked behind its own door `" {tile!(grid, door).name} "`");
    }
    say!(text, "\nnote: keys ");
    while cycle != 0 {
        say!(text, "`" {grid.key_symbol(1 << cycle.trailing_zeros())} "`");
        cycle &= cycle - 1;
        text.before_more(cycle.count_ones(), " and ");
    }
    say!(text, " lock each other away in a cycle");
}

/// Continues the note on any other shut door with what became of its keys. `reached` has a mark for each cell.
#[inline]
pub const fn why_shut(text: &mut Text, spec: &Spec<'_>, door: usize, reached: &[u32]) {
    let grid: &Grid<'_> = &spec.grid;
    let door: &Tile<'_> = tile!(grid, door);
    let mut within_reach: u64 = 0;
    each!(for &cell in grid.specials.latch_cells {
        within_reach |= tile!(grid, cell as usize).latch * (reached[cell as usize] != 0) as u64;
    });
    let lacking: u64 = door.door & !within_reach;
    let key: u64 = door.first_key(if lacking == 0 { door.door } else { lacking });
    let name: &str = grid.key_symbol(key);
    if name.is_empty() {
        return say!(text, ": it is linked to nothing");
    }
    let Some(at) = key_cell(grid, key, reached, u32::MAX) else {
        return say!(text, ": its key `" {name} "` is not in the maze");
    };
    let had: usize = (key & within_reach).count_ones() as usize;
    let keys: usize = door.door.count_ones() as usize;
    if had == 0 {
        say!(text, ": its key `" {name} "` at " {grid.size.cell(at)} " cannot be reached");
    } else if door.spenders == 0 && door.door != key {
        say!(text, ": its " {keys, "key"} " can be reached, but not all brought to it");
    } else if door.spenders == 0 {
        say!(text, ": its key `" {name} "` at " {grid.size.cell(at)} " cannot be brought to it");
    } else {
        let others: usize = (within_reach & door.spenders & !door.latch).count_ones() as usize;
        say!(text, ": no key `" {name} "` is left for it"
            "\nnote: play reaches " {had} " of " {keys, "such key"} ", and can spend "
            {if had == 1 { "it" } else { "them" }} " on " {others, "other door"});
    }
}

/// A cell on which a key lies. It is one whose mark has a bit of `reached`, if there is any.
const fn key_cell(grid: &Grid<'_>, key: u64, marks: &[u32], reached: u32) -> Option<usize> {
    let mut found: Option<usize> = None;
    each!(for &cell in grid.specials.latch_cells {
        let at: usize = cell as usize;
        if tile!(grid, at).key & key != 0 && (found.is_none() || marks[at] & reached != 0) {
            found = Some(at);
        }
    });
    found
}
