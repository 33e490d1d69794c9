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
        |$map:ident, $level:ident, $state:ident, $action:ident, $next:ident, $other:ident|
        $Level:ty, $State:ty, $Move:ty, $moves:expr, $make:expr, $start:expr, $step:expr, $key:expr, $won:expr,
        $cost:expr, $same:expr, $cell:expr, $words:expr,
    ) => {
        pub type __Level = $Level;
        type __TheirState = $State;
        type __TheirMove = $Move;
        pub type __State = <[__TheirState; $crate::__private::copied::<__TheirState>()] as $crate::__private::Array>::Item;
        pub type __Move = <[__TheirMove; $crate::__private::copied::<__TheirMove>()] as $crate::__private::Array>::Item;
        const __LIST: &[__Move] = $moves;

        pub const fn __make($map: &$crate::Map) -> __Level {
            $make
        }

        pub const fn __start($level: &__Level) -> __State {
            $start
        }

        $crate::__puzzle_driver! {
            |$level, $state, $action, $next, $other|
            step: $step,
            key: $key,
            won: $won,
            cost: $crate::__puzzle_module!(or default $cost), $crate::__puzzle_module!(has cost),
            same: $crate::__puzzle_module!(or default $same), $crate::__puzzle_module!(has same),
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

    pub const fn same<State>(_: State, _: State) -> bool {
        unreachable!()
    }

    pub const fn cell<Level, State>(_: &Level, _: State) -> Cell {
        unreachable!()
    }
}

/// The length of an array from which `Array` takes the type back. For a type that is not `Copy` this is the one error,
/// since rustc says no more of a type that it could not work out.
pub const fn copied<T: Copy>() -> usize {
    1
}

pub trait Array {
    type Item;
}

impl<T> Array for [T; 1] {
    type Item = T;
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
