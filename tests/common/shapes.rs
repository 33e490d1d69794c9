//! Seeded mazes, as rows of `true` for a wall. The top left and bottom right are open.

use fastrand::Rng;

pub type Walls = Vec<Vec<bool>>;

pub fn open(side: usize) -> Walls {
    vec![vec![false; side]; side]
}

pub fn random(rows: usize, cols: usize, percent: u32, rng: &mut Rng) -> Walls {
    let mut walls: Walls = (0..rows)
        .map(|_| (0..cols).map(|_| rng.u32(..100) < percent).collect())
        .collect();
    (walls[0][0], walls[rows - 1][cols - 1]) = (false, false);
    walls
}

/// Rooms of 16×16 cells, with a door to each neighbour.
pub fn rooms(side: usize, rng: &mut Rng) -> Walls {
    let mut walls: Walls = (0..side)
        .map(|row| {
            (0..side)
                .map(|col| row % 17 == 16 || col % 17 == 16)
                .collect()
        })
        .collect();
    for line in (16..side).step_by(17) {
        for room in (0..side).step_by(17) {
            let mut door = || room + rng.usize(..16.min(side - room));
            walls[line][door()] = false;
            walls[door()][line] = false;
        }
    }
    walls
}

/// A maze without loops, carved depth-first, whose corridors are `width` wide. The last take up any slack.
pub fn perfect(side: usize, width: usize, rng: &mut Rng) -> Walls {
    let count = (side + 1) / (width + 1);
    let span = |a: usize, b: usize| {
        a.min(b) * (width + 1)..if a.max(b) == count - 1 {
            side
        } else {
            a.max(b) * (width + 1) + width
        }
    };
    let mut walls = vec![vec![true; side]; side];
    let mut seen = open(count);
    let mut path = vec![(0usize, 0usize)];
    seen[0][0] = true;
    while let Some(&(row, col)) = path.last() {
        let around = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ];
        let fresh: Vec<_> = around
            .into_iter()
            .filter(|&(row, col)| row < count && col < count && !seen[row][col])
            .collect();
        let Some(next) = rng.choice(fresh) else {
            path.pop();
            continue;
        };
        seen[next.0][next.1] = true;
        span(row, next.0).for_each(|line| walls[line][span(col, next.1)].fill(false));
        path.push(next);
    }
    walls
}

/// A perfect maze in which so many random cells are opened.
pub fn braided(side: usize, holes: usize, rng: &mut Rng) -> Walls {
    let mut walls = perfect(side, 1, rng);
    (0..holes).for_each(|_| walls[rng.usize(..side)][rng.usize(..side)] = false);
    walls
}

/// One corridor that runs through every second row.
pub fn snake(rows: usize, cols: usize) -> Walls {
    let gap = |row: usize| if row % 4 == 1 { cols - 1 } else { 0 };
    (0..rows)
        .map(|row| {
            (0..cols)
                .map(|col| row % 2 == 1 && col != gap(row))
                .collect()
        })
        .collect()
}

pub fn packed(walls: &Walls) -> String {
    walls
        .iter()
        .flat_map(|row| {
            row.iter()
                .map(|&wall| if wall { '1' } else { '0' })
                .chain(['\n'])
        })
        .collect()
}

/// The open cells beside one.
pub fn around(walls: &Walls, (row, col): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let all = [
        (row.wrapping_sub(1), col),
        (row + 1, col),
        (row, col.wrapping_sub(1)),
        (row, col + 1),
    ];
    all.into_iter()
        .filter(|&(row, col)| walls.get(row).and_then(|line| line.get(col)) == Some(&false))
}

/// The steps from corner to corner, by the `pathfinding` crate.
pub fn steps(walls: &Walls) -> Option<usize> {
    let (rows, cols) = (walls.len(), walls[0].len());
    let successors = |&at: &(usize, usize)| around(walls, at);
    pathfinding::prelude::bfs(&(0, 0), successors, |&cell| cell == (rows - 1, cols - 1))
        .map(|path| path.len() - 1)
}
