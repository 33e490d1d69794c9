//! Loops and early returns for `const fn`s, which have no `for`, no `?` and no `Ord::min`.
//!
//! None of them makes a call. rustc interprets unoptimised code, so it inlines nothing, and it counts every call and
//! loop turn toward a limit (see `limits`).

/// A `for` loop over a range of numbers, or over a slice.
macro_rules! each {
    (for $item:pat_param in $($rest:tt)+) => { $crate::grid::macros::each!(@ $item, [] $($rest)+) };
    (@ $item:pat_param, [$first:tt .. $($end:tt)+] $body:block) => {{
        let mut next = $first;
        let end = $($end)+;
        while next < end {
            let $item = next;
            next += 1;
            $body
        }
    }};
    (@ $item:pat_param, [$($slice:tt)+] $body:block) => {{
        let mut rest: &[_] = $($slice)+;
        while let [first, later @ ..] = rest {
            let $item = first;
            rest = later;
            $body
        }
    }};
    (@ $item:pat_param, [$($head:tt)*] $token:tt $($rest:tt)+) => {
        $crate::grid::macros::each!(@ $item, [$($head)* $token] $($rest)+)
    };
}

/// A loop that runs its body four times, or twice, in each turn that rustc counts. The body must not `continue`.
macro_rules! unrolled {
    (loop $body:block) => {
        loop { $body $body $body $body }
    };
    (twice loop $body:block) => {
        loop { $body $body }
    };
    (while ($more:expr) $body:block) => {
        if $more {
            $crate::grid::macros::unrolled!(loop {
                $body
                if $more {} else { break }
            })
        }
    };
    (for $index:ident in $first:tt .. $($rest:tt)+) => {{
        let mut $index = $first;
        $crate::grid::macros::unrolled!(@ $index [] $($rest)+)
    }};
    (@ $index:ident [$($end:tt)+] $body:block) => {{
        let end = $($end)+;
        $crate::grid::macros::unrolled!(while ($index < end) { $body $index += 1; })
    }};
    (@ $index:ident [$($end:tt)*] $token:tt $($rest:tt)+) => {
        $crate::grid::macros::unrolled!(@ $index [$($end)* $token] $($rest)+)
    };
}

/// `?` for a `Result`.
macro_rules! try_ok {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// `?` for an `Option`.
macro_rules! try_some {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return None,
        }
    };
}

/// The lesser of two numbers.
macro_rules! min {
    ($one:expr, $other:expr) => {{
        let one = $one;
        let other = $other;
        if one < other { one } else { other }
    }};
}

/// The greater of two numbers.
macro_rules! max {
    ($one:expr, $other:expr) => {{
        let one = $one;
        let other = $other;
        if one > other { one } else { other }
    }};
}

pub(crate) use {each, max, min, try_ok, try_some, unrolled};
