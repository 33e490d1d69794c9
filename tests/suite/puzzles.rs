//! `puzzle!` against published answers.

use crate::common::consumer::{Consumer, without_warning};
use crate::support::has;
use constmaze::mazes::poj3984;
use constmaze::{Cell, Direction, Error, puzzle, state};

const fn walk(at: Cell, way: Direction) -> Option<Cell> {
    poj3984::GRID.step(at, way)
}
const fn place(at: Cell) -> usize {
    at.row() * poj3984::COLS + at.col()
}
const fn arrived(at: Cell) -> bool {
    place(at) == place(poj3984::ROUTE.goal())
}

/// The names that the macro generates must not capture the user's.
const MOVES: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Right,
    Direction::Left,
];

puzzle!(mod walking { state: Cell = poj3984::ROUTE.start(), moves: Direction = MOVES, step: walk, won: arrived, unique: true, never-stuck: true });

#[test]
fn plain_walking_gives_the_route() {
    assert!(poj3984::ROUTE.moves().eq(walking::MOVES));
    const { assert!(walking::STEPS == poj3984::STEPS) };
}

// The litres in the jugs of 3 and 5, and in the well.
state!(struct Jugs([u32; 3]));

const fn pour(Jugs(mut jugs): Jugs, (from, to): (usize, usize)) -> Option<Jugs> {
    let room = [3, 5, 99][to] - jugs[to];
    let amount = if jugs[from] < room { jugs[from] } else { room };
    jugs[from] -= amount;
    jugs[to] += amount;
    Some(Jugs(jugs))
}
const fn four(Jugs(jugs): Jugs) -> bool {
    jugs[1] == 4
}

const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];

puzzle!(mod jugs { state: Jugs = Jugs([0, 0, 50]), moves: (usize, usize) = PAIRS, step: pour, won: four });

// A bit for each disc on each peg. It is too large to be its own key.
state!(struct Pegs([u64; 3]));

const fn lift(Pegs(mut pegs): Pegs, (from, to): (usize, usize)) -> Option<Pegs> {
    if pegs[from].trailing_zeros() >= pegs[to].trailing_zeros() {
        return None;
    }
    let disc = 1 << pegs[from].trailing_zeros();
    pegs[from] ^= disc;
    pegs[to] |= disc;
    Some(Pegs(pegs))
}
const fn moved(Pegs(pegs): Pegs) -> bool {
    pegs[0] | pegs[1] == 0
}

puzzle!(mod hanoi {
    state: Pegs,
    levels: { none = Pegs([0; 3]), three = Pegs([7, 0, 0]), four = Pegs([15, 0, 0]) },
    moves: (usize, usize) = PAIRS, step: lift, won: moved, unique: true, max_states: 3 * 27,
});
puzzle!(mod tall { state: Pegs = Pegs([4095, 0, 0]), moves: (usize, usize) = PAIRS, step: lift, won: moved, unique: true, embed: false });
puzzle!(mod jammed { state: Pegs = Pegs([3, 0, 0]), moves: (usize, usize) = [(0, 1)], step: lift, won: moved, solvable: false });

#[test]
fn the_jugs_and_the_towers_have_their_published_answers() {
    assert_eq!(
        (
            jugs::STEPS,
            hanoi::none::STEPS,
            hanoi::three::STEPS,
            hanoi::four::STEPS
        ),
        (6, 0, 7, 15)
    );
    assert_eq!(
        hanoi::four::MOVES
            .into_iter()
            .try_fold(Pegs([15, 0, 0]), lift),
        Some(Pegs([0, 0, 15]))
    );
    assert!(
        jammed::check(&mut [jammed::Slot::EMPTY; 2])
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_puzzle_too_large_to_embed_is_proved_from_a_test() {
    let mut buffer = vec![tall::Slot::EMPTY; 531_441];
    assert_eq!(tall::check(&mut buffer).unwrap().unwrap().len(), 4095);
    has(
        &tall::check(&mut buffer[..1000]).unwrap_err().to_string(),
        &["`tall`", "1000 states searched", "longer buffer"],
    );
    for len in [0, 5] {
        assert_eq!(
            tall::solve(Pegs([7, 0, 0]), &mut buffer[..len]).unwrap_err(),
            Error::BufferTooSmall { needed: len + 1 }
        );
    }
}

const fn count_on(count: u32, by: u32) -> Option<u32> {
    // Which of the two moves can be made changes all the time.
    if count.count_ones() % 2 == by {
        Some(count + 1)
    } else {
        None
    }
}
const fn counted_out(count: u32) -> bool {
    count == 5000
}

puzzle!(mod long { state: u32 = 0, moves: u32 = [0, 1], step: count_on, won: counted_out });

#[test]
fn a_solution_of_thousands_of_moves_is_embedded_whole() {
    assert!(
        (0..5000u32)
            .map(|count| count.count_ones() % 2)
            .eq(long::MOVES)
    );
}

/// A bit for each of four walkers who is still to cross, and the fifth for the torch.
type Bank = u8;

const fn cross(bank: Bank, party: u8) -> Option<Bank> {
    let with_torch = if bank & 16 == 0 { !bank } else { bank };
    if party & !with_torch == 0 {
        Some(bank ^ party ^ 16)
    } else {
        None
    }
}
const fn minutes(_: Bank, party: u8) -> u32 {
    [1, 2, 5, 10][party.ilog2() as usize]
}
const fn crossed(bank: Bank) -> bool {
    bank == 0
}

const PARTIES: [u8; 10] = [1, 2, 4, 8, 3, 5, 9, 6, 10, 12];

puzzle!(mod bridge { state: Bank = 31, moves: u8 = PARTIES, step: cross, won: crossed, max-steps: 5, cost: self::minutes, never-stuck: true });

#[test]
fn the_bridge_and_the_torch_take_their_published_17_minutes() {
    assert_eq!((bridge::COST, bridge::MOVES), (17, [3, 1, 12, 2, 3]));
    assert_eq!(jugs::COST, 6);
    let mut buffer = [bridge::Slot::EMPTY; 32];
    assert_eq!(bridge::solve(16 + 12, &mut buffer).unwrap().cost(), 10);
}

const fn add(count: u8, by: u8) -> Option<u8> {
    Some(count + by)
}
const fn is_nine(count: u8) -> bool {
    count == 9
}
const fn is_unlucky(count: u8) -> bool {
    count == 4 || count > 9
}

puzzle!(mod careful { state: u8 = 0, moves: u8 = [4, 1, 3], step: add, won: is_nine, lost: is_unlucky });

#[test]
fn no_solution_leads_through_a_lost_state() {
    // Without `lost` it would be 4, 4, 1.
    assert_eq!(careful::MOVES, [1, 4, 4]);
}

const COUNTER: &str = "
    const fn step(count: u32, by: u32) -> ::core::option::Option<u32> { ::core::option::Option::Some(count + by) }
    const fn won(count: u32) -> bool { count == GOAL }";

const STATES: &str = "
    ::constmaze::state!(enum Pose { Standing, Rising(u8), Holding { load: i16 } });
    ::constmaze::state!(#[doc = \"A hero.\"] pub struct Hero { at: ::constmaze::Cell, poses: [Pose; 2] });";

#[test]
fn a_puzzle_needs_no_build_script_no_std_and_no_prelude() {
    let consumer = Consumer::new("bare_puzzle", "", "");
    consumer.remove("build.rs");
    let lints = "//! A counter.\n#![no_std]\n#![no_implicit_prelude]\n#![forbid(missing_docs, unused)]\n#![deny(warnings)]";
    let puzzle = "::constmaze::puzzle!(pub mod up { state: u32 = 0, moves: u32 = [1, 3], step: step, won: won });";
    let maze = "::constmaze::maze!(mod unread = [\"S.G\"]);";
    consumer.write(
        "src/lib.rs",
        format!("{lints}{COUNTER}const GOAL: u32 = 7;{puzzle}{maze}{STATES}"),
    );
    consumer.write(
        "src/main.rs",
        "fn main() { print!(\"{:?}\", bare_puzzle::up::MOVES); }",
    );
    assert_eq!(consumer.run(), "[1, 3, 3]");

    let strict = "#![deny(warnings, clippy::all, clippy::pedantic, clippy::nursery)]";
    consumer.write("src/lib.rs", format!("{strict}{STATES}"));
    if consumer.cargo(&["clippy", "--version"]).status.success() {
        without_warning(consumer.cargo(&["clippy", "--lib"]));
    }
}

#[test]
#[ignore = "takes half a minute: `.ci/run --all` runs it"]
fn the_largest_puzzle_stops_with_advice_before_rustc_warns() {
    let consumer = Consumer::new("endless", "", "");
    // An empty folder would get a warning of its own.
    consumer.write("mazes/first.txt", "S..G");
    let puzzle = "constmaze::puzzle!(pub mod up { state: u32 = 0, moves: u32 = [1, 2, 3, 4], step: step, won: won, max-states: 50_000_000 });";
    consumer.write(
        "src/lib.rs",
        format!("{COUNTER}const GOAL: u32 = u32::MAX;{puzzle}"),
    );
    let errors = consumer.errors("check");
    has(
        &errors,
        &[
            "puzzle `up` takes more work than rustc does",
            "embed: false",
            "due to 1 previous error",
        ],
    );
    assert!(!errors.contains("warning:"), "{errors}");
}
