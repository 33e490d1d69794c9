//! The text that says why a maze breaks a rule: where, a picture, and what to do. All of it is `const fn`.

mod keys;
mod no_route;
mod obstacle;
pub(crate) mod picture;
mod route;
mod sealed;
mod stranded;
mod stuck;
pub(crate) mod survey;
pub(crate) mod text;

use crate::grid::route::Route;
use crate::grid::spec::Spec;
use crate::rules::Fault;
use text::Text;

/// Memory of any content for an explanation to work in.
pub struct Scratch<'s> {
    /// As long as the buffer that the maze was judged in.
    pub buffer: &'s mut [u32],
    /// Room for the longest route.
    pub words: &'s mut [u32],
    /// A byte for each cell.
    pub cells: &'s mut [u8],
}

/// `route` is the one that `judge` found.
pub const fn explain(
    spec: &Spec<'_>,
    fault: Fault,
    route: Option<Route<'_>>,
    scratch: Scratch<'_>,
) -> Text {
    let mut message = Text::new();
    let text = &mut message;
    match (fault, route) {
        (Fault::Stopped(error), _) => route::stopped(text, spec, error),
        (Fault::Items, _) => stranded::write(text, spec, true, scratch.buffer),
        (Fault::NotConnected, _) => stranded::write(text, spec, false, scratch.buffer),
        (Fault::Stuck, _) => stuck::write(text, spec, scratch.buffer),
        (Fault::NoRoute, _) | (_, None) => no_route::write(text, spec, scratch),
        (Fault::NotUnique, _) => route::not_unique(text, spec, scratch.buffer),
        (Fault::Solvable, Some(route)) => route::solvable(text, spec, &route),
        (Fault::TooShort | Fault::TooLong, Some(route)) => route::out_of_bounds(text, spec, &route),
    }
    message
}
