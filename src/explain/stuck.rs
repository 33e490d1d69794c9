//! Explains a level in which the player can get stuck.

use super::draft::{Draft, DraftSpace};
use super::objective::Objective;
use super::obstacle::Obstacle;
use super::picture::{Picture, floor};
use super::text::{MOVES_SHOWN, Text, line_of, say};
use crate::grid::{Cell, Direction, Error, Grid, LAST, OPPOSITE, Route, Spec, Tile, tile};
use crate::rules::play::losing;
use crate::space::{self, State, Step};

/// What a level is like after a change.
enum Trial<'b> {
    Mended,
    NoRoute,
    /// With the shortest moves that lose.
    Stuck(Route<'b>),
    Unknown,
}

#[inline]
const fn try_out<'b>(spec: &Spec<'_>, draft: &Draft<'_>, buffer: &'b mut [u32]) -> Trial<'b> {
    let grid = draft.grid();
    if draft.is_spoilt {
        return Trial::Unknown;
    }
    if spec.has_aim() {
        match Objective::All.route(&grid, 0, spec.ends, buffer) {
            Ok(_) => {}
            Err(Error::NoRoute) => return Trial::NoRoute,
            Err(_) => return Trial::Unknown,
        }
    }
    match losing(&Spec { grid, ..*spec }, buffer) {
        Ok(None) => Trial::Mended,
        Ok(Some(route)) => Trial::Stuck(route),
        Err(_) => Trial::Unknown,
    }
}

#[inline]
pub const fn write(
    text: &mut Text,
    spec: &Spec<'_>,
    space: &mut DraftSpace<'_>,
    buffer: &mut [u32],
) {
    let Ok(Some(route)) = losing(spec, buffer) else {
        panic!("the player was found to get stuck")
    };
    let last: LastMove = LastMove::of(spec, &route);
    let outcome: &str = if spec.has_aim() {
        "the level cannot be finished"
    } else {
        "there is no way back to the start"
    };
    text.locate(spec, line_of(spec, spec.grid.size.cell(last.entered)));
    say!(text, "the player can get stuck: after " {route.steps, "move"} ", " {outcome});

    let mut picture = Picture::new(spec, route.goal);
    picture.route(&route, b'*');
    picture.mark(route.goal, b'!');
    picture.write(text, floor(spec), "* the losing moves, ! stuck");
    say!(text, "\nnote: the losing moves: ");
    text.moves(&route, route.steps.saturating_sub(MOVES_SHOWN));
    say!(text, "\nnote: there is no way back after move " {route.steps} ", "
        {last.direction.letters()} " from " {spec.grid.size.cell(last.from.at)} " to " {route.goal}
        "\nnote: ");
    let (obstacle, mend): (Obstacle, &str) = last.blame(text, &spec.grid, route.goal);

    if let Some(goal) = last.passed_goal {
        let mut draft = Draft::new(spec, space);
        draft.end_on(spec.ends.goals);
        say!(text, "\nnote: the losing moves pass the goal " {goal});
        const ENDING: &str = ", but `through-goal = false` would leave ";
        match try_out(spec, &draft, buffer) {
            Trial::Mended => {
                say!(text, ", and the player gets stuck only after passing a goal"
                    "\nhelp: " {mend} " or, if a goal ends the level, ");
                return text.advise(spec, "through-goal", "false");
            }
            Trial::NoRoute => say!(text, {ENDING} "no route"),
            Trial::Stuck(_) => say!(text, {ENDING} "others that lose"),
            Trial::Unknown => text.is_partial = true,
        }
    }

    let mut draft = Draft::new(spec, space);
    draft.set(obstacle, false);
    let trial: Trial<'_> = try_out(spec, &draft, buffer);
    text.is_partial |= matches!(trial, Trial::Unknown);
    if let Trial::Stuck(other) = &trial {
        say!(text, "\nnote: if you ");
        obstacle.advise(text, &spec.grid);
        say!(text, ", the player can still get stuck, on " {other.goal} " after ");
        text.moves(other, other.steps.saturating_sub(MOVES_SHOWN));
    } else if !matches!(trial, Trial::Mended) {
        say!(text, "\nnote: these are the shortest moves that lose, " "and there may be others");
    }
    say!(text, "\nhelp: " {mend});
    if !matches!(trial, Trial::NoRoute) {
        say!(text, ", ");
        obstacle.advise(text, &spec.grid);
    }
    say!(text, " or, to accept the level, ");
    text.advise(spec, "never-stuck", "false");
}

/// The move after which there is no way back.
struct LastMove {
    from: State,
    direction: Direction,
    entered: usize,
    /// The first goal from which the losing moves go on.
    passed_goal: Option<Cell>,
}

impl LastMove {
    #[inline]
    const fn of(spec: &Spec<'_>, route: &Route<'_>) -> Self {
        let grid: &Grid<'_> = &spec.grid;
        let mut from: State = space::start(grid, grid.size.at(route.start));
        let (mut step, mut passed_goal): (usize, Option<Cell>) = (0, None);
        while let Some(direction) = route.direction(step)
            && let Ok(Step { state, entered, .. }) = space::step(grid, from, direction as usize)
        {
            let here: Cell = grid.size.cell(from.at);
            if passed_goal.is_none()
                && grid.specials.features & LAST == 0
                && here.is_among(spec.ends.goals)
            {
                passed_goal = Some(here);
            }
            if step + 1 == route.steps {
                return Self {
                    from,
                    direction,
                    entered,
                    passed_goal,
                };
            }
            (from, step) = (state, step + 1);
        }
        panic!("the losing moves are legal, and the start is not stuck")
    }

    /// Says why it cannot be undone. Gives the cause, and the advice that would keep it in the level.
    const fn blame(&self, text: &mut Text, grid: &Grid<'_>, end: Cell) -> (Obstacle, &'static str) {
        let (left, tile): (&Tile<'_>, &Tile<'_>) =
            (tile!(grid, self.from.at), tile!(grid, self.entered));
        let cell: Cell = grid.size.cell(self.entered);
        if tile.latch & tile.spenders & !self.from.held != 0 {
            let key: &str = match tile.door.count_ones() {
                1 => "the only key",
                _ => "a key that is needed elsewhere",
            };
            say!(text, {key} " was spent on the door at " {cell});
            let mend: &str = "put another key behind that door";
            return (Obstacle::Door(self.entered), mend);
        }
        let obstacle: Obstacle = if tile.portal {
            Obstacle::Portal(self.entered)
        } else if tile.exits >> OPPOSITE[self.direction as usize] & 1 == 0 {
            Obstacle::Ledge(self.entered)
        } else if left.portal {
            Obstacle::Portal(self.from.at)
        } else if left.door != 0 {
            Obstacle::Door(self.from.at)
        } else if tile.last {
            Obstacle::Exit(self.entered)
        } else {
            Obstacle::Exit(self.from.at)
        };
        if tile.portal {
            say!(text, "the portal at " {cell} " leads to " {end} ", and nothing leads back");
        } else {
            obstacle.describe(text, grid);
        }
        (obstacle, "add a way back from there")
    }
}
