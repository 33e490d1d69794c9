//! The text that says which rule a puzzle breaks.

use super::audit::{Audit, Difference};
use super::question::Question;
use super::search::{Halt, Search};
use super::slot::NONE;
use super::verdict::{Broken, Play, Reason};
use crate::explain::text::{Text, say};
use core::fmt;

/// The most moves of a list that a message spells out.
const MOVES_SHOWN: usize = 60;

/// The rule that a puzzle breaks. It displays as the text of the compile error.
pub struct Failure {
    pub(super) text: Text,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.as_str())
    }
}

/// The same as `Display`, since that is how a test prints the error that it unwraps.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for Failure {}

/// The first moves of a list, as places, and its length.
struct List {
    places: [u32; MOVES_SHOWN],
    steps: usize,
}

impl List {
    const fn set(&mut self, step: usize, place: u32) {
        if step < MOVES_SHOWN {
            self.places[step] = place;
        }
    }
}

struct Writer<'a, 'b, State, const MOVES: usize> {
    question: &'a Question,
    search: &'a Search<'b, State, MOVES>,
    failure: Failure,
}

impl<State: Copy, const MOVES: usize> Search<'_, State, MOVES> {
    /// `compares` says that the puzzle has a `same`.
    pub const fn explain(
        &self,
        Broken(reason): Broken,
        question: &Question,
        audit: &Audit<State, MOVES>,
        compares: bool,
    ) -> Failure {
        let mut writer = Writer::new(question, self);
        match reason {
            Reason::Halted(halt) => writer.halted(halt),
            Reason::Merged(difference) => writer.merged(difference, audit, compares),
            Reason::CostOverflow => say!(
                &mut writer.failure.text,
                "costs ",
                u32::MAX,
                " or more to win, which overflows 32 bits\nhelp: have `cost` give smaller numbers"
            ),
            Reason::Unwinnable => writer.unwinnable(),
            Reason::Winnable => writer.winnable(),
            Reason::NotUnique(rival) => writer.not_unique(rival),
            Reason::TooShort => writer.out_of_bounds("min-steps", self.rules.min_steps),
            Reason::TooLong => writer.out_of_bounds("max-steps", self.rules.max_steps),
            Reason::Stuck(losing) => writer.stuck(losing),
        }
        writer.failure
    }
}

impl<'a, 'b, State: Copy, const MOVES: usize> Writer<'a, 'b, State, MOVES> {
    const fn new(question: &'a Question, search: &'a Search<'b, State, MOVES>) -> Self {
        let mut writer = Self {
            question,
            search,
            failure: Failure { text: Text::new() },
        };
        say!(
            &mut writer.failure.text,
            question.file,
            ":",
            question.line,
            ": "
        );
        say!(&mut writer.failure.text, "puzzle `", question.name, "` ");
        writer
    }

    const fn halted(&mut self, halt: Halt) {
        let (text, question) = (&mut self.failure.text, self.question);
        say!(
            text,
            match halt {
                Halt::Full => "has more states than there is room for",
                Halt::Count =>
                    "takes more work than rustc does without warning of a long evaluation",
            },
            "\nnote: ",
            (self.search.len, "state"),
            " searched\nhelp: make `key` the same for states that play the same"
        );

        say!(text, ", or search it from a test, with");
        say!(
            text,
            "\n    `embed: false` and `",
            question.name,
            "::check`"
        );
        if let Halt::Full = halt {
            say!(
                text,
                "\nhelp: or give it more: raise `max-states` or, at run time, pass a longer buffer"
            );
        }
    }

    const fn merged(
        &mut self,
        difference: Difference,
        audit: &Audit<State, MOVES>,
        compares: bool,
    ) {
        let (fault, mend) = if compares {
            (
                "`same` that is true",
                "have `same` compare all that the rules read",
            )
        } else {
            (
                "`key` that is the same",
                "put all that the rules read into `key` or, if that is too much, add `same`",
            )
        };
        say!(
            &mut self.failure.text,
            "has a ",
            fault,
            " for two states that play differently\nnote: ",
            match difference {
                Difference::Won => "one is won, and the other is not",
                Difference::Moves if self.search.is_priced =>
                    "their moves lead to different keys, or at different costs",
                Difference::Moves => "their moves lead to different keys",
            }
        );
        self.note("the moves to one", self.list(Play::to(audit.twin)));
        let mut walk = self.list(Play::to(audit.origin));
        let mut step = 0;
        while step < audit.steps {
            walk.set(walk.steps, audit.places[step]);
            (walk.steps, step) = (walk.steps + 1, step + 1);
        }
        self.note("the moves to the other", walk);
        say!(&mut self.failure.text, "\nhelp: ", mend);
    }

    const fn unwinnable(&mut self) {
        say!(&mut self.failure.text, "cannot be won");
        self.accept("solvable", "false");
    }

    const fn winnable(&mut self) {
        let solution = self.solution();
        let list = self.list(solution);
        say!(
            &mut self.failure.text,
            "can be won in ",
            (list.steps, "move"),
            ", but `solvable` is false"
        );
        self.note("the moves", list);
        self.accept("solvable", "true");
    }

    const fn not_unique(&mut self, rival: Play) {
        let solution = self.solution();
        let (text, cost) = (&mut self.failure.text, self.search.cost(solution.last));
        say!(text, "has more than one shortest solution, of ");
        if self.search.is_priced {
            say!(text, "cost ", cost);
        } else {
            say!(text, (cost as usize, "move"));
        }
        self.note("one", self.list(solution));
        self.note("another", self.list(rival));
        self.accept("unique", "false");
    }

    const fn out_of_bounds(&mut self, rule: &str, bound: u32) {
        let solution = self.solution();
        let list = self.list(solution);
        let steps = list.steps;
        say!(
            &mut self.failure.text,
            "is won in ",
            (steps, "move"),
            if self.search.is_priced {
                " at the least cost"
            } else {
                " at best"
            },
            ", and `",
            rule,
            "` is ",
            bound
        );
        self.note("the moves", list);
        self.accept(rule, "");
        say!(&mut self.failure.text, steps);
    }

    const fn stuck(&mut self, losing: Play) {
        let list = self.list(losing);
        say!(
            &mut self.failure.text,
            "lets the player get stuck: after ",
            (list.steps, "move"),
            ", it cannot be won"
        );
        self.note("the losing moves", list);
        self.accept("never-stuck", "false");
    }

    const fn solution(&self) -> Play {
        Play::to(self.search.winners[0])
    }

    /// Takes the last move off a play, and gives its place.
    const fn undo(&self, play: &mut Play) -> Option<u32> {
        let slot = &self.search.slots[play.last as usize];
        let edge = if play.last == play.joined {
            play.joined = NONE;
            slot.rival
        } else if slot.depth > 0 {
            slot.parent
        } else {
            return None;
        };
        play.last = edge / MOVES as u32;
        Some(edge % MOVES as u32)
    }

    const fn list(&self, mut play: Play) -> List {
        let slots = &*self.search.slots;
        let mut step = slots[play.last as usize].depth as usize;
        if play.joined != NONE {
            let joined = &slots[play.joined as usize];
            step += slots[joined.rival as usize / MOVES].depth as usize + 1;
            step -= joined.depth as usize;
        }
        let mut list = List {
            places: [0; MOVES_SHOWN],
            steps: step,
        };
        while let Some(place) = self.undo(&mut play) {
            step -= 1;
            list.set(step, place);
        }
        list
    }

    const fn note(&mut self, label: &str, List { places, steps }: List) {
        let (text, names) = (&mut self.failure.text, self.question.moves);
        say!(
            text,
            "\nnote: ",
            label,
            ": ",
            if steps == 0 { "none" } else { "" }
        );
        let mut step = 0;
        while step < steps && step < MOVES_SHOWN {
            let place = places[step] as usize;
            say!(text, if step > 0 { ", " } else { "" });
            if place < names.len() {
                say!(text, names[place]);
            } else {
                say!(text, "moves[", place, "]");
            }
            step += 1;
        }
        if steps > MOVES_SHOWN {
            say!(text, " (", steps - MOVES_SHOWN, " more)");
        }
    }

    /// Ends the message with the value of a rule that lets the level pass.
    const fn accept(&mut self, rule: &str, value: &str) {
        let text = &mut self.failure.text;
        say!(text, "\nnote: ", (self.search.len, "state"), " searched");
        say!(text, "\nhelp: change the level or, to accept it, ");
        say!(text, "set in puzzle!:\n\n    ", rule, ": ");
        say!(text, value);
    }
}
