//! The guide's mouse.

/// Its source, as it stands in the guide, for a square maze of this side.
pub fn source(side: usize) -> String {
    let guide = include_str!("../../src/guide/games.md");
    let mut blocks = guide
        .split("```rust\n")
        .filter_map(|rest| rest.split_once("```"));
    let (code, _) = blocks.find(|(code, _)| code.contains("fn race")).unwrap();
    code.replace("SIDE: usize = 16", &format!("SIDE: usize = {side}"))
}
