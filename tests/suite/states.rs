//! The keys that `state!` derives, against the derived `==`.

use crate::support::seeded;
use constmaze::__private::Keyed;
use constmaze::{Cell, Direction, state};
use fastrand::Rng;
use std::collections::HashSet;

type Fuel = i8;

state!(
    /// Every form of variant.
    #[derive(Default)]
    pub enum Pose {
        #[default]
        Standing,
        Rising(u8, bool),
        /// With a named field.
        Carrying {
            load: Option<i8>,
        },
        Facing([Direction; 2]),
    }
);
state!(
    enum Numbered {
        Low = 7,
        High = 900,
    }
);
state!(
    pub struct Pair(pub Fuel, pub(crate) Option<self::Pose>);
);
state!(
    struct Small {
        /// A comment.
        pub pose: Pose,
        pair: Pair,
        gaps: [Option<u8>; 2],
        numbered: Numbered,
    }
);
state!(
    struct Large {
        at: constmaze::Cell,
        wide: u128,
        board: [[Small; 1]; 2],
        spare: Option<[Cell; 1]>,
        signed: [Option<core::primitive::i64>; 1],
    }
);
state!(
    struct Whole {
        all: u128,
    }
);

fn pose(rng: &mut Rng) -> Pose {
    match rng.u8(..4) {
        0 => Pose::Standing,
        1 => Pose::Rising([0, 1, 255][rng.usize(..3)], rng.bool()),
        2 => Pose::Carrying {
            load: rng.bool().then(|| rng.i8(-1..2)),
        },
        _ => Pose::Facing([(); 2].map(|()| Direction::ALL[rng.usize(..2)])),
    }
}

fn small(rng: &mut Rng) -> Small {
    Small {
        pose: pose(rng),
        pair: Pair(rng.i8(-1..1), rng.bool().then(|| pose(rng))),
        gaps: [(); 2].map(|()| rng.bool().then(|| rng.u8(..2))),
        numbered: [Numbered::Low, Numbered::High][rng.usize(..2)],
    }
}

#[test]
fn a_state_of_up_to_128_bits_has_a_key_of_its_own() {
    const { assert!(Small::BITS <= 128 && Whole::BITS == 128) };
    let rng = &mut seeded(60);
    let states: HashSet<Small> = (0..50_000).map(|_| small(rng)).collect();
    let keys: HashSet<u128> = states.iter().map(|&state| Small::__key(state)).collect();
    assert!(states.len() > 4000);
    assert_eq!(keys.len(), states.len());
    assert_eq!(Whole::__key(Whole { all: u128::MAX }), u128::MAX);
}

#[test]
fn a_larger_state_is_compared_in_every_field_and_hashes_well() {
    const { assert!(Large::BITS > 128) };
    let rng = &mut seeded(61);
    let cell = |rng: &mut Rng| {
        Cell::new(
            [0, 1, (1 << 31) - 1, usize::MAX][rng.usize(..4)],
            rng.usize(..2),
        )
    };
    let mut state = Large {
        at: Cell::new(0, 0),
        wide: 0,
        board: [[small(rng)]; 2],
        spare: None,
        signed: [None],
    };
    let mut states = HashSet::new();
    for _ in 0..50_000 {
        let before = state;
        match rng.u8(..8) {
            0 => state.at = cell(rng),
            1 => state.wide = rng.u128(..2) << rng.u32(..128),
            2 => state.board[rng.usize(..2)][0].pose = pose(rng),
            3 => state.board[1][0].pair = small(rng).pair,
            4 => state.board[0][0].gaps = small(rng).gaps,
            5 => state.board[1][0].numbered = small(rng).numbered,
            6 => state.spare = rng.bool().then(|| [cell(rng)]),
            _ => state.signed = [rng.bool().then(|| rng.i64(-1..1))],
        }
        assert_eq!(Large::__same(before, state), before == state);
        states.insert(state);
    }
    let keys: HashSet<u128> = states.iter().map(|&state| Large::__key(state)).collect();
    assert_eq!(keys.len(), states.len());
}

state!(
    struct Placed {
        at: Cell,
        rise: u8,
    }
);

#[test]
fn cells_never_share_a_key() {
    const { assert!(Placed::BITS <= 128) };
    let key = |row, col| {
        Placed::__key(Placed {
            at: Cell::new(row, col),
            rise: 1,
        })
    };
    let numbers = [0, 1, (1 << 31) - 1, usize::MAX - 1, usize::MAX];
    let keys: HashSet<u128> = numbers
        .iter()
        .flat_map(|&row| numbers.map(|col| key(row, col)))
        .collect();
    assert_eq!(keys.len(), 25);
    #[cfg(target_pointer_width = "64")]
    for far in [u32::MAX as usize, 1 << 32] {
        assert!(std::panic::catch_unwind(|| key(far, 0)).is_err());
        assert!(std::panic::catch_unwind(|| key(0, far)).is_err());
    }
}
