//! Doing what a message says mends the level, or the message says what remains. The reference is the judge of that.

use crate::rules::{complaint, listed, opened};
use crate::support::{has, piped, seeded};
use crate::world::{Place, World};
use fastrand::Rng;

/// Something that a message names: its word, and its cell or, for a thin wall, its two.
type Named = (&'static str, Vec<Place>);

fn named(message: &str) -> Vec<Named> {
    let mut all: Vec<Named> = Vec::new();
    if message.contains("note: opening ") {
        let walls = listed(message, "note: opening ");
        all.extend(walls.into_iter().map(|wall| ("wall", wall)));
    }
    for line in message.lines() {
        let line = line.trim_start_matches("note:").trim_start();
        for word in ["wall", "ledge", "portal", "door", "goal"] {
            if line.starts_with(&format!("the {word} ")) {
                let mut cells = listed(&format!("list\n    {line}"), "list").remove(0);
                cells.truncate(if line.contains(" between ") { 2 } else { 1 });
                all.push((word, cells));
            }
        }
    }
    all
}

fn without<'a>(world: &World, things: impl IntoIterator<Item = &'a Named>) -> World {
    let mut world = world.clone();
    for (word, cells) in things {
        let ((row, col), symbol) = (cells[0], world.symbol(cells[0]));
        match (*word, symbol) {
            ("wall", _) => world = opened(&world, cells),
            ("goal", _) if world.goals.contains(&cells[0]) => world.through_goal = true,
            ("portal", 'P') => clear(&mut world, 'P'),
            ("ledge", '^' | 'v' | '>' | '<' | '*')
            | ("portal", 'T')
            | ("door", 'D' | 'X' | 'Y' | 'Z') => world.symbols[row][col] = '.',
            _ => panic!("there is no {word} at {cells:?} in {world:?}"),
        }
    }
    world
}

fn clear(world: &mut World, symbol: char) {
    for cell in world.symbols.iter_mut().flatten() {
        if *cell == symbol {
            *cell = '.';
        }
    }
}

/// Keys that are kept, and now and then coins.
fn locked(rng: &mut Rng) -> World {
    let mut world = World {
        doors: true,
        ..World::plain(6, rng.bool(), rng)
    };
    for (symbols, percent) in [("XYZ", 15), ("xyz", 7), ("o", 3)] {
        symbols
            .chars()
            .for_each(|symbol| world.scatter(symbol, percent, rng));
    }
    world
}

/// On a narrow wrapping grid, two cells do not tell which thin wall parts them.
fn levels(stream: u64, count: usize) -> impl Iterator<Item = World> {
    let mut rng = seeded(stream);
    let level = move |round: usize| {
        let mut world = match round % 8 {
            0 => World::crowded(6, &mut rng),
            1 => locked(&mut rng),
            _ => World::level(6, &mut rng),
        };
        if round % 3 == 2 {
            "^v<>"
                .chars()
                .for_each(|ledge| world.scatter(ledge, 8, &mut rng));
        }
        world
    };
    (0..count)
        .map(level)
        .filter(|world| !(world.wrap && world.thin.is_some()))
}

#[test]
fn taking_away_what_a_message_names_makes_a_route() {
    let mut met = std::collections::BTreeMap::<&str, usize>::new();
    for world in levels(26, 9000).filter(|world| world.has_aim() && !world.is_solvable()) {
        let message = complaint(&world, "").unwrap();
        let things = named(&message);
        let mut mended = without(&world, &things);
        let keys: Vec<&str> = ["help: put key `", ", unless key `"]
            .iter()
            .flat_map(|phrase| message.split(phrase).skip(1))
            .collect();
        for key in &keys {
            clear(
                &mut mended,
                key.chars().next().unwrap().to_ascii_uppercase(),
            );
        }
        let key = keys.first();
        assert!(mended.is_solvable(), "{message}\n{world:?}");

        let is_alone = !message.contains("more is in the way");
        if is_alone && key.is_none() && !message.contains("note: opening ") {
            assert_eq!(things.len(), 1, "{message}");
        }
        // Without coins there is one objective, and nothing is named that it does not need.
        let has = |symbols: &str| world.places().any(|at| symbols.contains(world.symbol(at)));
        if !is_alone && key.is_none() && !has("oTP") {
            for spared in &things {
                let others = things.iter().filter(|&other| other != spared);
                assert!(!without(&world, others).is_solvable(), "{message}");
            }
        }
        for word in things.iter().map(|thing| thing.0).chain(key.map(|_| "key")) {
            *met.entry(word).or_default() += 1;
        }
        *met.entry("more").or_default() += usize::from(!is_alone);
    }
    assert!(
        met.len() == 7 && met.values().all(|&count| count > 20),
        "{met:?}"
    );
}

#[test]
fn what_a_message_says_is_reached_is_what_play_reaches() {
    let mut counted = 0;
    for world in levels(28, 5000).filter(|world| world.has_aim() && !world.is_solvable()) {
        let message = complaint(&world, "").unwrap();
        let reached = world.reached();
        if message.contains("the start reaches") {
            has(
                &message,
                &[&format!("the start reaches {} cell", reached.len())],
            );
            counted += 1;
        }
        let headline = message.lines().next().unwrap();
        if let Some((_, rest)) = headline.split_once("`o` at ") {
            let coin = listed(&format!("list\n    {rest}"), "list")[0][0];
            assert_eq!(world.symbol(coin), 'o', "{message}");
            let can_be_had = headline.contains("can be collected");
            assert_eq!(reached.contains(&coin), can_be_had, "{message}");
        }
    }
    assert!(counted > 200, "{counted}");
}

#[test]
fn what_is_offered_to_a_stuck_player_ends_that_or_the_message_says_otherwise() {
    let mut met = [0; 3];
    let is_mended =
        |world: &World| (!world.has_aim() || world.is_solvable()) && world.losing().is_none();
    for world in levels(29, 4000).filter(|world| world.is_solvable() || !world.has_aim()) {
        let Some(message) = complaint(&world, "never-stuck = true") else {
            continue;
        };
        let ending = World {
            through_goal: false,
            ..world.clone()
        };
        let offers_ending = message.contains("only after passing a goal");
        // One who is stuck on a goal has not passed it.
        let is_on_goal = world
            .goals
            .iter()
            .any(|goal| message.contains(&format!(" to {goal:?}\n")));
        assert!(
            offers_ending == is_mended(&ending) || is_on_goal && !offers_ending,
            "{message}"
        );
        if offers_ending {
            assert!(message.ends_with("--through-goal=false"), "{message}");
            met[0] += 1;
        } else if !message.contains("there may be others") {
            let message = message.replace("spent on the door", "\nthe door");
            let remains = message.contains("can still get stuck");
            assert_eq!(
                is_mended(&without(&world, &named(&message))),
                !remains,
                "{message}"
            );
            met[1 + usize::from(remains)] += 1;
        }
    }
    assert!(met.iter().all(|&count| count > 20), "{met:?}");
}

#[test]
fn only_the_ledge_that_matters_is_blamed() {
    let ran = piped("solve --one-way <=left,>=right --collect c", "c<.>S\n##..G")
        .fails(1, &["the ledge at (0, 1)"]);
    assert!(!ran.err.contains("(0, 3)"), "{}", ran.err);
}

#[test]
fn a_goal_that_is_shut_is_named_beside_a_wall_and_is_not_reached() {
    let solve = |level: &str| piped("solve --collect c --through-goal=false", level);
    let ran = solve("SG.#c").fails(
        1,
        &["the wall at (0, 3)", "the goal at (0, 1)", "S G   X c"],
    );
    assert!(
        !ran.err.contains("door") && !ran.err.contains("ledge"),
        "{}",
        ran.err
    );
    solve("GS.#c").fails(1, &["the start reaches 2 cells", "would make a route"]);
}

#[test]
fn a_player_who_gets_stuck_beyond_the_goal_is_told_so() {
    piped("solve --never-stuck --one-way >=right", "SG>")
        .fails(1, &["only after passing a goal", "--through-goal=false"]);
    piped(
        "solve --never-stuck --one-way >=right --through-goal=false",
        "SG>",
    )
    .ok();
}

#[test]
fn a_list_that_is_too_long_to_keep_is_not_called_enough() {
    let ran = piped("solve --one-way <=left", format!("S{}G", "<".repeat(500)));
    ran.fails(1, &["the ledge at (0, 1)", "more is in the way, such as:"]);
}
