mod ice;
constmaze::include_mazes!("generated/fail_rules_solvable.rs");
fn main() {}
