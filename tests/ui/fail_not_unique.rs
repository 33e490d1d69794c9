constmaze::include_mazes!("generated/fail_not_unique.rs");
fn main() {}
