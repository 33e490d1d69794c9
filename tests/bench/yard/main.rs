// Prints the moves of all the levels, by the search that the argument names, or their states.
use constmaze::Game;
use rules::Yard;

mod mazes;
mod rules;

/// pathfinding's `bfs` gets its successors without an allocation.
fn by_pathfinding(yard: &Yard) -> usize {
    let onward = |state: &<Yard as Game>::State| {
        let is_lost = yard.lost(state);
        [0, 1, 2, 3].map(|way| if is_lost { None } else { yard.step(state, Yard::MOVES[way]) }).into_iter().flatten()
    };
    pathfinding::prelude::bfs(&yard.start(), onward, |state| yard.won(state)).unwrap().len() - 1
}

/// The states up to the first that is won.
fn states(yard: &Yard) -> usize {
    let onward = |state: &<Yard as Game>::State| Vec::from_iter(Yard::MOVES.iter().filter(|_| !yard.lost(state)).filter_map(|&way| yard.step(state, way)));
    pathfinding::prelude::bfs_reach(yard.start(), onward).position(|state| yard.won(&state)).unwrap() + 1
}

fn main() {
    let mut sum = 0;
    for level in mazes::LEVELS {
        let yard = Yard::new(level.map());
        sum += match std::env::args().nth(1).unwrap().as_str() {
            "built" => level.moves().len(),
            "constmaze" => constmaze::game::solve(&yard, yard.start()).unwrap().len(),
            "pathfinding" => by_pathfinding(&yard),
            _ => states(&yard),
        };
    }
    print!("{sum}");
}
