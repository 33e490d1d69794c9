//! Makes a `Job` of each level that has a `game`, and gathers the outcomes.

use super::cache::hash;
use super::literals;
use super::proofs::Task;
use crate::grid::contents::{Contents, Numbers, thing};
use crate::grid::map::{editor_map, plain_map, thing_at};
use crate::grid::{Lines, Map, SettingsSource, Source, Spec};
use crate::job::{Job, NATIVE_STATES, Outcome, Strategy, Win};
use crate::read::level::Level;
use crate::read::{
    Problem, Purpose, Report, closest, decode, plain, printable, problem, quoted, read_file, shown,
};
use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

/// The moves of a win that can be embedded. At 60 moves a second they last over four hours.
const MOST_EMBEDDED_MOVES: usize = 1_000_000;

/// A game that `Builder::game` has registered.
#[derive(Clone, Debug)]
pub struct Prover {
    pub path: String,
    /// As the build script knows it.
    pub type_name: &'static str,
    /// The length of its `MOVES`.
    pub moves: usize,
    pub prove: fn(&Job) -> Outcome,
    /// Always `proofs::outcomes`. It is handed in so that only a script with a game compiles it.
    pub outcomes: fn(&[Task], Option<&Path>) -> Vec<Outcome>,
}

/// The levels of games, by their names.
pub struct Games<'a> {
    provers: &'a [Prover],
    waiting: Vec<(String, Task)>,
    /// Those that a generated test proves.
    pub tested: HashMap<String, Job>,
    pub wins: HashMap<String, Win>,
}

impl<'a> Games<'a> {
    pub fn new(provers: &'a [Prover]) -> Self {
        Self {
            provers,
            waiting: Vec::new(),
            tested: HashMap::new(),
            wins: HashMap::new(),
        }
    }

    /// Takes a level, if it is a game's. `moves_file` is where its recording would be.
    pub fn add(
        &mut self,
        name: &str,
        level: &Level,
        moves_file: Option<PathBuf>,
    ) -> Result<(), Report> {
        let with_game = level.puzzle.as_ref().and_then(|own| Some((own, own.game?)));
        let Some((puzzle, strategy)) = with_game else {
            return Ok(());
        };
        let prover = puzzle.is_embedded.then(|| self.prover(&puzzle.rules));
        let prover: Option<&Prover> = prover.transpose()?;
        let recording: (&str, &str) = match strategy {
            Strategy::Replay => recording(level, moves_file)?,
            _ => ("", ""),
        };
        // A `Map` borrows for good, as the ones in a program's ROM do.
        let level: &'static Level = Box::leak(Box::new(level.clone()));
        let spec: Spec<'static> = level.spec(level.legend().leak());
        let job: Job = Job {
            name: printable(name).leak(),
            spec,
            map: map(level, &spec),
            strategy,
            max_states: puzzle.max_states.unwrap_or(NATIVE_STATES),
            recording,
        };
        let Some(&Prover { prove, .. }) = prover else {
            self.tested.insert(name.to_owned(), job);
            return Ok(());
        };
        let seen: String = Seen(level, spec).to_string();
        let content: u64 = hash((seen, &puzzle.rules, strategy, job.max_states, recording.1));
        let task: Task = Task {
            job,
            prove,
            content,
        };
        self.waiting.push((name.to_owned(), task));
        Ok(())
    }

    pub fn registered(&self, path: &str) -> Option<&'a Prover> {
        self.provers.iter().rfind(|prover| prover.path == path)
    }

    fn prover(&self, path: &str) -> Result<&'a Prover, Report> {
        let last = |path: &str| path.rsplit("::").next().unwrap_or(path).replace("r#", "");
        let problem: Problem = match self.registered(path) {
            // A path cannot hold parameters, so a generic type is named by an alias.
            Some(prover)
                if prover.type_name.contains('<') || last(prover.type_name) == last(path) =>
            {
                return Ok(prover);
            }
            Some(prover) => problem!(
                "the type `{}` is registered as {}, so the levels would be proved for another game",
                last(prover.type_name),
                quoted(path),
                help = "give `Builder::game` the type that the path names. If they are one type, use its own name in the path"
            ),
            None => {
                let problem: Problem = problem!(
                    "the setting `game` names `{path}`, which the build script does not register",
                    help = format!(
                        "declare its module here too, as in `#[path = \"src/rules.rs\"] mod rules;`, and generate the mazes with \
                         `constmaze::build::Builder::new().folder(…).game::<{}>({}).generate()`",
                        path.trim_start_matches("crate::"),
                        quoted(path)
                    )
                );
                match closest(path, self.provers.iter().map(|prover| prover.path.as_str())) {
                    Some(near) => problem.or(format!("it does register `{near}`: if that is meant, correct one of the two")),
                    None => problem.or("if a build script cannot compile the rules, set `embed = false`, and a test proves the levels"),
                }
            }
        };
        Err(problem.about("build.rs"))
    }

    /// Proves the levels, and gives an error for each that fails.
    pub fn prove(&mut self, generated: Option<&Path>) -> Vec<Report> {
        let ([prover, ..], false) = (self.provers, self.waiting.is_empty()) else {
            return Vec::new();
        };
        let (names, tasks): (Vec<String>, Vec<Task>) = self.waiting.drain(..).unzip();
        let outcomes: Vec<Outcome> = (prover.outcomes)(&tasks, generated);
        let mut errors: Vec<Report> = Vec::new();
        for ((name, task), outcome) in names.into_iter().zip(tasks).zip(outcomes) {
            match outcome {
                Ok(Some(win)) if win.places.len() > MOST_EMBEDDED_MOVES => {
                    errors.push(too_long(&task.job, &win))
                }
                Ok(win) => self.wins.extend(win.map(|win| (name, win))),
                Err(refusal) => errors.push(Report::new(refusal.message)),
            }
        }
        errors
    }
}

/// The file that holds a level's recording, given the level's file and its name in there.
pub fn moves_file(file: &Path, part: Option<&str>) -> PathBuf {
    match part {
        Some(part) => file.with_extension("").join(format!("{part}.moves")),
        None => file.with_extension("moves"),
    }
}

/// The path and the text of a level's `.moves` file.
fn recording(level: &Level, file: Option<PathBuf>) -> Result<(&'static str, &'static str), Report> {
    let problem: Problem = match file {
        Some(file) if file.exists() => {
            let text: String = plain(decode(&read_file(&file, Purpose::Embed)?));
            return Ok((shown(&file).leak(), text.leak()));
        }
        Some(file) => Problem::new(
            format!(
                "`search` is \"replay\", but there is no file {}",
                shown(&file)
            ),
            "save there the moves that win this level, as `{:?}` prints them or, to search for a win",
        ),
        None => Problem::new(
            "`search` is \"replay\", but a grid that is made in memory has no `.moves` file beside it",
            "save it as a file or, to search for a win",
        ),
    };
    Err(level.report(&problem.set("search", "\"bfs\"")))
}

fn too_long(job: &Job, win: &Win) -> Report {
    problem!(
        "puzzle `{}` is won in {} moves, and at most {MOST_EMBEDDED_MOVES} can be embedded",
        job.name,
        win.places.len(),
        help = "set `embed = false` for it, and a test proves it"
    )
    .about(job.spec.source.file)
}

/// What the generated `MAP` will be.
fn map(level: &'static Level, spec: &Spec<'static>) -> Map {
    let Some(Ok(owned)) = &level.contents else {
        return plain_map(spec.grid);
    };
    let (first, count): (usize, usize) = owned.things;
    let contents: &'static Contents = Box::leak(Box::new(Contents {
        cells: Numbers(&owned.cells.0, owned.cells.1),
        numbers: Numbers(&owned.numbers.0, owned.numbers.1),
        text: &owned.text,
        links: &owned.links,
        own: owned.own(),
    }));
    let things = (0..count).map(|index| thing_at(contents, first + index * thing::LEN));
    editor_map(spec.grid, contents, Vec::from_iter(things).leak())
}

/// Displays as the code of a level's map and rules, without the place where it is saved.
struct Seen<'a>(&'a Level, Spec<'a>);

impl Display for Seen<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(level, spec) = *self;
        let source: Source<'_> = Source {
            file: "",
            lines: Lines::None,
            settings: SettingsSource::Builder,
        };
        literals::spec(f, &Spec { source, ..spec })?;
        writeln!(f, "{:?}", spec.grid.size)?;
        match &level.contents {
            Some(Ok(contents)) => literals::contents(f, contents, spec.grid.size.rows),
            _ => Ok(()),
        }
    }
}
