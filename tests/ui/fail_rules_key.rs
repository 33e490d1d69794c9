#[allow(dead_code)]
mod ice;
mod rules {
    pub use crate::ice::*;
    pub const fn key(at: State) -> u128 {
        at.col() as u128
    }
}
constmaze::include_mazes!("generated/fail_rules_key.rs");
fn main() {}
