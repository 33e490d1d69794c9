constmaze::include_mazes!("generated/fail_cost_overflow.rs");
fn main() {}
