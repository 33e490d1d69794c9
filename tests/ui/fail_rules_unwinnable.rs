mod ice;
constmaze::include_mazes!("generated/fail_rules_unwinnable.rs");
fn main() {}
