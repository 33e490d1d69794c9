constmaze::include_mazes!("generated/fail_diagonal_gap.rs");
fn main() {}
