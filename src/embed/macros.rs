/// Includes the mazes that the build script generated: a module for each, `ALL` and `get`.
///
/// Put it alone in a file such as `src/mazes.rs`, since moving it to another line makes rustc solve every maze again.
/// With an argument, it includes that file in place of the one that `build::embed` writes.
#[macro_export]
macro_rules! include_mazes {
    () => {
        $crate::include_mazes!(::core::concat!(
            ::core::env!("OUT_DIR", "call `constmaze::build::embed` in build.rs"),
            "/constmaze.rs"
        ));
    };
    ($path:expr $(,)?) => {
        use $crate::__private as __constmaze;
        ::core::include!($path);
    };
}

/// Solves a maze that is written in source. It needs no build script.
///
/// It makes a module with `ROWS`, `COLS`, `STEPS`, `COST`, `GRID`, `MAP`, `ROUTE` and `MAZE`. The rows are a `[[u8; C]; R]`,
/// with 0 for floor and 1 for a wall, or strings with one character for each cell, which means what it does in a file. Where
/// no end is marked or set, the route goes from the top left to the bottom right.
///
/// ```
/// constmaze::maze!(pub mod tiny = [[0, 1], [0, 0]]);
/// constmaze::maze!(pub mod drawn = [
///     "S#G",
///     "...",
/// ]);
///
/// const _: () = assert!(tiny::STEPS == 2 && drawn::STEPS == 4);
/// ```
///
/// Settings may follow, spelt as in `mazes.toml` or with underscores: every rule, which are `solvable`, `unique`,
/// `connected`, `min-steps`, `max-steps`, `items` and `never-stuck`, and also `doors`, `one-way`, `through-goal`, `search`,
/// `start-at` and `goal-at`. The others need a file. Among numbers, the settings can name those from 2 to 9.
///
/// ```
/// constmaze::maze!(
///     mod vault = [
///         [0, 0, 2],
///         [0, 1, 1],
///         [3, 0, 0],
///     ],
///     doors = { 3 = 2 },
///     unique = true,
///     max-steps = 10,
/// );
///
/// assert_eq!(vault::ROUTE.to_string(), "RRLLDDRR");
/// ```
///
/// A maze that breaks a rule does not compile:
///
/// ```compile_fail,E0080
/// constmaze::maze!(mod sealed = [[0, 1], [1, 0]]);
/// ```
#[macro_export]
macro_rules! maze {
    ($(#[$attr:meta])* $vis:vis mod $name:ident = [$($row:literal),+ $(,)?] $(, $($settings:tt)*)?) => {
        $crate::__maze_module!(drawn $(#[$attr])* $vis mod $name = [$($row),+], $($($settings)*)?);
    };
    ($(#[$attr:meta])* $vis:vis mod $name:ident = $grid:expr $(, $($settings:tt)*)?) => {
        $crate::__maze_module!(any $(#[$attr])* $vis mod $name = $grid, $($($settings)*)?);
    };
}

/// The module of a `maze!`. `$kind` is `drawn` where its rows are string literals.
#[doc(hidden)]
#[macro_export]
macro_rules! __maze_module {
    ($kind:ident $(#[$attr:meta])* $vis:vis mod $name:ident = $grid:expr, $($settings:tt)*) => {
        $(#[$attr])*
        #[doc = "A maze, and its answers."]
        #[allow(long_running_const_eval)]
        $vis mod $name {
            use $crate::__private as m;

            // A module of its own, where the user's names do not meet the generated ones.
            mod input {
                use super::super::*;

                const __ROWS: $crate::__private::Rows = $crate::__private::Written(&$grid).rows();
                pub static __LITERAL: $crate::__private::Literal = {
                    let mut literal = $crate::__private::Literal::new(__ROWS);
                    $crate::__maze_settings!($kind literal $($settings)*);
                    literal
                };
            }

            const AREA: usize = input::__LITERAL.area();
            static PARSED: m::Parsed<AREA> = m::Parsed::new(&input::__LITERAL);
            const _: () = PARSED.refuse_flaw();
            static CELLS: [u8; AREA] = PARSED.cells;
            static TILES: [u8; AREA] = PARSED.tiles;
            static LEGEND: [m::Tile<'static>; PARSED.legend_len()] = PARSED.legend();
            static LATCH_CELLS: [u32; PARSED.keys] = PARSED.latch_cells();
            static GOALS: [m::Cell; PARSED.goals] = PARSED.goals();
            const SPEC: m::Spec<'static> =
                PARSED.spec([&CELLS, &TILES], &LEGEND, &LATCH_CELLS, &GOALS, (::core::file!(), ::core::line!()));
            static FOUND: m::Found<{ PARSED.scratch_len(&SPEC) }, { m::route_len(&SPEC) }, AREA> = m::Found::search(&SPEC);
            static MOVES: [u32; FOUND.moves_len()] = FOUND.moves();
            const _: () = FOUND.reach(&SPEC);

            /// The number of rows.
            pub const ROWS: usize = SPEC.grid.rows();
            /// The number of columns.
            pub const COLS: usize = SPEC.grid.cols();
            /// The walls and symbols.
            pub const GRID: $crate::Grid<'static> = SPEC.grid;
            /// The grid, for a game's own rules to read.
            pub const MAP: $crate::Map = m::plain_map(GRID);
            /// The maze as one value.
            pub const MAZE: $crate::Maze = FOUND.maze(::core::stringify!($name), &SPEC, &MOVES);
            $crate::__maze_route!($($settings)*);
        }
    };
}

/// Applies the settings of a `maze!`, one at a time.
#[doc(hidden)]
#[macro_export]
macro_rules! __maze_settings {
    (@ @ $it:ident $symbol:expr, [$($way:expr),+ $(,)?]) => { $($it.one_way($symbol, $way);)+ };
    (@ @ $it:ident $symbol:expr, $way:expr) => { $it.one_way($symbol, $way) };
    ($kind:ident $it:ident) => {};
    ($kind:ident $it:ident doors = { $($door:tt = $key:expr),* $(,)? } $(, $($rest:tt)*)?) => {
        $($it.door($crate::__maze_symbol!($kind $door), $crate::__maze_symbol!(any $key));)*
        $crate::__maze_settings!($kind $it $($($rest)*)?);
    };
    ($kind:ident $it:ident $(one-way)? $(one_way)? = { $($symbol:tt = $ways:tt),* $(,)? } $(, $($rest:tt)*)?) => {
        $($crate::__maze_settings!(@ @ $it $crate::__maze_symbol!($kind $symbol), $ways);)*
        $crate::__maze_settings!($kind $it $($($rest)*)?);
    };
    ($kind:ident $it:ident $($key:ident)-+ = $value:tt $(, $($rest:tt)*)?) => {
        $crate::__maze_settings!(@ $it $($key)+ = $value);
        $crate::__maze_settings!($kind $it $($($rest)*)?);
    };
    ($kind:ident $it:ident $($key:ident)-+ = $value:expr $(, $($rest:tt)*)?) => {
        $crate::__maze_settings!($kind $it $($key)-+ = ($value) $(, $($rest)*)?);
    };
    (@ $it:ident solvable = "any") => { $it.rules.solvable = $crate::__private::Solvable::Any };
    (@ $it:ident solvable = true) => { $it.rules.solvable = $crate::__private::Solvable::Yes };
    (@ $it:ident solvable = false) => { $it.rules.solvable = $crate::__private::Solvable::No };
    (@ $it:ident search = "bfs") => { $it.rules.backtrack = false };
    (@ $it:ident search = "dfs") => { $it.rules.backtrack = true };
    (@ $it:ident unique = $value:expr) => { $it.rules.unique = $value };
    (@ $it:ident connected = $value:expr) => { $it.rules.connected = $value };
    (@ $it:ident $(min steps)? $(min_steps)? = $value:expr) => { $it.rules.min_steps = $crate::__private::bound($value as u128) };
    (@ $it:ident $(max steps)? $(max_steps)? = $value:expr) => { $it.rules.max_steps = $crate::__private::bound($value as u128) };
    (@ $it:ident $(start at)? $(start_at)? = $value:expr) => { $it.start_at($value) };
    (@ $it:ident $(goal at)? $(goal_at)? = $value:expr) => { $it.goal_at($value) };
    (@ $it:ident $(never stuck)? $(never_stuck)? = $value:expr) => { $it.rules.never_stuck = $value };
    (@ $it:ident $(through goal)? $(through_goal)? = $value:expr) => { $it.through_goal = $value };
    (@ $it:ident items = [$($item:expr),* $(,)?]) => { $($it.item($crate::__maze_symbol!(any $item));)* };
    (@ $it:ident items = $item:literal) => { $it.item(::core::concat!($item)) };
    (@ $it:ident $($key:ident)+ = $value:tt) => {
        ::core::compile_error!(::core::concat!(
            "maze! does not take `", ::core::stringify!($($key)-+ = $value), "`. Its settings are solvable, unique, ",
            "connected, min-steps, max-steps, items, never-stuck, doors, one-way, through-goal, search, start-at and ",
            "goal-at. The others need a file"
        ))
    };
}

/// A symbol in a setting. A bare word is itself where the rows are drawn, as in TOML, and elsewhere a constant.
#[doc(hidden)]
#[macro_export]
macro_rules! __maze_symbol {
    (drawn $symbol:ident) => {
        ::core::stringify!($symbol)
    };
    ($kind:ident $symbol:literal) => {
        ::core::concat!($symbol)
    };
    ($kind:ident $number:expr) => {
        $crate::__private::digit($number as usize)
    };
}

/// The consts of a `maze!` that exist only where it must be solvable.
#[doc(hidden)]
#[macro_export]
macro_rules! __maze_route {
    () => {
        /// The moves of the shortest route.
        pub const STEPS: usize = FOUND.steps(&SPEC);
        /// Its cost.
        pub const COST: u32 = ROUTE.cost();
        /// The shortest route.
        pub const ROUTE: $crate::Route<'static> = FOUND.route(&SPEC, &MOVES);
    };
    (solvable = $(false)? $("any")? $(, $($rest:tt)*)?) => {
        const _: usize = FOUND.steps(&SPEC);
    };
    ($($key:ident)-+ = $value:tt $(, $($rest:tt)*)?) => {
        $crate::__maze_route!($($($rest)*)?);
    };
    ($($key:ident)-+ = $value:expr $(, $($rest:tt)*)?) => {
        $crate::__maze_route!($($($rest)*)?);
    };
}
