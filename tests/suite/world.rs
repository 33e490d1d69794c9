//! Random mazes under random settings, and their answers by the `pathfinding` crate or by brute force.
//! Nothing here calls constmaze.

use fastrand::Rng;
use pathfinding::prelude::{bfs_reach, dijkstra};
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

pub type Place = (usize, usize);

/// In the order that breaks ties.
pub const MOVES: [(&str, isize, isize); 8] = [
    ("U", -1, 0),
    ("D", 1, 0),
    ("R", 0, 1),
    ("L", 0, -1),
    ("UR", -1, 1),
    ("UL", -1, -1),
    ("DR", 1, 1),
    ("DL", 1, -1),
];
/// A cost is scaled by this, and each step adds 1, so that steps decide between equal costs.
const SCALE: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub at: Place,
    keys: u8,
    /// A bit for each cell whose small key or coin has been taken, or whose door has been opened.
    done: u64,
    facing: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub moves: Vec<&'static str>,
    pub cells: Vec<Place>,
    pub cost: u64,
    pub unique: bool,
}

/// `#` is a wall, `~` costs three times as much, and `X`, `Y` and `Z` are doors for the keys `x`, `y` and `z`.
///
/// In a level, `^`, `v`, `>` and `<` are one-way, and `*` can be left up or left. `T` leads to `t`, and each `P` to the
/// other. `D` uses up a `k`, and every `o` must be collected. `u` and `U` lead to each other, and `U` and `J` are doors for `j`.
#[derive(Clone, Debug)]
pub struct World {
    pub symbols: Vec<Vec<char>>,
    /// Each thin wall, as the cell above or left of it and the move that it bars.
    pub thin: Option<BTreeSet<(Place, usize)>>,
    pub start: Place,
    pub goals: Vec<Place>,
    pub diagonals: &'static str,
    pub wrap: bool,
    /// The one pair of edges that `wrap` joins, if it does not join both.
    pub only: Option<&'static str>,
    pub doors: bool,
    pub through_goal: bool,
    pub step_cost: u64,
    pub diagonal_cost: u64,
    pub turn_cost: u64,
    pub heading: Option<usize>,
}

impl World {
    /// Walls alone, thick or thin.
    pub fn plain(most: usize, thin: bool, rng: &mut Rng) -> Self {
        let rows = rng.usize(1..=most);
        let cols = rng.usize(1..=most);
        let percent = rng.u32(..55);
        let mut place = || (rng.usize(..rows), rng.usize(..cols));
        let start = place();
        let goals = vec![place()];
        let mut world = Self {
            symbols: vec![vec!['.'; cols]; rows],
            thin: None,
            start,
            goals,
            diagonals: "never",
            wrap: false,
            only: None,
            doors: false,
            through_goal: true,
            step_cost: 1,
            diagonal_cost: 1,
            turn_cost: 0,
            heading: None,
        };
        if thin {
            let sides = world.places().flat_map(|at| [(at, 1), (at, 2)]);
            let edge = |&((row, col), way): &(Place, usize)| {
                if way == 1 {
                    row == rows - 1
                } else {
                    col == cols - 1
                }
            };
            world.thin = Some(
                sides
                    .filter(|side| edge(side) || rng.u32(..100) < percent)
                    .collect(),
            );
        } else {
            world.scatter('#', percent, rng);
        }
        world
    }

    /// Any settings that go together.
    pub fn any(most: usize, rng: &mut Rng) -> Self {
        let mut world = Self::plain(most, rng.u32(..4) == 0, rng);
        if rng.u32(..3) == 0 {
            world
                .goals
                .extend(rng.choice(world.open().collect::<Vec<_>>()));
        }
        world.wrap = rng.u32(..4) == 0;
        if world.wrap && world.thin.is_none() {
            world.only = [None, Some("left-right"), Some("up-down")][rng.usize(..3)];
        }
        if let Some(thin) = world.thin.as_mut().filter(|_| world.wrap) {
            // The last cell keeps its walls, by which the drawing is known for one.
            let last = (world.symbols.len() - 1, world.symbols[0].len() - 1);
            thin.retain(|&(at, way)| {
                at == last
                    || if way == 1 {
                        at.0 < last.0
                    } else {
                        at.1 < last.1
                    }
                    || rng.bool()
            });
        }
        world.step_cost = rng.u64(1..4);
        if rng.u32(..3) == 0 {
            world.scatter('~', 30, rng);
        }
        if world.thin.is_none() && rng.u32(..3) == 0 {
            world.diagonals = ["no-walls", "one-wall", "always"][rng.usize(..3)];
            world.diagonal_cost = if rng.bool() {
                world.step_cost
            } else {
                rng.u64(1..8)
            };
            return world;
        }
        if rng.u32(..3) == 0 {
            (world.turn_cost, world.step_cost) = (rng.u64(1..4), rng.u64(..3));
            world.heading = rng.bool().then(|| rng.usize(..4));
        }
        if rng.u32(..3) == 0 {
            world.doors = true;
            "XYZxyz"
                .chars()
                .for_each(|symbol| world.scatter(symbol, 7, rng));
        }
        world
    }

    /// Any settings, and any of the things that a level has. `most` is 8 at most.
    pub fn level(most: usize, rng: &mut Rng) -> Self {
        let mut world = Self::any(most, rng);
        for symbols in ["^>", "v<", "*v", "Tt", "PP", "kD", "kDD", "o", "oo"] {
            if rng.u32(..3) == 0 {
                world.put(symbols, rng);
            }
        }
        world.through_goal = rng.u32(..3) > 0;
        if rng.u32(..5) == 0 {
            world.goals.clear();
        }
        world
    }

    /// A level with five or more things to collect, or spent keys and their doors.
    pub fn crowded(most: usize, rng: &mut Rng) -> Self {
        let mut world = Self::level(most, rng);
        while world.open().count() < 14 {
            world = Self::level(most, rng);
        }
        world.put(["ooooo", "oooooo", "kkkDDo", "kkDDDo"][rng.usize(..4)], rng);
        world
    }

    /// Puts all these symbols on free cells, or none of them.
    pub fn put(&mut self, symbols: &str, rng: &mut Rng) {
        let mut free: Vec<Place> = self
            .open()
            .filter(|&at| self.symbol(at) == '.' && at != self.start)
            .collect();
        rng.shuffle(&mut free);
        if free.len() >= symbols.len()
            && (self.diagonals == "never" || !symbols.contains(['D', 'J']))
        {
            for (symbol, (row, col)) in symbols.chars().zip(free) {
                self.symbols[row][col] = symbol;
            }
        }
    }

    fn cells_of(&self, symbol: char) -> impl Iterator<Item = Place> {
        self.places().filter(move |&at| self.symbol(at) == symbol)
    }

    fn bit(&self, (row, col): Place) -> u64 {
        1 << (row * self.size().1 + col)
    }

    fn count(&self, symbol: char, state: State) -> usize {
        self.cells_of(symbol)
            .filter(|&at| state.done & self.bit(at) != 0)
            .count()
    }

    fn has_all(&self, state: State) -> bool {
        self.count('o', state) == self.cells_of('o').count()
    }

    pub fn has_aim(&self) -> bool {
        !self.goals.is_empty() || self.cells_of('o').next().is_some()
    }

    pub fn wins(&self, state: State) -> bool {
        self.has_aim()
            && (self.goals.is_empty() || self.goals.contains(&state.at))
            && self.has_all(state)
    }

    pub fn scatter(&mut self, symbol: char, percent: u32, rng: &mut Rng) {
        for at in self.places() {
            if rng.u32(..100) < percent
                && self.symbol(at) == '.'
                && at != self.start
                && !self.goals.contains(&at)
            {
                self.symbols[at.0][at.1] = symbol;
            }
        }
    }

    pub fn size(&self) -> Place {
        (self.symbols.len(), self.symbols[0].len())
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let (rows, cols) = self.size();
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    pub fn open(&self) -> impl Iterator<Item = Place> {
        self.places().filter(|&at| self.symbol(at) != '#')
    }

    pub fn symbol(&self, at: Place) -> char {
        self.symbols[at.0][at.1]
    }

    pub fn settings(&self) -> String {
        let goals: Vec<[usize; 2]> = self.goals.iter().map(|&(row, col)| [row, col]).collect();
        let small = self
            .cells_of('D')
            .chain(self.cells_of('k'))
            .next()
            .is_some();
        let doors = [
            (self.doors, r#"X = "x", Y = "y", Z = "z""#),
            (small, r#"D = "k""#),
            (self.cells_of('j').next().is_some(), r#"U = "j", J = "j""#),
        ];
        let doors = doors
            .iter()
            .filter(|(has, _)| *has)
            .map(|(_, pairs)| *pairs)
            .collect::<Vec<_>>()
            .join(", ");
        let goals = if goals.is_empty() {
            "goal = []".to_owned()
        } else {
            format!("goal-at = {goals:?}")
        };
        let level = [
            (small, r#"spent = "k""#),
            (self.cells_of('o').next().is_some(), r#"collect = "o""#),
            (!self.through_goal, "through-goal = false"),
            (true, r#"portals = { T = "t", P = "P", U = "u", u = "U" }"#),
            (
                true,
                r#"one-way = { "^" = "up", v = "down", ">" = "right", "<" = "left", "*" = ["up", "left"] }"#,
            ),
        ];
        let level: String = level
            .iter()
            .filter(|(has, _)| *has)
            .map(|(_, line)| format!("{line}\n"))
            .collect();
        let heading = self
            .heading
            .map_or("any", |way| ["up", "down", "right", "left"][way]);
        let Self {
            start: (row, col),
            diagonals,
            wrap,
            step_cost,
            diagonal_cost,
            turn_cost,
            ..
        } = self;
        let wrap = self
            .only
            .map_or(wrap.to_string(), |only| format!("{only:?}"));
        format!(
            "{level}start-at = [{row}, {col}]\n{goals}\ndiagonals = {diagonals:?}\nwrap = {wrap}\ndoors = {{ {doors} }}\n\
             costs = {{ \"~\" = 3 }}\nstep-cost = {step_cost}\ndiagonal-cost = {diagonal_cost}\nturn-cost = {turn_cost}\n\
             heading = {heading:?}\n"
        )
    }

    pub fn beside(&self, (row, col): Place, down: isize, right: isize) -> Option<Place> {
        let shift = |at: usize, by: isize, len: usize, pair: &str| match at as isize + by {
            to if self.wrap && self.only.is_none_or(|only| only == pair) => {
                Some(to.rem_euclid(len as isize) as usize)
            }
            to => (0..len as isize).contains(&to).then_some(to as usize),
        };
        shift(row, down, self.size().0, "up-down").zip(shift(
            col,
            right,
            self.size().1,
            "left-right",
        ))
    }

    /// The cell that a move enters, doors aside.
    pub fn step(&self, from: Place, way: usize) -> Option<Place> {
        let (_, down, right) = MOVES[way];
        let to = self
            .beside(from, down, right)
            .filter(|&to| self.symbol(to) != '#')?;
        if way < 4 {
            let side = [(to, 1), (from, 1), (from, 2), (to, 2)][way];
            return (!self.thin.as_ref().is_some_and(|thin| thin.contains(&side))).then_some(to);
        }
        let passed = [(to.0, from.1), (from.0, to.1)]
            .into_iter()
            .filter(|&at| self.symbol(at) == '#')
            .count();
        let allowed = ["no-walls", "one-wall", "always"]
            .iter()
            .position(|&mode| mode == self.diagonals)?;
        (passed <= allowed).then_some(to)
    }

    pub fn state(&self, at: Place) -> State {
        State {
            at,
            keys: 0,
            done: 0,
            facing: self.heading.filter(|_| self.turn_cost > 0),
        }
    }

    /// Each legal move, the state after it, and its cost.
    pub fn moves(&self, from: State) -> Vec<(usize, State, u64)> {
        let advance = |way: usize| {
            let entered = self.step(from.at, way)?;
            let is_exit = |at: Place| !self.through_goal && self.goals.contains(&at);
            let exits = [('^', "U"), ('v', "D"), ('>', "R"), ('<', "L"), ('*', "U L")];
            let barred = |&(symbol, ways): &(char, &str)| {
                symbol == self.symbol(from.at) && !ways.split(' ').any(|name| name == MOVES[way].0)
            };
            if exits.iter().any(barred) || is_exit(from.at) && self.has_all(from) {
                return None;
            }
            let mut at = entered;
            let mut done = from.done;
            match self.symbol(entered) {
                'T' => at = self.cells_of('t').next().unwrap(),
                'u' => at = self.cells_of('U').next().unwrap(),
                'U' if from.keys & 8 == 0 => return None,
                'U' => at = self.cells_of('u').next().unwrap(),
                'P' => at = self.cells_of('P').find(|&other| other != entered).unwrap(),
                'D' if done & self.bit(at) == 0
                    && self.count('k', from) == self.count('D', from) =>
                {
                    return None;
                }
                'D' | 'o' => done |= self.bit(at),
                'k' if self.cells_of('D').next().is_some() => done |= self.bit(at),
                _ => {}
            }
            if is_exit(at) && !self.has_all(State { done, ..from }) {
                return None;
            }
            let bit = |symbols: &str| symbols.find(self.symbol(at)).map_or(0, |place| 1 << place);
            let turns = from.facing.map_or(0, |facing| {
                1 - MOVES[facing].1 * MOVES[way].1 - MOVES[facing].2 * MOVES[way].2
            });
            // A key counts only if its door is in the maze.
            let door = self.symbol(at).to_ascii_uppercase();
            let key = if bit("xyzj") != 0 && self.symbols.concat().contains(&door) {
                bit("xyzj")
            } else {
                0
            };
            let base = if way < 4 {
                self.step_cost
            } else {
                self.diagonal_cost
            };
            let cost =
                base * if self.symbol(at) == '~' { 3 } else { 1 } + turns as u64 * self.turn_cost;
            let state = State {
                at,
                keys: from.keys | key,
                done,
                facing: (self.turn_cost > 0).then_some(way),
            };
            (bit("XYZJ") & !from.keys == 0).then_some((way, state, cost))
        };
        (0..8).filter_map(advance).collect()
    }

    /// The state after these moves from the start, which must be legal, and their cost.
    pub fn play(&self, ways: impl IntoIterator<Item = usize>) -> (State, u64) {
        ways.into_iter()
            .fold((self.state(self.start), 0), |(state, cost), way| {
                let (_, next, more) = self
                    .moves(state)
                    .into_iter()
                    .find(|&(other, ..)| other == way)
                    .unwrap();
                (next, cost + more)
            })
    }

    fn to_go(&self, from: State) -> Option<u64> {
        let onward = |&state: &State| {
            self.moves(state)
                .into_iter()
                .map(|(_, next, cost)| (next, cost * SCALE + 1))
        };
        dijkstra(&from, onward, |&state| self.wins(state)).map(|(_, cost)| cost)
    }

    /// The route that the tie rule names: at each cell, the first move that loses nothing.
    pub fn best_from(&self, start: Place) -> Option<Best> {
        self.best_after(self.state(start))
    }

    pub fn best_after(&self, mut state: State) -> Option<Best> {
        let start = state.at;
        let mut left = self.to_go(state)?;
        let mut best = Best {
            moves: Vec::new(),
            cells: vec![start],
            cost: left / SCALE,
            unique: true,
        };
        while left > 0 {
            let rated = |(way, next, cost)| {
                self.to_go(next)
                    .map(|rest| (rest + cost * SCALE + 1, way, next, rest))
            };
            let options: Vec<(u64, usize, State, u64)> =
                self.moves(state).into_iter().filter_map(rated).collect();
            best.unique &= options
                .iter()
                .filter(|option| option.0 / SCALE == left / SCALE)
                .count()
                == 1;
            let (_, way, next, rest) = *options.iter().find(|option| option.0 == left).unwrap();
            best.moves.push(MOVES[way].0);
            best.cells.push(next.at);
            (state, left) = (next, rest);
        }
        Some(best)
    }

    pub fn best(&self) -> Option<Best> {
        self.best_from(self.start)
    }

    fn states_from(&self, from: State) -> impl Iterator<Item = State> {
        bfs_reach(from, |&state| {
            self.moves(state).into_iter().map(|(_, next, _)| next)
        })
    }

    /// The cells that some play stands on or enters.
    pub fn reached(&self) -> BTreeSet<Place> {
        let entered = |state: State| {
            self.moves(state)
                .into_iter()
                .filter_map(move |(way, ..)| self.step(state.at, way))
                .chain([state.at])
        };
        self.states_from(self.state(self.start))
            .flat_map(entered)
            .collect()
    }

    pub fn is_solvable(&self) -> bool {
        self.states_from(self.state(self.start))
            .any(|state| self.wins(state))
    }

    /// The first in order of the shortest lists of moves after which the level cannot be finished.
    pub fn losing(&self) -> Option<Vec<&'static str>> {
        let world = Self {
            turn_cost: 0,
            ..self.clone()
        };
        let finishes = |state: State| {
            if world.has_aim() {
                world.wins(state)
            } else {
                state.at == world.start
            }
        };
        let all: Vec<State> = world.states_from(world.state(world.start)).collect();
        let mut before: HashMap<State, Vec<State>> = HashMap::new();
        for &state in &all {
            for (_, next, _) in world.moves(state) {
                before.entry(next).or_default().push(state);
            }
        }
        let mut hopeful: Vec<State> = all.into_iter().filter(|&state| finishes(state)).collect();
        let mut can_finish: HashSet<State> = hopeful.iter().copied().collect();
        while let Some(state) = hopeful.pop() {
            let earlier = before.remove(&state).unwrap_or_default();
            hopeful.extend(
                earlier
                    .into_iter()
                    .filter(|&state| can_finish.insert(state)),
            );
        }
        let mut waiting = VecDeque::from([(world.state(world.start), Vec::new())]);
        let mut seen = HashSet::from([waiting[0].0]);
        while let Some((state, moves)) = waiting.pop_front() {
            if !can_finish.contains(&state) {
                return Some(moves);
            }
            let fresh = world
                .moves(state)
                .into_iter()
                .filter(|&(_, next, _)| seen.insert(next));
            waiting
                .extend(fresh.map(|(way, next, _)| (next, [&moves[..], &[MOVES[way].0]].concat())));
        }
        None
    }

    /// Every route that returns to no cell with the same keys, with its cost. `None` if that is too much work.
    pub fn simple_routes(&self) -> Option<Vec<(Vec<Place>, u64)>> {
        let mut routes = Vec::new();
        let mut waiting = vec![(vec![self.state(self.start)], 0)];
        for _ in 0..5000 {
            let Some((path, cost)) = waiting.pop() else {
                return Some(routes);
            };
            let last = path[path.len() - 1];
            if self.wins(last) {
                routes.push((path.iter().map(|state| state.at).collect(), cost));
                continue;
            }
            for (_, next, more) in self.moves(last) {
                if path.iter().all(|state| {
                    (state.at, state.keys, state.done) != (next.at, next.keys, next.done)
                }) {
                    waiting.push(([&path[..], &[next]].concat(), cost + more));
                }
            }
        }
        None
    }
}
