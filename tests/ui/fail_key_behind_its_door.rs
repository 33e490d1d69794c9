constmaze::include_mazes!("generated/fail_key_behind_its_door.rs");
fn main() {}
