//! `constmaze check`: every maze against its rules.

use crate::status::{BAD, BOLD, CommandError, CommandResult, DIM, GOOD, Status, note};
use crate::{flags, mazes, print, solve};
use clap::ArgMatches;
use constmaze::__cli_support::{
    Level, Loaded, Modules, Problem, Purpose, Report, counted, fits, maze_name, printable, shown,
};
use std::collections::{HashMap, HashSet};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn run(matches: &ArgMatches, out: &mut impl Write) -> CommandResult {
    let mut loader = flags::loader(matches)?;
    let paths = matches.get_many::<PathBuf>("PATH").expect("it is required");
    // Each file comes with the folder that a build would be given for it.
    let mut files: Vec<(&Path, Result<PathBuf, Report>)> = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(
                loader
                    .files(path)
                    .into_iter()
                    .map(|file| (path.as_path(), file)),
            );
        } else {
            let file: &Path = mazes::locate(path).0;
            files.push((file.parent().unwrap_or(file), Ok(path.clone())));
        }
    }
    let listed = files.len();
    files.retain(|(_, file)| !file.as_ref().is_ok_and(|path| loader.skips(path)));

    let mut modules = ModuleNames::default();
    let mut counts = [0; 3];
    let mut puzzles = 0;
    let mut told = HashSet::new();
    let began = Instant::now();
    for (done, (folder, file)) in files.iter().enumerate() {
        let located = file.as_ref().map(|path| mazes::locate(path));
        let name = located
            .as_ref()
            .map_or("a folder".to_owned(), |(path, _)| shown(path));
        let progress = || {
            format!(
                "checking {} of {}, {} s",
                done + 1,
                files.len(),
                began.elapsed().as_secs()
            )
        };
        let loaded = match &located {
            Ok((path, only)) => {
                with_progress(began, progress, || loader.file(path, only.as_deref()))
            }
            Err(report) => vec![Loaded {
                part: None,
                level: Err(Report::clone(report)),
            }],
        };
        for Loaded { part, mut level } in loaded {
            let name = part
                .as_ref()
                .map_or(name.clone(), |part| format!("{name}/{}", printable(part)));
            if let Ok((path, _)) = &located {
                let module: String = maze_name(folder, path, part.as_deref());
                level = level.and_then(|level| modules.claim(folder, module, &name, level));
            }
            let result = with_progress(began, progress, || {
                check(level.as_ref().map_err(|report| report.clone())?)
            });
            let is_puzzle = level.as_ref().is_ok_and(|level| level.puzzle.is_some());
            // A reader that has left early, such as `head`, changes neither the work nor the status.
            let status = match result {
                Ok(summary) => {
                    let word = if is_puzzle {
                        puzzles += 1;
                        format!("{BOLD}puzzle{BOLD:#}")
                    } else {
                        format!("{GOOD}ok{GOOD:#}    ")
                    };
                    let _ = writeln!(out, "{word}  {name}  {DIM}{summary}{DIM:#}")
                        .and_then(|()| out.flush());
                    Status::Fine
                }
                Err(failure) => {
                    let status: Status = failure.status();
                    let word = if status == Status::Broken {
                        "broken"
                    } else {
                        "error "
                    };
                    let _ = writeln!(out, "{BAD}{word}{BAD:#}  {name}").and_then(|()| out.flush());
                    // A faulty `mazes.toml` comes up for each of its mazes.
                    if told.insert(failure.to_string()) {
                        note(&format!("{failure}\n"));
                    }
                    status
                }
            };
            counts[status as usize] += 1;
            if let Ok(level) = &level
                && matches.get_flag("verbose")
            {
                for line in level.notes.to_string().lines() {
                    let _ = writeln!(out, "        {line}").and_then(|()| out.flush());
                }
            }
        }
    }
    let unused: Vec<Report> = loader.unused(None);
    for report in &unused {
        note(&format!("{}\n", CommandError::from(report.clone())));
    }

    let [fine, broken, unusable] = counts;
    let skipped = if listed > files.len() {
        format!(", {} skipped", listed - files.len())
    } else {
        String::new()
    };
    let settings: String = match unused.len() {
        0 => String::new(),
        count => format!("; {} in the settings", counted(count, "error")),
    };
    let verdicts = match (fine - puzzles, puzzles) {
        (proved, 0) => format!("{proved} ok"),
        (0, _) => format!("{} only read", counted(puzzles, "puzzle")),
        (proved, _) => format!("{proved} ok, {} only read", counted(puzzles, "puzzle")),
    };
    let _ = writeln!(
        out,
        "{}: {verdicts}, {broken} broken, {unusable} with errors{skipped}{settings}",
        counted(fine + broken + unusable, "maze")
    );
    Ok(if unusable > 0 || !unused.is_empty() {
        Status::Unusable
    } else if broken > 0 {
        Status::Broken
    } else {
        Status::Fine
    })
}

/// The modules that a build would make of each folder.
#[derive(Default)]
struct ModuleNames<'a> {
    folders: HashMap<&'a Path, Modules<()>>,
    files: HashSet<String>,
}

impl<'a> ModuleNames<'a> {
    /// Refuses a maze whose module another one has. The arguments may name one maze twice.
    fn claim(
        &mut self,
        folder: &'a Path,
        module: String,
        file: &str,
        level: Level,
    ) -> Result<Level, Report> {
        if self.files.insert(file.to_owned()) {
            let report = |_: &(), problem: &Problem| level.report(problem);
            self.folders
                .entry(folder)
                .or_default()
                .insert(module, file.to_owned(), (), report)?;
        }
        Ok(level)
    }
}

fn check(level: &Level) -> Result<String, CommandError> {
    level.with_spec(|spec| {
        let large = || {
            let embeds = level.admit(Purpose::Embed).is_ok()
                && (level.puzzle.is_some() || fits(spec, level.scratch_len()));
            if embeds { "" } else { "; too large to embed" }
        };
        if let Some(puzzle) = &level.puzzle {
            return Ok(print::unproved(&spec.grid, puzzle) + large());
        }
        let checked = solve::judge(spec, false)?;
        solve::broken(&checked)?;
        // A platformer would pass by flying.
        let view: &str = if level.is_editors_map() {
            "; walked from above"
        } else {
            ""
        };
        Ok(print::summary(&spec.grid, &spec.ends, checked.route()) + view + large())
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
            let mut wait = PATIENCE.saturating_sub(began.elapsed());
            let mut width = 0;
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
