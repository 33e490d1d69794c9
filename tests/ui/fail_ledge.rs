constmaze::include_mazes!("generated/fail_ledge.rs");
fn main() {}
