//! The mazes that were solved when this program was compiled, and `constmaze route`, which looks an answer up.

use crate::print::Printer;
use crate::status::{CommandError, CommandResult};
use clap::ArgMatches;
use constmaze::__cli_support::{closest, printable};
use constmaze::Maze;
use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;

#[cfg(feature = "mazes")]
pub const ALL: &[Maze] = constmaze::mazes::ALL;
#[cfg(not(feature = "mazes"))]
pub const ALL: &[Maze] = &[];

/// `what` is what the name could have been, for the message if there is none.
pub fn get(name: &str, what: &str) -> Result<&'static Maze, CommandError> {
    ALL.iter().find(|maze| maze.name() == name).ok_or_else(|| {
        let stem: &OsStr = Path::new(name).file_stem().unwrap_or(name.as_ref());
        let help = match closest(&stem.to_string_lossy(), ALL.iter().map(Maze::name)) {
            _ if Path::new(name).is_file() => "to solve a file, use `constmaze solve`".to_owned(),
            Some(close) => format!("did you mean `{}`?", printable(close)),
            None => "`constmaze list` gives the names".to_owned(),
        };
        let cause: String = format!("there is no {what} named `{}`", printable(name));
        CommandError::usage(&cause, &help)
    })
}

pub fn route(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let name: &String = matches.get_one("NAME").expect("it is required");
    let maze: &Maze = get(name, "embedded maze")?;
    let ends = constmaze::__cli_support::ends(maze);
    Printer::new(matches).print(&maze.grid(), &ends, maze.route(), out)
}
