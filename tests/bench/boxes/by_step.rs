// The moves as one would first write them.
constmaze::state!(struct Yard { player: Cell, boxes: u64 });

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
