//! Holds a puzzle that has been searched to its rules, and says which it breaks.

use super::search::{Halt, Search};
use super::slot::{NONE, Solution};
use crate::explain::text::{Text, say};
use crate::grid::inline::unrolled;
use crate::grid::spec::{Rules, Solvable};
use core::fmt;

/// The most moves of a list that a message spells out.
const MOVES_SHOWN: usize = 60;

/// What a `puzzle!` says of itself. Each option sets the field of its name.
pub struct Puzzle {
    name: &'static str,
    file: &'static str,
    line: u32,
    /// The source of each move, where the list is written out.
    moves: &'static [&'static str],
    pub max_states: usize,
    pub rules: Rules,
}

/// The rule that a puzzle breaks. It displays as the text of the compile error.
pub struct Failure(Text);

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.as_str())
    }
}

/// The same as `Display`, since that is how a test prints the error that it unwraps.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl core::error::Error for Failure {}

impl Puzzle {
    pub const fn new(
        name: &'static str,
        file: &'static str,
        line: u32,
        moves: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            file,
            line,
            moves,
            max_states: if usize::BITS > 16 {
                100_000u32 as usize
            } else {
                256
            },
            rules: Rules::DEFAULT,
        }
    }

    /// The solution, if the puzzle keeps its rules. It has none only where `solvable` allows that.
    #[allow(
        clippy::result_large_err,
        reason = "there is no allocator to box it with"
    )]
    pub const fn check<'b, State: Copy, Move, const MOVES: usize>(
        &self,
        mut search: Search<'b, State, MOVES>,
        moves: &'b [Move; MOVES],
    ) -> Result<Option<Solution<'b, State, Move, MOVES>>, Failure> {
        let mut text = Text::new();
        say!(
            &mut text,
            self.file,
            ":",
            self.line,
            ": puzzle `",
            self.name,
            "` "
        );
        if self.explain(&mut text, &mut search) {
            return Err(Failure(text));
        }
        Ok(if let Ok(solution) = search.solution(moves) {
            Some(solution)
        } else {
            None
        })
    }

    /// Writes why a rule is broken, if one is.
    const fn explain<State: Copy, const MOVES: usize>(
        &self,
        text: &mut Text,
        search: &mut Search<'_, State, MOVES>,
    ) -> bool {
        let rules = self.rules;
        let [winner, second] = search.winners;
        let steps = if winner == NONE {
            0
        } else {
            search.trace(winner)
        };
        let rival = if rules.unique && winner != NONE {
            search.rival(winner as usize)
        } else {
            None
        };
        let (option, value) = if let Some(halt) = search.halt {
            say!(
                text,
                match halt {
                    Halt::Full => "has more states than there is room for",
                    Halt::Count =>
                        "takes more work than rustc does without warning of a long evaluation",
                }
            );
            say!(text, "\nnote: ", (search.len, "state"), " searched");
            say!(
                text,
                "\nhelp: make `key` the same for states that play the same, or search it from a test, with"
            );
            say!(text, "\n    `embed: false` and `", self.name, "::check`");
            if let Halt::Full = halt {
                say!(
                    text,
                    "\nhelp: or give it more: raise `max-states` or, at run time, pass a longer buffer"
                );
            }
            return true;
        } else if winner == NONE {
            if !matches!(rules.solvable, Solvable::Yes) {
                return false;
            }
            say!(text, "cannot be won");
            ("solvable", "false")
        } else if matches!(rules.solvable, Solvable::No) {
            say!(
                text,
                "can be won in ",
                (steps, "move"),
                ", but `solvable` is false"
            );
            self.list(text, "the moves", search, steps);
            ("solvable", "true")
        } else if rules.unique && (second != NONE || rival.is_some()) {
            say!(
                text,
                "has more than one shortest solution, of ",
                (steps, "move")
            );
            self.list(text, "one", search, steps);
            search.trace_edge(if let Some(edge) = rival {
                edge
            } else {
                search.slots[second as usize].parent
            });
            self.list(text, "another", search, steps);
            ("unique", "false")
        } else if (steps as u32) < rules.min_steps || steps as u32 > rules.max_steps {
            let (option, bound) = if (steps as u32) < rules.min_steps {
                ("min-steps", rules.min_steps)
            } else {
                ("max-steps", rules.max_steps)
            };
            say!(
                text,
                "is won in ",
                (steps, "move"),
                " at best, and `",
                option,
                "` is ",
                bound
            );
            self.list(text, "the moves", search, steps);
            (option, "")
        } else if rules.never_stuck
            && let Some(stuck) = search.first_stuck()
        {
            let losing = search.trace(stuck);
            say!(
                text,
                "lets the player get stuck: after ",
                (losing, "move"),
                ", it cannot be won"
            );
            self.list(text, "the losing moves", search, losing);
            ("never-stuck", "false")
        } else {
            return false;
        };
        say!(text, "\nnote: ", (search.len, "state"), " searched");
        say!(
            text,
            "\nhelp: change the level or, to accept it, set in puzzle!:\n\n    ",
            option,
            ": ",
            value
        );
        if value.is_empty() {
            say!(text, steps);
        }
        true
    }

    /// A note with the first moves of the trail.
    const fn list<State, const MOVES: usize>(
        &self,
        text: &mut Text,
        label: &str,
        search: &Search<'_, State, MOVES>,
        steps: usize,
    ) {
        say!(
            text,
            "\nnote: ",
            label,
            ": ",
            if steps == 0 { "none" } else { "" }
        );
        let mut step = 0;
        while step < steps && step < MOVES_SHOWN {
            let place = search.slots[step].trail as usize;
            say!(text, if step > 0 { ", " } else { "" });
            if self.moves.is_empty() {
                say!(text, "moves[", place, "]")
            } else {
                say!(text, self.moves[place])
            }
            step += 1;
        }
        if steps > MOVES_SHOWN {
            say!(text, " (", steps - MOVES_SHOWN, " more)");
        }
    }
}

/// A puzzle's search, kept in a static so that no dependent crate repeats it. It never panics itself, so a puzzle that
/// fails gives one error. `MOST` is its `max-states`, which no solution is as long as.
pub struct Proof<const MOST: usize> {
    /// Each move's place in the list.
    places: [u32; MOST],
    steps: usize,
    failure: Option<Failure>,
}

impl<const MOST: usize> Proof<MOST> {
    pub const fn new<State, Move, const MOVES: usize>(
        checked: Result<Option<Solution<'_, State, Move, MOVES>>, Failure>,
    ) -> Self {
        let mut proof = Self {
            places: [0; MOST],
            steps: 0,
            failure: None,
        };
        match checked {
            Ok(Some(solution)) => {
                let steps = solution.trail.len();
                unrolled!(while (proof.steps < steps) {
                    proof.places[proof.steps] = solution.trail[proof.steps].trail;
                    proof.steps += 1;
                });
            }
            Ok(None) => {}
            Err(failure) => proof.failure = Some(failure),
        }
        proof
    }

    /// The number of moves. This is where a puzzle fails to compile.
    #[track_caller]
    pub const fn steps(&self) -> usize {
        if let Some(Failure(text)) = &self.failure {
            panic!("{}", text.as_str());
        }
        self.steps
    }

    /// The same without the panic, for the length of a type.
    pub const fn count(&self) -> usize {
        self.steps
    }

    pub const fn moves<Move: Copy, const STEPS: usize>(&self, list: &[Move]) -> [Move; STEPS] {
        let mut moves = [list[0]; STEPS];
        let mut step = 0;
        unrolled!(while (step < STEPS) {
            moves[step] = list[self.places[step] as usize];
            step += 1;
        });
        moves
    }
}
