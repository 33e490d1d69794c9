#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::*;
    pub fn won(_: &Level, _: State) -> bool {
        true
    }
}
constmaze::include_mazes!("generated/fail_rules_not_const.rs");
fn main() {}
