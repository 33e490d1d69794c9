constmaze::include_mazes!("generated/fail_not_connected.rs");
fn main() {}
