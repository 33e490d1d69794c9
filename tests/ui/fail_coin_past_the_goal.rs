constmaze::include_mazes!("generated/fail_coin_past_the_goal.rs");
fn main() {}
