//! Keeps each level's outcome in `OUT_DIR`, so that an edit to one level searches only that one.
//!
//! An outcome is filed under a hash of the level, its settings and the build script's own program. The rules are compiled into
//! that program, so a changed rule changes every hash. Whatever cannot be read or written here is merely searched again.

use crate::job::{Blame, Job, Outcome, Refusal, Win};
use crate::read::files::disk::write_whole;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

/// The folder, and the hash of the program. There is none outside a build script.
pub struct Cache(Option<(PathBuf, u64)>);

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher: DefaultHasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Cache {
    /// A script may generate several files, and each has a cache of its own.
    #[inline]
    pub fn new(generated: Option<&Path>) -> Self {
        let open = || -> Option<(PathBuf, u64)> {
            let folder: PathBuf = Path::new(&env::var_os("OUT_DIR")?)
                .join(format!("constmaze-{:016x}", hash(generated)));
            fs::create_dir_all(&folder).ok()?;
            // With the time in it, touching `build.rs` has every level searched again.
            let program: PathBuf = env::current_exe().ok()?;
            let built: SystemTime = fs::metadata(&program).ok()?.modified().ok()?;
            Some((folder, hash((fs::read(program).ok()?, built))))
        };
        Self(open())
    }

    /// The file for a level that passes, and the file for one that fails. Only a failure depends on the level's name and
    /// place, which its message gives.
    fn files(&self, content: u64, job: &Job) -> Option<[PathBuf; 2]> {
        let (folder, program): &(PathBuf, u64) = self.0.as_ref()?;
        let passes: u64 = hash((program, content));
        let source: String = format!("{:?}", job.spec.source);
        let fails: u64 = hash((passes, job.name, job.recording.0, source));
        Some([passes, fails].map(|key| folder.join(format!("{key:016x}"))))
    }

    #[inline]
    pub fn get(&self, content: u64, job: &Job) -> Option<Outcome> {
        let [passes, fails]: [PathBuf; 2] = self.files(content, job)?;
        if let Ok(message) = fs::read_to_string(fails) {
            return Some(Err(Refusal::new(message, Blame::Level)));
        }
        let text: String = fs::read_to_string(passes).ok()?;
        let numbers = text.strip_suffix('.')?.split_whitespace();
        let mut places: Vec<u32> = numbers
            .map(|number| number.parse().ok())
            .collect::<Option<_>>()?;
        Some(Ok(places.pop().map(|cost| Win { places, cost })))
    }

    /// A level that passes is saved as its moves and its cost, if it has a win, and a full stop that shows the file is whole.
    pub fn put(&self, content: u64, job: &Job, outcome: &Outcome) {
        let Some([passes, fails]) = self.files(content, job) else {
            return;
        };
        let _ = match outcome {
            Ok(None) => write_whole(&passes, "."),
            Ok(Some(Win { places, cost })) => {
                let moves: String = places.iter().map(|place| format!("{place} ")).collect();
                write_whole(&passes, &format!("{moves}{cost}."))
            }
            Err(refusal) if refusal.blame == Blame::Level => write_whole(&fails, &refusal.message),
            Err(_) => Ok(()),
        };
    }

    /// Deletes the outcomes of all other levels, and of earlier rules.
    pub fn keep_only<'a>(&self, levels: impl Iterator<Item = (u64, &'a Job)>) {
        let Some((folder, _)) = &self.0 else {
            return;
        };
        let kept = levels.filter_map(|(content, job)| self.files(content, job));
        let kept: HashSet<PathBuf> = kept.flatten().collect();
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if !kept.contains(&entry.path()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
