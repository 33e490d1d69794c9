//! `puzzle!` against published answers, and against `pathfinding` on seeded graphs.

use crate::common::consumer::Consumer;
use crate::support::{has, seeded};
use constmaze::mazes::poj3984;
use constmaze::{Cell, Direction, Error, puzzle};
use pathfinding::prelude::{bfs, bfs_reach};

const fn walk(at: Cell, way: Direction) -> Option<Cell> {
    poj3984::GRID.step(at, way)
}
const fn place(at: Cell) -> u128 {
    (at.row() * poj3984::COLS + at.col()) as u128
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

puzzle!(mod walking { state: Cell = poj3984::ROUTE.start(), moves: Direction = MOVES, step: walk, key: place, won: arrived, unique: true, never-stuck: true });

#[test]
fn plain_walking_gives_the_route() {
    assert!(poj3984::ROUTE.moves().eq(walking::MOVES));
    const { assert!(walking::STEPS == poj3984::STEPS) };
}

/// The litres in the jugs of 3 and 5, and in the well.
type Jugs = [u32; 3];

const fn pour(mut jugs: Jugs, (from, to): (usize, usize)) -> Option<Jugs> {
    let room = [3, 5, 99][to] - jugs[to];
    let amount = if jugs[from] < room { jugs[from] } else { room };
    jugs[from] -= amount;
    jugs[to] += amount;
    Some(jugs)
}
const fn litres(jugs: Jugs) -> u128 {
    (jugs[0] * 8 + jugs[1]) as u128
}
const fn four(jugs: Jugs) -> bool {
    jugs[1] == 4
}

const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];

puzzle!(mod jugs { state: Jugs = [0, 0, 50], moves: (usize, usize) = PAIRS, step: pour, key: litres, won: four });

/// A bit for each disc on each peg.
type Pegs = [u32; 3];

const fn lift(mut pegs: Pegs, (from, to): (usize, usize)) -> Option<Pegs> {
    if pegs[from].trailing_zeros() >= pegs[to].trailing_zeros() {
        return None;
    }
    let disc = 1 << pegs[from].trailing_zeros();
    pegs[from] ^= disc;
    pegs[to] |= disc;
    Some(pegs)
}
const fn discs(pegs: Pegs) -> u128 {
    (pegs[0] as u128) << 96 | (pegs[1] as u128) << 64
}
const fn moved(pegs: Pegs) -> bool {
    pegs[0] | pegs[1] == 0
}

puzzle!(mod hanoi {
    state: Pegs,
    levels: { none = [0; 3], three = [7, 0, 0], four = [15, 0, 0] },
    moves: (usize, usize) = PAIRS, step: lift, key: discs, won: moved, unique: true, max_states: 3 * 27,
});
puzzle!(mod tall { state: Pegs = [4095, 0, 0], moves: (usize, usize) = PAIRS, step: lift, key: discs, won: moved, unique: true, embed: false });
puzzle!(mod jammed { state: Pegs = [3, 0, 0], moves: (usize, usize) = [(0, 1)], step: lift, key: discs, won: moved, solvable: false });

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
        hanoi::four::MOVES.into_iter().try_fold([15, 0, 0], lift),
        Some([0, 0, 15])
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
            tall::solve([7, 0, 0], &mut buffer[..len]).unwrap_err(),
            Error::BufferTooSmall { needed: len + 1 }
        );
    }
}

/// A graph of 12 nodes with up to three edges each, and a node of it. Those from 10 on are won.
type Node = ([[u8; 3]; 12], u8);

const fn follow((edges, node): Node, edge: usize) -> Option<Node> {
    match edges[node as usize][edge] {
        next @ ..12 => Some((edges, next)),
        _ => None,
    }
}
const fn number((_, node): Node) -> u128 {
    node as u128
}
const fn last((_, node): Node) -> bool {
    node >= 10
}

puzzle!(mod graph { state: Node = ([[0; 3]; 12], 0), moves: usize = [0, 1, 2], step: follow, key: number, won: last, embed: false });

/// The text of the rule that a graph breaks.
fn complaint(start: Node, unique: bool, never_stuck: bool) -> Option<String> {
    use constmaze::__private::{Puzzle, Search};
    let mut puzzle = Puzzle::new("graph", "", 0, &["0", "1", "2"]);
    (puzzle.rules.unique, puzzle.rules.never_stuck) = (unique, never_stuck);
    let mut buffer = [graph::Slot::EMPTY; 12];
    let mut search = Search::new(&mut buffer, puzzle.rules);
    search.offer(0, start, number(start));
    while let Some(node) = search.next() {
        for (edge, next) in (0..3).filter_map(|edge| Some((edge, follow(node, edge)?))) {
            if search.offer(edge, next, number(next)) && last(next) {
                search.win();
            }
        }
    }
    puzzle
        .check(search, &[0, 1, 2])
        .err()
        .map(|failure| failure.to_string())
}

/// Every list of so many edges that can be followed, in order, with the node on which it ends.
fn plays(start: Node, steps: usize) -> Vec<(Vec<usize>, Node)> {
    (0..steps).fold(vec![(Vec::new(), start)], |plays, _| {
        let onward = |(edges, node): (Vec<usize>, Node)| {
            (0..3)
                .filter_map(move |edge| Some(([&edges[..], &[edge]].concat(), follow(node, edge)?)))
        };
        plays
            .into_iter()
            .filter(|(_, node)| !last(*node))
            .flat_map(onward)
            .collect()
    })
}

#[test]
fn seeded_graphs_agree_with_the_reference_in_moves_uniqueness_and_losing() {
    let rng = &mut seeded(28);
    let mut buffer = [graph::Slot::EMPTY; 12];
    let onward = |&node: &Node| {
        (0..3)
            .filter(move |_| !last(node))
            .filter_map(move |edge| follow(node, edge))
    };
    let spelt = |edges: &[usize]| {
        format!(
            ": {}\n",
            edges
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let mut counts = [0; 3];
    for _ in 0..3000 {
        let start = ([(); 12].map(|()| [(); 3].map(|()| rng.u8(..20))), 0);
        let found = graph::solve(start, &mut buffer).map(Vec::from_iter);
        let Some(path) = bfs(&start, onward, |&node| last(node)) else {
            assert_eq!(found, Err(Error::NoRoute));
            counts[0] += 1;
            continue;
        };
        let wins: Vec<Vec<usize>> = plays(start, path.len() - 1)
            .into_iter()
            .filter(|(_, node)| last(*node))
            .map(|(edges, _)| edges)
            .collect();
        assert_eq!(found.as_ref(), Ok(&wins[0]));
        let forked = complaint(start, true, false);
        assert_eq!(forked.is_some(), wins.len() > 1);
        if let Some(text) = forked {
            assert!(
                text.contains(&format!("one{}", spelt(&wins[0])))
                    && wins[1..]
                        .iter()
                        .any(|other| text.contains(&format!("another{}", spelt(other)))),
                "{text}"
            );
            counts[1] += 1;
        }
        let is_stuck = |node: Node| !bfs_reach(node, onward).any(last);
        let losing = bfs(&start, onward, |&node| is_stuck(node)).and_then(|path| {
            plays(start, path.len() - 1)
                .into_iter()
                .find(|(_, node)| is_stuck(*node))
        });
        let stuck = complaint(start, false, true);
        assert_eq!(stuck.is_some(), losing.is_some());
        if let Some((text, (edges, _))) = stuck.zip(losing) {
            has(&text, &[&format!("the losing moves{}", spelt(&edges))]);
            counts[2] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

const COUNTER: &str = "
    const fn step(count: u32, by: u32) -> ::core::option::Option<u32> { ::core::option::Option::Some(count + by) }
    const fn key(count: u32) -> u128 { count as u128 }
    const fn won(count: u32) -> bool { count == GOAL }";

#[test]
fn a_puzzle_needs_no_build_script_no_std_and_no_prelude() {
    let consumer = Consumer::new("bare_puzzle", "", "");
    consumer.remove("build.rs");
    let lints = "//! A counter.\n#![no_std]\n#![no_implicit_prelude]\n#![forbid(missing_docs)]\n#![deny(warnings)]";
    let puzzle = "::constmaze::puzzle!(pub mod up { state: u32 = 0, moves: u32 = [1, 3], step: step, key: key, won: won });";
    consumer.write(
        "src/lib.rs",
        format!("{lints}{COUNTER}const GOAL: u32 = 7;{puzzle}"),
    );
    consumer.write(
        "src/main.rs",
        "fn main() { print!(\"{:?}\", bare_puzzle::up::MOVES); }",
    );
    assert_eq!(consumer.run(), "[1, 3, 3]");
}

#[test]
#[ignore = "takes half a minute: `.ci/run` runs it"]
fn the_largest_puzzle_stops_with_advice_before_rustc_warns() {
    let consumer = Consumer::new("endless", "", "");
    let puzzle = "constmaze::puzzle!(pub mod up { state: u32 = 0, moves: u32 = [1, 2, 3, 4], step: step, key: key, won: won, max-states: 50_000_000 });";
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
