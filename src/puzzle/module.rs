//! Takes a game's rules from the module that the `puzzle` setting names.

use super::question::MoveNames;
use crate::grid::direction::Direction;
use core::marker::PhantomData;

/// Fills a generated module in which the user's is called `rules`. The generator writes each use of an item, with the
/// variables that come first, so that rustc's error for a wrong one shows a line that says what is wanted.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_module {
    (
        |$map:ident, $level:ident, $state:ident, $action:ident, $next:ident|
        $Level:ty, $State:ty, $Move:ty, $moves:expr, $make:expr, $start:expr, $step:expr, $won:expr,
        $cost:expr, $cell:expr, $words:expr,
    ) => {
        pub type __Level = $Level;
        type __TheirMove = $Move;
        pub type __State = $crate::__checked_state!($State);
        pub type __Move = <[__TheirMove; $crate::__private::copied::<__TheirMove>()] as $crate::__private::Array>::Item;
        const __LIST: &[__Move] = $moves;

        pub const fn __make($map: &$crate::Map) -> __Level {
            $make
        }

        pub const fn __start($level: &__Level) -> __State {
            $start
        }

        $crate::__puzzle_driver! {
            |$level, $state, $action, $next|
            step: $step,
            won: $won,
            cost: $crate::__puzzle_module!(or default $cost), $crate::__puzzle_module!(has cost),
            cell: $crate::__puzzle_module!(or default $cell), $crate::__puzzle_module!(has cell),
        }

        struct __Game;

        impl $crate::__private::Game for __Game {
            type Move = __Move;
            const MOVES: &'static [__Move] = __LIST;
        }

        pub const __NAMES: $crate::__private::MoveNames = {
            use $crate::__private::Unnamed as _;
            $crate::__private::MoveNames {
                words: $crate::__puzzle_module!(or default $words),
                ..$crate::__private::DirectionNames::<__Game>::KNOWN
            }
        };
    };
    // In an expression, a name from an inner block hides one from an outer block.
    (or default $use:expr) => {{
        use $crate::__private::defaults::*;
        {
            use self::rules::*;
            $use
        }
    }};
    // A function has no size, and the byte that it hides has.
    (has $item:ident) => {{
        let $item = 0u8;
        let _ = $item;
        {
            use self::rules::*;
            ::core::mem::size_of_val(&$item) == 0
        }
    }};
}

/// What stands for the optional items that a module lacks. The functions are never called.
pub mod defaults {
    use crate::grid::cell::Cell;

    pub const MOVE_NAMES: [&str; 0] = [];

    pub const fn cost<Level, State, Move>(_: &Level, _: State, _: Move) -> u32 {
        unreachable!()
    }

    pub const fn cell<Level, State>(_: &Level, _: State) -> Cell {
        unreachable!()
    }
}

/// Checks the type of a move, as `__checked_state` does that of a state.
pub const fn copied<T: Copy>() -> usize {
    1
}

pub trait Game {
    type Move: 'static;
    const MOVES: &'static [Self::Move];
}

/// `KNOWN` names a game's moves if they are directions. Otherwise the inherent const does not apply, and the trait's does.
pub struct DirectionNames<G>(PhantomData<G>);

impl<G: Game<Move = Direction>> DirectionNames<G> {
    pub const KNOWN: MoveNames = MoveNames {
        words: &[],
        directions: G::MOVES,
    };
}

pub trait Unnamed {
    const KNOWN: MoveNames = MoveNames {
        words: &[],
        directions: &[],
    };
}

impl<G> Unnamed for DirectionNames<G> {}
