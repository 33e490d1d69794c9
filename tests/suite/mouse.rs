//! The guide's mouse, compiled as it stands there, in mazes that it cannot see.

use crate::common::consumer::Consumer;
use crate::formats::thin_square;
use crate::support::{blocks, loader, seeded, single};
use crate::world::World;
use constmaze::{Cell, Direction};
use std::path::Path;

/// Reads a maze a line: the start, the goals, and each cell's open sides. Prints the moves of each fast run.
const TRACK: &str = r#"
struct Track { open: Vec<usize>, at: usize, moves: usize, fast: bool }

impl Mouse for Track {
    fn sees_wall(&self, side: Direction) -> bool { self.open[self.at] >> side as usize & 1 == 0 }
    fn begin_fast_run(&mut self) { (self.moves, self.fast) = (0, true); print!("{} ", self.at) }
    fn drive(&mut self, way: Direction) {
        assert!(!self.sees_wall(way) && self.moves < 1_000_000);
        self.at = self.at.wrapping_add_signed(way.offset().0 * SIDE as isize + way.offset().1);
        self.moves += 1;
    }
}

fn main() {
    for line in include_str!("mazes.txt").lines() {
        let lists: Vec<Vec<usize>> = line.split('|').map(|list| list.split(',').map(|number| number.parse().unwrap()).collect()).collect();
        let cell = |&at: &usize| Cell::new(at / SIDE, at % SIDE);
        let mut track = Track { open: lists[2].clone(), at: lists[0][0], moves: 0, fast: false };
        match race(&mut track, cell(&lists[0][0]), &lists[1].iter().map(cell).collect::<Vec<_>>()) {
            Ok(()) if track.fast && lists[1].contains(&track.at) => println!("{}", track.moves),
            other => println!("{other:?}"),
        }
    }
}
"#;

#[derive(Default)]
struct Contest {
    mazes: String,
    results: String,
}

impl Contest {
    fn add(&mut self, start: usize, goals: &[usize], open: &[usize], steps: Option<usize>) {
        let list = |numbers: &[usize]| format!("{numbers:?}").replace(['[', ']', ' '], "");
        self.mazes += &format!("{start}|{}|{}\n", list(goals), list(open));
        self.results += &steps.map_or("Err(NoRoute)\n".to_owned(), |steps| {
            format!("{start} {steps}\n")
        });
    }

    fn hold(&self, name: &str, side: usize) {
        let guide = include_str!("../../src/guide/games.md");
        let code = blocks(guide, "rust")
            .into_iter()
            .find(|code| code.contains("fn race"))
            .unwrap();
        let code = code.replace("SIDE: usize = 16", &format!("SIDE: usize = {side}"));
        let dependency = format!(
            "[dependencies]\nconstmaze = {{ path = {:?}, default-features = false }}",
            env!("CARGO_MANIFEST_DIR")
        );
        let consumer = Consumer::bare(name, &format!("{dependency}\n[profile.dev]\nopt-level = 1"));
        consumer.write("src/main.rs", code + TRACK);
        consumer.write("src/mazes.txt", &self.mazes);
        assert_eq!(consumer.run(), self.results);
    }
}

#[test]
fn the_mouse_crosses_no_wall_and_its_run_is_the_best() {
    let rng = &mut seeded(45);
    let mut contest = Contest::default();
    for _ in 0..120 {
        let mut world = World {
            start: (15, 0),
            goals: vec![(7, 7), (7, 8), (8, 7), (8, 8)],
            ..thin_square(16, rng)
        };
        world.thin.as_mut().unwrap().retain(|_| rng.u32(..4) > 0);
        let sides = |at| {
            (0..4)
                .map(|way| usize::from(world.step(at, way).is_some()) << way)
                .sum()
        };
        let open: Vec<usize> = world.places().map(sides).collect();
        contest.add(
            240,
            &[119, 120, 135, 136],
            &open,
            world.best().map(|best| best.moves.len()),
        );
    }
    assert!((1..60).contains(&contest.results.matches("NoRoute").count()));
    contest.hold("mouse_seeded", 16);
}

#[test]
#[ignore = "needs the public corpus, named by CONSTMAZE_CORPUS"]
fn public_contest_mazes_are_run_at_their_best() {
    let corpus = std::env::var("CONSTMAZE_CORPUS").unwrap();
    let table = std::fs::read_to_string(format!("{corpus}/expected.tsv")).unwrap();
    let mut contests = std::collections::BTreeMap::<usize, Contest>::new();
    for row in table.lines().map(|row| row.split('\t').collect::<Vec<_>>()) {
        if !["micromouse", "mms"]
            .iter()
            .any(|kind| row[0].starts_with(kind))
            || row[1] == "error"
        {
            continue;
        }
        let level =
            single(loader("").file(&Path::new(&corpus).join("mazes").join(row[0]), None)).unwrap();
        level.with_spec(|spec| {
            // A smaller maze stands in the corner of a square.
            let side = spec.grid.rows().max(spec.grid.cols()).next_multiple_of(16);
            let index = |cell: &Cell| cell.row() * side + cell.col();
            let sides = |at: usize| {
                let cell = Cell::new(at / side, at % side);
                (0..4)
                    .map(|way| {
                        usize::from(spec.grid.step(cell, Direction::ALL[way]).is_some()) << way
                    })
                    .sum()
            };
            let goals: Vec<usize> = spec.ends.goals.iter().map(index).collect();
            let open: Vec<usize> = (0..side * side).map(sides).collect();
            contests.entry(side).or_default().add(
                index(&spec.ends.start),
                &goals,
                &open,
                row[1].parse().ok(),
            );
        });
    }
    assert!(!contests.is_empty());
    for (side, contest) in contests {
        println!("{side}×{side}: {} mazes", contest.results.lines().count());
        contest.hold(&format!("mouse_public_{side}"), side);
    }
}
