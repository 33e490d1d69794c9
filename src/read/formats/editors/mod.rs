//! The files of the level editors Tiled and LDtk.

mod bottleneck;
mod canvas;
mod companions;
mod document;
mod effect;
mod fences;
mod figure;
mod footprint;
mod gaps;
mod inventory;
mod ldtk;
mod links;
mod names;
mod parallax;
mod patch;
mod placements;
mod rasteriser;
mod shape;
mod slips;
pub mod surface;
mod tiled;
mod tmx;
mod work;

use super::part::{Part, Parts};
use crate::read::Input;
pub use companions::companions;
use document::{Node, parse_input};
use serde_json::Value;
pub use tmx::xml;

pub(super) fn split<'a>(input: &Input<'a>) -> Parts<'a> {
    let text = input.body();

    let start = text.trim_ascii_start();
    let markup = start.starts_with('<') && text.contains("<map");
    let json =
        |keys: [&str; 2]| start.starts_with('{') && keys.iter().all(|key| text.contains(key));
    if markup
        || json(["\"tilewidth\"", "\"layers\""])
        || matches!(input.extension, "tmx" | "tmj") && start.starts_with(['<', '{'])
    {
        let whole = |map: Value| {
            vec![Part::new(None, 0..0, move |input| {
                tiled::read(Node(&map), input)
            })]
        };
        Some(parse_input(input).map(whole))
    } else if json(["\"defs\"", "\"levels\""])
        || input.extension == "ldtk" && start.starts_with('{')
    {
        Some(parse_input(input).and_then(|project| ldtk::split(project, input)))
    } else {
        None
    }
}
