constmaze::include_mazes!("generated/fail_sealed_goal.rs");
fn main() {}
