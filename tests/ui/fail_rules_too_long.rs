mod ice;
constmaze::include_mazes!("generated/fail_rules_too_long.rs");
fn main() {}
