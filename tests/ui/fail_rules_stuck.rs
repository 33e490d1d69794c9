mod ice;
constmaze::include_mazes!("generated/fail_rules_stuck.rs");
fn main() {}
