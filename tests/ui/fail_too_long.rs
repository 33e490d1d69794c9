constmaze::include_mazes!("generated/fail_too_long.rs");
fn main() {}
