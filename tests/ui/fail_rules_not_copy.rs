#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::{Level, MOVES, Move, level};
    pub struct State;
    pub const fn start(_: &Level) -> State {
        State
    }
    pub const fn step(_: &Level, _: State, _: Move) -> Option<State> {
        None
    }
    pub const fn key(_: State) -> u128 {
        0
    }
    pub const fn won(_: &Level, _: State) -> bool {
        true
    }
}
constmaze::include_mazes!("generated/fail_rules_not_copy.rs");
fn main() {}
