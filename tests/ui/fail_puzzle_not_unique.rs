mod counter;
use counter::*;

constmaze::puzzle!(mod sums {
    state: u8 = 0,
    moves: u8 = [3, 4],
    step: step,
    won: won,
    unique: true,
});
fn main() {}
