constmaze::include_mazes!("generated/fail_sealed_start.rs");
fn main() {}
