constmaze::include_mazes!("generated/fail_stuck_key.rs");
fn main() {}
