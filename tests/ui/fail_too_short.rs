constmaze::include_mazes!("generated/fail_too_short.rs");
fn main() {}
