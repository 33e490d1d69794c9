//! `constmaze check`: every maze against its rules.

use crate::status::{BAD, DIM, Failure, GOOD, Outcome, Status};
use crate::{flags, print, solve};
use clap::ArgMatches;
use constmaze::__private::load::{Loader, shown};
use constmaze::__private::maze_files;
use constmaze::__private::problem::counted;
use constmaze::__private::purpose::Purpose;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let mut loader = flags::loader(matches)?;
    let paths = matches.get_many::<PathBuf>("PATH").expect("it is required");
    let mut files: Vec<_> = paths
        .flat_map(|path| {
            if path.is_dir() {
                maze_files(path)
            } else {
                vec![Ok(path.clone())]
            }
        })
        .collect();
    let listed = files.len();
    files.retain(|file| !file.as_ref().is_ok_and(|path| loader.skips(path)));

    let (mut counts, mut told, began) = ([0; 3], Vec::new(), Instant::now());
    for (done, file) in files.iter().enumerate() {
        let name = file
            .as_ref()
            .map_or("a folder".to_owned(), |path| shown(path));
        let progress = || {
            format!(
                "checking {} of {}, {} s",
                done + 1,
                files.len(),
                began.elapsed().as_secs()
            )
        };
        let result = with_progress(began, progress, || {
            check(file.as_ref().map_err(|report| report.clone())?, &mut loader)
        });
        // A reader that has left early, such as `head`, changes neither the work nor the status.
        let status = match result {
            Ok(summary) => {
                let _ = writeln!(out, "{GOOD}ok{GOOD:#}      {name}  {DIM}{summary}{DIM:#}")
                    .and_then(|()| out.flush());
                Status::Fine
            }
            Err(Failure::Message(status, message)) => {
                let word = if status == Status::Broken {
                    "broken"
                } else {
                    "error "
                };
                let _ = writeln!(out, "{BAD}{word}{BAD:#}  {name}").and_then(|()| out.flush());
                // A faulty `mazes.toml` comes up for each of its mazes.
                if !told.contains(&message) {
                    Failure::Message(status, message.clone() + "\n").tell();
                    told.push(message);
                }
                status
            }
            Err(failure) => return Err(failure),
        };
        counts[status as usize] += 1;
    }

    let [fine, broken, unusable] = counts;
    let skipped = if listed > files.len() {
        format!(", {} skipped", listed - files.len())
    } else {
        String::new()
    };
    let _ = writeln!(
        out,
        "{}: {fine} ok, {broken} broken, {unusable} with errors{skipped}",
        counted(files.len(), "maze")
    );
    Ok(if unusable > 0 {
        Status::Unusable
    } else if broken > 0 {
        Status::Broken
    } else {
        Status::Fine
    })
}

fn check(path: &Path, loader: &mut Loader) -> Result<String, Failure> {
    loader.file(path)?.with_spec(|spec| {
        let large = if Purpose::Embed.admit_states(&spec.grid).is_ok() {
            ""
        } else {
            "; too large to embed"
        };
        solve::with_verdict(spec, false, |answer, failure| match failure {
            Some(failure) => Err(failure),
            None => Ok(format!(
                "{}, {}, {}{large}",
                print::size(&spec.grid),
                print::length(answer.map(|answer| answer.route)),
                print::ends(&spec.ends)
            )),
        })
    })
}

/// Keeps a line of progress on the terminal while `work` runs, once the whole job has taken a while.
fn with_progress<T>(
    began: Instant,
    line: impl Fn() -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (finished, waiting) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (mut wait, mut width) = (PATIENCE.saturating_sub(began.elapsed()), 0);
            while waiting.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let line = line();
                (wait, width) = (PATIENCE, line.len());
                let _ = write!(io::stderr(), "\r{line}");
            }
            if width > 0 {
                let _ = write!(io::stderr(), "\r{:width$}\r", "");
            }
        });
        let result = work();
        drop(finished);
        result
    })
}
