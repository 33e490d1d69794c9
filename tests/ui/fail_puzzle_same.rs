const fn step(count: u8, by: u8) -> Option<u8> {
    if count < 9 { Some(count + by) } else { None }
}
const fn key(_: u8) -> u128 {
    0
}
const fn same(first: u8, second: u8) -> bool {
    first % 4 == second % 4
}
const fn won(count: u8) -> bool {
    count == 4
}

constmaze::puzzle!(mod twos { state: u8 = 0, moves: u8 = [2], step: step, key: key, won: won, same: same, solvable: false });
fn main() {}
