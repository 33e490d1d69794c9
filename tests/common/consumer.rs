//! A crate that depends on this one, in a temporary folder, driven by cargo.

use super::folder::Folder;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What a command printed. It must have succeeded without a warning.
pub fn without_warning(output: Output) -> String {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !errors.contains("warning"),
        "{errors}"
    );
    String::from_utf8(output.stdout).unwrap()
}

pub struct Consumer {
    folder: Folder,
    name: String,
    pub target: PathBuf,
}

impl Consumer {
    /// A crate without dependencies. Crates share a target folder, so each needs a name of its own.
    pub fn bare(name: &str, manifest: &str) -> Self {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("consumers");
        let consumer = Self {
            folder: Folder::with(&[]),
            name: name.to_owned(),
            target,
        };
        consumer.write(
            "Cargo.toml",
            format!("[package]\nname = {name:?}\nversion = \"0.0.0\"\nedition = \"2024\"\n{manifest}\n[workspace]\n"),
        );
        consumer
    }

    /// Set up as the README says, with more `features` for the build script and more lines for the manifest.
    pub fn new(name: &str, features: &str, more: &str) -> Self {
        let dependency = format!("constmaze = {{ path = {ROOT:?}, default-features = false");
        let consumer = Self::bare(
            name,
            &format!(
                "[dependencies]\n{dependency} }}\n[build-dependencies]\n{dependency}, features = [\"build\", {features}] }}\n{more}"
            ),
        );
        consumer.write(
            "Cargo.lock",
            fs::read(Path::new(ROOT).join("Cargo.lock")).unwrap(),
        );
        consumer.write(
            "build.rs",
            "fn main() {\n    constmaze::build::embed(\"mazes\");\n}\n",
        );
        consumer.write("src/mazes.rs", "constmaze::include_mazes!();\n");
        fs::create_dir(consumer.path("mazes")).unwrap();
        consumer
    }

    /// Makes the program print each maze's name and steps.
    pub fn listing(self) -> Self {
        let body = "for maze in mazes::ALL { println!(\"{} {:?}\", maze.name(), maze.route().map(|route| route.steps())); }";
        self.write(
            "src/main.rs",
            format!("mod mazes;\nfn main() {{ {body} }}\n"),
        );
        self
    }

    /// A crate that proves the levels of its `mazes/pack.txt` by the guide's Sokoban, and prints their lengths.
    pub fn sokoban(name: &str) -> Self {
        let consumer = Self::new(name, "\"editors\"", "");
        consumer.write(
            "mazes/mazes.toml",
            "several = true\npuzzle = 'crate::sokoban'",
        );
        consumer.write("src/sokoban.rs", include_str!("../../src/sokoban.rs"));
        let body = "for puzzle in mazes::pack::PUZZLES { println!(\"{}\", puzzle.moves().len()); }";
        consumer.write(
            "src/main.rs",
            format!("mod mazes;\nmod sokoban;\nfn main() {{ {body} }}\n"),
        );
        consumer
    }

    /// Has the build script compile a module of `src`, and register these of its types as games.
    pub fn register(&self, module: &str, games: &[&str]) {
        let calls = String::from_iter(
            games
                .iter()
                .map(|game| format!(".game::<{module}::{game}>(\"crate::{module}::{game}\")")),
        );
        let body = format!("constmaze::build::Builder::new().folder(\"mazes\"){calls}.generate()");
        self.write(
            "build.rs",
            format!("#[path = \"src/{module}.rs\"]\nmod {module};\nfn main() -> Result<(), constmaze::build::Error> {{\n    {body}\n}}\n"),
        );
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        self.folder.write(file, content);
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.path(file)).unwrap();
    }

    /// `program` is cargo, or something that is to run it.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.root())
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_TERM_COLOR", "never");
        command
            .env("CARGO_NET_OFFLINE", "true")
            .env("CARGO_INCREMENTAL", "1")
            .env_remove("RUSTFLAGS")
            .env_remove("RUST_BACKTRACE");
        command
    }

    pub fn cargo(&self, args: &[&str]) -> Output {
        self.command(env!("CARGO")).args(args).output().unwrap()
    }

    /// What the program prints. The build must give no warning.
    pub fn run(&self) -> String {
        without_warning(self.cargo(&["run"]))
    }

    /// What a cargo command that must fail says.
    pub fn errors(&self, command: &str) -> String {
        let output = self.cargo(&[command]);
        assert!(!output.status.success(), "cargo {command} succeeded");
        String::from_utf8_lossy(&output.stderr).into_owned()
    }

    pub fn program(&self, profile: &str) -> PathBuf {
        self.target
            .join(profile)
            .join(format!("{}{}", self.name, std::env::consts::EXE_SUFFIX))
    }
}
