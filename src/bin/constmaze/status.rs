//! How a command ends.

use anstream::stderr;
use clap::builder::styling::{AnsiColor, Style};
use constmaze::__cli_support::Report;
use std::fmt;
use std::io::{self, Write};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The exit status. The worse is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    /// A broken rule or a wrong answer.
    Broken = 1,
    /// Input that cannot be read or searched, or wrong usage.
    Unusable = 2,
}

pub enum CommandError {
    /// Input that cannot be read, or wrong usage.
    Error(String),
    /// What a search or the judge found. It begins with the place that it is about.
    Verdict(Status, String),
    Output(io::Error),
}

pub type CommandResult = Result<Status, CommandError>;

impl CommandError {
    pub fn usage(cause: &str, help: &str) -> Self {
        Self::Error(format!("{cause}\nhelp: {help}"))
    }

    pub fn status(&self) -> Status {
        match self {
            Self::Verdict(status, _) => *status,
            Self::Error(_) | Self::Output(_) => Status::Unusable,
        }
    }

    /// Writes to standard error, and gives the status to exit with.
    pub fn tell(self) -> Status {
        note(&self.to_string());
        self.status()
    }
}

impl fmt::Display for CommandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message: &str = match self {
            Self::Error(message) => &format!(": {message}"),
            Self::Verdict(_, message) => message,
            Self::Output(error) => &format!(": cannot write the output: {error}"),
        };
        if !matches!(self, Self::Verdict(..)) {
            write!(f, "{BAD}error{BAD:#}")?;
        }
        let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        write!(f, "{BOLD}{first}{BOLD:#}{rest}")
    }
}

/// Writes a line to standard error. If that is closed there is no one to tell.
pub fn note(message: &str) {
    let _ = writeln!(stderr(), "{message}");
}

impl From<Report> for CommandError {
    fn from(report: Report) -> Self {
        Self::Error(report.message().to_owned())
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
