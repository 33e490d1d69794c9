// A box-pushing level, written as the guide writes one. The benchmark builds it, and checks it at run time.
use constmaze::{Cell, Direction, Grid};

mod mazes;

#[derive(Clone, Copy)]
struct Yard {
    player: Cell,
    boxes: u64,
}

const GRID: &Grid<'static> = &mazes::maze::GRID;

const fn bit(cell: Cell) -> u64 {
    1 << (cell.row() * mazes::maze::COLS + cell.col())
}

const fn bits(symbol: u8) -> u64 {
    let mut bits = 0;
    let mut at = 0;
    while at < GRID.rows() * GRID.cols() {
        let cell = Cell::new(at / GRID.cols(), at % GRID.cols());
        bits |= (GRID.symbol(cell).unwrap().as_bytes()[0] == symbol) as u64 * bit(cell);
        at += 1;
    }
    bits
}

const fn push(yard: Yard, way: Direction) -> Option<Yard> {
    let Some(player) = GRID.step(yard.player, way) else { return None };
    let pushed = yard.boxes & bit(player);
    if pushed == 0 {
        return Some(Yard { player, ..yard });
    }
    let Some(beyond) = GRID.step(player, way) else { return None };
    let room = bit(beyond);
    if yard.boxes & room == 0 { Some(Yard { player, boxes: yard.boxes ^ pushed | room }) } else { None }
}

const fn key(yard: Yard) -> u128 {
    (yard.boxes as u128) << 64 | bit(yard.player) as u128
}

const fn won(yard: Yard) -> bool {
    yard.boxes == const { bits(b'x') }
}

constmaze::puzzle!(mod level {
    state: Yard = Yard { player: GRID.find("@").unwrap(), boxes: bits(b'$') },
    moves: Direction = [Direction::Up, Direction::Down, Direction::Right, Direction::Left],
    step: push,
    key: key,
    won: won,
});

fn main() {
    let mut buffer = vec![level::Slot::EMPTY; 100_000];
    let solution = level::check(&mut buffer).unwrap().unwrap();
    print!("{} states, {} moves", solution.states(), level::STEPS);
    assert!(solution.eq(level::MOVES));
}
