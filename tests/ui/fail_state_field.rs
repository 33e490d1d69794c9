constmaze::state!(struct State { at: u8, hand: (u8, u8) });
fn main() {}
