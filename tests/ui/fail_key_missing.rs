constmaze::include_mazes!("generated/fail_key_missing.rs");
fn main() {}
