//! The text that says why a maze breaks a rule: where, a picture, and what to do. All of it is `const fn`.

mod blame;
mod door;
pub mod draft;
mod no_route;
mod objective;
mod obstacle;
pub mod picture;
mod repairs;
mod route;
mod sealed;
mod stranded;
mod stuck;
pub mod survey;
pub mod text;

use crate::grid::{Route, Spec};
use crate::rules::Fault;
use draft::DraftSpace;
use text::Text;

/// `route` is the one that `judge` found, and `buffer` is as long as the one that it was given.
#[inline]
pub const fn explain(
    spec: &Spec<'_>,
    fault: Fault,
    route: Option<Route<'_>>,
    space: &mut DraftSpace<'_>,
    buffer: &mut [u32],
) -> Text {
    let mut message = Text::new();
    let text = &mut message;
    match (fault, route) {
        (Fault::Stopped(error), _) => route::stopped(text, spec, error),
        (Fault::Items, _) => stranded::write(text, spec, true, buffer),
        (Fault::NotConnected, _) => stranded::write(text, spec, false, buffer),
        (Fault::Stuck, _) => stuck::write(text, spec, space, buffer),
        (Fault::NoRoute, _) | (_, None) => no_route::write(text, spec, space, buffer),
        (Fault::NotUnique, _) => route::not_unique(text, spec, buffer),
        (Fault::Solvable, Some(route)) => route::solvable(text, spec, &route),
        (Fault::TooShort | Fault::TooLong, Some(route)) => route::out_of_bounds(text, spec, &route),
    }
    message
}
