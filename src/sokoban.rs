//! Sokoban: `@` is the player, `$` a box, `.` a target, `*` a box on one, and `+` the player on one.

use constmaze::{Cell, Direction, Map};

/// The cells that the player can reach are numbered from here to 127. A wall is 0.
const FIRST: usize = 8;

pub struct Level {
    pub cells: [Cell; 128],
    /// The cell beside each in each direction.
    next: [[u8; 4]; 128],
    start: State,
    /// A bit for each cell that is no target, and for each from which a box can never reach one.
    bare: u128,
    dead: u128,
}

/// The player's cell in the lowest byte, and a bit for each box. rustc is quicker with a number than with a struct.
pub type State = u128;
pub type Move = Direction;
pub const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Right, Move::Left];
pub const MOVE_COST: u32 = 1;

pub const fn level(map: &Map) -> Level {
    let grid = map.grid();
    let mut place = 0;
    while place < grid.rows() * grid.cols() {
        let cell = Cell::new(place / grid.cols(), place % grid.cols());
        let symbol = grid.symbol(cell).unwrap().as_bytes();
        let is_known = matches!(symbol, [b' ' | b'@' | b'+' | b'$' | b'*' | b'.']);
        assert!(
            is_known || grid.is_wall(cell),
            "a symbol is unknown: for `-`, `b` or run lengths, set format = \"sokoban\""
        );
        place += 1;
    }
    let (players, on_targets) = (grid.count("@"), grid.count("+"));
    assert!(players + on_targets == 1, "a level needs one player");
    let player = grid.find(if players == 1 { "@" } else { "+" }).unwrap();
    let (mut cells, mut next, mut places) = ([player; 128], [[0; 4]; 128], [0; 128]);
    let (mut boxes, mut targets, mut at, mut end) = (0, 0, FIRST, FIRST + 1);
    places[FIRST] = player.row() * grid.cols() + player.col();
    while at < end {
        let symbol = grid.symbol(cells[at]).unwrap().as_bytes();
        boxes |= (matches!(symbol, b"$" | b"*") as u128) << at;
        targets |= (matches!(symbol, b"." | b"*" | b"+") as u128) << at;
        let mut way = 0;
        while way < 4 {
            if let Some(beside) = grid.step(cells[at], MOVES[way]) {
                let (place, mut to) = (beside.row() * grid.cols() + beside.col(), FIRST);
                while to < end && places[to] != place {
                    to += 1;
                }
                if to == end {
                    assert!(end < 128, "a level may have 120 cells inside its walls");
                    (cells[to], places[to], end) = (beside, place, end + 1);
                }
                next[at][way] = to as u8;
            }
            way += 1;
        }
        at += 1;
    }
    let loose = (boxes & !targets).count_ones() as usize;
    let vacant = (targets & !boxes).count_ones() as usize;
    assert!(loose == grid.count("$"), "a box is walled off");
    assert!(loose == vacant, "boxes and targets differ in number");
    Level {
        cells,
        next,
        start: boxes | FIRST as u128,
        bare: !targets & !0xff,
        dead: !pull(&next, targets, 0) & !0xff,
    }
}

/// Adds to `live` some more cells, and all to which a box can be pulled from them.
const fn pull(next: &[[u8; 4]; 128], mut more: u128, mut live: u128) -> u128 {
    while more != 0 {
        let (at, mut way) = (more.trailing_zeros() as usize, 0);
        while way < 4 {
            let to = next[at][way] as usize;
            more |= ((next[to][way] != 0) as u128) << to;
            way += 1;
        }
        live |= 1 << at;
        more &= !live;
    }
    live
}

pub const fn start(level: &Level) -> State {
    level.start
}

pub const fn step(level: &Level, state: State, way: Move) -> Option<State> {
    let to @ 1.. = level.next[state as u8 as usize][way as usize] else {
        return None;
    };
    let walked = state & !0xff | to as u128;
    let pushed @ 1.. = state & 1 << to else {
        return Some(walked);
    };
    let beyond = 1 << level.next[to as usize][way as usize];
    // The lowest bit stands for a wall.
    match (state | 1) & beyond {
        0 => Some(walked ^ pushed | beyond),
        _ => None,
    }
}

pub const fn won(level: &Level, state: State) -> bool {
    state & level.bare == 0
}

pub const fn lost(level: &Level, state: State) -> bool {
    state & level.dead != 0
}

pub const fn cell(level: &Level, state: State) -> Cell {
    level.cells[state as u8 as usize]
}
