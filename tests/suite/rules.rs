//! What the explanations claim, against brute force.

use crate::common::folder::Folder;
use crate::support::{has, piped, read, seeded};
use crate::world::{MOVES, Place, World};
use crate::writers;
use constmaze::__cli_support::{Checked, verify};
use constmaze::{Cell, MistakeKind};

/// The message for the first broken rule.
pub fn complaint(world: &World, rules: &str) -> Option<String> {
    read(writers::whole(world), &(world.settings() + rules))
        .unwrap()
        .with_spec(|spec| Checked::new(spec, false).unwrap().message)
}

/// The cells on each line of the list that follows `heading`.
pub fn listed(message: &str, heading: &str) -> Vec<Vec<Place>> {
    let cell = |text: &str| {
        let (row, col) = text.split_once(')')?.0.split_once(", ")?;
        row.parse().ok().zip(col.parse().ok())
    };
    let lines = message
        .split_once(heading)
        .unwrap_or_else(|| panic!("no {heading:?} in:\n{message}"))
        .1
        .lines()
        .skip(1)
        .take_while(|line| line.starts_with("    "));
    lines
        .map(|line| line.split('(').filter_map(cell).collect())
        .collect()
}

/// A wall is its cell, or the two cells that it parts.
pub fn opened(world: &World, wall: &[Place]) -> World {
    let mut world = world.clone();
    match (wall, &mut world.thin) {
        (&[(row, col)], None) => {
            assert_eq!(std::mem::replace(&mut world.symbols[row][col], '.'), '#')
        }
        (&[from, to], Some(thin)) => {
            let (rows, cols) = (world.symbols.len(), world.symbols[0].len());
            let beyond = |((row, col), way): (Place, usize)| {
                if way == 1 {
                    ((row + 1) % rows, col)
                } else {
                    (row, (col + 1) % cols)
                }
            };
            let mut sides = [(from, to), (to, from)]
                .into_iter()
                .flat_map(|(near, far)| [((near, 1), far), ((near, 2), far)]);
            assert!(
                sides.any(|(side, far)| beyond(side) == far
                    && (world.wrap || side.0 < far)
                    && thin.remove(&side)),
                "no wall between {wall:?} in {thin:?}"
            );
        }
        _ => panic!("{wall:?} is not a wall"),
    }
    world
}

fn unlocked(world: &World) -> World {
    let mut world = world.clone();
    world
        .symbols
        .iter_mut()
        .flatten()
        .filter(|symbol| symbol.is_uppercase())
        .for_each(|door| *door = '.');
    world
}

fn opens_with(world: &World, walls: &[Vec<Place>], count: usize) -> bool {
    world.is_solvable()
        || count > 0
            && (0..walls.len())
                .any(|at| opens_with(&opened(world, &walls[at]), &walls[at + 1..], count - 1))
}

#[test]
fn opening_the_named_walls_makes_a_route_and_no_fewer_do() {
    let rng = &mut seeded(5);
    let mut several = 0;
    for _ in 0..8000 {
        let mut world = World::any(5, rng);
        if world.thin.is_none() {
            world.scatter('#', 40, rng);
        }
        let message = complaint(&world, "");
        assert_eq!(message.is_none(), world.is_solvable(), "{world:?}");
        let blames_door = |text: &str| text.contains("stays shut") || text.contains("unless key");
        let Some(message) = message.filter(|message| !blames_door(message)) else {
            continue;
        };
        let named = listed(&message, "would make a route");
        let mended = named
            .iter()
            .fold(world.clone(), |world, wall| opened(&world, wall));
        has(
            &message,
            &[&format!("the start reaches {} cell", world.reached().len())],
        );
        assert!(mended.is_solvable(), "{message}");
        if !world.doors {
            let walls: Vec<Vec<Place>> = match &world.thin {
                None => world
                    .places()
                    .filter(|&at| world.symbol(at) == '#')
                    .map(|at| vec![at])
                    .collect(),
                Some(thin) => {
                    let parted = |&(at, way): &(Place, usize)| {
                        Some(vec![at, world.beside(at, MOVES[way].1, MOVES[way].2)?])
                    };
                    thin.iter().filter_map(parted).collect()
                }
            };
            assert!(!opens_with(&world, &walls, named.len() - 1), "{message}");
            several += usize::from(named.len() > 1);
        }
    }
    assert!(several > 100, "{several}");
}

#[test]
fn locked_doors_are_blamed_only_where_unlocking_them_makes_a_route() {
    let rng = &mut seeded(6);
    let mut blamed = 0;
    for _ in 0..3000 {
        let mut world = World {
            doors: true,
            ..World::plain(6, rng.bool(), rng)
        };
        "XYZxyz"
            .chars()
            .for_each(|symbol| world.scatter(symbol, 12, rng));
        let message = complaint(&world, "").unwrap_or_default();
        let blames_doors = message.contains("needs key");
        assert_eq!(
            blames_doors,
            unlocked(&world).is_solvable() && !world.is_solvable(),
            "{message}"
        );
        if let Some((_, rest)) = message.split_once("help: put key `") {
            let key = rest.chars().next().unwrap();
            assert!(
                world.reached().iter().all(|&at| world.symbol(at) != key),
                "{message}"
            );
            blamed += 1;
        }
    }
    assert!(blamed > 100, "{blamed}");
}

#[test]
fn both_routes_of_a_maze_that_is_not_unique_are_shortest() {
    let rng = &mut seeded(7);
    let mut forked = 0;
    for world in (0..4000).map(|round| {
        if round < 3000 {
            World::any(6, rng)
        } else {
            World::level(5, rng)
        }
    }) {
        let Some(best) = world.best() else { continue };
        let message = complaint(&world, "unique = true");
        assert_eq!(message.is_none(), best.unique, "{world:?}");
        let Some(message) = message else { continue };
        let [first, second] = ["route 1: ", "route 2: "].map(|label| {
            let moves = message.split_once(label).unwrap().1.lines().next().unwrap();
            let gap = if world.diagonals == "never" { "" } else { " " };
            let mut states = vec![(0, world.state(world.start))];
            let mut cost = 0;
            for name in moves.split(gap).filter(|name| !name.is_empty()) {
                let options = world.moves(states[states.len() - 1].1);
                let (way, next, more) = options
                    .into_iter()
                    .find(|&(way, ..)| MOVES[way].0 == name)
                    .unwrap();
                states.push((way, next));
                cost += more;
            }
            assert!(
                world.wins(states[states.len() - 1].1) && cost == best.cost,
                "{message}"
            );
            states
        });
        let parting = first
            .iter()
            .zip(&second)
            .position(|(first, second)| first != second)
            .unwrap();
        has(
            &message,
            &[&format!("part at {:?}", first[parting - 1].1.at)],
        );
        forked += 1;
    }
    assert!(forked > 300, "{forked}");
}

#[test]
fn the_cells_and_items_named_out_of_reach_are_exactly_those() {
    let rng = &mut seeded(8);
    let mut broken = 0;
    for round in 0..5000 {
        let mut world = if round < 3000 {
            World::any(5, rng)
        } else {
            World::level(5, rng)
        };
        let items = rng.bool();
        if items {
            world.scatter('c', 30, rng);
        }
        if world.has_aim() && !world.is_solvable() {
            continue;
        }
        let reached = world.reached();
        let lost = world
            .open()
            .filter(|at| !reached.contains(at) && (!items || world.symbol(*at) == 'c'));
        let lost: Vec<Place> = lost.collect();
        let message = complaint(
            &world,
            if items {
                "items = \"c\""
            } else {
                "connected = true"
            },
        );
        assert_eq!(
            message
                .as_ref()
                .map_or(Vec::new(), |message| listed(message, "asks for a way")
                    .concat()),
            lost
        );
        broken += usize::from(message.is_some());
    }
    assert!(broken > 100, "{broken}");
}

#[test]
fn verify_accepts_every_cheapest_route_and_no_other() {
    let rng = &mut seeded(9);
    let mut checked = [0; 2];
    for world in (0..4000).map(|round| {
        if round < 3000 {
            World::any(4, rng)
        } else {
            World::level(4, rng)
        }
    }) {
        let Some((routes, best)) = world.simple_routes().zip(world.best()) else {
            continue;
        };
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut buffer = vec![0; spec.grid.buffer_len()];
                let shortest = spec
                    .grid
                    .solve(spec.ends.start, spec.ends.goals, &mut buffer)
                    .ok();
                for (places, _) in &routes {
                    // Where a narrow grid wraps, several routes have the same cells, and the cheapest counts.
                    let alike = routes.iter().filter(|(other, _)| other == places);
                    let cost = alike.map(|&(_, cost)| cost).min().unwrap();
                    let cells: Vec<Cell> = places
                        .iter()
                        .map(|&(row, col)| Cell::new(row, col))
                        .collect();
                    let verdict = verify(&spec.grid, &spec.ends, shortest, &cells, &[])
                        .map_err(|mistake| mistake.kind());
                    let longer = MistakeKind::Longer {
                        cost,
                        least: best.cost as u32,
                    };
                    assert_eq!(
                        verdict,
                        if cost == best.cost {
                            Ok(())
                        } else {
                            Err(longer)
                        },
                        "{world:?}"
                    );
                    checked[usize::from(verdict.is_ok())] += 1;
                }
            });
    }
    assert!(checked[0] > 1000 && checked[1] > 1000, "{checked:?}");
}

#[test]
fn the_door_that_a_key_is_behind_is_named_where_doors_share_a_key() {
    let phrases = [
        "behind its own door `A`",
        "door `B` needs key `a`, at (0, 4) on line 1, which is behind `A`",
    ];
    piped("solve --doors A=a,B=a --start S --goal G", "GBSAa").fails(1, &phrases);
    piped("solve --doors A=a,B=a --start S --goal G", "GASBa")
        .fails(1, &["door `A` needs", "which is behind `B`"]);
}

#[test]
fn no_wall_is_named_whose_opening_gives_no_route() {
    let ran = piped("solve --doors X=x", "S#XGx").fails(
        1,
        &[
            "the wall at (0, 1) is in the way",
            "the door `X` at (0, 2) on line 1, unless key `x` is reached",
        ],
    );
    assert!(!ran.err.contains("would make a route"), "{}", ran.err);
    piped("solve --doors X=x", "x#S#XG").fails(
        1,
        &["opening 2 walls would make a route", "(0, 1)", "(0, 3)"],
    );
}

#[test]
fn doors_and_keys_with_long_symbols_are_drawn() {
    let flags = "--doors gate=brass --floor .";
    piped(&format!("solve {flags}"), "S,.,gate,brass,G").fails(1, &["S . D k G", "D door, k key"]);
    has(
        &piped(&format!("show - {flags}"), "S,brass,gate,.,G").ok(),
        &["S─k─D───G"],
    );
}

#[test]
fn verify_judges_the_moves_that_are_given_where_several_join_two_cells() {
    let folder = Folder::with(&[
        ("maze", "S.\nG.\n"),
        ("up", "U"),
        ("down", "D"),
        ("cells", "0 0\n1 0\n"),
    ]);
    let verify = |answer: &str| {
        folder.run(&format!(
            "verify maze {answer} --wrap --turn-cost 5 --heading down"
        ))
    };
    verify("up").fails(1, &["11 against 1"]);
    verify("down").ok();
    verify("cells").ok();
}

#[test]
fn bounds_on_the_steps_include_their_ends() {
    let maze = "0 0 0\n1 1 0\n";
    assert_eq!(
        piped("solve --min-steps 3 --max-steps 3 --print steps", maze).ok(),
        "3\n"
    );
    piped("solve --min-steps 4", maze).fails(1, &["too short: it has 3 steps", "--min-steps=3"]);
    piped("solve --max-steps 2", maze).fails(1, &["too long: it has 3 steps", "--max-steps=3"]);
}

#[test]
fn other_rules_apply_only_where_a_route_exists() {
    assert_eq!(
        piped(
            "solve --solvable any --connected --min-steps 9",
            "0 1\n1 0\n"
        )
        .status,
        0
    );
    piped("solve --solvable any --unique", "0 0\n0 0\n").fails(1, &["not unique"]);
}

#[test]
fn a_large_maze_is_shown_through_a_window_round_the_wall_to_open() {
    let row = |row: usize| {
        (0..300)
            .map(|col| {
                if row == 150 || (row, col) == (149, 0) {
                    '1'
                } else {
                    '0'
                }
            })
            .collect()
    };
    let maze = (0..300).map(row).collect::<Vec<String>>().join("\n");
    let ran = piped("solve", maze).fails(
        1,
        &[
            "<stdin>:151: no route",
            "on line 151",
            "showing (140, ",
            " X ",
        ],
    );
    assert!(ran.err.lines().count() < 40 && ran.err.lines().all(|line| line.len() < 100));
}

#[test]
fn a_long_list_is_shortened_and_still_ends_with_the_fix() {
    let maze = format!("S{}G", "#".repeat(5000));
    piped("solve", maze).fails(
        1,
        &["opening 5000 walls", "and 4968 more", "--solvable=false"],
    );
}
