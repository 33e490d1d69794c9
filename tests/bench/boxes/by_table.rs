// The moves from a table, so that they make no calls.
constmaze::state!(struct Yard { player: u32, boxes: u64 });

const PLAYER: u32 = bits(b'@').ilog2();
const SHUT: u32 = 64;
const NEXT: &[[u32; 4]; 64] = &{
    let mut next = [[SHUT; 4]; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let from = Cell::new(index / 4 / GRID.cols(), index / 4 % GRID.cols());
        if let Some(cell) = GRID.step(from, Direction::ALL[index % 4]) {
            next[index / 4][index % 4] = bit(cell).ilog2();
        }
        index += 1;
    }
    next
};

const fn push(yard: Yard, way: Direction) -> Option<Yard> {
    let player @ ..SHUT = NEXT[yard.player as usize][way as usize] else { return None };
    let pushed = yard.boxes & 1 << player;
    if pushed == 0 {
        return Some(Yard { player, ..yard });
    }
    let beyond @ ..SHUT = NEXT[player as usize][way as usize] else { return None };
    if yard.boxes >> beyond & 1 == 0 { Some(Yard { player, boxes: yard.boxes ^ pushed | 1 << beyond }) } else { None }
}
