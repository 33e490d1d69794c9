//! The place of a lone bit, without the call that `trailing_zeros` costs rustc.

use crate::grid::each;

/// Each power of two up to 2¹²⁷ leaves another remainder by this prime.
pub const PRIME: u128 = 131;
pub const LOGARITHMS: &[u8; PRIME as usize] = &{
    let mut logarithms = [0; PRIME as usize];
    each!(for power in 0..u128::BITS {
        logarithms[((1 << power) % PRIME) as usize] = power as u8;
    });
    logarithms
};

/// The exponent of a power of two.
macro_rules! logarithm {
    ($power:expr) => {{
        use $crate::search::logarithm::{LOGARITHMS, PRIME};
        LOGARITHMS[($power % PRIME) as usize]
    }};
}

pub(super) use logarithm;
