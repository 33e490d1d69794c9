//! The searches along corridors and in runs, which only a build makes, against the reference.

use crate::common::consumer::Consumer;
use crate::common::shapes;
use crate::searches::{described, expected};
use crate::support::{has, read, seeded};
use crate::world::World;
use crate::writers;
use constmaze::__private::{Answer, Method, Spec, by_corridors, by_runs, search};
use constmaze::Error;
use fastrand::Rng;

/// A diagonal at each end of its range, and at costs that let routes of unequal steps tie.
const COSTS: [(u64, u64); 6] = [(1, 1), (1, 2), (2, 3), (3, 4), (5, 7), (70, 99)];
const OCTILE: &str = "diagonals = 'no-walls'\nstep-cost = 70\ndiagonal-cost = 99\n";

type Search = for<'w> fn(&Spec<'_>, &'w mut [u32]) -> Result<Answer<'w>, Error>;

/// Corridors in the even rounds, and runs in the odd ones.
fn dress(round: usize, world: &mut World, rng: &mut Rng) -> Search {
    let open: Vec<_> = world.open().collect();
    let more = rng.usize(..9).saturating_sub(5);
    world.goals.extend(rng.choose_multiple(open, more));
    (world.step_cost, world.diagonal_cost) = *rng.choice(&COSTS).unwrap();
    if round.is_multiple_of(2) {
        return by_corridors::<8192>;
    }
    world.diagonals = "no-walls";
    by_runs::<8192>
}

#[test]
fn routes_ties_and_uniqueness_agree_with_the_reference() {
    let rng = &mut seeded(73);
    let mut outcomes = [[0; 3]; 2];
    for round in 0..4000 {
        let mut world = World::plain(12, round % 4 == 0, rng);
        let ours = dress(round, &mut world, rng);
        let best = world.best();
        outcomes[round % 2][best.as_ref().map_or(2, |best| best.unique.into())] += 1;
        let best = best.map(|best| (expected(&best), Some(best.unique)));
        let level = read(
            writers::whole(&world),
            &(world.settings() + "unique = true"),
        );
        level.unwrap().with_spec(|spec| {
            let found =
                ours(spec, &mut [u32::MAX; 20]).map(|found| (described(found.route), found.unique));
            assert_eq!(found, best.ok_or(Error::NoRoute), "{world:?}");
        });
    }
    assert!(
        outcomes.as_flattened().iter().all(|&count| count > 100),
        "{outcomes:?}"
    );
}

#[test]
fn on_larger_grids_they_equal_the_flood() {
    let rng = &mut seeded(74);
    for round in 0..1500 {
        let walls = match round % 5 {
            0 => shapes::rooms(60, rng),
            1 => shapes::braided(61, rng.usize(..300), rng),
            2 => shapes::perfect(61, rng.usize(1..7), rng),
            _ => shapes::random(rng.usize(20..62), rng.usize(20..62), rng.u32(..40), rng),
        };
        let row = |row: &Vec<bool>| {
            row.iter()
                .map(|&wall| if wall { '#' } else { '.' })
                .collect()
        };
        let mut world = World {
            symbols: walls.iter().map(row).collect(),
            ..World::plain(1, false, rng)
        };
        let ends = rng.choose_multiple(world.open(), 2);
        (world.start, world.goals) = (ends[0], vec![ends[1]]);
        let ours = dress(round, &mut world, rng);
        let unique = rng.bool();
        let level = read(
            writers::whole(&world),
            &format!("{}unique = {unique}", world.settings()),
        );
        level.unwrap().with_spec(|spec| {
            let seen =
                |found: Answer<'_>| (described(found.route), found.unique.filter(|_| unique));
            let buffer = &mut vec![0; spec.grid.buffer_len()];
            let flooded = search(
                &spec.grid,
                spec.ends.start,
                spec.ends.goals,
                Method::Flood,
                buffer,
            );
            assert_eq!(
                ours(spec, &mut [7; 500]).map(seen),
                flooded.map(seen),
                "{world:?}"
            );
        });
    }
}

#[test]
fn a_build_chooses_them_and_still_fails_where_it_should() {
    let rng = &mut seeded(75);
    let consumer = Consumer::new("shaped", "", "");
    let body = "for maze in mazes::ALL { println!(\"{}\", maze.route().unwrap()); }";
    consumer.write("src/main.rs", format!("mod mazes;\nfn main() {{ {body} }}"));
    let mut settings = String::new();
    let mut add = |name: &str, maze: &str, rule: &str| {
        consumer.write(&format!("mazes/{name}.txt"), maze);
        settings += &format!("[[maze]]\nfiles = '{name}.txt'\n{rule}\n");
        consumer.write("mazes/mazes.toml", &settings);
    };
    let rooms = shapes::packed(&shapes::rooms(83, rng));
    // More goals than may wait in the heap, so that the flood takes over.
    let crowded = format!(
        "S{}\n{}",
        ".".repeat(129),
        ("G".repeat(130) + "\n").repeat(130)
    );
    let mut routes = String::new();
    for (name, maze, rule) in [
        (
            "a",
            &shapes::packed(&shapes::braided(101, 0, rng)),
            "unique = true",
        ),
        ("b", &shapes::packed(&shapes::braided(101, 40, rng)), ""),
        ("c", &rooms, OCTILE),
        ("d", &crowded, OCTILE),
    ] {
        add(name, maze, rule);
        routes += &read(maze, rule).unwrap().with_spec(|spec| {
            let buffer = &mut vec![0; spec.grid.buffer_len()];
            let route = spec.grid.solve(spec.ends.start, spec.ends.goals, buffer);
            format!("{}\n", route.unwrap())
        });
    }
    assert_eq!(consumer.run(), routes);
    let code = generated(&consumer);
    has(
        &code,
        &["by_corridors(&SPEC, false)", "by_corridors(&SPEC, true)"],
    );
    assert_eq!(code.matches("by_runs(").count(), 2);

    let mut cut = shapes::snake(101, 101);
    cut[50][50] = true;
    add("e", &shapes::packed(&cut), "");
    add("f", &rooms, &format!("{OCTILE}unique = true"));
    has(
        &consumer.errors("check"),
        &["opening 1 wall", "is not unique"],
    );
}

fn generated(consumer: &Consumer) -> String {
    let output = consumer.path("generated.rs");
    let builder = constmaze::build::Builder::new().folder(consumer.path("mazes"));
    builder.output(&output).generate().unwrap();
    std::fs::read_to_string(output).unwrap()
}
