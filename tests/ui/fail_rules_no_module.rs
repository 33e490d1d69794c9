constmaze::include_mazes!("generated/fail_rules_no_module.rs");
fn main() {}
