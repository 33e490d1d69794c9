//! What is asked of a puzzle by the options of `puzzle!`.

use crate::grid::spec::Rules;

/// No search within rustc's count meets more states than this, so no more room is made.
const MOST_EMBEDDED: u64 = 1 << 20;

pub struct Question {
    pub(super) name: &'static str,
    pub(super) file: &'static str,
    pub(super) line: u32,
    pub(super) moves: &'static [&'static str],
    /// Each option of `puzzle!` sets the field of its name.
    pub max_states: u32,
    pub rules: Rules,
}

impl Question {
    pub const DEFAULT_STATES: u32 = if usize::BITS > 16 { 100_000 } else { 256 };

    /// `words` has the source of each move, where the list is written out.
    pub const fn in_macro(
        name: &'static str,
        file: &'static str,
        line: u32,
        words: &'static [&'static str],
    ) -> Self {
        Self {
            name,
            file,
            line,
            moves: words,
            max_states: Self::DEFAULT_STATES,
            rules: Rules::DEFAULT,
        }
    }

    /// The most slots that rustc is to make.
    pub const fn room(&self) -> usize {
        if self.max_states as u64 > MOST_EMBEDDED {
            MOST_EMBEDDED as usize
        } else {
            self.max_states as usize
        }
    }
}
