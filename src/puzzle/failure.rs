//! The text that says which rule a puzzle breaks.

use super::question::{Place, Question};
use super::search::{Halt, Search};
use super::slot::{LAST, NONE};
use super::state::Keyed;
use super::verdict::{Broken, Play, Reason};
use crate::explain::picture::{Picture, floor};
use crate::explain::text::{Text, line_of, say};
use crate::grid::cell::Cell;
use crate::grid::inline::unrolled;
use crate::grid::spec::{Origin, Spec};
use core::fmt;

/// The most moves of a list that a message spells out.
const MOVES_SHOWN: usize = 60;

/// The rule that a puzzle breaks. It displays as the text of the compile error.
pub struct Failure {
    pub(super) text: Text,
    /// The cell whose line the message is to begin with.
    focus: Cell,
    /// More slots might mend it.
    pub(super) is_full: bool,
}

impl Failure {
    /// The same with the maze's file and line before it.
    pub(super) const fn located(&self, spec: &Spec<'_>) -> Self {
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

/// The same as `Display`, since that is how a test prints the error that it unwraps.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for Failure {}

/// The first moves of a list, as places, and its length.
struct MoveList {
    places: [u32; MOVES_SHOWN],
    steps: usize,
}

impl MoveList {
    const fn set(&mut self, step: usize, place: u32) {
        if step < MOVES_SHOWN {
            self.places[step] = place;
        }
    }
}

struct Writer<'a, 'b, State, const MOVES: usize> {
    question: &'a Question,
    search: &'a Search<'b, State, MOVES>,
    /// The maze, with the start's cell, if the cells of the states are known.
    drawn: Option<Spec<'static>>,
    failure: Failure,
}

impl<State: Keyed, const MOVES: usize> Search<'_, State, MOVES> {
    /// The state in a slot, as far as there are any.
    pub const fn state(&self, at: usize) -> Option<State> {
        if at < self.len {
            self.slots[at].state
        } else {
            None
        }
    }

    /// Says on which cell that state is, for the picture.
    pub const fn set_cell(&mut self, at: usize, cell: Cell, question: &Question) {
        self.slots[at].bucket = match &question.place {
            Place::File(Spec { grid, .. })
                if cell.row < grid.size.rows && cell.col < grid.size.cols =>
            {
                (cell.row * grid.size.cols + cell.col) as u32
            }
            _ => NONE,
        };
    }

    /// `has_cells` says that `set_cell` has been called for every state.
    pub const fn explain(
        &self,
        Broken(reason): Broken,
        question: &Question,
        has_cells: bool,
    ) -> Failure {
        let mut writer = Writer::new(question, self, has_cells);
        match reason {
            Reason::Halted(halt) => writer.halted(halt),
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

impl<'a, 'b, State: Keyed, const MOVES: usize> Writer<'a, 'b, State, MOVES> {
    const fn new(
        question: &'a Question,
        search: &'a Search<'b, State, MOVES>,
        has_cells: bool,
    ) -> Self {
        let mut writer = Self {
            question,
            search,
            drawn: None,
            failure: Failure {
                text: Text::new(),
                focus: Cell::new(0, 0),
                is_full: matches!(search.halt, Some(Halt::Full)),
            },
        };
        match question.place {
            Place::Macro(file, line) => say!(&mut writer.failure.text, file, ":", line, ": "),
            Place::File(spec) if has_cells => {
                writer.drawn = Some(spec);
                if let (Some(start), Some(spec)) = (writer.cell(0), &mut writer.drawn) {
                    (spec.ends.start, spec.ends.from.0) = (start, Origin::Mark);
                    writer.failure.focus = start;
                }
            }
            Place::File(_) => {}
        }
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
            " searched\nhelp: leave out of the state what does not matter to play"
        );
        match (&question.place, halt) {
            (Place::Macro(..), _) => {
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
            (Place::File(spec), Halt::Full) => {
                say!(
                    text,
                    ", have `lost` tell hopeless states or, for more room, "
                );
                text.advise(spec, "max-states");
                say!(text, question.max_states.saturating_mul(10));
            }
            (Place::File(spec), Halt::Count) => {
                say!(
                    text,
                    ", have `lost` tell hopeless states or, to prove it in `cargo test`, "
                );
                text.advise(spec, "embed");
                say!(text, "false");
            }
        }
    }

    const fn unwinnable(&mut self) {
        say!(&mut self.failure.text, "cannot be won");
        if let Some(spec) = &self.drawn {
            let mut picture = Picture::new(spec, self.failure.focus);
            let mut at = 0;
            unrolled!(while (at < self.search.len) {
                if let cell @ ..=LAST = self.search.slots[at].bucket {
                    picture.paint(cell as usize, b'.');
                }
                at += 1;
            });
            picture.write(&mut self.failure.text, b' ', ". reached");
        }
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
        self.draw(&[(solution, b'*')], None, "* the moves");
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
        self.draw(
            &[(solution, b'1'), (rival, b'2')],
            None,
            "1 one, 2 another, * both",
        );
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
        self.draw(&[(solution, b'*')], None, "* the moves");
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
        self.draw(
            &[(losing, b'*')],
            self.cell(losing.last),
            "* the losing moves, ! stuck",
        );
        self.note("the losing moves", list);
        self.accept("never-stuck", "false");
    }

    const fn solution(&self) -> Play {
        Play::to(self.search.winners[0])
    }

    /// The cell of a state, if it is known and in the grid.
    const fn cell(&self, at: u32) -> Option<Cell> {
        match (&self.drawn, self.search.slots[at as usize].bucket) {
            (Some(spec), index @ ..=LAST) => Some(spec.grid.size.cell(index as usize)),
            _ => None,
        }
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

    const fn list(&self, mut play: Play) -> MoveList {
        let slots = &*self.search.slots;
        let mut step = slots[play.last as usize].depth as usize;
        if play.joined != NONE {
            let joined = &slots[play.joined as usize];
            step += slots[joined.rival as usize / MOVES].depth as usize + 1;
            step -= joined.depth as usize;
        }
        let mut list = MoveList {
            places: [0; MOVES_SHOWN],
            steps: step,
        };
        while let Some(place) = self.undo(&mut play) {
            step -= 1;
            list.set(step, place);
        }
        list
    }

    const fn draw(&mut self, mut plays: &[(Play, u8)], stuck: Option<Cell>, inks: &str) {
        let Some(spec) = &self.drawn else { return };
        if let Some(cell) = stuck {
            self.failure.focus = cell;
        }
        let mut picture = Picture::new(spec, self.failure.focus);
        while let &[(mut play, ink), ref later @ ..] = plays {
            loop {
                if let cell @ ..=LAST = self.search.slots[play.last as usize].bucket {
                    picture.paint(cell as usize, ink);
                }
                if self.undo(&mut play).is_none() {
                    break;
                }
            }
            plays = later;
        }
        if let Some(cell) = stuck {
            picture.mark(cell, b'!');
        }
        picture.write(&mut self.failure.text, floor(spec), inks);
    }

    const fn note(&mut self, label: &str, MoveList { places, steps }: MoveList) {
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
            if place < names.words.len() {
                say!(text, names.words[place]);
            } else if place < names.directions.len() {
                say!(text, names.directions[place].letters());
            } else if let Place::Macro(..) = self.question.place {
                say!(text, "moves[", place, "]");
            } else {
                say!(text, "MOVES[", place, "]");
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
        match &self.question.place {
            Place::Macro(..) => say!(text, "set in puzzle!:\n\n    ", rule, ": "),
            Place::File(spec) => text.advise(spec, rule),
        }
        say!(text, value);
    }
}
