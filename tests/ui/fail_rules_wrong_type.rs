#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::{Level, MOVES, Move, State, level, start, step, won};
    pub const fn cost(_: &Level, _: State, _: Move) -> u64 {
        1
    }
}
constmaze::include_mazes!("generated/fail_rules_wrong_type.rs");
fn main() {}
