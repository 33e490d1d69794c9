//! The searches of a `Game` against brute force and against the const search, on seeded graphs.

use crate::graphs::{Graph, Node, Slot, band, follow, listed, plain, priced};
use crate::support::{has, seeded};
use constmaze::__private::with_std::{Job, Strategy, prove};
use constmaze::__private::{
    Ends, Lines, MoveNames, Origin, Question, Rules, SettingsSource, Solvable, Source, Spec,
};
use constmaze::{Cell, Direction, Error, Game, Map};
use fastrand::Rng;
use std::cell::RefCell;

constmaze::maze!(mod room = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]);

thread_local!(static GRAPH: RefCell<Option<Graph>> = const { RefCell::new(None) });

/// `Game::new` takes the graph that was last put in `GRAPH`.
impl Game for Graph {
    type State = usize;
    type Move = usize;
    const MOVES: &'static [usize] = &[0, 1, 2];

    fn new(_: &Map) -> Self {
        GRAPH.take().unwrap()
    }
    fn start(&self) -> usize {
        0
    }
    fn step(&self, &node: &usize, edge: usize) -> Option<usize> {
        follow(self, node, edge)
    }
    fn won(&self, &node: &usize) -> bool {
        node >= self.first_won
    }
    fn cost(&self, &node: &usize, edge: usize) -> u32 {
        self.edges[node][edge].1
    }
    fn lost(&self, &node: &usize) -> bool {
        node == self.lost
    }
    /// It has nothing to do with the truth.
    fn estimate(&self, &node: &usize) -> u32 {
        node as u32 * 7 % 5
    }
    fn cell(&self, &node: &usize) -> Option<Cell> {
        Some(Cell::new(node / 3, node % 3))
    }
}

fn job(rules: Rules, strategy: Strategy, max_states: u32) -> Job {
    let ends = Ends {
        start: Cell::new(0, 0),
        goals: &[],
        from: (Origin::Puzzle, Origin::Puzzle),
    };
    let source = Source {
        file: "a.txt",
        lines: Lines::None,
        settings: SettingsSource::Builder,
    };
    Job {
        name: "a",
        spec: Spec {
            grid: room::GRID,
            open: 9,
            ends,
            rules,
            source,
        },
        map: room::MAP,
        strategy,
        max_states,
        recording: ("a.moves", ""),
    }
}

type Answer = Result<Option<(u32, Vec<usize>)>, String>;

fn answer<G: Game>(job: &Job) -> Answer {
    match prove::<G>(job) {
        Ok(win) => Ok(win.map(|win| {
            (
                win.cost,
                win.places.iter().map(|&place| place as usize).collect(),
            )
        })),
        Err(refusal) => Err(refusal.message),
    }
}

fn native(graph: &Graph, job: &Job) -> Answer {
    GRAPH.set(Some(graph.clone()));
    answer::<Graph>(job)
}

fn by_const_rules(graph: &Graph, job: &Job, is_priced: bool) -> Answer {
    let names = MoveNames {
        words: &["0", "1", "2"],
        directions: &[],
    };
    let question = Question::in_file(job.name, job.spec, names, job.max_states);
    let mut buffer = vec![Slot::EMPTY; job.max_states as usize];
    let check = if is_priced {
        priced::__check
    } else {
        plain::__check
    };
    match check(graph, Node(0), &question, &mut buffer) {
        Ok(found) => Ok(found.map(|found| (found.cost(), found.collect()))),
        Err(failure) => Err(format!("a.txt: {failure}")),
    }
}

fn any_rules(rng: &mut Rng) -> Rules {
    Rules {
        solvable: [Solvable::No, Solvable::Any]
            .get(rng.usize(..8))
            .copied()
            .unwrap_or(Solvable::Yes),
        unique: rng.bool(),
        never_stuck: rng.bool(),
        min_steps: rng.u32(..3),
        max_steps: rng.u32(2..8),
        ..Rules::DEFAULT
    }
}

/// Some graphs are won at the start.
fn any_graph(costs: &[u32], rng: &mut Rng) -> Graph {
    let mut graph = Graph::random(12, costs, rng);
    if rng.u8(..50) == 0 {
        graph.first_won = 0;
    }
    graph
}

const COSTS: [&[u32]; 5] = [
    &[1],
    &[0],
    &[0, 1, 2, 5],
    &[1, 1, 1, 1, 1, 1, 1, 0],
    &[1, 1, 1, 1, 1, 1, 3],
];

#[test]
fn every_rule_and_tie_agrees_with_brute_force() {
    let rng = &mut seeded(62);
    let mut counts = [0; 7];
    for round in 0..20_000 {
        let (graph, rules) = (any_graph(COSTS[round % 5], rng), any_rules(rng));
        let found = native(&graph, &job(rules, Strategy::Shortest, 12));
        let best = graph.first(&|node| graph.is_won(node));
        let hint = constmaze::game::solve(&graph, 0);
        assert_eq!(hint, best.clone().map(|best| best.1).ok_or(Error::NoRoute));
        let message = found.clone().err().unwrap_or_default();
        let steps = best.as_ref().map_or(0, |best| best.1.len() as u32);
        let (kind, phrase) = match &best {
            None if rules.solvable == Solvable::Yes => (0, "cannot be won\n"),
            Some(_) if rules.solvable == Solvable::No => (1, "but `solvable` is false"),
            Some((least, edges))
                if rules.unique && graph.first_won > 0 && graph.has_two_wins(*least) =>
            {
                let another = listed(&message, "another");
                let (end, cost) = graph.play(&another);
                assert!(
                    listed(&message, "one") == *edges
                        && another != *edges
                        && graph.is_won(end)
                        && cost == *least
                );
                (2, "more than one")
            }
            Some(_) if steps < rules.min_steps => (3, "`min-steps` is"),
            Some(_) if steps > rules.max_steps => (4, "`max-steps` is"),
            Some(_) if rules.never_stuck && graph.losing().is_some() => {
                assert_eq!(Some(listed(&message, "the losing moves")), graph.losing());
                (5, "get stuck")
            }
            _ => {
                assert_eq!(found, Ok(best), "{graph:?} {rules:?}");
                (6, "")
            }
        };
        has(&message, &[phrase]);
        counts[kind] += 1;
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn answers_errors_and_pictures_are_those_of_const_rules() {
    let rng = &mut seeded(63);
    let mut full = 0;
    for _ in 0..10_000 {
        let graph = any_graph(&[1], rng);
        let job = job(any_rules(rng), Strategy::Shortest, rng.u32(6..16));
        match (native(&graph, &job), by_const_rules(&graph, &job, false)) {
            // A game is also offered its other searches.
            (Err(own), Err(other)) if other.contains("more states than") => {
                assert!(own.starts_with(&other), "{own}\n{other}");
                full += 1;
            }
            (own, other) => assert_eq!(own, other, "{graph:?}"),
        }
    }
    assert!(full > 200, "{full}");
}

#[test]
fn deep_graphs_with_costs_give_what_const_rules_give() {
    let rng = &mut seeded(64);
    for round in 0..30 {
        let mut graph = band(COSTS[round % 5], rng);
        graph.lost = rng.usize(1500..3000);
        let rules = Rules {
            never_stuck: round % 2 == 0,
            ..Rules::DEFAULT
        };
        let job = job(rules, Strategy::Shortest, 5000);
        assert_eq!(native(&graph, &job), by_const_rules(&graph, &job, true));
    }
}

#[test]
fn a_cost_that_overflows_is_an_error() {
    let edges = vec![[(1, 1 << 31); 3], [(2, 1 << 31); 3], [(9, 1); 3]];
    let graph = Graph {
        edges,
        first_won: 2,
        lost: 9,
    };
    assert_eq!(constmaze::game::solve(&graph, 0), Err(Error::CostOverflow));
    assert_eq!(constmaze::game::solve(&graph, 1), Ok(vec![0]));
    has(
        &native(&graph, &job(Rules::DEFAULT, Strategy::Shortest, 9)).unwrap_err(),
        &["overflows 32 bits"],
    );
}

#[test]
fn a_guided_search_finds_a_true_win_within_max_steps_and_denies_none() {
    let rng = &mut seeded(65);
    for _ in 0..10_000 {
        let graph = any_graph(&[1], rng);
        let max_steps = if rng.bool() { rng.u32(..5) } else { u32::MAX };
        let found = native(
            &graph,
            &job(
                Rules {
                    max_steps,
                    ..Rules::DEFAULT
                },
                Strategy::Guided,
                1000,
            ),
        );
        let best = graph.first(&|node| graph.is_won(node));
        if best.is_some_and(|(steps, _)| steps <= max_steps) {
            let (_, edges) = found.unwrap().unwrap();
            assert!(graph.is_won(graph.play(&edges).0) && edges.len() as u32 <= max_steps);
        } else {
            let message = found.unwrap_err();
            has(
                &message,
                &["found no win", "cannot show that there is no win"],
            );
            assert!(!message.contains("cannot be won") && !message.contains("solvable"));
        }
    }
}

#[test]
fn a_replay_passes_exactly_if_its_moves_win() {
    let rng = &mut seeded(66);
    let mut counts = [0; 4];
    for _ in 0..10_000 {
        let graph = any_graph(&[1], rng);
        let edges: Vec<usize> = (0..rng.usize(..5)).map(|_| rng.usize(..3)).collect();
        let text = String::from_iter(edges.iter().map(|edge| format!("{edge}\n")));
        let job = Job {
            recording: ("a.moves", text.leak()),
            ..job(Rules::DEFAULT, Strategy::Replay, 1)
        };
        let (mut node, mut steps) = (0, 0);
        while let Some(onward) = graph
            .onward(node)
            .find(|onward| edges.get(steps) == Some(&onward.0))
        {
            (node, steps) = (onward.1, steps + 1);
        }
        let found = native(&graph, &job);
        let (kind, phrase) = match () {
            () if graph.is_won(node) => (0, String::new()),
            () if node == graph.lost => (1, format!("lost after {steps} move")),
            () if steps == edges.len() => (2, "without a win".to_owned()),
            () => (
                3,
                format!(
                    "a.moves:{0}: move {0}, `{1}`, cannot be made",
                    steps + 1,
                    edges[steps]
                ),
            ),
        };
        match found {
            Ok(win) => assert!(kind == 0 && win.unwrap().1 == edges[..steps]),
            Err(message) => assert!(
                kind != 0 && message.contains(&phrase),
                "{phrase}: {message}"
            ),
        }
        counts[kind] += 1;
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

/// A game that is won by any four moves.
macro_rules! four_of {
    ($name:ident: $kind:ty = $moves:expr) => {
        struct $name;
        impl Game for $name {
            type State = u8;
            type Move = $kind;
            const MOVES: &'static [$kind] = &$moves;
            fn new(_: &Map) -> Self {
                Self
            }
            fn start(&self) -> u8 {
                0
            }
            fn step(&self, made: &u8, _: $kind) -> Option<u8> {
                Some(made + 1)
            }
            fn won(&self, &made: &u8) -> bool {
                made == 4
            }
        }
    };
}

#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "the fields are only printed")]
enum Pad {
    Jump,
    Run(i8),
    Hold { a: bool, b: bool },
}

four_of!(Straight: Direction = [Direction::Up, Direction::Down, Direction::Right, Direction::Left]);
four_of!(Diagonal: Direction = Direction::ALL);
four_of!(Padded: Pad = [Pad::Jump, Pad::Run(-1), Pad::Run(1), Pad::Hold { a: true, b: false }]);
four_of!(Letters: char = ['a', 'A', '#']);

fn replayed<G: Game>(text: &'static str) -> Result<Vec<usize>, String> {
    let job = Job {
        recording: ("a.moves", text),
        ..job(Rules::DEFAULT, Strategy::Replay, 1)
    };
    answer::<G>(&job).map(|win| win.unwrap().1)
}

#[test]
fn a_recording_is_read_as_people_write_it() {
    for text in [
        "rrUl",
        "Right Right Up Left",
        "[Right, Right, Up, Left]\n",
        "[\n    \"RIGHT\",\n    \"right\",\n    \"up\",\n    \"left\",\n]",
        "# By the short way.\nR, R // so far\n\n\tU; L",
        "rr\nuLdddd",
    ] {
        assert_eq!(replayed::<Straight>(text), Ok(vec![2, 2, 0, 3]), "{text}");
    }
    assert_eq!(
        replayed::<Diagonal>("UR Up Right downleft"),
        Ok(vec![4, 0, 2, 7])
    );
    assert_eq!(
        replayed::<Padded>("[Run(-1), Hold { a: true, b: false }, run( 1 ),JUMP]"),
        Ok(vec![1, 3, 2, 0])
    );
    assert_eq!(
        replayed::<Letters>("'#' '#' '#' '#' # four"),
        Ok(vec![2; 4])
    );
}

#[test]
fn a_mistyped_recording_is_an_error_even_after_the_win() {
    for (found, phrases) in [
        (
            replayed::<Straight>("rr\nUp Left Rigth"),
            [
                "a.moves:2: puzzle `a`",
                "`Rigth`",
                "They are Up, Down, Right, Left",
            ],
        ),
        (
            replayed::<Straight>("2rul"),
            ["a.moves:1:", "`2rul`", "help: "],
        ),
        (
            replayed::<Straight>("r\x1b[2J"),
            ["a.moves:1:", "`\\u{1b}`", "help: "],
        ),
        (
            replayed::<Diagonal>("rrul"),
            ["a.moves:1:", "`rrul`", "with spaces"],
        ),
        (
            replayed::<Padded>("Jump Run(2)"),
            ["a.moves:1:", "`Run`", "Run(-1), Run(1)"],
        ),
        (
            replayed::<Letters>("'a'"),
            ["a.moves:1:", "may be `'a'` or `'A'`", "help: "],
        ),
        (
            replayed::<Straight>(""),
            ["a.txt: puzzle `a`", "a.moves", "ends after 0 moves"],
        ),
    ] {
        has(&found.unwrap_err(), &phrases);
    }
    let job = Job {
        recording: ("a.moves", "rrrr"),
        ..job(
            Rules {
                max_steps: 3,
                ..Rules::DEFAULT
            },
            Strategy::Replay,
            1,
        )
    };
    has(
        &answer::<Straight>(&job).unwrap_err(),
        &["it wins in 4 moves, and `max-steps` is 3"],
    );
}

/// Each move leads one further than the last one did, whatever the state.
struct Restless(std::cell::Cell<u32>);

impl Game for Restless {
    type State = u32;
    type Move = ();
    const MOVES: &'static [()] = &[()];
    fn new(_: &Map) -> Self {
        Self(0.into())
    }
    fn start(&self) -> u32 {
        0
    }
    fn step(&self, _: &u32, (): ()) -> Option<u32> {
        self.0.set(self.0.get() + 1);
        Some(self.0.get())
    }
    fn won(&self, &count: &u32) -> bool {
        count == 3
    }
}

#[test]
fn rules_that_do_not_repeat_themselves_prove_nothing() {
    for strategy in [Strategy::Shortest, Strategy::Guided] {
        has(
            &answer::<Restless>(&job(Rules::DEFAULT, strategy, 100)).unwrap_err(),
            &["with different results"],
        );
    }
}

#[test]
fn a_panic_gives_its_place_and_the_moves_that_lead_to_it() {
    // The third node is open, and has no edges to look up.
    struct Short(Graph);
    impl Game for Short {
        type State = usize;
        type Move = usize;
        const MOVES: &'static [usize] = &[0, 1, 2];
        fn new(map: &Map) -> Self {
            Self(Graph::new(map))
        }
        fn start(&self) -> usize {
            0
        }
        fn step(&self, &node: &usize, edge: usize) -> Option<usize> {
            Some(self.0.edges[node][edge].0)
        }
        fn won(&self, _: &usize) -> bool {
            false
        }
    }
    for strategy in [Strategy::Shortest, Strategy::Guided, Strategy::Replay] {
        let edges = vec![[(0, 1), (0, 1), (1, 1)], [(0, 1), (2, 1), (0, 1)]];
        GRAPH.set(Some(Graph {
            edges,
            first_won: 9,
            lost: 9,
        }));
        let job = Job {
            recording: ("a.moves", "2 1 0 0"),
            ..job(Rules::DEFAULT, strategy, 100)
        };
        has(
            &answer::<Short>(&job).unwrap_err(),
            &[
                "a.txt: puzzle `a` made the rules panic at tests/suite/game_graphs.rs:",
                "index out of bounds",
                "lead to it: 2, 1, 0\n",
            ],
        );
    }
}
