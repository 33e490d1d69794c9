// A box-pushing level, less its moves. The benchmark builds it with each way of writing those, and checks it at run time.
use constmaze::{Cell, Direction, Grid};

mod mazes;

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

const fn won(yard: Yard) -> bool {
    yard.boxes == const { bits(b'x') }
}

constmaze::puzzle!(mod level {
    state: Yard = Yard { player: PLAYER, boxes: bits(b'$') },
    moves: Direction = [Direction::Up, Direction::Down, Direction::Right, Direction::Left],
    step: push,
    won: won,
});

fn main() {
    let mut buffer = vec![level::Slot::EMPTY; 100_000];
    let solution = level::check(&mut buffer).unwrap().unwrap();
    print!("{} states, {} moves", solution.states(), level::STEPS);
    assert!(solution.eq(level::MOVES));
}
