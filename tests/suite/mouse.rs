//! The guide's mouse, compiled as it stands there, in mazes that it cannot see.

use crate::common::consumer::{Consumer, ROOT};
use crate::common::mouse;
use crate::formats::thin_square;
use crate::support::{loader, seeded, single};
use crate::world::World;
use constmaze::{Cell, Direction};
use std::collections::VecDeque;
use std::path::Path;

/// Reads a maze a line: the start, the goals, and each cell's open sides. Prints the move that first reaches a goal, the
/// moves before the fast run, and those of that run.
const TRACK: &str = r#"
struct Track { open: Vec<usize>, goals: Vec<usize>, start: usize, at: usize, moves: usize, arrival: Option<usize>, explored: Option<usize> }

impl Mouse for Track {
    fn sees_wall(&self, side: Direction) -> bool { self.open[self.at] >> side as usize & 1 == 0 }
    fn begin_fast_run(&mut self) {
        assert!(self.at == self.start && self.arrival.is_some());
        (self.moves, self.explored) = (0, Some(self.moves));
    }
    fn drive(&mut self, way: Direction) {
        assert!(!self.sees_wall(way) && self.moves < 1_000_000);
        self.at = self.at.wrapping_add_signed(way.offset().0 * SIDE as isize + way.offset().1);
        self.moves += 1;
        if self.goals.contains(&self.at) { self.arrival.get_or_insert(self.moves); }
    }
}

fn main() {
    for line in include_str!("mazes.txt").lines() {
        let lists: Vec<Vec<usize>> = line.split('|').map(|list| list.split(',').map(|number| number.parse().unwrap()).collect()).collect();
        let (start, cell) = (lists[0][0], |&at: &usize| Cell::new(at / SIDE, at % SIDE));
        let mut track = Track { open: lists[2].clone(), goals: lists[1].clone(), start, at: start, moves: 0, arrival: lists[1].contains(&start).then_some(0), explored: None };
        match race(&mut track, cell(&start), &lists[1].iter().map(cell).collect::<Vec<_>>()) {
            Ok(()) if track.goals.contains(&track.at) => println!("{} {} {}", track.arrival.unwrap(), track.explored.unwrap(), track.moves),
            other => println!("{other:?}"),
        }
    }
}
"#;

/// A square maze. Each cell has a bit for each open side: up, down, right and left.
struct Course {
    name: String,
    start: usize,
    goals: Vec<usize>,
    open: Vec<usize>,
    steps: Option<usize>,
}

/// The textbook's flood-fill mouse, which shares no code with constmaze.
struct FloodFill<'a> {
    course: &'a Course,
    seen: Vec<bool>,
    at: usize,
    moves: usize,
}

impl FloodFill<'_> {
    /// The cells one move away. With `hopes`, a side that it has not seen is open.
    fn beside(&self, at: usize, hopes: bool) -> impl Iterator<Item = usize> {
        let side = self.seen.len().isqrt();
        let (row, col) = (at / side, at % side);
        let cells = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col + 1),
            (row, col.wrapping_sub(1)),
        ];
        (0..4).zip(cells).filter_map(move |(way, (row, col))| {
            let next = (row < side && col < side).then(|| row * side + col)?;
            let is_open = self.course.open[at] >> way & 1 != 0;
            let is_seen = self.seen[at] || self.seen[next];
            (if is_seen { is_open } else { hopes }).then_some(next)
        })
    }

    fn flood(&self, ends: &[usize], hopes: bool) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.seen.len()];
        let mut waiting = VecDeque::from_iter(ends.iter().map(|&end| (end, 0)));
        while let Some((at, distance)) = waiting.pop_front() {
            if distances[at] == usize::MAX {
                distances[at] = distance;
                waiting.extend(self.beside(at, hopes).map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    fn step(&mut self, ends: &[usize], hopes: bool) {
        let distances = self.flood(ends, hopes);
        self.at = self
            .beside(self.at, hopes)
            .min_by_key(|&next| distances[next])
            .unwrap();
        self.seen[self.at] = true;
        self.moves += 1;
    }

    /// Shuttles between the goal and the start, and goes home by the known way as soon as a known route is the best. Gives
    /// the move that first reaches a goal, and all the moves.
    fn explore(course: &Course) -> (usize, usize) {
        let (home, goals) = (&[course.start][..], &course.goals[..]);
        let seen = (0..course.open.len())
            .map(|at| at == course.start)
            .collect();
        let mut mouse = FloodFill {
            course,
            seen,
            at: course.start,
            moves: 0,
        };
        while !goals.contains(&mouse.at) {
            mouse.step(goals, true);
        }
        let (arrival, mut ends) = (mouse.moves, [home, goals]);
        while mouse.flood(goals, true)[course.start] < mouse.flood(goals, false)[course.start] {
            mouse.step(ends[0], true);
            if ends[0].contains(&mouse.at) {
                ends.reverse();
            }
        }
        while mouse.at != course.start {
            mouse.step(home, false);
        }
        (arrival, mouse.moves)
    }
}

/// Races mazes of one size. Gives, for each that has a route, the moves that the mouse and the flood-fill explore.
fn contest(name: &str, courses: &[Course]) -> Vec<[usize; 2]> {
    let list = |numbers: &[usize]| format!("{numbers:?}").replace(['[', ']', ' '], "");
    let line = |course: &Course| {
        format!(
            "{}|{}|{}\n",
            course.start,
            list(&course.goals),
            list(&course.open)
        )
    };
    let dependency =
        format!("[dependencies]\nconstmaze = {{ path = {ROOT:?}, default-features = false }}");
    let consumer = Consumer::bare(name, &format!("{dependency}\n[profile.dev]\nopt-level = 1"));
    consumer.write(
        "src/main.rs",
        mouse::source(courses[0].open.len().isqrt()) + TRACK,
    );
    consumer.write(
        "src/mazes.txt",
        courses.iter().map(line).collect::<String>(),
    );
    let results = consumer.run();
    assert_eq!(results.lines().count(), courses.len());
    let mut explored = Vec::new();
    for (course, result) in courses.iter().zip(results.lines()) {
        let Some(steps) = course.steps else {
            assert_eq!(result, "Err(NoRoute)", "{}", course.name);
            continue;
        };
        let counts: Vec<usize> = result
            .split(' ')
            .map(|count| count.parse().expect(result))
            .collect();
        let (arrival, moves) = FloodFill::explore(course);
        assert_eq!([counts[0], counts[2]], [arrival, steps], "{}", course.name);
        if course.name.ends_with("japan2017ef.maz") {
            println!(
                "{}: {} moves, and the flood-fill {moves}",
                course.name, counts[1]
            );
        }
        explored.push([counts[1], moves]);
    }
    explored
}

fn explores_no_longer_than_the_flood_fill(explored: &[[usize; 2]]) {
    let [ours, theirs] = [0, 1].map(|mouse| {
        let logarithms = explored
            .iter()
            .map(|moves| (moves[mouse].max(1) as f64).ln());
        (logarithms.sum::<f64>() / explored.len() as f64).exp()
    });
    let ratios = || {
        explored
            .iter()
            .map(|&[ours, theirs]| ours as f64 / theirs as f64)
    };
    println!(
        "{} mazes: {ours:.0} moves against {theirs:.0}; longer in {}, at worst {:.2} times",
        explored.len(),
        ratios().filter(|&ratio| ratio > 1.0).count(),
        ratios().fold(0.0, f64::max)
    );
    assert!(ours <= theirs);
}

#[test]
fn the_mouse_goes_to_the_goal_first_crosses_no_wall_and_runs_the_best_route() {
    let rng = &mut seeded(45);
    let mut courses = Vec::new();
    for number in 0..240 {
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
        courses.push(Course {
            name: number.to_string(),
            start: 240,
            goals: vec![119, 120, 135, 136],
            open: world.places().map(sides).collect(),
            steps: world.best().map(|best| best.moves.len()),
        });
    }
    let explored = contest("mouse_seeded", &courses);
    assert!((120..240).contains(&explored.len()));
    explores_no_longer_than_the_flood_fill(&explored);
}

#[test]
#[ignore = "needs the public corpus, named by CONSTMAZE_CORPUS"]
fn public_contest_mazes_are_run_at_their_best_and_explored_no_longer_than_by_flood_fill() {
    let corpus = std::env::var("CONSTMAZE_CORPUS").unwrap();
    let table = std::fs::read_to_string(format!("{corpus}/expected.tsv")).unwrap();
    let mut contests = std::collections::BTreeMap::<usize, Vec<Course>>::new();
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
            contests.entry(side).or_default().push(Course {
                name: row[0].to_owned(),
                start: index(&spec.ends.start),
                goals: spec.ends.goals.iter().map(index).collect(),
                open: (0..side * side).map(sides).collect(),
                steps: row[1].parse().ok(),
            });
        });
    }
    let race =
        |(side, courses): (usize, Vec<Course>)| contest(&format!("mouse_public_{side}"), &courses);
    let explored: Vec<[usize; 2]> = contests.into_iter().flat_map(race).collect();
    assert!(explored.len() > 100);
    explores_no_longer_than_the_flood_fill(&explored);
}
