mod ice;
constmaze::include_mazes!("generated/fail_rules_too_short.rs");
fn main() {}
