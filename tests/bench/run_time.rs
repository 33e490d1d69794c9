//! `Grid::solve` in an optimised build, beside three searches of the `pathfinding` crate.

use crate::maps::{Map, Place};
use crate::measure::summarise;
use constmaze::{Cell, GridMut, Movement};
use pathfinding::prelude::{astar, bfs, dijkstra};
use std::hint::black_box;
use std::time::Instant;

/// In milliseconds, the least of twenty.
fn fastest(search: &mut dyn FnMut() -> Option<usize>, steps: usize) -> f64 {
    let once = |_| {
        let began = Instant::now();
        assert_eq!(black_box(search()), Some(steps));
        began.elapsed().as_secs_f64() * 1000.0
    };
    (0..20).map(once).fold(f64::INFINITY, f64::min)
}

pub fn run(maps: &[Map]) {
    const RIVALS: [&str; 3] = ["bfs", "dijkstra", "astar"];
    let mut ratios = RIVALS.map(|_| Vec::new());
    for map in maps {
        let rows = map.walls.len();
        let cols = map.walls[0].len();
        let steps = map.steps();
        let mut cells = vec![0; rows * cols];
        let mut buffer = vec![0; Movement::new().buffer_len(rows, cols)];
        let mut grid = GridMut::new(rows, cols, Movement::new(), &mut cells).unwrap();
        for at in 0..rows * cols {
            grid.set_wall(
                Cell::new(at / cols, at % cols),
                map.walls[at / cols][at % cols],
            )
            .unwrap();
        }
        let [start, goal] = [map.start, map.goal].map(|(row, col)| Cell::new(row, col));
        let ours = fastest(
            &mut || {
                black_box(grid.grid())
                    .solve(start, &[goal], &mut buffer)
                    .ok()
                    .map(|route| route.steps())
            },
            steps,
        );

        let onward = |&at: &Place| map.around(at).map(|next| (next, 1));
        let arrived = |&at: &Place| at == map.goal;
        let straight = |&(row, col): &Place| row.abs_diff(map.goal.0) + col.abs_diff(map.goal.1);
        let theirs = [
            fastest(
                &mut || bfs(&map.start, |&at| map.around(at), arrived).map(|path| path.len() - 1),
                steps,
            ),
            fastest(
                &mut || dijkstra(&map.start, onward, arrived).map(|found| found.1),
                steps,
            ),
            fastest(
                &mut || astar(&map.start, onward, straight, arrived).map(|found| found.1),
                steps,
            ),
        ];
        print!("{:28}{ours:6.3} ms", map.name);
        for ((rival, theirs), ratios) in RIVALS.iter().zip(theirs).zip(&mut ratios) {
            ratios.push(theirs / ours);
            print!(", {rival} {theirs:6.2} ms {:6.1}×", theirs / ours);
        }
        println!();
    }
    RIVALS
        .iter()
        .zip(&ratios)
        .for_each(|(rival, ratios)| summarise(rival, ratios));
}
