const fn leap(count: u8, by: u8) -> u8 {
    count + by
}
const fn won(count: u8) -> bool {
    count == 7
}

constmaze::puzzle!(mod ones {
    state: u8 = 0,
    moves: u8 = [1],
    step: leap,
    won: won,
});
fn main() {}
