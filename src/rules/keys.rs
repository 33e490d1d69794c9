//! Explains a goal that only locked doors keep out of reach.

use super::sealed::{accept_no_route, region};
use super::survey::Survey;
use super::text::{Text, line_of, say};
use crate::grid::board::Grid;
use crate::grid::cell::Cell;
use crate::grid::inline::{tile, unrolled};
use crate::grid::spec::Spec;

/// For each key, the set of doors that every way to it passes. A door goes by the bit of its key.
type Behind = [u8; 8];

/// Writes the explanation if unlocking the doors would make a route. Either way `survey` ends as it began.
pub(super) const fn locked_out(
    text: &mut Text,
    spec: &Spec<'_>,
    survey: &mut Survey<'_, '_>,
) -> bool {
    let (grid, missing) = (&spec.grid, !survey.keys);
    survey.explore(u8::MAX);
    let (solvable, lying_free) = (survey.goal.is_some(), survey.keys);
    let (key_cells, doors) = locate(grid);

    let (mut behind, mut needed, mut door) = ([0; 8], 0, 0);
    while solvable && door < 8 {
        if missing & doors & 1 << door != 0 {
            survey.explore(!(1 << door));
            needed |= (survey.goal.is_none() as u8) << door;
            let mut key = 0;
            while key < 8 {
                behind[key] |= ((lying_free & !survey.keys) >> key & 1) << door;
                key += 1;
            }
        }
        door += 1;
    }
    survey.collect_keys();
    if !solvable {
        return false;
    }
    // Where no one door is in every route, any of them may be the one to mend.
    let needed = with_causes(&behind, if needed == 0 { missing & doors } else { needed });

    let (culprit, cycle) = deadlock(&behind, needed);
    let focus = match key_cells[culprit] {
        Some(cell) => cell,
        None => spec.ends.start,
    };
    text.locate(spec, line_of(spec, focus));
    match cycle.count_ones() {
        0 => say!(
            text,
            "no route: door `",
            name(grid, culprit, true),
            "` stays locked"
        ),
        1 => say!(
            text,
            "no route: key `",
            name(grid, culprit, false),
            "` is locked behind its own door `",
            name(grid, culprit, true),
            "`"
        ),
        _ => {
            say!(text, "no route: keys ");
            names(text, grid, cycle, false);
            say!(text, " lock each other away in a cycle");
        }
    }
    region(spec, survey, focus).write(text, b' ', ". reached, and keys and doors by their symbols");

    let mut key = 0;
    while key < 8 {
        if needed & 1 << key != 0 {
            say!(
                text,
                "\nnote: door `",
                name(grid, key, true),
                "` needs key `",
                name(grid, key, false),
                "`"
            );
            if let Some(cell) = key_cells[key] {
                say!(text, ", at ", cell);
                text.on_line(line_of(spec, cell));
            }
            match behind[key] {
                _ if key_cells[key].is_none() => say!(text, ", which is not in the maze"),
                _ if lying_free & 1 << key == 0 => say!(text, ", which is walled off"),
                0 => say!(text, ", which is behind one locked door or another"),
                doors => {
                    say!(text, ", which is behind ");
                    names(text, grid, doors, true);
                }
            }
        }
        key += 1;
    }
    say!(
        text,
        "\nhelp: put key `",
        name(grid, culprit, false),
        "` on a cell that is reached"
    );
    accept_no_route(text, spec);
    true
}

/// The first cell of each key, and the set of doors that stand in the grid.
const fn locate(grid: &Grid<'_>) -> ([Option<Cell>; 8], u8) {
    let (mut cells, mut keys, mut doors) = ([None; 8], 0, 0);
    let (mut at, end) = (0, grid.cells.len());
    unrolled!(while (at < end) {
        let tile = tile!(grid, at);
        if tile.key & !keys != 0 {
            cells[tile.key.trailing_zeros() as usize] = Some(grid.size.cell(at));
        }
        (keys, doors, at) = (keys | tile.key, doors | tile.door, at + 1);
    });
    (cells, doors)
}

/// These doors, those that their keys are behind, and so on.
const fn with_causes(behind: &Behind, mut doors: u8) -> u8 {
    let mut turn = 0;
    while turn < 64 {
        if doors & 1 << (turn % 8) != 0 {
            doors |= behind[turn % 8];
        }
        turn += 1;
    }
    doors
}

/// The needed key to blame, and the keys of the cycle that it is in: one that is behind no other door if there is
/// such a key, else one of the smallest cycle.
const fn deadlock(behind: &Behind, needed: u8) -> (usize, u8) {
    let (mut best, mut fewest, mut key) = ((0, 0), u32::MAX, 0);
    while key < 8 {
        let causes = with_causes(behind, behind[key]);
        let own_fault = causes == 0 || causes & 1 << key != 0;
        if needed & 1 << key != 0 && own_fault && causes.count_ones() < fewest {
            (best, fewest) = ((key, causes), causes.count_ones());
        }
        key += 1;
    }
    best
}

const fn name<'a>(grid: &Grid<'a>, key: usize, door: bool) -> &'a str {
    let mut index = 0;
    while (if door {
        grid.legend[index].door
    } else {
        grid.legend[index].key
    }) != 1 << key
    {
        index += 1;
    }
    grid.legend[index].symbol
}

const fn names(text: &mut Text, grid: &Grid<'_>, mut keys: u8, doors: bool) {
    while keys != 0 {
        say!(
            text,
            "`",
            name(grid, keys.trailing_zeros() as usize, doors),
            "`"
        );
        keys &= keys - 1;
        say!(
            text,
            match keys.count_ones() {
                0 => "",
                1 => " and ",
                _ => ", ",
            }
        );
    }
}
