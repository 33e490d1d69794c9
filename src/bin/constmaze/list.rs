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
        writeln!(
            out,
            "\nThe compiler found this route, so the program never has to search:\n"
        )?;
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
    if embedded::ALL.is_empty() {
        return writeln!(
            out,
            "No mazes are embedded{}.",
            if cfg!(feature = "mazes") {
                ""
            } else {
                ": the `mazes` feature is off"
            }
        );
    }
    let last: &[&str] = if bytes {
        &["grid bytes", "route", "distance", "flow", "next-hop"]
    } else {
        &["ends"]
    };
    let titles: Vec<String> = ["maze", "size", "steps"]
        .iter()
        .chain(last)
        .map(|title| title.to_string())
        .collect();
    let rows: Vec<Vec<String>> = embedded::ALL.iter().map(|maze| row(maze, bytes)).collect();
    let widths: Vec<usize> = (0..titles.len())
        .map(|column| {
            rows.iter()
                .chain([&titles])
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        })
        .collect();
    let line = |row: &[String]| {
        let padded = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (text, width))| {
                let padding = " ".repeat(width - text.width());
                if column < 2 || (column == 3 && !bytes) {
                    format!("{text}{padding}")
                } else {
                    format!("{padding}{text}")
                }
            });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    writeln!(out, "{DIM}{}{DIM:#}", line(&titles))?;
    rows.iter()
        .try_for_each(|row| writeln!(out, "{}", line(row)))
}

fn row(maze: &Maze, bytes: bool) -> Vec<String> {
    let steps = maze.route().map_or(
        print::without_route(&maze.grid(), &cli_support::ends(maze)).to_owned(),
        |route| route.steps().to_string(),
    );
    let mut row = vec![printable(maze.name()), print::size(&maze.grid()), steps];
    if bytes {
        row.extend(
            cli_support::bytes(maze)
                .map(|bytes| bytes.map_or("-".to_owned(), |bytes| bytes.to_string())),
        );
    } else {
        row.push(print::ends(&cli_support::ends(maze)));
    }
    row
}
