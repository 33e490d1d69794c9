//! Proves one level: it searches or replays, holds the result to the rules, and plays the win once more.

use super::panics::caught;
use super::play::Played;
use super::recording::{self, Recorded};
use super::refusal::Refusals;
use crate::game::rules::Game;
use crate::game::search::shared::{Edge, GameSearch, Standing};
use crate::game::search::table::{NONE, Stop};
use crate::job::{Job, Outcome, Strategy, Win};
use crate::puzzle::verdict::{Findings, Halt, Play};

/// What a finished search says, with the moves of each `Play` that it found.
type Ending = (Findings, [Vec<u32>; 3]);

/// Gives a panic in the rules as a refusal.
pub fn prove<G: Game>(job: &Job) -> Outcome {
    let refusals: Refusals = Refusals::new::<G>(job);
    let proved: Result<Outcome, String> = caught(|| {
        assert!(!G::MOVES.is_empty(), "a game needs at least one move");
        let game: G = G::new(&job.map);
        match job.strategy {
            Strategy::Shortest | Strategy::Guided => search(&game, job, &refusals),
            Strategy::Replay => replay(&game, job, &refusals),
        }
    });
    proved.unwrap_or_else(|panic| Err(refusals.panicked(&panic, None)))
}

/// The generated test of a level with `embed = false`.
#[track_caller]
pub fn prove_in_test<G: Game>(job: &Job) {
    if let Err(refusal) = prove::<G>(job) {
        panic!("{}", refusal.message);
    }
}

fn search<G: Game>(game: &G, job: &Job, refusals: &Refusals) -> Outcome {
    let mut search: GameSearch<'_, G> = GameSearch::new(game, job.spec.rules, job.max_states);
    let is_guided: bool = job.strategy == Strategy::Guided;
    let ended: Result<Result<Ending, Stop>, String> = caught(|| {
        let stop: Result<(), Stop> = if is_guided {
            search.guided(game.start())
        } else {
            search.shortest(game.start())
        };
        match stop {
            Ok(()) => evidence(&mut search, None),
            Err(Stop::Full) => evidence(&mut search, Some(Halt::Full)),
            Err(stop) => Err(stop),
        }
    });
    let (findings, plays): Ending = match ended {
        Ok(Ok(evidence)) => evidence,
        Ok(Err(Stop::NoMemory)) => return Err(refusals.no_memory(search.table.len)),
        Ok(Err(Stop::Fickle | Stop::Full)) => return Err(refusals.fickle()),
        Err(panic) => {
            let (from, place): Edge = search.trying;
            let before: Option<Vec<u32>> =
                (from != NONE).then(|| search.route(from).ok()).flatten();
            let moves: Option<Vec<u32>> = before.map(|before| [before, vec![place]].concat());
            return Err(refusals.panicked(&panic, moves.as_deref()));
        }
    };
    let places: &[u32] = &plays[Play::Solution as usize];
    let solution: Played = Played::new(game, places);
    if findings.win.is_some() && (solution.standing != Standing::Won || solution.places != places) {
        return Err(refusals.fickle());
    }
    let states: &[G::State] = &search.table.states;
    let reached = states.iter().filter_map(|state| game.cell(state));
    match findings.verdict(job.spec.rules) {
        Some(_) if is_guided => Err(refusals.no_win_found(&findings, &solution, reached)),
        Some(broken) => {
            let [rival, losing]: [Played; 2] =
                [Play::Rival, Play::Losing].map(|play| Played::new(game, &plays[play as usize]));
            Err(refusals.broken(broken, &findings, &[solution, rival, losing], reached))
        }
        None => {
            let places: Vec<u32> = solution.places;
            Ok(findings.win.map(|(cost, _)| Win { places, cost }))
        }
    }
}

fn evidence<G: Game>(search: &mut GameSearch<'_, G>, halt: Option<Halt>) -> Result<Ending, Stop> {
    let (states, is_priced) = (search.table.len as usize, !search.prices.is_empty());
    let mut findings: Findings = Findings::new(halt, states, is_priced);
    let [mut solution, mut rival, mut losing]: [Vec<u32>; 3] = Default::default();
    let winner: u32 = search.winners[0];
    if halt.is_none() && winner != NONE {
        solution = search.route(winner)?;
        findings.win = Some((search.route_cost(winner, &solution), solution.len() as u32));
        if search.rules.unique
            && let Some(moves) = search.rival(&solution)?
        {
            (rival, findings.has_rival) = (moves, true);
        }
        if search.rules.never_stuck
            && let Some(stuck) = search.first_stuck()?
        {
            (losing, findings.can_get_stuck) = (search.route(stuck)?, true);
        }
    }
    Ok((findings, [solution, rival, losing]))
}

/// Moves after the win are left out, since a game may go on recording.
fn replay<G: Game>(game: &G, job: &Job, refusals: &Refusals) -> Outcome {
    let names: Vec<String> = G::MOVES.iter().map(|each| format!("{each:?}")).collect();
    let recorded: Vec<Recorded> =
        recording::read(job.recording.1, &names).map_err(|fault| refusals.unreadable(fault))?;
    let places: Vec<u32> = recorded.iter().map(|&(place, _)| place).collect();
    let mut played: Played = Played::NOTHING;
    if let Err(panic) = caught(|| played.play(game, &places)) {
        return Err(refusals.panicked(&panic, Some(&played.places)));
    }
    if played.standing != Standing::Won || played.places.len() > job.spec.rules.max_steps as usize {
        return Err(refusals.replay_fails(&played, &recorded, &names));
    }
    let places: Vec<u32> = played.places;
    Ok(Some(Win { places, cost: 0 }))
}
