#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::*;
    pub const fn cost(_: &Level, _: State, _: Move) -> u32 {
        2
    }
}
constmaze::include_mazes!("generated/fail_rules_two_costs.rs");
fn main() {}
