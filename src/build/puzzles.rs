//! The generated code for mazes that a game's own rules prove.

use super::literals;
use crate::grid::{Solvable, Spec};
use crate::job::NATIVE_STATES;
use crate::read::level::OwnRules;
use std::fmt::{self, Formatter};

/// Each use of an item of the user's module, in the order that `__puzzle_module` takes them. Where one fails, rustc
/// shows its line, and so the comment.
const USES: &str = "    use PATH as rules; // the module that `puzzle` names
    super::__constmaze::puzzle_module! {
        |__map, __level, __state, __action, __next|
        rules::Level, // `PATH` needs `pub struct Level`
        rules::State, // `PATH` needs `pub type State`
        rules::Move, // `PATH` needs `pub type Move`, which is `Copy`
        &rules::MOVES, // `PATH` needs `pub const MOVES: [Move; N]`
        rules::level(__map), // `PATH` needs `pub const fn level(map: &Map) -> Level`
        rules::start(__level), // `PATH` needs `pub const fn start(level: &Level) -> State`
        rules::step(__level, __state, __action), // `PATH` needs `pub const fn step(level: &Level, state: State, action: Move) -> Option<State>`
        rules::won(__level, __next), // `PATH` needs `pub const fn won(level: &Level, state: State) -> bool`
        cost(__level, __state, __action), // `PATH` may have `pub const fn cost(level: &Level, state: State, action: Move) -> u32`
        MOVE_COST, // `PATH` without `cost` needs `pub const MOVE_COST: u32`
        lost(__level, __next), // `PATH` may have `pub const fn lost(level: &Level, state: State) -> bool`
        cell(__level, __state), // `PATH` may have `pub const fn cell(level: &Level, state: State) -> Cell`
        &MOVE_NAMES, // `PATH` may have `pub const MOVE_NAMES: [&str; N]`
        \"PATH\",
    }";

/// The inside of the module that holds the searches under some rules.
pub fn rules(f: &mut Formatter<'_>, path: &str) -> fmt::Result {
    writeln!(f, "{}", USES.replace("PATH", path))
}

/// The answers in a maze's module, given the path to its searches.
pub fn answer(
    f: &mut Formatter<'_>,
    name: &str,
    spec: &Spec<'_>,
    puzzle: &OwnRules,
    game: &str,
) -> fmt::Result {
    let name = literals::string(name);
    let states = match puzzle.max_states {
        Some(states) => states.to_string(),
        None if puzzle.is_embedded => "m::Question::DEFAULT_STATES".to_owned(),
        None => NATIVE_STATES.to_string(),
    };
    let file: String = literals::string(spec.source.file);
    let (proof, moves): (&str, &str) = if puzzle.is_embedded {
        (PROOF, "&SOLUTION")
    } else {
        (TEST, "&[]")
    };
    let answers: &str = match spec.rules.solvable {
        _ if !puzzle.is_embedded => "",
        Solvable::Yes => SOLVED,
        _ => "const _: usize = PROOF.steps_of(&SPEC);\n",
    };
    // Where `level` panics, rustc shows the line of `LEVEL`.
    writeln!(
        f,
        "use {game} as game;
const QUESTION: m::Question = m::Question::in_file({name}, SPEC, game::__NAMES, {states});

/// What the rules make of the map.
pub static LEVEL: game::__Level = game::__make(&MAP); // {name} in {file}
/// Room for one state. A buffer is an array or a `Vec` of `Slot::EMPTY`.
pub type Slot = game::__Slot;
{SOLVE_DOC}
pub const fn solve(from: game::__State, buffer: &mut [Slot]) -> game::__Solved<'_> {{
    game::__solve(&LEVEL, from, buffer)
}}
{proof}
{answers}#[doc(hidden)]
pub const __PUZZLE: m::Puzzle<game::__Level, game::__Move> = m::listed({name}, &LEVEL, {moves});"
    )
}

const SOLVE_DOC: &str = "/// The shortest moves that win from any state.
///
/// # Errors
///
/// `NoRoute`, `BufferTooSmall` or `CostOverflow`.";

const PROOF: &str = "\
static PROOF: m::Proof<{ m::USUAL_STEPS }> = game::__prove::<{ QUESTION.capacity() }, { m::USUAL_STEPS }>(&LEVEL, game::__start(&LEVEL), &QUESTION);
static PLACES: [u32; PROOF.count()] = if PROOF.is_whole() { PROOF.places() } else { \
game::__prove::<{ QUESTION.capacity() }, { PROOF.count() }>(&LEVEL, game::__start(&LEVEL), &QUESTION).places() };
const SOLUTION: [game::__Move; PROOF.count()] = m::pick(&PLACES, game::__MOVES);";

const SOLVED: &str = "/// The number of moves in the shortest solution.
pub const STEPS: usize = PROOF.steps_of(&SPEC);
/// Its cost.
pub const COST: u32 = PROOF.cost();
/// The shortest solution.
pub const MOVES: [game::__Move; PROOF.count()] = SOLUTION;
";

const TEST: &str = "#[cfg(test)]
#[m::test]
fn proof() {
    extern crate std;
    m::prove_in_test(&QUESTION, &SPEC, |slots| {
        game::__check(&LEVEL, game::__start(&LEVEL), &QUESTION, &mut std::vec![Slot::EMPTY; slots]).err()
    });
}";

/// The items of a folder whose mazes share their rules, given a line for each maze.
pub fn list(game: &str, allow: &str, puzzles: &str) -> String {
    format!(
        "
/// Every level here, in natural order of name.
{allow}pub const PUZZLES: &[__constmaze::Puzzle<{game}::__Level, {game}::__Move>] = &[\n{puzzles}];
/// Room for one state of any of them. A buffer is an array or a `Vec` of `Slot::EMPTY`.
{allow}pub type Slot = {game}::__Slot;
{SOLVE_DOC}
{allow}pub const fn solve<'b>(level: &{game}::__Level, from: {game}::__State, buffer: &'b mut [Slot]) -> {game}::__Solved<'b> {{
    {game}::__solve(level, from, buffer)
}}"
    )
}
