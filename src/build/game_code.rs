//! The generated code for the levels of a `Game`. It holds what the build script found, and searches nothing.

use super::games::{Games, Prover};
use super::literals::{self, public, string};
use crate::grid::{Solvable, Spec};
use crate::job::{Job, Strategy};
use std::fmt::{self, Formatter};

/// The inside of the module through which the levels reach their game.
pub fn rules(f: &mut Formatter<'_>, path: &str, games: &Games<'_>) -> fmt::Result {
    writeln!(
        f,
        "    use super::__constmaze as m;
    pub type Rules = {path}; // the type that `game` names
    pub type Move = <Rules as m::Game>::Move;
    pub const MOVES: &[Move] = <Rules as m::Game>::MOVES;"
    )?;
    match games.registered(path) {
        Some(Prover { moves, .. }) => {
            writeln!(f, "    const _: () = m::has_moves(MOVES, {moves});")
        }
        None => Ok(()),
    }
}

/// The answers in a level's module, given the path to the module of its game.
pub fn answer(
    f: &mut Formatter<'_>,
    name: &str,
    spec: &Spec<'_>,
    strategy: Strategy,
    module: &str,
    games: &Games<'_>,
) -> fmt::Result {
    writeln!(f, "use {module} as game;")?;
    let mut moves: &str = "&[]";
    if let Some(job) = games.tested.get(name) {
        test(f, job)?;
    } else if let Some(win) = games.wins.get(name) {
        let (steps, places): (usize, String) = (win.places.len(), literals::slice(&win.places));
        let array: String = format!("[game::Move; {steps}]");
        moves = "&SOLUTION";
        writeln!(f, "static PLACES: [u32; {steps}] = *{places};")?;
        writeln!(
            f,
            "const SOLUTION: {array} = m::pick(&PLACES, game::MOVES);"
        )?;
        if spec.rules.solvable == Solvable::Yes {
            let declaration: String = format!("MOVES: {array}");
            public(f, "The moves that win", &declaration, "SOLUTION")?;
            if strategy == Strategy::Shortest {
                let about: &str = "The number of moves in the shortest solution";
                public(f, about, "STEPS: usize", steps)?;
                public(f, "Its cost", "COST: u32", win.cost)?;
            }
        }
    }
    let level: String = format!("m::game_level({}, &MAP, {moves})", string(name));
    writeln!(f, "#[doc(hidden)]")?;
    writeln!(f, "pub const __LEVEL: m::GameLevel<game::Move> = {level};")
}

fn test(f: &mut Formatter<'_>, job: &Job) -> fmt::Result {
    let (strategy, max_states): (Strategy, u32) = (job.strategy, job.max_states);
    let [name, file, text]: [String; 3] = [job.name, job.recording.0, job.recording.1].map(string);
    writeln!(
        f,
        "#[cfg(test)]
#[m::test]
fn proof() {{
    use m::with_std::{{Job, Strategy, prove_in_test}}; // needs constmaze's feature `std`, at least in [dev-dependencies]
    prove_in_test::<game::Rules>(&Job {{ name: {name}, spec: SPEC, map: MAP, strategy: Strategy::{strategy:?}, max_states: {max_states}, recording: ({file}, {text}) }});
}}"
    )
}

/// The items of a folder whose levels share their game, given a line for each level.
pub fn list(game: &str, allow: &str, levels: &str) -> String {
    format!(
        "
/// Every level here, in natural order of name.
{allow}pub const LEVELS: &[__constmaze::GameLevel<{game}::Move>] = &[\n{levels}];"
    )
}
