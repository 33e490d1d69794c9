//! `constmaze route`: looks an answer up.

use crate::embedded;
use crate::print::Printer;
use crate::status::CommandResult;
use clap::ArgMatches;
use constmaze::Maze;
use std::io::Write;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let name: &String = matches.get_one("NAME").expect("it is required");
    let maze: &Maze = embedded::get(name, "embedded maze")?;
    let ends = constmaze::__cli_support::ends(maze);
    Printer::new(matches).print(&maze.grid(), &ends, maze.route(), out)
}
