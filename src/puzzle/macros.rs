/// Proves a level by a game's own rules: it searches the states that the game's `const fn`s lead to while rustc runs.
///
/// ```
/// // The litres in a jug of 3 and a jug of 5.
/// constmaze::state!(struct Jugs(u8, u8));
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Act { Fill, Empty, Pour }
///
/// const fn step(Jugs(small, large): Jugs, act: Act) -> Option<Jugs> {
///     let poured = if large < 3 - small { large } else { 3 - small };
///     Some(match act {
///         Act::Fill => Jugs(small, 5),
///         Act::Empty => Jugs(0, large),
///         Act::Pour => Jugs(small + poured, large - poured),
///     })
/// }
/// const fn won(Jugs(_, large): Jugs) -> bool { large == 4 }
///
/// constmaze::puzzle!(mod jugs {
///     state: Jugs = Jugs(0, 0),
///     moves: Act = [Act::Fill, Act::Empty, Act::Pour],
///     step: step,
///     won: won,
///     max-steps: 6,
/// });
///
/// fn main() {
///     assert_eq!((jugs::STEPS, jugs::MOVES[0]), (6, Act::Fill));
/// }
/// ```
///
/// The [guide][crate::guide::puzzles] has the options, and the same for maze files.
#[macro_export]
macro_rules! puzzle {
    ($(#[$attr:meta])* $vis:vis mod $name:ident {
        state: $State:ty, levels: { $($level:ident = $start:expr),* $(,)? }, $($rest:tt)*
    }) => {
        $crate::__puzzle_levels!($(#[$attr])* $vis mod $name: $State { $($level = $start),* } { $($rest)* });
    };
    ($(#[$attr:meta])* $vis:vis mod $name:ident {
        state: $State:ty = $start:expr, moves: $Move:ty = [$($each:expr),+ $(,)?], $($rest:tt)*
    }) => {
        $crate::__puzzle!($(#[$attr])* $vis mod $name, $State = $start, $Move = [$($each),+], [$(::core::stringify!($each)),+], $($rest)*);
    };
    ($(#[$attr:meta])* $vis:vis mod $name:ident {
        state: $State:ty = $start:expr, moves: $Move:ty = $moves:expr, $($rest:tt)*
    }) => {
        $crate::__puzzle!($(#[$attr])* $vis mod $name, $State = $start, $Move = $moves, [], $($rest)*);
    };
}

/// A module that holds a puzzle for each level.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_levels {
    ($(#[$attr:meta])* $vis:vis mod $name:ident: $State:ty { $($level:ident = $start:expr),* } $rules:tt) => {
        $(#[$attr])*
        #[doc = "Levels under one set of rules."]
        $vis mod $name {
            use super::*;
            $($crate::__puzzle_levels!(@ $level: $State = $start, $rules);)*
        }
    };
    (@ $level:ident: $State:ty = $start:expr, { $($rest:tt)* }) => {
        $crate::puzzle!(pub mod $level { state: $State = $start, $($rest)* });
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle {
    ($(#[$attr:meta])* $vis:vis mod $name:ident, $State:ty = $start:expr, $Move:ty = $moves:expr, $names:expr, step: $step:expr, key: $($rest:tt)*) => {
        ::core::compile_error!(
            "puzzle! takes no `key` and no `same`, since it compares states itself: take them out\n\
            note: unless the state is an integer, `bool`, `Cell` or `Direction`, declare it like this: \
            `constmaze::state!(struct State { at: Cell, rise: u8 });`"
        );
    };
    (
        $(#[$attr:meta])* $vis:vis mod $name:ident, $State:ty = $start:expr, $Move:ty = $moves:expr, $names:expr,
        step: $step:expr, won: $won:expr $(, $($options:tt)*)?
    ) => {
        $(#[$attr])*
        #[doc = "A puzzle, and its answer."]
        #[allow(long_running_const_eval, private_interfaces)]
        $vis mod $name {
            use $crate::__private as m;

            // A module of its own, where the user's names do not meet the generated ones.
            mod input {
                use super::super::*;

                type __Level = ();
                pub type __State = $crate::__checked_state!($State);
                pub type __Move = $Move;
                pub const __START: __State = $start;
                const __LIST: &[$Move] = &$moves;
                pub const __QUESTION: $crate::__private::Question = {
                    let mut question = $crate::__private::Question::in_macro(::core::stringify!($name), ::core::file!(), ::core::line!(), &$names);
                    $crate::__puzzle_options!(question $($($options)*)?);
                    question
                };

                $crate::__puzzle_driver! {
                    |_level, state, action, next|
                    step: $step(state, action),
                    won: $won(next),
                    cost: $crate::__puzzle_optional!(cost [(state, action) 1] $($($options)*)?),
                    $crate::__puzzle_optional!(cost [] $($($options)*)?),
                    lost: $crate::__puzzle_optional!(lost [(next) false] $($($options)*)?),
                    $crate::__puzzle_optional!(lost [] $($($options)*)?),
                    cell: {
                        let _ = state;
                        $crate::Cell::new(0, 0)
                    },
                    false,
                }
            }

            /// Room for one state. A buffer is an array or a `Vec` of `Slot::EMPTY`.
            pub type Slot = input::__Slot;

            /// The shortest moves that win from any state. The error is `NoRoute`, `BufferTooSmall` or `CostOverflow`.
            pub const fn solve(from: input::__State, buffer: &mut [Slot]) -> input::__Solved<'_> {
                input::__solve(&(), from, buffer)
            }

            /// Holds the puzzle to its rules now, as the compiler does, and gives its solution if it has one.
            pub const fn check(buffer: &mut [Slot]) -> input::__Checked<'_> {
                input::__check(&(), input::__START, &input::__QUESTION, buffer)
            }

            $crate::__puzzle_proof!([solved] $($($options)*)?);
        }
    };
}

/// Looks for `cost` or `lost` among the options. Given `[(arguments) default]` it is the call, and given `[]` whether
/// there is one.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_optional {
    ($wanted:ident []) => { false };
    ($wanted:ident [$arguments:tt $default:expr]) => { $default };
    (cost $call:tt cost: $rule:expr $(, $($rest:tt)*)?) => { $crate::__puzzle_optional!(@ $call $rule) };
    (lost $call:tt lost: $rule:expr $(, $($rest:tt)*)?) => { $crate::__puzzle_optional!(@ $call $rule) };
    (@ [] $rule:expr) => { true };
    (@ [$arguments:tt $default:expr] $rule:expr) => { $rule $arguments };
    ($wanted:ident $call:tt $($key:ident)-+ : $value:expr $(, $($rest:tt)*)?) => {
        $crate::__puzzle_optional!($wanted $call $($($rest)*)?)
    };
}

/// Applies the options of a `puzzle!`, one at a time.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_options {
    ($it:ident) => {};
    ($it:ident $($key:ident)-+ : $value:tt $(, $($rest:tt)*)?) => {
        $crate::__puzzle_options!(@ $it $($key)+ = $value);
        $crate::__puzzle_options!($it $($($rest)*)?);
    };
    ($it:ident $($key:ident)-+ : $value:expr $(, $($rest:tt)*)?) => {
        $crate::__puzzle_options!($it $($key)-+ : ($value) $(, $($rest)*)?);
    };
    (@ $it:ident cost = $value:tt) => {};
    (@ $it:ident lost = $value:tt) => {};
    (@ $it:ident embed = true) => {};
    (@ $it:ident embed = false) => {};
    (@ $it:ident solvable = "any") => { $it.rules.solvable = $crate::__private::Solvable::Any };
    (@ $it:ident solvable = true) => { $it.rules.solvable = $crate::__private::Solvable::Yes };
    (@ $it:ident solvable = false) => { $it.rules.solvable = $crate::__private::Solvable::No };
    (@ $it:ident unique = $value:expr) => { $it.rules.unique = $value };
    (@ $it:ident $(never stuck)? $(never_stuck)? = $value:expr) => { $it.rules.never_stuck = $value };
    (@ $it:ident $(min steps)? $(min_steps)? = $value:expr) => { $it.rules.min_steps = $crate::__private::bound($value as u128) };
    (@ $it:ident $(max steps)? $(max_steps)? = $value:expr) => { $it.rules.max_steps = $crate::__private::bound($value as u128) };
    (@ $it:ident $(max states)? $(max_states)? = $value:expr) => { $it.max_states = $crate::__private::bound($value as u128) };
    (@ $it:ident $($key:ident)+ = $value:tt) => {
        ::core::compile_error!(::core::concat!(
            "puzzle! does not take `", ::core::stringify!($($key)-+ : $value), "`. Its options are cost, lost, max-states, ",
            "solvable, unique, min-steps, max-steps, never-stuck and embed"
        ))
    };
}

/// The search inside rustc, and the consts that exist only where the puzzle must be solvable.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_proof {
    ([solved]) => {
        $crate::__puzzle_proof!(@);
        /// The number of moves in the shortest solution.
        pub const STEPS: usize = PROOF.steps();
        /// Its cost.
        pub const COST: u32 = PROOF.cost();
        /// The shortest solution. Of several, it is the first in the order of `moves`.
        pub const MOVES: [input::__Move; PROOF.count()] = m::pick(&PLACES, input::__MOVES);
        static PLACES: [u32; PROOF.count()] = if PROOF.is_whole() {
            PROOF.places()
        } else {
            input::__prove::<CAPACITY, { PROOF.count() }>(&(), input::__START, &input::__QUESTION).places()
        };
    };
    ([judged]) => {
        $crate::__puzzle_proof!(@);
        const _: usize = PROOF.steps();
    };
    (@) => {
        const CAPACITY: usize = input::__QUESTION.capacity();
        static PROOF: m::Proof<{ m::USUAL_STEPS }> = input::__prove::<CAPACITY, { m::USUAL_STEPS }>(&(), input::__START, &input::__QUESTION);
    };
    ([$kind:ident] embed: false $(, $($rest:tt)*)?) => {};
    ([$kind:ident] solvable: $(false)? $("any")? $(, $($rest:tt)*)?) => {
        $crate::__puzzle_proof!([judged] $($($rest)*)?);
    };
    ([$kind:ident] $($key:ident)-+ : $value:tt $(, $($rest:tt)*)?) => {
        $crate::__puzzle_proof!([$kind] $($($rest)*)?);
    };
    ([$kind:ident] $($key:ident)-+ : $value:expr $(, $($rest:tt)*)?) => {
        $crate::__puzzle_proof!([$kind] $($($rest)*)?);
    };
}
