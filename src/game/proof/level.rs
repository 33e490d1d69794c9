//! Proves one level: it searches or replays, holds the result to the rules, and plays the win once more.

use super::panics::caught;
use super::play::Played;
use super::recording::{self, Recorded};
use super::refusal::Refusals;
use crate::game::rules::Game;
use crate::game::search::shared::{Edge, Search, Standing};
use crate::game::search::table::{NONE, Stop};
use crate::job::{Job, Outcome, Strategy, Win};
use crate::puzzle::verdict::{Findings, Halt, Play};

/// What a finished search says, with the moves of each `Play` that it found.
type Evidence = (Findings, [Vec<u32>; 3]);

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
    let mut search: Search<'_, G> = Search::new(game, job.spec.rules, job.max_states);
    let is_guided: bool = job.strategy == Strategy::Guided;
    let ended: Result<Result<Evidence, Stop>, String> = caught(|| {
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
    let (findings, plays): Evidence = match ended {
        Ok(Ok(evidence)) => evidence,
        Ok(Err(Stop::NoMemory)) => return Err(refusals.no_memory(search.table.len)),
        Ok(Err(Stop::Fickle | Stop::Full)) => return Err(refusals.fickle()),
        Err(panic) => {
            let (from, place): Edge = search.trying;
            let before: Option<Vec<u32>> = if from == NONE {
                None
            } else {
                search.route(from).ok()
            };
            let moves: Option<Vec<u32>> = before.map(|before| [before, vec![place]].concat());
            return Err(refusals.panicked(&panic, moves.as_deref()));
        }
    };
    let places: &[u32] = &plays[Play::Solution as usize];
    let solution: Played = Played::new(game, places);
    if findings.win.is_some() && (solution.standing != Standing::Won || solution.places != places) {
        return Err(refusals.fickle());
    }
    let reached = search
        .table
        .states
        .iter()
        .filter_map(|state| game.cell(state));
    match findings.verdict(job.spec.rules) {
        Some(_) if is_guided => Err(refusals.no_win_found(&findings, &solution, reached)),
        Some(broken) => {
            let [rival, losing]: [Played; 2] =
                [Play::Rival, Play::Losing].map(|play| Played::new(game, &plays[play as usize]));
            Err(refusals.broken(broken, &findings, &[solution, rival, losing], reached))
        }
        None => Ok(findings.win.map(|(cost, _)| Win {
            places: solution.places,
            cost,
        })),
    }
}

fn evidence<G: Game>(search: &mut Search<'_, G>, halt: Option<Halt>) -> Result<Evidence, Stop> {
    let mut findings: Findings = Findings {
        halt,
        states: search.table.len as usize,
        is_priced: !search.prices.is_empty(),
        win: None,
        has_rival: false,
        can_get_stuck: false,
    };
    let winner: u32 = search.winners[0];
    if halt.is_some() || winner == NONE {
        return Ok((findings, Default::default()));
    }
    let solution: Vec<u32> = search.route(winner)?;
    let rival: Option<Vec<u32>> = if search.rules.unique {
        search.rival(&solution)?
    } else {
        None
    };
    let stuck: Option<u32> = if search.rules.never_stuck {
        search.first_stuck()?
    } else {
        None
    };
    findings.win = Some((search.route_cost(winner, &solution), solution.len() as u32));
    (findings.has_rival, findings.can_get_stuck) = (rival.is_some(), stuck.is_some());
    Ok((
        findings,
        [
            solution,
            rival.unwrap_or_default(),
            search.route(stuck.unwrap_or(0))?,
        ],
    ))
}

/// Moves after the win are left out, since a game may go on recording.
fn replay<G: Game>(game: &G, job: &Job, refusals: &Refusals) -> Outcome {
    let names: Vec<String> = G::MOVES
        .iter()
        .map(|action| format!("{action:?}"))
        .collect();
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
    Ok(Some(Win {
        cost: 0,
        places: played.places,
    }))
}
