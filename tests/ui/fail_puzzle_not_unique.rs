const fn step(count: u8, by: u8) -> Option<u8> {
    if count + by < 9 { Some(count + by) } else { None }
}
const fn key(count: u8) -> u128 {
    count as u128
}
const fn won(count: u8) -> bool {
    count == 7
}

constmaze::puzzle!(mod sums {
    state: u8 = 0,
    moves: u8 = [3, 4],
    step: step,
    key: key,
    won: won,
    unique: true,
});
fn main() {}
