/// A place in the corridor `k..S..D.G`, and whether the key is in hand.
type Hero = (u8, bool);

const fn step((at, has_key): Hero, by: i8) -> Option<Hero> {
    match at.checked_add_signed(by) {
        Some(6) if !has_key => None,
        Some(next) => Some((next, has_key || next == 0)),
        None => None,
    }
}
// It forgets the key, so the search never comes back to the door with it.
const fn key((at, _): Hero) -> u128 {
    at as u128
}
const fn won((at, _): Hero) -> bool {
    at == 8
}

constmaze::puzzle!(mod locked { state: Hero = (3, false), moves: i8 = [1, -1], step: step, key: key, won: won, solvable: false });
fn main() {}
