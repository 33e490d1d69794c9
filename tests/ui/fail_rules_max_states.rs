mod ice;
constmaze::include_mazes!("generated/fail_rules_max_states.rs");
fn main() {}
