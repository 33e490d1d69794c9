//! The text that says which rule a puzzle breaks. Const rules and a `Game` share it.

use super::question::{Place, Question};
use super::verdict::{Broken, Findings, Halt, Play};
use crate::explain::picture::{Picture, floor};
use crate::explain::text::{Text, line_of, say};
use crate::grid::{Cell, Rules, Spec, max};
use core::fmt;

/// The most moves of a list that a message spells out.
const MOVES_SHOWN: usize = 60;
const HOPELESS: &str = ", have `lost` tell hopeless states";

/// The rule that a puzzle breaks. It displays as the text of the compile error.
pub struct Failure {
    pub(crate) text: Text,
    /// The cell whose line the message is to begin with.
    focus: Cell,
    /// More slots might mend it.
    pub(super) is_full: bool,
}

impl Failure {
    /// The message with the maze's file and line before it.
    pub(crate) const fn located(&self, spec: &Spec<'_>) -> Self {
        let mut text = Text::new();
        text.locate(spec, line_of(spec, self.focus));
        say!(&mut text, self.text.as_str());
        Self { text, ..*self }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.as_str())
    }
}

/// It prints the message, since that is how a test prints the error that it unwraps.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for Failure {}

/// The first moves of a list, as places in the rules' list of moves, and its length.
#[derive(Clone, Copy)]
struct MoveList {
    places: [u32; MOVES_SHOWN],
    steps: usize,
}

impl MoveList {
    const EMPTY: Self = Self {
        places: [0; MOVES_SHOWN],
        steps: 0,
    };
}

/// Takes the plays and the cells that a message shows, and then writes it.
pub(crate) struct Writer<'a> {
    question: &'a Question,
    pub(crate) picture: Option<Picture<'a, 'static>>,
    /// The cell that is drawn as `!`.
    stuck: Option<Cell>,
    /// One for each `Play`.
    lists: [MoveList; 3],
    pub(crate) text: Text,
    /// The cell whose line the message is to begin with.
    focus: Cell,
}

impl<'a> Writer<'a> {
    pub(crate) const fn new(question: &'a Question) -> Self {
        let mut text = Text::new();
        if let Place::Macro(file, line) = question.place {
            say!(&mut text, {file} ":" {line} ": ");
        }
        say!(&mut text, "puzzle `" {question.name} "` ");
        Self {
            question,
            picture: None,
            stuck: None,
            lists: [MoveList::EMPTY; 3],
            text,
            focus: Cell::new(0, 0),
        }
    }

    /// Gives the message of a maze file a picture round the cell where the player is stuck, or else round the start.
    pub(crate) const fn add_picture(&mut self, start: Option<Cell>, stuck: Option<Cell>) {
        let Place::File(spec) = &self.question.place else {
            return;
        };
        if let (_, Some(cell)) | (Some(cell), None) = (start, stuck) {
            self.focus = cell;
        }
        let mut picture = Picture::new(spec, self.focus);
        if start.is_some() {
            picture.start = start;
        }
        (self.picture, self.stuck) = (Some(picture), stuck);
    }

    /// Says which move a play makes at a step. The steps may come in any order.
    pub(crate) const fn add_move(&mut self, play: Play, step: usize, place: u32) {
        let list = &mut self.lists[play as usize];
        if step < MOVES_SHOWN {
            list.places[step] = place;
        }
        list.steps = max!(list.steps, step + 1);
    }

    #[inline]
    pub(crate) const fn explain(mut self, broken: Broken, findings: &Findings) -> Failure {
        let (text, rules): (&mut Text, Rules) = (&mut self.text, self.question.rules);
        let steps: usize = self.lists[Play::Solution as usize].steps;
        let (rule, value): (&str, &str) = match broken {
            Broken::Halted(halt) => {
                self.halted(halt, findings.states);
                return self.finish(matches!(halt, Halt::Full));
            }
            Broken::CostOverflow => {
                say!(text, "costs " {u32::MAX} " or more to win, which overflows 32 bits"
                    "\nhelp: have `cost` give smaller numbers");
                return self.finish(false);
            }
            Broken::Unwinnable => {
                say!(text, "cannot be won");
                self.draw_reached();
                ("solvable", "false")
            }
            Broken::Winnable => {
                say!(text, "can be won in " {steps, "move"} ", but `solvable` is false");
                self.draw("* the moves");
                self.note("the moves", Play::Solution);
                ("solvable", "true")
            }
            Broken::NotUnique => {
                say!(text, "has more than one shortest solution, of ");
                match findings.win {
                    Some((cost, _)) if findings.is_priced => say!(text, "cost " {cost}),
                    _ => say!(text, {steps, "move"}),
                }
                self.draw("1 one, 2 another, * both");
                self.note("one", Play::Solution);
                self.note("another", Play::Rival);
                ("unique", "false")
            }
            Broken::TooShort | Broken::TooLong => {
                let (rule, bound): (&str, u32) = match broken {
                    Broken::TooShort => ("min-steps", rules.min_steps),
                    _ => ("max-steps", rules.max_steps),
                };
                let best: &str = ["best", "the least cost"][findings.is_priced as usize];
                say!(text, "is won in " {steps, "move"} " at " {best} ", and `" {rule} "` is " {bound});
                self.draw("* the moves");
                self.note("the moves", Play::Solution);
                (rule, "")
            }
            Broken::Stuck => {
                let losing: usize = self.lists[Play::Losing as usize].steps;
                say!(text, "lets the player get stuck: after " {losing, "move"} ", it cannot be won");
                self.draw("* the losing moves, ! stuck");
                self.note("the losing moves", Play::Losing);
                ("never-stuck", "false")
            }
        };
        let text: &mut Text = &mut self.text;
        say!(text, "\nnote: " {findings.states, "state"} " searched"
            "\nhelp: change the level or, to accept it, ");
        match &self.question.place {
            Place::Macro(..) => say!(text, "set in puzzle!:\n\n    " {rule} ": " {value}),
            Place::File(spec) => text.advise(spec, rule, value),
        }
        if value.is_empty() {
            say!(text, steps);
        }
        self.finish(false)
    }

    pub(crate) const fn finish(self, is_full: bool) -> Failure {
        Failure {
            text: self.text,
            focus: self.focus,
            is_full,
        }
    }

    const fn halted(&mut self, halt: Halt, states: usize) {
        let (text, question) = (&mut self.text, self.question);
        let cause: &str = match halt {
            Halt::Full => "has more states than there is room for",
            Halt::Count => "takes more work than rustc does without warning of a long evaluation",
        };
        say!(text, {cause}
            "\nnote: " {states, "state"}
            " searched\nhelp: leave out of the state what does not matter to play");
        match (&question.place, halt) {
            (Place::Macro(..), _) => {
                say!(text, ", or search it from a test, with"
                    "\n    `embed: false` and `" {question.name} "::check`");
                if let Halt::Full = halt {
                    say!(text, "\nhelp: or give it more: raise `max-states` or, at run time, "
                        "pass a longer buffer");
                }
            }
            (Place::File(spec), Halt::Full) => {
                say!(text, {HOPELESS} " or, for more room, ");
                text.advise(spec, "max-states", "");
                say!(text, question.max_states.saturating_mul(10));
            }
            (Place::File(spec), Halt::Count) => {
                say!(text, {HOPELESS} " or, to prove it in `cargo test`, ");
                text.advise(spec, "embed", "false");
            }
        }
    }

    /// Writes the picture, if there is one, with the floor left blank so that the cells which were reached show.
    #[inline]
    pub(crate) const fn draw_reached(&mut self) {
        if let Some(picture) = self.picture.take() {
            picture.write(&mut self.text, b' ', ". reached");
        }
    }

    /// Writes the picture, if there is one, and what its inks mean.
    #[inline]
    pub(crate) const fn draw(&mut self, inks: &str) {
        if let (Some(mut picture), Place::File(spec)) = (self.picture.take(), &self.question.place)
        {
            if let Some(cell) = self.stuck {
                picture.mark(cell, b'!');
            }
            picture.write(&mut self.text, floor(spec), inks);
        }
    }

    pub(crate) const fn note(&mut self, label: &str, play: Play) {
        let MoveList { places, steps } = self.lists[play as usize];
        let (text, names) = (&mut self.text, self.question.moves);
        say!(text, "\nnote: " {label} ": " {if steps == 0 { "none" } else { "" }});
        let mut step = 0;
        while step < steps && step < MOVES_SHOWN {
            let place = places[step] as usize;
            say!(text, if step > 0 { ", " } else { "" });
            if place < names.words.len() {
                say!(text, names.words[place]);
            } else if place < names.directions.len() {
                say!(text, names.directions[place].letters());
            } else if let Place::Macro(..) = self.question.place {
                say!(text, "moves[" {place} "]");
            } else {
                say!(text, "MOVES[" {place} "]");
            }
            step += 1;
        }
        if steps > MOVES_SHOWN {
            say!(text, " (" {steps - MOVES_SHOWN} " more)");
        }
    }
}
