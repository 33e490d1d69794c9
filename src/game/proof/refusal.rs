//! Says why a level of a `Game` is not proved. A broken rule gets the message that a const puzzle gets.

use super::play::Played;
use super::recording::{Misreading, Recorded};
use crate::explain::text::{Text, say};
use crate::game::rules::Game;
use crate::game::search::shared::Standing;
use crate::grid::{Cell, Direction};
use crate::job::{Blame, Job, Refusal};
use crate::puzzle::failure::{Failure, Writer};
use crate::puzzle::question::{MoveNames, Question};
use crate::puzzle::verdict::{Broken, Findings, Play};
use std::any::Any;

const OTHER_SEARCHES: &str = "to prove only that it can be won, give the game an `estimate` and set `search = \"guided\"`, or record a win \
    and set `search = \"replay\"`";

pub struct Refusals {
    job: Job,
    question: Question,
}

impl Refusals {
    pub fn new<G: Game>(job: &Job) -> Self {
        // A question holds the text of consts, so these few names are leaked.
        let name = |action: &G::Move| match (action as &dyn Any).downcast_ref::<Direction>() {
            Some(direction) => direction.letters(),
            None => format!("{action:?}").leak(),
        };
        let words: Vec<&str> = G::MOVES.iter().map(name).collect();
        let names: MoveNames = MoveNames::new(words.leak(), &[]);
        Self {
            job: *job,
            question: Question::in_file(job.name, job.spec, names, job.max_states),
        }
    }

    /// `played` has one for each `Play`, and `reached` gives the cell of every state.
    pub fn broken(
        &self,
        broken: Broken,
        findings: &Findings,
        played: &[Played; 3],
        reached: impl Iterator<Item = Cell>,
    ) -> Refusal {
        let mut writer: Writer<'_> = Writer::new(&self.question);
        if broken.is_drawn() {
            let losing: &Played = &played[Play::Losing as usize];
            self.add_picture(&mut writer, losing, matches!(broken, Broken::Stuck));
        }
        if let Broken::Unwinnable = broken {
            self.paint(&mut writer, reached, b'.');
        }
        for &(play, ink) in broken.plays() {
            self.add_play(&mut writer, play, &played[play as usize], ink);
        }
        let mut failure: Failure = writer.explain(broken, findings);
        if let Broken::Halted(_) = broken {
            say!(&mut failure.text, "\n\nhelp: " {OTHER_SEARCHES});
        }
        self.refusal(failure, Blame::Level)
    }

    pub fn no_win_found(
        &self,
        findings: &Findings,
        start: &Played,
        reached: impl Iterator<Item = Cell>,
    ) -> Refusal {
        let mut writer: Writer<'_> = Writer::new(&self.question);
        self.add_picture(&mut writer, start, false);
        self.paint(&mut writer, reached, b'.');
        let (text, steps): (&mut Text, u32) = (&mut writer.text, self.job.spec.rules.max_steps);
        say!(text, "is not proved: the guided search found no win");
        if steps != u32::MAX {
            say!(text, " within the " {steps as usize, "move"} " of `max-steps`");
        }
        writer.draw_reached();
        let text: &mut Text = &mut writer.text;
        say!(text, "\nnote: " {findings.states, "state"}
            " searched. This search cannot show that there is no win"
            "\nhelp: change the level, or record a win and set `search = \"replay\"`");
        if findings.halt.is_none() {
            let help = "if the state's `Eq` rounds, it may have merged a win away: round less";
            return self.finish(writer, help, Blame::Level);
        }
        say!(text, "\nhelp: or improve `estimate` or, for more room, ");
        text.advise(&self.job.spec, "max-states", "");
        say!(text, self.job.max_states.saturating_mul(10));
        self.refusal(writer.finish(false), Blame::Level)
    }

    /// The moves that were played are the first of those that are recorded.
    pub fn replay_fails(
        &self,
        played: &Played,
        recorded: &[Recorded],
        names: &[String],
    ) -> Refusal {
        let (file, steps): (&str, usize) = (self.job.recording.0, played.places.len());
        let line = |step: usize| match recorded.get(step) {
            Some((_, line)) => format!(":{line}"),
            None => String::new(),
        };
        let mut writer: Writer<'_> = Writer::new(&self.question);
        self.add_picture(&mut writer, played, true);
        self.add_play(&mut writer, Play::Solution, played, b'*');
        let text: &mut Text = &mut writer.text;
        say!(text, "is not proved by " {file});
        match (played.standing, recorded.get(steps)) {
            (Standing::Won, _) => {
                say!(text, ": it wins in " {steps, "move"} ", and `max-steps` is "
                    {self.job.spec.rules.max_steps});
            }
            (Standing::Lost, _) => {
                say!(text, {line(steps.saturating_sub(1)).as_str()} ": the game is lost after "
                    {steps, "move"});
            }
            (Standing::Open, Some(&(place, _))) => {
                say!(text, {line(steps).as_str()} ": move " {steps + 1} ", `"
                    {names[place as usize].as_str()} "`, cannot be made");
            }
            (Standing::Open, None) => {
                say!(text, ": it ends after " {steps, "move"} ", without a win")
            }
        }
        writer.draw("* the moves, ! where they end");
        let help: &str = "record a win of the level as it is now, and save it in that file";
        self.finish(writer, help, Blame::Level)
    }

    pub fn unreadable(&self, (line, cause, help): Misreading) -> Refusal {
        let (name, file): (&str, &str) = (self.job.name, self.job.recording.0);
        let head: String = format!("{file}:{line}: puzzle `{name}` cannot be replayed");
        Refusal::new(format!("{head}: {cause}\nhelp: {help}"), Blame::Level)
    }

    /// The last of the moves is the one that was being made, or whose state was being looked at.
    pub fn panicked(&self, panic: &str, moves: Option<&[u32]>) -> Refusal {
        let mut writer: Writer<'_> = Writer::new(&self.question);
        say!(&mut writer.text, "made the rules panic at " {panic});
        if let Some(moves) = moves {
            for (step, &place) in moves.iter().enumerate() {
                writer.add_move(Play::Losing, step, place);
            }
            writer.note("the moves that lead to it", Play::Losing);
        }
        let help: &str = "mend the level or the rules. `RUST_BACKTRACE=1` shows the calls";
        self.finish(writer, help, Blame::Rules)
    }

    pub fn fickle(&self) -> Refusal {
        let mut writer: Writer<'_> = Writer::new(&self.question);
        say!(&mut writer.text, "is not proved: the same moves were made twice, with different results"
            "\nhelp: keep all that changes in the state, a random generator too, "
            "and let nothing depend on the clock or on the order of a `HashMap`");
        let help: &str = "if the state has its own `Eq` and `Hash`, have both read the same fields";
        self.finish(writer, help, Blame::Rules)
    }

    pub fn no_memory(&self, states: u32) -> Refusal {
        let mut writer: Writer<'_> = Writer::new(&self.question);
        say!(&mut writer.text, "has more states than there is memory for\nnote: "
        {states as usize, "state"}
        " searched\nhelp: leave out of the state what never changes or only counts up, have `lost` tell hopeless states, or allow the build more memory"
        );
        self.finish(writer, OTHER_SEARCHES, Blame::Memory)
    }

    /// Adds a picture if the game says where its player starts. It may mark where a play ends.
    fn add_picture(&self, writer: &mut Writer<'_>, played: &Played, marks_end: bool) {
        let inside =
            |cell: Option<Cell>| cell.filter(|&cell| self.job.spec.grid.size.index(cell).is_some());
        if let (Some(&start @ Some(_)), Some(&end)) = (played.cells.first(), played.cells.last()) {
            writer.add_picture(inside(start), inside(end).filter(|_| marks_end));
        }
    }

    fn add_play(&self, writer: &mut Writer<'_>, play: Play, played: &Played, ink: u8) {
        for (step, &place) in played.places.iter().enumerate() {
            writer.add_move(play, step, place);
        }
        self.paint(writer, played.cells.iter().flatten().copied(), ink);
    }

    fn paint(&self, writer: &mut Writer<'_>, cells: impl Iterator<Item = Cell>, ink: u8) {
        if let Some(picture) = &mut writer.picture {
            for at in cells.filter_map(|cell| self.job.spec.grid.size.index(cell)) {
                picture.paint(at, ink);
            }
        }
    }

    /// Ends the message with a help.
    fn finish(&self, mut writer: Writer<'_>, help: &str, blame: Blame) -> Refusal {
        say!(&mut writer.text, "\nhelp: " {help});
        self.refusal(writer.finish(false), blame)
    }

    fn refusal(&self, failure: Failure, blame: Blame) -> Refusal {
        Refusal::new(failure.located(&self.job.spec).to_string(), blame)
    }
}
