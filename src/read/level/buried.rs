//! In an editor's map anything may lie in a wall. What the proof would then lose is an error.

use crate::read::{Input, Problem, Result, Settings, Sheet, problem, quoted_list};
use std::collections::HashSet;

/// Refuses a thing to reach that lies in a wall, and a door, a portal or an opening that lies wholly in one.
pub fn check(sheet: &Sheet, counts: &[usize], input: &Input<'_>) -> Result<()> {
    let settings = input.settings;
    let (mut present, mut walled): (HashSet<&String>, HashSet<&String>) = Default::default();
    let stacks = sheet.symbols.stacks.iter().zip(counts);
    for (stack, _) in stacks.filter(|(_, count)| **count > 0) {
        present.extend(&stack.names);
        walled.extend(stack.names.iter().filter(|_| stack.wall));
    }
    let is_wall = |&at: &usize| sheet.stack(at).wall;
    let problem = |what: &str, name: &String, at: usize| {
        let cause = format!("{what} `{name}` at {} lies in a wall", sheet.size.cell(at));
        sheet.point(advise(cause, [name], sheet, at, settings), input.text, at)
    };

    let items = settings.collect.iter().chain(&settings.items);
    let mut things: Vec<(&str, &String)> = items.map(|item| ("the item", item)).collect();
    for (what, pairs) in [
        ("the key", &settings.doors),
        ("the portal's target", &settings.portals),
    ] {
        let needed = pairs.iter().filter(|pair| present.contains(&pair.0));
        things.extend(needed.map(|pair| (what, &pair.1)));
    }
    for (what, name) in things.into_iter().filter(|thing| walled.contains(thing.1)) {
        if let Some(at) = sheet.cells_of(&sheet.flags(&[name])).find(is_wall) {
            return Err(problem(what, name, at));
        }
    }
    for piece in &sheet.pieces {
        if let Some(lever) = piece.levers.iter().find(|lever| is_wall(&lever.at)) {
            return Err(problem("the lever", &lever.name, lever.at));
        }
        if let Some(at) = piece.target.filter(is_wall) {
            let problem: Problem = problem!(
                "a portal leads to {}, which is a wall",
                sheet.size.cell(at),
                help = "move its target onto the floor"
            );
            return Err(sheet.point(problem, input.text, at));
        }
    }

    let doors = settings.door_symbols().map(|door| ("the door", door));
    let portals = settings.portals.iter().chain(&settings.linked_portals);
    let portals = portals.map(|(portal, _)| ("the portal", portal));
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
    let cells = sheet.cells_of(wanted);
    let (walls, mut waiting): (Vec<usize>, Vec<usize>) =
        cells.partition(|&at| sheet.stack(at).wall);
    let mut walls: HashSet<usize> = walls.into_iter().collect();
    while let Some(at) = waiting.pop()
        && !walls.is_empty()
    {
        waiting.extend(sheet.neighbours(at).filter(|next| walls.remove(next)));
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
        return problem
            .or("`opens` names it, but opens only the walls of its own layer and those below: move its layer up");
    }
    problem
        .or("if the wall under it is not there in the game")
        .set("opens", quoted_list(settings.opens.iter().chain([name])))
}
