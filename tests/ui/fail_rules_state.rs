#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::{Level, MOVES, Move, level};
    #[derive(Clone, Copy)]
    pub struct State {
        steps: u8,
    }
    pub const fn start(_: &Level) -> State {
        State { steps: 0 }
    }
    pub const fn step(_: &Level, _: State, _: Move) -> Option<State> {
        None
    }
    pub const fn won(_: &Level, state: State) -> bool {
        state.steps == 0
    }
}
constmaze::include_mazes!("generated/fail_rules_state.rs");
fn main() {}
