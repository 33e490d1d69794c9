constmaze::include_mazes!("generated/fail_cycle_of_keys.rs");
fn main() {}
