//! Tells an editor's file from other text.

use super::document::{Node, parse_input};
use crate::read::Input;
use crate::read::formats::editors::{ldtk, tiled};
use crate::read::formats::part::{Part, Parts};
use serde_json::Value;

pub fn split<'a>(input: &Input<'a>) -> Parts<'a> {
    let text = input.body();
    let start = text.trim_ascii_start();
    let markup = start.starts_with('<') && text.contains("<map");
    let json =
        |keys: [&str; 2]| start.starts_with('{') && keys.iter().all(|key| text.contains(key));
    if markup
        || json(["\"tilewidth\"", "\"layers\""])
        || matches!(input.extension, "tmx" | "tmj") && start.starts_with(['<', '{'])
    {
        let reader = |map: Value| move |input: &Input<'_>| tiled::read(Node(&map), input);
        let whole = |map: Value| vec![Part::new(None, 0..0, reader(map))];
        Some(parse_input(input).map(whole))
    } else if json(["\"defs\"", "\"levels\""])
        || input.extension == "ldtk" && start.starts_with('{')
    {
        Some(parse_input(input).and_then(|project| ldtk::split(project, input)))
    } else {
        None
    }
}
