//! The search of a puzzle against brute force and `pathfinding`, on seeded graphs.

use crate::support::seeded;
use constmaze::__private::{Keyed, Question};
use constmaze::Error;
use fastrand::Rng;
use pathfinding::prelude::{bfs_reach, dijkstra};

/// Each node's three edges, as a node and a cost, and the first node that is won. An edge past the nodes is missing.
#[derive(Clone, Debug)]
pub struct Graph {
    pub edges: Vec<[(usize, u32); 3]>,
    pub first_won: usize,
    /// It may have edges, and may be won too.
    pub lost: usize,
}

pub const fn follow(graph: &Graph, node: usize, edge: usize) -> Option<usize> {
    match graph.edges.as_slice()[node][edge].0 {
        next if next < graph.edges.len() => Some(next),
        _ => None,
    }
}

/// A node whose key is a hash, and a poor one: most nodes share theirs.
#[derive(Clone, Copy)]
pub struct Node(pub usize);

impl Keyed for Node {
    type Packer = Self;
    const BITS: u32 = 129;
}

impl Node {
    const fn __key(node: Self) -> u128 {
        node.0 as u128 % 3 + node.0 as u128 / 12 * 3
    }

    const fn __same(one: Self, other: Self) -> bool {
        one.0 == other.0
    }
}

/// What `puzzle!` makes, for a graph that is known only at run time.
macro_rules! searches {
    ($($name:ident: $is_priced:expr;)*) => {$(
        #[allow(dead_code)]
        pub mod $name {
            type __Level = super::Graph;
            type __State = super::Node;
            type __Move = usize;
            const __LIST: &[usize] = &[0, 1, 2];
            constmaze::__puzzle_driver! {
                |graph, node, edge, next|
                step: match super::follow(graph, node.0, edge) {
                    Some(next) => Some(super::Node(next)),
                    None => None,
                },
                won: next.0 >= graph.first_won,
                cost: graph.edges.as_slice()[node.0][edge].1, $is_priced,
                lost: next.0 == graph.lost, true,
                cell: constmaze::Cell::new(node.0 / 3, node.0 % 3), true,
            }
        }
    )*};
}

searches! {
    plain: false;
    priced: true;
}

impl Graph {
    pub fn random(nodes: usize, costs: &[u32], rng: &mut Rng) -> Self {
        let mut edge = || (rng.usize(..nodes * 5 / 3), *rng.choice(costs).unwrap());
        Self {
            edges: (0..nodes).map(|_| [(); 3].map(|()| edge())).collect(),
            first_won: nodes - 2,
            lost: rng.usize(..2 * nodes),
        }
    }

    pub fn is_won(&self, node: usize) -> bool {
        node >= self.first_won && node != self.lost
    }

    /// Each edge that can be followed, with its node and its cost.
    pub fn onward(&self, node: usize) -> impl Iterator<Item = (usize, usize, u32)> {
        let legal = move |edge| Some((edge, follow(self, node, edge)?, self.edges[node][edge].1));
        (0..3)
            .filter(move |_| node < self.first_won && node != self.lost)
            .filter_map(legal)
    }

    /// The cost and the edges of the first play to such a node: by cost, by length, and then in dictionary order.
    pub fn first(&self, wanted: &dyn Fn(usize) -> bool) -> Option<(u32, Vec<usize>)> {
        let mut found = Vec::new();
        let mut plays = vec![(0, Vec::new(), vec![0])];
        while let Some((cost, edges, nodes)) = plays.pop() {
            let last = nodes[nodes.len() - 1];
            for (edge, next, price) in self
                .onward(last)
                .filter(|onward| !nodes.contains(&onward.1))
            {
                plays.push((
                    cost + price,
                    [&edges[..], &[edge]].concat(),
                    [&nodes[..], &[next]].concat(),
                ));
            }
            if wanted(last) {
                found.push((cost, edges.len(), edges));
            }
        }
        found
            .into_iter()
            .min()
            .map(|(cost, _, edges)| (cost, edges))
    }

    /// The first play after which no win can be had.
    pub fn losing(&self) -> Option<Vec<usize>> {
        let reach = |node| bfs_reach(node, |&node| self.onward(node).map(|onward| onward.1));
        let first = self.first(&|node| !reach(node).any(|node| self.is_won(node)));
        first.map(|(_, edges)| edges)
    }

    /// Whether two plays win at this cost. A free loop makes another, unless it is one move that changes nothing.
    pub fn has_two_wins(&self, least: u32) -> bool {
        let mut wins = 0;
        let mut plays = vec![(0, 0)];
        for _ in 0..2 * self.edges.len() {
            let longer = |(node, cost): (usize, u32)| {
                self.onward(node)
                    .filter(move |onward| onward.1 != node)
                    .map(move |(_, next, price)| (next, cost + price))
            };
            plays = plays
                .into_iter()
                .flat_map(longer)
                .filter(|play| play.1 <= least)
                .collect();
            plays.sort_unstable();
            plays = plays
                .chunk_by(|a, b| a == b)
                .flat_map(|alike| alike.iter().take(2))
                .copied()
                .collect();
            wins += plays.iter().filter(|play| self.is_won(play.0)).count();
        }
        wins > 1
    }

    /// The node that some edges lead to, and their cost.
    pub fn play(&self, edges: &[usize]) -> (usize, u32) {
        edges.iter().fold((0, 0), |(node, cost), &edge| {
            let (_, next, price) = self.onward(node).find(|onward| onward.0 == edge).unwrap();
            (next, cost + price)
        })
    }
}

fn question(unique: bool, never_stuck: bool) -> Question {
    let mut question = Question::in_macro("graph", "", 0, &["0", "1", "2"]);
    (question.rules.unique, question.rules.never_stuck) = (unique, never_stuck);
    question
}

/// The moves in a message's note.
pub fn listed(text: &str, label: &str) -> Vec<usize> {
    let (_, after) = text.split_once(&format!("note: {label}: ")).expect(text);
    let list = after.lines().next().unwrap().split(", ");
    list.filter(|&edge| edge != "none")
        .map(|edge| edge.parse().unwrap())
        .collect()
}

pub type Slot = plain::__Slot;
type Solve = for<'b> fn(&Graph, Node, &'b mut [Slot]) -> plain::__Solved<'b>;
type Check = for<'b> fn(&Graph, Node, &Question, &'b mut [Slot]) -> plain::__Checked<'b>;

fn agrees(solve: Solve, check: Check, costs: &[u32]) {
    let rng = &mut seeded(28);
    let mut buffer = [Slot::EMPTY; 12];
    let mut counts = [0; 3];
    for _ in 0..3000 {
        let graph = Graph::random(12, costs, rng);
        let is_won = |node| graph.is_won(node);
        let found =
            solve(&graph, Node(0), &mut buffer).map(|found| (found.cost(), Vec::from_iter(found)));
        let Some((least, edges)) = graph.first(&is_won) else {
            assert_eq!(found, Err(Error::NoRoute));
            counts[0] += 1;
            continue;
        };
        assert_eq!(found, Ok((least, edges.clone())));

        let (is_forked, losing) = (graph.has_two_wins(least), graph.losing());
        for (unique, never_stuck) in [(true, false), (false, true), (true, true)] {
            match check(&graph, Node(0), &question(unique, never_stuck), &mut buffer) {
                Ok(solution) => {
                    assert!(!(unique && is_forked || never_stuck && losing.is_some()));
                    assert!(solution.unwrap().eq(edges.iter().copied()));
                }
                Err(failure) if unique && is_forked => {
                    let [one, another] =
                        ["one", "another"].map(|label| listed(&failure.to_string(), label));
                    let (end, cost) = graph.play(&another);
                    assert!(
                        one == edges && another != edges && is_won(end) && cost == least,
                        "{failure}"
                    );
                    counts[1] += 1;
                }
                Err(failure) => {
                    assert!(never_stuck, "{failure}");
                    assert_eq!(
                        listed(&failure.to_string(), "the losing moves"),
                        losing.clone().unwrap()
                    );
                    counts[2] += 1;
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn moves_uniqueness_and_losing_agree_with_brute_force() {
    agrees(plain::__solve, plain::__check, &[1]);
}

#[test]
fn they_agree_where_moves_have_costs_and_some_are_free() {
    agrees(priced::__solve, priced::__check, &[0, 1, 2, 5]);
    agrees(priced::__solve, priced::__check, &[0]);
    agrees(priced::__solve, priced::__check, &[0, 1, 1]);
}

/// A long band, in which each edge leads a little onward, so that equal routes part early and meet late.
pub fn band(costs: &[u32], rng: &mut Rng) -> Graph {
    let mut graph = Graph::random(5000, costs, rng);
    graph.lost = usize::MAX;
    for (node, edges) in graph.edges.iter_mut().enumerate() {
        for edge in edges {
            edge.0 = (node / 8 * 8 + 8 + rng.usize(..8)).min(4999);
        }
    }
    graph
}

#[test]
fn in_deep_graphs_the_cost_is_dijkstras_and_ties_go_by_the_dictionary() {
    let rng = &mut seeded(29);
    let mut buffer = vec![Slot::EMPTY; 5000];
    for costs in [&[1][..], &[0, 1], &[1, 1, 1, 2], &[0, 3, 1000]] {
        let graph = band(costs, rng);
        let onward = |&node: &usize| graph.onward(node).map(|(_, next, cost)| (next, cost));
        let (_, least) = dijkstra(&0, onward, |&node| node >= graph.first_won).unwrap();
        // Every edge leads onward, so the best rest from each node follows from those after it.
        let mut rests = vec![(0, 0, 0); 5000];
        for node in (0..graph.first_won).rev() {
            let rest = |(edge, next, cost): (usize, usize, u32)| {
                (rests[next].0 + cost, rests[next].1 + 1, edge)
            };
            rests[node] = graph.onward(node).map(rest).min().unwrap();
        }
        let nodes = std::iter::successors(Some(0), |&node| follow(&graph, node, rests[node].2));
        let edges: Vec<usize> = nodes
            .take_while(|&node| node < graph.first_won)
            .map(|node| rests[node].2)
            .collect();

        let found = priced::__solve(&graph, Node(0), &mut buffer).unwrap();
        assert_eq!((found.cost(), Vec::from_iter(found)), (least, edges));
    }
}

#[test]
fn a_search_that_grows_its_slots_finds_what_one_with_all_of_them_does() {
    let rng = &mut seeded(30);
    let mut buffer = vec![Slot::EMPTY; 5000];
    let work = move || {
        for round in 0..24 {
            let mut graph = band(&[0, 1, 2], rng);
            graph.edges[rng.usize(1500..3000)] = [(5000, 0); 3];
            let question = question(round % 3 == 1, round % 3 == 2);
            let (prove, check): (fn(&_, _, &_) -> _, Check) = if round % 2 == 0 {
                (plain::__prove::<5000, 1000>, plain::__check)
            } else {
                (priced::__prove::<5000, 1000>, priced::__check)
            };
            let proof = prove(&graph, Node(0), &question);
            match check(&graph, Node(0), &question, &mut buffer) {
                Ok(found) => assert!(
                    found
                        .unwrap()
                        .zip(proof.places::<1000>())
                        .all(|(own, grown)| own == grown as usize)
                        && proof.steps() > 600
                ),
                Err(failure) => {
                    let panic = std::panic::catch_unwind(|| proof.steps()).unwrap_err();
                    assert_eq!(panic.downcast_ref::<String>(), Some(&failure.to_string()));
                }
            }
        }
    };
    // The slots of `__prove` are meant for rustc, and here they are on the stack.
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(64 << 20)
            .spawn_scoped(scope, work)
            .unwrap();
    });
}

#[test]
fn a_cost_that_overflows_is_an_error() {
    let mut graph = Graph::random(4, &[1 << 31], &mut seeded(31));
    graph.lost = usize::MAX;
    (graph.edges[0], graph.edges[1]) = ([(1, 1 << 31); 3], [(2, 1 << 31); 3]);
    let mut buffer = [Slot::EMPTY; 4];
    assert_eq!(
        priced::__solve(&graph, Node(0), &mut buffer).unwrap_err(),
        Error::CostOverflow
    );
    graph.edges[1][2].1 -= 2;
    assert_eq!(
        priced::__solve(&graph, Node(0), &mut buffer)
            .unwrap()
            .cost(),
        u32::MAX - 1
    );
}
