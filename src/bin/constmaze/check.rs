//! `constmaze check`: every maze against its rules.

use crate::status::{BAD, BOLD, CommandError, CommandResult, DIM, GOOD, Status, note};
use crate::{flags, mazes, print, solve};
use clap::ArgMatches;
use constmaze::__cli_support::{
    Level, Loaded, Loader, Modules, Problem, Purpose, Report, counted, fits, maze_name, printable,
    shown,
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
    let mut loader: Loader = flags::loader(matches)?;
    // Each file comes with the folder that a build would be given for it.
    let mut files: Vec<(&Path, Result<PathBuf, Report>)> = Vec::new();
    for path in matches.get_many::<PathBuf>("PATH").expect("it is required") {
        if path.is_dir() {
            files.extend(loader.files(path).into_iter().map(|file| (&**path, file)));
        } else {
            let file: &Path = mazes::locate(path).0;
            files.push((file.parent().unwrap_or(file), Ok(path.clone())));
        }
    }
    let listed: usize = files.len();
    files.retain(|(_, file)| !file.as_ref().is_ok_and(|path| loader.skips(path)));

    let (mut modules, mut totals): (ModuleNames<'_>, Totals) = Default::default();
    let (began, count): (Instant, usize) = (Instant::now(), files.len());
    for ((folder, file), number) in files.into_iter().zip(1..) {
        let (path, only) = match &file {
            Ok(path) => mazes::locate(path),
            Err(report) => {
                totals.failed("a folder", report.clone().into(), out);
                continue;
            }
        };
        let seconds = || began.elapsed().as_secs();
        let progress = || format!("checking {number} of {count}, {} s", seconds());
        let loaded = with_progress(began, progress, || loader.file(path, only.as_deref()));
        for Loaded { part, level } in loaded {
            let mut name: String = shown(path);
            name.extend(part.iter().map(|part| format!("/{}", printable(part))));
            let module: String = maze_name(folder, path, part.as_deref());
            match level.and_then(|level| modules.claim(folder, module, &name, level)) {
                Ok(level) => {
                    match with_progress(began, progress, || check(&level)) {
                        Ok(summary) => totals.passed(&name, &level, &summary, out),
                        Err(failure) => totals.failed(&name, failure, out),
                    }
                    if matches.get_flag("verbose") {
                        for line in level.notes.to_string().lines() {
                            say(&format!("        {line}"), out);
                        }
                    }
                }
                Err(report) => totals.failed(&name, report.into(), out),
            }
        }
    }
    Ok(totals.finish(listed - count, loader.unused(None), out))
}

/// A reader that has left early, such as `head`, changes neither the work nor the status.
fn say(line: &str, out: &mut impl Write) {
    let _ = writeln!(out, "{line}").and_then(|()| out.flush());
}

/// How many mazes have had each verdict.
#[derive(Default)]
struct Totals {
    proved: usize,
    puzzles: usize,
    broken: usize,
    unusable: usize,
    /// The errors that have been shown. A faulty `mazes.toml` comes up for each of its mazes.
    told: HashSet<String>,
}

impl Totals {
    fn passed(&mut self, name: &str, level: &Level, summary: &str, out: &mut impl Write) {
        let (count, word): (&mut usize, String) = match level.puzzle {
            Some(_) => (&mut self.puzzles, format!("{BOLD}puzzle{BOLD:#}")),
            None => (&mut self.proved, format!("{GOOD}ok{GOOD:#}    ")),
        };
        *count += 1;
        say(&format!("{word}  {name}  {DIM}{summary}{DIM:#}"), out);
    }

    fn failed(&mut self, name: &str, failure: CommandError, out: &mut impl Write) {
        let (count, word): (&mut usize, &str) = match failure.status() {
            Status::Broken => (&mut self.broken, "broken"),
            _ => (&mut self.unusable, "error "),
        };
        *count += 1;
        say(&format!("{BAD}{word}{BAD:#}  {name}"), out);
        if self.told.insert(failure.to_string()) {
            note(&format!("{failure}\n"));
        }
    }

    /// Shows the faults of the settings, and then the totals.
    fn finish(&self, skipped: usize, unused: Vec<Report>, out: &mut impl Write) -> Status {
        for report in &unused {
            note(&format!("{}\n", CommandError::from(report.clone())));
        }
        let (proved, broken, unusable) = (self.proved, self.broken, self.unusable);
        let mut line: String = counted(proved + self.puzzles + broken + unusable, "maze") + ": ";
        if proved > 0 || self.puzzles == 0 {
            line += &format!("{proved} ok, ");
        }
        if self.puzzles > 0 {
            line += &format!("{} only read, ", counted(self.puzzles, "puzzle"));
        }
        line += &format!("{broken} broken, {unusable} with errors");
        if skipped > 0 {
            line += &format!(", {skipped} skipped");
        }
        if !unused.is_empty() {
            line += &format!("; {} in the settings", counted(unused.len(), "error"));
        }
        say(&line, out);
        match (unusable + unused.len(), broken) {
            (0, 0) => Status::Fine,
            (0, _) => Status::Broken,
            _ => Status::Unusable,
        }
    }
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
            let modules: &mut Modules<()> = self.folders.entry(folder).or_default();
            modules.insert(module, file.to_owned(), (), report)?;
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
