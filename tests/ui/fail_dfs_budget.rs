constmaze::include_mazes!("generated/fail_dfs_budget.rs");
fn main() {}
