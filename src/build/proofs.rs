//! Has the levels of a `Game` proved, side by side, and says which it is on.

use super::cache::Cache;
use crate::job::{Blame, Job, Outcome, Refusal};
use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, thread};

/// Rules that are not optimised, and whose states hold whole arrays, need far more stack than a thread has by default.
const STACK: usize = 32 << 20;
const FIRST_REPORT: Duration = Duration::from_secs(2);
const BETWEEN_REPORTS: Duration = Duration::from_secs(5);

/// A level, and the search of its game.
pub struct Task {
    pub job: Job,
    pub prove: fn(&Job) -> Outcome,
    /// A hash of all that the rules can see of the level, and of what is asked of it.
    pub content: u64,
}

/// The outcome of each task, from the cache of the `generated` file where that has it.
#[inline]
pub fn outcomes(tasks: &[Task], generated: Option<&Path>) -> Vec<Outcome> {
    let cache: &Cache = &Cache::new(generated);
    let known = tasks.iter().map(|task| cache.get(task.content, &task.job));
    let mut known: Vec<Option<Outcome>> = known.collect();
    let threads: usize = env::var("NUM_JOBS").map_or(1, |jobs| jobs.parse().unwrap_or(1));
    let threads: usize = threads.min(known.iter().filter(|outcome| outcome.is_none()).count());
    if threads > 1 {
        run(tasks, &mut known, threads, cache);
        // Another level may have taken its memory, so it is tried again alone.
        for outcome in &mut known {
            outcome.take_if(|outcome| matches!(outcome, Err(why) if why.blame == Blame::Memory));
        }
    }
    run(tasks, &mut known, 1, cache);
    cache.keep_only(tasks.iter().map(|task| (task.content, &task.job)));
    known.into_iter().flatten().collect()
}

/// Fills in the outcomes that are missing.
#[inline]
fn run(tasks: &[Task], known: &mut [Option<Outcome>], threads: usize, cache: &Cache) {
    let (sender, finished) = mpsc::channel::<(usize, Outcome)>();
    let mut waiting: Vec<usize> = (0..tasks.len()).rev().collect();
    waiting.retain(|&at| known[at].is_none());
    let mut running: BTreeMap<usize, Instant> = BTreeMap::new();
    let mut next_report: Instant = Instant::now() + FIRST_REPORT;
    loop {
        while running.len() < threads
            && let Some(at) = waiting.pop()
        {
            start(&tasks[at], at, &sender);
            running.insert(at, Instant::now());
        }
        if running.is_empty() {
            return;
        }
        let wait: Duration = next_report.saturating_duration_since(Instant::now());
        if let Ok((at, outcome)) = finished.recv_timeout(wait) {
            cache.put(tasks[at].content, &tasks[at].job, &outcome);
            known[at] = Some(outcome);
            running.remove(&at);
            continue;
        }
        let named = |(&at, began): (&usize, &Instant)| {
            format!("`{}` ({} s)", tasks[at].job.name, began.elapsed().as_secs())
        };
        let names: String = Vec::from_iter(running.iter().map(named)).join(" and ");
        let rest: String = match waiting.len() {
            0 => String::new(),
            count => format!(", with {count} more to go"),
        };
        report(&format!("constmaze is searching {names}{rest}"));
        next_report += BETWEEN_REPORTS;
    }
}

/// The thread has the level's name, which Rust prints if the rules overflow their stack.
#[inline]
fn start(&Task { job, prove, .. }: &Task, at: usize, sender: &mpsc::Sender<(usize, Outcome)>) {
    let own: mpsc::Sender<(usize, Outcome)> = sender.clone();
    let thread: thread::Builder = thread::Builder::new()
        .name(job.name.to_owned())
        .stack_size(STACK);
    if let Err(error) = thread.spawn(move || own.send((at, prove(&job)))) {
        let Job { name, spec, .. } = job;
        let message: String = format!(
            "{}: puzzle `{name}` cannot be searched, since no thread can be started: {error}\nhelp: allow the build more memory",
            spec.source.file
        );
        let _ = sender.send((at, Err(Refusal::new(message, Blame::Memory))));
    }
}

/// Cargo shows what a script prints only under `-vv`, and its warnings only once it has ended. So the line also goes straight
/// to the terminal, if there is one, where it takes the place of cargo's progress bar.
fn report(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
    let path: &str = if cfg!(windows) { "CONOUT$" } else { "/dev/tty" };
    if let Ok(mut terminal) = OpenOptions::new().write(true).open(path) {
        let _ = writeln!(terminal, "\r\x1b[K{line}");
    }
}
