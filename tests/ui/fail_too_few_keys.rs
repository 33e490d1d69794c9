constmaze::include_mazes!("generated/fail_too_few_keys.rs");
fn main() {}
