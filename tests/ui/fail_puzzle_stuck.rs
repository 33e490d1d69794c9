mod counter;
use counter::*;

constmaze::puzzle!(mod overshoot {
    state: u8 = 0,
    moves: u8 = [2, 3],
    step: step,
    won: won,
    never-stuck: true,
});
fn main() {}
