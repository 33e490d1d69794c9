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
    let path = |id: &'static str, help: &'static str| {
        Arg::new(id)
            .help(help)
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::AnyPath)
    };
    let switch = |id: &'static str, help: &'static str| {
        Arg::new(id).long(id).help(help).action(ArgAction::SetTrue)
    };
    let print = Arg::new("print")
        .long("print")
        .value_name("FORM")
        .value_parser(["cells", "moves", "steps", "cost", "mouse", "json"])
        .default_value("cells")
        .help("How to write the route");
    let no_route = |help: &'static str| {
        Arg::new("no-route")
            .long("no-route")
            .value_name("TEXT")
            .allow_hyphen_values(true)
            .help(help)
    };
    let command = |name: &'static str, about: &'static str, example: &str| {
        Command::new(name)
            .about(about)
            .after_help(format!("Example:\n  constmaze {name} {example}"))
    };
    Command::new("constmaze")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Shortest routes through mazes, found by the compiler or on the spot")
        .after_help(EXAMPLES)
        .subcommands([
            command("list", "List the embedded mazes", "--bytes")
                .arg(switch("bytes", "Show what each maze takes in a binary")),
            command(
                "route",
                "Print an embedded maze's route; nothing is searched",
                "poj3984 --print moves",
            )
            .args([
                Arg::new("NAME")
                    .required(true)
                    .help("A name from `constmaze list`"),
                print.clone(),
            ]),
            command(
                "solve",
                "Solve a file or standard input now",
                "level.csv --start-at 0,0 --goal-at -1,-1",
            )
            .args([
                path("FILE", "The maze; standard input if it is missing or `-`"),
                print,
                no_route("Print this and succeed where there is no route, or an end is a wall"),
            ])
            .args(flags::args()),
            command(
                "show",
                "Draw a maze and its route, or why there is none",
                "poj3984 -o poj3984.svg --shade",
            )
            .arg(
                path("MAZE", "An embedded maze's name, a file, or `-`")
                    .value_name("NAME|FILE")
                    .required(true),
            )
            .arg(
                path("output", "Write a picture in place of drawing here")
                    .short('o')
                    .long("output")
                    .value_name("X.svg"),
            )
            .arg(switch("shade", "Shade the picture by distance to the goal").requires("output"))
            .args(flags::args()),
            command(
                "check",
                "Check mazes against their rules, without compiling",
                "mazes --unique",
            )
            .arg(
                path("PATH", "Files and folders")
                    .required(true)
                    .num_args(1..),
            )
            .arg(
                switch(
                    "verbose",
                    "Say how each file was read: its format, its symbols and the lines left out",
                )
                .short('v'),
            )
            .args(flags::args()),
            command(
                "verify",
                "Judge an answer: a route as cells or as moves, its cost, or that there is none",
                "case1.txt case1.ans",
            )
            .args([
                path("FILE", "The maze, or a file of several").required(true),
                path("ANSWER", "The answer, or `-` for standard input").required(true),
                switch("route", "Refuse a cost that comes without its route"),
                no_route("The only right answer where there is no route, or an end is a wall")
                    .value_parser(NonEmptyStringValueParser::new()),
            ])
            .args(flags::args()),
            command(
                "completions",
                "Print a shell's completion script",
                "bash > ~/.local/share/bash-completion/completions/constmaze",
            )
            .arg(
                Arg::new("SHELL")
                    .required(true)
                    .value_parser(value_parser!(Shell)),
            ),
        ])
}

/// A path argument, which stands for standard input if it is missing.
pub fn path<'a>(matches: &'a ArgMatches, id: &str) -> &'a Path {
    matches
        .get_one::<PathBuf>(id)
        .map_or(Path::new("-"), PathBuf::as_path)
}

/// What a judge wants for a maze without a route.
pub fn no_route(matches: &ArgMatches) -> Option<&str> {
    matches.get_one::<String>("no-route").map(String::as_str)
}

pub fn completions(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(
        *matches.get_one::<Shell>("SHELL").expect("it is required"),
        &mut command(),
        "constmaze",
        &mut script,
    );
    out.write_all(&script)?;
    Ok(Status::Fine)
}
