//! The one binary heap, whose least key is on top. Its places count from 1.
//!
//! Each search keeps the entries in its own way, so these take how to read the key at a place, and how to move the entry at
//! that place into the hole. They are macros, since rustc's interpreter would pay for each call.

/// Moves `$hole` up to where an entry with this key belongs.
macro_rules! rise {
    ($hole:ident, $key:ident, |$above:ident| $key_above:expr, $fill:block) => {
        $crate::grid::macros::unrolled!(loop {
            let $above: usize = $hole >> 1u32;
            if $above == 0 || $key_above <= $key {
                break;
            }
            $fill
            $hole = $above;
        })
    };
}

/// Moves `$hole` down to where an entry with this key belongs, in a heap of `$len` entries.
macro_rules! sink {
    ($hole:ident, $len:ident, $key:ident, |$below:ident| $key_below:expr, $fill:block) => {
        $crate::grid::macros::unrolled!(loop {
            let mut $below: usize = $hole << 1u32;
            if $below > $len {
                break;
            }
            let mut least = $key_below;
            if $below < $len {
                $below += 1;
                match $key_below {
                    other if other < least => least = other,
                    _ => $below -= 1,
                }
            }
            if $key <= least {
                break;
            }
            $fill
            $hole = $below;
        })
    };
}

pub(crate) use {rise, sink};
