constmaze::include_mazes!("generated/fail_stuck_past_the_goal.rs");
fn main() {}
