mod counter;
use counter::*;

constmaze::puzzle!(mod evens {
    state: u8 = 0,
    moves: u8 = [2, 4],
    step: step,
    won: won,
});
fn main() {}
