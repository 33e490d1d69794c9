//! Takes a game's rules from the module that the `puzzle` setting names.

use super::question::MoveNames;
use crate::grid::Direction;
use core::marker::PhantomData;

/// Fills a generated module in which the user's is called `rules`. The generator writes each use of an item, with the
/// variables that come first, so that rustc's error for a wrong one shows a line that says what is wanted.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_module {
    (
        |$map:ident, $level:ident, $state:ident, $action:ident, $next:ident|
        $Level:ty, $State:ty, $Move:ty, $moves:expr, $make:expr, $start:expr, $step:expr, $won:expr,
        $cost:expr, $move_cost:expr, $lost:expr, $cell:expr, $words:expr, $path:literal,
    ) => {
        pub type __Level = $Level;
        type __TheirMove = $Move;
        pub type __State = $crate::__checked_state!($State);
        pub type __Move = <[__TheirMove; $crate::__private::copied::<__TheirMove>()] as $crate::__private::Array>::Item;
        const __LIST: &[__Move] = $moves;

        const __HAS_COST: bool = $crate::__puzzle_module!(has cost);
        const __MOVE_COST: u32 = $crate::__puzzle_module!(or default $move_cost);
        const _: () = {
            // It is not evaluated where the state's type is wrong, since that error gives the whole upgrade.
            let _: ::core::option::Option<__State> = ::core::option::Option::None;
            match (__HAS_COST, $crate::__puzzle_module!(has MOVE_COST)) {
                (false, false) => ::core::panic!("{}", ::core::concat!(
                    "the rules in `", $path, "` do not say what a move costs\n\
                    help: if every move costs the same, add `pub const MOVE_COST: u32 = 1;`\n\
                    help: otherwise add `pub const fn cost(level: &Level, state: State, action: Move) -> u32`, \
                    or check that yours is `pub` and spelt so"
                )),
                (true, true) => ::core::panic!("{}", ::core::concat!(
                    "the rules in `", $path, "` have both `cost` and `MOVE_COST`\nhelp: take out the one that is not meant"
                )),
                _ => {}
            }
        };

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
            cost: if __HAS_COST { $crate::__puzzle_module!(or default $cost) } else { __MOVE_COST },
            __HAS_COST || __MOVE_COST != 1,
            lost: $crate::__puzzle_module!(or default $lost), $crate::__puzzle_module!(has lost),
            cell: $crate::__puzzle_module!(or default $cell), $crate::__puzzle_module!(has cell),
        }

        struct __Game;

        impl $crate::__private::HasMoves for __Game {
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
    // No function and no number has the size of the array that it hides.
    (has $item:ident) => {{
        let $item = [0u8; 3];
        let _ = $item;
        {
            use self::rules::*;
            ::core::mem::size_of_val(&$item) != 3
        }
    }};
}

/// What stands for the optional items that a module lacks. The functions are never called.
pub mod defaults {
    use crate::grid::cell::Cell;

    pub const MOVE_COST: u32 = 1;
    pub const MOVE_NAMES: [&str; 0] = [];

    pub const fn cost<Level, State, Move>(_: &Level, _: State, _: Move) -> u32 {
        unreachable!()
    }

    pub const fn lost<Level, State>(_: &Level, _: State) -> bool {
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

pub trait HasMoves {
    type Move: 'static;
    const MOVES: &'static [Self::Move];
}

/// `KNOWN` names a game's moves if they are directions. Otherwise the inherent const does not apply, and the trait's does.
pub struct DirectionNames<G>(PhantomData<G>);

impl<G: HasMoves<Move = Direction>> DirectionNames<G> {
    pub const KNOWN: MoveNames = MoveNames::new(&[], G::MOVES);
}

pub trait Unnamed {
    const KNOWN: MoveNames = MoveNames::new(&[], &[]);
}

impl<G> Unnamed for DirectionNames<G> {}
