//! The floods by blocks, which only a build runs, against the `pathfinding` crate.

use crate::common::consumer::Consumer;
use crate::common::shapes::{self, Walls};
use crate::support::{has, read, seeded};
use crate::world::Place;
use constmaze::__private::{Answer, Rings, reaches_all};
use constmaze::{Direction, Error};
use pathfinding::prelude::dijkstra_all;
use std::collections::HashMap;

const WAYS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Right,
    Direction::Left,
];

fn beside(walls: &Walls, (row, col): Place, way: Direction) -> Option<Place> {
    let to = (
        row.checked_add_signed(way.offset().0)?,
        col.checked_add_signed(way.offset().1)?,
    );
    (!*walls.get(to.0)?.get(to.1)?).then_some(to)
}

fn steps_to(walls: &Walls, goals: &[Place]) -> HashMap<Place, u32> {
    let onward = |at: &Option<Place>| -> Vec<(Option<Place>, u32)> {
        match *at {
            None => goals.iter().map(|&goal| (Some(goal), 0)).collect(),
            Some(at) => WAYS
                .iter()
                .filter_map(|&way| Some((Some(beside(walls, at, way)?), 1)))
                .collect(),
        }
    };
    let found = dijkstra_all(&None, onward);
    found
        .into_iter()
        .map(|(at, (_, steps))| (at.unwrap(), steps))
        .collect()
}

/// The moves that lead nearer, in the order that breaks ties.
fn nearer(walls: &Walls, steps: &HashMap<Place, u32>, at: Place) -> Vec<Direction> {
    let is_nearer =
        |&way: &Direction| beside(walls, at, way).is_some_and(|to| steps.get(&to) < steps.get(&at));
    WAYS.into_iter().filter(is_nearer).collect()
}

/// As `grid/blocks.rs` describes them, with every block mixed.
fn bytes(cells: impl Iterator<Item = Place>, cols: usize, count: usize) -> Vec<u8> {
    let mut words = vec![0u128; 2 * count];
    for (row, col) in cells {
        let block = (row / 16 + 1) * (cols.div_ceil(16) + 1) + col / 16 + 1;
        words[2 * block + (row + col) % 2] |= 1 << (col % 16 * 8 + row % 16 / 2);
    }
    let words = words.into_iter().flat_map(u128::to_le_bytes);
    std::iter::repeat_n(b'2', count).chain(words).collect()
}

fn byte(table: &[u128], at: usize) -> u32 {
    table[at / 16].to_le_bytes()[at % 16].into()
}

#[test]
fn rings_and_fills_agree_with_the_reference() {
    const BLOCKS: usize = 5 * 4 + 1;
    let rng = &mut seeded(70);
    let mut outcomes = [[0; 2]; 3];
    for round in 0..400 {
        let (rows, cols) = (rng.usize(33..48), rng.usize(33..=48));
        let walls = match round % 4 {
            0 => shapes::perfect(rows, rng.usize(1..4), rng),
            1 => shapes::rooms(rows | 1, rng),
            _ => shapes::random(rows, cols, rng.u32(..45), rng),
        };
        let (area, cols) = (walls.len() * walls[0].len(), walls[0].len());
        let places = || (0..area).map(|at| (at / cols, at % cols));
        let open: Vec<Place> = places().filter(|&(row, col)| !walls[row][col]).collect();
        let start = *rng.choice(&open).unwrap();
        let count = rng.usize(1..5);
        let mut goals = rng.choose_multiple(open.iter().copied(), count);
        let colour = (goals[0].0 + goals[0].1) % 2;
        goals.retain(|(row, col)| (row + col) % 2 == colour);
        let items = rng.choose_multiple(open.iter().copied(), count);

        let steps = steps_to(&walls, &goals);
        let (mut at, mut moves, mut unique) = (start, Vec::new(), true);
        while steps.get(&at).is_some_and(|&steps| steps > 0) {
            let ways = nearer(&walls, &steps, at);
            unique &= ways.len() == 1;
            moves.push(ways[0]);
            at = beside(&walls, at, ways[0]).unwrap();
        }
        let route = steps
            .get(&start)
            .map(|_| (moves, Some(unique)))
            .ok_or(Error::NoRoute);
        let region = steps_to(&walls, &[start]);

        let listed = Vec::from_iter(goals.iter().map(|&goal| <[usize; 2]>::from(goal)));
        let settings = format!(
            "start-at = {:?}\ngoal-at = {listed:?}\nunique = true",
            <[usize; 2]>::from(start)
        );
        let packed = bytes(open.iter().copied(), cols, BLOCKS);
        read(shapes::packed(&walls), &settings)
            .unwrap()
            .with_spec(|spec| {
                let rings: Rings<BLOCKS, 10> = Rings::new(spec, &packed);
                let words = &mut [u32::MAX; 200];
                let moves = |answer: Answer<'_>| (answer.route.moves().collect(), answer.unique);
                assert_eq!(rings.answer(spec, words).map(moves), route);
                let alone: Rings<BLOCKS, 0> = Rings::new(spec, &packed);
                assert_eq!(alone.answer(spec, words).map(moves), route);

                let is_wide = steps.values().any(|&steps| steps >= 255);
                assert_eq!(
                    rings.distance_len(),
                    (area << usize::from(is_wide)).div_ceil(16)
                );
                let (distances, flows): ([u128; 288], [u128; 72]) =
                    (rings.distances(), rings.flows());
                for (index, at) in places().enumerate() {
                    let entry = byte(&distances, index) | byte(&distances, area + index) << 8;
                    assert_eq!(entry.checked_sub(1), steps.get(&at).copied(), "{at:?}");
                    let way = nearer(&walls, &steps, at)
                        .first()
                        .map_or(0, |&way| way as u32 + 1);
                    assert_eq!(
                        byte(&flows, index / 2) >> (index % 2 * 4) & 15,
                        way,
                        "{at:?}"
                    );
                }

                let has_items = items.iter().all(|item| region.contains_key(item));
                let wanted = bytes(items.iter().copied(), cols, BLOCKS);
                assert_eq!(reaches_all::<BLOCKS>(spec, &packed, &wanted), has_items);
                assert_eq!(
                    reaches_all::<BLOCKS>(spec, &packed, &[]),
                    region.len() == open.len()
                );
                for (counts, outcome) in outcomes.iter_mut().zip([is_wide, has_items, unique]) {
                    counts[usize::from(outcome)] += 1;
                }
            });
    }
    assert!(
        outcomes.as_flattened().iter().all(|&count| count > 3),
        "{outcomes:?}"
    );
}

#[test]
fn a_build_floods_a_large_map_by_blocks_and_still_fails_where_it_should() {
    let rng = &mut seeded(71);
    let consumer = Consumer::new("blocks", "", "");
    let body = "for maze in mazes::ALL {
        println!(\"{}\", maze.route().unwrap());
        for at in 0..83 * 83 {
            let cell = constmaze::Cell::new(at / 83, at % 83);
            if let (Some(distance), Some(flow)) = (maze.distance(), maze.flow()) {
                println!(\"{:?} {:?}\", distance.get(cell), flow.direction(cell));
            }
        }
    }";
    consumer.write("src/main.rs", format!("mod mazes;\nfn main() {{ {body} }}"));
    let rules = |name: &str, rule: &str| format!("[[maze]]\nfiles = '{name}.txt'\n{rule}\n");
    let tables = "tables = ['distance', 'flow']";
    let mut expected = String::new();
    let mut settings = String::new();
    let mazes = [
        ("a", shapes::rooms(83, rng), "connected = true"),
        ("b", shapes::perfect(83, 6, rng), ""),
        ("c", shapes::perfect(83, 6, rng), tables),
        ("d", shapes::open(83), tables),
    ];
    for (name, walls, rule) in &mazes {
        consumer.write(&format!("mazes/{name}.txt"), shapes::packed(walls));
        settings += &rules(name, rule);
        let steps = steps_to(walls, &[(82, 82)]);
        let mut at = (0, 0);
        while let Some(&way) = nearer(walls, &steps, at).first() {
            expected += &way.to_string();
            at = beside(walls, at, way).unwrap();
        }
        expected += "\n";
        for at in (0..83 * 83)
            .map(|at| (at / 83, at % 83))
            .filter(|_| *rule == tables)
        {
            expected += &format!(
                "{:?} {:?}\n",
                steps.get(&at),
                nearer(walls, &steps, at).first()
            );
        }
    }
    consumer.write("mazes/mazes.toml", &settings);
    assert_eq!(consumer.run(), expected);

    let row = |text: &str| format!("{text:.<83}\n");
    let pocket = |inside: &str| {
        row("").repeat(40)
            + &row(".#")
            + &row(&format!("#{inside}#"))
            + &row(".#")
            + &row("").repeat(40)
    };
    for (name, maze, rule) in [
        ("e", pocket("."), "connected = true\ngoal = []"),
        ("f", pocket("c"), "items = 'c'\ngoal = []"),
        ("g", pocket("#"), "unique = true\ngoal-at = [9, 9]"),
        ("h", pocket("G"), tables),
    ] {
        consumer.write(&format!("mazes/{name}.txt"), maze);
        settings += &rules(name, &format!("start-at = [0, 0]\n{rule}"));
    }
    consumer.write("mazes/mazes.toml", &settings);
    let causes = [
        "1 open cell cannot be reached",
        "1 item cannot be reached",
        "is not unique",
        "opening 1 wall",
    ];
    has(&consumer.errors("check"), &causes);
}
