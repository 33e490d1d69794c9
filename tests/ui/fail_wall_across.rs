constmaze::include_mazes!("generated/fail_wall_across.rs");
fn main() {}
