// The rules of the cases `fail_rules_*`: from `@`, a move slides to the next wall, and must come to rest on `o`.
use constmaze::{Cell, Direction, Grid, Map};

pub type Level = Grid<'static>;
pub type State = Cell;
pub type Move = Direction;
pub const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Right, Move::Left];
pub const MOVE_COST: u32 = 1;

pub const fn level(map: &Map) -> Level {
    assert!(map.grid().count("@") == 1, "a level needs one `@`");
    map.grid()
}
pub const fn start(level: &Level) -> State {
    level.find("@").unwrap()
}
pub const fn step(level: &Level, mut at: State, way: Move) -> Option<State> {
    while let Some(next) = level.step(at, way) {
        at = next;
    }
    Some(at)
}
pub const fn won(level: &Level, at: State) -> bool {
    matches!(level.symbol(at).unwrap().as_bytes(), b"o")
}
pub const fn cell(_: &Level, at: State) -> Cell {
    at
}
