constmaze::include_mazes!("generated/fail_thin_wall.rs");
fn main() {}
