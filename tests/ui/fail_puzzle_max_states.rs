mod counter;
use counter::*;

constmaze::puzzle!(mod ones {
    state: u8 = 0,
    moves: u8 = [1],
    step: step,
    won: won,
    max-states: 4,
});
fn main() {}
