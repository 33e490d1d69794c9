//! `constmaze list`, and the welcome that the bare command gives.

use crate::status::{BOLD, CommandResult, DIM, Status};
use crate::{embedded, print, show};
use constmaze::__cli_support::{self as cli_support, printable};
use constmaze::Maze;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

const HOW_TO_ADD: &str = "To add a maze, drop its file into mazes/ and build again.";

pub fn run(bytes: bool, out: &mut impl Write) -> CommandResult {
    table(bytes, out)?;
    writeln!(out, "\n{HOW_TO_ADD}")?;
    Ok(Status::Fine)
}

pub fn welcome(out: &mut impl Write) -> CommandResult {
    table(false, out)?;
    let program = if std::env::var_os("CARGO_MANIFEST_DIR").is_some() {
        "cargo run --"
    } else {
        "constmaze"
    };
    let mut tries = Vec::new();
    if let Ok(maze) = embedded::get("poj3984", "maze") {
        let lead: &str = "The compiler found this route, so the program never has to search:";
        writeln!(out, "\n{lead}\n")?;
        show::embedded(maze, None, out)?;
        tries.push(("route poj3984", "print that route"));
    }
    if embedded::get("dungeon", "maze").is_ok() {
        tries.push(("show dungeon", "see a route that fetches keys"));
    }
    tries.extend([
        ("solve FILE", "solve a maze now"),
        ("--help", "see the rest"),
    ]);
    writeln!(out, "\n{HOW_TO_ADD} Or try:")?;
    tries.iter().try_for_each(|(command, purpose)| {
        writeln!(out, "  {BOLD}{program} {command:<15}{BOLD:#}{purpose}")
    })?;
    Ok(Status::Fine)
}

fn table(bytes: bool, out: &mut impl Write) -> io::Result<()> {
    match embedded::ALL {
        [] if cfg!(feature = "mazes") => return writeln!(out, "No mazes are embedded."),
        [] => return writeln!(out, "No mazes are embedded: the `mazes` feature is off."),
        _ => {}
    }
    let titles: &[&str] = if bytes {
        &["grid bytes", "route", "distance", "flow", "next-hop"]
    } else {
        &["ends"]
    };
    let titles = ["maze", "size", "steps"].iter().chain(titles);
    let mut rows: Vec<Vec<String>> = vec![titles.map(|title| title.to_string()).collect()];
    rows.extend(embedded::ALL.iter().map(|maze| row(maze, bytes)));
    let mut lines: Vec<String> = vec![String::new(); rows.len()];
    for column in 0..rows[0].len() {
        let width: usize = rows
            .iter()
            .fold(0, |most, row| row[column].width().max(most));
        let is_number: bool = column == 2 || column > 2 && bytes;
        for (line, row) in lines.iter_mut().zip(&rows) {
            let padding: &str = &" ".repeat(width - row[column].width());
            let [left, right] = if is_number {
                [padding, ""]
            } else {
                ["", padding]
            };
            line.extend([left, &row[column], right, "  "]);
        }
    }
    writeln!(out, "{DIM}{}{DIM:#}", lines.remove(0).trim_end())?;
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

fn row(maze: &Maze, bytes: bool) -> Vec<String> {
    let steps = maze.route().map_or(
        print::without_route(&maze.grid(), &cli_support::ends(maze)).to_owned(),
        |route| route.steps().to_string(),
    );
    let mut row = vec![printable(maze.name()), print::size(&maze.grid()), steps];
    if bytes {
        let shown = |bytes: Option<usize>| bytes.map_or("-".to_owned(), |own| own.to_string());
        row.extend(cli_support::bytes(maze).map(shown));
    } else {
        row.push(print::ends(&cli_support::ends(maze)));
    }
    row
}
