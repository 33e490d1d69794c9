constmaze::include_mazes!("generated/fail_more_in_the_way.rs");
fn main() {}
