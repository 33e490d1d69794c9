//! Maps with far ends: public game and street maps where they are at hand, and seeded ones otherwise.

use crate::common::shapes::{self, Walls};
use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;
use std::fs;
use std::path::PathBuf;

pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Map {
    pub name: String,
    pub walls: Walls,
    pub start: Place,
    pub goal: Place,
}

impl Map {
    pub fn corners(name: &str, walls: Walls) -> Self {
        let goal = (walls.len() - 1, walls[0].len() - 1);
        Self {
            name: name.to_owned(),
            walls,
            start: (0, 0),
            goal,
        }
    }

    pub fn around(&self, at: Place) -> impl Iterator<Item = Place> {
        shapes::around(&self.walls, at)
    }

    /// Each cell that is joined to this one, with its steps from it, the nearest first.
    pub fn by_distance(&self, from: Place) -> Vec<(usize, Place)> {
        let found = dijkstra_all(&from, |&at| self.around(at).map(|next| (next, 1)));
        let mut cells: Vec<_> = found
            .into_iter()
            .map(|(at, (_, steps))| (steps, at))
            .chain([(0, from)])
            .collect();
        cells.sort_unstable();
        cells
    }

    pub fn steps(&self) -> usize {
        pathfinding::prelude::bfs(&self.start, |&at| self.around(at), |&at| at == self.goal)
            .unwrap()
            .len()
            - 1
    }

    pub fn with_random_ends(&self, rng: &mut Rng) -> Self {
        let cells = self.by_distance(self.start);
        let [start, goal] = [(); 2].map(|()| rng.choice(&cells).unwrap().1);
        Self {
            name: format!("{}, random ends", self.name),
            start,
            goal,
            ..self.clone()
        }
    }

    /// `.` and `#`, with what the start cannot reach walled up.
    pub fn symbols(&self) -> Vec<Vec<char>> {
        let mut symbols = vec![vec!['#'; self.walls[0].len()]; self.walls.len()];
        self.by_distance(self.start)
            .into_iter()
            .for_each(|(_, (row, col))| symbols[row][col] = '.');
        symbols
    }

    pub fn ends(&self) -> String {
        format!(
            "start-at = {:?}\ngoal-at = {:?}\n",
            <[usize; 2]>::from(self.start),
            <[usize; 2]>::from(self.goal)
        )
    }
}

pub fn public() -> Option<Vec<Map>> {
    let folder = PathBuf::from(std::env::var_os("CONSTMAZE_CASES")?).join("maps");
    let map = |row: &str| {
        let fields: Vec<&str> = row.split('\t').collect();
        let numbers: Vec<usize> = fields[1]
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|word| word.parse().ok())
            .collect();
        let text = fs::read_to_string(folder.join(fields[0])).unwrap();
        let walls = text
            .lines()
            .skip_while(|&line| line != "map")
            .skip(1)
            .map(|line| line.chars().map(|cell| !".GS".contains(cell)).collect())
            .collect();
        let name = fields[0].trim_end_matches(".map").to_owned();
        Map {
            name,
            walls,
            start: (numbers[0], numbers[1]),
            goal: (numbers[2], numbers[3]),
        }
    };
    Some(
        fs::read_to_string(folder.join("expected.tsv"))
            .ok()?
            .lines()
            .skip(1)
            .map(map)
            .collect(),
    )
}

pub fn far_ended() -> Vec<Map> {
    public().unwrap_or_else(|| {
        println!("CONSTMAZE_CASES does not name the public maps, so these are seeded");
        let rng = &mut Rng::with_seed(256);
        vec![
            Map::corners("rooms", shapes::rooms(254, rng)),
            Map::corners("corridors", shapes::perfect(256, 12, rng)),
        ]
    })
}
