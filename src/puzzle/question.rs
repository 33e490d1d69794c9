//! What is asked of a puzzle, by the options of `puzzle!` or by the settings of a maze file.

use crate::grid::{Direction, Lines, Rules, Spec, min};

/// No search within rustc's count meets more states than this, so no more room is made.
const MOST_EMBEDDED: u64 = 1 << 20;

pub struct Question {
    pub(super) name: &'static str,
    pub(super) place: Place,
    pub(super) moves: MoveNames,
    /// Each option of `puzzle!` sets the field of its name.
    pub max_states: u32,
    pub rules: Rules,
}

#[allow(clippy::large_enum_variant, reason = "there is no allocator")]
pub(super) enum Place {
    /// The file and the line of a `puzzle!`.
    Macro(&'static str, u32),
    File(Spec<'static>),
}

/// What a message calls the moves. Those that neither list has go by their places.
#[derive(Clone, Copy)]
pub struct MoveNames {
    pub words: &'static [&'static str],
    pub directions: &'static [Direction],
}

impl MoveNames {
    pub(crate) const fn new(
        words: &'static [&'static str],
        directions: &'static [Direction],
    ) -> Self {
        Self { words, directions }
    }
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
            place: Place::Macro(file, line),
            moves: MoveNames::new(words, &[]),
            max_states: Self::DEFAULT_STATES,
            rules: Rules::DEFAULT,
        }
    }

    /// It leaves the line numbers out, so that rustc keeps a level's proof when the levels above it in its file grow.
    pub const fn in_file(
        name: &'static str,
        mut spec: Spec<'static>,
        moves: MoveNames,
        max_states: u32,
    ) -> Self {
        if !matches!(spec.source.lines, Lines::Editor(..)) {
            spec.source.lines = Lines::None;
        }
        Self {
            name,
            place: Place::File(spec),
            moves,
            max_states,
            rules: spec.rules,
        }
    }

    /// The most slots that rustc is to make.
    pub const fn capacity(&self) -> usize {
        min!(self.max_states as u64, MOST_EMBEDDED) as usize
    }
}
