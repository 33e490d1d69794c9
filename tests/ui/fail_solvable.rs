constmaze::include_mazes!("generated/fail_solvable.rs");
fn main() {}
