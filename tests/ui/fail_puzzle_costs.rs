mod counter;
use counter::*;

const fn fair(_: u8, by: u8) -> u32 {
    by as u32
}
const fn dear(_: u8, _: u8) -> u32 {
    1 << 31
}

constmaze::puzzle!(mod tied { state: u8 = 0, moves: u8 = [3, 4], step: step, won: won, cost: fair, unique: true });
constmaze::puzzle!(mod overflowing { state: u8 = 0, moves: u8 = [1], step: step, won: won, cost: dear });
fn main() {}
