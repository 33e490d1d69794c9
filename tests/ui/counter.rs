// The rules of most cases `fail_puzzle_*`: a move adds to a count, which must come to 7 and stay below 9.
pub const fn step(count: u8, by: u8) -> Option<u8> {
    if count + by < 9 { Some(count + by) } else { None }
}
pub const fn won(count: u8) -> bool {
    count == 7
}
