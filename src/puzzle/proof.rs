//! A puzzle's answer, kept in a static so that no dependent crate repeats the search.

use super::failure::Failure;
use super::question::Question;
use super::slot::Solution;
use crate::grid::{Spec, min, unrolled};

/// The moves that a `Proof` has room for at first. A longer solution is searched for again, in one that fits it.
pub const USUAL_STEPS: usize = 4096;
/// The slots that a test tries first.
const FIRST_TESTED: usize = 1 << 12;

/// It never panics itself, so a puzzle that fails gives one error.
pub struct Proof<const MOST: usize> {
    /// The place in the list of each of the first moves.
    places: [u32; MOST],
    steps: usize,
    cost: u32,
    failure: Option<Failure>,
}

impl<const MOST: usize> Proof<MOST> {
    pub const fn new<State, Move, const MOVES: usize>(
        checked: Result<Option<Solution<'_, State, Move, MOVES>>, Failure>,
    ) -> Self {
        let mut proof = Self {
            places: [0; MOST],
            steps: 0,
            cost: 0,
            failure: None,
        };
        match checked {
            Ok(Some(Solution { trail, cost, .. })) => {
                (proof.steps, proof.cost) = (trail.len(), cost);
                unrolled!(for step in 0..min!(proof.steps, MOST) {
                    proof.places[step] = trail[step].entry;
                });
            }
            Ok(None) => {}
            Err(failure) => proof.failure = Some(failure),
        }
        proof
    }

    /// The number of moves. This is where a `puzzle!` fails to compile.
    #[track_caller]
    pub const fn steps(&self) -> usize {
        if let Some(failure) = &self.failure {
            panic!("{}", failure.text.as_str());
        }
        self.steps
    }

    /// The number of moves. This is where the puzzle of a maze file fails to compile.
    #[track_caller]
    pub const fn steps_of(&self, spec: &Spec<'_>) -> usize {
        if let Some(failure) = &self.failure {
            panic!("{}", failure.located(spec).text.as_str());
        }
        self.steps
    }

    /// The number of moves without the panic, for the length of a type.
    pub const fn count(&self) -> usize {
        self.steps
    }

    pub const fn cost(&self) -> u32 {
        self.cost
    }

    /// Whether it has all its moves.
    pub const fn is_whole(&self) -> bool {
        self.steps <= MOST
    }

    pub const fn places<const STEPS: usize>(&self) -> [u32; STEPS] {
        *self.places.first_chunk().expect("the proof is whole")
    }
}

/// The moves at these places of a list.
pub const fn pick<Move: Copy, const STEPS: usize>(
    places: &[u32; STEPS],
    list: &[Move],
) -> [Move; STEPS] {
    let mut moves = [list[0]; STEPS];
    unrolled!(for step in 0..STEPS {
        moves[step] = list[places[step] as usize];
    });
    moves
}

/// The generated test of a maze with `embed = false`. `check` searches in so many slots, which grow as they are needed.
#[track_caller]
pub fn prove_in_test(
    question: &Question,
    spec: &Spec<'_>,
    check: impl Fn(usize) -> Option<Failure>,
) {
    let most = usize::try_from(question.max_states).unwrap_or(usize::MAX);
    let mut slots = most.min(FIRST_TESTED);
    while let Some(failure) = check(slots) {
        assert!(failure.is_full && slots < most, "{}", failure.located(spec));
        slots = most.min(slots.saturating_mul(4));
    }
}
