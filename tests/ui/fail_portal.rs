constmaze::include_mazes!("generated/fail_portal.rs");
fn main() {}
