#[allow(dead_code)]
mod ice;
#[allow(dead_code)]
mod rules {
    pub use crate::ice::{Level, MOVES, Move, State, level, start, step, won};
    const fn cost(_: &Level, _: State, _: Move) -> u32 {
        2
    }
}
constmaze::include_mazes!("generated/fail_rules_private_cost.rs");
fn main() {}
