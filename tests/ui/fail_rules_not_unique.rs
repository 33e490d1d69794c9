mod ice;
constmaze::include_mazes!("generated/fail_rules_not_unique.rs");
fn main() {}
