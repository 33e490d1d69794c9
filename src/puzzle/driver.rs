//! The loop that calls a game's rules, and the searches that are built on it. `puzzle!` and maze files share them.

/// Makes `__solve`, `__check` and `__prove`, in a module that has `__Level`, `__State`, `__Move` and the slice `__LIST`.
///
/// It takes a call of each rule, written with the variables that come first, and whether the optional ones are given.
/// Each call stands in one place, so that a function of the wrong type gives one error, and in no wrapper, since rustc
/// inlines nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_driver {
    (
        |$level:ident, $state:ident, $action:ident, $next:ident|
        step: $step:expr, won: $won:expr,
        cost: $cost:expr, $is_priced:expr, lost: $lost:expr, $can_lose:expr, cell: $cell:expr, $has_cells:expr $(,)?
    ) => {
        pub const __COUNT: usize = __LIST.len();
        pub const __MOVES: &[__Move; __COUNT] = match __LIST.first_chunk() {
            ::core::option::Option::Some(moves) if __COUNT > 0 => moves,
            _ => ::core::panic!("a puzzle needs at least one move"),
        };
        pub type __Slot = $crate::puzzle::Slot<__State, __COUNT>;
        pub type __Solution<'b> = $crate::puzzle::Solution<'b, __State, __Move, __COUNT>;
        pub type __Solved<'b> = ::core::result::Result<__Solution<'b>, $crate::Error>;
        pub type __Checked<'b> = ::core::result::Result<::core::option::Option<__Solution<'b>>, $crate::puzzle::Failure>;
        type __Search<'b> = $crate::__private::Search<'b, __State, __COUNT>;
        type __Packer = <__State as $crate::__private::Keyed>::Packer;
        const __IS_PRICED: bool = $is_priced;
        const __CAN_LOSE: bool = $can_lose;

        /// Tries the moves of each state that the search asks for.
        const fn __explore($level: &__Level, mut $state: __State, search: &mut __Search<'_>) {
            use ::core::option::Option::Some;
            use $crate::__private::LAST;
            let (moves, count, buckets) = (__MOVES, __COUNT, search.buckets);
            let (is_priced, can_lose, keeps_edges) = (__IS_PRICED, __CAN_LOSE, search.keeps_edges());
            let is_plain = !(is_priced || keeps_edges);
            let key_is_hash = <__State as $crate::__private::Keyed>::BITS > 128;
            // The state's place, the end of its batch, and the depth that it leads to.
            let (mut from, mut end, mut depth) = (0, 0, 0);
            // The start is taken as if the last move had led to it.
            let mut is_start = search.len == 0 && search.capacity > 0;
            let mut place = count - is_start as usize;
            loop {
                while place < count {
                    let $action = moves[place];
                    let moved: ::core::option::Option<__State> = if is_start { Some($state) } else { $step };
                    if let Some($next) = moved {
                        let key: u128 = __Packer::__key($next);
                        let slots = &mut *search.slots;
                        let bucket = (key % buckets) as usize;
                        let mut to = slots[bucket].bucket;
                        let is_new = loop {
                            if let ..=LAST = to {
                                let slot = &slots[to as usize];
                                if slot.key == key {
                                    if key_is_hash && let Some(known) = slot.state && !__Packer::__same(known, $next) {
                                        // Two states share a hash.
                                    } else {
                                        break false;
                                    }
                                }
                                to = slot.chain;
                                continue;
                            }
                            let len = search.len;
                            if len == search.capacity {
                                search.refuse();
                                break false;
                            }
                            to = len as u32;
                            let head = &mut slots[bucket];
                            let first = head.bucket;
                            head.bucket = to;
                            let slot = &mut slots[len];
                            slot.state = moved;
                            slot.key = key;
                            slot.chain = first;
                            slot.depth = depth;
                            slot.parent = (from * count + place) as u32;
                            search.len = len + 1;
                            if can_lose && $lost {
                                slot.ends_play = true;
                            } else if $won {
                                search.win(to);
                                end = 0;
                            }
                            break true;
                        };

                        if !is_plain && let ..=LAST = to {
                            if keeps_edges && !is_start {
                                search.link(from, place, to, is_new);
                            }
                            if is_priced {
                                let cost: u32 = if is_start { 0 } else { $cost };
                                search.price((from, place), to, is_new, cost);
                            }
                        }
                    }
                    place += 1;
                }

                from += 1;
                if from >= end {
                    let Some(batch) = search.batch(if depth == 0 { 0 } else { from }) else { return };
                    (from, end) = batch;
                    (depth, is_start) = (search.depth, false);
                }
                let slot = &search.slots[from];
                if !slot.ends_play && let Some(waiting) = slot.state {
                    $state = waiting;
                    place = 0;
                }
            }
        }

        #[allow(clippy::result_large_err, reason = "there is no allocator to box it with")]
        const fn __judge<'b>($level: &__Level, question: &$crate::__private::Question, mut search: __Search<'b>) -> __Checked<'b> {
            use ::core::option::Option::{None, Some};
            use ::core::result::Result::{Err, Ok};
            let Some(evidence) = search.judge() else {
                return Ok(if let Ok(solution) = search.solution(__MOVES) { Some(solution) } else { None });
            };
            let has_cells = $has_cells && evidence.is_drawn();
            let mut at = 0;
            while has_cells && let Some($state) = search.state(at) {
                let cell: $crate::Cell = $cell;
                search.set_cell(at, cell, question);
                at += 1;
            }
            Err(search.explain(&evidence, question, has_cells))
        }

        pub const fn __solve<'b>(level: &__Level, from: __State, buffer: &'b mut [__Slot]) -> __Solved<'b> {
            let mut search = __Search::new(buffer, $crate::__private::Rules::DEFAULT, __IS_PRICED);
            __explore(level, from, &mut search);
            search.solution(__MOVES)
        }

        #[allow(clippy::result_large_err, reason = "there is no allocator to box it with")]
        pub const fn __check<'b>(level: &__Level, start: __State, question: &$crate::__private::Question, buffer: &'b mut [__Slot]) -> __Checked<'b> {
            let mut search = __Search::new(buffer, question.rules, __IS_PRICED);
            __explore(level, start, &mut search);
            __judge(level, question, search)
        }

        /// `__check` inside rustc. It makes more slots only as they fill, up to `__CAPACITY`.
        #[allow(clippy::large_stack_arrays, clippy::large_stack_frames, reason = "only rustc runs it")]
        pub const fn __prove<const __CAPACITY: usize, const __STEPS: usize>(level: &__Level, start: __State, question: &$crate::__private::Question) -> $crate::__private::Proof<__STEPS> {
            let mut search = __Search::embedded(question.rules, __IS_PRICED);
            $crate::__puzzle_stages!(search, __explore(level, start, &mut search), 0 1);
            $crate::__private::Proof::new(__judge(level, question, search))
        }
    };
}

/// Runs a search in each size of buffer that it needs. rustc gives a local no memory until it is assigned.
#[doc(hidden)]
#[macro_export]
macro_rules! __puzzle_stages {
    ($search:ident, $explore:expr, $($stage:literal)*) => {
        $(
            let mut slots;
            if $search.is_paused() && let size @ 1.. = $crate::__private::STAGES[$stage] && size < __CAPACITY {
                slots = [__Slot::EMPTY; $crate::__private::STAGES[$stage]];
                $search.grow(&mut slots, false);
                $explore;
            }
        )*
        let mut slots;
        if $search.is_paused() {
            slots = [__Slot::EMPTY; __CAPACITY];
            $search.grow(&mut slots, true);
            $explore;
        }
    };
}

/// The buffer sizes that a search inside rustc tries before the one that `max-states` allows. Moving a state costs as
/// much as making eighty slots, so the steps are large. A 16-bit target has no type for such arrays.
pub const STAGES: [usize; 2] = {
    let first = if usize::BITS > 16 { 1024 } else { 0 };
    [first, 32 * first]
};
