//! Whether a maze keeps its rules. All of it is `const fn`, and none of it is text: that is in `explain`.
//!
//! The order of the rules is here alone. `judge` decides those about the route, and `judge_play` then those about all
//! that a player can do. They are two so that rustc counts the work of each afresh.

pub mod play;
pub mod verify;

use crate::grid::{Error, Method, Rules, Solvable, Spec};
use crate::search::answer::Answer;
use crate::search::shortest::search;

/// A broken rule.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    NoRoute,
    Solvable,
    NotUnique,
    TooShort,
    TooLong,
    /// An item cannot be reached.
    Items,
    /// An open cell cannot be reached.
    NotConnected,
    /// Play can reach a state from which the level cannot be finished.
    Stuck,
    /// A search could not answer.
    Stopped(Error),
}

#[derive(Clone, Copy, Debug)]
pub struct Verdict<'b> {
    pub answer: Option<Answer<'b>>,
    pub fault: Option<Fault>,
}

/// Searches, as cheaply as the rules allow, in a zeroed buffer. `want_unique` asks for uniqueness even where no rule does.
#[inline]
pub const fn judge<'b>(spec: &Spec<'_>, want_unique: bool, buffer: &'b mut [u32]) -> Verdict<'b> {
    let Spec { grid, ends, .. } = spec;
    if !spec.has_aim() {
        return Verdict {
            answer: None,
            fault: None,
        };
    }
    let mut rules: Rules = spec.rules;
    rules.unique |= want_unique;
    let method: Method = Method::choose(grid, ends.goals, rules, false, None);
    // Where steps are free, a route that doubles back may be as cheap, and backtracking walks no such route.
    let doubles_back: bool = rules.backtrack
        && grid.movement.step_cost == 0
        && matches!(search(grid, ends.start, ends.goals, Method::Flood, buffer), Ok(answer) if answer.is_tied());
    let mut found = search(grid, ends.start, ends.goals, method, buffer);
    if doubles_back && let Ok(answer) = &mut found {
        answer.unique = Some(false);
    }
    judge_route(spec, found)
}

/// The verdict on what a search found.
pub const fn judge_route<'b>(spec: &Spec<'_>, found: Result<Answer<'b>, Error>) -> Verdict<'b> {
    let rules = spec.rules;
    let fault = match found {
        Err(Error::NoRoute) if matches!(rules.solvable, Solvable::Yes) => Some(Fault::NoRoute),
        Err(Error::NoRoute) => None,
        Err(error) => Some(Fault::Stopped(error)),
        Ok(_) if matches!(rules.solvable, Solvable::No) => Some(Fault::Solvable),
        Ok(answer) if rules.unique && answer.is_tied() => Some(Fault::NotUnique),
        Ok(answer) if (answer.route.steps as u32) < rules.min_steps => Some(Fault::TooShort),
        Ok(answer) if answer.route.steps as u32 > rules.max_steps => Some(Fault::TooLong),
        Ok(_) => None,
    };
    let answer: Option<Answer<'b>> = match found {
        Ok(answer) => Some(answer),
        Err(_) => None,
    };
    Verdict { answer, fault }
}

/// What the rules of play need of a `Verdict`, once its buffer is used again.
#[derive(Clone, Copy)]
pub struct Summary {
    pub fault: Option<Fault>,
    solved: bool,
    cannot_stick: bool,
}

impl Verdict<'_> {
    pub const fn summary(&self) -> Summary {
        Summary {
            fault: self.fault,
            solved: self.answer.is_some(),
            cannot_stick: matches!(self.answer, Some(answer) if answer.cannot_stick),
        }
    }
}

/// The first rule of play that is broken. They apply to a maze without a fault that is solved or needs no route.
#[inline]
pub const fn judge_play(spec: &Spec<'_>, so_far: Summary, buffer: &mut [u32]) -> Option<Fault> {
    if !spec.rules.are_about_play() || so_far.fault.is_some() || !so_far.solved && spec.has_aim() {
        return None;
    }
    if spec.rules.items || spec.rules.connected {
        match play::stranded(spec, buffer) {
            Ok(lost) if lost.items > 0 => return Some(Fault::Items),
            Ok(lost) if lost.cells > 0 && spec.rules.connected => return Some(Fault::NotConnected),
            Ok(_) => {}
            Err(error) => return Some(Fault::Stopped(error)),
        }
    }
    if spec.rules.never_stuck && !so_far.cannot_stick {
        match play::losing(spec, buffer) {
            Ok(Some(_)) => return Some(Fault::Stuck),
            Ok(None) => {}
            Err(error) => return Some(Fault::Stopped(error)),
        }
    }
    None
}
