mod counter;
use counter::*;

constmaze::puzzle!(mod ones {
    state: u8 = 0,
    moves: u8 = [1],
    step: key,
    key: key,
    won: won,
});
fn main() {}
