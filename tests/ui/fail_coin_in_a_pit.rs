constmaze::include_mazes!("generated/fail_coin_in_a_pit.rs");
fn main() {}
