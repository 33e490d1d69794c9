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

/// Solves a `[[u8; C]; R]` written in source, with 0 for floor and 1 for a wall. It needs no build script.
///
/// It makes a module with `ROWS`, `COLS`, `STEPS`, `COST`, `GRID`, `MAP`, `ROUTE` and `MAZE`. The route goes from the top left
/// to the bottom right.
///
/// ```
/// constmaze::maze!(pub mod tiny = [[0, 1], [0, 0]]);
///
/// const _: () = assert!(tiny::STEPS == 2);
/// ```
///
/// These settings may follow, spelt as in `mazes.toml` or with underscores: `solvable`, `unique`, `connected`,
/// `min-steps`, `max-steps`, `items`, `doors`, `search`, `start-at` and `goal-at`. Items, doors and keys are numbers from
/// 2 to 9.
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
    ($(#[$attr:meta])* $vis:vis mod $name:ident = $grid:expr $(, $($settings:tt)*)?) => {
        $(#[$attr])*
        #[doc = "A maze, and its answers."]
        #[allow(long_running_const_eval)]
        $vis mod $name {
            use $crate::__private as m;

            // A module of its own, where the user's names do not meet the generated ones.
            mod input {
                use super::super::*;

                pub const __NUMBERS: &[u8] = $crate::__private::flatten(&$grid);
                pub static __LITERAL: $crate::__private::Literal = {
                    let mut literal = $crate::__private::Literal::new(&$grid);
                    $crate::__maze_settings!(literal $($($settings)*)?);
                    literal
                };
            }

            static BYTES: m::Bytes<{ input::__LITERAL.area() }> = input::__LITERAL.bytes(input::__NUMBERS);
            const _: () = input::__LITERAL.refuse_unknown(&BYTES);
            static SPOTS: [u32; BYTES.keys] = input::__LITERAL.spots(&BYTES);
            const SPEC: m::Spec<'static> = input::__LITERAL.spec(&BYTES, &SPOTS, ::core::file!(), ::core::line!());
            static FOUND: m::Found<{ m::scratch_len(&SPEC, &BYTES) }, { m::route_len(&SPEC) }, { ROWS * COLS }> =
                m::Found::search(&SPEC);
            static MOVES: [u32; FOUND.moves_len()] = FOUND.moves();
            const _: () = FOUND.reach(&SPEC);

            /// The number of rows.
            pub const ROWS: usize = SPEC.grid.rows();
            /// The number of columns.
            pub const COLS: usize = SPEC.grid.cols();
            /// The walls and symbols.
            pub const GRID: $crate::Grid<'static> = SPEC.grid;
            /// The same for a game's own rules to read.
            pub const MAP: $crate::Map = m::plain_map(GRID);
            /// The maze as one value.
            pub const MAZE: $crate::Maze = FOUND.maze(::core::stringify!($name), &SPEC, &MOVES);
            $crate::__maze_route!($($($settings)*)?);
        }
    };
}

/// Applies the settings of a `maze!`, one at a time.
#[doc(hidden)]
#[macro_export]
macro_rules! __maze_settings {
    ($it:ident) => {};
    ($it:ident $($key:ident)-+ = $value:tt $(, $($rest:tt)*)?) => {
        $crate::__maze_settings!(@ $it $($key)+ = $value);
        $crate::__maze_settings!($it $($($rest)*)?);
    };
    ($it:ident $($key:ident)-+ = $value:expr $(, $($rest:tt)*)?) => {
        $crate::__maze_settings!($it $($key)-+ = ($value) $(, $($rest)*)?);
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
    (@ $it:ident items = [$($item:expr),* $(,)?]) => { $($it.item($item as usize);)* };
    (@ $it:ident doors = { $($door:tt = $key:expr),* $(,)? }) => { $($it.door($door as usize, $key as usize);)* };
    (@ $it:ident $($key:ident)+ = $value:tt) => {
        ::core::compile_error!(::core::concat!(
            "maze! does not take `", ::core::stringify!($($key)-+ = $value), "`. Its settings are solvable, unique, ",
            "connected, min-steps, max-steps, items, doors, search, start-at and goal-at"
        ))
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
