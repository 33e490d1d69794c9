#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::{Level, MOVE_COST, MOVES, Move, State, level, start, step};
}
constmaze::include_mazes!("generated/fail_rules_missing_item.rs");
fn main() {}
