//! Levels with many keys and coins, which are searched between their stops, against the reference.

use crate::common::consumer::Consumer;
use crate::common::folder::Folder;
use crate::common::{shapes, vault};
use crate::levels::loses_as_the_reference_does;
use crate::rules::complaint;
use crate::support::{has, pair, piped, read, seeded};
use crate::world::World;
use crate::writers;
use constmaze::__cli_support::Checked;
use constmaze::{Cell, Direction, Error};
use fastrand::Rng;

/// Levels that mix everything, with enough latches that stops are fewer than layers.
fn crowded(seed: u64, most: usize, count: usize) -> impl Iterator<Item = World> {
    let mut rng = seeded(seed);
    let worlds = std::iter::repeat_with(move || World::crowded(most, &mut rng));
    worlds.filter(World::has_aim).take(count)
}

/// Room for the search between stops, and far too little for a layer for each set of latches.
fn short_buffer(world: &World) -> Vec<u32> {
    vec![u32::MAX - 3; if world.turn_cost > 0 { 60_000 } else { 9_000 }]
}

#[test]
fn routes_ties_and_uniqueness_agree_with_the_reference() {
    let (mut solved, mut short) = (0, 0);
    for world in crowded(60, 6, 500) {
        solved += usize::from(crate::searches::agrees_with_dijkstra(&world));
        let level = read(writers::whole(&world), &world.settings()).unwrap();
        level.with_spec(|spec| {
            let cells = |buffer: &mut [u32]| {
                let found = spec.grid.solve(spec.ends.start, spec.ends.goals, buffer);
                found.map(|route| route.cells().map(pair).collect::<Vec<_>>())
            };
            let mut buffer = short_buffer(&world);
            let needed = spec.grid.buffer_len();
            let found = cells(&mut buffer);
            if found != Err(Error::BufferTooSmall { needed }) {
                assert_eq!(found, cells(&mut vec![0; needed]), "{world:?}");
                short += usize::from(found.is_ok() && 2 * buffer.len() < needed);
            }
        });
    }
    assert!(solved > 100 && short > 20, "{solved} {short}");
}

#[test]
fn the_second_route_of_a_message_is_as_cheap_and_is_another() {
    let mut forks = 0;
    for world in crowded(61, 5, 300).filter(|world| world.diagonals == "never") {
        let Some(best) = world
            .best()
            .filter(|best| !best.unique && best.moves.len() < 20)
        else {
            continue;
        };
        let message = complaint(&world, "unique = true").unwrap();
        let [first, second] = ["route 1: ", "route 2: "]
            .map(|name| message.split_once(name).unwrap().1.lines().next().unwrap());
        if second.chars().all(|letter| "UDRL".contains(letter)) {
            assert_ne!(first, second);
            let (end, cost) = world.play(second.chars().map(|letter| "UDRL".find(letter).unwrap()));
            assert!(world.wins(end) && cost == best.cost, "{message}");
            forks += 1;
        }
    }
    assert!(forks > 10, "{forks}");
}

#[test]
fn the_losing_moves_agree_with_the_reference() {
    let mut outcomes = [0; 2];
    for world in crowded(62, 5, 900).filter(World::is_solvable) {
        outcomes[usize::from(loses_as_the_reference_does(&world))] += 1;
    }
    assert!(outcomes[0] > 40 && outcomes[1] > 40, "{outcomes:?}");
}

/// The least over every order, by Bellman's, Held's and Karp's table of subsets.
fn best_tour(walls: &shapes::Walls, places: &[(usize, usize)]) -> usize {
    let steps = |from: (usize, usize), to: (usize, usize)| {
        let around = |&at: &(usize, usize)| shapes::around(walls, at);
        pathfinding::prelude::bfs(&from, around, |&at| at == to)
            .unwrap()
            .len()
            - 1
    };
    let between: Vec<Vec<usize>> = places
        .iter()
        .map(|&from| places.iter().map(|&to| steps(from, to)).collect())
        .collect();
    let goal = (walls.len() - 1, walls.len() - 1);
    let count = places.len();
    let mut least = vec![vec![usize::MAX / 2; count]; 1 << count];
    for set in 1..1usize << count {
        for last in (0..count).filter(|last| set >> last & 1 == 1) {
            let before = set ^ 1 << last;
            least[set][last] = match before {
                0 => steps((0, 0), places[last]),
                _ => (0..count)
                    .map(|other| least[before][other] + between[other][last])
                    .min()
                    .unwrap(),
            };
        }
    }
    (0..count)
        .map(|last| least[(1 << count) - 1][last] + steps(places[last], goal))
        .min()
        .unwrap()
}

fn with_coins(walls: &shapes::Walls, count: usize, rng: &mut Rng) -> (String, Vec<(usize, usize)>) {
    let side = walls.len();
    let cells = (1..side * side - 1).map(|at| (at / side, at % side));
    let places = rng.choose_multiple(cells.filter(|&(row, col)| !walls[row][col]), count);
    let mut text = writers::rows(walls, [".", "#"], "", ["", ""]);
    for (row, col) in &places {
        let at = row * (side + 1) + col;
        text.replace_range(at..=at, "c");
    }
    (text, places)
}

#[test]
fn fourteen_coins_are_collected_in_the_best_order() {
    let rng = &mut seeded(63);
    for round in 0..9 {
        let walls = match round % 3 {
            0 => shapes::open(30),
            1 => shapes::rooms(30, rng),
            _ => shapes::perfect(21, 1, rng),
        };
        let (text, places) = with_coins(&walls, 14, rng);
        let steps = piped("solve --collect c --print steps", text).ok();
        assert_eq!(steps, format!("{}\n", best_tour(&walls, &places)));
    }
}

#[test]
fn a_coin_that_cannot_be_had_is_named_among_thirty() {
    let (text, _) = with_coins(&shapes::open(30), 30, &mut seeded(64));
    let flags = "solve --collect c --one-way v=down --start-at 0,0 --goal-at 29,29";
    for (pit, why) in [
        ("##", "which must be collected"),
        ("v#", "but not brought back"),
    ] {
        let level = format!("{text}{pit}{0}\nc#{0}\n", "#".repeat(28));
        piped(flags, level).fails(1, &["`c` at (31, 0)", why]);
    }
}

#[test]
fn a_level_that_outgrows_the_search_is_refused_with_the_remedy() {
    // With portals, `never-stuck` has to try every set of the coins in the teeth of this comb.
    let comb = format!("S{}G\n{}\n", "..".repeat(20), "c#".repeat(21));
    let portals = format!("{comb}{}\n", "T#".repeat(21));
    let level = read(
        portals,
        "collect = 'c'\nportals = { T = 'S' }\nnever-stuck = true",
    )
    .unwrap();
    let message = level.with_spec(|spec| Checked::new(spec, false).unwrap().message.unwrap());
    has(&message, &["too large to search", "`items`"]);
}

#[test]
fn a_key_that_is_also_collected_counts_once() {
    let flags = "solve --start @ --goal [] --collect a..z --doors A..Z=a..z --print steps";
    let row = |keys: usize| {
        let pairs = (0..keys as u8).flat_map(|key| [b'a' + key, b'A' + key]);
        format!("@{}", String::from_iter(pairs.map(char::from)))
    };
    assert_eq!(piped(flags, row(26)).ok(), "51\n");
    let words = |settings: &str| {
        let settings =
            format!("start = '@'\ngoal-at = [0, -1]\ndoors = {{ 'A..Z' = 'a..z' }}\n{settings}");
        read(row(8) + ".", &settings)
            .unwrap()
            .with_spec(|spec| spec.grid.buffer_len())
    };
    assert!(words("collect = 'a..z'") < 2 * words(""));
    // Being collected must not open a door in the explanation.
    let locked = piped(
        "solve --collect a --doors A=a --one-way v=down",
        "SAaG\nv###",
    );
    locked.fails(1, &["`a` at (0, 2) cannot be reached"]);
}

#[test]
fn the_rules_of_play_take_many_coins_where_their_order_cannot_matter() {
    let (text, _) = with_coins(&shapes::open(30), 30, &mut seeded(65));
    let flags = "solve --collect c --connected --print steps";
    piped(
        &format!("{flags} --through-goal=false --never-stuck --start-at 0,0 --goal-at 29,29"),
        &text,
    )
    .ok();
    piped(
        &format!("{flags} --one-way v=down"),
        text.replacen("..", ".v", 1),
    )
    .ok();
}

#[test]
fn a_hint_goes_on_from_the_game_so_far() {
    let rng = &mut seeded(66);
    let few = std::iter::repeat_with(|| World::level(6, rng)).filter(World::has_aim);
    let worlds: Vec<World> = few.take(1500).chain(crowded(67, 6, 300)).collect();
    let mut changed = 0;
    for mut world in worlds {
        if rng.bool() {
            world.put("uUJj", rng);
        }
        let (mut state, mut trail) = (world.state(world.start), Vec::new());
        let mut facing = world.heading;
        for _ in 0..rng.usize(..40) {
            if let Some((way, next, _)) = rng.choice(world.moves(state)) {
                (state, facing) = (next, Some(way));
                trail.push(Cell::new(next.at.0, next.at.1));
            }
        }
        let best = world.best_after(state).map(|best| (best.cells, best.cost));
        let afresh = world.best_from(state.at).map(|best| best.cells);
        changed += usize::from(best.as_ref().map(|best| &best.0) != afresh.as_ref());
        read(writers::whole(&world), &world.settings())
            .unwrap()
            .with_spec(|spec| {
                let mut grid = spec.grid;
                if let Some(way) = facing.filter(|_| world.turn_cost > 0) {
                    grid = grid
                        .with_movement(grid.movement().heading(Direction::ALL[way]))
                        .unwrap();
                }
                let mut buffer = vec![6; grid.buffer_len()];
                let at = Cell::new(state.at.0, state.at.1);
                let hint = grid.resume(at, &trail, spec.ends.goals, &mut buffer);
                let hint =
                    hint.map(|route| (route.cells().map(pair).collect(), route.cost().into()));
                assert_eq!(hint, best.ok_or(Error::NoRoute), "{trail:?} {world:?}");
            });
    }
    assert!(changed > 200, "{changed}");
}

#[test]
fn a_hint_grants_no_key_for_a_door_that_a_portal_led_to() {
    let settings = "portals = { u = 'U', U = 'u' }\ndoors = { U = 'k', D = 'k' }";
    read("k.Su#U.DG", settings).unwrap().with_spec(|spec| {
        let hint = |trail: &[usize]| {
            let trail: Vec<Cell> = trail.iter().map(|&col| Cell::new(0, col)).collect();
            let buffer = &mut vec![0; spec.grid.buffer_len()];
            let found = spec
                .grid
                .resume(Cell::new(0, 6), &trail, spec.ends.goals, buffer);
            found.map(|route| route.to_string())
        };
        assert_eq!(hint(&[2, 5, 6]), Err(Error::NoRoute));
        assert_eq!(hint(&[2, 1, 0, 5, 6]).unwrap(), "RR");
    });
}

#[test]
fn a_hint_refuses_a_game_that_cannot_have_been_played() {
    let level = read("Sk.D.D.aA.G#", "doors = { D = 'k', A = 'a' }\nspent = 'k'").unwrap();
    level.with_spec(|spec| {
        let hint = |at: usize, taken: &[usize]| {
            let taken: Vec<Cell> = taken.iter().map(|&col| Cell::new(0, col)).collect();
            let buffer = &mut vec![0; spec.grid.buffer_len()];
            let found = spec
                .grid
                .resume(Cell::new(0, at), &taken, spec.ends.goals, buffer);
            found.map(|route| route.to_string())
        };
        assert_eq!(hint(4, &[1]).unwrap(), "RRRRRR");
        assert_eq!(hint(4, &[1, 3]), Err(Error::NoRoute));
        assert!(matches!(hint(4, &[3]), Err(Error::Unsupported(_))));
        assert!(matches!(hint(3, &[]), Err(Error::Unsupported(_))));
        assert_eq!(hint(4, &[11]), Err(Error::OnWall(Cell::new(0, 11))));
        assert_eq!(hint(4, &[12]), Err(Error::OutsideGrid(Cell::new(0, 12))));
    });
}

#[test]
fn a_vault_of_many_keys_is_emptied_in_the_fewest_steps() {
    let rng = &mut seeded(68);
    for round in 0..30 {
        let mut cells = vault::vault(21, 11, round % 5 > 0, rng);
        // Loops let one door be passed by.
        for _ in 0..round % 3 * 6 {
            let cell = &mut cells[rng.usize(..21)][rng.usize(..21)];
            *cell = if *cell == b'#' { b'.' } else { *cell };
        }
        let level = read(vault::text(&cells), vault::SETTINGS).unwrap();
        let found =
            level.with_spec(|spec| Checked::new(spec, false).unwrap().route().unwrap().steps());
        assert_eq!(found, vault::steps(&cells), "{}", vault::text(&cells));
    }
}

#[test]
fn sixteen_coins_embed_without_a_warning() {
    let rng = &mut seeded(69);
    let consumer = Consumer::new("sixteen_coins", "", "").listing();
    consumer.write("mazes/mazes.toml", "collect = 'c'");
    let mut expected = String::new();
    for (name, walls) in [
        ("open", shapes::open(30)),
        ("rooms", shapes::rooms(30, rng)),
    ] {
        let (text, places) = with_coins(&walls, 16, rng);
        consumer.write(&format!("mazes/{name}.txt"), text);
        expected += &format!("{name} Some({})\n", best_tour(&walls, &places));
    }
    assert_eq!(consumer.run(), expected);
}

#[test]
fn check_says_which_levels_a_build_would_refuse() {
    // Any of the coins in the teeth of a comb may be left for later.
    let comb = |teeth: usize| format!("{}\nS>{}G\n", "c#".repeat(teeth), ".".repeat(2 * teeth - 3));
    let folder = Folder::with(&[(
        "mazes.toml",
        "collect = 'c'\nnever-stuck = true\none-way = { '>' = ['left', 'right'] }",
    )]);
    folder.write("few.txt", comb(6));
    assert!(!folder.run("check .").ok().contains("too large to embed"));
    folder.write("many.txt", comb(15));
    has(&folder.run("check .").ok(), &["too large to embed"]);
}

#[test]
fn a_step_off_a_portal_or_a_shut_goal_can_lose() {
    let coins = "c.".repeat(8);
    let cases = [
        (
            format!(".S{coins}"),
            "--start-at 0,1 --goal-at 0,1 --through-goal=false",
            "the losing moves: L\n",
        ),
        (
            format!("t#ST#.U{coins}G"),
            "--portals T=U,U=t",
            "the losing moves: RL\n",
        ),
    ];
    for (level, flags, moves) in cases {
        piped(&format!("solve --collect c --never-stuck {flags}"), level).fails(1, &[moves]);
    }
}

#[test]
fn no_play_goes_through_a_goal_that_ends_the_level_whatever_lies_on_it() {
    let rng = &mut seeded(72);
    let mut cut_off = 0;
    for _ in 0..3000 {
        let mut world = World::any(5, rng);
        world.scatter('o', 15, rng);
        world.through_goal = false;
        let things = world
            .places()
            .filter(|&at| "oxyz".contains(world.symbol(at)));
        world.goals.extend(rng.choice(things.collect::<Vec<_>>()));
        if !world.is_solvable() {
            continue;
        }
        let lost = world.open().count() - world.reached().len();
        match complaint(&world, "connected = true") {
            Some(message) => has(&message, &[&format!(": {lost} open cell")]),
            None => assert_eq!(lost, 0, "{world:?}"),
        }
        assert_eq!(
            complaint(&world, "never-stuck = true").is_some(),
            world.losing().is_some(),
            "{world:?}"
        );
        cut_off += usize::from(lost > 0);
    }
    assert!(cut_off > 200, "{cut_off}");
}

#[test]
fn a_missing_key_is_named_without_trying_the_orders_of_the_coins() {
    let settings = "doors = { D = 'k' }\nspent = 'k'\ncollect = 'c'";
    for (needed, rooms) in [
        (4, ["D#D#D#D", "c#c#c#c"]),
        // No one door is needed, since each room has two.
        (2, ["D#D#D#D", ".c.#.c."]),
        // There are keys enough, but the last lies behind two doors.
        (2, ["D", ".Dkc"]),
    ] {
        for keys in [needed, needed - 1] {
            let hall = format!("S{:.<48}G", "k".repeat(keys));
            let rows = [&hall, &"..c".repeat(16), rooms[0], rooms[1]];
            let text = rows.map(|row| format!("{row:#<50}\n")).concat();
            let level = read(&text, settings).unwrap();
            level.with_spec(|spec| {
                let in_a_build = &mut vec![0; level.scratch_len()];
                let found = spec
                    .grid
                    .solve(spec.ends.start, spec.ends.goals, in_a_build);
                assert_eq!(
                    found.err(),
                    (keys < needed).then_some(Error::NoRoute),
                    "{text}"
                );
                if keys < needed {
                    has(
                        &Checked::new(spec, false).unwrap().message.unwrap(),
                        &["no key `k` is left"],
                    );
                }
            });
        }
    }
}
