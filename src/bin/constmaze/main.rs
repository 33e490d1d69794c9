//! The `constmaze` command.

mod answer;
mod args;
mod check;
mod draw;
mod embedded;
mod flags;
mod list;
mod mazes;
mod print;
mod show;
mod solve;
mod status;
mod verify;

use status::{CommandError, CommandResult, Status};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let matches = args::command().get_matches_from(flags::join_switches(std::env::args_os()));
    let mut stdout = BufWriter::new(anstream::stdout().lock());
    let out = &mut stdout;
    let result = match matches.subcommand() {
        Some(("list", matches)) => list::run(matches.get_flag("bytes"), out),
        Some(("route", matches)) => embedded::route(matches, out),
        Some(("solve", matches)) => solve::run(matches, out),
        Some(("show", matches)) => show::run(matches, out),
        Some(("check", matches)) => check::run(matches, out),
        Some(("verify", matches)) => verify::run(matches, out),
        Some(("completions", matches)) => args::completions(matches, out),
        _ => list::welcome(out),
    };
    let flushed = stdout.flush();
    let result: CommandResult = match (result, flushed) {
        (Ok(Status::Fine), Err(error)) => Err(error.into()),
        (result, _) => result,
    };
    let status: Status = match result {
        Ok(status) => status,
        Err(CommandError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            Status::Fine
        }
        Err(failure) => failure.tell(),
    };
    ExitCode::from(status as u8)
}
