//! In an editor's map anything may lie in a wall. What the proof would then lose is an error.

use crate::read::problem::{Problem, quoted_list};
use crate::read::settings::Settings;
use crate::read::sheet::Sheet;
use crate::read::source::Input;
use std::collections::HashSet;

/// Refuses a thing to reach that lies in a wall, and a door, a portal or an opening that lies wholly in one.
pub fn check(sheet: &Sheet, counts: &[usize], input: &Input<'_>) -> Result<(), Problem> {
    let settings = input.settings;
    let stacks = &sheet.symbols.stacks;
    let used = || {
        stacks
            .iter()
            .zip(counts)
            .filter(|(_, count)| **count > 0)
            .map(|(stack, _)| stack)
    };
    let present: HashSet<&String> = used().flat_map(|stack| &stack.names).collect();
    let walled: HashSet<&String> = used()
        .filter(|stack| stack.wall)
        .flat_map(|stack| &stack.names)
        .collect();
    let problem = |what: &str, name: &String, at: usize| {
        let cause = format!("{what} `{name}` at {} lies in a wall", sheet.size.cell(at));
        sheet.point(advise(cause, [name], sheet, at, settings), input.text, at)
    };

    let items = settings
        .collect
        .iter()
        .chain(&settings.items)
        .map(|item| ("the item", item));
    let keys = settings
        .doors
        .iter()
        .filter(|(door, _)| present.contains(door))
        .map(|(_, key)| ("the key", key));
    let targets = settings
        .portals
        .iter()
        .filter(|(portal, _)| present.contains(portal))
        .map(|(_, target)| ("the portal's target", target));
    for (what, name) in items
        .chain(keys)
        .chain(targets)
        .filter(|(_, name)| walled.contains(name))
    {
        if let Some(at) = sheet
            .cells_of(&sheet.flags(&[name]))
            .find(|&at| sheet.stack(at).wall)
        {
            return Err(problem(what, name, at));
        }
    }
    for piece in &sheet.pieces {
        if let Some(lever) = piece.levers.iter().find(|lever| sheet.stack(lever.at).wall) {
            return Err(problem("the lever", &lever.name, lever.at));
        }
        if let Some(at) = piece.target.filter(|&at| sheet.stack(at).wall) {
            let cause = format!("a portal leads to {}, which is a wall", sheet.size.cell(at));
            return Err(sheet.point(
                Problem::new(cause, "move its target onto the floor"),
                input.text,
                at,
            ));
        }
    }

    let doors = settings.door_symbols().map(|door| ("the door", door));
    let portals = settings
        .portals
        .iter()
        .chain(&settings.linked_portals)
        .map(|(portal, _)| ("the portal", portal));
    let openings = settings.opens.iter().map(|name| ("the opening", name));
    let mut seen: HashSet<&String> = HashSet::new();
    for (what, name) in doors.chain(portals).chain(openings) {
        if walled.contains(name)
            && seen.insert(name)
            && let Some(at) = wholly(sheet, &sheet.flags(&[name]))
        {
            settings.doubt(name, "the wall is meant to stay", || {
                problem(what, name, at)
            })?;
        }
    }
    Ok(())
}

/// The first cell of a patch of the `wanted` symbols that has no open cell.
pub fn wholly(sheet: &Sheet, wanted: &[bool]) -> Option<usize> {
    let cols = sheet.size.cols;
    let mut walls: HashSet<usize> = sheet
        .cells_of(wanted)
        .filter(|&at| sheet.stack(at).wall)
        .collect();
    let mut waiting = Vec::new();
    for open in sheet.cells_of(wanted).filter(|&at| !sheet.stack(at).wall) {
        waiting.push(open);
        while let Some(at) = waiting.pop()
            && !walls.is_empty()
        {
            let beside = [
                at.checked_sub(cols),
                Some(at + cols),
                (at % cols > 0).then(|| at - 1),
                ((at + 1) % cols > 0).then_some(at + 1),
            ];
            waiting.extend(
                beside
                    .into_iter()
                    .flatten()
                    .filter(|next| walls.remove(next)),
            );
        }
    }
    walls.into_iter().min()
}

/// How to get the thing with one of these names out of the wall on a cell.
pub fn advise<'a>(
    cause: String,
    names: impl IntoIterator<Item = &'a String>,
    sheet: &Sheet,
    at: usize,
    settings: &Settings,
) -> Problem {
    let problem = Problem::new(cause, "move it onto the floor");
    let Some(stack) = sheet.symbols.stacks.get(sheet.tiles[at] as usize) else {
        return problem;
    };
    match names.into_iter().find(|name| stack.names.contains(name)) {
        _ if stack.is_void => problem.or("the centre of this cell is outside every level"),
        Some(name) => offer_opening(problem, name, settings),
        None => problem,
    }
}

pub fn offer_opening(problem: Problem, name: &String, settings: &Settings) -> Problem {
    if settings.opens.contains(name) {
        return problem.or("`opens` names it, but opens only the walls of its own layer and those below: move its layer up");
    }
    problem
        .or("if the wall under it is not there in the game")
        .set("opens", quoted_list(settings.opens.iter().chain([name])))
}
