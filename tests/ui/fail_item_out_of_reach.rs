constmaze::include_mazes!("generated/fail_item_out_of_reach.rs");
fn main() {}
