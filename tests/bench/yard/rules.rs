// Sokoban as a `Game`, with a `Vec` of boxes for a state. Like the guide's const rules, it looks up neighbours and dead cells.
use constmaze::{Cell, Direction, Game, Map};

const WALL: u8 = u8::MAX;

pub struct Yard {
    next: [[u8; 4]; 256],
    is_dead: [bool; 256],
    targets: Vec<u8>,
    start: State,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    player: u8,
    /// In order.
    boxes: Vec<u8>,
}

impl Game for Yard {
    type State = State;
    type Move = Direction;
    const MOVES: &'static [Direction] = &[Direction::Up, Direction::Down, Direction::Right, Direction::Left];

    fn new(map: &Map) -> Self {
        let grid = map.grid();
        let all = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
        let cells: Vec<Cell> = all.filter(|&cell| !grid.is_wall(cell)).collect();
        assert!(cells.len() < WALL as usize);
        let number = |cell: Cell| cells.binary_search(&cell).unwrap() as u8;
        let having = |symbols: &str| -> Vec<u8> {
            cells.iter().filter(|&&cell| symbols.contains(grid.symbol(cell).unwrap())).map(|&cell| number(cell)).collect()
        };
        let mut next = [[WALL; 4]; 256];
        for (at, &cell) in cells.iter().enumerate() {
            next[at] = [0, 1, 2, 3].map(|way| grid.step(cell, Self::MOVES[way]).map_or(WALL, number));
        }
        let (mut is_dead, mut pulled) = ([true; 256], having(".*+"));
        while let Some(at) = pulled.pop() {
            if std::mem::take(&mut is_dead[at as usize]) {
                pulled.extend((0..4).map(|way| (way, next[at as usize][way])).filter(|&(way, to)| next[to as usize][way] != WALL).map(|(_, to)| to));
            }
        }
        Self { next, is_dead, targets: having(".*+"), start: State { player: having("@+")[0], boxes: having("$*") } }
    }

    fn start(&self) -> State {
        self.start.clone()
    }

    fn step(&self, state: &State, way: Direction) -> Option<State> {
        let player = self.next[state.player as usize][way as usize];
        if player == WALL {
            return None;
        }
        if !state.boxes.contains(&player) {
            return Some(State { player, boxes: state.boxes.clone() });
        }
        let beyond = self.next[player as usize][way as usize];
        if beyond == WALL || state.boxes.contains(&beyond) {
            return None;
        }
        let mut boxes = state.boxes.clone();
        boxes[state.boxes.binary_search(&player).unwrap()] = beyond;
        boxes.sort_unstable();
        Some(State { player, boxes })
    }

    fn won(&self, state: &State) -> bool {
        state.boxes == self.targets
    }

    fn lost(&self, state: &State) -> bool {
        state.boxes.iter().any(|&at| self.is_dead[at as usize])
    }
}
