//! Settings that do not go together.

use super::{Settings, Tables, key_symbols};
use crate::grid::{Movement, Rules, Solvable};
use crate::job::Strategy;
use crate::read::problem::{Problem, Result, problem, quoted};

pub fn refuse(settings: &Settings, thin: bool) -> Result<()> {
    refuse_for_game(settings)?;
    refuse_for_puzzle(settings)?;
    let movement = settings.movement;
    let doors = settings.door_symbols().next().is_some();
    if let Err(error) = movement.check(thin, doors) {
        let problem = Problem::new(error.to_string(), "to drop that for this maze");
        let at_one_cost: Movement = movement.step_cost(1).diagonal_cost(1);
        return Err(match at_one_cost.check(thin, doors) {
            Ok(()) => problem.set("step-cost", "1").set("diagonal-cost", "1"),
            Err(_) => problem.set("diagonals", "\"never\""),
        });
    }
    if settings.tables != Tables::default()
        && let Some(reason) = movement.table_conflict(doors, !settings.collect.is_empty())
    {
        let help: &str =
            "search at run time with `Grid::solve` and, to drop the tables for this maze";
        return Err(Problem::new(reason, help).set("tables", "[]"));
    }
    let keys = key_symbols(&settings.doors);
    let is_key = |symbol: &&String| keys.contains(&symbol.as_str());
    if let Some(door) = settings.door_symbols().find(is_key) {
        return Err(problem!(
            "`{door}` is both a door and a key in `doors`",
            help = "give the key another symbol"
        ));
    }
    if let Some(key) = settings.spent.iter().find(|key| !is_key(key)) {
        let problem = problem!(
            "`spent` names `{key}`, which is the key of no door",
            help = "name keys there, not doors; to give this one a door"
        );
        return Err(problem.set("doors", format!("{{ D = {} }}", quoted(key))));
    }
    if settings.has_no_goal() && (settings.tables.distance || settings.tables.flow) {
        return Err(Problem::new(
            "the distance and flow tables lead to the nearest goal, and this maze has none",
            "give it a goal or, for the way between any two cells",
        )
        .set("tables", "[\"next-hop\"]"));
    }
    let (min_steps, max_steps) = (settings.rules.min_steps, settings.rules.max_steps);
    let has_aim: bool =
        !settings.has_no_goal() || !settings.collect.is_empty() || settings.own_rules().is_some();
    if min_steps > 0 && !has_aim {
        let problem = problem!(
            "`min-steps` is {min_steps}, but the maze has no goal and nothing to `collect`, so it has no route",
            help = "give it a goal or, to drop the rule for this maze"
        );
        return Err(problem.set("min-steps", "0"));
    }
    if min_steps > max_steps {
        return Err(problem!(
            "`min-steps` is {min_steps}, more than `max-steps`, which is {max_steps}",
            help = "change one of them"
        ));
    }
    Ok(())
}

/// A puzzle gets no walking search, so what asks for one would be passed over.
fn refuse_for_puzzle(settings: &Settings) -> Result<()> {
    let Some(rules) = settings.own_rules() else {
        if settings.is_tested {
            return Err(Problem::new(
                "`embed` is false, but only a maze that has a `puzzle` or a `game` can be proved in a test",
                "leave it out with `skip` or, to prove it in the build",
            )
            .set("embed", "true"));
        }
        return Ok(());
    };
    let walking = [
        ("connected", settings.rules.connected, "false"),
        ("items", !settings.items.is_empty(), "[]"),
        ("collect", !settings.collect.is_empty(), "[]"),
        ("search", settings.rules.backtrack, "\"bfs\""),
        ("tables", settings.tables != Tables::default(), "[]"),
    ];
    let cause: String =
        format!("is about walking, but the rules in `{rules}` say how this maze is played");
    let help: &str = "let them see to it and, to drop it for this maze";
    refuse_any(&walking, &cause, help)
}

/// Only a `Game` can be guided or replayed, and that finds one win, which says nothing of the others.
fn refuse_for_game(settings: &Settings) -> Result<()> {
    if settings.puzzle.is_some() && settings.game.is_some() {
        let cause: &str = "this maze has both a `puzzle` and a `game`";
        let by_game: Problem =
            Problem::new(cause, "to prove it by the game").set("puzzle", "false");
        let by_puzzle: Problem = by_game.or("to prove it by the puzzle's rules");
        return Err(by_puzzle.set("game", "false"));
    }
    let search: &str = match settings.strategy {
        Strategy::Shortest => return Ok(()),
        Strategy::Guided => "guided",
        Strategy::Replay => "replay",
    };
    if settings.game.is_none() {
        return Err(problem!(
            "`search` is \"{search}\", which only a maze that has a `game` can be",
            help = "name its `game` or, to find the shortest route"
        )
        .set("search", "\"bfs\""));
    }
    let rules: Rules = settings.rules;
    let unproved: [(&str, bool, &str); 4] = [
        ("solvable", rules.solvable != Solvable::Yes, "true"),
        ("unique", rules.unique, "false"),
        ("min-steps", rules.min_steps > 0, "0"),
        ("never-stuck", rules.never_stuck, "false"),
    ];
    let cause: String =
        format!("needs every way to play, but `search = \"{search}\"` proves only that one wins");
    refuse_any(&unproved, &cause, "to drop it for this maze")
        .map_err(|problem| problem.or("to prove it").set("search", "\"bfs\""))
}

/// Each key comes with whether it is set, and the value that unsets it. The cause names the first, and the help unsets all.
fn refuse_any(keys: &[(&'static str, bool, &str)], cause: &str, help: &str) -> Result<()> {
    let set = keys.iter().filter(|(_, is_set, _)| *is_set);
    let Some((first, ..)) = set.clone().next() else {
        return Ok(());
    };
    let problem: Problem = Problem::new(format!("`{first}` {cause}"), help);
    Err(set.fold(problem, |problem, &(key, _, unset)| problem.set(key, unset)))
}
