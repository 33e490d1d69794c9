//! The types that a const puzzle's state may have, and the key by which the search finds each state again.
//!
//! A state of up to 128 bits is its own key. The key of a larger one is a hash, and the search then compares every field.

use crate::grid::{Cell, Direction};
use core::marker::PhantomData;

/// Declares the state of a [puzzle][crate::guide::puzzles], so that the search compares every field of it.
///
/// It takes a struct or an enum, and derives `Clone`, `Copy`, `Debug`, `PartialEq`, `Eq` and `Hash` for it. A field is an
/// integer, a `bool`, a [`Cell`], a [`Direction`], a type that this macro declared, or an array or an `Option` of those.
///
/// ```
/// use constmaze::{Cell, state};
///
/// state!(pub enum Pose { Standing, Rising(u8) });
/// state!(pub struct State { at: Cell, pose: Pose, crates: [Option<Cell>; 2] });
///
/// let start = State { at: Cell::new(0, 0), pose: Pose::Standing, crates: [None; 2] };
/// assert_ne!(start, State { pose: Pose::Rising(2), ..start });
/// ```
#[macro_export]
macro_rules! state {
    ($(#[$attr:meta])* $vis:vis struct $name:ident { $($fields:tt)* }) => {
        $crate::state!(@ $(#[$attr])* $vis struct $name { $($fields)* });
        $crate::__state_key!($name + 0; [$name] { $($fields)* });
    };
    ($(#[$attr:meta])* $vis:vis struct $name:ident ($($fields:tt)*) $(;)?) => {
        $crate::state!(@ $(#[$attr])* $vis struct $name($($fields)*););
        $crate::__state_key!($name + 0; [$name] { $($fields)* });
    };
    ($(#[$attr:meta])* $vis:vis enum $name:ident {
        $($(#[$own:meta])* $variant:ident $(($($unnamed:tt)*))? $({ $($named:tt)* })? $(= $number:expr)?),+ $(,)?
    }) => {
        $crate::state!(@ $(#[$attr])* $vis enum $name {
            $($(#[$own])* $variant $(($($unnamed)*))? $({ $($named)* })? $(= $number)?),+
        });
        const _: () = {
            enum __Variant { $($variant),+ }
            const __BITS: u32 = [$(__Variant::$variant),+].len().next_power_of_two().ilog2();
            $crate::__state_key!($name + __BITS; $([$name::$variant] { $($($unnamed)*)? $($($named)*)? } __Variant::$variant),+);
        };
    };
    (@ $item:item) => {
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
        #[derive(::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        $item
    };
}

/// Makes a type `Keyed`, given the path and the fields of each variant. An enum also gives each variant's number, and the
/// bits that a number takes.
///
/// That number goes into the key after the fields, as does the bit that says whether an `Option` has a value. A key can
/// therefore be read back from its lowest bit, so two states never share one.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_key {
    ($name:ident + $bits:expr; $([$($path:tt)+] { $($fields:tt)* } $($number:expr)?),+) => {
        impl $crate::__private::Keyed for $name {
            type Packer = Self;
            const BITS: u32 = {
                let mut bits: u32 = 0;
                $($crate::__state_fields!([bits bits] $($fields)*);)+
                bits += $bits;
                bits
            };
        }

        #[doc(hidden)]
        #[allow(irrefutable_let_patterns)]
        impl $name {
            pub const fn __key(state: Self) -> u128 {
                let mut key: u128 = 0;
                match state {$(
                    $($path)+ { .. } if const { <Self as $crate::__private::Keyed>::BITS <= 128 } => {
                        $crate::__state_fields!([put pack key state $($path)+] $($fields)*);
                        $($crate::__state_field!(pack key, $number as u128, $bits);)?
                    }
                    $($path)+ { .. } => {
                        $crate::__state_fields!([put mix key state $($path)+] $($fields)*);
                        $($crate::__state_field!(mix key, $number as u128, $bits);)?
                    }
                )+}
                key
            }

            pub const fn __same(one: Self, other: Self) -> bool {
                match one {$($($path)+ { .. } => {
                    let $($path)+ { .. } = other else { return false };
                    $crate::__state_fields!([same one other $($path)+] $($fields)*);
                })+}
                true
            }
        }
    };
}

/// Does a job for each field. After `@` stand the names of the next fields, which are numbers until a field has a name.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_fields {
    ([$($job:tt)+] $($fields:tt)*) => { $crate::__state_fields!(@ [0 1 2 3 4 5 6 7 8 9 10 11] [$($job)+] $($fields)*) };
    (@ $names:tt $job:tt) => {};
    (@ $names:tt $job:tt $(#[$attr:meta])* $vis:vis $name:ident : $($rest:tt)*) => { $crate::__state_fields!(@ [$name] $job $($rest)*) };
    // A type that is matched as `ty` can no longer be looked into, so that comes last.
    (@ $names:tt $job:tt $(#[$attr:meta])* $vis:vis [$($array:tt)+] $(, $($rest:tt)*)?) => { $crate::__state_fields!(of [$($array)+] $names $job $($($rest)*)?) };
    (@ $names:tt $job:tt $(#[$attr:meta])* $vis:vis Option<$kind:tt> $(, $($rest:tt)*)?) => { $crate::__state_fields!(of (Option<$kind>) $names $job $($($rest)*)?) };
    (@ $names:tt $job:tt $(#[$attr:meta])* $vis:vis Option<$kind:ty> $(, $($rest:tt)*)?) => { $crate::__state_fields!(of (Option<$kind>) $names $job $($($rest)*)?) };
    (@ $names:tt $job:tt $(#[$attr:meta])* $vis:vis $kind:ident $(, $($rest:tt)*)?) => { $crate::__state_fields!(of $kind $names $job $($($rest)*)?) };
    (@ $names:tt $job:tt $(#[$attr:meta])* $vis:vis $kind:ty $(, $($rest:tt)*)?) => { $crate::__state_fields!(of $kind $names $job $($($rest)*)?) };

    (of $kind:tt [$name:tt $($names:tt)*] $job:tt $($rest:tt)*) => {{
        $crate::__state_fields!(do $job $name $kind);
        $crate::__state_fields!(@ [$($names)*] $job $($rest)*);
    }};
    (do [bits $sum:ident] $name:tt $kind:tt) => { $sum += $crate::__state_field!([bits] $kind) };
    (do [put $how:ident $key:ident $state:ident $($path:tt)+] $name:tt $kind:tt) => {
        if let $($path)+ { $name: value, .. } = $state { $crate::__state_field!([put $how $key value] $kind); }
    };
    (do [same $one:ident $other:ident $($path:tt)+] $name:tt $kind:tt) => {
        if let $($path)+ { $name: one, .. } = $one && let $($path)+ { $name: other, .. } = $other {
            $crate::__state_field!([same one other] $kind);
        }
    };
}

/// For a value of one type: its `bits`, the code to `put` it into a key, or the code that returns unless two are the `same`.
#[doc(hidden)]
#[macro_export]
macro_rules! __state_field {
    (pack $key:ident, $number:expr, $bits:expr) => { $key = $key << const { $bits % 128 } | $number };
    // The key stays below a prime of 64 bits, so the product fits. `wrapping_mul` would cost rustc a call.
    (mix $key:ident, $number:expr, $bits:expr) => { $key = ($key * 0x9e37_79b9_7f4a_7c15 ^ $number) % 0xc2b2_ae3d_27d4_eb4f };

    ([bits] [$kind:tt; $len:expr]) => { ($len as u32) * $crate::__state_field!([bits] $kind) };
    ([put $how:ident $key:ident $array:ident] [$kind:tt; $len:expr]) => {{
        let mut rest: &[_] = &$array;
        while let &[value, ref later @ ..] = rest {
            $crate::__state_field!([put $how $key value] $kind);
            rest = later;
        }
    }};
    ([same $ones:ident $others:ident] [$kind:tt; $len:expr]) => {{
        let mut rest: (&[_], &[_]) = (&$ones, &$others);
        while let (&[one, ref ones @ ..], &[other, ref others @ ..]) = rest {
            $crate::__state_field!([same one other] $kind);
            rest = (ones, others);
        }
    }};
    // These make one token of an array's element type.
    ($job:tt [Option<$kind:tt>; $len:expr]) => { $crate::__state_field!($job [(Option<$kind>); $len]) };
    ($job:tt [Option<$kind:ty>; $len:expr]) => { $crate::__state_field!($job [(Option<$kind>); $len]) };
    ($job:tt [$kind:ty; $len:expr]) => { $crate::__state_field!($job [$kind; $len]) };

    ([bits] (Option<$kind:tt>)) => { 1 + $crate::__state_field!([bits] $kind) };
    ([put $how:ident $key:ident $option:ident] (Option<$kind:tt>)) => {
        if let ::core::option::Option::Some(value) = $option {
            $crate::__state_field!([put $how $key value] $kind);
            $crate::__state_field!($how $key, 1, 1);
        } else {
            $crate::__state_field!($how $key, 0, 1);
        }
    };
    ([same $one:ident $other:ident] (Option<$kind:tt>)) => {
        match ($one, $other) {
            (::core::option::Option::Some(one), ::core::option::Option::Some(other)) => $crate::__state_field!([same one other] $kind),
            (::core::option::Option::None, ::core::option::Option::None) => {}
            _ => return false,
        }
    };

    ([bits] $kind:ty) => { <$crate::__checked_state!($kind) as $crate::__private::Keyed>::BITS };
    ([put $how:ident $key:ident $value:ident] $kind:tt) => {
        $crate::__state_field!($how $key, $crate::__state_field!([key $value] $kind), $crate::__state_field!([bits] $kind))
    };
    // The commonest types make no call.
    ([key $value:ident] $(bool)? $(u8)? $(u16)? $(u32)? $(u64)? $(usize)?) => { $value as u128 };
    ([key $value:ident] $kind:ty) => { <$crate::__checked_state!($kind) as $crate::__private::Keyed>::Packer::__key($value) };
    ([same $one:ident $other:ident] $(bool)? $(u8)? $(u16)? $(u32)? $(u64)? $(usize)?) => { if $one != $other { return false } };
    ([same $one:ident $other:ident] $kind:ty) => { if !<$crate::__checked_state!($kind) as $crate::__private::Keyed>::Packer::__same($one, $other) { return false } };
}

/// The type itself, if it is `Keyed`. Otherwise this is the one error, since rustc says no more of a type that it could not
/// work out.
#[doc(hidden)]
#[macro_export]
macro_rules! __checked_state {
    ($kind:ty) => {
        <[$kind; $crate::__private::keyed::<$kind>()] as $crate::__private::Array>::Item
    };
}

/// The length of the array from which `Array` takes a type back.
pub const fn keyed<T: Keyed>() -> usize {
    1
}

pub trait Array {
    type Item;
}

impl<T> Array for [T; 1] {
    type Item = T;
}

/// A type that a state may have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a puzzle's state, since the search could not compare all of it",
    label = "not declared by `state!`",
    note = "declare a struct or an enum inside the macro, which derives its traits: `constmaze::state!(pub struct State {{ at: Cell, rise: u8 }});`",
    note = "a field is an integer, `bool`, `Cell`, `Direction` or a declared type, or an array or an `Option` of those, written out",
    note = "the rules then need no `key` and no `same`, and a module without `cost` needs `pub const MOVE_COST: u32 = 1;`"
)]
pub trait Keyed: Copy {
    /// The type that has the functions `__key` and `__same`. A `const fn` cannot call those of a trait.
    type Packer;
    const BITS: u32;
}

/// The `Packer` of a type that `state!` did not declare.
pub struct Packer<T>(PhantomData<T>);

/// Implements `Keyed` for types that are their own key, given the unsigned type of as many bits.
macro_rules! whole {
    ($($kind:ty as $unsigned:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Keyed for $kind {
            type Packer = Packer<Self>;
            const BITS: u32 = <$unsigned>::BITS;
        }

        impl Packer<$kind> {
            pub const fn __key(state: $kind) -> u128 {
                state as $unsigned as u128
            }

            pub const fn __same(one: $kind, other: $kind) -> bool {
                one as $unsigned == other as $unsigned
            }
        }
    )*};
}

whole!(u8 as u8, u16 as u16, u32 as u32, u64 as u64, u128 as u128);
whole!(i8 as u8, i16 as u16, i32 as u32, i64 as u64, i128 as u128);
whole!(usize as usize, isize as usize);
whole!(bool as u8, Direction as u8);

#[diagnostic::do_not_recommend]
impl Keyed for Cell {
    type Packer = Packer<Self>;
    const BITS: u32 = 64;
}

impl Packer<Cell> {
    /// A row or a column has 32 bits and a sign, so that `usize::MAX` and what has wrapped below 0 fit too. With 64 each, no
    /// struct that has a cell would be its own key.
    pub const fn __key(Cell { row, col }: Cell) -> u128 {
        assert!(
            row as i32 as usize == row && col as i32 as usize == col,
            "a `Cell` in a state may have rows and columns below 2³¹, or `usize::MAX`: keep larger numbers in a `u64`"
        );
        (row as u32 as u128) << 32 | col as u32 as u128
    }

    pub const fn __same(one: Cell, other: Cell) -> bool {
        one.row == other.row && one.col == other.col
    }
}
