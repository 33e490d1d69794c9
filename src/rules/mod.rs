//! Whether a maze keeps its rules and, if not, the text that says why. All of it is `const fn`.
//!
//! Every buffer passed in here is zeroed, and of the grid's `buffer_len`.

mod keys;
mod picture;
mod route;
mod sealed;
#[doc(hidden)]
pub(crate) mod survey;
#[doc(hidden)]
pub(crate) mod text;
pub(crate) mod verify;

pub use sealed::stranded;

use crate::grid::error::Error;
use crate::grid::route::Route;
use crate::grid::spec::{Solvable, Spec};
use crate::search::{Answer, Method, clear, search};
use text::Text;

/// A broken rule that the search shows. `connected` and `items` need a look of their own: see `stranded`.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Fault {
    NoRoute,
    Solvable,
    NotUnique,
    TooShort,
    TooLong,
    /// The search could not answer.
    Stopped(Error),
}

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Verdict<'b> {
    pub answer: Option<Answer<'b>>,
    pub fault: Option<Fault>,
}

/// Searches, as cheaply as the rules allow. `want_unique` asks for uniqueness even where no rule does.
pub const fn judge<'b>(spec: &Spec<'_>, want_unique: bool, buffer: &'b mut [u32]) -> Verdict<'b> {
    let rules = spec.rules;
    let method = if rules.backtrack {
        Method::Backtrack
    } else if rules.unique || want_unique {
        Method::FromGoals
    } else {
        Method::Fastest
    };
    let (grid, start, goals) = (&spec.grid, spec.ends.start, spec.ends.goals);
    // Where steps are free, a route that doubles back may be as cheap, and backtracking walks no such route.
    let doubles_back = rules.backtrack && grid.movement.step_cost == 0 && {
        let found = matches!(
            search(grid, start, goals, Method::FromGoals, buffer),
            Ok(Answer {
                unique: Some(false),
                ..
            })
        );
        clear(buffer, grid.states());
        found
    };
    let answer = match search(grid, start, goals, method, buffer) {
        Ok(answer) if doubles_back => Answer {
            unique: Some(false),
            ..answer
        },
        Ok(answer) => answer,
        Err(Error::NoRoute) if matches!(rules.solvable, Solvable::Yes) => {
            return Verdict {
                answer: None,
                fault: Some(Fault::NoRoute),
            };
        }
        Err(Error::NoRoute) => {
            return Verdict {
                answer: None,
                fault: None,
            };
        }
        Err(error) => {
            return Verdict {
                answer: None,
                fault: Some(Fault::Stopped(error)),
            };
        }
    };
    let steps = answer.route.steps as u32;
    let fault = if matches!(rules.solvable, Solvable::No) {
        Some(Fault::Solvable)
    } else if rules.unique && matches!(answer.unique, Some(false)) {
        Some(Fault::NotUnique)
    } else if steps < rules.min_steps {
        Some(Fault::TooShort)
    } else if steps > rules.max_steps {
        Some(Fault::TooLong)
    } else {
        None
    };
    Verdict {
        answer: Some(answer),
        fault,
    }
}

/// Says where a fault is, shows it, and ends with what to do. `route` is the one that `judge` found.
pub const fn explain(
    spec: &Spec<'_>,
    fault: Fault,
    route: Option<Route<'_>>,
    buffer: &mut [u32],
) -> Text {
    let mut text = Text::new();
    match (fault, route) {
        (Fault::Stopped(error), _) => route::stopped(&mut text, spec, error),
        (Fault::NoRoute, _) | (_, None) => sealed::no_route(&mut text, spec, buffer),
        (Fault::NotUnique, _) => route::not_unique(&mut text, spec, buffer),
        (Fault::Solvable, Some(route)) => route::solvable(&mut text, spec, &route),
        (Fault::TooShort | Fault::TooLong, Some(route)) => {
            route::out_of_bounds(&mut text, spec, &route)
        }
    }
    text
}
