constmaze::include_mazes!("generated/fail_stuck_ledge.rs");
fn main() {}
