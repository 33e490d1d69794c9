//! Seeded levels of the kind of Advent of Code 2019, day 18: a tree, with keys that are all to be collected.

use super::shapes;
use fastrand::Rng;
use pathfinding::prelude::{build_path, dijkstra_all};

pub const SETTINGS: &str = "start = '@'\ngoal = []\ncollect = 'a..z'\ndoors = { 'A..Z' = 'a..z' }";

/// The start is in the middle, and the keys are at dead ends. No door stands on the way to its own key or an earlier one.
/// With `guarding` each stands on the way to a later one where it can.
/// `side` is one more than a multiple of 4.
pub fn vault(side: usize, keys: usize, guarding: bool, rng: &mut Rng) -> Vec<Vec<u8>> {
    let walls = shapes::perfect(side, 1, rng);
    let around = |&at: &(usize, usize)| shapes::around(&walls, at);
    let start = (side / 2, side / 2);
    let tree = dijkstra_all(&start, |at| around(at).map(|next| (next, 1)));
    let mut open: Vec<(usize, usize)> = tree.keys().copied().collect();
    open.sort_unstable();
    let mut ends = rng.choose_multiple(
        open.iter().copied().filter(|at| around(at).count() == 1),
        keys,
    );
    rng.shuffle(&mut ends);
    let ways: Vec<Vec<(usize, usize)>> = ends.iter().map(|end| build_path(end, &tree)).collect();

    let symbol = |&wall: &bool| if wall { b'#' } else { b'.' };
    let mut cells: Vec<Vec<u8>> = walls
        .iter()
        .map(|row| row.iter().map(symbol).collect())
        .collect();
    cells[start.0][start.1] = b'@';
    for (key, &(row, col)) in (b'a'..).zip(&ends) {
        cells[row][col] = key;
    }
    for (door, count) in (b'A'..).zip(1..=ends.len()) {
        let (earlier, later) = (ways[..count].concat(), ways[count..].concat());
        let mut pick = |among: &[(usize, usize)]| {
            let free = among
                .iter()
                .filter(|&at| cells[at.0][at.1] == b'.' && !earlier.contains(at));
            rng.choice(free.copied().collect::<Vec<_>>())
        };
        if let Some((row, col)) =
            pick(if guarding { &later } else { &open }).or_else(|| pick(&open))
        {
            cells[row][col] = door;
        }
    }
    cells
}

pub fn text(cells: &[Vec<u8>]) -> String {
    cells
        .iter()
        .map(|row| String::from_utf8_lossy(row) + "\n")
        .collect()
}

/// The fewest steps that collect every key, breadth-first over cells and sets of keys.
pub fn steps(cells: &[Vec<u8>]) -> usize {
    let side = cells.len();
    let bit = |symbol: u8| 1u32 << (symbol.to_ascii_lowercase() - b'a');
    let all: u32 = cells
        .concat()
        .into_iter()
        .filter(u8::is_ascii_lowercase)
        .map(bit)
        .sum();
    let onward = |&(row, col, held): &(usize, usize, u32)| {
        [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ]
        .into_iter()
        .filter_map(move |(row, col)| match *cells.get(row)?.get(col)? {
            b'#' => None,
            key @ b'a'..=b'z' => Some((row, col, held | bit(key))),
            door @ b'A'..=b'Z' if held & bit(door) == 0 => None,
            _ => Some((row, col, held)),
        })
    };
    let found =
        pathfinding::prelude::bfs(&(side / 2, side / 2, 0), onward, |&(.., held)| held == all);
    found.unwrap().len() - 1
}
