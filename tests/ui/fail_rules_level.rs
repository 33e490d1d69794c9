mod ice;
constmaze::include_mazes!("generated/fail_rules_level.rs");
fn main() {}
