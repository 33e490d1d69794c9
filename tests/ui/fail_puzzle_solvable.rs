mod counter;
use counter::*;

constmaze::puzzle!(mod leap {
    state: u8 = 0,
    moves: u8 = [7],
    step: step,
    won: won,
    solvable: false,
});
fn main() {}
