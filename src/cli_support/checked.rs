//! Runs the compiler's `const fn`s on the heap.

use crate::explain::draft::DraftSpace;
use crate::explain::explain;
use crate::explain::survey::{Survey, Wall};
use crate::explain::text::Text;
use crate::grid::{Ends, Error, Grid, Route, Rules, Solvable, Spec};
use crate::memory::can_allocate;
use crate::read::limits::no_memory;
use crate::read::problem::Problem;
use crate::rules::play::losing;
use crate::rules::{Fault, judge, judge_play};
use crate::search::reach::reach;

/// A route that owns its moves.
struct OwnedRoute(Route<'static>, Vec<u32>);

impl OwnedRoute {
    fn new(route: Route<'_>) -> Self {
        let words: Vec<u32> = route.used_words().to_vec();
        Self(
            Route {
                words: &[],
                ..route
            },
            words,
        )
    }

    fn route(&self) -> Route<'_> {
        Route {
            words: &self.1,
            ..self.0
        }
    }
}

/// A maze's answer, and the first rule that it breaks.
pub struct Checked {
    route: Option<OwnedRoute>,
    losing: Option<OwnedRoute>,
    pub unique: Option<bool>,
    /// The number of simple routes, with `search = "dfs"`.
    pub routes: Option<u32>,
    /// The text of the compile error.
    pub message: Option<String>,
    /// That text is about a search that could not finish, and not about a rule.
    pub stopped: bool,
    /// It is about something out of reach.
    pub stranded: bool,
    /// A longer buffer may give more: a verdict if it has `stopped`, and otherwise a fuller message.
    wants_room: bool,
}

/// The words with which a search among many latches is tried first, since most need a small part of `buffer_len`.
const FIRST_TRY: usize = 1 << 24;

/// The system hands out zeroed pages as they are touched, so this costs only what a search uses.
fn zeroed(words: usize) -> Result<Vec<u32>, Problem> {
    if can_allocate(size_of::<u32>() as u64 * words as u64) {
        Ok(vec![0; words])
    } else {
        Err(no_memory("search it"))
    }
}

pub fn buffer(grid: &Grid<'_>) -> Result<Vec<u32>, Problem> {
    zeroed(grid.buffer_len())
}

/// The length of the buffer to try first.
fn first_try(grid: &Grid<'_>) -> usize {
    let may_serve: bool = !grid.needs_whole_buffer() && grid.words(1) < FIRST_TRY;
    grid.buffer_len()
        .min(if may_serve { FIRST_TRY } else { usize::MAX })
}

fn is_outgrown(fault: Option<Fault>) -> bool {
    let Some(Fault::Stopped(error)) = fault else {
        return false;
    };
    matches!(error, Error::BufferTooSmall { .. } | Error::BadSize)
}

/// Whether every rule can be decided in a buffer of this length, as in a build.
pub fn fits(spec: &Spec<'_>, words: usize) -> bool {
    if spec.grid.needs_whole_buffer() || words >= spec.grid.buffer_len() {
        return true;
    }
    let buffer = &mut vec![0; words];
    let summary = judge(spec, false, buffer).summary();
    !is_outgrown(summary.fault.or(judge_play(spec, summary, buffer)))
}

/// A copy of a maze that breaks no rule by having no route.
pub fn allowing_no_route<'a>(spec: &Spec<'a>) -> Spec<'a> {
    let mut allowing: Spec<'a> = *spec;
    if spec.rules.solvable == Solvable::Yes {
        allowing.rules.solvable = Solvable::Any;
    }
    allowing
}

impl Checked {
    /// `want_unique` asks for uniqueness even where no rule does.
    pub fn new(spec: &Spec<'_>, want_unique: bool) -> Result<Self, Problem> {
        let words: usize = first_try(&spec.grid);
        let checked: Self = Self::within(spec, want_unique, zeroed(words)?);
        if !checked.wants_room || words == spec.grid.buffer_len() {
            return Ok(checked);
        }
        match buffer(&spec.grid) {
            Ok(whole) => Ok(Self::within(spec, want_unique, whole)),
            Err(problem) if checked.stopped => Err(problem),
            Err(_) => Ok(checked),
        }
    }

    fn within(spec: &Spec<'_>, want_unique: bool, mut buffer: Vec<u32>) -> Self {
        let verdict = judge(spec, want_unique, &mut buffer);
        let summary = verdict.summary();
        let answer = verdict.answer;
        let unique = answer.and_then(|answer| answer.unique);
        let routes = answer.and_then(|answer| answer.routes);
        let route = answer.map(|answer| OwnedRoute::new(answer.route));
        let fault = summary.fault.or(judge_play(spec, summary, &mut buffer));
        let text: Option<Text> = fault.map(|fault| {
            let space = &mut DraftSpace {
                cells: &mut vec![0; spec.grid.cells.len()],
                tiles: &mut vec![0; spec.grid.cells.len()],
                words: &mut vec![0; spec.grid.route_len()],
            };
            let route: Option<Route<'_>> = route.as_ref().map(OwnedRoute::route);
            explain(spec, fault, route, space, &mut buffer)
        });
        let lost = matches!(fault, Some(Fault::Stuck)).then(|| losing(spec, &mut buffer));
        let losing = lost.and_then(Result::ok).flatten().map(OwnedRoute::new);
        let stopped = matches!(fault, Some(Fault::Stopped(_)));
        let stranded = matches!(fault, Some(Fault::Items | Fault::NotConnected));
        Self {
            route,
            losing,
            unique,
            routes,
            wants_room: is_outgrown(fault) || text.as_ref().is_some_and(|text| text.is_partial),
            message: text.map(|text| text.as_str().to_owned()),
            stopped,
            stranded,
        }
    }

    /// The shortest route alone, whatever the maze's rules.
    pub fn without_rules(spec: &Spec<'_>) -> Result<Self, Problem> {
        let mut bare: Spec<'_> = *spec;
        bare.rules = Rules::DEFAULT;
        Self::new(&allowing_no_route(&bare), false)
    }

    pub fn route(&self) -> Option<Route<'_>> {
        self.route.as_ref().map(OwnedRoute::route)
    }

    /// The shortest moves after which the player is stuck, if that is the broken rule.
    pub fn losing(&self) -> Option<Route<'_>> {
        self.losing.as_ref().map(OwnedRoute::route)
    }
}

/// What the start reaches, and the walls whose opening would make a route.
#[derive(Default)]
pub struct Region {
    pub reached: Vec<bool>,
    pub walls: Vec<Wall>,
}

impl Region {
    pub fn new(grid: Grid<'_>, ends: Ends<'_>) -> Result<Self, Problem> {
        let start: usize = grid.size.at(ends.start);
        let mut buffer: Vec<u32> = zeroed(first_try(&grid))?;
        let mut found = reach(&grid, start, &mut buffer);
        if found.is_err() {
            buffer = zeroed(grid.buffer_len())?;
            found = reach(&grid, start, &mut buffer);
        }
        let marks: &[u32] = found.map_or(&[], |found| found.marks);
        let reached: Vec<bool> = marks.iter().map(|&mark| mark != 0).collect();
        let mut walls: Vec<Wall> = Vec::new();
        // Elsewhere a wall may not be all that is in the way.
        if grid.specials.is_reversible() && grid.specials.coins == 0 {
            let survey = Survey::breached(grid, ends, &mut vec![0; grid.cells.len()], &mut buffer);
            walls.extend((0..survey.walls).map(|index| survey.wall(index)));
        }
        Ok(Self { reached, walls })
    }
}
