//! One-way cells, portals, spent keys, collecting and getting stuck, against the reference.

use crate::common::folder::Folder;
use crate::searches::agrees_with_dijkstra;
use crate::support::{has, pair, piped, read, seeded};
use crate::world::World;
use crate::writers;
use constmaze::__cli_support::Checked;
use constmaze::{Cell, Direction, Error};

#[test]
fn routes_ties_and_uniqueness_agree_with_the_reference() {
    let rng = &mut seeded(24);
    let solved = (0..4000)
        .filter(|_| agrees_with_dijkstra(&World::level(6, rng)))
        .count();
    assert!((1200..3600).contains(&solved), "{solved}");
}

/// Gives whether a player can get stuck.
pub fn loses_as_the_reference_does(world: &World) -> bool {
    let settings = world.settings() + "never-stuck = true";
    read(writers::whole(world), &settings)
        .unwrap()
        .with_spec(|spec| {
            let checked = Checked::new(spec, false).unwrap();
            let found = checked
                .losing()
                .map(|route| route.moves().map(|way| way.to_string()).collect::<Vec<_>>());
            assert_eq!(
                found.map(|moves| moves.join(" ")),
                world.losing().map(|moves| moves.join(" ")),
                "{world:?}"
            );
            assert_eq!(checked.message.is_some(), checked.losing().is_some());
            checked.message.is_some()
        })
}

#[test]
fn the_losing_moves_are_the_shortest_and_the_first_in_order() {
    let rng = &mut seeded(25);
    let mut outcomes = [0; 2];
    for world in (0..2500)
        .map(|_| World::level(5, rng))
        .filter(|world| world.is_solvable() || !world.has_aim())
    {
        outcomes[usize::from(loses_as_the_reference_does(&world))] += 1;
    }
    assert!(outcomes[0] > 200 && outcomes[1] > 200, "{outcomes:?}");
}

#[test]
fn a_flood_follows_one_way_cells_and_portals() {
    let rng = &mut seeded(27);
    let stateless = |world: &World| {
        !world.doors
            && world.turn_cost == 0
            && !world
                .symbols
                .concat()
                .iter()
                .any(|symbol| "Do".contains(*symbol))
    };
    for world in (0..3000).map(|_| World::level(6, rng)).filter(stateless) {
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut buffer = vec![5; spec.grid.buffer_len()];
                let flood = spec.grid.flood(spec.ends.goals, &mut buffer).unwrap();
                for at in world.open() {
                    let cell = Cell::new(at.0, at.1);
                    let best = world.best_from(at);
                    assert_eq!(
                        flood.distance(cell),
                        best.as_ref().map(|best| best.cost as u32),
                        "{world:?}"
                    );
                    assert_eq!(
                        flood.next(cell).map(pair),
                        best.and_then(|best| best.cells.get(1).copied()),
                        "{world:?}"
                    );
                }
            });
    }
}

#[test]
fn a_stuck_player_is_told_why() {
    let cases = [
        (
            "--doors D=k --spent k",
            ".DSk.DG",
            "the only key was spent on the door at (0, 1)",
        ),
        (
            "--one-way v=down",
            "S...G\n#v###\n#..##",
            "the ledge at (1, 1) cannot be climbed: it can be left only down",
        ),
        (
            "--portals T=t",
            "TS.G#t",
            "the portal at (0, 0) leads to (0, 5), and nothing leads back",
        ),
        (
            "--one-way >=right --goal []",
            "S.>.",
            "there is no way back to the start",
        ),
    ];
    for (flags, level, why) in cases {
        piped(&format!("solve --never-stuck {flags}"), level)
            .fails(1, &["the player can get stuck", why, "--never-stuck=false"]);
    }
}

#[test]
fn a_level_without_a_route_is_told_why() {
    let cases = [
        (
            "--doors D=k --spent k",
            "SkD.D.G",
            "the door `D` at (0, 4) stays shut: no key `k` is left for it",
        ),
        (
            "--doors D=k --spent k",
            "S.DkG",
            "its key `k` at (0, 3) cannot be reached",
        ),
        (
            "--doors D=k --spent k",
            "S.D.G",
            "its key `k` is not in the maze",
        ),
        (
            "--one-way <=left",
            "S.<.G",
            "the ledge at (0, 2) cannot be climbed",
        ),
        (
            "--portals T=t",
            "tS.T.G",
            "the portal at (0, 3) cannot be crossed: a move into it ends on (0, 0)",
        ),
        (
            "--one-way v=down --collect c",
            "S...G\n#v###\n#c###",
            "`c` at (2, 1) can be collected, but not brought back",
        ),
        (
            "--collect c --through-goal=false",
            "S.G.c",
            "the goal at (0, 2) ends the level",
        ),
        (
            "--collect c",
            "S.G#c",
            "to `c` at (0, 4), which must be collected",
        ),
    ];
    for (flags, level, why) in cases {
        piped(&format!("solve {flags}"), level).fails(1, &["no route", why]);
    }
}

#[test]
fn a_level_that_makes_no_sense_is_refused() {
    let cases = [
        ("--portals T=t", "S.T.G", "has no target"),
        ("--portals T=t", "StTtG", "more than one target"),
        ("--portals P=P", "SPPPG", "it stands 3 times"),
        ("--doors D=k --spent D", "SkD.G", "the key of no door"),
        (
            "--doors D=k --spent k --start-at 0,1",
            "kD.G",
            "the start is a door",
        ),
        (
            "--portals T=c --collect c",
            "ST#cG",
            "where nobody steps on it",
        ),
        ("--collect c --tables flow", "ScG", "what is collected"),
        ("--one-way >=east", "S>G", "\"right\""),
        ("--collect c", &format!("S{}G", "c".repeat(300)), "`items`"),
    ];
    for (flags, level, cause) in cases {
        piped(&format!("solve {flags}"), level).fails(2, &[cause, "help: "]);
    }
}

#[test]
fn verify_knows_ledges_portals_and_coins() {
    let folder = Folder::with(&[
        ("maze", "cS>T#tG"),
        (
            "mazes.toml",
            "collect = 'c'\nportals = { T = 't' }\none-way = { '>' = 'right' }",
        ),
    ]);
    let verify = |answer: &str| {
        folder.write("answer", answer);
        folder.run("verify maze answer")
    };
    verify("LRRRR").ok();
    verify("0 1\n0 0\n0 1\n0 2\n0 5\n0 6").ok();
    verify("RRR").fails(1, &["before all is collected"]);
    verify("RL").fails(1, &["(0, 2) is one-way"]);
    verify("0 1\n0 2\n0 3").fails(1, &["(0, 3) is a portal"]);
}

#[test]
fn show_draws_arrows_portals_and_the_order_of_collecting() {
    let shown = piped(
        "show - --collect c --portals T=t --one-way >=right",
        "cS>T#tcG",
    )
    .ok();
    has(&shown, &["│1─S─→─T ██╶─2─G │"]);
}

#[test]
fn many_keys_in_a_chain_need_only_a_short_buffer() {
    let doors: Vec<String> = (0..20).map(|key| format!("D{key} = \"k{key}\"")).collect();
    let row: Vec<String> = (0..20).map(|key| format!("k{key},D{key}")).collect();
    let level = read(
        format!("S,{},G", row.join(",")),
        &format!("doors = {{ {} }}", doors.join(", ")),
    )
    .unwrap();
    level.with_spec(|spec| {
        let solve = |len: usize| {
            spec.grid
                .solve(spec.ends.start, spec.ends.goals, &mut vec![3; len])
                .map(|route| route.steps())
        };
        assert_eq!(solve(3000), Ok(41));
        assert!(matches!(solve(1200), Err(Error::BufferTooSmall { .. })));
        assert_eq!(
            spec.grid.step(spec.ends.start, Direction::Right),
            Some(Cell::new(0, 1))
        );
    });
}

#[test]
fn spent_keys_alone_get_a_player_stuck_exactly_where_the_reference_says() {
    let rng = &mut seeded(27);
    let mut outcomes = [0; 2];
    for _ in 0..6000 {
        let mut world = World::any(5, rng);
        world.scatter('k', 15, rng);
        world.scatter('o', 3, rng);
        // Doors that touch would be one door.
        for at in world.open().collect::<Vec<_>>() {
            let alone = world
                .places()
                .all(|other| world.symbol(other) != 'D' || other.0 != at.0 && other.1 != at.1);
            if world.symbol(at) == '.' && at != world.start && alone && rng.bool() {
                world.symbols[at.0][at.1] = 'D';
            }
        }
        if world.diagonals != "never"
            || world.places().any(|at| world.symbol(at) == 'o') && rng.bool()
            || !world.is_solvable()
        {
            continue;
        }
        let level = read(
            writers::whole(&world),
            &(world.settings() + "never-stuck = true"),
        );
        let stuck = level
            .unwrap()
            .with_spec(|spec| Checked::new(spec, false).unwrap().losing().is_some());
        assert_eq!(stuck, world.losing().is_some(), "{world:?}");
        outcomes[usize::from(stuck)] += 1;
    }
    assert!(outcomes[0] > 200 && outcomes[1] > 50, "{outcomes:?}");
}

#[test]
fn a_wall_that_is_crossed_twice_is_named_once() {
    let maze = "+--+--+--+--+--+\n|P |  |  |G  P |\n+--+--+--+--+--+\n";
    let ran = crate::support::piped("solve --portals P=P --start-at 0,0 --goal-at 0,3", maze);
    ran.fails(1, &["opening 1 wall would make a route"]);
}
