//! The generated code for mazes that a game's own rules prove.

use super::literals::{self, public};
use crate::grid::spec::{Solvable, Spec};
use crate::job::NATIVE_STATES;
use crate::read::level::OwnRules;
use std::fmt::{self, Formatter};

/// Each use of an item of the user's module, in the order that `__puzzle_module` takes them, and what it wants.
const USES: [(&str, &str); 13] = [
    ("rules::Level", "needs `pub struct Level`"),
    ("rules::State", "needs `pub type State`"),
    ("rules::Move", "needs `pub type Move`, which is `Copy`"),
    ("&rules::MOVES", "needs `pub const MOVES: [Move; N]`"),
    (
        "rules::level(__map)",
        "needs `pub const fn level(map: &Map) -> Level`",
    ),
    (
        "rules::start(__level)",
        "needs `pub const fn start(level: &Level) -> State`",
    ),
    (
        "rules::step(__level, __state, __action)",
        "needs `pub const fn step(level: &Level, state: State, action: Move) -> Option<State>`",
    ),
    (
        "rules::won(__level, __next)",
        "needs `pub const fn won(level: &Level, state: State) -> bool`",
    ),
    (
        "cost(__level, __state, __action)",
        "may have `pub const fn cost(level: &Level, state: State, action: Move) -> u32`",
    ),
    (
        "MOVE_COST",
        "without `cost` needs `pub const MOVE_COST: u32`",
    ),
    (
        "lost(__level, __next)",
        "may have `pub const fn lost(level: &Level, state: State) -> bool`",
    ),
    (
        "cell(__level, __state)",
        "may have `pub const fn cell(level: &Level, state: State) -> Cell`",
    ),
    ("&MOVE_NAMES", "may have `pub const MOVE_NAMES: [&str; N]`"),
];

/// The inside of the module that holds the searches under some rules.
pub fn rules(f: &mut Formatter<'_>, path: &str) -> fmt::Result {
    writeln!(
        f,
        "    use {path} as rules; // the module that `puzzle` names"
    )?;
    writeln!(f, "    super::__constmaze::puzzle_module! {{")?;
    writeln!(f, "        |__map, __level, __state, __action, __next|")?;
    for (code, wanted) in USES {
        writeln!(f, "        {code}, // `{path}` {wanted}")?;
    }
    writeln!(f, "        \"{path}\",\n    }}")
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
    writeln!(f, "use {game} as game;")?;
    writeln!(
        f,
        "const QUESTION: m::Question = m::Question::in_file({name}, SPEC, game::__NAMES, {states});\n"
    )?;
    // Where `level` panics, rustc shows this line.
    writeln!(f, "/// What the rules make of the map.")?;
    writeln!(
        f,
        "pub static LEVEL: game::__Level = game::__make(&MAP); // {name} in {}",
        literals::string(spec.source.file)
    )?;
    writeln!(
        f,
        "/// Room for one state. A buffer is an array or a `Vec` of `Slot::EMPTY`.\npub type Slot = game::__Slot;"
    )?;
    writeln!(
        f,
        "{SOLVE_DOC}\npub const fn solve(from: game::__State, buffer: &mut [Slot]) -> game::__Solved<'_> {{"
    )?;
    writeln!(f, "    game::__solve(&LEVEL, from, buffer)\n}}")?;

    let mut moves = "&[]";
    if puzzle.is_embedded {
        moves = "&SOLUTION";
        proof(f, spec.rules.solvable == Solvable::Yes)?;
    } else {
        writeln!(
            f,
            "#[cfg(test)]\n#[m::test]\nfn proof() {{\n    extern crate std;"
        )?;
        writeln!(f, "    m::prove_in_test(&QUESTION, &SPEC, |slots| {{")?;
        writeln!(
            f,
            "        game::__check(&LEVEL, game::__start(&LEVEL), &QUESTION, &mut std::vec![Slot::EMPTY; slots]).err()\n    }});\n}}"
        )?;
    }
    writeln!(
        f,
        "#[doc(hidden)]\npub const __PUZZLE: m::Puzzle<game::__Level, game::__Move> = m::listed({name}, &LEVEL, {moves});"
    )
}

const SOLVE_DOC: &str = "/// The shortest moves that win from any state.
///
/// # Errors
///
/// `NoRoute`, `BufferTooSmall` or `CostOverflow`.";

fn proof(f: &mut Formatter<'_>, is_solved: bool) -> fmt::Result {
    let prove = |steps: &str| {
        format!(
            "game::__prove::<{{ QUESTION.capacity() }}, {{ {steps} }}>(&LEVEL, game::__start(&LEVEL), &QUESTION)"
        )
    };
    writeln!(
        f,
        "static PROOF: m::Proof<{{ m::USUAL_STEPS }}> = {};",
        prove("m::USUAL_STEPS")
    )?;
    writeln!(
        f,
        "static PLACES: [u32; PROOF.count()] = if PROOF.is_whole() {{ PROOF.places() }} else {{ {}.places() }};",
        prove("PROOF.count()")
    )?;
    writeln!(
        f,
        "const SOLUTION: [game::__Move; PROOF.count()] = m::pick(&PLACES, game::__MOVES);"
    )?;
    if !is_solved {
        return writeln!(f, "const _: usize = PROOF.steps_of(&SPEC);");
    }
    public(
        f,
        "The number of moves in the shortest solution",
        "STEPS: usize",
        "PROOF.steps_of(&SPEC)",
    )?;
    public(f, "Its cost", "COST: u32", "PROOF.cost()")?;
    public(
        f,
        "The shortest solution",
        "MOVES: [game::__Move; PROOF.count()]",
        "SOLUTION",
    )
}

/// The items of a folder whose mazes share their rules, given the path to each one's module.
pub fn list<'a>(game: &str, allow: &str, modules: impl Iterator<Item = &'a str>) -> String {
    let puzzles: String = modules
        .map(|module| format!("    {module}__PUZZLE,\n"))
        .collect();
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
