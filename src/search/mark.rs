//! What a search from the goals writes for each state.
//!
//! Both words count down from the goal, so that the better is the greater and 0 is a state not reached. One comparison
//! then turns away a neighbour that was reached earlier, which is most of them.
//!
//! - A mark is `GOAL`, less `STEP` for each step to go, less `FORK` unless several moves are equally cheap, less the
//!   direction of the move that the tie rule picks.
//! - Where costs differ, a second word is `u32::MAX` less the cost to go.
//!
//! A priority is the two together, the cost above the mark, with the mark's low bits set. Searches go by falling priorities.

pub const GOAL: u32 = u32::MAX;
/// The mark of a state that is not to be entered. It turns every offer away.
pub const BLOCKED: u32 = GOAL - 1;
pub const STEP: u32 = 16;
pub const FORK: u32 = 8;

macro_rules! steps {
    ($mark:expr) => {
        !$mark >> 4u32
    };
}

macro_rules! direction {
    ($mark:expr) => {
        !$mark & 7
    };
}

/// The mark of a state that has two equally cheap moves.
macro_rules! tied {
    ($old:expr, $new:expr) => {{
        let old = $old | 8;
        let new = $new | 8;
        if old > new { old } else { new }
    }};
}

// The macros spell these as literals, since the interpreter looks a named const up each time that it meets one.
const _: () = assert!(STEP == 1 << 4 && FORK == 8);

pub(super) use {direction, steps, tied};

/// What a route leads to.
#[derive(Clone, Copy)]
pub enum Target {
    Goal,
    /// A state from which no goal is reached.
    Stuck,
}
