//! How a command ends.

use anstream::stderr;
use clap::builder::styling::{AnsiColor, Style};
use constmaze::__cli_support::problem::Report;
use std::io::{self, Write};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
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

pub enum Failure {
    /// A message that begins with `error: `, or with the place that it is about.
    Message(Status, String),
    Output(io::Error),
}

pub type Outcome = Result<Status, Failure>;

impl Failure {
    pub fn usage(cause: &str, help: &str) -> Self {
        Self::Message(Status::Unusable, format!("error: {cause}\nhelp: {help}"))
    }

    /// Writes to standard error, and gives the status to exit with.
    pub fn tell(self) -> Status {
        let (status, message) = match self {
            Self::Message(status, message) => (status, message),
            Self::Output(error) => (
                Status::Unusable,
                format!("error: cannot write the output: {error}"),
            ),
        };
        let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
        match first.strip_prefix("error") {
            Some(first) => note(&format!("{BAD}error{BAD:#}{BOLD}{first}{BOLD:#}{rest}")),
            None => note(&format!("{BOLD}{first}{BOLD:#}{rest}")),
        }
        status
    }
}

pub fn warn(reports: &[Report]) {
    for report in reports {
        note(
            &report
                .to_string()
                .replacen("warning", &format!("{DOUBT}warning{DOUBT:#}"), 1),
        );
    }
}

/// Writes a line to standard error. If that is closed there is no one to tell.
pub fn note(message: &str) {
    let _ = writeln!(stderr(), "{message}");
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Message(Status::Unusable, report.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
