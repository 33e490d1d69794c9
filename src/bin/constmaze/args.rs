//! The commands, their arguments and their help.

use crate::flags;
use crate::status::{CommandResult, Status};
use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;
use std::io::Write;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  constmaze route poj3984                  an answer that the compiler found
  constmaze solve < input.txt              POJ 3984: a maze in, its route out
  constmaze solve level.csv --wall 1,4 --print moves
  constmaze show level.txt -o level.svg    a picture
  constmaze check mazes                    every maze against its rules
  constmaze verify case1.txt case1.ans     judge someone's route

Exit status: 0 all is well; 1 a broken rule or a wrong answer; 2 unreadable input or wrong usage.";

pub fn command() -> Command {
    let shell: Arg = Arg::new("SHELL").value_parser(value_parser!(Shell));
    let name: Arg = Arg::new("NAME").help("A name from `constmaze list`");
    let list: Command = Command::new("list")
        .about("List the embedded mazes")
        .after_help(example("list --bytes"))
        .arg(switch("bytes", "Show what each maze takes in a binary"));
    let route: Command = Command::new("route")
        .about("Print an embedded maze's route; nothing is searched")
        .after_help(example("route poj3984 --print moves"))
        .args([name.required(true), print()]);
    let completions: Command = Command::new("completions")
        .about("Print a shell's completion script")
        .after_help(example(
            "completions bash > ~/.local/share/bash-completion/completions/constmaze",
        ))
        .arg(shell.required(true));
    let with_settings = [solve(), show(), check(), verify()].map(|own| own.args(flags::args()));
    Command::new("constmaze")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Shortest routes through mazes, found by the compiler or on the spot")
        .after_help(EXAMPLES)
        .subcommands([list, route])
        .subcommands(with_settings)
        .subcommand(completions)
}

fn solve() -> Command {
    let file: Arg = file("FILE", "The maze; standard input if it is missing or `-`");
    let no_route: &str = "Print this and succeed where there is no route, or an end is a wall";
    Command::new("solve")
        .about("Solve a file or standard input now")
        .after_help(example("solve level.csv --start-at 0,0 --goal-at -1,-1"))
        .args([file, print(), no_route_text(no_route)])
}

fn show() -> Command {
    let maze: Arg = file("MAZE", "An embedded maze's name, a file, or `-`");
    let output: Arg = file("output", "Write a picture in place of drawing here");
    Command::new("show")
        .about("Draw a maze and its route, or why there is none")
        .after_help(example("show poj3984 -o poj3984.svg --shade"))
        .arg(maze.value_name("NAME|FILE").required(true))
        .arg(output.short('o').long("output").value_name("X.svg"))
        .arg(switch("shade", "Shade the picture by distance to the goal").requires("output"))
}

fn check() -> Command {
    let paths: Arg = file("PATH", "Files and folders").required(true);
    let verbose: &str =
        "Say how each file was read: its format, its symbols and the lines left out";
    Command::new("check")
        .about("Check mazes against their rules, without compiling")
        .after_help(example("check mazes --unique"))
        .args([paths.num_args(1..), switch("verbose", verbose).short('v')])
}

fn verify() -> Command {
    let no_route: &str = "The only right answer where there is no route, or an end is a wall";
    Command::new("verify")
        .about("Judge an answer: a route as cells or as moves, its cost, or that there is none")
        .after_help(example("verify case1.txt case1.ans"))
        .arg(file("FILE", "The maze, or a file of several").required(true))
        .arg(file("ANSWER", "The answer, or `-` for standard input").required(true))
        .arg(switch(
            "route",
            "Refuse a cost that comes without its route",
        ))
        .arg(no_route_text(no_route).value_parser(NonEmptyStringValueParser::new()))
}

fn example(arguments: &str) -> String {
    format!("Example:\n  constmaze {arguments}")
}

fn file(id: &'static str, help: &'static str) -> Arg {
    let arg: Arg = Arg::new(id).help(help).value_hint(ValueHint::AnyPath);
    arg.value_parser(value_parser!(PathBuf))
}

fn switch(id: &'static str, help: &'static str) -> Arg {
    Arg::new(id).long(id).help(help).action(ArgAction::SetTrue)
}

fn print() -> Arg {
    Arg::new("print")
        .long("print")
        .value_name("FORM")
        .value_parser(["cells", "moves", "steps", "cost", "mouse", "json"])
        .default_value("cells")
        .help("How to write the route")
}

fn no_route_text(help: &'static str) -> Arg {
    let arg: Arg = Arg::new("no-route").long("no-route").help(help);
    arg.value_name("TEXT").allow_hyphen_values(true)
}

/// A path argument, which stands for standard input if it is missing.
pub fn path<'a>(matches: &'a ArgMatches, id: &str) -> &'a Path {
    let path: Option<&PathBuf> = matches.get_one(id);
    path.map_or(Path::new("-"), PathBuf::as_path)
}

/// What a judge wants for a maze without a route.
pub fn no_route(matches: &ArgMatches) -> Option<&str> {
    matches.get_one::<String>("no-route").map(String::as_str)
}

pub fn completions(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    let shell: Shell = *matches.get_one("SHELL").expect("it is required");
    clap_complete::generate(shell, &mut command(), "constmaze", &mut script);
    out.write_all(&script)?;
    Ok(Status::Fine)
}
