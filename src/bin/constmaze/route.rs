//! `constmaze route`: looks an answer up.

use crate::embedded;
use crate::print::Printer;
use crate::status::CommandResult;
use clap::ArgMatches;
use std::io::Write;

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let maze = embedded::get(
        matches.get_one::<String>("NAME").expect("it is required"),
        "embedded maze",
    )?;
    Printer::new(matches).print(
        &maze.grid(),
        &constmaze::__cli_support::ends(maze),
        maze.route(),
        out,
    )
}
