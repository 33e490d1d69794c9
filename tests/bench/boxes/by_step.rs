// The moves as one would first write them.
#[derive(Clone, Copy)]
struct Yard {
    player: Cell,
    boxes: u64,
}

const PLAYER: Cell = GRID.find("@").unwrap();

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
