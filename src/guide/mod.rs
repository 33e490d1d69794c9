//! The manual. This module exists only in the documentation.

/// A page links to others by their files. The first definition of a link wins, so these lead rustdoc to the modules.
macro_rules! pages {
    ($($name:ident = $file:literal: $summary:literal)*) => {$(
        #[doc = $summary]
        ///
        /// [changelog]: crate::guide::changelog
        /// [editors]: crate::guide::editors
        /// [embedding]: crate::guide::embedding
        /// [formats]: crate::guide::formats
        /// [games]: crate::guide::games
        /// [internals]: crate::guide::internals
        /// [levels]: crate::guide::levels
        /// [own-code]: crate::guide::own_code
        /// [performance]: crate::guide::performance
        /// [puzzles]: crate::guide::puzzles
        /// [recipes]: crate::guide::recipes
        /// [rules]: crate::guide::rules
        /// [settings]: crate::guide::settings
        ///
        #[doc = include_str!($file)]
        pub mod $name {}
    )*};
}

pages! {
    tutorial = "tutorial.md": " From `cargo new` to proved levels, in four steps."
    formats = "formats.md": " Every kind of file that is read."
    editors = "editors.md": " From a Tiled or LDtk map to a proved level."
    settings = "settings.md": " Symbols, ends and movement, in `mazes.toml`."
    rules = "rules.md": " What can be proved, and what each failure says."
    levels = "levels.md": " Ledges, portals, small keys, collecting, and getting stuck."
    own_code = "own-code.md": " Levels proved by your game's own code, in ordinary Rust."
    puzzles = "puzzles.md": " Rules in `const fn`s, which rustc and a device without an allocator can search."
    recipes = "recipes.md": " Complete rules for two platformers, a large player and Sokoban."
    embedding = "embedding.md": " The generated modules, the builder and the features."
    games = "games.md": " Tables in ROM, and the solver on a device."
    command_line = "command-line.md": " Solving, drawing, checking, and judging answers."
    performance = "performance.md": " Measured figures, advice and limits."
    comparison = "comparison.md": " When to use `pathfinding` instead."
    changelog = "changelog.md": " What a new version breaks, and how to upgrade."
    internals = "internals.md": " How it works, and how to add to it."
}
